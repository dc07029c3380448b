//! Thunks: functions that jump to another and leave its arguments as they are.

/// The distance from one thunk to the next.
pub const THUNK_BYTES: usize = 16;

/// Defines two functions in assembly.
///
/// `roctap_thunks` is the first of `count` thunks. `slots` is a static array of as many pointers.
/// Each thunk follows its pointer to a slot, and jumps to the address that the slot holds.
///
/// A slot may hold the address of `roctap_first_call`. That saves the arguments, calls
/// `first_call` with the slot's address, and jumps to the address that it returns.
#[macro_export]
macro_rules! define_thunks {
    (count: $count:expr, slots: $slots:path, first_call: $first_call:path) => {
        // r11 is the one register that carries no argument and that a callee need not keep.
        ::core::arch::global_asm!(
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
            bytes = const $crate::arch::THUNK_BYTES,
            count = const $count,
            slots = sym $slots,
            first_call = sym $first_call,
            options(att_syntax),
        );

        unsafe extern "C" {
            fn roctap_thunks();
            fn roctap_first_call();
        }
    };
}
