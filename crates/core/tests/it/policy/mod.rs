//! Policies: reading them, judging by them, and what they do to the form.

mod companions;
mod evasion;
mod extends;
mod form;
mod keywords;
mod linking;
mod many_types;
mod meanings;
mod options;
mod reading;
mod rollout;

use stackform_core::{Catalog, Design, Edit, Policy, Project, Stack, Value};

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

fn fault(text: &str) -> String {
    Policy::read(text, &Catalog::bundled())
        .map_or_else(|fault| fault.to_string(), |_| "none".into())
}

/// Rows of a policy after its version, and words of its fault.
fn assert_faults(rows: &[(&str, &str)]) {
    let faults = rows.iter().map(|(text, cause)| (fault(&format!("version: 1\n{text}")), cause));
    let wrong = faults.filter(|(fault, cause)| !fault.contains(**cause));
    let wrong = wrong.map(|(fault, cause)| format!("wanted {cause:?}: {fault}"));
    crate::harness::assert_none(&wrong.collect::<Vec<_>>());
}

/// A design with values set by path from its root. Null removes one.
fn edited(design: &Design, changes: &str) -> Design {
    let changes: Value = format!("{{{changes}}}").parse().unwrap();
    let edits = changes.as_map().unwrap().entries().iter().map(|(key, value)| {
        let place = path(key);
        if value.is_null() { Edit::unset(&place) } else { Edit::set(&place, value.clone()) }
    });
    design.apply(&edits.collect::<Vec<_>>()).unwrap()
}

/// The Deployment `web` with a Service, an autoscaler and a NetworkPolicy.
fn service() -> Design {
    open(include_str!("../../../../../catalog/starters/kubernetes-service.yaml"))
}

/// Rows of changes to a design under a policy, and its breaches as a code and a resource's key.
/// Each verdict is reached twice: by editing, which keeps what it can, and afresh.
fn assert_outcomes(design: &Design, rows: &[(&str, &str)]) {
    let wrong = rows.iter().filter_map(|(changes, expected)| {
        let design = edited(design, changes);
        let afresh = under(design.policy().unwrap().text(), &open(design.text()));
        assert_eq!(findings(&design), findings(&afresh), "{changes}");
        let found = design.breaches().map(|one| {
            format!("{} {}", &one.code["policy/".len()..], design.program().owner(&one.path).name)
        });
        (found.collect::<Vec<_>>().join(", ") != *expected)
            .then(|| format!("{changes} | wanted {expected:?}: {:#?}", messages(&design)))
    });
    crate::harness::assert_none(&wrong.collect::<Vec<_>>());
}

/// What the policy has to say, each after its severity.
fn messages(design: &Design) -> Vec<String> {
    let own = design.diagnostics().iter().filter(|one| one.code.starts_with("policy/"));
    own.map(|one| format!("{}: {}", one.severity.name(), one.message)).collect()
}

/// The breaches of a project that has these stacks' files, each as its stack and code.
fn in_stacks(design: &Design, stacks: &[(&str, &str)]) -> Vec<String> {
    let stacks = stacks.iter().map(|(name, text)| Stack::read(name, text, design.catalog()).into());
    let project = Project::new(design, stacks);
    let breaches = project.problems().into_iter().filter(|one| one.is_breach());
    breaches
        .map(|one| format!("{} {}", one.stack.map_or("-", Stack::name), one.diagnostic.code))
        .collect()
}
