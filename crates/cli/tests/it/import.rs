use crate::sandbox::Sandbox;

const SERVICE: &str = "\
apiVersion: v1
kind: Service
metadata:
  name: web
  uid: 7c1e
spec:
  ports: [{port: 80}]
";
const IDENTITY: &str = "kind: identity\nname: api\n";

#[test]
fn the_design_is_printed_and_passes_check_while_the_report_goes_beside_it() {
    let sandbox = Sandbox::with("");
    sandbox.write("web.yaml", SERVICE);
    let run = sandbox
        .pipe(IDENTITY, &["import", "web.yaml", "-", "--gvc", "shop", "--report", "all.txt"]);
    assert_eq!(run.status, 0, "{run:?}");
    assert!(run.out.contains("kubernetes:core/v1:Service") && run.out.contains("gvc: shop"));
    assert!(run.err.contains("web.yaml:5: Service web: metadata.uid"), "{run:?}");
    let kept = "web.yaml:7: Service web: spec.ports[0].port -> resources.web.properties.spec.ports[0].port";
    assert!(!run.err.contains(kept) && sandbox.read("all.txt").contains(kept));
    assert_eq!(sandbox.pipe(&run.out, &["check", "-"]).status, 0);
}

#[test]
fn a_missing_gvc_is_the_last_thing_said() {
    let run = Sandbox::with("").pipe(IDENTITY, &["import", "-"]);
    assert!(run.status == 0 && run.err.lines().last().unwrap().contains("--gvc NAME"), "{run:?}");
}

#[test]
fn a_file_that_is_refused_or_missing_prints_no_design() {
    let sandbox = Sandbox::with("name: shop\nruntime: yaml\n");
    sandbox.write("web.yaml", SERVICE);
    sandbox.run(&["import", "web.yaml", "Pulumi.yaml"]).assert_fails(1, "Pulumi.yaml:1");
    sandbox.run(&["import", "web.yaml", "gone.yaml"]).assert_fails(2, "Cannot read gone.yaml");
    sandbox.run(&["import", "web.yaml", "--report", "web.yaml"]).assert_fails(2, "overwrite");
    assert_eq!(sandbox.read("web.yaml"), SERVICE);
}

#[test]
fn a_report_is_not_written_to_a_file_named_as_standard_output() {
    let sandbox = Sandbox::with("kind: identity\nname: api\n");
    sandbox.run(&["import", "Pulumi.yaml", "--report", "-"]).assert_fails(2, "needs a file");
    assert!(!sandbox.path("-").exists());
}
