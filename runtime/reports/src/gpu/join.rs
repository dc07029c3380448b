//! Joins the GPU events of one process, which it must get in time order. It holds only the work
//! that is in flight at the time.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use roctap_reader::{Argument, Call, Value};
use serde_json::{Map, Value as Json};

use super::*;

/// No queue has more slots. Older reservations can only be those of packets that were no kernels.
const MAX_RESERVATIONS: usize = 1 << 17;
/// Values of `roctap_outcome_t`.
const COMPLETED: u64 = 0;
const REFUSED: u64 = 2;

#[derive(Default)]
pub struct Join<'t> {
    agents: HashMap<u64, Rc<Agent>>,
    kernels: HashMap<u64, Rc<Kernel>>,
    /// By queue and first slot.
    reservations: HashMap<u64, BTreeMap<u64, Cause<'t>>>,
    dispatches: BTreeMap<u64, Work<'t>>,
    copies: BTreeMap<u64, Work<'t>>,
}

/// An event's arguments. One that a damaged schema lacks counts as 0.
struct Fields<'a>(Vec<Argument<'a>>);

impl Fields<'_> {
    fn number(&self, name: &str) -> u64 {
        let argument = self.0.iter().find(|argument| argument.name == name);
        argument
            .and_then(|argument| argument.value.as_u64())
            .unwrap_or(0)
    }

    fn json(&self) -> Json {
        self.0
            .iter()
            .filter_map(|argument| Some((argument.name, json(argument.value)?)))
            .collect()
    }
}

/// Nothing for a pointer, which means nothing outside the process.
fn json(value: Value) -> Option<Json> {
    Some(match value {
        Value::Signed(number) | Value::Enum { value: number, .. } => number.into(),
        Value::Unsigned(number) => number.into(),
        Value::Bool(truth) => truth.into(),
        Value::Float(number) => number.into(),
        Value::Address(_) => return None,
        Value::Text(text) => text.to_string_lossy().into(),
        Value::Composite(composite) if composite.members().any(|(name, _)| name.is_none()) => {
            composite
                .members()
                .filter_map(|(_, element)| json(element))
                .collect()
        }
        Value::Composite(composite) => {
            let field = |(name, value): (Option<&str>, _)| {
                Some((
                    name.filter(|name| !name.is_empty())?.to_owned(),
                    json(value)?,
                ))
            };
            composite
                .members()
                .filter_map(field)
                .collect::<Map<_, _>>()
                .into()
        }
    })
}

impl<'t> Join<'t> {
    pub fn take(&mut self, event: &Call<'t>) -> Option<Activity<'t>> {
        let fields = Fields(event.arguments().collect());
        let correlation_id = if event.parent == 0 {
            event.id
        } else {
            event.parent
        };
        let cause = Cause {
            thread: event.stream,
            correlation_id,
            time: event.start,
            depth: event.depth,
        };
        let work = |cause: Cause<'t>, detail| Work {
            id: event.id,
            cause,
            stream_id: fields.number("stream_id"),
            start: cause.time,
            end: cause.time,
            is_finished: false,
            detail,
        };
        match event.operation.name.as_str() {
            "gpu_agent" => self.add_agent(&fields).map(Activity::Agent),
            "gpu_code_object_load" => Some(Activity::CodeObject(CodeObject {
                id: fields.number("code_object_id"),
                agent: self.agent(fields.number("agent")),
                properties: fields.json(),
            })),
            "gpu_kernel_symbol" => Some(Activity::Kernel(self.add_kernel(&fields))),
            "gpu_queue_reserve" => {
                let reservations = self
                    .reservations
                    .entry(fields.number("queue_id"))
                    .or_default();
                reservations.insert(fields.number("first_slot"), cause);
                if reservations.len() > MAX_RESERVATIONS {
                    reservations.pop_first();
                }
                None
            }
            "gpu_kernel_launch" => {
                let dispatch = self.dispatch(&fields);
                let reserver = self.reserver(dispatch.queue_id, fields.number("slot"));
                let cause = reserver
                    .filter(|_| fields.number("is_deferred") != 0)
                    .unwrap_or(cause);
                let (id, work) = (dispatch.id, work(cause, Detail::Dispatch(dispatch)));
                self.dispatches.insert(id, work.clone());
                Some(Activity::Launch(work))
            }
            "gpu_copy_start" => {
                let work = work(cause, Detail::Copy(self.copy(&fields)));
                self.copies.insert(fields.number("copy_id"), work.clone());
                Some(Activity::Launch(work))
            }
            "gpu_kernel_end" => Some(end(
                self.dispatches.remove(&fields.number("dispatch_id"))?,
                &fields,
            )),
            "gpu_copy_end" => Some(end(self.copies.remove(&fields.number("copy_id"))?, &fields)),
            "gpu_allocation" => Some(end(
                work(cause, Detail::Allocation(self.allocation(&fields))),
                &fields,
            )),
            _ => None,
        }
    }

