//! `NAME_results.db`: rocprofv3's SQLite database.

mod call_stacks;
mod database;
mod info;
mod schema;
mod work;

use std::collections::{BTreeMap, HashMap};
use std::io;

use roctap_model::gpu::{Activity, Work};
use roctap_model::{Caveats, Entry, PerLabel, Visitor};
use roctap_reader::{Process, Stream};
use serde::Serialize;
use serde_json::json;

use self::database::{Batch, Database};
use self::work::WorkRows;
use super::exporter::{Exporter, Options};
use super::ids::UniqueIds;
use super::output::{Output, Stem};
use super::plain::Plain;

const ENDING: &str = "results.db";
const STREAM_TYPE: &str = "hipStream_t";

/// What `rocpd_event.extdata` holds.
#[derive(Serialize)]
struct Extra<'a> {
    /// AMD's reader needs one in every object that is not empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Plain<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<&'a str>,
}

#[derive(Clone)]
struct Thread {
    /// Its row's ID.
    id: i64,
    name: String,
    start: i64,
    end: i64,
}

pub struct Rocpd {
    database: Database,
    events: Batch,
    arguments: Batch,
    regions: Batch,
    samples: Batch,
    work: WorkRows,
    event_count: i64,
    /// The IDs of a label's domain and name.
    strings: PerLabel<(i64, i64)>,
    /// A number for each host.
    hosts: HashMap<String, i64>,
    /// A row's ID is the real one where possible, since scripts read `rocpd_region.pid` as such.
    pids: UniqueIds,
    tids: UniqueIds,
    /// The rows of the node, process and thread that are being read.
    place: [i64; 3],
    /// The threads of that process, by their real IDs.
    threads: BTreeMap<u32, Thread>,
    /// That thread's track for the samples of each label.
    tracks: PerLabel<i64>,
    extra: Vec<u8>,
}

impl Rocpd {
    /// Adds the rows that every kind of entry has, and returns the event's ID.
    fn add_event(&mut self, entry: &Entry, category: i64) -> io::Result<i64> {
        let call = entry.call;
        let (result, ending) = (call.result().map(Plain), entry.unusual_ending());
        let message = match entry.is_message() {
            true => Some(entry.name()),
            false => (result.is_some() || ending.is_some()).then_some(""),
        };
        let extra = Extra {
            message,
            result,
            ending,
        };
        self.extra.clear();
        serde_json::to_writer(&mut self.extra, &extra)?;
        self.events
            .numbers([category, call.id as i64, call.parent as i64])
            .text(String::from_utf8_lossy(&self.extra))
            .text(self.work.call_stacks.json(entry.stack()))
            .end_row(&self.database)?;
        self.event_count += 1;
        let stream = entry
            .stream_id()
            .map(|id| self.work.info.stream(&self.database, id))
            .transpose()?;
        for argument in entry.inputs().chain(entry.outputs()) {
            self.arguments
                .numbers([self.event_count, argument.position as i64])
                .text(argument.type_name)
                .text(format_args!("{}{}", argument.prefix, argument.name))
                .text(Plain(argument.value));
            match stream.filter(|_| argument.type_name == STREAM_TYPE) {
                Some(row) => self.arguments.text(format_args!("{{\"stream_id\":{row}}}")),
                None => self.arguments.text("{}"),
            }
            .end_row(&self.database)?;
        }
        Ok(self.event_count)
    }

    fn add_work(&mut self, work: &Work) -> io::Result<()> {
        let (cause, mut place) = (work.cause(), self.place);
        if let Some(thread) = self.threads.get_mut(&cause.thread.thread_id) {
            let time = cause.time as i64;
            (thread.start, thread.end) = (thread.start.min(time), thread.end.max(time));
            place[2] = thread.id;
        }
        self.event_count += 1;
        let event = (&mut self.events, self.event_count);
        self.work.add(&self.database, work, place, event)
    }

    /// A sample has its name from its track.
    fn track_for(&mut self, entry: &Entry, name: i64) -> io::Result<i64> {
        let [node, process, thread] = self.place;
        let add = || {
            self.database.insert(
                "track",
                "nid, pid, tid, name_id",
                [node, process, thread, name],
            )
        };
        match self.tracks.slot(entry.label) {
            _ if entry.message.is_some() => add(),
            Some(known) => Ok(*known),
            unknown => Ok(*unknown.insert(add()?)),
        }
    }
}

