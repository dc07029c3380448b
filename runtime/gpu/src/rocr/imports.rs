//! Where memory of other processes is mapped. In ROCm 7.14 and 7.15, asking ROCr about such an
//! address crashes the program.

use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::Mutex;

use roctap_os::pages::{PageDeque, PageMap};
use roctap_os::sync::lock;

use crate::critical;

#[derive(Default)]
pub struct Imports {
    /// It spares most programs the lock.
    has_any: AtomicBool,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    handles: PageMap<u64, ()>,
    mapped: PageDeque<Range<u64>>,
}

impl Imports {
    fn with<T>(&self, work: impl FnOnce(&mut Known) -> T) -> Option<T> {
        self.has_any.load(SeqCst).then_some(())?;
        critical::section(|| work(&mut lock(&self.known)))
    }

    pub fn add(&self, handle: u64) {
        self.has_any.store(true, SeqCst);
        self.with(|known| known.handles.insert(handle, ()));
    }

    pub fn release(&self, handle: u64) {
        self.with(|known| known.handles.remove(&handle));
    }

    pub fn map(&self, handle: u64, address: u64, bytes: u64) {
        self.with(|known| {
            if known.handles.contains_key(&handle) {
                known
                    .mapped
                    .push_back(address..address.saturating_add(bytes));
            }
        });
    }

    pub fn unmap(&self, address: u64) {
        self.with(|known| {
            let position = known.mapped.iter().position(|it| it.start == address)?;
            known.mapped.remove(position)
        });
    }

    pub fn hold(&self, address: u64) -> bool {
        self.with(|known| known.mapped.iter().any(|it| it.contains(&address))) == Some(true)
    }
}
