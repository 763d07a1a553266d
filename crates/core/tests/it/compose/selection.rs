//! Which of a folder's files are one project.

use stackform_core::import::{Selection, select};

use super::*;

const APP: &str = "services: {app: {image: 'app:1'}}";

fn selected(files: &[(&str, &str)], chosen: Option<&str>, added: &[&str]) -> Selection {
    let source = |&(name, text): &(&str, &str)| Source { name: name.into(), text: text.into() };
    let sources: Vec<_> = files.iter().map(source).collect();
    let added: Vec<_> = added.iter().map(|name| name.to_string()).collect();
    select(&sources.iter().collect::<Vec<_>>(), chosen, &added)
}

#[test]
fn only_the_base_and_its_override_are_merged_unasked() {
    let files = [
        ("s/common.yaml", APP),
        ("s/compose.override.yml", "volumes: {data: {}}"),
        ("s/compose.prod.yaml", APP),
        ("s/compose.yaml", "include: [common.yaml]"),
        ("s/docker-compose.yml", APP),
    ];
    let selection = selected(&files, None, &[]);
    assert_eq!(selection.bases, ["s/compose.yaml"]);
    assert_eq!(selection.variants, ["s/compose.prod.yaml", "s/docker-compose.yml"]);
    assert_eq!(selected(&files, None, &["s/compose.prod.yaml"]).variants, ["s/docker-compose.yml"]);
}

#[test]
fn projects_side_by_side_wait_for_a_choice_and_keep_their_own_files() {
    let files = [
        ("s/api/.env", "A=1"),
        ("s/api/compose.yaml", APP),
        ("s/api/shared.env", "B=1"),
        ("s/web/compose.yaml", "services: {app: {image: 'web:1', env_file: ../api/shared.env}}"),
    ];
    let open = selected(&files, None, &[]);
    assert_eq!((open.bases.len(), open.base), (2, None));
    let web = selected(&files, Some("s/web/compose.yaml"), &[]);
    assert_eq!(web.other_projects, ["s/api/compose.yaml"]);
    assert_eq!(web.foreign, ["s/api/.env"]);
    assert_eq!(selected(&[("s/dev.yml", APP), ("s/prod.yml", APP)], None, &[]).base, None);
}

#[test]
fn the_outermost_project_is_taken_with_what_it_includes() {
    let files = [
        ("s/compose.yaml", "include: [db/compose.yaml]"),
        ("s/db/.env", "A=1"),
        ("s/db/compose.yaml", APP),
        ("s/demo/compose.yaml", APP),
    ];
    let selection = selected(&files, None, &[]);
    assert_eq!(selection.base.as_deref(), Some("s/compose.yaml"));
    assert_eq!(selection.other_projects, ["s/demo/compose.yaml"]);
    assert_eq!(selection.foreign, [""; 0]);
}

#[test]
fn a_file_that_is_named_after_the_override_wins_over_it() {
    let [over, prod] = ["app:2", "app:3"].map(|image| APP.replace("app:1", image));
    let files = [("compose.yaml", APP), ("compose.override.yaml", &over), ("prod.yaml", &prod)];
    assert_eq!(project(&files, Platform::Cpln).container("app", "image"), yaml("app:3"));
}
