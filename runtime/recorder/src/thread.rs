//! Appends records on behalf of the calling thread, or of a signal handler that interrupts it.

use core::cell::Cell;
use core::ptr;
use core::sync::atomic::{Ordering, compiler_fence};

use roctap_format::record::{Code, Kind, MAX_TEXT_BYTES, TEXT_PIECE_BYTES};
use roctap_format::{LossCause, LossKind};
use roctap_generated::TextArgument;

use super::process::Process;
use super::writer::{self, Purpose, Writer};
use super::{losses, run};

/// One for the thread, and the rest for signal handlers that interrupt the writing of a record.
const LEVELS: usize = 4;

/// These two refuse every record, so the hot path needs no test for them.
static UNATTACHED: Writer = Writer::unattached();
static BUSY: Writer = Writer::unattached();

thread_local! {
    // Constant and without a destructor: it works from a thread's first instruction to its last.
    static THREAD: Thread = const { Thread::new(Purpose::Events) };
    static DESCRIBER: Thread = const { Thread::new(Purpose::Descriptions) };
}

pub struct Thread([Level; LEVELS], Purpose);

/// Holds a writer, or [`BUSY`] while a record is being written to it.
struct Level(Cell<&'static Writer>);

impl Level {
    #[inline(always)]
    fn take(&self) -> &'static Writer {
        let writer = self.0.replace(&BUSY);
        compiler_fence(Ordering::SeqCst);
        writer
    }

    #[inline(always)]
    fn put_back(&self, writer: &'static Writer) {
        compiler_fence(Ordering::SeqCst);
        self.0.set(writer);
    }
}

/// What to write, apart from the payload.
#[derive(Clone, Copy)]
pub struct Record {
    pub kind: Kind,
    pub operation: usize,
    pub payload_bytes: usize,
    /// Room to leave for the record that will end this one, so that no segment is stored
    /// in the middle of a short call.
    pub spare_bytes: usize,
}

impl Record {
    #[inline(always)]
    fn code(self) -> Code {
        Code::new(self.kind, self.operation)
    }

    #[inline(always)]
    fn room(self) -> usize {
        self.payload_bytes + self.spare_bytes
    }
}

impl Thread {
    const fn new(purpose: Purpose) -> Self {
        Self([const { Level(Cell::new(&UNATTACHED)) }; LEVELS], purpose)
    }

    /// For the records that later ones refer to, which a ring must not overwrite.
    pub fn describing<T>(work: impl FnOnce(&Self) -> T) -> T {
        match run::with_ring().is_some() {
            true => DESCRIBER.with(work),
            false => Self::with(work),
        }
    }

    /// Whether a stream's number may be such a record. A server may make streams without end, so a ring
    /// keeps them for good only while that takes no room from the others, and later while they exist.
    pub fn has_room_for_names() -> bool {
        let process = run::with_ring().and_then(|run| Process::current(run).ok());
        process
            .and_then(Process::storage)
            .is_none_or(|it| it.has_room_for_names())
    }

    /// The hot path, for a caller that chooses between records. `write` may get a writer that refuses all.
    #[inline(always)]
    pub fn try_with_writer(&self, write: impl FnOnce(&Writer) -> bool) -> bool {
        let level = &self.0[0];
        let writer = level.take();
        let is_written = write(writer);
        level.put_back(writer);
        is_written
    }

    #[inline(always)]
    pub fn with<T>(work: impl FnOnce(&Self) -> T) -> T {
        // `LocalKey::with` is not reliably inlined, so the work stays outside it.
        // SAFETY: the value has no destructor, so it lasts as long as the calling thread.
        work(unsafe { &*THREAD.with(ptr::from_ref) })
    }

    /// Appends `record`, or counts it as lost.
    ///
    /// # Safety
    /// `fill` writes `record.payload_bytes` bytes, `record` fits an empty segment, and `texts`
    /// are readable.
    #[inline(always)]
    pub unsafe fn append(
        &self,
        record: Record,
        texts: &[TextArgument],
        fill: impl Fn(*mut u8) + Copy,
    ) {
        if texts.is_empty() {
            let level = &self.0[0];
            let writer = level.take();
            if let Some(slot) = writer.try_start(record.code(), record.payload_bytes, record.room())
            {
                fill(slot.payload);
                // SAFETY: the slot is this writer's latest, and filled.
                unsafe { writer.commit(slot, record.kind.opens()) };
                return level.put_back(writer);
            }
            level.put_back(writer);
            core::hint::cold_path();
        }
        // Copied here, so that only this path needs the arguments in memory.
        let (record, fill) = (record, fill);
        // SAFETY: the record, its texts and `fill` go on as they came.
        unsafe { self.append_in_general(&record, texts, &fill) }
    }

