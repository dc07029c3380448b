//! File systems whose files must not be mapped, and hosts that share a folder.

use std::fs;
use std::path::{Path, PathBuf};

use roctap_format::run::Run;
use roctap_tests::{Cmd, Recorded, Scratch, Signal, prefix, skip, wait_until};
use rustix::process::{Pid, kill_process};

use crate::machine::with_own_mounts;
use crate::programs::many_markers;
use crate::unfinished::held_process;

fn in_memory(scratch: &Scratch, scenario: &str) -> Cmd {
    let command = scratch.trace(&["-f", "none"], many_markers());
    command
        .args(scenario.split(' '))
        .env("ROCTAP_BUFFERS", "memory")
}

fn live_folder(trace: &Path) -> PathBuf {
    let run: Run = bytemuck::pod_read_unaligned(&fs::read(trace.join("run")).unwrap());
    format!("/dev/shm/roctap-{:016x}", run.id).into()
}

/// What the trace holds by itself, as it would on another host.
fn copy_of(scratch: &Scratch) -> Recorded {
    let script = "rm -rf copy.roctap; cp -r out/run.roctap copy.roctap";
    scratch.command("sh").args(["-c", script]).succeed();
    Recorded::read(&scratch.join("copy.roctap"))
}

fn monitor_of(scratch: &Scratch, command: u32) -> Pid {
    let search = scratch.command("pgrep").args(["-x", "trace-monitor", "-P"]);
    let found = search.arg(command.to_string()).succeed().stdout;
    Pid::from_raw(found.trim().parse().unwrap()).unwrap()
}

#[test]
fn the_trace_is_whole_and_shared_memory_is_empty_when_the_command_returns() {
    for (scenario, calls) in [
        ("tasks 100000", 100_000),
        ("forks 100 50", 5100),
        ("threads 300 20", 320),
    ] {
        let scratch = Scratch::new();
        in_memory(&scratch, scenario).succeed();
        assert!(!live_folder(&scratch.raw_trace()).exists());
        assert_eq!(scratch.recorded().calls.len(), calls);
    }
}

#[test]
fn the_trace_survives_the_command_and_the_program_killed_together() {
    let scratch = Scratch::new();
    let running = in_memory(&scratch, "held 1000").spawn();
    held_process(&running);
    let maps = fs::read_to_string(format!(
        "/proc/{}/maps",
        held_process(&running).as_raw_pid()
    ));
    assert!(!maps.unwrap().contains("run.roctap"));
    running.signal_group(Signal::KILL);
    wait_until("the monitor is done", || {
        !live_folder(&scratch.raw_trace()).exists()
    });
    assert_eq!(scratch.recorded().calls.len(), 1001);
}

#[test]
fn if_the_monitor_is_killed_too_the_next_reading_completes_the_trace() {
    let scratch = Scratch::new();
    let running = in_memory(&scratch, "held 1000").spawn();
    held_process(&running);
    kill_process(monitor_of(&scratch, running.id()), Signal::KILL).unwrap();
    running.signal_group(Signal::KILL);
    wait_until("the trace is complete", || {
        assert_eq!(scratch.summary()["rows"][0]["calls"], 1001);
        !live_folder(&scratch.raw_trace()).exists()
    });
    let copy = copy_of(&scratch);
    assert_eq!((copy.calls.len(), copy.warnings), (1001, vec![]));
}

#[test]
fn another_host_sees_a_running_program_and_is_told_what_may_be_missing() {
    let scratch = Scratch::new();
    let running = in_memory(&scratch, "held 1000").spawn();
    held_process(&running);
    wait_until("the monitor has copied", || {
        copy_of(&scratch).calls.len() == 1001
    });
    let warnings = copy_of(&scratch).warnings;
    assert!(
        warnings.len() == 1 && warnings[0].contains("the last second of process"),
        "{warnings:?}"
    );
}

/// As under `srun`: each host has shared memory of its own, and all that is left of a task is killed.
#[test]
fn hosts_share_a_folder_without_sharing_a_mapped_page() {
    let scratch = Scratch::new();
    let host = r#"mount -t tmpfs none /dev/shm; ROCTAP_BUFFERS=memory "$0" tasks 20000; ROCTAP_BUFFERS=memory "$0" tasks 7"#;
    let launcher = r#"for rank in 0 1 2; do SLURM_PROCID=$rank unshare --mount --pid --fork sh -ec "$0" "$1" & done; wait"#;
    for (flags, is_whole) in [
        (&["-f", "none"][..], true),
        (&["-f", "none", "--max-size", "200K"], false),
    ] {
        let Some(shell) = with_own_mounts(&scratch, r#"rm -rf out; exec "$@""#) else {
            return;
        };
        let command = shell.arg(prefix().join("bin/roctap")).trace(flags, "sh");
        command
            .args(["-c", launcher, host])
            .arg(many_markers())
            .succeed();
        let recorded = Recorded::read(&scratch.raw_trace());
        assert_eq!(recorded.calls.len() as u64 + recorded.lost, 3 * 20_007);
        assert_eq!(
            recorded.warnings.is_empty(),
            is_whole,
            "{:?}",
            recorded.warnings
        );
    }
}

