//! What a format implements.

use std::io;

use roctap_model::{Findings, Visitor};

use super::output::{Output, Stem};

pub trait Exporter: Visitor {
    fn new(stem: &Stem) -> io::Result<Self>
    where
        Self: Sized;

    /// How the names end of all the files that it may write.
    fn endings() -> Vec<String>
    where
        Self: Sized;

    /// Adds the findings where the format has a place for them.
    fn finish(self: Box<Self>, findings: &Findings) -> io::Result<Vec<Output>>;
}
