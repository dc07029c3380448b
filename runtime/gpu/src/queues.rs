//! Kernel dispatches, through ROCr's intercept queues.
//!
//! An intercept queue gives the program a ring in host memory. At each doorbell ROCr passes the
//! valid packets, in order and under the queue's lock, to `intercept`, and copies what that writes
//! to the hardware's ring. Headers are never changed, so barrier bits and fences stay the program's.

use core::ffi::c_void;
use core::ops::Range;
use core::ptr::NonNull;
use std::sync::Once;

use roctap_generated::hsa::{args, types::*};
use smallvec::SmallVec;

use super::flights::Boarding;
use super::packet::{self, Packet};
use super::reservations::{Reservation, Reservations};
use super::rocr::succeeds;
use super::session::{Session, State, forward};
use super::signal::Signal;
use super::throttle::Pause;
use super::{Agent, Consumer, Dispatch, hip};
use roctap_os::{errno, loader};

/// How far the watcher may fall behind a queue before launches wait for it. This bounds memory.
const MAX_BACKLOG: usize = 2048;
const HSA_QUEUE_TYPE_COOPERATIVE: hsa_queue_type32_t = 2;

pub struct Queue<Cause> {
    pub id: u64,
    pub handle: Handle,
    pub size: u64,
    agent: Agent,
    reservations: Reservations<Cause>,
    /// How many packets have been passed on.
    pub written: u64,
    pub pause: Option<Pause>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Handle(pub *const hsa_queue_t);

// SAFETY: any thread may use a queue.
unsafe impl Send for Handle {}

type Packets = SmallVec<[Packet; 4]>;

impl<C: Consumer> State<C> {
    pub fn queue(&mut self, id: u64) -> Option<&mut Queue<C::Cause>> {
        self.queues.iter_mut().find(|queue| queue.id == id)
    }

    fn position_of(&self, handle: *const hsa_queue_t) -> Option<usize> {
        self.queues
            .iter()
            .position(|queue| queue.handle == Handle(handle))
    }
}

impl<C: Consumer> Session<C> {
    /// # Safety
    /// For all of these: the arguments are the program's.
    pub unsafe fn create_queue(&self, call: args::hsa_queue_create) -> hsa_status_t {
        let args::hsa_queue_create {
            agent,
            size,
            r#type,
            callback,
            data,
            queue,
            ..
        } = call;
        let (private, group) = (call.private_segment_size, call.group_segment_size);
        // ROCr shares one cooperative queue between its users, and an intercept queue would
        // delete that when it is destroyed.
        let can_intercept = r#type != HSA_QUEUE_TYPE_COOPERATIVE;
        // SAFETY: the caller's promise. ROCr has written `queue` when it succeeds.
        unsafe {
            // A tool below us expects to see this call, and may make an intercept queue of it.
            if can_intercept && self.has_tool_below() {
                let status = forward::<C, _>(call);
                if status != HSA_STATUS_SUCCESS || self.adopt(*queue, agent) {
                    return status;
                }
                _ = succeeds!(self.rocr.core.hsa_queue_destroy_fn, *queue);
            }
            let create = self
                .rocr
                .amd
                .hsa_amd_queue_intercept_create_fn
                .filter(|_| can_intercept);
            if succeeds!(
                create, agent, size, r#type, callback, data, private, group, queue
            ) {
                self.adopt(*queue, agent);
                return HSA_STATUS_SUCCESS;
            }
            forward::<C, _>(call)
        }
    }

    pub unsafe fn create_intercept_queue(
        &self,
        call: args::hsa_amd_queue_intercept_create,
    ) -> hsa_status_t {
        // SAFETY: as above.
        unsafe {
            let status = forward::<C, _>(call);
            if status == HSA_STATUS_SUCCESS {
                self.adopt(*call.queue, call.agent_handle);
            }
            status
        }
    }

    fn has_tool_below(&self) -> bool {
        let create = self
            .rocr
            .core
            .hsa_queue_create_fn
            .and_then(|create| NonNull::new(create as *mut c_void));
        // SAFETY: the name is only searched, at once.
        let file = create.and_then(|create| unsafe { loader::file_of(create) });
        file.is_some_and(|file| !file.to_string_lossy().contains("libhsa-runtime"))
    }

