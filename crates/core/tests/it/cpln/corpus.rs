//! Real manifests, entered as Pulumi resources.

use std::collections::BTreeMap;

use serde_json::Value;
use stackform_core::{
    Severity,
    export::{self, Target},
    json::Json,
};
use stackform_yaml::Document;

use super::from_native;
use crate::harness::{assert_none, corpus, open};

fn manifests(text: &str) -> Vec<Value> {
    let documents = Document::parse_all(text).unwrap();
    let filled = documents.iter().filter(|document| !document.root().is_null());
    filled
        .map(|document| serde_json::from_str(&Json(document.root().clone()).to_text()).unwrap())
        .collect()
}

/// Why the provider or the API does refuse a value, where it does.
fn proof(code: &str, written: &str) -> Option<&'static str> {
    let is_placeholder = ["$WORKLOAD_NAME", "${GVC}", "APP_GVC", "YOUR_GVC_HERE"]
        .iter()
        .any(|word| written.contains(word));
    match code {
        "cpln/rollout-stateful" => {
            Some("the API drops it, but WorkloadResourceValidator in the provider refuses it")
        }
        "cpln/name" if is_placeholder => {
            Some("a template's placeholder: NameValidator takes no capitals")
        }
        "cpln/identity-link" | "cpln/principal-link" if is_placeholder => {
            Some("a template's placeholder: ExpandLocalLink takes no capitals")
        }
        "cpln/env-reference" if is_placeholder => {
            Some("a template's placeholder: validSecretName takes no capitals")
        }
        _ => None,
    }
}

#[test]
fn real_manifests_have_no_false_error() {
    let mut faults = Vec::new();
    for (file, text) in corpus("cpln") {
        let design = open(&from_native::program(&manifests(&text), "${gvc}"));
        for error in design.diagnostics().iter().filter(|one| one.severity == Severity::Error) {
            let written = design
                .document()
                .root()
                .at(&error.path)
                .map(|value| value.to_flow())
                .unwrap_or_default();
            if proof(error.code, &written).is_none() {
                faults.push(format!(
                    "{file}: {} {} = {written:.80}: {}",
                    error.code, error.path, error.message
                ));
            }
        }
    }
    assert_none(&faults);
}

/// Each scalar by its path. Forms that the API takes for the same are made the same.
fn leaves(value: &Value, path: String, all: &mut BTreeMap<String, String>) {
    match value {
        Value::Object(entries) => {
            entries.iter().for_each(|(key, item)| leaves(item, format!("{path}.{key}"), all))
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let place = item["name"].as_str().map_or(index.to_string(), str::to_owned);
                leaves(item, format!("{path}[{place}]"), all);
            }
        }
        Value::String(text) => {
            let in_org = text.strip_prefix("/org/").and_then(|rest| rest.split_once('/'));
            all.insert(path, in_org.map_or(text.clone(), |(_, rest)| format!("//{rest}")));
        }
        other => drop(all.insert(path, other.to_string())),
    }
}

#[test]
fn real_manifests_come_back_from_a_round_trip() {
    // What the conversion writes down because the API would have chosen it.
    let settled = [
        ".gvc",
        ".spec.type",
        ".spec.defaultOptions.capacityAI",
        ".spec.defaultOptions.autoscaling.metric",
    ];
    let mut faults = Vec::new();
    for (file, text) in corpus("cpln") {
        let originals = manifests(&text);
        let project =
            export::project(&open(&from_native::program(&originals, "home")), Target::Cpln);
        let exported =
            manifests(project.unwrap_or_else(|refusals| panic!("{file}: {refusals:?}")).main());
        assert_eq!(exported.len(), originals.len(), "{file}");
        for (original, exported) in originals.iter().zip(&exported) {
            let (mut before, mut after) = Default::default();
            leaves(original, String::new(), &mut before);
            leaves(exported, String::new(), &mut after);
            before.remove(".origin");
            after.retain(|path, _| before.contains_key(path) || !settled.contains(&path.as_str()));
            let differing = before
                .keys()
                .chain(after.keys())
                .filter(|path| before.get(*path) != after.get(*path));
            faults.extend(differing.map(|path| {
                format!("{file}: {path}: {:?} became {:?}", before.get(path), after.get(path))
            }));
        }
    }
    assert_none(&faults);
}
