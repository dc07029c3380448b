//! What kind of queue a handle stands for.

use core::ptr::null_mut;

use roctap_generated::hsa::types::*;

use super::calls::{Rocr, answer, succeeds};
use super::memory::hardware_queue_of;
use crate::activity::Agent;
use crate::tracking::{Ring, Signal};

const KERNEL_DISPATCH_FEATURE: u32 = 1;
/// Where an `amd_queue_t` (amd_hsa_queue.h) tells the GPU the place of its read index, and that place.
const READ_INDEX_OFFSET: (usize, u32) = (136, 128);
const COOPERATIVE: hsa_queue_type32_t = 2;

/// # Safety
/// `queue` is null or exists.
#[inline]
pub unsafe fn doorbell_of(queue: *const hsa_queue_t) -> Option<Signal> {
    // SAFETY: ROCr never changes this field of a queue that exists.
    let handle = unsafe { queue.as_ref() }?.doorbell_signal.handle;
    (handle != 0).then_some(Signal(handle))
}

impl Rocr {
    /// Readies a queue for tracing. There is no ring for one that runs no kernels, and an error
    /// says why its kernels cannot be traced. `agent` is known if its creation was seen.
    ///
    /// # Safety
    /// `queue` exists.
    pub unsafe fn profile_queue(
        &self,
        queue: *const hsa_queue_t,
        agent: Option<hsa_agent_t>,
        queue_id: impl FnOnce() -> u64,
    ) -> Result<Option<Ring>, &'static str> {
        let get_info = self.amd.hsa_amd_queue_get_info_fn;
        // SAFETY: the queue exists, and so do its doorbell and the queue that it may stand for.
        // Each attribute goes to a value of its size.
        unsafe {
            let (public, doorbell) = (*queue, Signal((*queue).doorbell_signal.handle));
            let hardware = hardware_queue_of(doorbell);
            let queue = hardware.unwrap_or(queue.cast_mut());
            let is_laid_out =
                || queue.byte_add(READ_INDEX_OFFSET.0).cast::<u32>().read() == READ_INDEX_OFFSET.1;
            // A soft queue is consumed by the program itself, and ROCr aborts if asked about one.
            if agent.is_none() && !is_laid_out() {
                return Ok(None);
            }
            let engine: u32 =
                answer(|to| succeeds!(get_info, queue, HSA_AMD_QUEUE_INFO_ENGINE_TYPE, to));
            let runs_kernels = public.features & KERNEL_DISPATCH_FEATURE != 0
                && engine == HSA_AMD_QUEUE_ENGINE_COMPUTE.0
                && public.size.is_power_of_two();
            if !runs_kernels {
                return Ok(None);
            }
            let asked = || answer(|to| succeeds!(get_info, queue, HSA_AMD_QUEUE_INFO_AGENT, to));
            let agent = match self.agent(agent.unwrap_or_else(asked)) {
                Some(agent) if agent.is_gpu => agent,
                None => self.only_gpu().ok_or(
                    "ROCr before 6.2 does not tell which GPU it belongs to; load the tool before the \
                     program creates its queues",
                )?,
                Some(_) => return Ok(None),
            };
            let owner = self.owner_of_address(public.base_address as u64);
            if owner.is_some_and(|owner| owner.is_gpu) {
                return Err(
                    "its ring is in device memory, which the host cannot reliably read; \
                            unset HSA_ALLOCATE_QUEUE_DEV_MEM, or whichever setting put it there",
                );
            }
            // The packet processor then writes times into completion signals, and does no more.
            _ = succeeds!(self.amd.hsa_amd_profiling_set_profiler_enabled_fn, queue, 1);
            Ok(Some(Ring {
                queue_id: queue_id(),
                agent,
                queue: queue as usize,
                packets: public.base_address as usize,
                size: public.size.into(),
                doorbell,
                is_direct: hardware.is_some() && is_laid_out() && self.has_own_queue_functions(),
            }))
        }
    }

    /// Whether no tool has wrapped them.
    fn has_own_queue_functions(&self) -> bool {
        let core = &self.core;
        let functions = [
            core.hsa_queue_load_write_index_scacquire_fn
                .map(|it| it as usize),
            core.hsa_queue_add_write_index_screlease_fn
                .map(|it| it as usize),
            core.hsa_signal_store_screlease_fn.map(|it| it as usize),
        ];
        functions
            .into_iter()
            .all(|it| it.is_some_and(|it| self.code.contains(&it)))
    }

    fn only_gpu(&self) -> Option<Agent> {
        let mut gpus = self.agents.iter().copied().filter(|agent| agent.is_gpu);
        gpus.next().filter(|_| gpus.next().is_none())
    }

    /// ROCr gives all users of a GPU's cooperative queue the same one, and counts them. This adds
    /// a user that never leaves, and tells whether the queue is of that kind.
    ///
    /// # Safety
    /// The ring's queue exists.
    pub unsafe fn keep_if_cooperative(&self, ring: &Ring) -> bool {
        let (create, agent, mut same) =
            (self.core.hsa_queue_create_fn, ring.agent.handle, null_mut());
        // SAFETY: the queue exists, and ROCr writes a handle to `same`.
        unsafe {
            (*(ring.queue as *const hsa_queue_t)).r#type == COOPERATIVE
                && succeeds!(
                    create,
                    agent,
                    ring.size as u32,
                    COOPERATIVE,
                    None,
                    null_mut(),
                    0,
                    0,
                    &mut same
                )
        }
    }
}
