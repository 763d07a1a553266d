//! Repeats a policy's entries for the places that would otherwise undo them.

use std::{collections::HashMap, sync::Arc};

use stackform_model::catalog::{Catalog, Kind};

use super::{Entry, Place};
use crate::policy::equivalents::{self, Twin};

/// The entries as they were written, by type and path.
type Written = HashMap<(String, String), Vec<Entry>>;

/// Each step also covers what the earlier ones added, such as a CronJob's init containers for an
/// entry on a Job's containers.
pub(super) fn add(entries: &mut Vec<Entry>, catalog: &Catalog) {
    let mut written = Written::new();
    for entry in entries.iter() {
        written.entry(key(entry)).or_default().push(entry.clone());
    }
    for step in [in_other_types, in_same_type] {
        let found = entries.iter().flat_map(|entry| {
            let twins = step(entry, catalog).into_iter();
            twins.filter_map(|(kind, twin)| repeated(entry, kind, twin, &written))
        });
        entries.extend(found.collect::<Vec<_>>());
    }
    entries.extend(in_other_versions(entries, catalog));
}

fn key(entry: &Entry) -> (String, String) {
    (entry.kind.token.to_string(), entry.place.to_string())
}

fn in_other_types(entry: &Entry, catalog: &Catalog) -> Vec<(Arc<Kind>, Twin)> {
    let equivalents = equivalents::of_kind(&entry.kind, catalog);
    let twins = equivalents.twins_elsewhere(&entry.kind.short, &entry.place.to_string());
    twins.into_iter().filter_map(|(token, twin)| Some((catalog.resource(token)?, twin))).collect()
}

fn in_same_type(entry: &Entry, catalog: &Catalog) -> Vec<(Arc<Kind>, Twin)> {
    let equivalents = equivalents::of_kind(&entry.kind, catalog);
    let path = entry.place.to_string();
    let aliases = equivalents::aliases(equivalents, &path);
    let twins = equivalents.twins(&path).into_iter().chain(aliases);
    twins.map(|twin| (entry.kind.clone(), twin)).collect()
}

/// `None` where the type has no such place.
fn repeated(entry: &Entry, kind: Arc<Kind>, twin: Twin, written: &Written) -> Option<Entry> {
    let place = Place::parse(&twin.path).ok()?;
    if !twin.is_virtual {
        place.shape(kind.input_shape(), "").ok()?;
    }
    let guard = twin.guard.or(entry.guard);
    let mut copy = Entry { kind, place, guard, is_twin: true, ..entry.clone() };
    if twin.is_optional {
        (copy.required, copy.default) = (Some(false), None);
    }
    if twin.is_usual {
        (copy.forbidden, copy.hidden) = (false, false);
    }
    for own in written.get(&key(&copy)).into_iter().flatten().filter(|_| twin.is_separate) {
        copy.demand = copy.demand.yielding_to(&own.demand);
        copy.required = own.required.or(copy.required);
        copy.forbidden &= !own.demand.needs_a_value();
        copy.default.take_if(|_| own.binds() || own.default.is_some());
    }
    Some(copy)
}

/// The same entries for each other version of a kind that has the field.
fn in_other_versions(entries: &[Entry], catalog: &Catalog) -> Vec<Entry> {
    let mut inherited = Vec::new();
    for entry in entries {
        let versions =
            catalog.kinds().filter(|kind| equivalents::is_version_of(kind, &entry.kind, catalog));
        let having = versions.filter(|kind| entry.place.shape(kind.input_shape(), "").is_ok());
        inherited.extend(having.map(|kind| Entry {
            kind: kind.clone(),
            is_inherited: true,
            ..entry.clone()
        }));
    }
    inherited
}
