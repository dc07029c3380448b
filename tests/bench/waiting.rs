//! What kernel tracing costs a program that polls a signal, or that sleeps.

use roctap_tests::{Cmd, Rocr, Scratch, gpu_kernels};

use crate::measure::{interleaved, printed};
use crate::table::{at_most, begin, row};
use crate::workloads::{RAW, build};

pub fn run() {
    let rocr = Rocr::all().pop().unwrap();
    let (program, kernels) = (
        build("waiting.c").rocr(&rocr).program(),
        gpu_kernels("gfx90a"),
    );
    let measure = |is_traced: bool, scenario: &str, count: &str| {
        let scratch = Scratch::new();
        let command: Cmd = match is_traced {
            true => scratch.trace(&[RAW, &["--kernel-trace"]].concat(), &program),
            false => scratch.command(&program),
        };
        printed(
            &command
                .arg(&kernels)
                .args([scenario, count])
                .standin_gpu()
                .succeed(),
            0,
        )
    };
    begin(&format!(
        "Waiting, under `--kernel-trace` on ROCr {}",
        rocr.release
    ));

    let load = |queues| move || measure(true, "load", queues);
    let [none, many] = interleaved(5, [&load("0"), &load("32")]);
    row("Loading a signal", &format!("{none:.1} ns"), "", "");
    let (time, ratio) = (format!("{many:.1} ns"), many / none);
    row(
        "The same, with 32 busy queues",
        &time,
        &format!("{ratio:.2} times"),
        &at_most(ratio, 1.2),
    );

    for (case, kernels) in [
        ("A second of sleep", "0"),
        ("The same, with a kernel in flight", "1"),
    ] {
        let sleep = |is_traced| move || measure(is_traced, "sleep_a_second", kernels) / 1e6;
        let [untraced, traced] = interleaved(5, [&sleep(false), &sleep(true)]);
        let added = format!("{:.1} ms more than untraced", traced - untraced);
        row(
            case,
            &format!("{traced:.1} ms of CPU"),
            &added,
            &at_most(traced - untraced, 2.0),
        );
    }
}