    /// Starts to intercept `handle`, if it is an intercept queue. Nobody uses it yet.
    unsafe fn adopt(&self, handle: *mut hsa_queue_t, agent: hsa_agent_t) -> bool {
        let Some(agent) = self.rocr.agent(agent) else {
            return false;
        };
        let (amd, id) = (&self.rocr.amd, C::layer().queue_ids.next());
        // SAFETY: the caller passes a queue.
        let size = unsafe {
            let data = id as *mut c_void;
            if !succeeds!(
                amd.hsa_amd_queue_intercept_register_fn,
                handle,
                Some(intercept::<C>),
                data
            ) {
                return false;
            }
            // The packet processor then writes times into completion signals, and does no more.
            _ = succeeds!(amd.hsa_amd_profiling_set_profiler_enabled_fn, handle, 1);
            (*handle).size.into()
        };
        self.with_state(|state| {
            state.flights.open_lane(id, Some(agent.handle));
            let (handle, reservations) = (Handle(handle), Reservations::new());
            state.queues.push(Queue {
                id,
                handle,
                size,
                agent,
                reservations,
                written: 0,
                pause: None,
            });
        });
        true
    }

    /// It does not wait for the queue's work, since the program's own call does not.
    pub unsafe fn destroy_queue(&self, call: args::hsa_queue_destroy) -> hsa_status_t {
        let doorbells = self.watcher.exclude_doorbells();
        let queue =
            self.with_state(|state| Some(state.queues.swap_remove(state.position_of(call.queue)?)));
        drop(doorbells);
        // SAFETY: the caller's promise.
        let status = unsafe { forward::<C, _>(call) };
        if let Some(queue) = queue.flatten() {
            // Only now is the GPU sure to write to none of its signals again.
            self.with_state(|state| state.flights.close_lane(&self.rocr, queue.id));
            self.settle();
        }
        status
    }

    /// Profiling stays on in an intercepted queue.
    pub unsafe fn set_profiling(
        &self,
        mut call: args::hsa_amd_profiling_set_profiler_enabled,
    ) -> hsa_status_t {
        if self
            .with_state(|state| state.position_of(call.queue))
            .flatten()
            .is_some()
        {
            call.enable = 1;
        }
        // SAFETY: the caller's promise.
        unsafe { forward::<C, _>(call) }
    }

    pub unsafe fn store_write_index(&self, handle: *const hsa_queue_t, index: u64) {
        // SAFETY: the caller's promise.
        unsafe {
            let before = self
                .rocr
                .core
                .hsa_queue_load_write_index_relaxed_fn
                .map_or(index, |load| load(handle));
            self.reserve(handle, before..index);
        }
    }

    pub unsafe fn reserve(&self, handle: *const hsa_queue_t, slots: Range<u64>) {
        if slots.is_empty() {
            return;
        }
        let found = self.with_state(|state| {
            let queue = &state.queues[state.position_of(handle)?];
            Some((
                queue.id,
                state.flights.backlog(queue.id) > queue.size as usize + MAX_BACKLOG,
            ))
        });
        let Some((id, is_behind)) = found.flatten() else {
            // SAFETY: the caller's promise.
            return warn_of_unseen::<C>(unsafe { &*handle });
        };
        if is_behind && !self.watcher.is_stuck() {
            self.settle();
        }
        let cause = errno::preserving(|| C::cause(id, slots.start));
        let reservation = Reservation {
            slots,
            stream_id: hip::current_stream(),
            cause,
        };
        self.with_state(|state| {
            if let Some(queue) = state.queue(id) {
                queue.reservations.add(id, reservation);
            }
        });
    }

    /// # Safety
    /// `packet` is the program's, so its completion signal exists.
    unsafe fn rewrite(&self, queue_id: u64, slot: u64, packet: &Packet, out: &mut Packets) {
        let mut spent = Vec::new();
        let is_kernel = packet::kind(packet::head(packet)[0]) == HSA_PACKET_TYPE_KERNEL_DISPATCH;
        let found = self.with_state(|state| {
            let kernel_id = state
                .kernel_ids
                .get(&packet.kernel_object)
                .copied()
                .unwrap_or(0);
            let queue = state.queue(queue_id)?;
            Some((
                queue.agent,
                kernel_id,
                queue.reservations.take(slot, &mut spent),
            ))
        });
        let work =
            found
                .flatten()
                .filter(|_| is_kernel)
                .and_then(|(agent, kernel_id, reservation)| {
                    // The reservation holds its call's ID open until the dispatch does.
                    let (stream_id, cause) = match &reservation {
                        Some(earlier) if !earlier.is_current(queue_id) => {
                            (earlier.stream_id, Some(earlier.cause.clone()?))
                        }
                        _ => (hip::current_stream(), None),
                    };
                    let workgroup = [
                        packet.workgroup_size_x,
                        packet.workgroup_size_y,
                        packet.workgroup_size_z,
                    ];
                    let dispatch = Dispatch {
                        agent,
                        queue_id,
                        slot,
                        stream_id,
                        kernel_id,
                        private_segment_size: packet.private_segment_size,
                        group_segment_size: packet.group_segment_size,
                        workgroup: workgroup.map(u32::from),
                        grid: [packet.grid_size_x, packet.grid_size_y, packet.grid_size_z],
                    };
                    C::dispatch(&dispatch, cause)
                });
        // SAFETY: the caller's promise. `destroy_signal` makes the flights forget it in time.
        let signal = unsafe { Signal::new(packet.completion_signal) };
        self.submit(
            queue_id,
            packet,
            signal.filter(|_| packet::has_completion_signal(packet)),
            work,
            out,
        );
    }

