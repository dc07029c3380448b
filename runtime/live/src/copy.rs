//! Copies what has changed in a twin to its file in the trace.
//!
//! The process may be writing the one while somebody reads the other. So this takes a reader's
//! steps on one side, and a writer's on the other.

use std::io;
use std::os::fd::BorrowedFd;

use bytemuck::{Pod, bytes_of};
use roctap_format::process::{Header, LIVE_ALIGNMENT, LIVE_SEGMENT_BYTES, Progress, Segment};
use roctap_format::run::Run;
use rustix::fs::{FlockOperation, SeekFrom, fcntl_lock, seek};
use rustix::io::retry_on_intr;

use crate::file::{read_at, read_exactly, write_all};

pub fn run_file(twin: BorrowedFd, stored: BorrowedFd) -> io::Result<()> {
    alone(twin, || beginning::<Run>(twin, stored))
}

pub fn process_file(twin: BorrowedFd, stored: BorrowedFd) -> io::Result<()> {
    alone(twin, || {
        // The header is read first and written last, since it may say that the file is complete.
        let header: Header = read_at(twin, 0)?;
        segments(twin, stored, header.mark)?;
        write_all(stored, bytes_of(&header), 0)
    })
}

/// A process that exits copies its own twin, perhaps while the monitor does. This kind of lock is
/// apart from the one that tells who is running.
pub(crate) fn alone<T>(twin: BorrowedFd, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    retry_on_intr(|| fcntl_lock(twin, FlockOperation::LockExclusive))?;
    let outcome = work();
    fcntl_lock(twin, FlockOperation::Unlock)?;
    outcome
}

fn beginning<T: Pod>(twin: BorrowedFd, stored: BorrowedFd) -> io::Result<()> {
    let new: T = read_at(twin, 0)?;
    match read_at::<T>(stored, 0) {
        Ok(old) if bytes_of(&old) == bytes_of(&new) => Ok(()),
        _ => write_all(stored, bytes_of(&new), 0),
    }
}

/// Between its live segments, a twin has only zeros and holes.
fn segments(twin: BorrowedFd, stored: BorrowedFd, mark: u64) -> io::Result<()> {
    let mut offset = size_of::<Header>() as u64;
    while let Ok(data) = seek(twin, SeekFrom::Data(offset)) {
        offset = data.next_multiple_of(LIVE_ALIGNMENT);
        let Ok(new) = read_at::<Segment>(twin, offset) else {
            break;
        };
        let sizes = size_of::<Segment>()..=LIVE_SEGMENT_BYTES;
        if new.mark != mark || !sizes.contains(&(new.live_bytes as usize)) {
            offset += LIVE_ALIGNMENT;
            continue;
        }
        let old: Segment = read_at(stored, offset)?;
        if new != old {
            segment(twin, stored, offset, Progress(old.progress))?;
        }
        offset += u64::from(new.live_bytes);
    }
    Ok(())
}

fn segment(twin: BorrowedFd, stored: BorrowedFd, offset: u64, old: Progress) -> io::Result<()> {
    let records_offset = offset + size_of::<Segment>() as u64;
    let progress = || read_at::<Segment>(twin, offset).map(|it| Progress(it.progress));
    let mut records = Vec::new();
    let (header, taken) = loop {
        let before = progress()?;
        let header: Segment = read_at(twin, offset)?;
        records.resize(before.bytes().min(LIVE_SEGMENT_BYTES), 0);
        read_exactly(twin, &mut records, records_offset)?;
        if progress()?.sequence() == before.sequence() {
            break (header, before);
        }
    };
    let publish =
        |Progress(progress)| write_all(stored, bytes_of(&Segment { progress, ..header }), offset);
    if old.sequence() != taken.sequence() {
        publish(taken.emptied())?;
    }
    write_all(stored, &records, records_offset)?;
    publish(taken)
}
