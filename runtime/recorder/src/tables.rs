//! The ways in which the recorder comes by a library's function tables.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicPtr, AtomicU64, Ordering};
use std::ffi::CString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use roctap_format::run::Observed;
use roctap_generated::{Registration, Tracer, hsa};

use super::run;
use super::tracer::Recorder;
use roctap_intercept::adoption::{self, TableReceiver};
use roctap_intercept::handover;
use roctap_os::{errno, loader};

type SetApiTable =
    unsafe extern "C-unwind" fn(*const c_char, u64, u64, *mut *mut c_void, u64) -> c_int;
const SET_API_TABLE: &CStr = c"rocprofiler_set_api_table";

/// The HSA table that rocprofiler-register handed over last.
static REGISTERED: AtomicPtr<c_void> = AtomicPtr::new(ptr::null_mut());
/// How often ROCr has started without that.
static UNREGISTERED_STARTS: AtomicU64 = AtomicU64::new(0);

pub static RECEIVER: TableReceiver = TableReceiver {
    wants: |_, index| Recorder::wants(index) || roctap_gpu::hip::needs::<Recorder>(index),
    offer: install,
    hooks_registration: true,
    warn: |message| {
        if let Some(run) = run::needed() {
            run.note(message);
        }
    },
};

/// ROCr's `OnLoad`, which comes at every `hsa_init` that starts the runtime.
///
/// # Safety
/// `root` is null or ROCr's root table.
pub unsafe fn on_load(root: *mut c_void) {
    errno::preserving(|| {
        if adoption::search(&RECEIVER) {
            (RECEIVER.warn)(format_args!(
                "a library was found only when it started ROCr, so some calls into it are missing; is the program built with -pg?"
            ));
        }
        // With this setting one `hsa_init` takes both ways. Another tool may have wrapped our
        // wrappers in between, and wrapping those again would close a loop.
        let both_ways = std::env::var_os("HSA_TOOLS_ROCPROFILER_V1_TOOLS").is_some();
        if !(both_ways && REGISTERED.swap(ptr::null_mut(), Ordering::Relaxed) == root) {
            UNREGISTERED_STARTS.fetch_add(1, Ordering::Relaxed);
            // SAFETY: ROCr is inside `hsa_init`, so its root table is live.
            unsafe { install_hsa(root) };
        }
    });
}

/// rocprofiler-register's `rocprofiler_set_api_table`.
///
/// # Safety
/// `name` is null or a C string, and `tables` is null or holds `count` tables of that library.
pub unsafe fn set_api_table(
    name: *const c_char,
    version: u64,
    instance: u64,
    tables: *mut *mut c_void,
    count: u64,
) -> c_int {
    // The SDK goes first, so that calls which it makes for itself stay out of the trace.
    let forward = || {
        errno::preserving(programs_sdk).map_or(0, |entry| {
            // SAFETY: every SDK gives this symbol this signature.
            unsafe {
                let entry = core::mem::transmute::<NonNull<c_void>, SetApiTable>(entry);
                entry(name, version, instance, tables, count)
            }
        })
    };
    if name.is_null() || tables.is_null() {
        return forward();
    }
    // SAFETY: neither is null, and rocprofiler-register passes a C string and `count` tables.
    let (name, tables) = unsafe {
        (
            CStr::from_ptr(name),
            core::slice::from_raw_parts(tables, count as usize),
        )
    };
    // SAFETY: these are the tables of the library with that name.
    let accepted = Registration::named(name)
        .filter(|known| errno::preserving(|| unsafe { accept(known, tables) }));
    let status = forward();
    // For a tool that comes late, rocprofiler-register repeats the starts that `OnLoad` has seen.
    let is_new = instance >= UNREGISTERED_STARTS.load(Ordering::Relaxed);
    // SAFETY: these are the tables of the library with that name.
    errno::preserving(|| unsafe {
        if let Some(registration) = accepted {
            wrap(registration, tables);
        } else if let (b"hsa", &[root, ..], true) = (name.to_bytes(), tables, is_new) {
            REGISTERED.store(root, Ordering::Relaxed);
            install_hsa(root);
        }
    });
    status
}

/// # Safety
/// `tables` are those of `registration`, as for the two functions below.
unsafe fn install(registration: &'static Registration, tables: &[*mut c_void]) {
    // SAFETY: the tables are the registration's, and writable.
    unsafe {
        if accept(registration, tables) {
            wrap(registration, tables);
        }
    }
}

unsafe fn accept(registration: &'static Registration, tables: &[*mut c_void]) -> bool {
    // SAFETY: the tables are the registration's, and writable.
    let verdict = unsafe { handover::accept(registration, tables) };
    verdict
        .map_err(|second| (RECEIVER.warn)(format_args!("{second}")))
        .is_ok()
}

unsafe fn wrap(registration: &Registration, tables: &[*mut c_void]) {
    if let Some(run) = run::needed() {
        // SAFETY: the tables are the registration's, and `accept` has passed them.
        unsafe {
            roctap_gpu::hip::install_over::<Recorder>(registration, tables, || {
                registration
                    .install::<Recorder>(tables, &mut |unknown| run.note(format_args!("{unknown}")))
            })
        };
    }
}

/// # Safety
/// `root` is null or ROCr's root table.
unsafe fn install_hsa(root: *mut c_void) {
    let Some(run) = run::needed().filter(|_| !root.is_null()) else {
        return;
    };
    run.observe(Observed::HsaTable);
    // SAFETY: it is ROCr's root table, and not null.
    unsafe { super::gpu::attach(root) };
    // SAFETY: it is ROCr's root table, and not null.
    unsafe { hsa::install::<Recorder>(root, &mut |unknown| run.note(format_args!("{unknown}"))) };
}

/// The entry point that rocprofiler-register would have found without the recorder: one that is
/// loaded in any scope, or else in the SDK library, by the search path or beside rocprofiler-register.
fn programs_sdk() -> Option<NonNull<c_void>> {
    let open = |library: &Path| {
        let library = CString::new(library.as_os_str().to_owned().into_vec()).ok()?;
        // SAFETY: untraced, the program would load this library too.
        unsafe {
            loader::library_symbol(&library, libc::RTLD_GLOBAL | libc::RTLD_LAZY, SET_API_TABLE)
        }
    };
    let find = |library: &Path| {
        open(library).or_else(|| open(&register_library()?.with_file_name(library.file_name()?)))
    };
    let own = loader::base_of(programs_sdk as *const () as usize);
    let is_foreign = |entry: &NonNull<c_void>| loader::base_of(entry.as_ptr() as usize) != own;
    let loaded = loader::next_symbol(SET_API_TABLE)
        .or_else(|| loader::definitions(SET_API_TABLE).find(is_foreign));
    loaded.or_else(|| match std::env::var_os("ROCPROFILER_REGISTER_LIBRARY") {
        Some(named) if !named.is_empty() => find(named.as_ref()),
        // AMD's wheels have only the second name.
        _ => ["librocprofiler-sdk.so", "librocprofiler-sdk.so.1"]
            .into_iter()
            .find_map(|name| find(name.as_ref())),
    })
}

fn register_library() -> Option<&'static Path> {
    let (flags, name) = (
        libc::RTLD_NOLOAD | libc::RTLD_LAZY,
        c"rocprofiler_register_library_api_table",
    );
    // SAFETY: nothing new is loaded, and the library is never closed again.
    let file = unsafe {
        loader::file_of(loader::library_symbol(
            c"librocprofiler-register.so.0",
            flags,
            name,
        )?)
    };
    Some(Path::new(std::ffi::OsStr::from_bytes(file?.to_bytes())))
}
