//! One thunk for each operation: what a redirected export points to. It jumps through the
//! operation's slot, and so needs to know nothing of its signature.

use core::arch::global_asm;
use core::ffi::c_void;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicPtr, Ordering};

use roctap_generated::OPERATION_COUNT;

pub type Slot = AtomicPtr<c_void>;

const THUNK_BYTES: usize = 32;

/// The slot that each thunk jumps through. While that is null, it asks `first_call` where to go.
static SLOTS: [AtomicPtr<Slot>; OPERATION_COUNT] =
    [const { AtomicPtr::new(null_mut()) }; OPERATION_COUNT];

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
    endbr64
    mov {slots} + 8 * .Lindex(%rip), %r11
    test %r11, %r11
    jz 2f
    jmp *(%r11)
2:  mov $.Lindex, %r11d
    jmp 3f
    .balign {bytes}, 0xcc
    .set .Lindex, .Lindex + 1
    .endr

3:  .irp name, rdi, rsi, rdx, rcx, r8, r9, rax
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
    first_call = sym super::first_call,
    options(att_syntax),
);

unsafe extern "C" {
    fn roctap_thunks();
}

pub fn address(index: usize) -> usize {
    roctap_thunks as *const () as usize + index * THUNK_BYTES
}

/// From now on the thunk jumps through `slot`, or with none asks `first_call` again.
pub fn connect(index: usize, slot: Option<&'static Slot>) {
    SLOTS[index].store(
        slot.map_or(null_mut(), |slot| (&raw const *slot).cast_mut()),
        Ordering::Release,
    );
}

pub fn is_connected(index: usize) -> bool {
    !SLOTS[index].load(Ordering::Acquire).is_null()
}
