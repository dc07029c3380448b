//! Libraries that hand over their own tables, through rocprofiler-register.
//!
//! That passes tables on only if the program has a tool. Forcing it to would load an SDK, and
//! make ROCr skip the program's `HSA_TOOLS_LIB`. So the recorder hooks the library's call.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::io;
use std::sync::OnceLock;

use roctap_generated::Registration;

use super::TableReceiver;
use super::redirect::{Change, apply};
use roctap_os::elf::{Object, Reference};
use roctap_os::errno;

const NAME: &[u8] = b"rocprofiler_register_library_api_table";
type Register = unsafe extern "C-unwind" fn(
    *const c_char,
    *mut c_void,
    u32,
    *mut *mut c_void,
    u64,
    *mut c_void,
) -> c_int;

static ORIGINAL: AtomicUsize = AtomicUsize::new(0);
static RECEIVER: OnceLock<&TableReceiver> = OnceLock::new();

/// How `library` calls rocprofiler-register, if it does.
pub fn call_in<'a>(library: &Object<'a>) -> Option<Reference<'a>> {
    library
        .references()
        .find(|reference| library.name_of(reference) == NAME)
}

pub fn install(
    objects: &[Object],
    library: &Object,
    call: Reference,
    receiver: &'static TableReceiver,
) -> io::Result<()> {
    let (from, to) = (
        call.word.load(Relaxed),
        register_and_offer as Register as usize,
    );
    if from == to {
        return Ok(());
    }
    let definition = |object: &Object| {
        let export = object.exports().find(|export| export.name == NAME)?;
        Some(object.base.wrapping_add(export.value.load(Relaxed)))
    };
    let bound = Some(from).filter(|&from| from != 0 && !library.holds(from));
    let Some(original) = bound.or_else(|| objects.iter().find_map(definition)) else {
        return Ok(());
    };
    ORIGINAL.store(original, Release);
    RECEIVER.get_or_init(|| receiver);
    apply(
        library,
        vec![Change {
            word: call.word,
            from,
            to,
        }],
    )
}

unsafe extern "C-unwind" fn register_and_offer(
    name: *const c_char,
    import: *mut c_void,
    version: u32,
    tables: *mut *mut c_void,
    count: u64,
    id: *mut c_void,
) -> c_int {
    // SAFETY: the original was stored before this function could be reached, and the library
    // passes its name and its tables.
    unsafe {
        let original = core::mem::transmute::<usize, Register>(ORIGINAL.load(Acquire));
        let status = original(name, import, version, tables, count, id);
        if let Some((registration, receiver)) =
            Registration::named(CStr::from_ptr(name)).zip(RECEIVER.get())
        {
            errno::preserving(|| {
                (receiver.offer)(
                    registration,
                    core::slice::from_raw_parts(tables, count as usize),
                )
            });
        }
        status
    }
}
