//! Programs that GCC built for its own OpenMP runtime, which has no OMPT.
//!
//! `--libomp` preloads LLVM's runtime, which has most of libgomp's functions. A program that needs
//! others would run on both at once, and neither would know of the other's tasks and threads.

use std::ffi::CString;

use roctap_format::run::Observed;
use roctap_os::newcomers::Newcomers;
use roctap_os::{elf, loader};

use super::openmp_libraries::is_loaded;
use super::run::Run;

const LIBGOMP: &[u8] = b"libgomp";
/// LLVM's runtime lacks these, or has them do nothing.
const OFFLOADING: [&[u8]; 4] = [b"GOMP_target", b"GOMP_teams4", b"GOMP_offload", b"GOACC_"];
/// As the command ends for its own failures.
const REFUSED: i32 = 125;

/// A function that a loaded file expects of libgomp.
struct Need {
    file: String,
    name: CString,
    version: CString,
}

pub fn examine_new_libraries(run: &Run) {
    static NEWCOMERS: Newcomers = Newcomers::new();
    let needs = elf::locked(|loaded| {
        let has_news = NEWCOMERS.any(&loaded, |file| {
            file.needed().any(|it| it.starts_with(LIBGOMP))
        });
        has_news.then(|| Vec::from_iter(loaded.objects().iter().flat_map(needs_of)))
    });
    let Some(needs) = needs.flatten() else { return };
    if !is_loaded(&["libomp.", "libomp-", "libiomp"]) {
        run.observe(Observed::Libgomp);
    }
    if needs.iter().any(Need::is_offloading) {
        run.observe(Observed::GccOffloading);
    }
    let is_unmet = |need: &&Need| need.is_offloading() || need.is_only_in_libgomp();
    if let Some(need) = needs
        .iter()
        .filter(|_| run.replaces_libgomp())
        .find(is_unmet)
    {
        let (file, name) = (&need.file, need.name.to_string_lossy());
        run.observe(Observed::RecorderLoaded);
        run.note(format_args!(
            "--libomp is refused: {file} calls {name}, which only GCC's OpenMP runtime has, so its results could change; trace it without --libomp, or build it with clang"
        ));
        // SAFETY: it only ends the process, before the file's code has run.
        unsafe { libc::_exit(REFUSED) }
    }
}

fn needs_of(object: &elf::Object) -> Vec<Need> {
    let file = match object.path.to_string_lossy() {
        path if path.is_empty() => std::env::current_exe()
            .unwrap_or_default()
            .display()
            .to_string(),
        path => path.into_owned(),
    };
    let need = |(name, version)| {
        Some(Need {
            file: file.clone(),
            name: CString::new(name).ok()?,
            version: CString::new(version).ok()?,
        })
    };
    object
        .imports_from(LIBGOMP)
        .into_iter()
        .filter_map(need)
        .collect()
}

impl Need {
    fn is_offloading(&self) -> bool {
        OFFLOADING
            .iter()
            .any(|start| self.name.as_bytes().starts_with(start))
    }

    fn is_only_in_libgomp(&self) -> bool {
        let runtime =
            loader::first_symbol(c"__kmpc_fork_call").map(|it| loader::base_of(it.addr().get()));
        let found = loader::first_versioned_symbol(&self.name, &self.version);
        // Without LLVM's runtime, as when a script has set `LD_PRELOAD` anew, nothing is replaced.
        runtime.is_some() && found.map(|it| loader::base_of(it.addr().get())) != runtime
    }
}
