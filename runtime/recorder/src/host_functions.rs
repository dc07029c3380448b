//! The functions on the host that stand for kernels, which HIP learns of before it loads those.

use core::ffi::CStr;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

use roctap_os::sync::lock;

/// By a hash of the kernel's name, since a framework has a hundred thousand long ones.
static ADDRESSES: Mutex<BTreeMap<u64, u64>> = Mutex::new(BTreeMap::new());

pub fn add(kernel: &CStr, address: u64) {
    lock(&ADDRESSES).insert(key(kernel), address);
}

/// 0 if the kernel has none.
pub fn address_of(kernel: &CStr) -> u64 {
    lock(&ADDRESSES).get(&key(kernel)).copied().unwrap_or(0)
}

fn key(name: &CStr) -> u64 {
    let (name, mut hasher) = (name.to_bytes(), DefaultHasher::new());
    name.strip_suffix(b".kd").unwrap_or(name).hash(&mut hasher);
    hasher.finish()
}
