//! Asynchronous copies.

use roctap_generated::hsa::{args, types::*};

use super::events::*;
use super::flights::{Boarding, COPIES};
use super::session::{Session, forward};
use super::signal::Signal;
use super::{Agent, Consumer, Kind, MemoryCopy, Outcome, hip};
use roctap_os::errno;

/// One end of a copy: its agent, unless ROCr will refuse that, and its address.
type End = (Option<Agent>, u64);

impl<C: Consumer> Session<C> {
    /// `ends` are the source's and the destination's agent and address. `start` starts the copy
    /// with a completion signal.
    ///
    /// # Safety
    /// `signal` is what the program passed.
    pub unsafe fn copy_bytes(
        &self,
        ends: [(hsa_agent_t, u64); 2],
        bytes: usize,
        signal: hsa_signal_t,
        start: impl FnOnce(hsa_signal_t) -> hsa_status_t,
    ) -> hsa_status_t {
        let [source, destination] = ends.map(|(agent, address)| (self.rocr.agent(agent), address));
        // SAFETY: the caller's promise.
        unsafe { self.copy(describe(source, destination, bytes as u64), signal, start) }
    }

    /// # Safety
    /// The arguments are the program's.
    pub unsafe fn copy_box(&self, call: args::hsa_amd_memory_async_copy_rect) -> hsa_status_t {
        // It names only the GPU. The host's end counts as the first processor's.
        let host = self.rocr.agents.iter().find(|agent| !agent.is_gpu).copied();
        let gpu = self.rocr.agent(call.copy_agent);
        let from = if call.dir == hsaHostToDevice {
            host
        } else {
            gpu
        };
        let to = if call.dir == hsaDeviceToHost {
            host
        } else {
            gpu
        };
        // SAFETY: the caller's promise.
        unsafe {
            let copy = call
                .src
                .as_ref()
                .zip(call.dst.as_ref())
                .zip(call.range.as_ref())
                .and_then(|((src, dst), range)| {
                    let bytes =
                        (u64::from(range.x) * u64::from(range.y)).saturating_mul(range.z.into());
                    describe((from, src.base as u64), (to, dst.base as u64), bytes)
                });
            self.copy(copy, call.completion_signal, |completion_signal| {
                forward::<C, _>(args::hsa_amd_memory_async_copy_rect {
                    completion_signal,
                    ..call
                })
            })
        }
    }

    unsafe fn copy(
        &self,
        copy: Option<MemoryCopy>,
        handle: hsa_signal_t,
        start: impl FnOnce(hsa_signal_t) -> hsa_status_t,
    ) -> hsa_status_t {
        // SAFETY: ROCr reads it too, and `destroy_signal` makes the flights forget it in time.
        let Some((copy, signal)) = copy.zip(unsafe { Signal::new(handle) }) else {
            return start(handle);
        };
        let is_traced = C::wants(Kind::Copies) && signal.stamps().is_some();
        let Some(work) = errno::preserving(|| is_traced.then(|| C::copy(&copy))).flatten() else {
            self.with_state(|state| state.flights.reuse(&self.rocr, signal));
            return start(handle);
        };
        // Older releases do not stamp the signal of a copy from host to host.
        let may_borrow = copy.direction != ROCTAP_COPY_HOST_TO_HOST;
        let boarding = Boarding {
            lane: COPIES,
            position: 0,
            signal: Some(signal),
            may_borrow,
        };
        self.watcher.expect();
        let route = match self.with_state(|state| state.flights.board(&self.rocr, boarding, work)) {
            Some(Ok(route)) => route,
            Some(Err(work)) => {
                self.give_up(work);
                return start(handle);
            }
            None => return start(handle),
        };
        let status = start(route.substitute.map_or(handle, Signal::handle));
        if status != HSA_STATUS_SUCCESS {
            self.with_state(|state| {
                state
                    .flights
                    .land_ticket(&self.rocr, route.ticket, Some(Outcome::Refused))
            });
        } else if route.substitute.is_some() {
            self.unblock_soon();
        }
        status
    }
}

/// Nothing for an empty copy, which ROCr accepts without ever lowering its signal.
fn describe(source: End, destination: End, bytes: u64) -> Option<MemoryCopy> {
    let (source_agent, destination_agent) = (source.0?, destination.0?);
    let direction = match (source_agent.is_gpu, destination_agent.is_gpu) {
        (false, false) => ROCTAP_COPY_HOST_TO_HOST,
        (false, true) => ROCTAP_COPY_HOST_TO_DEVICE,
        (true, false) => ROCTAP_COPY_DEVICE_TO_HOST,
        (true, true) => ROCTAP_COPY_DEVICE_TO_DEVICE,
    };
    (bytes > 0).then(|| MemoryCopy {
        direction,
        stream_id: hip::current_stream(),
        source_agent,
        destination_agent,
        source: source.1,
        destination: destination.1,
        bytes,
    })
}
