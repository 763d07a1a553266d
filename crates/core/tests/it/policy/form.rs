//! What a policy does to the form, and to whatever the form adds.

use stackform_core::{
    Design, Edit, Value, actions,
    form::{self, Control, InputKind, Node, View},
};

use super::{API, breaches, policy, under, workload};
use crate::harness::{drawn, findings, open, page_showing, path};

fn node(design: &Design, field: &str) -> Option<Node> {
    let place = path(&format!("{API}.{field}"));
    let page = page_showing(design, &place);
    let is_it = |node: &&Node| {
        node.path == place && !matches!(node.control, Control::Group | Control::Row(_))
    };
    drawn(&page.body).into_iter().find(is_it).cloned()
}

fn choices(design: &Design, field: &str) -> Vec<String> {
    let Control::Input(input) = node(design, field).unwrap().control else { panic!("{field}") };
    assert!(matches!(input.kind, InputKind::Select | InputKind::Tiles));
    input.choices.into_iter().map(|choice| choice.text).collect()
}

fn written(design: &Design, place: &str) -> Option<String> {
    design.document().root().at(&path(place)).map(Value::to_flow)
}

#[test]
fn a_fixed_field_is_locked_with_its_reason_and_a_wrong_value_has_a_fix() {
    let design = under(&policy("path: gvc, equals: team-b, reason: One each."), &workload(""));
    let gvc = node(&design, "gvc").unwrap();
    assert!(gvc.is_locked && !node(&design, "name").unwrap().is_locked);
    assert_eq!(gvc.terms.as_deref(), Some("One each."));
    assert_eq!(breaches(&design.apply(&gvc.problems[0].fixes[0].edits).unwrap()), [""; 0]);
}

#[test]
fn a_fixed_block_is_one_locked_box_and_its_fields_are_not_offered() {
    let design = under(
        &policy("path: firewallSpec, equals: {internal: {inboundAllowType: none}}"),
        &workload(""),
    );
    assert!(node(&design, "firewallSpec").unwrap().is_locked);
    assert!(node(&design, "firewallSpec.internal.inboundAllowType").is_none());
}

#[test]
fn choices_and_ranges_are_narrowed_and_a_needed_field_is_marked() {
    let entries = "path: type, noneOf: [vm, stateful]\npath: gvc, oneOf: [b, c]\n\
        path: options.timeoutSeconds, min: 2, max: 60\npath: description, required: true";
    let design = under(&policy(entries), &workload(""));
    assert_eq!(choices(&design, "type"), ["serverless", "standard", "cron"]);
    assert_eq!(choices(&design, "gvc"), ["b", "c", "team-a"], "the present value is always shown");
    assert_eq!(node(&design, "options.timeoutSeconds").unwrap().terms.unwrap(), "From 2 to 60.");
    assert!(node(&design, "description").unwrap().required);
    assert!(!form::admits(&design, &path(&format!("{API}.gvc")), "d"));
}

#[test]
fn what_is_asked_of_every_item_is_said_once() {
    let design =
        under(&policy("path: tags, noneOf: [x], reason: No x."), &workload("tags: {a: b}"));
    assert!(node(&design, "tags").unwrap().terms.unwrap().contains("Not \"x\"."));
    assert_eq!(node(&design, "tags.a").unwrap().terms, None);
}

#[test]
fn a_forbidden_field_is_offered_only_while_it_is_there_to_remove() {
    let entries = policy(
        "path: description, forbidden: true\npath: 'containers[*].gpuNvidia', forbidden: true",
    );
    let design = under(&entries, &workload(""));
    assert!(node(&design, "description").is_none());
    assert!(node(&under(&entries, &workload("description: x")), "description").is_some());
    let page = page_showing(&design, &path(&format!("{API}.containers[0].gpuCustom")));
    let offered =
        format!("{:?}", drawn(&page.body).iter().map(|node| &node.control).collect::<Vec<_>>());
    assert!(offered.contains("\"Custom\"") && !offered.contains("\"NVIDIA\""));
}

#[test]
fn a_hidden_field_is_in_neither_the_form_nor_search_and_its_breach_is_still_explained() {
    let entries = "path: firewallSpec, hidden: true\npath: tags.team, hidden: true\n\
        path: 'containers[*].ports[*].protocol', hidden: true\npath: gvc, equals: b, hidden: true";
    let design = under(&policy(entries), &workload("tags: {team: ours, tier: gold}"));
    for field in [
        "gvc",
        "tags.team",
        "containers[0].ports[0].protocol",
        "firewallSpec.internal.inboundAllowType",
    ] {
        assert!(
            node(&design, field).is_none() && node(&workload("tags.team: x"), field).is_some(),
            "{field}"
        );
    }
    assert!(node(&design, "tags.tier").is_some());
    for query in ["team-a", "ours", "Allowed callers"] {
        assert_eq!(form::search(&design, query), [], "{query}");
    }
    let page = form::page(&design, &design, &path("resources.api"), &View::default());
    assert!(page.tabs.iter().all(|tab| tab.title != "Firewall"));
    let shown: Vec<_> = drawn(&page.body).into_iter().flat_map(|node| &node.problems).collect();
    assert_eq!(shown[0].fixes[0].title, "Use b");
}

