//! Fixtures that several topics use.

use std::path::PathBuf;

use roctap_tests::{Build, Rocr, abi};

/// A fixture linked to the system's ROCr.
pub fn hsa(fixture: &str) -> PathBuf {
    Build::fixture(fixture).rocr(&Rocr::system()).program()
}

/// `markers/many.c`, which needs no runtime.
pub fn many_markers() -> PathBuf {
    let build = Build::fixture("markers/many.c").installed();
    build.flag("-lrocprofiler-sdk-roctx").program()
}

/// `hsa/tool.c`, for `HSA_TOOLS_LIB`.
pub fn other_hsa_tool() -> PathBuf {
    let core = &abi("rocr-tables.json")["releases"]["5.2.3"]["tables"]["CoreApiTable"];
    let slot = &core["slots"]["hsa_signal_silent_store_relaxed_fn"];
    Build::fixture("hsa/tool.c")
        .flag(format!("-DSLOT={slot}"))
        .library()
}

/// A program whose `main`, like the rest of it, is in this library.
pub fn launcher_of(library: PathBuf) -> PathBuf {
    Build::text("launcher.c", "extern int main(void);\n")
        .flag(library)
        .flag("-Wl,--allow-shlib-undefined")
        .program()
}
