//! Values on both sides of each limit. A refused one must get that one error and no other.

mod formats;
mod sizes;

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
