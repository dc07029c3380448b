//! A folder for one test, and commands that run in it.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::{Cmd, Recorded, Row, csv_rows, prefix};

/// Removed when the test passes, and kept for inspection when it fails.
pub struct Scratch(TempDir);

impl Scratch {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        let mut folder = tempfile::Builder::new();
        folder
            .prefix("roctap-test-")
            .permissions(Permissions::from_mode(0o700));
        Self(folder.tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Runs in this folder, which is also its `HOME`, and inherits nothing but `PATH`.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Cmd {
        Cmd::new(program)
            .with(|command| command.env_clear())
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.path())
            .current_dir(self.path())
    }

    /// The installed `roctap`.
    pub fn roctap(&self) -> Cmd {
        self.command(prefix().join("bin/roctap"))
    }

    /// `roctap trace -d out -o run FLAGS -- PROGRAM`. Further arguments go to the program.
    pub fn trace(&self, flags: &[&str], program: impl AsRef<OsStr>) -> Cmd {
        self.roctap().trace(flags, program)
    }

    /// The installed `roctap`, started by a shell script as `"$@"`.
    pub fn roctap_from(&self, script: &str) -> Cmd {
        let shell = self.command("sh").args(["-ec", script, "sh"]);
        shell.arg(prefix().join("bin/roctap"))
    }

    /// Where [`Self::trace`] leaves the raw trace.
    pub fn raw_trace(&self) -> PathBuf {
        self.join("out/run.roctap")
    }

    /// The raw trace from [`Self::trace`], which must be whole and free of warnings.
    #[track_caller]
    pub fn recorded(&self) -> Recorded {
        let recorded = Recorded::read(&self.raw_trace());
        assert_eq!(recorded.warnings, [""; 0]);
        recorded
    }

    /// The rows of a CSV file from [`Self::trace`], such as `hsa_api_trace`.
    #[track_caller]
    pub fn csv(&self, name: &str) -> Vec<Row> {
        csv_rows(&self.join(format!("out/run_{name}.csv")))
    }

    /// What `roctap summary --json` says of the trace from [`Self::trace`].
    #[track_caller]
    pub fn summary(&self) -> serde_json::Value {
        let command = self
            .roctap()
            .args(["summary", "--json"])
            .arg(self.raw_trace());
        serde_json::from_str(&command.succeed().stdout).unwrap()
    }

    /// The records of one kind in the JSON file from [`Self::trace`], such as `kernel_dispatch`.
    #[track_caller]
    pub fn json_records(&self, kind: &str) -> Vec<serde_json::Value> {
        let text = fs::read(self.join("out/run_results.json")).unwrap();
        let json: serde_json::Value = serde_json::from_slice(&text).unwrap();
        let records = &json["rocprofiler-sdk-tool"][0]["buffer_records"][kind];
        records.as_array().unwrap().clone()
    }
}

impl Cmd {
    /// Adds the arguments of [`Scratch::trace`] to a command that ends in some `roctap`.
    pub fn trace(self, flags: &[&str], program: impl AsRef<OsStr>) -> Self {
        let command = self.args(["trace", "-d", "out", "-o", "run"]);
        command.args(flags).arg("--").arg(program)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.disable_cleanup(true);
            eprintln!("kept {}", self.path().display());
        }
    }
}
