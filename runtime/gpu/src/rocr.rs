//! The layer's own calls to ROCr. They go to what the tables held before roctap's wrappers, so
//! they stay out of the trace.

use core::ffi::{CStr, c_void};
use std::collections::BTreeMap;

use roctap_generated::hsa::tables::{AmdExtTable, CoreApiTable};
use roctap_generated::hsa::types::*;

use super::{Agent, Times};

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
    pub core: CoreApiTable,
    pub amd: AmdExtTable,
    /// The major version that ROCr gave its AmdExt table.
    pub amd_version: u32,
    pub agents: Vec<Agent>,
    /// Regions and memory pools share their handles.
    owners: BTreeMap<u64, Agent>,
}

/// An iteration callback that appends to the `Vec<T>` at `data`.
pub unsafe extern "C-unwind" fn collect<T>(item: T, data: *mut c_void) -> hsa_status_t {
    // SAFETY: `collected` passes its vector.
    unsafe { (*data.cast::<Vec<T>>()).push(item) };
    HSA_STATUS_SUCCESS
}

/// What `iterate` hands to [`collect`]. Work is done afterwards, since ROCr iterates under locks.
pub fn collected<T>(iterate: impl FnOnce(*mut c_void) -> bool) -> Vec<T> {
    let mut items = Vec::new();
    iterate((&raw mut items).cast());
    items
}

/// What `query` writes through its pointer, or the default if it fails.
pub fn answer<T: Default>(query: impl FnOnce(*mut c_void) -> bool) -> T {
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
    pub unsafe fn open(root: *mut c_void) -> Option<Self> {
        // SAFETY: the caller's promise. A table that could be copied has a version.
        let mut rocr = unsafe {
            let core = CoreApiTable::copy_from_root(root).ok()??;
            let amd = AmdExtTable::copy_from_root(root).ok()??;
            let root = roctap_generated::hsa::tables::HsaApiTable::open(root).ok()?;
            let amd_version = root.table(AmdExtTable::ROOT_OFFSET).cast::<u32>().read();
            Self {
                core,
                amd,
                amd_version,
                agents: Vec::new(),
                owners: BTreeMap::new(),
            }
        };
        rocr.find_agents();
        Some(rocr)
    }

    fn find_agents(&mut self) {
        let (core, amd) = (&self.core, &self.amd);
        // SAFETY: each callback gets a vector of its items, and each attribute is 32 bits wide.
        unsafe {
            for handle in collected(|to| succeeds!(core.hsa_iterate_agents_fn, Some(collect), to)) {
                let number = |attribute| -> u32 {
                    answer(|to| succeeds!(core.hsa_agent_get_info_fn, handle, attribute, to))
                };
                let is_gpu = number(HSA_AGENT_INFO_DEVICE) == HSA_DEVICE_TYPE_GPU.0;
                let agent = Agent {
                    handle,
                    node: number(HSA_AMD_AGENT_INFO_DRIVER_NODE_ID),
                    is_gpu,
                };
                self.agents.push(agent);
                let pools: Vec<hsa_amd_memory_pool_t> = collected(|to| {
                    succeeds!(
                        amd.hsa_amd_agent_iterate_memory_pools_fn,
                        handle,
                        Some(collect),
                        to
                    )
                });
                self.owners
                    .extend(pools.iter().map(|pool| (pool.handle, agent)));
            }
        }
    }

    pub fn agent(&self, handle: hsa_agent_t) -> Option<Agent> {
        self.agents
            .iter()
            .find(|agent| agent.handle.handle == handle.handle)
            .copied()
    }

    pub fn owner(&self, pool: u64) -> Option<Agent> {
        self.owners.get(&pool).copied()
    }

    /// Such as `gfx90a`.
    pub fn agent_name(&self, agent: Agent) -> String {
        let mut name = [0u8; 65];
        let (get_info, to) = (self.core.hsa_agent_get_info_fn, name.as_mut_ptr().cast());
        // SAFETY: the attribute has 64 bytes.
        unsafe { _ = succeeds!(get_info, agent.handle, HSA_AGENT_INFO_NAME, to) };
        CStr::from_bytes_until_nul(&name)
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    pub fn is_running(&self) -> bool {
        let to = &mut 0u16 as *mut u16;
        // SAFETY: the attribute has 16 bits.
        unsafe {
            succeeds!(
                self.core.hsa_system_get_info_fn,
                HSA_SYSTEM_INFO_VERSION_MAJOR,
                to.cast()
            )
        }
    }

    /// The times in a kernel's signal, or without `queue_agent` in a copy's.
    ///
    /// ROCr translates the GPU's ticks to the driver's system clock, which is `CLOCK_BOOTTIME` in
    /// nanoseconds (`GpuAgent::TranslateTime`).
    pub fn times(&self, signal: hsa_signal_t, queue_agent: Option<hsa_agent_t>) -> Option<Times> {
        let mut times = hsa_amd_profiling_dispatch_time_t::default();
        let (amd, to) = (&self.amd, &raw mut times);
        // SAFETY: ROCr checks the handles, and both structs are a start and an end.
        let known = unsafe {
            match queue_agent {
                Some(agent) => succeeds!(
                    amd.hsa_amd_profiling_get_dispatch_time_fn,
                    agent,
                    signal,
                    to
                ),
                None => succeeds!(
                    amd.hsa_amd_profiling_get_async_copy_time_fn,
                    signal,
                    to.cast()
                ),
            }
        };
        known.then_some(Times {
            start: times.start,
            end: times.end,
        })
    }
}
