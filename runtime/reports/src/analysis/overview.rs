//! A profile as the first screen of a trace, as the report of `roctap analyze`, and as JSON.

use std::cmp::Reverse;

use roctap_model::text::printable;
use serde_json::{Value, json};

use super::findings::{Finding, findings};
use super::profile::{Cause, Gpu, Idle, Kernel, Phase, Profile, Reason};
use super::short_names::short_names;
use crate::columns::aligned;
use crate::text::{Bytes, path_tail, percent, time};

const GPUS: usize = 8;
const ROWS: usize = 5;
const FINDINGS: usize = 3;
const IDLE_ROWS: usize = 12;

/// Sections with nothing in them are left out.
pub fn first_screen(profile: &Profile) -> String {
    let found = findings(profile);
    let mut rows = vec![vec!["Findings".to_owned(), "At stake".into()]];
    rows.extend(found.iter().take(FINDINGS).map(|it| {
        let line = it.line.as_ref().and_then(|it| it.rsplit('/').next());
        let line = line.map(|line| format!(", {} {line}", it.preposition()));
        vec![it.title.clone() + &line.unwrap_or_default(), it.size()]
    }));
    let advice = if found.is_empty() {
        ""
    } else {
        "`roctap analyze` has the evidence, and what to try.\n"
    };
    let findings = aligned(&rows, 1) + advice;
    join([
        gpus(profile),
        kernels(profile),
        copies(profile) + &memory(profile),
        ranges(profile),
        lines(profile),
        calls(profile, false),
        calls(profile, true),
        findings,
    ])
}

pub fn analysis(profile: &Profile) -> String {
    if profile.gpus.is_empty() {
        return "There are no kernels or copies to analyze. Either the program had none, or the flags of `trace` or of this command leave them out.\n".into();
    }
    let found = findings(profile);
    let each = found
        .iter()
        .zip(1..)
        .map(|(it, number)| describe(it, number));
    let verdict = found.is_empty().then(|| {
        "No findings: nothing that roctap looks for costs a tenth of the steady state.\n".to_owned()
    });
    join(
        each.chain(verdict)
            .chain([gpus(profile), idle_time(profile)]),
    )
}

pub fn json(profile: &Profile) -> Value {
    let gpu = |it: &Gpu| json!({"name": it.name, "rank": it.rank, "pid": it.pid, "span_ns": it.span, "busy_ns": it.busy, "copying_ns": it.copying, "idle_ns": it.idle, "steady_ns": it.steady, "only_collectives_ns": it.only_collectives});
    let idle = |((phase, cause), idle): ((Phase, Cause), Idle)| json!({"phase": phase_name(phase), "reason": reason_name(cause.reason), "range": profile.ranges.name(cause.range), "call": profile.call_name(cause.call), "time_ns": idle.time, "gaps": idle.gaps, "longest_ns": idle.longest});
    let ranges = profile.ranges.iter().map(|it| json!({"name": it.name(), "count": it.host.calls, "host_ns": it.host.total, "gpu_ns": it.gpu_time}));
    json!({
        "version": 1,
        "findings": findings(profile),
        "gpus": Value::from_iter(profile.gpus.iter().map(gpu)),
        "idle": Value::from_iter(sorted_idle_time(profile).into_iter().map(idle)),
        "ranges": Value::from_iter(ranges),
        "peak_gpu_bytes": profile.peak_gpu_bytes,
        "peak_host_bytes": profile.peak_host_bytes,
    })
}

fn join(sections: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(sections.into_iter().filter(|it| !it.is_empty())).join("\n")
}

fn describe(finding: &Finding, number: usize) -> String {
    let whole = if finding.bytes.is_some() {
        "the peak"
    } else {
        "the steady state"
    };
    let Finding {
        title,
        evidence,
        advice,
        share,
        ..
    } = finding;
    let line = finding
        .line
        .as_ref()
        .map(|it| format!("   Where: {} {}\n", finding.preposition(), printable(it)));
    format!(
        "{number}. {}: {}, {:.0}% of {whole}\n{}   {evidence}\n   Try: {advice}\n",
        printable(title),
        finding.size(),
        share * 100.0,
        line.unwrap_or_default()
    )
}