    /// The work that never ended.
    pub fn unfinished(self) -> impl Iterator<Item = Work<'t>> {
        self.dispatches
            .into_values()
            .chain(self.copies.into_values())
    }

    /// Nothing if it is known from an earlier start of ROCr.
    fn add_agent(&mut self, fields: &Fields) -> Option<Rc<Agent>> {
        let Json::Object(mut properties) = fields.json() else {
            return None;
        };
        let Json::Object(record) = properties.remove("agent")? else {
            return None;
        };
        properties.extend(record);
        let node = properties.get("logical_node_id")?.as_u64()?;
        let agent = Rc::new(Agent {
            node,
            properties: properties.into(),
        });
        self.agents
            .insert(node, agent.clone())
            .is_none()
            .then_some(agent)
    }

    fn agent(&mut self, node: u64) -> Rc<Agent> {
        self.agents
            .entry(node)
            .or_insert_with(|| {
                Rc::new(Agent {
                    node,
                    ..Agent::default()
                })
            })
            .clone()
    }

    fn add_kernel(&mut self, fields: &Fields) -> Rc<Kernel> {
        let properties = fields.json();
        let kernel = Rc::new(Kernel {
            id: fields.number("kernel_id"),
            name: KernelName::of(properties["kernel_name"].as_str().unwrap_or_default()),
            group_segment_size: fields.number("group_segment_size"),
            registers: ["arch_vgpr_count", "accum_vgpr_count", "sgpr_count"]
                .map(|name| fields.number(name)),
            properties,
        });
        self.kernels.insert(kernel.id, kernel.clone());
        kernel
    }

    /// Slots come in order, so the reservations before this one's are done with.
    fn reserver(&mut self, queue: u64, slot: u64) -> Option<Cause<'t>> {
        let reservations = self.reservations.get_mut(&queue)?;
        let (&first, &cause) = reservations.range(..=slot).next_back()?;
        while reservations
            .first_entry()
            .filter(|entry| *entry.key() < first)
            .map(|entry| entry.remove())
            .is_some()
        {}
        Some(cause)
    }

    fn dispatch(&mut self, fields: &Fields) -> Dispatch {
        Dispatch {
            id: fields.number("dispatch_id"),
            kernel: self
                .kernels
                .entry(fields.number("kernel_id"))
                .or_default()
                .clone(),
            agent: self.agent(fields.number("agent")),
            queue_id: fields.number("queue_id"),
            private_segment_size: fields.number("private_segment_size"),
            group_segment_size: fields.number("group_segment_size"),
            workgroup: ["workgroup_x", "workgroup_y", "workgroup_z"]
                .map(|name| fields.number(name)),
            grid: ["grid_x", "grid_y", "grid_z"].map(|name| fields.number(name)),
        }
    }

    fn copy(&mut self, fields: &Fields) -> MemoryCopy {
        MemoryCopy {
            direction: fields.number("direction") as usize,
            source_agent: self.agent(fields.number("source_agent")),
            destination_agent: self.agent(fields.number("destination_agent")),
            source: fields.number("source"),
            destination: fields.number("destination"),
            bytes: fields.number("bytes"),
        }
    }

    fn allocation(&mut self, fields: &Fields) -> Allocation {
        let node = Some(fields.number("agent")).filter(|&node| node != u64::MAX);
        Allocation {
            operation: fields.number("operation") as usize,
            agent: node.map(|node| self.agent(node)),
            address: fields.number("address"),
            bytes: fields.number("bytes"),
        }
    }
}

fn end<'t>(work: Work<'t>, fields: &Fields) -> Activity<'t> {
    let (start, end) = (fields.number("start"), fields.number("end"));
    match fields.number("outcome") {
        COMPLETED => Activity::Work(Work {
            start,
            end: end.max(start),
            is_finished: true,
            ..work
        }),
        REFUSED => Activity::Refused(work),
        _ => Activity::Work(work),
    }
}
