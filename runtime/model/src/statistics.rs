//! Counts and times of a group of calls or of GPU work.

use roctap_reader::Call;

use crate::histogram::Histogram;

/// Times are in nanoseconds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics {
    pub calls: u64,
    pub errors: u64,
    pub total: u64,
    /// The total without the time in other traced calls inside these.
    pub self_time: u64,
    pub min: u64,
    pub max: u64,
    /// Exact, so that the variance of long and steady calls is too.
    pub sum_of_squares: u128,
    durations: Histogram,
}

impl Statistics {
    #[inline]
    pub fn add(&mut self, call: &Call) {
        self.errors += u64::from(call.failed());
        self.add_duration(call.duration(), call.self_time());
    }

    #[inline]
    pub fn add_duration(&mut self, duration: u64, self_time: u64) {
        self.min = if self.calls == 0 {
            duration
        } else {
            self.min.min(duration)
        };
        self.max = self.max.max(duration);
        self.calls += 1;
        self.total = self.total.saturating_add(duration);
        self.self_time = self.self_time.saturating_add(self_time);
        self.sum_of_squares = self
            .sum_of_squares
            .saturating_add(u128::from(duration).pow(2));
        self.durations.add(duration);
    }

    /// `other` is not empty.
    pub fn merge(&mut self, other: &Self) {
        self.min = if self.calls == 0 {
            other.min
        } else {
            self.min.min(other.min)
        };
        self.max = self.max.max(other.max);
        self.calls += other.calls;
        self.errors += other.errors;
        self.total = self.total.saturating_add(other.total);
        self.self_time = self.self_time.saturating_add(other.self_time);
        self.sum_of_squares = self.sum_of_squares.saturating_add(other.sum_of_squares);
        self.durations.merge(&other.durations);
    }

    pub fn mean(&self) -> f64 {
        self.total as f64 / self.calls.max(1) as f64
    }

    /// Of a sample, as rocprofv3 gives it.
    pub fn variance(&self) -> f64 {
        if self.calls < 2 {
            return 0.0;
        }
        let (square, calls) = (u128::from(self.total).pow(2), u128::from(self.calls));
        let whole = self.sum_of_squares.saturating_sub(square / calls) as f64;
        (whole - (square % calls) as f64 / calls as f64).max(0.0) / (calls - 1) as f64
    }

    /// By nearest rank.
    pub fn percentile(&self, percent: u64) -> u64 {
        match (self.calls * percent).div_ceil(100) {
            rank if rank == self.calls => self.max,
            1 => self.min,
            rank => self.durations.at_rank(rank).clamp(self.min, self.max),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(durations: impl IntoIterator<Item = u64>) -> Statistics {
        let mut statistics = Statistics::default();
        durations
            .into_iter()
            .for_each(|it| statistics.add_duration(it, it));
        statistics
    }

    #[test]
    fn the_variance_of_long_steady_calls_is_exact() {
        let hour = 3_600_000_000_000;
        assert_eq!(of([hour + 1, hour + 2]).variance(), 0.5);
    }

    #[test]
    fn percentiles_go_by_nearest_rank() {
        let mut all = of(11..=50);
        all.merge(&of(1..=10));
        assert_eq!(
            [1, 50, 90, 99].map(|it| all.percentile(it)),
            [1, 25, 45, 50]
        );
    }
}
