//! Values on both sides of each limit. A refused one must get that one error and no other.

use stackform_core::Severity;

use super::{WORKLOAD, at, changed, codes, value};
use crate::harness::{assert_none, findings};

/// `VALUE` in the changes stands for each value in turn.
#[track_caller]
fn limit(token: &'static str, changes: &str, code: &str, taken: &[&str], refused: &[&str]) {
    let cases =
        taken.iter().map(|one| (one, vec![])).chain(refused.iter().map(|one| (one, vec![code])));
    let fault = |(one, expected): (&&str, Vec<&str>)| {
        let design = changed(token, &changes.replace("VALUE", one));
        (codes(&design, Severity::Error) != expected)
            .then(|| format!("{one}: {:?}", findings(&design)))
    };
    assert_none(&cases.filter_map(fault).collect::<Vec<_>>());
}

fn container(settings: &str) -> String {
    format!("containers: [{{name: main, image: 'nginx:1.27', {settings}}}]")
}

#[test]
fn names() {
    let [a49, a50, a63, a64] = [49, 50, 63, 64].map(|length| "a".repeat(length));
    limit(
        "cpln:Gvc",
        "name: VALUE",
        "cpln/name",
        &["abc", "a-1", &a63],
        &["ab", "1ab", "ab-", "aBc", "a_c", &a64],
    );
    limit(
        WORKLOAD,
        "name: VALUE",
        "cpln/workload-name",
        &[&a49, "headless"],
        &[&a50, &a64, "a-headless"],
    );
    limit(
        WORKLOAD,
        "containers[0].name: VALUE",
        "cpln/container-name",
        &["cpln", &a63],
        &["db", "cpln-x", "queue-proxy"],
    );
}

#[test]
fn cpu_and_memory_formats() {
    let taken = ["25m", "'1'", "2", "0.5", "'0.025'", "'1.125'"];
    limit(
        WORKLOAD,
        &container("cpu: VALUE"),
        "cpln/cpu-format",
        &taken,
        &["'.5'", "'1.'", "'0.1234'", "1.5m", "100M", "1 core", "'-1'", "'1e3'", "''"],
    );
    let taken = [
        "32Mi",
        "64M",
        "64m",
        "64mi",
        "1.5Gi",
        "1G",
        "65536Ki",
        "65536ki",
        "70000k",
        "70000K",
        "'67108864'",
    ];
    let refused = ["1GB", "512MiB", "1Ti", "1g", "1gi", "64MI", "1.2345Gi", "1 Gi", "Gi"];
    limit(WORKLOAD, &container("cpu: '1', memory: VALUE"), "cpln/memory-format", &taken, &refused);
}

#[test]
fn cpu_and_memory_minimums_count_as_the_api_does() {
    limit(
        WORKLOAD,
        &container("cpu: VALUE"),
        "cpln/cpu-minimum",
        &["25m", "'0.025'"],
        &["24m", "'0.024'", "'0'"],
    );
    let refused = ["31Mi", "31.999Mi", "33M", "0.031Gi", "'128'"];
    limit(
        WORKLOAD,
        &container("memory: VALUE"),
        "cpln/memory-minimum",
        &["32Mi", "34M", "0.032Gi", "32256Ki"],
        &refused,
    );
}

#[test]
fn memory_may_be_exactly_eight_times_the_cpu() {
    let taken = [
        "memory: 400Mi",
        "cpu: 128m, memory: 1Gi",
        "cpu: '0.125', memory: 1000Mi",
        "cpu: 120m, memory: 1G",
    ];
    limit(
        WORKLOAD,
        &container("VALUE"),
        "cpln/memory-ratio",
        &taken,
        &["memory: 401Mi", "cpu: 127m, memory: 1Gi"],
    );
    let tagged = |tag| {
        format!("{}\ntags: {{cpln/relaxMemoryToCpuRatio: {tag}}}", container("memory: VALUE"))
    };
    limit(WORKLOAD, &tagged("'on'"), "cpln/memory-ratio", &["1600Mi"], &["1601Mi"]);
    limit(WORKLOAD, &tagged("'false'"), "cpln/memory-ratio", &["400Mi"], &["401Mi"]);
}

