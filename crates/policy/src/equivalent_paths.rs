//! Repeats a policy's entries for the places that would otherwise undo them.

use std::{collections::HashMap, sync::Arc};

use stackform_model::catalog::{Catalog, Kind};

use super::{FieldRule, PathPattern};
use crate::equivalents::{self, EquivalentPath};

/// The entries as they were written, by type and path.
type Written = HashMap<(String, String), Vec<FieldRule>>;

/// Each step also covers what the earlier ones added, such as a CronJob's init containers for an
/// entry on a Job's containers.
pub(super) fn add(entries: &mut Vec<FieldRule>, catalog: &Catalog) {
    let mut written = Written::new();
    for entry in entries.iter() {
        written.entry(key(entry)).or_default().push(entry.clone());
    }
    for step in [in_other_types, in_same_type] {
        let found = entries.iter().flat_map(|entry| {
            let equivalent_paths = step(entry, catalog).into_iter();
            equivalent_paths
                .filter_map(|(kind, equivalent)| repeated(entry, kind, equivalent, &written))
        });
        entries.extend(found.collect::<Vec<_>>());
    }
    entries.extend(in_other_versions(entries, catalog));
}

fn key(entry: &FieldRule) -> (String, String) {
    (entry.kind.token.to_string(), entry.place.to_string())
}

fn in_other_types(entry: &FieldRule, catalog: &Catalog) -> Vec<(Arc<Kind>, EquivalentPath)> {
    let equivalents = equivalents::of_kind(&entry.kind, catalog);
    let equivalent_paths =
        equivalents.paths_in_other_types(&entry.kind.short, &entry.place.to_string());
    equivalent_paths
        .into_iter()
        .filter_map(|(token, equivalent)| Some((catalog.resource(token)?, equivalent)))
        .collect()
}

fn in_same_type(entry: &FieldRule, catalog: &Catalog) -> Vec<(Arc<Kind>, EquivalentPath)> {
    let equivalents = equivalents::of_kind(&entry.kind, catalog);
    let path = entry.place.to_string();
    let aliases = equivalents::aliases(equivalents, &path);
    let equivalent_paths = equivalents.equivalent_paths(&path).into_iter().chain(aliases);
    equivalent_paths.map(|equivalent| (entry.kind.clone(), equivalent)).collect()
}

/// `None` where the type has no such place.
fn repeated(
    entry: &FieldRule,
    kind: Arc<Kind>,
    equivalent: EquivalentPath,
    written: &Written,
) -> Option<FieldRule> {
    let place = PathPattern::parse(&equivalent.path).ok()?;
    if !equivalent.is_virtual {
        place.shape(kind.input_shape(), "").ok()?;
    }
    let guard = equivalent.guard.or(entry.guard);
    let mut copy = FieldRule { kind, place, guard, is_equivalent: true, ..entry.clone() };
    if equivalent.is_optional {
        (copy.required, copy.default) = (Some(false), None);
    }
    if equivalent.is_usual {
        (copy.forbidden, copy.hidden) = (false, false);
    }
    let own = written.get(&key(&copy)).into_iter().flatten().filter(|_| equivalent.is_separate);
    for own in own.filter(|own| own.stacks.is_empty() || own.stacks == entry.stacks) {
        copy.demand = copy.demand.yielding_to(&own.demand);
        copy.required = own.required.or(copy.required);
        copy.forbidden &= !own.demand.needs_a_value();
        copy.default.take_if(|_| own.binds() || own.default.is_some());
    }
    Some(copy)
}

/// The same entries for each other version of a kind that has the field.
fn in_other_versions(entries: &[FieldRule], catalog: &Catalog) -> Vec<FieldRule> {
    let mut inherited = Vec::new();
    for entry in entries {
        let versions = catalog
            .kinds_of(&entry.kind.package.name)
            .iter()
            .filter(|kind| equivalents::is_version_of(kind, &entry.kind, catalog));
        let having = versions.filter(|kind| entry.place.shape(kind.input_shape(), "").is_ok());
        inherited.extend(having.map(|kind| FieldRule {
            kind: kind.clone(),
            is_inherited: true,
            ..entry.clone()
        }));
    }
    inherited
}
