//! Refers to a symbol that may not exist, which stable Rust cannot say.

/// The address of the symbol with this name, or 0. The reference also makes a linker export the
/// symbol from a program that defines it.
#[macro_export]
macro_rules! weak_symbol {
    ($name:literal) => {{
        let address: usize;
        // SAFETY: it only reads this library's own table of addresses.
        unsafe {
            ::core::arch::asm!(
                concat!(".weak ", $name),
                concat!("mov {}, qword ptr [rip + ", $name, "@GOTPCREL]"),
                out(reg) address,
                options(nostack, readonly, preserves_flags),
            );
        }
        address
    }};
}
