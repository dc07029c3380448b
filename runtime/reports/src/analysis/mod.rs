//! Where a program's time and memory went, and what could be gained.
//!
//! [`Analysis`] is a visitor. While a process is read, it adds up kernels, copies, ranges and calls,
//! and sets aside what each thread was doing ([`host`]) and when each GPU worked. At the end of the
//! process, [`idle`] and [`memory`] go through those in time order. What is left is a [`Profile`],
//! whose size does not depend on the length of the run. [`findings`] judges it, [`overview`] shows
//! it, and [`diff`] compares two.

mod calls;
mod collector;
pub mod diff;
pub mod findings;
mod host;
mod idle;
mod lines;
mod memory;
pub mod overview;
mod profile;
mod ranges;
mod short_names;

pub use collector::Analysis;
pub use profile::Profile;
