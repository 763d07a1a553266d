//! What the readers need of a place in a document: a design's `Field`, or a manifest's `Node`.

use std::sync::Arc;

use stackform_import::Node;
use stackform_model::{
    known::{Known, Reason, UnknownReason, unsettled},
    network::Protocol,
    program::Field,
    selector::Term,
};
use stackform_yaml::Value;

/// A place that need not hold anything. One that is neither absent nor has a value is known only
/// at deploy time. Reading a `Node` this way marks nothing in its ledger.
pub trait Cursor: Clone {
    fn key(&self, key: &str) -> Self;

    /// Along keys with dots between them.
    fn get(&self, keys: &str) -> Self;

    fn items(&self) -> Vec<Self>;

    /// The entries of a map that reach the server.
    fn map_entries(&self) -> Vec<Self>;

    /// The key of a map's entry, unless that is known only at deploy time.
    fn entry_key(&self) -> Option<String>;

    fn value(&self) -> Option<&Value>;

    fn is_absent(&self) -> bool;

    fn integer(&self) -> Option<i64>;

    fn flag(&self) -> Option<bool>;

    /// As a label's value or a name.
    fn term(&self) -> Term;

    /// Why nothing can be read here. It builds a sentence, so ask only once that is so.
    fn why_unknown(&self) -> UnknownReason;

    fn as_str(&self) -> Option<&str> {
        self.value()?.as_str()
    }

    /// How many items or entries it has: 0 when absent.
    fn count(&self) -> Option<usize> {
        match self.value() {
            Some(Value::List(items)) => Some(items.len()),
            Some(Value::Map(map)) => Some(map.len()),
            _ => self.is_absent().then_some(0),
        }
    }

    /// The items of a list. One that is unknown as a whole stands for its own items.
    fn items_or_self(&self) -> Vec<Self> {
        if self.count().is_some() { self.items() } else { vec![self.clone()] }
    }

    /// Absent, or the empty value that the server cannot tell from absence.
    fn is_unset(&self) -> bool {
        match self.value() {
            Some(Value::String(text)) => text.is_empty(),
            Some(Value::Number(number)) => number.value() == 0.0,
            _ => self.count() == Some(0),
        }
    }
}

/// Of any entry for a port. It is TCP unless the entry says otherwise.
pub(super) fn protocol(entry: &impl Cursor) -> Known<Protocol> {
    let protocol = entry.key("protocol");
    if protocol.is_unset() {
        return Known::Is(Protocol::TCP);
    }
    match protocol.as_str().and_then(Protocol::parse) {
        Some(known) => Known::Is(known),
        None => Known::Unknown(protocol.why_unknown()),
    }
}

impl Cursor for Field<'_> {
    fn key(&self, key: &str) -> Self {
        Field::key(self, key)
    }

    fn get(&self, keys: &str) -> Self {
        self.field(keys)
    }

    fn items(&self) -> Vec<Self> {
        self.children()
    }

    /// Pulumi leaves out an entry that is null.
    fn map_entries(&self) -> Vec<Self> {
        let mut entries = self.children();
        entries.retain(|entry| !entry.is_absent());
        entries
    }

    fn entry_key(&self) -> Option<String> {
        self.key_text()
    }

    fn value(&self) -> Option<&Value> {
        Field::value(self)
    }

    fn is_absent(&self) -> bool {
        Field::is_absent(self)
    }

    fn integer(&self) -> Option<i64> {
        self.int()
    }

    fn flag(&self) -> Option<bool> {
        self.bool()
    }

    fn term(&self) -> Term {
        Term::naming(self, "Namespace", "metadata.name")
    }

    fn why_unknown(&self) -> UnknownReason {
        unsettled(self)
    }
}

impl Cursor for Node {
    fn key(&self, key: &str) -> Self {
        Node::key(self, key)
    }

    fn get(&self, keys: &str) -> Self {
        Node::get(self, keys)
    }

    fn items(&self) -> Vec<Self> {
        Node::items(self)
    }

    /// The server decodes an entry that is null as empty text.
    fn map_entries(&self) -> Vec<Self> {
        self.entries().into_iter().map(|(_, entry)| entry).collect()
    }

    fn entry_key(&self) -> Option<String> {
        self.path().last()?.as_key().map(str::to_owned)
    }

    fn value(&self) -> Option<&Value> {
        Node::value(self)
    }

    fn is_absent(&self) -> bool {
        Node::is_absent(self)
    }

    fn integer(&self) -> Option<i64> {
        Node::integer(self)
    }

    fn flag(&self) -> Option<bool> {
        Node::flag(self)
    }

    fn term(&self) -> Term {
        match self.text() {
            Some(text) => Term::Known(text),
            None if self.is_absent() => "".into(),
            None => Term::Opaque(self.path().to_string(), self.why_unknown()),
        }
    }

    fn why_unknown(&self) -> UnknownReason {
        let text = format!("{} cannot be read.", self.describe());
        Arc::new(Reason::unknown(self.path().clone(), text))
    }
}
