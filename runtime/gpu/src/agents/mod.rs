//! The processors and GPUs that the process can use, as tools and reports see them.

mod driver;
mod drm;
mod runtime;
mod topology;
mod visibility;

use core::ffi::c_char;
use std::ffi::CString;
use std::sync::OnceLock;

use roctap_generated::hsa::tables::CoreApiTable;
use roctap_generated::hsa::types::hsa_agent_t;
use roctap_generated::rocprofiler_sdk::types::rocprofiler_agent_v0_t;

pub type Agent = rocprofiler_agent_v0_t;

const FIRST_HANDLE: u64 = 0x4000;

/// The agents that were known at some time. Tools keep pointers into a list, so it never changes:
/// a longer one follows it.
#[derive(Default)]
struct List {
    agents: Vec<Agent>,
    /// The number that ROCr gives the node of each.
    rocr_nodes: Vec<u32>,
    longer: OnceLock<Box<List>>,
}

// SAFETY: an agent points only to data that is never changed or freed.
unsafe impl Send for List {}
// SAFETY: nothing is written through an agent's pointers.
unsafe impl Sync for List {}

impl List {
    fn latest() -> &'static Self {
        static FIRST: OnceLock<List> = OnceLock::new();
        let mut list = FIRST.get_or_init(|| roctap_os::errno::preserving(Self::from_driver));
        while let Some(longer) = list.longer.get() {
            list = longer;
        }
        list
    }

    fn from_driver() -> Self {
        let mut list = Self::default();
        for (agent, rocr_node) in driver::read_all().into_iter().zip(0..) {
            list.push(agent, rocr_node);
        }
        visibility::apply_rocrs_filter(&mut list.agents);
        list
    }

    fn push(&mut self, agent: Agent, rocr_node: u32) {
        let position = self.agents.len();
        let of_its_type = self.agents.iter().filter(|it| it.r#type == agent.r#type);
        let mut agent = Agent {
            size: size_of::<Agent>() as u64,
            logical_node_id: position as i32,
            logical_node_type_id: of_its_type.count() as i32,
            ..agent
        };
        agent.id.handle = FIRST_HANDLE + position as u64;
        self.agents.push(agent);
        self.rocr_nodes.push(rocr_node);
    }

    fn extended(&self, agent: Agent, rocr_node: u32) -> Self {
        let mut list = Self {
            agents: self.agents.clone(),
            rocr_nodes: self.rocr_nodes.clone(),
            longer: OnceLock::new(),
        };
        list.push(agent, rocr_node);
        visibility::show_last(&mut list.agents);
        list
    }
}

/// What the driver lists, followed by the agents that [`number_of`] has added. Takes no lock after
/// the first call.
pub fn all() -> &'static [Agent] {
    &List::latest().agents
}

/// The position in [`all`] of an agent of a running ROCr, whose functions are in `core`.
///
/// One that the driver does not list is added, as ROCr describes it. Under WSL, which has no
/// `/sys/class/kfd`, that is every agent. Ask in ROCr's order, which is also HIP's.
pub fn number_of(core: &CoreApiTable, agent: hsa_agent_t) -> u32 {
    let answers = runtime::Answers { core, agent };
    let (node, kind) = (answers.node(), answers.kind());
    loop {
        let list = List::latest();
        let mut known = list.agents.iter().zip(&list.rocr_nodes);
        // An APU's processor and GPU may share a node, and an NPU's driver counts its own from 0.
        if let Some(position) = known.position(|(it, &its)| (its, it.r#type) == (node, kind)) {
            return position as u32;
        }
        list.longer
            .get_or_init(|| Box::new(list.extended(answers.describe(), node)));
    }
}

fn keep(text: &str) -> *const c_char {
    CString::new(text).unwrap_or_default().into_raw()
}
