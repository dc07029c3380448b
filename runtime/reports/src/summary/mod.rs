//! Where the time went: by function, domain, thread, rank or line.

mod lines;
mod table;

use std::any::Any;
use std::collections::HashMap;
use std::io;

use roctap_model::domains::Family;
use roctap_model::gpu::{Activity, Kind};
use roctap_model::tally::{Row, by_family, combine};
use roctap_model::{Caveats, Divisible, Entry, Statistics, Tally, Visitor, own_part};
use roctap_reader::{Process, Stream};
use serde_json::{Value, json};

use self::lines::Lines;
pub use self::table::Style;

use crate::text::program_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Grouping {
    Function,
    Domain,
    Thread,
    // Processes without a rank each stand alone.
    Rank,
    Line,
}

pub struct Summary {
    grouping: Grouping,
    functions: Tally,
    lines: Lines,
    /// When grouping by thread or rank: the rows, their positions by name, and the one being read.
    threads: Vec<Row>,
    positions: HashMap<String, usize>,
    current: usize,
    /// When grouping by rank: the sum over the kernels and copies of each.
    gpu_times: HashMap<String, u64>,
}

impl Visitor for Summary {
    #[inline]
    fn activity(&mut self, process: &Process, activity: &Activity) -> io::Result<()> {
        let Activity::Work(work) = activity else {
            return Ok(());
        };
        match self.grouping {
            Grouping::Function | Grouping::Domain => self.functions.add_work(work),
            Grouping::Line => self.lines.activity(process, activity)?,
            Grouping::Rank
                if matches!(work.kind(), Kind::Kernel | Kind::Copy)
                    && work.counted_as().is_none() =>
            {
                let total = self
                    .gpu_times
                    .entry(self.threads[self.current].name.clone())
                    .or_default();
                *total = total.saturating_add(work.duration().unwrap_or(0));
            }
            Grouping::Rank | Grouping::Thread => {}
        }
        Ok(())
    }

    fn begin_thread(&mut self, process: &Process, thread: &Stream) -> io::Result<()> {
        let (pid, id, name) = (process.pid, thread.thread_id, &thread.thread_name);
        let name = match (self.grouping, process.rank) {
            (Grouping::Function | Grouping::Domain | Grouping::Line, _) => return Ok(()),
            (Grouping::Thread, Some(rank)) => format!("rank {rank} {pid}/{id} {name}"),
            (Grouping::Thread, None) => format!("{pid}/{id} {name}"),
            (Grouping::Rank, Some(rank)) => format!("rank {rank}"),
            (Grouping::Rank, None) => format!("{}:{pid} {}", process.host, program_name(process)),
        };
        self.current = *self
            .positions
            .entry(name.clone())
            .or_insert(self.threads.len());
        if self.current == self.threads.len() {
            self.threads.push(Row {
                family: Family::default(),
                name,
                statistics: Statistics::default(),
            });
        }
        Ok(())
    }

    #[inline]
    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        match self.threads.get_mut(self.current) {
            Some(thread) => thread.statistics.add(entry.call),
            None if self.grouping == Grouping::Line => self.lines.record(entry)?,
            None => self.functions.add(entry)?,
        }
        Ok(())
    }

    fn end_trace(&mut self) -> io::Result<()> {
        self.functions.conclude()
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        (self.grouping != Grouping::Line).then_some(self)
    }
}

impl Divisible for Summary {
    fn part(&self, _: usize, _: usize) -> io::Result<Box<dyn Divisible>> {
        Ok(Box::new(Self::new(self.grouping)))
    }

    fn take_back(&mut self, part: Box<dyn Any>) -> io::Result<()> {
        let part: Self = own_part(part);
        // Rows of one name are added up later.
        self.threads.extend(part.threads);
        for (name, time) in part.gpu_times {
            let total = self.gpu_times.entry(name).or_default();
            *total = total.saturating_add(time);
        }
        self.functions.merge(&part.functions)
    }
}

impl Summary {
    pub fn new(grouping: Grouping) -> Self {
        Self {
            grouping,
            functions: Tally::default(),
            lines: Lines::default(),
            threads: Vec::new(),
            positions: HashMap::new(),
            current: 0,
            gpu_times: HashMap::new(),
        }
    }

    fn rows(&self) -> Vec<Row> {
        match self.grouping {
            Grouping::Function | Grouping::Line => self.functions.rows(),
            Grouping::Domain => by_family(&self.functions.rows()),
            Grouping::Thread | Grouping::Rank => combine(
                self.threads
                    .iter()
                    .filter(|row| {
                        row.statistics.calls > 0 || self.gpu_times.contains_key(&row.name)
                    })
                    .cloned(),
            ),
        }
    }

    /// The domains, such as `HSA_API`, that have entries.
    pub fn domains(&self) -> Vec<String> {
        let rows = by_family(&self.functions.rows());
        rows.into_iter().map(|row| row.name).collect()
    }

    /// Empty if nothing was recorded.
    pub fn table(&self, style: Style) -> String {
        if self.grouping == Grouping::Line {
            return self.lines.table(style.unit);
        }
        table::render(
            &format!("{:?}", self.grouping),
            &self.rows(),
            &self.gpu_times,
            style,
        )
    }

    /// A table of only the functions of these [`domains`](Self::domains).
    pub fn table_of(&self, domains: &[String], style: Style) -> String {
        let mut rows = self.functions.rows();
        rows.retain(|row| domains.contains(&row.family.name.to_uppercase()));
        table::render(&domains.join(" + "), &rows, &self.gpu_times, style)
    }

    /// What a reader of the rows should know, if anything.
    pub fn footnote(&self) -> Option<String> {
        let pooled = self.functions.pooled_markers;
        (pooled > 0 && self.grouping == Grouping::Function).then(|| {
            format!("there are too many different messages for a row each, so {pooled} markers with little time are counted under their function")
        })
    }

    pub fn json(&self, caveats: &Caveats) -> Value {
        let mut summary = json!(caveats);
        summary["version"] = 1.into();
        summary["by"] = format!("{:?}", self.grouping).to_lowercase().into();
        summary["note"] = self.footnote().into();
        let with_gpu_time = |row: &Row| {
            let mut figures = row_json(row);
            if self.grouping == Grouping::Rank {
                figures["gpu_ns"] = self.gpu_times.get(&row.name).copied().unwrap_or(0).into();
            }
            figures
        };
        summary["rows"] = match self.grouping {
            Grouping::Line => json!(self.lines.rows()),
            _ => self.rows().iter().map(with_gpu_time).collect(),
        };
        summary
    }
}

fn row_json(
    Row {
        family,
        name,
        statistics,
    }: &Row,
) -> Value {
    let ended = statistics.distribution();
    json!({
        "name": name,
        "domain": (!family.name.is_empty()).then(|| family.name.to_uppercase()),
        "calls": statistics.calls,
        "unfinished": statistics.calls - statistics.ended,
        "errors": statistics.errors,
        "total_ns": statistics.total,
        "self_ns": statistics.self_time,
        "mean_ns": ended.map(|it| it.mean()),
        "min_ns": ended.map(|it| it.min),
        "p50_ns": ended.map(|it| it.percentile(50)),
        "p90_ns": ended.map(|it| it.percentile(90)),
        "p99_ns": ended.map(|it| it.percentile(99)),
        "max_ns": ended.map(|it| it.max),
    })
}
