//! Anchors, and projects of several files.

use stackform_core::import::Platform;

use super::*;

#[test]
fn a_maps_own_entries_win_over_merged_ones() {
    let text = "x-base: &base {image: 'base:1', environment: &env {A: a, B: b}}
services:
  app: {<<: *base, environment: {B: own, <<: *env}}";
    let outcome = file(text, Platform::Cpln);
    assert_eq!(outcome.container("app", "image"), yaml("base:1"));
    assert_eq!(outcome.container("app", "env"), yaml("{B: own, A: a}"));
    assert!(!outcome.said("x-base", "ignores").important);
}

#[test]
fn the_first_layout_has_its_services_at_the_root() {
    let text = "web: {build: ., links: ['redis:cache'], environment: [CACHE_HOST=cache]}
redis: {image: 'redis:7'}";
    let outcome = file(text, Platform::Cpln);
    assert_eq!(outcome.variable("web", "CACHE_HOST"), yaml("redis.shop.cpln.local"));
    assert_eq!(outcome.container("redis", "ports"), yaml("[{number: 6379, protocol: tcp}]"));
}

#[test]
fn a_later_file_is_merged_by_composes_rules() {
    let base = "services:
  app:
    image: app:1
    command: [serve, -v]
    environment: [A=1, B=2, C=3]
    expose: [3000]
    ports: ['80:8080']
    cap_add: [CHOWN]
    volumes: [one:/data]
  test: {image: 'test:1'}";
    let over = "services:
  app:
    command: [work]
    environment: {B: 4, C: !reset null}
    expose: [3001]
    ports: !reset []
    cap_add: !override [KILL]
    volumes: [two:/data]
  test: {command: go}";
    // In the order in which a shell lists them.
    let outcome =
        project(&[("compose.override.yaml", over), ("compose.yaml", base)], Platform::Kubernetes);
    for (place, expected) in [
        ("args", "[work]"),
        ("env", "[{name: A, value: '1'}, {name: B, value: '4'}]"),
        ("ports", "[{containerPort: 3000}, {containerPort: 3001}]"),
        ("securityContext.capabilities.add", "[KILL]"),
        ("volumeMounts", "[{name: two, mountPath: /data}]"),
    ] {
        assert_eq!(outcome.container("app", place), yaml(expected), "{place}");
    }
    assert_eq!(outcome.container("test", "image"), yaml("test:1"));
    assert!(!outcome.text.contains("LoadBalancer"));
    outcome.said("services.app.environment[1]", "Line 4 of compose.override.yaml replaces it");
    outcome.said("services.app.ports[0]", "resets it");
}

#[test]
fn extends_and_include_read_the_supplied_files() {
    let main = "include: [cache/compose.yaml, gone.yaml]
services:
  web: {extends: {file: base.yaml, service: base}, environment: {B: own}}
  worker: {extends: web, command: work}";
    let base =
        "services: {base: {image: 'base:1', environment: [A=a, B=b]}, other: {image: 'other:1'}}";
    let cache = "services: {cache: {image: 'redis:${VERSION}'}}";
    let files = [
        ("shop/base.yaml", base),
        ("shop/cache/.env", "VERSION=7"),
        ("shop/cache/compose.yaml", cache),
        ("shop/compose.yaml", main),
    ];
    let outcome = project(&files, Platform::Cpln);
    let resources = outcome.at("resources").unwrap();
    assert_eq!(resources.as_map().unwrap().keys().collect::<Vec<_>>(), ["cache", "web", "worker"]);
    assert_eq!(outcome.container("worker", "env"), yaml("{A: a, B: own}"));
    assert_eq!(outcome.at("config.shop:VERSION.default"), yaml("'7'"));
    assert_eq!(outcome.at("name"), yaml("shop"));
    outcome.assert_lost("include[1]", "gone.yaml was not supplied");
}

#[test]
fn files_and_services_that_refer_to_themselves_are_reported() {
    let text = "include: [compose.yaml]\nservices: {app: {image: 'app:1', extends: app}}";
    let outcome = file(text, Platform::Cpln);
    outcome.assert_lost("include[0]", "circle");
    outcome.assert_lost("services.app.extends", "circle");
}

#[test]
fn an_env_file_is_read_if_supplied_and_reported_if_not() {
    let text = "services: {app: {image: 'app:1', env_file: [env/app.env, gone.env], environment: {C: own}}}";
    let env = "A='$x \\n'\nB: \"two\nlines\\t$A\"\nC=file\n";
    let outcome = project(&[("compose.yaml", text), ("app.env", env)], Platform::Cpln);
    let expected = r#"{A: '$x \n', B: "two\nlines\t$x \\n", C: own}"#;
    assert_eq!(outcome.container("app", "env"), yaml(expected));
    assert_eq!(outcome.said("C", "replaces it").line, 4);
    outcome.assert_lost("services.app.env_file[1]", "gone.env was not supplied");
}

#[test]
fn an_env_file_may_end_its_lines_with_carriage_returns() {
    for source in ["app.env", "{path: app.env, format: raw}"] {
        let text = format!("services: {{app: {{image: 'app:1', env_file: [{source}]}}}}");
        let outcome =
            project(&[("compose.yaml", &text), ("app.env", "A=x\r# note\rB=y\r")], Platform::Cpln);
        assert_eq!(outcome.container("app", "env"), yaml("{A: x, B: 'y'}"), "{source}");
    }
}

#[test]
fn a_supplied_file_is_mounted_with_its_host_names_rewritten() {
    let text = "services:
  proxy: {image: 'nginx:1', volumes: ['./nginx.conf:/etc/nginx/nginx.conf:ro', ./gone.conf:/gone.conf]}
  back_end: {image: 'app:1'}";
    let files =
        [("compose.yaml", text), ("nginx.conf", "proxy_pass http://back_end:8000${uri};\n")];
    let outcome = project(&files, Platform::Kubernetes);
    let content = outcome.property("proxy-nginx-conf", "data.content");
    assert_eq!(content, Some("proxy_pass http://back-end:8000$${uri};\n".into()));
    outcome.assert_lost("services.proxy.volumes[1]", "not supplied");
    let ports = project(&files, Platform::Cpln).container("back-end", "ports");
    assert_eq!(ports, yaml("[{number: 8000, protocol: tcp}]"));
}

#[test]
fn a_broken_file_beside_a_good_one_is_refused_with_its_line() {
    let good = ("compose.yaml", "services: {app: {image: 'app:1'}}");
    for broken in [("more.yaml", "services:\n  app: {ports: [}\n"), (".env", "A=1\nB='open\n")] {
        let refusal = attempt(&[good, broken], Platform::Cpln).err().unwrap();
        assert_eq!((refusal.file.as_str(), refusal.line), (broken.0, 2), "{refusal}");
    }
    project(&[good, ("notes.txt", "Hello")], Platform::Cpln)
        .assert_lost("", "No service reads this file");
}

#[test]
fn a_profile_is_off_unless_the_env_file_lists_it() {
    let compose = ("compose.yaml", "services: {app: {image: 'app:1', profiles: [debug]}}");
    let replicas =
        |files: &[_]| project(files, Platform::Kubernetes).property("app", "spec.replicas");
    assert_eq!(replicas(&[compose]), yaml("0"));
    assert_eq!(replicas(&[compose, (".env", "COMPOSE_PROFILES=web,debug")]), yaml("1"));
    assert_eq!(
        project(&[compose], Platform::Cpln).property("app", "options.suspend"),
        yaml("true")
    );
}
