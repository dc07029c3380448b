//! A Debian experimental with ROCm's libraries, Python and the frameworks, unpacked in the cache.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use crate::{Cmd, Experimental, KERNEL_LOG, Scratch, cache, fixture, prefix};

pub const LLVM: &str = "/usr/lib/llvm-22";
const PACKAGES: &str = "bash binutils clang-22 clang-tools-22 coreutils dash g++ hipcc libhipblas3 \
    libhipfft0 liboffload-22-dev libomp-22-dev librccl-dev librocblas-dev librocthrust-dev libroctx-dev lld-22 \
    python3-pip";
const WHEELS: [&str; 4] = [
    "cupy-rocm-7-0==14.2.*",
    "jax==0.12.*",
    "jax-rocm7-pjrt==0.12.*",
    "jax-rocm7-plugin==0.12.*",
];

/// Libraries that the wheels link but that the programs do not use, and how their symbols begin.
const UNUSED_LIBRARIES: [(&str, &str); 7] = [
    ("libMIOpen.so.1", "miopen"),
    ("libamd_smi.so.26", "amdsmi_"),
    ("libhipblaslt.so.1", "hipblasLt"),
    ("librocm_sysdeps_drm.so.2", "drm"),
    ("librocm_sysdeps_drm_amdgpu.so.1", "amdgpu_"),
    ("librocm_sysdeps_numa.so.1", "numa_ mbind"),
    ("libroctracer64.so.4", "roctracer_"),
];

/// Downloads and compilers take their time.
const TIMEOUT: Duration = Duration::from_secs(3600);

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let packages = Vec::from_iter(PACKAGES.split_whitespace());
    let unpacked = Experimental::unpack("workloads", &packages);
    unpacked.expect("these tests need Debian experimental").root
});

/// Makes `bubblewrap` run a program with the unpacked `/usr` in place of the system's.
fn enter(bubblewrap: Cmd, program: impl AsRef<OsStr>) -> Cmd {
    let mounts = bubblewrap.args(["--dev-bind", "/", "/", "--ro-bind"]);
    let mounts = mounts.arg(ROOT.join("usr")).arg("/usr");
    let command = mounts.args(["--setenv", "PATH", "/usr/bin"]).arg(program);
    command.timeout(TIMEOUT)
}

pub fn command(scratch: &Scratch, program: impl AsRef<OsStr>) -> Cmd {
    enter(scratch.command("bwrap"), program)
}

/// Runs a program on the stand-in, which logs each kernel.
pub fn on_gpus(scratch: &Scratch, gpus: usize, program: impl AsRef<OsStr>) -> Cmd {
    let command = command(scratch, program).standin_gpus(gpus);
    command.env(KERNEL_LOG.0, KERNEL_LOG.1)
}

/// `roctap trace -r -f csv json` of a program.
pub fn trace(scratch: &Scratch, gpus: usize, program: impl AsRef<OsStr>) -> Cmd {
    trace_with(scratch, &["-r", "-f", "csv", "json"], gpus, program)
}

pub fn trace_with(
    scratch: &Scratch,
    flags: &[&str],
    gpus: usize,
    program: impl AsRef<OsStr>,
) -> Cmd {
    on_gpus(scratch, gpus, prefix().join("bin/roctap")).trace(flags, program)
}

/// Compiles a file of `fixtures/workloads` into `output`, in the scratch folder.
pub fn compile(scratch: &Scratch, compiler: &str, source: &str, flags: &str, output: &str) {
    command(scratch, compiler)
        .args(["-Wall", "-Wextra", "-Werror", "-O2", "-o", output, "-I"])
        .args([fixture(""), fixture(&format!("workloads/{source}"))])
        .args(flags.split_whitespace())
        .succeed();
}

/// Lets the Python that `command` runs find the frameworks, and names a script for it.
pub fn with_script(command: Cmd, script: &str) -> Cmd {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(install_wheels);
    let libraries = [prefix().join("lib"), FOLDER.join("stubs")];
    command
        .arg(fixture(&format!("workloads/{script}")))
        .env("PYTHONPATH", &*FOLDER)
        .env("LD_LIBRARY_PATH", std::env::join_paths(libraries).unwrap())
        .env("CUPY_CACHE_DIR", FOLDER.join("kernels"))
        .env("ROCM_HOME", "/usr")
}

fn install_wheels() -> PathBuf {
    let folder = ROOT.join(WHEELS.join(",").replace(['=', '*'], ""));
    if !folder.exists() {
        let work = tempfile::tempdir_in(cache()).unwrap();
        enter(Cmd::new("bwrap"), "python3")
            .args(["-m", "pip", "install", "--only-binary=:all:", "--target"])
            .arg(work.path())
            .args(WHEELS)
            .succeed();
        make_stubs(work.path());
        fs::rename(work.keep(), &folder).unwrap();
    }
    folder
}

/// Each stub defines what the wheels need of its library. Every function fails.
fn make_stubs(wheels: &Path) {
    let script = "find cupy_backends jax_plugins -name '*.so' | xargs nm -D -u -j";
    let shell = Cmd::new("sh").current_dir(wheels).args(["-ec", script]);
    let undefined = shell.succeed().stdout;
    let stubs = wheels.join("stubs");
    fs::create_dir(&stubs).unwrap();
    for (library, beginnings) in UNUSED_LIBRARIES {
        let is_its = |symbol: &&str| beginnings.split(' ').any(|it| symbol.starts_with(it));
        let (mut source, mut versions) = (String::new(), BTreeMap::<_, String>::new());
        for symbol in BTreeSet::from_iter(undefined.lines().filter(is_its)) {
            let (name, version) = symbol.split_once('@').unwrap_or((symbol, "UNVERSIONED"));
            source += &format!("int {name}(void) {{ return -1; }}\n");
            *versions.entry(version).or_default() += &format!("{name}; ");
        }
        let node = |(version, names)| format!("{version} {{ {names}}};\n");
        let versions = String::from_iter(versions.into_iter().map(node));
        fs::write(stubs.join("stub.map"), versions + "EMPTY {};").unwrap();
        fs::write(stubs.join("stub.c"), source).unwrap();
        Cmd::new("gcc")
            .current_dir(&stubs)
            .args([
                "-shared",
                "-fPIC",
                "stub.c",
                "-Wl,--version-script=stub.map",
            ])
            .args(["-o", library, &format!("-Wl,-soname,{library}")])
            .succeed();
    }
}
