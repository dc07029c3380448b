//! What changed between two runs.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use roctap_model::Statistics;
use serde::Serialize;
use serde_json::{Value, json};

use super::profile::{Kernel, Profile};
use super::short_names::short_names;
use crate::columns::aligned;
use crate::text::time;

const ROWS: usize = 30;
/// A change is noise within this many standard deviations of the totals.
const DEVIATIONS: f64 = 3.0;
/// Durations also differ for good reasons, such as steps of two kinds. So a larger change is never noise.
const LARGEST_NOISE: f64 = 0.25;
/// A range's growth on the host fails a check only from this share of the run on, and from this time.
const LEAST_FAILING_SHARE: f64 = 0.01;
const LEAST_FAILING_TIME: f64 = 1e6;
/// A single duration has no deviation, so a change is also noise below this share of itself or of the run.
const LEAST_SHARE_OF_ITSELF: f64 = 0.01;
const LEAST_SHARE_OF_RUN: f64 = 0.001;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Kernel,
    Copy,
    Range,
    RangeOnGpu,
    Call,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Changed,
    New,
    Vanished,
    Noise,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Side {
    count: u64,
    total_ns: u64,
    /// Of one duration, if there are several.
    #[serde(skip)]
    variance: Option<f64>,
}

impl From<&Statistics> for Side {
    fn from(times: &Statistics) -> Self {
        Self {
            count: times.calls,
            total_ns: times.total,
            variance: (times.ended > 1).then(|| times.variance()),
        }
    }
}

#[derive(Serialize)]
struct Change {
    kind: Kind,
    name: String,
    #[serde(skip)]
    truncated: String,
    before: Side,
    after: Side,
    status: Status,
}

impl Change {
    fn growth(&self) -> f64 {
        self.after.total_ns as f64 / self.before.total_ns as f64 - 1.0
    }
}

pub struct Diff {
    gpu_time: [u64; 2],
    span: [u64; 2],
    /// The largest first.
    changes: Vec<Change>,
}

impl Diff {
    pub fn of(profiles: [&Profile; 2]) -> Self {
        // By kind and by a name that is the same in both runs.
        let mut changes = BTreeMap::new();
        for (is_after, profile) in [false, true].into_iter().zip(profiles) {
            let mut add = |kind, [key, name, truncated]: [&str; 3], side: Side| {
                let new = || Change {
                    kind,
                    name: name.into(),
                    truncated: truncated.into(),
                    before: Side::default(),
                    after: Side::default(),
                    status: Status::Changed,
                };
                let change = changes.entry((kind, key.to_owned())).or_insert_with(new);
                let own = if is_after {
                    &mut change.after
                } else {
                    &mut change.before
                };
                // The ranks of two releases of a runtime have labels of their own.
                *own = Side {
                    count: own.count + side.count,
                    total_ns: own.total_ns.saturating_add(side.total_ns),
                    ..side
                };
            };
            profile.kernels.values().for_each(|it| {
                add(
                    Kind::Kernel,
                    [&it.name, &it.name, &it.truncated],
                    (&it.times).into(),
                )
            });
            profile.copies.values().for_each(|it| {
                add(
                    Kind::Copy,
                    [&it.direction; 3].map(String::as_str),
                    (&it.times).into(),
                )
            });
            for calls in profile.calls.values().filter(|it| it.times.calls > 0) {
                add(Kind::Call, [&*calls.name; 3], (&calls.times).into());
            }
            for group in profile.ranges.iter() {
                let names = [&group.folded, group.name(), group.name()];
                add(Kind::Range, names, (&group.host).into());
                if group.gpu_time > 0 {
                    add(
                        Kind::RangeOnGpu,
                        names,
                        Side {
                            count: group.host.calls.max(1),
                            total_ns: group.gpu_time,
                            variance: None,
                        },
                    );
                }
            }
        }
        let mut changes = Vec::from_iter(changes.into_values());
        changes
            .iter_mut()
            .for_each(|it| it.status = status(it.before, it.after, profiles[0].span));
        changes.sort_by_key(|it| Reverse(it.before.total_ns.abs_diff(it.after.total_ns)));
        Self {
            gpu_time: profiles.map(Profile::gpu_time),
            span: profiles.map(|it| it.span),
            changes,
        }
    }

