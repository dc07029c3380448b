//! What tracing everything costs a real framework.

use std::fs;

use roctap_tests::Scratch;
use roctap_tests::frameworks::{command, with_script};
use roctap_tests::prefix;

use crate::measure::{interleaved, printed};
use crate::table::{at_most, begin, row};
use crate::workloads::RAW;

pub fn run() {
    let scratch = Scratch::new();
    let time = |is_traced: bool| {
        let python = match is_traced {
            true => command(&scratch, prefix().join("bin/roctap")).trace(RAW, "python3"),
            false => command(&scratch, "python3"),
        };
        let output = with_script(python, "cupy_training.py")
            .args(["1000", "sleeps"])
            .env("ROC_ACTIVE_WAIT_TIMEOUT", "0")
            .standin_gpu()
            .succeed();
        assert_eq!(
            fs::remove_dir_all(scratch.join("out")).is_ok()
                && output.stderr.contains("GPU 0")
                && !output.stderr.contains("roctap: warning"),
            is_traced,
            "{output}"
        );
        printed(&output, 0)
    };
    let [untraced, traced] = interleaved(11, [&|| time(false), &|| time(true)]);
    begin("CuPy");
    let percent = (traced / untraced - 1.0) * 100.0;
    row(
        "A thousand steps of training",
        &format!("{traced:.2} s of CPU"),
        &format!("{percent:+.1}%"),
        &at_most(percent, 2.0),
    );
}
