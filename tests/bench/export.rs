//! From the launch of `roctap trace` to the finished file, in sorts of the same calls' CSV.

use std::fs;

use crate::measure::{interleaved, printed, seconds};
use crate::table::{at_least, at_most, begin, row};
use crate::workloads::{CALLS, Loop, RAW};

const MILLION: u64 = CALLS / 10;
const FORMATS: [(&str, Option<f64>); 4] = [
    ("csv", Some(1.0)),
    ("pftrace", Some(0.7)),
    ("rocpd", Some(8.0)),
    ("json", None),
];

pub fn run() {
    let work = Loop::new();
    let scratch = &work.scratch;
    let clear = || fs::remove_dir_all(scratch.join("out")).unwrap();
    work.traced(&["-f", "csv"], MILLION, "plain").succeed();
    fs::rename(
        scratch.join("out/run_hsa_api_trace.csv"),
        scratch.join("calls.csv"),
    )
    .unwrap();
    clear();
    let sort = || {
        let sort = scratch.command("sort").env("LC_ALL", "C");
        seconds(sort.args(["--parallel=1", "-t,", "-k7,7n", "calls.csv"]))
    };
    let trace = |format, count| {
        let time = seconds(work.traced(&["--hsa-trace", "-f", format], count, "plain"));
        clear();
        time
    };
    let peak_mebibytes = |format, count| {
        work.traced(RAW, count, "plain").succeed();
        let export = scratch.command("time").args(["-f", "%M", "-o", "peak"]);
        let export = export.arg(roctap_tests::prefix().join("bin/roctap"));
        export
            .args(["export", "-f", format])
            .arg(scratch.raw_trace())
            .succeed();
        clear();
        printed(&scratch.command("cat").arg("peak").succeed(), 0) / 1024.0
    };

    begin("Export");
    for (format, target) in FORMATS {
        let [sort, million] = interleaved(5, [&sort, &|| trace(format, MILLION)]);
        let sorts = million / sort;
        let target = target.map_or(String::new(), |target| at_most(sorts, target));
        let measured = format!("{million:.2} s; a sort {sort:.2} s");
        row(
            &format!("{format}, a million calls"),
            &measured,
            &format!("{sorts:.2} sorts"),
            &target,
        );

        let [ten_million] = interleaved(3, [&|| trace(format, CALLS)]);
        let (small, large) = (
            peak_mebibytes(format, MILLION),
            peak_mebibytes(format, CALLS),
        );
        let ratio = format!(
            "{:.1} × the time, {:.2} × the memory",
            ten_million / million,
            large / small
        );
        let measured = format!("{ten_million:.2} s, {large:.1} MiB");
        row(
            &format!("{format}, ten million calls"),
            &measured,
            &ratio,
            "linear time, flat memory",
        );
    }
    on_two_cores(&work);
}

fn on_two_cores(work: &Loop) {
    let scratch = &work.scratch;
    let threads = work.traced(RAW, 2 * MILLION, "plain").arg("2");
    let processes =
        scratch
            .trace(RAW, "sh")
            .args(["-ec", "for process in 1 2 3 4; do \"$@\"; done", "sh"]);
    let processes = processes
        .arg(&work.program)
        .args([&MILLION.to_string(), "plain"])
        .standin();
    for (case, traced) in [("two threads", threads), ("four processes", processes)] {
        traced.succeed();
        for verb in [
            "export -f pftrace -d files",
            "export -f csv -d files",
            "summary",
        ] {
            let on = |cores| {
                let pinned = scratch.roctap_from(&format!("exec taskset -c {cores} \"$@\""));
                let time = seconds(pinned.args(verb.split(' ')).arg(scratch.raw_trace()));
                _ = fs::remove_dir_all(scratch.join("files"));
                time
            };
            let [one, two] = interleaved(5, [&|| on("0"), &|| on("0,1")]);
            row(
                &format!(
                    "`{}` of {case}, on two cores",
                    verb.trim_end_matches(" -d files")
                ),
                &format!("{two:.2} s"),
                &format!("{:.2} × as fast as on one", one / two),
                &at_least(one / two, 1.7),
            );
        }
        fs::remove_dir_all(scratch.join("out")).unwrap();
    }
}
