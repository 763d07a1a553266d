//! A Compose file with its variables read. Each field knows where it was written, so that it can be
//! reported there after files and services were merged.

use std::sync::Arc;

use stackform_model::words;
use stackform_yaml::{IndexMap, Path, Value};

use super::{
    interpolation::{Lookup, interpolate},
    text::Text,
};
use crate::Node;

#[derive(Clone)]
pub struct Field {
    pub at: Node,
    /// The maps or lists that were merged into this one.
    pub also: Vec<Node>,
    pub shape: Shape,
    pub tag: Tag,
}

#[derive(Clone)]
pub enum Shape {
    Null,
    Scalar(Text),
    List(Vec<Field>),
    Map(Vec<(Arc<str>, Field)>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tag {
    None,
    /// `!reset` removes what earlier files set.
    Reset,
    /// `!override` replaces it, where it would be merged.
    Override,
}

impl Field {
    pub fn new(at: Node, shape: Shape) -> Self {
        Self { at, also: Vec::new(), shape, tag: Tag::None }
    }

    pub(super) fn read(at: Node, tags: &IndexMap<Path, Tag>, lookup: Lookup) -> Self {
        let tag = tags.get(at.path()).copied().unwrap_or(Tag::None);
        let shape = match at.value() {
            None | Some(Value::Null) => Shape::Null,
            Some(Value::Bool(flag)) => Shape::Scalar(flag.to_string().as_str().into()),
            // Beyond this a float has lost digits that Compose keeps.
            Some(Value::Number(number)) if number.value().abs() > 9e15 => {
                Shape::Scalar(number.spelling().into())
            }
            Some(Value::Number(number)) => {
                Shape::Scalar(number.value().to_string().as_str().into())
            }
            Some(Value::String(written)) => Shape::Scalar(read_text(written, &at, lookup)),
            Some(Value::List(_)) => {
                let read = |item| Self::read(item, tags, lookup);
                Shape::List(at.items().into_iter().map(read).collect())
            }
            Some(Value::Map(_)) => {
                let mut entries = Vec::new();
                for (key, entry) in at.entries() {
                    if at.path().is_empty() && key.starts_with("x-") {
                        entry.leave_out("Compose ignores it. What a service takes from it by an alias is reported there.");
                    } else {
                        entries.push((key, Self::read(entry, tags, lookup)));
                    }
                }
                Shape::Map(entries)
            }
        };
        Self { tag, ..Self::new(at, shape) }
    }

    /// What a dotted path holds, unless that is null.
    pub fn get(&self, path: &str) -> Option<&Field> {
        let found = path.split('.').try_fold(self, Self::entry);
        found.filter(|field| !field.is_null())
    }

    /// One entry, whose key may hold dots.
    pub(super) fn entry(&self, key: &str) -> Option<&Field> {
        self.entries().iter().find(|(name, _)| &**name == key).map(|(_, entry)| entry)
    }

    pub(super) fn entry_mut(&mut self, key: &str) -> Option<&mut Field> {
        self.entries_mut().iter_mut().find(|(name, _)| &**name == key).map(|(_, entry)| entry)
    }

    pub(super) fn entries_mut(&mut self) -> &mut [(Arc<str>, Field)] {
        if let Shape::Map(entries) = &mut self.shape { entries } else { &mut [] }
    }

    /// The entries of a map in this one, such as `services`.
    pub(super) fn section_mut(&mut self, key: &str) -> &mut [(Arc<str>, Field)] {
        self.entry_mut(key).map(Self::entries_mut).unwrap_or_default()
    }

    /// Makes a map in this one hold these entries, whether or not it was there.
    pub(super) fn set_entries(&mut self, key: &str, entries: Vec<(Arc<str>, Field)>) {
        match self.entry_mut(key) {
            Some(map) => map.shape = Shape::Map(entries),
            None => self.push(key, Self::new(self.at.key(key), Shape::Map(entries))),
        }
    }

    pub(super) fn push(&mut self, key: &str, field: Field) {
        if let Shape::Map(entries) = &mut self.shape {
            entries.push((key.into(), field));
        }
    }

    pub fn take(&mut self, key: &str) -> Option<Field> {
        let Shape::Map(entries) = &mut self.shape else { return None };
        let position = entries.iter().position(|(name, _)| &**name == key)?;
        Some(entries.remove(position).1)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.shape, Shape::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.shape, Shape::Map(_))
    }

    pub fn entries(&self) -> &[(Arc<str>, Field)] {
        if let Shape::Map(entries) = &self.shape { entries } else { &[] }
    }

    /// Reports whatever else than a map stands there.
    pub fn entries_of(&self, path: &str) -> &[(Arc<str>, Field)] {
        let field = self.get(path);
        if let Some(other) = field.filter(|field| !field.is_map() && !field.at.is_blank()) {
            other.drop_with_warning("Compose needs names with their values here.");
        }
        field.map(Field::entries).unwrap_or_default()
    }

    /// A lone value counts as a list of one.
    pub fn items(&self) -> &[Field] {
        match &self.shape {
            Shape::List(items) => items,
            Shape::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn items_of(&self, path: &str) -> &[Field] {
        self.get(path).map(Field::items).unwrap_or_default()
    }

    pub fn text(&self) -> Option<&Text> {
        if let Shape::Scalar(text) = &self.shape { Some(text) } else { None }
    }

    /// The value as Compose sees it, for a field that shapes the design and so cannot be config.
    pub fn fixed(&self) -> Option<String> {
        self.text().map(|text| self.settle(text))
    }

    pub fn fixed_at(&self, path: &str) -> Option<String> {
        self.get(path)?.fixed()
    }

    /// The same for a part of this field's text.
    pub fn settle(&self, text: &Text) -> String {
        for variable in text.variables() {
            let name = &variable.name;
            match variable.value {
                Some(_) => self
                    .at
                    .assume(format!("{name} cannot be config here, so its present value is used.")),
                None => self.at.warn(format!(
                    "{name} has no value, and cannot be config here. Import again with the .env \
                     file that sets it."
                )),
            }
        }
        text.blanked()
    }

    /// Compose takes YAML 1.1's spellings too.
    pub fn is_true(&self) -> bool {
        let word = self.fixed().unwrap_or_default().to_lowercase();
        matches!(word.as_str(), "true" | "yes" | "y" | "on")
    }

    pub fn is_on(&self, path: &str) -> bool {
        self.get(path).is_some_and(Field::is_true)
    }

    pub fn children(&self) -> impl Iterator<Item = &Field> {
        let items = if let Shape::List(items) = &self.shape { items.as_slice() } else { &[] };
        items.iter().chain(self.entries().iter().map(|(_, field)| field))
    }

    pub fn each_text(&mut self, visit: &mut dyn FnMut(&Node, &mut Text)) {
        match &mut self.shape {
            Shape::Null => {}
            Shape::Scalar(text) => visit(&self.at, text),
            Shape::List(items) => items.iter_mut().for_each(|item| item.each_text(visit)),
            Shape::Map(entries) => entries.iter_mut().for_each(|(_, one)| one.each_text(visit)),
        }
    }

    /// Roughly what a copy costs, in bytes.
    pub fn weight(&self) -> usize {
        let own = 64 * (1 + self.also.len()) + self.text().map_or(0, Text::weight);
        own + self.children().map(Field::weight).sum::<usize>()
    }

    fn origins(&self) -> impl Iterator<Item = &Node> {
        std::iter::once(&self.at).chain(&self.also)
    }

    pub fn mark_used(&self, reason: impl AsRef<str>) {
        self.origins().for_each(|at| at.mark_used(reason.as_ref()));
    }

    pub fn leave_out(&self, reason: impl AsRef<str>) {
        self.origins().for_each(|at| at.leave_out(reason.as_ref()));
    }

    pub fn drop_with_warning(&self, reason: impl AsRef<str>) {
        self.origins().for_each(|at| at.drop_with_warning(reason.as_ref()));
    }

    /// Said of each value, since another service may use some of them and not others.
    pub fn leave_out_unless_used(&self, reason: &str) {
        if self.children().next().is_none() {
            self.at.leave_out_unless_used(reason);
        }
        self.children().for_each(|child| child.leave_out_unless_used(reason));
    }

    /// For a map that is accounted for as a whole: the entries that played no part.
    pub fn leave_out_all_but(&self, used: &[&str]) {
        for (_, other) in self.entries().iter().filter(|(key, _)| !used.contains(&&**key)) {
            other.leave_out("The design has no place for it.");
        }
    }
}

fn read_text(written: &str, at: &Node, lookup: Lookup) -> Text {
    match interpolate(written, lookup) {
        Ok(read) => {
            if !read.settled.is_empty() {
                at.assume(format!(
                    "Config cannot choose between two texts, so the choice that rests on {} is \
                     made now, by the files that were supplied.",
                    words::join_and(read.settled)
                ));
            }
            read.text
        }
        Err(cause) => {
            at.warn(format!("Compose refuses this, since {cause}. It is taken as plain text."));
            written.into()
        }
    }
}
