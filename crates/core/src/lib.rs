//! Checks, edits and exports Pulumi YAML designs. Every verdict comes from here; nothing here
//! knows of the DOM, files or the clock.

pub mod actions;
mod adopt;
pub mod assist;
pub mod catalog;
mod config_keys;
mod design;
pub mod export;
pub mod form;
pub mod import;
pub mod insight;
pub mod json;
pub mod links;
pub mod network;
mod policy;
pub mod program;
mod providers;
mod ranking;
pub mod report;
pub mod rules;
pub mod secrets;
pub mod sheet;
pub mod words;

pub use catalog::Catalog;
pub use design::{Design, Refusal};
pub use policy::Policy;
pub use rules::{Diagnostic, Fix, Severity};
pub use stackform_yaml::{Edit, Path, Segment, Value};
