//! The harness of the end-to-end tests. They run an installed roctap as a user does, on real
//! runtimes. Everything here panics on failure, with what is needed to see why.
#![forbid(unsafe_code)]

mod build;
mod child;
mod debian;
mod files;
pub mod frameworks;
mod headers;
mod kernel_log;
mod places;
mod probes;
mod readers;
mod recorded;
mod runtimes;
mod scratch;

pub use build::Build;
pub use child::{Cmd, Output, Running, wait_until};
pub use debian::{Experimental, debian_library};
pub use files::{Row, abi, count_by, counts, csv_rows, enum_relation, number};
pub use headers::replace_in;
pub use kernel_log::{KERNEL_LOG, assert_kernels_are_those_that_ran, gpu_numbers};
pub use places::{cache, fixture, line_with, prefix, repository, skip, target};
pub use probes::{Prototype, assert_probed_outs, assert_same_lines, probe_source, probed_calls};
pub use readers::{duckdb, otf2, perfetto, pprof, sqlite};
pub use recorded::{Call, MARK, Recorded};
pub use roctap_reader::Ending;
pub use runtimes::{Llvm, Rocr, conda, gpu_kernels, llvm, standin};
pub use rustix::process::Signal;
pub use scratch::Scratch;
