//! A processor or a GPU, with its properties as rocprofv3's files have them.

use std::fmt;

use serde_json::{Map, Value as Json, json};

use crate::presentation::AgentIndex;

/// The bit-fields of the driver's words, from the lowest bit, by the property that holds the word.
const BIT_FIELDS: [(&str, &str); 6] = [
    ("fw_version", "uCode:10 Major:6 Minor:8 Stepping:8"),
    ("sdma_fw_version", "uCodeSDMA:10 uCodeRes:10"),
    (
        "capability",
        "HotPluggable HSAMMUPresent SharedWithGraphics QueueSizePowerOfTwo QueueSize32bit QueueIdleEvent \
         VALimit WatchPointsSupported WatchPointsTotalBits:4 DoorbellType:2 AQLQueueDoubleMap \
         DebugTrapSupported WaveLaunchTrapOverrideSupported WaveLaunchModeSupported \
         PreciseMemoryOperationsSupported DEPRECATED_SRAM_EDCSupport Mem_EDCSupport RASEventNotify \
         ASICRevision:4 SRAM_EDCSupport SVMAPISupported CoherentHostAccess DebugSupportedFirmware",
    ),
    ("mem_banks.flags", "HotPluggable NonVolatile"),
    ("caches.type", "Data Instruction CPU HSACU"),
    (
        "io_links.flags",
        "Override NonCoherent NoAtomics32bit NoAtomics64bit NoPeerToPeerDMA",
    ),
];

pub(super) const UNKNOWN_KIND: &str = "UNK";

#[derive(Clone, Copy)]
pub struct Agent<'a> {
    /// The logical node number, by which the trace names it.
    pub node: u64,
    /// The fields of its `rocprofiler_agent_v0_t`, or null if the trace lacks them.
    pub properties: &'a Json,
    pub(super) kind: &'static str,
    pub(super) index: AgentIndex,
}

/// As rocprofv3 names it, such as `Agent 2`.
impl fmt::Display for Agent<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (word, number) = self.numbered();
        write!(out, "{word} {number}")
    }
}

impl<'a> Agent<'a> {
    #[inline]
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    pub fn text(&self, property: &str) -> &'a str {
        self.properties[property].as_str().unwrap_or_default()
    }

    fn number(&self, property: &str) -> u64 {
        self.properties[property].as_u64().unwrap_or(self.node)
    }

    #[inline]
    pub fn numbered(&self) -> (&'static str, u64) {
        match self.index {
            AgentIndex::Absolute => ("Agent", self.number("node_id")),
            AgentIndex::Relative => ("Agent", self.node),
            AgentIndex::TypeRelative => (self.kind(), self.number("logical_node_type_id")),
        }
    }

    /// Such as `GPU 0`.
    pub fn short_name(&self) -> String {
        format!("{} {}", self.kind(), self.number("logical_node_type_id"))
    }

    /// A GPU also has its product and its PCI address, which no variable renumbers.
    pub fn full_name(&self) -> String {
        let names = [self.text("product_name"), self.text("name")];
        match names
            .into_iter()
            .find(|name| !name.is_empty() && self.kind() == "GPU")
        {
            None => self.short_name(),
            Some(product) => {
                let (domain, place) = (self.number("domain"), self.number("location_id"));
                let (bus, device, function) = (place >> 8, place >> 3 & 31, place & 7);
                format!(
                    "{} ({product}, {domain:04x}:{bus:02x}:{device:02x}.{function})",
                    self.short_name()
                )
            }
        }
    }
}

pub(super) fn kind_of(properties: &Json) -> &'static str {
    match properties["type"].as_u64() {
        Some(1) => "CPU",
        Some(2) => "GPU",
        _ => UNKNOWN_KIND,
    }
}

/// Adds what AMD's readers need to the stored properties, which include the agent's lists.
pub(super) fn complete(properties: &mut Map<String, Json>) {
    for (path, fields) in BIT_FIELDS {
        let Some((list, member)) = path.split_once('.') else {
            properties
                .get_mut(path)
                .into_iter()
                .for_each(|word| name_bits(word, fields));
            continue;
        };
        let elements = properties.entry(list).or_insert(json!([])).as_array_mut();
        let words = elements
            .into_iter()
            .flatten()
            .filter_map(|it| it.get_mut(member));
        words.for_each(|word| name_bits(word, fields));
    }
    let is_gpu = properties.get("type") == Some(&json!(2));
    let index = properties
        .get("logical_node_type_id")
        .filter(|_| is_gpu)
        .cloned();
    properties.insert("gpu_index".into(), index.unwrap_or(json!(-1)));
    // Format 1 does not store it, and then no agent is taken for hidden.
    let mut visibility = json!({"Value": properties.remove("visibility").unwrap_or(json!(0b1111))});
    name_bits(&mut visibility, "hsa hip rccl rocdecode");
    properties.insert("runtime_visibility".into(), visibility);
}

/// `word` is an object whose one member is the whole word.
fn name_bits(word: &mut Json, fields: &str) {
    let Some(members) = word.as_object_mut().filter(|it| it.len() == 1) else {
        return;
    };
    let mut rest = members.values().find_map(Json::as_u64).unwrap_or(0);
    for field in fields.split(' ') {
        let (name, width) = field.split_once(':').unwrap_or((field, "1"));
        let width: u32 = width.parse().unwrap_or(1);
        members.insert(name.into(), (rest & ((1 << width) - 1)).into());
        rest >>= width;
    }
}
