//! The tables of agents, code objects, kernels, copies and allocations.

use std::collections::HashMap;
use std::io;

use rusqlite::params_from_iter;
use rusqlite::types::Value;
use serde_json::json;

use super::Rocpd;
use super::database::{Batch, Database};
use crate::export::ids::UniqueIds;
use crate::gpu::{Activity, Agent, CodeObject, Detail, Kernel, Work};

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

pub struct GpuRows {
    dispatches: Batch,
    copies: Batch,
    /// By `info` table and real ID, the rows of the process that is being read.
    rows: HashMap<(&'static str, u64), i64>,
    /// A row's ID is the real one where possible, since scripts read `queue_id` and the like as such.
    ids: HashMap<&'static str, UniqueIds>,
    strings: HashMap<&'static str, i64>,
}

impl GpuRows {
    pub fn new(database: &Database) -> Self {
        Self {
            dispatches: Batch::new(
                database,
                "kernel_dispatch",
                "nid, pid, tid, start, end, stream_id, event_id, region_name_id, agent_id, kernel_id, \
                 dispatch_id, queue_id, private_segment_size, group_segment_size, workgroup_size_x, \
                 workgroup_size_y, workgroup_size_z, grid_size_x, grid_size_y, grid_size_z",
            ),
            copies: Batch::new(
                database,
                "memory_copy",
                "nid, pid, tid, start, end, stream_id, event_id, region_name_id, name_id, dst_agent_id, \
                 dst_address, src_agent_id, src_address, size",
            ),
            rows: HashMap::new(),
            ids: HashMap::new(),
            strings: HashMap::new(),
        }
    }

    pub fn end_process(&mut self, database: &Database) -> io::Result<()> {
        self.rows.clear();
        self.dispatches.flush(database)?;
        self.copies.flush(database)
    }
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

impl Rocpd {
    pub(super) fn add_activity(&mut self, activity: &Activity) -> io::Result<()> {
        match activity {
            Activity::Agent(agent) => self.agent_row(agent).map(drop),
            Activity::CodeObject(code_object) => self.add_code_object(code_object),
            Activity::Kernel(kernel) => self.kernel_row(kernel).map(drop),
            Activity::Work(work) => self.add_work(work),
            Activity::Launch(_) | Activity::Refused(_) => Ok(()),
        }
    }

    /// The row of `table` for `id`. It is added when it is first needed.
    fn info_row(
        &mut self,
        table: &'static str,
        id: u64,
        cells: impl FnOnce() -> Cells,
    ) -> io::Result<i64> {
        if let Some(&row) = self.gpu.rows.get(&(table, id)) {
            return Ok(row);
        }
        let row = i64::from(self.gpu.ids.entry(table).or_default().claim(id as u32));
        let first = [("id", row), ("nid", self.place[0]), ("pid", self.place[1])];
        let first = first.map(|(column, number)| (column, number.into()));
        let (columns, values): (Vec<_>, Vec<_>) = first.into_iter().chain(cells()).unzip();
        self.database
            .insert(table, &columns.join(","), params_from_iter(values))?;
        self.gpu.rows.insert((table, id), row);
        Ok(row)
    }

    fn agent_row(&mut self, agent: &Agent) -> io::Result<i64> {
        self.info_row("info_agent", agent.node, || {
            let mut cells = vec![
                ("type", text(agent.kind())),
                ("absolute_index", number(&agent.properties["node_id"])),
                ("logical_index", Value::Integer(agent.node as i64)),
                (
                    "type_index",
                    number(&agent.properties["logical_node_type_id"]),
                ),
                ("uuid", number(&agent.properties["gpu_id"])),
                ("user_name", text(agent.text("product_name"))),
                ("extdata", text(&agent.properties)),
            ];
            let names = ["name", "model_name", "vendor_name", "product_name"];
            cells.extend(names.map(|column| (column, text(agent.text(column)))));
            cells
        })
    }

    fn add_code_object(&mut self, code_object: &CodeObject) -> io::Result<()> {
        let (agent, properties) = (self.agent_row(&code_object.agent)?, &code_object.properties);
        let storage = match properties["storage_type"].as_u64() {
            Some(1) => text("FILE"),
            Some(2) => text("MEMORY"),
            _ => Value::Null,
        };
        let row = self.info_row("info_code_object", code_object.id, || {
            let mut cells = vec![
                ("agent_id", agent.into()),
                ("uri", text(properties["uri"].as_str().unwrap_or_default())),
                ("storage_type", storage),
                ("extdata", text(properties)),
            ];
            cells.extend(
                ["load_base", "load_size", "load_delta"]
                    .map(|column| (column, number(&properties[column]))),
            );
            cells
        });
        row.map(drop)
    }

