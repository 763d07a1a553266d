//! What the loader makes of several files. `cargo xtask test compose` holds it to Compose itself.

use super::*;

fn loaded(files: &[(&str, &str)]) -> Outcome {
    project(files, Platform::Kubernetes)
}

impl Outcome {
    /// A text of the design, with the default of each config entry in the place of its reference.
    fn with_defaults(&self, value: Option<Value>) -> String {
        let mut text = value.unwrap().as_str().unwrap().to_owned();
        let config = self.at("config").unwrap_or_else(Value::empty_map);
        for (key, entry) in config.as_map().unwrap().entries() {
            if let Some(default) = entry.get("default").and_then(Value::as_str) {
                text = text.replace(&format!("${{{key}}}"), default);
            }
        }
        text
    }

    fn image(&self, resource: &str) -> String {
        self.with_defaults(self.container(resource, "image"))
    }

    fn value(&self, resource: &str, name: &str) -> String {
        self.with_defaults(self.variable(resource, name))
    }
}

#[test]
fn each_included_project_has_its_own_variables() {
    let outcome = loaded(&[
        (
            "compose.yaml",
            "include: [mail/compose.yaml, shop/compose.yaml]
services: {app: {image: 'app:1', environment: {SEEN: $TAG}}}",
        ),
        (".env", "ZONE=eu"),
        ("mail/compose.yaml", "services: {mail: {image: 'mail:$TAG', environment: [TAG, ZONE]}}"),
        ("mail/.env", "TAG=m1\nZONE=us"),
        ("shop/compose.yaml", "services: {shop: {image: 'shop:$TAG'}}"),
        ("shop/.env", "TAG=s2"),
    ]);
    assert_eq!([outcome.image("mail"), outcome.image("shop")], ["mail:m1", "shop:s2"]);
    assert_eq!([outcome.value("mail", "TAG"), outcome.value("mail", "ZONE")], ["m1", "eu"]);
    assert!(outcome.value("app", "SEEN").starts_with("${"), "{}", outcome.text);
}

#[test]
fn two_included_projects_do_not_share_a_secret_of_one_name() {
    let service =
        |name| format!("services: {{{name}: {{image: 'app:1', environment: [API_TOKEN]}}}}");
    let outcome = loaded(&[
        ("compose.yaml", "include: [a/compose.yaml, b/compose.yaml]"),
        ("a/compose.yaml", &service("mail")),
        ("a/.env", "API_TOKEN=plum-tree-41"),
        ("b/compose.yaml", &service("shop")),
        ("b/.env", "API_TOKEN=pear-tree-42"),
    ]);
    let mut secrets = outcome.secret_config();
    secrets.sort();
    assert_eq!(secrets, ["API_TOKEN", "SHOP_API_TOKEN"]);
}

#[test]
fn an_include_can_name_its_folder_and_its_env_files() {
    let main = "include:
  - {path: parts/one.yaml, project_directory: site}
  - {path: parts/two.yaml, env_file: [first.env, second.env]}";
    let outcome = loaded(&[
        ("compose.yaml", &format!("{main}\nservices: {{app: {{image: 'app:1'}}}}")),
        ("first.env", "TAG=first"),
        ("second.env", "TAG=$TAG-second"),
        ("parts/one.yaml", "services: {one: {image: 'one:$TAG', env_file: app.env}}"),
        ("parts/two.yaml", "services: {two: {image: 'two:$TAG'}}"),
        ("parts/.env", "TAG=parts"),
        ("parts/app.env", "FROM=parts"),
        ("site/.env", "TAG=site"),
        ("site/app.env", "FROM=site"),
    ]);
    assert_eq!([outcome.image("one"), outcome.image("two")], ["one:site", "two:first-second"]);
    assert_eq!(outcome.value("one", "FROM"), "site");
}

#[test]
fn two_included_projects_do_not_share_a_data_folder() {
    let service =
        |name| format!("services: {{{name}: {{image: 'app:1', volumes: [./data:/data]}}}}");
    let outcome = loaded(&[
        ("compose.yaml", "include: [a/compose.yaml, b/compose.yaml]"),
        ("a/compose.yaml", &service("one")),
        ("b/compose.yaml", &service("two")),
    ]);
    assert_eq!(outcome.text.matches("v1:PersistentVolumeClaim").count(), 2, "{}", outcome.text);
}

#[test]
fn an_overrides_paths_are_relative_to_the_first_file() {
    let outcome = loaded(&[
        ("compose.yaml", "services: {app: {image: 'app:1'}}"),
        ("prod/more.yaml", "services: {app: {env_file: app.env}}"),
        ("app.env", "FROM=project"),
        ("prod/app.env", "FROM=beside"),
    ]);
    assert_eq!(outcome.value("app", "FROM"), "project");
}

#[test]
fn a_service_can_extend_an_included_one() {
    let outcome = loaded(&[
        ("compose.yaml", "include: [base.yaml]\nservices: {app: {extends: base}}"),
        ("base.yaml", "services: {base: {image: 'base:1'}}"),
    ]);
    assert_eq!(outcome.image("app"), "base:1");
}

