//! Rules judge what the provider will send, and nothing that is known only at deploy time.

use stackform_core::{Catalog, Design, Severity, rules};
use stackform_yaml::{Edit, Path, Value};

use super::{WORKLOAD, assert_clean, changed, codes, fixed, path};
use crate::harness::{assert_none, findings, open, starters};

#[test]
fn defaults_alone_get_a_workload_refused_in_five_ways_and_one_click_mends_each() {
    let gpu = "containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 1}\noptions.autoscaling.metric: rps";
    for (changes, code) in [
        ("options.autoscaling: {}", "cpln/metric-for-type"),
        ("options.autoscaling.metric: cpu", "cpln/capacity-ai-cpu"),
        (gpu, "cpln/gpu-capacity-ai"),
        ("containers[0].memory: 401Mi", "cpln/memory-ratio"),
        ("options.autoscaling: {metric: rps, minScale: 6}", "cpln/scale-order"),
    ] {
        let design = changed(WORKLOAD, changes);
        assert_eq!(codes(&design, Severity::Error), [code]);
        assert!(design.diagnostics()[0].message.contains("default"), "{:?}", findings(&design));
        assert_clean(&fixed(&design, code));
    }
}

#[test]
fn with_no_options_block_no_default_of_one_applies() {
    assert_clean(&changed(
        WORKLOAD,
        "containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 1}",
    ));
}

#[test]
fn an_override_inherits_nothing() {
    let design = changed(
        WORKLOAD,
        "options: {capacityAi: false, autoscaling: {metric: cpu, maxScale: 20}}\n\
        localOptions: [{location: aws-us-west-2, autoscaling: {metric: cpu, minScale: 10}}]",
    );
    assert_eq!(codes(&design, Severity::Error), ["cpln/capacity-ai-cpu", "cpln/scale-order"]);
}

#[test]
fn a_fault_that_rests_on_a_config_default_is_a_warning() {
    let design = changed(WORKLOAD, "config: {size: {default: 1Gi}}\ncontainers[0].memory: ${size}");
    assert_eq!(codes(&design, Severity::Warning), ["cpln/memory-ratio"]);
    assert!(!design.has_errors());
}

fn places(value: &Value, here: Path, all: &mut Vec<Path>) {
    match value {
        Value::List(items) => {
            items.iter().enumerate().for_each(|(index, item)| places(item, here.index(index), all))
        }
        Value::Map(map) => {
            map.entries().iter().for_each(|(key, item)| places(item, here.key(key.clone()), all))
        }
        _ => {}
    }
    all.push(here);
}

/// Makes each input below `start` unknown in turn, and lists the findings that this brings.
fn new_findings(design: &Design, start: &Path) -> Vec<String> {
    let mut all = Vec::new();
    places(design.document().root().at(start).unwrap(), start.clone(), &mut all);
    let is_old = |code| design.diagnostics().iter().any(|one| one.code == code);
    let mut found = Vec::new();
    for place in all {
        let unknown = design.apply(&[Edit::set(&place, "${fromTheStack}")]).unwrap();
        let new = unknown
            .diagnostics()
            .iter()
            .filter(|one| one.code.starts_with("cpln/") && !is_old(one.code));
        found.extend(new.map(|one| format!("{place} unknown: {} {}", one.code, one.message)));
    }
    found
}

#[test]
fn making_any_input_of_a_sound_design_unknown_brings_no_finding() {
    let catalog = Catalog::bundled();
    let examples = rules::all().filter(|rule| rule.code.starts_with("cpln/"));
    let mut texts: Vec<_> = examples.map(|rule| rule.passing_program(&catalog).unwrap()).collect();
    texts
        .extend(starters().into_iter().map(|(_, text)| text).filter(|text| text.contains("cpln:")));
    texts.sort();
    texts.dedup();
    let mut faults = Vec::new();
    for design in texts.iter().map(|text| open(text)) {
        for key in design.document().root().get("resources").unwrap().as_map().unwrap().keys() {
            faults.extend(new_findings(&design, &path("resources").key(key).key("properties")));
        }
    }
    faults.sort();
    faults.dedup();
    assert_none(&faults);
}

#[test]
fn a_fault_is_not_reported_once_a_value_that_it_needs_is_unknown() {
    for changes in [
        "{'containers[0].memory': 2Gi, 'containers[0].cpu': '${x}'}",
        "{'containers[0].memory': 1Gi, tags: '${x}'}",
        "options.autoscaling: {metric: rps, minScale: 9, maxScale: '${x}'}",
        "options: {capacityAi: '${x}', autoscaling: {metric: cpu}}",
        "{type: '${x}', options.autoscaling: {minScale: 0}}",
        "{type: serverless, 'containers[0].ports': '${x}'}",
        "identityLink: //gvc/${x}/identity/api",
    ] {
        assert_eq!(codes(&changed(WORKLOAD, changes), Severity::Error), [""; 0], "{changes}");
    }
}
