//! What stands in mounted files: tokens, scripts and host names.

use super::*;

fn with_file(content: &str, to: Platform) -> Outcome {
    let compose = "services:
  app: {image: 'app:1', volumes: ['./site.conf:/etc/site.conf']}
  store: {image: 'store:1', expose: [80]}";
    project(&[("compose.yaml", compose), ("site.conf", content)], to)
}

fn warns(outcome: &Outcome, words: &str) -> bool {
    outcome.report.entries.iter().any(|entry| entry.important && entry.reason.contains(words))
}

#[test]
fn a_token_among_a_directives_arguments_is_secret_and_a_digest_is_not() {
    let (token, hex) = ("q7Zk2VxP9mWc4JtR8bNy3HdL", "9c1f4e7ab2d85036c7e1f9a4b3d2c8e05f6a7b19");
    for to in BOTH {
        for (line, secret) in [
            (format!("dns gandi {token}"), token),
            (format!("if ($http_x_door != \"{token}\") {{ return 403; }}"), token),
            (format!("if ($http_x_api_key != \"{hex}\") {{ return 403; }}"), hex),
        ] {
            let outcome = with_file(&format!("site {{\n  {line}\n}}\n"), to);
            assert!(!outcome.text.contains(secret), "{}", outcome.text);
            assert_eq!(outcome.secret_config().len(), 1);
        }
        let public =
            format!("release {hex}\nimage app@sha256:{hex}\nchecksum {token}\nclient_id {token}\n");
        assert_eq!(with_file(&public, to).secret_config(), [""; 0]);
    }
}

#[test]
fn a_script_can_run_or_is_reported() {
    let mode = |outcome: Outcome| {
        outcome.property("app", "spec.template.spec.volumes[0].configMap.defaultMode")
    };
    assert_eq!(mode(with_file("#!/bin/sh\ntrue\n", Platform::Kubernetes)), yaml("493"));
    assert_eq!(mode(with_file("true\n", Platform::Kubernetes)), None);
    assert!(warns(&with_file("#!/bin/sh\ntrue\n", Platform::Cpln), "sets a file's mode"));
    assert!(!warns(&with_file("true\n", Platform::Cpln), "sets a file's mode"));
    let started = |fields: &str| {
        let text = format!(
            "services:\n  app: {{image: 'app:1', {fields}}}\nconfigs: {{go: {{content: 'true'}}}}"
        );
        mode(file(&text, Platform::Kubernetes))
    };
    assert_eq!(started("configs: [go], entrypoint: /go"), yaml("493"));
    for written in ["0550", "0o550", "'0550'", "'550'", "360"] {
        assert_eq!(
            started(&format!("configs: [{{source: go, mode: {written}}}]")),
            yaml("360"),
            "{written}"
        );
    }
}

#[test]
fn a_host_with_no_port_is_rewritten_or_reported() {
    for line in ["reverse_proxy /a/* store", "server one store check", "curl -fs store/up"] {
        let outcome = with_file(&format!("first\n  {line}\n"), Platform::Cpln);
        assert!(
            outcome.text.contains(&line.replace("store", "store.shop.cpln.local")),
            "{}",
            outcome.text
        );
    }
    for line in ["set $to store;", "curl -o store/up example.com"] {
        let content = format!("first\n  {line}\n");
        let outcome = with_file(&content, Platform::Cpln);
        assert!(outcome.text.contains(line) && warns(&outcome, "If store is meant as a host"));
        assert!(!warns(&with_file(&content, Platform::Kubernetes), "meant as a host"));
    }
    assert!(!warns(&with_file("root /var/store;\n", Platform::Cpln), "meant as a host"));
}

#[test]
fn dockers_own_addresses_are_reported() {
    for to in BOTH {
        assert!(warns(&with_file("resolver 127.0.0.11:53;\n", to), "Docker's DNS"));
        assert!(!warns(&with_file("resolver 127.0.0.110;\n", to), "Docker's DNS"));
        assert!(warns(
            &app("environment: {API: 'http://host.docker.internal:81'}", to),
            "its host"
        ));
    }
}