#[test]
fn the_projects_name_is_a_variable() {
    let services = "services: {app: {image: 'app:1', environment: {P: $COMPOSE_PROJECT_NAME}}}";
    for (name, env, expected) in [
        ("name: My.Store", "", "mystore"),
        ("name: ${COMPOSE_PROJECT_NAME}", "COMPOSE_PROJECT_NAME=own", "own"),
        ("name: ${COMPOSE_PROJECT_NAME:-spare}", "", "spare"),
        ("name: store", "COMPOSE_PROJECT_NAME=chosen", "chosen"),
        ("", "", "webshop"),
    ] {
        let text = format!("{name}\n{services}");
        let outcome = loaded(&[("Web Shop/compose.yaml", &text), ("Web Shop/.env", env)]);
        assert_eq!(outcome.at("name"), yaml(expected), "{name}");
        assert_eq!(outcome.value("app", "P"), expected, "{name}");
    }
}

#[test]
fn label_files_lie_beneath_labels() {
    let text = "services: {app: {image: 'app:1', label_file: [a.labels, b.labels, gone], labels: [c=own]}}";
    let files = [("compose.yaml", text), ("a.labels", "a=x\nb=x\nc=x"), ("b.labels", "b=${a}y")];
    let outcome = loaded(&files);
    let labels = outcome.property("app", "spec.template.metadata.annotations");
    assert_eq!(labels, yaml("{a: x, b: xy, c: own}"));
    outcome.assert_lost("services.app.label_file[2]", "its labels are missing");
}

#[test]
fn an_env_file_can_use_the_services_own_variables() {
    let text = "services: {app: {image: 'app:1', env_file: app.env, environment: {MODE: own}}}";
    let env = "MODE=file\nCOPY=$MODE\nLETTER=\"\\0101\"";
    let outcome = loaded(&[("compose.yaml", text), ("app.env", env)]);
    let values = ["MODE", "COPY", "LETTER"].map(|name| outcome.value("app", name));
    assert_eq!(values, ["own", "own", "A"]);
}

#[test]
fn a_password_that_an_env_file_repeats_is_not_copied() {
    let text = "services: {app: {image: 'app:1', env_file: [a.env, b.env], label_file: labels, \
        environment: {DB_PASSWORD: plum-one}}}";
    let outcome = loaded(&[
        ("compose.yaml", text),
        ("a.env", "MAIL_PASSWORD=plum-two\nA=$DB_PASSWORD\nB=<$MAIL_PASSWORD>"),
        ("b.env", "C=$MAIL_PASSWORD\nD=$B"),
        ("labels", "password=plum-three\ncopy=$password"),
    ]);
    assert!(!outcome.text.contains("plum"), "{}", outcome.text);
}

#[test]
fn a_password_that_an_env_file_puts_in_a_url_stays_one_secret() {
    let text = "services:
  app: {image: 'app:1', env_file: app.env}
  db: {image: 'postgres:17', environment: {POSTGRES_PASSWORD: plum-one}}";
    let env = "DB_HOST=db\nDB_PASSWORD=plum-one\nDB_URL=postgres://app:$DB_PASSWORD@db/app";
    let outcome = loaded(&[("compose.yaml", text), ("app.env", env)]);
    assert_eq!(outcome.secret_config().len(), 1, "{}", outcome.text);
}

#[test]
fn a_tag_acts_through_an_alias_and_not_through_extends() {
    let base = "services:
  one: {image: 'app:1', ports: ['80:8080']}
  two: {image: 'app:1', expose: [2000]}
  three: {image: 'app:1', expose: [3000]}";
    let over = "x-closed: &closed {ports: !reset []}
services:
  one: {<<: *closed}
  two: {expose: !override [2001]}
  three: {extends: two}";
    let outcome = loaded(&[("compose.yaml", base), ("compose.override.yaml", over)]);
    assert!(outcome.public().is_empty());
    assert_eq!(outcome.container("two", "ports"), yaml("[{containerPort: 2001}]"));
    let both = yaml("[{containerPort: 3000}, {containerPort: 2001}]");
    assert_eq!(outcome.container("three", "ports"), both);
}

#[test]
fn an_override_merges_fields_across_their_spellings() {
    let base = "services:
  app:
    image: app:1
    extra_hosts: {one: 10.0.0.1}
    depends_on: {setup: {condition: service_completed_successfully}}
  setup: {image: 'setup:1'}";
    let over = "services: {app: {extra_hosts: ['two:10.0.0.2'], depends_on: [setup]}}";
    let outcome = loaded(&[("compose.yaml", base), ("compose.override.yaml", over)]);
    let hosts = yaml("[{ip: 10.0.0.1, hostnames: [one]}, {ip: 10.0.0.2, hostnames: [two]}]");
    assert_eq!(outcome.property("app", "spec.template.spec.hostAliases"), hosts);
    assert_eq!(outcome.at("resources.setup.type"), yaml("kubernetes:apps/v1:Deployment"));
}

#[test]
fn a_service_starts_after_the_one_whose_volumes_it_mounts() {
    let text = "services:
  app: {image: 'app:1', volumes: ['data:/var//data/']}
  backup: {image: 'backup:1', volumes_from: ['app:ro']}";
    let outcome = loaded(&[("compose.yaml", text)]);
    assert_eq!(outcome.at("resources.backup.options.dependsOn"), yaml("['${app}']"));
    assert_eq!(outcome.container("backup", "volumeMounts[0].mountPath"), yaml("/var/data"));
}

#[test]
fn a_large_file_that_is_included_again_and_again_is_refused() {
    let main = format!("include: [{}]", "part.yaml, ".repeat(1000));
    let part = format!("# {}\nservices: {{app: {{image: 'app:1'}}}}", "x".repeat(100_000));
    let files = [("compose.yaml", main.as_str()), ("part.yaml", &part)];
    assert!(attempt(&files, Platform::Kubernetes).err().unwrap().message.contains("size limit"));
}
