//! Files that are imported again, or that arrive without a name.

use stackform_core::import::env_file_name;

use super::*;

const COMPOSE: &str = "
services:
  api:
    image: acme/api:${TAG:-v1}
    ports: ['8080:8080']
    environment: {DB_PASSWORD: '${DB_PASSWORD}'}
";

fn again(first: &str, second: &str, to: Option<Platform>) -> (Imported, Imported) {
    let options = Options { to, ..Options::default() };
    let before = attempt(&[("compose.yaml", first)], &options).unwrap();
    let options = Options { into: Some(before.text.clone()), ..options };
    (before, attempt(&[("compose.yaml", second)], &options).unwrap())
}

#[test]
fn the_same_files_again_add_nothing() {
    let custom = "apiVersion: acme.io/v1\nkind: Queue\nmetadata: {name: jobs, namespace: lab}\n---\n\
        apiVersion: v1\nkind: Namespace\nmetadata: {name: lab}\n";
    let identity = "kind: identity\nname: reader\n";
    for (text, to) in
        [(COMPOSE, None), (COMPOSE, Some(Platform::Kubernetes)), (custom, None), (identity, None)]
    {
        let (before, after) = again(text, text, to);
        assert_eq!(after.text, before.text);
        assert_eq!(after.repeats, before.resources);
        assert_eq!((after.resources.len(), after.report.commands.len()), (0, 0));
        assert_eq!(after.report.count(Fate::Kept), 0);
        let report = after.report.to_text(true);
        assert!(
            report.contains("has this already") && !report.contains("other settings"),
            "{report}"
        );
    }
}

#[test]
fn what_is_not_added_again_changes_no_meaning() {
    let text = format!("{COMPOSE}    volumes: ['d:/data']\nvolumes: {{d: {{}}}}\n");
    let (before, after) = again(&text, &text, None);
    assert!(before.report.entries.iter().any(|entry| entry.important));
    let report = after.report.to_text(true);
    assert!(
        !report.contains("Changes of meaning") && !report.contains("No service uses"),
        "{report}"
    );
}

#[test]
fn only_what_is_new_is_added_and_a_difference_is_a_change_of_meaning() {
    let more =
        COMPOSE.replace("acme/api", "acme/api-next") + "  mail:\n    image: acme/mail:${TAG:-v1}\n";
    let (before, after) = again(COMPOSE, &more, None);
    assert_eq!(after.resources, ["mail"]);
    assert!(
        after.text.starts_with(&before.text) && !after.text.contains("api-next"),
        "{}",
        after.text
    );
    assert!(!open(&after.text).has_errors(), "{}", after.text);
    let is_flagged =
        |entry: &Entry| entry.important && entry.reason.contains("as api, with other settings");
    assert!(after.report.entries.iter().any(is_flagged), "{}", after.report.to_text(false));
}

#[test]
fn the_same_name_in_another_namespace_is_another_object() {
    let map = |namespace: &str| {
        format!(
            "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: flags, namespace: {namespace}}}\n"
        )
    };
    assert_eq!(again(&map("team1"), &map("team2"), None).1.resources.len(), 1);
}

#[test]
fn pasted_variables_are_named_as_the_file_that_compose_lacks() {
    let sources = [Source {
        name: "compose.yaml".into(),
        text: format!("{COMPOSE}    env_file: ./api.env\n"),
    }];
    assert_eq!(env_file_name("export TAG=v2\n", &sources), ".env");
    assert_eq!(env_file_name("MODE=fast\n", &sources), "api.env");
    assert_eq!(env_file_name("MODE=fast\n", &[]), ".env");
}
