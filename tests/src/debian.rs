//! Packages that only a later release of Debian has. They are unpacked, not installed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use crate::places::lock;
use crate::{Cmd, cache, skip};

const LIBRARIES: &str = "usr/lib/x86_64-linux-gnu";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// The `library` in `package`, from the system's own sources or else from the Debian release
/// `suite`. `None`, after a visible skip, if apt cannot get it.
pub fn debian_library(package: &str, suite: &str, library: &str) -> Option<PathBuf> {
    let folder = unpacked(package, |work| {
        let download = ["download", package];
        if !apt(work, &[], &download) {
            let options = private_apt(work, &[suite])?;
            apt(work, &options, &download).then_some(())?;
        }
        Some(())
    })?;
    Some(folder.join(LIBRARIES).join(library))
}

/// Packages of Debian experimental with all that they depend on, down to the C library.
pub struct Experimental {
    /// Holds `usr`.
    pub root: PathBuf,
}

impl Experimental {
    /// `None`, after a visible skip, if apt cannot get them.
    pub fn unpack(name: &str, packages: &[&str]) -> Option<Self> {
        let mut hasher = DefaultHasher::new();
        packages.hash(&mut hasher);
        let root = unpacked(&format!("{name}-{:016x}", hasher.finish()), |work| {
            let options = private_apt(work, &["sid", "experimental"])?;
            let install = ["install", "--download-only", "--no-install-recommends"];
            let arguments = [&install[..], &["-t", "experimental"], packages].concat();
            apt(work, &options, &arguments).then_some(())
        })?;
        Some(Self { root })
    }

    /// The upstream version of a package, such as `7.2.4`.
    pub fn version(&self, package: &str) -> String {
        let versions = fs::read_to_string(self.root.join("versions")).unwrap();
        let mut lines = versions.lines();
        let version = lines.find_map(|line| line.strip_prefix(package)?.strip_prefix('\t'));
        let mut parts = version.unwrap().split(['+', '-', '~']);
        parts.next().unwrap().to_owned()
    }

    /// A folder with `include` and `lib`, as ROCm's own installations have them.
    pub fn prefix(&self) -> PathBuf {
        let prefix = self.root.join("prefix");
        let _lock = lock(&self.root.join("prefix.lock"));
        if !prefix.join("include").is_symlink() {
            // Not one link to the folder: libLLVM finds what it needs in `$ORIGIN/../lib`.
            fs::create_dir_all(prefix.join("lib")).unwrap();
            let links = Cmd::new("cp").args(["--recursive", "--force", "--symbolic-link"]);
            let links = links.arg(self.root.join(LIBRARIES).join("."));
            links.arg(prefix.join("lib")).succeed();
            symlink("../usr/include", prefix.join("include")).unwrap();
        }
        prefix
    }
}

/// The folder with the contents of the archives that `download` leaves in the folder it is given.
/// Its file `versions` lists them.
fn unpacked(name: &str, download: impl FnOnce(&Path) -> Option<()>) -> Option<PathBuf> {
    let folder = cache().join("debian").join(name);
    let _lock = lock(&cache().join(format!("debian/{name}.lock")));
    if !folder.exists() {
        let work = tempfile::tempdir_in(cache().join("debian")).unwrap();
        if !Path::new("/etc/apt").exists() || download(work.path()).is_none() {
            skip(&format!("apt cannot get {name} from Debian"));
            return None;
        }
        let script = r#"for archive in ./*.deb; do
            dpkg-deb --extract "$archive" files
            dpkg-deb --show "$archive" >>files/versions
        done"#;
        slow("sh", work.path()).args(["-ec", script]).succeed();
        fs::rename(work.path().join("files"), &folder).unwrap();
    }
    Some(folder)
}

/// Options for an apt that knows only these suites, takes nothing to be installed, and keeps all
/// its files in `work`.
fn private_apt(work: &Path, suites: &[&str]) -> Option<Vec<String>> {
    let mirror = mirror()?;
    let source =
        |suite| format!("deb [signed-by={KEYRING} target=Packages] {mirror} {suite} main\n");
    let sources = String::from_iter(suites.iter().map(source));
    fs::write(work.join("sources.list"), sources).unwrap();
    fs::write(work.join("status"), "").unwrap();
    for folder in ["lists/partial", "partial", "none"] {
        fs::create_dir_all(work.join(folder)).unwrap();
    }
    let places = [
        ("Etc::SourceList", "sources.list"),
        ("Etc::SourceParts", "none"),
        ("State", "."),
        ("State::status", "status"),
        ("Cache", "."),
        ("Cache::archives", "."),
    ];
    let place = |(key, name)| format!("-oDir::{key}={}", work.join(name).display());
    let mut options = places.map(place).to_vec();
    options.push("-oDebug::NoLocking=1".into());
    apt(work, &options, &["update"]).then_some(options)
}

/// The one that the system uses, unless another is named.
fn mirror() -> Option<String> {
    env::var("ROCTAP_TEST_DEBIAN_MIRROR").ok().or_else(|| {
        let query = ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"];
        let mirrors = Cmd::new("apt-get").args(query).run().stdout;
        mirrors.lines().next().map(str::to_owned)
    })
}

fn apt(work: &Path, options: &[String], arguments: &[&str]) -> bool {
    let command = slow("apt-get", work).arg("--yes").args(options);
    let output = command.args(arguments).run();
    if !output.status.success() {
        eprintln!("{output}");
    }
    output.status.success()
}

fn slow(program: &str, folder: &Path) -> Cmd {
    let command = Cmd::new(program).current_dir(folder);
    command.timeout(Duration::from_secs(3600))
}
