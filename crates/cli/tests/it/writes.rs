//! Writes that meet other writers, links and permissions.

use std::{
    fs::{self, File, Permissions},
    io::{BufRead, BufReader},
    os::unix::fs::{PermissionsExt, symlink},
    process::Stdio,
};

use crate::sandbox::{SOUND, Sandbox};

fn miscased() -> String {
    SOUND.replace("resources", "Resources")
}

#[test]
fn each_of_many_edits_at_once_lands() {
    let sandbox = Sandbox::with(SOUND);
    let start = |number| {
        let path = format!("outputs.o{number}");
        sandbox.command(&["set", "Pulumi.yaml", &path, "x", "--write"]).spawn().unwrap()
    };
    for mut child in Vec::from_iter((0..20).map(start)) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(sandbox.read("Pulumi.yaml").matches(": x\n").count(), 20);
}

#[test]
fn a_save_during_a_fix_is_kept_and_the_fix_fails() {
    let sandbox = Sandbox::with("name: shop\nruntime: yaml\noutputs: {ignored: x}\n");
    sandbox.write("Main.yaml", miscased());
    // The lock holds the fix back between its read, which the note follows, and its write.
    let lock = File::open(sandbox.path("Main.yaml")).unwrap();
    fs4::FileExt::lock(&lock).unwrap();
    let mut fix = sandbox.command(&["check", "--fix", "."]).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(fix.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("Pulumi runs Main.yaml"));
    let saved = miscased() + "# saved meanwhile\n";
    sandbox.write("Main.yaml", &saved);
    fs4::FileExt::unlock(&lock).unwrap();
    assert!(lines.collect::<String>().contains("changed after it was read"));
    assert_eq!((fix.wait().unwrap().code(), sandbox.read("Main.yaml")), (Some(2), saved));
}

#[test]
fn a_read_only_file_is_refused() {
    let sandbox = Sandbox::with(miscased());
    fs::set_permissions(sandbox.path("Pulumi.yaml"), Permissions::from_mode(0o444)).unwrap();
    sandbox.run(&["set", "Pulumi.yaml", "name", "x", "--write"]).assert_fails(2, "read-only");
    sandbox.run(&["unset", "Pulumi.yaml", "name", "--write"]).assert_fails(2, "read-only");
    sandbox.run(&["check", "Pulumi.yaml", "--fix"]).assert_fails(2, "read-only");
    assert_eq!(sandbox.read("Pulumi.yaml"), miscased());
}

#[test]
fn every_hard_link_gets_the_edit() {
    let sandbox = Sandbox::with(SOUND);
    fs::hard_link(sandbox.path("Pulumi.yaml"), sandbox.path("twin.yaml")).unwrap();
    assert_eq!(sandbox.run(&["set", "Pulumi.yaml", "name", "x", "--write"]).status, 0);
    assert_eq!(sandbox.read("twin.yaml"), SOUND.replacen("name: shop", "name: x", 1));
    assert_eq!(sandbox.contents(".").len(), 2);
}

#[test]
fn a_link_does_not_lead_a_write_out_of_the_folder_that_was_named() {
    let sandbox = Sandbox::with(miscased());
    fs::create_dir(sandbox.path("app")).unwrap();
    symlink("../Pulumi.yaml", sandbox.path("app/Pulumi.yaml")).unwrap();
    assert!(sandbox.run(&["check", "--fix", "app"]).err.contains("name it"));
    sandbox.run(&["set", "app", "name", "x", "--write"]).assert_fails(1, "Name that file");
    assert_eq!(sandbox.read("Pulumi.yaml"), miscased());
}

#[test]
fn a_report_replaces_only_a_report() {
    let sandbox = Sandbox::with(SOUND);
    sandbox.write("api.yaml", "kind: identity\nname: api\n");
    let import = |report| sandbox.run(&["import", "api.yaml", "--report", report]);
    symlink("Pulumi.yaml", sandbox.path("link.txt")).unwrap();
    import("Pulumi.yaml").assert_fails(2, "not a report");
    import("link.txt").assert_fails(2, "not a report");
    assert_eq!(sandbox.read("Pulumi.yaml"), SOUND);

    sandbox.write("empty.txt", "");
    for report in ["empty.txt", "new.txt", "/dev/null"] {
        assert_eq!(import(report).status, 0);
    }
    sandbox.write("api.yaml", "kind: identity\nname: worker\n");
    assert!(import("new.txt").status == 0 && sandbox.read("new.txt").contains("worker"));
    sandbox.write("new.txt", format!("Ask Sam about these:\n{}", sandbox.read("new.txt")));
    import("new.txt").assert_fails(2, "not a report");

    let mut both = sandbox.command(&["import", "api.yaml", "--report", "out.yaml"]);
    both.stdout(File::create(sandbox.path("out.yaml")).unwrap());
    assert_eq!(both.output().unwrap().status.code(), Some(2));
}
