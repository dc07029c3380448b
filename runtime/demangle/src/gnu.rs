//! GNU's demangler, the one in `c++filt`, from the C++ library.

use std::ffi::{CStr, CString, c_char, c_int};
use std::ptr::null_mut;

use libloading::Library;

use crate::Demangler;

type CxaDemangle =
    unsafe extern "C" fn(*const c_char, *mut c_char, *mut usize, *mut c_int) -> *mut c_char;

pub fn load() -> Option<Demangler> {
    // SAFETY: libstdc++'s initializers set up only its own streams and pools.
    let library = Box::leak(Box::new(unsafe { Library::new("libstdc++.so.6") }.ok()?));
    // SAFETY: the Itanium C++ ABI gives this prototype, and the library is never unloaded.
    let demangle = *unsafe { library.get::<CxaDemangle>(b"__cxa_demangle") }.ok()?;
    Some(Box::new(move |name| {
        let name = CString::new(name).ok()?;
        // SAFETY: given no buffer, it returns null or a string from `malloc`, which is ours to free.
        unsafe {
            let text = demangle(name.as_ptr(), null_mut(), null_mut(), &mut 0);
            let copy = (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into());
            libc::free(text.cast());
            copy
        }
    }))
}
