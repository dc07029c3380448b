//! The times of which a process's trace is complete.

use std::ops::Range;

use roctap_reader::Process;

use crate::gpu::events::PAUSE_EVENT;
use crate::scope::Windows;

/// The time after so many collection periods counts as not recorded.
const MAX_PERIODS: usize = 1 << 22;

/// They are known until `end`.
pub fn recorded_times(process: &Process, end: u64) -> Windows {
    let kept = Vec::from_iter(Some(process.complete_since..u64::MAX));
    let limits = [
        kept,
        process.recorded.clone(),
        periods(process, end),
        resumed(process),
    ];
    limits
        .into_iter()
        .fold(Windows::default(), |all, it| all.within(&Windows::of(it)))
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

/// Outside the program's own pauses.
fn resumed(process: &Process) -> Vec<Range<u64>> {
    let operations = &process.schema().operations;
    let event = operations.iter().position(|it| it.name == PAUSE_EVENT);
    let mut switches = Vec::new();
    process.for_each_naming_event(|operation, time, inputs| {
        switches.extend((Some(operation) == event).then(|| (time, inputs != [0])));
    });
    switches.sort_unstable();
    switches.insert(0, (0, switches.first().is_some_and(|it| !it.1)));
    switches.push((u64::MAX, true));
    let resumed = switches.windows(2).filter(|it| !it[0].1);
    resumed.map(|it| it[0].0..it[1].0).collect()
}
