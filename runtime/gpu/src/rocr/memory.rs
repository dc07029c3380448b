//! The memory of ROCr's queues and signals, as the state machine's [`Runtime`].
//!
//! Packets are those of section 2.9 of the HSA Platform System Architecture.

use core::mem::offset_of;
use core::sync::atomic::{AtomicU32, AtomicU64, Ordering::*};

use roctap_generated::hsa::types::*;
use roctap_os::clock;

use super::calls::{Rocr, succeeds};
use crate::activity::Times;
use crate::tracking::{Engine, Kernel, Packet, Ring, Runtime, Signal, Stamps};

// A handle is the address of an `amd_signal_t` (amd_hsa_signal.h), in 64-bit words:
const KIND: usize = 0;
const VALUE: usize = 1;
const START: usize = 4;
const END: usize = 5;
const QUEUE: usize = 6;
// ROCr extends it to its `SharedSignal` (signal.h). Processes share that, so it does not change.
const MAGIC: usize = 10;
const COPY_ENGINE_END: usize = 12;
const SHARED_SIGNAL_BYTES: u64 = 128;
const SHARED_SIGNAL_MAGIC: u64 = 0x71FC_CA6A_3D5D_5276;
const KIND_USER: i64 = 1;

// The formats of vendor packets that only ROCr's private headers name.
const FORMAT_PM4: [u32; 2] = [0, 1];
const FORMAT_INTERCEPT_MARKER: u32 = 0xfe;

type Dispatch = hsa_kernel_dispatch_packet_t;
type ExtendedDispatch = hsa_amd_ext_kernel_dispatch_packet_t;

const _: () = assert!(
    offset_of!(Dispatch, completion_signal) == offset_of!(ExtendedDispatch, completion_signal)
);

#[inline(always)]
fn word(signal: Signal, position: usize) -> &'static AtomicU64 {
    // SAFETY: a `Signal` exists while it is used. Words past an `amd_signal_t` are only read from
    // an address that is aligned as a `SharedSignal`, so they lie in the same page.
    unsafe { AtomicU64::from_ptr((signal.0 as *mut u64).add(position)) }
}

#[inline(always)]
fn read(signal: Signal, position: usize) -> u64 {
    word(signal, position).load(Acquire)
}

fn handle(signal: Signal) -> hsa_signal_t {
    hsa_signal_t { handle: signal.0 }
}

/// The queue that a hardware doorbell belongs to. A counted queue's handle is only a copy of it.
/// Intercept queues and soft queues have an ordinary signal for a doorbell.
pub(super) fn hardware_queue_of(doorbell: Signal) -> Option<*mut hsa_queue_t> {
    let is_hardware = (read(doorbell, KIND) as i64) < 0;
    Some(read(doorbell, QUEUE) as *mut hsa_queue_t).filter(|queue| is_hardware && !queue.is_null())
}

fn queue(ring: &Ring) -> *const hsa_queue_t {
    ring.queue as *const hsa_queue_t
}

/// # Safety
/// `queue` is the address of an open hardware queue, which is an `amd_queue_t` (amd_hsa_queue.h).
#[inline(always)]
pub unsafe fn write_index_at<'q>(queue: usize) -> &'q AtomicU64 {
    const WRITE_INDEX_OFFSET: usize = 56;
    // SAFETY: the GPU reads it there, and ROCr changes it only atomically.
    unsafe { AtomicU64::from_ptr((queue + WRITE_INDEX_OFFSET) as *mut u64) }
}

#[inline(always)]
fn place(ring: &Ring, slot: u64) -> *mut Dispatch {
    (ring.packets as *mut Dispatch).wrapping_add((slot & (ring.size - 1)) as usize)
}

#[inline(always)]
fn signal_field(ring: &Ring, slot: u64) -> &AtomicU64 {
    // SAFETY: an open queue's ring has `size` packets, each aligned to its 64 bytes.
    unsafe { AtomicU64::from_ptr((&raw mut (*place(ring, slot)).completion_signal).cast()) }
}

#[inline(always)]
fn kernel(packet: Dispatch) -> Kernel {
    let workgroup = [
        packet.workgroup_size_x,
        packet.workgroup_size_y,
        packet.workgroup_size_z,
    ];
    Kernel {
        object: packet.kernel_object,
        arguments: packet.kernarg_address as usize,
        private_segment_size: packet.private_segment_size,
        group_segment_size: packet.group_segment_size,
        workgroup: workgroup.map(u32::from),
        grid: [packet.grid_size_x, packet.grid_size_y, packet.grid_size_z],
    }
}

