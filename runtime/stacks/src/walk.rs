//! Goes through the calling thread's frames, from the innermost.

use core::cell::Cell;

use roctap_format::stack::{Frame, MAX_FRAMES, Place};
use roctap_os::arch::Registers;

use crate::files::{INTERPRETER, THIS_LIBRARY};
use crate::memory::StackMemory;
use crate::python;
use crate::rules::Rule;

/// Most of an interpreter's frames are left out, so there are more steps than frames.
const MAX_STEPS: usize = 8 * MAX_FRAMES;

thread_local! {
    /// The caller's instruction and stack pointer, of the last outermost call whose stack was taken.
    static OUTERMOST: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

pub enum Found {
    Native(Frame),
    Python(python::Frame),
}

/// With `only_outermost`, it gives up inside a call that an earlier walk began at.
#[inline(always)]
pub fn walk(
    rule_at: impl Fn(usize) -> Rule,
    only_outermost: bool,
    mut visit: impl FnMut(Found),
) -> Option<()> {
    let mut own = Registers::current();
    let mut memory = StackMemory::around(own.stack);
    let mut interpreted = python::Frames::of_this_thread();
    let (earlier, mut entry) = (OUTERMOST.get(), (0, 0));
    let (mut has_left, mut is_nested) = (false, false);
    for _ in 0..MAX_STEPS {
        let rule = rule_at(own.instruction);
        let caller = rule.caller_of(own, &mut memory);
        let top = caller.map_or(own.stack, |it| it.stack);
        while (own.stack..top).contains(&interpreted.anchor()) {
            interpreted.take_run(|frame| visit(Found::Python(frame)));
        }
        match (rule.file, caller.map(|it| (it.instruction, it.stack))) {
            (THIS_LIBRARY, Some(place)) if !has_left => entry = place,
            (THIS_LIBRARY, place) if place == Some(earlier) => {
                (!only_outermost).then_some(())?;
                is_nested = true;
            }
            (THIS_LIBRARY, _) => {}
            (INTERPRETER, _) => has_left = true,
            (file, _) => {
                has_left = true;
                let address = own.instruction as u64;
                visit(Found::Native(Frame::of(Place::Native { file, address })));
            }
        }
        let Some(caller) = caller else { break };
        own = caller;
    }
    // They are there even if a bad frame has ended the native stack.
    while interpreted.anchor() != 0 {
        interpreted.take_run(|frame| visit(Found::Python(frame)));
    }
    if !is_nested {
        OUTERMOST.set(entry);
    }
    Some(())
}
