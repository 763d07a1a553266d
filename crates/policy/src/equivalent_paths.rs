//! Repeats a policy's entries for the places that would otherwise undo them.

use std::{collections::BTreeMap, sync::Arc};

use stackform_model::catalog::{Catalog, Kind};

use super::{Bound, FieldRule, PathPattern};
use crate::equivalents::{self, EquivalentPath};

/// The entries as they were written, by type and path.
type Written = BTreeMap<(String, String), Vec<FieldRule>>;

/// Each step also covers what the earlier ones added, such as a CronJob's init containers for an
/// entry on a Job's containers.
pub(super) fn add(entries: &mut Vec<Bound>, catalog: &Catalog) {
    let mut written = Written::new();
    for entry in entries.iter() {
        written.entry(key(&entry.kind, &entry.rule)).or_default().push(entry.rule.clone());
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

fn key(kind: &Kind, rule: &FieldRule) -> (String, String) {
    (kind.token.to_string(), rule.place.to_string())
}

fn in_other_types(entry: &Bound, catalog: &Catalog) -> Vec<(Arc<Kind>, EquivalentPath)> {
    let equivalents = equivalents::of_kind(&entry.kind, catalog);
    let equivalent_paths =
        equivalents.paths_in_other_types(&entry.kind.short, &entry.rule.place.to_string());
    equivalent_paths
        .into_iter()
        .filter_map(|(token, equivalent)| Some((catalog.resource(token)?, equivalent)))
        .collect()
}

fn in_same_type(entry: &Bound, catalog: &Catalog) -> Vec<(Arc<Kind>, EquivalentPath)> {
    let equivalents = equivalents::of_kind(&entry.kind, catalog);
    let path = entry.rule.place.to_string();
    let aliases = equivalents::aliases(equivalents, &path);
    let equivalent_paths = equivalents.equivalent_paths(&path).into_iter().chain(aliases);
    equivalent_paths.map(|equivalent| (entry.kind.clone(), equivalent)).collect()
}

/// `None` where the type has no such place.
fn repeated(
    entry: &Bound,
    kind: Arc<Kind>,
    equivalent: EquivalentPath,
    written: &Written,
) -> Option<Bound> {
    let entry = &entry.rule;
    let place = PathPattern::parse(&equivalent.path).ok()?;
    if !equivalent.is_virtual {
        place.shape(kind.input_shape(), "").ok()?;
    }
    let guard = equivalent.guard.or(entry.guard);
    let mut copy = FieldRule { place, guard, is_equivalent: true, ..entry.clone() };
    if equivalent.is_optional {
        (copy.required, copy.default) = (Some(false), None);
    }
    if equivalent.is_usual {
        (copy.forbidden, copy.hidden) = (false, false);
    }
    let own =
        written.get(&key(&kind, &copy)).into_iter().flatten().filter(|_| equivalent.is_separate);
    let is_as_wide =
        |own: &FieldRule| own.clause.stacks.is_empty() || own.clause.stacks == entry.clause.stacks;
    for own in own.filter(|own| own.may_replace(entry) && is_as_wide(own)) {
        copy.demand = copy.demand.yielding_to(&own.demand);
        copy.required = own.required.or(copy.required);
        copy.forbidden &= !own.demand.needs_a_value();
        copy.default.take_if(|_| own.binds() || own.default.is_some());
    }
    Some(Bound { kind, rule: copy })
}

/// The same entries for each other version of a kind that has the field.
fn in_other_versions(entries: &[Bound], catalog: &Catalog) -> Vec<Bound> {
    let mut inherited = Vec::new();
    for entry in
        entries.iter().filter(|entry| equivalents::has_variants(&entry.kind.token, catalog))
    {
        let versions = catalog
            .kinds_of(&entry.kind.package.name)
            .iter()
            .filter(|kind| equivalents::is_version_of(kind, &entry.kind, catalog));
        let having = versions.filter(|kind| entry.rule.place.shape(kind.input_shape(), "").is_ok());
        inherited.extend(having.map(|kind| Bound {
            kind: kind.clone(),
            rule: FieldRule { is_inherited: true, ..entry.rule.clone() },
        }));
    }
    inherited
}
