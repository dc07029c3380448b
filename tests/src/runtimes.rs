//! The real runtimes that tests run on: ROCr, HIP and LLVM's OpenMP.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use crate::places::lock;
use crate::{Build, Cmd, Experimental, cache, repository, skip, target};

/// One release of AMD's HSA runtime. Programs that link it need [`Cmd::standin`] to run.
#[derive(Clone, Debug)]
pub struct Rocr {
    /// A version, or `system`.
    pub release: &'static str,
    /// The folder above `include` and `lib`, unless it is the system's.
    pub prefix: Option<PathBuf>,
}

impl Rocr {
    /// The distribution's, which is 5.2.3 on Debian 12. Never skipped.
    pub fn system() -> Self {
        Self {
            release: "system",
            prefix: None,
        }
    }

    /// From conda-forge. `None`, after a visible skip, without micromamba.
    pub fn release(release: &'static str) -> Option<Self> {
        let prefix = Some(conda(&format!("rocr-runtime={release}"))?);
        Some(Self { release, prefix })
    }

    /// ROCr and HIP from Debian experimental, whichever release that has: 7.2.4 or later. `None`,
    /// after a visible skip, if apt cannot get them.
    pub fn newest() -> Option<Self> {
        let packages = Experimental::unpack("rocm", &["libhsa-runtime-dev", "libamdhip64-dev"])?;
        Some(Self {
            release: packages.version("libhsa-runtime-dev").leak(),
            prefix: Some(packages.prefix()),
        })
    }

    /// The system's, 6.0.2, 6.1.0, 6.3.3 and the newest, in that order.
    pub fn all() -> Vec<Self> {
        let fetched = ["6.0.2", "6.1.0", "6.3.3"].map(Self::release);
        let all = [Some(Self::system())].into_iter().chain(fetched);
        all.chain([Self::newest()]).flatten().collect()
    }

    /// Those that have a HIP beside them: the system's, 6.3.3 and the newest, in that order.
    /// HIP 6.3.3 has no headers.
    pub fn all_with_hip() -> Vec<Self> {
        let conda = conda("hip-runtime-amd=6.3.3").map(|prefix| Self {
            release: "6.3.3",
            prefix: Some(prefix),
        });
        let all = [Some(Self::system()), conda, Self::newest()];
        all.into_iter().flatten().collect()
    }

    /// Whether it is ROCm 7 or later. The system's is taken not to be.
    pub fn is_recent(&self) -> bool {
        let major = self.release.split('.').next().unwrap();
        major.parse().is_ok_and(|major: u32| major >= 7)
    }

    /// The dynamic linker of the C library that this release brings, if it does.
    pub fn dynamic_linker(&self) -> Option<PathBuf> {
        let linker = self.prefix.as_ref()?.join("lib/ld-linux-x86-64.so.2");
        linker.exists().then_some(linker)
    }

    /// What to give `dlopen`, in a program built with [`Build::able_to_load`].
    pub fn library(&self) -> PathBuf {
        let folder = self.prefix.as_ref().map(|prefix| prefix.join("lib"));
        folder.unwrap_or_default().join("libhsa-runtime64.so.1")
    }
}

/// A conda-forge environment with one package, such as `rocr-runtime=6.3.3`, made on first use.
/// `None`, after a visible skip, if that needs micromamba and there is none.
pub fn conda(package: &str) -> Option<PathBuf> {
    let name = package.replace('=', "-");
    let folder = cache().join("conda").join(&name);
    let _lock = lock(&cache().join(format!("conda/{name}.lock")));
    let complete = folder.join(".complete");
    if complete.exists() {
        return Some(folder);
    }
    let path = env::var_os("PATH").unwrap_or_default();
    if !env::split_paths(&path).any(|folder| folder.join("micromamba").is_file()) {
        skip(&format!("{package} needs micromamba on PATH"));
        return None;
    }
    // Environments share micromamba's package cache, so make one at a time.
    let _turn = lock(&cache().join("conda/micromamba.lock"));
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    Cmd::new("micromamba")
        .args(["create", "--yes", "--quiet", "--override-channels"])
        .args(["--channel", "conda-forge", package, "--prefix"])
        .arg(&folder)
        .timeout(Duration::from_secs(1800))
        .succeed();
    fs::write(complete, "").unwrap();
    Some(folder)
}

/// The library that answers for AMD's kernel driver.
pub fn standin() -> &'static Path {
    static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = repository().join("tests/kfd-standin");
        let mut sources: Vec<_> = fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "c"))
            .collect();
        sources.sort();
        let first = Build::file(sources.remove(0));
        let build = sources.into_iter().fold(first, Build::source);
        build
            .include(&folder)
            .flags(["-O2", "-shared", "-fPIC"])
            .output("libkfd_standin.so")
    });
    &LIBRARY
}

/// The code object of `gpu/kernels.cl`, for a GPU such as the stand-in's `gfx90a`.
pub fn gpu_kernels(processor: &str) -> PathBuf {
    Build::fixture("gpu/kernels.cl")
        .clang()
        .flags([
            "-target",
            "amdgcn-amd-amdhsa",
            "-mcode-object-version=4",
            "-nogpulib",
        ])
        .flags([
            &format!("-mcpu={processor}"),
            "-Wno-unused-command-line-argument",
        ])
        .output("kernels.co")
}

impl Cmd {
    /// Lets ROCr start, with one CPU agent.
    pub fn standin(self) -> Self {
        self.preload(standin())
    }

    /// Lets ROCr start, with one CPU agent and one gfx90a.
    pub fn standin_gpu(self) -> Self {
        self.standin_gpus(1)
    }

    /// The same with up to eight GPUs. The PCI bus of the first is 3, of the next 4, and so on.
    pub fn standin_gpus(self, count: usize) -> Self {
        // HIP compiles its own kernels as it starts, unless it finds them here.
        self.standin()
            .env("AMD_COMGR_CACHE_DIR", target().join("comgr"))
            .env("KFD_STANDIN_GPU", count.to_string())
    }
}

/// An LLVM as Debian and Ubuntu lay it out.
pub struct Llvm {
    pub version: u32,
    pub root: PathBuf,
}

impl Llvm {
    /// Such as `clang` or `ld.lld`.
    pub fn tool(&self, name: &str) -> PathBuf {
        self.root.join("bin").join(name)
    }

    /// Holds `libomp.so.5`, `libomptarget.so` and libclang.
    pub fn lib(&self) -> PathBuf {
        self.root.join("lib")
    }
}

/// The newest LLVM that has both clang and libomp. Before 18, offload has no OMPT.
pub fn llvm() -> Llvm {
    (18..40)
        .rev()
        .map(|version| Llvm {
            version,
            root: format!("/usr/lib/llvm-{version}").into(),
        })
        .find(|llvm| llvm.tool("clang").exists() && llvm.lib().join("libomp.so").exists())
        .expect("no clang with libomp, version 18 or later: `make test` installs them")
}
