//! `NAME_results.json`: an object for each process, under `rocprofiler-sdk-tool`.

mod array;
mod calls;
mod gpu;

use std::collections::BTreeMap;
use std::io::{self, Write};

use roctap_model::domains::{self, Domain, Family, UNRECORDED_FAMILIES};
use roctap_model::gpu::{Activity, Kernel, Kind};
use roctap_model::tally::{Row, by_family};
use roctap_model::{Caveats, Entry, Label, PerLabel, Statistics, Tally, Visitor};
use roctap_reader::Process;
use roctap_reader::schema::Schema;
use serde_json::{Value, json};

use self::array::{Array, ENDING};
use self::gpu::RecordWriter;
use super::descriptions;
use super::exporter::{Exporter, Options};
use super::output::{Output, Stem};

/// A larger operation ID can only come from damage, and gets no name.
const MAX_OPERATION_ID: usize = 1 << 13;

/// What is gathered of the process that is being read.
#[derive(Default)]
struct Gathered {
    /// By family.
    records: Vec<(String, Array)>,
    messages: Array,
    agents: Array,
    code_objects: Array,
    kernel_symbols: Array,
    host_functions: Array,
    /// Those that ranges gave to kernels.
    kernel_names: Array,
    listed_names: PerLabel<()>,
    tally: Tally,
    end: u64,
}

pub struct Json {
    stem: Stem,
    output: Output,
    process: Gathered,
    /// The last process's object is left open for the caveats.
    has_process: bool,
    config: Value,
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
        let unknown = Kernel::unknown();
        match activity {
            Activity::Agent(agent) => gathered.agents.push(stem, agent.properties),
            Activity::CodeObject(object) => {
                let element = descriptions::code_object(Some(object));
                gathered.code_objects.place(stem, object.id, &element, || {
                    descriptions::code_object(None)
                })
            }
            Activity::Kernel(kernel) => {
                if descriptions::host_address(kernel).is_some() {
                    let id = gathered.host_functions.length.max(1);
                    let element = descriptions::host_function(id, kernel);
                    gathered.host_functions.place(stem, id, &element, || {
                        descriptions::host_function(0, unknown)
                    })?;
                }
                let element = descriptions::symbol(kernel);
                gathered
                    .kernel_symbols
                    .place(stem, kernel.id, &element, || descriptions::symbol(unknown))
            }
            Activity::Work(work) => {
                gathered.tally.add_work(work);
                gathered.end = gathered.end.max(work.end().unwrap_or(work.start()));
                if work.is_renamed() && gathered.listed_names.slot(work.label).replace(()).is_none()
                {
                    let pair = json!({"key": gpu::external_id(work), "value": work.label.name});
                    gathered.kernel_names.push(stem, &pair)?;
                }
                let writer = &self.work_writers[work.kind() as usize];
                array_of(&mut gathered.records, work.label)
                    .push_with(stem, |out| writer.write(work, out))
            }
            Activity::Launch(_) | Activity::Refused(_) | Activity::Hidden(_) => Ok(()),
        }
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
            agents,
            code_objects,
            mut kernel_symbols,
            host_functions,
            kernel_names,
            listed_names: _,
            mut tally,
            end,
        } = std::mem::take(&mut self.process);
        tally.conclude()?;
        let output = &mut self.output;
        let separator = if std::mem::replace(&mut self.has_process, true) {
            "},"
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
            "config": self.config,
        });
        write!(output, "{separator}\n{{\"metadata\":{metadata},")?;
        if kernel_symbols.length == 0 && agents.length > 0 {
            // A kernel whose code object is not known has the ID 0.
            kernel_symbols.push(&self.stem, &descriptions::symbol(Kernel::unknown()))?;
        }
        for (key, array) in [
            ("agents", agents),
            ("counters", Array::default()),
            ("code_objects", code_objects),
            ("kernel_symbols", kernel_symbols),
            ("host_functions", host_functions),
        ] {
            array.write(key, output)?;
            write!(output, ",")?;
        }
        write!(output, r#""summary":{},"#, summary(&tally.rows()))?;
        write!(
            output,
            r#""strings":{{"buffer_records":{},"#,
            names(process.schema())
        )?;
        write!(output, r#""callback_records":[],"correlation_id":{{"#)?;
        kernel_names.write("external", output)?;
        write!(output, "}},")?;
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
        write!(output, "}}")
    }
}

impl Exporter for Json {
    fn new(stem: &Stem, options: &Options) -> io::Result<Self> {
        let mut output = stem.create(ENDING)?;
        write!(output, r#"{{"rocprofiler-sdk-tool":["#)?;
        Ok(Self {
            stem: stem.clone(),
            output,
            process: Gathered::default(),
            has_process: false,
            config: options.config.clone(),
            work_writers: Kind::ALL.iter().copied().map(RecordWriter::new).collect(),
        })
    }

    fn endings() -> Vec<String> {
        vec![ENDING.to_owned()]
    }

    fn finish(mut self: Box<Self>, caveats: &Caveats) -> io::Result<Vec<Output>> {
        // AMD's readers refuse a second key at the top.
        if self.has_process {
            write!(self.output, ",\n\"roctap\":{}}}", json!(caveats))?;
        }
        writeln!(self.output, "]}}")?;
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
        // An older trace may not know the kind.
        let (described, listed) = (
            kind.description(),
            kinds.get_mut(Domain::of_kind(kind).sdk_kind),
        );
        if let Some((_, operations)) = listed.filter(|(domain, _)| *domain == described.domain) {
            *operations = described.operations.into();
        }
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
