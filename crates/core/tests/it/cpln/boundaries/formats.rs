//! Names, images, schedules, links and other text with a form.

use stackform_core::Severity;

use super::{WORKLOAD, at, changed, codes, findings, limit};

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
        "MYSQL_PWD: x",
        "DB_PASSWD: x",
        "KEY_PASSPHRASE_2: x",
        "CLIENT_SECRET: x",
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
