//! A line for each kernel, copy and allocation, where it was launched.

use std::collections::BTreeMap;
use std::io::{self, Write};

use roctap_reader::{Call, Process};

use super::{Filter, Lines, Queue};
use crate::Findings;
use crate::gpu::{Activity, Join, Work};
use crate::text::Duration;

pub(super) struct Listing<'l, 't> {
    lines: &'l Lines,
    filter: Filter,
    joins: BTreeMap<*const Process, (&'t Process, Join<'t>)>,
}

impl<'l, 't> Listing<'l, 't> {
    pub fn new(lines: &'l Lines, filter: Filter) -> Self {
        Self {
            lines,
            filter,
            joins: BTreeMap::new(),
        }
    }

    pub fn take(
        &mut self,
        event: &Call<'t>,
        queue: &mut Queue,
        findings: &mut Findings,
    ) -> io::Result<()> {
        let process = event.process;
        let (_, join) = self
            .joins
            .entry(process)
            .or_insert_with(|| (process, Join::default()));
        match join.take(event) {
            Some(Activity::Launch(work)) if self.filter.shows_all() => {
                let line = self.line(process, &work, "<unfinished ...>")?;
                queue.push(Some((work.cause.thread, work.id)), line);
                Ok(())
            }
            Some(Activity::Work(work)) => self.end(process, &work, queue, findings),
            Some(Activity::Refused(work)) => {
                self.complete(process, &work, "<refused>", self.filter.failed, queue)
            }
            _ => Ok(()),
        }
    }

    pub fn finish(mut self, queue: &mut Queue, findings: &mut Findings) -> io::Result<()> {
        for (process, join) in std::mem::take(&mut self.joins).into_values() {
            join.unfinished()
                .try_for_each(|work| self.end(process, &work, queue, findings))?;
        }
        Ok(())
    }

    fn end(
        &self,
        process: &Process,
        work: &Work,
        queue: &mut Queue,
        findings: &mut Findings,
    ) -> io::Result<()> {
        findings.notice_work(process, work);
        let ending = work.unusual_ending().map_or_else(
            || Duration(work.duration(), None).to_string(),
            str::to_owned,
        );
        self.complete(
            process,
            work,
            &format!("<{ending}>"),
            self.filter.in_flight && !work.is_finished,
            queue,
        )
    }

    fn complete(
        &self,
        process: &Process,
        work: &Work,
        ending: &str,
        is_chosen: bool,
        queue: &mut Queue,
    ) -> io::Result<()> {
        if is_chosen || self.filter.shows_all() {
            let line = self.line(process, work, ending)?;
            match queue.waiting.remove(&(work.cause.thread, work.id)) {
                Some(place) => queue.complete(place, line),
                None => queue.push(None, line),
            }
        }
        Ok(())
    }

    fn line(&self, process: &Process, work: &Work, ending: &str) -> io::Result<Vec<u8>> {
        let (mut line, cause) = (Vec::new(), work.cause);
        self.lines
            .write_place(&mut line, (process, cause.thread), cause.time, cause.depth)?;
        writeln!(line, "{work} {ending}").map(|()| line)
    }
}
