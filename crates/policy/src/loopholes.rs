//! The ways round a field's entry that do not go through the field: another type, an option, or a
//! document that Pulumi would read differently.

use stackform_model::{
    Diagnostic, Fix, actions,
    catalog::{Catalog, package_of},
    program::{Declaration, Expr, Field, Program, Role, Scope, part},
    words,
};
use stackform_yaml::{Edit, Path, Value};

use super::{
    FieldRule, PathPattern, Requirements, fields,
    rules::{IGNORED, NO_REASON, NOT_FIXED, TYPE, breach},
};
use crate::equivalents;

pub(super) fn why_refused(
    policy: &Requirements,
    token: &str,
    is_function: bool,
    catalog: &Catalog,
) -> Option<String> {
    let quoted = words::quoted(token);
    match &policy.types {
        _ if policy.lists(token) => None,
        Some(types) if is_function => {
            let is_package_listed =
                types.iter().any(|listed| package_of(listed) == package_of(token));
            (!is_package_listed)
                .then(|| format!("The policy allows no type of the package that {quoted} is in."))
        }
        Some(types) => {
            let allowed: Vec<Value> = types.iter().map(|one| one.as_str().into()).collect();
            let allowed =
                if types.is_empty() { "none".to_owned() } else { super::demand::listed(&allowed) };
            Some(format!("The policy does not allow the type {quoted}. It allows {allowed}."))
        }
        None if is_function => None,
        None => {
            let kind = catalog.resource(token);
            let own = || kind.iter().flat_map(|kind| policy.entries_for(kind));
            let mut binding = policy.entries.iter().filter(|one| one.binds() && !one.is_inherited);
            let evaded = binding.find(|entry| {
                !own().any(|one| !one.is_inherited || one.place == entry.place)
                    && equivalents::can_make(token, &entry.kind, catalog)
            })?;
            Some(format!(
                "{quoted} could make a {} whose {} the policy cannot check. Use that type, or have \
                this one listed in the policy's types.",
                evaded.kind.short, evaded.place
            ))
        }
    }
}

pub(super) fn in_declaration<'a>(
    policy: &Requirements,
    scope: &'a Scope<'a>,
    declaration: &'a Declaration,
    breaches: &mut Vec<Diagnostic>,
) {
    let catalog = scope.program().catalog();
    if policy.types.is_some() {
        lookups(policy, catalog, &declaration.value, &|| declaration.path.clone(), breaches);
    }
    if declaration.role != Role::Resource {
        return;
    }
    let token = declaration.token.as_deref().unwrap_or_default();
    if let Some(message) = why_refused(policy, token, false, catalog) {
        let remove = Fix::choice(
            format!("Delete {}", declaration.name),
            actions::delete(scope.names(), declaration),
        );
        let found = breach(&TYPE, declaration.part_path("type"), message);
        breaches.push(Diagnostic { fixes: vec![remove], ..found });
    }
    repeated_keys(&declaration.value, &declaration.path, breaches);
    for key in ["options", "get"] {
        repeated_keys(
            declaration.part(key).unwrap_or(&Value::Null),
            &declaration.part_path(key),
            breaches,
        );
    }
    ignored_changes(policy, scope, declaration, breaches);
}

/// A function can be called anywhere that a value stands.
fn lookups(
    policy: &Requirements,
    catalog: &Catalog,
    value: &Value,
    path: &dyn Fn() -> Path,
    breaches: &mut Vec<Diagnostic>,
) {
    if value.as_map().is_some()
        && let Expr::Invoke(call) = Expr::of(value)
    {
        let message = why_refused(policy, call.function().unwrap_or_default(), true, catalog);
        breaches.extend(message.map(|message| breach(&TYPE, path(), message)));
        repeated_keys(call.body, &path().key(call.key.clone()), breaches);
    }
    for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
        lookups(policy, catalog, item, &|| path().index(index), breaches);
    }
    for (key, entry) in value.as_map().map(|map| map.entries()).unwrap_or_default() {
        lookups(policy, catalog, entry, &|| path().key(key.clone()), breaches);
    }
}

