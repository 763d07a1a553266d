//! Says what changes along with a fix, since that may be on another tab.

use stackform_model::{Design, program::Scope, words};
use stackform_yaml::{Edit, Value};

/// A sentence for each field that has to follow these edits.
pub fn side_effects(design: &Design, edits: &[Edit]) -> Vec<String> {
    let Ok(edited) = design.apply(edits) else { return Vec::new() };
    let scope = Scope::new(edited.program());
    let sentence = |edit: &Edit| match edit {
        Edit::Set { path, value } => {
            let state = match value {
                Value::Bool(true) => "on".to_owned(),
                Value::Bool(false) => "off".to_owned(),
                Value::List(_) | Value::Map(_) => "filled in".to_owned(),
                scalar => words::plain(scalar),
            };
            Some(format!("{} is now {state}.", scope.field(path).label()))
        }
        Edit::Unset { path } => Some(format!("{} is no longer set.", scope.field(path).label())),
        _ => None,
    };
    design.follow_ups(&edited).iter().filter_map(sentence).collect()
}
