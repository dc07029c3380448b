//! The layer's own calls to ROCr. They go to what the tables held before roctap's wrappers, so
//! they stay out of the trace.

use core::ffi::{CStr, c_void};
use core::ops::Range;
use core::ptr::null_mut;
use std::collections::BTreeMap;

use roctap_generated::hsa::tables::{AmdExtTable, CoreApiTable};
use roctap_generated::hsa::types::*;

use roctap_os::elf;

use super::Imports;
use crate::activity::Agent;

/// Calls a function of a table, and tells whether it is there and succeeded.
macro_rules! succeeds {
    ($function:expr $(, $argument:expr)* $(,)?) => {
        $function.is_some_and(|function| {
            function($($argument),*) == roctap_generated::hsa::types::HSA_STATUS_SUCCESS
        })
    };
}
pub(super) use succeeds;

pub struct Rocr {
    pub(super) core: CoreApiTable,
    pub(super) amd: AmdExtTable,
    /// The addresses of ROCr's own functions.
    pub(super) code: Range<usize>,
    pub imports: Imports,
    pub(super) agents: Vec<Agent>,
    /// Regions and memory pools share their handles.
    pool_owners: BTreeMap<u64, Agent>,
    /// Of the clock on which ROCr gives times.
    pub(super) ticks_per_second: u64,
    /// Called for each packet of a format that roctap does not know, with its first 32 bits.
    pub(super) on_unknown_packet: fn(u32),
}

/// An iteration callback that appends to the `Vec<T>` at `data`.
pub(super) unsafe extern "C-unwind" fn collect<T>(item: T, data: *mut c_void) -> hsa_status_t {
    // SAFETY: `collected` passes its vector.
    unsafe { (*data.cast::<Vec<T>>()).push(item) };
    HSA_STATUS_SUCCESS
}

/// What `iterate` hands to [`collect`]. Work is done afterwards, since ROCr iterates under locks.
pub(super) fn collected<T>(iterate: impl FnOnce(*mut c_void) -> bool) -> Vec<T> {
    let mut items = Vec::new();
    iterate((&raw mut items).cast());
    items
}

/// What `query` writes through its pointer, or the default if it fails.
pub(super) fn answer<T: Default>(query: impl FnOnce(*mut c_void) -> bool) -> T {
    let mut value = T::default();
    if query((&raw mut value).cast()) {
        value
    } else {
        T::default()
    }
}

impl Rocr {
    /// # Safety
    /// `root` is the table of a running ROCr.
    pub unsafe fn open(root: *mut c_void, on_unknown_packet: fn(u32)) -> Option<Self> {
        // SAFETY: a running ROCr's tables are as large as they say, and the attribute has 64 bits.
        let mut rocr = unsafe {
            let core = CoreApiTable::copy_from_root(root).ok()??;
            let attribute = HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY;
            Self {
                ticks_per_second: answer(|to| {
                    succeeds!(core.hsa_system_get_info_fn, attribute, to)
                }),
                core,
                amd: AmdExtTable::copy_from_root(root).ok()??,
                code: elf::with_object_at(root as usize, |it| it.code())
                    .flatten()
                    .unwrap_or_default(),
                imports: Imports::default(),
                agents: Vec::new(),
                pool_owners: BTreeMap::new(),
                on_unknown_packet,
            }
        };
        rocr.find_agents();
        Some(rocr)
    }

    fn find_agents(&mut self) {
        let (core, amd) = (&self.core, &self.amd);
        // SAFETY: each callback gets a vector of its items, and the attribute is 32 bits wide.
        unsafe {
            for handle in collected(|to| succeeds!(core.hsa_iterate_agents_fn, Some(collect), to)) {
                let get_info = core.hsa_agent_get_info_fn;
                let device: u32 =
                    answer(|to| succeeds!(get_info, handle, HSA_AGENT_INFO_DEVICE, to));
                let agent = Agent {
                    handle,
                    node: crate::agents::number_of(core, handle),
                    is_gpu: device == HSA_DEVICE_TYPE_GPU.0,
                };
                self.agents.push(agent);
                let iterate = amd.hsa_amd_agent_iterate_memory_pools_fn;
                let pools: Vec<hsa_amd_memory_pool_t> =
                    collected(|to| succeeds!(iterate, handle, Some(collect), to));
                (self.pool_owners).extend(pools.iter().map(|pool| (pool.handle, agent)));
            }
        }
    }

    pub fn agent(&self, handle: hsa_agent_t) -> Option<Agent> {
        let mut agents = self.agents.iter().copied();
        agents.find(|agent| agent.handle.handle == handle.handle)
    }

    pub fn first_processor(&self) -> Option<Agent> {
        self.agents.iter().copied().find(|agent| !agent.is_gpu)
    }

    pub fn owner_of_pool(&self, pool: u64) -> Option<Agent> {
        self.pool_owners.get(&pool).copied()
    }

    /// The agent in whose memory `address` lies. Pageable memory has none.
    pub fn owner_of_address(&self, address: u64) -> Option<Agent> {
        let mut info = hsa_amd_pointer_info_t {
            size: size_of::<hsa_amd_pointer_info_t>() as u32,
            ..Default::default()
        };
        let (get_info, address) = (self.amd.hsa_amd_pointer_info_fn, address as *const c_void);
        // SAFETY: ROCr only looks the address up, and writes no more than the stated size.
        let is_known =
            unsafe { succeeds!(get_info, address, &mut info, None, null_mut(), null_mut()) };
        match info.r#type {
            HSA_EXT_POINTER_TYPE_UNKNOWN => None,
            HSA_EXT_POINTER_TYPE_LOCKED => {
                let owner = self.agent(info.agentOwner).filter(|agent| !agent.is_gpu);
                owner.or(self.first_processor())
            }
            _ => self.agent(info.agentOwner).filter(|_| is_known),
        }
    }

    /// Such as `gfx90a`.
    pub(super) fn agent_name(&self, agent: Agent) -> String {
        let mut name = [0u8; 65];
        let (get_info, to) = (self.core.hsa_agent_get_info_fn, name.as_mut_ptr().cast());
        // SAFETY: the attribute has 64 bytes.
        unsafe { _ = succeeds!(get_info, agent.handle, HSA_AGENT_INFO_NAME, to) };
        let name = CStr::from_bytes_until_nul(&name).unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    pub fn is_running(&self) -> bool {
        let (get_info, mut version) = (self.core.hsa_system_get_info_fn, 0u16);
        // SAFETY: the attribute has 16 bits.
        unsafe {
            succeeds!(
                get_info,
                HSA_SYSTEM_INFO_VERSION_MAJOR,
                (&raw mut version).cast()
            )
        }
    }

    /// The copy engines then write times into completion signals.
    pub fn profile_copies(&self) {
        // SAFETY: it takes only a flag.
        unsafe { _ = succeeds!(self.amd.hsa_amd_profiling_async_copy_enable_fn, true) };
    }
}
