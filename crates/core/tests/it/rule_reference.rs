//! Writes docs/rules.md from the rules and the overlays, and fails while the committed one is stale.

use std::{collections::BTreeMap, fmt::Write};

use stackform_core::{
    Catalog, Value,
    catalog::{Hint, Limit, Shape},
    rules::{self, Rule},
};

use crate::harness::checkout;

const INTRODUCTION: &str = "\
# Rules

<!-- Generated. To write it again: UPDATE_DOCS=1 cargo test -p stackform-core rule_reference -->

An **error** is something that Pulumi, the provider or the API refuses. A **warning** is accepted, or not
known to be refused, and is probably a mistake. An **info** is worth a line of help. `stackform explain CODE`
prints a rule with its examples as whole programs; here an example gives only the inputs that matter.

Rules judge a value after the provider's defaults, and say nothing of one that is known only at deploy
time. What rests on a config default is at most a warning, since a stack can override it, except for
`pulumi/config-retyped`. Open sets, such as regions, versions and machine types, are never checked against a
list. Nor is anything that needs the live service: quotas, permissions, admission webhooks, or what already exists.
";

const AREAS: [(&str, &str); 7] = [
    ("pulumi/", "Every program"),
    ("policy/", "Under a policy"),
    ("cpln/", "Control Plane"),
    ("gcp/", "Google's provider"),
    ("gke/", "GKE and VPC firewalls"),
    ("vmware/", "Anthos on VMware"),
    ("k8s/", "Kubernetes"),
];

#[test]
fn the_rule_reference_is_current() {
    let (file, current) = (checkout().join("docs/rules.md"), reference());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&file, &current).unwrap();
    }
    let committed = std::fs::read_to_string(file).unwrap_or_default();
    assert!(committed == current, "run: UPDATE_DOCS=1 cargo test -p stackform-core rule_reference");
}

fn reference() -> String {
    let limits = limits_by_code();
    let mut page = INTRODUCTION.to_owned();
    for (prefix, title) in AREAS {
        writeln!(page, "\n## {title}").unwrap();
        for rule in rules::all().filter(|rule| rule.code.starts_with(prefix)) {
            entry(&mut page, rule, limits.get(rule.code));
        }
    }
    assert_eq!(page.matches("\n### ").count(), rules::all().count(), "a rule is in no area");
    page
}

fn entry(page: &mut String, rule: &Rule, limits: Option<&Vec<String>>) {
    let types: Vec<_> =
        rule.applies_to.iter().filter_map(|token| token.rsplit(':').next()).collect();
    let mut types: Vec<_> = types.into_iter().filter(|name| !name.ends_with("Patch")).collect();
    types.dedup();
    let scope = if types.is_empty() { String::new() } else { format!(" on {}", types.join(", ")) };
    let explanation = rule.explanation.replace('<', "\\<").replace('*', "\\*").replace('$', "\\$");
    writeln!(page, "\n### {}\n\n**{}**{scope}. {explanation}\n", rule.code, rule.severity.name())
        .unwrap();
    if let Some(limits) = limits {
        writeln!(page, "{}\n", limits.join("\n")).unwrap();
    }
    if let Some(policy) = rules::example_policy(rule.code, true) {
        writeln!(page, "```yaml\n# The policy\n{policy}```\n").unwrap();
    }
    if let Some(stack) = rule.example_stack() {
        writeln!(page, "```yaml\n# The stack's file\n{stack}```\n").unwrap();
    }
    writeln!(
        page,
        "```yaml\n# Fails\n{}\n---\n# Passes\n{}\n```",
        rule.failing.trim_end(),
        rule.passing.trim_end()
    )
    .unwrap();
}

fn limits_by_code() -> BTreeMap<String, Vec<String>> {
    let (mut found, mut seen) = (BTreeMap::new(), Vec::new());
    for kind in Catalog::bundled().kinds() {
        collect(kind.input_shape(), &mut seen, &mut found);
    }
    found
}

fn collect(shape: Shape, seen: &mut Vec<String>, found: &mut BTreeMap<String, Vec<String>>) {
    let Some(object) = shape.object().filter(|object| !seen.contains(&object.token)) else {
        return;
    };
    seen.push(object.token.clone());
    for property in &object.properties {
        let (mut own, mut hint) = (shape.property(&property.name).unwrap().1, &property.hint);
        let mut name = property.name.to_string();
        note(&format!("`{name}`"), hint, found);
        while matches!(own, Shape::List(..) | Shape::Map(..)) {
            note(&format!("the keys of `{name}`"), hint.keys(), found);
            (own, hint, name) = (own.element(), hint.item(), name + "[]");
            note(&format!("`{name}`"), hint, found);
        }
        collect(own, seen, found);
    }
}

fn note(subject: &str, hint: &Hint, found: &mut BTreeMap<String, Vec<String>>) {
    for (code, limit) in &hint.limits {
        let (code, terms) = (rules::by_code(code).unwrap().code, terms(limit));
        let line = format!("- {subject}: {}", terms.join("; "));
        if !terms.is_empty() && !found.get(code).is_some_and(|lines| lines.contains(&line)) {
            found.entry(code.to_owned()).or_default().push(line);
        }
    }
}

fn terms(limit: &Limit) -> Vec<String> {
    let range = |low: Option<f64>, high: Option<f64>, unit: &str| match (low, high) {
        (Some(low), Some(high)) => Some(format!("{low} to {high}{unit}")),
        (Some(low), None) => Some(format!("at least {low}{unit}")),
        (None, high) => high.map(|high| format!("at most {high}{unit}")),
    };
    let size = |low: Option<usize>, high: Option<usize>, unit| {
        range(low.map(|n| n as f64), high.map(|n| n as f64), unit)
    };
    let listed = |lead: &str, values: Vec<String>| {
        (!values.is_empty()).then(|| format!("{lead} `{}`", values.join("`, `")))
    };
    let terms = [
        range(limit.min, limit.max, ""),
        size(limit.min_length, limit.max_length, " bytes"),
        size(limit.min_items, limit.max_items, " entries"),
        listed("one of", limit.choices.iter().map(|choice| choice.value.to_flow()).collect()),
        listed("not", limit.except.iter().map(|value| Value::to_flow(&value.0)).collect()),
        limit.pattern.as_ref().map(|pattern| format!("matches `{}`", pattern.source())),
        limit.not_pattern.as_ref().map(|pattern| format!("does not match `{}`", pattern.source())),
        limit.format.map(|format| format!("format: {format:?}")),
        size(limit.min_prefix.map(usize::from), limit.max_prefix.map(usize::from), " prefix bits"),
        listed("exactly one of", limit.exactly_one.clone()),
        listed("at most one of", limit.at_most_one.clone()),
        listed("at least one of", limit.at_least_one.clone()),
        listed("not along with", limit.conflicts.clone()),
        listed("only along with", limit.needs.clone()),
    ];
    let mut terms: Vec<_> = terms.into_iter().flatten().collect();
    if !terms.is_empty() {
        terms.extend(listed(
            "depending on",
            limit.when.iter().map(|one| one.path.clone()).collect(),
        ));
    }
    terms
}