    fn kernel_row(&mut self, kernel: &Kernel) -> io::Result<i64> {
        let (properties, name) = (&kernel.properties, &kernel.name);
        let code_object = properties["code_object_id"].as_u64().unwrap_or(0);
        let code_object = self
            .gpu
            .rows
            .get(&("info_code_object", code_object))
            .copied();
        self.info_row("info_kernel_symbol", kernel.id, || {
            let extra = json!({
                "kernel_id": kernel.id,
                "kernel_code_entry_byte_offset": properties["kernel_code_entry_byte_offset"],
                "formatted_kernel_name": name.demangled,
                "demangled_kernel_name": name.demangled,
                "truncated_kernel_name": name.truncated,
            });
            let mut cells = vec![
                ("code_object_id", code_object.into()),
                (
                    "kernel_name",
                    text(properties["kernel_name"].as_str().unwrap_or_default()),
                ),
                ("display_name", text(&name.demangled)),
                ("extdata", text(extra)),
            ];
            cells.extend(SYMBOL_COLUMNS.map(|column| (column, number(&properties[column]))));
            cells
        })
    }

    fn fixed_string(&mut self, text: &'static str) -> io::Result<i64> {
        if !self.gpu.strings.contains_key(text) {
            self.gpu.strings.insert(text, self.database.string(text)?);
        }
        Ok(self.gpu.strings[text])
    }

    fn add_work(&mut self, work: &Work) -> io::Result<()> {
        let (domain, start, end) = (work.domain(), work.start as i64, work.end as i64);
        let thread = self
            .threads
            .get_mut(&work.cause.thread.thread_id)
            .map_or(0, |thread| {
                let time = work.cause.time as i64;
                (thread.start, thread.end) = (thread.start.min(time), thread.end.max(time));
                thread.id
            });
        let stream = self.info_row("info_stream", work.stream_id, || match work.stream_id {
            0 => vec![("name", text("Default Stream"))],
            id => vec![("name", text(format_args!("Stream {id}")))],
        })?;
        let extra = work
            .unusual_ending()
            .map_or(json!({}), |ending| json!({"ending": ending}));
        let (category, no_region) = (self.fixed_string(domain.name)?, self.fixed_string("")?);
        self.events
            .numbers([category, work.cause.correlation_id as i64, 0])
            .text(extra)
            .end_row(&self.database)?;
        self.event_count += 1;
        let common = [
            self.place[0],
            self.place[1],
            thread,
            start,
            end,
            stream,
            self.event_count,
        ];
        match &work.detail {
            Detail::Dispatch(it) => {
                let (agent, kernel) = (self.agent_row(&it.agent)?, self.kernel_row(&it.kernel)?);
                let name = || vec![("name", text(format_args!("Queue {}", it.queue_id)))];
                let queue = self.info_row("info_queue", it.queue_id, name)?;
                let row = self.gpu.dispatches.numbers(common).numbers([
                    no_region,
                    agent,
                    kernel,
                    it.id as i64,
                    queue,
                ]);
                row.numbers([it.private_segment_size, it.group_segment_size].map(u64::cast_signed))
                    .numbers(it.workgroup.map(u64::cast_signed))
                    .numbers(it.grid.map(u64::cast_signed))
                    .end_row(&self.database)
            }
            Detail::Copy(it) => {
                let name = self.fixed_string(domain.operations.get(it.direction).unwrap_or(&""))?;
                let (to, from) = (
                    self.agent_row(&it.destination_agent)?,
                    self.agent_row(&it.source_agent)?,
                );
                let row = self.gpu.copies.numbers(common).numbers([no_region, name]);
                row.numbers([
                    to,
                    it.destination as i64,
                    from,
                    it.source as i64,
                    it.bytes as i64,
                ])
                .end_row(&self.database)
            }
            Detail::Allocation(it) => {
                let agent = it
                    .agent
                    .as_ref()
                    .map(|agent| self.agent_row(agent))
                    .transpose()?;
                let rest = [
                    agent.into(),
                    text(if it.is_free() { "FREE" } else { "ALLOC" }),
                    text(if it.is_virtual() { "VIRTUAL" } else { "REAL" }),
                    Value::Integer(it.address as i64),
                    Value::Integer(it.bytes as i64),
                ];
                let columns = "nid, pid, tid, start, end, stream_id, event_id, agent_id, type, level, address, size";
                let values = common.map(Value::from).into_iter().chain(rest);
                self.database
                    .insert("memory_allocate", columns, params_from_iter(values))
                    .map(drop)
            }
        }
    }
}
