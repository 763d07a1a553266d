//! Where two versions of a design differ, so that Undo can show what it did.

use stackform_model::Design;
use stackform_yaml::{IndexMap, Path, Segment, Value};

/// A place in `new` that is not as in `old`: on the way to `near` if one is, or else the first.
/// It may be a place that `new` lacks. `None` if they differ only in comments or layout.
pub fn changed_place(old: &Design, new: &Design, near: &Path) -> Option<Path> {
    let (mut old, mut new) = (old.program().root(), new.program().root());
    let mut path = Path::root();
    if old == new {
        return None;
    }
    loop {
        let wanted = near.strip_prefix(&path).and_then(<[_]>::first);
        let mut rows = differing_rows(old, new);
        let position = rows.iter().position(|(segment, ..)| Some(segment) == wanted).unwrap_or(0);
        let Some((segment, was, is)) = rows.drain(..).nth(position) else { return Some(path) };
        path = path.child(segment);
        match was.zip(is) {
            Some(both) => (old, new) = both,
            None => return Some(only_field(path, was.or(is)?)),
        }
    }
}

/// A block that came or went with its one field stands for that field.
fn only_field(mut path: Path, mut value: &Value) -> Path {
    while let Some([(key, only)]) =
        value.as_map().map(|map| map.entries()).filter(|_| path.len() != 2)
    {
        (path, value) = (path.key(key.clone()), only);
    }
    path
}

type Row<'v> = (Segment, Option<&'v Value>, Option<&'v Value>);

/// A list that has grown or shrunk differs as a whole, since its items have moved.
fn differing_rows<'v>(old: &'v Value, new: &'v Value) -> Vec<Row<'v>> {
    let mut rows: Vec<Row> = match (old, new) {
        (Value::List(old), Value::List(new)) if old.len() == new.len() => {
            let pairs = old.iter().zip(new.iter()).enumerate();
            pairs.map(|(index, (was, is))| (Segment::Index(index), Some(was), Some(is))).collect()
        }
        (Value::Map(old), Value::Map(new)) => {
            let mut left: IndexMap<_, _> =
                old.entries().iter().map(|(key, was)| (key, was)).collect();
            let mut rows = Vec::new();
            for (key, is) in new.entries() {
                rows.push((Segment::Key(key.clone()), left.swap_remove(key), Some(is)));
            }
            let gone = old.entries().iter().filter(|(key, _)| left.contains_key(key));
            rows.extend(gone.map(|(key, was)| (Segment::Key(key.clone()), Some(was), None)));
            rows
        }
        _ => Vec::new(),
    };
    rows.retain(|(_, was, is)| was != is);
    rows
}
