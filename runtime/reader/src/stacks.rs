//! The call stacks that a process has defined, with the files and functions that they name.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use bytemuck::{Pod, pod_read_unaligned};
use roctap_format::process::Segment;
use roctap_format::record::Definition;
use roctap_format::stack::{File, Frame, Function};

use crate::process::Process;
use crate::records::Records;

/// Each by its ID.
#[derive(Default)]
pub struct StackDefinitions {
    pub files: HashMap<u32, (File, PathBuf)>,
    /// Python's, with their names and the paths of their sources.
    pub functions: HashMap<u32, [String; 2]>,
    /// From the innermost frame.
    pub stacks: HashMap<u32, Vec<Frame>>,
}

impl Process {
    /// Any thread may have defined a call's stack. This reads only the segments that have definitions.
    pub fn stack_definitions(&self) -> StackDefinitions {
        let mut all = StackDefinitions::default();
        let pieces = self.streams.iter().flat_map(|it| &it.pieces);
        for piece in pieces.filter(|it| it.header.flags & Segment::HAS_DEFINITIONS != 0) {
            let mut records = Records::aside(self, std::slice::from_ref(piece), usize::MAX);
            records.definitions = Some(Vec::new());
            while records.next().is_some() {}
            for (what, payload) in records.definitions.into_iter().flatten() {
                all.add(what, &payload);
            }
        }
        all
    }

    pub fn has_stacks(&self) -> bool {
        let mut pieces = self.streams.iter().flat_map(|it| &it.pieces);
        pieces.any(|it| it.header.flags & Segment::HAS_DEFINITIONS != 0)
    }
}

impl StackDefinitions {
    fn add(&mut self, what: Definition, payload: &[u8]) -> Option<()> {
        match what {
            Definition::File => {
                let (file, path) = split::<File>(payload)?;
                self.files
                    .insert(file.id, (file, OsStr::from_bytes(path).into()));
            }
            Definition::Function => {
                let (function, texts) = split::<Function>(payload)?;
                let texts: [&[u8]; 2] =
                    texts.split_at_checked(function.name_bytes as usize)?.into();
                self.functions.insert(
                    function.id,
                    texts.map(|it| String::from_utf8_lossy(it).into()),
                );
            }
            Definition::Stack => {
                let (id, frames) = split::<u64>(payload)?;
                let frames = frames
                    .chunks_exact(size_of::<Frame>())
                    .map(pod_read_unaligned);
                self.stacks.insert(id as u32, frames.collect());
            }
            Definition::Origin => {}
        }
        Some(())
    }
}

fn split<T: Pod>(bytes: &[u8]) -> Option<(T, &[u8])> {
    let (value, rest) = bytes.split_at_checked(size_of::<T>())?;
    Some((pod_read_unaligned(value), rest))
}
