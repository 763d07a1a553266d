//! Names, labels and what selects them, where any of it may be known only at deploy time.

use std::cmp::Ordering;

use crate::{
    known::{Truth, UnknownReason, unsettled},
    names::unqualified,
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

    fn is_among(&self, values: &[Self]) -> Truth {
        values.iter().fold(Truth::Is(false), |answer, value| answer.or(value.same(self)))
    }

    /// Text that is no whole number is on neither side of a bound.
    fn compares(&self, ordering: Ordering, bound: i64) -> Truth {
        match self {
            Self::Known(text) => {
                text.parse::<i64>().is_ok_and(|own| own.cmp(&bound) == ordering).into()
            }
            Self::Made(_) => Truth::Is(false),
            Self::Opaque(_, reason) => Truth::Unknown(reason.clone()),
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
    let own_kind = owner.token.as_deref().map(unqualified);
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

    /// Whether they meet all of the requirements.
    pub fn meet(&self, requirements: &[Requirement]) -> Truth {
        let mut answer = Truth::Is(true);
        for requirement in requirements {
            answer = answer.and(self.meets(requirement));
            if answer.is_false() {
                break;
            }
        }
        answer
    }

    pub fn meets(&self, requirement: &Requirement) -> Truth {
        match requirement {
            Requirement::Has { key, among, is_negated } => {
                let has = self.any_value(key, &|value| match among {
                    Some(wanted) => value.is_among(wanted),
                    None => Truth::Is(true),
                });
                if *is_negated { !has } else { has }
            }
            Requirement::Compares { key, ordering, bound } => {
                self.any_value(key, &|value| value.compares(*ordering, *bound))
            }
            Requirement::Unreadable(reason) => Truth::Unknown(reason.clone()),
        }
    }

    fn any_value(&self, key: &str, test: &dyn Fn(&Term) -> Truth) -> Truth {
        let mut values = self.known.iter().filter(|(own, _)| own == key).peekable();
        if values.peek().is_some() {
            return values.fold(Truth::Is(false), |answer, (_, value)| answer.or(test(value)));
        }
        match self.open.iter().find(|(prefix, _)| key.starts_with(prefix)) {
            Some((_, reason)) => Truth::Unknown(reason.clone()),
            None => Truth::Is(false),
        }
    }
}

/// One thing that a selector asks of labels.
#[derive(Clone, Debug, PartialEq)]
pub enum Requirement {
    /// The key is there, with one of the values if any are given.
    Has {
        key: String,
        among: Option<Vec<Term>>,
        is_negated: bool,
    },
    /// The key is there, with a whole number on that side of the bound.
    Compares {
        key: String,
        ordering: Ordering,
        bound: i64,
    },
    Unreadable(UnknownReason),
}

impl Requirement {
    pub fn is(key: impl Into<String>, value: Term) -> Self {
        Self::Has { key: key.into(), among: Some(vec![value]), is_negated: false }
    }

    /// Whether it is certain that all labels that meet this one meet the other too.
    fn implies(&self, other: &Self) -> bool {
        let Self::Has { key, among, is_negated } = self else { return false };
        let Self::Has { key: other_key, among: others, is_negated: is_other_negated } = other
        else {
            return false;
        };
        if key != other_key || is_negated != is_other_negated {
            return false;
        }
        // To rule out more values is to let fewer labels pass.
        let (fewer, more) = if *is_negated { (others, among) } else { (among, others) };
        match (fewer, more) {
            (_, None) => true,
            (None, Some(_)) => false,
            (Some(fewer), Some(more)) => fewer.iter().all(|value| value.is_among(more).is_true()),
        }
    }
}

/// Whether it is certain that the wide selector matches all that the narrow one does.
pub fn covers(wide: &[Requirement], narrow: &[Requirement]) -> bool {
    wide.iter().all(|wanted| narrow.iter().any(|given| given.implies(wanted)))
}
