//! The core's integration tests, in one binary to link once.

#![allow(
    clippy::expect_used,
    clippy::indexing_slicing,
    clippy::panic,
    clippy::string_slice,
    clippy::unwrap_used
)]

mod actions;
mod assist;
mod blow_ups;
mod broken_text;
mod brought_schemas;
mod caching;
mod change_caveats;
mod changes;
mod compose;
mod config;
mod config_text;
mod coverage;
mod cpln;
mod docs;
mod export;
mod export_dotnet_and_jvm;
mod export_secrets;
mod form;
mod form_offers;
mod form_reach;
mod gcp;
mod harness;
mod import;
mod kubernetes;
mod language;
mod layers;
mod links;
#[cfg(debug_assertions)]
mod mistyped_paths;
mod overlays;
mod overview;
mod pasting;
mod pieces;
mod policy;
mod program;
mod providers;
mod questions;
mod reach;
mod real_programs;
mod recorded_changes;
mod recorded_verdicts;
mod reports;
mod rule_examples;
mod rule_reference;
mod secrets;
mod sheet;
mod sizing;
mod snapshots;
mod stack_editing;
mod starters;
mod typing;
mod yaml_streams;
