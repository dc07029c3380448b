//! `NAME_hsa_api_stats.csv` and its kin, and `NAME_domain_stats.csv`.

use std::io::{self, Write};

use roctap_model::domains::Family;
use roctap_model::gpu::Activity;
use roctap_model::tally::{Row, by_family};
use roctap_model::{Caveats, Divisible, Entry, Statistics, Tally, Visitor};
use roctap_reader::Process;

use super::csv::cells::quoted;
use super::csv::create;
use super::exporter::{Exporter, Options};
use super::output::{Output, Stem};

const COLUMNS: [&str; 8] = [
    "Name",
    "Calls",
    "TotalDurationNs",
    "AverageNs",
    "Percentage",
    "MinNs",
    "MaxNs",
    "StdDev",
];

pub struct Stats {
    stem: Stem,
    tally: Tally,
}

impl Stats {
    fn write(&self, name: &str, rows: &[&Row]) -> io::Result<Output> {
        let mut output = create(&self.stem, &format!("{name}_stats.csv"), &COLUMNS)?;
        let whole: f64 = rows.iter().map(|row| row.statistics.total as f64).sum();
        for Row {
            name, statistics, ..
        } in rows
        {
            let of_ended = |cell: fn(&Statistics) -> String| {
                statistics.distribution().map(cell).unwrap_or_default()
            };
            writeln!(
                output,
                "{},{},{},{},{},{},{},{}",
                quoted(name),
                statistics.calls,
                statistics.total,
                of_ended(|it| float(it.mean())),
                percentage(100.0 * statistics.total as f64 / whole.max(1.0)),
                of_ended(|it| it.min.to_string()),
                of_ended(|it| it.max.to_string()),
                of_ended(|it| float(it.variance().sqrt())),
            )?;
        }
        Ok(output)
    }
}

impl Visitor for Stats {
    fn activity(&mut self, process: &Process, activity: &Activity) -> io::Result<()> {
        self.tally.activity(process, activity)
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        self.tally.record(entry)
    }

    fn end_trace(&mut self) -> io::Result<()> {
        self.tally.conclude()
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        Some(&mut self.tally)
    }
}

impl Exporter for Stats {
    fn new(stem: &Stem, _: &Options) -> io::Result<Self> {
        Ok(Self {
            stem: stem.clone(),
            tally: Tally::default(),
        })
    }

    fn endings() -> Vec<String> {
        let stems = Family::known().into_iter().map(|family| family.file_stem);
        let stems = stems.chain(["domain".to_owned()]);
        stems.map(|stem| format!("{stem}_stats.csv")).collect()
    }

    fn finish(self: Box<Self>, _: &Caveats) -> io::Result<Vec<Output>> {
        let rows = self.tally.overlapping_rows();
        let mut outputs = Vec::new();
        for Row { family, .. } in by_family(&rows) {
            let own: Vec<&Row> = rows.iter().filter(|row| row.family == family).collect();
            outputs.push(self.write(&family.file_stem, &own)?);
        }
        let families = by_family(&self.tally.rows());
        if !families.is_empty() {
            outputs.push(self.write("domain", &Vec::from_iter(&families))?);
        }
        Ok(outputs)
    }
}

fn float(value: f64) -> String {
    if value >= 1.0 {
        format!("{value:.6}")
    } else {
        scientific(value, 8)
    }
}

fn percentage(value: f64) -> String {
    match value {
        1.0.. => format!("{value:.2}"),
        ..=0.01 => scientific(value, 3),
        _ => format!("{value:.4}"),
    }
}

/// As C's `%e`, whose exponent has a sign and two digits.
fn scientific(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_look_like_those_of_rocprofv3() {
        assert_eq!(
            [1234.5, 0.5, 0.0].map(float),
            ["1234.500000", "5.00000000e-01", "0.00000000e+00"]
        );
        assert_eq!(
            [85.149, 0.25, 0.001234].map(percentage),
            ["85.15", "0.2500", "1.234e-03"]
        );
    }
}
