//! A string of the document as the scanner reads it, with one mark in the place of each reference.

use std::{borrow::Cow, ops::Range};

use stackform_model::{
    program::{Expr, Part, Reference, text},
    words,
};
use stackform_yaml::Value;

use super::scanner::UNKNOWN;

pub struct Sketch<'a> {
    pub text: Cow<'a, str>,
    /// Each with the offset of its mark, in order.
    pub references: Vec<(usize, Reference)>,
}

impl<'a> Sketch<'a> {
    pub fn of(scalar: &'a Value) -> Self {
        match scalar.as_str() {
            Some(written) => Self::of_string(written),
            None => Self { text: words::plain(scalar).into(), references: Vec::new() },
        }
    }

    pub fn of_string(written: &'a str) -> Self {
        let parts = match Expr::of_string(written) {
            Expr::Text(text) => return Self { text, references: Vec::new() },
            Expr::Reference(reference) => vec![Part::Reference(reference)],
            Expr::Interpolation(parts) => parts,
            _ => return Self { text: written.into(), references: Vec::new() },
        };
        let (mut text, mut references) = (String::new(), Vec::new());
        for part in parts {
            match part {
                Part::Text(literal) => text += &literal,
                // A shell's `${NAME:-default}` names nothing here, and its default may be a secret.
                Part::Reference(shell) if shell.root.contains(":-") => text += &shell.to_string(),
                Part::Reference(reference) => {
                    references.push((text.len(), reference));
                    text.push(UNKNOWN);
                }
            }
        }
        Self { text: text.into(), references }
    }

    pub fn references_in(&self, range: &Range<usize>) -> &[(usize, Reference)] {
        let position = |offset| self.references.partition_point(|(own, _)| *own < offset);
        self.references.get(position(range.start)..position(range.end)).unwrap_or_default()
    }

    /// The string to write, with a reference, or nothing, in the place of each range. The ranges are
    /// in order and apart.
    pub fn replaced(&self, replacements: Vec<(Range<usize>, Option<Reference>)>) -> String {
        let (mut parts, mut done) = (Vec::new(), 0);
        let end = self.text.len();
        for (range, replacement) in replacements.into_iter().chain([(end..end, None)]) {
            for (offset, reference) in self.references_in(&(done..range.start)) {
                self.push_text(&mut parts, done..*offset);
                parts.push(Part::Reference(reference.clone()));
                done = offset + UNKNOWN.len_utf8();
            }
            self.push_text(&mut parts, done..range.start);
            parts.extend(replacement.map(Part::Reference));
            done = range.end;
        }
        text::join(&parts)
    }

    fn push_text(&self, parts: &mut Vec<Part>, range: Range<usize>) {
        let literal = self.text.get(range).unwrap_or_default();
        match parts.last_mut() {
            Some(Part::Text(last)) => last.push_str(literal),
            _ if literal.is_empty() => {}
            _ => parts.push(Part::Text(literal.to_owned())),
        }
    }
}
