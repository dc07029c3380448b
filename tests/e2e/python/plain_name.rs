//! A program that opens ROCTx by name gets its own if it has one, and otherwise roctap's.

use std::path::{Path, PathBuf};

use roctap_tests::{Build, Cmd, Scratch, fixture, prefix};

use super::{markers, system_python};
use crate::machine::with_own_mounts;

const NAME: &str = "librocprofiler-sdk-roctx.so";
const SONAME: &str = "librocprofiler-sdk-roctx.so.1";
const PRIVATE: &str = "libroctap_private_roctx.so";

/// Stands for AMD's library, in a folder that has no link to it.
fn programs_own() -> PathBuf {
    Build::text("own.c", "void programs_own(void) {}")
        .flags(["-shared", "-fPIC", &format!("-Wl,-soname,{SONAME}")])
        .output(SONAME)
}

fn with_runpath(build: Build, folder: &Path) -> Build {
    build.flag(format!(
        "-Wl,--enable-new-dtags,-rpath,{}",
        folder.display()
    ))
}

fn opened(command: Cmd) -> Vec<PathBuf> {
    command.succeed().stdout.lines().map(Into::into).collect()
}

#[test]
fn ctypes_loads_it_under_the_command_alone() {
    let names = [NAME, SONAME, "libroctx64.so", "libroctx64.so.4"];
    let scratch = Scratch::new();
    let copy = scratch.command("cp").arg(prefix().join("bin/roctap"));
    copy.arg("roctap").succeed();
    let roctap = scratch.command(scratch.join("roctap"));
    let python = roctap.trace(&[], system_python());
    python
        .arg(fixture("python/plain_name.py"))
        .args(names)
        .succeed();
    assert_eq!(
        markers(&scratch.recorded()),
        names.map(|it| format!("~{it}"))
    );
}

#[test]
fn a_program_keeps_its_own_however_it_finds_it() {
    let own = programs_own();
    let folder = own.parent().unwrap();
    let opener = Build::fixture("markers/opener.c");
    let plain = opener.clone().program();
    let scratch = Scratch::new();
    for command in [
        scratch.trace(&[], with_runpath(opener.clone(), folder).program()),
        scratch.trace(&[], opener.library_folder(folder).program()),
        scratch.trace(&[], &plain).env("LD_LIBRARY_PATH", folder),
        scratch.trace(&["--preload", own.to_str().unwrap()], &plain),
    ] {
        assert_eq!(opened(command.args([NAME, SONAME])), [&*own, &*own]);
    }
}

/// That is where AMD's packages put theirs.
#[test]
fn a_program_keeps_the_one_in_the_loaders_cache() {
    let (scratch, own) = (Scratch::new(), programs_own());
    scratch.write("folders", own.parent().unwrap().to_str().unwrap());
    let script = r#"mount -t tmpfs none /var/cache; /sbin/ldconfig -X -f folders -C cache
        mount --bind cache /etc/ld.so.cache; exec "$@""#;
    let Some(shell) = with_own_mounts(&scratch, script) else {
        return;
    };
    let roctap = shell.arg(prefix().join("bin/roctap"));
    let command = roctap.trace(&[], Build::fixture("markers/opener.c").program());
    assert_eq!(opened(command.arg(SONAME)), [own]);
}

#[test]
fn a_library_that_is_loaded_later_keeps_its_own() {
    let own = programs_own();
    let source = "void programs_own(void); void work(void) { programs_own(); }";
    let framework = Build::text("framework.c", source).flag(&own);
    let framework = with_runpath(framework, own.parent().unwrap()).library();
    let scratch = Scratch::new();
    let command = scratch.trace(&[], Build::fixture("markers/opener.c").program());
    let found = opened(command.arg(SONAME).arg(framework));
    assert!(found[0].ends_with(PRIVATE), "{found:?}");
    assert_eq!(found[1], own);
}

#[test]
fn other_names_are_found_or_missed_as_they_are_untraced() {
    let other = Build::text("other.c", "void other(void) {}").library();
    let opener = Build::fixture("markers/opener.c");
    let opener = with_runpath(opener, other.parent().unwrap()).program();
    let names = [
        "libother.so",
        "libabsent.so",
        "./libroctx64.so",
        "$ORIGIN/libroctx64.so",
    ];
    let scratch = Scratch::new();
    let untraced = opened(scratch.command(&opener).args(names));
    assert_eq!(untraced[0], other);
    assert_eq!(opened(scratch.trace(&[], &opener).args(names)), untraced);
}

#[test]
fn the_private_and_the_installed_library_number_their_ranges_together() {
    let script = "import ctypes, sys\n\
        opened = [(it, it.roctxRangeStartA(b'range')) for it in map(ctypes.CDLL, sys.argv[1:])]\n\
        for library, number in opened: print(number); library.roctxRangeStop(number)";
    let scratch = Scratch::new();
    let python = scratch
        .trace(&[], system_python())
        .args(["-c", script, SONAME]);
    let output = python.arg(prefix().join("lib").join(SONAME)).succeed();
    assert_eq!(output.stdout, "1\n2\n");
    assert_eq!(markers(&scratch.recorded()), ["~range"; 2]);
}
