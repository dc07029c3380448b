//! What a trace lacks, in words. What many processes or runs have in common is one line.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use roctap_format::control::REMEMBERED_SWITCHES;
use roctap_format::run::Observed;

use crate::error::Error;
use crate::lost::Lost;
use crate::process::Process;
use crate::run::RunReport;

/// More files than this with one kind of trouble are only counted.
const MAX_NAMED: usize = 4;

pub fn of_runs(runs: &[RunReport]) -> Vec<String> {
    let mut folders = BTreeMap::<&Path, Vec<&RunReport>>::new();
    runs.iter()
        .for_each(|run| folders.entry(&run.folder).or_default().push(run));
    let mut notes = BTreeMap::<&str, usize>::new();
    for hosts in folders.values() {
        let mut own = Vec::from_iter(hosts.iter().flat_map(|run| &run.notes).map(String::as_str));
        if hosts
            .iter()
            .all(|run| run.windows.starts_paused != 0 && !run.has_observed(Observed::Resume))
        {
            own.push("--selected-regions waited for roctxProfilerResume or hipProfilerStart, and the program called neither");
        }
        own.sort_unstable();
        own.dedup();
        own.into_iter()
            .for_each(|note| *notes.entry(note).or_default() += 1);
    }
    let counted = notes.into_iter().map(|(note, count)| match count {
        1 => note.to_owned(),
        _ => format!("{note} (in {count} traces)"),
    });
    let lost = |run: &RunReport| {
        (
            format!("processes with no file in {}", run.folder.display()),
            run.lost,
        )
    };
    counted
        .chain(losses(
            runs.iter().map(lost),
            "traces' processes with no file",
        ))
        .collect()
}

pub fn of_unreadable(errors: &[Error]) -> Vec<String> {
    let mut lines = Vec::from_iter(errors.iter().take(MAX_NAMED).map(Error::to_string));
    if errors.len() > MAX_NAMED {
        lines.push(format!(
            "{} more files cannot be read",
            errors.len() - MAX_NAMED
        ));
    }
    lines
}

pub fn of_processes(processes: &[Process]) -> Vec<String> {
    let lost = |process: &Process| (format!("process {}", process.pid), process.lost);
    let mut lines = losses(processes.iter().map(lost), "processes");

    if let Some(latest) = processes
        .iter()
        .map(|it| it.complete_since)
        .max()
        .filter(|&it| it != 0)
    {
        let elapsed = Duration::from_nanos(
            latest.saturating_sub(processes.iter().map(|it| it.start).min().unwrap_or(0)),
        );
        let seconds = (elapsed.as_secs_f64() * 1e6).ceil() / 1e6;
        lines.push(format!(
            "the ring has overwritten older records, so the trace is complete from {seconds:.6} s after its start; --from {seconds:.6} leaves out what remains from before"
        ));
    }

    // A full list of windows may lack earlier ones.
    let windows = REMEMBERED_SWITCHES / 2 - 1;
    let has_forgotten = |it: &Process| {
        it.recorded.len() >= windows && it.recorded[0].start > it.start.max(it.complete_since)
    };
    if processes.iter().any(has_forgotten) {
        lines.push(format!("only the last {windows} times of recording are remembered, so the GPU's idle time is that of those alone"));
    }

    let streams = processes.iter().flat_map(|it| &it.streams);
    if let count @ 1.. = streams
        .filter(|it| !it.is_detached && it.pieces[0].begins_abruptly)
        .count()
    {
        lines.push(format!(
            "the ring is too small for so many threads, and {count} of them may lack their names and the calls and ranges that were open; give --ring more"
        ));
    }

    let some = |has: fn(&Process) -> bool| {
        let mut found = processes.iter().filter(move |it| has(it));
        let first = found.next()?;
        Some(match found.count() {
            0 => (format!("process {} on {}", first.pid, first.host), first),
            more => (
                format!("process {} on {} and {more} more", first.pid, first.host),
                first,
            ),
        })
    };
    if let Some((who, _)) = some(|it| it.lacks_twin) {
        lines.push(format!(
            "the last second of {who} may be missing, because it still runs or its monitor was killed; reading the trace once on that host brings it up to date"
        ));
    }
    if let Some((who, first)) = some(|it| {
        it.twin
            .as_ref()
            .is_some_and(|twin| !it.is_running && it.header.has_ended != 0 && twin.exists())
    }) {
        let folder = first
            .twin
            .as_deref()
            .and_then(Path::parent)
            .unwrap_or(&first.path);
        lines.push(format!(
            "the last records of {who} are only in {}; make room on the trace's disk, and read it again on that host before you move it",
            folder.display()
        ));
    }

    let mut problems = Vec::<(String, &Process, usize)>::new();
    let mut positions = BTreeMap::new();
    for process in processes {
        for problem in process.problems() {
            let position = *positions.entry(problem.clone()).or_insert(problems.len());
            if position == problems.len() {
                problems.push((problem, process, 0));
            }
            problems[position].2 += 1;
        }
    }
    lines.extend(
        problems
            .into_iter()
            .map(|(problem, first, count)| match count {
                1 => format!("{}: {problem}", first.path.display()),
                _ => format!("{} and {} more: {problem}", first.path.display(), count - 1),
            }),
    );
    lines
}

fn losses(all: impl Iterator<Item = (String, Lost)>, plural: &str) -> Vec<String> {
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    for (who, lost) in all.filter(|(_, lost)| !lost.is_empty()) {
        by_cause.entry(lost.cause).or_default().push((who, lost));
    }
    let lines = by_cause.into_values().flat_map(|each| match each.len() {
        ..=MAX_NAMED => each,
        count => vec![(
            format!("{count} {plural}"),
            Lost::sum(each.into_iter().map(|(_, lost)| lost)),
        )],
    });
    lines.map(|(who, lost)| format!("{who} {lost}")).collect()
}
