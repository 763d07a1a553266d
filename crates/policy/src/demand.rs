//! The keywords that ask something of a value.

use std::sync::Arc;

use stackform_check::rules::Rule;
use stackform_model::{catalog::Pattern, program::coerced, words};
use stackform_yaml::Value;

use super::rules::{PATTERN, RANGE, VALUE};
use crate::{
    equivalents::{Meaning, Set},
    pattern_words,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Demand {
    pub equals: Option<Value>,
    pub one_of: Vec<Value>,
    pub none_of: Vec<Value>,
    pub pattern: Option<Arc<Pattern>>,
    pub min: Option<Value>,
    pub max: Option<Value>,
    pub meaning: Meaning,
}

/// How a value falls short.
pub(super) struct Shortfall<'d> {
    pub rule: &'static Rule,
    /// To follow the field's label.
    pub wanted: String,
    pub instead: Vec<&'d Value>,
}

/// More choices than this are not each offered as a fix, nor each named.
const MAX_OFFERED: usize = 4;
const MAX_NAMED: usize = 12;

impl Demand {
    pub(super) fn is_empty(&self) -> bool {
        self.none_of.is_empty() && !self.needs_a_value()
    }

    /// Whether having no value falls short.
    pub(super) fn needs_a_value(&self) -> bool {
        let has_range = self.min.is_some() || self.max.is_some();
        self.equals.is_some() || !self.one_of.is_empty() || self.pattern.is_some() || has_range
    }

