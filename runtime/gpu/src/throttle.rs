//! A way around a fault in the intercept queues of ROCr 5.
//!
//! When the hardware's ring is full, ROCr sets a packet aside and submits it later. From 6.0 it
//! then stops reading the program's ring. Before, it goes on with the packets that are already
//! there, which fails an assertion or lets them overtake the one set aside. It does stop at an
//! invalid header, so the next packet is made to look unwritten, and the doorbell is rung again later.

use core::sync::atomic::{AtomicU16, Ordering::*};

use roctap_generated::hsa::types::HSA_PACKET_TYPE_INVALID;

use super::Consumer;
use super::packet::{self, INVALID_HEADER, Packet};
use super::queues::Queue;
use super::session::Session;

/// ROCr 6.0 raised the AmdExt table's major version to this.
const FIRST_SOUND_VERSION: u32 = 2;
/// For ROCr's own retry barriers, and for a read index that lags by a packet.
const SPARE_SLOTS: u64 = 8;
/// Between batches comes a sweep, which tells of room in the ring.
const BATCH: usize = 64;

/// A packet whose header is hidden. The program does not touch a slot until ROCr has read it.
pub struct Pause {
    slot: u64,
    header: u16,
}

fn header_at<Cause>(queue: &Queue<Cause>, slot: u64) -> &AtomicU16 {
    // SAFETY: a listed queue exists, and its ring has `size` packets that begin with a header.
    unsafe {
        let ring = (*queue.handle.0).base_address.cast::<Packet>();
        AtomicU16::from_ptr(ring.add((slot % queue.size) as usize).cast())
    }
}

impl<C: Consumer> Session<C> {
    /// Called before what was made of `slot` is written, which may be set aside.
    #[inline]
    pub fn throttle(&self, queue_id: u64, slot: u64) {
        if self.rocr.amd_version >= FIRST_SOUND_VERSION {
            return;
        }
        let paused = self.with_state(|state| {
            // The hardware's read index is hidden, but it has passed every kernel that completed.
            let reached = state.flights.reached(queue_id);
            let queue = state
                .queue(queue_id)
                .filter(|queue| queue.written - reached + SPARE_SLOTS >= queue.size)?;
            let (slot, next) = (slot + 1, header_at(queue, slot + 1));
            let header = Some(next.load(Acquire))
                .filter(|&header| packet::kind(header) != HSA_PACKET_TYPE_INVALID)?;
            next.store(INVALID_HEADER, Relaxed);
            queue.pause = Some(Pause { slot, header });
            Some(())
        });
        if paused.flatten().is_some() {
            self.unblock_soon();
        }
    }

    /// Lets paused queues go on, packet by packet. Tells whether any is still paused.
    pub fn resume_queues(&self) -> bool {
        let core = &self.rocr.core;
        let Some((read_index, ring)) = core
            .hsa_queue_load_read_index_scacquire_fn
            .zip(core.hsa_signal_store_screlease_fn)
        else {
            return false;
        };
        let is_paused = || {
            self.with_state(|state| state.queues.iter().any(|queue| queue.pause.is_some()))
                == Some(true)
        };
        for _ in (0..BATCH).take_while(|_| is_paused()) {
            let _no_destruction = self.watcher.exclude_doorbells();
            let doorbells = self.with_state(|state| {
                let resume = |queue: &mut Queue<C::Cause>| {
                    // ROCr stores the read index when it has stopped at the hidden header.
                    // SAFETY: a listed queue exists.
                    let (read, doorbell) = unsafe {
                        (
                            read_index(queue.handle.0),
                            (*queue.handle.0).doorbell_signal,
                        )
                    };
                    let Pause { slot, header } = queue.pause.take_if(|pause| read >= pause.slot)?;
                    header_at(queue, slot).store(header, Release);
                    Some((doorbell, slot))
                };
                let queues = state.queues.iter_mut().filter(|_| state.shutting_down == 0);
                queues.filter_map(resume).collect::<Vec<_>>()
            });
            for (doorbell, slot) in doorbells.into_iter().flatten() {
                // SAFETY: no queue is destroyed meanwhile.
                unsafe { ring(doorbell, slot as i64) };
            }
        }
        is_paused()
    }
}
