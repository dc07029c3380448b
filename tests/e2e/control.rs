//! `--paused`, `start`, `stop`, `status` and `--attach`.

use std::fs;
use std::time::Duration;

use roctap_tests::{Scratch, Signal, csv_rows, number, skip, wait_until};
use rustix::process::kill_process;

use crate::server::{Server, gaps, largest_file, moments, numbers};

fn state(server: &Server) -> String {
    let status = server.roctap("status out").stdout;
    status
        .lines()
        .find_map(|it| it.strip_prefix("state:"))
        .unwrap()
        .trim()
        .into()
}

/// Returns when each busy thread has made a whole call, with their progress.
fn advance(server: &Server) -> [i64; 3] {
    let before = server.progress();
    wait_until("all threads go on", || {
        (0..3).all(|it| server.progress()[it] > before[it] + 1)
    });
    server.progress()
}

#[test]
fn only_what_lies_between_start_and_stop_is_recorded() {
    for buffers in ["file", "memory"] {
        let server = Server::start("--paused -f none", "1000 500", buffers);
        assert_eq!(state(&server), "stopped");
        let before = server.progress();
        // The command's own ID leads to the trace, as the program's does.
        server.roctap(&format!("start {}", server.running.id()));
        let (first, last) = (advance(&server), advance(&server));
        assert_eq!(state(&server), "recording");
        assert!(
            server
                .roctap("status out")
                .stdout
                .contains(&format!("processes: {}\n", server.pid.as_raw_pid()))
        );
        server.roctap(&format!("stop {}", server.pid.as_raw_pid()));
        let after = advance(&server);
        advance(&server);
        kill_process(server.pid, Signal::KILL).unwrap();
        server.running.wait();

        let (_, found) = numbers(&server.scratch.raw_trace());
        assert_eq!(found.len(), 3);
        for (thread, own) in found.values().enumerate() {
            assert!((before[thread]..=first[thread]).contains(&own[0]) && gaps(own) == 0);
            assert!((last[thread]..after[thread]).contains(&own[own.len() - 1]));
        }
        assert_eq!(state(&server), "not running on this host");
        server
            .scratch
            .roctap()
            .args(["start", "out"])
            .run()
            .expect_code(1)
            .expect_stderr("it has ended");
    }
}

#[test]
fn a_thousand_starts_and_stops_under_load_tear_nothing() {
    let server = Server::start("--ring 1M -f csv", "1000 20", "file");
    let rounds = moments(20) * 5;
    for round in 0..rounds {
        server.roctap("stop out/run.roctap");
        server.roctap("start out/run.roctap");
        if round % 50 == 0 {
            server.roctap(&format!("snapshot out -o {round}"));
            numbers(&server.scratch.join(format!("{round}.roctap")));
        }
    }
    advance(&server);
    kill_process(server.pid, Signal::KILL).unwrap();
    server.running.wait().expect_stderr("data=0x57acc");
    assert!(largest_file(&server.scratch.raw_trace()) <= 1 << 20);
    let (recorded, found) = numbers(&server.scratch.raw_trace());
    assert!(found.values().any(|it| gaps(it) > 0));
    // A range whose push was not recorded must not end the one around it.
    let workers = recorded
        .calls
        .iter()
        .filter(|it| it.arguments == ["\"worker\""]);
    assert_eq!(
        Vec::from_iter(workers.map(|it| it.ending)),
        [roctap_tests::Ending::InFlight; 3]
    );
}

#[test]
fn a_window_stops_by_itself_and_is_exported_alone() {
    let server = Server::start("--paused", "100 2000", "memory");
    server.roctap("start out --for 300ms -f csv");
    let attach = format!(
        "--attach {} --attach-duration-msec 300 -f csv",
        server.pid.as_raw_pid()
    );
    server.roctap(&attach);
    assert_eq!(state(&server), "stopped");
    let starts = |window| {
        let rows = csv_rows(
            &server
                .scratch
                .join(format!("out/run.window{window}_hsa_api_trace.csv")),
        );
        Vec::from_iter(rows.iter().map(|row| number(row, "Start_Timestamp")))
    };
    let (first, second) = (starts(1), starts(2));
    assert!(!second.is_empty() && first.iter().max() < second.iter().min());
    let (_, found) = numbers(&server.scratch.raw_trace());
    // A thread may decide to record just before a window's end, and read the clock just after.
    assert!(found.values().map(Vec::len).sum::<usize>() - first.len() - second.len() <= 6);
}

#[test]
fn a_window_ends_even_if_its_command_is_killed_or_interrupted() {
    let server = Server::start("--paused", "100 2000", "file");
    let window = |words: &str| {
        let command = server.scratch.roctap().args(words.split(' ')).spawn();
        wait_until("it records", || state(&server) == "recording");
        advance(&server);
        command
    };
    let interrupted = window("start out --for 1h");
    interrupted.signal(Signal::INT);
    interrupted
        .wait()
        .expect_code(0)
        .expect_stderr("run.window1_results.pftrace");
    assert_eq!(state(&server), "stopped");
    window("start out --for 2s").signal(Signal::KILL);
    wait_until("it stops", || state(&server) == "stopped");
}

