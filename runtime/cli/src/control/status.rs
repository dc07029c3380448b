//! `roctap status`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use indicatif::{HumanBytes, HumanDuration};
use roctap_format::process::{FILE_EXTENSION, Header};
use roctap_live::{has_writer, now, read_at};
use roctap_model::text::printable;

use super::target::{OwnTrace, Target};
use crate::to_stdout;

#[derive(clap::Args)]
pub struct StatusVerb {
    #[command(flatten)]
    target: Target,
}

impl StatusVerb {
    pub fn run(self) -> Result<()> {
        let blocks = self
            .target
            .all()?
            .iter()
            .map(describe)
            .collect::<Result<Vec<_>>>()?;
        to_stdout(|out| out.write_all(blocks.join("\n").as_bytes())).map(drop)
    }
}

fn describe(trace: &OwnTrace) -> Result<String> {
    let mut lines = vec![(
        "trace",
        printable(&trace.folder.to_string_lossy()).to_string(),
    )];
    if trace.is_running() {
        let control = trace.control()?;
        let between =
            |from: u64, to: u64| HumanDuration(Duration::from_nanos(to.saturating_sub(from)));
        lines.push((
            "state",
            if control.is_stopped != 0 {
                "stopped"
            } else {
                "recording"
            }
            .into(),
        ));
        let since = control.last_switch().filter(|&it| it != 0);
        lines.push((
            "since",
            since.map_or("the program's start".into(), |it| {
                format!("{} ago", between(it, now()))
            }),
        ));
        if control.stop_at > control.held_until {
            lines.push(("stops in", between(now(), control.stop_at).to_string()));
        }
        let windows = &trace.settings.windows;
        if windows.starts_paused != 0 || windows.period_count != 0 {
            lines.push((
                "only in",
                "the selected regions or collection periods".into(),
            ));
        }
        let running = process_files(&trace.mapped_folder)
            .filter_map(|it| File::open(it).ok())
            .filter(has_writer);
        let mut pids =
            Vec::from_iter(running.filter_map(|it| Some(read_at::<Header>(it, 0).ok()?.pid)));
        pids.sort_unstable();
        let pids = Vec::from_iter(pids.iter().map(u32::to_string));
        lines.push((
            "processes",
            if pids.is_empty() {
                "none that runs has recorded anything".into()
            } else {
                pids.join(" ")
            },
        ));
    } else {
        lines.push(("state", "not running on this host".into()));
    }
    let bytes = process_files(&trace.folder).filter_map(|it| Some(it.metadata().ok()?.len()));
    lines.push(("size", HumanBytes(bytes.sum()).to_string()));
    if trace.settings.ring_bytes != 0 {
        lines.push((
            "ring",
            format!("{} for each process", HumanBytes(trace.settings.ring_bytes)),
        ));
    }
    Ok(lines
        .into_iter()
        .map(|(name, value)| format!("{:11}{value}\n", format!("{name}:")))
        .collect())
}

fn process_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    paths.filter(|it| it.extension() == Some(FILE_EXTENSION.as_ref()))
}
