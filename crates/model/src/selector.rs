//! Names, labels and what selects them, where any of it may be known only at deploy time.

use crate::{
    known::{Truth, UnknownReason, unsettled},
    program::{Expr, Field, Role},
    words,
};

/// A name or a label's value.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Known(String),
    /// The name that Pulumi makes up for this resource, which is like no other.
    Made(String),
    /// Equal to itself, and perhaps to anything else.
    Opaque(String, UnknownReason),
}

impl Term {
    pub fn of(field: &Field) -> Self {
        match (field.coerced_text(), field.expression()) {
            (Some(text), _) => Self::Known(text),
            (_, Some(written)) => Self::Opaque(words::plain(written), unsettled(field)),
            _ => Self::Opaque(field.path().to_string(), unsettled(field)),
        }
    }

    /// What a resource is called, given the field for its name.
    pub fn name(name: &Field) -> Self {
        if name.is_absent() { Self::Made(name.owner().name.to_string()) } else { Self::of(name) }
    }

    /// A field that may refer to a resource of the type `kind`, whose name is at the path `name`.
    pub fn naming(field: &Field, kind: &str, name: &str) -> Self {
        referent(field, kind).map_or_else(|| Self::of(field), |one| Self::name(&one.field(name)))
    }

    /// One piece of a field's interpolated text, which may refer to a resource of the type `kind`.
    pub fn part(field: &Field, text: &str, kind: &str) -> Self {
        let references = Expr::of_string(text).references();
        let mut targets = field.targets().into_iter();
        let target = targets.find(|(_, reference)| reference.to_string() == text);
        match target.filter(|(target, _)| is_managed(target, kind)) {
            Some((target, _)) => Self::name(&target.key("name")),
            None if references.is_empty() => text.into(),
            None => Self::Opaque(text.into(), unsettled(field)),
        }
    }

    pub fn same(&self, other: &Self) -> Truth {
        match (self, other) {
            (Self::Opaque(a, _), Self::Opaque(b, _)) if a == b => Truth::Is(true),
            (Self::Opaque(_, unknown_reason), _) | (_, Self::Opaque(_, unknown_reason)) => {
                Truth::Unknown(unknown_reason.clone())
            }
            _ => (self == other).into(),
        }
    }

    pub fn text(&self) -> &str {
        let (Self::Known(text) | Self::Made(text) | Self::Opaque(text, _)) = self;
        text
    }
}

impl From<&str> for Term {
    fn from(text: &str) -> Self {
        Self::Known(text.into())
    }
}

/// The managed resource of the type `kind` whose output is all that an unknown field holds.
pub fn referent<'a>(field: &Field<'a>, kind: &str) -> Option<Field<'a>> {
    let is_bare = matches!(Expr::of(field.expression()?), Expr::Reference(_));
    let [(target, _)] = &field.targets()[..] else { return None };
    (field.is_unknown() && is_bare && is_managed(target, kind)).then(|| target.clone())
}

fn is_managed(inputs: &Field, kind: &str) -> bool {
    let owner = inputs.owner();
    let own_kind = owner.token.as_deref().and_then(|token| token.rsplit(':').next());
    owner.role == Role::Resource && !owner.is_read() && own_kind == Some(kind)
}

/// Keys with their values. A key may come several times, as a VM's tags do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    pub known: Vec<(String, Term)>,
    /// Prefixes of keys, of which there may be more than are known.
    pub open: Vec<(&'static str, UnknownReason)>,
}

impl Labels {
    pub fn add(&mut self, key: impl Into<String>, value: Term) {
        self.known.push((key.into(), value));
    }

    pub fn get(&self, key: &str) -> Option<&Term> {
        self.known.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    pub fn meet(&self, tests: &[Requirement]) -> Truth {
        tests.iter().fold(Truth::Is(true), |matches, test| matches.and(self.meets(test)))
    }

    fn meets(&self, test: &Requirement) -> Truth {
        let (key, among, is_negated) = match test {
            Requirement::Has { key, among, is_negated } => (key, among, *is_negated),
            Requirement::Unreadable(unknown_reason) => {
                return Truth::Unknown(unknown_reason.clone());
            }
        };
        let mut own = self.known.iter().filter(|(own, _)| own == key).peekable();
        let mut matches = match self.open.iter().find(|(prefix, _)| key.starts_with(prefix)) {
            Some((_, unknown_reason)) if own.peek().is_none() => {
                Truth::Unknown(unknown_reason.clone())
            }
            _ => Truth::Is(false),
        };
        for (_, value) in own {
            matches = match among {
                Some(values) => {
                    values.iter().fold(matches, |matches, wanted| matches.or(wanted.same(value)))
                }
                None => Truth::Is(true),
            };
        }
        if is_negated { !matches } else { matches }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Requirement {
    /// The key is there, with one of the values if any are given.
    Has {
        key: String,
        among: Option<Vec<Term>>,
        is_negated: bool,
    },
    Unreadable(UnknownReason),
}

impl Requirement {
    pub fn is(key: impl Into<String>, value: Term) -> Self {
        Self::Has { key: key.into(), among: Some(vec![value]), is_negated: false }
    }
}
