//! This process's view of the run file, which it shares with the command and its other children.

use core::fmt;
use core::ptr::NonNull;
use core::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering};
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use roctap_format::run::{self as format, Observed};
use roctap_format::windows::Windows;
use roctap_format::{LossCause, VERSION, rank};

use super::memory;
use roctap_os::clock::Clock;
use roctap_os::{warn, warning};

pub struct Run {
    shared: NonNull<format::Run>,
    pub folder: PathBuf,
    pub clock: Clock,
    pub rank: Option<u32>,
}

// SAFETY: the fields of `shared` that change are only accessed atomically.
unsafe impl Sync for Run {}
// SAFETY: the mapping belongs to no thread.
unsafe impl Send for Run {}

/// The run, or why it cannot be used; there is no reason if this process is simply not traced.
pub fn opened() -> &'static Result<Run, Option<String>> {
    static RUN: OnceLock<Result<Run, Option<String>>> = OnceLock::new();
    RUN.get_or_init(|| {
        let folder = PathBuf::from(std::env::var_os(format::FOLDER_VARIABLE).ok_or(None)?);
        Run::open(&folder).map_err(|error| Some(format!("{}: {error}", folder.display())))
    })
}

/// The run, for a process that has something to record. If there is none, it says so once.
pub fn needed() -> Option<&'static Run> {
    static WARNING: Once = Once::new();
    if let Err(Some(reason)) = opened() {
        WARNING.call_once(|| {
            warn!(
                "process {} is not traced: cannot use {reason}",
                std::process::id()
            );
        });
    }
    opened().as_ref().ok()
}

impl Run {
    fn open(folder: &Path) -> io::Result<Self> {
        let file = File::options()
            .read(true)
            .write(true)
            .open(folder.join(format::FILE_NAME))?;
        let foreign = || io::Error::other("it was not made by this release of roctap");
        if file.metadata()?.len() != size_of::<format::Run>() as u64 {
            return Err(foreign());
        }
        let shared = memory::shared::<format::Run>(file.as_fd(), 0, size_of::<format::Run>())?;
        // SAFETY: the whole struct is mapped, and the preamble never changes.
        let preamble = unsafe { (*shared.as_ptr()).preamble };
        if preamble.magic != format::MAGIC || preamble.version != VERSION {
            return Err(foreign());
        }
        let (clock, rank) = (Clock::choose(), rank::from_environment());
        Ok(Self {
            shared,
            folder: folder.to_owned(),
            clock,
            rank,
        })
    }

    pub fn selects(&self, operation: usize) -> bool {
        // SAFETY: mapped for good, and fixed before the program starts.
        format::is_selected(unsafe { &(*self.shared.as_ptr()).selected }, operation)
    }

    pub fn windows(&self) -> &Windows {
        // SAFETY: mapped for good, and fixed before the program starts.
        unsafe { &(*self.shared.as_ptr()).windows }
    }

    pub fn observe(&self, fact: Observed) {
        // SAFETY: mapped for good, and only accessed atomically.
        let observed = unsafe { AtomicU32::from_ptr(&raw mut (*self.shared.as_ptr()).observed) };
        observed.fetch_or(fact as u32, Ordering::Relaxed);
    }

    /// Takes `bytes` out of what `--max-size` allows.
    pub fn spend(&self, bytes: u64) -> Result<(), LossCause> {
        let shared = self.shared.as_ptr();
        // SAFETY: mapped for good; the first is only accessed atomically and the second is fixed.
        let (used, max) = unsafe {
            (
                AtomicU64::from_ptr(&raw mut (*shared).used_bytes),
                (*shared).max_bytes,
            )
        };
        let add = |used: u64| used.checked_add(bytes).filter(|&total| total <= max);
        let spent = used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add);
        spent.map(drop).map_err(|_| LossCause::MaxSize)
    }

    pub fn count_loss(&self, cause: LossCause) {
        // SAFETY: mapped for good, and only accessed atomically.
        unsafe { memory::count_loss(&raw mut (*self.shared.as_ptr()).loss, cause) };
    }

    /// Leaves a warning for the reports. The program's standard error is not ours to write to.
    pub fn note(&self, message: fmt::Arguments) {
        let shared = self.shared.as_ptr();
        // SAFETY: mapped for good, and only accessed atomically.
        let (claimed, notes) = unsafe {
            let notes = (&raw const (*shared).notes).cast::<[AtomicU8; format::NOTES_BYTES]>();
            (AtomicU32::from_ptr(&raw mut (*shared).notes_bytes), &*notes)
        };
        warning::with_line(message, |line| {
            let is_line = |old: &[AtomicU8]| {
                old.iter()
                    .map(|byte| byte.load(Ordering::Relaxed))
                    .eq(line.iter().copied())
            };
            if notes.windows(line.len()).any(is_line) {
                return;
            }
            let start = claimed.fetch_add(line.len() as u32, Ordering::Relaxed) as usize;
            for (place, &byte) in notes.iter().skip(start).zip(line) {
                place.store(byte, Ordering::Relaxed);
            }
        });
    }
}
