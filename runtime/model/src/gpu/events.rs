//! Finds the GPU events of a schema, and where their records hold each field.

use roctap_catalog::TABLES;
use roctap_reader::Integer;

use crate::domains::GPU_API;
use crate::kinds::{Events, FieldType, Kind, Naming, StoredField, is_among};
use crate::parameters::{Missing, Parameters};

pub enum GpuEvent {
    /// Something that work refers to. These are rare, and are kept with all their parameters.
    Definition(Defined),
    Reservation {
        queue: Integer,
        first_slot: Integer,
    },
    NextSlotReservation,
    Stream {
        id: Integer,
        handle: Integer,
    },
    Graph {
        id: Integer,
    },
    Stall {
        id: Integer,
        kernel: Integer,
    },
    Begin(Box<Begin>),
    End {
        kind: Kind,
        id: Integer,
        /// Without it the work has completed, and the second time is its duration.
        outcome: Option<Integer>,
        times: [Integer; 2],
    },
    /// No report shows it, or a later release added it.
    Ignored,
}

#[derive(Clone, Copy)]
pub enum Defined {
    Agent,
    /// An element of one of the next agent's lists, such as `caches`.
    AgentPart,
    CodeObject,
    Kernel,
}

/// The event that begins a piece of work.
pub struct Begin {
    pub kind: Kind,
    pub ends: Ends,
    /// The number of its operation or of its kernel, as the kind's [`Naming`] says.
    pub name: Integer,
    /// In the order of the kind's description. Only dimensions use more than the first.
    pub fields: Vec<[Integer; 3]>,
    pub agents: Vec<Integer>,
    /// Only a kernel has one.
    pub packet: Option<Packet>,
    pub stream: Option<Integer>,
}

#[derive(Clone, Copy)]
pub enum Ends {
    AtOnce { times: [Integer; 2] },
    WithItsEnd { id: Integer },
    WithKernel { id: Integer },
}

/// Where a kernel is in its queue.
#[derive(Clone, Copy)]
pub struct Packet {
    pub queue: Integer,
    /// Its slot, and whether it is deferred. Without them it is of its thread's last reservation.
    pub slot: Option<[Integer; 2]>,
}

pub const PAUSE_EVENT: &str = "gpu_pause";

/// The events that belong to no kind of work.
const OTHER_EVENTS: [&str; 13] = [
    "gpu_agent",
    "gpu_memory_bank",
    "gpu_cache",
    "gpu_io_link",
    "gpu_code_object_load",
    "gpu_code_object_unload",
    "gpu_kernel_symbol",
    "gpu_queue_reserve",
    "gpu_next_slot_reserve",
    "gpu_stream",
    "gpu_graph",
    "gpu_kernel_stall",
    PAUSE_EVENT,
];

const _: () = {
    let mut tables: &[_] = TABLES;
    while let [table, later @ ..] = tables {
        let mut names = if table.api.eq_ignore_ascii_case(GPU_API) {
            table.names
        } else {
            &[]
        };
        while let [name, later @ ..] = names {
            assert!(
                is_known(name),
                "an event of api-defs/gpu is in no description of kinds.rs"
            );
            names = later;
        }
        tables = later;
    }
};

const fn is_known(name: &str) -> bool {
    let (mut is_known, mut kinds) = (is_among(name, &OTHER_EVENTS), Kind::ALL);
    while let [kind, later @ ..] = kinds {
        (is_known, kinds) = (is_known || kind.description().has_event(name), later);
    }
    is_known
}

