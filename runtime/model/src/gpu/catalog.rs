//! The agents, code objects and kernels of a process, which its work refers to by number.

use std::io;
use std::sync::LazyLock;

use roctap_demangle::KernelName;
use roctap_reader::{Call, Value};
use rustc_hash::FxHashMap;
use serde::ser::{Serialize, Serializer};
use serde_json::Value as Json;

use super::agent::{self, Agent};
use crate::presentation::{AgentIndex, Presentation, Spelling};
use crate::spool::Spool;

pub struct CodeObject<'a> {
    pub id: u64,
    pub agent: Agent<'a>,
    /// The parameters of its load event.
    pub properties: Json,
}

#[derive(Default)]
pub struct Kernel {
    /// 0 if its code object is not known.
    pub id: u64,
    pub group_segment_size: u64,
    pub vector_registers: u64,
    pub accumulation_registers: u64,
    pub scalar_registers: u64,
    /// The parameters of its symbol event.
    pub properties: Json,
    name: KernelName,
    spelling: Spelling,
}

impl Kernel {
    pub fn unknown() -> &'static Self {
        static UNKNOWN: LazyLock<Kernel> = LazyLock::new(Kernel::default);
        &UNKNOWN
    }

    pub fn name(&self) -> &KernelName {
        &self.name
    }

    /// As the user wants kernels' names spelt.
    pub fn formatted_name(&self) -> &str {
        self.spelling.of(&self.name)
    }

    fn of(properties: Json, spelling: Spelling) -> Option<Self> {
        let number = |name| properties[name].as_u64();
        Some(Self {
            id: number("kernel_id")?,
            group_segment_size: number("group_segment_size")?,
            vector_registers: number("arch_vgpr_count")?,
            accumulation_registers: number("accum_vgpr_count")?,
            scalar_registers: number("sgpr_count")?,
            name: properties["kernel_name"]
                .as_str()
                .map(KernelName::of)
                .unwrap_or_default(),
            spelling,
            properties,
        })
    }
}

#[derive(Default)]
pub(super) struct Catalog {
    /// Each with its kind, which is asked for all work.
    agents: FxHashMap<u64, (&'static str, Json)>,
    kernels: FxHashMap<u64, Kernel>,
    /// Most kernels of a library are never launched. Until one is, its properties wait in `symbols`,
    /// at this place and with this length.
    unlaunched: FxHashMap<u64, (u64, usize)>,
    symbols: Spool,
    /// The lists of the agent that comes next.
    agent_parts: serde_json::Map<String, Json>,
    spelling: Spelling,
    agent_index: AgentIndex,
}

impl Catalog {
    pub fn new(presentation: &Presentation) -> Self {
        Self {
            spelling: presentation.spelling,
            agent_index: presentation.agent_index,
            ..Self::default()
        }
    }

    /// The event's one parameter is named after the list.
    pub fn add_agent_part(&mut self, parameters: serde_json::Map<String, Json>) {
        for (list, element) in parameters {
            if let Json::Array(list) = self
                .agent_parts
                .entry(list)
                .or_insert(Json::Array(Vec::new()))
            {
                list.push(element);
            }
        }
    }

    /// Nothing if it is known from an earlier start of ROCr.
    pub fn add_agent(&mut self, mut properties: Json) -> Option<Agent<'_>> {
        let all = properties.as_object_mut()?;
        let Json::Object(record) = all.remove("agent")? else {
            return None;
        };
        all.extend(record);
        all.append(&mut self.agent_parts);
        agent::complete(all);
        let node = properties["logical_node_id"].as_u64()?;
        let is_new = self
            .agents
            .insert(node, (agent::kind_of(&properties), properties))
            .is_none();
        is_new.then(|| self.agent(node))
    }

    pub fn add_kernel(&mut self, text: &[u8]) -> io::Result<Option<Kernel>> {
        let Some(kernel) = Kernel::of(serde_json::from_slice(text)?, self.spelling) else {
            return Ok(None);
        };
        self.unlaunched
            .insert(kernel.id, (self.symbols.append(text)?, text.len()));
        Ok(Some(kernel))
    }

    /// Makes it known to [`Catalog::kernel`].
    pub fn launch(&mut self, id: u64) -> io::Result<&Kernel> {
        if let Some((place, length)) = self.unlaunched.remove(&id) {
            let mut text = vec![0; length];
            self.symbols.read(place, &mut text)?;
            self.kernels.extend(
                Kernel::of(serde_json::from_slice(&text)?, self.spelling).map(|it| (id, it)),
            );
        }
        Ok(self.kernel(id))
    }

    pub fn code_object(&self, properties: Json) -> Option<CodeObject<'_>> {
        Some(CodeObject {
            id: properties["code_object_id"].as_u64()?,
            agent: self.agent(properties["agent"].as_u64()?),
            properties,
        })
    }

    #[inline]
    pub fn agent(&self, node: u64) -> Agent<'_> {
        static NONE: (&str, Json) = (agent::UNKNOWN_KIND, Json::Null);
        let (kind, properties) = self.agents.get(&node).unwrap_or(&NONE);
        Agent {
            node,
            properties,
            kind,
            index: self.agent_index,
        }
    }

    #[inline]
    pub fn kernel(&self, id: u64) -> &Kernel {
        self.kernels.get(&id).unwrap_or_else(|| Kernel::unknown())
    }
}

/// An event's parameters as the text of a JSON object.
#[cold]
pub(super) fn properties_of(event: &Call) -> serde_json::Result<Vec<u8>> {
    let mut text = Vec::new();
    let named = event
        .arguments()
        .filter_map(|it| Some((it.name, Property::of(it.value)?)));
    serde_json::Serializer::new(&mut text).collect_map(named)?;
    Ok(text)
}

struct Property<'a>(Value<'a>);

impl<'a> Property<'a> {
    /// Nothing for a pointer, which means nothing outside the process.
    fn of(value: Value<'a>) -> Option<Self> {
        (!matches!(value, Value::Address(_))).then_some(Self(value))
    }
}

impl Serialize for Property<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Signed(number) | Value::Enum { value: number, .. } => out.serialize_i64(number),
            Value::Unsigned(number) | Value::Address(number) => out.serialize_u64(number),
            Value::Bool(truth) => out.serialize_bool(truth),
            Value::Float(number) => out.serialize_f64(number),
            Value::Text(text) => out.serialize_str(&text.to_string_lossy()),
            Value::Composite(array) if array.members().any(|(name, _)| name.is_none()) => {
                out.collect_seq(array.members().filter_map(|(_, element)| Self::of(element)))
            }
            Value::Composite(record) => {
                out.collect_map(record.members().filter_map(|(name, value)| {
                    Some((name.filter(|name| !name.is_empty())?, Self::of(value)?))
                }))
            }
        }
    }
}
