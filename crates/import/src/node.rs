//! A place in a source. Looking at one accounts for nothing; saying what became of it does.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, sync::Arc};

use stackform_model::{json::whole, words};
use stackform_yaml::{Document, Path, Segment, Value};

use super::{Fate, Traced};

/// One document, and what has been said of its fields.
pub(super) struct Ledger {
    pub file: Arc<str>,
    pub root: Value,
    pub document: Option<Document>,
    /// Of every place, when there is no document to ask.
    pub line: usize,
    pub marks: RefCell<BTreeMap<Path, Vec<Mark>>>,
    /// What the objects in it are called, by where each starts.
    pub subjects: RefCell<BTreeMap<Path, String>>,
}

#[derive(Clone, Debug)]
pub(super) struct Mark {
    pub fate: Fate,
    pub reason: String,
    pub to: Option<String>,
    pub important: bool,
    /// It accounts for the field and all that is in it. A remark does not.
    pub covers: bool,
    /// It stands only if nothing else accounts for the field.
    pub is_fallback: bool,
}

impl Mark {
    pub(super) fn is_final(&self) -> bool {
        self.covers && !self.is_fallback
    }

    pub(super) fn new(fate: Fate, reason: impl Into<String>) -> Self {
        let covers = fate != Fate::Assumed;
        Self { fate, reason: reason.into(), to: None, important: false, covers, is_fallback: false }
    }
}

impl Ledger {
    pub(super) fn line_of(&self, path: &Path) -> usize {
        let line = |document: &Document| {
            let span = document.key_span(path).unwrap_or_else(|| document.locate(path));
            document.position(span.start).line
        };
        self.document.as_ref().map_or(self.line, line)
    }
}

/// It need not hold anything: what is absent can be asked for its parts, and has none.
#[derive(Clone)]
pub struct Node {
    ledger: Rc<Ledger>,
    path: Path,
    value: Option<Value>,
}

impl Node {
    pub(super) fn root(ledger: Rc<Ledger>) -> Self {
        Self { value: Some(ledger.root.clone()), path: Path::root(), ledger }
    }

    fn child(&self, segment: Segment) -> Self {
        let value = self.value.as_ref().and_then(|value| value.child(&segment)).cloned();
        Self { ledger: self.ledger.clone(), path: self.path.child(segment), value }
    }

    /// One entry, whose key may hold dots.
    pub fn key(&self, key: &str) -> Self {
        self.child(Segment::Key(key.into()))
    }

    /// Along keys with dots between them.
    pub fn get(&self, keys: &str) -> Self {
        keys.split('.').fold(self.clone(), |node, key| node.key(key))
    }

    pub fn at(&self, path: &Path) -> Self {
        path.segments().iter().fold(self.clone(), |node, segment| node.child(segment.clone()))
    }

    pub fn parent(&self) -> Self {
        Self::root(self.ledger.clone()).at(&self.path.parent().unwrap_or_default())
    }

    pub fn items(&self) -> Vec<Self> {
        let count = self.value().and_then(Value::as_list).map_or(0, <[Value]>::len);
        (0..count).map(|index| self.child(Segment::Index(index))).collect()
    }

    pub fn entries(&self) -> Vec<(Arc<str>, Self)> {
        let entries = self.value().and_then(Value::as_map).map(|map| map.entries());
        let entry = |(key, _): &(Arc<str>, _)| (key.clone(), self.child(Segment::Key(key.clone())));
        entries.unwrap_or_default().iter().map(entry).collect()
    }

    pub(crate) fn children(&self) -> Vec<Self> {
        self.entries().into_iter().map(|(_, child)| child).chain(self.items()).collect()
    }

    pub fn file(&self) -> &str {
        &self.ledger.file
    }

