//! Compiles C and C++ fixtures, once for each content.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::places::lock;
use crate::{Cmd, Rocr, fixture, llvm, prefix, target};

/// One compiler run, always with `-Wall -Wextra -Werror`. The compiler is GCC unless changed,
/// and `tests/fixtures` is on the include path.
#[derive(Clone)]
pub struct Build {
    compiler: PathBuf,
    language: Option<&'static str>,
    sources: Vec<PathBuf>,
    flags: Vec<OsString>,
}

impl Build {
    /// From a file under `tests/fixtures`, such as `hsa/calls.c`.
    pub fn fixture(name: &str) -> Self {
        Self::file(fixture(name))
    }

    /// From source text that a test made. `name` tells the language and names the output.
    pub fn text(name: &str, text: &str) -> Self {
        Self::file(cached(text, name, |path| fs::write(path, text).unwrap()))
    }

    pub fn file(source: impl Into<PathBuf>) -> Self {
        let source = source.into();
        Self {
            compiler: if is_cpp(&source) { "g++" } else { "gcc" }.into(),
            language: None,
            sources: vec![source],
            flags: Vec::new(),
        }
    }

    pub fn source(mut self, source: impl Into<PathBuf>) -> Self {
        self.sources.push(source.into());
        self
    }

    pub fn compiler(mut self, compiler: impl Into<PathBuf>) -> Self {
        self.compiler = compiler.into();
        self
    }

    /// Flags follow the sources, so they can name libraries.
    pub fn flag(mut self, flag: impl AsRef<OsStr>) -> Self {
        self.flags.push(flag.as_ref().into());
        self
    }

    pub fn flags(self, flags: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        flags.into_iter().fold(self, Self::flag)
    }

    pub fn include(self, folder: impl AsRef<Path>) -> Self {
        self.flag("-I").flag(folder.as_ref())
    }

    /// Lets the sources include text that a test made.
    pub fn header(self, name: &str, text: &str) -> Self {
        let file = cached(text, name, |path| fs::write(path, text).unwrap());
        self.include(file.parent().unwrap())
    }

    /// Looks for libraries in `folder`, both now and when the program runs.
    pub fn library_folder(self, folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref().display();
        // RPATH, unlike RUNPATH, also serves the libraries' own dependencies.
        self.flag(format!("-L{folder}"))
            .flag(format!("-Wl,--disable-new-dtags,-rpath,{folder}"))
    }

    /// Uses the headers and libraries of the installed roctap. Add the `-l` flags yourself.
    pub fn installed(self) -> Self {
        self.include(prefix().join("include"))
            .library_folder(prefix().join("lib"))
    }

    /// Makes `<hsa/hsa.h>` that of this release, without linking it.
    pub fn rocr_headers(self, rocr: &Rocr) -> Self {
        match &rocr.prefix {
            Some(prefix) => self.flag("-isystem").flag(prefix.join("include")),
            None => self,
        }
    }

    /// Lets a program load this release and its HIP, which may need a later C library.
    pub fn able_to_load(self, rocr: &Rocr) -> Self {
        let linker = rocr.dynamic_linker();
        let flag = linker.map(|path| format!("-Wl,--dynamic-linker={}", path.display()));
        match &rocr.prefix {
            Some(prefix) => self.library_folder(prefix.join("lib")).flags(flag),
            None => self,
        }
    }

    /// Links this ROCr.
    pub fn rocr(self, rocr: &Rocr) -> Self {
        self.able_to_load(rocr)
            .rocr_headers(rocr)
            .flags(["-lhsa-runtime64", "-Wl,--allow-shlib-undefined"])
    }

    pub fn clang(self) -> Self {
        let name = if is_cpp(&self.sources[0]) {
            "clang++"
        } else {
            "clang"
        };
        self.compiler(llvm().tool(name))
    }

    /// OpenMP with clang and LLVM's runtime. For GCC and libgomp, pass `-fopenmp` as a flag.
    pub fn clang_openmp(self) -> Self {
        self.clang().flag("-fopenmp").library_folder(llvm().lib())
    }

    /// Compiles C++ as HIP for the stand-in's GPU, so that it can have kernels and `<<<>>>`.
    /// Include `hip/hip.h`, which needs no device libraries.
    pub fn hip_language(self) -> Self {
        self.hip_compiler().flag("-nogpuinc")
    }

    /// Compiles and links HIP C++ as its users write it, with the `<hip/hip_runtime.h>` of a
    /// release such as [`Rocr::newest`]. Kernels cannot call the device libraries.
    pub fn hip_cpp(self, rocr: &Rocr) -> Self {
        let prefix = rocr.prefix.as_deref().unwrap_or(Path::new("/usr"));
        // Clang includes its own HIP headers only for a release later than 3.5.
        self.hip_compiler()
            .flag(format!("--rocm-path={}", prefix.display()))
            .flags(["--hip-version=7.0.0", "-std=c++17"])
            .hip(rocr)
    }

    fn hip_compiler(mut self) -> Self {
        self.language = Some("-xhip");
        self.clang().flags([
            "--offload-arch=gfx90a",
            "-mcode-object-version=4",
            "-fhip-new-launch-api",
            "-nogpulib",
            "-Wno-unused-command-line-argument",
        ])
    }

    /// Links the HIP beside this ROCr, which is one of [`Rocr::all_with_hip`].
    pub fn hip(self, rocr: &Rocr) -> Self {
        self.rocr(rocr).flag("-lamdhip64")
    }

    /// The kernels of a HIP source, for `hipModuleLoad`.
    #[track_caller]
    pub fn hip_module(self) -> PathBuf {
        let name = format!("{}.co", self.stem());
        let flags = ["--offload-device-only", "-c"];
        self.hip_language().flags(flags).output(&name)
    }

    /// The executable, named as the first source.
    #[track_caller]
    pub fn program(self) -> PathBuf {
        let name = self.stem();
        self.output(&name)
    }

    /// The shared library, `libSOURCE.so`.
    #[track_caller]
    pub fn library(self) -> PathBuf {
        let name = format!("lib{}.so", self.stem());
        self.flags(["-shared", "-fPIC"]).output(&name)
    }

    /// Whatever the flags make, under this file name.
    #[track_caller]
    pub fn output(self, name: &str) -> PathBuf {
        // Preprocessed text covers every header that the sources use.
        let text = self.command().arg("-E").succeed().stdout;
        cached((&self.compiler, &self.flags, text), name, |path| {
            self.command().args(["-Werror", "-o"]).arg(path).succeed();
        })
    }

    fn stem(&self) -> String {
        self.sources[0].file_stem().unwrap().display().to_string()
    }

    fn command(&self) -> Cmd {
        Cmd::new(&self.compiler)
            .env_remove("LD_LIBRARY_PATH")
            .args(["-Wall", "-Wextra", "-O1", "-g", "-I"])
            .arg(fixture(""))
            .args(self.language)
            .args(&self.sources)
            .args(&self.flags)
    }
}

fn is_cpp(source: &Path) -> bool {
    source
        .extension()
        .is_some_and(|ending| ending == "cpp" || ending == "hip")
}

/// The file that `make` writes for this key, which is whole or absent.
fn cached(key: impl Hash, name: &str, make: impl FnOnce(&Path)) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    let folder = target().join(format!("fixtures/{:016x}", hasher.finish()));
    let _lock = lock(&folder.join(".lock"));
    let path = folder.join(name);
    if !path.exists() {
        let partial = folder.join(".partial");
        make(&partial);
        fs::rename(partial, &path).unwrap();
    }
    path
}
