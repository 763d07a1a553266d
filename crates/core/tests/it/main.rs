//! The core's integration tests, in one binary to link once.

#![allow(
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::string_slice,
    clippy::unwrap_used
)]

mod assist;
mod cpln;
mod export;
mod gcp;
mod harness;
mod kubernetes;
mod overlays;
mod rule_examples;
mod sheet;
mod starters;
