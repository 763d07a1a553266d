//! Opens sources, and at the end accounts for all that they hold.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use stackform_check::secrets;
use stackform_model::merge_keys::merged;
use stackform_yaml::{Document, IndexMap, IndexSet, Path, Value};

use super::{
    Builder, COMPOSE, Detected, Entry, Fate, Format, Items, Node, Platforms, Refusal, Report,
    Source,
    detect::{self, format_of},
    node::{Ledger, Mark},
};

const UNREAD: &str = "The design has no place for it.";
const EMPTY: &str = "It has no value.";

#[derive(Default)]
pub struct Reader {
    ledgers: Vec<Rc<Ledger>>,
}

/// The sources, by who imports them.
#[derive(Default)]
pub(super) struct Sorted<'s> {
    documents: Vec<(&'static Format, Node)>,
    /// Compose files, and the files beside them that their services may read.
    pub compose: Vec<&'s Source>,
}

impl Sorted<'_> {
    pub(super) fn has(&self, format: &Format) -> bool {
        if *format == COMPOSE {
            return !self.compose.is_empty();
        }
        self.documents.iter().any(|(own, _)| *own == format)
    }

    pub(super) fn documents(&self, format: &Format) -> Vec<Node> {
        let own = self.documents.iter().filter(|(own, _)| *own == format);
        own.map(|(_, node)| node.clone()).collect()
    }
}

impl Reader {
    pub(super) fn sort<'s>(
        &mut self,
        sources: &'s [Source],
        platforms: Platforms,
        builder: &mut Builder,
    ) -> Result<Sorted<'s>, Refusal> {
        let mut sorted = Sorted::default();
        let (mut has_compose, mut strangers) = (false, Vec::new());
        builder.expect_steps(sources.len());
        for source in sources {
            let parsed = detect::documents(&source.text);
            let detected = detect::of_parsed(&source.text, &parsed, platforms);
            let documents = parsed.unwrap_or_default();
            match detected {
                Detected::Program | Detected::Recording => {
                    let message = "This is a Pulumi YAML program already. Open it instead.".into();
                    let cause = stackform_model::Refusal { line: 1, column: 1, message };
                    strangers.push(Refusal::in_file(&source.name, cause));
                    sorted.compose.push(source);
                }
                Detected::Importable(format) if *format == COMPOSE => {
                    has_compose = true;
                    sorted.compose.push(source);
                }
                Detected::Importable(_) => {
                    for document in documents {
                        unpack(self.open(&source.name, document), platforms, &mut sorted.documents);
                    }
                }
                // A template that is switched off is rendered as a file of comments.
                Detected::Unusable(_) if sources.len() > 1 && is_blank(&source.text) => {
                    sorted.compose.push(source);
                }
                Detected::Unusable(cause) => {
                    strangers.push(Refusal::in_file(&source.name, cause));
                    sorted.compose.push(source);
                }
            }
            builder.step();
        }
        if !has_compose {
            sorted.compose.clear();
            if let Some(refusal) = strangers.into_iter().next() {
                return Err(refusal);
            }
        }
        builder.expect_steps(sorted.documents.len());
        Ok(sorted)
    }

    /// The root of a document, with its `<<` merges made. All that it holds will be accounted for.
    pub(crate) fn open(&mut self, file: &str, document: Document) -> Node {
        self.add(file, merged(document.root()), Some(document), 1)
    }

    /// A place in a file whose reader does its own accounting: only what is said of it is reported.
    pub(crate) fn place(&mut self, file: &str, path: &Path, line: usize) -> Node {
        self.add(file, Value::Null, None, line).at(path)
    }

    fn add(&mut self, file: &str, root: Value, document: Option<Document>, line: usize) -> Node {
        let (marks, subjects) = (RefCell::default(), RefCell::default());
        let ledger = Rc::new(Ledger { file: file.into(), root, document, line, marks, subjects });
        self.ledgers.push(ledger.clone());
        Node::root(ledger)
    }

    /// `concealed` are the places in the design that a secret was taken out of, each with the reason.
    pub(super) fn into_report(
        self,
        commands: Vec<String>,
        concealed: Vec<(Path, String)>,
    ) -> Report {
        let mut files: Vec<&str> = Vec::new();
        let mut entries = Vec::new();
        for ledger in &self.ledgers {
            let file = files.iter().rposition(|file| **file == *ledger.file).unwrap_or_else(|| {
                files.push(&ledger.file);
                files.len() - 1
            });
            entries.extend(account(ledger).into_iter().map(|entry| (file, entry)));
        }
        mark_concealed(&mut entries, concealed);
        entries.sort_by_cached_key(|(file, entry)| (entry.rank(), *file, entry.line));
        let mut seen = IndexSet::default();
        let entries = entries.into_iter().map(|(_, entry)| entry);
        // One field may be read many times, as a ConfigMap is by each of its users.
        let entries =
            entries.filter(|entry| entry.fate == Fate::Kept || seen.insert(entry.clone()));
        Report { entries: entries.collect(), commands }
    }
}

