//! What is refused as a policy, and that a refusal never means no policy.

use stackform_core::{Catalog, Value, export};

use super::{breaches, fault, policy, under, workload};
use crate::harness::{assert_none, checkout};

#[test]
fn a_fault_is_refused_with_its_line_and_cause() {
    let whole = [
        ("", "Line 1: A policy starts with"),
        ("types: [cpln:Gvc]", "Line 1: A policy starts with"),
        ("version: 2", "must be 1, not 2"),
        ("version: '1'", "must be 1, not \"1\""),
        ("version: 1\ntypes: [a", "Line 2"),
        ("version: 1\nversion: 1", "Line 2"),
        ("version: 1\n---\ntypes: []", "A second YAML document"),
        (
            "version: 1\nfeilds: []",
            "Line 2: A policy has no key \"feilds\". Did you mean \"fields\"?",
        ),
        ("version: 1\ntypes:", "must be a list"),
        (
            "version: 1\ntypes:\n  - cpln:Gvc\n  - cpln:Worklod",
            "Line 4: The cpln provider has no type \"cpln:Worklod\". Did you mean \"cpln:Workload\"?",
        ),
        ("version: 1\ntypes: [clpn:Gvc]", "No loaded schema describes"),
        (
            "version: 1\nfields: [{type: gcp:pubsub:Topic, path: name, equals: a}]",
            "No loaded schema describes",
        ),
        ("version: 1\nfields: [gvc]", "must be a set of keys and values"),
        ("version: 1\nrules: {cpln/image-lates: error}", "Did you mean \"cpln/image-latest\"?"),
        ("version: 1\nrules: {cpln/image-latest: fatal}", "A severity is"),
        ("version: 1\nrules: {pulumi/required: off}", "cannot lower an error"),
        ("version: 1\nrules: {policy/value: warning}", "cannot lower an error"),
        ("version: 1\nrules: {pulumi/secret-literal: off}", "cannot be off"),
    ];
    let entries = [
        ("equals: a", "Line 3: An entry of \"fields\" needs a type, and a path or an option."),
        ("path: gvc, equal: a", "Did you mean \"equals\"?"),
        ("path: gvc, reason: Why not.", "asks for nothing"),
        ("path: gcv, equals: a", "no property \"gcv\". Did you mean \"gvc\"?"),
        ("path: properties.gvc, equals: a", "Leave that word out"),
        ("path: containers.image, equals: a", "Write containers[*] for its items"),
        ("path: 'options[*]', forbidden: true", "options is not a list"),
        ("path: 'containers[].image', equals: a", "Every item is [*]"),
        ("path: tags.a.b, equals: a", "A key with dots is written in brackets"),
        ("path: '', equals: a", "from 1 to 32 steps"),
        ("path: gvc, pattern: '('", "The pattern cannot be used"),
        ("path: gvc, pattern: '(a{1000}){1000}'", "The pattern cannot be used"),
        ("path: options, max: 3", "is for text or a number"),
        ("path: containers, max: 3", "is for text or a number"),
        ("path: options.timeoutSeconds, max: lots", "must be a number"),
        ("path: options.timeoutSeconds, max: .nan", "must be a number"),
        ("path: 'containers[*].memory', max: 2GB", "must be an amount"),
        ("path: options.timeoutSeconds, min: 3, max: 2", "no value could pass"),
        ("path: options.timeoutSeconds, max: 2, default: 3", "this value must be 2 or less"),
        ("path: options.debug, equals: 'no'", "must give true or false"),
        ("path: options, default: {debgu: true}", "Did you mean \"debug\"?"),
        ("path: gvc, equals: null", "must give text"),
        ("path: gvc, oneOf: []", "at least one value"),
        ("path: gvc, required: yes", "must be true or false"),
        ("path: gvc, required: true, forbidden: true", "cannot be required"),
    ];
    let rows = whole.map(|(text, cause)| (text.to_owned(), cause)).into_iter();
    let rows = rows.chain(entries.map(|(entry, cause)| (policy(entry), cause)));
    let wrong = rows.filter(|(text, cause)| !fault(text).contains(cause));
    assert_none(&wrong.map(|(text, _)| format!("{text}: {}", fault(&text))).collect::<Vec<_>>());
}

