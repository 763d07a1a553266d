//! A package schema's top-level keys, with their values unread.

use std::{collections::BTreeMap, fmt};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::ranking::sort_by;

pub(super) const HINTS: &str = "stackform";

/// A JSON object's entries, by key.
pub(super) type Table<'j> = Vec<(String, &'j str)>;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Sections<'j> {
    pub hints: Table<'j>,
    pub resources: Table<'j>,
    pub functions: Table<'j>,
    pub types: Table<'j>,
    pub others: Table<'j>,
}

impl<'j> Sections<'j> {
    pub fn parse(json: &'j str) -> Result<Self, String> {
        let mut input = serde_json::Deserializer::from_str(json);
        let sections = input.deserialize_map(Self::default());
        sections.and_then(|all| input.end().map(|()| all)).map_err(|error| error.to_string())
    }

    /// The generator gives each entry a line, so its bundles need no scan of their JSON. `None` for
    /// a text that is laid out otherwise.
    pub fn of_lines(json: &'j str) -> Option<Self> {
        let mut lines = json.strip_prefix("{\n")?.lines().map(|line| line.trim_end_matches(','));
        let mut sections = Self::default();
        while let Some(line) = lines.next().filter(|line| *line != "}") {
            match entry(line)? {
                (key, "{") => {
                    let table = sections.table(&key)?;
                    for line in lines.by_ref().take_while(|line| *line != "}") {
                        table.push(entry(line)?);
                    }
                    sort_by(table, |one, other| one.0.cmp(&other.0));
                }
                other => sections.others.push(other),
            }
        }
        debug_assert!(Self::parse(json).as_ref() == Ok(&sections));
        Some(sections)
    }

    fn table(&mut self, key: &str) -> Option<&mut Table<'j>> {
        match key {
            HINTS => Some(&mut self.hints),
            "resources" => Some(&mut self.resources),
            "functions" => Some(&mut self.functions),
            "types" => Some(&mut self.types),
            _ => None,
        }
    }
}

fn entry(line: &str) -> Option<(String, &str)> {
    let (key, rest) = line.strip_prefix('"')?.split_once('"')?;
    Some((key.to_owned(), rest.strip_prefix(':')?))
}

/// Fills an empty one, in one pass over the text.
impl<'j> Visitor<'j> for Sections<'j> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map")
    }

    fn visit_map<A: MapAccess<'j>>(mut self, mut input: A) -> Result<Self, A::Error> {
        while let Some(key) = input.next_key::<String>()? {
            match self.table(&key) {
                Some(table) => {
                    let entries: BTreeMap<String, &RawValue> = input.next_value()?;
                    *table = entries.into_iter().map(|(key, raw)| (key, raw.get())).collect();
                }
                None => self.others.push((key, input.next_value::<&RawValue>()?.get())),
            }
        }
        Ok(self)
    }
}
