//! The elements of an array. Several arrays grow at once, so each waits in a file of its own.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use crate::export::output::{Output, Stem};

pub const ENDING: &str = "results.json";

#[derive(Default)]
pub struct Array {
    part: Option<Output>,
    pub length: u64,
}

impl Array {
    /// For an array that scripts index with an ID. IDs come in rising order.
    pub fn place(
        &mut self,
        stem: &Stem,
        id: u64,
        element: &Value,
        placeholder: impl Fn() -> Value,
    ) -> io::Result<()> {
        // A longer gap can only come from damage.
        const MAX_GAP: u64 = 1 << 20;
        while (1..=MAX_GAP).contains(&id.saturating_sub(self.length)) {
            self.push(stem, &placeholder())?;
        }
        self.push(stem, element)
    }

    pub fn push(&mut self, stem: &Stem, element: &impl Serialize) -> io::Result<()> {
        self.push_with(stem, |out| Ok(serde_json::to_writer(out, element)?))
    }

    pub fn push_with(
        &mut self,
        stem: &Stem,
        write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        let separator = if self.length == 0 { "\n" } else { ",\n" };
        self.length += 1;
        let part = match &mut self.part {
            Some(part) => part,
            None => self.part.insert(stem.create(ENDING)?),
        };
        part.buffer.extend_from_slice(separator.as_bytes());
        write(&mut part.buffer)?;
        part.spill()
    }

    pub fn write(self, key: &str, output: &mut Output) -> io::Result<()> {
        write!(output, "{}:[", json!(key))?;
        self.part.map_or(Ok(()), |part| output.append(part, 0))?;
        write!(output, "]")
    }
}
