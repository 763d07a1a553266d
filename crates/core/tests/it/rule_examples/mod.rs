//! Every rule is tested by its own examples, on every type that it applies to.

mod other_types;

use std::{collections::HashSet, sync::Arc};

use stackform_core::{
    Catalog, Design, Diagnostic, Edit, Path, Severity, Stack, Value, catalog::Kind,
    import::recording::Recording, recording, report, rules, rules::Rule,
};

use crate::harness::{assert_none, findings, open, path, paths};

#[test]
fn every_failing_example_fails_and_its_fixes_mend_it_without_another_error() {
    assert_none(&on_every_type().filter_map(|rule| fault(&rule, failing)).collect::<Vec<_>>());
}

#[test]
fn every_passing_example_passes_with_no_error_at_all() {
    assert_none(&on_every_type().filter_map(|rule| fault(&rule, passing)).collect::<Vec<_>>());
}

#[test]
fn codes_are_unique_and_types_exist() {
    let (catalog, mut codes) = (Catalog::bundled(), HashSet::new());
    for rule in rules::all() {
        assert!(codes.insert(rule.code), "{} is used twice", rule.code);
        for token in rule.applies_to {
            let kind = catalog.resource(token).or_else(|| catalog.function(token));
            assert_eq!(
                kind.map(|kind| kind.short.clone()).as_deref(),
                Some(*token),
                "{}",
                rule.code
            );
        }
    }
}

#[test]
fn no_kubernetes_kind_is_left_out_of_the_rules_for_all_its_like() {
    let catalog = Catalog::bundled();
    let mut forgotten = Vec::new();
    let is_object = |kind: &&Arc<Kind>| kind.inputs.property("metadata").is_some();
    for kind in catalog.kinds_of("kubernetes").iter().filter(is_object) {
        let example = kind.overlay.example.clone().unwrap().0.to_flow();
        let mut models = vec!["k8s/labels", "k8s/string-type"];
        models.extend(example.contains("containers").then_some("k8s/mount"));
        models.extend(example.contains("accessModes").then_some("k8s/volume-claim"));
        models.extend((!kind.overlay.partial).then_some("k8s/name-taken"));
        models.retain(|code| !rules::by_code(code).unwrap().applies_to.contains(&&*kind.short));
        forgotten.extend(models.iter().map(|code| format!("{code} forgets {}", kind.short)));
    }
    assert_none(&forgotten);
}

/// Each value of each failing example becomes config in turn. No fix may then drop the reference,
/// unless it removes what every stack is refused or a whole resource that none needs. Nor may one
/// act on what only the default shows.
#[test]
fn no_fix_changes_what_another_stack_would_get() {
    let (catalog, mut faults, mut tried) = (Catalog::bundled(), Vec::new(), 0);
    for rule in rules::all().filter(|rule| !rule.applies_to.is_empty()) {
        let design = open(&rule.failing_program(&catalog).unwrap());
        let (root, inputs) = (design.document().root(), path("resources.example.properties"));
        for place in paths(root.at(&inputs).unwrap(), &inputs) {
            let value = root.at(&place).unwrap();
            if value.as_map().is_some()
                || value.as_list().is_some()
                || value.to_flow().contains('$')
            {
                continue;
            }
            let edits = [
                Edit::set(&path("config.perStack.default"), value.clone()),
                Edit::set(&place, "${perStack}"),
            ];
            let varied = design.apply(&edits).unwrap();
            tried += 1;
            faults.extend(overwriting_fixes(&varied, &place, rule.code));
        }
    }
    assert!(tried > 1000, "{tried}");
    assert_none(&faults);
}

