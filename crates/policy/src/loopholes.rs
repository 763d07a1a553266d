//! The ways round a field's entry that do not go through the field: another type, an option, or a
//! document that Pulumi would read differently.

use stackform_model::{
    Diagnostic, Fix, Source, actions,
    program::{Declaration, Expr, Field, Program, Role, Scope, part, part_path},
    words,
};
use stackform_yaml::{Edit, Path, Value};

use super::{
    FieldRule, PathPattern, Requirements, fields,
    of_type::TypeRefusal,
    rules::{IGNORED, NOT_FIXED, TYPE, breach},
};
use crate::equivalents;

/// Of the reasons to refuse a type, the gravest.
fn refusal(
    refusals: &[TypeRefusal],
    program: &Program,
    declaration: &Declaration,
    path: &Path,
) -> Option<Diagnostic> {
    let graded = refusals.iter().map(|refusal| {
        let mut found = breach(&TYPE, path.clone(), refusal.message.clone());
        refusal.clause.grade(program, declaration, &mut found);
        found
    });
    graded.min_by_key(|found| found.severity)
}

pub(super) fn in_declaration<'a>(
    policy: &Requirements,
    scope: &'a Scope<'a>,
    declaration: &'a Declaration,
    breaches: &mut Vec<Diagnostic>,
) {
    let program = scope.program();
    if policy.files.iter().any(|file| file.types.is_some()) {
        let refuse = |token: &str, path: &Path| {
            refusal(&policy.refusals_of_function(token), program, declaration, path)
        };
        lookups(&refuse, &declaration.value, &|| declaration.path.clone(), breaches);
    }
    if declaration.role != Role::Resource {
        return;
    }
    let token = declaration.token.as_deref().unwrap_or_default();
    let path = declaration.part_path("type");
    if let Some(found) = refusal(&policy.of_type(token).refusals, program, declaration, &path) {
        let remove = Fix::choice(
            format!("Delete {}", declaration.name),
            actions::delete(scope.names(), declaration),
        );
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
    let options = declaration.part("options").unwrap_or(&Value::Null);
    if let Some(timeouts) = part(options, "customTimeouts") {
        let path = part_path(options, &declaration.part_path("options"), "customTimeouts");
        repeated_keys(timeouts, &path, breaches);
    }
    ignored_changes(policy, scope, declaration, breaches);
}

/// A function can be called anywhere that a value stands.
fn lookups(
    refuse: &dyn Fn(&str, &Path) -> Option<Diagnostic>,
    value: &Value,
    path: &dyn Fn() -> Path,
    breaches: &mut Vec<Diagnostic>,
) {
    if value.as_map().is_some()
        && let Expr::Invoke(call) = Expr::of(value)
    {
        breaches.extend(refuse(call.function().unwrap_or_default(), &path()));
        repeated_keys(call.body, &path().key(call.key.clone()), breaches);
    }
    for (index, item) in value.as_list().unwrap_or_default().iter().enumerate() {
        lookups(refuse, item, &|| path().index(index), breaches);
    }
    for (key, entry) in value.as_map().map(|map| map.entries()).unwrap_or_default() {
        lookups(refuse, entry, &|| path().key(key.clone()), breaches);
    }
}

/// Pulumi reads its own keys in any case, so of two spellings it may take the one not judged.
fn repeated_keys(value: &Value, path: &Path, breaches: &mut Vec<Diagnostic>) {
    let mut seen = stackform_yaml::IndexSet::default();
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
    let ignored = ignored_places(scope, resource);
    let Some(own) = policy.of_managed(resource).filter(|_| !ignored.is_empty()) else { return };
    let (program, inputs) = (scope.program(), scope.inputs(resource));
    for (item, place) in ignored {
        let covered = own.binding().filter(|entry| {
            let clause = &entry.clause;
            !entry.is_option
                && (clause.is_for_stack_of(program) || clause.stack_without_file(program).is_some())
                && place.as_ref().is_none_or(|place| depends_on(entry, place, &inputs))
        });
        let graded = covered.map(|entry| {
            let message = format!(
                "Changes to {} cannot be ignored: the deployed value could differ from the one that \
                was checked.",
                fields::name_below(&inputs, entry.place.steps())
            );
            let mut found = breach(&IGNORED, item.written_path(), message);
            found.fixes.extend(item.written().map(|_| Fix::choice("Remove it", [item.clear()])));
            entry.clause.grade(program, resource, &mut found);
            if !entry.clause.is_for_stack_of(program) {
                found.source = Some(Source { file: found.file, path: found.path.clone() });
            }
            found
        });
        breaches.extend(graded.min_by_key(|found| (found.severity, found.source.is_some())));
    }
}

/// Each item of `ignoreChanges`, with its path. One that cannot be read may cover anything.
fn ignored_places<'a>(
    scope: &'a Scope<'a>,
    resource: &'a Declaration,
) -> Vec<(Field<'a>, Option<PathPattern>)> {
    let list = scope.whole(resource).field("options.ignoreChanges");
    let is_list = list.is_absent() || list.value().is_some_and(|value| value.as_list().is_some());
    let with_place = |item: Field<'a>| {
        let place =
            item.text().and_then(|text| PathPattern::parse(text.trim_start_matches('.')).ok());
        (item, place)
    };
    if is_list { list.children() } else { vec![list] }.into_iter().map(with_place).collect()
}

/// Whether the deployed value of an input may differ from the one that is written.
pub(super) fn is_ignored(field: &Field) -> bool {
    let steps = field.input_steps().unwrap_or_default();
    let ignored = ignored_places(field.scope(), field.owner());
    ignored.iter().any(|(_, place)| place.as_ref().is_none_or(|place| place.overlaps_steps(steps)))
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
    let steps = entry.place.steps();
    let guarded = fields::reached(inputs, steps.get(..depth).unwrap_or(steps));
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
