//! Checks the times in the trace against HIP's events.
//!
//! Events tell only the time since another event. So the check is that one offset between the two
//! clocks puts every memset and copy of a GPU between the events before and after it. That fails
//! if work is too long, out of place, or on a clock that runs at another rate.

use std::time::Duration;

use super::checks::pairs;
use super::journal::Journal;
use super::recorded::Recorded;
use super::report::{Verdict, short};

/// ROCr adjusts its translation of the GPU's clock as it runs, and HIP asks at other moments than roctap.
const TOLERANCE: Duration = Duration::from_micros(100);

/// The offsets, in nanoseconds, that suit all work so far. There is none if `least` is the greater.
#[derive(Clone, Copy)]
struct Offsets {
    least: i64,
    greatest: i64,
}

impl Offsets {
    const ANY: Self = Self {
        least: i64::MIN,
        greatest: i64::MAX,
    };

    fn narrow(&mut self, [start, end]: [u64; 2], [before, after]: [i64; 2]) {
        self.least = self.least.max(end as i64 - after);
        self.greatest = self.greatest.min(start as i64 - before);
    }

    /// By how much the work does not fit.
    fn misfit(self) -> Duration {
        Duration::from_nanos(self.least.saturating_sub(self.greatest).max(0) as u64)
    }
}

pub fn check(journal: &Journal, recorded: &Recorded) -> Verdict {
    let mut offsets = vec![Offsets::ANY; journal.gpus.len()];
    let (mut compared, mut all, mut faults) = (0, 0, Vec::new());
    let (mut work_time, mut event_time) = (0, 0);
    for (made, found) in pairs(journal, recorded)? {
        all += 1;
        let mut fault = found.work.is_empty().then_some("missing");
        for piece in &found.work {
            match (piece.times, made.events) {
                (Err(ending), _) => fault = Some(ending),
                (Ok([start, end]), _) if end <= start => fault = Some("of no length"),
                (Ok(times), Some(events)) => {
                    offsets[made.gpu].narrow(times, events);
                    work_time += times[1] - times[0];
                }
                _ => {}
            }
        }
        if let Some([before, after]) = made.events {
            compared += 1;
            event_time += (after - before).max(0) as u64;
        }
        faults
            .extend(fault.map(|it| format!("a {} on GPU {} is {it}", made.kind.words(), made.gpu)));
    }
    if let Some(first) = faults.first() {
        return Err(format!(
            "{} of {all} have no true times: {first}",
            faults.len()
        ));
    }

    let misfits = offsets.iter().map(|it| it.misfit()).enumerate();
    let (gpu, misfit) = misfits.max_by_key(|it| it.1).ok_or("there is no GPU")?;
    let [within, between] = [work_time, event_time].map(Duration::from_nanos);
    let [off, allowed, within, between] = [misfit, TOLERANCE, within, between].map(short);
    if misfit > TOLERANCE {
        return Err(format!(
            "work on GPU {gpu} lies {off} outside HIP's events, and {allowed} is allowed"
        ));
    }
    Ok(format!(
        "all {compared} with events lie between them ({off} off), and fill {within} of {between}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_fits_only_if_one_offset_suits_all_of_it() {
        let misfit = |second: [u64; 2]| {
            let mut offsets = Offsets::ANY;
            offsets.narrow([5010, 5090], [0, 100]);
            offsets.narrow(second, [1000, 1100]);
            offsets.misfit().as_nanos()
        };
        assert_eq!(misfit([6000, 6100]), 0);
        assert_eq!(misfit([6000, 6130]), 30, "too long");
        assert_eq!(misfit([6100, 6150]), 40, "too late");
        assert_eq!(misfit([5900, 5950]), 90, "too early");
    }
}