fn overwriting_fixes(design: &Design, place: &Path, code: &str) -> Vec<String> {
    let mut faults = Vec::new();
    for found in design.diagnostics().iter().filter(|one| one.code == code) {
        for fix in &found.fixes {
            let fixed = design.apply(&fix.edits).unwrap();
            let only_removes = fix.edits.iter().all(|edit| matches!(edit, Edit::Unset { .. }));
            let is_gone = fixed.document().root().at(place).is_none_or(Value::is_null);
            let is_refused = found.severity == Severity::Error && (only_removes || is_gone);
            let is_deleted = fixed.document().root().at(&path("resources.example")).is_none();
            let is_kept = fixed.text().contains("${perStack}") || is_refused || is_deleted;
            if !is_kept || found.message.contains("rests on a config default") {
                faults.push(format!("{code}: \"{}\", with config at {place}", fix.title));
            }
        }
    }
    faults
}

pub fn on_every_type() -> impl Iterator<Item = Rule> {
    rules::all().flat_map(other_types::for_each_type)
}

fn fault(rule: &Rule, test: fn(&Rule, &Catalog) -> Result<(), String>) -> Option<String> {
    test(rule, &Catalog::bundled())
        .err()
        .map(|fault| format!("{} on {:?}: {fault}", rule.code, rule.applies_to))
}

fn failing(rule: &Rule, catalog: &Catalog) -> Result<(), String> {
    let design = match Design::open(&rule.failing_program(catalog)?, catalog) {
        Err(_) if rule.code == report::UNREADABLE => return Ok(()),
        Err(_) if rule.code == recording::INCOMPLETE => return has_gap(rule.failing, true),
        opened => opened.map_err(|refusal| refusal.to_string())?,
    };
    let design = as_given(&design, rule, true);
    let own = || design.diagnostics().iter().filter(|one| one.code == rule.code);
    if !own().any(|one| one.severity == rule.severity) {
        return Err(format!("does not fire; found {:?}", findings(&design)));
    }
    for diagnostic in own() {
        let message = diagnostic.message.to_lowercase();
        if ["invalid", "illegal", "please", "oops", "that is expected"]
            .iter()
            .any(|word| message.contains(word))
        {
            return Err(format!("the message must say what to do: {message}"));
        }
        for fix in &diagnostic.fixes {
            let fixed = design.apply_fix(fix).map_err(|error| format!("{}: {error}", fix.title))?;
            if fixed.diagnostics().contains(diagnostic) {
                return Err(format!("\"{}\" does not mend it", fix.title));
            }
            // This fix adds an empty entry to type in, as only the user knows the value.
            if rule.code == "policy/required" {
                continue;
            }
            // An example may hold several faults, and a fix answers only for its own.
            let is_new = |one: &&Diagnostic| {
                let mut earlier = design.diagnostics().iter().filter(|old| *old != diagnostic);
                !earlier.any(|old| old.code == one.code && old.severity == one.severity)
            };
            let mut errors =
                fixed.diagnostics().iter().filter(|one| one.severity == Severity::Error);
            if let Some(error) = errors.find(is_new) {
                return Err(format!("\"{}\" leaves {}: {}", fix.title, error.code, error.message));
            }
        }
    }
    Ok(())
}

fn passing(rule: &Rule, catalog: &Catalog) -> Result<(), String> {
    if rule.code == recording::INCOMPLETE {
        return has_gap(rule.passing, false);
    }
    let design = Design::open(&rule.passing_program(catalog)?, catalog)
        .map_err(|refusal| refusal.to_string())?;
    let design = as_given(&design, rule, false);
    let fires = design.diagnostics().iter().any(|one| one.code == rule.code);
    if fires || design.has_errors() { Err(format!("{:?}", findings(&design))) } else { Ok(()) }
}

/// Under the example's policy, and in its stack.
fn as_given(design: &Design, rule: &Rule, fails: bool) -> Design {
    let design = design.with_policy(rules::example_policy(rule.code, fails).as_deref());
    let Some(text) = rule.example_stack() else { return design };
    design.in_stack(&Stack::read("dev", text, design.catalog()).into(), None).unwrap()
}

fn has_gap(plan: &str, expected: bool) -> Result<(), String> {
    let gap = Recording::read("plan.json", plan).map_err(|refusal| refusal.to_string())?.gap();
    if gap.is_some() == expected { Ok(()) } else { Err(format!("{gap:?}")) }
}
