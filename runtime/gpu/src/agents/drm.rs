//! What only libdrm knows about a GPU.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::mem::transmute_copy;
use std::ffi::CString;

use roctap_os::loader;

type Device = *mut c_void;
/// Room for an `amdgpu_gpu_info`, whose fourth field is the family.
type GpuInfo = [u32; 256];

/// # Safety
/// `F` is the type of the function `name`.
unsafe fn function<F>(name: &CStr) -> Option<F> {
    // SAFETY: the caller's promise. Loading libdrm has no side effects.
    unsafe {
        let load = || loader::library_symbol(c"libdrm_amdgpu.so.1", libc::RTLD_LAZY, name);
        Some(transmute_copy(&loader::first_symbol(name).or_else(load)?))
    }
}

/// The product name and the family of the GPU behind a render node.
pub fn describe(render_minor: u32) -> Option<(Option<String>, u32)> {
    let path = CString::new(format!("/dev/dri/renderD{render_minor}")).ok()?;
    // SAFETY: these are libdrm's signatures, and the device is used only while it is open.
    unsafe {
        let open: extern "C" fn(c_int, &mut u32, &mut u32, &mut Device) -> c_int =
            function(c"amdgpu_device_initialize")?;
        let close: extern "C" fn(Device) -> c_int = function(c"amdgpu_device_deinitialize")?;
        let name: extern "C" fn(Device) -> *const c_char = function(c"amdgpu_get_marketing_name")?;
        let query: extern "C" fn(Device, *mut GpuInfo) -> c_int =
            function(c"amdgpu_query_gpu_info")?;

        let file = libc::open(path.as_ptr(), libc::O_RDWR | libc::O_CLOEXEC);
        if file < 0 {
            return None;
        }
        let mut device = core::ptr::null_mut();
        let description = (open(file, &mut 0, &mut 0, &mut device) == 0).then(|| {
            let mut info = [0u64; size_of::<GpuInfo>() / 8];
            query(device, info.as_mut_ptr().cast());
            let name = name(device)
                .as_ref()
                .map(|name| CStr::from_ptr(name).to_string_lossy().into_owned());
            close(device);
            (name, transmute_copy::<_, GpuInfo>(&info)[3])
        });
        libc::close(file);
        description
    }
}
