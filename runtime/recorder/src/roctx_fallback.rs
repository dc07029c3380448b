//! Gives roctap's ROCTx to a program that opens ROCTx by its plain name and would find none.
//!
//! A folder on `LD_LIBRARY_PATH` would not do, since it comes before the program's `RUNPATH` and
//! the loader's cache, where AMD's library may be.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::ptr::{NonNull, null_mut};
use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use roctap_format::run::ROCTX_VARIABLE;
use roctap_os::arch::TailCall;
use roctap_os::{errno, loader, search_path};

type Dlopen = unsafe extern "C" fn(*const c_char, c_int) -> *mut c_void;

/// Each library's name for the linker, which only a development package has, and its SONAME.
const NAMES: [[&CStr; 2]; 2] = [
    [
        c"librocprofiler-sdk-roctx.so",
        c"librocprofiler-sdk-roctx.so.1",
    ],
    [c"libroctx64.so", c"libroctx64.so.4"],
];

/// Chooses the file that the program's `dlopen` goes on with.
///
/// # Safety
/// `name` is null or a C string.
pub unsafe extern "C" fn choose_file(
    name: *const c_char,
    flags: c_int,
    caller: *const c_void,
) -> TailCall {
    errno::preserving(|| {
        let dlopen = next_dlopen();
        let may_load = !name.is_null() && flags & libc::RTLD_NOLOAD == 0;
        // SAFETY: it is not null, so it is a C string.
        let asked = may_load.then(|| unsafe { CStr::from_ptr(name) });
        let other = asked.and_then(|asked| substitute(asked, caller, dlopen));
        TailCall {
            function: dlopen as *const c_void,
            first_argument: other.unwrap_or(name).cast(),
        }
    })
}

fn substitute(asked: &CStr, caller: *const c_void, dlopen: Dlopen) -> Option<*const c_char> {
    let [_, soname] = *NAMES.iter().find(|names| names.contains(&asked))?;
    // SAFETY: `dlopen` is the definition that the recorder hides.
    let is_there = |name| unsafe { search_path::has_library(name, caller, dlopen) };
    if is_there(asked) {
        return None;
    }
    if asked != soname && is_there(soname) {
        return Some(soname.as_ptr());
    }
    // SAFETY: the name is a C string. glibc never frees a variable's value.
    let private = unsafe { libc::getenv(ROCTX_VARIABLE.as_ptr()) };
    (!private.is_null()).then_some(private)
}

/// Another library's constructor may call `dlopen` before the recorder's has run.
fn next_dlopen() -> Dlopen {
    static NEXT: AtomicPtr<c_void> = AtomicPtr::new(null_mut());
    let next = NonNull::new(NEXT.load(Relaxed))
        .or_else(|| loader::next_symbol(c"dlopen"))
        .expect("the library that has dlsym has dlopen");
    NEXT.store(next.as_ptr(), Relaxed);
    // SAFETY: every definition of this symbol has this signature.
    unsafe { core::mem::transmute::<NonNull<c_void>, Dlopen>(next) }
}
