//! GPU activity: the events of `api-defs/gpu`, joined into kernels, copies and allocations.
//!
//! `kinds` describes each kind of work, and `events` finds its events in a schema. While a thread
//! is read, `note_taker` makes a note of each event and of the call and the ranges around it.
//! `sorter` puts the notes of all threads in time order, and `join` makes [`Work`] of them.

mod agent;
mod catalog;
mod cause;
mod collectives;
pub(crate) mod events;
mod field;
pub(crate) mod join;
pub(crate) mod note;
pub(crate) mod note_taker;
mod ranges;
mod reservations;
pub(crate) mod sorter;
pub(crate) mod work;

pub use crate::kinds::{Description, FieldType, Kind};
pub use agent::Agent;
pub use catalog::{CodeObject, Kernel};
pub use cause::{Cause, LaunchingCall};
pub use field::Field;
pub use ranges::Range;
pub use roctap_demangle::KernelName;
pub use work::{Activity, FieldValue, Membership, Outcome, Work};
