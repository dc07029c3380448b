//! `NAME_results.json`: an object for each process, under `rocprofiler-sdk-tool`.

mod array;
mod calls;
mod gpu;

use std::collections::BTreeMap;
use std::io::{self, Write};

use roctap_model::domains::{self, Domain, Family, UNRECORDED_FAMILIES};
use roctap_model::gpu::{Activity, Kernel, Kind};
use roctap_model::tally::{Row, by_family};
use roctap_model::{Entry, Findings, Label, Statistics, Tally, Visitor};
use roctap_reader::Process;
use roctap_reader::schema::Schema;
use serde_json::{Value, json};

use self::array::{Array, ENDING};
use self::gpu::RecordWriter;
use super::exporter::Exporter;
use super::output::{Output, Stem};

/// A larger operation ID can only come from damage, and gets no name.
const MAX_OPERATION_ID: usize = 1 << 13;

/// What is gathered of the process that is being read.
#[derive(Default)]
struct Gathered {
    /// By family.
    records: Vec<(String, Array)>,
    messages: Array,
    /// Such as `agents`.
    lists: BTreeMap<&'static str, Array>,
    tally: Tally,
    end: u64,
}

pub struct Json {
    stem: Stem,
    output: Output,
    process: Gathered,
    has_process: bool,
    /// One for each kind.
    work_writers: Vec<RecordWriter>,
}

/// The array of a label's family.
fn array_of<'r>(records: &'r mut Vec<(String, Array)>, label: &Label) -> &'r mut Array {
    let family = &label.domain.family.name;
    let position = records.iter().position(|(own, _)| own == family);
    let position = position.unwrap_or_else(|| {
        records.push((family.clone(), Array::default()));
        records.len() - 1
    });
    &mut records[position].1
}

impl Visitor for Json {
    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        let (gathered, stem) = (&mut self.process, &self.stem);
        let (list, element) = match activity {
            Activity::Agent(agent) => ("agents", gpu::agent(*agent)),
            Activity::CodeObject(code_object) => ("code_objects", gpu::code_object(code_object)),
            Activity::Kernel(kernel) => {
                let symbols = gathered.lists.entry("kernel_symbols").or_default();
                // Scripts index these with a kernel's ID, so the first stands for an unknown kernel.
                if symbols.is_empty() {
                    symbols.push(stem, &gpu::symbol(Kernel::unknown()))?;
                }
                ("kernel_symbols", gpu::symbol(kernel))
            }
            Activity::Work(work) => {
                gathered.tally.add_work(work);
                gathered.end = gathered.end.max(work.end().unwrap_or(work.start()));
                let writer = &self.work_writers[work.kind() as usize];
                let records = array_of(&mut gathered.records, work.label);
                return records.push_with(stem, |out| writer.write(work, out));
            }
            Activity::Launch(_) | Activity::Refused(_) => return Ok(()),
        };
        gathered.lists.entry(list).or_default().push(stem, &element)
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let (call, gathered) = (entry.call, &mut self.process);
        gathered.tally.add(entry)?;
        gathered.end = gathered.end.max(call.end);
        if entry.is_message() {
            gathered
                .messages
                .push(&self.stem, &json!({"key": call.id, "value": entry.name()}))?;
        }
        array_of(&mut gathered.records, entry.label).push(&self.stem, &calls::record(entry))
    }

    fn end_process(&mut self, process: &Process) -> io::Result<()> {
        let Gathered {
            records,
            messages,
            mut lists,
            mut tally,
            end,
        } = std::mem::take(&mut self.process);
        tally.conclude()?;
        let output = &mut self.output;
        let separator = if std::mem::replace(&mut self.has_process, true) {
            ","
        } else {
            ""
        };
        let metadata = json!({
            "node": {"hostname": process.host},
            "pid": process.pid,
            "ppid": process.parent_pid,
            "rank": process.rank,
            "init_time": process.start,
            "fini_time": end.max(process.start),
            "command": process.command,
            "config": {},
        });
        write!(output, "{separator}\n{{\"metadata\":{metadata},")?;
        for key in [
            "agents",
            "counters",
            "code_objects",
            "kernel_symbols",
            "host_functions",
        ] {
            lists.remove(key).unwrap_or_default().write(key, output)?;
            write!(output, ",")?;
        }
        write!(output, r#""summary":{},"#, summary(&tally.rows()))?;
        write!(
            output,
            r#""strings":{{"buffer_records":{},"#,
            names(process.schema())
        )?;
        write!(
            output,
            r#""callback_records":[],"correlation_id":{{"external":[]}},"#
        )?;
        messages.write("marker_api", output)?;
        write!(
            output,
            r#"}},"callback_records":{{"counter_collection":[]}},"buffer_records":"#
        )?;
        // Scripts index `buffer_records` with these, so each is there even when it is empty.
        let mut records = BTreeMap::from_iter(records);
        let known = Family::known().into_iter().map(|family| family.name);
        for family in known.chain(UNRECORDED_FAMILIES.map(String::from)) {
            records.entry(family).or_default();
        }
        for (position, (family, array)) in records.into_iter().enumerate() {
            write!(output, "{}", if position == 0 { '{' } else { ',' })?;
            array.write(&family, output)?;
        }
        write!(output, "}}}}")
    }
}

