//! `NAME_parquet/TABLE/rank=N/part.parquet`: a table for each kind, partitioned by rank.

mod table;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fs, io};

use roctap_model::gpu::{Activity, Field, FieldType, FieldValue, Kind, Membership, Work};
use roctap_model::{Caveats, Entry, Stack, Visitor};
use roctap_reader::Process;

use self::table::{ColumnType, Table};
use super::exporter::{Exporter, Options};
use super::layouts::layout_of;
use super::output::{Output, Stem};
use super::plain::Plain;

const PART: &str = "part.parquet";
const CALLS: &str = "calls";
const RANGES: &str = "ranges";
/// A name that ends in `$` is that of a column of texts.
const COMMON_COLUMNS: &str = "name$ start_ns end_ns duration_ns ending$ host$ pid thread_id correlation_id source_line$ call_stack$";
const ENTRY_COLUMNS: &str = "parent_id domain$ result$ stream_id";
const WORK_COLUMNS: &str = "range_name$ counted_as$ graph_exec_id graph_node_id collective$ collective_id collective_bytes";

pub struct Parquet {
    folder: PathBuf,
    /// Whether other processes write other ranks into the same folder.
    is_shared: bool,
    /// Those written so far. The last is that of `tables`.
    ranks: Vec<u32>,
    tables: BTreeMap<&'static str, Table>,
    /// For each kind, the fields that the other columns do not cover.
    fields: Vec<Vec<Field>>,
    finished: Vec<Output>,
}

fn columns_named(names: &str) -> impl Iterator<Item = (String, ColumnType)> {
    names.split(' ').map(|name| match name.strip_suffix('$') {
        Some(name) => (name.to_owned(), ColumnType::Text),
        None => (name.to_owned(), ColumnType::Number),
    })
}

fn columns_of(field: &Field) -> Vec<(String, ColumnType)> {
    match field.field_type {
        FieldType::Dimensions => ['x', 'y', 'z']
            .map(|axis| (format!("{}_{axis}", field.name), ColumnType::Number))
            .into(),
        FieldType::Agent | FieldType::Text => vec![(field.name.to_owned(), ColumnType::Text)],
        _ => vec![(field.name.to_owned(), ColumnType::Number)],
    }
}

/// A graph's launch has its graph in the column that all work has.
fn own_fields(kind: Kind) -> Vec<Field> {
    kind.own_fields()
        .filter(|it| it.name != "graph_exec_id")
        .collect()
}

impl Parquet {
    fn table(
        &mut self,
        name: &'static str,
        own_columns: impl FnOnce(&Self) -> Vec<(String, ColumnType)>,
    ) -> io::Result<()> {
        if !self.tables.contains_key(name) {
            let columns = Vec::from_iter(columns_named(COMMON_COLUMNS).chain(own_columns(self)));
            let path = self
                .folder
                .join(name)
                .join(format!("rank={}", self.ranks.last().unwrap_or(&0)))
                .join(PART);
            self.tables
                .insert(name, Table::new(Output::create(path)?, &columns)?);
        }
        Ok(())
    }

    fn finish_tables(&mut self) -> io::Result<()> {
        for table in std::mem::take(&mut self.tables).into_values() {
            self.finished.push(table.finish()?);
        }
        Ok(())
    }

    fn add_work(&mut self, process: &Process, work: &Work) -> io::Result<()> {
        let (kind, cause) = (work.kind(), work.cause());
        let name = layout_of(kind).parquet_table;
        self.table(name, |this| {
            columns_named(WORK_COLUMNS)
                .chain(this.fields[kind as usize].iter().flat_map(columns_of))
                .collect()
        })?;
        let Some(row) = self.tables.get_mut(name) else {
            return Ok(());
        };
        row.text(&*work.label.name)
            .number(work.start())
            .number(work.duration().and(work.end()))
            .number(work.duration())
            .text(work.unusual_ending());
        row.text(&*process.host)
            .number(u64::from(process.pid))
            .number(u64::from(cause.thread.thread_id))
            .number(cause.correlation_id());
        add_stack(row, work.stack().as_deref());
        row.text(cause.region())
            .text(work.counted_as().map(|it| layout_of(it).parquet_table));
        match work.membership() {
            Membership::Graph { exec_id, node } => row.number(exec_id).number(node),
            _ if kind == Kind::GraphLaunch => add_value(
                row,
                FieldType::Number,
                work.get(const { Kind::GraphLaunch.field("graph_exec_id") }),
            )
            .number(None),
            _ => row.number(None).number(None),
        };
        match work.membership() {
            Membership::Collective { name, id, bytes } => row.text(name).number(id).number(bytes),
            _ => row.text(None).number(None).number(None),
        };
        for &field in &self.fields[kind as usize] {
            add_value(row, field.field_type, work.get(field));
        }
        row.end_row()
    }

