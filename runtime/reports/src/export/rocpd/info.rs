//! The tables of what GPU work refers to: agents, code objects, kernels, queues and streams.

use std::collections::HashMap;
use std::io;

use roctap_model::gpu::{Agent, CodeObject, Kernel};
use rusqlite::params_from_iter;
use rusqlite::types::Value;

use super::database::Database;
use crate::export::descriptions;
use crate::export::ids::UniqueIds;

const SYMBOL_COLUMNS: [&str; 8] = [
    "kernel_object",
    "kernarg_segment_size",
    "kernarg_segment_alignment",
    "group_segment_size",
    "private_segment_size",
    "sgpr_count",
    "arch_vgpr_count",
    "accum_vgpr_count",
];

#[derive(Default)]
pub struct InfoRows {
    process: [i64; 2],
    /// By `info` table and real ID, the rows of the process that is being read.
    rows: HashMap<(&'static str, u64), i64>,
    /// A row's ID is the real one where possible, since scripts read `queue_id` and the like as such.
    ids: HashMap<&'static str, UniqueIds>,
}

type Cells = Vec<(&'static str, Value)>;

fn text(text: impl ToString) -> Value {
    Value::Text(text.to_string())
}

/// SQLite's integers are signed, so large ones wrap.
fn number(value: &serde_json::Value) -> Value {
    value
        .as_i64()
        .or(value.as_u64().map(|large| large as i64))
        .into()
}

impl InfoRows {
    /// `process` has the rows of its node and of itself.
    pub fn begin_process(&mut self, process: [i64; 2]) {
        self.process = process;
        self.rows.clear();
    }

    /// The row of `table` for `id`. It is added when it is first needed.
    fn row(
        &mut self,
        database: &Database,
        table: &'static str,
        id: u64,
        cells: impl FnOnce() -> Cells,
    ) -> io::Result<i64> {
        if let Some(&row) = self.rows.get(&(table, id)) {
            return Ok(row);
        }
        let row = i64::from(self.ids.entry(table).or_default().claim(id as u32));
        let first = [
            ("id", row),
            ("nid", self.process[0]),
            ("pid", self.process[1]),
        ];
        let first = first.map(|(column, number)| (column, number.into()));
        let (columns, values): (Vec<_>, Vec<_>) = first.into_iter().chain(cells()).unzip();
        database.insert(table, &columns.join(","), params_from_iter(values))?;
        self.rows.insert((table, id), row);
        Ok(row)
    }

    pub fn agent(&mut self, database: &Database, agent: Agent) -> io::Result<i64> {
        self.row(database, "info_agent", agent.node, || {
            let mut cells = vec![
                (
                    "type",
                    Some(agent.kind().to_owned())
                        .filter(|it| it != "UNK")
                        .into(),
                ),
                ("absolute_index", number(&agent.properties["node_id"])),
                ("logical_index", Value::Integer(agent.node as i64)),
                (
                    "type_index",
                    number(&agent.properties["logical_node_type_id"]),
                ),
                ("uuid", number(&agent.properties["gpu_id"])),
                ("user_name", text(agent.text("product_name"))),
                ("extdata", text(agent.properties)),
            ];
            let names = ["name", "model_name", "vendor_name", "product_name"];
            cells.extend(names.map(|column| (column, text(agent.text(column)))));
            cells
        })
    }

    pub fn add_code_object(
        &mut self,
        database: &Database,
        code_object: &CodeObject,
    ) -> io::Result<()> {
        let (agent, properties) = (
            self.agent(database, code_object.agent)?,
            &code_object.properties,
        );
        let storage = match properties["storage_type"].as_u64() {
            Some(1) => text("FILE"),
            Some(2) => text("MEMORY"),
            _ => Value::Null,
        };
        let row = self.row(database, "info_code_object", code_object.id, || {
            let mut cells = vec![
                ("agent_id", agent.into()),
                ("uri", text(properties["uri"].as_str().unwrap_or_default())),
                ("storage_type", storage),
                (
                    "extdata",
                    text(descriptions::code_object(Some(code_object))),
                ),
            ];
            cells.extend(
                ["load_base", "load_size", "load_delta"]
                    .map(|column| (column, number(&properties[column]))),
            );
            cells
        });
        row.map(drop)
    }

    pub fn kernel(&mut self, database: &Database, kernel: &Kernel) -> io::Result<i64> {
        let properties = &kernel.properties;
        if let Some(&row) = self.rows.get(&("info_kernel_symbol", kernel.id)) {
            return Ok(row);
        }
        // A kernel must have a code object, also if that is not known.
        let code_object = properties["code_object_id"].as_u64().unwrap_or(0);
        let unknown = || vec![("extdata", text(descriptions::code_object(None)))];
        let code_object = self.row(database, "info_code_object", code_object, unknown)?;
        self.row(database, "info_kernel_symbol", kernel.id, || {
            let mut cells = vec![
                ("code_object_id", code_object.into()),
                (
                    "kernel_name",
                    text(properties["kernel_name"].as_str().unwrap_or_default()),
                ),
                ("display_name", text(kernel.formatted_name())),
                ("extdata", text(descriptions::symbol(kernel))),
            ];
            cells.extend(SYMBOL_COLUMNS.map(|column| (column, number(&properties[column]))));
            cells
        })
    }

    pub fn queue(&mut self, database: &Database, id: u64) -> io::Result<i64> {
        let cells = || vec![("name", text(format_args!("Queue {id}")))];
        self.row(database, "info_queue", id, cells)
    }

    pub fn stream(&mut self, database: &Database, id: u64) -> io::Result<i64> {
        self.row(database, "info_stream", id, || match id {
            0 => vec![("name", text("Default Stream"))],
            id => vec![("name", text(format_args!("Stream {id}")))],
        })
    }
}
