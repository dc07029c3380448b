//! `NAME_hsa_api_trace.csv` and its kin: a file for each family, with a row for each entry or
//! piece of work.
//!
//! The columns have no way to say "unfinished" or "untimed", so such work is only in the warnings.

mod agents;
pub mod cells;

use std::any::Any;
use std::collections::HashSet;
use std::io::{self, Write};

use roctap_model::domains::Family;
use roctap_model::gpu::{Activity, Kind, Outcome, Work};
use roctap_model::{Caveats, Divisible, Entry, PerLabel, Visitor, own_part};
use roctap_reader::{Process, Trace};

use self::cells::{push_number, push_value, quoted};
use super::exporter::{Exporter, Options};
use super::layouts::layout_of;
use super::output::{Output, Stem};

const AGENTS_ENDING: &str = "agent_info.csv";
const COLUMNS: [&str; 7] = [
    "Domain",
    "Function",
    "Process_Id",
    "Thread_Id",
    "Correlation_Id",
    "Start_Timestamp",
    "End_Timestamp",
];

/// A merged file has as many of these, at its end, as it needs to tell its rows apart.
const ORIGIN_COLUMNS: [&str; 3] = ["Host", "Rank", "Process_Id"];

pub fn create(stem: &Stem, ending: &str, columns: &[impl AsRef<str>]) -> io::Result<Output> {
    let mut output = stem.create(ending)?;
    let headings: Vec<String> = columns
        .iter()
        .map(|column| quoted(column.as_ref()))
        .collect();
    output.buffer = (headings.join(",") + "\n").into_bytes();
    Ok(output)
}

/// A CSV file has no place for warnings, so they go beside it.
pub fn warnings(stem: &Stem, caveats: &Caveats) -> io::Result<Option<Output>> {
    const ENDING: &str = "warnings.txt";
    let lines = caveats.lines();
    if lines.is_empty() {
        // An earlier export's warnings are not about the new files.
        _ = std::fs::remove_file(stem.path(ENDING));
        return Ok(None);
    }
    let mut output = stem.create(ENDING)?;
    writeln!(output, "{}", lines.join("\n"))?;
    Ok(Some(output))
}

struct File {
    ending: String,
    heading_bytes: u64,
    output: Output,
}

pub struct Csv {
    stem: Stem,
    files: Vec<File>,
    /// A position in `files`, and the first two cells.
    beginnings: PerLabel<(usize, String)>,
    /// For each kind of work, a position in `files`.
    work_files: [Option<usize>; Kind::ALL.len()],
    /// The rows of the agents, with their hosts and nodes.
    agents: Vec<((String, u64), String)>,
    /// Processes on one host share their agents.
    known_agents: HashSet<(String, u64)>,
    /// Whether rows end with where they come from.
    is_merged: bool,
    /// Those cells for the process being read, without and with its ID.
    origin: [String; 2],
}

fn ending_of(family: &Family) -> String {
    format!("{}_trace.csv", family.file_stem)
}

impl Csv {
    fn empty(stem: &Stem, is_merged: bool) -> Self {
        Self {
            stem: stem.clone(),
            files: Vec::new(),
            beginnings: PerLabel::default(),
            work_files: Default::default(),
            agents: Vec::new(),
            known_agents: HashSet::new(),
            is_merged,
            origin: Default::default(),
        }
    }

    fn add_agent(&mut self, key: (String, u64), row: impl FnOnce() -> String) {
        if self.known_agents.insert(key.clone()) {
            self.agents.push((key, row()));
        }
    }

    fn file_for(
        &mut self,
        ending: &str,
        columns: &[impl AsRef<str>],
        origin_columns: usize,
    ) -> io::Result<usize> {
        if let Some(position) = self.files.iter().position(|it| it.ending == ending) {
            return Ok(position);
        }
        let origin = ORIGIN_COLUMNS[..origin_columns]
            .iter()
            .filter(|_| self.is_merged);
        let columns = Vec::from_iter(columns.iter().map(AsRef::as_ref).chain(origin.copied()));
        let output = create(&self.stem, ending, &columns)?;
        self.files.push(File {
            ending: ending.to_owned(),
            heading_bytes: output.position(),
            output,
        });
        Ok(self.files.len() - 1)
    }

