//! What a `<<<>>>` launch on real HIP costs, from the launching thread to the finished file.

use std::fs;
use std::time::Duration;

use roctap_reader::Trace;
use roctap_tests::{Cmd, Scratch, prefix};
use rustix::time::{ClockId, clock_gettime};

use crate::measure::{
    CALLGRIND, best, callgrind, check_arrived, instructions_by_place, instructions_for_one,
    interleaved, printed, seconds,
};
use crate::table::{at_most, begin, row};
use crate::workloads::{RAW, build_hip};

const COUNTED: u64 = 10_000;
const TIMED: u64 = 200_000;

pub fn run() {
    let (scratch, program) = (&Scratch::new(), build_hip("launches.hip").program());
    let traced =
        |flags: &[&str], program: &std::ffi::OsStr| scratch.trace(&[RAW, flags].concat(), program);
    let launch = |command: Cmd, count: u64, how: &str| {
        command
            .arg(count.to_string())
            .args(how.split(' '))
            .standin_gpu()
            .succeed()
    };
    let clear = || fs::remove_dir_all(scratch.join("out")).unwrap();
    let show = |case, value: f64, unit, target| {
        row(
            case,
            &format!("{value:.0} {unit}"),
            "",
            &at_most(value.round(), target),
        )
    };
    begin("A kernel's launch with HIP");

    // A wait spins for as long as it takes, so only the launches are counted.
    let instructions = |flags: Option<&[&str]>, how, function: &str| {
        instructions_by_place(scratch, COUNTED, |count| {
            let valgrind = flags.map_or(scratch.command("valgrind"), |it| {
                traced(it, "valgrind".as_ref())
            });
            let valgrind = valgrind.arg(format!("--toggle-collect={function}"));
            callgrind(valgrind, &program, count)
                .arg(how)
                .standin_gpu()
                .succeed();
            if let Some(flags) = flags {
                check_arrived(
                    &scratch.raw_trace(),
                    "gpu_short_kernel_end",
                    if flags.contains(&"--paused") {
                        0
                    } else {
                        count
                    },
                );
            }
        })
    };
    let sum = |[outside, inside]: [f64; 2]| outside + inside;
    let bare = instructions(None, "kernels", "hundred_kernels");
    row(
        "Untraced",
        &format!("{:.0} instructions", sum(bare)),
        "",
        "",
    );
    let recorded = instructions(Some(&["-r"]), "kernels", "hundred_kernels");
    show(
        "`-r`",
        sum(recorded) - sum(bare),
        "instructions added",
        700.0,
    );
    // In a pause roctap calls nothing in the C library, where HIP's `malloc` varies by 40 instructions.
    let [paused, _] = instructions(Some(&["-r", "--paused"]), "kernels", "hundred_kernels");
    show(
        "`-r --paused`",
        paused - bare[0],
        "instructions added",
        150.0,
    );
    let [bare, recorded] = [None, Some(&["-r"][..])]
        .map(|flags| sum(instructions(flags, "graphs", "hundred_in_a_graph")));
    show(
        "`-r`, a kernel in a graph",
        recorded - bare,
        "instructions added",
        300.0,
    );

    // Natively, the launching thread does about half of this inside its waits.
    let collecting = sum(instructions(
        Some(&["-r"]),
        "kernels",
        "*InFlight<Work>::collect",
    ));
    assert!(collecting > 100.0, "the function has another name");
    row(
        "`-r`, taking its times afterwards, on any thread",
        &format!("{collecting:.0} instructions"),
        "",
        "",
    );

    let time = |is_traced: bool, how: &str| {
        let command = if is_traced {
            traced(&["-r"], program.as_ref())
        } else {
            scratch.command(&program)
        };
        let time = printed(&launch(command, TIMED, how), 0);
        if is_traced {
            check_arrived(
                &scratch.raw_trace(),
                "gpu_short_kernel_end",
                TIMED * how.split(' ').count() as u64,
            );
        }
        time
    };
    let [bare, one, bare_two, two] = best(
        7,
        [
            &|| time(false, "kernels"),
            &|| time(true, "kernels"),
            &|| time(false, "kernels 2"),
            &|| time(true, "kernels 2"),
        ],
    );
    row(
        "`-r`, CPU time",
        &format!("{:.0} ns added", one - bare),
        &format!("{:.2} × untraced", one / bare),
        "",
    );
    let ratio = (two - bare_two) / (one - bare);
    row(
        "The same, the slower of two threads",
        &format!("{:.0} ns added", two - bare_two),
        &format!("{ratio:.2} × one thread"),
        &at_most(ratio, 1.15),
    );

    let raw_bytes = [TIMED, 2 * TIMED].map(|count| {
        launch(
            traced(&["--kernel-trace"], program.as_ref()),
            count,
            "kernels",
        );
        let bytes = Trace::open(&[scratch.raw_trace()]).unwrap().record_bytes();
        clear();
        bytes as f64
    });
    show(
        "Raw trace, `--kernel-trace`",
        (raw_bytes[1] - raw_bytes[0]) / TIMED as f64,
        "bytes",
        64.0,
    );

    let file_bytes = std::cell::RefCell::new(Vec::new());
    let exporting = instructions_for_one(scratch, COUNTED, |count| {
        launch(traced(&["-r"], program.as_ref()), count, "kernels");
        let export = scratch
            .command("valgrind")
            .args(CALLGRIND)
            .arg(prefix().join("bin/roctap"));
        export.arg("export").arg(scratch.raw_trace()).succeed();
        file_bytes.borrow_mut().push(
            scratch
                .join("out/run_results.pftrace")
                .metadata()
                .unwrap()
                .len() as f64,
        );
        clear();
    });
    show(
        "Export of `-r` to Perfetto",
        exporting,
        "instructions",
        9000.0,
    );
    let file_bytes = file_bytes.into_inner();
    show(
        "The same",
        (file_bytes[1] - file_bytes[0]) / COUNTED as f64,
        "bytes",
        190.0,
    );

    let after_main = || {
        let mut ended = 0.0;
        let command = scratch
            .trace(&["-r", "-f", "csv"], &program)
            .args([&TIMED.to_string(), "kernels"]);
        command.standin_gpu().with(|command| {
            let output = command.output().unwrap();
            assert!(output.status.success());
            ended = String::from_utf8_lossy(&output.stdout)
                .split_whitespace()
                .nth(1)
                .unwrap()
                .parse()
                .unwrap();
            command
        });
        let time = Duration::try_from(clock_gettime(ClockId::Monotonic))
            .unwrap()
            .as_secs_f64()
            - ended / 1e9;
        scratch
            .command("sh")
            .args(["-ec", "cat out/run_*_trace.csv > all.csv"])
            .succeed();
        clear();
        time
    };
    let sort = || {
        seconds(scratch.command("sort").env("LC_ALL", "C").args([
            "--parallel=1",
            "-t,",
            "-k7,7n",
            "all.csv",
        ]))
    };
    let [after_main, sort] = interleaved(5, [&after_main, &sort]);
    row(
        "From the end of `main` to finished CSV, `-r`",
        &format!("{:.0} ns", after_main * 1e9 / TIMED as f64),
        &format!("{:.2} sorts", after_main / sort),
        "",
    );
}
