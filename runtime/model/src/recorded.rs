//! The times of which a process's trace is complete.

use std::collections::HashSet;
use std::ops::Range;

use roctap_reader::{Integer, Process};

use crate::gpu::events::PAUSE_EVENT;
use crate::scope::Windows;

/// The time after so many collection periods counts as not recorded.
const MAX_PERIODS: usize = 1 << 22;
const ALL_THREADS: u32 = 0;

/// Its time, its thread, and whether it pauses.
type Switch = (u64, u32, bool);

/// They are known until `end`. A pause of one thread counts if that is among `threads`.
pub fn recorded_times(
    process: &Process,
    threads: impl IntoIterator<Item = u32>,
    end: u64,
) -> Windows {
    let switches = switches_of(process);
    let named = HashSet::<u32>::from_iter(switches.iter().map(|it| it.1));
    let mut threads = HashSet::<u32>::from_iter(
        threads
            .into_iter()
            .map(|it| named.get(&it).map_or(ALL_THREADS, |&it| it)),
    );
    threads.extend(threads.is_empty().then_some(ALL_THREADS));
    let kept = Vec::from_iter(Some(process.complete_since..u64::MAX));
    let limits = [kept, process.recorded.clone(), periods(process, end)].into_iter();
    let limits = limits.chain(threads.into_iter().map(|it| resumed(&switches, it)));
    limits.fold(Windows::default(), |all, it| all.within(&Windows::of(it)))
}

fn periods(process: &Process, end: u64) -> Vec<Range<u64>> {
    let Some(periods) = &process.periods else {
        return Vec::from_iter(Some(0..u64::MAX));
    };
    // From just before its start, so that the first does not seem to begin with the process.
    let (mut open, mut time) = (Vec::new(), process.start.saturating_sub(1));
    for _ in 0..2 * MAX_PERIODS {
        let (is_open, length) = periods.at(time.saturating_sub(process.clock_shift));
        let next = time.saturating_add(length);
        open.extend(is_open.then_some(time..next));
        time = next;
        if time >= end {
            break;
        }
    }
    open
}

/// The program's own, in time order.
fn switches_of(process: &Process) -> Vec<Switch> {
    let (schema, mut switches) = (process.schema(), Vec::new());
    let event = schema
        .operations
        .iter()
        .position(|it| it.name == PAUSE_EVENT);
    let field = |name| Integer::find(schema, &schema.operations[event?], name);
    if let Some((thread, is_paused)) = field("thread_id").zip(field("is_paused")) {
        process.for_each_naming_event(|operation, time, inputs| {
            let switch = || {
                (
                    time,
                    thread.read(inputs) as u32,
                    is_paused.read(inputs) != 0,
                )
            };
            switches.extend((Some(operation) == event).then(switch));
        });
    }
    switches.sort_unstable();
    switches
}

/// If its first switch resumes it, it has been paused until then.
fn resumed(switches: &[Switch], thread: u32) -> Vec<Range<u64>> {
    let mut own = Vec::from_iter(
        switches
            .iter()
            .copied()
            .filter(|it| [ALL_THREADS, thread].contains(&it.1)),
    );
    own.insert(0, (0, thread, own.first().is_some_and(|it| !it.2)));
    own.push((u64::MAX, thread, true));
    own.windows(2)
        .filter(|it| !it[0].2)
        .map(|it| it[0].0..it[1].0)
        .collect()
}
