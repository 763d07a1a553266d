use stackform_core::import::{Fate, Options, Platform};

use super::{Outcome, attempt, in_gvc, kubernetes::SHOP};

fn translated(text: &str) -> Outcome {
    super::imported(text, &in_gvc(Some(Platform::Cpln)))
}

/// Two Deployments, `web` and `api`, each with a Service. `service` is added to the spec of web's.
fn pair(service: &str, others: &str) -> Outcome {
    let app = |name: &str, service: &str| {
        format!(
            "apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: {name}}}
spec: {{template: {{metadata: {{labels: {{app: {name}}}}}, spec: {{containers: [{{name: main, image: 'app:1', ports: [{{containerPort: 8080}}]}}]}}}}}}
---\napiVersion: v1\nkind: Service\nmetadata: {{name: {name}}}
spec: {{selector: {{app: {name}}}, ports: [{{port: 80, targetPort: 8080}}], {service}}}\n---\n"
        )
    };
    translated(&(app("web", service) + &app("api", "") + others))
}

fn policy(spec: &str) -> String {
    format!(
        "apiVersion: networking.k8s.io/v1\nkind: NetworkPolicy\nmetadata: {{name: rule}}\nspec: {{podSelector: {{matchLabels: {{app: web}}}}, {spec}}}\n---\n"
    )
}

fn ingress(annotations: &str, path: &str) -> String {
    format!(
        "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {{name: site, annotations: {{{annotations}}}}}
spec: {{rules: [{{host: a.example.com, http: {{paths: [{{path: {path}, pathType: Prefix, backend: {{service: {{name: web, port: {{number: 80}}}}}}}}]}}}}]}}\n---\n"
    )
}

#[test]
fn a_deployment_and_what_belongs_to_it_make_one_workload() {
    let shop = translated(SHOP);
    shop.has("web.properties.containers[0].command", "tini");
    shop.has(
        "web.properties.containers[0].ports",
        "[{number: 8080, protocol: http}, {number: 9000, protocol: tcp}]",
    );
    shop.has("web.properties.containers[0].cpu", "256m");
    shop.has(
        "web.properties.containers[0].livenessProbe",
        "{httpGet: {path: /up, port: 8080}, initialDelaySeconds: 300}",
    );
    shop.has("web.properties.containers[0].volumes", "[{uri: '${settings-greeting.secretLink}', path: /etc/web/motd}, {uri: 'scratch://work', path: /work}]");
    shop.has(
        "web.properties.options.autoscaling",
        "{metric: cpu, target: 70, minScale: 2, maxScale: 9}",
    );
    shop.has("web.properties.firewallSpec.external.inboundAllowCidrs", "[203.0.113.0/24]");
    assert!(shop.entry(Fate::LeftOut, "spec.metrics[1]").important);
    shop.has("redis.properties.type", "stateful");
    shop.has("redis-data.properties.initialCapacity", "20");
    shop.has(
        "report.properties.jobs",
        "[{schedule: '0 0 * * *', concurrencyPolicy: Allow, restartPolicy: Never}]",
    );
}

#[test]
fn variables_get_new_host_names_and_read_secrets_through_a_grant() {
    let shop = translated(SHOP);
    shop.has(
        "web.properties.containers[0].args",
        "[--, serve, '--cache=redis.shop.cpln.local:6379']",
    );
    shop.has(
        "web.properties.containers[0].env",
        "GREETING: 'hi $${USER}'\nCACHE_URL: redis://redis.shop.cpln.local:6379/0\nCACHE_HOST: redis.shop.cpln.local\nFLAVOUR: cache
ADMIN_PASSWORD: ${web-admin-password.secretLink}.payload\nDB_PASSWORD: ${db-app.secretLink}.password\nPOD_IP: cpln://reference/status.podIP",
    );
    shop.hides("hunter2");
    shop.hides("czNjcmV0");
    assert!(shop.design.diagnostics().iter().all(|one| !one.code.starts_with("cpln/secret-no")));
    let entries = &shop.imported.report.entries;
    let last_important = entries.iter().rposition(|entry| entry.important).unwrap();
    assert!(entries[..last_important].iter().all(|entry| entry.important));
}

