//! A policy of several files, in which a team can only tighten.

use stackform_core::{
    Design,
    policy::{Resolver, dated},
    program::Scope,
};

use super::{API, assert_outcomes, breaches, edited, fault, messages, service, under, workload};
use crate::harness::{checkout, findings, path};

/// The first file with all that it extends. Each is given without its version.
fn resolved(files: &[(&str, &str)]) -> Result<String, String> {
    let (mut resolver, mut next) = (Resolver::default(), Some(files[0].0.to_owned()));
    while let Some(name) = next {
        let Some((_, text)) = files.iter().find(|(own, _)| *own == name) else {
            return Err(resolver.unreadable("it is not there").to_string());
        };
        resolver.give(&name, &name, &format!("version: 1\n{text}")).map_err(|it| it.to_string())?;
        next = resolver.wanted().map(|parent| parent.reference.to_owned());
    }
    Ok(dated(&resolver.finish(), &"2027-01-01".parse().unwrap()))
}

fn team(org: &str, team: &str) -> String {
    resolved(&[("team.yaml", &format!("extends: org.yaml\n{team}")), ("org.yaml", org)]).unwrap()
}

fn entry(keys: &str) -> String {
    format!("fields: [{{type: cpln:Workload, {keys}}}]")
}

#[test]
fn every_file_holds_and_a_breach_names_the_one_that_it_comes_from() {
    let limit = |most: u8| entry(&format!("path: options.timeoutSeconds, max: {most}"));
    let judged = |own, seconds: u8| {
        let design = workload(&format!("options.timeoutSeconds: {seconds}"));
        messages(&under(&team(&limit(20), &limit(own)), &design))
    };
    assert_eq!(judged(10, 10), [""; 0]);
    let [tightened] = &judged(10, 15)[..] else { panic!() };
    assert!(tightened.ends_with("10 or less. This is your platform team's policy."), "{tightened}");
    let [kept] = &judged(50, 30)[..] else { panic!() };
    assert!(kept.ends_with("20 or less. This comes from org.yaml."), "{kept}");
}

#[test]
fn nothing_that_a_team_writes_lifts_an_entry_or_its_lock() {
    let org = entry("path: description, equals: ours");
    for own in
        ["required: false", "hidden: true", "default: theirs", "equals: ours, severity: info"]
    {
        let design =
            under(&team(&org, &entry(&format!("path: description, {own}"))), &workload(""));
        assert_eq!(breaches(&design), ["value description"], "{own}");
        let scope = Scope::new(design.program());
        assert!(scope.field(&path(&format!("{API}.description"))).policy().is_locked(), "{own}");
        assert_eq!(breaches(&design.with_presets()), [""; 0], "{own}");
    }
}

#[test]
fn an_entry_for_another_spelling_replaces_only_one_of_its_own_file_that_is_no_graver() {
    let limit = |list: &str, keys: &str| {
        let place = format!("spec.template.spec.{list}[*].resources.limits.memory");
        format!("  - {{type: 'kubernetes:apps/v1:Deployment', path: '{place}', {keys}}}\n")
    };
    let strict = format!("fields:\n{}", limit("containers", "max: 1Gi"));
    let design = edited(
        &service(),
        "resources.web.properties.spec.template.spec.initContainers: \
        [{name: a, image: 'a:1', resources: {limits: {memory: 2Gi}}}]",
    );
    let count = |policy: &str| under(policy, &design).breaches().count();
    let wider = limit("initContainers", "max: 4Gi");
    assert_eq!(count(&format!("version: 1\n{strict}{wider}")), 0);
    assert_eq!(count(&team(&strict, &format!("fields:\n{wider}"))), 1);
    let advice = limit("initContainers", "max: 4Gi, severity: warning");
    assert_eq!(count(&format!("version: 1\n{strict}{advice}")), 1);
}

#[test]
fn an_entry_on_a_field_that_widens_a_list_excuses_it_only_in_the_same_file() {
    let add = "{type: 'kubernetes:pods', path: 'spec.containers[*].securityContext.capabilities.add', oneOf: [CHOWN]}";
    let free = "{type: 'kubernetes:pods', path: 'spec.containers[*].securityContext.privileged', oneOf: [true, false]}";
    let design = edited(
        &service(),
        "'resources.web.properties.spec.template.spec.containers[0].securityContext': {privileged: true}",
    );
    let count = |policy: &str| under(policy, &design).breaches().count();
    assert_eq!(count(&format!("version: 1\nfields: [{add}, {free}]")), 0);
    assert_eq!(count(&team(&format!("fields: [{add}]"), &format!("fields: [{free}]"))), 1);
}

