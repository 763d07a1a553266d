//! A Pulumi YAML document as a typed program, and the edits that change it. Nothing here knows a
//! rule or a platform: a [`Catalog`] is handed the tables of those that are linked in.

pub mod actions;
pub mod adopt;
pub mod casing;
pub mod catalog;
pub mod command_line;
pub mod config_keys;
mod coverage;
pub mod cron;
pub mod design;
mod diagnostic;
pub mod duration;
pub mod folder;
pub mod identity;
pub mod json;
pub mod known;
pub mod label_index;
pub mod links;
pub mod merge_keys;
pub mod names;
pub mod nesting;
pub mod network;
pub mod pasted;
pub mod platform;
pub mod policy;
pub mod program;
mod project;
pub mod recording;
pub mod replacement;
pub mod selector;
pub mod spelling;
pub mod splice;
pub mod stack;
pub mod stack_settings;
pub mod units;
pub mod words;

pub use catalog::Catalog;
pub use coverage::Coverage;
pub use design::{Checker, Design, Located, Partial, Refusal};
pub use diagnostic::{Diagnostic, File, Fix, Severity, Source};
pub use platform::{Guide, Guides, Platform, Topic};
pub use policy::{Policy, PolicyReader};
pub use project::{Companions, Problem, Project};
pub use stack::{Stack, Stacks};
pub use stackform_yaml::ranking;
