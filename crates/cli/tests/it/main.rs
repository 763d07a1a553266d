//! The real binary, run as a user runs it.

#![allow(clippy::unwrap_used, clippy::panic, clippy::indexing_slicing)]

#[cfg(target_os = "linux")]
mod access;
mod check;
mod corpus;
mod diff;
mod edit;
mod explain;
mod export;
mod export_again;
mod import;
mod new;
mod policy;
mod projects;
mod reach;
mod recordings;
mod review;
mod sandbox;
mod sarif;
mod saved_files;
mod secret_table;
mod secrets;
mod stacks;
#[cfg(unix)]
mod writes;
