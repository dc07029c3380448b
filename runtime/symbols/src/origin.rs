//! Tells the user's own code from that of the system, of installed packages and of generators.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

/// Not all of `/usr` and `/opt`, since containers keep their applications there.
const SYSTEM_FOLDERS: &str = "/lib /lib64 /usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec /usr/share \
    /usr/local/include /usr/local/lib /usr/local/lib64 /opt/cray /opt/rh /nix/store";

/// They count wherever they are in a path.
const INSTALLED_PARTS: &str = "/site-packages/ /dist-packages/ /lib/python3. /lib64/python3. /opt/rocm /torchinductor_ \
    /.cargo/registry/ /rustc/ /include/c++/ /lib/clang/ /include/hip/ /include/hsa/ /include/thrust/ /include/rocprim/ \
    /include/hipcub/ /include/kokkos/ /Kokkos_ /libamdhip64. /libhsa-runtime64. /librccl. /libomp. /libomptarget. /libc.so /ld-linux";

/// What conda and Spack leave at the top of an installation.
const INSTALLATION_MARKS: [&str; 2] = ["conda-meta", ".spack/spec.json"];

/// How Python names the code that is typed into its prompts.
const PROMPTS: [&str; 3] = ["<stdin", "<python-input", "<ipython-input"];

/// From the nearest to the user.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    Own,
    /// It may be the application itself.
    Installed,
    /// Runtimes, libraries and their headers.
    #[default]
    System,
}

#[derive(Default)]
pub struct Origins {
    is_in_installation: HashMap<PathBuf, bool>,
    /// By folder, what pip has put into it.
    packages: HashMap<PathBuf, HashSet<OsString>>,
}

impl Origins {
    /// `path` is that of a program, a library or a source file.
    pub fn of(&mut self, path: &Path) -> Origin {
        let text = path.to_string_lossy();
        let mut folders = path.ancestors().skip(1).filter(|it| it.is_absolute());
        let mut is_installation = |folder: &Path| {
            let is_marked = || {
                INSTALLATION_MARKS.iter().any(|it| folder.join(it).exists())
                    || holds_scripts(folder)
            };
            *self
                .is_in_installation
                .entry(folder.to_owned())
                .or_insert_with(is_marked)
        };
        let is_package = |part: &Path| {
            let folder = part.parent().filter(|it| it.is_absolute())?;
            let names = self
                .packages
                .entry(folder.to_owned())
                .or_insert_with(|| packages_in(folder));
            names.contains(part.file_name()?).then_some(())
        };
        // `python -c` gives this name to the user's code.
        if is_made_by_python(&text) && text != "<string>"
            || SYSTEM_FOLDERS.split(' ').any(|it| path.starts_with(it))
            || INSTALLED_PARTS.split(' ').any(|it| text.contains(it))
            || path.ancestors().find_map(is_package).is_some()
        {
            Origin::System
        } else if folders.any(&mut is_installation) {
            Origin::Installed
        } else {
            Origin::Own
        }
    }
}

/// With `pip install --target`, any folder may hold packages, also beside the user's own files.
fn packages_in(folder: &Path) -> HashSet<OsString> {
    let entries = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    let lists = entries.filter(|it| it.extension() == Some("dist-info".as_ref()));
    let mut names = HashSet::new();
    for list in lists.filter_map(|it| fs::read_to_string(it.join("RECORD")).ok()) {
        names.extend(
            list.lines()
                .filter_map(|it| Some(it.split(['/', ',']).next()?.into())),
        );
    }
    names
}

/// Where pip puts the scripts that start a package. The rest of an environment's folder may be the user's.
fn holds_scripts(folder: &Path) -> bool {
    folder == "/usr/local/bin"
        || folder.ends_with(".local/bin")
        || folder.ends_with("bin") && folder.with_file_name("pyvenv.cfg").exists()
}

/// Whether it is Python's name for code that has no file and that nobody has typed.
pub fn is_made_by_python(file: &str) -> bool {
    file.starts_with('<') && !PROMPTS.iter().any(|it| file.starts_with(it))
}

/// The function that clang makes for `<<<>>>` has the line of the kernel, and not of its launch.
pub fn is_generated(symbol: &str) -> bool {
    symbol.contains("__device_stub__") || symbol == "_start"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packages_are_known_in_any_folder() {
        let folder = tempfile::tempdir().unwrap();
        let list = folder.path().join("cupy-14.dist-info/RECORD");
        fs::create_dir(list.parent().unwrap()).unwrap();
        fs::write(list, "cupy/core.so,sha256=x,1\nsix.py,,\n").unwrap();
        let origins = ["cupy/core.so", "six.py", "train.py", "model/net.py"]
            .map(|it| Origins::default().of(&folder.path().join(it)));
        assert_eq!(
            origins,
            [Origin::System, Origin::System, Origin::Own, Origin::Own]
        );
    }

    #[test]
    fn installed_code_is_told_from_the_users() {
        for (path, is_installed) in [
            ("/usr/lib/x86_64-linux-gnu/libffi.so.8", true),
            ("/opt/rocm-7.2.0/include/rocblas/rocblas.h", true),
            (
                "/home/u/venv/lib/python3.12/site-packages/torch/nn/functional.py",
                true,
            ),
            (
                "/usr/bin/../lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/thread",
                true,
            ),
            ("<frozen importlib._bootstrap>", true),
            ("/usr/src/app/train.py", false),
            ("/library/solver.cpp", false),
            ("/home/u/lib/model.py", false),
            ("<string>", false),
            ("<ipython-input-3-5f2a>", false),
            ("/home/u/.local/bin/vllm", true),
        ] {
            assert_eq!(
                Origins::default().of(path.as_ref()) != Origin::Own,
                is_installed,
                "{path}"
            );
        }
    }
}
