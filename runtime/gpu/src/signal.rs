//! The memory of a signal, which the GPU writes when work completes.

use core::sync::atomic::{AtomicU64, Ordering};

use roctap_generated::hsa::types::hsa_signal_t;

use super::rocr::{Rocr, succeeds};

// A handle is the address of an `amd_signal_t` (amd_hsa_signal.h), in 64-bit words:
const KIND: usize = 0;
const VALUE: usize = 1;
const START: usize = 4;
const END: usize = 5;
// ROCr extends it to its `SharedSignal` (signal.h). Processes share that, so it does not change.
const MAGIC: usize = 10;
const COPY_ENGINE_END: usize = 12;
const SHARED_SIGNAL_BYTES: u64 = 128;
const SHARED_SIGNAL_MAGIC: u64 = 0x71FC_CA6A_3D5D_5276;
const KIND_USER: u64 = 1;

/// A signal that has not been destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signal(u64);

/// When work last ended, in the GPU's ticks.
#[derive(Clone, Copy)]
pub struct Stamps {
    queue: u64,
    copy_engine: u64,
}

impl Signal {
    /// # Safety
    /// `signal` is null or exists, and is only read through the result while it does.
    pub unsafe fn new(signal: hsa_signal_t) -> Option<Self> {
        (signal.handle != 0).then_some(Self(signal.handle))
    }

    pub fn handle(self) -> hsa_signal_t {
        hsa_signal_t { handle: self.0 }
    }

    fn word(&self, position: usize) -> &AtomicU64 {
        // SAFETY: the signal exists. Words past an `amd_signal_t` are only read from an address
        // that is aligned as a `SharedSignal`, so they lie in the same page.
        unsafe { AtomicU64::from_ptr((self.0 as *mut u64).add(position)) }
    }

    fn read(self, position: usize) -> u64 {
        self.word(position).load(Ordering::Acquire)
    }

    pub fn value(self) -> i64 {
        self.read(VALUE) as i64
    }

    /// Its stamps so far, unless it is no ordinary signal of ROCr's.
    pub fn stamps(self) -> Option<Stamps> {
        let is_ordinary = self.0.is_multiple_of(SHARED_SIGNAL_BYTES)
            && self.read(KIND) == KIND_USER
            && self.read(MAGIC) == SHARED_SIGNAL_MAGIC;
        is_ordinary.then(|| Stamps {
            queue: self.read(END),
            copy_engine: self.read(COPY_ENGINE_END),
        })
    }

    /// Whether work has ended since `before`.
    ///
    /// With profiling on, the GPU writes the start, then the end in one piece, and only then
    /// lowers the value. Nothing but further work changes them: not even the program's resetting
    /// the value. ROCr zeroes the copy engine's end when a copy is submitted.
    pub fn is_stamped_since(self, before: Stamps) -> bool {
        self.stamps().is_some_and(|now| {
            (now.queue != before.queue && now.queue >= self.read(START).max(1))
                || (now.copy_engine != before.copy_engine && now.copy_engine != 0)
        })
    }
}

/// A signal of the layer's own. It has no interrupt, so nothing sleeps on it and a plain store
/// changes it.
pub struct OwnSignal(Signal);

impl OwnSignal {
    pub fn get(&self) -> Signal {
        self.0
    }

    pub fn set(&self, value: i64) {
        self.0.word(VALUE).store(value as u64, Ordering::Release);
    }
}

#[derive(Default)]
pub struct Pool(Vec<OwnSignal>);

impl Pool {
    /// A signal with the value 1.
    pub fn take(&mut self, rocr: &Rocr) -> Option<OwnSignal> {
        // The driver has 4,096 interrupt events for a process. These signals take none of them.
        const HSA_AMD_SIGNAL_AMD_GPU_ONLY: u64 = 1;
        if let Some(signal) = self.0.pop() {
            signal.set(1);
            return Some(signal);
        }
        let (create, mut signal) = (rocr.amd.hsa_amd_signal_create_fn, hsa_signal_t::default());
        // SAFETY: there are no consumers to read, and only `destroy_all` destroys the signal.
        unsafe {
            let made = succeeds!(
                create,
                1,
                0,
                core::ptr::null(),
                HSA_AMD_SIGNAL_AMD_GPU_ONLY,
                &mut signal
            );
            Signal::new(signal).filter(|_| made).map(OwnSignal)
        }
    }

    /// The GPU must be done with `signal`.
    pub fn give_back(&mut self, signal: OwnSignal) {
        self.0.push(signal);
    }

    pub fn destroy_all(&mut self, rocr: &Rocr) {
        for signal in self.0.drain(..) {
            // SAFETY: it is ours, and nothing uses it.
            unsafe { _ = succeeds!(rocr.core.hsa_signal_destroy_fn, signal.get().handle()) };
        }
    }
}
