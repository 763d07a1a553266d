//! `stackform new`, and `check` on a starter.

use crate::sandbox::{SOUND, Sandbox};

const GUIDE: &str = include_str!("../../../../docs/starters.md");

/// The guide's blocks of code in one language.
fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let start = format!("{language}\n");
    GUIDE
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(start.as_str()))
}

/// With each file of the guide, which its first line names.
fn guide_files() -> Sandbox {
    let sandbox = Sandbox::with(SOUND);
    for block in blocks("yaml") {
        if let Some(name) = block.lines().next().unwrap().strip_prefix("# ") {
            sandbox.write(name, block);
        }
    }
    sandbox
}

#[test]
fn the_guides_commands_print_what_it_shows() {
    let (sandbox, mut commands) = (guide_files(), 0);
    for step in blocks("console").flat_map(|block| block.split("$ stackform ").skip(1)) {
        let (command, shown) = step.split_once('\n').unwrap();
        let (command, target) =
            command.split_once(" > ").map_or((command, None), |(a, b)| (a, Some(b)));
        let mut run = sandbox.run(&command.split(' ').collect::<Vec<_>>());
        if let Some(target) = target {
            sandbox.write(target, std::mem::take(&mut run.out));
        }
        assert_eq!(run.out + &run.err, shown, "{command}");
        assert_eq!(run.status, i32::from(shown.contains("error")), "{command}");
        commands += 1;
    }
    assert!(commands > 5);
    assert!(sandbox.read("Pulumi.yaml").contains("team: shop"));
}

#[test]
fn a_bundled_starter_is_printed_as_it_is_and_can_be_listed() {
    let sandbox = Sandbox::with(SOUND);
    sandbox.write("web-service/Pulumi.yaml", SOUND);
    let run = sandbox.run(&["new", "web-service"]);
    assert_eq!(
        (run.status, &*run.out),
        (0, include_str!("../../../../catalog/starters/web-service.yaml"))
    );
    for line in sandbox.run(&["new", "--list"]).out.lines() {
        let run = sandbox.run(&["new", line.split(' ').next().unwrap(), "--list"]);
        assert!(run.out.matches(" = ").count() >= 5 && !run.out.contains("(hidden"), "{run:?}");
    }
}

#[test]
fn an_unknown_name_is_wrong_usage() {
    let sandbox = guide_files();
    let run = |answer| sandbox.run(&["new", "service.yaml", "--set", answer]);
    run("szie=large").assert_fails(2, "mean \"size\"");
    run("size=lagre").assert_fails(2, "mean \"large\"");
    run("replicas=many").assert_fails(2, "whole number");
    run("size").assert_fails(2, "ID=VALUE");
    sandbox.run(&["new", "web-servce"]).assert_fails(2, "mean \"web-service\"");
    sandbox.run(&["new", "Pulumi.yaml"]).assert_fails(2, "not a starter");
    sandbox.run(&["new", "gke-gpu", "--set", "channel=REGULA"]).assert_fails(2, "mean \"REGULAR\"");
}

#[test]
fn an_error_is_in_its_questions_words() {
    let run = |answer| guide_files().run(&["new", "service.yaml", "--set", answer]);
    run("image=").assert_fails(1, "]: Image is needed");
    run("replicas=1").assert_fails(1, "]: Most replicas: Minimum replicas");
}