impl Exporter for Json {
    fn new(stem: &Stem) -> io::Result<Self> {
        let mut output = stem.create(ENDING)?;
        write!(output, r#"{{"rocprofiler-sdk-tool":["#)?;
        Ok(Self {
            stem: stem.clone(),
            output,
            process: Gathered::default(),
            has_process: false,
            work_writers: Kind::ALL.iter().copied().map(RecordWriter::new).collect(),
        })
    }

    fn endings() -> Vec<String> {
        vec![ENDING.to_owned()]
    }

    fn finish(mut self: Box<Self>, findings: &Findings) -> io::Result<Vec<Output>> {
        writeln!(self.output, "],\n\"roctap\":{}}}", json!(findings))?;
        Ok(vec![self.output])
    }
}

/// A record's name is at `[kind].operations[operation]`.
fn names(schema: &Schema) -> Value {
    let kinds = domains::sdk_kinds(schema).into_iter();
    let mut kinds = Vec::from_iter(kinds.map(|kind| (kind, Vec::new())));
    let tables = 0..schema.tables.len();
    let sdk_kinds = Vec::from_iter(tables.map(|it| Domain::of_table(schema, it).sdk_kind));
    for operation in schema.operations.iter().filter(|it| {
        it.id as usize <= MAX_OPERATION_ID && !domains::is_gpu(&schema.tables[it.table])
    }) {
        let (kind, id) = (sdk_kinds[operation.table], operation.id as usize);
        kinds.resize(kinds.len().max(kind + 1), Default::default());
        let (domain, operations) = &mut kinds[kind];
        *domain = &schema.tables[operation.table].domain;
        operations.resize(operations.len().max(id + 1), "");
        operations[id] = &operation.name;
    }
    for &kind in Kind::ALL {
        kinds[Domain::of_kind(kind).sdk_kind].1 = kind.description().operations.into();
    }
    kinds
        .iter()
        .map(|(kind, operations)| json!({"kind": kind, "operations": operations}))
        .collect()
}

fn summary(rows: &[Row]) -> Value {
    let domain = |whole: &Row| {
        let own = rows.iter().filter(|row| row.family == whole.family);
        let mut stats = figures(&whole.statistics);
        stats["operations"] = own
            .map(|row| json!({"key": row.name, "value": figures(&row.statistics)}))
            .collect();
        json!({"domain": whole.name, "stats": stats})
    };
    by_family(rows).iter().map(domain).collect()
}

fn figures(statistics: &Statistics) -> Value {
    json!({
        "count": statistics.calls,
        "sum": statistics.total,
        "sqr": u64::try_from(statistics.sum_of_squares).map_or(json!(statistics.sum_of_squares as f64), Value::from),
        "min": statistics.min,
        "max": statistics.max,
        "mean": statistics.mean(),
        "stddev": statistics.variance().sqrt(),
        "variance": statistics.variance(),
    })
}
