//! End-to-end tests, a module for each topic. docs/testing.md says how to run and add them.

mod codecs;
mod damage;
mod doctor;
mod generator;
mod gpu;
mod growth;
mod hip;
mod hsa;
mod installation;
mod machine;
mod markers;
mod nothing_recorded;
mod openmp;
mod programs;
mod python;
mod released;
mod reports;
mod sdk;
mod sdk_abi;
mod standin;
mod structure;
mod survival;
mod tables;
mod twins;
mod unfinished;
mod unharmed;
