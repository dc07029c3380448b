//! The `ompt_data_t` cells that tools see.
//!
//! The runtime moves its own cells by value, so each holds a handle to one of ours. Ours are
//! reused but never freed, and a handle names one use, so a late or foreign one does no harm.

use core::sync::atomic::{AtomicU32, AtomicU64, Ordering::*};
use std::sync::{Mutex, MutexGuard};

use roctap_generated::ompt::types::*;

use crate::event::Event;
use crate::payload::Payload;
use crate::sync::{PerProcess, lock};

static CELLS: boxcar::Vec<Cell> = boxcar::Vec::new();
static FREE: PerProcess<Vec<usize>> = PerProcess::new();

pub struct Cell {
    /// The tools' `ompt_data_t`.
    value: AtomicU64,
    position: usize,
    /// Counts its uses, from 1.
    generation: AtomicU32,
    task: Mutex<Task>,
}

#[derive(Default)]
pub struct Task {
    pub scopes: Vec<Scope>,
    /// The ID of the event that created it, which retires when it ends.
    pub creation: u64,
    /// The thread's innermost ID when the task last stopped running, or its creation's.
    pub innermost: Option<u64>,
    /// The task that was running when this implicit task began.
    pub outer: Option<&'static Cell>,
}

pub struct Scope {
    pub id: rocprofiler_ompt_operation_t,
    /// Absent if no context was listening when it began.
    pub event: Option<Event>,
    /// For ending it if the runtime never does.
    pub payload: Payload,
}

impl Cell {
    pub fn new() -> &'static Self {
        let reused = FREE.lock().pop();
        let position = reused.unwrap_or_else(|| {
            CELLS.push_with(|position| Self {
                value: AtomicU64::new(0),
                position,
                generation: AtomicU32::new(1),
                task: Mutex::default(),
            })
        });
        CELLS[position].value.store(0, Relaxed);
        &CELLS[position]
    }

    fn handle(&self) -> u64 {
        u64::from(self.generation.load(Relaxed)) << 32 | self.position as u64
    }

    fn of_handle(handle: u64) -> Option<&'static Self> {
        CELLS
            .get(handle as u32 as usize)
            .filter(|cell| cell.handle() == handle)
    }

    pub fn for_tools(&self) -> *mut ompt_data_t {
        self.value.as_ptr().cast()
    }

    pub fn task(&self) -> MutexGuard<'_, Task> {
        lock(&self.task)
    }

    pub fn free(&self) {
        self.generation.store(
            self.generation.load(Relaxed).checked_add(1).unwrap_or(1),
            Relaxed,
        );
        FREE.lock().push(self.position);
    }
}

/// One of the runtime's own cells.
#[derive(Clone, Copy)]
pub struct Holder<'a>(&'a AtomicU64);

impl Holder<'_> {
    /// # Safety
    /// `data` is null, or a cell that the runtime has just passed.
    pub unsafe fn new(data: *mut ompt_data_t) -> Option<Self> {
        // SAFETY: a cell of the runtime's is one aligned word, which outlives the callback.
        (!data.is_null()).then(|| Self(unsafe { AtomicU64::from_ptr(data.cast()) }))
    }

    /// For something that begins now, whatever the runtime has left here.
    pub fn renew(self) {
        self.0.store(Cell::new().handle(), Release);
    }

    /// Made now if its beginning was not reported, as for the program's initial region.
    pub fn cell(self) -> &'static Cell {
        loop {
            let handle = self.0.load(Acquire);
            if let Some(cell) = Cell::of_handle(handle) {
                return cell;
            }
            let fresh = Cell::new();
            if self
                .0
                .compare_exchange(handle, fresh.handle(), AcqRel, Acquire)
                .is_err()
            {
                fresh.free();
            }
        }
    }

    /// For something that has ended. The caller frees the cell.
    pub fn take(self) -> Option<&'static Cell> {
        Cell::of_handle(self.0.swap(0, AcqRel))
    }
}

/// What tools get in place of the runtime's `data`.
///
/// # Safety
/// As for [`Holder::new`].
pub unsafe fn translate(data: *mut ompt_data_t) -> *mut ompt_data_t {
    // SAFETY: `data` is null or the runtime's cell.
    unsafe { Holder::new(data) }.map_or(data, |holder| holder.cell().for_tools())
}

pub fn after_fork() {
    FREE.forget();
}
