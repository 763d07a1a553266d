use serde_json::{Value, json};

use super::*;

fn schema() -> Value {
    let string = json!({"type": "string"});
    let probe = json!({"$ref": "#/types/demo:index/Probe:Probe"});
    let containers = json!({"type": "array", "items": {"$ref": "#/types/demo:index/Box:Box"}});
    json!({
        "name": "demo",
        "version": "1.0.0",
        "provider": {"inputProperties": {"org": string}},
        "resources": {
            "demo:index/app:App": {
                "inputProperties": {"name": string, "stackform": string, "containers": containers},
                "properties": {"name": string, "link": string},
            },
            "demo:batch/job:Job": {"inputProperties": {"cron": string, "containers": containers}},
        },
        "functions": {"demo:index/getApp:getApp": {"inputs": {"properties": {"name": string}}}},
        "types": {
            "demo:index/Box:Box": {"properties": {
                "env": {"type": "object", "additionalProperties": string},
                "live": probe,
                "ready": {"oneOf": [string, probe]},
            }},
            "demo:index/Probe:Probe": {"properties": {"period": string, "timeout": string}},
        },
    })
}

fn merged_text(files: &[&str]) -> Result<String> {
    let mut bundle = Bundle::parse(&schema().to_string())?;
    let mut overlays = Vec::new();
    for (name, text) in ["a.yaml", "b.yaml"].into_iter().zip(files) {
        overlays.extend(overlay::parse(name, text)?);
    }
    merge::merge(&mut bundle, &overlays)?;
    bundle.print()
}

fn merged(files: &[&str]) -> Value {
    serde_json::from_str(&merged_text(files).unwrap()).unwrap()
}

fn refusal(files: &[&str]) -> String {
    format!("{:#}", merged_text(files).unwrap_err())
}

fn hint<'a>(bundle: &'a Value, object: &str, property: &str) -> &'a Value {
    &bundle["types"][format!("demo:index/{object}:{object}")]["properties"][property]["stackform"]
}

#[test]
fn the_committed_bundles_hold_the_current_overlays() {
    if let Err(error) = check(Source::Bundle) {
        panic!("{error:#}");
    }
}

