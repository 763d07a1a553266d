//! What an edit means for the values: which one changes, and where its rows come from.

use std::{collections::VecDeque, sync::Arc};

use crate::{
    Edit, IndexMap, MAX_DEPTH, Path, Segment, Value,
    layout::{Place, Style},
    limits::{Limit, count_nodes},
};

/// For each row of a new collection, the row of the old one whose text it takes over.
pub(super) type Origins = Vec<Option<usize>>;

pub(super) struct Change {
    /// The way from the root to the value that changes.
    pub positions: Vec<usize>,
    pub value: Value,
    pub kind: Kind,
}

pub(super) enum Kind {
    Value,
    Rows(Origins),
    /// Only the key of this row.
    Key(usize),
}

type Row = (Option<usize>, Option<Arc<str>>, Value);

/// `Ok(None)` when there is nothing to do.
pub(super) fn plan(root: Place, edit: &Edit) -> Result<Option<Change>, String> {
    let path = edit.path();
    let (mut parent, mut place, mut positions) = (root, root, Vec::new());
    for segment in path.segments() {
        let Some(position) = place.value.position_of(segment) else { break };
        parent = place;
        place = parent.row(position).ok_or_else(|| inside_alias(path, positions.len()))?;
        positions.push(position);
    }
    let missing = path.segments().get(positions.len()..).unwrap_or_default();
    match edit {
        Edit::Set { value, .. } => set(place, positions, path, value),
        Edit::Insert { key, value, .. } if !missing.is_empty() || place.value.is_null() => {
            let segment = key.clone().map_or(Segment::Index(0), Segment::Key);
            set(place, positions, &path.child(segment), value)
        }
        Edit::Insert { position, key, value, .. } => {
            count_nodes(value, path.len() + 1).map_err(Limit::message)?;
            if place.slot.style == Style::Alias {
                return Err(inside_alias(path, path.len()));
            }
            check_new_key(place.value, key.as_ref())?;
            let mut rows = rows_of(place.value);
            rows.insert(rows.len().min(*position), (None, key.clone(), value.clone()));
            Ok(Some(with_rows(place.value, positions, rows)))
        }
        Edit::Unset { .. } if !missing.is_empty() => Ok(None),
        _ if !missing.is_empty() => Err("There is nothing at that path.".to_owned()),
        _ => {
            let position = positions.pop().ok_or("Name an entry or an item inside it.")?;
            rearrange(parent.value, positions, position, edit).map(Some)
        }
    }
}

fn rearrange(
    parent: &Value,
    positions: Vec<usize>,
    position: usize,
    edit: &Edit,
) -> Result<Change, String> {
    let mut rows = rows_of(parent);
    let (origin, old_key, value) = rows.remove(position);
    match edit {
        Edit::Move { position, .. } => {
            rows.insert(rows.len().min(*position), (origin, old_key, value))
        }
        Edit::Rename { key, .. } => {
            if old_key.as_ref() != Some(key) {
                check_new_key(parent, Some(key))?;
            }
            rows.insert(position, (origin, Some(key.clone()), value));
            return Ok(Change { kind: Kind::Key(position), ..with_rows(parent, positions, rows) });
        }
        Edit::Duplicate { key, .. } => {
            check_new_key(parent, key.as_ref())?;
            rows.insert(position, (origin, key.clone(), value.clone()));
            rows.insert(position, (origin, old_key, value));
        }
        Edit::Unset { .. } | Edit::Set { .. } | Edit::Insert { .. } => {}
    }
    Ok(with_rows(parent, positions, rows))
}

/// `place` is the deepest value on `path` that exists.
fn set(
    place: Place,
    positions: Vec<usize>,
    path: &Path,
    value: &Value,
) -> Result<Option<Change>, String> {
    if path.len() > MAX_DEPTH {
        return Err(Limit::Depth.message());
    }
    count_nodes(value, path.len()).map_err(Limit::message)?;
    let found = positions.len();
    let is_alias = place.slot.style == Style::Alias;
    let Some((next, deeper)) = path.segments().get(found..).and_then(<[_]>::split_first) else {
        let change = Change { positions, value: value.clone(), kind: Kind::Value };
        return Ok((is_alias || place.value != value).then_some(change));
    };
    let wrap = |inner: Value, segment: &Segment| match segment {
        Segment::Key(key) => Ok(Value::map([(key.clone(), inner)])),
        Segment::Index(0) => Ok(Value::list([inner])),
        Segment::Index(_) => {
            Err("That list does not exist yet, so its first item is [0].".to_owned())
        }
    };
    let value = deeper.iter().rev().try_fold(value.clone(), wrap)?;
    let name = || prefix(path, found).in_words();
    let key = match (place.value, next) {
        _ if is_alias => return Err(inside_alias(path, found)),
        (Value::Null, _) => {
            return Ok(Some(Change { positions, value: wrap(value, next)?, kind: Kind::Value }));
        }
        (Value::Map(_), Segment::Key(key)) => Some(key.clone()),
        (Value::List(items), Segment::Index(index)) if *index == items.len() => None,
        (Value::List(items), Segment::Index(_)) => {
            return Err(format!("The next free position in {} is [{}].", name(), items.len()));
        }
        (Value::List(_), _) => {
            return Err(format!(
                "There is a list at {}: name an item by position, such as [0].",
                name()
            ));
        }
        (Value::Map(_), _) => {
            return Err(format!("There is a map at {}: name an entry by its key.", name()));
        }
        _ => return Err(format!("There is a single value at {}, with nothing inside it.", name())),
    };
    let mut rows = rows_of(place.value);
    rows.push((None, key, value));
    Ok(Some(with_rows(place.value, positions, rows)))
}

