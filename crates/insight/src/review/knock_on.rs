//! Changes that only follow from another resource's.

use stackform_model::program::{Expr, Program, Role, Scope};
use stackform_yaml::IndexMap;

use crate::changes::{Change, Effect, FieldChange};

/// By key: the resource whose own change reaches this one, however many lie between.
pub(super) fn causes(old: &Program, new: &Program, changes: &[Change]) -> IndexMap<String, String> {
    let of_resources = changes.iter().filter(|change| change.role == Role::Resource);
    let changed: IndexMap<_, _> = of_resources.map(|one| (one.name.as_str(), one)).collect();
    let mut origins: IndexMap<&str, &str> = IndexMap::default();
    let mut causes = IndexMap::default();
    for declaration in new.in_dependency_order() {
        let name = &*declaration.name;
        let mut roots = declaration.mentions.iter().map(|one| one.reference.root.as_str());
        let Some(change) = changed.get(name).filter(|_| declaration.role == Role::Resource) else {
            // A variable passes a change on.
            let origin = roots.find_map(|root| origins.get(root).copied());
            let passes_on = matches!(declaration.role, Role::Variable | Role::Lookup);
            origins.extend(origin.filter(|_| passes_on).map(|origin| (name, origin)));
            continue;
        };
        let scope = Scope::new(new);
        let follows = |field: &FieldChange| {
            let written = new.root().at(&scope.field(&field.path).written_path());
            let references = written.map(|it| Expr::of(it).references()).unwrap_or_default();
            references.iter().any(|reference| origins.contains_key(reference.root.as_str()))
        };
        let is_unedited = old.named(name).is_some_and(|before| before.value == declaration.value);
        let mut effective = change.fields.iter().filter(|field| field.effect != Effect::None);
        let origin = roots.find_map(|root| origins.get(root).copied());
        let origin = origin.filter(|_| is_unedited && effective.all(follows));
        causes.extend(origin.map(|origin| (name.to_owned(), origin.to_owned())));
        origins.insert(name, origin.unwrap_or(name));
    }
    causes
}