#[test]
fn a_hint_lands_on_the_type_that_its_path_reaches() {
    let bundle = merged(&["
type: demo:App
title: App
fields:
  name: {label: Name}
  link: {label: Link}
  containers[].{ready,live}.{timeout,period}: {unit: seconds}
  containers[].env[]: {max: 9}
"]);
    let app = &bundle["resources"]["demo:index/app:App"];
    assert_eq!(app["stackform"], json!({"title": "App"}));
    assert_eq!(app["inputProperties"]["name"]["stackform"], json!({"label": "Name", "order": 1}));
    assert_eq!(app["inputProperties"]["containers"]["stackform"], json!({"order": 2}));
    assert_eq!(app["properties"]["link"]["stackform"]["label"], "Link");
    assert_eq!(hint(&bundle, "Box", "live"), &json!({"order": 2}));
    assert_eq!(hint(&bundle, "Box", "env"), &json!({"item": {"max": 9}, "order": 3}));
    assert_eq!(hint(&bundle, "Probe", "period"), &json!({"unit": "seconds", "order": 2}));
}

#[test]
fn providers_functions_and_object_types_take_hints() {
    let bundle = merged(&["
{type: 'pulumi:providers:demo', fields: {org: {label: Org}}}
---
{type: 'demo:index:getApp', fields: {name: {label: App}}}
---
{type: '#/types/demo:Probe', fields: {period: {min: 1}}}
"]);
    assert_eq!(bundle["provider"]["inputProperties"]["org"]["stackform"]["label"], "Org");
    let inputs = &bundle["functions"]["demo:index/getApp:getApp"]["inputs"];
    assert_eq!(inputs["properties"]["name"]["stackform"]["label"], "App");
    assert_eq!(hint(&bundle, "Probe", "period")["min"], 1);
}

#[test]
fn hints_from_two_files_merge_key_by_key() {
    let bundle = merged(&[
        "{type: 'demo:App', fields: {'containers[].live.period': {min: 1, max: 9}}}",
        "{type: 'demo:batch:Job', fields: {'containers[].ready.period': {min: 1, unit: s}}}",
    ]);
    let expected = json!({"min": 1, "max": 9, "unit": "s", "order": 1});
    assert_eq!(hint(&bundle, "Probe", "period"), &expected);
}

#[test]
fn a_disagreement_names_both_files() {
    let message = refusal(&[
        "{type: 'demo:Probe', fields: {period: {min: 1}}}",
        "{type: 'demo:Probe', fields: {period: {min: 2}}}",
    ]);
    assert!(message.ends_with(r#"b.yaml: period: "min" is 2 here, but 1 in a.yaml."#), "{message}");
}

#[test]
fn every_wrong_path_is_reported_with_the_way_to_mend_it() {
    let message = refusal(&["
type: [demo:App, demo:Ap]
fields:
  containers[].live.perod:
  containers.env:
  name[]:
  name.first:
  'containers[].{env':
"]);
    for expected in [
        "no type demo:Ap. The closest is demo:App.",
        "has no property perod. The closest is period.",
        "Write containers[].",
        "name is not a list or a map.",
        "name has no fields.",
        "a brace is not closed",
    ] {
        assert!(message.contains(expected), "{expected}\n{message}");
    }
}

#[test]
fn one_of_several_types_must_have_a_path() {
    let bundle = merged(&["{type: ['demo:App', 'demo:batch:Job'], fields: {cron: {label: When}}}"]);
    let job = &bundle["resources"]["demo:batch/job:Job"];
    assert_eq!(job["inputProperties"]["cron"]["stackform"]["label"], "When");
    let message = refusal(&["{type: ['demo:App', 'demo:batch:Job'], fields: {schedule: {}}}"]);
    assert!(message.contains("has no property schedule"), "{message}");
}

#[test]
fn braces_nest() {
    assert_eq!(field_path::expand("a.{b, c.{d,e}}.f").unwrap(), ["a.b.f", "a.c.d.f", "a.c.e.f"]);
}

#[test]
fn merge_keys_chain_and_keep_the_written_order() {
    let text = merged_text(&["
x-time: &time {unit: s, min: 0}
x-short: &short {<<: *time, max: 9}
type: demo:Probe
fields:
  period: {<<: *short, min: 1, choices: {z: Last, a: First}}
"]);
    let expected = r#"{"unit":"s","min":1,"max":9,"choices":{"z":"Last","a":"First"},"order":1}"#;
    assert!(text.as_ref().unwrap().contains(expected), "{text:?}");
}

#[test]
fn stripping_undoes_a_merge_but_not_a_change_of_settings() {
    let text =
        merged_text(&["{type: 'demo:App', title: A, fields: {'containers[].env': {max: 1}}}"]);
    let strip = |version: &str| {
        let include = ["demo:index/app:App", "demo:batch/job:Job", "demo:index/getApp:getApp"];
        let settings = json!({"title": "", "sdk": "", "version": version, "include": include});
        Bundle::parse(text.as_ref().unwrap())?.stripped(&serde_json::from_value(settings)?)?.print()
    };
    assert_eq!(strip("1.0.0").unwrap(), merged_text(&[]).unwrap());
    assert!(strip("2.0.0").is_err());
}

/// The provider's published schema is a little older than the SDK, so the bundle may hold more.
#[test]
#[ignore = "needs the corpus"]
fn the_derived_cpln_schema_agrees_with_the_published_one() {
    let published = read(&places::checkout().join("../shared/corpus/schemas/cpln.json")).unwrap();
    let published: Value = serde_json::from_str(&published).unwrap();
    let bundle =
        read(&places::checkout().join("crates/platforms/cpln/catalog/cpln/bundle.json")).unwrap();
    let bundle: Value = serde_json::from_str(&bundle).unwrap();

    let mut compared = assert_covers(&bundle["provider"], &published["provider"], "provider");
    for table in ["resources", "functions", "types"] {
        for (token, entry) in bundle[table].as_object().unwrap() {
            if let Some(theirs) = published[table].get(token) {
                compared += assert_covers(entry, theirs, token);
            }
        }
    }
    assert!(compared > 1000, "only {compared} facts were compared");
}

/// Asserts that ours states each of their facts about shape, and counts those.
fn assert_covers(ours: &Value, theirs: &Value, place: &str) -> usize {
    let names = |list: &Value| -> std::collections::BTreeSet<String> {
        serde_json::from_value(list.clone()).unwrap_or_default()
    };
    for key in ["required", "requiredInputs"] {
        assert_eq!(names(&ours[key]), names(&theirs[key]), "{place} {key}");
    }
    for key in ["type", "$ref", "default", "plain"] {
        assert_eq!(ours[key], theirs[key], "{place} {key}");
    }
    let mut compared = 1;
    for key in ["items", "additionalProperties", "inputs", "outputs"] {
        if let Some(inner) = theirs.get(key) {
            compared += assert_covers(&ours[key], inner, place);
        }
    }
    for key in ["inputProperties", "properties"] {
        for (name, property) in theirs[key].as_object().into_iter().flatten() {
            compared += assert_covers(&ours[key][name], property, &format!("{place}.{name}"));
        }
    }
    compared
}
