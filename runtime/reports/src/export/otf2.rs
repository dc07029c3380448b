//! `NAME_results.otf2`, with `NAME_results.def` and the folder `NAME_results`.
//!
//! The events of an OTF2 location must nest and be in time order, so a track gets
//! further locations for what overlaps.

use std::collections::{HashMap, hash_map};
use std::path::PathBuf;
use std::{fs, io};

use roctap_model::gpu::{Activity, Work};
use roctap_model::{Caveats, Entry, Label, PerLabel, Visitor};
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
    /// The name of the thread being read, and its location once it has had an event.
    thread: (String, Option<Location>),
    /// Its open entries, by their IDs.
    open: Vec<(u64, Title)>,
    left_out: u64,
}

struct OpenProcess {
    name: String,
    host: Node,
    group: Group,
    /// By agent.
    accelerators: HashMap<u64, Group>,
    tracks: HashMap<Option<TrackKey>, Vec<Location>>,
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

    /// Adds an interval to the track of `work`, or to that of the ranges which any thread may stop.
    fn add_to_track(
        &mut self,
        work: Option<&Work>,
        title: Title,
        [start, end]: [u64; 2],
        ending: Option<&str>,
    ) -> io::Result<()> {
        let key = work.map(|it| TrackKey::of(it, self.groups_by_queue));
        let archive = &mut self.archive;
        let process = self
            .process
            .as_mut()
            .expect("entries and work come within a process");
        let locations = process.tracks.entry(key).or_default();
        let location = match locations.iter().find(|&&it| archive.latest(it) <= start) {
            Some(&free) => free,
            None if locations.len() == MAX_OVERLAP => {
                self.left_out += 1;
                return Ok(());
            }
            None => {
                let mut name = key
                    .zip(work)
                    .map_or("ranges".to_owned(), |(key, work)| key.name(work));
                if !locations.is_empty() {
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
                            *unknown.insert(archive.group(
                                &name,
                                process.host,
                                Some(process.group),
                            )?)
                        }
                    },
                };
                *locations.push_mut(archive.location(&name, group)?)
            }
        };
        self.enter(location, start, title)?;
        self.leave(location, end, title, ending)
    }

    fn thread_location(&mut self) -> io::Result<Location> {
        if let Some(known) = self.thread.1 {
            return Ok(known);
        }
        let group = self
            .process
            .as_ref()
            .expect("a thread is within a process")
            .group;
        Ok(*self
            .thread
            .1
            .insert(self.archive.location(&self.thread.0, group)?))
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
        let (location, end) = (self.thread_location()?, entry.call.end);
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
            tracks: HashMap::new(),
        });
        Ok(())
    }

    fn begin_thread(&mut self, _: &Process, thread: &Stream) -> io::Result<()> {
        let name = format!("{} {}", thread.thread_name, thread.thread_id);
        let (_, earlier) = std::mem::replace(&mut self.thread, (name, None));
        earlier.map_or(Ok(()), |it| self.archive.close(it))
    }

    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        if entry.call.is_detached() {
            return Ok(());
        }
        let title = self.title(entry.label, entry.message.as_deref(), entry.is_instant())?;
        let location = self.thread_location()?;
        self.open.push((entry.call.id, title));
        self.enter(location, entry.call.start, title)
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let call = entry.call;
        if !entry.is_instant() && !call.is_detached() {
            return self.end_on_thread(entry);
        }
        let title = self.title(entry.label, entry.message.as_deref(), entry.is_instant())?;
        if !entry.is_instant() {
            return self.add_to_track(None, title, [call.start, call.end], entry.unusual_ending());
        }
        let location = self.thread_location()?;
        self.enter(location, call.start, title)?;
        self.leave(location, call.start, title, None)
    }

    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        let Activity::Work(work) = activity else {
            return Ok(());
        };
        let (title, start) = (
            self.title(work.label, None, work.duration().is_none())?,
            work.start(),
        );
        let end = start + work.duration().unwrap_or(0);
        self.add_to_track(Some(work), title, [start, end], work.unusual_ending())
    }

    fn end_process(&mut self, _: &Process) -> io::Result<()> {
        self.thread.1 = None;
        self.archive.close_locations()
    }
}

impl Exporter for Otf2 {
    fn new(stem: &Stem, options: &Options) -> io::Result<Self> {
        let mut output = stem.create(ENDING)?;
        let folder = output.folder_of_companions()?;
        let mut archive = Archive::create(folder, DRAFT_NAME, stem.path(ENDING))?;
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
            left_out: 0,
        })
    }

    fn warning(&self) -> Option<String> {
        (self.left_out > 0).then(|| format!("intervals that the OTF2 archive lacks, because over {MAX_OVERLAP} overlapped on their track: {}", self.left_out))
    }

    fn endings() -> Vec<String> {
        vec![ENDING.to_owned()]
    }

    fn finish(mut self: Box<Self>, _: &Caveats) -> io::Result<Vec<Output>> {
        // Readers refuse an archive without a location.
        if !self.archive.has_locations() {
            let group = self.archive.group("no process", self.machine, None)?;
            self.archive.location("no events", group)?;
        }
        let Self {
            mut output,
            anchor,
            archive,
            ..
        } = *self;
        archive.finish()?;
        output.buffer = fs::read(&anchor)?;
        fs::remove_file(anchor)?;
        Ok(vec![output])
    }
}
