//! Tells `roctap doctor` which function tables the runtimes have handed over.

use core::ffi::c_void;
use std::fs::OpenOptions;
use std::io::Write;

use roctap_format::run::TABLE_LOG_VARIABLE;
use roctap_generated::raw_table::Found;
use roctap_intercept::adoption;

/// Appends a line: the table's name, how much of it is known, and what it says of itself.
pub fn write(table: *mut c_void, found: Found) {
    let Some(path) = std::env::var_os(TABLE_LOG_VARIABLE) else {
        return;
    };
    let (name, size) = (found.table, found.size);
    let verdict = match found.known_size {
        0 => "unknown",
        known if known < size => "newer",
        _ => "known",
    };
    let version = match found.version {
        Some((major, step)) => format!("version {major}, step {step}, {size} bytes"),
        None if adoption::has_made(table) => "made by roctap from the library's symbols".into(),
        None => format!("{size} bytes"),
    };
    if let Ok(mut log) = OpenOptions::new().create(true).append(true).open(path) {
        _ = log.write_all(format!("{name}\t{verdict}\t{version}\n").as_bytes());
    }
}
