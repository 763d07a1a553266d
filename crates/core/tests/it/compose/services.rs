//! One service's fields.

use stackform_core::import::Platform;

use super::*;

#[test]
fn names_that_collide_become_distinct_and_are_used_everywhere() {
    let text = "services:
  job_db: {image: 'postgres:17'}
  job-db: {image: 'postgres:17'}
  web: {image: 'web:1', depends_on: [job_db], environment: {A_HOST: job_db, B_HOST: job-db}}";
    for (to, ending) in [(Platform::Cpln, ".shop.cpln.local"), (Platform::Kubernetes, "")] {
        let outcome = file(text, to);
        assert_eq!(outcome.variable("web", "A_HOST"), yaml(&format!("job-db-2{ending}")));
        assert_eq!(outcome.variable("web", "B_HOST"), yaml(&format!("job-db{ending}")));
        assert_eq!(outcome.at("resources.web.options.dependsOn"), yaml("['${job-db-2}']"));
        assert!(
            outcome.said("services.job_db", "host name changed from job_db to job-db-2").important
        );
    }
}

#[test]
fn a_name_is_rewritten_only_where_it_is_a_host() {
    let text = "services:
  postgres: {image: 'store:1', container_name: pg}
  web:
    image: web:1
    command: wait -h postgres -U postgres
    environment:
      URL: postgres://postgres@postgres:6000/postgres
      DOTNET: Server=pg;Database=postgres
      BROKERS: postgres:6001,other:6001
      DB_USER: postgres
      IMAGE: postgres:17
      BACKEND: postgres";
    let outcome = file(text, Platform::Cpln);
    let host = "postgres.shop.cpln.local";
    for (name, expected) in [
        ("URL", format!("postgres://postgres@{host}:6000/postgres")),
        ("DOTNET", format!("Server={host};Database=postgres")),
        ("BROKERS", format!("{host}:6001,other:6001")),
        ("DB_USER", "postgres".into()),
        ("IMAGE", "postgres:17".into()),
        ("BACKEND", "postgres".into()),
    ] {
        assert_eq!(outcome.variable("web", name), Some(expected.into()), "{name}");
    }
    assert_eq!(
        outcome.container("web", "args"),
        yaml(&format!("[wait, -h, {host}, -U, postgres]"))
    );
    assert!(
        outcome
            .said("services.web.environment.BACKEND", "If postgres is meant as a host")
            .important
    );
    let called = "[{number: 6000, protocol: tcp}, {number: 6001, protocol: tcp}]";
    assert_eq!(outcome.container("postgres", "ports"), yaml(called));
}

#[test]
fn a_health_check_in_one_text_runs_in_a_shell() {
    for (to, key) in [(Platform::Cpln, "commands"), (Platform::Kubernetes, "command")] {
        let outcome = app("healthcheck: {test: pg_isready -q, interval: 1m30s}", to);
        let expected = format!(
            "{{exec: {{{key}: [/bin/sh, -c, pg_isready -q]}}, initialDelaySeconds: 0, \
             periodSeconds: 90, timeoutSeconds: 30, failureThreshold: 3}}"
        );
        assert_eq!(outcome.container("app", "readinessProbe"), yaml(&expected));
        assert_eq!(outcome.container("app", "livenessProbe"), None);
    }
}

#[test]
fn a_health_check_with_no_test_gives_no_probe() {
    for to in BOTH {
        let outcome = app("healthcheck: {interval: 5s}", to);
        assert_eq!(outcome.container("app", "readinessProbe"), None);
        outcome.assert_lost("services.app.healthcheck", "no probe");
        assert_eq!(app("healthcheck: {test: [NONE]}", to).container("app", "readinessProbe"), None);
    }
}

#[test]
fn timings_are_moved_into_the_platforms_range() {
    let outcome = app(
        "healthcheck: {test: [CMD, ok], interval: 1h, timeout: 500ms, retries: 50}",
        Platform::Cpln,
    );
    for (key, value) in [("periodSeconds", 600), ("timeoutSeconds", 1), ("failureThreshold", 20)] {
        assert_eq!(outcome.container("app", &format!("readinessProbe.{key}")), Some(value.into()));
    }
    assert!(outcome.said("services.app.healthcheck.retries", "so it is 20").important);
}

