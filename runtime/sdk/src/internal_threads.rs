//! Starts the SDK's own threads, and tells the tools that have asked to know.

use super::ToolData;
use super::abi::*;

static NOTICES: boxcar::Vec<Notice> = boxcar::Vec::new();

pub struct Notice {
    pub before: rocprofiler_internal_thread_library_cb_t,
    pub after: rocprofiler_internal_thread_library_cb_t,
    pub data: ToolData,
}

/// `libraries` is a set of `rocprofiler_runtime_library_t`, where 0 stands for all.
pub fn add_notice(libraries: u32, notice: Notice) {
    if libraries == 0 || libraries & ROCPROFILER_LIBRARY.0 != 0 {
        NOTICES.push(notice);
    }
}

fn announce(which: fn(&Notice) -> rocprofiler_internal_thread_library_cb_t) {
    for (_, notice) in NOTICES.iter() {
        if let Some(function) = which(notice) {
            // SAFETY: the tool gave the function for this.
            unsafe { function(ROCPROFILER_LIBRARY, notice.data.0) };
        }
    }
}

/// Starts a thread, and tells the tools that have asked to know.
pub(super) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    announce(|notice| notice.before);
    let spawned = roctap_os::threads::spawn(name, work);
    announce(|notice| notice.after);
    spawned
}
