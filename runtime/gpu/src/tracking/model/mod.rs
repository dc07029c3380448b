//! Seeded tests of the state machine, against a model of a program and a GPU.

mod loads;
mod machine;
mod program;

use self::program::{Habits, Program};
use crate::activity::Outcome;

const USUAL: Habits = Habits {
    threads: 8,
    ring_size: 64,
    longest_batch: 4,
    needs_launching_thread: false,
    gpu_runs: 90,
    poller_runs: 5,
    consumer_is_slow: 0,
    has_signal: 10,
    shares_signal: 0,
    is_barrier: 10,
    is_copy: 0,
    is_paused: 0,
    switches: 0,
    skips_doorbell: 0,
    destroys_queue: 0,
};

/// Every traced piece of work is reported once, under its own thread, and ends once, with its own
/// times. Only the work of a destroyed queue may not.
fn check(habits: Habits) -> Vec<&'static Program> {
    let run = |seed| {
        let needs_launching_thread = seed % 2 == 1;
        let habits = Habits {
            needs_launching_thread,
            ..habits
        };
        let program = Program::run(seed, habits, 1000);
        let true_outcomes = program.true_outcomes();
        let mut latest_numbers = std::collections::BTreeMap::new();
        for (name, work) in (0..).zip(program.launched.borrow().iter()) {
            let expected = true_outcomes.get(&name).copied();
            assert!(expected.is_some() || (habits.destroys_queue > 0 && work.queue != 0));
            let Some((thread, ran_on)) = work.reported else {
                assert!(
                    !work.is_traced || expected.is_none(),
                    "seed {seed}: {name} is missed"
                );
                continue;
            };
            assert_eq!(thread, work.thread, "seed {seed}: {name}");
            let earlier = latest_numbers.insert((thread, work.queue), work.number);
            assert!(
                earlier < Some(work.number) || work.queue == 0,
                "seed {seed}: {name} is out of order"
            );
            if needs_launching_thread && habits.skips_doorbell == 0 {
                assert_eq!(ran_on, work.thread, "seed {seed}: {name}");
            }
            let expected = work
                .is_traced
                .then(|| expected.unwrap_or(Outcome::Abandoned));
            assert_eq!(work.outcome, expected, "seed {seed}: {name}");
        }
        program
    };
    (0..12).map(run).collect()
}

#[test]
fn many_writers_keep_their_own_kernels() {
    check(USUAL);
    check(Habits {
        threads: 40,
        is_paused: 20,
        ..USUAL
    });
}

#[test]
fn the_short_way_mixes_with_the_long_one() {
    for (threads, ring_size, least) in [(1, 64, 300), (2, 4, 100)] {
        for program in check(Habits {
            threads,
            ring_size,
            shares_signal: 20,
            ..USUAL
        }) {
            assert!(program.at_once.get() > least);
        }
    }
}

#[test]
fn packets_pass_unseen_in_a_pause_and_the_others_are_traced() {
    for (threads, ring_size) in [(1, 8), (2, 64), (3, 8)] {
        let programs = check(Habits {
            threads,
            ring_size,
            switches: 3,
            longest_batch: 2,
            gpu_runs: 100,
            poller_runs: 60,
            shares_signal: 20,
            consumer_is_slow: 10,
            ..USUAL
        });
        let passed = programs
            .iter()
            .map(|it| it.passed.borrow().len())
            .sum::<usize>()
            / programs.len();
        assert!((20..900).contains(&passed), "{passed}");
    }
}

#[test]
fn a_small_ring_stays_full_and_wraps_around() {
    check(Habits {
        ring_size: 4,
        gpu_runs: 20,
        ..USUAL
    });
}

#[test]
fn a_program_far_ahead_of_the_gpu_needs_about_a_signal_for_each_slot() {
    let habits = Habits {
        ring_size: 128,
        gpu_runs: 10,
        poller_runs: 1,
        ..USUAL
    };
    for program in check(habits) {
        // There are two queues.
        assert!((200..400).contains(&program.most_signals.get()));
    }
}

#[test]
fn kernels_barriers_and_copies_share_a_signal() {
    for (has_signal, gpu_runs) in [(5, 100), (80, 50)] {
        check(Habits {
            has_signal,
            gpu_runs,
            shares_signal: 60,
            is_barrier: 30,
            is_copy: 3,
            is_paused: 20,
            ..USUAL
        });
    }
}

#[test]
fn queues_are_destroyed_with_work_in_flight() {
    let programs = check(Habits {
        threads: 3,
        gpu_runs: 30,
        shares_signal: 20,
        destroys_queue: 5,
        ..USUAL
    });
    for program in programs {
        let launched = program.launched.borrow();
        assert!(
            launched
                .iter()
                .any(|work| work.outcome == Some(Outcome::Abandoned))
        );
    }
}

#[test]
fn a_slow_consumer_holds_back_only_what_follows_its_kernel() {
    check(Habits {
        consumer_is_slow: 30,
        shares_signal: 30,
        ring_size: 16,
        ..USUAL
    });
}

#[test]
fn packets_without_a_doorbell_are_published_all_the_same() {
    for skips_doorbell in [20, 100] {
        check(Habits {
            skips_doorbell,
            consumer_is_slow: 5,
            ..USUAL
        });
    }
}
