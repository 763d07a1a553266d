//! Numbers and texts, any of which may come from a variable that is to be config.

use stackform_model::casing::camel;

use super::{
    Origin,
    hosts::HostUse,
    text::{Piece, Text},
};
use crate::Node;

/// A whole number, the variable that sets it, or both.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Amount {
    pub value: Option<i64>,
    pub variable: Option<String>,
}

impl Amount {
    pub fn fixed(value: i64) -> Self {
        Self { value: Some(value), variable: None }
    }

    /// Equal for amounts that are the same number unless config is changed.
    pub fn key(&self) -> Result<i64, Option<String>> {
        self.value.ok_or_else(|| self.variable.clone())
    }
}

/// An amount that the source may leave unset.
#[derive(Clone)]
pub struct Number {
    pub amount: Option<Amount>,
    pub origin: Origin,
}

impl Number {
    pub fn new(amount: Option<Amount>, at: &Node) -> Self {
        let origin = if amount.is_some() { Origin::new(at) } else { Origin::implied(at) };
        Self { amount, origin }
    }

    pub fn unset(at: &Node) -> Self {
        Self::new(None, at)
    }

    /// The whole number that a field holds, if it holds one.
    pub fn read(field: &Node) -> Self {
        Self::new(field.integer().map(Amount::fixed), field)
    }

    /// With the source's own default, if it is unset.
    pub fn or_assume(self, value: i64, reason: &str) -> Self {
        if self.amount.is_some() {
            return self;
        }
        Self {
            amount: Some(Amount::fixed(value)),
            origin: Origin::assumed(&self.origin.at, reason),
        }
    }

    pub fn value(&self) -> Option<i64> {
        self.amount.as_ref()?.value
    }

    /// Another value for the same field. A variable keeps setting it, with that as its default.
    pub fn with(&self, value: i64) -> Self {
        let variable = self.amount.as_ref().and_then(|amount| amount.variable.clone());
        Self { amount: Some(Amount { value: Some(value), variable }), origin: self.origin.clone() }
    }
}

/// A text, or the arguments that one field gives.
#[derive(Clone)]
pub struct Phrase {
    pub origin: Origin,
    /// The name of the variable, label or entry that it is the value of. Empty for anything else.
    pub name: String,
    pub words: Vec<Text>,
    /// Where it names a workload.
    pub hosts: Vec<HostUse>,
}

impl Phrase {
    pub fn new(origin: Origin, name: &str, words: Vec<Text>) -> Self {
        Self { origin, name: name.to_owned(), words, hosts: Vec::new() }
    }

    /// The scalar that a field holds, if it holds one.
    pub fn read(field: &Node, name: &str) -> Option<Self> {
        let text = field.text()?;
        Some(Self::new(Origin::new(field), name, vec![text.as_str().into()]))
    }

    /// Whether any part of it is a secret.
    pub fn is_secret(&self) -> bool {
        self.words.iter().flat_map(Text::pieces).any(|piece| matches!(piece, Piece::Secret(_)))
    }
}

/// A config key for a few words, such as `web image`.
pub fn config_name(words: &str) -> String {
    let name = crate::builder::shortened(camel(words));
    if name.starts_with(char::is_alphabetic) { name } else { format!("value{name}") }
}
