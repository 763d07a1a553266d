//! An imported app starts and connects, or its report says why not.

use super::*;

const POD: &str = "spec.template.spec";

fn volume_group(outcome: &Outcome) -> Option<Value> {
    if outcome.to == Platform::Cpln {
        return outcome.property("app", "securityOptions.fileSystemGroupId");
    }
    outcome.property("app", &format!("{POD}.securityContext.fsGroup"))
}

fn with_disk(fields: &str, to: Platform) -> Outcome {
    file(&format!("services: {{app: {{{fields}}}}}\nvolumes: {{kept: }}"), to)
}

#[test]
fn a_new_disk_is_writable_whoever_the_image_runs_as() {
    for (fields, group) in [
        ("image: 'acme/notes:3', volumes: ['kept:/home/notes']", Some(1000)),
        ("image: 'acme/notes:3', volumes: ['./data:/data']", Some(1000)),
        ("image: 'acme/notes:3', user: notes, volumes: ['kept:/home/notes']", Some(1000)),
        ("image: 'acme/notes:3', user: '472', volumes: ['kept:/home/notes']", Some(472)),
        ("image: 'acme/notes:3', user: '472:20', volumes: ['kept:/home/notes']", Some(20)),
        ("image: 'acme/notes:3', user: '472:0', volumes: ['kept:/home/notes']", Some(472)),
        ("image: 'bitnami/redis:7', volumes: ['kept:/bitnami']", Some(1000)),
        ("image: 'acme/notes:3', user: root, volumes: ['kept:/home/notes']", None),
        ("image: 'acme/notes:3', volumes: ['kept:/home/notes:ro']", None),
        ("image: 'acme/notes:3', tmpfs: /work", None),
        // Its entry point takes the folder over, and refuses a cookie that a group can read.
        ("image: 'rabbitmq:4', volumes: ['kept:/var/lib/rabbitmq']", None),
    ] {
        for to in BOTH {
            assert_eq!(volume_group(&with_disk(fields, to)), group.map(Value::from), "{fields}");
        }
    }
    let outcome =
        with_disk("image: 'acme/notes:3', volumes: ['kept:/notes']", Platform::Kubernetes);
    let policy = format!("{POD}.securityContext.fsGroupChangePolicy");
    assert_eq!(outcome.property("app", &policy), yaml("OnRootMismatch"));
    assert!(outcome.said("services.app", "a new disk belongs to root").important);
}

#[test]
fn a_start_period_delays_no_check() {
    let check = |period| format!("healthcheck: {{test: [CMD, ok], start_period: {period}}}");
    for to in BOTH {
        for period in ["40s", "15m"] {
            let outcome = app(&check(period), to);
            assert_eq!(outcome.container("app", "readinessProbe.initialDelaySeconds"), yaml("0"));
            let entry =
                outcome.said("services.app.healthcheck.start_period", "first passing check");
            assert_ne!(entry.fate, Fate::Kept);
        }
    }
    let slow = app(&check("15m"), Platform::Kubernetes);
    assert_eq!(slow.property("app", "spec.progressDeadlineSeconds"), yaml("1500"));
    assert_eq!(
        slow.property("app", "metadata.annotations"),
        yaml("{pulumi.com/timeoutSeconds: '1500'}")
    );
    assert_eq!(
        app(&check("40s"), Platform::Kubernetes).property("app", "spec.progressDeadlineSeconds"),
        None
    );
}

#[test]
fn an_upstream_keeps_its_name_and_its_servers_get_theirs() {
    let compose = "services:
  edge: {image: 'nginx:1.27', volumes: ['./pools.conf:/etc/a/pools.conf', './site.conf:/etc/b/site.conf']}
  orders: {image: 'orders:1'}
  docs: {image: 'docs:1'}
  search: {image: 'search:1'}";
    let pools =
        "upstream orders{\n  server orders:7000 weight=2;\n}\nupstream docs {\n  server docs;\n}\n";
    let site = "proxy_pass http://orders/v1;\nproxy_pass http://docs;\nproxy_pass http://search;\n";
    let files = [("compose.yaml", compose), ("pools.conf", pools), ("site.conf", site)];
    let outcome = project(&files, Platform::Cpln);
    let payload = |key| outcome.property(key, "opaque.payload");
    let moved = pools
        .replace("orders:", "orders.shop.cpln.local:")
        .replace("docs;", "docs.shop.cpln.local;");
    assert_eq!(payload("edge-pools-conf"), Some(moved.into()));
    assert_eq!(
        payload("edge-site-conf"),
        Some(site.replace("search", "search.shop.cpln.local").into())
    );
    assert_eq!(outcome.container("orders", "ports"), yaml("[{number: 7000, protocol: tcp}]"));
    assert_eq!(outcome.container("docs", "ports"), yaml("[{number: 80, protocol: tcp}]"));
}