/// Its grid is in clusters of workgroups.
fn extended_kernel(packet: ExtendedDispatch) -> Kernel {
    let dimensions = [
        (
            packet.cluster_count_x,
            packet.cluster_size_x,
            packet.workgroup_size_x,
        ),
        (
            packet.cluster_count_y.into(),
            packet.cluster_size_y,
            packet.workgroup_size_y,
        ),
        (
            packet.cluster_count_z.into(),
            packet.cluster_size_z,
            packet.workgroup_size_z,
        ),
    ];
    Kernel {
        object: packet.kernel_object,
        arguments: packet.kernarg_address as usize,
        private_segment_size: packet.private_segment_size,
        group_segment_size: packet.group_segment_size,
        workgroup: dimensions.map(|(_, _, items)| items.into()),
        grid: dimensions.map(|(clusters, groups, items)| {
            clusters.saturating_mul(u32::from(groups) * u32::from(items))
        }),
    }
}

impl Runtime for &Rocr {
    fn now(&self) -> u64 {
        clock::boottime()
    }

    fn yield_now(&self) {
        std::thread::yield_now();
    }

    fn read_index(&self, ring: &Ring) -> u64 {
        let load = self.core.hsa_queue_load_read_index_scacquire_fn;
        // SAFETY: the queue is open.
        load.map_or(0, |load| unsafe { load(queue(ring)) })
    }

    #[inline(always)]
    fn write_index(&self, ring: &Ring) -> u64 {
        // SAFETY: the queue is open.
        unsafe {
            match ring.is_direct {
                true => write_index_at(ring.queue).load(Acquire),
                false => self.load_write_index(queue(ring)),
            }
        }
    }

    fn raise_write_index(&self, ring: &Ring, end: u64) {
        // SAFETY: the queue is open, and direct.
        unsafe { write_index_at(ring.queue) }.fetch_max(end, Release);
    }

    #[inline(always)]
    fn add_to_write_index(&self, ring: &Ring, count: u64) {
        if ring.is_direct {
            // SAFETY: the queue is open, and direct.
            unsafe { write_index_at(ring.queue) }.fetch_add(count, Release);
        } else if let Some(add) = self.core.hsa_queue_add_write_index_screlease_fn {
            // SAFETY: the queue is open, and the program has written that many more packets.
            unsafe { add(queue(ring), count) };
        }
    }

    #[inline(always)]
    fn ring_doorbell(&self, ring: &Ring, slot: u64) {
        if let Some(store) = self.core.hsa_signal_store_screlease_fn {
            // SAFETY: an open queue's doorbell exists.
            unsafe { store(handle(ring.doorbell), slot as i64) };
        }
    }

    #[inline(always)]
    fn packet(&self, ring: &Ring, slot: u64) -> Option<Packet> {
        let place = place(ring, slot);
        // SAFETY: an open queue's ring has `size` packets, which are plain data of 64 bytes
        // whatever their kind. The program is done with one when its header is valid.
        unsafe {
            let head = AtomicU32::from_ptr(place.cast()).load(Acquire);
            let format = head >> 16 & 0xff;
            Some(match hsa_packet_type_t(head & 0xff) {
                HSA_PACKET_TYPE_INVALID => return None,
                HSA_PACKET_TYPE_KERNEL_DISPATCH => Packet::Kernel(kernel(place.read())),
                HSA_PACKET_TYPE_BARRIER_AND
                | HSA_PACKET_TYPE_BARRIER_OR
                | HSA_PACKET_TYPE_AGENT_DISPATCH => Packet::Other,
                HSA_PACKET_TYPE_VENDOR_SPECIFIC
                    if format == HSA_AMD_PACKET_TYPE_EXT_KERNEL_DISPATCH.0 =>
                {
                    Packet::Kernel(extended_kernel(place.cast::<ExtendedDispatch>().read()))
                }
                HSA_PACKET_TYPE_VENDOR_SPECIFIC
                    if format == HSA_AMD_PACKET_TYPE_BARRIER_VALUE.0
                        || FORMAT_PM4.contains(&format) =>
                {
                    Packet::Other
                }
                HSA_PACKET_TYPE_VENDOR_SPECIFIC if format == FORMAT_INTERCEPT_MARKER => {
                    Packet::Opaque
                }
                _ => {
                    (self.on_unknown_packet)(head);
                    Packet::Opaque
                }
            })
        }
    }

    #[inline(always)]
    fn completion_signal(&self, ring: &Ring, slot: u64) -> Option<Signal> {
        Some(Signal(signal_field(ring, slot).load(Relaxed))).filter(|signal| signal.0 != 0)
    }

