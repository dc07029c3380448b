//! Allocations and frees.

use std::collections::BTreeMap;

use roctap_generated::Operation;
use roctap_generated::hsa::types::{HSA_STATUS_SUCCESS, hsa_status_t};

use super::events::*;
use super::session::{Session, forward, lock};
use super::{Agent, Allocation, Consumer, Times, hip};
use roctap_os::{clock, errno};

/// The agent and size of each, by whether it is virtual memory and by its address.
pub type LiveAllocations = BTreeMap<(bool, u64), (Option<Agent>, u64)>;

impl<C: Consumer> Session<C> {
    /// # Safety
    /// `call` is the program's, and writes the address or handle to `result` if it succeeds.
    pub unsafe fn allocate(
        &self,
        call: impl Operation<Result = hsa_status_t>,
        operation: roctap_allocation_operation_t,
        (pool, bytes): (u64, usize),
        result: *const u64,
    ) -> hsa_status_t {
        let (agent, bytes) = (self.rocr.owner(pool), bytes as u64);
        let allocation = Allocation {
            operation,
            stream_id: hip::current_stream(),
            agent,
            address: 0,
            bytes,
        };
        // SAFETY: the caller's promise.
        unsafe {
            observe::<C>(call, allocation, |allocation| {
                allocation.address = result.read_unaligned();
                let key = (operation == ROCTAP_VMEM_ALLOCATE, allocation.address);
                lock(&self.allocations).insert(key, (agent, bytes));
            })
        }
    }

    /// # Safety
    /// `call` is the program's.
    pub unsafe fn free(
        &self,
        call: impl Operation<Result = hsa_status_t>,
        operation: roctap_allocation_operation_t,
        address: u64,
    ) -> hsa_status_t {
        let key = (operation == ROCTAP_VMEM_FREE, address);
        // Beforehand, since another thread may be given the address at once.
        let known = errno::preserving(|| lock(&self.allocations).remove(&key));
        let (agent, bytes) = known.unwrap_or_default();
        let allocation = Allocation {
            operation,
            stream_id: hip::current_stream(),
            agent,
            address,
            bytes,
        };
        // SAFETY: the caller's promise.
        let status = unsafe { observe::<C>(call, allocation, |_| ()) };
        if let Some(known) = known.filter(|_| status != HSA_STATUS_SUCCESS) {
            errno::preserving(|| lock(&self.allocations).insert(key, known));
        }
        status
    }
}

unsafe fn observe<C: Consumer>(
    call: impl Operation<Result = hsa_status_t>,
    mut allocation: Allocation,
    on_success: impl FnOnce(&mut Allocation),
) -> hsa_status_t {
    let begun = errno::preserving(|| C::begin_allocation(&allocation));
    let start = clock::boottime();
    // SAFETY: the caller passes the program's call.
    let status = unsafe { forward::<C, _>(call) };
    let (times, succeeded) = (
        Times {
            start,
            end: clock::boottime(),
        },
        status == HSA_STATUS_SUCCESS,
    );
    errno::preserving(|| {
        if succeeded {
            on_success(&mut allocation);
        }
        if let Some(begun) = begun {
            C::end_allocation(begun, &allocation, times, succeeded);
        }
    });
    status
}
