//! Rules that look from one resource to another, by reference and by name.

use stackform_core::{Design, Severity};
use stackform_yaml::Edit;

use super::{WORKLOAD, assert_clean, at, changed, codes, fixed, path, starter, value};

const POLICY: &str = "resources.api-secrets.properties";

/// The private API, with values set by path. Null removes.
fn api(changes: &[(&str, &str)]) -> Design {
    let edit = |(place, yaml): &(&str, &str)| match value(yaml) {
        removed if removed.is_null() => Edit::unset(&path(&place.replace("POLICY", POLICY))),
        value => Edit::set(&path(&place.replace("POLICY", POLICY)), value),
    };
    starter("private-api.yaml").apply(&changes.iter().map(edit).collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_grant_is_found_however_it_is_written() {
    for changes in [
        &[("POLICY.targetLinks", "[api-key]")][..],
        &[("POLICY.targetLinks", "['${api-key.name}']")],
        &[("POLICY.targetLinks", "[/org/acme/secret/api-key]")],
        &[("POLICY.targetLinks", "null"), ("POLICY.target", "all")],
        &[
            ("POLICY.targetLinks", "null"),
            ("POLICY.targetQuery", "{spec: {terms: [{tag: team, value: shop}]}}"),
        ],
        &[("POLICY.bindings[0].permissions", "[manage]")],
        &[("POLICY.bindings[0].principalLinks", "[//group/ops, //gvc/shop/identity/api-identity]")],
        &[("resources.api.properties.identityLink", "//identity/api-identity")],
        &[(
            "resources.api.properties.containers[0].env.PODINFO_JWT_SECRET",
            "cpln://secret/api-key",
        )],
        &[
            ("resources.api-identity.properties.name", "null"),
            ("resources.api-key.properties.name", "null"),
        ],
    ] {
        assert_clean(&api(changes));
    }
}

#[test]
fn a_grant_that_misses_is_a_warning_with_a_fix() {
    for change in [
        ("resources.api-secrets", "null"),
        ("POLICY.targetKind", "image"),
        ("POLICY.targetLinks", "[another]"),
        ("POLICY.bindings[0].permissions", "[view]"),
        ("POLICY.bindings[0].principalLinks", "[//gvc/other/identity/api-identity]"),
    ] {
        let design = api(&[change]);
        assert_eq!(codes(&design, Severity::Warning), ["cpln/secret-no-reveal"], "{change:?}");
        assert_clean(&fixed(&design, "cpln/secret-no-reveal"));
    }
}

#[test]
fn a_fix_adds_to_the_identitys_own_policy_but_never_widens_a_shared_one() {
    let own = fixed(&api(&[("POLICY.targetLinks", "[another]")]), "cpln/secret-no-reveal");
    assert_eq!(
        at(&own, &format!("{POLICY}.targetLinks")),
        Some(value("[another, '${api-key.selfLink}']"))
    );

    let shared = api(&[
        ("POLICY.targetLinks", "[another]"),
        ("POLICY.bindings[0].principalLinks[1]", "//group/ops"),
    ]);
    let shared = fixed(&shared, "cpln/secret-no-reveal");
    assert_eq!(at(&shared, &format!("{POLICY}.targetLinks")), Some(value("[another]")));
    assert_eq!(
        at(&shared, "resources.api-secrets-2.properties.name"),
        Some("api-secrets-2".into())
    );
}

#[test]
fn a_missing_identity_is_one_warning_whose_fix_covers_every_secret() {
    let design = changed(
        WORKLOAD,
        "containers[0].env: {A: 'cpln://secret/db.user', B: 'cpln://secret/db.password'}\n\
        containers[0].volumes: [{uri: 'cpln://secret/certs', path: /certs}]",
    );
    assert_eq!(codes(&design, Severity::Warning), ["cpln/secret-no-identity"]);
    let design = fixed(&design, "cpln/secret-no-identity");
    assert_clean(&design);
    assert_eq!(
        at(&design, "resources.api-identity.properties"),
        Some(value("{name: api-identity, gvc: shop}"))
    );
    assert_eq!(at(&design, &format!("{POLICY}.targetLinks")), Some(value("[db, certs]")));
}

#[test]
fn a_plain_password_moves_to_a_secret_that_the_workload_can_read() {
    let design = fixed(
        &changed(WORKLOAD, "containers[0].env.DB_PASSWORD: hunter2"),
        "cpln/env-plain-secret",
    );
    assert_clean(&design);
    assert!(!design.text().contains("hunter2"));
    assert_eq!(
        at(&design, "config"),
        Some(value("exampleDbPassword: {type: string, secret: true}"))
    );
    let variable = at(&design, "resources.example.properties.containers[0].env.DB_PASSWORD");
    assert_eq!(variable, Some("${api-db-password.secretLink}.payload".into()));
}

#[test]
fn an_identity_that_exists_elsewhere_is_granted_by_its_whole_link() {
    let design =
        changed(WORKLOAD, "{identityLink: //identity/legacy, 'containers[0].env.TOKEN': hunter2}");
    let design = fixed(&design, "cpln/env-plain-secret");
    assert_clean(&design);
    assert_eq!(
        at(&design, &format!("{POLICY}.bindings[0].principalLinks")),
        Some(value("[//gvc/shop/identity/legacy]"))
    );
}

#[test]
fn a_password_in_a_url_is_a_plain_secret() {
    for (url, expected) in [
        ("postgres://app:hunter2@db/shop", true),
        ("postgres://app:hunter2@${host}/shop", true),
        ("postgres://app:${password}@db/shop", false),
        ("postgres://app:$(PASSWORD)@db/shop", false),
        ("https://example.com:8443/@scope", false),
    ] {
        let design = crate::harness::open(&format!(
            "resources: {{api: {{type: cpln:Workload, properties: {{containers: [{{env: {{URL: '{url}'}}}}]}}}}}}"
        ));
        let is_told = design.diagnostics().iter().any(|one| one.code == "cpln/env-plain-secret");
        assert_eq!(is_told, expected, "{url}");
    }
}

#[test]
fn an_identity_of_another_gvc_is_refused() {
    assert_eq!(
        codes(&api(&[("resources.api-identity.properties.gvc", "other")]), Severity::Error),
        ["cpln/identity-link"]
    );
}

#[test]
fn a_disk_serves_one_stateful_workload() {
    let database = starter("stateful-database.yaml");
    let second = value(
        "{type: 'cpln:Workload', properties: {name: backup, gvc: '${data.name}', type: standard, \
        containers: [{name: main, image: 'restic/restic:0.17.3', volumes: [{uri: 'cpln://volumeset/db-disk', path: /data}]}]}}",
    );
    let design = database.apply(&[Edit::set(&path("resources.backup"), second)]).unwrap();
    assert_eq!(codes(&design, Severity::Error), ["cpln/volumeset-type"]);
    assert_eq!(codes(&design, Severity::Warning), ["cpln/volumeset-use"; 2]);
}

#[test]
fn an_override_must_name_one_of_the_gvcs_locations() {
    let design = api(&[(
        "resources.api.properties.localOptions",
        "[{location: aws-us-west-2, autoscaling: {metric: rps}}]",
    )]);
    assert_eq!(codes(&design, Severity::Warning), ["cpln/local-location"]);
    assert_clean(&fixed(&design, "cpln/local-location"));
}

#[test]
fn an_output_of_the_wrong_form_is_refused_and_the_right_one_is_named() {
    let database = starter("stateful-database.yaml");
    let uri = path("resources.postgres.properties.containers[0].volumes[0].uri");
    let design = database.apply(&[Edit::set(&uri, "${db-disk.selfLink}")]).unwrap();
    assert_eq!(codes(&design, Severity::Error), ["cpln/wrong-output"]);
    assert!(design.diagnostics()[0].message.ends_with("Refer to ${db-disk.volumesetLink}."));
}

#[test]
fn a_principal_that_is_written_out_may_be_an_identity_named_at_deploy_time() {
    assert_clean(&api(&[
        ("config.who", "{type: string}"),
        ("resources.api-identity.properties.name", "${who}"),
        ("POLICY.bindings[0].principalLinks", "[//gvc/shop/identity/api]"),
    ]));
}

#[test]
fn a_link_to_a_key_that_the_dictionary_lacks_is_flagged_and_mended() {
    let secret = "resources: {db: {type: 'cpln:Secret', properties: {name: vault, dictionary: {username: app}}}}";
    for start in ["${db.secretLink}", "cpln://secret/vault", "cpln://secret/${db.name}"] {
        let reading =
            |end| changed(WORKLOAD, &format!("{secret}\ncontainers[0].env.WHO: '{start}{end}'"));
        let is_flagged =
            |design: &Design| codes(design, Severity::Warning).contains(&"cpln/secret-key");
        assert!(!is_flagged(&reading(".username")) && !is_flagged(&reading("")), "{start}");
        let mended = fixed(&reading(".user"), "cpln/secret-key");
        let link = at(&mended, "resources.example.properties.containers[0].env.WHO");
        assert_eq!(link, Some(format!("{start}.username").into()));
    }
}

#[test]
fn two_of_a_kind_with_one_name_are_an_error_unless_neither_is_created() {
    let errors = |token: &str, first: &str, second: &str| {
        let design = crate::harness::open(&format!(
            "config: {{stem: {{type: string}}}}\nresources:\n  a: {{type: '{token}', {first}}}\n  b: {{type: '{token}', {second}}}\n"
        ));
        codes(&design, Severity::Error)
            .into_iter()
            .filter(|code| *code == "cpln/name-taken")
            .count()
    };
    let [named, computed] = ["properties: {name: vault}", "properties: {name: '${stem}-db'}"];
    let adopted = "properties: {name: vault}, options: {import: vault}";
    assert_eq!(errors("cpln:Secret", named, named), 2);
    assert_eq!(errors("cpln:Secret", computed, computed), 2);
    assert_eq!(errors("cpln:Secret", named, adopted), 1);
    assert_eq!(errors("cpln:Secret", named, "properties: {name: vault}, get: {id: vault}"), 0);
    let [here, there] = ["properties: {name: app, gvc: one}", "properties: {name: app, gvc: two}"];
    assert_eq!(errors("cpln:Identity", here, there), 0);
    assert_eq!(errors("cpln:Policy", here, there), 2);
}
