//! How a later file, or a service that extends another, changes what came before. The rules are
//! those of compose-go's `override` package. Lists are joined here; their readers drop repeats.

use std::{collections::HashMap, sync::Arc};

use super::field::{Field, Shape, Tag};

/// Brings the fields that have two spellings into the one that can be merged by key.
pub(crate) fn normalise(service: &mut Field) {
    let Shape::Map(fields) = &mut service.shape else { return };
    for (key, field) in fields {
        match (&**key, &field.shape) {
            ("environment" | "labels" | "annotations" | "sysctls", _) => to_map(field, true),
            ("depends_on" | "networks", _) => to_map(field, false),
            ("deploy", _) => normalise(field),
            ("build", Shape::Scalar(_)) => {
                field.shape = Shape::Map(vec![("context".into(), field.clone())]);
            }
            ("env_file" | "tmpfs" | "dns" | "dns_search", Shape::Scalar(_)) => {
                field.shape = Shape::List(vec![field.clone()]);
            }
            _ => {}
        }
    }
}

fn to_map(field: &mut Field, has_values: bool) {
    let Shape::List(items) = &field.shape else { return };
    let mut entries = Vec::new();
    for item in items {
        let Some(text) = item.text() else {
            item.drop_with_warning(
                "Compose takes only text in this list. Put the whole item in quotes.",
            );
            continue;
        };
        let (name, shape) = match text.split_once('=').filter(|_| has_values) {
            Some((name, value)) => (name, Shape::Scalar(value)),
            None => (text.clone(), Shape::Null),
        };
        entries.push((item.settle(&name).into(), Field::new(item.at.clone(), shape)));
    }
    let mut unique = Vec::new();
    merge_entries(&mut unique, entries, true);
    field.shape = Shape::Map(unique);
}

pub(crate) fn merge(base: &mut Field, over: Field) {
    merge_field("", base, over);
}

fn merge_field(key: &str, base: &mut Field, over: Field) {
    let is_whole = over.tag == Tag::Override || matches!(key, "command" | "entrypoint" | "test");
    match (&mut base.shape, over.shape) {
        (Shape::Map(entries), Shape::Map(more)) if !is_whole => {
            base.also.extend(over.also.into_iter().chain([over.at]));
            // Among services and volumes, "test" or "labels" is only a name.
            let is_section = matches!(key, "services" | "volumes" | "networks" | "depends_on");
            if is_section {
                merge_named(entries, more);
            } else {
                merge_entries(entries, more, matches!(key, "environment" | "labels"));
            }
        }
        (Shape::List(items), Shape::List(more)) if !is_whole => {
            base.also.extend(over.also.into_iter().chain([over.at]));
            items.extend(more);
        }
        (_, Shape::Null) if !is_whole => {}
        (_, shape) => replace(base, Field { shape, ..over }),
    }
}

fn merge_named(entries: &mut Vec<(Arc<str>, Field)>, more: Vec<(Arc<str>, Field)>) {
    combine(entries, more, |_, base, over| merge_field("", base, over));
}

/// Where `are_values`, even an empty entry replaces the earlier one.
fn merge_entries(
    entries: &mut Vec<(Arc<str>, Field)>,
    more: Vec<(Arc<str>, Field)>,
    are_values: bool,
) {
    combine(
        entries,
        more,
        if are_values { |_, base, over| replace(base, over) } else { merge_field },
    );
}

fn combine(
    entries: &mut Vec<(Arc<str>, Field)>,
    more: Vec<(Arc<str>, Field)>,
    both: fn(&str, &mut Field, Field),
) {
    let mut positions: HashMap<Arc<str>, usize> =
        entries.iter().enumerate().map(|(position, (key, _))| (key.clone(), position)).collect();
    for (key, over) in more {
        match positions.get(&key).and_then(|&position| entries.get_mut(position)) {
            Some((_, base)) if over.tag == Tag::Reset => replace(base, over),
            Some((_, base)) if base.tag == Tag::Reset => replace(base, over),
            Some((_, base)) => both(&key, base, over),
            None => {
                positions.insert(key.clone(), entries.len());
                entries.push((key, over));
            }
        }
    }
}

fn replace(base: &mut Field, over: Field) {
    let verb = if over.tag == Tag::Reset { "resets" } else { "replaces" };
    base.leave_out_unless_used(&format!("{} {verb} it.", over.at.describe()));
    *base = over;
}

/// Takes out what `!reset` marks, once everything is merged.
pub(crate) fn remove_resets(field: &mut Field) {
    let stays = |child: &mut Field| {
        if child.tag == Tag::Reset {
            child.at.mark_used("It removes what came before it.");
        }
        remove_resets(child);
        child.tag != Tag::Reset
    };
    match &mut field.shape {
        Shape::Map(entries) => entries.retain_mut(|(_, child)| stays(child)),
        Shape::List(items) => items.retain_mut(stays),
        _ => {}
    }
}

/// Keeps the last of the items that share a key, in the place of the first.
pub(crate) fn last_of_each<T>(
    items: Vec<T>,
    key: impl Fn(&T) -> String,
    field: impl Fn(&T) -> &Field,
) -> Vec<T> {
    let (mut unique, mut positions) = (Vec::new(), HashMap::new());
    for item in items {
        let position = *positions.entry(key(&item)).or_insert(unique.len());
        match unique.get_mut(position) {
            Some(earlier) => {
                let reason = format!("{} replaces it.", field(&item).at.describe());
                field(earlier).leave_out_unless_used(&reason);
                *earlier = item;
            }
            None => unique.push(item),
        }
    }
    unique
}
