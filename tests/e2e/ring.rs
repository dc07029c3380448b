//! `--ring` keeps the newest events within its size, and snapshots copy them.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use roctap_tests::{Build, Ending, Recorded, Rocr, Scratch, Signal, count_by, wait_until};
use rustix::process::kill_process;

use crate::programs::many_markers;
use crate::server::{Server, gaps, largest_file, moments, numbers};

/// So many calls of each thread fill a ring of 1 MiB about eight times.
const WRAPPED: &str = "150000 0";

/// `reached` is how far each busy thread had come before the trace ended.
#[track_caller]
fn check(trace: &Path, reached: [i64; 3]) -> [i64; 3] {
    assert!(largest_file(trace) <= 1 << 20);
    let (recorded, found) = numbers(trace);
    assert!(
        recorded
            .warnings
            .iter()
            .any(|it| it.contains("the trace is complete from"))
    );
    assert_eq!(
        Vec::from_iter(found.keys()),
        ["busy-0", "busy-1", "busy-2", "quiet"]
    );
    assert_eq!(found["quiet"], Vec::from_iter(1..=50));

    let open = recorded
        .calls
        .iter()
        .filter(|it| it.ending == Ending::InFlight);
    let count = |last: &str| {
        open.clone()
            .filter(|it| it.arguments.last().is_some_and(|it| it == last))
            .count()
    };
    assert_eq!(["57acc", "\"serving\"", "\"worker\""].map(count), [1, 1, 3]);
    let requests = recorded.calls.iter().filter(|it| {
        it.arguments
            .first()
            .is_some_and(|it| it.starts_with("\"request"))
    });
    let workers = Vec::from_iter(
        open.filter(|it| it.arguments == ["\"worker\""])
            .map(|it| it.id),
    );
    assert!(
        requests.clone().count() > 30 && requests.clone().all(|it| workers.contains(&it.parent))
    );
    [0, 1, 2].map(|thread| {
        let own = &found[&format!("busy-{thread}")];
        assert!(
            own[0] > 1 && own.len() > 500 && gaps(own) == 0,
            "{} from {}",
            own.len(),
            own[0]
        );
        assert!(own[own.len() - 1] >= reached[thread]);
        own[own.len() - 1]
    })
}

#[test]
fn a_kill_after_many_wraps_leaves_the_last_moments() {
    let mut random = fastrand::Rng::with_seed(19);
    for kill in 0..moments(12) {
        let server = Server::start("--ring 1M -f csv", WRAPPED, ["file", "memory"][kill % 2]);
        std::thread::sleep(Duration::from_micros(random.u64(0..10_000)));
        kill_process(server.pid, Signal::KILL).unwrap();
        server.running.wait().expect_stderr("data=0x57acc");
        let last = check(&server.scratch.raw_trace(), server.progress());
        assert!(
            last.iter()
                .zip(server.progress())
                .all(|(&last, returned)| last <= returned + 1)
        );
        assert_eq!(
            count_by(&server.scratch.csv("hsa_api_trace"), "Function")["hsa_iterate_agents"],
            1
        );
    }
}

#[test]
fn snapshots_and_reports_of_a_busy_ring_are_whole() {
    for buffers in ["file", "memory"] {
        let server = Server::start("--ring 1M", WRAPPED, buffers);
        for number in 0..moments(6) {
            let reached = server.progress();
            server.roctap(&format!(
                "snapshot {} -o copies/{number}",
                server.pid.as_raw_pid()
            ));
            check(
                &server.scratch.join(format!("copies/{number}.roctap")),
                reached,
            );
        }
        let live = server.roctap("summary --by thread out").stdout;
        assert!(
            live.contains(" busy-2 ") && live.contains("data=0x57acc") && !live.contains("damaged"),
            "{live}"
        );
        assert!(
            server
                .roctap("print --in-flight copies/0.roctap")
                .stdout
                .contains("data=0x57acc")
        );
        let mode = server
            .scratch
            .join("copies/0.roctap")
            .metadata()
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o700);
        let again = server
            .scratch
            .roctap()
            .args(["snapshot", "out", "-o", "copies/0.roctap"])
            .run();
        again.expect_code(1).expect_stderr("exists already");
    }
}

#[test]
fn a_snapshot_without_a_ring_has_everything() {
    for buffers in ["file", "memory"] {
        let server = Server::start("-f none", "20000 100", buffers);
        server.roctap("snapshot out/run.roctap -o now.roctap");
        let (_, found) = numbers(&server.scratch.join("now.roctap"));
        assert!(found.len() == 4 && found.values().all(|it| it[0] == 1 && gaps(it) == 0));
    }
}

#[test]
fn threads_that_come_and_go_stay_within_the_ring() {
    let scratch = Scratch::new();
    let run = scratch.trace(&["--ring", "1M", "-f", "none"], many_markers());
    run.args(["threads", "20000", "20"]).succeed();
    assert!(largest_file(&scratch.raw_trace()) <= 1 << 20);
    let (recorded, _) = numbers(&scratch.raw_trace());
    assert!(recorded.calls.len() > 1000);
}

#[test]
fn a_hung_thread_keeps_its_range_among_more_threads_than_blocks() {
    let scratch = Scratch::new();
    let program = Build::fixture("ring/threads.c")
        .installed()
        .flag("-lrocprofiler-sdk-roctx")
        .program();
    let output = scratch
        .trace(&["--ring", "1M", "-f", "none"], program)
        .succeed();
    output
        .expect_stderr("\"hung\"")
        .expect_stderr("the ring is too small for so many threads");
}

#[test]
fn a_snapshot_beside_its_trace_does_not_count_twice() {
    let server = Server::start("-f none", "2000 100", "file");
    server.roctap("snapshot out -o out/copy");
    let inside =
        server
            .scratch
            .roctap()
            .args(["snapshot", "out/run.roctap", "-o", "out/run.roctap/copy"]);
    inside
        .run()
        .expect_code(1)
        .expect_stderr("is inside the trace");
    kill_process(server.pid, Signal::KILL).unwrap();
    server.running.wait();
    let read = |path| Recorded::read(&server.scratch.join(path));
    let (both, alone) = (read("out"), read("out/run.roctap"));
    assert_eq!(both.counts(), alone.counts());
    assert!(
        both.warnings
            .iter()
            .any(|it| it.contains("left out, such as") && it.contains("copy.roctap"))
    );
}

#[test]
fn a_snapshot_ends_all_processes_at_one_moment() {
    let scratch = Scratch::new();
    let program = Build::fixture("ring/server.c")
        .installed()
        .rocr(&Rocr::system())
        .flag("-lrocprofiler-sdk-roctx")
        .program();
    let script = r#"for each in a b; do mkdir $each; (cd $each; exec "$0" 1000 1000) & done; wait"#;
    let running = scratch
        .trace(&["-f", "none"], "sh")
        .args(["-c", script])
        .arg(program)
        .standin()
        .spawn();
    wait_until("both run", || running.stdout().lines().count() == 2);
    scratch
        .roctap()
        .args(["snapshot", "out", "-o", "copy"])
        .succeed();
    // A call in flight lasts until its process was copied.
    let recorded = Recorded::read(&scratch.join("copy.roctap"));
    let ends = Vec::from_iter(recorded.named("hsa_iterate_agents").map(|it| it.end));
    assert!(ends.len() == 2 && ends[0] == ends[1], "{ends:?}");
}
