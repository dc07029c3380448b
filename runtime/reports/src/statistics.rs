//! Counts and times of groups of entries.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use roctap_reader::Call;

use crate::entry::{Entry, PerLabel};
use crate::gpu::Work;
use crate::histogram::Histogram;

/// Times are in nanoseconds.
#[derive(Clone, Default)]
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

#[derive(Clone)]
pub struct Row {
    /// Such as `hsa_api`. Empty if the row mixes families.
    pub family: String,
    pub name: String,
    pub statistics: Statistics,
}

/// Adds up rows of one family and name, and puts the largest total first.
pub fn combine(rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
    let mut sums = BTreeMap::<_, Statistics>::new();
    for row in rows {
        sums.entry((row.family, row.name))
            .or_default()
            .merge(&row.statistics);
    }
    let row = |((family, name), statistics)| Row {
        family,
        name,
        statistics,
    };
    let mut rows: Vec<Row> = sums.into_iter().map(row).collect();
    rows.sort_by_key(|row| Reverse((row.statistics.total, row.statistics.calls)));
    rows
}

/// One row for each family, under rocprofv3's name for it, such as `HSA_API`.
pub fn by_family(rows: &[Row]) -> Vec<Row> {
    combine(rows.iter().map(|row| Row {
        name: row.family.to_uppercase(),
        ..row.clone()
    }))
}

/// Statistics for each name: of entries by their labels, and of GPU work by family.
#[derive(Default)]
pub struct Tally(
    PerLabel<Row>,
    BTreeMap<&'static str, BTreeMap<String, Statistics>>,
);

impl Tally {
    #[inline]
    pub fn add(&mut self, entry: &Entry) {
        let row = self.0.slot(entry.label).get_or_insert_with(|| Row {
            family: entry.label.family.clone(),
            name: entry.label.name.clone(),
            statistics: Statistics::default(),
        });
        row.statistics.add(entry.call);
    }

    /// Unfinished work has no duration, and does not count.
    pub fn add_work(&mut self, work: &Work) {
        if work.is_finished {
            let statistics = self
                .1
                .entry(work.domain().family)
                .or_default()
                .entry(work.name().to_owned());
            statistics
                .or_default()
                .add_duration(work.duration(), work.duration());
        }
    }

    pub fn rows(&self) -> Vec<Row> {
        let work = self.1.iter().flat_map(|(family, names)| {
            names.iter().map(|(name, statistics)| Row {
                family: (*family).to_owned(),
                name: name.clone(),
                statistics: statistics.clone(),
            })
        });
        combine(self.0.values().cloned().chain(work))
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
