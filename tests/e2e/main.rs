//! End-to-end tests, a module for each topic. docs/testing.md says how to run and add them.

mod standin;
