use crate::sandbox::Sandbox;

#[test]
fn a_rule_comes_with_an_example_that_it_reports_and_one_that_it_accepts() {
    let sandbox = Sandbox::with("");
    let run = sandbox.run(&["explain", "cpln/name"]);
    assert!(run.status == 0 && run.out.starts_with("cpln/name (error)\n"), "{run:?}");
    let (reported, accepted) =
        run.out.split_once("Reported:").unwrap().1.split_once("Accepted:").unwrap();
    let is_reported = |program| sandbox.pipe(program, &["check", "-"]).out.contains("[cpln/name]");
    assert!(is_reported(reported) && !is_reported(accepted));
}

#[test]
fn without_a_code_every_rule_is_listed() {
    let run = Sandbox::with("").run(&["explain"]);
    let mut expected: Vec<_> = stackform_core::rules::all().map(|rule| rule.code).collect();
    expected.sort_unstable();
    assert_eq!(
        run.out.lines().filter_map(|line| line.split(' ').next()).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn an_unknown_code_gets_the_closest() {
    let sandbox = Sandbox::with("");
    sandbox.run(&["explain", "pulumi/cycel"]).assert_fails(2, "Did you mean pulumi/cycle?");
    sandbox.run(&["explain", "yaml-alias"]).assert_fails(2, "Did you mean pulumi/yaml-alias?");
    sandbox.run(&["explain", "zzzzzz"]).assert_fails(2, "to list them");
}