#[test]
fn a_stateful_minimum_stays_near_its_maximum_unless_capacity_ai_is_on_everywhere() {
    let stateful = format!("type: stateful\n{}", container("VALUE"));
    let taken = [
        "cpu: '1', minCpu: 250m",
        "cpu: '8', minCpu: '4'",
        "cpu: '2', memory: 8Gi, minMemory: 4Gi",
    ];
    let refused = [
        "cpu: '1', minCpu: 249m",
        "cpu: '8', minCpu: 3999m",
        "cpu: '2', memory: 8Gi, minMemory: 4095Mi",
    ];
    limit(WORKLOAD, &stateful, "cpln/stateful-spread", &taken, &refused);
    let waived = format!("{stateful}\noptions.autoscaling.metric: rps");
    limit(WORKLOAD, &waived, "cpln/stateful-spread", &refused, &[]);
    let but_one = format!(
        "{waived}\nlocalOptions: [{{location: aws-us-west-2, capacityAi: false, autoscaling: {{metric: rps}}}}]"
    );
    limit(WORKLOAD, &but_one, "cpln/stateful-spread", &taken, &refused);
}

#[test]
fn gpu_sizes() {
    let with = |model, count| {
        container(&format!("gpuNvidia: {{model: {model}, quantity: {count}}}, VALUE"))
    };
    let taken = [
        "cpu: '2', memory: 7Gi",
        "cpu: '2', memory: 14000Mi",
        "cpu: '4', memory: 31Gi",
        "cpu: '8', memory: 7Gi",
    ];
    let refused = [
        "cpu: 1999m, memory: 7Gi",
        "cpu: '2', memory: 7167Mi",
        "cpu: 3999m, memory: 14001Mi",
        "cpu: 8001m, memory: 7Gi",
        "cpu: '8', memory: 31745Mi",
        "cpu: '4', minCpu: '1', memory: 7Gi",
    ];
    limit(WORKLOAD, &with("t4", 1), "cpln/gpu-size", &taken, &refused);
    limit(WORKLOAD, &with("t4", 0), "cpln/gpu-size", &taken, &refused);
    let taken = ["cpu: '8', memory: 14Gi", "cpu: '16', memory: 62Gi"];
    limit(
        WORKLOAD,
        &with("t4", 2),
        "cpln/gpu-size",
        &taken,
        &["cpu: 7999m, memory: 14Gi", "cpu: '8', memory: 13Gi"],
    );
    let taken = ["cpu: '6', memory: 8Gi", "cpu: '8', memory: 62Gi"];
    limit(
        WORKLOAD,
        &with("a10g", 1),
        "cpln/gpu-size",
        &taken,
        &["cpu: 5999m, memory: 8Gi", "cpu: '6', memory: 7Gi"],
    );
    limit(WORKLOAD, &with("a10g", 2), "cpln/gpu-size", &[], &taken);
}

#[test]
fn images() {
    let digest = "0123456789abcdef".repeat(4);
    let [pinned, both, short] = ["nginx@sha256:D", "nginx:1.27@sha256:D", "nginx@sha256:Da"]
        .map(|form| form.replace('D', &digest));
    let taken = [
        "nginx",
        "postgres:15",
        "a/b_c.d-e:V1_x-y.z",
        "localhost:5000/api",
        "reg.example.com:443/a/b:1",
        "//image/api:1",
        "/org/acme/image/api:1",
        &pinned,
        &both,
    ];
    let refused = [
        "Nginx",
        "x",
        "123",
        "nginx:",
        "nginx:-1",
        "nginx:1:2",
        "a b",
        "host:port/api:1",
        "/image/api",
        "//images/api",
        "//image/a b",
        "",
        &short,
    ];
    limit(WORKLOAD, "containers[0].image: 'VALUE'", "cpln/image-format", &taken, &refused);
    for (image, is_loose) in [
        ("nginx", true),
        ("localhost:5000/api", true),
        ("//image/api:latest", true),
        (&pinned, false),
        ("postgres:15", false),
    ] {
        let design = changed(WORKLOAD, &format!("containers[0].image: '{image}'"));
        assert_eq!(codes(&design, Severity::Warning) == ["cpln/image-latest"], is_loose, "{image}");
    }
}

