//! When a run records: `--collection-period` and `--selected-regions`.

use bytemuck::{Pod, Zeroable};

pub const MAX_PERIODS: usize = 64;

/// A wait and then a time of recording, in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Period {
    pub delay: u64,
    pub duration: u64,
    /// Zero is without end.
    pub repeats: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Windows {
    /// Not zero if each program waits for its first resume.
    pub starts_paused: u32,
    /// How many `periods` follow each other. With none, all time is recorded.
    pub period_count: u32,
    /// When the first begins, on `CLOCK_BOOTTIME`.
    pub origin: u64,
    pub periods: [Period; MAX_PERIODS],
}

impl Windows {
    /// Whether the time `now` is recorded, and for how many nanoseconds that stays so.
    pub fn at(&self, now: u64) -> (bool, u64) {
        let mut elapsed = now.saturating_sub(self.origin);
        for period in self.periods.iter().take(self.period_count as usize) {
            let cycle = period.delay.saturating_add(period.duration).max(1);
            if period.repeats == 0 || elapsed / cycle < period.repeats {
                let within = elapsed % cycle;
                let is_open = within >= period.delay;
                return (is_open, if is_open { cycle } else { period.delay } - within);
            }
            elapsed -= cycle * period.repeats;
        }
        (self.period_count == 0, u64::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn windows(periods: &[[u64; 3]]) -> Windows {
        let mut windows = Windows {
            origin: 100,
            period_count: periods.len() as u32,
            ..Zeroable::zeroed()
        };
        windows.periods[..periods.len()].copy_from_slice(bytemuck::cast_slice(periods));
        windows
    }

    fn picture(windows: &Windows) -> String {
        (100..120)
            .map(|now| if windows.at(now).0 { '#' } else { '.' })
            .collect()
    }

    #[test]
    fn periods_repeat_and_follow_each_other() {
        assert_eq!(picture(&windows(&[])), "####################");
        assert_eq!(picture(&windows(&[[2, 3, 2]])), "..###..###..........");
        assert_eq!(
            picture(&windows(&[[0, 2, 1], [3, 1, 0]])),
            "##...#...#...#...#.."
        );
        assert_eq!(
            picture(&windows(&[[4, u64::MAX, u64::MAX]])),
            "....################"
        );
    }

    #[test]
    fn an_answer_says_how_long_it_holds() {
        let windows = windows(&[[2, 3, 1]]);
        let answers = [100, 101, 102, 104, 105].map(|now| windows.at(now));
        assert_eq!(
            answers,
            [
                (false, 2),
                (false, 1),
                (true, 3),
                (true, 1),
                (false, u64::MAX)
            ]
        );
    }
}
