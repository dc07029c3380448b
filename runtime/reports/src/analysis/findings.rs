//! What is worth changing in a program, the largest first.
//!
//! The time at stake is an estimate of how much sooner the run could end. So what is added up over
//! several GPUs is divided by their number.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::profile::{CallId, Cause, Gpu, Idle, Launches, Phase, Profile, Reason};
use super::ranges::GroupId;
use crate::text::{Bytes, time};

/// A finding needs this share of the steady state. A leak or a notable gap needs a tenth of it.
const LEAST_SHARE: f64 = 0.1;
const LEAST_TIME: u64 = 1_000_000;
const LEAST_BYTES: u64 = 1 << 20;
/// One gap as long as this is worth knowing of in any but the longest run.
const NOTABLE_GAP: u64 = 250_000_000;
/// Fewer repeats are no loop.
const LEAST_REPEATS: u64 = 10;
const SHORT_KERNEL: u64 = 50_000;
/// A shorter gap that happens once may be the doing of the machine.
const LEAST_SINGLE_GAP: u64 = 100_000_000;

#[derive(Default, Serialize)]
pub struct Finding {
    pub kind: &'static str,
    pub title: String,
    /// One of these two is at stake.
    pub time_ns: Option<u64>,
    pub bytes: Option<u64>,
    /// Of the steady state, or of the peak of memory.
    pub share: f64,
    pub count: u64,
    pub range: Option<String>,
    pub call: Option<String>,
    /// Such as `train.py:12`, if the trace has stacks. For host code, it is that of the next call.
    pub line: Option<String>,
    pub rank: Option<u32>,
    pub evidence: String,
    pub advice: &'static str,
}

impl Finding {
    /// The word that leads to its line.
    pub fn preposition(&self) -> &'static str {
        if self.kind == "idle" && self.call.is_none() {
            "before"
        } else {
            "at"
        }
    }

    /// How much is at stake.
    pub fn size(&self) -> String {
        self.time_ns
            .map_or(Bytes(self.bytes.unwrap_or(0)).to_string(), time)
    }
}

pub fn findings(profile: &Profile) -> Vec<Finding> {
    let gpus = Vec::from_iter(profile.gpus.iter().filter(|it| it.has_loop));
    let steady = gpus.iter().map(|it| it.steady as f64).sum::<f64>() / gpus.len().max(1) as f64;
    let mut all = from_idle_time(profile, &gpus, steady);
    all.extend(uneven_work(&gpus));
    all.extend(exposed_collectives(&gpus));
    all.retain_mut(|finding| {
        let time = finding.time_ns.unwrap_or(0);
        // Until here, `share` is the least that the finding needs.
        let least = std::mem::replace(&mut finding.share, time as f64 / steady.max(1.0));
        time >= LEAST_TIME && finding.share >= least
    });
    all.extend(growing_memory(profile));
    all.sort_by(|a, b| b.share.total_cmp(&a.share));
    all
}

fn of_time(kind: &'static str, time_ns: u64, count: u64) -> Finding {
    Finding {
        kind,
        time_ns: Some(time_ns),
        count,
        share: LEAST_SHARE,
        ..Finding::default()
    }
}

/// ` in 'NAME'`, or nothing outside ranges.
fn place(profile: &Profile, range: GroupId) -> String {
    profile
        .ranges
        .name(range)
        .map(|name| format!(" in '{name}'"))
        .unwrap_or_default()
}

