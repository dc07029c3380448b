//! The files that were loaded since the last look, in time that does not grow with the earlier ones.
//!
//! `dl_iterate_phdr` always starts at the first file. The list that the loader keeps for debuggers
//! can be taken up where it ended before.

use core::ffi::{CStr, c_char, c_int};
use core::iter::successors;
use core::sync::atomic::{AtomicPtr, AtomicU64, Ordering::Relaxed};

use crate::elf::{DT_SONAME, DT_STRTAB, Loaded};

const DT_NEEDED: u64 = 1;

/// The public part of glibc's `link_map`.
#[repr(C)]
pub struct LoadedFile {
    base: usize,
    path: *const c_char,
    /// Tags and values, up to a tag of 0.
    dynamic: *const [u64; 2],
    next: *mut LoadedFile,
}

#[repr(C)]
struct DebuggerInterface {
    version: c_int,
    first: *mut LoadedFile,
}

unsafe extern "C" {
    static _r_debug: DebuggerInterface;
}

/// Its fields change only under the loader's lock.
pub struct Newcomers {
    last: AtomicPtr<LoadedFile>,
    loads: AtomicU64,
    unloads: AtomicU64,
}

impl Newcomers {
    #[expect(clippy::new_without_default, reason = "it is only of use in a static")]
    pub const fn new() -> Self {
        Self {
            last: AtomicPtr::new(core::ptr::null_mut()),
            loads: AtomicU64::new(0),
            unloads: AtomicU64::new(0),
        }
    }

    /// Whether one of them `matters`.
    pub fn any(&self, loaded: &Loaded, matters: impl Fn(&LoadedFile) -> bool) -> bool {
        let is_intact = self.unloads.swap(loaded.unloads, Relaxed) == loaded.unloads;
        let loads = loaded.loads - self.loads.swap(loaded.loads, Relaxed);
        let last = Some(self.last.load(Relaxed)).filter(|last| is_intact && !last.is_null());
        // SAFETY: `loaded` exists only under the lock of this list, and no file has left the list
        // since `last` was in it.
        let files = || unsafe {
            let first = last.map_or(_r_debug.first, |last| (*last).next);
            successors(first.as_ref(), |file| file.next.as_ref())
        };
        // After an unload the list must be walked again, but new files are still at its end.
        let known = files().count().saturating_sub(loads as usize);
        files().enumerate().fold(false, |found, (position, file)| {
            self.last
                .store(core::ptr::from_ref(file).cast_mut(), Relaxed);
            found || position >= known && matters(file)
        })
    }
}

impl LoadedFile {
    pub fn soname(&self) -> &[u8] {
        self.strings(DT_SONAME).next().unwrap_or_default()
    }

    /// The libraries that it was linked to.
    pub fn needed(&self) -> impl Iterator<Item = &[u8]> {
        self.strings(DT_NEEDED)
    }

    fn values(&self, wanted: u64) -> impl Iterator<Item = usize> {
        // SAFETY: a listed file's dynamic section is mapped, and is read only up to its end.
        let entries = (0..).map_while(|position| unsafe {
            (!self.dynamic.is_null()).then(|| self.dynamic.add(position).read())
        });
        let entries = entries.take_while(|&[tag, _]| tag != 0);
        entries
            .filter(move |&[tag, _]| tag == wanted)
            .map(|[_, value]| value as usize)
    }

    fn strings(&self, tag: u64) -> impl Iterator<Item = &[u8]> {
        // The loader has added the base, unless the dynamic section is read-only.
        let place = |value: usize| {
            if value < self.base {
                self.base.wrapping_add(value)
            } else {
                value
            }
        };
        let table = self.values(DT_STRTAB).next().map(place);
        self.values(tag).filter_map(move |offset| {
            // SAFETY: the offset comes from this file's own dynamic section.
            Some(unsafe { CStr::from_ptr((table? + offset) as *const c_char) }.to_bytes())
        })
    }
}
