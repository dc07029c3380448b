//! What code inside a traced process needs from Linux, the dynamic loader and the processor.

pub mod arch;
mod cast;
pub mod clock;
pub mod elf;
pub mod errno;
pub mod loader;
pub mod pages;
pub mod quiescence;
pub mod sync;
pub mod threads;
pub mod warning;

pub use cast::cast;
