//! The markers whose messages came too late for a label, of which there may be millions.
//!
//! Each is set aside while the heaviest messages are found. Those then get rows with exact figures.

use std::io::{self, BufRead, Read};

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};

use crate::domains::Family;
use crate::heaviest::Heaviest;
use crate::spool::Spool;
use crate::statistics::Sample;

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
    sample: Sample,
    function: u32,
    message_bytes: u32,
}

impl Unlabelled {
    pub fn add(
        &mut self,
        family: &Family,
        function: &str,
        message: &str,
        sample: Sample,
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
        self.functions[position]
            .heaviest
            .add(message, sample.duration.max(1));
        let header = Header {
            sample,
            function: position as u32,
            message_bytes: message.len() as u32,
        };
        self.markers.append(bytes_of(&header))?;
        self.markers.append(message.as_bytes()).map(drop)
    }

    pub fn for_each(
        &self,
        mut visit: impl FnMut(&Function, &str, Sample) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut reader, mut header, mut message) =
            (self.markers.reader(), Header::zeroed(), String::new());
        while !reader.fill_buf()?.is_empty() {
            reader.read_exact(bytes_of_mut(&mut header))?;
            message.clear();
            (&mut reader)
                .take(header.message_bytes.into())
                .read_to_string(&mut message)?;
            visit(
                &self.functions[header.function as usize],
                &message,
                header.sample,
            )?;
        }
        Ok(())
    }
}