/// What went to such a place, or to the nearest one above it, was not kept after all.
fn mark_concealed(entries: &mut [(usize, Entry)], concealed: Vec<(Path, String)>) {
    let mut by_place = IndexMap::<String, Vec<usize>>::default();
    for (position, (_, entry)) in entries.iter().enumerate().filter(|_| !concealed.is_empty()) {
        by_place.entry(entry.to.clone().unwrap_or_default()).or_default().push(position);
    }
    for (path, reason) in concealed {
        let mut upwards =
            std::iter::successors(Some(path), Path::parent).filter(|one| !one.is_empty());
        let positions = upwards.find_map(|place| by_place.get(&place.to_string()));
        for position in positions.into_iter().flatten() {
            let Some((_, entry)) = entries.get_mut(*position) else { continue };
            // A variable's name goes where its value does.
            if entry.fate == Fate::Kept && entry.path.ends_with(".name")
                || entry.reason.len() > 2000
            {
                continue;
            }
            entry.fate = entry.fate.min(Fate::Changed);
            entry.reason = format!("{} {reason}", entry.reason).trim_start().to_owned();
        }
    }
    for (_, entry) in entries {
        entry.path = secrets::masked(&entry.path);
        entry.reason = secrets::masked(&entry.reason);
        entry.to = entry.to.as_deref().map(secrets::masked);
    }
}

fn is_blank(text: &str) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    lines.all(|line| line.is_empty() || line == "---" || line.starts_with('#'))
}

/// The objects of a document: itself, or those of the lists that it is.
fn unpack(node: Node, platforms: Platforms, objects: &mut Vec<(&'static Format, Node)>) {
    let Some(value) = node.value().filter(|value| !value.is_null()) else { return };
    let list = platforms.formats().find_map(|format| (format.list)(value));
    let format = format_of(value, platforms);
    if value.as_list().is_some() {
        node.items().into_iter().for_each(|item| unpack(item, platforms, objects));
    } else if list.is_some() && value.get("items").is_some() {
        let (items, others): (Vec<_>, Vec<_>) =
            node.entries().into_iter().partition(|(key, _)| &**key == "items");
        for (_, other) in others {
            other.leave_out("It describes the list, and not what is in it.");
        }
        for item in items.iter().flat_map(|(_, items)| items.items()) {
            let is_implied = list == Some(Items::OfOneKind) && item.get("kind").is_absent();
            match format.filter(|_| is_implied) {
                Some(format) => objects.push((format, item)),
                None => unpack(item, platforms, objects),
            }
        }
    } else if let Some((key, _)) = detect::wrapped(value).filter(|_| format.is_some()) {
        unpack(node.key(key), platforms, objects);
    } else if let Some(format) = format.filter(|format| **format != COMPOSE) {
        objects.push((format, node));
    } else {
        node.drop_with_warning(
            "This is no manifest: its kind or its version is missing or unknown.",
        );
    }
}

/// What was said of a document's fields, and an entry for each part of which nothing was.
fn account(ledger: &Rc<Ledger>) -> Vec<Entry> {
    let mut marks = ledger.marks.take();
    let decided: BTreeSet<_> = marks
        .iter()
        .filter(|(_, marks)| marks.iter().any(Mark::is_final))
        .map(|(path, _)| path.clone())
        .collect();
    for (path, marks) in
        marks.iter_mut().filter(|(_, marks)| marks.iter().any(|mark| mark.is_fallback))
    {
        if decided.range(path.clone()..).next().is_some_and(|other| other.starts_with(path)) {
            marks.retain(|mark| !mark.is_fallback);
        }
    }
    let mut unread = Vec::new();
    if !ledger.root.is_null() {
        sweep(&Node::root(ledger.clone()), &marks, &mut unread);
    }
    for node in unread {
        let reason = if node.is_blank() { EMPTY } else { UNREAD };
        marks.entry(node.path().clone()).or_default().push(Mark::new(Fate::LeftOut, reason));
    }
    let subjects = ledger.subjects.borrow();
    let mut entries = Vec::new();
    for (path, marks) in marks {
        let owner = subjects.range(..=path.clone()).next_back();
        let subject = owner.filter(|(root, _)| path.starts_with(root)).map(|(_, name)| name);
        let line = ledger.line_of(&path);
        entries.extend(marks.into_iter().map(|mark| Entry {
            fate: mark.fate,
            important: mark.important,
            file: ledger.file.to_string(),
            line,
            subject: subject.cloned().unwrap_or_default(),
            path: path.to_string(),
            reason: mark.reason,
            to: mark.to,
        }));
    }
    entries
}

/// Collects the largest parts in which nothing is accounted for.
fn sweep(node: &Node, marks: &BTreeMap<Path, Vec<Mark>>, unread: &mut Vec<Node>) {
    let path = node.path();
    let mut within = marks.range(path.clone()..).take_while(|(other, _)| other.starts_with(path));
    match within.find(|(_, marks)| marks.iter().any(|mark| mark.covers)) {
        Some((found, _)) if found == path => {}
        None if !path.is_empty() => unread.push(node.clone()),
        _ => node.children().iter().for_each(|child| sweep(child, marks, unread)),
    }
}
