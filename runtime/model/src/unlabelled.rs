//! The markers whose messages came too late for a label, of which there may be millions.
//!
//! Each is set aside while the heaviest messages are found. Those then get rows with exact figures.

use std::io::{self, BufRead, Read};

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};

use crate::domains::Family;
use crate::heaviest::Heaviest;
use crate::spool::Spool;
use crate::statistics::{Sample, Statistics};

#[derive(Default)]
pub struct Unlabelled {
    functions: Vec<Function>,
    markers: Spool,
}

/// A marker library's function. Marks take no time, so they only compete with each other.
pub struct Function {
    pub family: Family,
    pub name: String,
    pub heaviest: Heaviest,
}

/// Comes before the message.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// It counts unless there is a sum.
    sample: Sample,
    function: u32,
    message_bytes: u32,
    /// Of the JSON after the message.
    sum_bytes: u64,
}

#[derive(Clone, Copy)]
pub enum Markers<'a> {
    One(Sample),
    /// Another model had a label for them.
    Sum(&'a Statistics),
}

impl Markers<'_> {
    pub fn add_to(self, statistics: &mut Statistics) {
        match self {
            Self::One(sample) => statistics.add_sample(sample),
            Self::Sum(sum) => statistics.merge(sum),
        }
    }
}

impl Unlabelled {
    pub fn add(
        &mut self,
        family: &Family,
        function: &str,
        message: &str,
        markers: Markers,
    ) -> io::Result<()> {
        let known = self
            .functions
            .iter()
            .position(|it| it.name == function && it.family == *family);
        let position = known.unwrap_or_else(|| {
            self.functions.push(Function {
                family: family.clone(),
                name: function.to_owned(),
                heaviest: Heaviest::default(),
            });
            self.functions.len() - 1
        });
        let (weight, sample, sum) = match markers {
            Markers::One(sample) => (sample.duration.max(1), sample, Vec::new()),
            Markers::Sum(sum) => (
                sum.total.max(sum.calls),
                Sample::zeroed(),
                serde_json::to_vec(sum)?,
            ),
        };
        self.functions[position].heaviest.add(message, weight);
        let header = Header {
            sample,
            function: position as u32,
            message_bytes: message.len() as u32,
            sum_bytes: sum.len() as u64,
        };
        [bytes_of(&header), message.as_bytes(), &sum]
            .into_iter()
            .try_for_each(|it| self.markers.append(it).map(drop))
    }

    pub fn for_each(
        &self,
        mut visit: impl FnMut(&Function, &str, Markers) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut reader, mut header, mut text) =
            (self.markers.reader(), Header::zeroed(), String::new());
        while !reader.fill_buf()?.is_empty() {
            reader.read_exact(bytes_of_mut(&mut header))?;
            text.clear();
            (&mut reader)
                .take(u64::from(header.message_bytes) + header.sum_bytes)
                .read_to_string(&mut text)?;
            let (function, (message, sum)) = (
                &self.functions[header.function as usize],
                text.split_at(header.message_bytes as usize),
            );
            match sum {
                "" => visit(function, message, Markers::One(header.sample))?,
                _ => visit(function, message, Markers::Sum(&serde_json::from_str(sum)?))?,
            }
        }
        Ok(())
    }
}
