//! The symbols of `librocprofiler-sdk.so.1`. They check and convert C's pointers; the services are
//! in the other modules.
//!
//! Every export may assume that a pointer is null or is what its prototype says.

pub mod boundary;
mod configuration;
mod queries;
mod registration;
mod unimplemented;
