//! `option` in place of `path`.

use stackform_core::{actions, form::Node};

use super::{
    assert_faults, assert_outcomes, breaches, edited, in_stacks, messages, policy, under, workload,
};
use crate::harness::{drawn, open, page_showing, path};

const PROTECT: &str = "option: protect, equals: true";

#[test]
fn an_option_is_judged_however_it_is_written() {
    assert_outcomes(
        &under(&policy(PROTECT), &workload("")),
        &[
            ("", "value api"),
            ("resources.api.options.protect: true", ""),
            ("resources.api.Options.Protect: true", ""),
            ("resources.api.options.protect: false", "value api"),
            ("resources.api.options: {protect: true, Protect: false}", "not-fixed api"),
            ("resources.api.options: {'<<': {protect: true}}", "value api"),
            ("resources.api.options.protect: '${on}', variables.on: true", ""),
            ("resources.api.options.protect: '${on}', config.on.default: true", "not-fixed api"),
            ("resources.api: {type: 'cpln:Workload', get: {id: a}}", ""),
            ("resources.api.options.protect: true, resources.a.type: 'cpln:HelmRelease'", "type a"),
        ],
    );
}

#[test]
fn an_option_is_judged_in_each_stack_that_the_entry_names() {
    let design = under(&policy(&format!("{PROTECT}, stacks: [prod]")), &workload(""));
    let design =
        edited(&design, "resources.api.options.protect: '${on}', config.on.default: false");
    let on = "config: {shop:on: true}";
    assert_eq!(in_stacks(&design, &[("dev", "{}"), ("prod", on)]), [""; 0]);
    assert_eq!(in_stacks(&design, &[("dev", on), ("prod", "{}")]), ["prod policy/value"]);
    assert_eq!(in_stacks(&design, &[("dev", on)]), ["- policy/value"]);
}

#[test]
fn ignoring_changes_is_a_breach_for_a_stack_with_no_file_too() {
    let design = workload("/resources.api.options.ignoreChanges: [gvc]");
    let design = under(&policy("path: gvc, equals: team-a, stacks: [prod]"), &design);
    assert_eq!(in_stacks(&design, &[("dev", "{}")]), ["- policy/ignored-change"]);
}

#[test]
fn a_star_reaches_types_with_no_schema_and_patches() {
    let policy = format!("version: 1\nfields: [{{type: '*', {PROTECT}}}]");
    assert_outcomes(
        &under(&policy, &workload("/resources.api.options.protect: true")),
        &[
            ("resources.a.type: 'acme:Queue'", "value a"),
            ("resources.a: {type: 'acme:Queue', options: {protect: true}}", ""),
            (
                "resources.a.type: 'kubernetes:autoscaling/v2:HorizontalPodAutoscalerPatch'",
                "value a",
            ),
        ],
    );
}

#[test]
fn what_a_parent_or_a_default_provider_passes_down_counts() {
    let parent = "resources.g: {type: 'cpln:Gvc', options: {retainOnDelete: true}}";
    for keyword in ["forbidden: true", "equals: false"] {
        let design = under(&policy(&format!("option: retainOnDelete, {keyword}")), &workload(""));
        assert_eq!(breaches(&edited(&design, parent)), [""; 0]);
        let child = edited(&design, &format!("{parent}, resources.api.options.parent: '${{g}}'"));
        assert!(messages(&child)[0].contains("It gets one from \"g\"."), "{:?}", messages(&child));
        let either = "resources.h.type: 'cpln:Gvc', resources.api.options.parent: {'fn::select': [1, ['${h}', '${g}']]}";
        assert_outcomes(&design, &[(&format!("{parent}, {either}"), "not-fixed api")]);
    }
    let provider = "resources.p.type: 'pulumi:providers:cpln'";
    assert_outcomes(
        &under(&policy("option: provider, forbidden: true"), &workload("")),
        &[
            (provider, ""),
            (&format!("{provider}, resources.api.options.provider: '${{p}}'"), "forbidden api"),
            (&format!("{provider}, resources.api.options.providers: ['${{p}}']"), "forbidden api"),
            (&format!("{provider}, resources.p.defaultProvider: true"), "forbidden api"),
        ],
    );
}

#[test]
fn the_form_locks_presets_and_hides_options() {
    let entries =
        format!("{PROTECT}, reason: Data lives here.\noption: retainOnDelete, hidden: true");
    let design = under(&policy(&entries), &workload(""));
    let node = |design, place: &str| -> Option<Node> {
        let page = page_showing(design, &path(place));
        drawn(&page.body).into_iter().rfind(|node| node.path == path(place)).cloned()
    };
    let protect = node(&design, "resources.api.options.protect").unwrap();
    assert!(protect.is_locked);
    assert_eq!(protect.terms.as_deref(), Some("Data lives here."));
    assert_eq!(breaches(&design.apply(&protect.problems[0].fixes[0].edits).unwrap()), [""; 0]);
    assert!(node(&design, "resources.api.options.retainOnDelete").is_none());
    assert!(!node(&design, "resources.api.options.deleteBeforeReplace").unwrap().is_locked);

    assert_eq!(breaches(&design.with_presets()), [""; 0]);
    let blank = under(&policy(&entries), &open(stackform_core::Design::BLANK));
    let kind = blank.catalog().resource("cpln:Workload").unwrap();
    let added = blank.apply_guided(&actions::add(blank.program(), &kind, "web").1).unwrap();
    assert!(added.text().contains("protect: true"), "{}", added.text());
}

#[test]
fn a_wrong_option_is_refused() {
    assert_faults(&[
        ("fields: [{type: 'cpln:Gvc', path: protect, equals: true}]", "write \"option: protect\""),
        (
            "fields: [{type: 'cpln:*', path: options.protect, equals: true}]",
            "write \"option: protect\"",
        ),
        ("fields: [{type: '*', option: protcet, equals: true}]", "Did you mean \"protect\"?"),
        ("fields: [{type: '*', option: options.protect, equals: true}]", "Leave that word out"),
        ("fields: [{type: '*', option: protect, equals: 'on'}]", "must give true or false"),
        ("fields: [{type: '*', option: protect, path: a, equals: true}]", "not both"),
        ("fields: [{type: '*', option: provider, equals: a}]", "takes only required"),
    ]);
}