fn prefix(path: &Path, length: usize) -> Path {
    path.segments().iter().take(length).cloned().collect()
}

fn inside_alias(path: &Path, alias_length: usize) -> String {
    let alias = prefix(path, alias_length);
    format!("It is inside the alias at {alias}. Replace the alias with its value first.")
}

fn check_new_key(parent: &Value, key: Option<&Arc<str>>) -> Result<(), String> {
    match (parent, key) {
        (Value::Map(map), Some(key)) if map.get(key).is_some() => {
            Err(format!("The key {key:?} is already in use."))
        }
        (Value::Map(_), Some(_)) | (Value::List(_), None) => Ok(()),
        (Value::Map(_), None) => Err("An entry of a map needs a key.".to_owned()),
        (Value::List(_), Some(_)) => Err("An item of a list has no key.".to_owned()),
        _ => Err("It is a single value, not a list or a map.".to_owned()),
    }
}

fn rows_of(collection: &Value) -> Vec<Row> {
    let rows = collection.rows().enumerate();
    rows.map(|(position, (key, value))| (Some(position), key.cloned(), value.clone())).collect()
}

fn with_rows(old: &Value, positions: Vec<usize>, rows: Vec<Row>) -> Change {
    let origins = rows.iter().map(|(origin, ..)| *origin).collect();
    let value = match old {
        Value::Map(_) => {
            Value::map(rows.into_iter().filter_map(|(_, key, value)| Some((key?, value))))
        }
        _ => Value::list(rows.into_iter().map(|(.., value)| value)),
    };
    Change { positions, value, kind: Kind::Rows(origins) }
}

/// Pairs the rows of two maps or two lists, so that what they share keeps its text.
pub(super) fn align(old: &Value, new: &Value) -> Option<Origins> {
    match (old, new) {
        (Value::Map(old), Value::Map(new)) => {
            Some(new.keys().map(|key| old.position(key)).collect())
        }
        (Value::List(old), Value::List(new)) => Some(align_items(old, new)),
        _ => None,
    }
}

fn align_items(old: &[Value], new: &[Value]) -> Origins {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let from_end = old.iter().skip(head).rev().zip(new.iter().skip(head).rev());
    let tail = from_end.take_while(|(old, new)| old == new).count();
    let in_place =
        |position: usize| old.len() == new.len() && old.get(position) == new.get(position);
    let mut origins: Origins = (0..new.len())
        .map(|position| match position {
            _ if position + tail >= new.len() => Some(position + old.len() - new.len()),
            _ => (position < head || in_place(position)).then_some(position),
        })
        .collect();

    let mut free = vec![true; old.len()];
    let claim = |free: &mut [bool], origin: usize| free.get_mut(origin).is_some_and(std::mem::take);
    for &origin in origins.iter().flatten() {
        claim(&mut free, origin);
    }
    let mut by_text: IndexMap<String, VecDeque<usize>> = IndexMap::default();
    for (position, (item, _)) in old.iter().zip(&free).enumerate().filter(|(_, (_, free))| **free) {
        by_text.entry(item.to_flow()).or_default().push_back(position);
    }
    for (origin, item) in origins.iter_mut().zip(new).filter(|(origin, _)| origin.is_none()) {
        let equal = by_text.get_mut(&item.to_flow()).and_then(VecDeque::pop_front);
        *origin = equal.filter(|&equal| claim(&mut free, equal));
    }
    // What is left is a changed row if an old one was left over at the same place, or else new.
    let mut next = 0;
    for origin in &mut origins {
        *origin = origin.or_else(|| claim(&mut free, next).then_some(next));
        next = origin.map_or(next, |origin| origin + 1);
    }
    origins
}

/// `new`, with every part that equals its counterpart in `old` taken from there.
pub(super) fn share(old: &Value, new: &Value) -> Value {
    match (old, new) {
        _ if old == new => old.clone(),
        (Value::Map(old), Value::Map(new)) => {
            Value::map(new.entries().iter().map(|(key, value)| {
                (key.clone(), old.get(key).map_or_else(|| value.clone(), |old| share(old, value)))
            }))
        }
        _ => new.clone(),
    }
}
