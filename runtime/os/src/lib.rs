//! What code inside a traced process needs from Linux, the dynamic loader and the processor.
//!
//! Such code may run in a signal handler, inside `malloc` or in another library's constructor, where
//! much of `std` is unsafe to use. `pages`, `warning` and `threads` stand in for it there. `elf`,
//! `newcomers` and `loader` look at the loaded libraries, and `clock` tells the time. All that depends
//! on the processor or the size of a page is in `arch`.

pub mod arch;
mod cast;
pub mod clock;
pub mod elf;
pub mod errno;
pub mod loader;
pub mod marker;
pub mod newcomers;
pub mod pages;
pub mod quiescence;
pub mod search_path;
pub mod sync;
pub mod threads;
pub mod warning;

pub use cast::cast;