#[test]
fn a_broken_policy_stays_in_force_through_edits_and_lets_nothing_out() {
    let design = workload("").with_policy(Some("version: 1\ntypes: [cpln:Worklod]"));
    let design =
        design.with_text("name: other\nruntime: yaml\n").unwrap().with_catalog(&Catalog::bundled());
    assert_eq!(breaches(&design), ["unreadable "]);
    assert!(export::project(&design, export::Target::Yaml).is_err());
}

#[test]
fn the_frozen_first_version_gives_the_same_verdict() {
    let frozen = include_str!("../../fixtures/policy-version-1.yaml");
    assert_eq!(breaches(&under(frozen, &workload("tags: {example.com/owner: us}"))), [""; 0]);
    let changes = "{gvc: b, type: stateful, 'containers[0]': {name: main, image: 'nginx:latest', memory: 2Gi}, \
        options.autoscaling.maxScale: 21, firewallSpec.external.inboundAllowCidrs: [0.0.0.0/0], description: x, \
        supportDynamicTags: true, /resources.i: {type: cpln:Identity}}";
    let mut found = breaches(&under(frozen, &workload(changes)));
    found.sort();
    let expected = [
        "cpln/image-latest containers[0].image",
        "forbidden supportDynamicTags",
        "pattern containers[0].image",
        "pattern description",
        "range containers[0].memory",
        "range options.autoscaling.maxScale",
        "required tags[\"example.com/owner\"]",
        "type resources.i.type",
        "value firewallSpec.external.inboundAllowCidrs[0]",
        "value gvc",
        "value type",
    ];
    assert_eq!(found, expected);
}

/// The reader lists the keys that it takes when it meets one that is like none of them.
#[test]
fn the_json_schema_has_the_keys_and_severities_that_the_reader_takes() {
    let schema = std::fs::read_to_string(checkout().join("public/policy.schema.json")).unwrap();
    let schema: Value = schema.parse().unwrap();
    let at = |path: &str| schema.at(&path.parse().unwrap()).unwrap();
    for (text, place) in [
        ("version: 1\nzzzzzz: 1".into(), "properties"),
        (policy("zzzzzz: 1"), "definitions.field.properties"),
        ("version: 1\ncompanions: [{zzzzzz: 1}]".into(), "definitions.companion.properties"),
        ("version: 1\nwaivers: [{zzzzzz: 1}]".into(), "definitions.waiver.properties"),
    ] {
        let fault = fault(&text).replace(" and ", ", ");
        let taken: Vec<_> =
            fault.split_once("It takes ").unwrap().1.trim_end_matches('.').split(", ").collect();
        assert_eq!(at(place).as_map().unwrap().keys().collect::<Vec<_>>(), taken);
    }
    for severity in at("properties.rules.additionalProperties.enum").as_list().unwrap() {
        assert_eq!(
            fault(&format!("version: 1\nrules: {{cpln/image-latest: {}}}", severity.to_flow())),
            "none"
        );
    }
    let codes =
        regex_lite::Regex::new(at("properties.rules.propertyNames.pattern").as_str().unwrap())
            .unwrap();
    assert!(stackform_core::rules::all().all(|rule| codes.is_match(rule.code)));
    let samples = [("string", "'1'"), ("number", "1"), ("boolean", "true"), ("array", "['1']")];
    for (key, keyword) in at("definitions.field.properties").as_map().unwrap().entries() {
        let Some(types) = keyword.get("type").filter(|_| !["path", "option"].contains(&&**key))
        else {
            continue;
        };
        for (name, sample) in samples {
            let is_read =
                fault(&policy(&format!("path: tags.a, noneOf: [x], {key}: {sample}"))) == "none";
            assert_eq!(is_read, types.to_flow().contains(name), "{key}: {sample}");
        }
    }
}