/// `script` ends by running the command, with little room somewhere.
fn cramped(scratch: &Scratch, script: &str, scenario: &str) -> Option<roctap_tests::Output> {
    let shell = with_own_mounts(scratch, script)?.arg(prefix().join("bin/roctap"));
    Some(
        shell
            .trace(&["-f", "none"], many_markers())
            .args(scenario.split(' '))
            .succeed(),
    )
}

#[test]
fn little_shared_memory_makes_buffers_smaller_and_too_little_is_a_counted_loss() {
    let script = r#"mount -t tmpfs -o size=128k none /dev/shm; ROCTAP_BUFFERS=memory exec "$@""#;
    let scratch = Scratch::new();
    if cramped(&scratch, script, "tasks 50000").is_none() {
        return;
    }
    assert_eq!(scratch.recorded().calls.len(), 50_000);

    let scratch = Scratch::new();
    cramped(&scratch, script, "threads 0 400")
        .unwrap()
        .expect_stderr("/dev/shm was full");
    let recorded = Recorded::read(&scratch.raw_trace());
    assert_eq!(recorded.calls.len() as u64 + recorded.lost, 400);
}

#[test]
fn a_range_whose_end_a_full_disk_lost_is_not_called_never_closed() {
    // The disk fills at each step of the first buffer's growth.
    for kilobytes in [96, 112, 144, 192] {
        let script = format!(r#"mkdir out; mount -t tmpfs -o size={kilobytes}k none out; "$@""#);
        let Some(output) = cramped(&Scratch::new(), &script, "enclosed 100000") else {
            return;
        };
        output.expect_stderr("No space left");
        assert!(!output.stderr.contains("never closed"), "{output}");
    }
}

#[test]
fn a_further_host_starts_no_monitor_that_its_first_process_would_wait_for() {
    let scratch = Scratch::new();
    let Some(shell) = with_own_mounts(&scratch, r#"exec "$@""#) else {
        return;
    };
    let host =
        r#"LD_PRELOAD= mount -t tmpfs none /dev/shm; ROCTAP_BUFFERS=memory exec "$0" workers 1 2"#;
    let command = shell
        .arg(prefix().join("bin/roctap"))
        .trace(&["-f", "none"], "unshare");
    command
        .args(["--mount", "--pid", "--fork", "sh", "-ec", host])
        .arg(many_markers())
        .succeed();
    assert_eq!(Recorded::read(&scratch.raw_trace()).calls.len(), 2);
}

/// Writing to a mapped page needs a new block on btrfs, and on XFS once the file has been copied.
#[test]
fn a_full_disk_that_copies_on_write_does_not_kill_the_program() {
    const SCRIPT: &str = r#"
        truncate -s 320M disk; mkfs.$0 -q disk >/dev/null; mkdir out; mount -o loop disk out; echo mounted
        "$@" >printed & until [ -s printed ]; do sleep 0.01; done
        sync -f out; cp -r out/run.roctap out/backup
        for size in 1M 4k 1k; do dd if=/dev/zero of=out/other$size bs=$size 2>/dev/null || sync -f out; done
        touch go; wait $!; cat printed
        rm out/other*; sync -f out; "$1" summary out/run.roctap >/dev/null 2>&1; cp -r out/run.roctap ."#;
    for system in ["btrfs", "xfs"] {
        let scratch = Scratch::new();
        let shell = scratch
            .command("unshare")
            .args(["--mount", "sh", "-ec", SCRIPT, system]);
        let command = shell
            .arg(prefix().join("bin/roctap"))
            .trace(&["-f", "none"], many_markers());
        let output = command.args(["held", "30000", "1000000"]).run();
        if !output.stdout.contains("mounted") {
            return skip(&format!("this user cannot mount {system} from a file"));
        }
        assert!(
            output.expect_code(0).stdout.contains("finished"),
            "{output}"
        );
        output.expect_stderr("No space left");
        let recorded = Recorded::read(&scratch.join("run.roctap"));
        assert_eq!(
            recorded.calls.len() as u64 + recorded.lost,
            1_030_001,
            "{system}: {output}"
        );
    }
}
