//! What a format implements.

use std::io;

use roctap_model::{Caveats, Presentation, Visitor};

use super::output::{Output, Stem};

/// The user's choices that shape the files.
#[derive(Default)]
pub struct Options {
    pub presentation: Presentation,
    /// Whether timelines draw GPU work by its queue, and not by its stream.
    pub groups_by_queue: bool,
    /// The settings under rocprofv3's names, for the formats that record them.
    pub config: serde_json::Value,
    /// If this process writes only its own part of a job's files: how the shared ones begin.
    pub stem_of_job: Option<Stem>,
}

pub trait Exporter: Visitor {
    fn new(stem: &Stem, options: &Options) -> io::Result<Self>
    where
        Self: Sized;

    /// How the names end of all the files that it may write.
    fn endings() -> Vec<String>
    where
        Self: Sized;

    /// What it had to leave out, for every report to say.
    fn warning(&self) -> Option<String> {
        None
    }

    /// Adds the caveats where the format has a place for them.
    fn finish(self: Box<Self>, caveats: &Caveats) -> io::Result<Vec<Output>>;
}
