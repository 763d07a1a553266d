//! The permissions that one design gives and another does not.

use stackform_check::secrets::{self, Level};
use stackform_model::{
    Design,
    program::{Field, Scope},
};
use stackform_yaml::{IndexMap, IndexSet};

use super::{
    fields::{level, shown},
    meaning::Side,
};
use crate::Platforms;

/// Each of `to` gets each of `rights` on each of `on`.
pub struct Grants<'a> {
    /// None for a role, which holds the rights itself.
    pub to: Option<Vec<Field<'a>>>,
    pub rights: Vec<Field<'a>>,
    /// What kind of thing it is on, in words. With no `on`, that is all there is to say.
    pub scope: String,
    pub on: Vec<Field<'a>>,
}

/// What one holder newly gets from one resource. No secret is here.
#[derive(Clone, Debug, PartialEq)]
pub struct Grant {
    /// The key of the resource that gives it.
    pub resource: String,
    pub to: String,
    pub rights: Vec<String>,
    pub scope: String,
    pub on: Vec<String>,
}

/// A value as it is compared, and as it is shown.
type Term = (String, String);

struct Entry {
    resource: String,
    scope: String,
    to: Vec<Term>,
    rights: Vec<Term>,
    on: Vec<Term>,
}

pub fn new_grants(old: &Design, new: &Design, platforms: Platforms) -> Vec<Grant> {
    let before = entries(old, platforms);
    let targets: Vec<IndexSet<_>> = before.iter().map(|one| keys(&one.on).collect()).collect();
    let mut held = IndexMap::<_, Vec<&IndexSet<&str>>>::default();
    for (entry, on) in before.iter().zip(&targets) {
        for to in keys(&entry.to) {
            for right in keys(&entry.rights) {
                held.entry((entry.scope.as_str(), to, right)).or_default().push(on);
            }
        }
    }
    let mut found = Vec::new();
    for entry in entries(new, platforms) {
        for (to, name) in &entry.to {
            let is_held = |right: &str, on: Option<&str>| {
                let mut sets =
                    held.get(&(entry.scope.as_str(), to.as_str(), right)).into_iter().flatten();
                sets.any(|set| set.is_empty() || on.is_some_and(|on| set.contains(on)))
            };
            let is_new = |right: &str| match entry.on.is_empty() {
                true => !is_held(right, None),
                false => keys(&entry.on).any(|on| !is_held(right, Some(on))),
            };
            let rights = shown_where(&entry.rights, &is_new);
            let is_new_target = |on: &str| keys(&entry.rights).any(|it| !is_held(it, Some(on)));
            if !rights.is_empty() {
                let (resource, scope) = (entry.resource.clone(), entry.scope.clone());
                let on = shown_where(&entry.on, &is_new_target);
                found.push(Grant { resource, to: name.clone(), rights, scope, on });
            }
        }
    }
    found
}

fn keys(terms: &[Term]) -> impl Iterator<Item = &str> {
    terms.iter().map(|(key, _)| key.as_str())
}

fn shown_where(terms: &[Term], test: &dyn Fn(&str) -> bool) -> Vec<String> {
    terms.iter().filter(|(key, _)| test(key)).map(|(_, text)| text.clone()).collect()
}

fn entries(design: &Design, platforms: Platforms) -> Vec<Entry> {
    let side = Side::new(design.program(), IndexMap::default());
    let term = |field: &Field| {
        let text = shown(field)?;
        let key = field.coerced_text().unwrap_or_else(|| side.meaning(field).text);
        Some(match level(&side, field) {
            Level::Harmless => (key, text),
            _ => (key, secrets::HIDDEN.to_owned()),
        })
    };
    let mut entries = Vec::new();
    for resource in design.program().managed() {
        let scope = Scope::new(design.program());
        side.steps.set(0);
        for grants in platforms.iter().flat_map(|views| (views.grants)(&scope.inputs(resource))) {
            let terms = |fields: Vec<Field>| fields.iter().filter_map(term).collect();
            let (resource, scope) = (resource.name.to_string(), grants.scope);
            let to = grants.to.map_or_else(|| vec![(resource.clone(), resource.clone())], terms);
            let (rights, on) = (terms(grants.rights), terms(grants.on));
            entries.push(Entry { resource, scope, to, rights, on });
        }
    }
    entries
}
