//! Waits until no other thread can still be in a few instructions that it began earlier.

use core::time::Duration;
use std::time::Instant;
use std::{fs, thread};

/// Far more processor time than those instructions take.
const ENOUGH: Duration = Duration::from_micros(50);
/// For a thread that a debugger or its scheduling class keeps from running.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Returns once each other thread has been seen asleep, has ended, or has run for a while.
pub fn wait_for_other_threads() {
    let own = rustix::thread::gettid().as_raw_pid();
    let tasks = fs::read_dir("/proc/self/task").into_iter().flatten();
    let ids = tasks.filter_map(|task| task.ok()?.file_name().to_str()?.parse().ok());
    let others = ids.filter(|&id| id != own);
    let mut waiting: Vec<_> = others.filter_map(|id| Some((id, time_used(id)?))).collect();
    let start = Instant::now();
    loop {
        waiting.retain(|&(id, before)| {
            !is_asleep(id) && time_used(id).is_some_and(|now| now < before + ENOUGH)
        });
        if waiting.is_empty() || start.elapsed() > LONGEST_WAIT {
            return;
        }
        thread::sleep(ENOUGH);
    }
}

fn is_asleep(thread: i32) -> bool {
    let status = fs::read(format!("/proc/self/task/{thread}/stat")).unwrap_or_default();
    // The state follows the name, which may hold anything.
    let after_name = status.rsplit(|&byte| byte == b')').next();
    after_name.is_some_and(|rest| rest.starts_with(b" S") || rest.starts_with(b" Z"))
}

fn time_used(thread: i32) -> Option<Duration> {
    // How Linux numbers the clock of a thread's processor time (linux/posix-timers.h).
    let clock = !thread << 3 | 6;
    let mut time = libc::timespec::default();
    // SAFETY: `time` is writable.
    let is_read = unsafe { libc::clock_gettime(clock, &mut time) } == 0;
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(test)]
mod tests {
    use core::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

    use super::*;

    #[test]
    fn every_busy_thread_has_moved_on() {
        let (is_over, steps) = (AtomicBool::new(false), [const { AtomicU64::new(0) }; 8]);
        let read = || steps.each_ref().map(|count| count.load(SeqCst));
        let (before, after) = thread::scope(|scope| {
            for count in &steps {
                scope.spawn(|| {
                    while !is_over.load(SeqCst) {
                        count.fetch_add(1, SeqCst);
                    }
                });
            }
            while read().contains(&0) {
                thread::yield_now();
            }
            let before = read();
            wait_for_other_threads();
            let after = read();
            is_over.store(true, SeqCst);
            (before, after)
        });
        assert!(before.iter().zip(after).all(|(&old, new)| old < new));
    }
}
