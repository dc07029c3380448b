//! Says why a trace lacks what the user asked for.

use roctap_format::run::Observed;
use roctap_reader::Trace;

use super::windows::WindowOptions;
use crate::selection::{MARKER_API, Selection};

/// One line, or none if nothing looks amiss.
pub fn explain_gaps(
    trace: &Trace,
    has_records: bool,
    selection: &Selection,
    windows: &WindowOptions,
) -> Option<String> {
    let saw = |fact| trace.runs.iter().any(|run| run.has_observed(fact));
    let missed_openmp = selection.includes_api("ompt") && !saw(Observed::OmptStart);
    let openmp_obstacle = if missed_openmp && saw(Observed::OmptToolInProgram) {
        Some(
            "the program's own OMPT tool holds the one tool slot; load it as a library (OMP_TOOL_LIBRARIES) to run both",
        )
    } else if missed_openmp && saw(Observed::Libgomp) && saw(Observed::GccOffloading) {
        Some(
            "the program uses GCC's libgomp and its offloading, which have no OMPT; build it with clang to trace them",
        )
    } else if missed_openmp && saw(Observed::Libgomp) {
        Some(
            "the program uses GCC's libgomp, which has no OMPT; add --libomp to run it on LLVM's runtime",
        )
    } else {
        None
    };
    if has_records || !trace.lost().is_empty() {
        return openmp_obstacle.map(|obstacle| format!("OpenMP was not traced: {obstacle}"));
    }

    let reason = if !saw(Observed::RecorderLoaded) {
        "the recorder was never loaded; the program failed to start, or is static or setuid and so ignores LD_PRELOAD"
            .to_owned()
    } else if let Some(obstacle) = windows.obstacle().or(openmp_obstacle) {
        obstacle.to_owned()
    } else {
        let mut absent = Vec::new();
        let needs_rocr = selection.includes_api("hsa") || !selection.activity().is_empty();
        if needs_rocr && !saw(Observed::HsaTable) {
            absent.push("no ROCr was loaded and initialized (hsa_init needs AMD's driver, and HSA_TOOLS_LIB as roctap set it)");
        }
        if missed_openmp {
            absent.push("no OpenMP runtime with OMPT was started");
        }
        if selection.includes_api(MARKER_API) {
            absent.push("no marker was set");
        }
        if absent.is_empty() {
            absent.push("the program made none of the selected calls");
        }
        absent.join(", and ")
    };
    Some(format!("nothing was recorded: {reason}"))
}
