//! The writer's own lock-free steps, under every interleaving and reordering that loom can find.

#[path = "../src/writer/pool.rs"]
mod pool;
#[path = "../src/writer/publication.rs"]
mod publication;

use std::convert::Infallible;

use loom::sync::Arc;
use loom::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use loom::sync::atomic::{self, AtomicPtr, AtomicU64, fence};
use loom::thread;
use pool::{Entry, Pool};
use roctap_format::process::Progress;

/// A live segment with room for one record, and its copy in the file. That is the smallest case in
/// which a segment is stored and overwritten. A record is one word here: its number, from 1.
#[derive(Default)]
struct File {
    progress: AtomicU64,
    live: AtomicU64,
    stored: AtomicU64,
    /// How many calls have returned to the program. The trace must hold at least those.
    returned: AtomicU64,
}

impl File {
    fn write(&self, record: u64, progress: Progress) -> Progress {
        self.live.store(record, Relaxed);
        publication::commit(&self.progress, progress.advanced(1));
        self.returned.store(record, Release);
        progress.advanced(1)
    }

    fn write_two(&self) {
        let full = self.write(1, Progress(0));
        let Ok(empty) = publication::store_and_empty(&self.progress, full, || {
            self.stored.store(self.live.load(Relaxed), Relaxed);
            Ok::<(), Infallible>(())
        });
        self.write(2, empty);
    }

    /// Reads as docs/trace-format.md says. Between two of the writer's steps, a reader sees what a
    /// kill there would leave.
    fn read(&self) -> Vec<u64> {
        let progress = Progress(self.progress.load(Acquire));
        let stored = (progress.sequence() > 0).then(|| self.stored.load(Relaxed));
        let mut live = (progress.bytes() > 0).then(|| self.live.load(Relaxed));
        fence(Acquire);
        if Progress(self.progress.load(Acquire)).sequence() != progress.sequence() {
            live = live.map(|_| self.stored.load(Relaxed));
        }
        stored.into_iter().chain(live).collect()
    }
}

#[test]
fn a_reader_finds_each_record_once_at_any_moment() {
    loom::model(|| {
        let file = Arc::new(File::default());
        let shared = file.clone();
        let reader = thread::spawn(move || (shared.returned.load(Acquire), shared.read()));
        file.write_two();
        let (returned, records) = reader.join().unwrap();
        let count = records.len() as u64;
        assert!(
            count >= returned && records.iter().copied().eq(1..=count),
            "{records:?} after {returned} calls"
        );
    });
}

#[test]
fn racing_threads_get_different_writers_and_the_pool_loses_none() {
    const ENDED: u32 = 99;
    type Pointers = [AtomicPtr<Entry<u32>>; 2];
    fn pool([newest, next_to_probe]: &Pointers) -> Pool<'_, u32> {
        Pool {
            newest,
            next_to_probe,
        }
    }
    fn add(pointers: &Pointers, thread: u32) -> &'static u32 {
        let entry: &mut Entry<u32> = Box::leak(Box::default());
        entry.value = thread;
        pool(pointers).add(entry, thread)
    }
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(2);
    model.check(|| {
        let pointers = Arc::new(Pointers::default());
        add(&pointers, ENDED);
        let acquire = |thread| {
            let pointers = pointers.clone();
            thread::spawn(move || {
                let reused = pool(&pointers).take_over(thread, &mut 1, |owner| owner == ENDED);
                *reused.unwrap_or_else(|| add(&pointers, thread))
            })
        };
        let mut taken = [1, 2, 3].map(acquire).map(|it| it.join().unwrap()).to_vec();
        // Now that all have ended, a fourth thread can find every value again.
        let again = || pool(&pointers).take_over(4, &mut 4, |owner| (1..=3).contains(&owner));
        let mut found = Vec::from_iter(std::iter::from_fn(again).copied());
        taken.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, taken);
    });
}
