//! Notices when another tool has put its own functions over the layer's.
//!
//! AMD's SDK holds back the write index too. Below it, the layer would see no reservations, and
//! would get several threads' packets at one thread's doorbell. So the layer then puts a second set
//! of hooks over that tool's, which only learn who launches what.

use core::cell::Cell;
use core::ffi::c_void;
use core::mem::offset_of;
use core::sync::atomic::{AtomicBool, AtomicUsize, Ordering::*};

use roctap_generated::hsa::tables::{CoreApiTable, HsaApiTable};
use roctap_os::loader;

pub struct ToolAbove {
    pub root: usize,
    /// A slot of ROCr's table that every tool which holds back the write index replaces.
    slot: &'static AtomicUsize,
    /// What was last found in it.
    checked: AtomicUsize,
    is_covered: AtomicBool,
    /// It has kept a reservation to itself.
    holds_back: AtomicBool,
}

/// How far this thread's reservation has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passage {
    None,
    PastOuterHook,
    PastInnerHook,
}

thread_local! {
    static PASSAGE: Cell<Passage> = const { Cell::new(Passage::None) };
}

impl ToolAbove {
    /// # Safety
    /// `root` is the table of a running ROCr.
    pub unsafe fn new(root: *mut c_void) -> Option<Self> {
        let offset = offset_of!(CoreApiTable, hsa_queue_add_write_index_screlease_fn);
        // SAFETY: the core table has had this slot at this offset in every release. It is a static
        // of ROCr's, and is only read while ROCr runs.
        let slot = unsafe {
            let core = HsaApiTable::open(root)
                .ok()?
                .table(CoreApiTable::ROOT_OFFSET);
            (!core.is_null()).then(|| AtomicUsize::from_ptr(core.byte_add(offset).cast()))?
        };
        Some(Self {
            root: root as usize,
            slot,
            checked: AtomicUsize::new(0),
            is_covered: AtomicBool::new(false),
            holds_back: AtomicBool::new(false),
        })
    }

    /// Tells, only once, that there is a tool above. The caller then installs the outer hooks.
    #[inline]
    pub fn has_appeared(&self) -> bool {
        let function = self.slot.load(Relaxed);
        function != self.checked.load(Relaxed) && self.is_foreign(function)
    }

    #[cold]
    fn is_foreign(&self, function: usize) -> bool {
        static OWN: u8 = 0;
        self.checked.store(function, Relaxed);
        loader::base_of(function) != loader::base_of(&raw const OWN as usize)
            && !self.is_covered.swap(true, SeqCst)
    }

    #[inline(always)]
    pub fn is_there(&self) -> bool {
        self.is_covered.load(Relaxed)
    }

    pub fn holds_back(&self) -> bool {
        self.holds_back.load(Relaxed)
    }

    /// For an outer hook. Also tells whether the tool kept the reservation from the inner hook.
    pub fn pass_down<T>(&self, call: impl FnOnce() -> T) -> (T, bool) {
        let outer = PASSAGE.replace(Passage::PastOuterHook);
        let result = call();
        let is_kept = PASSAGE.replace(outer) == Passage::PastOuterHook;
        self.holds_back.fetch_or(is_kept, Relaxed);
        (result, is_kept)
    }

    /// For an inner hook. Tells whether the index is moved by the program, to reserve slots, and
    /// not by the tool above, to pass on packets that it has held back.
    #[inline]
    pub fn is_reservation(&self) -> bool {
        if !self.is_covered.load(Relaxed) {
            return true;
        }
        let has_passed = PASSAGE.get() != Passage::None;
        if has_passed {
            PASSAGE.set(Passage::PastInnerHook);
        }
        has_passed || !self.holds_back()
    }
}
