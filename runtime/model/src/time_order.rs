//! Puts any number of small records in time order, in bounded memory.

use std::io;

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use crate::gpu::note::{Note, Subject};
use crate::gpu::sorter::Sorter;

const RUN_RECORDS: usize = 1 << 16;

/// Records with one time keep the order in which they were added.
pub struct TimeOrder<T> {
    run: Vec<(u64, T)>,
    earlier_runs: Sorter,
}

impl<T> Default for TimeOrder<T> {
    fn default() -> Self {
        Self {
            run: Vec::new(),
            earlier_runs: Sorter::default(),
        }
    }
}

impl<T: Pod> TimeOrder<T> {
    #[inline]
    pub fn add(&mut self, time: u64, record: T) -> io::Result<()> {
        self.run.push((time, record));
        if self.run.len() == RUN_RECORDS {
            self.end_run()
        } else {
            Ok(())
        }
    }

    pub fn for_each(mut self, mut visit: impl FnMut(u64, T) -> io::Result<()>) -> io::Result<()> {
        self.end_run()?;
        self.earlier_runs
            .for_each_in_time_order(|_, note| visit(note.time, pod_read_unaligned(note.content)))
    }

    fn end_run(&mut self) -> io::Result<()> {
        self.run.sort_by_key(|it| it.0);
        for (time, record) in self.run.drain(..) {
            self.earlier_runs.push(Note {
                time,
                subject: Subject(0),
                context: &[],
                content: bytes_of(&record),
            })?;
        }
        self.earlier_runs.end_stream(0);
        Ok(())
    }
}
