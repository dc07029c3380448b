//! The same loop under LTTng-UST, with a session daemon of its own.

use std::path::PathBuf;

use roctap_tests::{Cmd, Rocr, Running, Scratch, wait_until};

use crate::measure::printed;
use crate::workloads::{CALLS, build};

pub struct Lttng {
    _daemon: Running,
    scratch: Scratch,
    program: PathBuf,
}

impl Lttng {
    pub fn start() -> Self {
        let scratch = Scratch::new();
        let program = build("calls.c")
            .rocr(&Rocr::system())
            .flags(["-DWITH_LTTNG", "-llttng-ust"])
            .program();
        let daemon = scratch.command("lttng-sessiond").arg("--no-kernel").spawn();
        let lttng = Self {
            _daemon: daemon,
            scratch,
            program,
        };
        wait_until("LTTng's daemon answers", || {
            lttng.control("list").run().status.success()
        });
        lttng
    }

    pub fn nanoseconds_for_a_call(&self) -> f64 {
        let folder = self.scratch.join("trace");
        self.control("create roctap-bench --output")
            .arg(&folder)
            .succeed();
        // Blocking makes it lossless, like the recorder.
        self.control(
            "enable-channel -u --subbuf-size=4M --num-subbuf=8 --blocking-timeout=inf calls",
        )
        .succeed();
        self.control("enable-event -u -c calls bench:*").succeed();
        self.control("start").succeed();
        let program = self
            .scratch
            .command(&self.program)
            .env("LTTNG_UST_ALLOW_BLOCKING", "1");
        let output = program
            .arg(CALLS.to_string())
            .arg("lttng")
            .standin()
            .succeed();
        self.control("stop").succeed();
        let status = self.control("list roctap-bench").succeed();
        assert!(status.stdout.contains("Discarded events: 0\n"), "{status}");
        self.control("destroy").succeed();
        // Each of the two events holds eight bytes and a header.
        let stored = printed(
            &self.scratch.command("du").arg("-sb").arg(&folder).succeed(),
            0,
        );
        assert!(
            stored > 16.0 * CALLS as f64,
            "LTTng stored only {stored} bytes"
        );
        std::fs::remove_dir_all(folder).unwrap();
        printed(&output, 0)
    }

    fn control(&self, words: &str) -> Cmd {
        self.scratch
            .command("lttng")
            .arg("--no-sessiond")
            .args(words.split(' '))
    }
}