#[test]
fn a_type_must_be_allowed_by_each_file() {
    let policy = team("types: [cpln:Workload, cpln:Gvc]", "types: [cpln:Workload, cpln:Secret]");
    let design = under(&policy, &workload(""));
    assert_outcomes(
        &design,
        &[
            ("", ""),
            ("resources.a.type: 'cpln:Gvc'", "type a"),
            ("resources.a.type: 'cpln:Secret'", "type a"),
        ],
    );
    let allows = |token| design.policy().unwrap().allows(token, false, design.catalog());
    assert_eq!(["cpln:Workload", "cpln:Gvc", "cpln:Secret"].map(allows), [true, false, false]);
}

#[test]
fn a_team_cannot_list_waive_or_limit_its_way_to_raw_manifests() {
    let group = "kubernetes:yaml/v2:ConfigGroup";
    let org = "fields: [{type: 'kubernetes:apps/v1:Deployment', path: spec.replicas, max: 10}]";
    for own in [
        format!("types: ['*', '{group}']"),
        format!("fields: [{{type: '{group}', path: skipAwait, noneOf: [true]}}]"),
        format!(
            "waivers: [{{type: '{group}', project: kubernetes-service, until: 2030-01-01, reason: Why not.}}]"
        ),
    ] {
        let design = under(&team(org, &own), &service());
        assert_outcomes(&design, &[(&format!("resources.raw.type: '{group}'"), "type raw")]);
    }
}

#[test]
fn a_rule_gets_the_gravest_severity_and_a_second_parent_cannot_lower_it() {
    let severity = |policy: &str| {
        let design: Design = under(policy, &workload("'containers[0].image': 'nginx:latest'"));
        let found = findings(&design).into_iter().find(|one| one.contains("image-latest"));
        found.map_or("off".to_owned(), |one| one.split(' ').next().unwrap().to_owned())
    };
    let rule = |grade: &str| format!("rules: {{cpln/image-latest: {grade}}}");
    assert_eq!(severity(&team(&rule("off"), "")), "off");
    assert_eq!(severity(&team(&rule("off"), &rule("info"))), "info");
    assert_eq!(severity(&team("", &rule("error"))), "error");
    for (org, expected) in [(rule("error"), "error"), (String::new(), "warning")] {
        let files = [("team", "extends: [org, quiet]"), ("org", &org), ("quiet", &rule("off"))];
        assert_eq!(severity(&resolved(&files).unwrap()), expected);
    }
}

#[test]
fn a_teams_default_replaces_its_parents_unless_that_would_be_a_breach() {
    let preset = |own: &str| {
        let org = entry("path: options.timeoutSeconds, max: 20, default: 15");
        let policy = team(&org, &entry(&format!("path: options.timeoutSeconds, {own}")));
        let design = under(&policy, &workload("options: {debug: false}")).with_presets();
        let place = path(&format!("{API}.options.timeoutSeconds"));
        design.document().root().at(&place).and_then(|value| value.as_f64())
    };
    assert_eq!(["default: 8", "default: 30", "max: 10"].map(preset), [Some(8.0), Some(15.0), None]);
}

#[test]
fn an_attempt_to_loosen_is_refused_with_its_file_line_and_cause() {
    let org = format!(
        "types: [cpln:Workload]\nrules: {{cpln/image-latest: error}}\n{}",
        entry("id: home, path: gvc, equals: team-a")
    );
    let waiver =
        |of: &str| format!("waivers: [{{{of}, project: shop, until: 2030-01-01, reason: No.}}]");
    for (own, cause) in [
        (
            "rules: {cpln/image-latest: warning}".into(),
            "cpln/image-latest is an error under org.yaml",
        ),
        (
            "rules: {pulumi/secret-literal: info}".into(),
            "pulumi/secret-literal is a warning under org.yaml",
        ),
        (entry("path: gvc, equals: team-b"), "Under org.yaml, this field must be \"team-a\""),
        (waiver("entry: home"), "\"home\" comes from org.yaml, and only that file can waive it"),
        (waiver("rule: cpln/image-latest"), "\"cpln/image-latest\" comes from org.yaml"),
        (waiver("type: 'cpln:Gvc'"), "org.yaml does not allow \"cpln:Gvc\""),
    ] {
        let fault = fault(&team(&org, &own));
        assert!(fault.starts_with(&format!("team.yaml, line 3: {cause}")), "{fault}");
    }
    let same_id =
        format!("{}\n{}", entry("id: home, path: gvc, equals: team-a"), waiver("entry: home"));
    assert_eq!(breaches(&under(&team(&org, &same_id), &workload("gvc: b"))), ["value gvc"]);
}