fn from_idle_time(profile: &Profile, gpus: &[&Gpu], steady: f64) -> Vec<Finding> {
    // Each with the call that has most of it. Calls of one kind in one range are one finding.
    let mut causes = BTreeMap::<Cause, (Idle, (u64, CallId))>::new();
    for (&(_, cause), idle) in profile.idle.iter().filter(|it| it.0.0 == Phase::Steady) {
        let call = if cause.reason == Reason::Host {
            cause.call
        } else {
            CallId::default()
        };
        let (sum, largest) = causes.entry(Cause { call, ..cause }).or_default();
        let gaps = sum.gaps.max(idle.gaps);
        sum.merge(*idle);
        sum.gaps = gaps;
        *largest = (*largest).max((idle.time, cause.call));
    }
    // A process with several GPUs waits for one while another is idle. That is imbalance.
    let is_shared = gpus
        .windows(2)
        .any(|pair| (pair[0].rank, pair[0].pid) == (pair[1].rank, pair[1].pid));
    causes.retain(|cause, _| cause.reason != Reason::Dependency || !is_shared);
    causes.retain(|_, (idle, _)| idle.gaps > 1 || idle.time >= LEAST_SINGLE_GAP);

    let count = gpus.len().max(1) as u64;
    let launches = |cause: &Cause| {
        profile
            .launches
            .get(&cause.range)
            .copied()
            .unwrap_or_default()
    };
    let (mut found, mut small) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (cause, (idle, (_, call))) in causes {
        let cause = Cause { call, ..cause };
        let finding = judge_idle_time(profile, cause, idle, launches(&cause), count);
        match finding.time_ns.unwrap_or(0) as f64 >= finding.share * steady {
            true => found.push(finding),
            false => small.entry(cause.reason).or_default().push((cause, idle)),
        }
    }
    // Finer ranges must not hide what one range around them would show.
    for (reason, mut parts) in small.into_iter().filter(|it| it.1.len() > 1) {
        parts.sort_by_key(|it| Reverse(it.1.time));
        let (mut idle, mut all_launches) = (Idle::default(), Launches::default());
        for (cause, part) in &parts {
            idle.merge(*part);
            all_launches.merge(launches(cause));
        }
        let call = if reason == Reason::Host {
            CallId::default()
        } else {
            parts[0].0.call
        };
        let mut finding = judge_idle_time(
            profile,
            Cause {
                reason,
                call,
                range: GroupId::default(),
            },
            idle,
            all_launches,
            count,
        );
        let part = |(cause, idle): &(Cause, Idle)| {
            format!(
                "{} for {}{}",
                time(idle.time),
                profile.call_name(cause.call).unwrap_or("host code"),
                place(profile, cause.range)
            )
        };
        finding.title += &format!(" in {} places", parts.len());
        finding.evidence += &format!(
            " The largest parts are {}.",
            Vec::from_iter(parts.iter().take(3).map(part)).join(", ")
        );
        found.push(Finding {
            share: LEAST_SHARE,
            ..finding
        });
    }
    found
}

fn judge_idle_time(
    profile: &Profile,
    cause: Cause,
    idle: Idle,
    launches: Launches,
    gpus: u64,
) -> Finding {
    let (place, call) = (place(profile, cause.range), profile.call_name(cause.call));
    let (name, is_loop) = (call.unwrap_or("a call"), idle.gaps >= LEAST_REPEATS * gpus);
    let gaps = match idle.gaps {
        1 => format!("The GPU was idle once, for {}.", time(idle.time)),
        gaps => format!(
            "The GPU was idle for {} in {gaps} gaps, the longest {}.",
            time(idle.time),
            time(idle.longest)
        ),
    };
    let copies = || {
        format!(
            "{gaps} {} copies moved {} in {}.",
            launches.copies,
            Bytes(launches.copy_bytes),
            time(launches.copy_time)
        )
    };
    let mean_kernel = launches.kernel_time / launches.kernels.max(1);
    let (kind, title, evidence, advice) = match cause.reason {
        Reason::Copy if is_loop && 2 * launches.tiny_copies > launches.copies => (
            "tiny_copies",
            format!(
                "{} tiny copies in a loop, by {name}{place}",
                launches.tiny_copies
            ),
            copies(),
            "Gather the values and copy them together, or keep them on the GPU.",
        ),
        Reason::Copy
            if is_loop && launches.pageable_calls * 2 >= idle.gaps.min(launches.copies).max(1) =>
        {
            (
                "pageable_copies",
                format!("Copies with pageable memory in a loop, by {name}{place}"),
                format!(
                    "{} {} calls named host memory that is not pinned.",
                    copies(),
                    launches.pageable_calls
                ),
                "Pin the host memory with hipHostMalloc or hipHostRegister, and copy on a stream of its own.",
            )
        }
        Reason::Copy | Reason::Synchronization if is_loop => (
            "synchronization",
            format!("{name} in a loop{place} lets the GPU run dry"),
            gaps,
            "Queue the next work before you wait, wait less often, or let streams wait for events.",
        ),
        Reason::Allocation if is_loop => (
            "allocation",
            format!("{name} in a loop{place}"),
            gaps,
            "Allocate once before the loop, or use a pool such as hipMallocAsync's.",
        ),
        Reason::Launching if launches.kernels >= LEAST_REPEATS && mean_kernel < SHORT_KERNEL => (
            "short_kernels",
            format!("Kernels{place} are shorter than their launches"),
            format!(
                "{gaps} {} kernels were launched singly, and took {} each.",
                launches.kernels,
                time(mean_kernel)
            ),
            "Capture them in a HIP graph, or fuse them.",
        ),
        Reason::Launching => (
            "slow_launches",
            format!("The host launches work{place} too slowly"),
            gaps,
            "Do less on the host between launches, or give each launch more work.",
        ),
        Reason::Dependency => (
            "dependency",
            format!("Queued work{place} could not start"),
            gaps,
            "Look at what its stream waits for, such as a host function or another stream's event.",
        ),
        _ => (
            "idle",
            format!("The GPU waits for {}{place}", call.unwrap_or("host code")),
            gaps,
            "Do this work on another thread or ahead of time, so that the GPU has work queued.",
        ),
    };
    let stake = idle.time.saturating_add(if kind.ends_with("_copies") {
        launches.copy_time
    } else {
        0
    });
    Finding {
        title,
        evidence,
        advice,
        range: profile.ranges.name(cause.range).map(str::to_owned),
        call: call.map(str::to_owned),
        line: profile.lines.place(idle.line.line),
        share: if idle.longest >= NOTABLE_GAP {
            LEAST_SHARE / 10.0
        } else {
            LEAST_SHARE
        },
        ..of_time(kind, stake / gpus, idle.gaps)
    }
}

