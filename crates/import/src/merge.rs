//! New declarations as text: a program of their own, or additions to one that is open.

use std::sync::Arc;

use stackform_model::{Design, actions, program::part};
use stackform_yaml::{Edit, EditError, Value};

type Sections = [(&'static str, Vec<(Arc<str>, Value)>); 2];

pub(super) fn program(name: &str, sections: Sections) -> String {
    let mut text = Value::map([("name", name), ("runtime", "yaml")]).to_yaml();
    for (section, entries) in sections.into_iter().filter(|(_, entries)| !entries.is_empty()) {
        text += "\n";
        text += &Value::map([(section, Value::map(entries))]).to_yaml();
    }
    text
}

/// The keys are free already, so this only inserts.
pub(super) fn added_to(open: &Design, sections: Sections) -> Result<String, EditError> {
    let program = open.program();
    let mut edits = Vec::new();
    // Config goes last: it may take a position, which must not have moved.
    for (section, entries) in sections.into_iter().rev().filter(|(_, entries)| !entries.is_empty())
    {
        let path = program.section_path(section);
        if part(program.root(), section).and_then(Value::as_map).is_some_and(|map| !map.is_empty())
        {
            edits.extend(entries.into_iter().map(|(key, value)| Edit::set(&path.key(key), value)));
            continue;
        }
        let value = Value::map(entries);
        edits.push(match actions::declare(program, section, "", Value::Null) {
            Edit::Insert { path, position, key, .. } => Edit::Insert { path, position, key, value },
            _ if section == "config"
                && part(program.root(), "resources").is_none()
                && part(program.root(), section).is_none() =>
            {
                let position = program.root().as_map().map_or(0, |map| map.len());
                Edit::Insert {
                    path: Default::default(),
                    position,
                    key: Some(section.into()),
                    value,
                }
            }
            _ => Edit::set(&path, value),
        });
    }
    Ok(open.document().apply(&edits)?.text().to_owned())
}
