//! Asynchronous copies.

use roctap_generated::gpu::types::ROCTAP_COPY_HOST_TO_HOST;
use roctap_generated::hsa::{args, types::*};
use roctap_os::errno;

use crate::activity::MemoryCopy;
use crate::consumer::{Consumer, Kind};
use crate::direction::{End, describe_copy};
use crate::reporter::RocrTracker;
use crate::rocr::Rocr;
use crate::tracking::{Access, Signal, Submitted};
use crate::{critical, streams};

/// Starts a copy through `start`, which gets the completion signal to use. `describe` tells what
/// is copied.
pub fn start_copy<C: Consumer>(
    tracker: &RocrTracker<C>,
    mut signal: hsa_signal_t,
    describe: impl FnOnce(&Rocr) -> Option<MemoryCopy>,
    start: impl FnOnce(hsa_signal_t) -> hsa_status_t,
) -> hsa_status_t {
    let submitted = errno::preserving(|| {
        let copy = describe(tracker.context.runtime);
        submit(tracker, copy.as_slice(), &mut signal)
    });
    conclude(tracker, submitted, start(signal))
}

/// Each operation gets a signal of its own, if they share one.
///
/// # Safety
/// `call` has the program's arguments.
pub unsafe fn start_batch<C: Consumer>(
    tracker: &RocrTracker<C>,
    call: args::hsa_amd_memory_async_batch_copy,
    start: impl FnOnce(args::hsa_amd_memory_async_batch_copy) -> hsa_status_t,
) -> hsa_status_t {
    const KNOWN_VERSION: u16 = 1;
    // SAFETY: a batch is null or has that many operations, whose first field is the version.
    let mut operations = unsafe {
        if call.num_copy_ops == 0
            || call
                .copy_ops
                .as_ref()
                .is_none_or(|it| it.version != KNOWN_VERSION)
        {
            return start(call);
        }
        core::slice::from_raw_parts(call.copy_ops, call.num_copy_ops as usize).to_vec()
    };
    let submit_each = |operation: &mut hsa_amd_memory_copy_op_t| {
        // SAFETY: it is one of the program's operations.
        let copies = unsafe { describe_operation(tracker.context.runtime, operation) };
        submit(tracker, &copies, &mut operation.completion_signal)
    };
    let submitted: Vec<_> =
        errno::preserving(|| operations.iter_mut().filter_map(submit_each).collect());
    let copy_ops = operations.as_ptr();
    let status = start(args::hsa_amd_memory_async_batch_copy { copy_ops, ..call });
    conclude(tracker, submitted, status)
}

/// May replace `signal`.
fn submit<C: Consumer>(
    tracker: &RocrTracker<C>,
    copies: &[MemoryCopy],
    signal: &mut hsa_signal_t,
) -> Option<Submitted> {
    if copies.is_empty() || signal.handle == 0 || critical::section(|| ()).is_none() {
        return None;
    }
    let work = C::wants(Kind::Copies).then(|| C::copy(copies)).flatten();
    let access = match copies[0].direction() {
        ROCTAP_COPY_HOST_TO_HOST => Access::HostCopy,
        _ => Access::Editable,
    };
    let submitted = tracker.submit_copy(work, Signal(signal.handle), access)?;
    signal.handle = submitted.substitute.map_or(signal.handle, |own| own.0);
    Some(submitted)
}

fn conclude<C: Consumer>(
    tracker: &RocrTracker<C>,
    submitted: impl IntoIterator<Item = Submitted>,
    status: hsa_status_t,
) -> hsa_status_t {
    errno::preserving(|| {
        for refused in submitted
            .into_iter()
            .filter(|_| status != HSA_STATUS_SUCCESS)
        {
            tracker.refuse_copy(&refused);
        }
        tracker.context.observer.delivery.wait_for_room();
    });
    status
}

pub fn describe_bytes(
    rocr: &Rocr,
    ends: [(u64, hsa_agent_t); 2],
    bytes: u64,
) -> Option<MemoryCopy> {
    let ends = ends.map(|(address, agent)| (address, rocr.agent(agent)));
    describe_copy(rocr, ends, bytes, streams::current())
}

/// # Safety
/// `call` has the program's arguments.
pub unsafe fn describe_rectangle(
    rocr: &Rocr,
    call: &args::hsa_amd_memory_async_copy_rect,
) -> Option<MemoryCopy> {
    // SAFETY: each of these is null or leads to one value.
    let (from, to, range) =
        unsafe { (call.src.as_ref()?, call.dst.as_ref()?, call.range.as_ref()?) };
    let bytes = (u64::from(range.x) * u64::from(range.y)).saturating_mul(range.z.into());
    let ends = [from, to].map(|end| (end.base as u64, None));
    describe_copy(rocr, ends, bytes, streams::current())
}

/// A swap is a copy each way. An indirect end's address is only known to the copy engine, so it
/// is taken to be with the agent that the program names.
///
/// # Safety
/// The lists of `operation` are null, or as long as it says.
unsafe fn describe_operation(rocr: &Rocr, operation: &hsa_amd_memory_copy_op_t) -> Vec<MemoryCopy> {
    let kind = hsa_amd_memory_copy_op_type_t(operation.r#type.into());
    let (is_list, count) = (operation.num_entries > 0, operation.num_entries.max(1));
    let is_broadcast = kind == HSA_AMD_MEMORY_COPY_OP_LINEAR_BROADCAST;
    // SAFETY: every member of these unions is one 64-bit word, or two for the sizes.
    let (source, source_agent, destination_agent, destination, [size, size_back]) = unsafe {
        (
            operation.anon0.src as u64,
            operation.anon1.src_agent,
            operation.anon2.dst_agent.handle,
            operation.anon3.dst as u64,
            [
                operation.anon4.anon1.src_size,
                operation.anon4.anon1.dst_size,
            ]
            .map(|it| it as u64),
        )
    };
    let mut copies = Vec::new();
    for position in 0..usize::from(count) {
        let entry = |field: u64, is_list: bool| match is_list {
            // SAFETY: the field is a list of words with an entry at this position, unless it is null.
            true if field != 0 => unsafe { (field as *const u64).add(position).read() },
            _ => field,
        };
        let is_own = is_list && !is_broadcast;
        let handle = entry(destination_agent, is_list);
        let from: End = (entry(source, is_own), rocr.agent(source_agent));
        let to: End = (
            entry(destination, is_list),
            rocr.agent(hsa_agent_t { handle }),
        );
        let (bytes, stream_id) = (entry(size, is_own), streams::current());
        let copy = describe_copy(rocr, [from, to], bytes, stream_id);
        copies.extend(match kind {
            HSA_AMD_MEMORY_COPY_OP_LINEAR_INDIRECT_SRC => copy.map(|it| it.between(from.1, None)),
            HSA_AMD_MEMORY_COPY_OP_LINEAR_INDIRECT_DST => copy.map(|it| it.between(None, to.1)),
            HSA_AMD_MEMORY_COPY_OP_LINEAR_INDIRECT_SRCDST => {
                copy.map(|it| it.between(from.1, to.1))
            }
            _ => copy,
        });
        if kind == HSA_AMD_MEMORY_COPY_OP_LINEAR_SWAP {
            let bytes = if is_list { bytes } else { size_back };
            copies.extend(describe_copy(rocr, [to, from], bytes, stream_id));
        }
    }
    copies
}
