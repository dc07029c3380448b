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

/// The live ones, by whether they are virtual memory and by their address.
#[derive(Default)]
pub struct Allocations(Mutex<BTreeMap<(bool, u64), Block>>);

#[derive(Clone, Copy, Default)]
struct Block {
    agent: Option<Agent>,
    bytes: u64,
    is_reported: bool,
}

impl Allocations {
    /// `address` reads the address or handle that `call` has given, if that succeeds.
    pub fn allocate<C: Consumer>(
        &self,
        operation: roctap_allocation_operation_t,
        (agent, bytes): (Option<Agent>, u64),
        call: impl FnOnce() -> hsa_status_t,
        address: impl FnOnce() -> u64,
    ) -> hsa_status_t {
        let block = Block {
            agent,
            bytes,
            is_reported: false,
        };
        report::<C>(operation, 0, block, call, |allocation, is_reported| {
            allocation.address = address();
            let key = (operation == ROCTAP_VMEM_ALLOCATE, allocation.address);
            lock(&self.0).insert(
                key,
                Block {
                    is_reported,
                    ..block
                },
            );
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
        let status = report::<C>(
            operation,
            address,
            known.unwrap_or_default(),
            call,
            |_, _| (),
        );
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
    Block {
        agent,
        bytes,
        is_reported,
    }: Block,
    call: impl FnOnce() -> hsa_status_t,
    on_success: impl FnOnce(&mut Allocation, bool),
) -> hsa_status_t {
    let mut allocation = Allocation {
        operation,
        stream_id: streams::current(),
        agent,
        address,
        bytes,
    };
    let begun = errno::preserving(|| C::begin_allocation(&allocation, is_reported));
    let (start, status, end) = (clock::boottime(), call(), clock::boottime());
    errno::preserving(|| {
        let succeeded = status == HSA_STATUS_SUCCESS;
        if succeeded {
            on_success(&mut allocation, begun.is_some());
        }
        if let Some(begun) = begun {
            C::end_allocation(begun, &allocation, Times { start, end }, succeeded);
        }
    });
    status
}
