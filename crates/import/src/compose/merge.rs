//! How a later file, or a service that extends another, changes what came before. The rules are
//! those of compose-go's `override` package. Lists are joined here. Their readers drop an item that
//! a later one replaces, such as a mount with the same target.

use std::sync::Arc;

use stackform_yaml::{IndexMap, IndexSet};

use super::{
    field::{Field, Shape, Tag},
    text::Text,
};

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
            ("env_file" | "label_file" | "tmpfs" | "dns" | "dns_search", Shape::Scalar(_)) => {
                field.shape = Shape::List(vec![field.clone()]);
            }
            ("extra_hosts", Shape::Map(hosts)) => field.shape = Shape::List(host_list(hosts)),
            _ => {}
        }
    }
}

/// `{db: [a, b]}` as `[db=a, db=b]`.
fn host_list(hosts: &[(Arc<str>, Field)]) -> Vec<Field> {
    let mut list = Vec::new();
    for (host, addresses) in hosts {
        for address in addresses.items() {
            let mut item = address.clone();
            if let Some(address) = address.text() {
                let mut line = Text::from(&**host);
                line.push_char('=');
                line.append(address.clone());
                item.shape = Shape::Scalar(line);
            }
            list.push(item);
        }
    }
    list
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
    set_values(&mut unique, entries);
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
            match key {
                "environment" | "labels" | "annotations" | "sysctls" => set_values(entries, more),
                "depends_on" => {
                    combine(entries, more, |_, base, over| merge_dependency(base, over))
                }
                // Among services and volumes, "test" or "labels" is only a name.
                "services" | "volumes" | "networks" | "secrets" | "configs" => {
                    combine(entries, more, |_, base, over| merge(base, over));
                }
                _ => combine(entries, more, merge_field),
            }
        }
        (Shape::List(items), Shape::List(more)) if !is_whole => {
            base.also.extend(over.also.into_iter().chain([over.at]));
            append_new(items, more);
        }
        (_, Shape::Null) if !is_whole => {}
        (_, shape) => replace(base, Field { shape, ..over }),
    }
}

/// A dependency in the short form stands for the default condition, which replaces an earlier one.
fn merge_dependency(base: &mut Field, over: Field) {
    let is_short = over.is_null();
    if !is_short {
        return merge(base, over);
    }
    for replaced in ["condition", "required"].into_iter().filter_map(|key| base.take(key)) {
        replaced.leave_out(format!("{} replaces it.", over.at.describe()));
    }
    base.also.push(over.at);
}

/// Leaves out a text that the list has already.
fn append_new(items: &mut Vec<Field>, mut more: Vec<Field>) {
    let present: IndexSet<&Text> = items.iter().filter_map(Field::text).collect();
    more.retain(|item| {
        let is_repeat = item.text().is_some_and(|text| present.contains(text));
        if is_repeat {
            item.leave_out_unless_used("The list has it already.");
        }
        !is_repeat
    });
    items.extend(more);
}

/// Even an empty entry replaces the earlier one.
pub(super) fn set_values(entries: &mut Vec<(Arc<str>, Field)>, more: Vec<(Arc<str>, Field)>) {
    combine(entries, more, |_, base, over| replace(base, over));
}

fn combine(
    entries: &mut Vec<(Arc<str>, Field)>,
    more: Vec<(Arc<str>, Field)>,
    both: fn(&str, &mut Field, Field),
) {
    let mut positions: IndexMap<Arc<str>, usize> =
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

/// Takes out what `!reset` marks, and forgets `!override`: a tag acts on one merge alone.
pub(super) fn apply_tags(field: &mut Field) {
    let stays = |child: &mut Field| {
        if child.tag == Tag::Reset {
            child.at.mark_used("It removes what came before it.");
        }
        apply_tags(child);
        std::mem::replace(&mut child.tag, Tag::None) != Tag::Reset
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
    let (mut unique, mut positions) = (Vec::new(), IndexMap::default());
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
