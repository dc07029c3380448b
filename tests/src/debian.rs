//! Libraries that only a later release of the distribution has. They are unpacked, not installed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::places::lock;
use crate::{Cmd, cache, skip};

/// The `library` in `package`, from the system's own sources or else from the Debian release
/// `suite` on the system's mirror. `None`, after a visible skip, if apt cannot get it.
pub fn debian_library(package: &str, suite: &str, library: &str) -> Option<PathBuf> {
    let folder = cache().join("debian").join(package);
    let _lock = lock(&cache().join(format!("debian/{package}.lock")));
    if !folder.exists() {
        let work = tempfile::tempdir_in(cache().join("debian")).unwrap();
        if !download(package, suite, work.path()) {
            skip(&format!("apt cannot get {package}"));
            return None;
        }
        let unpack = Cmd::new("sh").args(["-c", "dpkg-deb --extract ./*.deb files"]);
        unpack.current_dir(&work).succeed();
        fs::rename(work.path().join("files"), &folder).unwrap();
    }
    Some(folder.join("usr/lib/x86_64-linux-gnu").join(library))
}

fn download(package: &str, suite: &str, work: &Path) -> bool {
    let apt = |options: &[String], arguments: &[&str]| {
        Cmd::new("apt-get")
            .current_dir(work)
            .args(options)
            .args(arguments)
            .run()
    };
    if !Path::new("/etc/apt").exists() {
        return false;
    } else if apt(&[], &["download", package]).status.success() {
        return true;
    }
    let mirrors = apt(
        &[],
        &["indextargets", "--format", "$(REPO_URI)", "Label: Debian"],
    )
    .stdout;
    let Some(mirror) = mirrors.lines().next() else {
        return false;
    };
    let keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
    fs::write(
        work.join("sources.list"),
        format!("deb [signed-by={keyring} target=Packages] {mirror} {suite} main\n"),
    )
    .unwrap();
    fs::create_dir_all(work.join("lists/partial")).unwrap();
    // The system's own lists stay as they are.
    let places = [
        ("Etc::SourceList", "sources.list"),
        ("Etc::SourceParts", "none"),
        ("State::Lists", "lists"),
        ("Cache", "."),
    ];
    let options = places.map(|(key, name)| format!("-oDir::{key}={}", work.join(name).display()));
    apt(&options, &["update"]).status.success()
        && apt(&options, &["download", package]).status.success()
}
