//! The few functions of HIP that the workload calls. They are the same in every release from 5.2.
//!
//! Nothing is freed or unloaded, so a handle stays valid while the GPU may use it.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use anyhow::{Context, Result, anyhow, bail, ensure};
use libloading::Library;

type Handle = *mut c_void;

#[derive(Clone, Copy)]
pub struct Stream(Handle);

#[derive(Clone, Copy)]
pub struct Event(Handle);

pub struct Buffer {
    start: *mut c_void,
    pub bytes: usize,
    pub is_on_host: bool,
}

pub struct Hip {
    library: &'static Library,
    /// Each function that was called: its address, and how often.
    called: BTreeMap<&'static str, (*const c_void, u64)>,
}

/// Calls a function, and turns its status into an error. The arguments state their C types.
macro_rules! call {
    ($hip:ident.$name:ident($($argument:expr => $type:ty),*)) => {{
        let name = stringify!($name);
        let function = std::mem::transmute::<*const c_void, unsafe extern "C" fn($($type),*) -> c_int>($hip.count(name)?);
        let status = function($($argument),*);
        $hip.check(name, status)
    }};
}

impl Hip {
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let mut refusals = String::new();
        for path in named.map_or_else(candidates, |it| vec![it.to_owned()]) {
            // SAFETY: HIP's constructors ask nothing of the program that loads it.
            match unsafe { Library::new(&path) } {
                Ok(library) => {
                    return Ok(Self {
                        library: Box::leak(Box::new(library)),
                        called: BTreeMap::new(),
                    });
                }
                Err(error) => {
                    let reason = error.source().unwrap_or(&error).to_string();
                    let is_absent = reason.starts_with(&format!("{}: cannot open", path.display()));
                    if named.is_some() || !is_absent {
                        refusals += &format!("\n{reason}");
                    }
                }
            }
        }
        bail!(
            "no HIP could be loaded; install ROCm, set ROCM_PATH, or name libamdhip64.so with --hip{refusals}"
        )
    }

    pub fn call_counts(&self) -> BTreeMap<String, u64> {
        let counts = self.called.iter();
        counts.map(|(&name, it)| (name.into(), it.1)).collect()
    }

    /// Gives the function's address.
    fn count(&mut self, name: &'static str) -> Result<*const c_void> {
        if let Some((address, calls)) = self.called.get_mut(name) {
            *calls += 1;
            return Ok(*address);
        }
        // SAFETY: the symbol is only taken as an address.
        let address = *unsafe { self.library.get::<*const c_void>(name) }
            .map_err(|_| anyhow!("the library has no {name}; name libamdhip64.so with --hip"))?;
        self.called.insert(name, (address, 1));
        Ok(address)
    }

    fn check(&self, function: &str, status: c_int) -> Result<()> {
        const NO_DEVICE: c_int = 100;
        if status == 0 {
            return Ok(());
        }
        type ErrorName = unsafe extern "C" fn(c_int) -> *const c_char;
        // SAFETY: this is its signature, and it gives a static C string for any number.
        let name = unsafe {
            let error_name = self.library.get::<ErrorName>("hipGetErrorName")?;
            CStr::from_ptr(error_name(status)).to_string_lossy()
        };
        let remedy = match status {
            NO_DEVICE => {
                "; see that you may open /dev/kfd and /dev/dri/renderD*, and that no *_VISIBLE_DEVICES hides the GPUs"
            }
            _ => "",
        };
        bail!("{function} returned {name}{remedy}")
    }

    pub fn version(&mut self) -> Result<u32> {
        let mut version = 0;
        // SAFETY: it writes one number.
        unsafe { call!(self.hipRuntimeGetVersion(&mut version => *mut c_int)) }?;
        Ok(version as u32)
    }

    pub fn gpu_count(&mut self) -> Result<usize> {
        let mut count = 0;
        // SAFETY: it writes one number.
        unsafe { call!(self.hipGetDeviceCount(&mut count => *mut c_int)) }?;
        ensure!(count > 0, "HIP finds no GPU");
        Ok(count as usize)
    }

    pub fn name_and_pci_address(&mut self, gpu: usize) -> Result<[String; 2]> {
        const ROOM: c_int = 255;
        let (mut texts, gpu) = ([[0_u8; ROOM as usize + 1]; 2], gpu as c_int);
        let [name, address] = texts.each_mut().map(|it| it.as_mut_ptr());
        // SAFETY: each writes no more bytes than it is told.
        unsafe {
            call!(self.hipDeviceGetName(name => *mut u8, ROOM => c_int, gpu => c_int))?;
            call!(self.hipDeviceGetPCIBusId(address => *mut u8, ROOM => c_int, gpu => c_int))?;
        }
        let text = |it: &[u8]| {
            Some(
                CStr::from_bytes_until_nul(it)
                    .ok()?
                    .to_string_lossy()
                    .into(),
            )
        };
        Ok(texts.map(|it| text(&it).unwrap_or_default()))
    }

    pub fn use_gpu(&mut self, gpu: usize) -> Result<()> {
        // SAFETY: it takes any number.
        unsafe { call!(self.hipSetDevice(gpu as c_int => c_int)) }
    }

    pub fn stream(&mut self) -> Result<Stream> {
        let mut stream = null_mut();
        // SAFETY: it writes one handle.
        unsafe { call!(self.hipStreamCreate(&mut stream => *mut Handle)) }?;
        Ok(Stream(stream))
    }

    pub fn gpu_buffer(&mut self, bytes: usize) -> Result<Buffer> {
        let mut start = null_mut();
        // SAFETY: it writes one pointer.
        unsafe { call!(self.hipMalloc(&mut start => *mut Handle, bytes => usize)) }?;
        Ok(Buffer {
            start,
            bytes,
            is_on_host: false,
        })
    }

    /// It is pinned, and holds zeros.
    pub fn host_buffer(&mut self, bytes: usize) -> Result<Buffer> {
        let mut start = null_mut();
        // SAFETY: it writes one pointer, which on success leads to that many bytes of the host's.
        unsafe {
            call!(self.hipHostMalloc(&mut start => *mut Handle, bytes => usize, 0 => c_uint))?;
            start.cast::<u8>().write_bytes(0, bytes);
        }
        Ok(Buffer {
            start,
            bytes,
            is_on_host: true,
        })
    }

    /// Waits for the current GPU first, which must be the only one that has used the buffer.
    pub fn contents<'b>(&mut self, buffer: &'b mut Buffer) -> Result<&'b mut [u8]> {
        assert!(buffer.is_on_host);
        self.synchronize()?;
        // SAFETY: the bytes are the host's and initialized. No work on them is left, and none can
        // be queued while the buffer is borrowed.
        Ok(unsafe { std::slice::from_raw_parts_mut(buffer.start.cast(), buffer.bytes) })
    }

    pub fn synchronize(&mut self) -> Result<()> {
        // SAFETY: it takes nothing.
        unsafe { call!(self.hipDeviceSynchronize()) }
    }

    pub fn memset(&mut self, buffer: &Buffer, value: u8, stream: Stream) -> Result<()> {
        // SAFETY: the buffer has that many bytes, and is never freed.
        unsafe {
            call!(self.hipMemsetAsync(
                buffer.start => Handle, value.into() => c_int, buffer.bytes => usize, stream.0 => Handle
            ))
        }
    }

    pub fn copy(&mut self, from: &Buffer, to: &Buffer, stream: Stream) -> Result<()> {
        assert_eq!(from.bytes, to.bytes);
        // This is how `hipMemcpyKind` is numbered.
        let kind = 2 * c_int::from(!from.is_on_host) + c_int::from(!to.is_on_host);
        // SAFETY: both buffers have that many bytes, and are never freed.
        unsafe {
            call!(self.hipMemcpyAsync(
                to.start => Handle, from.start => Handle, to.bytes => usize, kind => c_int, stream.0 => Handle
            ))
        }
    }

    pub fn record_event(&mut self, stream: Stream) -> Result<Event> {
        let mut event = null_mut();
        // SAFETY: the first writes one handle, and the second gets two that HIP gave out.
        unsafe {
            call!(self.hipEventCreate(&mut event => *mut Handle))?;
            call!(self.hipEventRecord(event => Handle, stream.0 => Handle))?;
        }
        Ok(Event(event))
    }

    pub fn nanoseconds_between(&mut self, first: Event, second: Event) -> Result<i64> {
        let mut milliseconds = 0.0;
        // SAFETY: it writes one number, and gets two handles that HIP gave out.
        unsafe {
            call!(self.hipEventElapsedTime(&mut milliseconds => *mut f32, first.0 => Handle, second.0 => Handle))
        }
        .context("cannot read the time of an event")?;
        Ok((f64::from(milliseconds) * 1e6) as i64)
    }
}

/// Only a development package has the name without a version.
fn candidates() -> Vec<PathBuf> {
    const MAJOR_VERSIONS: std::ops::Range<u32> = 5..20;
    let versioned = MAJOR_VERSIONS
        .rev()
        .map(|it| format!("libamdhip64.so.{it}"));
    let names = Vec::from_iter(["libamdhip64.so".into()].into_iter().chain(versioned));
    let rocm = std::env::var_os("ROCM_PATH").filter(|it| !it.is_empty());
    let folders = (rocm.map(|it| Path::new(&it).join("lib")).into_iter())
        .chain([PathBuf::new(), "/opt/rocm/lib".into()]);
    folders
        .flat_map(|folder| names.iter().map(move |name| folder.join(name)))
        .collect()
}
