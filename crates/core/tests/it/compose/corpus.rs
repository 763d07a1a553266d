//! Real Compose files, on both routes.

use stackform_core::{
    Path,
    export::{self, Target},
};
use stackform_yaml::Document;

use super::*;
use crate::harness::{assert_none, corpus, paths};

fn each_import(mut check: impl FnMut(&Value, &Outcome) -> Vec<String>) {
    let mut faults = Vec::new();
    for (name, text) in corpus("compose") {
        let source = Document::parse(&text).unwrap();
        for to in BOTH {
            let found = check(source.root(), &project(&[(&name, &text)], to));
            faults.extend(found.into_iter().map(|fault| format!("{name} to {to:?}: {fault}")));
        }
    }
    assert_none(&faults);
}

/// The scalars below a value, as text.
fn scalars(value: &Value) -> Vec<(Path, String)> {
    let all = paths(value, &Path::root()).into_iter().chain([Path::root()]);
    let text = |path: Path| match value.at(&path)? {
        Value::List(_) | Value::Map(_) => None,
        Value::String(text) => Some((path, text.to_string())),
        other => Some((path, other.to_flow())),
    };
    all.filter_map(text).collect()
}

/// What `<<` brings in is reported where it takes effect.
fn without_merges(path: &Path) -> Path {
    path.segments().iter().filter(|segment| segment.as_key() != Some("<<")).cloned().collect()
}

#[test]
#[ignore = "needs the corpus"]
fn each_source_value_is_in_the_design_or_has_a_reason_in_the_report() {
    each_import(|source, outcome| {
        let entries: Vec<(Path, &Entry)> =
            outcome.report.entries.iter().map(|one| (path(&one.path), one)).collect();
        let fault = |(place, value): (Path, String)| {
            let merged = without_merges(&place);
            let is_overridden =
                merged != place && source.at(&Path::root().join(&merged.segments()[..3])).is_some();
            // A remark on a service as a whole accounts for none of its fields.
            let is_service = |own: &Path| own.len() <= 2 && own.starts_with(&path("services"));
            let mut covering = entries.iter().filter(|(own, entry)| {
                merged.starts_with(own) && entry.fate != Fate::Assumed && !is_service(own)
            });
            let is_accounted = covering.any(|(_, entry)| match entry.fate {
                Fate::Kept => holds(outcome, entry, &merged, &value),
                _ => !entry.reason.is_empty(),
            });
            (!is_accounted && !is_overridden).then(|| format!("{place} is nowhere"))
        };
        scalars(source).into_iter().filter_map(fault).collect()
    });
}

/// Whether the design has a kept value where the report says, or beside it for a list's items.
fn holds(outcome: &Outcome, entry: &Entry, place: &Path, value: &str) -> bool {
    let Some(mut to) = entry.to.as_deref().map(path) else { return false };
    let field = place.segments()[2].as_key().unwrap();
    if matches!(field, "command" | "entrypoint") {
        to = to.parent().unwrap();
    }
    let Some(written) = outcome.design.document().root().at(&to) else { return false };
    let written: String = scalars(written).into_iter().map(|(_, text)| text + " ").collect();
    // What is left of a value once its name, its source or its unit is set aside.
    let essence = match field {
        "environment" | "labels" if place.last().unwrap().as_index().is_some() => {
            value.split_once('=').unwrap().1
        }
        "volumes" if place.len() == 4 => value.split(':').nth(1).unwrap().trim_end_matches('/'),
        "healthcheck" | "stop_grace_period" => value.trim_end_matches('s'),
        "deploy" if value == "1.5G" => "1536Mi",
        _ => value,
    };
    let essence = essence.replace("$$", "$").replace('"', "");
    essence.split_whitespace().all(|word| written.replace("$${", "${").contains(word))
}

#[test]
#[ignore = "needs the corpus"]
fn each_design_exports() {
    each_import(|_, outcome| {
        // The Kotlin DSL has no SDK for Control Plane, and a manifest needs every config value.
        let is_program = |target: &Target| !target.is_manifest() && *target != Target::KotlinDsl;
        let targets = Target::ALL.into_iter().filter(is_program);
        let refusals = targets.filter_map(|target| export::project(&outcome.design, target).err());
        refusals.flatten().map(|refusal| refusal.to_string()).collect()
    });
}

#[test]
#[ignore = "needs the corpus"]
fn only_a_service_that_publishes_a_port_is_public() {
    each_import(|source, outcome| {
        let services = source.get("services").unwrap().as_map().unwrap().entries();
        let publishes = |key: &str| {
            let mut named =
                services.iter().filter(|(name, _)| key == &**name || key == format!("{name}-app"));
            let ports = named.next().and_then(|(_, service)| service.get("ports"));
            ports.is_some_and(|ports| {
                scalars(ports).iter().any(|(_, port)| !port.contains("127.0.0.1"))
            })
        };
        outcome
            .public()
            .into_iter()
            .filter(|key| !publishes(key))
            .map(|key| format!("{key} is public"))
            .collect()
    });
}
