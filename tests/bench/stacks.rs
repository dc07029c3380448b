//! What `--stacks` adds to a HIP launch whose stack has been seen before.

use std::ffi::OsString;

use roctap_reader::Trace;
use roctap_tests::{Rocr, Scratch, conda, fixture};

use crate::measure::{check_arrived, interleaved, printed};
use crate::table::{at_most, begin, row};
use crate::workloads::{RAW, build_hip};

const CALLS: u64 = 100_000;

pub fn run() {
    begin("Call stacks");
    let source = || build_hip("stacks.hip");
    compare("30 native frames", &[source().program().into()], 2.0);
    let rocr = Rocr::newest().expect("this needs Debian experimental");
    // Before 3.11, each Python frame has native ones too.
    for version in ["3.10", "3.14"] {
        if let Some(prefix) = conda(&format!("python={version}")) {
            let words = [
                // It has the later C library that this HIP needs.
                rocr.dynamic_linker().unwrap(),
                "--library-path".into(),
                rocr.prefix.as_ref().unwrap().join("lib"),
                prefix.join("bin/python"),
                fixture("bench/stacks.py"),
                source().library(),
            ];
            compare(
                &format!("30 frames of Python {version}"),
                &words.map(OsString::from),
                4.0,
            );
        }
    }
}

fn compare(case: &str, words: &[OsString], target: f64) {
    let (scratch, bytes) = (Scratch::new(), [const { std::cell::Cell::new(0) }; 2]);
    let time = |with_stacks: bool| {
        let flag = format!("--stacks={}", if with_stacks { "yes" } else { "no" });
        let run = scratch
            .trace(&[RAW, &["-r", &flag]].concat(), &words[0])
            .args(&words[1..]);
        let output = run.arg(CALLS.to_string()).standin_gpu().succeed();
        bytes[usize::from(with_stacks)]
            .set(Trace::open(&[scratch.raw_trace()]).unwrap().record_bytes());
        check_arrived(&scratch.raw_trace(), "hipLaunchKernel", CALLS);
        printed(&output, 0)
    };
    let [without, with] = interleaved(5, [&|| time(false), &|| time(true)]);
    let added = (with - without) / 1000.0;
    row(
        case,
        &format!("{added:.2} µs more"),
        &format!("{:.2} × a launch without", with / without),
        &at_most(added, target),
    );
    let added = (bytes[1].get() - bytes[0].get()) as f64 / CALLS as f64;
    row(
        case,
        &format!("{added:.1} bytes more"),
        "",
        &at_most(added, 8.0),
    );
}
