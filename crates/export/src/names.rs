//! Variable names. They are made from the design's keys, and Pulumi never sees them.

use std::collections::BTreeMap;

use stackform_model::{
    casing,
    names::{TakenNames, first_free},
};

use super::lowered::{Expr, LocalId, Program};

/// Keeps a name that is made of a very long key readable.
const LONGEST_HINT: usize = 80;

#[derive(Clone, Copy)]
pub(crate) enum Case {
    Camel,
    Snake,
}

pub(crate) struct Names<'a> {
    program: &'a Program,
    case: Case,
    /// The names of the scope that is being named: the program, and later one function.
    scope: TakenNames,
    outer: TakenNames,
    locals: BTreeMap<LocalId, String>,
    bags: BTreeMap<Option<&'a str>, String>,
}

impl<'a> Names<'a> {
    /// Names every statement's variable. `reserved` has the language's keywords, the imports and
    /// whatever else the printer writes; `bag` is what to call the project's config object.
    pub fn new(
        program: &'a Program,
        case: Case,
        reserved: impl IntoIterator<Item = impl Into<String>>,
        bag: &str,
    ) -> Self {
        let scope = reserved.into_iter().map(Into::into).collect();
        let (outer, locals, bags) = Default::default();
        let mut names = Self { program, case, scope, outer, locals, bags };
        for namespace in program.config_namespaces() {
            let name = names.claim(&format!("{} {bag}", namespace.unwrap_or_default()), "stack");
            names.bags.insert(namespace, name);
        }
        for statement in &program.statements {
            names.declare(statement.local);
        }
        names.outer = std::mem::take(&mut names.scope);
        names
    }

    pub fn of(&self, local: LocalId) -> String {
        self.locals.get(&local).cloned().unwrap_or_default()
    }

    /// The variable that holds the config object of a namespace.
    pub fn bag(&self, namespace: Option<&'a str>) -> String {
        self.bags.get(&namespace).cloned().unwrap_or_default()
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.scope.contains(name) || self.outer.contains(name)
    }

    /// Names the parameters of one function. Such functions do not nest, so the next may reuse them.
    pub fn parameters(&mut self, sources: &[(LocalId, Expr)]) -> Vec<String> {
        let names = sources.iter().map(|(local, _)| self.declare(*local)).collect();
        self.scope = TakenNames::default();
        names
    }

    /// Has a local written as this expression instead of by its name.
    pub fn spell(&mut self, local: LocalId, expression: String) {
        self.locals.insert(local, expression);
    }

    /// A name for the one parameter of a function that the printer makes up.
    pub fn parameter(&self, hint: &str) -> String {
        let is_free = |name: &str| !self.is_taken(name);
        let obvious = self.candidates(hint, "value").into_iter().find(|name| is_free(name));
        obvious.unwrap_or_else(|| first_free("value", "", &is_free))
    }

    fn declare(&mut self, id: LocalId) -> String {
        let name = self.program.locals.get(id.0).map(|local| self.claim(&local.hint, &local.noun));
        self.spell(id, name.unwrap_or_default());
        self.of(id)
    }

    fn claim(&mut self, hint: &str, noun: &str) -> String {
        let [plain, longer] = self.candidates(hint, noun);
        let wanted = if self.is_taken(&plain) && !self.is_taken(&longer) { longer } else { plain };
        self.scope.claim_within(&self.outer, &wanted, "")
    }

    /// The obvious name, and the one to try next.
    fn candidates(&self, hint: &str, noun: &str) -> [String; 2] {
        let starts_well =
            words(hint).first().is_some_and(|word| word.starts_with(char::is_alphabetic));
        let plain = if starts_well { hint.to_owned() } else { format!("{noun} {hint}") };
        let repeats = words(&plain).ends_with(&words(noun));
        let longer = if repeats { plain.clone() } else { format!("{plain} {noun}") };
        [plain, longer].map(|text| self.case.of(&text))
    }
}

impl Case {
    /// The letters and digits of `text`, in this case.
    pub fn of(self, text: &str) -> String {
        match self {
            Self::Snake => casing::snake(shortened(text)),
            Self::Camel => casing::camel(shortened(text)),
        }
    }
}

pub(crate) fn upper_first(name: &str) -> String {
    let mut characters = name.chars();
    characters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(characters)
        .collect()
}

/// The end of a type's name, less the words that `known` has already.
pub(crate) fn last_words(name: &str, known: &str) -> String {
    let (known, mut words) = (words(known), words(name));
    words.drain(..words.len().saturating_sub(2));
    words.retain(|word| !known.contains(word));
    if words.is_empty() { "args".into() } else { words.join(" ") }
}

/// What to call one item of a list with this name.
pub(crate) fn singular(name: &str) -> String {
    let endings = [("ies", "y"), ("sses", "ss"), ("uses", "us"), ("ss", "ss"), ("s", "")];
    let found = endings
        .iter()
        .find_map(|(plural, one)| Some(format!("{}{one}", name.strip_suffix(plural)?)));
    found.unwrap_or_else(|| "item".to_owned())
}

/// Whether a name is made of ASCII letters, digits and `_`, and starts with no digit.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// In lower case.
fn words(text: &str) -> Vec<String> {
    casing::words(shortened(text)).map(str::to_ascii_lowercase).collect()
}

fn shortened(text: &str) -> &str {
    text.char_indices().nth(LONGEST_HINT).map_or(text, |(end, _)| text.split_at(end).0)
}
