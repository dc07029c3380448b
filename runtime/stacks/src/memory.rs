//! Reads words of a stack at addresses that a bad frame may have made up.

use core::cell::Cell;
use core::ops::Range;

use roctap_os::{arch, errno};

/// A frame this far from the known part of the thread's stack is taken to be on another, such as a
/// fiber's. That is slower, since each of its pages is tested each time.
const MAX_DISTANCE: usize = 16 << 20;

thread_local! {
    /// The part of the thread's own stack that is known. It stays mapped as long as the thread lives.
    static OWN: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
    /// A lower stack pointer is not on it.
    static FOREIGN: Cell<usize> = const { Cell::new(0) };
}

pub struct StackMemory {
    own: Range<usize>,
    tested_page: usize,
}

impl StackMemory {
    #[inline]
    pub fn around(stack_pointer: usize) -> Self {
        let (start, end) = OWN.get();
        if end == 0 || (FOREIGN.get()..start).contains(&stack_pointer) {
            extend_to(stack_pointer);
        }
        let (start, end) = OWN.get();
        Self {
            own: start..end,
            tested_page: usize::MAX,
        }
    }

    #[inline(always)]
    pub fn read(&mut self, address: usize) -> Option<usize> {
        let is_readable = address.is_multiple_of(size_of::<usize>())
            && (self.own.contains(&address) || self.test(address));
        // SAFETY: it is aligned, and on a page that is mapped for reading.
        is_readable.then(|| unsafe { (address as *const usize).read_volatile() })
    }

    #[cold]
    fn test(&mut self, address: usize) -> bool {
        let page = address / arch::page_bytes();
        let is_there = page == self.tested_page || is_readable(address);
        if is_there {
            self.tested_page = page;
        }
        is_there
    }
}

/// A thread's stack has a gap or a guard below it, so what adjoins it without one is part of it.
#[cold]
fn extend_to(stack_pointer: usize) {
    if OWN.get().1 == 0 {
        OWN.set((top(), top()));
    }
    let (page, (start, end)) = (arch::page_bytes(), OWN.get());
    let lowest = stack_pointer / page * page;
    if lowest >= start {
        return;
    }
    match start - lowest < MAX_DISTANCE && (lowest..start).step_by(page).all(is_readable) {
        true => OWN.set((lowest, end)),
        false => FOREIGN.set(lowest + page),
    }
}

/// glibc puts a thread's descriptor above its stack, except for the main thread.
fn top() -> usize {
    // SAFETY: neither call has a precondition.
    unsafe {
        match rustix::thread::gettid() == rustix::process::getpid() {
            true => libc::getauxval(libc::AT_RANDOM) as usize,
            false => libc::pthread_self() as usize,
        }
    }
}

/// No sandbox forbids `futex`. This use of it compares a word, and wakes and moves no waiter.
fn is_readable(address: usize) -> bool {
    const OPERATION: i32 = libc::FUTEX_CMP_REQUEUE | libc::FUTEX_PRIVATE_FLAG;
    let other = 0_u32;
    errno::preserving(|| {
        // SAFETY: the kernel only reads the word, and fails if it cannot.
        let answer =
            unsafe { libc::syscall(libc::SYS_futex, address, OPERATION, 0, 0_usize, &other, 0) };
        answer == 0 || std::io::Error::last_os_error().raw_os_error() == Some(libc::EAGAIN)
    })
}
