//! Services that roctap does not provide.

use core::ffi::CStr;

use roctap_os::warn;

use super::Status;
use super::abi::*;

/// Tools give up at the first error, so a service that never delivers is accepted, with one warning.
pub fn accept(kind: &'static CStr) -> Status {
    static WARNED: boxcar::Vec<&CStr> = boxcar::Vec::new();
    if std::env::var_os("ROCTAP_STRICT").is_some_and(|value| value == "1") {
        return Err(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED);
    }
    if !WARNED.iter().any(|(_, &warned)| warned == kind) {
        WARNED.push(kind);
        warn!(
            "a tool asked for {} events, which roctap does not produce \
             (ROCTAP_STRICT=1 makes this an error)",
            kind.to_string_lossy()
        );
    }
    Ok(())
}
