//! GPU activity under the names of the SDK's records.

use std::io::{self, Write};

use roctap_model::gpu::{FieldType, FieldValue, Kernel, Kind, Work};

use crate::export::column::{Column, columns};
use crate::export::descriptions::handle_of;
use crate::export::layouts::layout_of;

/// These fields are the same in every kind.
static COMMON: &[Column] = columns! { Kernel;
    "kind" => sdk_kind,
    "operation" => operation,
    "thread_id" => thread_id,
    "correlation_id.internal" => correlation_id,
    "correlation_id.external" => { |work| FieldValue::Number(external_id(work)) },
    "start_timestamp" => start,
    "end_timestamp" => end,
    "ending" => ending,
};

/// A renamed kernel has its name in `strings.correlation_id.external`, under this key.
pub fn external_id(work: &Work) -> u64 {
    match work.is_renamed() {
        true => work.label.index as u64 + 1,
        false => 0,
    }
}

/// Writes the records of one kind, with their keys in alphabetical order and any remarks last.
pub struct RecordWriter {
    members: Vec<Member>,
    closing: String,
}

struct Member {
    /// The braces that close the objects before it.
    closing: String,
    /// The comma, the objects that it opens, and its key.
    opening: String,
    column: Column,
}

impl RecordWriter {
    pub fn new(kind: Kind) -> Self {
        let mut columns = [COMMON, layout_of(kind).json].concat();
        columns.sort_by_key(|column| column.heading);
        let mut members = Vec::new();
        let mut open = Vec::new();
        for column in columns {
            let mut objects = Vec::from_iter(column.heading.split('.'));
            let key = objects.pop().unwrap_or_default();
            let shared = open
                .iter()
                .zip(&objects)
                .take_while(|(a, b)| a == b)
                .count();
            let opened = objects[shared..]
                .iter()
                .map(|name| format!("\"{name}\":{{"));
            let separator = if members.is_empty() { '{' } else { ',' };
            members.push(Member {
                closing: "}".repeat(open.len() - shared),
                opening: format!("{separator}{}\"{key}\":", String::from_iter(opened)),
                column,
            });
            open = objects;
        }
        let closing = "}".repeat(open.len());
        Self { members, closing }
    }

    pub fn write(&self, work: &Work, out: &mut Vec<u8>) -> io::Result<()> {
        for member in &self.members {
            out.extend_from_slice(member.closing.as_bytes());
            let value = member.column.of(work);
            if matches!(value, FieldValue::Absent) && member.column.has_type(FieldType::Text) {
                continue;
            }
            out.extend_from_slice(member.opening.as_bytes());
            write_value(value, out)?;
        }
        out.extend_from_slice(self.closing.as_bytes());
        for (name, value) in work.remarks() {
            write!(out, ",\"{name}\":")?;
            write_value(value, out)?;
        }
        out.write_all(b"}")
    }
}

fn write_value(value: FieldValue, out: &mut Vec<u8>) -> io::Result<()> {
    let mut write_handle = |handle: u64| write!(out, r#"{{"handle":{handle}}}"#);
    match value {
        FieldValue::Queue(id) | FieldValue::Stream(id) => write_handle(id),
        FieldValue::Agent(agent) => write_handle(handle_of(agent)),
        FieldValue::NoAgent => write_handle(0),
        FieldValue::Absent => out.write_all(b"null"),
        FieldValue::Number(number) | FieldValue::Kernel(&Kernel { id: number, .. }) => {
            out.write_all(itoa::Buffer::new().format(number).as_bytes())
        }
        FieldValue::Address(address) => write!(out, "\"{address:#018x}\""),
        FieldValue::Text(text) => Ok(serde_json::to_writer(out, text)?),
        FieldValue::Dimensions([x, y, z]) => write!(out, r#"{{"x":{x},"y":{y},"z":{z}}}"#),
    }
}