    /// `Line 7 of compose.yaml`, to start a sentence.
    pub fn describe(&self) -> String {
        format!("Line {} of {}", self.ledger.line_of(&self.path), self.file())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the other is this place, or is inside it.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.ledger, &other.ledger) && other.path.starts_with(&self.path)
    }

    pub fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }

    /// Null counts as absent, as it does for every tool whose files are read here.
    pub fn is_absent(&self) -> bool {
        self.value().is_none_or(Value::is_null)
    }

    /// Absent, or `""`, `[]` or `{}`.
    pub fn is_blank(&self) -> bool {
        match self.value() {
            Some(Value::String(text)) => text.is_empty(),
            Some(Value::List(items)) => items.is_empty(),
            Some(Value::Map(map)) => map.is_empty(),
            _ => self.is_absent(),
        }
    }

    /// Any scalar, as it is spelled.
    pub fn text(&self) -> Option<String> {
        let is_scalar =
            |value: &&Value| !matches!(value, Value::Null | Value::List(_) | Value::Map(_));
        self.value().filter(is_scalar).map(words::plain)
    }

    pub fn is(&self, text: &str) -> bool {
        self.value().and_then(Value::as_str) == Some(text)
    }

    /// A whole number, in quotes or not.
    pub fn integer(&self) -> Option<i64> {
        match self.value()? {
            Value::String(text) => text.parse().ok(),
            other => whole(other.as_f64()?),
        }
    }

    /// True or false, also in the words that YAML 1.1 has for them.
    pub fn flag(&self) -> Option<bool> {
        match self.text()?.as_str() {
            "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "y" | "Y" => {
                Some(true)
            }
            "false" | "False" | "FALSE" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "n"
            | "N" => Some(false),
            _ => None,
        }
    }

    /// Whether it is written without quotes.
    pub fn is_bare(&self) -> bool {
        let written = |document: &Document| {
            let span = document.span(&self.path)?;
            Some(document.text().get(span.start..span.end)? == self.text()?)
        };
        self.ledger.document.as_ref().and_then(written).unwrap_or(false)
    }

    /// Gives the report a name for this object, such as `Deployment web`.
    pub fn set_label(&self, subject: impl Into<String>) {
        self.ledger.subjects.borrow_mut().insert(self.path.clone(), subject.into());
    }

    pub(super) fn is_missing(&self) -> bool {
        self.value.is_none() && self.ledger.document.is_some()
    }

    pub(super) fn mark(&self, mark: Mark) {
        // A field that a document does not have cannot have been carried or left out.
        if !(self.is_missing() && mark.covers) {
            self.ledger.marks.borrow_mut().entry(self.path.clone()).or_default().push(mark);
        }
    }

    /// Whether it has been said what became of this very field.
    pub fn is_accounted_for(&self) -> bool {
        self.ledger
            .marks
            .borrow()
            .get(&self.path)
            .is_some_and(|marks| marks.iter().any(Mark::is_final))
    }

    /// The value as it is.
    pub fn kept(&self) -> Traced {
        match self.value() {
            None | Some(Value::Null) => Traced::default(),
            Some(Value::List(items)) if !items.is_empty() => {
                let item = |item: &Node| item.kept().or(|| item.kept_as(Value::Null));
                Traced::list(self.items().iter().map(item))
            }
            Some(Value::Map(map)) if !map.is_empty() => {
                let entries = self.entries().into_iter().map(|(key, entry)| (key, entry.kept()));
                Traced::map(entries).or(Traced::empty_map)
            }
            Some(value) => self.kept_as(value.clone()),
        }
    }

    /// The value, for a place that something else will be said of.
    pub fn copy(&self) -> Traced {
        self.value().filter(|value| !value.is_null()).cloned().into()
    }

    /// The same meaning, in the form that its new place takes.
    pub fn kept_as(&self, traced: impl Into<Traced>) -> Traced {
        traced.into().with(self, Mark::new(Fate::Kept, ""))
    }

    /// A scalar as text.
    pub fn kept_text(&self) -> Traced {
        self.text().map(|text| self.kept_as(text)).unwrap_or_default()
    }

    pub fn changed(&self, traced: impl Into<Traced>, reason: impl Into<String>) -> Traced {
        traced.into().with(self, Mark::new(Fate::Changed, reason))
    }

    /// A value that the source does not give. This node is where it would have stood.
    pub fn assumed(&self, traced: impl Into<Traced>, reason: impl Into<String>) -> Traced {
        traced.into().with(self, Mark::new(Fate::Assumed, reason))
    }

    /// An assumption that concerns this place. Its fields must still be accounted for.
    pub fn assume(&self, reason: impl Into<String>) {
        self.mark(Mark::new(Fate::Assumed, reason));
    }

    /// It shaped the design, and has no one place there.
    pub fn mark_used(&self, reason: impl Into<String>) {
        self.mark(Mark::new(Fate::Changed, reason));
    }

    /// The same, where what runs will behave differently.
    pub(crate) fn mark_used_with_warning(&self, reason: impl Into<String>) {
        self.mark(Mark { important: true, ..Mark::new(Fate::Changed, reason) });
    }

    /// It is left out, and little or nothing is different for that.
    pub fn leave_out(&self, reason: impl Into<String>) {
        self.mark(Mark::new(Fate::LeftOut, reason));
    }

    /// The reason to give if nothing else accounts for it.
    pub fn leave_out_unless_used(&self, reason: impl Into<String>) {
        self.mark(Mark { is_fallback: true, ..Mark::new(Fate::LeftOut, reason) });
    }

    /// It is left out, and what runs will behave differently.
    pub fn drop_with_warning(&self, reason: impl Into<String>) {
        self.mark(Mark { important: true, ..Mark::new(Fate::LeftOut, reason) });
    }

    /// A change of meaning that concerns this place. Its fields must still be accounted for.
    pub fn warn(&self, reason: impl Into<String>) {
        self.mark(Mark { important: true, covers: false, ..Mark::new(Fate::Changed, reason) });
    }
}