    fn submit(
        &self,
        queue_id: u64,
        packet: &Packet,
        signal: Option<Signal>,
        work: Option<C::Work>,
        out: &mut Packets,
    ) {
        if work.is_some() {
            self.watcher.expect();
        }
        let (before, mut grounded, mut gate) = (out.len(), None, None);
        self.with_state(|state| {
            let position = state.queue(queue_id).map_or(0, |queue| queue.written);
            let boarding = Boarding {
                lane: queue_id,
                position,
                signal,
                may_borrow: true,
            };
            let route = work.map(|work| state.flights.board(&self.rocr, boarding, work));
            match route.and_then(|route| route.map_err(|work| grounded = Some(work)).ok()) {
                Some(route) => {
                    let completion_signal = route
                        .substitute
                        .map_or(packet.completion_signal, Signal::handle);
                    out.push(Packet {
                        completion_signal,
                        ..*packet
                    });
                    if let Some((signal, _)) = signal.zip(route.substitute) {
                        gate = state.flights.gate(&self.rocr, queue_id, signal);
                        out.push(packet::relay(packet, gate));
                    }
                }
                None => {
                    if let Some(signal) = signal {
                        state.flights.pass(&self.rocr, signal);
                        gate = state.flights.gate(&self.rocr, queue_id, signal);
                    }
                    out.extend(gate.map(packet::wait_for).into_iter().chain([*packet]));
                }
            }
            if let Some(queue) = state.queue(queue_id) {
                queue.written += (out.len() - before) as u64;
            }
        })
        .unwrap_or_else(|| out.push(*packet));
        if gate.is_some() {
            self.unblock_soon();
        }
        if let Some(work) = grounded {
            self.give_up(work);
        }
    }
}

/// ROCr passes one packet. Another interceptor before this one may have made several of it.
unsafe extern "C-unwind" fn intercept<C: Consumer>(
    packets: *const c_void,
    count: u64,
    slot: u64,
    queue_id: *mut c_void,
    write: hsa_amd_queue_intercept_packet_writer,
) {
    let Some(write) = write else { return };
    // SAFETY: ROCr passes `count` of the program's packets, and a writer for such.
    unsafe {
        let Some(session) = C::layer().session().filter(|_| count > 0) else {
            return write(packets, count);
        };
        let mut out = Packets::new();
        errno::preserving(|| {
            for packet in core::slice::from_raw_parts(packets.cast::<Packet>(), count as usize) {
                session.rewrite(queue_id as u64, slot, packet, &mut out);
            }
            session.throttle(queue_id as u64, slot);
        });
        // Only once: before 6.0, ROCr loses its place among the interceptors at a second call.
        write(out.as_ptr().cast(), out.len() as u64);
    }
}

fn warn_of_unseen<C: Consumer>(queue: &hsa_queue_t) {
    const KERNEL_DISPATCH_FEATURE: u32 = 1;
    static WARNINGS: [Once; 2] = [const { Once::new() }; 2];
    let is_cooperative = queue.r#type == HSA_QUEUE_TYPE_COOPERATIVE;
    let which = if is_cooperative {
        "a cooperative queue"
    } else {
        "a queue that was created before tracing began"
    };
    // A soft queue has no hardware behind it, and ROCr gives it no doorbell of its own kind.
    // SAFETY: a queue's doorbell lasts as long as the queue.
    let is_soft = unsafe { Signal::new(queue.doorbell_signal) }
        .is_none_or(|doorbell| doorbell.stamps().is_some());
    if queue.features & KERNEL_DISPATCH_FEATURE != 0 && !is_soft {
        WARNINGS[usize::from(is_cooperative)]
            .call_once(|| C::warn(format_args!("the kernels of {which} are not traced")));
    }
}
