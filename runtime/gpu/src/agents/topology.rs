//! The kernel driver's description of the machine: small text files of names and numbers.

use std::ffi::CString;

pub const NODES: &str = "/sys/class/kfd/kfd/topology/nodes";

/// Read through stdio, as ROCr does, so that whatever redirects its view redirects ours too.
pub fn read(path: &str) -> Option<String> {
    let path = CString::new(path).ok()?;
    let (mut text, mut block) = (Vec::new(), [0u8; 4096]);
    // SAFETY: C strings go in, the block has the stated room, and the file is closed once.
    unsafe {
        let file = libc::fopen(path.as_ptr(), c"re".as_ptr());
        if file.is_null() {
            return None;
        }
        while let length @ 1.. = libc::fread(block.as_mut_ptr().cast(), 1, block.len(), file) {
            text.extend_from_slice(&block[..length]);
        }
        libc::fclose(file);
    }
    Some(String::from_utf8_lossy(&text).into_owned())
}

pub struct Properties(String);

impl Properties {
    pub fn of(folder: &str) -> Self {
        Self(read(&format!("{folder}/properties")).unwrap_or_default())
    }

    /// The driver hides the properties of a GPU that the process may not use.
    pub fn is_empty(&self) -> bool {
        self.0.trim().is_empty()
    }

    /// Zero where the driver is too old to state it.
    pub fn get<T: core::str::FromStr + Default>(&self, name: &str) -> T {
        let value = self
            .0
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        value
            .and_then(|value| value.trim().parse().ok())
            .unwrap_or_default()
    }
}

/// The model name and family of the processor with this APIC ID.
pub fn processor(apic_id: u32) -> Option<(String, u32)> {
    read("/proc/cpuinfo")?.split("\n\n").find_map(|block| {
        let field = |name| {
            let mut pairs = block.lines().filter_map(|line| line.split_once(':'));
            pairs
                .find(|(key, _)| key.trim() == name)
                .map(|(_, value)| value.trim())
        };
        (field("apicid")?.parse() == Ok(apic_id)).then_some(())?;
        Some((
            field("model name")?.to_owned(),
            field("cpu family")?.parse().ok()?,
        ))
    })
}
