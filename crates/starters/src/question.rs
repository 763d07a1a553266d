//! A question, as a starter's file gives it.

use stackform_yaml::{Path, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub id: String,
    pub label: String,
    pub help: Option<String>,
    /// The fields that hold the answer itself.
    pub paths: Vec<Path>,
    pub choices: Vec<Choice>,
    /// The resources that a switch adds and removes.
    pub includes: Vec<String>,
    /// It is asked while all of these hold.
    pub when: Vec<Condition>,
    /// Where it is in the starter's file.
    pub(crate) at: Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionKind {
    /// Answered in its field's own control.
    Field,
    Choice,
    Switch,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub value: String,
    pub label: String,
    pub help: Option<String>,
    /// Values as a design writes them, so they may hold references. Null removes.
    pub set: Vec<(Path, Value)>,
    pub(crate) at: Path,
}

/// Another question has one of these answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub id: String,
    pub answers: Vec<String>,
}

impl Question {
    pub fn kind(&self) -> QuestionKind {
        if !self.includes.is_empty() {
            QuestionKind::Switch
        } else if !self.choices.is_empty() {
            QuestionKind::Choice
        } else {
            QuestionKind::Field
        }
    }

    pub fn choice(&self, value: &str) -> Option<&Choice> {
        self.choices.iter().find(|choice| choice.value == value)
    }

    /// Every answer that the starter allows. Empty where that is the field's to say.
    pub fn options(&self) -> Vec<&str> {
        match self.kind() {
            QuestionKind::Switch => vec!["true", "false"],
            _ => self.choices.iter().map(|choice| choice.value.as_str()).collect(),
        }
    }

    /// Its own paths, then those that its choices set, each once.
    pub fn all_paths(&self) -> Vec<&Path> {
        let set = self.choices.iter().flat_map(|choice| &choice.set).map(|(path, _)| path);
        let unique: stackform_yaml::IndexSet<&Path> = self.paths.iter().chain(set).collect();
        unique.into_iter().collect()
    }
}

/// Whether one is the other, or holds it.
pub(crate) fn overlap(one: &Path, other: &Path) -> bool {
    one.starts_with(other) || other.starts_with(one)
}