#[test]
fn only_what_was_public_is_public() {
    let from_anywhere = policy("ingress: [{from: [{ipBlock: {cidr: 0.0.0.0/0}}]}]");
    let from_office = policy("ingress: [{from: [{ipBlock: {cidr: 198.51.100.0/24}}]}]");
    let cases = [
        ("", String::new(), "null"),
        ("type: NodePort", String::new(), "null"),
        ("type: LoadBalancer", String::new(), "[0.0.0.0/0]"),
        ("type: LoadBalancer, loadBalancerClass: example.com/internal", String::new(), "null"),
        ("type: LoadBalancer", policy("policyTypes: [Ingress]"), "null"),
        ("type: LoadBalancer", policy("ingress: [{ports: [{port: 9999}]}]"), "null"),
        ("type: LoadBalancer", from_office.clone(), "[198.51.100.0/24]"),
        ("type: LoadBalancer, loadBalancerSourceRanges: [203.0.113.0/24]", from_office.clone(), "null"),
        ("type: LoadBalancer, loadBalancerSourceRanges: [203.0.113.0/24]", from_anywhere, "[203.0.113.0/24]"),
        ("type: LoadBalancer", "apiVersion: cilium.io/v2\nkind: CiliumNetworkPolicy\nmetadata: {name: x}\nspec: {ingress: []}".into(), "null"),
        ("", ingress("", "/"), "[0.0.0.0/0]"),
        ("type: LoadBalancer, loadBalancerIP: 192.168.1.20", String::new(), "null"),
        ("type: LoadBalancer, loadBalancerIP: 203.0.113.9", String::new(), "[0.0.0.0/0]"),
        ("type: LoadBalancer, loadBalancerClass: service.k8s.aws/nlb", String::new(), "null"),
        ("", ingress("kubernetes.io/ingress.class: alb", "/"), "null"),
        ("", ingress("kubernetes.io/ingress.class: alb, alb.ingress.kubernetes.io/scheme: internet-facing", "/"), "[0.0.0.0/0]"),
        ("", ingress("ingress.kubernetes.io/blacklist-source-range: 192.0.2.0/24", "/"), "null"),
        ("", ingress("", "/docs"), "null"),
        ("", ingress("", "/") + &from_office, "null"),
        ("", ingress("kubernetes.io/ingress.class: gce-internal", "/"), "null"),
        ("", ingress("nginx.ingress.kubernetes.io/auth-type: basic", "/"), "null"),
        ("", ingress("nginx.ingress.kubernetes.io/whitelist-source-range: 192.0.2.0/24", "/"), "[192.0.2.0/24]"),
    ];
    for (service, others, expected) in cases {
        let outcome = pair(service, &others);
        outcome.has("web.properties.firewallSpec.external.inboundAllowCidrs", expected);
        outcome.has("api.properties.firewallSpec.external.inboundAllowCidrs", "null");
    }
}

#[test]
fn a_call_between_workloads_needs_both_sides_policies() {
    let internal = |key: &str| format!("{key}.properties.firewallSpec.internal");
    let only_api =
        "{inboundAllowType: workload-list, inboundAllowWorkloads: [//gvc/shop/workload/api]}";
    pair("", "").has(&internal("web"), "{inboundAllowType: same-gvc}");
    pair("", &policy("ingress: [{from: [{podSelector: {matchLabels: {app: api}}}]}]"))
        .has(&internal("web"), only_api);
    pair("", &policy("ingress: [{from: [{podSelector: {}}]}]"))
        .has(&internal("web"), "{inboundAllowType: same-gvc}");
    pair("", &policy("ingress: [{from: [{podSelector: {}}], ports: [{port: 81}]}]"))
        .has(&internal("web"), "{inboundAllowType: none}");
    pair("", &policy("policyTypes: [Egress]")).has(&internal("api"), only_api);
}

#[test]
fn outbound_traffic_is_no_freer_than_it_was() {
    let external = |rules: &str, expected| {
        pair("", &policy(&format!("policyTypes: [Egress], egress: {rules}")))
            .has("web.properties.firewallSpec.external", expected);
    };
    external("[]", "null");
    external("[{ports: [{port: 53, protocol: UDP}]}]", "null");
    external(
        "[{ports: [{port: 443}]}]",
        "{outboundAllowCidrs: [0.0.0.0/0], outboundAllowPorts: [{protocol: tcp, number: 443}]}",
    );
    external(
        "[{to: [{ipBlock: {cidr: 203.0.113.0/24, except: [203.0.113.0/28]}}]}, {ports: [{port: 443}]}]",
        "{outboundAllowCidrs: [203.0.113.0/24], outboundBlockedCidrs: [203.0.113.0/28]}",
    );
}

