//! The tables of GPU work.

use std::collections::HashMap;
use std::io;

use roctap_model::gpu::{FieldValue, Kind, Outcome, Work};

use super::call_stacks::CallStacks;
use super::database::{Batch, Database};
use super::info::InfoRows;
use crate::export::layouts::layout_of;

/// Numbers in this object are texts, as AMD's reader wants them.
const EXTRA: &str = "extdata.";
/// The names of ranges are among the strings, and a program may have any number of those.
const MAX_KNOWN_STRINGS: usize = 1 << 14;

#[derive(Default)]
pub struct WorkRows {
    /// For each kind that has been met, its completed work and its other work. Each has its rows,
    /// and the ID of its category's string.
    tables: [[Option<(Batch, i64)>; 2]; Kind::ALL.len()],
    /// For each table, by the first kind that it holds. Its incomplete work shares its IDs.
    last_ids: [i64; Kind::ALL.len()],
    strings: HashMap<String, i64>,
    pub info: InfoRows,
    pub call_stacks: CallStacks,
}

impl WorkRows {
    /// Adds the work and its event. `place` has the rows of its node, process and thread.
    pub fn add(
        &mut self,
        database: &Database,
        work: &Work,
        place: [i64; 3],
        (events, event_id): (&mut Batch, i64),
    ) -> io::Result<()> {
        let layout = layout_of(work.kind());
        let is_incomplete = work.outcome() != Outcome::Completed;
        let (row, category) =
            match &mut self.tables[work.kind() as usize][usize::from(is_incomplete)] {
                Some(known) => known,
                unknown => {
                    let own = layout
                        .rocpd
                        .iter()
                        .flat_map(|it| it.headings(['x', 'y', 'z']));
                    let own = own.map(|it| it.split('.').next().unwrap_or_default().to_owned());
                    let own = Vec::from_iter(own).join(", ");
                    let columns = format!("id, nid, pid, tid, event_id, start, end, {own}");
                    let category = database.string(&work.label.domain.name)?;
                    let table = match is_incomplete {
                        true => format!("roctap_incomplete_{}", layout.rocpd_table),
                        false => database.table(layout.rocpd_table),
                    };
                    unknown.insert((Batch::new(table, &columns), category))
                }
            };
        events.numbers([*category, work.cause().correlation_id() as i64, 0]);
        match (work.unusual_ending(), work.remarks().next()) {
            (None, None) => events.text("{}"),
            _ => events.text(extra_data(work)),
        };
        events
            .text(self.call_stacks.json(work.stack()))
            .end_row(database)?;

        let first = Kind::ALL
            .iter()
            .position(|&kind| layout_of(kind).rocpd_table == layout.rocpd_table);
        let id = &mut self.last_ids[first.unwrap_or(0)];
        *id += 1;
        row.numbers([*id])
            .numbers(place)
            .numbers([event_id, work.start() as i64]);
        row.optional(work.end().map(u64::cast_signed));
        for column in layout.rocpd {
            match column.of(work) {
                FieldValue::Number(it) if column.heading.starts_with(EXTRA) => row.text(
                    format_args!("{{\"{}\":\"{it}\"}}", &column.heading[EXTRA.len()..]),
                ),
                FieldValue::Absent | FieldValue::NoAgent => row.optional(None),
                FieldValue::Number(it) | FieldValue::Address(it) => row.numbers([it as i64]),
                FieldValue::Dimensions(sizes) => row.numbers(sizes.map(u64::cast_signed)),
                FieldValue::Agent(agent) => row.numbers([self.info.agent(database, agent)?]),
                FieldValue::Kernel(kernel) => row.numbers([self.info.kernel(database, kernel)?]),
                FieldValue::Queue(id) => row.numbers([self.info.queue(database, id)?]),
                FieldValue::Stream(id) => row.numbers([self.info.stream(database, id)?]),
                FieldValue::Text(text) if column.heading.ends_with("_id") => {
                    row.numbers([string_id(&mut self.strings, database, text)?])
                }
                FieldValue::Text(text) => row.text(text),
            };
        }
        row.end_row(database)
    }

    pub fn end_process(&mut self, database: &Database) -> io::Result<()> {
        self.strings.clear();
        let mut tables = self.tables.iter_mut().flatten().filter_map(Option::take);
        tables.try_for_each(|(mut rows, _)| rows.flush(database))
    }
}

fn extra_data(work: &Work) -> serde_json::Value {
    let ending = work
        .unusual_ending()
        .map(|it| ("ending", FieldValue::Text(it)));
    let pair = |(key, value)| match value {
        FieldValue::Number(number) => (key, serde_json::Value::from(number)),
        other => (key, other.to_string().into()),
    };
    ending.into_iter().chain(work.remarks()).map(pair).collect()
}

fn string_id(known: &mut HashMap<String, i64>, database: &Database, text: &str) -> io::Result<i64> {
    if let Some(&id) = known.get(text) {
        return Ok(id);
    }
    if known.len() == MAX_KNOWN_STRINGS {
        known.clear();
    }
    let id = database.string(text)?;
    known.insert(text.to_owned(), id);
    Ok(id)
}