    /// A line for the total GPU time and for each range, if it has grown by more than `share`.
    pub fn grown_beyond(&self, share: f64) -> Vec<String> {
        let [before, after] = self.gpu_time;
        let gpu_time = (after as f64 > before as f64 * (1.0 + share)).then(|| {
            format!(
                "total GPU time grew from {} to {}",
                time(before),
                time(after)
            )
        });
        let least_on_host = (LEAST_FAILING_SHARE * self.span[0] as f64).max(LEAST_FAILING_TIME);
        let ranges = self.changes.iter().filter(|it| {
            let matters = match it.kind {
                Kind::Range => {
                    it.after.total_ns.saturating_sub(it.before.total_ns) as f64 >= least_on_host
                }
                Kind::RangeOnGpu => it.status == Status::Changed,
                Kind::Kernel | Kind::Copy | Kind::Call => false,
            };
            matters && it.status != Status::New && it.growth() > share
        });
        let line = |it: &Change| {
            format!(
                "the {} time of range '{}' grew by {:.0}%",
                if it.kind == Kind::Range {
                    "host"
                } else {
                    "GPU"
                },
                it.name,
                it.growth() * 100.0
            )
        };
        gpu_time.into_iter().chain(ranges.map(line)).collect()
    }

    pub fn json(&self) -> Value {
        let pair = |[before, after]: [u64; 2]| json!({"before": before, "after": after});
        json!({"version": 1, "gpu_time_ns": pair(self.gpu_time), "span_ns": pair(self.span), "changes": self.changes})
    }

    pub fn text(&self) -> String {
        let kernels = self.changes.iter().filter(|it| it.kind == Kind::Kernel);
        let kernels = Vec::from_iter(kernels.map(|it| Kernel {
            name: it.name.clone(),
            truncated: it.truncated.clone(),
            times: Statistics::default(),
        }));
        let mut kernel_names = short_names(&Vec::from_iter(&kernels)).into_iter();
        let mut table = vec![
            ["Kind", "Name", "Count", "Before", "After", "Change", "", ""]
                .map(str::to_owned)
                .into(),
        ];
        let mut add = |[kind, name, count]: [&str; 3], [before, after]: [u64; 2], remark: &str| {
            let change = format!(
                "{}{}",
                if after < before { '-' } else { '+' },
                time(after.abs_diff(before))
            );
            let growth = (before > 0)
                .then(|| format!("{:+.1}%", (after as f64 / before as f64 - 1.0) * 100.0));
            table.push(
                [
                    kind,
                    name,
                    count,
                    &time(before),
                    &time(after),
                    &change,
                    &growth.unwrap_or_default(),
                    remark,
                ]
                .map(str::to_owned)
                .into(),
            );
        };
        add(["total", "run", ""], self.span, "");
        add(["total", "GPU time", ""], self.gpu_time, "");
        for Change {
            kind,
            name,
            before,
            after,
            status,
            ..
        } in self.changes.iter().take(ROWS)
        {
            let short_name = (*kind == Kind::Kernel)
                .then(|| kernel_names.next())
                .flatten();
            let count = if before.count == after.count {
                after.count.to_string()
            } else {
                format!("{} > {}", before.count, after.count)
            };
            let kind = ["kernel", "copy", "range", "range on GPU", "call"][*kind as usize];
            add(
                [kind, short_name.as_ref().unwrap_or(name), &count],
                [before.total_ns, after.total_ns],
                ["", "new", "vanished", "noise"][*status as usize],
            );
        }
        let more = self
            .changes
            .len()
            .checked_sub(ROWS + 1)
            .map(|more| format!("Smaller changes, which --json lists: {}\n", more + 1));
        aligned(&table, 2) + &more.unwrap_or_default()
    }
}

fn status(before: Side, after: Side, span: u64) -> Status {
    // The steadier run sets the measure, or else one new stall would excuse itself.
    let variance = [before.variance, after.variance]
        .into_iter()
        .flatten()
        .reduce(f64::min)
        .unwrap_or(0.0);
    let deviation = (variance * (before.count + after.count) as f64).sqrt();
    let noise = (DEVIATIONS * deviation)
        .min(LARGEST_NOISE * before.total_ns as f64)
        .max(LEAST_SHARE_OF_ITSELF * before.total_ns as f64)
        .max(LEAST_SHARE_OF_RUN * span as f64);
    match (before.count, after.count) {
        (0, _) => Status::New,
        (_, 0) => Status::Vanished,
        _ if before.total_ns.abs_diff(after.total_ns) as f64 <= noise => Status::Noise,
        _ => Status::Changed,
    }
}
