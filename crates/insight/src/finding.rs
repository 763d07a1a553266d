//! An answer in words, with the fields that decided it.

pub use stackform_model::known::Reason;
use stackform_model::{program::Field, words};

use super::figure::Figure;

/// Gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Bad,
    Risky,
    Unknown,
    Good,
    /// A fact that is neither good nor bad.
    Plain,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub status: Status,
    pub title: String,
    pub text: String,
    pub because: Reasons,
    /// What is needed and what there is, where the answer compares the two.
    pub gauge: Option<(Figure, Figure)>,
    /// The steps of the sum.
    pub workings: Vec<String>,
}

/// Collects the fields that an answer rests on, as they are read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reasons(pub Vec<Reason>);

/// Beyond any real amount, and small enough that products of a few stay finite.
const MAX_AMOUNT: f64 = 1e15;

impl Finding {
    pub fn new(status: Status, title: &str, text: String, because: Reasons) -> Self {
        Self { status, title: title.into(), text, because, gauge: None, workings: Vec::new() }
    }

    pub(crate) fn comparing(self, need: Figure, have: Figure) -> Self {
        Self { gauge: Some((need, have)), ..self }
    }
}

impl Status {
    /// Whether there is enough. A least amount can settle that, too.
    pub fn of(need: Figure, have: Figure) -> Self {
        match need.value <= have.value {
            true if need.is_exact => Self::Good,
            false if have.is_exact => Self::Bad,
            _ => Self::Unknown,
        }
    }
}

impl Reasons {
    /// Adds a field that decides the answer.
    pub fn note(&mut self, field: &Field, text: String) {
        self.add(Reason::new(field.written_path(), text));
    }

    /// Adds a field that leaves the answer open.
    pub fn unknown(&mut self, field: &Field, text: String) {
        self.add(Reason::unknown(field.written_path(), text));
    }

    /// Says why a field gave no value.
    pub fn unreadable(&mut self, label: &str, field: &Field) {
        let cause = match field.value() {
            Some(value) => format!("{} cannot be read", words::quoted(&words::plain(value))),
            None if field.is_absent() => "not set".to_owned(),
            None => "known only at deploy time".to_owned(),
        };
        self.unknown(field, format!("{label}: {cause}"));
    }

    pub fn add(&mut self, reason: Reason) {
        if !self.0.iter().rev().take(32).any(|known| *known == reason) {
            self.0.push(reason);
        }
    }

    pub fn and(mut self, others: &Self) -> Self {
        others.0.iter().for_each(|reason| self.add(reason.clone()));
        self
    }

    /// The same, each with the name of what it belongs to.
    pub fn of(&self, owner: &str) -> Self {
        Self(self.0.iter().map(|one| one.of(owner)).collect())
    }

    /// The same, as what leaves an answer open.
    pub fn as_unknown(&self) -> Self {
        Self(self.0.iter().map(|one| Reason { is_unknown: true, ..one.clone() }).collect())
    }

    pub fn count(&mut self, label: &str, field: &Field, default: Option<&str>) -> Figure {
        let whole = |text: &str| text.parse().ok().filter(|count: &f64| count.fract() == 0.0);
        self.amount(label, field, default, &whole)
    }

    /// Reads a field, or else the catalog's default for it, or else the default that is given.
    pub fn amount(
        &mut self,
        label: &str,
        field: &Field,
        default: Option<&str>,
        parse: &dyn Fn(&str) -> Option<f64>,
    ) -> Figure {
        let text = match field.is_absent() {
            true => field.default().map(words::plain).or(default.map(str::to_owned)),
            false => field.coerced_text(),
        };
        let amount = text.as_deref().and_then(parse).filter(|n| (0.0..MAX_AMOUNT).contains(n));
        match text.filter(|_| amount.is_some()) {
            Some(text) => self.note(field, format!("{label}: {text}{}", origin(field))),
            None => self.unreadable(label, field),
        }
        amount.into()
    }
}

fn origin(field: &Field) -> String {
    match field.expression().and_then(|written| written.as_str()) {
        _ if field.is_absent() => " (default)".to_owned(),
        Some(reference) if field.is_computed() => format!(" (from {reference})"),
        _ => String::new(),
    }
}
