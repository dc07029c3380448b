//! Tells the user's own code from that of the system, of installed packages and of generators.

use std::collections::HashMap;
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

#[derive(Default)]
pub struct Origins {
    is_in_installation: HashMap<PathBuf, bool>,
}

impl Origins {
    /// `path` is that of a program, a library or a source file.
    pub fn is_installed(&mut self, path: &Path) -> bool {
        let text = path.to_string_lossy();
        // Python's name for code that has no file.
        text.starts_with('<') && text != "<string>" && !text.starts_with("<stdin>")
            || SYSTEM_FOLDERS.split(' ').any(|it| path.starts_with(it))
            || INSTALLED_PARTS.split(' ').any(|it| text.contains(it))
            || path
                .ancestors()
                .skip(1)
                .filter(|it| it.is_absolute())
                .any(|folder| {
                    let is_marked = || INSTALLATION_MARKS.iter().any(|it| folder.join(it).exists());
                    *self
                        .is_in_installation
                        .entry(folder.to_owned())
                        .or_insert_with(is_marked)
                })
    }
}

/// The function that clang makes for `<<<>>>` has the line of the kernel, and not of its launch.
pub fn is_generated(symbol: &str) -> bool {
    symbol.contains("__device_stub__") || symbol == "_start"
}

#[cfg(test)]
mod tests {
    use super::*;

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
        ] {
            assert_eq!(
                Origins::default().is_installed(path.as_ref()),
                is_installed,
                "{path}"
            );
        }
    }
}
