//! One thunk for each operation: what a redirected export points to. It jumps through the
//! operation's slot, and so needs to know nothing of its signature.

use core::ffi::c_void;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicPtr, Ordering};

use roctap_generated::OPERATION_COUNT;
use roctap_os::arch::THUNK_BYTES;

pub type Slot = AtomicPtr<c_void>;

/// The slot that each thunk jumps through.
static SLOTS: [AtomicPtr<Slot>; OPERATION_COUNT] =
    [const { AtomicPtr::new(null_mut()) }; OPERATION_COUNT];

/// What stands in until the tables have been offered. Each leads to `roctap_first_call`.
static WAITING: [Slot; OPERATION_COUNT] = [const { AtomicPtr::new(null_mut()) }; OPERATION_COUNT];

roctap_os::define_thunks!(count: OPERATION_COUNT, slots: SLOTS, first_call: first_call);

pub fn address(index: usize) -> usize {
    roctap_thunks as *const () as usize + index * THUNK_BYTES
}

extern "C-unwind" fn first_call(waiting: *const Slot) -> *mut c_void {
    super::first_call((waiting.addr() - WAITING.as_ptr().addr()) / size_of::<Slot>())
}

pub fn connect(index: usize, slot: &'static Slot) {
    SLOTS[index].store((&raw const *slot).cast_mut(), Ordering::Release);
}

/// Makes the thunk ask `first_call` where to go. This must come before any call of it.
pub fn disconnect(index: usize) {
    WAITING[index].store(roctap_first_call as *mut c_void, Ordering::Relaxed);
    connect(index, &WAITING[index]);
}

pub fn is_connected(index: usize) -> bool {
    !core::ptr::eq(SLOTS[index].load(Ordering::Acquire), &WAITING[index])
}