#[test]
fn a_parents_waiver_does_not_lift_a_teams_own_entry() {
    let own = entry("id: home, path: gvc, equals: team-b");
    let org = format!(
        "{own}\nwaivers: [{{entry: home, project: shop, until: 2030-01-01, reason: Moving.}}]"
    );
    assert_eq!(breaches(&under(&team(&org, ""), &workload(""))), [""; 0]);
    assert_eq!(breaches(&under(&team(&org, &own), &workload(""))), ["value gvc"]);
}

#[test]
fn a_file_that_is_reached_twice_counts_once() {
    let org = entry("path: gvc, equals: b");
    let files =
        [("t", "extends: [a, b]"), ("a", "extends: org"), ("b", "extends: org"), ("org", &org)];
    let policy = resolved(&files).unwrap();
    assert_eq!(policy.matches("equals: b").count(), 1);
    assert_eq!(breaches(&under(&policy, &workload(""))), ["value gvc"]);
}

#[test]
fn what_cannot_be_put_together_is_refused_where_it_is_named() {
    let refused = |files: &[(&str, &str)]| resolved(files).map_or_else(|it| it, |it| fault(&it));
    let big = format!("# {}", "x".repeat(600_000));
    for (files, cause) in [
        (&[("a", "extends: a")][..], "a, line 2: The files go round in a circle: a extends a."),
        (
            &[("a", "extends: b"), ("b", "\nextends: [a]")],
            "b, line 3: The files go round in a circle: a extends b extends a.",
        ),
        (
            &[("a", "extends:\n- b\n- c"), ("b", "")],
            "a, line 4: It extends \"c\", which cannot be read",
        ),
        (&[("a", "extends: b"), ("b", "types: [")], "b, line "),
        (
            &[("a", "extends: b"), ("b", "\n\ntypes: [cpln:Gcv]")],
            "b, line 4: The cpln provider has no type",
        ),
        (&[("a", "extends: []")], "needs a file"),
        (&[("a", "extends:")], "takes text"),
        (&[("a", "extends: ''")], "cannot be empty"),
        (
            &[("a", "extends: [b, c]"), ("b", &big), ("c", &big)],
            "a, line 2: The policy is over the limit of 1 MiB",
        ),
    ] {
        assert!(refused(files).contains(cause), "{}", refused(files));
    }
    let names: Vec<_> = (0..40).map(|number| format!("f{number}")).collect();
    let linked = |length: usize, parents: &dyn Fn(usize) -> Vec<usize>| {
        let text = |own| match parents(own)
            .iter()
            .filter(|it| **it < length)
            .map(|it| &*names[*it])
            .collect::<Vec<_>>()
        {
            all if all.is_empty() => String::new(),
            all => format!("extends: [{}]", all.join(", ")),
        };
        let texts: Vec<_> = (0..length).map(text).collect();
        refused(
            &names.iter().zip(&texts).map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>(),
        )
    };
    assert_eq!(linked(8, &|own| vec![own + 1]), "none");
    assert!(linked(9, &|own| vec![own + 1]).contains("8 files long at most"));
    assert_eq!(linked(32, &|own| vec![own * 2 + 1, own * 2 + 2]), "none");
    assert!(linked(33, &|own| vec![own * 2 + 1, own * 2 + 2]).contains("32 files at most"));
}

#[test]
fn a_policy_that_arrives_unresolved_or_half_resolved_is_refused() {
    let text = "version: 1\nextends: org.yaml";
    assert!(fault(text).starts_with("Line 2: \"extends\" has not been resolved"));
    assert_eq!(breaches(&workload("").with_policy(Some(text))), ["unreadable "]);
    let mut resolver = Resolver::default();
    resolver.give("a", "a", "version: 1\nextends: [b, c]").unwrap();
    resolver.give("b", "b", "version: 1").unwrap();
    assert_ne!(fault(&resolver.finish()), "none");
    let cut =
        r#"{"version":1,"resolved":[{"name":"a","text":"version: 1\nextends: b","extends":[]}]}"#;
    assert!(fault(cut).contains("has not been resolved"));
    assert!(fault(&cut.replace("[]", "[0]")).contains("not put together by Stackform"));
}

#[test]
fn the_guides_example_is_the_worked_policy_and_does_what_it_says() {
    let read = |name: &str| std::fs::read_to_string(checkout().join("docs").join(name)).unwrap();
    let body =
        |name| read(&format!("policies/{name}")).split_once("version: 1\n").unwrap().1.to_owned();
    let (team, org) = (body("team.yaml"), body("organisation.yaml"));
    assert!(read("policy.md").contains(&team) && read("policy.md").contains(&org));
    let policy = resolved(&[("team.yaml", &team), ("organisation.yaml", &org)]).unwrap();
    let design = under(&policy, &service());
    assert_outcomes(&design, &[("", "value shop, companion web, pattern web")]);
    let breach = design.breaches().last().unwrap();
    assert!(read("policy.md").contains(&breach.message), "{}", breach.message);
}
