//! What only libdrm knows about a GPU.

use core::ffi::{CStr, c_char, c_int, c_void};
use std::ffi::CString;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

use roctap_os::{cast, loader};

type Device = *mut c_void;
/// Room for an `amdgpu_gpu_info`, whose fourth field is the family.
type GpuInfo = [u32; 256];

/// # Safety
/// `F` is the type of the function `name`.
unsafe fn function<F>(name: &CStr) -> Option<F> {
    // SAFETY: `F` is the type of the function with this name. Loading libdrm has no side effects.
    unsafe {
        let load = || loader::library_symbol(c"libdrm_amdgpu.so.1", libc::RTLD_LAZY, name);
        Some(cast(loader::first_symbol(name).or_else(load)?))
    }
}

fn open_render_node(minor: u32) -> io::Result<OwnedFd> {
    let path = CString::new(format!("/dev/dri/renderD{minor}"))?;
    // SAFETY: the path is a C string, and nobody else has the new descriptor. It is the C library's
    // `open`, as in ROCr, so that whatever redirects its view redirects ours too.
    unsafe {
        match libc::open(path.as_ptr(), libc::O_RDWR | libc::O_CLOEXEC) {
            ..0 => Err(io::Error::last_os_error()),
            file => Ok(OwnedFd::from_raw_fd(file)),
        }
    }
}

/// Whether libhsakmt passes over this GPU. With any other error, ROCr does not start at all.
pub fn is_hidden(render_minor: u32) -> bool {
    open_render_node(render_minor)
        .is_err_and(|error| matches!(error.raw_os_error(), Some(libc::ENOENT | libc::EPERM)))
}

/// The product name and the family of the GPU behind a render node.
pub fn describe(render_minor: u32) -> Option<(Option<String>, u32)> {
    let file = open_render_node(render_minor).ok()?;
    // SAFETY: these are libdrm's signatures, and the device is used only while it is open.
    unsafe {
        let open: extern "C" fn(c_int, &mut u32, &mut u32, &mut Device) -> c_int =
            function(c"amdgpu_device_initialize")?;
        let close: extern "C" fn(Device) -> c_int = function(c"amdgpu_device_deinitialize")?;
        let name: extern "C" fn(Device) -> *const c_char = function(c"amdgpu_get_marketing_name")?;
        let query: extern "C" fn(Device, *mut GpuInfo) -> c_int =
            function(c"amdgpu_query_gpu_info")?;

        let mut device = core::ptr::null_mut();
        (open(file.as_raw_fd(), &mut 0, &mut 0, &mut device) == 0).then(|| {
            let mut info = [0u64; size_of::<GpuInfo>() / 8];
            query(device, info.as_mut_ptr().cast());
            let name = name(device)
                .as_ref()
                .map(|name| CStr::from_ptr(name).to_string_lossy().into_owned());
            close(device);
            (name, cast::<_, GpuInfo>(info)[3])
        })
    }
}
