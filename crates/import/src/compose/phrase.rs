//! A text or a command that a container is given, with what has been done to it.

use super::{
    field::{Field, Shape},
    shell,
    text::{Piece, Text},
};
use crate::{Node, Traced};

#[derive(Clone)]
pub struct Phrase {
    pub at: Node,
    /// The name of the variable or label that it is the value of. Empty for anything else.
    pub name: String,
    /// One for a value, or a command's arguments.
    pub words: Vec<Text>,
    remarks: Vec<String>,
    changes_meaning: bool,
    /// The source does not have it.
    is_assumed: bool,
}

impl Phrase {
    pub fn new(at: &Node, name: &str, words: Vec<Text>) -> Self {
        let (at, name) = (at.clone(), name.to_owned());
        Self { at, name, words, remarks: Vec::new(), changes_meaning: false, is_assumed: false }
    }

    pub fn value(field: &Field, name: &str) -> Option<Self> {
        let Some(text) = field.text() else {
            field.drop_with_warning("Compose needs one value here, not a list or a map.");
            return None;
        };
        let mut phrase = Self::new(&field.at, name, vec![text.clone()]);
        let is_number = field.at.value().is_some_and(|value| value.as_f64().is_some());
        if is_number && field.at.text() != text.known() {
            phrase
                .warn("Without quotes Compose reads it as a number, which is spelled another way.");
        }
        Some(phrase)
    }

    /// A list of arguments, or one text that is cut into them.
    pub fn command(field: &Field) -> Option<Self> {
        let mut phrase = Self::new(&field.at, "", Vec::new());
        match &field.shape {
            Shape::Scalar(text) => match shell::split(text) {
                Ok(split) => {
                    phrase.words = split.words;
                    phrase.remark_on_splitting(text, split.cut_at);
                }
                Err(cause) => {
                    field.drop_with_warning(format!(
                        "Compose cannot cut this into arguments, since {cause}."
                    ));
                    return None;
                }
            },
            _ => {
                let words: Option<_> =
                    field.items().iter().map(|one| one.text().cloned()).collect();
                let Some(words) = words else {
                    field.drop_with_warning(
                        "Compose needs text for each argument. Put each in quotes.",
                    );
                    return None;
                };
                phrase.words = words;
            }
        }
        Some(phrase)
    }

    fn remark_on_splitting(&mut self, whole: &Text, cut_at: Option<char>) {
        if let Some(operator) = cut_at {
            return self.warn(format!(
                "Compose runs no shell, and drops all from the first {operator} on. So does the \
                 design. To run all of it, use sh -c."
            ));
        }
        let left = self.words.iter().flat_map(Text::variables).count();
        if left < whole.variables().count() {
            self.remark("A variable that gives several arguments, or none, is written out.");
        }
        if self.words.iter().filter_map(Text::as_variable).any(|one| one.value.is_none()) {
            self.remark("A variable gives exactly one argument, even if its value has spaces.");
        }
    }

    pub fn remark(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        // Enough to act on, in a text with thousands of variables.
        if self.remarks.len() < 20 && !self.remarks.contains(&sentence) {
            self.remarks.push(sentence);
        }
    }

    /// A remark that the report puts first.
    pub fn warn(&mut self, sentence: impl Into<String>) {
        self.remark(sentence);
        self.changes_meaning = true;
    }

    pub fn assume(&mut self, sentence: &str) {
        self.remark(sentence);
        self.is_assumed = true;
    }

    pub fn is_secret(&self) -> bool {
        self.words.iter().flat_map(Text::pieces).any(|piece| matches!(piece, Piece::Secret(_)))
    }

    /// Ties the draft to the source field, with the remarks and `more` as the reason.
    pub fn account(&self, traced: Traced, more: &[String]) -> Traced {
        let reason = [self.remarks.as_slice(), more].concat().join(" ");
        match reason.is_empty() {
            true => self.at.kept_as(traced),
            false if self.is_assumed => self.at.assumed(traced, reason),
            false if self.changes_meaning => self.at.changed(traced, reason).important(),
            false => self.at.changed(traced, reason),
        }
    }
}
