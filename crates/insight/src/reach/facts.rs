//! What rules select a node by, where any of it may be known only at deploy time.

use std::sync::Arc;

use stackform_model::{
    program::{Expr, Field, Role},
    words,
};

use super::Reason;

/// Why something cannot be told from the design.
pub type Doubt = Arc<Reason>;

pub fn doubt(field: &Field, text: impl Into<String>) -> Doubt {
    Arc::new(Reason::at(field, text))
}

/// The doubt that a field leaves when it has no value that can be read.
pub fn unsettled(field: &Field) -> Doubt {
    let text = match (field.is_unknown(), field.expression()) {
        (true, Some(_)) => format!("{} is known only at deploy time.", shown(field)),
        (true, None) => {
            format!("{} is known only at deploy time.", source(field).unwrap_or("A value".into()))
        }
        (false, Some(_)) => format!("{} cannot be read. Correct it.", words::quoted(&shown(field))),
        (false, None) => format!("{} is not set.", field.label()),
    };
    doubt(field, text)
}

/// The reference that brings a field, which may be written above it.
pub(super) fn source(field: &Field) -> Option<String> {
    let written = field.scope().program().root().at(&field.written_path())?;
    written.as_str().filter(|text| text.contains("${")).map(str::to_owned)
}

/// Its value, or the reference that stands for it.
pub fn shown(field: &Field) -> String {
    let written = || field.expression().map(words::plain);
    field.coerced_text().or_else(written).unwrap_or_else(|| "a deploy-time value".into())
}

/// The items of a list. One that is unknown as a whole stands for its own items.
pub fn items<'a>(list: &Field<'a>) -> Vec<Field<'a>> {
    if list.count().is_some() { list.children() } else { vec![list.clone()] }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    No,
    Maybe(Doubt),
    Yes,
}

impl Match {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (_, Self::No) => Self::No,
            (Self::Yes, other) => other,
            (own, _) => own,
        }
    }

    pub fn or(self, other: Self) -> Self {
        self.not().and(other.not()).not()
    }

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Yes => Self::No,
            maybe => maybe,
        }
    }

    /// From what a field says, if that can be read.
    pub fn read(field: &Field, holds: Option<bool>) -> Self {
        holds.map_or_else(|| Self::Maybe(unsettled(field)), Self::from)
    }
}

impl From<bool> for Match {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

/// A name or a label's value.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Known(String),
    /// The name that Pulumi makes up for this resource, which is like no other.
    Made(String),
    /// Equal to itself, and perhaps to anything else.
    Opaque(String, Doubt),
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

    pub fn same(&self, other: &Self) -> Match {
        match (self, other) {
            (Self::Opaque(a, _), Self::Opaque(b, _)) if a == b => Match::Yes,
            (Self::Opaque(_, doubt), _) | (_, Self::Opaque(_, doubt)) => {
                Match::Maybe(doubt.clone())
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
pub struct Facts {
    pub known: Vec<(String, Term)>,
    /// Prefixes of keys, of which there may be more than are known.
    pub open: Vec<(&'static str, Doubt)>,
}

impl Facts {
    pub fn add(&mut self, key: impl Into<String>, value: Term) {
        self.known.push((key.into(), value));
    }

    pub fn get(&self, key: &str) -> Option<&Term> {
        self.known.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    pub fn meet(&self, tests: &[Test]) -> Match {
        tests.iter().fold(Match::Yes, |matches, test| matches.and(self.meets(test)))
    }

    fn meets(&self, test: &Test) -> Match {
        let (key, among, is_negated) = match test {
            Test::Has { key, among, is_negated } => (key, among, *is_negated),
            Test::Unreadable(doubt) => return Match::Maybe(doubt.clone()),
        };
        let mut own = self.known.iter().filter(|(own, _)| own == key).peekable();
        let mut matches = match self.open.iter().find(|(prefix, _)| key.starts_with(prefix)) {
            Some((_, doubt)) if own.peek().is_none() => Match::Maybe(doubt.clone()),
            _ => Match::No,
        };
        for (_, value) in own {
            matches = match among {
                Some(values) => {
                    values.iter().fold(matches, |matches, wanted| matches.or(wanted.same(value)))
                }
                None => Match::Yes,
            };
        }
        if is_negated { matches.not() } else { matches }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    /// The key is there, with one of the values if any are given.
    Has {
        key: String,
        among: Option<Vec<Term>>,
        is_negated: bool,
    },
    Unreadable(Doubt),
}

impl Test {
    pub fn is(key: impl Into<String>, value: Term) -> Self {
        Self::Has { key: key.into(), among: Some(vec![value]), is_negated: false }
    }
}
