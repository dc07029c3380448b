//! The elements of an array. Several arrays grow at once, so each waits in a file of its own.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::export::output::{Output, Stem};

pub const ENDING: &str = "results.json";

#[derive(Default)]
pub struct Array(Option<Output>);

impl Array {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn push(&mut self, stem: &Stem, element: &impl Serialize) -> io::Result<()> {
        self.push_with(stem, |out| Ok(serde_json::to_writer(out, element)?))
    }

    pub fn push_with(
        &mut self,
        stem: &Stem,
        write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        let separator = if self.is_empty() { "\n" } else { ",\n" };
        let part = match &mut self.0 {
            Some(part) => part,
            None => self.0.insert(stem.create(ENDING)?),
        };
        part.buffer.extend_from_slice(separator.as_bytes());
        write(&mut part.buffer)?;
        part.spill()
    }

    pub fn write(self, key: &str, output: &mut Output) -> io::Result<()> {
        write!(output, "{}:[", json!(key))?;
        self.0.map_or(Ok(()), |part| output.append(part))?;
        write!(output, "]")
    }
}