    /// Null stands for no value.
    pub(super) fn shortfall(&self, value: &Value) -> Option<Shortfall<'_>> {
        self.shortfall_except(value, None)
    }

    /// For a block of addresses, out of which others are taken.
    pub(super) fn shortfall_except(
        &self,
        value: &Value,
        exceptions: Option<&Set>,
    ) -> Option<Shortfall<'_>> {
        let short = |rule, wanted, instead| Some(Shortfall { rule, wanted, instead });
        if let Some(equals) = self.equals.as_ref().filter(|equals| !self.is_same(equals, value)) {
            return short(&VALUE, format!("must be {}", shown(equals)), vec![equals]);
        }
        if !self.one_of.is_empty() && !self.is_listed(value) {
            let offered = self.one_of.iter().filter(|_| self.one_of.len() <= MAX_OFFERED);
            return short(&VALUE, format!("must be {}", listed(&self.one_of)), offered.collect());
        }
        for refused in self.none_of.iter().filter(|one| !self.is_excepted(one, exceptions)) {
            if self.passes_for(refused, value) {
                return short(&VALUE, format!("must not be {}", shown(value)), Vec::new());
            }
            if self.includes(value, refused) {
                return short(&VALUE, format!("must not include {}", shown(refused)), Vec::new());
            }
        }
        if let Some(pattern) = &self.pattern
            && coerced(value).and_then(|text| pattern.matches(&text)) != Some(true)
        {
            return short(&PATTERN, pattern_words::wanted(pattern.source()), Vec::new());
        }
        let (lowest, highest) = self.ends(value).unzip();
        let fails = |amount: Option<f64>, bound: &Value, holds: fn(&f64, &f64) -> bool| {
            !amount.zip(self.amount(bound)).is_some_and(|(amount, bound)| holds(&amount, &bound))
        };
        let low = self.min.as_ref().filter(|min| fails(lowest, min, f64::ge));
        let passed = low.or(self.max.as_ref().filter(|max| fails(highest, max, f64::le)))?;
        short(&RANGE, format!("must be {}", self.range()?), vec![passed])
    }

    /// For a value that stands for no limit at all, which is above every maximum.
    pub(super) fn shortfall_unlimited(&self, value: &Value) -> Option<Shortfall<'_>> {
        match self.max.as_ref().filter(|max| !self.is_same(max, value)) {
            Some(max) => {
                let wanted = format!("must be {}", self.range()?);
                Some(Shortfall { rule: &RANGE, wanted, instead: vec![max] })
            }
            None => self.shortfall(value).filter(|short| short.rule.code != RANGE.code),
        }
    }

    /// Without the keywords that another entry gives in its own way.
    pub(super) fn yielding_to(mut self, own: &Self) -> Self {
        let lists_values = own.equals.is_some() || !own.one_of.is_empty();
        let is_bounded = own.min.is_some() || own.max.is_some();
        if lists_values || is_bounded || own.pattern.is_some() {
            (self.equals, self.one_of) = (None, Vec::new());
        }
        self.pattern.take_if(|_| lists_values || own.pattern.is_some());
        self.min.take_if(|_| lists_values || own.min.is_some());
        self.max.take_if(|_| lists_values || own.max.is_some());
        self
    }

    /// What is asked of a port's name, and what of the number behind it.
    pub(super) fn split_for_port(&self, name: &Value) -> (Self, Self) {
        let is_number = |port: &Value| self.meaning.set(port).is_some();
        let (numbers, names) = self.none_of.iter().cloned().partition(is_number);
        let mut of_name = Self { none_of: names, min: None, max: None, ..self.clone() };
        let mut of_number = Self { none_of: numbers, pattern: None, ..self.clone() };
        let listed = || self.equals.iter().chain(&self.one_of);
        let is_by_number = listed().any(is_number) && !listed().any(|port| port == name);
        let unconcerned = if is_by_number { &mut of_name } else { &mut of_number };
        (unconcerned.equals, unconcerned.one_of) = (None, Vec::new());
        (of_name, of_number)
    }

    pub(super) fn range(&self) -> Option<String> {
        match (self.min.as_ref().map(words::plain), self.max.as_ref().map(words::plain)) {
            (Some(min), Some(max)) => Some(format!("from {min} to {max}")),
            (Some(min), None) => Some(format!("{min} or more")),
            (None, max) => Some(format!("{} or less", max?)),
        }
    }

    /// A number, whether or not it is in quotes, or a quantity in its provider's own unit.
    pub(super) fn amount(&self, value: &Value) -> Option<f64> {
        let text = coerced(value)?;
        let amount = match self.meaning {
            Meaning::Amount(measure) => measure(&text),
            _ => text.parse().ok(),
        };
        amount.filter(|amount: &f64| amount.is_finite())
    }

    /// The least and the most that a value stands for. They differ in a range of ports.
    fn ends(&self, value: &Value) -> Option<(f64, f64)> {
        let is_ports = matches!(self.meaning, Meaning::Ports { .. });
        let ports = is_ports.then(|| self.meaning.set(value)?.ends()).flatten();
        ports.or_else(|| self.amount(value).map(|amount| (amount, amount)))
    }

    fn is_listed(&self, value: &Value) -> bool {
        let is_within = || {
            let listed: Vec<_> =
                self.one_of.iter().filter_map(|one| self.meaning.set(one)).collect();
            Some(Set::union(&listed)?.covers(&self.meaning.set(value)?))
        };
        self.one_of.iter().any(|one| self.is_same(one, value))
            || self.meaning.allows_parts() && value.as_list().is_none() && is_within() == Some(true)
    }

    /// Only taking all of a refused block out excuses a wider one.
    pub(super) fn is_excepted(&self, refused: &Value, exceptions: Option<&Set>) -> bool {
        exceptions.is_some_and(|set| self.meaning.set(refused).is_some_and(|one| set.covers(&one)))
    }

    /// Whether a value takes in a refused one, as a range takes in a port.
    fn includes(&self, value: &Value, refused: &Value) -> bool {
        if let Meaning::Name(includes) = self.meaning {
            let name = |value| Some(coerced(value)?.trim().to_lowercase());
            return name(value)
                .zip(name(refused))
                .is_some_and(|(own, other)| includes(&own, &other));
        }
        let sets = self.meaning.set(value).zip(self.meaning.set(refused));
        sets.is_some_and(|(own, refused)| own.includes(&refused))
    }

    /// Whether the provider would be sent the same thing.
    pub(super) fn is_same(&self, a: &Value, b: &Value) -> bool {
        if self.meaning.is_set()
            && let Some((a, b)) = self.meaning.set(a).zip(self.meaning.set(b))
        {
            return a == b;
        }
        match (a, b) {
            (Value::List(a), Value::List(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| self.is_same(a, b))
            }
            (Value::Map(a), Value::Map(b)) => {
                let is_shared = |(key, a): &(_, Value)| {
                    b.get(Arc::as_ref(key)).is_some_and(|b| self.is_same(a, b))
                };
                a.len() == b.len() && a.entries().iter().all(is_shared)
            }
            _ if matches!(self.meaning, Meaning::Amount(_)) && self.amount(a).is_some() => {
                self.amount(a) == self.amount(b)
            }
            _ => coerced(a).is_some() && coerced(a) == coerced(b),
        }
    }

    /// Looser than `is_same`, so that respelling a refused value does not let it in.
    fn passes_for(&self, refused: &Value, value: &Value) -> bool {
        let (Some(a), Some(b)) = (coerced(refused), coerced(value)) else {
            let items = value.as_list().unwrap_or_default();
            return self.is_same(refused, value)
                || items.iter().any(|item| self.passes_for(refused, item));
        };
        a.trim().eq_ignore_ascii_case(b.trim())
            || self.is_same(refused, value)
            || refused.as_f64().is_some() && self.amount(refused) == self.amount(value)
    }
}

pub(super) fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| words::plain(value), words::quoted)
}

pub(super) fn listed(values: &[Value]) -> String {
    let more = values.len().checked_sub(MAX_NAMED).filter(|more| *more > 0);
    let more = more.map(|more| format!("one of {more} more"));
    words::join_or(values.iter().take(MAX_NAMED).map(shown).chain(more))
}