#[test]
fn into_keeps_every_other_byte_in_any_encoding() {
    let sandbox = guide_files();
    let text = format!("\u{FEFF}{}# é", sandbox.read("design.yaml")).replace('\n', "\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 2] =
        [|text| text.into(), |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for encode in encodings {
        sandbox.write("Pulumi.yaml", encode(&text));
        let arguments = ["new", "service.yaml", "--into", "Pulumi.yaml", "--set", "replicas=9"];
        let output = sandbox.command(&arguments).output().unwrap();
        assert_eq!(output.stdout, encode(&text.replace("maxScale: 5", "maxScale: 9")));
    }
}

#[test]
fn a_stack_gets_an_answer_of_its_own() {
    let sandbox = Sandbox::with(SOUND);
    let run = sandbox.run(&["new", "gke-production", "--set", "nodes=4"]);
    assert!(
        run.out.contains("default: 4}\n  minReplicas") && run.err.contains("does not hold in prod"),
        "{run:?}"
    );
    sandbox.write("Pulumi.yaml", run.out);
    sandbox.write("Pulumi.dev.yaml", "config:\n  gcp:project: mine # ours\n");
    let run = sandbox.run(&[
        "new",
        "gke-production",
        "--into",
        ".",
        "--stack",
        "dev",
        "--set",
        "nodes=6",
    ]);
    assert_eq!(
        run.out, "config:\n  gcp:project: mine # ours\n  gke-production:maxNodes: 6\n",
        "{run:?}"
    );
}

#[test]
fn a_stacks_ciphertext_is_not_printed() {
    let sandbox = Sandbox::with(include_str!("../../../../catalog/starters/gke-production.yaml"));
    sandbox.write("Pulumi.dev.yaml", "config:\n  gcp:accessToken:\n    secure: AAABAAAA\n");
    sandbox
        .run(&["new", "gke-production", "--into", ".", "--stack", "dev"])
        .assert_fails(1, "never printed");
}

#[test]
fn no_report_or_list_repeats_a_secret() {
    const SECRET: &str = "Tr0ub4dor-and-3";
    let sandbox = guide_files();
    let design = sandbox
        .read("design.yaml")
        .replace("runtime: yaml", "runtime: yaml\nconfig:\n  key: {type: string, secret: true}");
    sandbox.write("design.yaml", design);
    let more = "  - {id: key, label: Key, path: config.key}\n  \
        - {id: password, label: Password, path: 'resources.web.properties.containers[0].env.DB_PASSWORD'}\n";
    sandbox.write("service.yaml", sandbox.read("service.yaml") + more);
    for id in ["key=", "size=", "replicas=", "nightly=", "pasword=", ""] {
        let run = sandbox.run(&["new", "service.yaml", "--set", &format!("{id}{SECRET}")]);
        assert!(run.status != 0 && !format!("{run:?}").contains(SECRET), "{run:?}");
    }
    let answer = format!("password={SECRET}");
    let run = sandbox.run(&["new", "service.yaml", "--set", &answer]);
    assert!(run.err.contains("question: password") && !run.err.contains(SECRET), "{run:?}");
    let run = sandbox.run(&["new", "service.yaml", "--set", &answer, "--list"]);
    assert!(run.out.contains("password = (hidden") && !run.out.contains(SECRET), "{run:?}");
}

#[test]
fn check_reports_at_the_starters_line_in_each_format() {
    let sandbox = guide_files();
    sandbox.write("paths/design.yaml", sandbox.read("design.yaml"));
    let starter = sandbox.read("service.yaml");
    for (old, new, marker, code) in [
        ("maxScale", "maxScael", "maxScael", "starter/path"),
        ("memory: 2Gi", "memory: 1Mi", "value: large", "cpln/"),
        ("file: design.yaml", "file: other.yaml", "file: other", "starter/unreadable"),
        ("title: ", "title: a: ", "title:", "starter/unreadable"),
    ] {
        let text = starter.replace(old, new);
        let line = text.lines().position(|line| line.contains(marker)).unwrap() + 1;
        sandbox.write("paths/service.yaml", text);
        let run = |format| sandbox.run(&["check", "paths/service.yaml", "--format", format]);
        let json = run("json");
        let entry = &json.entries()[0];
        assert!(
            json.status == 1
                && entry["line"] == line
                && entry["code"].as_str().unwrap().starts_with(code),
            "{json:?}"
        );
        assert_eq!(sandbox.run(&["explain", entry["code"].as_str().unwrap()]).status, 0);
        assert!(run("text").out.contains(&format!("paths/service.yaml:{line}:")));
        assert!(run("sarif").out.contains(&format!("\"startLine\": {line}")));
    }
}
