//! A summary as aligned text.

use std::collections::HashMap;

use console::{Alignment, measure_text_width, pad_str, truncate_str};
use roctap_model::Statistics;
use roctap_model::tally::Row;
use roctap_model::text::{printable, shorten};

use crate::text::{Duration, Unit};

/// Names are cut to this before a column is given up for them.
const COMFORTABLE_NAME_WIDTH: usize = 36;
const SMALLEST_NAME_WIDTH: usize = 12;
const LARGEST_NAME_WIDTH: usize = 100;
const GAP: &str = "  ";

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// The terminal's, if there is one.
    pub width: Option<usize>,
    /// Without one, each time takes the unit that suits it.
    pub unit: Option<Unit>,
}

enum Figure {
    Count(fn(&Statistics) -> u64),
    Time(fn(&Statistics) -> u64),
    /// A time that only the calls which ended have a part in.
    OfEnded(fn(&Statistics) -> u64),
}

const FIGURES: [(&str, Figure); 10] = [
    ("Calls", Figure::Count(|it| it.calls)),
    ("Errors", Figure::Count(|it| it.errors)),
    ("Total", Figure::Time(|it| it.total)),
    ("Self", Figure::Time(|it| it.self_time)),
    ("Mean", Figure::OfEnded(|it| it.mean().round() as u64)),
    ("Min", Figure::OfEnded(|it| it.min)),
    ("p50", Figure::OfEnded(|it| it.percentile(50))),
    ("p90", Figure::OfEnded(|it| it.percentile(90))),
    ("p99", Figure::OfEnded(|it| it.percentile(99))),
    ("Max", Figure::OfEnded(|it| it.max)),
];

/// The order in which a narrow terminal loses columns.
const DISPENSABLE: [&str; 7] = ["p90", "p50", "Min", "p99", "Max", "Mean", "Self"];

/// The heading is the first cell.
struct Column {
    cells: Vec<String>,
    width: usize,
}

impl Column {
    fn new(heading: &str, cells: impl Iterator<Item = String>) -> Self {
        let cells: Vec<String> = [heading.to_owned()].into_iter().chain(cells).collect();
        let width = cells.iter().map(|cell| measure_text_width(cell)).max();
        Self {
            width: width.unwrap_or(0),
            cells,
        }
    }
}

/// `gpu_times` are by the name of a row. Unless it is empty, they get a last column.
pub fn render(
    heading: &str,
    rows: &[Row],
    gpu_times: &HashMap<String, u64>,
    style: Style,
) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let name = |row: &Row| shorten(printable(&row.name).into_owned(), LARGEST_NAME_WIDTH);
    let mut names = Column::new(heading, rows.iter().map(name));
    let column = |(heading, figure): &(&str, Figure)| {
        let cell = |Row { statistics, .. }: &Row| match figure {
            Figure::Count(count) => count(statistics).to_string(),
            // Events take no time.
            Figure::Time(_) if statistics.total == 0 => "-".to_owned(),
            Figure::OfEnded(_) if statistics.max == 0 => "-".to_owned(),
            Figure::Time(time) | Figure::OfEnded(time) => {
                Duration(time(statistics), style.unit).to_string()
            }
        };
        Column::new(heading, rows.iter().map(cell))
    };
    let mut figures: Vec<Column> = FIGURES.iter().map(column).collect();
    if !gpu_times.is_empty() {
        let cell = |row: &Row| {
            gpu_times
                .get(&row.name)
                .map_or("-".into(), |&it| Duration(it, style.unit).to_string())
        };
        figures.push(Column::new("GPU", rows.iter().map(cell)));
    }
    if let Some(width) = style.width {
        fit(&mut names, &mut figures, width);
    }

    let mut text = String::new();
    for (line, name) in names.cells.iter().enumerate() {
        let name = match measure_text_width(name) > names.width {
            true => truncate_str(name, names.width, "…"),
            false => name.into(),
        };
        text += &pad_str(&name, names.width, Alignment::Left, None);
        for Column { cells, width } in &figures {
            text += &format!("{GAP}{:>width$}", cells[line]);
        }
        text.push('\n');
    }
    text
}

fn fit(names: &mut Column, figures: &mut Vec<Column>, width: usize) {
    let room = |figures: &[Column]| {
        width.saturating_sub(figures.iter().map(|it| GAP.len() + it.width).sum())
    };
    for heading in DISPENSABLE {
        if room(figures) < names.width.min(COMFORTABLE_NAME_WIDTH) {
            figures.retain(|column| column.cells[0] != heading);
        }
    }
    names.width = names.width.min(room(figures).max(SMALLEST_NAME_WIDTH));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(name: &str, width: Option<usize>) -> String {
        let mut statistics = Statistics::default();
        statistics.add_duration(1500, 500);
        let row = Row {
            family: Default::default(),
            name: name.to_owned(),
            statistics,
        };
        render(
            "Function",
            &[row],
            &HashMap::new(),
            Style { width, unit: None },
        )
    }

    #[test]
    fn shows_every_column_without_a_terminal() {
        assert_eq!(
            table("hsa_init", None),
            "Function  Calls  Errors   Total   Self    Mean     Min     p50     p90     p99     Max\n\
             hsa_init      1       0  1.50us  500ns  1.50us  1.50us  1.50us  1.50us  1.50us  1.50us\n"
        );
    }

    #[test]
    fn fits_any_terminal_whatever_the_name() {
        for width in 40..130 {
            for name in ["short", &"長い名前\n".repeat(40)] {
                let text = table(name, Some(width));
                let widths: Vec<usize> = text.lines().map(measure_text_width).collect();
                assert!(widths == [widths[0]; 2] && widths[0] <= width, "{text}");
            }
        }
    }
}