/// Pulumi reads its own keys in any case, so of two spellings it may take the one not judged.
fn repeated_keys(value: &Value, path: &Path, breaches: &mut Vec<Diagnostic>) {
    let mut seen = std::collections::HashSet::new();
    for key in value.as_map().into_iter().flat_map(|map| map.keys()) {
        // Go's case folding takes the Kelvin sign for a k, and the long s for an s.
        let message = match seen.insert(key.to_ascii_lowercase()) {
            _ if key.contains(['\u{212a}', '\u{17f}']) => "is not spelled in plain letters",
            false => "is written twice, in different cases",
            true => continue,
        };
        let message = format!(
            "{} {message}, so the policy cannot tell what Pulumi will read.",
            words::quoted(key)
        );
        let fixes = vec![Fix::choice("Remove this one", [Edit::unset(&path.key(key))])];
        breaches.push(Diagnostic {
            on_key: true,
            fixes,
            ..breach(&NOT_FIXED, path.key(key), message)
        });
    }
}

fn ignored_changes<'a>(
    policy: &Requirements,
    scope: &'a Scope<'a>,
    resource: &'a Declaration,
    breaches: &mut Vec<Diagnostic>,
) {
    let Some(kind) = resource.kind.as_deref() else { return };
    let list = scope.whole(resource).field("options.ignoreChanges");
    if list.is_absent() || !fields::is_managed(resource) {
        return;
    }
    let inputs = scope.inputs(resource);
    let is_list = list.value().is_some_and(|value| value.as_list().is_some());
    for item in if is_list { list.children() } else { vec![list] } {
        // What cannot be read may cover anything.
        let ignored =
            item.text().and_then(|text| PathPattern::parse(text.trim_start_matches('.')).ok());
        let program = scope.program();
        let mut binding = policy.entries_for(kind).filter(|entry| {
            entry.binds()
                && (entry.is_for_stack_of(program) || entry.stack_without_file(program).is_some())
        });
        let covered = binding.find(|entry| {
            ignored.as_ref().is_none_or(|ignored| depends_on(entry, ignored, &inputs))
        });
        if let Some(entry) = covered {
            let message = format!(
                "Changes to {} cannot be ignored: the deployed value could differ from the one that \
                was checked. {}",
                entry.place,
                entry.reason.as_deref().unwrap_or(NO_REASON)
            );
            let fixes = item.written().map(|_| Fix::choice("Remove it", [item.clear()]));
            breaches.push(Diagnostic {
                fixes: fixes.into_iter().collect(),
                ..breach(&IGNORED, item.written_path(), message)
            });
        }
    }
}

/// Whether an entry's verdict on a resource rests on a place: its own, or a neighbour that decides
/// what its own means.
fn depends_on(entry: &FieldRule, place: &PathPattern, inputs: &Field) -> bool {
    let own = entry.place.to_string();
    let deciders = equivalents::of(inputs).deciders().iter().filter(|_| !entry.demand.is_empty());
    let paths =
        deciders.filter_map(|(part, neighbour)| equivalents::replaced(&own, part, neighbour));
    let mut places =
        paths.filter_map(|path| PathPattern::parse(&path).ok()).chain([entry.place.clone()]);
    let depth = entry.guard.map_or(0, |guard| guard.depth);
    let guarded =
        entry.place.steps().iter().take(depth).fold(vec![inputs.clone()], |fields, step| {
            fields.iter().flat_map(|field| fields::step(field, step)).collect()
        });
    places.any(|one| one.overlaps(place)) && guarded.iter().any(|field| entry.is_in_force(field))
}

/// What makes Pulumi deploy something other than this document's resources.
pub(super) fn in_document(program: &Program) -> Vec<Diagnostic> {
    let (root, mut breaches) = (program.root(), Vec::new());
    repeated_keys(root, &Path::root(), &mut breaches);
    let is_other_runtime = part(root, "runtime").is_some_and(|runtime| {
        let compiler = part(runtime, "options").and_then(|options| part(options, "compiler"));
        compiler.is_some() || part(runtime, "name").unwrap_or(runtime).as_str() != Some("yaml")
    });
    for key in ["runtime", "main", "components"] {
        if if key == "runtime" { is_other_runtime } else { part(root, key).is_some() } {
            let message = format!(
                "With this \"{key}\", Pulumi would deploy resources that the policy cannot check."
            );
            breaches.push(breach(&NOT_FIXED, program.section_path(key), message));
        }
    }
    breaches
}
