//! Adds the recorder to the program's environment, and keeps what the caller put there.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use roctap_format::run::{FOLDER_VARIABLE, ROCTX_VARIABLE};
use roctap_live::PLACEMENT_VARIABLE;

use crate::arguments::Switch;
use crate::recorder_library::{KOKKOS_TOOL, PRIVATE_ROCTX, RECORDER, locate};
use crate::say;

const KOKKOS_VARIABLE: &str = "KOKKOS_TOOLS_LIBS";
/// What Kokkos 3 reads. Later releases refuse it unless it agrees with the other.
const OLDER_KOKKOS_VARIABLE: &str = "KOKKOS_PROFILE_LIBRARY";

#[derive(clap::Args)]
pub struct LibraryOptions {
    /// Run a GCC-built program on LLVM's OpenMP runtime, which has OMPT
    #[arg(long, value_name = "LIBRARY", num_args = 0..=1, require_equals = true, default_missing_value = "libomp.so.5")]
    pub libomp: Option<PathBuf>,

    /// Record Kokkos's regions as ranges, and name kernels after them
    #[arg(long, switch())]
    kokkos_trace: Option<bool>,

    /// Also preload these libraries into the program, but not into roctap
    #[arg(long, value_name = "LIBRARY", num_args = 0..)]
    preload: Vec<OsString>,
}

impl LibraryOptions {
    pub fn traces_kokkos(&self) -> bool {
        self.kokkos_trace == Some(true)
    }
}

pub fn prepare(command: &mut Command, libraries: &LibraryOptions) -> Result<()> {
    if libraries.traces_kokkos() {
        for variable in [KOKKOS_VARIABLE, OLDER_KOKKOS_VARIABLE] {
            let other = env::var_os(variable)
                .filter(|it| !it.is_empty() && !Path::new(it).ends_with(KOKKOS_TOOL.file_name));
            ensure!(
                other.is_none(),
                "Kokkos loads only one tool, and {variable} names another; unset it, or leave out --kokkos-trace"
            );
        }
        command.env(KOKKOS_VARIABLE, locate(&KOKKOS_TOOL)?);
    }
    if let Some(outer) = env::var_os(FOLDER_VARIABLE) {
        say(format_args!(
            "warning: this runs inside another trace, {}, which will lack this program's calls",
            outer.display()
        ));
    }
    let mut extend =
        |name: &str, separator: &str, before: Option<&OsStr>, after: Option<&OsStr>| {
            let callers = env::var_os(name)
                .map(without_recorders)
                .filter(|value| !value.is_empty());
            let parts: Vec<&OsStr> = [before, callers.as_deref(), after]
                .into_iter()
                .flatten()
                .collect();
            command.env(name, parts.join(OsStr::new(separator)));
        };
    let recorder = locate(&RECORDER)?.into_os_string();
    let preloads = [std::slice::from_ref(&recorder), &libraries.preload]
        .concat()
        .join(OsStr::new(":"));
    let libomp = libraries
        .libomp
        .as_deref()
        .map(loadable_libomp)
        .transpose()?;
    // First, so that it is asked before any other tool, and can pass the question on.
    extend(
        "LD_PRELOAD",
        ":",
        Some(&preloads),
        libomp.as_deref().map(Path::as_os_str),
    );
    // Last, so that its wrappers are outermost and see only the program's calls.
    extend("HSA_TOOLS_LIB", " ", None, Some(&recorder));
    // AddressSanitizer refuses to run behind any preloaded library, though ours hides none of it.
    extend(
        "ASAN_OPTIONS",
        ":",
        Some("verify_asan_link_order=0".as_ref()),
        None,
    );
    command.env(ROCTX_VARIABLE.to_str()?, locate(&PRIVATE_ROCTX)?);
    Ok(())
}

pub fn check_placement() -> Result<()> {
    let choice = env::var_os(PLACEMENT_VARIABLE).unwrap_or_default();
    ensure!(
        ["", "file", "memory"]
            .iter()
            .any(|known| choice.eq_ignore_ascii_case(known)),
        "{PLACEMENT_VARIABLE} is {choice:?}; set it to file or memory, or leave it out"
    );
    Ok(())
}

/// An outer `roctap trace` has put its own in the list, and two would record each call twice.
fn without_recorders(list: OsString) -> OsString {
    let is_separator = |byte: &u8| b" :".contains(byte);
    let is_recorder = |item: &[u8]| {
        let path = item.split(is_separator).next().unwrap_or_default();
        Path::new(OsStr::from_bytes(path)).ends_with(RECORDER.file_name)
    };
    let items = list.as_bytes().split_inclusive(is_separator);
    OsString::from_vec(
        items
            .filter(|item| !is_recorder(item))
            .flatten()
            .copied()
            .collect(),
    )
}

/// The loader would only warn about a missing preload, and the run would be wasted.
fn loadable_libomp(library: &Path) -> Result<PathBuf> {
    let is_path = library.as_os_str().as_bytes().contains(&b'/');
    let library = if is_path {
        std::path::absolute(library)?
    } else {
        library.to_owned()
    };
    ensure!(
        !library
            .as_os_str()
            .as_bytes()
            .iter()
            .any(|byte| b" :".contains(byte)),
        "LD_PRELOAD cannot name {}, which has a space or a colon; link to it from another folder",
        library.display()
    );
    // SAFETY: libomp starts nothing until its first OpenMP call.
    unsafe { libloading::Library::new(&library) }.with_context(|| {
        format!(
            "--libomp cannot load {}; install LLVM's OpenMP runtime (Debian: libomp5), or name it with --libomp=PATH",
            library.display()
        )
    })?;
    Ok(library)
}
