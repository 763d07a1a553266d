//! What could be a secret is not printed, though nothing but its place says that it could be.

use crate::sandbox::Sandbox;

const POLICY: &str = "version: 1
fields:
  - {type: cpln:Workload, path: 'containers[*].env.MOTTO', oneOf: [a], required: false}
  - {type: cpln:Workload, path: 'containers[*].args[*]', pattern: ^a, required: false}
";

/// `top` stands beside `resources`, and `inner` in a container.
fn design(top: &str, inner: &str) -> String {
    format!(
        "name: a\nruntime: yaml\n{top}\nresources:\n  api:\n    type: cpln:Workload\n    properties:\n      \
         name: api\n      gvc: shop\n      type: standard\n      containers:\n        - name: main\n          \
         image: api:1\n          {inner}\n"
    )
}

#[test]
fn no_command_prints_a_value_from_a_place_that_can_hold_secrets() {
    let cases = [
        ("", "env: {MOTTO: swordfish}"),
        ("", "env: [MOTTO=swordfish]"),
        ("", "env: {MOTTO=swordfish}"),
        ("", "env: {DB_PASSWORD:swordfish}"),
        ("", "evn: {MOTTO: swordfish}"),
        ("", "args: [swordfish]"),
        ("", "args: run swordfish"),
        ("", "cpu: {fn::secret: swordfish}"),
        ("", "env: {A: {fn::fromBase64: swordfish}}"),
        ("", "readinessProbe: {httpGet: {httpHeaders: {X-A: swordfish}, prot: 1}}"),
        ("", "cpuu: 1 # swordfish"),
        ("", "env: {A: swordfish: x}"),
        ("", "env: \"swordfish"),
        ("variables: {a: {fn::secret: swordfish}}", "cpu: ${a}"),
        ("variables: {a: swordfish}", "env: {MOTTO: '${a}'}"),
        ("variables: {a: swordfish}", "cpu: ${a}\n          env: {DB_PASSWORD: '${a}'}"),
        ("config: {a: {type: string, secret: true, default: swordfish}}", "cpu: ${a}"),
        ("config: {a: {type: string, secert: true, default: swordfish}}", ""),
        ("varaibles: {a: swordfish}", ""),
        // The only use that makes it a secret does not parse.
        ("variables: {a: swordfish}\noutputs:\n  password: \"${a}", "cpu: ${a}"),
        ("variables: {a: swordfish, b: '${a}'}\noutputs:\n  password: [${b", "cpu: ${a}"),
        ("config: {a: swordfish}\noutputs:\n  b: {fn::secret: ${a}", "cpu: ${a}"),
        ("outputs:\n  password: 'swordfish", "cpu: swordfish"),
        ("outputs:\n  b: {fn::secret: swordfish", "cpu: swordfish"),
        ("outputs:\n  b: [", "cpuu: 1 # swordfish"),
    ];
    let sandbox = Sandbox::with(design("", ""));
    sandbox.write("policy.yaml", POLICY);
    for (top, inner) in cases {
        sandbox.write("new.yaml", design(top, inner));
        for command in [
            "check new.yaml --policy policy.yaml",
            "check new.yaml --policy policy.yaml --format json",
            "check new.yaml --policy policy.yaml --format sarif",
            "diff Pulumi.yaml new.yaml",
        ] {
            let run = sandbox.run(&command.split(' ').collect::<Vec<_>>());
            let printed = run.out + &run.err;
            assert!(!printed.contains("swordfish"), "{command}\n{printed}");
            assert!(command.starts_with("diff") || printed.contains("new.yaml"), "{top} {inner}");
        }
    }
}

#[test]
fn a_plain_setting_is_still_shown() {
    let sandbox = Sandbox::with(design("", "env: {LOG_LEVEL: info, MOTTO: swordfish}"));
    sandbox.write(
        "new.yaml",
        design("", "env: {LOG_LEVEL: debug, MOTTO: tangerine}\n          cpu: lots"),
    );
    let diff = sandbox.run(&["diff", "Pulumi.yaml", "new.yaml"]).out;
    assert!(diff.contains("info -> debug") && diff.contains("(hidden) -> (hidden)"), "{diff}");
    assert!(sandbox.run(&["check", "new.yaml"]).out.contains("cpu: lots"));
}

#[test]
fn an_import_names_the_line_that_does_not_parse_and_shows_only_its_key() {
    let sandbox = Sandbox::with("services:\n  a:\n    environment:\n      MOTTO: 'swordfish' x\n");
    let run = sandbox.run(&["import", "Pulumi.yaml"]);
    run.assert_fails(1, "4 |       MOTTO: ******");
    assert!(run.err.contains("Pulumi.yaml:4:26") && !run.err.contains("sword"), "{run:?}");
}
