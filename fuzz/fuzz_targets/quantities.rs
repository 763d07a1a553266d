//! CPU, memory and durations, as Control Plane, Kubernetes and Compose each read them.
#![no_main]

use std::sync::LazyLock;

use regex_lite::Regex;
use stackform_core::{
    Design, Edit, Path, Value,
    import::{Options, Platform},
    insight::{VIEWS, capacity},
    program::text::escape,
};
use stackform_fuzz::{dice, errors, imported, open};

static DESIGN: LazyLock<Design> = LazyLock::new(|| {
    open(
        "resources:
  api:
    type: cpln:Workload
    properties: {name: api, gvc: shop, type: standard, containers: [{name: api, image: 'api:1'}]}
  pod:
    type: kubernetes:apps/v1:Deployment
    properties: {spec: {template: {spec: {containers: [{name: api, image: 'api:1'}]}}}}
",
    )
});

const PLACES: [&str; 3] = [
    "resources.api.properties.containers[0].cpu",
    "resources.api.properties.containers[0].memory",
    "resources.pod.properties.spec.template.spec.containers[0].resources.limits.memory",
];

static USUAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\d+(\.\d+)?([mkMGTPE]|[KMGTPE]i|[eE]\d)?$").unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut rng = dice(text);
    match PLACES.get(rng.usize(..=PLACES.len())) {
        Some(place) => in_design(&place.parse().unwrap(), text),
        None => in_compose(text, if rng.bool() { Platform::Cpln } else { Platform::Kubernetes }),
    }
});

fn in_design(path: &Path, text: &str) {
    let design = DESIGN.apply(&[Edit::set(path, &*escape(text))]).unwrap();
    capacity::of(&design, VIEWS);
    let faults: Vec<_> = errors(&design).filter(|one| one.path == *path).collect();
    if !text.is_ascii() {
        assert!(!faults.is_empty(), "taken for an amount");
    } else if USUAL.is_match(text) && path.to_string().contains("limits") {
        assert_eq!(faults.first(), None);
    }
    for fault in faults {
        for fix in &fault.fixes {
            let fixed = design.apply(&fix.edits).unwrap();
            let is_same = |one: &&_| *one == fault;
            assert_eq!(errors(&fixed).find(is_same), None, "{} changes nothing", fix.title);
        }
    }
}

fn in_compose(text: &str, to: Platform) {
    let amount = Value::from(text.replace('$', "$$")).to_flow();
    let compose = format!(
        "services:\n  web:\n    image: a:1\n    cpus: {amount}\n    mem_limit: {amount}\n    \
         stop_grace_period: {amount}\n    healthcheck:\n      test: 'true'\n      interval: {amount}\n"
    );
    let options = Options { to: Some(to), ..Options::default() };
    let design = imported(&[("compose.yaml", &compose)], &options).unwrap();
    let mistyped = errors(&design).find(|one| one.code.starts_with("pulumi/"));
    assert_eq!(mistyped, None, "{}", design.text());
    capacity::of(&design, VIEWS);
}
