//! What a document says, without where it says it. Clones share their contents, so an edit leaves
//! every untouched subtree equal to its former self at the cost of a pointer comparison.

use std::{fmt, sync::Arc};

use crate::{Path, Segment};

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    String(Arc<str>),
    List(Arc<[Value]>),
    Map(Map),
}

/// A number with its spelling, so that `1.10` can still be shown, or quoted, as typed.
#[derive(Clone, Debug)]
pub struct Number {
    value: f64,
    spelling: Arc<str>,
}

/// Entries in the order of the document.
#[derive(Clone, Default)]
pub struct Map {
    entries: Arc<[(Arc<str>, Value)]>,
    /// Positions in the order of their keys, for maps too long to search from the top.
    by_key: Option<Arc<Vec<usize>>>,
}

const LONGEST_UNINDEXED_MAP: usize = 24;

impl Value {
    pub fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub fn map(entries: impl IntoIterator<Item = (impl Into<Arc<str>>, impl Into<Value>)>) -> Self {
        Self::Map(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }

    pub fn empty_list() -> Self {
        Self::List(Arc::default())
    }

    pub fn empty_map() -> Self {
        Self::Map(Map::default())
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number.value) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn as_map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.as_map()?.get(key)
    }

    pub fn child(&self, segment: &Segment) -> Option<&Value> {
        match segment {
            Segment::Key(key) => self.get(key),
            Segment::Index(index) => self.as_list()?.get(*index),
        }
    }

    pub fn at(&self, path: &Path) -> Option<&Value> {
        path.segments().iter().try_fold(self, Value::child)
    }

    pub(crate) fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_))
    }

    /// How many entries or items there are; a scalar has none.
    pub(crate) fn row_count(&self) -> usize {
        match self {
            Self::List(items) => items.len(),
            Self::Map(map) => map.len(),
            _ => 0,
        }
    }

    pub(crate) fn row(&self, position: usize) -> Option<(Option<&Arc<str>>, &Value)> {
        match self {
            Self::List(items) => items.get(position).map(|item| (None, item)),
            Self::Map(map) => map.entries.get(position).map(|(key, value)| (Some(key), value)),
            _ => None,
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (Option<&Arc<str>>, &Value)> {
        (0..self.row_count()).filter_map(|position| self.row(position))
    }

    pub(crate) fn segment(&self, position: usize) -> Segment {
        let key = self.row(position).and_then(|(key, _)| key.cloned());
        key.map_or(Segment::Index(position), Segment::Key)
    }

    pub(crate) fn position_of(&self, segment: &Segment) -> Option<usize> {
        match segment {
            Segment::Key(key) => self.as_map()?.position(key),
            Segment::Index(index) => self.as_list()?.get(*index).map(|_| *index),
        }
    }

    /// Overwrites a descendant, copying only the shared collections on the way to it.
    pub(crate) fn overwrite(&mut self, positions: &[usize], value: Value) {
        let descendant = positions.iter().try_fold(self, |parent, &position| match parent {
            Self::List(items) => Arc::make_mut(items).get_mut(position),
            Self::Map(map) => {
                Arc::make_mut(&mut map.entries).get_mut(position).map(|row| &mut row.1)
            }
            _ => None,
        });
        if let Some(descendant) = descendant {
            *descendant = value;
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::String(a), Self::String(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Map(a), Self::Map(b)) => a == b,
            _ => false,
        }
    }
}

impl Number {
    /// The caller vouches that YAML reads `spelling` as `value`.
    pub(crate) fn spelled(value: f64, spelling: impl Into<Arc<str>>) -> Self {
        Self { value, spelling: spelling.into() }
    }

    pub fn value(&self) -> f64 {
        self.value
    }

    pub fn spelling(&self) -> &str {
        &self.spelling
    }
}

/// Spellings count: a cache keyed on equality must notice `1.1` becoming `1.10`.
impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.spelling == other.spelling && self.value.to_bits() == other.value.to_bits()
    }
}

impl Map {
    fn new(entries: Arc<[(Arc<str>, Value)]>) -> Self {
        let mut map = Self { entries, by_key: None };
        if map.len() > LONGEST_UNINDEXED_MAP {
            let by_key = |one, other| map.key_at(one).cmp(&map.key_at(other));
            map.by_key = Some(Arc::new(crate::ranking::sorted_positions(map.len(), &by_key)));
        }
        map
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entry(key).map(|(_, value)| value)
    }

    pub fn entry(&self, key: &str) -> Option<&(Arc<str>, Value)> {
        self.entries.get(self.position(key)?)
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        let Some(by_key) = &self.by_key else { return self.keys().position(|name| name == key) };
        let rank = by_key.partition_point(|&position| self.key_at(position) < Some(key));
        by_key.get(rank).copied().filter(|&position| self.key_at(position) == Some(key))
    }

    fn key_at(&self, position: usize) -> Option<&str> {
        self.entries.get(position).map(|(key, _)| &**key)
    }

    pub fn entries(&self) -> &[(Arc<str>, Value)] {
        &self.entries
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(key, _)| &**key)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.entries, &other.entries) || self.entries == other.entries
    }
}

impl FromIterator<(Arc<str>, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (Arc<str>, Value)>>(entries: I) -> Self {
        Self::new(entries.into_iter().collect())
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_map().entries(self.entries.iter().map(|(key, value)| (key, value))).finish()
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        let spelling = match value {
            f64::INFINITY => ".inf".to_owned(),
            f64::NEG_INFINITY => "-.inf".to_owned(),
            _ if value.is_nan() => ".nan".to_owned(),
            _ => value.to_string(),
        };
        Self::Number(Number::spelled(value, spelling))
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Number(Number::spelled(value as f64, value.to_string()))
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        i64::from(value).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}