    fn add_work(&mut self, work: &Work) -> io::Result<()> {
        let columns = layout_of(work.kind()).csv;
        let file = match self.work_files[work.kind() as usize] {
            Some(known) => known,
            None => {
                let headings = columns.iter().flat_map(|it| it.headings(['X', 'Y', 'Z']));
                let ending = ending_of(&work.label.domain.family);
                let file = self.file_for(&ending, &Vec::from_iter(headings), 3)?;
                *self.work_files[work.kind() as usize].insert(file)
            }
        };
        let output = &mut self.files[file].output;
        for column in columns {
            push_value(&mut output.buffer, column.of(work))?;
            output.buffer.push(b',');
        }
        output.buffer.pop();
        output.buffer.extend_from_slice(self.origin[1].as_bytes());
        output.write_all(b"\n")
    }
}

impl Visitor for Csv {
    fn begin_trace(&mut self, trace: &Trace) -> io::Result<()> {
        let places = trace
            .processes
            .iter()
            .map(|it| (it.path.parent(), &it.host, it.rank));
        self.is_merged = HashSet::<_>::from_iter(places).len() > 1;
        Ok(())
    }

    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        if self.is_merged {
            let rank = process.rank.map(|it| it.to_string()).unwrap_or_default();
            let place = format!(",{},{rank}", quoted(&process.host));
            self.origin = [place.clone(), format!("{place},{}", process.pid)];
        }
        Ok(())
    }

    fn activity(&mut self, process: &Process, activity: &Activity) -> io::Result<()> {
        match activity {
            Activity::Agent(agent) => {
                let host = self
                    .is_merged
                    .then(|| format!(",{}", quoted(&process.host)));
                self.add_agent((process.host.clone(), agent.node), || {
                    agents::row(*agent) + &host.unwrap_or_default()
                });
                Ok(())
            }
            Activity::Work(work) if work.outcome() == Outcome::Completed => self.add_work(work),
            _ => Ok(()),
        }
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let (label, call) = (entry.label, entry.call);
        let cells = |name: &str| format!("{},{}", quoted(&label.domain.name), quoted(name));
        let (file, beginning) = match self.beginnings.slot(label) {
            Some(known) => known,
            None => {
                let file = self.file_for(&ending_of(&label.domain.family), &COLUMNS, 2)?;
                self.beginnings
                    .slot(label)
                    .insert((file, cells(&label.name)))
            }
        };
        let output = &mut self.files[*file].output;
        let row = &mut output.buffer;
        match &entry.message {
            Some(message) => row.extend_from_slice(cells(message).as_bytes()),
            None => row.extend_from_slice(beginning.as_bytes()),
        }
        let (pid, thread) = (call.process.pid.into(), call.thread_id().into());
        for number in [pid, thread, call.id, call.start, call.end] {
            row.push(b',');
            push_number(row, number);
        }
        row.extend_from_slice(self.origin[0].as_bytes());
        row.push(b'\n');
        output.spill()
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        Some(self)
    }
}

impl Divisible for Csv {
    fn part(&self, _: usize, _: usize) -> io::Result<Box<dyn Divisible>> {
        Ok(Box::new(Self::empty(&self.stem, self.is_merged)))
    }

    fn take_back(&mut self, part: Box<dyn Any>) -> io::Result<()> {
        let part: Self = own_part(part);
        part.agents
            .into_iter()
            .for_each(|(key, row)| self.add_agent(key, || row));
        for file in part.files {
            match self.files.iter_mut().find(|it| it.ending == file.ending) {
                Some(own) => own.output.append(file.output, file.heading_bytes)?,
                None => self.files.push(file),
            }
        }
        Ok(())
    }
}

impl Exporter for Csv {
    fn new(stem: &Stem, _: &Options) -> io::Result<Self> {
        Ok(Self::empty(stem, false))
    }

    fn endings() -> Vec<String> {
        let families = Family::known();
        let endings = families.iter().map(ending_of);
        endings.chain([AGENTS_ENDING.to_owned()]).collect()
    }

    fn finish(mut self: Box<Self>, _: &Caveats) -> io::Result<Vec<Output>> {
        for (_, row) in std::mem::take(&mut self.agents) {
            let file = self.file_for(
                AGENTS_ENDING,
                &Vec::from_iter(agents::COLUMNS.split(' ')),
                1,
            )?;
            writeln!(self.files[file].output, "{row}")?;
        }
        Ok(self.files.into_iter().map(|it| it.output).collect())
    }
}
