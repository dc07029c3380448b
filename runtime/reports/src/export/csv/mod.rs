//! `NAME_hsa_api_trace.csv` and its kin: a file for each family, with a row for each entry.

mod gpu;

use std::io::{self, Write};

use roctap_reader::Process;

use super::{Exporter, Output, Stem};
use crate::entry::{Entry, PerLabel};
use crate::gpu::Activity;
use crate::{Findings, Report};

const COLUMNS: [&str; 7] = [
    "Domain",
    "Function",
    "Process_Id",
    "Thread_Id",
    "Correlation_Id",
    "Start_Timestamp",
    "End_Timestamp",
];

/// Text is always quoted and numbers never are, which a CSV library would decide by content.
/// An apostrophe keeps a spreadsheet from running the cell as a formula.
pub fn quoted(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let guard = if is_formula { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}

pub fn create(stem: &Stem, ending: &str, columns: &[&str]) -> io::Result<Output> {
    let mut output = stem.create(ending)?;
    let headings: Vec<String> = columns.iter().map(|column| quoted(column)).collect();
    output.buffer = (headings.join(",") + "\n").into_bytes();
    Ok(output)
}

/// A CSV file has no place for warnings, so they go beside it.
pub fn warnings(stem: &Stem, findings: &Findings) -> io::Result<Option<Output>> {
    const ENDING: &str = "warnings.txt";
    let lines = findings.lines();
    if lines.is_empty() {
        // An earlier export's warnings are not about the new files.
        _ = std::fs::remove_file(stem.path(ENDING));
        return Ok(None);
    }
    let mut output = stem.create(ENDING)?;
    writeln!(output, "{}", lines.join("\n"))?;
    Ok(Some(output))
}

pub struct Csv {
    stem: Stem,
    files: Vec<(String, Output)>,
    /// A position in `files`, and the first two cells.
    beginnings: PerLabel<(usize, String)>,
    agents: gpu::Agents,
}

impl Csv {
    pub fn new(stem: &Stem) -> Self {
        Self {
            stem: stem.clone(),
            files: Vec::new(),
            beginnings: PerLabel::default(),
            agents: gpu::Agents::new(),
        }
    }

    fn file_for<'c>(
        &mut self,
        family: &str,
        kind: &str,
        columns: impl IntoIterator<Item = &'c str>,
    ) -> io::Result<usize> {
        if let Some(position) = self.files.iter().position(|(own, _)| own == family) {
            return Ok(position);
        }
        let output = create(
            &self.stem,
            &format!("{family}_{kind}.csv"),
            &Vec::from_iter(columns),
        )?;
        self.files.push((family.to_owned(), output));
        Ok(self.files.len() - 1)
    }
}

impl Report for Csv {
    fn activity(&mut self, process: &Process, activity: &Activity) -> io::Result<()> {
        self.add_activity(process, activity)
    }

    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        let (label, call) = (entry.label, entry.call);
        let cells = |name: &str| format!("{},{}", quoted(&label.domain), quoted(name));
        let (file, beginning) = match self.beginnings.slot(label) {
            Some(known) => known,
            None => {
                let file = self.file_for(&label.family, "trace", COLUMNS)?;
                self.beginnings
                    .slot(label)
                    .insert((file, cells(&label.name)))
            }
        };
        let output = &mut self.files[*file].1;
        let row = &mut output.buffer;
        match &entry.message {
            Some(message) => row.extend_from_slice(cells(message).as_bytes()),
            None => row.extend_from_slice(beginning.as_bytes()),
        }
        let (pid, thread) = (call.process.pid.into(), call.thread_id().into());
        for number in [pid, thread, call.id, call.start, call.end] {
            row.push(b',');
            row.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        row.push(b'\n');
        output.spill()
    }
}

impl Exporter for Csv {
    fn finish(self: Box<Self>, _: &Findings) -> io::Result<Vec<Output>> {
        Ok(self.files.into_iter().map(|(_, output)| output).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn text_stays_text() {
        assert_eq!(quoted("a \"b\",\nc"), "\"a \"\"b\"\",\nc\"");
        assert_eq!(quoted("1-2"), "\"1-2\"");
        for formula in ["=1+1", "+1", "-1", "@SUM(A1)", "\t1", "\r1", " =1"] {
            assert_eq!(quoted(formula), format!("\"'{formula}\""));
        }
    }
}