#[test]
fn the_entry_point_is_the_command_and_the_command_its_arguments() {
    let fields = "entrypoint: [tini, --], command: serve -v";
    let (cpln, kubernetes) = (app(fields, Platform::Cpln), app(fields, Platform::Kubernetes));
    assert_eq!(cpln.container("app", "command"), yaml("tini"));
    assert_eq!(cpln.container("app", "args"), yaml("[--, serve, -v]"));
    assert_eq!(kubernetes.container("app", "command"), yaml("[tini, --]"));
    assert_eq!(kubernetes.container("app", "args"), yaml("[serve, -v]"));
    let cleared = app("entrypoint: [], command: serve -v", Platform::Kubernetes);
    assert_eq!(cleared.container("app", "command"), yaml("[serve, -v]"));
    assert_eq!(cleared.container("app", "args"), None);
}

#[test]
fn a_command_is_cut_as_compose_cuts_it() {
    let outcome = app(r#"command: 'a\ b "c ''d''" "" `e f` g 2>log && h'"#, Platform::Cpln);
    assert_eq!(outcome.container("app", "args"), yaml(r#"[a b, "c 'd'", "", "`e f`", g]"#));
    assert!(outcome.said("services.app.command", "runs no shell").important);
    app("command: 'say \"hi'", Platform::Cpln).assert_lost("services.app.command", "never closed");
}

#[test]
fn sizes_count_in_powers_of_1024() {
    let limits = "deploy: {replicas: 3, resources: {limits: {cpus: '1.5', memory: 1.5G}, \
        reservations: {memory: 256mb}}}";
    let kubernetes = app(limits, Platform::Kubernetes);
    let expected = "{limits: {cpu: 1500m, memory: 1536Mi}, requests: {memory: 256Mi}}";
    assert_eq!(kubernetes.container("app", "resources"), yaml(expected));
    assert_eq!(kubernetes.property("app", "spec.replicas"), yaml("3"));
    let cpln = app("mem_limit: 4g, cpus: 0.1, scale: 7", Platform::Cpln);
    assert_eq!(cpln.container("app", "memory"), yaml("4Gi"));
    assert_eq!(cpln.container("app", "cpu"), yaml("512m"));
    let scaling = "{metric: disabled, minScale: 7, maxScale: 7}";
    assert_eq!(cpln.property("app", "options.autoscaling"), yaml(scaling));
}

#[test]
fn gpus_come_with_the_size_that_they_need() {
    let fields =
        "deploy: {resources: {reservations: {devices: [{capabilities: [gpu], count: 2}]}}}";
    let cpln = app(fields, Platform::Cpln);
    assert_eq!(cpln.container("app", "gpuNvidia"), yaml("{model: t4, quantity: 2}"));
    assert_eq!(cpln.container("app", "memory"), yaml("14Gi"));
    let limits = app("gpus: all", Platform::Kubernetes).container("app", "resources.limits");
    assert_eq!(limits, yaml("{nvidia.com/gpu: '1'}"));
}

#[test]
fn a_service_that_is_only_built_gets_an_image_to_fill_in() {
    for to in BOTH {
        let outcome = file("services: {web: {build: .}}", to);
        assert_eq!(outcome.container("web", "image"), yaml("${webImage}"));
        assert_eq!(outcome.at("config.webImage"), yaml("{type: string}"));
        assert!(outcome.said("services.web.build", "Nothing is built").important);
    }
}

#[test]
fn data_gets_a_disk_and_code_does_not() {
    let text = r"services:
  store:
    image: postgres:17
    volumes: [rows:/var/lib/postgresql/data, ./src:/app, /cache, 'C:\files\uploads:/srv:ro', ./db:/data]
volumes: {rows: , spare: }";
    let outcome = file(text, Platform::Cpln);
    let volumes = "[{uri: '${rows.volumesetLink}', path: /var/lib/postgresql/data}, \
        {uri: '${store-data.volumesetLink}', path: /data}]";
    assert_eq!(outcome.container("store", "volumes"), yaml(volumes));
    assert_eq!(outcome.property("store", "type"), yaml("stateful"));
    assert_eq!(outcome.variable("store", "PGDATA"), yaml("/var/lib/postgresql/data/pgdata"));
    outcome.assert_lost("services.store.volumes[1]", "host's folder");
    outcome.assert_lost("services.store.volumes[3]", "host's folder");
    assert!(outcome.said("volumes.rows", "starts empty").important);
    outcome.said("volumes.spare", "No service uses it");
}

#[test]
fn a_volume_of_two_services_is_shared() {
    let text = "services:
  one: {image: 'app:1', volumes: [{type: volume, source: files, target: /files, read_only: true}]}
  two: {image: 'app:1', volumes_from: [one]}
volumes: {files: }";
    assert_eq!(file(text, Platform::Cpln).property("files", "fileSystemType"), yaml("shared"));
    let kubernetes = file(text, Platform::Kubernetes);
    assert_eq!(kubernetes.property("files", "spec.accessModes"), yaml("[ReadWriteMany]"));
    let mounts = "[{name: files, mountPath: /files, readOnly: true}]";
    assert_eq!(kubernetes.container("two", "volumeMounts"), yaml(mounts));
}

#[test]
fn a_service_that_others_wait_to_finish_is_a_job() {
    let text = "services:
  migrate: {image: 'app:1'}
  web: {image: 'app:1', depends_on: {migrate: {condition: service_completed_successfully}}}";
    assert_eq!(
        file(text, Platform::Kubernetes).at("resources.migrate.type"),
        yaml("kubernetes:batch/v1:Job")
    );
    assert_eq!(file(text, Platform::Cpln).property("migrate", "options.suspend"), yaml("true"));
}

#[test]
fn a_circle_of_dependencies_is_broken_and_reported() {
    let text =
        "services: {one: {image: 'app:1', depends_on: [two]}, two: {image: 'app:1', links: [one]}}";
    file(text, Platform::Cpln).assert_lost("services.two.links[0]", "circle");
}

#[test]
fn a_service_on_anothers_network_is_a_container_beside_it() {
    for mode in ["service:vpn", "container:tunnel"] {
        let text = format!(
            "services:
  vpn: {{image: 'vpn:1', container_name: tunnel}}
  app: {{image: 'app:1', network_mode: '{mode}'}}"
        );
        let outcome = file(&text, Platform::Cpln);
        assert_eq!(outcome.property("vpn", "containers[1].image"), yaml("app:1"));
        assert_eq!(outcome.at("resources.app"), None);
    }
}

#[test]
fn long_names_are_shortened_and_stay_distinct() {
    let stem = "long-".repeat(10);
    let text = format!("services: {{{stem}a: {{image: 'app:1'}}, {stem}b: {{image: 'app:1'}}}}");
    for to in BOTH {
        let short = "long-".repeat(if to == Platform::Cpln { 9 } else { 10 }) + "2";
        assert_eq!(file(&text, to).container(&short, "image"), yaml("app:1"));
    }
}

#[test]
fn what_has_no_counterpart_is_reported_with_its_line() {
    let text = "services:
  app:
    image: app:1
    enviroment: [A=b]
    cap_add: [NET_ADMIN]
    deploy: {novelty: 1}
    ports: [eighty, '70000']";
    let outcome = file(text, Platform::Cpln);
    assert_eq!(outcome.said("services.app.enviroment", "Did you mean \"environment\"").line, 4);
    outcome.assert_lost("services.app.cap_add", "no such access");
    assert_eq!(outcome.said("services.app.deploy", "").fate, Fate::LeftOut);
    outcome.assert_lost("services.app.ports[0]", "1 to 65535");
    outcome.assert_lost("services.app.ports[1]", "1 to 65535");
    let added =
        file(text, Platform::Kubernetes).container("app", "securityContext.capabilities.add");
    assert_eq!(added, yaml("[NET_ADMIN]"));
}

#[test]
fn a_host_that_a_script_waits_for_gets_its_new_name() {
    let text = "services:
  store: {image: 'store:1'}
  app: {image: 'app:1', command: [sh, -c, 'until nc -z store 5433; do echo store 1; done']}";
    let outcome = file(text, Platform::Cpln);
    let script = "'until nc -z store.shop.cpln.local 5433; do echo store 1; done'";
    assert_eq!(outcome.container("app", "args[2]"), yaml(script));
    assert_eq!(outcome.container("store", "ports[0].number"), yaml("5433"));
}
