//! Records a scope's end exactly if its beginning was recorded.
//!
//! A call remembers that on the stack, but a scope comes as two notices. Each thread therefore
//! counts the open scopes of each operation, from the outermost one that it skipped.

use core::cell::Cell;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use roctap_generated::operation_name;

use crate::run;

const MAX_RUNS: usize = 64;

/// It spares a program that never pauses all of this.
static HAS_SKIPPED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static OPEN: Open = const { Open::new() };
}

#[inline(always)]
pub fn records_begin(operation: usize) -> bool {
    let is_open = super::is_recording();
    if !is_open || HAS_SKIPPED.load(Relaxed) {
        note_begin(operation as u16, is_open);
    }
    is_open
}

#[inline(always)]
pub fn records_end(operation: usize) -> bool {
    !HAS_SKIPPED.load(Relaxed) || note_end(operation as u16)
}

#[inline(never)]
fn note_begin(operation: u16, is_recorded: bool) {
    if !HAS_SKIPPED.load(Relaxed) {
        HAS_SKIPPED.store(true, Relaxed);
    }
    let forgotten = OPEN.with(|open| open.begin(operation, is_recorded));
    // GCC's `single` never ends, so what is forgotten of `omp_work` is long over.
    if let (Some(forgotten), Ok(run)) = (forgotten, run::opened())
        && operation_name(forgotten.into()) != "omp_work"
    {
        run.note(format_args!("recording was paused and resumed over {MAX_RUNS} times within nested ranges, so outer ones may end too early"));
    }
}

#[inline(never)]
fn note_end(operation: u16) -> bool {
    OPEN.with(|open| open.end(operation))
}

/// Scopes of one operation, one inside the other, that were all recorded or all skipped.
#[derive(Clone, Copy)]
struct Run {
    operation: u16,
    is_recorded: bool,
    count: u32,
}

/// The innermost is last. They are cells, since a signal handler may come in between.
struct Open {
    length: Cell<usize>,
    runs: [Cell<Run>; MAX_RUNS],
}

impl Open {
    const fn new() -> Self {
        const NONE: Run = Run {
            operation: 0,
            is_recorded: false,
            count: 0,
        };
        Self {
            length: Cell::new(0),
            runs: [const { Cell::new(NONE) }; MAX_RUNS],
        }
    }

    fn runs(&self) -> &[Cell<Run>] {
        &self.runs[..self.length.get().min(MAX_RUNS)]
    }

    fn innermost(&self, operation: u16) -> Option<(usize, &Cell<Run>)> {
        self.runs()
            .iter()
            .enumerate()
            .rfind(|(_, run)| run.get().operation == operation)
    }

    /// Returns the operation of a run that had to make room.
    fn begin(&self, operation: u16, is_recorded: bool) -> Option<u16> {
        match self.innermost(operation) {
            None if is_recorded => None,
            Some((_, run)) if run.get().is_recorded == is_recorded => {
                run.update(|run| Run {
                    count: run.count.saturating_add(1),
                    ..run
                });
                None
            }
            _ => {
                let forgotten = (self.runs().len() == MAX_RUNS).then(|| {
                    let oldest = self
                        .runs()
                        .iter()
                        .position(|run| run.get().operation == operation);
                    self.remove(oldest.unwrap_or(0))
                });
                let length = self.runs().len();
                self.runs.get(length)?.set(Run {
                    operation,
                    is_recorded,
                    count: 1,
                });
                self.length.set(length + 1);
                forgotten.flatten()
            }
        }
    }

    /// Whether the scope that ends was recorded. One that is not counted here was.
    fn end(&self, operation: u16) -> bool {
        let Some((position, cell)) = self.innermost(operation) else {
            return true;
        };
        let run = cell.get();
        if run.count > 1 {
            cell.set(Run {
                count: run.count - 1,
                ..run
            });
        } else {
            self.remove(position);
        }
        run.is_recorded
    }

    fn remove(&self, position: usize) -> Option<u16> {
        let from = self.runs().get(position..)?;
        let removed = from.first()?.get();
        from.windows(2).for_each(|pair| pair[0].set(pair[1].get()));
        self.length.update(|length| length.saturating_sub(1));
        Some(removed.operation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_end_agrees_with_its_beginning() {
        let mut seed = 1_u64;
        let mut random = |below: u64| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 33) % below
        };
        let (open, mut stacks, mut is_recording) = (Open::new(), [const { Vec::new() }; 3], true);
        for _ in 0..100_000 {
            is_recording ^= random(8) == 0;
            let operation = random(3) as u16;
            let stack = &mut stacks[usize::from(operation)];
            if random(2) == 0 && stack.len() < MAX_RUNS / 3 {
                assert_eq!(open.begin(operation, is_recording), None);
                stack.push(is_recording);
            } else {
                assert_eq!(open.end(operation), stack.pop().unwrap_or(true));
            }
        }
    }

    #[test]
    fn only_changes_take_room_and_the_oldest_gives_way() {
        let open = Open::new();
        (0..10_000).for_each(|_| assert_eq!(open.begin(1, false), None));
        (1..MAX_RUNS).for_each(|run| assert_eq!(open.begin(2, run % 2 == 0), None));
        assert_eq!(open.begin(2, true), Some(2));
        (0..10_000).for_each(|_| assert!(!open.end(1)));
        assert!(open.end(1));
    }
}
