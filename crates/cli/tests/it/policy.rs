//! `--policy`, on `check` and `export`.

use crate::sandbox::{SOUND, Sandbox, mistyped};

fn sandbox(program: &str, name: &str) -> Sandbox {
    let sandbox = Sandbox::with(program);
    let entry = format!("{{type: cpln:Gvc, path: name, equals: {name}, reason: One each.}}");
    sandbox.write("policy.yaml", format!("version: 1\nfields:\n  - {entry}\n"));
    sandbox
}

const CHECK: [&str; 4] = ["check", "Pulumi.yaml", "--policy", "policy.yaml"];
const FORCED: [&str; 7] =
    ["export", "Pulumi.yaml", "--to", "yaml", "--force", "--policy", "policy.yaml"];

#[test]
fn a_breach_is_an_error_with_its_line_and_reason_which_fix_leaves_alone() {
    assert_eq!(sandbox(SOUND, "shop").run(&CHECK).status, 0);
    let breached = sandbox(SOUND, "team-a");
    let run = breached.run(&[&CHECK[..], &["--format", "json", "--fix"]].concat());
    let [entry] = &run.entries()[..] else { panic!("{run:?}") };
    assert_eq!(
        (run.status, &entry["code"], &entry["line"]),
        (1, &"policy/value".into(), &8.into())
    );
    assert_eq!(entry["message"], "Name must be \"team-a\". One each.");
    assert_eq!(breached.read("Pulumi.yaml"), SOUND);
}

#[test]
fn force_lifts_other_errors_and_never_a_breach() {
    assert_eq!(sandbox(&mistyped(), "shop").run(&FORCED).status, 0);
    let breached = sandbox(SOUND, "team-a");
    breached.run(&[&FORCED[..], &["--out", "out"]].concat()).assert_fails(1, "breaches the policy");
    assert!(!breached.path("out").exists());
}

#[test]
fn a_policy_that_is_broken_empty_or_missing_is_wrong_usage() {
    let sandbox = Sandbox::with(SOUND);
    for command in [&CHECK[..], &FORCED] {
        sandbox.run(command).assert_fails(2, "Cannot read policy.yaml");
    }
    for (text, words) in
        [("", "policy.yaml:1:1"), ("version: 1\ntypes: [cpln:Gcv]", "policy.yaml:2:9")]
    {
        sandbox.write("policy.yaml", text);
        sandbox.run(&CHECK).assert_fails(2, words);
        sandbox.run(&FORCED).assert_fails(2, words);
    }
    sandbox.pipe(SOUND, &["check", "-", "--policy", "-"]).assert_fails(2, "only once");
}

#[test]
fn explain_shows_the_policy_that_an_example_is_judged_by() {
    let run = Sandbox::with("").run(&["explain", "policy/range"]);
    assert!(run.status == 0 && run.out.contains("max: 3"), "{run:?}");
}

const TEAM: [&str; 4] = ["check", "Pulumi.yaml", "--policy", "teams/a/policy.yaml"];

/// A team's policy, which extends a department's, which extends `policy.yaml`.
fn organisation() -> Sandbox {
    let sandbox = sandbox(SOUND, "team-a");
    sandbox.write("teams/all.yaml", "version: 1\nextends: ../policy.yaml\n");
    sandbox.write("teams/a/policy.yaml", "version: 1\nextends: [../all.yaml]\n");
    sandbox
}

#[test]
fn each_file_is_found_from_the_one_that_extends_it() {
    let sandbox = organisation();
    let run = sandbox.run(&[&TEAM[..], &["--format", "json"]].concat());
    let message = "Name must be \"team-a\". One each. This comes from policy.yaml.";
    assert_eq!((run.status, &run.entries()[0]["message"]), (1, &message.into()));
    let export = [&FORCED[..6], &TEAM[3..]].concat();
    sandbox.run(&export).assert_fails(1, "breaches the policy");
}

#[test]
fn a_fault_in_any_file_is_wrong_usage_at_its_own_line() {
    for (text, place, cause) in [
        ("version: 1\n\ntypes: [cpln:Gcv]", "all.yaml:3:9", "has no type"),
        ("", "all.yaml:1:1", "starts with"),
        ("version: 1\nextends: gone.yaml", "all.yaml:2:10", "there is no file"),
        ("version: 1\nextends: '-'", "all.yaml:2:10", "there is no file"),
        ("version: 1\nextends: a", "all.yaml:2:10", "it is not a file"),
        ("version: 1\nextends: ./a/../a/policy.yaml", "all.yaml:2:10", "in a circle"),
        ("version: 1\nextends: http://127.0.0.1/org.yaml", "all.yaml:2:10", "fetches nothing"),
    ] {
        let sandbox = organisation();
        sandbox.write("teams/all.yaml", text);
        let run = sandbox.run(&TEAM);
        run.assert_fails(2, place);
        run.assert_fails(2, cause);
    }
}

#[test]
fn a_policy_on_standard_input_extends_nothing() {
    let (sandbox, check) = (organisation(), ["check", "Pulumi.yaml", "--policy", "-"]);
    assert_eq!(sandbox.pipe(&sandbox.read("policy.yaml"), &check).status, 1);
    sandbox.pipe("version: 1\nextends: policy.yaml", &check).assert_fails(2, "not been resolved");
}

#[test]
fn a_waiver_is_judged_by_the_clock_or_by_the_day_that_is_given() {
    let sandbox = Sandbox::with(SOUND);
    let project = SOUND.lines().find_map(|line| line.strip_prefix("name: ")).unwrap();
    let status = |until: &str, flags: &[&str]| {
        let entry = "{id: one, type: cpln:Gvc, path: name, equals: team-a}";
        let waiver = format!("{{entry: one, project: {project}, until: {until}, reason: Soon.}}");
        sandbox.write("policy.yaml", format!("version: 1\nfields: [{entry}]\nwaivers: [{waiver}]"));
        sandbox.run(&[&CHECK[..], flags].concat()).status
    };
    assert_eq!((status("9999-12-31", &["--deny-warnings"]), status("2001-01-01", &[])), (0, 1));
    let on = |day| status("2001-01-01", &["--today", day]);
    assert_eq!(["2001-01-01", "2001-01-02", "tomorrow"].map(on), [0, 1, 2]);
}
