//! What each edit should mean, written without the crate's help, on values that serde_yaml read.

use stackform_yaml::{Edit, Path, Segment, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Model>),
    Map(Vec<(String, Model)>),
}

impl Model {
    pub fn read(text: &str) -> Result<Self, serde_yaml::Error> {
        serde_yaml::from_str(text.trim_start_matches('\u{FEFF}')).map(Self::from_serde)
    }

    pub fn from_serde(value: serde_yaml::Value) -> Self {
        use serde_yaml::Value::*;
        let key = |key| match key {
            String(key) => key,
            other => format!("not a string: {other:?}"),
        };
        match value {
            Null => Self::Null,
            Bool(value) => Self::Bool(value),
            Number(number) => Self::Number(number.as_f64().unwrap()),
            String(text) => Self::Text(text),
            Sequence(items) => Self::List(items.into_iter().map(Self::from_serde).collect()),
            Mapping(map) => {
                Self::Map(map.into_iter().map(|(k, v)| (key(k), Self::from_serde(v))).collect())
            }
            Tagged(tagged) => Self::from_serde(tagged.value),
        }
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(value) => Self::Bool(*value),
            Value::Number(number) => Self::Number(number.value()),
            Value::String(text) => Self::Text(text.to_string()),
            Value::List(items) => Self::List(items.iter().map(Self::of).collect()),
            Value::Map(map) => {
                Self::Map(map.entries().iter().map(|(k, v)| (k.to_string(), Self::of(v))).collect())
            }
        }
    }

    fn position(&self, segment: &Segment) -> usize {
        match (self, segment) {
            (Self::Map(map), Segment::Key(key)) => {
                map.iter().position(|(k, _)| **k == **key).unwrap_or(map.len())
            }
            _ => segment.as_index().unwrap(),
        }
    }

    fn insert(&mut self, position: usize, key: Option<&str>, value: Self) {
        match self {
            Self::Map(map) => map.insert(position, (key.unwrap().to_owned(), value)),
            Self::List(items) => items.insert(position, value),
            _ => panic!("not a collection"),
        }
    }

    fn remove(&mut self, position: usize) -> Self {
        match self {
            Self::Map(map) => map.remove(position).1,
            Self::List(items) => items.remove(position),
            _ => panic!("not a collection"),
        }
    }

    /// Makes what is missing on the way.
    fn reach(&mut self, path: &Path) -> &mut Self {
        path.segments().iter().fold(self, |parent, segment| {
            if *parent == Self::Null {
                *parent = segment.as_key().map_or(Self::List(vec![]), |_| Self::Map(vec![]));
            }
            let position = parent.position(segment);
            match parent {
                Self::Map(map) => {
                    if position == map.len() {
                        map.push((segment.as_key().unwrap().to_owned(), Self::Null));
                    }
                    &mut map[position].1
                }
                Self::List(items) => {
                    items.resize(items.len().max(position + 1), Self::Null);
                    &mut items[position]
                }
                _ => panic!("not a collection"),
            }
        })
    }

    pub fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Set { path, value } => return *self.reach(path) = Self::of(value),
            Edit::Insert { path, position, key, value } => {
                return self.reach(path).insert(*position, key.as_deref(), Self::of(value));
            }
            _ => {}
        }
        let last = edit.path().last().unwrap();
        let parent = self.reach(&edit.path().parent().unwrap());
        let from = parent.position(last);
        let value = parent.remove(from);
        match edit {
            Edit::Move { position, .. } => parent.insert(*position, last.as_key(), value),
            Edit::Rename { key, .. } => parent.insert(from, Some(key), value),
            Edit::Duplicate { key, .. } => {
                parent.insert(from, key.as_deref(), value.clone());
                parent.insert(from, last.as_key(), value);
            }
            _ => {}
        }
    }
}

/// Every path in a value, parents first.
pub fn paths(value: &Value) -> Vec<Path> {
    fn visit(value: &Value, path: Path, found: &mut Vec<Path>) {
        found.push(path.clone());
        for segment in segments(value) {
            visit(value.child(&segment).unwrap(), path.child(segment), found);
        }
    }
    let mut found = Vec::new();
    visit(value, Path::root(), &mut found);
    found
}

pub fn segments(value: &Value) -> Vec<Segment> {
    match value {
        Value::List(items) => (0..items.len()).map(Segment::Index).collect(),
        Value::Map(map) => map.keys().map(|key| Segment::Key(key.into())).collect(),
        _ => Vec::new(),
    }
}
