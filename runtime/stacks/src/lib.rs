//! Takes the calling thread's stack, and gives each distinct one a number.
//!
//! `walk` goes from frame to frame by the `rules` in each file's unwind tables, reads only the
//! `memory` that is known to be there, and puts the frames of `python` in their places. A stack
//! that has been seen before is known by its hash in `ids`, which takes no lock, no system call and
//! no allocation. A new one is walked again and defined, as are its `files` and Python's functions.

mod files;
mod fork;
mod ids;
mod memory;
mod python;
mod rules;
mod walk;

use core::hash::{BuildHasher, Hasher};

use foldhash::quality::FixedState;
use roctap_format::record::{Definition, TEXT_PIECE_BYTES};
use roctap_format::stack::{Frame, MAX_FRAMES, Place};
use roctap_os::elf::Object;
use roctap_os::pages;

pub use self::ids::Define;
use self::ids::Ids;
pub use self::python::{find as find_python, unknown_version as unknown_python};
use self::rules::Rules;
pub use self::rules::note_loaded_files;
use self::walk::{Found, walk};

/// What one process has defined so far. All zeros is the state of a new process.
pub struct Stacks {
    rules: Rules,
    files: Ids,
    functions: Ids,
    stacks: Ids,
}

impl Stacks {
    /// The ID of the stack outside this library. With `only_outermost`, there is none inside a
    /// call whose stack has been taken.
    #[inline(never)]
    pub fn current(&self, only_outermost: bool, define: Define) -> Option<u32> {
        let rule_at = |address| {
            let file_id = |file: &Object| files::id_of(file, address, &self.files, define);
            self.rules.at(address, file_id)
        };
        let mut hash = 0;
        walk(rule_at, only_outermost, |found| {
            let word = match found {
                Found::Native(frame) => frame.0,
                Found::Python(frame) => frame.hash(),
            };
            hash = ids::mix(hash, word);
        })?;
        self.stacks.get_or_define(hash, |id| {
            pages::with_zeroed(|words: &mut [Frame; 1 + MAX_FRAMES]| {
                const { assert!(size_of::<[Frame; 1 + MAX_FRAMES]>() <= TEXT_PIECE_BYTES) };
                words[0] = Frame(id.into());
                let mut count = 1;
                walk(rule_at, false, |found| {
                    if let Some(word) = words.get_mut(count) {
                        (*word, count) = (self.stored(found, define), count + 1);
                    }
                });
                define(Definition::Stack, bytemuck::cast_slice(words.get(..count)?));
                Some(())
            })?
        })
    }

    fn stored(&self, found: Found, define: Define) -> Frame {
        let frame = match found {
            Found::Native(frame) => return frame,
            Found::Python(frame) => frame,
        };
        let mut hasher = FixedState::default().build_hasher();
        frame.hash_function(&mut hasher);
        let function = self
            .functions
            .get_or_define(hasher.finish(), |id| frame.define_function(id, define));
        Frame::of(Place::Python {
            function: function.unwrap_or(0),
            line: frame.line(),
        })
    }
}
