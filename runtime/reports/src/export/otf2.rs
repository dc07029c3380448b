//! `NAME_results.otf2`, with `NAME_results.def` and the folder `NAME_results`.
//!
//! The events of an OTF2 location must nest and be in time order, so a thread or a track gets
//! further locations for what overlaps.

use std::collections::{HashMap, hash_map};
use std::path::PathBuf;
use std::{fs, io};

use roctap_model::gpu::{Activity, Work};
use roctap_model::{Entry, Findings, Label, PerLabel, Visitor};
use roctap_otf2::{Archive, Attribute, Group, Location, Node, Region, Text};
use roctap_reader::{Process, Stream};

use super::exporter::{Exporter, Options};
use super::layouts::layout_of;
use super::output::{Output, Stem};
use super::tracks::TrackKey;
use crate::text::program_name;

const ENDING: &str = "results.otf2";
const DRAFT_NAME: &str = "archive";
/// Each location is two files, and a row on a timeline.
const MAX_OVERLAP: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Row {
    Thread(u32),
    /// Those that any thread may stop.
    Ranges,
    Work(TrackKey),
}

#[derive(Clone, Copy)]
struct Title {
    category: Text,
    region: Region,
}

pub struct Otf2 {
    output: Output,
    anchor: PathBuf,
    archive: Archive,
    groups_by_queue: bool,
    category: Attribute,
    /// Says how a region's end is not the ordinary one.
    ending: Attribute,
    machine: Node,
    hosts: HashMap<String, Node>,
    /// Those of intervals, and those of instants.
    titles: [PerLabel<Title>; 2],
    process: Option<OpenProcess>,
    /// The thread being read, and its location once it has had an event.
    thread: (u32, String, Option<Location>),
    /// Its open entries, by their IDs.
    open: Vec<(u64, Title)>,
}

struct OpenProcess {
    name: String,
    host: Node,
    group: Group,
    /// By agent.
    accelerators: HashMap<u64, Group>,
    rows: HashMap<Row, Vec<Location>>,
}

impl Otf2 {
    /// `message` replaces the label's name. AMD's reader knows only regions, so an instant is one
    /// that takes no time, in a category of its own.
    fn title(
        &mut self,
        label: &Label,
        message: Option<&str>,
        is_instant: bool,
    ) -> io::Result<Title> {
        let (archive, suffix) = (&mut self.archive, if is_instant { "_instant" } else { "" });
        let mut define = |name: &str| {
            let (name, category) = (
                archive.text(name)?,
                archive.text(&format!("{}{suffix}", label.domain.family.category))?,
            );
            let region = archive.region(name, category)?;
            io::Result::Ok(Title { category, region })
        };
        match (message, self.titles[usize::from(is_instant)].slot(label)) {
            (Some(message), _) => define(message),
            (None, Some(known)) => Ok(*known),
            (None, unknown) => Ok(*unknown.insert(define(&label.name)?)),
        }
    }

    /// A location of the row that is free from `start` on.
    fn reserve(&mut self, row: Row, start: u64, work: Option<&Work>) -> io::Result<Location> {
        let archive = &mut self.archive;
        let process = self
            .process
            .as_mut()
            .expect("entries and work come within a process");
        let locations = process.rows.entry(row).or_default();
        if let Some(&free) = locations.iter().find(|&&it| archive.latest(it) <= start) {
            return Ok(free);
        }
        let mut name = match (row, work) {
            (Row::Work(key), Some(work)) => key.name(work),
            (Row::Thread(id), _) => format!("{} {id}", self.thread.1),
            _ => "ranges".to_owned(),
        };
        if locations.len() == MAX_OVERLAP {
            return Err(self.output.failure(format_args!(
                "more than {MAX_OVERLAP} intervals overlap in '{name}' of {}; use -f pftrace",
                process.name
            )));
        } else if !locations.is_empty() {
            name = format!("{name} ({})", locations.len() + 1);
        }
        let group = match work
            .filter(|it| layout_of(it.kind()).has_stream_track)
            .and_then(Work::gpu)
        {
            None => process.group,
            Some(gpu) => match process.accelerators.entry(gpu.node) {
                hash_map::Entry::Occupied(known) => *known.get(),
                hash_map::Entry::Vacant(unknown) => {
                    let name = format!("{} of {}", gpu.full_name(), process.name);
                    *unknown.insert(archive.group(&name, process.host, Some(process.group))?)
                }
            },
        };
        let location = archive.location(&name, group)?;
        locations.push(location);
        Ok(location)
    }

    fn thread_location(&mut self, time: u64) -> io::Result<Location> {
        if let Some(known) = self.thread.2 {
            return Ok(known);
        }
        let location = self.reserve(Row::Thread(self.thread.0), time, None)?;
        Ok(*self.thread.2.insert(location))
    }