#[test]
fn a_new_resource_gets_the_defaults_and_what_the_provider_needs_beside_them() {
    let entries = "path: gvc, equals: team-a\npath: type, default: standard\n\
        path: options.autoscaling.maxScale, default: 3\npath: 'containers[*].image', default: 'ours/${x}:1'\n\
        path: 'containers[*].gpuNvidia.model', default: t4\npath: 'jobs[*].historyLimit', default: 1";
    let design = under(&policy(entries), &workload(""));
    let kind = design.catalog().resource("cpln:Workload").unwrap();
    let added = design.apply_guided(&actions::add(design.program(), &kind, "web").1).unwrap();
    let at = |field: &str| written(&added, &format!("resources.web.properties.{field}"));
    assert_eq!(at("gvc").unwrap(), "team-a");
    assert_eq!(at("type").unwrap(), "standard");
    assert_eq!(at("options.autoscaling.maxScale").unwrap(), "3");
    assert!(at("containers[0].image").unwrap().contains("ours/$${x}:1"));
    assert_eq!((at("containers[0].gpuNvidia"), at("jobs")), (None, None));
    assert!(!findings(&added).iter().any(|one| one.contains("metric")), "{:?}", findings(&added));
    assert_eq!(written(&added, "resources.api"), written(&design, "resources.api"));
}

#[test]
fn a_new_item_gets_the_defaults_and_no_other_edit_writes_any() {
    let entries = "path: 'containers[*].cpu', default: 100m\npath: 'containers[*].ports[*].protocol', default: tcp";
    let design = under(&policy(entries), &workload(""));
    let Control::Cards(cards) = node(&design, "containers").unwrap().control else { panic!() };
    let added = design.apply_guided(&[cards.addition.unwrap()]).unwrap();
    assert_eq!(written(&added, &format!("{API}.containers[1].cpu")).unwrap(), "100m");
    let typed = [Edit::set(&path(&format!("{API}.containers[0].ports[1].number")), 9000)];
    let typed = added.apply_guided(&typed).unwrap();
    assert_eq!(
        written(&typed, &format!("{API}.containers[0].ports")).unwrap(),
        "[{number: 8080}, {number: 9000, protocol: tcp}]"
    );
    assert_eq!(written(&typed, &format!("{API}.containers[0].cpu")), None);
}

#[test]
fn a_starter_keeps_its_own_values_and_references_where_the_policy_lets_it() {
    let text = policy(
        "path: gvc, equals: b\npath: type, default: standard\npath: description, default: Ours",
    ) + "  - {type: cpln:Gvc, path: name, equals: b}\n";
    let starter =
        workload("{gvc: '${g.name}', /resources.g: {type: cpln:Gvc, properties: {name: shop}}}");
    let adapted = under(&text, &starter).with_presets();
    assert_eq!(breaches(&adapted), [""; 0]);
    let at = |field: &str| written(&adapted, &format!("{API}.{field}")).unwrap();
    assert!(at("gvc").contains("${g.name}"));
    assert_eq!([at("type"), at("description")], ["serverless", "Ours"]);
}

#[test]
fn no_fix_writes_what_the_policy_refuses() {
    let offered = |design: &Design| -> Vec<String> {
        let others = design.diagnostics().iter().filter(|one| !one.code.starts_with("policy/"));
        others.flat_map(|one| &one.fixes).map(|fix| fix.title.clone()).collect()
    };
    let misspelt = workload("{type: standrad}");
    assert_eq!(offered(&misspelt), ["Use standard"]);
    let allowing = policy("path: type, oneOf: [standard, serverless]");
    assert_eq!(offered(&under(&allowing, &misspelt)), ["Use standard"]);
    assert_eq!(offered(&under(&policy("path: type, noneOf: [standard]"), &misspelt)), [""; 0]);

    let both = workload(
        "{'containers[0].readinessProbe': {httpGet: {path: /, port: 8080}, tcpSocket: {port: 8080}}}",
    );
    let required = policy("path: 'containers[*].readinessProbe.httpGet', required: true");
    assert_eq!(offered(&both).len(), 2);
    assert_eq!(offered(&under(&required, &both)), offered(&both)[..1]);
}

/// A design of one resource, with a policy's values for these entries of its type.
fn with_presets(token: &str, entries: &[&str], inputs: &str) -> Design {
    let entries = entries.iter().map(|entry| format!("{{type: '{token}', {entry}}}"));
    let policy = format!("version: 1\nfields: [{}]", entries.collect::<Vec<_>>().join(", "));
    let design = open(&format!("resources: {{r: {{type: '{token}', properties: {inputs}}}}}"));
    under(&policy, &design).with_presets()
}