    /// A query would take the parts of an earlier export for this one's.
    fn remove_older_parts(&self) -> io::Result<()> {
        let children = |folder: PathBuf| {
            fs::read_dir(folder)
                .into_iter()
                .flatten()
                .flatten()
                .map(|it| it.path())
        };
        let kept =
            std::collections::HashSet::<_>::from_iter(self.finished.iter().map(Output::path));
        for folder in children(self.folder.clone()).flat_map(children) {
            let rank = folder
                .file_name()
                .and_then(|it| it.to_str()?.strip_prefix("rank=")?.parse().ok());
            let part = folder.join(PART);
            if rank.is_some_and(|it| !self.is_shared || self.ranks.contains(&it))
                && !kept.contains(&*part)
                && part.exists()
            {
                fs::remove_file(part)?;
                _ = fs::remove_dir(folder);
            }
        }
        Ok(())
    }
}

fn add_stack(row: &mut Table, stack: Option<&Stack>) {
    row.text(stack.map(|it| &*it.line.place))
        .text(stack.map(Stack::text));
}

fn add_value<'r>(row: &'r mut Table, field_type: FieldType, value: FieldValue) -> &'r mut Table {
    match value {
        FieldValue::Number(it)
        | FieldValue::Address(it)
        | FieldValue::Queue(it)
        | FieldValue::Stream(it) => row.number(it),
        FieldValue::Kernel(kernel) => row.number(kernel.id),
        FieldValue::Dimensions([x, y, z]) => row.number(x).number(y).number(z),
        FieldValue::Text(text) => row.text(text),
        FieldValue::Agent(agent) => row.text(&*agent.short_name()),
        FieldValue::Absent | FieldValue::NoAgent
            if matches!(field_type, FieldType::Agent | FieldType::Text) =>
        {
            row.text(None)
        }
        FieldValue::Absent | FieldValue::NoAgent => row.number(None),
    }
}

impl Visitor for Parquet {
    /// Processes come in the order of their ranks, and those without one first.
    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        let rank = process.rank.unwrap_or(0);
        if self.ranks.last() != Some(&rank) {
            self.finish_tables()?;
            self.ranks.push(rank);
        }
        Ok(())
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let call = entry.call;
        let name = if call.is_range() || entry.is_message() {
            RANGES
        } else {
            CALLS
        };
        self.table(name, |_| columns_named(ENTRY_COLUMNS).collect())?;
        let Some(row) = self.tables.get_mut(name) else {
            return Ok(());
        };
        row.text(entry.name())
            .number(call.start)
            .number(call.end)
            .number(call.duration())
            .text(entry.unusual_ending());
        row.text(&*call.process.host)
            .number(u64::from(call.process.pid))
            .number(u64::from(call.thread_id()))
            .number(call.id);
        add_stack(row, entry.stack().as_deref());
        let result = call.result().map(|it| Plain(it).to_string());
        row.number(call.parent)
            .text(&*entry.label.domain.name)
            .text(result.as_deref())
            .number(entry.stream_id())
            .end_row()
    }

    fn activity(&mut self, process: &Process, activity: &Activity) -> io::Result<()> {
        match activity {
            Activity::Work(work) => self.add_work(process, work),
            _ => Ok(()),
        }
    }
}

impl Exporter for Parquet {
    fn new(stem: &Stem, options: &Options) -> io::Result<Self> {
        Ok(Self {
            folder: options.stem_of_job.as_ref().unwrap_or(stem).path("parquet"),
            is_shared: options.stem_of_job.is_some(),
            ranks: Vec::new(),
            tables: BTreeMap::new(),
            fields: Kind::ALL.iter().copied().map(own_fields).collect(),
            finished: Vec::new(),
        })
    }

    fn endings() -> Vec<String> {
        Vec::new()
    }

    fn finish(mut self: Box<Self>, _: &Caveats) -> io::Result<Vec<Output>> {
        self.finish_tables()?;
        self.remove_older_parts()?;
        Ok(self.finished)
    }
}
