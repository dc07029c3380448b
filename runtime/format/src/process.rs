//! A process file: a header, the command line, the schema, and then segments of records.

use bytemuck::{Pod, Zeroable};

use crate::{Loss, Preamble};

pub const FILE_EXTENSION: &str = "events";
pub const MAGIC: [u8; 12] = *b"roctap proc\n";

/// The size of the largest live segment, header included. No segment is larger.
pub const LIVE_SEGMENT_BYTES: usize = 128 * 1024;
/// The most bytes of records in one segment.
pub const SEGMENT_CAPACITY: usize = LIVE_SEGMENT_BYTES - size_of::<Segment>();
/// Every segment starts at a multiple of this.
pub const SEGMENT_ALIGNMENT: u64 = 8;
/// Live segments start at a multiple of this, so that no header lies on two pages and no two
/// threads write to one cache line.
pub const LIVE_ALIGNMENT: u64 = 128;

/// One moment on the clock of the records and on `CLOCK_BOOTTIME`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub struct ClockPair {
    pub ticks: u64,
    pub nanoseconds: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    pub preamble: Preamble,
    /// Opens every segment of this file, so that a reader finds its way past a gap or damage.
    pub mark: u64,
    /// That of the run file.
    pub run_id: u64,
    pub loss: Loss,
    /// The file was at least this long once. A shorter file was cut.
    pub written_bytes: u64,
    /// When the file was created.
    pub start: ClockPair,
    /// `CLOCK_REALTIME` at that moment, in nanoseconds.
    pub wall_start: u64,
    pub pid: u32,
    pub parent_pid: u32,
    /// The rank, or -1.
    pub rank: i32,
    /// The length of the command line that follows: arguments, each ended by a NUL.
    pub command_bytes: u32,
    /// The length of the deflated JSON schema that follows the command line. It is 0 if the
    /// schema is left to other files of the trace.
    pub schema_bytes: u32,
    /// See [`description_checksum`].
    pub checksum: u32,
    /// Padded with NULs.
    pub host: [u8; 64],
    /// Not zero if the process writes this header and its live segments to a twin of this file in
    /// shared memory, from which they are copied here.
    pub has_twin: u32,
    /// Not zero once the process is known to have ended, or to have called `exec`.
    pub has_ended: u32,
    /// When it was last known to run, on `CLOCK_BOOTTIME`, or 0.
    pub last_seen: u64,
    /// The size of its [ring](crate::ring), or 0.
    pub ring_bytes: u64,
    /// Not zero if a range was stopped by another thread than its own. Only a ring tells.
    pub has_foreign_stops: u32,
    /// Not zero if this is a copy of a file that was being written. Its segments follow each other
    /// without blocks, and only the records up to `last_seen` count.
    pub is_snapshot: u32,
}

/// CRC-32 of the command line and the schema, wherever that is stored.
pub fn description_checksum(command: &[u8], schema: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(command);
    hasher.update(schema);
    hasher.finalize()
}

/// The header of a run of records that one thread wrote.
///
/// Each writer has one *live* segment, which is mapped and written in place. When it is full or
/// old, its owner appends a *stored* copy to the file and empties it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Segment {
    pub mark: u64,
    /// See [`Progress`]. In a live segment the fields below hold only while it has records.
    pub progress: u64,
    pub writer: u32,
    pub flags: u32,
    /// Numbers one thread's use of one writer. Calls nest within a stream.
    pub stream: u32,
    pub thread_id: u32,
    /// The correlation ID of the first call or event here. Later ones count up from it.
    pub first_id: u64,
    /// What the records' times count from.
    pub base_ticks: u64,
    pub clock: ClockPair,
    /// Padded with NULs.
    pub thread_name: [u8; 16],
    /// See [`Segment::checksum_with`]. Zero in a live segment.
    pub checksum: u32,
    /// How much of the file a live segment takes, header included. Zero in a stored one.
    pub live_bytes: u32,
}

impl Segment {
    pub const LIVE: u32 = 1;
    /// The writer could store no more, so calls that are open at its end may well have returned.
    pub const STOPPED: u32 = 2;
    /// A call that names a thread or a device begins here, or an event that numbers a stream.
    pub const HAS_NAMES: u32 = 4;
    /// A call that starts or stops a process-wide range begins here.
    pub const HAS_PROCESS_RANGES: u32 = 8;
    /// The writer has gone on in a larger live segment, further on in the file. This one is empty.
    pub const REPLACED: u32 = 16;
    /// It has records of [`Kind::Definition`](crate::record::Kind::Definition).
    pub const HAS_DEFINITIONS: u32 = 32;
    /// It begins a block of a ring, and repeats the records of what was open before the next segment.
    /// Its number is one less than that segment's.
    pub const CARRIED: u32 = 64;
    /// The flags that tell of the records. A call may go on in the two segments after the last
    /// one with its flag.
    pub const CONTENTS: u32 = Self::HAS_NAMES | Self::HAS_PROCESS_RANGES | Self::HAS_DEFINITIONS;

    /// CRC-32 of this header, with `checksum` as zero, and of its records.
    pub fn checksum_with(&self, records: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(bytemuck::bytes_of(&Self {
            checksum: 0,
            ..*self
        }));
        hasher.update(records);
        hasher.finalize()
    }
}

/// A segment's number within its writer and its length, in one word so that they change together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress(pub u64);

impl Progress {
    #[inline]
    pub fn sequence(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The bytes of whole records.
    #[inline]
    pub fn bytes(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline]
    pub fn advanced(self, bytes: usize) -> Self {
        Self(self.0.wrapping_add(bytes as u64))
    }

    /// The same segment, empty.
    pub fn emptied(self) -> Self {
        Self(u64::from(self.sequence()) << 32)
    }

    /// The writer's next segment, empty.
    pub fn next_segment(self) -> Self {
        Self(u64::from(self.sequence().wrapping_add(1)) << 32)
    }
}