    #[inline(always)]
    fn set_completion_signal(&self, ring: &Ring, slot: u64, signal: Signal) {
        signal_field(ring, slot).store(signal.0, Relaxed);
    }

    fn create_signal(&self) -> Option<Signal> {
        // The driver has 4,096 interrupt events for a process. These signals take none of them.
        const HSA_AMD_SIGNAL_AMD_GPU_ONLY: u64 = 1;
        let (create, mut signal) = (self.amd.hsa_amd_signal_create_fn, hsa_signal_t::default());
        let no_consumers = core::ptr::null();
        // SAFETY: there are no consumers to read, and ROCr writes a handle to `signal`.
        let is_made = unsafe {
            succeeds!(
                create,
                1,
                0,
                no_consumers,
                HSA_AMD_SIGNAL_AMD_GPU_ONLY,
                &mut signal
            )
        };
        is_made.then_some(Signal(signal.handle))
    }

    fn destroy_signal(&self, created: Signal) {
        // SAFETY: it is ours, and no work has it.
        unsafe { _ = succeeds!(self.core.hsa_signal_destroy_fn, handle(created)) };
    }

    /// Nothing sleeps on a signal without an interrupt, so plain stores change it.
    #[inline(always)]
    fn reset_signal(&self, created: Signal) {
        word(created, START).store(0, Relaxed);
        word(created, END).store(0, Relaxed);
        if self
            .stamps(created)
            .is_some_and(|it| it.copy_engine_end != 0)
        {
            word(created, COPY_ENGINE_END).store(0, Relaxed);
        }
        word(created, VALUE).store(1, Release);
    }

    #[inline]
    fn value(&self, signal: Signal) -> i64 {
        read(signal, VALUE) as i64
    }

    #[inline(always)]
    fn stamps(&self, signal: Signal) -> Option<Stamps> {
        let is_ordinary = signal.0.is_multiple_of(SHARED_SIGNAL_BYTES)
            && read(signal, KIND) as i64 == KIND_USER
            && read(signal, MAGIC) == SHARED_SIGNAL_MAGIC;
        is_ordinary.then(|| Stamps {
            end: read(signal, END),
            start: read(signal, START),
            copy_engine_end: read(signal, COPY_ENGINE_END),
        })
    }

    fn lower(&self, signal: Signal) {
        if let Some(subtract) = self.core.hsa_signal_subtract_screlease_fn {
            // SAFETY: the state machine forgets a signal before the program destroys it.
            unsafe { subtract(handle(signal), 1) };
        }
    }

    /// ROCr translates the GPU's ticks to the driver's system clock, which is `CLOCK_BOOTTIME`
    /// (`GpuAgent::TranslateTime`). For an invalid stamp, new releases give 0.
    fn times(&self, signal: Signal, engine: Engine) -> Option<Times> {
        let mut times = hsa_amd_profiling_dispatch_time_t::default();
        let (amd, to) = (&self.amd, &raw mut times);
        // SAFETY: ROCr checks the handles, and both structs are a start and an end.
        let is_known = unsafe {
            match engine {
                Engine::Queue(agent) => {
                    let get = amd.hsa_amd_profiling_get_dispatch_time_fn;
                    read(signal, START) != 0 && succeeds!(get, agent.handle, handle(signal), to)
                }
                Engine::Copy => {
                    let get = amd.hsa_amd_profiling_get_async_copy_time_fn;
                    succeeds!(get, handle(signal), to.cast())
                }
            }
        };
        (is_known && times.start != 0 && times.end >= times.start).then(|| Times {
            start: self.nanoseconds(times.start),
            end: self.nanoseconds(times.end),
        })
    }
}

const NANOSECONDS_PER_SECOND: u64 = 1_000_000_000;

fn scale(value: u64, from: u64, to: u64) -> u64 {
    if from == to || from == 0 || to == 0 {
        return value;
    }
    (u128::from(value) * u128::from(to) / u128::from(from)) as u64
}

impl Rocr {
    /// # Safety
    /// `queue` exists.
    #[inline]
    pub unsafe fn load_write_index(&self, queue: *const hsa_queue_t) -> u64 {
        let load = self.core.hsa_queue_load_write_index_scacquire_fn;
        // SAFETY: it only reads from the queue, which exists.
        load.map_or(0, |load| unsafe { load(queue) })
    }

    fn nanoseconds(&self, ticks: u64) -> u64 {
        scale(ticks, self.ticks_per_second, NANOSECONDS_PER_SECOND)
    }

    /// On the clock on which ROCr gives times.
    pub fn ticks(&self, nanoseconds: u64) -> u64 {
        scale(nanoseconds, NANOSECONDS_PER_SECOND, self.ticks_per_second)
    }
}