    /// # Safety
    /// As for [`Thread::append`].
    #[inline(never)]
    unsafe fn append_in_general(
        &self,
        record: &Record,
        texts: &[TextArgument],
        fill: &dyn Fn(*mut u8),
    ) {
        let before = |writer: &Writer, process: &Process| {
            // SAFETY: each text is null or readable.
            texts
                .iter()
                .try_for_each(|text| unsafe { append_text(writer, process, text) })
        };
        // SAFETY: `fill` writes the record's payload, which fits an empty segment.
        unsafe { self.append_after(before, record, fill) }
    }

    /// As [`Thread::append`], where `before` writes the texts and annotations.
    ///
    /// # Safety
    /// As for [`Thread::append`].
    #[inline(always)]
    pub unsafe fn append_after(
        &self,
        before: impl FnOnce(&Writer, &Process) -> Result<(), LossCause>,
        record: &Record,
        fill: impl FnOnce(*mut u8),
    ) {
        let appended = self.with_writer(|writer, process| {
            before(writer, process)?;
            let slot = writer.start(process, record.code(), record.payload_bytes, record.room())?;
            fill(slot.payload);
            // SAFETY: the slot is this writer's latest, and filled.
            unsafe { writer.commit(slot, record.kind.opens()) };
            Ok(())
        });
        // A missing end shows in the trace by itself.
        if let (Err(cause), true) = (appended, record.kind.opens()) {
            count_loss(losses::kind_of(record.operation), cause);
        }
    }

    /// Tells readers what the segment that is being written holds.
    pub fn flag_segment(&self, flag: u32) {
        // If this fails, so does the record that it is for, and that is counted.
        _ = self.with_writer(|writer, process| writer.flag(process, flag, 0));
    }

    #[inline(always)]
    pub fn with_writer(
        &self,
        write: impl FnOnce(&Writer, &Process) -> Result<(), LossCause>,
    ) -> Result<(), LossCause> {
        let free = self.0.iter().find(|level| !ptr::eq(level.0.get(), &BUSY));
        let level = free.ok_or(LossCause::SignalDepth)?;
        let mut writer = level.take();
        let written = attach(&mut writer, self.1).and_then(|process| write(writer, process));
        level.put_back(writer);
        written
    }
}

/// Gives `writer` a value if this is the thread's first record, or its first since a fork.
#[inline]
fn attach(writer: &mut &'static Writer, purpose: Purpose) -> Result<&'static Process, LossCause> {
    if let Some(process) = writer.process() {
        return Ok(process);
    }
    let run = run::opened()
        .as_ref()
        .map_err(|_| LossCause::System(libc::ENOENT as u16))?;
    let process = Process::current(run)?;
    *writer = writer::acquire(process, purpose)?;
    Ok(process)
}

#[cold]
pub fn count_loss(kind: LossKind, cause: LossCause) {
    let Ok(run) = run::opened() else { return };
    match Process::current(run) {
        Ok(process) => process.count_loss(kind, cause),
        Err(_) => run.count_loss(kind, cause),
    }
}

/// # Safety
/// `text` is null or readable.
#[inline(always)]
pub unsafe fn append_text(
    writer: &Writer,
    process: &Process,
    text: &TextArgument,
) -> Result<(), LossCause> {
    let append = |flags, piece: &[u8]| {
        writer.append_untimed(
            process,
            Code::new(Kind::Text, flags),
            piece.len() as u32,
            piece,
        )
    };
    if text.start.is_null() {
        return append(Code::TEXT_NULL, &[]);
    }
    // SAFETY: the text is readable up to its length or its NUL. The search stops one byte past what is kept.
    let (length, mut rest) = unsafe {
        let length = text
            .length
            .unwrap_or_else(|| libc::strnlen(text.start, MAX_TEXT_BYTES + 1));
        (
            length,
            core::slice::from_raw_parts(text.start.cast::<u8>(), length.min(MAX_TEXT_BYTES)),
        )
    };
    while rest.len() > TEXT_PIECE_BYTES {
        let piece;
        (piece, rest) = rest.split_at(TEXT_PIECE_BYTES);
        append(Code::TEXT_CONTINUES, piece)?;
    }
    // Not through the closure, which the compiler would rather call than inline.
    let code = Code::new(
        Kind::Text,
        usize::from(length > MAX_TEXT_BYTES) * Code::TEXT_CUT,
    );
    writer.append_untimed(process, code, rest.len() as u32, rest)
}