#[test]
fn objects_without_their_workload_still_import() {
    let scaler = "apiVersion: autoscaling/v1\nkind: HorizontalPodAutoscaler\nmetadata: {name: web}
spec: {scaleTargetRef: {kind: Deployment, name: web}, maxReplicas: 8, targetCPUUtilizationPercentage: 60}\n";
    let alone = translated(scaler);
    alone.has("web.properties.containers[0].image", "${webImage}");
    alone.has(
        "web.properties.options.autoscaling",
        "{metric: cpu, target: 60, minScale: 1, maxScale: 8}",
    );
    let nothing = translated(&policy("ingress: []"));
    assert!(nothing.imported.resources.is_empty() && nothing.entry(Fate::LeftOut, "").important);
}

#[test]
fn a_field_that_nobody_thought_of_is_reported() {
    let text = SHOP.replace("      volumes:\n", "      futureField: {depth: 3}\n      volumes:\n");
    assert_eq!(
        translated(&text).entry(Fate::LeftOut, "spec.template.spec.futureField").subject,
        "Deployment web"
    );
}

#[test]
fn no_odd_value_anywhere_makes_it_panic_or_print_what_does_not_open() {
    let odd =
        ["null", "[]", "{}", "''", "-9223372036854775807", "1e300", "[[x]]", "'é${'", "{a: b}"];
    let sources = [
        (SHOP, Some(Platform::Cpln)),
        (SHOP, None),
        (include_str!("fixtures/cpln-shop.yaml"), None),
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for (text, to) in sources {
        let documents = stackform_yaml::Document::parse_all(text).unwrap();
        let list = stackform_core::Value::list(documents.iter().map(|one| one.root().clone()));
        let whole = stackform_yaml::Document::parse(&list.to_yaml()).unwrap();
        let paths = crate::harness::paths(&list, &stackform_core::Path::root());
        for _ in 0..150 {
            let value: stackform_core::Value = random.choice(odd).unwrap().parse().unwrap();
            let changed = whole
                .apply(&[stackform_core::Edit::set(random.choice(&paths).unwrap(), value)])
                .unwrap();
            let imported =
                attempt(&[("in.yaml", changed.text())], &Options { to, ..Options::default() })
                    .unwrap();
            let design = crate::harness::open(&imported.text);
            let broken = design.diagnostics().iter().find(|one| {
                one.code.contains("interpolation") || one.code.contains("unknown-reference")
            });
            assert!(broken.is_none(), "{broken:?}");
        }
    }
}

#[test]
fn a_port_that_stands_apart_from_its_host_moves_with_it() {
    let caller = "apiVersion: v1\nkind: Pod\nmetadata: {name: caller}\nspec: {containers: [{name: main, image: 'app:1',
  args: ['until nc -z -w 2 web 80; do echo web 80; done; cat </dev/tcp/api/80'],
  env: [{name: WEB_PORT, value: '80'}, {name: WEB_HOST, value: web}, {name: OWN_PORT, value: '80'}]}]}";
    let outcome = pair("", caller);
    outcome.has(
        "caller.properties.containers[0].args",
        "['until nc -z -w 2 web.shop.cpln.local 8080; do echo web 80; done; cat </dev/tcp/api.shop.cpln.local/8080']",
    );
    outcome.has(
        "caller.properties.containers[0].env",
        "{WEB_PORT: '8080', WEB_HOST: web.shop.cpln.local, OWN_PORT: '80'}",
    );
    assert!(outcome.entry(Fate::Changed, "spec.containers[0].env[0].value").important);
}

fn pod(spec: &str, others: &str) -> Outcome {
    translated(&format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: app}}\nspec: {spec}\n---\n{others}"
    ))
}

#[test]
fn nvidia_gpus_are_carried_over_and_other_devices_are_a_change_of_meaning() {
    let asking = |limits: &str| {
        pod(
            &format!(
                "{{containers: [{{name: main, image: 'app:1', resources: {{limits: {limits}}}}}]}}"
            ),
            "",
        )
    };
    let two = asking("{nvidia.com/gpu: 2, memory: 1Gi}");
    two.has("app.properties.containers[0].gpuNvidia", "{model: t4, quantity: 2}");
    two.has("app.properties.containers[0].memory", "14Gi");
    asking("{nvidia.com/gpu: 0}").has("app.properties.containers[0].gpuNvidia", "null");
    let other = asking("{amd.com/gpu: 1}");
    other.has("app.properties.containers[0].gpuNvidia", "null");
    assert!(
        other
            .entry(Fate::LeftOut, "spec.containers[0].resources.limits[\"amd.com/gpu\"]")
            .important
    );
}

