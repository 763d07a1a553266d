//! Where `!reset` and `!override` take effect, which includes what an alias or `<<` repeats.

use std::sync::Arc;

use stackform_yaml::{Document, IndexMap, IndexSet, Path, Value};

use super::field::Tag;

/// By the paths that the document has once its `<<` merges are made.
pub(super) fn of(document: &Document) -> IndexMap<Path, Tag> {
    let mut written = IndexMap::default();
    find_written(document, document.root(), &Path::root(), &mut written);
    let mut tags = IndexMap::default();
    if !written.is_empty() {
        find_repeated(document.root(), &Path::root(), &written, &mut tags);
    }
    tags
}

/// Which value this is. An alias shares its anchor's memory, so the two are one.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Items(*const Value),
    Entries(*const (Arc<str>, Value)),
    Leaf(*const Value),
}

fn identity(value: &Value) -> Identity {
    match value {
        Value::List(items) if !items.is_empty() => Identity::Items(items.as_ptr()),
        Value::Map(map) if !map.is_empty() => Identity::Entries(map.entries().as_ptr()),
        _ => Identity::Leaf(value),
    }
}

fn find_written(
    document: &Document,
    value: &Value,
    path: &Path,
    tags: &mut IndexMap<Identity, Tag>,
) {
    match document.tag(path) {
        Some("!reset") => tags.insert(identity(value), Tag::Reset),
        Some("!override") => tags.insert(identity(value), Tag::Override),
        _ => None,
    };
    for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
        find_written(document, item, &path.index(index), tags);
    }
    for (key, entry) in value.as_map().map(|map| map.entries()).unwrap_or_default() {
        find_written(document, entry, &path.key(&**key), tags);
    }
}

fn find_repeated(
    value: &Value,
    path: &Path,
    written: &IndexMap<Identity, Tag>,
    tags: &mut IndexMap<Path, Tag>,
) {
    if let Some(&tag) = written.get(&identity(value)) {
        tags.insert(path.clone(), tag);
    }
    for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
        find_repeated(item, &path.index(index), written, tags);
    }
    // A map's own entry wins over a merged one, and an earlier merge over a later.
    let mut seen = IndexSet::from_iter(["<<"]);
    let mut maps = Vec::from_iter(value.as_map());
    while let Some(map) = maps.pop() {
        for (key, entry) in map.entries().iter().filter(|(key, _)| seen.insert(key)) {
            find_repeated(entry, &path.key(&**key), written, tags);
        }
        if let Some(parents) = map.get("<<") {
            let parents = parents.as_list().unwrap_or(std::slice::from_ref(parents));
            maps.extend(parents.iter().rev().filter_map(Value::as_map));
        }
    }
}
