//! Who may use the files that a command reads and writes.

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{MetadataExt, PermissionsExt, chown},
        process::CommandExt,
    },
    process::{Command, Output},
};

use crate::sandbox::{SOUND, Sandbox};

const ACL: &str = "system.posix_acl_access";
const GROUP: u32 = 4200;

/// `user::rw-, user:1234:rw-, group::---, mask::rw-, other::---`, as the kernel stores it.
fn acl() -> Vec<u8> {
    let entries: [(u16, u16, u32); 5] =
        [(1, 6, !0), (2, 6, 1234), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
    let bytes = entries.iter().flat_map(|(tag, rights, id)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    });
    2u32.to_le_bytes().into_iter().chain(bytes).collect()
}

fn chmod(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
}

fn is_root(sandbox: &Sandbox) -> bool {
    sandbox.path(".").metadata().unwrap().uid() == 0
}

/// Permissions do not bind root, so root runs it as a member of `GROUP`.
fn run_unprivileged(sandbox: &Sandbox, arguments: &[&str]) -> Output {
    if !is_root(sandbox) {
        return sandbox.command(arguments).output().unwrap();
    }
    // The build folder may be closed to others. Another process makes the copy, so that no child
    // of this one inherits it open for writing.
    let copy = sandbox.path("stackform");
    Command::new("cp").arg(env!("CARGO_BIN_EXE_stackform")).arg(&copy).status().unwrap();
    chmod(sandbox, ".", 0o777);
    let mut command = Command::new(copy);
    command.args(arguments).current_dir(sandbox.path(".")).uid(4201).gid(GROUP).output().unwrap()
}

#[test]
fn an_edit_keeps_the_acl_and_other_attributes_and_takes_none_from_the_folder() {
    let sandbox = Sandbox::with(SOUND);
    let (file, plain) = (sandbox.path("Pulumi.yaml"), sandbox.path("plain.yaml"));
    sandbox.write("plain.yaml", SOUND);
    if xattr::set(&file, ACL, &acl()).and(xattr::set(&file, "user.note", b"ours")).is_err() {
        return eprintln!("skipped: this file system has no extended attributes");
    }
    xattr::set(sandbox.path("."), "system.posix_acl_default", &acl()).unwrap();
    for name in ["Pulumi.yaml", "plain.yaml"] {
        assert_eq!(sandbox.run(&["set", name, "name", "x", "--write"]).status, 0);
    }
    assert_eq!(xattr::get(&file, ACL).unwrap(), Some(acl()));
    assert_eq!(xattr::get(&file, "user.note").unwrap(), Some(b"ours".into()));
    assert_eq!(xattr::get(plain, ACL).unwrap(), None);
}

#[test]
fn a_group_members_edit_keeps_the_owner() {
    let sandbox = Sandbox::with(SOUND);
    if !is_root(&sandbox) {
        return eprintln!("skipped: it takes root to play two users");
    }
    chown(sandbox.path("Pulumi.yaml"), Some(4202), Some(GROUP)).unwrap();
    chmod(&sandbox, "Pulumi.yaml", 0o660);
    let output = run_unprivileged(&sandbox, &["set", "Pulumi.yaml", "name", "x", "--write"]);
    assert!(sandbox.read("Pulumi.yaml").contains("name: x"), "{output:?}");
    assert_eq!(sandbox.path("Pulumi.yaml").metadata().unwrap().uid(), 4202);
}

#[test]
fn an_export_is_no_more_readable_than_its_design() {
    let sandbox = Sandbox::with(SOUND);
    for (own, closed) in [(0o640, 0o007), (0o600, 0o077)] {
        sandbox.write("Pulumi.yaml", SOUND.replace("'The shop'", &format!("shop {own}")));
        chmod(&sandbox, "Pulumi.yaml", own);
        assert_eq!(sandbox.run(&["export", ".", "--to", "python", "--out", "py"]).status, 0);
        assert_eq!(sandbox.path("py/__main__.py").metadata().unwrap().mode() & closed, 0);
    }
}

#[test]
fn an_unreadable_project_file_is_kept() {
    let sandbox = Sandbox::with(SOUND);
    sandbox.write("py/README.md", "theirs");
    chmod(&sandbox, "py", 0o777);
    chmod(&sandbox, "py/README.md", 0o000);
    let output = run_unprivileged(&sandbox, &["export", ".", "--to", "python", "--out", "py"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("Kept py/README.md"), "{output:?}");
    assert!(output.status.success() && sandbox.path("py/__main__.py").exists());
}

#[test]
fn an_unreadable_folder_is_not_taken_for_an_empty_one() {
    let sandbox = Sandbox::with("name: shop\nruntime: yaml\nmain: app/\n");
    sandbox.write("app/Main.yaml", "outputs: {a: b}\n");
    chmod(&sandbox, "app", 0o000);
    let outputs = [".", "app"].map(|name| run_unprivileged(&sandbox, &["check", name]));
    chmod(&sandbox, "app", 0o700);
    for output in outputs {
        let is_named = String::from_utf8_lossy(&output.stderr).contains("app: Permission denied");
        assert!(is_named && output.status.code() == Some(2), "{output:?}");
    }
}
