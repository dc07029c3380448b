//! What each thread of a process was doing at any time.

use std::io;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice_mut};
use roctap_model::Spool;
use rustc_hash::FxHashMap;

use super::lines::LineId;
use super::profile::CallId;
use super::ranges::GroupId;

const WINDOW_STATES: u64 = 256;
const STATE_BYTES: u64 = size_of::<State>() as u64;

/// It holds from `since` until the thread's next one.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct State {
    pub since: u64,
    /// The innermost.
    pub range: GroupId,
    pub call: CallId,
    pub line: LineId,
}

#[derive(Default)]
pub struct Host {
    pub threads: Timelines,
    /// The newest open one of the ranges that any thread may stop, as the timeline of thread 0.
    pub process: Timelines,
}

impl Host {
    /// Comes after the last state was added.
    pub fn finish(&mut self) {
        self.threads.begin_thread(0);
        self.process.begin_thread(0);
    }

    /// Outside its own ranges, a thread is in those of the process.
    pub fn during(
        &mut self,
        thread: u32,
        times: Range<u64>,
        mut visit: impl FnMut(State, Range<u64>),
    ) -> io::Result<()> {
        let mut outcome = Ok(());
        self.threads.during(thread, times, |state, times| {
            if state.range != GroupId::default() || outcome.is_err() {
                return visit(state, times);
            }
            outcome = self.process.during(0, times, |State { range, .. }, times| {
                visit(State { range, ..state }, times)
            });
        })?;
        outcome
    }
}

#[derive(Default)]
pub struct Timelines {
    states: Spool,
    /// By thread ID. A thread's signal handlers come as a further, shorter stream, and are left out.
    threads: FxHashMap<u32, Range<u64>>,
    /// The thread being added, and the position of its first state.
    current: (u32, u64),
    /// The states last read, and the position of the first of those.
    window: (Vec<State>, u64),
}

impl Timelines {
    pub fn begin_thread(&mut self, thread: u32) {
        let end = self.states.length() / STATE_BYTES;
        let (earlier, start) = std::mem::replace(&mut self.current, (thread, end));
        let known = self.threads.entry(earlier).or_insert(start..end);
        if end - start > known.end - known.start {
            *known = start..end;
        }
    }

    #[inline]
    pub fn add(&mut self, state: State) -> io::Result<()> {
        self.states.append(bytes_of(&state)).map(drop)
    }

    /// Tells of each stretch of `times` in which the thread's state stayed the same.
    /// [`Self::begin_thread`] must have been called after the last state was added.
    pub fn during(
        &mut self,
        thread: u32,
        times: Range<u64>,
        mut visit: impl FnMut(State, Range<u64>),
    ) -> io::Result<()> {
        let all = self.threads.get(&thread).cloned().unwrap_or_default();
        let mut next = self.first_after(all.clone(), times.start)?;
        let mut state = if next > all.start {
            self.at(next - 1)?
        } else {
            State::default()
        };
        let mut start = times.start;
        while start < times.end {
            let following = if next < all.end {
                self.at(next)?
            } else {
                State {
                    since: u64::MAX,
                    ..state
                }
            };
            let end = following.since.clamp(start, times.end);
            if start < end {
                visit(state, start..end);
            }
            (state, start, next) = (following, end, next + 1);
        }
        Ok(())
    }

    /// Gaps come in time order, so the answer is mostly in the window or soon after it.
    fn first_after(&mut self, mut among: Range<u64>, time: u64) -> io::Result<u64> {
        let (mut probe, mut step) = (self.window.1, WINDOW_STATES - 1);
        while among.contains(&probe) {
            if self.since(probe)? > time {
                among.end = probe;
                break;
            }
            among.start = probe + 1;
            (probe, step) = (probe + step, 2 * step);
        }
        while !among.is_empty() {
            let middle = among.start.midpoint(among.end);
            if among.end - among.start < WINDOW_STATES {
                self.at(among.start)?;
            }
            match self.since(middle)? <= time {
                true => among.start = middle + 1,
                false => among.end = middle,
            }
        }
        Ok(among.start)
    }

    fn in_window(&self, position: u64) -> Option<State> {
        self.window
            .0
            .get(position.checked_sub(self.window.1)? as usize)
            .copied()
    }

    /// It leaves the window where it is.
    fn since(&self, position: u64) -> io::Result<u64> {
        if let Some(state) = self.in_window(position) {
            return Ok(state.since);
        }
        let mut bytes = [0; 8];
        self.states
            .read(position * STATE_BYTES, &mut bytes)
            .map(|()| u64::from_ne_bytes(bytes))
    }

    fn at(&mut self, position: u64) -> io::Result<State> {
        if let Some(state) = self.in_window(position) {
            return Ok(state);
        }
        // A search ends by looking a little way back.
        let first = position.saturating_sub(8);
        let count = (self.states.length() / STATE_BYTES - first).min(WINDOW_STATES);
        self.window.0.resize(count as usize, State::default());
        self.window.1 = first;
        self.states
            .read(first * STATE_BYTES, cast_slice_mut(&mut self.window.0))?;
        Ok(self.window.0[(position - first) as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_are_found_in_any_order_and_on_any_thread() {
        let mut timelines = Timelines::default();
        for (thread, period) in [(7, 10), (8, 3)] {
            timelines.begin_thread(thread);
            for number in 1..300_000 {
                let call = CallId::of(number as usize);
                timelines
                    .add(State {
                        since: number * period,
                        call,
                        ..State::default()
                    })
                    .unwrap();
            }
        }
        timelines.begin_thread(0);
        for number in 0..5000_u64 {
            let (thread, period) = [(7, 10), (8, 3)][usize::from(number % 5 == 0)];
            let start = if number % 7 == 0 {
                number * 7919 % 800_000
            } else {
                number * 41
            };
            let mut covered = start;
            let check = |state: State, times: Range<u64>| {
                assert_eq!(state.call.label().unwrap_or(0) as u64, times.start / period);
                assert_eq!(
                    (times.start, (times.end - 1) / period),
                    (covered, times.start / period)
                );
                covered = times.end;
            };
            timelines.during(thread, start..start + 25, check).unwrap();
            assert_eq!(covered, start + 25);
        }
    }
}
