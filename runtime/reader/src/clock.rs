//! Converts a process's ticks to nanoseconds, along straight lines between its clock pairs.

use roctap_format::process::ClockPair;

/// Pairs further apart than this always count. Closer ones would only add their jitter.
const FAR_APART_TICKS: u64 = 1 << 30;
const FRACTION_BITS: u32 = 40;

pub struct Clock {
    /// Never empty. The first also covers all time before it, and the last all time after.
    lines: Vec<Line>,
}

#[derive(Clone, Copy, Default)]
pub struct Line {
    from: ClockPair,
    until_ticks: u64,
    /// Nanoseconds for each tick, in fixed point.
    slope: u64,
}

impl Line {
    #[inline]
    fn nanoseconds(&self, ticks: u64) -> u64 {
        let elapsed = u128::from(ticks.saturating_sub(self.from.ticks)) * u128::from(self.slope);
        self.from
            .nanoseconds
            .saturating_add((elapsed >> FRACTION_BITS) as u64)
    }
}

impl Clock {
    pub fn new(start: ClockPair, mut pairs: Vec<ClockPair>) -> Self {
        pairs.sort_unstable();
        let mut lines = Vec::new();
        let mut from = start;
        for pair in pairs {
            let least_step = ((from.ticks - start.ticks) / 4).clamp(1, FAR_APART_TICKS);
            let ticks = pair.ticks.saturating_sub(from.ticks);
            if ticks >= least_step && pair.nanoseconds > from.nanoseconds {
                let scaled = u128::from(pair.nanoseconds - from.nanoseconds) << FRACTION_BITS;
                let slope = (scaled / u128::from(ticks)).try_into().unwrap_or(u64::MAX);
                lines.push(Line {
                    from,
                    until_ticks: pair.ticks,
                    slope,
                });
                from = pair;
            }
        }
        let slope = lines.last().map_or(1 << FRACTION_BITS, |line| line.slope);
        lines.push(Line {
            from,
            until_ticks: u64::MAX,
            slope,
        });
        Self { lines }
    }

    pub fn shift(&mut self, nanoseconds: u64) {
        for line in &mut self.lines {
            line.from.nanoseconds = line.from.nanoseconds.saturating_add(nanoseconds);
        }
    }

    /// `recent` remembers the line between calls, since a stream's times run in order.
    #[inline]
    pub fn nanoseconds(&self, ticks: u64, recent: &mut Line) -> u64 {
        if !(recent.from.ticks..recent.until_ticks).contains(&ticks) {
            let after = self.lines.partition_point(|line| line.from.ticks <= ticks);
            *recent = self.lines[after.saturating_sub(1)];
        }
        recent.nanoseconds(ticks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(pairs: &[(u64, u64)], ticks: u64) -> u64 {
        let pairs: Vec<_> = pairs
            .iter()
            .map(|&(ticks, nanoseconds)| ClockPair { ticks, nanoseconds })
            .collect();
        Clock::new(pairs[0], pairs[1..].to_vec()).nanoseconds(ticks, &mut Line::default())
    }

    #[test]
    fn follows_a_clock_whose_rate_changes() {
        let pairs = [(1000, 50), (3000, 1050), (7000, 2050)];
        assert_eq!(convert(&pairs, 2000), 550);
        assert_eq!(convert(&pairs, 5000), 1550);
        assert_eq!(convert(&pairs, 11_000), 3050);
    }

    #[test]
    fn ignores_a_close_or_backward_pair() {
        assert_eq!(
            convert(&[(0, 0), (4000, 2000), (4010, 2100), (9000, 1)], 8000),
            4000
        );
    }
}
