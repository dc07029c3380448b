//! Where the parts of a running trace lie that change in place. Those are the run file, and each
//! process's header and live segments.
//!
//! Traced processes map them. Writing to a mapped page raises `SIGBUS` if the file system then
//! needs a new block and has none. So the trace's own files are mapped only where blocks are
//! overwritten in place. Elsewhere each file has a sparse *twin*, with those parts at the same
//! offsets, in a [`LiveFolder`] in shared memory. They are [copied](copy) to the trace from there.
//!
//! File locks tell who is still running. A process holds its locks through its mappings, so they
//! outlast any closing of descriptors, and go with `exec` or the process's end. It has an exclusive
//! lock on the file whose header it maps, and a shared one on the run file that it maps.
#![forbid(unsafe_code)]

pub mod control;
pub mod copy;
mod file;
mod folder;
mod placement;

pub use file::{has_writer, note_sighting, now, open, read_at};
pub use folder::LiveFolder;
pub use placement::{PLACEMENT_VARIABLE, SHARED_MEMORY, has_shared_memory, wants_twins};

/// The command's verb that starts a monitor on a further host.
pub const MONITOR_VERB: &str = "monitor";
