//! From the launch of `roctap trace` to the finished file, in sorts of the same calls' CSV.

use std::fs;

use crate::measure::{interleaved, printed, seconds};
use crate::table::{at_most, begin, row};
use crate::workloads::{CALLS, Loop, RAW};

const MILLION: u64 = CALLS / 10;
const FORMATS: [(&str, Option<f64>); 4] = [
    ("csv", Some(1.0)),
    ("pftrace", Some(1.0)),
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
        let time = seconds(work.traced(&["-f", format], count, "plain"));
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
}
