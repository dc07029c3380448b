//! The lock-free steps of `recorder/lane.rs` and of the reader, under every interleaving and
//! reordering that loom can find. It is a model, since loom cannot see into mapped memory: change
//! it with that code. Each safeguard is also taken out once, to show that the model needs it.

use loom::sync::Arc;
use loom::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use loom::sync::atomic::{AtomicU64, AtomicUsize, fence};
use loom::thread;
use roctap_format::process::Progress;

/// The smallest case in which a segment is stored and overwritten. Larger ones take loom minutes.
const CAPACITY: usize = 1;
const RECORDS: u64 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    RelaxedCommit,
    EmptiedBeforeStored,
    NoFenceAfterEmptying,
    NoSecondLook,
}

/// A record is one word here: its number, from 1.
#[derive(Default)]
struct Lane {
    progress: AtomicU64,
    live: [AtomicU64; CAPACITY],
    stored: [AtomicU64; CAPACITY],
    /// How many calls have returned to the program. The trace must hold at least those.
    returned: AtomicU64,
}

impl Lane {
    fn write(&self, flaw: Flaw) {
        let mut progress = Progress(0);
        for record in 1..=RECORDS {
            if progress.bytes() == CAPACITY {
                progress = progress.next_segment();
                if flaw == Flaw::EmptiedBeforeStored {
                    self.progress.store(progress.0, Release);
                }
                for (copy, original) in self.stored.iter().zip(&self.live) {
                    copy.store(original.load(Relaxed), Relaxed);
                }
                self.progress.store(progress.0, Release);
                if flaw != Flaw::NoFenceAfterEmptying {
                    fence(Release);
                }
            }
            self.live[progress.bytes()].store(record, Relaxed);
            progress = progress.advanced(1);
            self.progress.store(
                progress.0,
                if flaw == Flaw::RelaxedCommit {
                    Relaxed
                } else {
                    Release
                },
            );
            self.returned.store(record, Release);
        }
    }

    /// A reader that runs between two of the writer's steps sees what a kill there would leave.
    fn read(&self, flaw: Flaw) -> Vec<u64> {
        let copy = |words: &[AtomicU64]| {
            words
                .iter()
                .map(|word| word.load(Relaxed))
                .collect::<Vec<_>>()
        };
        let progress = Progress(self.progress.load(Acquire));
        let mut records = copy(&self.stored[..CAPACITY * progress.sequence() as usize]);
        let mut live = copy(&self.live[..progress.bytes()]);
        fence(Acquire);
        let has_moved_on = Progress(self.progress.load(Acquire)).sequence() != progress.sequence();
        if has_moved_on && flaw != Flaw::NoSecondLook {
            live = copy(&self.stored[..progress.bytes()]);
        }
        records.extend(live);
        records
    }
}

/// Whether every execution gives the reader each record once, in order.
fn is_always_whole(flaw: Flaw) -> bool {
    let whole = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true));
    let verdict = whole.clone();
    loom::model(move || {
        let lane = Arc::new(Lane::default());
        let shared = lane.clone();
        let reader = thread::spawn(move || (shared.returned.load(Acquire), shared.read(flaw)));
        lane.write(flaw);
        let (returned, records) = reader.join().unwrap();
        let count = records.len() as u64;
        verdict.fetch_and(
            count >= returned && records.into_iter().eq(1..=count),
            Relaxed,
        );
    });
    whole.load(Relaxed)
}

#[test]
fn a_reader_finds_each_record_once_at_any_moment() {
    assert!(is_always_whole(Flaw::None));
}

#[test]
fn each_safeguard_is_needed() {
    assert!(!is_always_whole(Flaw::RelaxedCommit));
    assert!(!is_always_whole(Flaw::EmptiedBeforeStored));
    assert!(!is_always_whole(Flaw::NoFenceAfterEmptying));
    assert!(!is_always_whole(Flaw::NoSecondLook));
}

#[test]
fn racing_threads_get_different_lanes_and_the_list_loses_none() {
    const DEAD: u64 = 99;
    const END: usize = usize::MAX;
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(2);
    model.check(|| {
        let owners = Arc::new([DEAD, 0, 0, 0].map(AtomicU64::new));
        let older = Arc::new([END; 4].map(AtomicUsize::new));
        let newest = Arc::new(AtomicUsize::new(0));
        let acquire = |thread: usize| {
            let (owners, older, newest) = (owners.clone(), older.clone(), newest.clone());
            thread::spawn(move || {
                if owners[0]
                    .compare_exchange(DEAD, thread as u64, AcqRel, Relaxed)
                    .is_ok()
                {
                    return 0;
                }
                owners[thread].store(thread as u64, Relaxed);
                let link = |head| {
                    older[thread].store(head, Relaxed);
                    Some(thread)
                };
                newest.fetch_update(AcqRel, Acquire, link).unwrap();
                thread
            })
        };
        let mut taken = [1, 2, 3].map(acquire).map(|thread| thread.join().unwrap());
        let next = |&lane: &usize| Some(older[lane].load(Relaxed)).filter(|&lane| lane != END);
        let mut listed: Vec<usize> =
            std::iter::successors(Some(newest.load(Acquire)), next).collect();
        taken.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, taken);
    });
}
