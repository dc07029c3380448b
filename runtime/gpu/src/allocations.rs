//! Allocations and frees.

use std::collections::BTreeMap;
use std::sync::Mutex;

use roctap_generated::gpu::types::*;
use roctap_generated::hsa::types::{HSA_STATUS_SUCCESS, hsa_status_t};
use roctap_os::sync::lock;
use roctap_os::{clock, errno};

use crate::activity::{Agent, Allocation, Times};
use crate::consumer::Consumer;
use crate::streams;

/// The agent and size of each live one, by whether it is virtual memory and by its address.
#[derive(Default)]
pub struct Allocations(Mutex<BTreeMap<(bool, u64), Owned>>);

type Owned = (Option<Agent>, u64);

impl Allocations {
    /// `address` reads the address or handle that `call` has given, if that succeeds.
    pub fn allocate<C: Consumer>(
        &self,
        operation: roctap_allocation_operation_t,
        (agent, bytes): Owned,
        call: impl FnOnce() -> hsa_status_t,
        address: impl FnOnce() -> u64,
    ) -> hsa_status_t {
        report::<C>(operation, 0, (agent, bytes), call, |allocation| {
            allocation.address = address();
            let key = (operation == ROCTAP_VMEM_ALLOCATE, allocation.address);
            lock(&self.0).insert(key, (agent, bytes));
        })
    }

    pub fn free<C: Consumer>(
        &self,
        operation: roctap_allocation_operation_t,
        address: u64,
        call: impl FnOnce() -> hsa_status_t,
    ) -> hsa_status_t {
        if address == 0 {
            return call();
        }
        let key = (operation == ROCTAP_VMEM_FREE, address);
        // Beforehand, since another thread may be given the address at once.
        let known = errno::preserving(|| lock(&self.0).remove(&key));
        let status = report::<C>(operation, address, known.unwrap_or_default(), call, |_| ());
        if let Some(known) = known.filter(|_| status != HSA_STATUS_SUCCESS) {
            errno::preserving(|| lock(&self.0).insert(key, known));
        }
        status
    }

    pub fn clear(&self) {
        lock(&self.0).clear();
    }
}

fn report<C: Consumer>(
    operation: roctap_allocation_operation_t,
    address: u64,
    (agent, bytes): Owned,
    call: impl FnOnce() -> hsa_status_t,
    on_success: impl FnOnce(&mut Allocation),
) -> hsa_status_t {
    let mut allocation = Allocation {
        operation,
        stream_id: streams::current(),
        agent,
        address,
        bytes,
    };
    let begun = errno::preserving(|| C::begin_allocation(&allocation));
    let (start, status, end) = (clock::boottime(), call(), clock::boottime());
    errno::preserving(|| {
        let succeeded = status == HSA_STATUS_SUCCESS;
        if succeeded {
            on_success(&mut allocation);
        }
        if let Some(begun) = begun {
            C::end_allocation(begun, &allocation, Times { start, end }, succeeded);
        }
    });
    status
}
