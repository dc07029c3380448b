//! This process's view of the run file, which it shares with the command and its other children.

use core::ffi::CStr;
use core::fmt;
use core::mem::offset_of;
use core::ptr::NonNull;
use core::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering};
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Once, OnceLock};

use roctap_format::run::{self as format, Observed};
use roctap_format::windows::Windows;
use roctap_format::{LossCause, LossKind, Preamble, VERSION, rank};
use roctap_live::{LiveFolder, SHARED_MEMORY, read_at};

use super::{further_host, losses, memory};
use roctap_os::clock::Clock;
use roctap_os::{warn, warning};

pub struct Run {
    shared: NonNull<format::Run>,
    pub id: u64,
    /// The user whose trace it is.
    pub owner: u32,
    pub folder: PathBuf,
    /// Absent where the trace's own files are mapped.
    pub live_folder: Option<LiveFolder>,
    pub clock: Clock,
    pub rank: Option<u32>,
    pub has_stacks: bool,
    /// 0 without `--ring`.
    pub ring_bytes: u64,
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
        rank::is_chosen().then_some(()).ok_or(None)?;
        Run::open(&folder).map_err(|error| Some(format!("{}: {error}", folder.display())))
    })
}

pub fn with_ring() -> Option<&'static Run> {
    opened().as_ref().ok().filter(|run| run.ring_bytes != 0)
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

/// This host's live folder with its run file, if it has one or `is_wanted` and one can be made.
fn join_live_folder(
    folder: &Path,
    id: u64,
    stored: &File,
    is_wanted: bool,
) -> Option<(LiveFolder, File)> {
    /// A monitor that has no process left may remove the folder just as this one starts.
    const ATTEMPTS: usize = 3;
    let join = || {
        let found = LiveFolder::find(folder, id)?;
        let twin = found.join().ok()?;
        Some((found, twin))
    };
    let start_and_join = |_| {
        let path: [u8; format::PATH_BYTES] =
            read_at(stored, offset_of!(format::Run, command_path) as u64).ok()?;
        further_host::start_monitor(CStr::from_bytes_until_nul(&path).ok()?, folder);
        join()
    };
    join().or_else(|| {
        (is_wanted && roctap_live::has_shared_memory()).then_some(())?;
        (0..ATTEMPTS).find_map(start_and_join)
    })
}

impl Run {
    fn open(folder: &Path) -> io::Result<Self> {
        let stored = roctap_live::open(&folder.join(format::FILE_NAME))?;
        let preamble: Preamble = read_at(&stored, 0)?;
        let status = stored.metadata()?;
        if (preamble.magic, preamble.version, status.len())
            != (format::MAGIC, VERSION, size_of::<format::Run>() as u64)
        {
            return Err(io::Error::other(
                "it was not made by this release of roctap",
            ));
        }
        let id = read_at(&stored, offset_of!(format::Run, id) as u64)?;
        let wants_twins = roctap_live::wants_twins(folder);
        let (live_folder, mapped) = match join_live_folder(folder, id, &stored, wants_twins) {
            Some((live_folder, twin)) => (Some(live_folder), twin),
            None => {
                // It keeps the monitor running. Without locks there only is none for long.
                _ = stored.try_lock_shared();
                (None, stored)
            }
        };
        let shared = memory::shared::<format::Run>(mapped.as_fd(), 0, size_of::<format::Run>())?;
        let run = Self {
            shared,
            // SAFETY: mapped for good, and fixed before the program starts.
            has_stacks: unsafe { (*shared.as_ptr()).with_stack.iter().any(|&it| it != 0) },
            // SAFETY: mapped for good, and fixed before the program starts.
            ring_bytes: unsafe { (*shared.as_ptr()).ring_bytes },
            id,
            owner: status.uid(),
            folder: folder.to_owned(),
            live_folder,
            clock: Clock::choose(),
            rank: rank::from_environment(),
        };
        if wants_twins && run.live_folder.is_none() {
            run.note_mapped_files();
        }
        Ok(run)
    }

    pub fn note_mapped_files(&self) {
        self.note(format_args!(
                "the trace's own files were mapped, so a full disk could have killed the program and hosts may have miscounted losses; each host needs room in {SHARED_MEMORY}, and the roctap command at the same path"
            ));
    }

    pub fn process_count(&self) -> &AtomicU32 {
        // SAFETY: mapped for good, and only accessed atomically.
        unsafe { AtomicU32::from_ptr(&raw mut (*self.shared.as_ptr()).process_count) }
    }

    /// Not zero while `roctap stop` holds.
    pub fn is_stopped(&self) -> &AtomicU64 {
        // SAFETY: mapped for good. Other processes change only its lowest byte.
        unsafe { AtomicU64::from_ptr(&raw mut (*self.shared.as_ptr()).control.is_stopped) }
    }

    pub fn replaces_libgomp(&self) -> bool {
        // SAFETY: mapped for good, and fixed before the program starts.
        unsafe { (*self.shared.as_ptr()).replaces_libgomp != 0 }
    }

    pub fn counts_resumes(&self) -> bool {
        // SAFETY: mapped for good, and fixed before the program starts.
        unsafe { (*self.shared.as_ptr()).counts_resumes != 0 }
    }

    pub fn selects(&self, operation: usize) -> bool {
        // SAFETY: mapped for good, and fixed before the program starts.
        format::is_selected(unsafe { &(*self.shared.as_ptr()).selected }, operation)
    }

    #[inline]
    pub fn wants_stack(&self, operation: usize) -> bool {
        // SAFETY: mapped for good, and fixed before the program starts.
        format::is_selected(unsafe { &(*self.shared.as_ptr()).with_stack }, operation)
    }

    pub fn always_wants_stack(&self, operation: usize) -> bool {
        // SAFETY: mapped for good, and fixed before the program starts.
        format::is_selected(
            unsafe { &(*self.shared.as_ptr()).always_with_stack },
            operation,
        )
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

    pub fn count_loss(&self, kind: LossKind, cause: LossCause) {
        // SAFETY: mapped for good, and only accessed atomically.
        unsafe { losses::count(&raw mut (*self.shared.as_ptr()).loss, kind, cause) };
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
