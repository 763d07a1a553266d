//! Policies: reading them, judging by them, and what they do to the form.

mod evasion;
mod form;
mod keywords;
mod linking;
mod meanings;
mod reading;

use stackform_core::{Design, Edit, Value};

use crate::harness::{findings, open, path};

const WORKLOAD: &str = "\
name: shop
runtime: yaml
resources:
  api:
    type: cpln:Workload
    properties:
      name: api
      gvc: team-a
      type: serverless
      containers:
        - {name: main, image: 'registry.example.com/api:1', ports: [{number: 8080}]}
";

const API: &str = "resources.api.properties";

/// A policy with one entry for a workload on each line.
fn policy(entries: &str) -> String {
    let entries = entries.lines().map(|entry| format!("  - {{type: cpln:Workload, {entry}}}\n"));
    format!("version: 1\nfields:\n{}", entries.collect::<String>())
}

/// The workload with values set by path, below its properties unless the path starts with `/`.
fn workload(changes: &str) -> Design {
    let changes: Value = changes.parse().unwrap();
    let entries = changes.as_map().map(|map| map.entries()).unwrap_or_default();
    let edits = entries.iter().map(|(key, value)| {
        let place = key.strip_prefix('/').map_or_else(|| path(&format!("{API}.{key}")), path);
        if value.is_null() { Edit::unset(&place) } else { Edit::set(&place, value.clone()) }
    });
    open(WORKLOAD).apply(&edits.collect::<Vec<_>>()).unwrap()
}

fn under(policy: &str, design: &Design) -> Design {
    let design = design.with_policy(Some(policy));
    assert_eq!(design.policy().unwrap().fault(), None, "{policy}");
    design
}

/// Each breach as its code without `policy/`, and its path below the workload's properties.
fn breaches(design: &Design) -> Vec<String> {
    let breaches = design.breaches().map(|one| format!("{} {}", one.code, one.path));
    breaches.map(|one| one.replace("policy/", "").replace(&format!("{API}."), "")).collect()
}

/// Rows of entries, changes to the workload, and the breaches, joined by commas.
fn assert_verdicts(rows: &[(&str, &str, &str)]) {
    let wrong = rows.iter().filter_map(|(entries, changes, expected)| {
        let design = under(&policy(entries), &workload(changes));
        for breach in design.breaches() {
            for fix in &breach.fixes {
                let fixed = design.apply(&fix.edits).unwrap();
                assert!(
                    !fixed.diagnostics().contains(breach),
                    "{} does not mend {changes}",
                    fix.title
                );
            }
        }
        (breaches(&design).join(", ") != *expected).then(|| {
            format!("{entries} | {changes} | wanted {expected:?}: {:?}", findings(&design))
        })
    });
    crate::harness::assert_none(&wrong.collect::<Vec<_>>());
}
