//! `*` in a type, and the one entry for every kind that runs pods.

use stackform_core::{Catalog, Design, actions};

use super::{assert_faults, assert_outcomes, breaches, edited, messages, service, under, workload};
use crate::harness::{checkout, open};

fn entries(entry: &str) -> String {
    format!("version: 1\nfields: [{{{entry}}}]")
}

fn object(token: &str, properties: &str) -> String {
    format!("resources.a: {{type: '{token}', properties: {{{properties}}}}}")
}

#[test]
fn one_entry_binds_the_pod_of_each_kind_that_runs_one() {
    let policy =
        entries("type: 'kubernetes:pods', path: 'spec.containers[*].image', pattern: '^ours/'");
    let design = under(&policy, &open(Design::BLANK));
    for (pod, expected) in [
        ("spec: {containers: [{name: a, image: ours/a}]}", ""),
        ("spec: {containers: [{name: a, image: theirs/a}]}", "pattern a"),
        (
            "spec: {containers: [{name: a, image: ours/a}], initContainers: [{name: b, image: b}]}",
            "pattern a",
        ),
        ("spec: '${elsewhere.spec}'", "not-fixed a"),
    ] {
        let template = format!("spec: {{template: {{{pod}}}}}");
        let kinds = [
            ("apps/v1:Deployment", &*template),
            ("apps/v1:StatefulSet", &template),
            ("apps/v1:DaemonSet", &template),
            ("apps/v1:ReplicaSet", &template),
            ("core/v1:ReplicationController", &template),
            ("batch/v1:Job", &template),
            ("batch/v1:CronJob", &format!("spec: {{jobTemplate: {{{template}}}}}")),
            ("core/v1:Pod", pod),
            ("core/v1:POD", pod),
        ];
        for (kind, properties) in kinds {
            assert_outcomes(
                &design,
                &[(&object(&format!("kubernetes:{kind}"), properties), expected)],
            );
        }
    }
}

#[test]
fn what_could_run_pods_unchecked_is_refused_under_each_kind_of_entry() {
    for policy in [
        entries("type: 'kubernetes:pods', path: spec.hostNetwork, forbidden: true"),
        entries("type: 'kubernetes:pods', option: protect, equals: true"),
        entries("type: 'kubernetes:*', path: spec.hostNetwork, forbidden: true"),
        entries("type: 'kubernetes:*:Pod', path: spec.hostNetwork, forbidden: true"),
        "version: 1\ncompanions: [{type: 'kubernetes:pods', needs: 'kubernetes:networking.k8s.io/v1:NetworkPolicy'}]".into(),
    ] {
        let design = under(&policy, &open(Design::BLANK));
        for token in ["yaml/v2:ConfigGroup", "helm.sh/v3:Release", "core/v1:PodList", "core/v9:Pod"] {
            assert_outcomes(&design, &[(&object(&format!("kubernetes:{token}"), ""), "type a")]);
        }
        assert_outcomes(&design, &[(&object("kubernetes:core/v1:ConfigMap", ""), "")]);
        let patch = object("kubernetes:core/v1:PodPatch", "spec: {hostNetwork: true}");
        assert_eq!(edited(&design, &patch).breaches().count(), 1, "{policy}");
        let component = edited(&design, "components: {Web: {resources: {}}}");
        assert_eq!(breaches(&component), ["not-fixed components"]);
    }
}

#[test]
fn a_wildcard_binds_each_matching_type_that_has_the_field() {
    let policy = entries("type: 'gcp:*', path: labels.team, required: true");
    assert_outcomes(
        &under(&policy, &open(Design::BLANK)),
        &[
            (&object("gcp:storage:Bucket", "labels: {team: a}"), ""),
            (&object("gcp:storage:Bucket", ""), "required a"),
            (&object("gcp:storage/bucket:Bucket", ""), "required a"),
            (&object("gcp:compute:Address", ""), "required a"),
            (&object("gcp:compute:Network", ""), ""),
            (&object("cpln:Gvc", ""), ""),
            (&object("google-native:storage/v1:Bucket", ""), "type a"),
            (&object("gcp:nowhere:Unknown", ""), "type a"),
        ],
    );
}

#[test]
fn a_lone_star_is_every_package_and_refuses_a_type_that_it_cannot_look_into() {
    let policy = entries("type: '*', path: tags.team, required: true");
    let rows = [
        (&*object("cpln:Gvc", ""), "required a"),
        (&object("aws:s3:Bucket", ""), "required a"),
        (&object("aws:s3:Bucket", "tags: {team: a}"), ""),
        (&object("random:RandomPet", ""), ""),
        (&object("acme:index:Service", ""), "type a"),
        (&object("cpln:HelmRelease", ""), "type a"),
    ];
    assert_outcomes(&under(&policy, &open(Design::BLANK)), &rows);
    let listed = format!("{policy}\ntypes: ['*', cpln:HelmRelease]");
    assert_outcomes(
        &under(&listed, &open(Design::BLANK)),
        &[(rows[4].0, "type a"), (rows[5].0, "")],
    );
}