/// A table of the first [`ROWS`] rows, whose heading says how many there are in all.
fn top<const N: usize>(
    headings: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> String {
    let mut table = vec![Vec::from(headings.map(str::to_owned))];
    if rows.len() > ROWS {
        table[0][0] += &format!(" ({ROWS} of {})", rows.len());
    }
    table.extend(rows.take(ROWS).map(Vec::from));
    aligned(&table, 1)
}

fn gpus(profile: &Profile) -> String {
    let mut shown = Vec::from_iter(&profile.gpus);
    let mut heading = format!(
        "Over {}",
        time(shown.iter().map(|it| it.span).max().unwrap_or(0))
    );
    if shown.len() > GPUS {
        shown.sort_by_key(|it| Reverse(it.busy - it.only_collectives));
        heading = format!("Most and least busy of {}", shown.len());
        shown.drain(GPUS / 2..shown.len() - GPUS / 2);
    }
    let mut table = vec![
        [&heading, "Activity", "Busy", "", "Copying", "", "Idle", ""]
            .map(str::to_owned)
            .into(),
    ];
    for gpu in shown {
        let level = |&share: &f32| {
            ['.', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][((share * 8.0).ceil() as usize).min(8)]
        };
        let mut row = vec![
            format!("{}{}", gpu.owner, gpu.name),
            gpu.strip.iter().map(level).collect(),
        ];
        row.extend(
            [gpu.busy, gpu.copying, gpu.idle]
                .into_iter()
                .flat_map(|it| [time(it), percent(it, gpu.span)]),
        );
        table.push(row);
    }
    aligned(&table, 2)
}

/// Each with its short name, the largest first.
fn named_kernels(profile: &Profile) -> Vec<(String, &Kernel)> {
    let mut kernels = Vec::from_iter(profile.kernels.values());
    kernels.sort_by_key(|it| Reverse(it.times.total));
    short_names(&kernels).into_iter().zip(kernels).collect()
}

fn kernels(profile: &Profile) -> String {
    let whole = profile.gpu_time();
    let row = |(name, Kernel { times, .. }): (String, &Kernel)| {
        [
            name,
            times.calls.to_string(),
            time(times.total),
            time(times.mean() as u64),
            percent(times.total, whole),
        ]
    };
    top(
        ["Kernels", "Count", "Total", "Mean", "Share"],
        named_kernels(profile).into_iter().map(row),
    )
}

fn copies(profile: &Profile) -> String {
    let mut copies = Vec::from_iter(profile.copies.values());
    copies.sort_by_key(|it| Reverse(it.times.total));
    let rows = copies.into_iter().map(|it| {
        let rate = (it.times.total > 0).then(|| {
            format!(
                "{}/s",
                Bytes((it.bytes as f64 * 1e9 / it.times.total as f64) as u64)
            )
        });
        [
            it.direction.clone(),
            it.times.calls.to_string(),
            Bytes(it.bytes).to_string(),
            time(it.times.total),
            rate.unwrap_or("-".into()),
        ]
    });
    top(["Copies", "Count", "Bytes", "Total", "Bandwidth"], rows)
}

fn memory(profile: &Profile) -> String {
    let peaks = [
        (profile.peak_gpu_bytes, "on a GPU"),
        (profile.peak_host_bytes, "pinned on the host"),
    ];
    let parts = Vec::from_iter(
        peaks
            .iter()
            .filter(|it| it.0 > 0)
            .map(|&(bytes, place)| format!("{} {place}", Bytes(bytes))),
    );
    if parts.is_empty() {
        String::new()
    } else {
        format!("Peak memory: {}\n", parts.join(", "))
    }
}

fn ranges(profile: &Profile) -> String {
    let mut groups = Vec::from_iter(profile.ranges.iter());
    groups.sort_by_key(|it| Reverse(it.host.total.max(it.gpu_time)));
    let gpu_time = |nanoseconds| {
        if nanoseconds == 0 {
            "-".into()
        } else {
            time(nanoseconds)
        }
    };
    let rows = groups.into_iter().map(|it| {
        [
            it.name().to_owned(),
            it.host.calls.to_string(),
            time(it.host.total),
            gpu_time(it.gpu_time),
        ]
    });
    top(["Ranges", "Count", "Host", "GPU"], rows)
}

fn lines(profile: &Profile) -> String {
    let mut lines = Vec::from_iter(profile.lines.gpu_times().filter(|it| it.1 > 0));
    lines.sort_by_key(|it| Reverse(it.1));
    let whole = profile.gpu_time();
    let rows = lines
        .into_iter()
        .map(|(place, total)| [path_tail(place), time(total), percent(total, whole)]);
    top(["Lines", "GPU", "Share"], rows)
}

fn calls(profile: &Profile, is_openmp: bool) -> String {
    let mut calls = Vec::from_iter(
        profile
            .calls
            .values()
            .filter(|it| it.is_openmp == is_openmp && it.times.calls > 0),
    );
    calls.sort_by_key(|it| Reverse(it.times.total));
    let rows = calls.into_iter().map(|it| {
        let errors = (it.times.errors > 0).then(|| format!("{} failed", it.times.errors));
        let mean = it
            .times
            .distribution()
            .map_or("-".into(), |it| time(it.mean() as u64));
        [
            it.name.clone(),
            it.times.calls.to_string(),
            time(it.times.total),
            mean,
            errors.unwrap_or_default(),
        ]
    });
    top(
        if is_openmp {
            ["OpenMP", "Count", "Self", "Mean", ""]
        } else {
            ["Calls", "Count", "Total", "Mean", ""]
        },
        rows,
    )
}

fn sorted_idle_time(profile: &Profile) -> Vec<((Phase, Cause), Idle)> {
    let mut all = Vec::from_iter(profile.idle.iter().map(|(&key, &idle)| (key, idle)));
    all.sort_by_key(|&(key, idle)| (Reverse(idle.time), key));
    all
}

fn idle_time(profile: &Profile) -> String {
    let all = sorted_idle_time(profile);
    let sum = |rows: &[((Phase, Cause), Idle)]| {
        rows.iter()
            .fold(0, |sum: u64, it| sum.saturating_add(it.1.time))
    };
    let mut table = vec![
        [
            "Why idle", "Phase", "Range", "Call", "Gaps", "Time", "Share",
        ]
        .map(str::to_owned)
        .into(),
    ];
    let (shown, rest) = all.split_at(all.len().min(IDLE_ROWS));
    for &((phase, cause), idle) in shown {
        let names = [
            Some(reason_name(cause.reason)),
            Some(phase_name(phase)),
            profile.ranges.name(cause.range),
            profile.call_name(cause.call),
        ];
        let names = names.map(|it| it.unwrap_or("-").to_owned());
        table.push(
            [
                &names[..],
                &[
                    idle.gaps.to_string(),
                    time(idle.time),
                    percent(idle.time, sum(&all)),
                ],
            ]
            .concat(),
        );
    }
    if !rest.is_empty() {
        table.push(
            [
                &format!("{} more", rest.len()),
                "",
                "",
                "",
                "",
                &time(sum(rest)),
                &percent(sum(rest), sum(&all)),
            ]
            .map(str::to_owned)
            .into(),
        );
    }
    aligned(&table, 4)
}

fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::StartUp => "start-up",
        Phase::Steady => "steady",
        Phase::Shutdown => "shutdown",
    }
}

fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::Host => "host",
        Reason::Synchronization => "synchronization",
        Reason::Copy => "copy",
        Reason::Allocation => "allocation",
        Reason::Launching => "launching",
        Reason::Dependency => "dependency",
    }
}
