//! GPU time, launches and bytes by the line of code that caused them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use roctap_model::gpu::{Activity, FieldValue, Kind};
use roctap_model::{Entry, Line, Stack, Visitor};
use roctap_reader::Process;
use serde::Serialize;

use crate::columns::aligned;
use crate::text::{Bytes, Duration, Unit, path_tail};

#[derive(Default, Serialize)]
pub struct Row {
    /// The place, or a remark for the work that has no stack.
    name: String,
    function: Option<String>,
    file: Option<String>,
    line: Option<u32>,
    gpu_ns: u64,
    /// Of kernels, without those that perform copies.
    launches: u64,
    copies: u64,
    copied_bytes: u64,
    allocated_bytes: u64,
    /// Of the calls that have a stack. The time is what the host spent in them.
    calls: u64,
    total_ns: u64,
}

#[derive(Default)]
pub struct Lines(BTreeMap<Option<usize>, Row>);

impl Lines {
    fn row(&mut self, stack: Option<Arc<Stack>>) -> &mut Row {
        let line = stack.as_ref().map(|it| &*it.line);
        self.0.entry(line.map(|it| it.index)).or_insert_with(|| {
            let Some(Line { place, frame, .. }) = line else {
                return Row {
                    name: "(no stack)".into(),
                    ..Row::default()
                };
            };
            let (file, line) = frame.source.clone().unzip();
            Row {
                name: place.clone(),
                function: Some(frame.function.clone()),
                file,
                line,
                ..Row::default()
            }
        })
    }

    pub fn rows(&self) -> Vec<&Row> {
        let mut rows = Vec::from_iter(self.0.values());
        rows.sort_by_key(|it| Reverse((it.gpu_ns, it.total_ns)));
        rows
    }

    pub fn table(&self, unit: Option<Unit>) -> String {
        let headings = [
            "Line",
            "Function",
            "GPU",
            "Launches",
            "Copies",
            "Copied",
            "Allocated",
            "Calls",
            "Host",
        ];
        let unless_zero = |number: u64, text: String| if number == 0 { "-".into() } else { text };
        let count = |number: u64| unless_zero(number, number.to_string());
        let bytes = |number| unless_zero(number, Bytes(number).to_string());
        let time = |number| unless_zero(number, Duration(number, unit).to_string());
        let cells = |it: &Row| {
            let function = it
                .function
                .as_deref()
                .and_then(|it| it.split('(').find(|it| !it.is_empty()));
            vec![
                path_tail(&it.name),
                roctap_model::text::shorten(function.unwrap_or("-").into(), 40),
                time(it.gpu_ns),
                count(it.launches),
                count(it.copies),
                bytes(it.copied_bytes),
                bytes(it.allocated_bytes),
                count(it.calls),
                time(it.total_ns),
            ]
        };
        let mut table = vec![headings.map(str::to_owned).into()];
        table.extend(self.rows().into_iter().map(cells));
        aligned(&table, 2)
    }
}

impl Visitor for Lines {
    #[inline]
    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        if let stack @ Some(_) = entry.stack() {
            let row = self.row(stack);
            (row.calls, row.total_ns) = (
                row.calls + 1,
                row.total_ns.saturating_add(entry.call.duration()),
            );
        }
        Ok(())
    }

    fn activity(&mut self, _: &Process, activity: &Activity) -> io::Result<()> {
        let Activity::Work(work) = activity else {
            return Ok(());
        };
        if let Some((_, Some(bytes))) = work.memory_change() {
            let row = self.row(work.stack());
            row.allocated_bytes = row.allocated_bytes.saturating_add(bytes);
        } else if matches!(work.kind(), Kind::Kernel | Kind::Copy) && work.counted_as().is_none() {
            let row = self.row(work.stack());
            row.gpu_ns = row.gpu_ns.saturating_add(work.duration().unwrap_or(0));
            if work.kind() == Kind::Kernel {
                row.launches += 1;
            } else if let FieldValue::Number(bytes) = work.get(const { Kind::Copy.field("bytes") })
            {
                (row.copies, row.copied_bytes) =
                    (row.copies + 1, row.copied_bytes.saturating_add(bytes));
            }
        }
        Ok(())
    }
}