#[test]
fn an_init_container_is_a_change_of_meaning_and_a_sidecar_runs() {
    let outcome = pod(
        "{containers: [{name: main, image: 'app:1'}], initContainers: [
  {name: seed, image: 'seed:1', env: [{name: ADMIN_PASSWORD, value: hunter2}]},
  {name: proxy, image: 'proxy:1', restartPolicy: Always}]}",
        "",
    );
    outcome.has("app.properties.containers[1].image", "proxy:1");
    assert_eq!(outcome.imported.resources, ["app"]);
    assert!(outcome.entry(Fate::LeftOut, "spec.initContainers[0]").important);
    outcome.hides("hunter2");
}

#[test]
fn the_hosts_of_an_ingress_become_domains() {
    let to_api =
        ingress("", "/api").replace("name: site", "name: more").replace("name: web", "name: api");
    let both = pair("", &(ingress("", "/") + &to_api));
    both.has("a-example-com.properties.name", "a.example.com");
    both.has(
        "a-example-com.properties.spec.ports[0].routes",
        "[{prefix: /api, workloadLink: '${api.selfLink}', port: 8080}, {prefix: /, workloadLink: '${web.selfLink}', port: 8080}]",
    );
    // Opening it would publish every path at its own endpoint.
    both.has("api.properties.firewallSpec.external.inboundAllowCidrs", "null");
    assert!(both.entry(Fate::Changed, "spec.rules[0].host").important);

    let wildcard = pair("", &ingress("", "/").replace("a.example.com", "'*.example.com'"));
    assert_eq!(wildcard.imported.resources, ["web", "api"]);
    assert!(wildcard.entry(Fate::LeftOut, "spec.rules[0].host").important);
    let private = pair("", &ingress("kubernetes.io/ingress.class: gce-internal", "/"));
    assert_eq!(private.imported.resources, ["web", "api"]);
}

#[test]
fn a_host_moves_in_a_mounted_file_and_beside_a_password() {
    let caller = "apiVersion: v1\nkind: Pod\nmetadata: {name: caller}
spec:
  containers: [{name: main, image: 'app:1', volumeMounts: [{name: files, mountPath: /etc/app}],
    env: [{name: API_URL, value: 'http://me:hunter2@api/v1'}]}]
  volumes: [{name: files, configMap: {name: files}}]
---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: files}
data: {site.conf: 'upstream web { server web:80; } proxy_pass http://web;'}";
    let outcome = pair("", caller);
    outcome.has(
        "files.properties.dictionary",
        "{site.conf: 'upstream web { server web.shop.cpln.local:8080; } proxy_pass http://web;'}",
    );
    outcome.has(
        "main-env.properties.dictionary.API_URL",
        "'http://me:${callerApiUrlPassword}@api.shop.cpln.local:8080/v1'",
    );
    outcome.hides("hunter2");
}

fn stateful_set(replicas: u8, others: &str) -> Outcome {
    translated(&format!(
        "apiVersion: apps/v1\nkind: StatefulSet\nmetadata: {{name: ledger}}
spec: {{replicas: {replicas}, serviceName: pods, volumeClaimTemplates: [{{metadata: {{name: disk}}}}], template: {{metadata: {{labels: {{app: ledger}}}}, spec: {{containers: [{{name: main, image: 'postgres:17',
  env: [{{name: FIRST, value: ledger-0.pods}}, {{name: LONG, value: 'ledger-0.pods.default.svc.cluster.local:5432'}}],
  volumeMounts: [{{name: disk, mountPath: /var/lib/postgresql/data, subPath: own}}]}}]}}}}}}
---\napiVersion: v1\nkind: Service\nmetadata: {{name: pods}}
spec: {{clusterIP: None, selector: {{app: ledger}}, ports: [{{port: 5432}}]}}\n---\n{others}"
    ))
}

#[test]
fn a_pods_host_is_rewritten_only_if_it_is_the_one_replica() {
    stateful_set(1, "").has(
        "ledger.properties.containers[0].env",
        "{FIRST: ledger.shop.cpln.local, LONG: 'ledger.shop.cpln.local:5432', PGDATA: /var/lib/postgresql/data/pgdata}",
    );
    let several = stateful_set(3, "");
    several.has("ledger.properties.containers[0].env.FIRST", "ledger-0.pods");
    let entry = several.entry(Fate::Changed, "spec.template.spec.containers[0].env[0].value");
    assert!(entry.important && entry.reason.contains("one replica"));
}

#[test]
fn an_autoscaler_does_not_start_a_workload_with_no_replicas() {
    let autoscaler =
        "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: ledger}
spec: {scaleTargetRef: {kind: StatefulSet, name: ledger}, maxReplicas: 4}";
    stateful_set(0, autoscaler).has("ledger.properties.options.suspend", "true");
    stateful_set(1, autoscaler).has("ledger.properties.options.suspend", "null");
}
