//! Where the command is installed, and where it finds the library that it preloads.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::{Path, PathBuf};

use roctap_tests::{Cmd, Scratch, prefix};
use rustix::process::geteuid;

use crate::machine::with_own_mounts;
use crate::programs;

/// Copies a part of the installed prefix. A child does it, since a file that this process has
/// open for writing while another test forks could not be run.
fn copy(scratch: &Scratch, part: &str, to: &str) -> PathBuf {
    scratch
        .command("cp")
        .arg("-a")
        .arg(prefix().join(part))
        .arg(to)
        .succeed();
    scratch.join(to)
}

/// The command with nothing beside it, as `cargo install` leaves it.
fn lone_command(scratch: &Scratch) -> PathBuf {
    copy(scratch, "bin/roctap", "roctap")
}

/// Traces five marks with `roctap`, and gives the path of the recorder that it preloaded.
#[track_caller]
fn recorder_used(scratch: &Scratch, roctap: Cmd) -> PathBuf {
    let script = r#"printf %s "$HSA_TOOLS_LIB" >recorder; exec "$0" 5"#;
    let run = roctap.env("TMPDIR", scratch.join("tmp")).trace(&[], "sh");
    run.args(["-c", script])
        .arg(programs::hsa("hsa/marks.c"))
        .standin()
        .succeed();
    assert_eq!(scratch.recorded().marked_up_to(), [5]);
    fs::remove_dir_all(scratch.raw_trace()).unwrap();
    fs::read_to_string(scratch.join("recorder")).unwrap().into()
}

#[track_caller]
fn assert_below(path: &Path, scratch: &Scratch, folder: &str) {
    let folder = scratch.path().canonicalize().unwrap().join(folder);
    assert!(path.starts_with(&folder), "{path:?} is not in {folder:?}");
}

#[test]
fn a_moved_prefix_uses_its_own_recorder() {
    let scratch = Scratch::new();
    let roctap = copy(&scratch, ".", "moved").join("bin/roctap");
    assert_below(
        &recorder_used(&scratch, scratch.command(roctap)),
        &scratch,
        "moved/lib",
    );
    assert!(!scratch.join(".cache").exists());
}

#[test]
fn a_prefix_may_have_spaces_and_colons_in_its_path() {
    let scratch = Scratch::new();
    let roctap = copy(&scratch, ".", "a b:c").join("bin/roctap");
    assert_below(
        &recorder_used(&scratch, scratch.command(roctap)),
        &scratch,
        ".cache",
    );
}

#[test]
fn the_command_alone_unpacks_a_private_recorder_and_repairs_it() {
    let scratch = Scratch::new();
    let roctap = lone_command(&scratch);
    let recorder = recorder_used(&scratch, scratch.command(&roctap));
    assert_below(&recorder, &scratch, ".cache/roctap");
    let cache = scratch.join(".cache/roctap").metadata().unwrap();
    assert_eq!(cache.permissions().mode() & 0o777, 0o700);

    fs::write(&recorder, "something else").unwrap();
    assert_eq!(recorder_used(&scratch, scratch.command(&roctap)), recorder);
}

#[test]
fn an_unusable_home_falls_back_to_the_temporary_folder() {
    let scratch = Scratch::new();
    let roctap = lone_command(&scratch);
    let with_home = |home: PathBuf| scratch.command(&roctap).env("HOME", home);
    for run in [
        scratch.command(&roctap).env_remove("HOME"),
        with_home(scratch.join("with space")),
        with_home(scratch.join("with:colon")),
        with_home(scratch.write("a-file", "")),
    ] {
        assert_below(&recorder_used(&scratch, run), &scratch, "tmp");
    }
}

#[test]
fn a_cache_that_another_user_could_change_is_not_used() {
    for exposed in [".cache", ".cache/roctap"] {
        let scratch = Scratch::new();
        let roctap = lone_command(&scratch);
        let used = || recorder_used(&scratch, scratch.command(&roctap));
        assert_below(&used(), &scratch, ".cache");
        let set_mode =
            |mode| fs::set_permissions(scratch.join(exposed), Permissions::from_mode(mode));
        set_mode(0o777).unwrap();
        assert_below(&used(), &scratch, "tmp");

        // Only root can give a folder away.
        if geteuid().is_root() {
            set_mode(0o755).unwrap();
            chown(scratch.join(exposed), Some(12345), None).unwrap();
            assert_below(&used(), &scratch, "tmp");
        }
    }
}

#[test]
fn a_noexec_or_read_only_cache_works_or_names_the_remedy() {
    for option in ["noexec", "ro"] {
        let scratch = Scratch::new();
        let roctap = lone_command(&scratch);
        let mount = format!("mkdir -p .cache; mount -t tmpfs -o {option},mode=700 none .cache");
        // With every other place gone too. The copy is opened first, since it may be in /tmp.
        let script = format!(
            r#"{mount}; exec 9<"$1"; shift; mount -t tmpfs -o {option} none /tmp; exec /proc/self/fd/9 "$@""#
        );
        let Some(shell) = with_own_mounts(&scratch, &script) else {
            return;
        };
        let output = shell.arg(&roctap).trace(&[], "true").run();
        output.expect_code(125).expect_stderr("set XDG_CACHE_HOME");

        // In another user's namespace, root's folders look like a stranger's, and are refused.
        if geteuid().is_root() {
            let shell = with_own_mounts(&scratch, &format!(r#"{mount}; exec "$@""#)).unwrap();
            assert_below(
                &recorder_used(&scratch, shell.arg(&roctap)),
                &scratch,
                "tmp",
            );
        }
    }
}

#[test]
fn installing_again_under_destdir_rewrites_nothing() {
    prefix();
    let scratch = Scratch::new();
    let install = || {
        let destination = format!("DESTDIR={}", scratch.join("a root").display());
        Cmd::make()
            .args(["install", "PREFIX=/opt/roctap", &destination])
            .succeed();
        let find = scratch
            .command("find")
            .args(["a root/opt/roctap", "-printf", "%P %i %T@\n"]);
        find.succeed().stdout
    };
    let first = install();
    for file in [
        "bin/roctap",
        "bin/roctap-gen",
        "lib/roctap/libroctap_recorder.so",
        "include",
    ] {
        assert!(
            first.contains(&format!("\n{file} ")),
            "no {file} in {first}"
        );
    }
    assert_eq!(install(), first);
}