/// A rank that is late because its GPU has more to do is a case of imbalance.
fn uneven_work(gpus: &[&Gpu]) -> Option<Finding> {
    let computing = |gpu: &Gpu| gpu.busy - gpu.only_collectives;
    let busiest = gpus.iter().max_by_key(|it| computing(it))?;
    let mean = gpus
        .iter()
        .map(|it| computing(it) / gpus.len() as u64)
        .sum::<u64>();
    let least = gpus.iter().map(|it| computing(it)).min()?;
    let imbalance = Finding {
        title: format!(
            "{}{} has more work than the others",
            busiest.owner, busiest.name
        ),
        evidence: format!(
            "It computes for {}. The mean of {} GPUs is {}, and the least {}.",
            time(computing(busiest)),
            gpus.len(),
            time(mean),
            time(least)
        ),
        advice: "Share the work out more evenly.",
        rank: busiest.rank,
        ..of_time("imbalance", computing(busiest) - mean, gpus.len() as u64)
    };

    // The others wait for a slow rank inside their collectives.
    let own_time = |gpu: &Gpu| gpu.steady.saturating_sub(gpu.only_collectives);
    let mut ranks = Vec::from_iter(gpus.iter().filter(|it| it.rank.is_some()));
    ranks.sort_by_key(|it| own_time(it));
    let Some((slowest, median)) = ranks
        .last()
        .zip(ranks.get(ranks.len().saturating_sub(1) / 2))
        .filter(|(a, b)| a.rank != b.rank)
    else {
        return Some(imbalance);
    };
    let (delay, more_work) = (
        own_time(slowest) - own_time(median),
        computing(slowest).saturating_sub(computing(median)),
    );
    if more_work >= delay / 2 || Some(delay) < imbalance.time_ns {
        return Some(imbalance);
    }
    Some(Finding {
        title: format!("{}is slower than the others", slowest.owner),
        evidence: format!(
            "Outside collectives it takes {}, and the median rank {}. Its GPU computes for {} of that.",
            time(own_time(slowest)),
            time(own_time(median)),
            time(computing(slowest))
        ),
        advice: "Analyze that rank's trace alone, and compare its host, its input and its cores with the others'.",
        rank: slowest.rank,
        ..of_time("slow_rank", delay, ranks.len() as u64)
    })
}

/// Beyond the least that any GPU has, it is time spent waiting for the others.
fn exposed_collectives(gpus: &[&Gpu]) -> Option<Finding> {
    let gpu = gpus
        .iter()
        .filter(|it| it.only_collectives > 0)
        .min_by_key(|it| it.only_collectives)?;
    Some(Finding {
        title: "Collectives overlap no computation".into(),
        evidence: format!(
            "Each GPU ran nothing but collectives for at least {}.",
            time(gpu.only_collectives)
        ),
        advice: "Start each collective on a stream of its own as soon as its data is ready.",
        ..of_time(
            "exposed_collectives",
            gpu.only_collectives,
            gpus.len() as u64,
        )
    })
}

fn growing_memory(profile: &Profile) -> impl Iterator<Item = Finding> {
    let large = profile
        .growth
        .iter()
        .filter(|(_, it)| it.bytes >= LEAST_BYTES);
    let all = large.map(|(&range, growth)| Finding {
        kind: "memory_growth",
        title: format!("{} memory grows from step to step{}", if growth.is_on_gpu { "GPU" } else { "Pinned host" }, place(profile, range)),
        bytes: Some(growth.bytes),
        share: growth.bytes as f64 / growth.peak_bytes.max(growth.bytes) as f64,
        count: growth.steps,
        line: profile.lines.place(growth.line),
        range: profile.ranges.name(range).map(str::to_owned),
        evidence: format!("It grew by {} in {} steps after the first, {} in each.", Bytes(growth.bytes), growth.steps, Bytes(growth.bytes / growth.steps.max(1))),
        advice: "Free it within the step, and look for a list or a cache that keeps each step's results.",
        ..Finding::default()
    });
    all.filter(|it| it.share >= LEAST_SHARE / 10.0)
}
