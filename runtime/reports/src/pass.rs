//! The one pass over a trace that all reports share.

use std::io;

use roctap_reader::{Phase, Process, Stream, Trace};

use crate::Findings;
use crate::entry::{Entry, Labels};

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
        for mut thread in &process.streams {
            each(reports, |report| report.begin_thread(process, thread))?;
            let mut reader = process.read(thread);
            while reader.advance() {
                let step = reader.current();
                // Each detached range counts for the thread that started it.
                if step.phase != Phase::Begin && !std::ptr::eq(thread, step.call.stream) {
                    thread = step.call.stream;
                    each(reports, |report| report.end_thread())?;
                    each(reports, |report| report.begin_thread(process, thread))?;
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
            each(reports, |report| report.end_thread())?;
        }
        each(reports, |report| report.end_process(process))?;
    }
    findings.has_pooled_messages = labels.has_overflowed;
    Ok(findings.conclude(trace))
}

#[inline]
fn each(
    reports: &mut [&mut dyn Report],
    mut tell: impl FnMut(&mut dyn Report) -> io::Result<()>,
) -> io::Result<()> {
    reports.iter_mut().try_for_each(|report| tell(*report))
}
