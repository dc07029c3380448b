//! Where the sources, the installed product and the caches are.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use crate::{Cmd, Output};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A file under `tests/fixtures`, such as `hsa/calls.c`.
pub fn fixture(name: &str) -> PathBuf {
    repository().join("tests/fixtures").join(name)
}

/// Cargo's target folder.
pub fn target() -> PathBuf {
    repository().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// For downloads, which outlive a checkout.
pub fn cache() -> PathBuf {
    if let Some(folder) = env::var_os("ROCTAP_TEST_CACHE") {
        return std::path::absolute(folder).unwrap();
    }
    env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .expect("no home folder: set ROCTAP_TEST_CACHE")
        .join("roctap-tests")
}

/// The product, as `make install` lays it out. The first call brings it up to date, unless
/// `ROCTAP_TEST_PREFIX` names another installation to test.
pub fn prefix() -> &'static Path {
    static NAMED: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| Some(std::path::absolute(env::var_os("ROCTAP_TEST_PREFIX")?).unwrap()));
    if let Some(named) = &*NAMED {
        return named;
    }
    static STAGE: LazyLock<PathBuf> = LazyLock::new(|| target().join("stage"));
    static INSTALL: LazyLock<Output> = LazyLock::new(|| {
        let _lock = lock(&target().join("stage.lock"));
        Cmd::make()
            .arg("install")
            .arg(format!("PREFIX={}", STAGE.display()))
            .arg("DESTDIR=")
            .run()
    });
    INSTALL.expect_code(0);
    &STAGE
}

impl Cmd {
    /// `make` in the repository, free of what an outer cargo or make passes down.
    pub fn make() -> Self {
        let inherited = [
            "CARGO_PKG_",
            "CARGO_MANIFEST_",
            "MAKEFLAGS",
            "LD_LIBRARY_PATH",
        ];
        env::vars_os()
            .filter_map(|(name, _)| name.into_string().ok())
            .filter(|name| inherited.iter().any(|start| name.starts_with(start)))
            .fold(Self::new("make"), Self::env_remove)
            .current_dir(repository())
            .timeout(Duration::from_secs(3600))
    }
}

/// Says that part of a test cannot run here. In CI that is a failure.
pub fn skip(reason: &str) {
    assert!(
        env::var_os("CI").is_none_or(|value| value != "true"),
        "CI may not skip tests: {reason}"
    );
    let thread = std::thread::current();
    let line = format!("SKIPPED in {}: {reason}\n", thread.name().unwrap_or("?"));
    // Not `eprintln!`, which the test runner hides when a test passes.
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// Excludes other threads and processes until the file is dropped.
pub(crate) fn lock(path: &Path) -> File {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let file = File::create(path).unwrap();
    file.lock().unwrap();
    file
}

/// The number of the first line of a fixture that has this text.
#[track_caller]
pub fn line_with(name: &str, text: &str) -> usize {
    let source = std::fs::read_to_string(fixture(name)).unwrap();
    1 + source.lines().position(|line| line.contains(text)).unwrap()
}
