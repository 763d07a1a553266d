//! Checks, edits and exports Pulumi YAML designs. This crate joins the layers to the platforms, and
//! is the only one that names those. Nothing here knows of the DOM, files or the clock.

pub mod catalog;
pub mod export;
pub mod import;
pub mod insight;
pub mod platforms;
pub mod policy;
pub mod report;
pub mod rules;
pub mod starters;

pub use catalog::Catalog;
pub use platforms::POLICY_READER;
pub use stackform_check::secrets;
pub use stackform_form::{self as form, assist, sheet};
pub use stackform_model::{
    Companions, Coverage, Design, Diagnostic, File, Fix, Located, Partial, Policy, PolicyReader,
    Problem, Project, Refusal, Severity, Source, Stack, Stacks, actions, casing, command_line,
    folder, json, links, names, nesting, network, pasted, program, ranking, recording, spelling,
    stack, words,
};
pub use stackform_yaml::{Edit, Path, Segment, Splice, Value};
