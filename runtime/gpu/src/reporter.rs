//! Turns what the state machine finds into what a consumer hears.

use core::cell::Cell;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::activity::{Agent, Dispatch, MemoryCopy, Outcome};
use crate::code_objects::{CodeObjects, KnownKernel};
use crate::consumer::{Consumer, Counter, Kind, Warning};
use crate::delivery::Delivery;
use crate::direction::describe_copy;
use crate::rocr::Rocr;
use crate::sleeper::Sleeper;
use crate::streams;
use crate::tracking::{Kernel, Observer, Ring, Tracker};

static DISPATCH_IDS: Counter = Counter::new();

pub type RocrTracker<C> = Tracker<&'static Rocr, Reporter<C>>;

thread_local! {
    /// It is in `hsa_shut_down`, during which there are no polls.
    pub static IS_SHUTTING_DOWN: Cell<bool> = const { Cell::new(false) };
}

pub struct Reporter<C: Consumer> {
    rocr: &'static Rocr,
    pub code_objects: CodeObjects<C>,
    pub delivery: Delivery<C>,
    pub poller: Sleeper,
    wants_copy_kernels: bool,
    needs_launching_thread: AtomicBool,
}

/// What a thread was doing when it reserved slots.
#[derive(Clone)]
pub struct Launch<Cause> {
    pub stream_id: u64,
    /// Nothing if its kernels are not to be traced.
    pub cause: Option<Cause>,
}

impl<C: Consumer> Reporter<C> {
    pub fn new(rocr: &'static Rocr) -> Self {
        Self {
            rocr,
            code_objects: CodeObjects::new(rocr),
            delivery: Delivery::new(),
            poller: Sleeper::default(),
            wants_copy_kernels: C::wants(Kind::CopyKernels),
            needs_launching_thread: AtomicBool::new(false),
        }
    }

    pub fn read_wishes(&self) {
        (self.needs_launching_thread).store(C::needs_launching_thread(), Relaxed);
    }

    #[cold]
    fn copy_by(
        &self,
        gpu: Agent,
        kernel: &Kernel,
        known: KnownKernel,
        stream_id: u64,
    ) -> Option<MemoryCopy> {
        static UNREADABLE: Warning = Warning::new();
        let arguments = kernel.arguments as *const u64;
        let word = |position: usize| {
            let is_inside = !arguments.is_null() && position < known.argument_bytes as usize / 8;
            // SAFETY: HIP has written the kernel's arguments from the host, and keeps them until
            // the kernel has completed.
            is_inside.then(|| unsafe { arguments.add(position).read_unaligned() })
        };
        let Some(copied) = known.copies?.decode(word) else {
            UNREADABLE.give::<C>(format_args!(
                "HIP did some copies with kernels that do not tell their size, such as those for \
                 images; find them as __amd_rocclr_copy kernels under --kernel-trace"
            ));
            return None;
        };
        let ends = [(copied.source, Some(gpu)), (copied.destination, Some(gpu))];
        describe_copy(self.rocr, ends, copied.bytes, stream_id)
    }
}

impl<C: Consumer> Observer for Reporter<C> {
    type Cause = Launch<C::Cause>;
    type Work = C::Work;

    #[inline]
    fn needs_launching_thread(&self) -> bool {
        self.needs_launching_thread.load(Relaxed)
    }

    /// It is 0 for one that is not to be traced.
    #[inline(always)]
    fn number(&self, launch: Option<&Self::Cause>) -> u64 {
        match launch {
            Some(Launch { cause: None, .. }) => 0,
            None if !C::traces_this_thread() => 0,
            _ => DISPATCH_IDS.next(),
        }
    }

    fn dispatch(
        &self,
        place: (&Ring, u64),
        kernel: &Kernel,
        number: u64,
        launch: Option<Self::Cause>,
    ) -> Option<C::Work> {
        (number != 0).then_some(())?;
        let (stream_id, cause) = match launch {
            Some(launch) => (launch.stream_id, launch.cause),
            None => (streams::current(), None),
        };
        let known = self.code_objects.kernel(kernel.object);
        let mut dispatch = describe(place, kernel, [number, stream_id, known.id]);
        if known.copies.is_some() && self.wants_copy_kernels {
            dispatch.copy = self.copy_by(dispatch.agent, kernel, known, stream_id);
        }
        C::dispatch(&dispatch, cause)
    }

    #[inline(always)]
    fn dispatch_at_once(
        &self,
        place: (&Ring, u64),
        kernel: &Kernel,
        launch: &Self::Cause,
    ) -> Option<Option<C::Work>> {
        (C::FINISHES_ANYWHERE && launch.cause.is_some()).then_some(())?;
        let kernel_id = self.code_objects.recent_id(kernel.object)?;
        let ids = [self.number(Some(launch)), launch.stream_id, kernel_id];
        Some(C::dispatch(&describe(place, kernel, ids), None))
    }

    #[inline]
    fn finish(&self, work: C::Work, outcome: Outcome) {
        match C::FINISHES_ANYWHERE {
            true => C::finish(work, outcome),
            false => self.delivery.push(work, outcome),
        }
    }

    fn wake_poller(&self) {
        self.poller.wake();
    }

    fn can_wait_for_poller(&self) -> bool {
        !IS_SHUTTING_DOWN.get()
    }

    fn missed_packets(&self) {
        static MISSED: Warning = Warning::new();
        MISSED.give::<C>(format_args!(
            "the program gave the GPU packets without HSA's functions for the write index or the \
             doorbell, and the kernels among them are not traced"
        ));
    }
}

#[inline(always)]
fn describe(
    (ring, slot): (&Ring, u64),
    kernel: &Kernel,
    [id, stream_id, kernel_id]: [u64; 3],
) -> Dispatch {
    Dispatch {
        id,
        agent: ring.agent,
        queue_id: ring.queue_id,
        slot,
        stream_id,
        kernel_id,
        private_segment_size: kernel.private_segment_size,
        group_segment_size: kernel.group_segment_size,
        workgroup: kernel.workgroup,
        grid: kernel.grid,
        copy: None,
    }
}

pub fn warn_of_unknown_packet<C: Consumer>(head: u32) {
    static UNKNOWN: Warning = Warning::new();
    let (kind, format) = (head & 0xff, head >> 16 & 0xff);
    UNKNOWN.give::<C>(format_args!(
        "packets of type {kind} and format {format} are unknown and go to the GPU untraced; if \
         they are kernels, use a newer roctap"
    ));
}