#[test]
fn a_window_leaves_a_flight_recorder_on_and_a_longer_window_whole() {
    let server = Server::start("--ring 1M", "100 2000", "file");
    let attach = format!("--attach {} --attach-duration-msec 50", server.running.id());
    for window in ["start out --for 50ms", &attach] {
        server.roctap(window).expect_stderr("still recording");
        assert_eq!(state(&server), "recording");
    }
    server.roctap("stop out");
    let _longer = server
        .scratch
        .roctap()
        .args(["start", "out", "--for", "1h"])
        .spawn();
    wait_until("it records", || state(&server) == "recording");
    server.roctap("start out --for 50ms");
    assert!(
        server
            .roctap("status out")
            .stdout
            .contains("stops in:  60 minutes")
    );
}

#[test]
fn a_window_without_a_length_neither_cuts_another_nor_outlasts_its_command() {
    let server = Server::start("--paused", "100 2000", "file");
    let spawn = |words: &str| server.scratch.roctap().args(words.split(' ')).spawn();
    let attach = || {
        let command = spawn(&format!("--attach {}", server.running.id()));
        wait_until("it records", || state(&server) == "recording");
        command
    };
    attach().signal(Signal::KILL);
    wait_until("it stops", || state(&server) == "stopped");

    let (open, _timed) = (attach(), spawn("start out --for 1h"));
    wait_until("the other begins", || {
        server.roctap("status out").stdout.contains("stops in")
    });
    open.signal(Signal::INT);
    open.wait().expect_stderr("still recording");
}

#[test]
fn a_process_that_roctap_did_not_start_gets_the_remedy() {
    let scratch = Scratch::new();
    let other = scratch.command("sleep").arg("100").spawn();
    for verb in ["start", "stop", "status", "--attach"] {
        let output = scratch.roctap().arg(verb).arg(other.id().to_string()).run();
        assert!(
            !output
                .expect_stderr("start it with `roctap trace --paused -- PROGRAM`")
                .status
                .success()
        );
    }
    scratch
        .roctap()
        .args(["stop", "99999999"])
        .run()
        .expect_stderr("there is no process 99999999");
}

#[test]
fn only_the_owner_controls_a_trace() {
    let server = Server::start("-f none", "100 2000", "file");
    let run_file = server.scratch.raw_trace().join("run");
    if std::os::unix::fs::chown(&run_file, Some(65534), None).is_err() {
        return skip("this user cannot give a file to another");
    }
    for words in [
        "stop out",
        "start out",
        "status out",
        "snapshot out -o copy",
    ] {
        let output = server.scratch.roctap().args(words.split(' ')).run();
        output
            .expect_code(1)
            .expect_stderr("only the owner of a trace can control it");
    }
}

/// How often the threads of these processes have gone to sleep, by name.
pub fn sleeps(pids: impl IntoIterator<Item = String>) -> Vec<(String, String)> {
    let tasks = pids
        .into_iter()
        .flat_map(|pid| fs::read_dir(format!("/proc/{pid}/task")).unwrap());
    let statuses =
        tasks.filter_map(|it| fs::read_to_string(it.unwrap().path().join("status")).ok());
    let field = |status: &str, name| {
        status
            .lines()
            .find_map(|it| it.strip_prefix(name))
            .unwrap()
            .trim()
            .to_owned()
    };
    statuses
        .map(|it| (field(&it, "Name:"), field(&it, "voluntary_ctxt_switches:")))
        .collect()
}

/// Returns once `count` has stayed the same for longer than any of roctap's periods.
pub fn wait_for_rest<T: PartialEq>(count: impl Fn() -> T) {
    wait_until("nothing wakes", || {
        let before = count();
        std::thread::sleep(Duration::from_millis(1500));
        count() == before
    });
}

#[test]
fn the_command_and_its_monitor_sleep_while_paused_and_wake_after() {
    let server = Server::start("--paused -f none", "100 2000", "memory");
    let command = server.running.id().to_string();
    let helpers = server
        .scratch
        .command("pgrep")
        .args(["-P", &command, "monitor|witness"])
        .succeed()
        .stdout;
    assert_eq!(helpers.lines().count(), 2);
    wait_for_rest(|| sleeps(helpers.lines().map(str::to_owned).chain([command.clone()])));
    server.roctap("start out");
    wait_until("the monitor copies again", || {
        server
            .scratch
            .command("sh")
            .args(["-c", "rm -rf copy; cp -r out/run.roctap copy"])
            .succeed();
        server
            .scratch
            .roctap()
            .args(["print", "copy"])
            .run()
            .stdout
            .contains("request")
    });
}
