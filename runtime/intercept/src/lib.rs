//! Gets hold of a library's function table, so that wrappers can be put into it.
//!
//! Some libraries hand their table over by themselves, and [`handover`] checks it before it is
//! changed. Others have no table, and [`adoption`] makes one for them from their exported
//! functions. In both cases [`originals`] keeps the functions that the wrappers then call.

pub mod adoption;
pub mod handover;
pub mod originals;
mod second_library;
