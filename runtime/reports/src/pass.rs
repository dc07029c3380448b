//! The one pass over a trace that all reports share.

use std::collections::HashSet;
use std::io;

use roctap_reader::{Merge, Phase, Process, Stream, Trace};

use crate::Findings;
use crate::entry::{Entry, Labels};
use crate::gpu::{self, Activity, Join};

pub const STEPS_BETWEEN_PROGRESS: u64 = 1 << 16;

/// Receives a trace process by process and thread by thread. Each thread is in time order.
#[allow(unused_variables)]
pub trait Report {
    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        Ok(())
    }

    /// A thread comes again if its signal handlers made calls, and for the ranges that it started
    /// and any thread may stop. Those do not nest, and come last in their process.
    fn begin_thread(&mut self, process: &Process, thread: &Stream) -> io::Result<()> {
        Ok(())
    }

    /// A call or scope begins. Its end and its result are not known yet.
    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        Ok(())
    }

    /// Every entry comes here once, complete. An instant comes only here.
    fn record(&mut self, entry: &Entry) -> io::Result<()>;

    fn end_thread(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// GPU activity comes after the process's threads, in the order in which it was recorded.
    fn activity(&mut self, process: &Process, activity: &Activity) -> io::Result<()> {
        Ok(())
    }

    fn end_process(&mut self, process: &Process) -> io::Result<()> {
        Ok(())
    }
}

/// Reads the trace once for all `reports`. `progress` is called now and then, and may end the pass.
pub fn read(
    trace: &Trace,
    reports: &mut [&mut dyn Report],
    progress: &dyn Fn() -> io::Result<()>,
) -> io::Result<Findings> {
    let mut labels = Labels::default();
    let mut findings = Findings::default();
    let mut steps = 0_u64;
    for process in &trace.processes {
        each(reports, |report| report.begin_process(process))?;
        let mut has_gpu_events = false;
        for stream in &process.streams {
            // A thread begins with its first call, so that roctap's own does not show.
            let mut thread = None;
            let mut reader = process.read(stream);
            while reader.advance() {
                let step = reader.current();
                if gpu::is_event(step.call) {
                    has_gpu_events = true;
                    continue;
                }
                // Each detached range counts for the thread that started it.
                let is_new =
                    |thread| step.phase != Phase::Begin && !std::ptr::eq(thread, step.call.stream);
                if thread.is_none_or(is_new) {
                    if thread.replace(step.call.stream).is_some() {
                        each(reports, |report| report.end_thread())?;
                    }
                    each(reports, |report| {
                        report.begin_thread(process, step.call.stream)
                    })?;
                }
                let entry = labels.entry(step.call);
                if step.phase == Phase::Begin {
                    each(reports, |report| report.begin(&entry))?;
                } else {
                    findings.notice(step.call);
                    each(reports, |report| report.record(&entry))?;
                }
                steps += 1;
                if steps.is_multiple_of(STEPS_BETWEEN_PROGRESS) {
                    progress()?;
                }
            }
            if thread.is_some() {
                each(reports, |report| report.end_thread())?;
            }
        }
        if has_gpu_events {
            read_gpu(process, reports, &mut findings, progress)?;
        }
        each(reports, |report| report.end_process(process))?;
    }
    findings.has_pooled_messages = labels.has_overflowed;
    Ok(findings.conclude(trace))
}

/// Work begins on one thread and ends on another, so it takes a second reading, in time order.
fn read_gpu(
    process: &Process,
    reports: &mut [&mut dyn Report],
    findings: &mut Findings,
    progress: &dyn Fn() -> io::Result<()>,
) -> io::Result<()> {
    let mut threads = HashSet::new();
    let mut tell = |activity: Activity| {
        if let Activity::Work(work) = &activity {
            findings.notice_work(process, work);
            // Its thread may have made no traced call.
            if threads.insert(work.cause.thread.thread_id) {
                each(reports, |report| {
                    report.begin_thread(process, work.cause.thread)
                })?;
                each(reports, |report| report.end_thread())?;
            }
        }
        each(reports, |report| report.activity(process, &activity))
    };
    let (mut merged, mut join) = (Merge::new(std::slice::from_ref(process)), Join::default());
    let mut steps = 0_u64;
    while let Some(step) = merged.next_step() {
        if gpu::is_event(step.call) {
            join.take(step.call).map_or(Ok(()), &mut tell)?;
        }
        steps += 1;
        if steps.is_multiple_of(STEPS_BETWEEN_PROGRESS) {
            progress()?;
        }
    }
    join.unfinished().map(Activity::Work).try_for_each(tell)
}

#[inline]
fn each(
    reports: &mut [&mut dyn Report],
    mut tell: impl FnMut(&mut dyn Report) -> io::Result<()>,
) -> io::Result<()> {
    reports.iter_mut().try_for_each(|report| tell(*report))
}