impl Visitor for Rocpd {
    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        let (info, database) = (&mut self.work.info, &self.database);
        match activity {
            Activity::Agent(agent) => info.agent(database, *agent).map(drop),
            Activity::CodeObject(code_object) => info.add_code_object(database, code_object),
            Activity::Kernel(kernel) => info.kernel(database, kernel).map(drop),
            Activity::Work(work) => self.add_work(work),
            Activity::Launch(_) | Activity::Refused(_) | Activity::Hidden(_) => Ok(()),
        }
    }

    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        // AMD's views join only rows of one guid, so each process has its own strings and node.
        self.database.begin_process()?;
        self.strings = PerLabel::default();
        let (host, next) = (&process.host, self.hosts.len() as i64 + 1);
        let values = (
            *self.hosts.entry(host.clone()).or_insert(next),
            host,
            "Linux",
            host,
        );
        let node = self.database.insert(
            "info_node",
            "hash, machine_id, system_name, hostname",
            values,
        )?;
        self.place = [node, self.pids.claim(process.pid).into(), 0];
        self.work.info.begin_process([self.place[0], self.place[1]]);
        Ok(())
    }

    fn begin_thread(&mut self, _: &Process, stream: &Stream) -> io::Result<()> {
        let thread = self
            .threads
            .entry(stream.thread_id)
            .or_insert_with(|| Thread {
                id: self.tids.claim(stream.thread_id).into(),
                name: stream.thread_name.clone(),
                start: i64::MAX,
                end: 0,
            });
        self.place[2] = thread.id;
        self.tracks = PerLabel::default();
        Ok(())
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let (label, database) = (entry.label, &self.database);
        let (category, mut name) = match self.strings.slot(label) {
            Some(known) => *known,
            unknown => *unknown.insert((
                database.string(&label.domain.name)?,
                database.string(&label.name)?,
            )),
        };
        if let Some(message) = &entry.message {
            name = database.string(message)?;
        }
        let (start, end) = (entry.call.start as i64, entry.call.end as i64);
        if let Some(thread) = self.threads.get_mut(&entry.call.thread_id()) {
            (thread.start, thread.end) = (thread.start.min(start), thread.end.max(end));
        }
        let event = self.add_event(entry, category)?;
        let row = if entry.is_instant() {
            let track = self.track_for(entry, name)?;
            self.samples.numbers([track, start, event])
        } else {
            self.regions
                .numbers(self.place)
                .numbers([start, end, name, event])
        };
        row.end_row(&self.database)
    }

    fn end_process(&mut self, process: &Process) -> io::Result<()> {
        self.work.end_process(&self.database)?;
        for batch in [
            &mut self.events,
            &mut self.arguments,
            &mut self.regions,
            &mut self.samples,
        ] {
            batch.flush(&self.database)?;
        }
        let ([node, id, _], parent) = (self.place, process.parent_pid);
        let (start, mut end) = (process.start as i64, process.start as i64);
        for (tid, thread) in std::mem::take(&mut self.threads) {
            end = end.max(thread.end);
            self.database.insert(
                "info_thread",
                "id, nid, ppid, pid, tid, name, start, end",
                (
                    thread.id,
                    node,
                    parent,
                    id,
                    tid,
                    thread.name,
                    thread.start.min(thread.end),
                    thread.end,
                ),
            )?;
        }
        let (command, extra) = (
            process.command.join(" "),
            json!({"rank": process.rank}).to_string(),
        );
        self.database.insert(
            "info_process",
            "id, nid, ppid, pid, init, fini, start, end, command, extdata",
            (
                id,
                node,
                parent,
                process.pid,
                start,
                end,
                start,
                end,
                command,
                extra,
            ),
        )?;
        Ok(())
    }
}

impl Exporter for Rocpd {
    fn new(stem: &Stem, _: &Options) -> io::Result<Self> {
        let database = Database::create(stem.create(ENDING)?)?;
        let batch = |table, columns| Batch::new(database.table(table), columns);
        Ok(Self {
            // Events are numbered by SQLite, in the order in which they are counted here.
            events: batch(
                "event",
                "category_id, stack_id, parent_stack_id, extdata, call_stack",
            ),
            arguments: batch("arg", "event_id, position, type, name, value, extdata"),
            regions: batch("region", "nid, pid, tid, start, end, name_id, event_id"),
            samples: batch("sample", "track_id, timestamp, event_id"),
            work: WorkRows::default(),
            database,
            event_count: 0,
            strings: PerLabel::default(),
            hosts: HashMap::new(),
            pids: UniqueIds::default(),
            tids: UniqueIds::default(),
            place: [0; 3],
            threads: BTreeMap::new(),
            tracks: PerLabel::default(),
            extra: Vec::new(),
        })
    }

    fn endings() -> Vec<String> {
        vec![ENDING.to_owned()]
    }

    fn finish(self: Box<Self>, caveats: &Caveats) -> io::Result<Vec<Output>> {
        self.database
            .add_metadata("roctap_lost_calls", &caveats.lost_calls.to_string())?;
        let lost_work = [
            ("roctap_lost_kernels", caveats.lost_kernels),
            ("roctap_lost_copies", caveats.lost_copies),
            ("roctap_lost_allocations", caveats.lost_allocations),
        ];
        for (tag, count) in lost_work.into_iter().filter(|&(_, count)| count > 0) {
            self.database.add_metadata(tag, &count.to_string())?;
        }
        for warning in &caveats.warnings {
            self.database.add_metadata("roctap_warning", warning)?;
        }
        Ok(vec![self.database.finish()?])
    }
}
