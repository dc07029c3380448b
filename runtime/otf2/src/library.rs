//! The functions of OTF2 3 that roctap calls.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io;
use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// OTF2 3's names as its makers and Debian install it. Other versions have other parameters.
const FILE_NAMES: [&str; 2] = ["libotf2.so.10", "libopen-trace-format2.so.10"];

pub type Handle = *mut c_void;

/// A `va_list` follows these, and is not needed.
type ErrorCallback =
    extern "C" fn(Handle, *const c_char, u64, *const c_char, c_int, *const c_char) -> c_int;

#[repr(C)]
pub struct FlushCallbacks {
    pub before: extern "C" fn(Handle, u8, u64, Handle, bool) -> u8,
    pub after: Option<extern "C" fn(Handle, u8, u64) -> u64>,
}

#[repr(C)]
pub struct MemoryCallbacks {
    pub allocate: extern "C" fn(Handle, u8, u64, &mut Handle, u64) -> Handle,
    pub free_all: extern "C" fn(Handle, u8, u64, &mut Handle, bool),
}

macro_rules! functions {
    ($($name:ident($($parameter:ty),*) -> $result:ty;)*) => {
        #[expect(non_snake_case, reason = "each is the library's name without OTF2_")]
        pub struct Library {
            $(pub(crate) $name: unsafe extern "C" fn($($parameter),*) -> $result,)*
            _loaded: libloading::Library,
        }

        fn open(file_name: &str) -> Result<Library, libloading::Error> {
            // SAFETY: OTF2 runs nothing when it is loaded. The types are those of the headers of the
            // version that the file's name stands for, and the library lives as long as the pointers.
            unsafe {
                let loaded = libloading::Library::new(file_name)?;
                Ok(Library {
                    $($name: *loaded.get(concat!("OTF2_", stringify!($name)))?,)*
                    _loaded: loaded,
                })
            }
        }
    };
}

functions! {
    Archive_Open(*const c_char, *const c_char, u8, u64, u64, u8, u8) -> Handle;
    Archive_SetFlushCallbacks(Handle, &'static FlushCallbacks, Handle) -> c_int;
    Archive_SetMemoryCallbacks(Handle, &'static MemoryCallbacks, Handle) -> c_int;
    Archive_SetSerialCollectiveCallbacks(Handle) -> c_int;
    Archive_SetCreator(Handle, *const c_char) -> c_int;
    Archive_OpenEvtFiles(Handle) -> c_int;
    Archive_CloseEvtFiles(Handle) -> c_int;
    Archive_OpenDefFiles(Handle) -> c_int;
    Archive_CloseDefFiles(Handle) -> c_int;
    Archive_GetEvtWriter(Handle, u64) -> Handle;
    Archive_CloseEvtWriter(Handle, Handle) -> c_int;
    Archive_GetDefWriter(Handle, u64) -> Handle;
    Archive_CloseDefWriter(Handle, Handle) -> c_int;
    Archive_GetGlobalDefWriter(Handle) -> Handle;
    Archive_CloseGlobalDefWriter(Handle, Handle) -> c_int;
    Archive_Close(Handle) -> c_int;
    AttributeList_New() -> Handle;
    AttributeList_Delete(Handle) -> c_int;
    AttributeList_AddStringRef(Handle, u32, u32) -> c_int;
    EvtWriter_Enter(Handle, Handle, u64, u32) -> c_int;
    EvtWriter_Leave(Handle, Handle, u64, u32) -> c_int;
    GlobalDefWriter_WriteClockProperties(Handle, u64, u64, u64, u64) -> c_int;
    GlobalDefWriter_WriteString(Handle, u32, *const c_char) -> c_int;
    GlobalDefWriter_WriteAttribute(Handle, u32, u32, u32, u8) -> c_int;
    GlobalDefWriter_WriteRegion(Handle, u32, u32, u32, u32, u8, u8, u32, u32, u32, u32) -> c_int;
    GlobalDefWriter_WriteSystemTreeNode(Handle, u32, u32, u32, u32) -> c_int;
    GlobalDefWriter_WriteLocationGroup(Handle, u32, u32, u8, u32, u32) -> c_int;
    GlobalDefWriter_WriteLocation(Handle, u64, u32, u8, u64, u32) -> c_int;
    Error_RegisterCallback(ErrorCallback, Handle) -> Handle;
    Error_GetDescription(c_int) -> *const c_char;
}

pub fn load() -> io::Result<&'static Library> {
    static LIBRARY: LazyLock<Option<Library>> =
        LazyLock::new(|| FILE_NAMES.into_iter().find_map(|name| open(name).ok()));
    LIBRARY.as_ref().ok_or_else(|| {
        io::Error::other(format!(
            "-f otf2 needs version 3 of the OTF2 library; install it (Debian and Ubuntu: \
             libopen-trace-format2-10, Fedora and Spack: otf2), or add the folder of {} to LD_LIBRARY_PATH",
            FILE_NAMES[0]
        ))
    })
}

/// OTF2 passes some errors on as others, and swallows those of closing a file.
static FIRST_ERROR: AtomicI32 = AtomicI32::new(0);

/// It also keeps OTF2 from printing. Warnings are negative.
pub(crate) extern "C" fn keep_error(
    _: Handle,
    _: *const c_char,
    _: u64,
    _: *const c_char,
    code: c_int,
    _: *const c_char,
) -> c_int {
    _ = FIRST_ERROR.compare_exchange(0, code.max(0), Relaxed, Relaxed);
    code
}

impl Library {
    /// `path` is what the message calls the archive.
    pub(crate) fn check(&self, code: c_int, path: &Path) -> io::Result<()> {
        let code = match FIRST_ERROR.load(Relaxed) {
            0 if code == 0 => return Ok(()),
            0 => code,
            first => first,
        };
        // SAFETY: it has a constant text for every number.
        let description = unsafe { CStr::from_ptr((self.Error_GetDescription)(code)) };
        Err(io::Error::other(format!(
            "cannot write {}: {}",
            path.display(),
            description.to_string_lossy()
        )))
    }
}