impl GpuEvent {
    pub fn of(parameters: Parameters) -> Result<Self, Missing> {
        let definition = |defined, names| {
            parameters
                .require(names)
                .map(|()| Self::Definition(defined))
        };
        match parameters.operation.name.as_str() {
            "gpu_agent" => definition(
                Defined::Agent,
                "agent name vendor_name product_name model_name",
            ),
            "gpu_memory_bank" | "gpu_cache" | "gpu_io_link" => {
                Ok(Self::Definition(Defined::AgentPart))
            }
            "gpu_code_object_load" => definition(
                Defined::CodeObject,
                "code_object_id agent uri load_base load_size load_delta storage_type",
            ),
            "gpu_kernel_symbol" => definition(
                Defined::Kernel,
                "kernel_id code_object_id kernel_name kernel_object kernarg_segment_size \
                 kernarg_segment_alignment group_segment_size private_segment_size sgpr_count \
                 arch_vgpr_count accum_vgpr_count kernel_code_entry_byte_offset",
            ),
            "gpu_queue_reserve" => Ok(Self::Reservation {
                queue: parameters.integer("queue_id")?,
                first_slot: parameters.integer("first_slot")?,
            }),
            "gpu_next_slot_reserve" => Ok(Self::NextSlotReservation),
            "gpu_stream" => Ok(Self::Stream {
                id: parameters.integer("stream_id")?,
                handle: parameters.integer("handle")?,
            }),
            "gpu_kernel_stall" => Ok(Self::Stall {
                id: parameters.integer("dispatch_id")?,
                kernel: parameters.integer("kernel_id")?,
            }),
            "gpu_graph" => Ok(Self::Graph {
                id: parameters.integer("graph_exec_id")?,
            }),
            _ => Kind::ALL
                .iter()
                .find_map(|&kind| Self::of_kind(kind, parameters).transpose())
                .unwrap_or(Ok(Self::Ignored)),
        }
    }

    /// Nothing unless it is one of this kind's events.
    fn of_kind(kind: Kind, parameters: Parameters) -> Result<Option<Self>, Missing> {
        let (described, name) = (kind.description(), parameters.operation.name.as_str());
        let times = || Ok([parameters.integer("start")?, parameters.integer("end")?]);
        let ends = match (&described.events, &Kind::Kernel.description().events) {
            (&Events::Single(event), _) if event == name => Ends::AtOnce { times: times()? },
            (&Events::Pair { begin, id, .. }, _) if begin.contains(&name) => Ends::WithItsEnd {
                id: parameters.integer(id)?,
            },
            (&Events::Pair { end, id, .. }, _) if end.contains(&name) => {
                let (outcome, times) = match parameters.integer("duration") {
                    Ok(duration) => (None, [parameters.integer("start")?, duration]),
                    Err(_) => (Some(parameters.integer("outcome")?), times()?),
                };
                return Ok(Some(Self::End {
                    kind,
                    id: parameters.integer(id)?,
                    outcome,
                    times,
                }));
            }
            (_, Events::Pair { id, .. }) if described.by_kernel == Some(name) => Ends::WithKernel {
                id: parameters.integer(id)?,
            },
            _ => return Ok(None),
        };
        let (Naming::ByOperation { field } | Naming::ByKernel { field, .. }) = described.naming;
        let packet = || {
            Ok(Packet {
                queue: parameters.integer("queue_id")?,
                slot: match parameters.integer("is_deferred") {
                    Ok(is_deferred) => Some([parameters.integer("slot")?, is_deferred]),
                    Err(_) => None,
                },
            })
        };
        let fields = described.fields.iter().map(|it| locate(it, parameters));
        let agents = described
            .fields
            .iter()
            .filter(|it| it.field_type == FieldType::Agent);
        Ok(Some(Self::Begin(Box::new(Begin {
            kind,
            ends,
            name: parameters.integer(field)?,
            fields: fields.collect::<Result<_, _>>()?,
            agents: agents
                .map(|it| parameters.integer(it.name))
                .collect::<Result<_, _>>()?,
            stream: parameters.integer("stream_id").ok(),
            packet: (kind == Kind::Kernel).then(packet).transpose()?,
        }))))
    }
}

fn locate(field: &StoredField, parameters: Parameters) -> Result<[Integer; 3], Missing> {
    if field.field_type != FieldType::Dimensions {
        return Ok([parameters.integer(field.name)?; 3]);
    }
    let axis = |axis| parameters.integer(&format!("{}_{axis}", field.name));
    Ok([axis('x')?, axis('y')?, axis('z')?])
}