    fn enter(&mut self, location: Location, time: u64, title: Title) -> io::Result<()> {
        self.archive.add_attribute(self.category, title.category)?;
        self.archive.enter(location, time, title.region)
    }

    fn leave(
        &mut self,
        location: Location,
        time: u64,
        title: Title,
        ending: Option<&str>,
    ) -> io::Result<()> {
        if let Some(ending) = ending {
            let text = self.archive.text(ending)?;
            self.archive.add_attribute(self.ending, text)?;
        }
        self.archive.leave(location, time, title.region)
    }

    /// What began inside it and is still open is left first, and entered again after it.
    fn end_on_thread(&mut self, entry: &Entry) -> io::Result<()> {
        let (location, end) = (self.thread_location(entry.call.start)?, entry.call.end);
        let Some(depth) = self.open.iter().rposition(|&(id, _)| id == entry.call.id) else {
            return Ok(());
        };
        let (_, title) = self.open.remove(depth);
        for inner in (depth..self.open.len()).rev() {
            self.leave(location, end, self.open[inner].1, Some("continues"))?;
        }
        self.leave(location, end, title, entry.unusual_ending())?;
        (depth..self.open.len()).try_for_each(|inner| self.enter(location, end, self.open[inner].1))
    }
}

impl Visitor for Otf2 {
    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        let host = match self.hosts.get(&process.host) {
            Some(&known) => known,
            None => self
                .archive
                .node(&process.host, "node", Some(self.machine))?,
        };
        self.hosts.insert(process.host.clone(), host);
        let rank = process.rank.map(|rank| format!("rank {rank}: "));
        let name = format!(
            "{}{} {}",
            rank.unwrap_or_default(),
            program_name(process),
            process.pid
        );
        let group = self.archive.group(&name, host, None)?;
        self.process = Some(OpenProcess {
            name,
            host,
            group,
            accelerators: HashMap::new(),
            rows: HashMap::new(),
        });
        Ok(())
    }

    fn begin_thread(&mut self, _: &Process, thread: &Stream) -> io::Result<()> {
        self.thread = (thread.thread_id, thread.thread_name.clone(), None);
        Ok(())
    }

    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        if entry.call.is_detached() {
            return Ok(());
        }
        let title = self.title(entry.label, entry.message.as_deref(), entry.is_instant())?;
        let location = self.thread_location(entry.call.start)?;
        self.open.push((entry.call.id, title));
        self.enter(location, entry.call.start, title)
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let call = entry.call;
        if !entry.is_instant() && !call.is_detached() {
            return self.end_on_thread(entry);
        }
        let title = self.title(entry.label, entry.message.as_deref(), entry.is_instant())?;
        let location = match entry.is_instant() {
            true => self.thread_location(call.start)?,
            false => self.reserve(Row::Ranges, call.start, None)?,
        };
        self.enter(location, call.start, title)?;
        self.leave(location, call.end, title, entry.unusual_ending())
    }

    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        let Activity::Work(work) = activity else {
            return Ok(());
        };
        let (title, start) = (
            self.title(work.label, None, work.duration().is_none())?,
            work.start(),
        );
        let row = Row::Work(TrackKey::of(work, self.groups_by_queue));
        let location = self.reserve(row, start, Some(work))?;
        self.enter(location, start, title)?;
        self.leave(
            location,
            start + work.duration().unwrap_or(0),
            title,
            work.unusual_ending(),
        )
    }

    fn end_process(&mut self, _: &Process) -> io::Result<()> {
        self.archive
            .close_locations()
            .map_err(|error| self.output.failure(error))
    }
}

impl Exporter for Otf2 {
    fn new(stem: &Stem, options: &Options) -> io::Result<Self> {
        let mut output = stem.create(ENDING)?;
        let folder = output.folder_of_companions()?;
        let mut archive = Archive::create(folder, DRAFT_NAME)?;
        Ok(Self {
            anchor: folder.join(DRAFT_NAME).with_extension("otf2"),
            output,
            groups_by_queue: options.groups_by_queue,
            category: archive.attribute("category")?,
            ending: archive.attribute("ending")?,
            machine: archive.node("machine", "machine", None)?,
            archive,
            hosts: HashMap::new(),
            titles: Default::default(),
            process: None,
            thread: Default::default(),
            open: Vec::new(),
        })
    }

    fn endings() -> Vec<String> {
        vec![ENDING.to_owned()]
    }

    fn finish(self: Box<Self>, _: &Findings) -> io::Result<Vec<Output>> {
        let Self {
            mut output,
            anchor,
            archive,
            ..
        } = *self;
        archive.finish().map_err(|error| output.failure(error))?;
        output.buffer = fs::read(&anchor)?;
        fs::remove_file(anchor)?;
        Ok(vec![output])
    }
}
