//! Counts and times of a group of calls or of GPU work.

use bytemuck::{Pod, Zeroable};
use roctap_reader::Call;

use crate::histogram::Histogram;

/// Times are in nanoseconds. A call without an end counts in `calls` and, as far as it is known to
/// have lasted, in the totals. All other figures are of the calls that ended.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Statistics {
    pub calls: u64,
    pub ended: u64,
    pub errors: u64,
    pub total: u64,
    /// The total without the time in other traced calls inside these.
    pub self_time: u64,
    pub min: u64,
    pub max: u64,
    /// Exact, so that the variance of long and steady calls is too.
    pub sum_of_squares: u128,
    /// The part of `total` that is of calls without an end.
    unended_time: u64,
    durations: Histogram,
}

/// What one call adds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sample {
    pub duration: u64,
    self_time: u64,
    errors: u32,
    has_ended: u32,
}

impl Sample {
    #[inline]
    pub fn of(call: &Call) -> Self {
        Self {
            duration: call.duration(),
            self_time: call.self_time(),
            errors: call.failed().into(),
            has_ended: call.has_ended().into(),
        }
    }
}

impl Statistics {
    #[inline]
    pub fn add(&mut self, call: &Call) {
        self.add_sample(Sample::of(call));
    }

    #[inline]
    pub(crate) fn add_sample(&mut self, sample: Sample) {
        self.errors += u64::from(sample.errors);
        if sample.has_ended != 0 {
            return self.add_duration(sample.duration, sample.self_time);
        }
        self.add_to_totals(1, sample.duration, sample.self_time);
        self.unended_time = self.unended_time.saturating_add(sample.duration);
    }

    #[inline]
    pub fn add_duration(&mut self, duration: u64, self_time: u64) {
        self.min = if self.ended == 0 {
            duration
        } else {
            self.min.min(duration)
        };
        self.max = self.max.max(duration);
        self.ended += 1;
        self.add_to_totals(1, duration, self_time);
        self.sum_of_squares = self
            .sum_of_squares
            .saturating_add(u128::from(duration).pow(2));
        self.durations.add(duration);
    }

    #[inline]
    fn add_to_totals(&mut self, calls: u64, total: u64, self_time: u64) {
        self.calls += calls;
        self.total = self.total.saturating_add(total);
        self.self_time = self.self_time.saturating_add(self_time);
    }

    pub fn merge(&mut self, other: &Self) {
        let minima = [&*self, other].map(|it| (it.ended > 0).then_some(it.min));
        self.min = minima.into_iter().flatten().min().unwrap_or(0);
        self.max = self.max.max(other.max);
        self.ended += other.ended;
        self.errors += other.errors;
        self.add_to_totals(other.calls, other.total, other.self_time);
        self.unended_time = self.unended_time.saturating_add(other.unended_time);
        self.sum_of_squares = self.sum_of_squares.saturating_add(other.sum_of_squares);
        self.durations.merge(&other.durations);
    }

    /// Nothing if no call ended, so that there is no mean, no extreme and no percentile.
    pub fn distribution(&self) -> Option<&Self> {
        (self.ended > 0).then_some(self)
    }

    fn ended_time(&self) -> u64 {
        self.total.saturating_sub(self.unended_time)
    }

    pub fn mean(&self) -> f64 {
        self.ended_time() as f64 / self.ended.max(1) as f64
    }

    /// Of a sample, as rocprofv3 gives it.
    pub fn variance(&self) -> f64 {
        if self.ended < 2 {
            return 0.0;
        }
        let (square, calls) = (u128::from(self.ended_time()).pow(2), u128::from(self.ended));
        let whole = self.sum_of_squares.saturating_sub(square / calls) as f64;
        (whole - (square % calls) as f64 / calls as f64).max(0.0) / (calls - 1) as f64
    }

    /// By nearest rank.
    pub fn percentile(&self, percent: u64) -> u64 {
        match (self.ended * percent).div_ceil(100) {
            rank if rank == self.ended => self.max,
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
