//! One thunk for each operation: what a redirected export points to. It jumps through the
//! operation's slot, and so needs to know nothing of its signature.

use core::arch::global_asm;
use core::ffi::c_void;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicPtr, Ordering};

use roctap_generated::OPERATION_COUNT;

pub type Slot = AtomicPtr<c_void>;

const THUNK_BYTES: usize = 16;

/// The slot that each thunk jumps through.
static SLOTS: [AtomicPtr<Slot>; OPERATION_COUNT] =
    [const { AtomicPtr::new(null_mut()) }; OPERATION_COUNT];

/// What stands in until the tables have been offered. Each leads to `roctap_first_call`.
static WAITING: [Slot; OPERATION_COUNT] = [const { AtomicPtr::new(null_mut()) }; OPERATION_COUNT];

// r11 is the one register that carries no argument and that a callee need not keep.
global_asm!(
    r#"
    .pushsection .text.roctap_thunks, "ax", @progbits
    .balign {bytes}
    .globl roctap_thunks
    .hidden roctap_thunks
    .type roctap_thunks, @function
roctap_thunks:
    .cfi_startproc
    .set .Lindex, 0
    .rept {count}
    mov {slots} + 8 * .Lindex(%rip), %r11
    jmp *(%r11)
    .balign {bytes}, 0xcc
    .set .Lindex, .Lindex + 1
    .endr

    .globl roctap_first_call
    .hidden roctap_first_call
roctap_first_call:
    .irp name, rdi, rsi, rdx, rcx, r8, r9, rax
    push %\name
    .cfi_adjust_cfa_offset 8
    .endr
    sub $128, %rsp
    .cfi_adjust_cfa_offset 128
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups %xmm\number, 16 * \number(%rsp)
    .endr
    mov %r11, %rdi
    call {first_call}
    mov %rax, %r11
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups 16 * \number(%rsp), %xmm\number
    .endr
    add $128, %rsp
    .cfi_adjust_cfa_offset -128
    .irp name, rax, r9, r8, rcx, rdx, rsi, rdi
    pop %\name
    .cfi_adjust_cfa_offset -8
    .endr
    jmp *%r11
    .cfi_endproc
    .size roctap_thunks, . - roctap_thunks
    .popsection
    "#,
    bytes = const THUNK_BYTES,
    count = const OPERATION_COUNT,
    slots = sym SLOTS,
    first_call = sym first_call,
    options(att_syntax),
);

unsafe extern "C" {
    fn roctap_thunks();
    fn roctap_first_call();
}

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