#[test]
fn a_service_that_ends_up_with_no_port_says_so() {
    let text = "services:
  web: {image: 'web:1', expose: [8080], depends_on: {setup: {condition: service_completed_successfully}}}
  unlisted: {image: 'index:1'}
  reserved: {image: 'metrics:1', expose: [9090]}
  setup: {image: 'setup:1'}";
    let said_of = |outcome: Outcome| -> Vec<String> {
        let entries = outcome.report.entries.into_iter();
        entries
            .filter(|own| own.important && own.reason.contains("has no port"))
            .map(|own| own.path)
            .collect()
    };
    assert_eq!(said_of(file(text, Platform::Cpln)), ["services.unlisted", "services.reserved"]);
    // A headless Service leads to every port.
    assert_eq!(said_of(file(text, Platform::Kubernetes)), [""; 0]);
}

#[test]
fn kompose_labels_decide_what_is_public() {
    for (labels, is_public) in [
        ("{kompose.service.type: ClusterIP}", false),
        ("['kompose.service.type=headless']", false),
        ("{kompose.service.type: nodeport}", false),
        ("{kompose.service.type: '${KIND}'}", false),
        ("{kompose.service.type: LoadBalancer}", true),
        ("{kompose.service.expose: 'true'}", true),
        ("{kompose.service.expose: 'false', kompose.service.type: clusterip}", false),
    ] {
        for to in BOTH {
            let outcome = app(&format!("ports: ['80:8080'], labels: {labels}"), to);
            assert_eq!(!outcome.public().is_empty(), is_public, "{labels} to {to:?}");
        }
    }
    let mail =
        app("ports: ['587:587'], labels: {kompose.service.type: loadbalancer}", Platform::Cpln);
    assert_eq!(mail.property("app", "loadBalancer.direct.ports[0].externalPort"), yaml("587"));
}

#[test]
fn a_host_that_kompose_exposes_is_routed_to_the_service() {
    let fields = "ports: ['80:8080'], labels: {kompose.service.expose: 'a.example.org, b.example.org/help', \
        kompose.service.expose.tls-secret: site}";
    let kubernetes = app(fields, Platform::Kubernetes);
    assert_eq!(kubernetes.at("resources.app-public"), None);
    assert_eq!(kubernetes.property("app-ingress", "spec.rules[1].host"), yaml("b.example.org"));
    let path = "{path: /help, pathType: Prefix, backend: {service: {name: '${app-web.metadata.name}', port: {number: 8080}}}}";
    assert_eq!(kubernetes.property("app-ingress", "spec.rules[1].http.paths[0]"), yaml(path));
    assert_eq!(kubernetes.property("app-ingress", "spec.tls[0].secretName"), yaml("site"));
    let route = "[{prefix: /, workloadLink: '${app.selfLink}', port: 8080}]";
    assert_eq!(
        app(fields, Platform::Cpln).property("a-example-org", "spec.ports[0].routes"),
        yaml(route)
    );

    let classed = "ports: [8080], labels: {kompose.service.expose: a.example.org, \
        kompose.service.expose.ingress-class-name: office}";
    assert_eq!(
        app(classed, Platform::Kubernetes).property("app-ingress", "spec.ingressClassName"),
        yaml("office")
    );
    assert_eq!(app(classed, Platform::Cpln).public(), [""; 0]);
}

#[test]
fn supplied_files_of_a_mounted_folder_are_mounted() {
    let compose = "services:
  app: {image: 'app:1', volumes: ['./etc:/etc/app:ro', './other.ini:/etc/app/b.ini']}";
    let files = [
        ("site/compose.yaml", compose),
        ("site/etc/parts/a.ini", "a = 1\n"),
        ("site/etc/b.ini", "hidden = 1\n"),
        ("site/other.ini", "b = 2\n"),
        ("site/etcetera/c.ini", "elsewhere = 1\n"),
    ];
    for (to, list, key) in
        [(Platform::Cpln, "volumes", "path"), (Platform::Kubernetes, "volumeMounts", "mountPath")]
    {
        let outcome = project(&files, to);
        let mounts = outcome.container("app", list).unwrap();
        let paths: Vec<_> = mounts
            .as_list()
            .unwrap()
            .iter()
            .map(|own| own.get(key).unwrap().as_str().unwrap())
            .collect();
        assert_eq!(paths, ["/etc/app/parts/a.ini", "/etc/app/b.ini"]);
        assert!(outcome.text.contains("a = 1") && outcome.text.contains("b = 2"));
        assert!(!outcome.text.contains("hidden") && !outcome.text.contains("elsewhere"));
        assert!(outcome.said("services.app.volumes[0]", "files that were supplied").important);
    }
}