#[test]
fn a_namespace_is_asked_only_of_objects_that_have_one() {
    let policy = entries("type: 'kubernetes:*', path: metadata.namespace, equals: shop");
    assert_outcomes(
        &under(&policy, &service()),
        &[
            ("", ""),
            (&object("kubernetes:rbac.authorization.k8s.io/v1:ClusterRole", ""), ""),
            (&object("kubernetes:core/v1:Endpoints", "metadata: {namespace: other}"), "value a"),
            ("resources.web-service.properties.metadata.namespace: other", "value web-service"),
        ],
    );
}

#[test]
fn a_type_whose_field_has_another_shape_is_refused_and_not_passed_over() {
    let policy = entries("type: '*', path: tags, equals: {team: a}");
    let design = edited(&under(&policy, &open(Design::BLANK)), &object("gcp:compute:Instance", ""));
    let [message] = &messages(&design)[..] else { panic!("{:?}", messages(&design)) };
    assert!(message.starts_with("error: An entry of the policy does not fit"), "{message}");
}

#[test]
fn a_pattern_among_the_types_allows_them_and_excuses_nothing() {
    let limit = "fields: [{type: 'kubernetes:apps/v1:Deployment', path: spec.replicas, max: 10}]";
    assert_outcomes(
        &under(&format!("version: 1\ntypes: ['kubernetes:*']\n{limit}"), &service()),
        &[
            ("", ""),
            (&object("cpln:Gvc", ""), "type a"),
            (&object("kubernetes:yaml/v2:ConfigGroup", ""), "type a"),
            ("variables.a: {'fn::invoke': {function: 'cpln:getGvc'}}", "type a"),
        ],
    );
}

#[test]
fn a_new_resource_gets_a_wildcards_values() {
    let design = under(&entries("type: 'gcp:*', path: labels.team, equals: a"), &workload(""));
    for token in ["gcp:storage:Bucket", "gcp:compute:Address"] {
        let kind = design.catalog().resource(token).unwrap();
        let added = design.apply_guided(&actions::add(design.program(), &kind, "new").1).unwrap();
        assert!(
            added.text().contains("team: a") && breaches(&added).is_empty(),
            "{}",
            added.text()
        );
    }
}

/// As a page does, which starts with no catalog and fetches what the design asks for.
#[test]
fn fetching_what_is_missing_comes_to_the_same_verdict() {
    let file = |name: &str| {
        let (package, piece) = name.split_once('/').unwrap_or((name, ""));
        let platform = Catalog::default().platform_of(package).unwrap().name;
        let folder = checkout().join(format!("crates/platforms/{platform}/catalog/{package}"));
        if piece.is_empty() {
            return std::fs::read_to_string(folder.join("bundle.json")).unwrap();
        }
        let pieces = std::fs::read_to_string(folder.join("pieces.tsv")).unwrap();
        pieces.lines().find_map(|line| line.strip_prefix(&format!("{piece}\t"))).unwrap().to_owned()
    };
    let text = edited(&service(), &object("gcp:storage:Bucket", "location: US")).text().to_owned();
    for entry in [
        "type: 'gcp:stor*', path: location, equals: EU",
        "type: '*:Bucket', path: uniformBucketLevelAccess, required: true",
        "type: '*', path: labels.team, required: true",
        "type: 'kubernetes:pods', path: spec.hostname, required: true",
    ] {
        let mut catalog = Catalog::default();
        let mut design = Design::open(&text, &catalog).unwrap().with_policy(Some(&entries(entry)));
        while let [_, ..] = design.missing_providers()[..] {
            for name in design.missing_providers() {
                catalog.add_schema(&file(&name)).unwrap();
            }
            design = design.with_catalog(&catalog);
        }
        let expected = messages(&under(&entries(entry), &open(&text)));
        assert_eq!((expected.len(), &messages(&design)), (1, &expected), "{entry}");
    }
}

#[test]
fn an_entry_that_would_bind_nothing_is_refused() {
    assert_faults(&[
        ("types: ['clpn:*']", "Line 2: No loaded type matches \"clpn:*\""),
        ("fields: [{type: 'cpln:Wrok*', path: gvc, equals: a}]", "No loaded type matches"),
        (
            "fields: [{type: 'cpln:*', path: tgas.team, required: true}]",
            "has the field \"tgas.team\"",
        ),
        ("fields: [{type: 'cpln:*', path: gvc, equals: [a]}]", "must give text"),
        (
            "fields: [{type: 'kubernetes:pods', path: spec.template.spec, required: true}]",
            "spec has no property \"template\". For kubernetes:pods, write the path as it is in a Pod.",
        ),
    ]);
}
