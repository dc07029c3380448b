//! LLVM's demangler, from ROCm's compiler library. It is as new as the compiler that made the names.

use std::env;
use std::path::PathBuf;
use std::ptr::null_mut;

use libloading::Library;

use crate::Demangler;

const FILE_NAMES: [&str; 3] = ["libamd_comgr.so.3", "libamd_comgr.so.2", "libamd_comgr.so"];

/// `amd_comgr_data_t`, a structure of one handle.
type Data = u64;
type Status = u32;
const SUCCESS: Status = 0;
const DATA_KIND_BYTES: u32 = 9;

struct Comgr {
    create_data: unsafe extern "C" fn(u32, *mut Data) -> Status,
    set_data: unsafe extern "C" fn(Data, usize, *const u8) -> Status,
    demangle_symbol_name: unsafe extern "C" fn(Data, *mut Data) -> Status,
    get_data: unsafe extern "C" fn(Data, *mut usize, *mut u8) -> Status,
    release_data: unsafe extern "C" fn(Data) -> Status,
}

pub fn load() -> Option<Demangler> {
    let named = env::var_os("ROCM_PATH").map(|root| PathBuf::from(root).join("lib"));
    // The empty folder leaves the search to the loader.
    let folders = named.into_iter().chain(["/opt/rocm/lib".into(), "".into()]);
    let mut files = folders.flat_map(|folder| FILE_NAMES.map(|name| folder.join(name)));
    let comgr = files.find_map(Comgr::open)?;
    Some(Box::new(move |name| comgr.demangle(name)))
}

impl Comgr {
    fn open(file: PathBuf) -> Option<Self> {
        // SAFETY: comgr's initializers only register LLVM's options. The prototypes are those of
        // `amd_comgr.h` in versions 2 and 3, and the library is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(Library::new(&file).ok()?));
            Some(Self {
                create_data: *library.get(b"amd_comgr_create_data").ok()?,
                set_data: *library.get(b"amd_comgr_set_data").ok()?,
                demangle_symbol_name: *library.get(b"amd_comgr_demangle_symbol_name").ok()?,
                get_data: *library.get(b"amd_comgr_get_data").ok()?,
                release_data: *library.get(b"amd_comgr_release_data").ok()?,
            })
        }
    }

    fn demangle(&self, name: &str) -> Option<String> {
        let (mut input, mut output, mut length) = (0, 0, 0);
        let mut text = Vec::new();
        // SAFETY: each buffer has the length that is passed with it. A handle is either comgr's
        // own or still zero, which it refuses.
        let is_done = unsafe {
            let is_done = (self.create_data)(DATA_KIND_BYTES, &mut input) == SUCCESS
                && (self.set_data)(input, name.len(), name.as_ptr()) == SUCCESS
                && (self.demangle_symbol_name)(input, &mut output) == SUCCESS
                && (self.get_data)(output, &mut length, null_mut()) == SUCCESS
                && {
                    text.resize(length, 0);
                    (self.get_data)(output, &mut length, text.as_mut_ptr()) == SUCCESS
                };
            (self.release_data)(input);
            (self.release_data)(output);
            is_done
        };
        // It hands back a name that it cannot decode.
        String::from_utf8(text)
            .ok()
            .filter(|text| is_done && text != name)
    }
}