#[test]
fn ports() {
    let number = "containers[0].ports[0].number: VALUE";
    limit(WORKLOAD, number, "cpln/port-range", &["80", "65535"], &["79", "65536", "0"]);
    limit(WORKLOAD, number, "cpln/port-reserved", &["8011", "15002"], &["8012", "15001", "41000"]);
    limit(WORKLOAD, "containers[0].port: VALUE", "cpln/port-duplicate", &["8081"], &["8080"]);
    let taken = ["port: 80", "ports: [{number: 80}]"];
    let refused =
        ["ports: []", "ports: [{number: 80}, {number: 81}]", "port: 80, ports: [{number: 81}]"];
    limit(
        WORKLOAD,
        &format!("type: serverless\n{}", container("VALUE")),
        "cpln/serverless-port",
        &taken,
        &refused,
    );
}

#[test]
fn variables() {
    let [a120, a121] = [120, 121].map(|length| "A".repeat(length));
    let refused = ["1A", "A B", "A=B", "CPLN_X", "É", &a121];
    limit(
        WORKLOAD,
        "containers[0].env: {'VALUE': x}",
        "cpln/env-name",
        &["a.b-c", "_1", "cpln_x", &a120],
        &refused,
    );
    let taken = [
        "cpln://secret/db",
        "cpln://secret/db-1.a.b",
        "cpln://reference/status.podIPs",
        "cpln:/x",
        "see cpln://x",
    ];
    let refused = [
        "cpln://",
        "cpln://secret",
        "cpln://secret/a",
        "cpln://secret/DB",
        "cpln://secret/db ",
        "cpln://volumeset/db",
        "cpln://reference/x",
    ];
    limit(WORKLOAD, "containers[0].env.X: 'VALUE'", "cpln/env-reference", &taken, &refused);
    limit("cpln:Gvc", "env.X: 'VALUE'", "cpln/env-reference", &taken, &refused);
}

