//! The scratch memory that ROCr gives to a queue when a kernel needs more, and takes back.
//!
//! ROCr tells of it through its table of tools' hooks, with an event before and after each step.

use core::cell::Cell;
use core::ffi::c_void;
use core::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use roctap_generated::hsa::tables::{HsaApiTable, ToolsApiTable};
use roctap_generated::hsa::types::*;
use roctap_os::{clock, errno};

use crate::activity::{Scratch, Times};
use crate::session::HasLayer;

/// The start and the end of allocating, of freeing and of reclaiming.
const HOOKS: usize = 6;

type Hook = unsafe extern "C-unwind" fn(hsa_amd_tool_event_t) -> hsa_status_t;

/// Another tool's.
static EARLIER: [AtomicPtr<c_void>; HOOKS] = [const { AtomicPtr::new(core::ptr::null_mut()) }; _];

thread_local! {
    /// For each operation, since a free may come inside an allocation.
    static STARTS: [Cell<u64>; HOOKS / 2] = const { [const { Cell::new(0) }; _] };
}

/// # Safety
/// `root` is the table of a running ROCr. One before 6.1 has no such hooks.
pub unsafe fn install<C: HasLayer>(root: *mut c_void) {
    let hooks: [Hook; HOOKS] = [
        hook::<C, 0>,
        hook::<C, 1>,
        hook::<C, 2>,
        hook::<C, 3>,
        hook::<C, 4>,
        hook::<C, 5>,
    ];
    // SAFETY: a running ROCr's tables are as large as they say, and writable.
    let slots = unsafe {
        HsaApiTable::open(root)
            .and_then(|root| ToolsApiTable::LAYOUTS.open(root.table(ToolsApiTable::ROOT_OFFSET)))
    };
    let Ok(Some(slots)) = slots else { return };
    for (id, hook) in hooks.into_iter().enumerate() {
        let hook = hook as *mut c_void;
        if let Some(slot) = slots.get(id).filter(|slot| slot.load(Relaxed) != hook) {
            EARLIER[id].store(slot.load(Relaxed), Relaxed);
            slot.store(hook, Relaxed);
        }
    }
}

unsafe extern "C-unwind" fn hook<C: HasLayer, const ID: usize>(
    event: hsa_amd_tool_event_t,
) -> hsa_status_t {
    let (operation, is_end) = (ID / 2, ID % 2 == 1);
    let now = clock::boottime();
    let start = STARTS.with(|starts| starts[operation].replace(if is_end { 0 } else { now }));
    // SAFETY: every event begins as that of a free does, and only an allocation's end has a size.
    let (common, bytes) = unsafe {
        (
            *event.scratch_free_end,
            if ID == 1 {
                (*event.scratch_alloc_end).size
            } else {
                0
            },
        )
    };
    errno::preserving(|| {
        // ROCr's own queues are not known, and their kernels are not shown either.
        let queue = C::layer()
            .session()
            .and_then(|it| it.queues.identity(common.queue));
        if let Some((queue_id, agent)) = queue.filter(|_| is_end && start != 0) {
            let scratch = Scratch {
                operation: operation as u32 + 1,
                agent,
                queue_id,
                flags: common.flags.0,
                bytes: bytes as u64,
            };
            C::scratch(&scratch, Times { start, end: now });
        }
    });
    // SAFETY: it is null, or what this slot held.
    unsafe {
        let earlier = core::mem::transmute::<*mut c_void, Option<Hook>>(EARLIER[ID].load(Relaxed));
        earlier.map_or(HSA_STATUS_SUCCESS, |earlier| earlier(event))
    }
}
