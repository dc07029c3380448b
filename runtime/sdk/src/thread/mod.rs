//! What the SDK keeps for each thread. It has no destructor, so it works in other destructors.

pub mod ancestry;

use core::cell::Cell;
use core::ffi::c_int;
use core::ptr;
use core::sync::atomic::{AtomicBool, Ordering::*, compiler_fence};
use core::time::Duration;
use std::time::Instant;

use super::time::Converter;

const LINES: usize = 1024;

/// A flag is set while its thread runs a tool's code. Threads with nearby IDs have theirs in
/// different cache lines, and only IDs a multiple of 65,536 apart share a flag.
#[repr(align(64))]
struct Line([AtomicBool; 64]);

static IN_TOOL: [Line; LINES] = [const { Line([const { AtomicBool::new(false) }; _]) }; _];

fn set_flags() -> impl Iterator<Item = &'static AtomicBool> {
    let flags = IN_TOOL.iter().flat_map(|line| &line.0);
    flags.filter(|flag| flag.load(Acquire))
}

pub struct Thread {
    id: Cell<u64>,
    errno: Cell<*mut c_int>,
    /// The correlation ID of the innermost open call or scope, or 0.
    pub innermost: Cell<u64>,
    /// `innermost` may be a ROCTx range that has closed since.
    pub has_links: Cell<bool>,
    /// It holds a place in a buffer that it has not filled yet. Only a signal handler sees this.
    pub writing: Cell<bool>,
    /// It is one of those that deliver buffers.
    pub delivers: Cell<bool>,
    pub time: Converter,
}

thread_local! {
    static THREAD: Thread = const {
        Thread {
            id: Cell::new(0),
            errno: Cell::new(ptr::null_mut()),
            innermost: Cell::new(0),
            has_links: Cell::new(false),
            writing: Cell::new(false),
            delivers: Cell::new(false),
            time: Converter::new(),
        }
    };
}

#[inline(always)]
pub fn current() -> &'static Thread {
    // SAFETY: it lasts as long as this thread, and the reference cannot be sent to another.
    let thread = unsafe { &*THREAD.with(ptr::from_ref) };
    if thread.id.get() == 0 {
        thread.initialize();
    }
    thread
}

impl Thread {
    #[cold]
    fn initialize(&self) {
        // SAFETY: it only returns an address.
        self.errno.set(unsafe { libc::__errno_location() });
        compiler_fence(SeqCst);
        self.id.set(kernel_id());
    }

    #[inline(always)]
    pub fn id(&self) -> u64 {
        self.id.get()
    }

    /// The ancestor of what begins now.
    #[inline(always)]
    pub fn innermost_open(&self) -> u64 {
        if self.has_links.get() {
            ancestry::settle(self);
        }
        self.innermost.get()
    }

    fn flag(&self) -> &'static AtomicBool {
        let id = self.id() as usize;
        &IN_TOOL[id % LINES].0[id / LINES % 64]
    }

    /// While the guard lives, tools' code may run: `errno` is put back afterwards, and
    /// finalization waits for it.
    #[inline(always)]
    pub fn enter_tools(&self) -> InTools {
        let (flag, place) = (self.flag(), self.errno.get());
        let nested = flag.load(Relaxed);
        flag.store(true, Relaxed);
        compiler_fence(SeqCst);
        // SAFETY: `current` set it to this thread's `errno`.
        let errno = unsafe { place.read() };
        InTools {
            flag,
            nested,
            place,
            errno,
        }
    }
}

pub struct InTools {
    flag: &'static AtomicBool,
    nested: bool,
    place: *mut c_int,
    errno: c_int,
}

impl Drop for InTools {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the guard stays on the thread that owns this `errno`.
        unsafe { self.place.write(self.errno) };
        self.flag.store(self.nested, Release);
    }
}

/// Nanoseconds since boot. It never goes back on one thread.
pub fn now() -> u64 {
    current().time.now()
}

pub fn kernel_id() -> u64 {
    rustix::thread::gettid().as_raw_pid() as u64
}

/// Gives callbacks that other threads have begun a second to return, so that a tool's `finalize`
/// does not free what they use. The limit is for a callback that waits for this thread.
pub fn wait_for_running_callbacks() {
    const PAUSE: Duration = Duration::from_micros(50);
    let (own, start) = (current().flag(), Instant::now());
    // Flags are set without a fence, which would cost every call. This lets such stores arrive.
    std::thread::sleep(PAUSE);
    for flag in set_flags().filter(|&flag| !ptr::eq(flag, own)) {
        while flag.load(Acquire) && start.elapsed().as_secs() < 1 {
            std::thread::sleep(PAUSE);
        }
    }
}

pub fn after_fork() {
    current().initialize();
    set_flags().for_each(|flag| flag.store(false, Relaxed));
}
