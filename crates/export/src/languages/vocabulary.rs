//! The imports and the small functions that a program turns out to need.
//!
//! A printer writes its fixed phrases through a [`Vocabulary`], which notes each word in them that
//! has to be imported or defined.

use std::collections::BTreeSet;

use crate::layout::{Doc, Line};

pub(super) struct Vocabulary {
    /// Packages, each with the words that come from it.
    packages: &'static [(&'static str, &'static str)],
    /// Source code: functions with an empty line between them, and none inside.
    functions: &'static str,
    used: BTreeSet<&'static str>,
}

impl Vocabulary {
    pub fn new(packages: &'static [(&'static str, &'static str)], functions: &'static str) -> Self {
        Self { packages, functions, used: BTreeSet::new() }
    }

    /// The template, with `$0`, `$1` and so on replaced by the arguments.
    pub fn fill(&mut self, template: &'static str, arguments: Vec<Doc>) -> Doc {
        self.note(template);
        super::fill(template, arguments)
    }

    pub fn note(&mut self, code: &'static str) {
        for word in code_lines(code).flat_map(|line| line.split(is_boundary)) {
            if self.used.insert(word)
                && let Some(function) = self.definitions().find(|text| name_of(text) == word)
            {
                self.note(function);
            }
        }
    }

    pub fn uses(&self, word: &str) -> bool {
        self.used.contains(word)
    }

    /// Every word that may come to be imported, with its package.
    pub fn importable(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let packages = self.packages.iter();
        packages.flat_map(|(package, words)| words.split_whitespace().map(|word| (*package, word)))
    }

    pub fn imports(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.importable().filter(|(package, word)| !package.is_empty() && self.uses(word))
    }

    /// The lines of each function that is used.
    pub fn functions(&self) -> Vec<Vec<Line>> {
        let used = self.definitions().filter(|text| self.uses(name_of(text)));
        used.map(|text| text.lines().map(Line::from).collect()).collect()
    }

    fn definitions(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.functions.split("\n\n")
    }
}

fn is_boundary(character: char) -> bool {
    !character.is_ascii_alphanumeric()
}

fn code_lines(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter(|line| !line.starts_with(['/', '@']))
}

/// The word before a function's parameters.
fn name_of(function: &str) -> &str {
    let head = code_lines(function).next().and_then(|line| line.split('(').next());
    head.and_then(|head| head.rsplit(is_boundary).next()).unwrap_or_default()
}
