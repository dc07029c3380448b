//! Percentiles in bounded memory.
//!
//! Each power of two is split into 32 buckets, and only the buckets from the smallest value to the
//! largest exist. So a row of a summary takes a few hundred bytes, and there can be thousands.

const PRECISION_BITS: u32 = 5;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Histogram {
    first_bucket: usize,
    counts: Vec<u64>,
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u64) {
        let dropped_bits = (value | 1).ilog2().saturating_sub(PRECISION_BITS);
        *self.count_in(
            ((dropped_bits as usize) << PRECISION_BITS) + (value >> dropped_bits) as usize,
        ) += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        for (bucket, count) in (other.first_bucket..).zip(&other.counts) {
            *self.count_in(bucket) += count;
        }
    }

    /// The value with `rank` values at or below it, to within 1.6%.
    pub fn at_rank(&self, rank: u64) -> u64 {
        let mut below = 0;
        let reaches_rank = |count: &u64| {
            below += count;
            below >= rank
        };
        let bucket = self.first_bucket + self.counts.iter().position(reaches_rank).unwrap_or(0);
        let dropped_bits = (bucket >> PRECISION_BITS).saturating_sub(1);
        let lowest = ((bucket - (dropped_bits << PRECISION_BITS)) as u64) << dropped_bits;
        lowest + (1 << dropped_bits) / 2
    }

    #[inline]
    fn count_in(&mut self, bucket: usize) -> &mut u64 {
        if bucket.wrapping_sub(self.first_bucket) >= self.counts.len() {
            self.widen_to(bucket);
        }
        &mut self.counts[bucket - self.first_bucket]
    }

    #[cold]
    fn widen_to(&mut self, bucket: usize) {
        if self.counts.is_empty() {
            self.first_bucket = bucket;
        }
        let missing_before = self.first_bucket.saturating_sub(bucket);
        self.counts
            .splice(..0, std::iter::repeat_n(0, missing_before));
        self.first_bucket -= missing_before;
        let length = self.counts.len().max(bucket - self.first_bucket + 1);
        self.counts.resize(length, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rank_is_close_to_the_sorted_values() {
        let scattered = (1..3000_u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (n % 64));
        let mut values: Vec<u64> = scattered.chain([0, u64::MAX]).collect();
        let mut halves = [Histogram::default(), Histogram::default()];
        for (position, &value) in values.iter().enumerate() {
            halves[position % 2].add(value);
        }
        let [mut all, other] = halves;
        all.merge(&other);
        values.sort_unstable();
        for (rank, value) in (1..).zip(values) {
            assert!(all.at_rank(rank).abs_diff(value) <= value / 64, "{value}");
        }
    }
}