#[test]
fn a_default_never_switches_autoscaling_off() {
    let options = |kind: &str, entries: &[&str]| {
        let inputs = format!(
            "{{name: api, gvc: shop, type: {kind}, containers: [{{name: main, image: 'api:1', ports: [{{number: 8080}}]}}]}}"
        );
        let design = with_presets("cpln:Workload", entries, &inputs);
        assert!(!design.has_errors(), "{:?}", findings(&design));
        written(&design, "resources.r.properties.options").unwrap_or_default()
    };
    let (scale, timeout) = (
        "path: options.autoscaling.maxScale, default: 3",
        "path: options.timeoutSeconds, default: 9",
    );
    let metric = "path: options.autoscaling.metric, oneOf: [memory], required: false";
    assert_eq!(options("standard", &[scale]), "{autoscaling: {maxScale: 3, metric: rps}}");
    assert_eq!(
        options("standard", &[scale, metric]),
        "{autoscaling: {maxScale: 3, metric: memory}}"
    );
    assert_eq!(
        options("standard", &[timeout, scale]),
        "{autoscaling: {maxScale: 3, metric: rps}, timeoutSeconds: 9}"
    );
    assert!(options("stateful", &[scale]).contains("metric: rps"));
    assert!(options("serverless", &[timeout]).contains("timeoutSeconds: 9"));
    assert_eq!([options("standard", &[timeout]), options("stateful", &[timeout])], ["", ""]);
}

#[test]
fn a_default_is_not_written_where_it_would_change_something_else() {
    let (pool, firewall) = ("gcp:container:NodePool", "gcp:compute:Firewall");
    let user = "path: 'spec.template.spec.containers[*].securityContext.runAsUser', default: 7";
    let pod = |own: &str| {
        format!("{{spec: {{template: {{spec: {{{own} containers: [{{name: a}}]}}}}}}}}")
    };
    for (token, entry, untouched, completed) in [
        (
            pool,
            "path: autoscaling.locationPolicy, default: ANY",
            "{nodeCount: 2}",
            "{autoscaling: {maxNodeCount: 2}}",
        ),
        (
            pool,
            "path: nodeConfig.diskSizeGb, default: 50",
            "{nodeConfig: {bootDisk: {sizeGb: 90}}}",
            "{name: a}",
        ),
        (firewall, "path: sourceRanges, default: [10.0.0.0/8]", "{sourceTags: [web]}", "{name: a}"),
        (
            "gcp:container:Cluster",
            "path: masterAuthorizedNetworksConfig.gcpPublicCidrsAccessEnabled, default: false",
            "{name: a}",
            "{masterAuthorizedNetworksConfig: {}}",
        ),
        ("kubernetes:apps/v1:Deployment", user, &pod("securityContext: {runAsUser: 9},"), &pod("")),
    ] {
        let inputs = |text| written(&with_presets(token, &[entry], text), "resources.r.properties");
        assert_eq!(inputs(untouched).unwrap(), untouched);
        assert_ne!(inputs(completed).unwrap(), completed);
    }
}

#[test]
fn no_fix_overwrites_config_and_the_user_is_not_locked_out_of_the_field() {
    let design = workload("{gvc: '${gvc}', description: '${gvc}', /config.gvc.default: team-a}");
    for entry in [
        "path: gvc, equals: team-a",
        "path: gvc, oneOf: [team-a, b]",
        "path: description, forbidden: true",
    ] {
        let design = under(&policy(entry), &design);
        let fixes: Vec<_> = design.breaches().map(|breach| breach.fixes.len()).collect();
        assert_eq!(fixes, [0], "{entry}");
        assert!(!node(&design, "gvc").unwrap().is_locked);
    }
}

#[test]
fn a_default_number_of_replicas_does_not_fight_an_autoscaler() {
    let design = open(
        "resources:
          web: {type: 'kubernetes:apps/v1:Deployment', properties: {metadata: {name: web}}}
          api: {type: 'kubernetes:apps/v1:Deployment', properties: {metadata: {name: api}}}
          scaler:
            type: kubernetes:autoscaling/v2:HorizontalPodAutoscaler
            properties: {spec: {maxReplicas: 4, scaleTargetRef: {kind: Deployment, name: web}}}",
    );
    let entry = "{type: 'kubernetes:apps/v1:Deployment', path: spec.replicas, default: 2}";
    let design = under(&format!("version: 1\nfields: [{entry}]"), &design).with_presets();
    let replicas = |name| written(&design, &format!("resources.{name}.properties.spec.replicas"));
    assert_eq!(["web", "api"].map(replicas), [None, Some("2".into())]);
}
