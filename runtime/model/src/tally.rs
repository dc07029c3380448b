//! Statistics for each name.

use std::any::Any;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io;

use roctap_reader::Process;

use crate::domains::Family;
use crate::entry::Entry;
use crate::gpu::work::{Activity, Work};
use crate::labels::{Label, MAX_MESSAGE_LABEL_BYTES, MAX_MESSAGE_LABELS, PerLabel};
use crate::statistics::{Sample, Statistics};
use crate::unlabelled::{Markers, Unlabelled};
use crate::visitor::{Divisible, Visitor, own_part};

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Its name is empty if the row mixes families.
    pub family: Family,
    pub name: String,
    pub statistics: Statistics,
}

impl From<((Family, String), Statistics)> for Row {
    fn from(((family, name), statistics): ((Family, String), Statistics)) -> Self {
        Self {
            family,
            name,
            statistics,
        }
    }
}

/// Adds up rows of one family and name, and puts the largest total first.
pub fn combine(rows: impl IntoIterator<Item = Row>) -> Vec<Row> {
    let mut sums = BTreeMap::<_, Statistics>::new();
    for row in rows {
        sums.entry((row.family, row.name))
            .or_default()
            .merge(&row.statistics);
    }
    let mut rows: Vec<Row> = sums.into_iter().map(Row::from).collect();
    rows.sort_by_key(|row| Reverse((row.statistics.total, row.statistics.calls)));
    rows
}

/// One row for each family, under rocprofv3's name for it, such as `HSA_API`.
pub fn by_family(rows: &[Row]) -> Vec<Row> {
    combine(rows.iter().map(|row| Row {
        name: row.family.name.to_uppercase(),
        ..row.clone()
    }))
}

#[derive(Default)]
pub struct Tally {
    counted: Rows,
    /// Work whose time is in `counted` under another kind, as a kernel's that performs a copy.
    counted_elsewhere: Rows,
    unlabelled: Unlabelled,
    /// How many messages have got a row by a merge, and their bytes. They have one model's limits.
    merged_messages: (usize, usize),
    /// How many markers are counted under their function, because their messages were many and light.
    pub pooled_markers: u64,
}

#[derive(Default)]
struct Rows {
    /// A message's comes with the name of its function.
    by_label: PerLabel<(Row, Option<String>)>,
    /// Those of messages without a label, and those from other tallies, whose labels have other numbers.
    merged: BTreeMap<(Family, String), Statistics>,
}

impl Rows {
    #[inline]
    fn of(&mut self, label: &Label, function: &str) -> &mut Statistics {
        let (row, _) = self.by_label.slot(label).get_or_insert_with(|| {
            let row = Row {
                family: label.domain.family.clone(),
                name: label.name.clone(),
                statistics: Statistics::default(),
            };
            (row, label.is_message.then(|| function.to_owned()))
        });
        &mut row.statistics
    }

    fn all(&self) -> impl Iterator<Item = Row> {
        let merged = self.merged.clone().into_iter().map(Row::from);
        self.by_label.values().map(|it| it.0.clone()).chain(merged)
    }

    fn merge(&mut self, family: &Family, name: &str, statistics: &Statistics) {
        let key = (family.clone(), name.to_owned());
        self.merged.entry(key).or_default().merge(statistics);
    }
}

impl Tally {
    #[inline]
    pub fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let (label, sample) = (entry.label, Sample::of(entry.call));
        match &entry.message {
            Some(message) => self.unlabelled.add(
                &label.domain.family,
                &label.name,
                message,
                Markers::One(sample),
            )?,
            None => self
                .counted
                .of(label, &entry.call.operation.name)
                .add_sample(sample),
        }
        Ok(())
    }

    /// Gives rows to the markers without a label. It comes after all entries and merges.
    pub fn conclude(&mut self) -> io::Result<()> {
        let mut rows = BTreeMap::<Family, HashMap<String, Statistics>>::new();
        // Another model may have had a label for one of these messages.
        for Row { family, name, .. } in self.counted.all() {
            rows.entry(family)
                .or_default()
                .insert(name, Statistics::default());
        }
        std::mem::take(&mut self.unlabelled).for_each(|function, message, markers| {
            let rows = rows.entry(function.family.clone()).or_default();
            let has_row = function.heaviest.contains(message) || rows.contains_key(message);
            let name = if has_row { message } else { &function.name };
            let statistics = rows.entry(name.to_owned()).or_default();
            let earlier = statistics.calls;
            markers.add_to(statistics);
            self.pooled_markers += u64::from(!has_row) * (statistics.calls - earlier);
            Ok(())
        })?;
        for (family, rows) in rows {
            for (name, statistics) in rows.iter().filter(|it| it.1.calls > 0) {
                self.counted.merge(&family, name, statistics);
            }
        }
        Ok(())
    }

    /// Work that is unfinished or untimed has no duration, and does not count.
    #[inline]
    pub fn add_work(&mut self, work: &Work) {
        let rows = match work.counted_as() {
            None => &mut self.counted,
            Some(_) => &mut self.counted_elsewhere,
        };
        if let Some(duration) = work.duration() {
            rows.of(work.label, "").add_duration(duration, duration);
        }
    }

    /// Adds the tally of another model, which has had no merge itself. Neither may be concluded yet.
    pub fn merge(&mut self, other: &Self) -> io::Result<()> {
        for (
            Row {
                family,
                name,
                statistics,
            },
            function,
        ) in other.counted.by_label.values()
        {
            let is_new = || {
                !self
                    .counted
                    .merged
                    .contains_key(&(family.clone(), name.clone()))
            };
            if let Some(function) = function.as_ref().filter(|_| is_new()) {
                let (count, bytes) = (
                    self.merged_messages.0 + 1,
                    self.merged_messages.1 + name.len(),
                );
                if count > MAX_MESSAGE_LABELS || bytes > MAX_MESSAGE_LABEL_BYTES {
                    self.unlabelled
                        .add(family, function, name, Markers::Sum(statistics))?;
                    continue;
                }
                self.merged_messages = (count, bytes);
            }
            self.counted.merge(family, name, statistics);
        }
        for row in other.counted_elsewhere.all() {
            self.counted_elsewhere
                .merge(&row.family, &row.name, &row.statistics);
        }
        other.unlabelled.for_each(|function, message, markers| {
            self.unlabelled
                .add(&function.family, &function.name, message, markers)
        })
    }

    /// Rows that may be added up across families: a kernel that performs a copy counts as the copy.
    pub fn rows(&self) -> Vec<Row> {
        combine(self.counted.all())
    }

    /// Rows for a table of each family alone: such a kernel counts among the kernels too.
    pub fn overlapping_rows(&self) -> Vec<Row> {
        combine(self.counted.all().chain(self.counted_elsewhere.all()))
    }
}

impl Visitor for Tally {
    #[inline]
    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        self.add(entry)
    }

    #[inline]
    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        if let Activity::Work(work) = activity {
            self.add_work(work);
        }
        Ok(())
    }

    fn end_trace(&mut self) -> io::Result<()> {
        self.conclude()
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        Some(self)
    }
}

impl Divisible for Tally {
    fn part(&self, _: usize, _: usize) -> io::Result<Box<dyn Divisible>> {
        Ok(Box::<Self>::default())
    }

    fn take_back(&mut self, part: Box<dyn Any>) -> io::Result<()> {
        self.merge(&own_part(part))
    }
}