fn runs(outcome: &Outcome) -> bool {
    let is_on = |place| outcome.property("app", place) == yaml("true");
    !is_on("options.suspend")
        && !is_on("spec.suspend")
        && outcome.property("app", "spec.replicas") != yaml("0")
}

#[test]
fn what_is_said_to_be_switched_off_does_not_run() {
    for fields in [
        "profiles: [debug]",
        "profiles: debug, scale: 3",
        "scale: 0",
        "deploy: {replicas: 0}",
        "deploy: {replicas: '0', mode: replicated-job}",
        "profiles: [tools], deploy: {mode: replicated-job}",
    ] {
        for to in BOTH {
            let outcome = app(&format!("ports: ['80:8080'], {fields}"), to);
            assert!(!runs(&outcome) && outcome.public().is_empty(), "{fields} to {to:?}");
            assert!(outcome.report.to_text(false).contains("switched off"), "{fields}");
        }
    }
    for fields in ["profiles: []", "scale: 1", "deploy: {replicas: '${COUNT:-2}'}"] {
        for to in BOTH {
            let outcome = app(fields, to);
            assert!(
                runs(&outcome) && !outcome.report.to_text(true).contains("switched off"),
                "{fields}"
            );
        }
    }
}

#[test]
fn a_switched_off_service_does_not_run_beside_another() {
    for off in ["profiles: [debug]", "scale: 0"] {
        let text = format!(
            "services: {{app: {{image: 'app:1'}}, tap: {{image: 'tap:1', network_mode: 'service:app', {off}}}}}"
        );
        for to in BOTH {
            let outcome = file(&text, to);
            assert!(runs(&outcome) && !outcome.text.contains("tap:1"), "{off}");
            outcome.assert_lost("services.tap", "switched off");
        }
    }
}

fn is_job(outcome: &Outcome) -> bool {
    outcome.property("app", "type") == yaml("cron")
        || outcome.at("resources.app.type") == yaml("kubernetes:batch/v1:Job")
}

#[test]
fn what_is_to_run_once_is_a_job_or_is_said_to_be_restarted() {
    for to in BOTH {
        for mode in ["replicated-job", "global-job"] {
            assert!(is_job(&app(&format!("deploy: {{mode: {mode}}}"), to)), "{mode}");
        }
        for (fields, place) in [
            ("restart: 'no'", "restart"),
            ("restart: false", "restart"),
            ("restart: 'on-failure:3'", "restart"),
            ("deploy: {restart_policy: {condition: none}}", "deploy.restart_policy"),
            ("deploy: {restart_policy: {condition: on-failure}}", "deploy.restart_policy"),
        ] {
            let outcome = app(fields, to);
            assert!(!is_job(&outcome), "{fields}");
            outcome.assert_lost(&format!("services.app.{place}"), "restarts it whenever it stops");
        }
        let beside = "services:
  app: {image: 'app:1'}
  seed: {image: 'seed:1', network_mode: 'service:app', restart: 'no'}
  web: {image: 'web:1', depends_on: {seed: {condition: service_completed_successfully}}}";
        let outcome = file(beside, to);
        assert!(!is_job(&outcome) && !outcome.report.to_text(true).contains("runs as a job"));
        assert!(outcome.said("services.seed", "restarted whenever it ends").important);
    }
    let several = "deploy: {mode: replicated-job, replicas: 3}";
    assert_eq!(app(several, Platform::Kubernetes).property("app", "spec.completions"), yaml("3"));
    app(several, Platform::Cpln).assert_lost("services.app.deploy.replicas", "one replica");
}

#[test]
fn a_field_is_kept_only_if_all_of_it_is_in_the_design() {
    for (fields, place, to) in [
        ("user: '1000:0'", "user", Platform::Cpln),
        ("user: '1000:staff'", "user", Platform::Kubernetes),
        ("expose: ['9089-9091']", "expose[0]", Platform::Cpln),
        ("volumes: ['files:/files:ro']", "volumes[0]", Platform::Cpln),
        ("scale: 3, profiles: [debug]", "scale", Platform::Kubernetes),
        (
            "privileged: true, security_opt: [no-new-privileges]",
            "security_opt[0]",
            Platform::Kubernetes,
        ),
    ] {
        let outcome = app(fields, to);
        let own =
            outcome.report.entries.iter().filter(|own| own.path == format!("services.app.{place}"));
        let fates: Vec<_> = own.map(|entry| entry.fate).collect();
        assert!(!fates.is_empty() && !fates.contains(&Fate::Kept), "{fields}: {fates:?}");
    }
}
