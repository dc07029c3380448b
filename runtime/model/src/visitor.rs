//! What a report implements to be told of a trace.

use std::any::Any;
use std::io;

use roctap_reader::{Process, Stream, Trace};

use crate::entry::Entry;
use crate::gpu::work::Activity;

/// Receives a trace process by process and thread by thread. Each thread is in time order.
#[allow(unused_variables)]
pub trait Visitor {
    fn begin_trace(&mut self, trace: &Trace) -> io::Result<()> {
        Ok(())
    }

    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        Ok(())
    }

    /// A thread comes again if its signal handlers made calls, for the ranges that it started and
    /// any thread may stop, and before its first GPU work. Such ranges do not nest, and come after
    /// the other entries of their process.
    fn begin_thread(&mut self, process: &Process, thread: &Stream) -> io::Result<()> {
        Ok(())
    }

    /// A call or scope begins. Its end and its result are not known yet.
    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        Ok(())
    }

    /// Every entry comes here once, complete. An instant comes only here.
    fn record(&mut self, entry: &Entry) -> io::Result<()>;

    /// GPU activity comes after the process's entries, in the order in which it was recorded.
    fn activity(&mut self, process: &Process, activity: &Activity) -> io::Result<()>;

    fn end_process(&mut self, process: &Process) -> io::Result<()> {
        Ok(())
    }

    fn end_trace(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        None
    }
}

/// A visitor whose work several threads can share. The whole is only told where the trace begins
/// and ends. Its parts are told all the rest, and several of them may get some of one process.
pub trait Divisible: Visitor + Send + Any {
    /// An empty one of its own type, for the share with this number among `count`.
    fn part(&self, number: usize, count: usize) -> io::Result<Box<dyn Divisible>>;

    /// The parts come in the order of their numbers.
    fn take_back(&mut self, part: Box<dyn Any>) -> io::Result<()>;
}

/// What [`Divisible::take_back`] is given, as the type that [`Divisible::part`] made.
pub fn own_part<T: Divisible>(part: Box<dyn Any>) -> T {
    *part
        .downcast()
        .expect("a visitor gets back only its own parts")
}

/// Several visitors share one pass.
impl Visitor for [&mut dyn Visitor] {
    fn begin_trace(&mut self, trace: &Trace) -> io::Result<()> {
        self.iter_mut().try_for_each(|it| it.begin_trace(trace))
    }

    fn begin_process(&mut self, process: &Process) -> io::Result<()> {
        self.iter_mut().try_for_each(|it| it.begin_process(process))
    }

    fn begin_thread(&mut self, process: &Process, thread: &Stream) -> io::Result<()> {
        self.iter_mut()
            .try_for_each(|it| it.begin_thread(process, thread))
    }

    #[inline]
    fn begin(&mut self, entry: &Entry) -> io::Result<()> {
        self.iter_mut().try_for_each(|it| it.begin(entry))
    }

    #[inline]
    fn record(&mut self, entry: &Entry) -> io::Result<()> {
        self.iter_mut().try_for_each(|it| it.record(entry))
    }

    #[inline]
    fn activity(&mut self, process: &Process, activity: &Activity) -> io::Result<()> {
        self.iter_mut()
            .try_for_each(|it| it.activity(process, activity))
    }

    fn end_process(&mut self, process: &Process) -> io::Result<()> {
        self.iter_mut().try_for_each(|it| it.end_process(process))
    }

    fn end_trace(&mut self) -> io::Result<()> {
        self.iter_mut().try_for_each(|it| it.end_trace())
    }
}
