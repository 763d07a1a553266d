//! The real binary, run as a user runs it.

#![allow(clippy::unwrap_used, clippy::panic, clippy::indexing_slicing)]

mod check;
mod corpus;
mod diff;
mod edit;
mod explain;
mod export;
mod import;
mod policy;
mod reach;
mod sandbox;
mod sarif;
mod saved_files;
mod secret_table;
mod secrets;
