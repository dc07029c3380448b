//! The wheel, the `roctap` module, and ROCTx by its plain name.

mod module;
mod plain_name;
mod wheel;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use roctap_tests::{Call, Cmd, Recorded, conda};

/// The interpreter itself, and not a script that stands for it.
fn system_python() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        let python = Cmd::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]);
        python.succeed().stdout.into()
    });
    &PATH
}

/// The system's and the oldest that the wheel is for.
fn pythons() -> Vec<PathBuf> {
    let oldest = conda("python=3.10").map(|it| it.join("bin/python"));
    [system_python().into()].into_iter().chain(oldest).collect()
}

fn message(call: &Call) -> &str {
    call.arguments[0].trim_matches('"')
}

/// The marks and ranges in order. Each is its path from the outermost range of its thread, and a
/// range of the process has a `~` before it.
fn markers(recorded: &Recorded) -> Vec<String> {
    fn path(recorded: &Recorded, call: &Call) -> String {
        match recorded.calls.iter().find(|it| it.id == call.parent) {
            _ if call.name == "roctxProcessRangeA" => format!("~{}", message(call)),
            Some(parent) => format!("{}/{}", path(recorded, parent), message(call)),
            None => message(call).into(),
        }
    }
    let mut calls = Vec::from_iter(recorded.calls.iter().filter(|it| it.name.ends_with('A')));
    calls.sort_by_key(|it| it.start);
    calls.iter().map(|it| path(recorded, it)).collect()
}
