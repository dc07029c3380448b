//! `NAME_results.json`: an object for each process, under `rocprofiler-sdk-tool`.

mod gpu;

use std::collections::BTreeMap;
use std::io::{self, Write};

use roctap_reader::Process;
use roctap_reader::schema::Schema;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Exporter, Output, Stem};
use crate::entry::{Entry, KINDS, kind_of};
use crate::field::{Field, Plain};
use crate::gpu::{Activity, DOMAINS};
use crate::statistics::{Row, Statistics, Tally, by_family};
use crate::{Findings, Report};

const ENDING: &str = "results.json";
/// Scripts index `buffer_records` with these, so each is there even when it is empty.
const FAMILIES: [&str; 13] = [
    "kernel_dispatch",
    "hip_api",
    "hsa_api",
    "marker_api",
    "rccl_api",
    "memory_copy",
    "memory_allocation",
    "scratch_memory",
    "rocdecode_api",
    "rocjpeg_api",
    "pc_sample_host_trap",
    "pc_sample_stochastic",
    "ompt",
];
/// The size of the SDK's record of an API call.
const RECORD_BYTES: usize = 64;
/// A larger operation ID can only come from damage, and gets no name.
const MAX_OPERATION_ID: usize = 1 << 13;

#[derive(Serialize)]
struct Record<'a> {
    size: usize,
    kind: usize,
    operation: u32,
    correlation_id: CorrelationId,
    start_timestamp: u64,
    end_timestamp: u64,
    thread_id: u32,
    args: Vec<Argument<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Plain<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<&'a str>,
}

#[derive(Serialize)]
struct CorrelationId {
    internal: u64,
    external: u64,
    ancestor: u64,
}

#[derive(Serialize)]
struct Argument<'a> {
    r#type: &'a str,
    name: String,
    value: Plain<'a>,
}

impl<'a> From<Field<'a>> for Argument<'a> {
    fn from(field: Field<'a>) -> Self {
        Self {
            r#type: field.type_name,
            name: [field.prefix, field.name].concat(),
            value: Plain(field.value),
        }
    }
}

/// The elements of an array. Several arrays grow at once, so each waits in a file of its own.
#[derive(Default)]
struct Array(Option<Output>);

impl Array {
    fn push(&mut self, stem: &Stem, element: &impl Serialize) -> io::Result<()> {
        let separator = if self.0.is_some() { ",\n" } else { "\n" };
        let part = match &mut self.0 {
            Some(part) => part,
            None => self.0.insert(stem.create(ENDING)?),
        };
        part.buffer.extend_from_slice(separator.as_bytes());
        serde_json::to_writer(&mut part.buffer, element)?;
        part.spill()
    }

    fn write(self, key: &str, output: &mut Output) -> io::Result<()> {
        write!(output, "{}:[", json!(key))?;
        self.0.map_or(Ok(()), |part| output.append(part))?;
        write!(output, "]")
    }
}

/// What is gathered of the process that is being read.
#[derive(Default)]
struct Gathered {
    records: BTreeMap<String, Array>,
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
}

impl Json {
    pub fn new(stem: &Stem) -> io::Result<Self> {
        let mut output = stem.create(ENDING)?;
        write!(output, r#"{{"rocprofiler-sdk-tool":["#)?;
        Ok(Self {
            stem: stem.clone(),
            output,
            process: Gathered::default(),
            has_process: false,
        })
    }
}

impl Report for Json {
    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        self.add_activity(activity)
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let (call, gathered) = (entry.call, &mut self.process);
        gathered.tally.add(entry);
        gathered.end = gathered.end.max(call.end);
        if entry.is_message() {
            gathered
                .messages
                .push(&self.stem, &json!({"key": call.id, "value": entry.name()}))?;
        }
        let record = Record {
            size: RECORD_BYTES,
            kind: entry.label.kind,
            operation: call.operation.id,
            correlation_id: CorrelationId {
                internal: call.id,
                external: 0,
                ancestor: call.parent,
            },
            start_timestamp: call.start,
            end_timestamp: call.end,
            thread_id: call.thread_id(),
            args: entry
                .inputs()
                .chain(entry.outputs())
                .map(Argument::from)
                .collect(),
            result: call.result().map(Plain),
            ending: entry.unusual_ending(),
        };
        let records = gathered
            .records
            .entry(entry.label.family.clone())
            .or_default();
        records.push(&self.stem, &record)
    }

    fn end_process(&mut self, process: &Process) -> io::Result<()> {
        let Gathered {
            mut records,
            messages,
            mut lists,
            tally,
            end,
        } = std::mem::take(&mut self.process);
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
        for family in FAMILIES {
            records.entry(family.to_owned()).or_default();
        }
        for (position, (family, array)) in records.into_iter().enumerate() {
            write!(output, "{}", if position == 0 { '{' } else { ',' })?;
            array.write(&family, output)?;
        }
        write!(output, "}}}}")
    }
}

impl Exporter for Json {
    fn finish(mut self: Box<Self>, findings: &Findings) -> io::Result<Vec<Output>> {
        writeln!(self.output, "],\n\"roctap\":{}}}", json!(findings))?;
        Ok(vec![self.output])
    }
}

/// A record's name is at `[kind].operations[operation]`.
fn names(schema: &Schema) -> Value {
    let mut kinds: Vec<(&str, Vec<&str>)> = KINDS.map(|kind| (kind, Vec::new())).into();
    for operation in schema
        .operations
        .iter()
        .filter(|it| it.id as usize <= MAX_OPERATION_ID && schema.tables[it.table].api != "gpu")
    {
        let (kind, id) = (kind_of(schema, operation.table), operation.id as usize);
        kinds.resize(kinds.len().max(kind + 1), Default::default());
        let (domain, operations) = &mut kinds[kind];
        *domain = &schema.tables[operation.table].domain;
        operations.resize(operations.len().max(id + 1), "");
        operations[id] = &operation.name;
    }
    for domain in &DOMAINS {
        kinds[domain.kind()].1 = domain.operations.into();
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
