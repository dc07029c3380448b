//! Reads a trace on all cores.
//!
//! A [`Divisible`] visitor has a part for each [`Share`], and takes the parts back in their order.
//! The other visitors share one pass over the whole trace, which runs meanwhile.

use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use roctap_reader::Trace;

use crate::caveats::Caveats;
use crate::gpu::sorter::Sorter;
use crate::pass::{Model, Progress};
use crate::presentation::Presentation;
use crate::shares::{self, Share};
use crate::visitor::{Divisible, Visitor};

/// How many shares for each core may wait to be taken back. Each holds buffers and files.
const LEAD: usize = 3;

type Parts = Vec<Box<dyn Divisible>>;

pub fn read_on_all_cores(
    presentation: &Presentation,
    trace: &Trace,
    visitors: &mut [&mut dyn Visitor],
    progress: Progress,
) -> io::Result<Caveats> {
    let shares = shares::of(trace);
    let divisible = visitors.iter_mut().filter_map(|it| it.divisible()).count();
    let can_overlap = divisible < visitors.len() && trace.record_bytes() >= shares::LEAST_BYTES;
    // Each model would load all the debugging information again.
    let has_stacks = trace.processes.iter().any(|it| it.has_stacks());
    if divisible == 0 || shares.len() < 2 && !can_overlap || has_stacks {
        return Model::new(presentation.clone()).read(trace, visitors, progress);
    }
    let (mut wholes, mut others) = (Vec::new(), Vec::<&mut dyn Visitor>::new());
    for visitor in visitors {
        match visitor.divisible().is_some() {
            true => wholes.extend(visitor.divisible()),
            false => others.push(*visitor),
        }
    }
    wholes.iter_mut().try_for_each(|it| it.begin_trace(trace))?;
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let schedule = Schedule {
        presentation,
        trace,
        shares: &shares,
        progress,
        lead: LEAD * cores,
        state: Mutex::new(State {
            is_taken: vec![false; shares.len()],
            wholes,
            ..State::default()
        }),
        notes: Mutex::default(),
        changed: Condvar::new(),
        has_failed: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        for _ in 1..cores.min(shares.len() + usize::from(!others.is_empty())) {
            // Without the thread it only takes longer.
            _ = thread::Builder::new().spawn_scoped(scope, || schedule.guard(|| schedule.work()));
        }
        schedule.guard(|| {
            if !others.is_empty() {
                trace.expect_second_pass();
                Model::new(presentation.clone())
                    .read(trace, &mut others[..], &|| schedule.tick())?;
            }
            schedule.work()
        });
    });
    let mut state = schedule
        .state
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    state.failure.map_or(Ok(()), Err)?;
    state.wholes.iter_mut().try_for_each(|it| it.end_trace())?;
    Ok(state.caveats.conclude(trace))
}

struct Schedule<'a> {
    presentation: &'a Presentation,
    trace: &'a Trace,
    shares: &'a [Share],
    progress: Progress<'a>,
    lead: usize,
    state: Mutex<State<'a>>,
    /// By process, those of its threads that have been read.
    notes: Mutex<HashMap<usize, Sorter>>,
    changed: Condvar,
    has_failed: AtomicBool,
}

#[derive(Default)]
struct State<'a> {
    wholes: Vec<&'a mut dyn Divisible>,
    caveats: Caveats,
    is_taken: Vec<bool>,
    /// So many shares have been taken back. Later ones that are finished wait.
    returned: usize,
    finished: BTreeMap<usize, (Parts, Caveats)>,
    failure: Option<io::Error>,
}

impl Schedule<'_> {
    fn work(&self) -> io::Result<()> {
        while let Some((number, mut parts)) = self.take_share()? {
            self.tick()?;
            let caveats = self.read(&self.shares[number], &mut parts)?;
            let state = &mut *lock(&self.state);
            state.finished.insert(number, (parts, caveats));
            while let Some((parts, caveats)) = state.finished.remove(&state.returned) {
                let mut pairs = state.wholes.iter_mut().zip(parts);
                pairs.try_for_each(|(whole, part)| whole.take_back(part as Box<dyn Any>))?;
                state.caveats.merge(caveats);
                state.returned += 1;
            }
            self.changed.notify_all();
        }
        Ok(())
    }

    fn take_share(&self) -> io::Result<Option<(usize, Parts)>> {
        let mut state = lock(&self.state);
        while !self.has_failed.load(Relaxed) && state.is_taken.contains(&false) {
            let is_ready = |&number: &usize| {
                let Share::Rest { .. } = self.shares[number] else {
                    return true;
                };
                let earlier = (state.returned..number).rev();
                let mut threads =
                    earlier.take_while(|&it| matches!(self.shares[it], Share::Threads { .. }));
                threads.all(|it| state.finished.contains_key(&it))
            };
            let near = state.returned..self.shares.len().min(state.returned + self.lead);
            if let Some(number) = near.filter(|&it| !state.is_taken[it]).find(is_ready) {
                state.is_taken[number] = true;
                let parts = state
                    .wholes
                    .iter()
                    .map(|it| it.part(number, self.shares.len()));
                return Ok(Some((number, parts.collect::<io::Result<_>>()?)));
            }
            state = self
                .changed
                .wait(state)
                .unwrap_or_else(PoisonError::into_inner);
        }
        Ok(None)
    }

    fn read(&self, share: &Share, parts: &mut Parts) -> io::Result<Caveats> {
        let (mut model, processes) = (Model::new(self.presentation.clone()), &self.trace.processes);
        let mut visitors = Vec::from_iter(parts.iter_mut().map(|it| &mut **it as &mut dyn Visitor));
        let (visitors, tick) = (&mut visitors[..], &|| self.tick());
        match *share {
            Share::Processes(ref whole) => {
                for process in &processes[whole.clone()] {
                    model.read_process(process, visitors, tick)?;
                }
            }
            Share::Threads {
                process,
                ref streams,
            } => {
                let mut notes = Sorter::default();
                model.read_streams(
                    &processes[process],
                    streams.clone(),
                    &mut notes,
                    visitors,
                    tick,
                )?;
                visitors.end_process(&processes[process])?;
                lock(&self.notes).entry(process).or_default().merge(notes)?;
            }
            Share::Rest {
                process,
                first_stream,
            } => {
                let notes = lock(&self.notes).remove(&process).unwrap_or_default();
                model.read_rest(&processes[process], first_stream, notes, visitors, tick)?;
            }
        }
        Ok(model.into_caveats())
    }

    fn tick(&self) -> io::Result<()> {
        match self.has_failed.load(Relaxed) {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => (self.progress)(),
        }
    }

    /// Stops the other threads if `work` fails or panics.
    fn guard(&self, work: impl FnOnce() -> io::Result<()>) {
        let stop = |failure| {
            let mut state = lock(&self.state);
            state.failure.get_or_insert(failure);
            self.has_failed.store(true, Relaxed);
            self.changed.notify_all();
        };
        match std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
            Ok(outcome) => outcome.unwrap_or_else(stop),
            Err(panic) => {
                stop(io::ErrorKind::Other.into());
                std::panic::resume_unwind(panic)
            }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
