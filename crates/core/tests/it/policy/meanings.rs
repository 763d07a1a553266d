//! A policy compares what values mean, however they are spelled. The cases are in meanings.yaml.

use stackform_core::{Design, Value};

use super::under;
use crate::harness::{assert_none, checkout, findings, open};

fn list<'v>(parent: &'v Value, key: &str) -> &'v [Value] {
    parent.get(key).and_then(Value::as_list).unwrap_or_default()
}

/// A case is a resource's inputs, or under `resources` a whole design.
fn design(group: &Value, case: &Value) -> Design {
    let entries = list(group, "entries");
    let policy = Value::map([("version", 1.into()), ("fields", Value::list(entries.to_vec()))]);
    let token = group.get("type").or(entries[0].get("type")).unwrap();
    let resource = Value::map([("type", token.clone()), ("properties", case.clone())]);
    let alone = Value::map([("resources", Value::map([("r", resource)]))]);
    let program = if case.get("resources").is_some() { case } else { &alone };
    under(&policy.to_yaml(), &open(&program.to_yaml()))
}

#[test]
fn each_spelling_is_judged_by_its_meaning_and_each_fix_leaves_fewer_breaches() {
    let file = checkout().join("crates/core/tests/it/policy/meanings.yaml");
    let groups: Value = std::fs::read_to_string(file).unwrap().parse().unwrap();
    let mut faults = Vec::new();
    for group in groups.as_list().unwrap() {
        let entries = group.get("entries").unwrap().to_flow();
        for (key, should_breach) in [("breach", true), ("pass", false)] {
            for case in list(group, key) {
                let design = design(group, case);
                let count = design.breaches().count();
                if (count > 0) != should_breach {
                    let found = findings(&design).into_iter().filter(|one| one.contains("policy/"));
                    let found: Vec<_> = found.collect();
                    faults.push(format!("{entries}: {} should {key}: {found:?}", case.to_flow()));
                }
                for fix in design.breaches().flat_map(|breach| &breach.fixes) {
                    if design.apply(&fix.edits).unwrap().breaches().count() >= count {
                        faults.push(format!("{entries}: {} on {}", fix.title, case.to_flow()));
                    }
                }
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn a_breach_stands_at_the_field_that_causes_it_and_says_how() {
    let breaches = |entry: &str, inputs: &str| -> Vec<String> {
        let group = format!("entries: [{{{entry}, reason: Why.}}]").parse().unwrap();
        let design = design(&group, &inputs.parse().unwrap());
        let found = design.breaches().map(|one| format!("{}: {}", one.path, one.message));
        found.map(|line| line.replace("resources.r.properties.", "")).collect()
    };
    assert_eq!(
        breaches(
            "type: gcp:compute:Firewall, path: 'allows[*].ports', noneOf: ['3389']",
            "allows: [{protocol: tcp, ports: ['443', '3000-4000']}]"
        ),
        ["allows[0].ports[1]: Port must not include \"3389\". Why."]
    );
    assert_eq!(
        breaches(
            "type: gcp:container:NodePool, path: autoscaling.maxNodeCount, max: 4",
            "{location: europe-west1, autoscaling: {totalMaxNodeCount: 60}}"
        ),
        [
            "autoscaling.totalMaxNodeCount: Maximum per zone must be 4 or less. Maximum in total makes it 20. Why."
        ]
    );
}
