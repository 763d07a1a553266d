//! The variables that a project's files can use: those of its `.env`, and for an included project
//! first those of the project that includes it.

use std::rc::Rc;

use stackform_yaml::IndexMap;

use super::{field::Field, files::Files, text::Text};
use crate::Refusal;

const USED: &str = "It gives the variable its value where a Compose file uses it.";

#[derive(Default)]
pub(super) struct Variables {
    outer: Option<Rc<Variables>>,
    own: IndexMap<String, Variable>,
}

struct Variable {
    text: Text,
    /// The line that sets it. Compose sets the project's name by itself.
    line: Option<Field>,
}

impl Variables {
    pub(super) fn within(outer: Rc<Variables>) -> Self {
        Self { outer: Some(outer), own: IndexMap::default() }
    }

    /// A later file wins over an earlier one.
    pub(super) fn read(&mut self, file: usize, files: &Files) -> Result<(), Refusal> {
        let lookup = |name: &str| self.lookup(name, files);
        for (name, line) in files.environment(file, &lookup, as_variable)? {
            line.at.leave_out_unless_used("No Compose file uses it.");
            if let Some(value) = line.text() {
                let text = as_variable(&name, value);
                self.own.insert(name, Variable { text, line: Some(line) });
            }
        }
        Ok(())
    }

    pub(super) fn set(&mut self, name: &str, value: &str) {
        self.own.insert(name.to_owned(), Variable { text: value.into(), line: None });
    }

    pub(super) fn own_values(&self) -> impl Iterator<Item = (&str, String)> {
        self.own.iter().map(|(name, variable)| (name.as_str(), variable.text.blanked()))
    }

    pub(super) fn lookup(&self, name: &str, files: &Files) -> Option<Text> {
        let variable = self.find(name)?;
        let text = files.budget.copy(&variable.text)?;
        let parts = text.variables().filter_map(|part| self.find(&part.name));
        for line in parts.chain([variable]).filter_map(|used| used.line.as_ref()) {
            line.at.mark_used(USED);
        }
        Some(text)
    }

    fn find(&self, name: &str) -> Option<&Variable> {
        let inherited = self.outer.as_ref().and_then(|outer| outer.find(name));
        inherited.or_else(|| self.own.get(name))
    }
}

/// A value of `.env` becomes config under its own name, unless it is made of other variables.
fn as_variable(name: &str, value: &Text) -> Text {
    match value.variables().next() {
        None => Text::variable(name, Some(&value.blanked())),
        Some(_) => value.clone(),
    }
}
