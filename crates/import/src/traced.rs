//! A value on its way into the design, with the source fields that it was made of.

use std::sync::Arc;

use stackform_model::program::{Reference, text};
use stackform_yaml::{Path, Value};

use super::{Node, node::Mark};

/// The default is absent: maps and lists leave it out, and are absent themselves when that empties
/// them. Text is literal, and is escaped here, unless it comes through [`Traced::expression`].
#[derive(Clone, Default)]
pub struct Traced {
    body: Body,
    origins: Vec<(Node, Mark)>,
}

#[derive(Clone, Default)]
enum Body {
    #[default]
    Absent,
    /// As Pulumi is to read it.
    Written(Value),
    List(Vec<Traced>),
    Map(Vec<(Arc<str>, Traced)>),
}

impl Traced {
    fn of(body: Body) -> Self {
        Self { body, origins: Vec::new() }
    }

    /// Text in which `${...}` is a reference.
    pub fn expression(written: impl Into<String>) -> Self {
        Self::of(Body::Written(written.into().into()))
    }

    /// `${key.output}`, or with no output `${key}`.
    pub fn reference(key: &str, output: &str) -> Self {
        Self::expression(Reference::to(key).then(output).to_string())
    }

    pub fn empty_map() -> Self {
        Self::of(Body::Map(Vec::new()))
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Traced>>) -> Self {
        let items: Vec<Traced> = items.into_iter().map(Into::into).filter(Self::is_set).collect();
        if items.is_empty() { Self::default() } else { Self::of(Body::List(items)) }
    }

    /// The keys must differ.
    pub fn map(entries: impl IntoIterator<Item = (impl Into<Arc<str>>, Traced)>) -> Self {
        let entries = entries.into_iter().filter(|(_, value)| value.is_set());
        let entries: Vec<_> = entries.map(|(key, value)| (key.into(), value)).collect();
        if entries.is_empty() { Self::default() } else { Self::of(Body::Map(entries)) }
    }

    pub fn is_set(&self) -> bool {
        !matches!(self.body, Body::Absent)
    }

    pub fn or(self, other: impl FnOnce() -> Self) -> Self {
        if self.is_set() { self } else { other() }
    }

    pub(super) fn with(mut self, node: &Node, mark: Mark) -> Self {
        self.origins.push((node.clone(), mark));
        self
    }

    /// Makes the latest thing said of it a change of meaning, which the report puts first.
    pub fn important(mut self) -> Self {
        if let Some((_, mark)) = self.origins.last_mut() {
            mark.important = true;
        }
        self
    }

    /// A scalar, as it will be written.
    pub fn written(&self) -> Option<&Value> {
        if let Body::Written(value) = &self.body { Some(value) } else { None }
    }

    /// Along keys with dots between them.
    pub fn get(&self, keys: &str) -> Option<&Self> {
        keys.split('.').try_fold(self, |traced, key| match &traced.body {
            Body::Map(entries) => entries.iter().find(|(own, _)| **own == *key).map(|(_, one)| one),
            _ => None,
        })
    }

    /// Writes along keys with dots between them, making the maps on the way. An absent value
    /// changes nothing.
    pub fn set(&mut self, keys: &str, value: impl Into<Traced>) {
        let value = value.into();
        if value.is_set() {
            *keys.split('.').fold(self, |traced, key| traced.entry(key)) = value;
        }
    }

    /// Appends to the list at `keys`.
    pub fn push(&mut self, keys: &str, item: impl Into<Traced>) {
        let item = item.into();
        if item.is_set() {
            match &mut keys.split('.').fold(self, |traced, key| traced.entry(key)).body {
                Body::List(items) => items.push(item),
                other => *other = Body::List(vec![item]),
            }
        }
    }

    /// The entry under one key, which may hold dots. It is added, absent, if there is none.
    pub fn entry(&mut self, key: &str) -> &mut Self {
        let Body::Map(ref mut entries) = self.body else {
            self.body = Body::Map(Vec::new());
            return self.entry(key);
        };
        let position = entries.iter().position(|(own, _)| **own == *key).unwrap_or_else(|| {
            entries.push((key.into(), Self::default()));
            entries.len() - 1
        });
        #[expect(clippy::indexing_slicing, reason = "the entry was just found or added")]
        &mut entries[position].1
    }

    pub fn into_entries(self) -> Vec<(Arc<str>, Traced)> {
        if let Body::Map(entries) = self.body { entries } else { Vec::new() }
    }

    /// The value to write at `path`. Only now do its source fields count as accounted for.
    pub(super) fn place(self, path: &Path) -> Option<Value> {
        let value = match self.body {
            Body::Absent => return None,
            Body::Written(value) => value,
            Body::List(items) => {
                let items = items.into_iter().enumerate();
                Value::list(items.filter_map(|(index, item)| item.place(&path.index(index))))
            }
            Body::Map(entries) => Value::map(entries.into_iter().filter_map(|(key, value)| {
                let key: Arc<str> = text::escape(&key).into();
                Some((key.clone(), value.place(&path.key(key))?))
            })),
        };
        for (node, mark) in self.origins {
            node.mark(Mark { to: Some(path.to_string()), ..mark });
        }
        Some(value)
    }
}

impl From<Value> for Traced {
    fn from(value: Value) -> Self {
        Self::of(match value {
            Value::String(literal) => Body::Written(text::escape(&literal).as_ref().into()),
            // Readers differ on `0644` and `1_000`, and none does on plain digits.
            Value::Number(number)
                if number
                    .spelling()
                    .parse::<i64>()
                    .is_ok_and(|own| own.to_string() == number.spelling()) =>
            {
                Body::Written(Value::Number(number))
            }
            Value::Number(number) => Body::Written(number.value().into()),
            Value::List(items) => Body::List(items.iter().cloned().map(Self::from).collect()),
            Value::Map(map) => {
                let entry = |(key, value): &(Arc<str>, Value)| (key.clone(), value.clone().into());
                Body::Map(map.entries().iter().map(entry).collect())
            }
            other => Body::Written(other),
        })
    }
}

macro_rules! through_value {
    ($($scalar:ty),*) => {$(
        impl From<$scalar> for Traced {
            fn from(scalar: $scalar) -> Self {
                Value::from(scalar).into()
            }
        }
    )*};
}

through_value!(&str, String, bool, i64, i32, f64);

impl<T: Into<Traced>> From<Option<T>> for Traced {
    fn from(value: Option<T>) -> Self {
        value.map(Into::into).unwrap_or_default()
    }
}