#[test]
fn a_variable_reads_as_a_secret_by_its_last_words() {
    let is_flagged = |entry: &&str| {
        codes(&changed(WORKLOAD, &format!("containers[0].env: {{{entry}}}")), Severity::Warning)
            .contains(&"cpln/env-plain-secret")
    };
    let secrets = [
        "PGPASSWORD: x",
        "DB_PASS: x",
        "apiToken: x",
        "SECRET_KEY_BASE: x",
        "AWS_SECRET_ACCESS_KEY: x",
        "PRIVATE_KEY: x",
        "PASSWORD: 12345",
    ];
    let others = [
        "TOKEN_URL: x",
        "PASSWORD_FILE: x",
        "SORT_KEY: x",
        "BYPASS: x",
        "USE_TOKEN: 'true'",
        "PASSWORD: ''",
        "PRIVATE_KEY: /keys/a",
        "TOKEN: '${token}'",
    ];
    assert_eq!(secrets.into_iter().filter(is_flagged).collect::<Vec<_>>(), secrets);
    assert_eq!(others.into_iter().filter(is_flagged).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn schedules() {
    let taken = ["* * * * *", "59 23 31 12 6", "*/59 0-23/2 1,15 1-12 0", "0 0 1-31/99 * *"];
    let refused = [
        "* * * *",
        "* * * * * *",
        "*  * * * *",
        " * * * * *",
        "60 * * * *",
        "* 24 * * *",
        "* * 0 * *",
        "* * * 13 *",
        "* * * * 7",
        "*/60 * * * *",
        "* * * * */7",
        "5-5 * * * *",
        "* * * * 5-1",
        "@daily",
        "* * ? * *",
        "* * * JAN *",
        "1, * * * *",
        "99999999999999999999 * * * *",
    ];
    limit(WORKLOAD, "{type: cron, jobs: [{schedule: 'VALUE'}]}", "cpln/schedule", &taken, &refused);
    limit(
        "cpln:VolumeSet",
        "snapshots.schedule: 'VALUE'",
        "cpln/snapshot-schedule",
        &["0 * * * *"],
        &["* 1 * * *", "0,30 * * * *", "0 24 * * *"],
    );
}

#[test]
fn a_schedule_in_another_dialect_is_respelled_safely() {
    for (written, same) in [
        ("@weekly", "0 0 * * 0"),
        ("0  9 ? jan-MAR Mon-Fri,7", "0 9 * 1-3 1-5,0"),
        ("0 9 * * 5-7", "0 9 * * 5-7"),
    ] {
        let design =
            changed(WORKLOAD, &format!("{{type: cron, jobs: [{{schedule: '{written}'}}]}}"))
                .fix_all();
        assert_eq!(at(&design, "resources.example.properties.jobs[0].schedule"), Some(same.into()));
    }
}

#[test]
fn the_old_single_port_moves_to_the_end_of_the_list() {
    let ports = |changes| {
        at(
            &changed(WORKLOAD, changes).fix_all(),
            "resources.example.properties.containers[0].ports",
        )
    };
    assert_eq!(
        ports("containers[0].port: 81"),
        Some(value("[{number: 8080}, {number: 81, protocol: http}]"))
    );
    assert_eq!(
        ports("{'containers[0].port': 81, 'containers[0].ports': null}"),
        Some(value("[{number: 81, protocol: http}]"))
    );
}

#[test]
fn links() {
    let taken = ["//identity/api", "//gvc/shop/identity/api", "/org/acme/gvc/shop/identity/api"];
    let refused = [
        "api",
        "//identity/Api",
        "//identity/",
        "//identity/a/b",
        "/org/acme/identity/api",
        "//secret/api",
        "//gvc/other/identity/api",
        "/identity/api",
    ];
    limit(WORKLOAD, "identityLink: VALUE", "cpln/identity-link", &taken, &refused);
    let taken =
        ["//gvc/other/workload/web", "//workload/web", "//agent/office", "cpln://internal/keda"];
    let callers = "firewallSpec.internal: {inboundAllowType: workload-list, inboundAllowWorkloads: ['VALUE']}";
    limit(
        WORKLOAD,
        callers,
        "cpln/internal-link",
        &taken,
        &["web", "//gvc/shop", "//gvc/shop/agent/office", "cpln://internal/other"],
    );
    let taken = [
        "//user/dana@example.com",
        "/org/acme/group/ops",
        "//serviceaccount/ci",
        "//gvc/shop/identity/api",
    ];
    limit(
        "cpln:Policy",
        "bindings[0].principalLinks: [VALUE]",
        "cpln/principal-link",
        &taken,
        &["ops", "//identity/api", "//user/Dana@example.com", "//gvc/shop/workload/api"],
    );
}

#[test]
fn volumes() {
    let source = "containers[0].volumes: [{uri: 'VALUE', path: /data}]";
    let taken = [
        "s3://a/",
        "gs://a",
        "scratch://a",
        "azureblob://a",
        "azureblob://a/b",
        "azurefs://a/b/",
        "cpln://secret/ab.key",
        "k8s://secret/a",
    ];
    let refused = [
        "s3://a/b",
        "scratch://a/b",
        "azureblob://a/b/c",
        "azurefs://a",
        "azurefs://a/b/c",
        "cpln://secret",
        "cpln://secret/",
        "cpln://volume/a",
        "k8s://configmap/a",
    ];
    limit(WORKLOAD, source, "cpln/volume-uri", &taken, &refused);
    limit(WORKLOAD, source, "cpln/volume-value", &[], &["s3://", "/data", "S3://a"]);
    let path = "containers[0].volumes: [{uri: 's3://a', path: 'VALUE'}]";
    limit(
        WORKLOAD,
        path,
        "cpln/volume-path",
        &["/var/lib", "/dev/shm", "/tmp2", "/var/log/app"],
        &["data", "/tmp/", "//var//log", "/a/../dev", "/var/./log"],
    );
    limit(WORKLOAD, path, "cpln/volume-path-required", &[], &["/", "/a/.."]);
    let three = "containers[0].volumes: [{uri: 's3://a', path: /a/b}, {uri: 's3://b', path: /a-b}, {uri: 's3://c', path: 'VALUE'}]";
    limit(
        WORKLOAD,
        three,
        "cpln/volume-overlap",
        &["/a/bc", "/a/c"],
        &["/a/b/", "/a", "/a/b/c", "/a/x/../b"],
    );
}

#[test]
fn addresses_and_hostnames() {
    let taken =
        ["0.0.0.0/0", "203.0.113.7", "203.0.113.7/24", "010.1.1.1", "::/0", "2001:db8::1/128"];
    let refused = [
        "203.0.113",
        "256.0.0.1",
        "203.0.113.0/33",
        "::/129",
        "203.0.113.0/",
        " 203.0.113.7",
        "example.com",
        "1.1.1.1-1.1.1.2",
        "",
    ];
    limit(
        WORKLOAD,
        "firewallSpec.external.outboundBlockedCidrs: ['VALUE']",
        "cpln/cidr",
        &taken,
        &refused,
    );
    let taken = [
        "example.com",
        "*.example.com",
        "*example.com",
        "localhost",
        "203.0.113.7",
        &"a".repeat(128),
    ];
    let refused = [
        "*",
        "a.*.com",
        "Example.com",
        "example.com:443",
        "https://example.com",
        "-a.com",
        "a.com-",
        "123",
        "a_b.com",
        "",
        &"a".repeat(129),
    ];
    limit(
        WORKLOAD,
        "firewallSpec.external.outboundAllowHostnames: ['VALUE']",
        "cpln/hostname",
        &taken,
        &refused,
    );
}

#[test]
fn repeated_and_covered_addresses_are_marked_by_row() {
    let list = "[203.0.113.9, 198.51.100.0/24, 203.0.113.0/24, 198.51.100.0/24, '::/0', 192.0.2.1]";
    let design = changed(WORKLOAD, &format!("firewallSpec.external.inboundAllowCidrs: {list}"));
    let rows: Vec<_> = design
        .diagnostics()
        .iter()
        .map(|one| (one.path.last().unwrap().as_index().unwrap(), &*one.message))
        .collect();
    assert_eq!(
        rows,
        [(0, "This is already covered by 203.0.113.0/24."), (3, "This repeats 198.51.100.0/24.")]
    );
}

#[test]
fn patterns_are_read_as_re2_reads_them() {
    let taken = [
        r"^(a|b)+?$",
        r"(?i)a",
        r"(?P<n>a)(?<m>b)",
        r"\pL\p{Greek}+",
        r"\Q(*\E",
        r"[]()]",
        r"[^]a]",
        r"[[:alpha:](]",
        r"a{1000}",
        r"a{,5000}",
        r"{a}",
        r"\(?=",
        r"\012",
        r"\x{2000}+",
        r"(?:a)*",
    ];
    let refused = [
        r"(a", r"a)", r"[a", r"(?=a)", r"(?<!a)b", r"(a)\1", r"a{1001}", r"a{2,1}", r"*a", r"(+a)",
        r"a**", r"a++", "a\\",
    ];
    let filter =
        "firewallSpec.external.http.inboundHeaderFilters: [{key: x, allowedValues: ['VALUE']}]";
    limit(WORKLOAD, filter, "cpln/header-regex", &taken, &refused);
}

#[test]
fn each_type_has_its_own_metrics_and_its_own_way_to_zero() {
    let scaling = |kind: &str, more: &str| {
        let jobs = if kind == "cron" { ", jobs: [{schedule: 0 3 * * *}]" } else { "" };
        format!(
            "{{type: {kind}{jobs}, options: {{capacityAi: false, autoscaling: {{metric: VALUE{more}}}}}}}"
        )
    };
    let all = ["concurrency", "cpu", "memory", "rps", "latency", "disabled"];
    limit(
        WORKLOAD,
        &scaling("serverless", ""),
        "cpln/metric-for-type",
        &["concurrency", "cpu", "memory", "rps", "disabled"],
        &["latency"],
    );
    limit(WORKLOAD, &scaling("serverless", ""), "cpln/keda-type", &[], &["keda"]);
    limit(WORKLOAD, &scaling("standard", ""), "cpln/metric-for-type", &all[1..], &["concurrency"]);
    limit(WORKLOAD, &scaling("stateful", ""), "cpln/metric-for-type", &all, &[]);
    limit(WORKLOAD, &scaling("cron", ""), "cpln/metric-for-type", &all, &[]);
    limit(
        WORKLOAD,
        &scaling("standard", ", minScale: 0"),
        "cpln/scale-to-zero",
        &["keda", "rps"],
        &["cpu", "memory", "latency", "disabled"],
    );
    limit(
        WORKLOAD,
        &scaling("stateful", ", minScale: 0"),
        "cpln/scale-to-zero",
        &["keda", "rps", "concurrency"],
        &["cpu"],
    );
    limit(WORKLOAD, &scaling("cron", ", minScale: 0"), "cpln/scale-to-zero", &[], &all);
    limit(
        WORKLOAD,
        &scaling("standard", ", minScale: 0, maxScale: 0"),
        "cpln/scale-to-zero",
        &all[1..],
        &[],
    );
}

#[test]
fn rollout_amounts_and_retries() {
    let surge = "rolloutOptions: [{maxSurgeReplicas: VALUE}]";
    limit(
        WORKLOAD,
        surge,
        "cpln/rollout-amount",
        &["1", "'0'", "100%", "12.5%"],
        &["1.5", "12.25%", "'%'", "one", "'123456'"],
    );
    let refused = ["5xx", "retriable-4xx", "'404'", "'600'", "timeout"];
    limit(
        WORKLOAD,
        "requestRetryPolicy.retryOns: [VALUE]",
        "cpln/retry",
        &["500", "'599'", "retriable-429", "reset"],
        &refused,
    );
}

#[test]
fn secrets() {
    let payload = "opaque: {encoding: base64, payload: \"VALUE\"}";
    limit(
        "cpln:Secret",
        payload,
        "cpln/secret-payload",
        &["YQ==", "YWI=", "YWJj", "+/+/"],
        &["YQ", "Y===", "YQ==\\n", "-_-_", "Y Q=", ""],
    );
    limit("cpln:Secret", "gcp: 'VALUE'", "cpln/secret-json", &["{}"], &["[]", "type: x", ""]);
}

#[test]
fn no_message_repeats_a_secret() {
    for kind in [
        "aws: {accessKey: hunter2, secretKey: hunter2}",
        "docker: hunter2",
        "opaque: {payload: hunter2, encoding: base64}",
    ] {
        let found = findings(&changed("cpln:Secret", kind));
        assert!(found.len() > 1 && !found.concat().contains("hunter2"), "{found:#?}");
    }
}

#[test]
fn domains() {
    let taken = ["example.com", "a.b.example.co.uk", "xn--bcher-kva.example", "db.internal"];
    limit(
        "cpln:Domain",
        "name: VALUE",
        "cpln/domain-name",
        &taken,
        &["example", "'*.example.com'", "example.com/", "a..com", "203.0.113.7", "null"],
    );
    let taken = ["'%START_TIME%'", "100%", "'a %REQUESTED_SERVER_NAME% b %START_TIME%'"];
    limit(
        "cpln:DomainRoute",
        "headers.request.set.X: VALUE",
        "cpln/route-value",
        &taken,
        &["'%HOSTNAME%'", "'%START_TIME% %X%'"],
    );
    let routes = "spec.ports[0].routes: [{prefix: /a, workloadLink: //gvc/shop/workload/web}, {VALUE, workloadLink: //gvc/shop/workload/api}]";
    limit(
        "cpln:Domain",
        routes,
        "cpln/route-duplicate",
        &["prefix: /A", "prefix: /a/"],
        &["prefix: /a", "prefix: /A, caseInsensitive: true"],
    );
}
