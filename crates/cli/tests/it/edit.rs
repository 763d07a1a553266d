use std::fs;

use stackform_yaml::Value;

use crate::sandbox::{SOUND, Sandbox, mistyped};

const DESCRIPTION: &str = "resources.shop.properties.description";

#[test]
fn set_prints_the_whole_file_and_leaves_it_alone() {
    let sandbox = Sandbox::with(SOUND);
    let run = sandbox.run(&["set", "Pulumi.yaml", DESCRIPTION, "Ours"]);
    assert_eq!((run.status, run.out, &*run.err), (0, SOUND.replace("'The shop'", "'Ours'"), ""));
    assert_eq!(sandbox.read("Pulumi.yaml"), SOUND);
}

#[test]
fn a_value_is_yaml_and_a_key_may_hold_dots() {
    let sandbox = Sandbox::with("");
    for (value, written) in [
        ("-1", "-1"),
        ("--verbose", "--verbose"),
        ("'007'", "\"007\""),
        ("on", "\"on\""),
        ("${shop.id}", "${shop.id}"),
    ] {
        let run = sandbox.pipe(SOUND, &["set", "-", r#"variables["a.b"]"#, value]);
        assert_eq!(run.out, format!("{SOUND}variables:\n  a.b: {written}\n"), "{run:?}");
    }
}

#[test]
fn write_changes_only_that_line() {
    let windows = |text: &str| format!("\u{FEFF}{}", text.trim_end().replace('\n', "\r\n"));
    let sandbox = Sandbox::with(windows(SOUND));
    let run = sandbox.run(&["set", "Pulumi.yaml", "--write", "name", "store"]);
    assert_eq!((run.status, &*run.out), (0, ""));
    assert_eq!(
        sandbox.read("Pulumi.yaml"),
        windows(&SOUND.replace("\nname: shop", "\nname: store"))
    );
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 1);
}

#[test]
fn a_utf_16_file_stays_utf_16() {
    let encoded = |text: &str| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let sandbox = Sandbox::with(encoded(SOUND));
    sandbox.run(&["set", "Pulumi.yaml", DESCRIPTION, "Café", "--write"]);
    assert_eq!(
        fs::read(sandbox.path("Pulumi.yaml")).unwrap(),
        encoded(&SOUND.replace("'The shop'", "'Café'"))
    );
}

#[cfg(unix)]
#[test]
fn write_is_atomic_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with(SOUND);
    fs::set_permissions(sandbox.path("Pulumi.yaml"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("Pulumi.yaml", sandbox.path("link.yaml")).unwrap();
    let opened_before = fs::File::open(sandbox.path("Pulumi.yaml")).unwrap();
    assert_eq!(sandbox.run(&["unset", "link.yaml", DESCRIPTION, "--write"]).status, 0);
    assert_eq!(sandbox.read("Pulumi.yaml"), SOUND.replace("      description: 'The shop'\n", ""));
    assert_eq!(std::io::read_to_string(opened_before).unwrap(), SOUND);
    assert!(sandbox.path("link.yaml").is_symlink());
    assert_eq!(
        fs::metadata(sandbox.path("Pulumi.yaml")).unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[test]
fn only_the_problems_that_an_edit_brings_are_reported() {
    let sandbox = Sandbox::with(mistyped());
    let run = sandbox.run(&["set", "Pulumi.yaml", "name", "store"]);
    assert_eq!((run.status, &*run.err), (0, ""));
    let run = sandbox.run(&["set", "Pulumi.yaml", "outputs.id", "${shpo.id}"]);
    assert!(run.status == 0 && run.out.ends_with("id: ${shpo.id}\n"), "{run:?}");
    assert!(
        run.err.contains("pulumi/unknown-reference") && !run.err.contains("descripton"),
        "{run:?}"
    );
}

#[test]
fn unsetting_what_is_absent_changes_nothing_and_says_so() {
    let run = Sandbox::with(SOUND).run(&["unset", "Pulumi.yaml", "resources.shpo.properties.name"]);
    assert!(
        run.status == 0 && run.out == SOUND && run.err.contains("Did you mean \"shop\""),
        "{run:?}"
    );
}

#[test]
fn a_refused_edit_leaves_the_file() {
    let sandbox = Sandbox::with(SOUND);
    let set = |path, value| sandbox.run(&["set", "Pulumi.yaml", path, value, "--write"]);
    set("name.first", "x").assert_fails(1, "single value at name");
    set("a..b", "x").assert_fails(2, "dot");
    set("", "x").assert_fails(2, "name a place");
    set("name", "[x").assert_fails(2, "never closed");
    set("name", "#fff").assert_fails(2, "'\"#fff\"'");
    set("name", "").assert_fails(2, "null");
    assert_eq!(sandbox.read("Pulumi.yaml"), SOUND);
    sandbox.pipe(SOUND, &["set", "-", "name", "x", "--write"]).assert_fails(2, "--write");
    sandbox.pipe("a: 1\na: 2\n", &["unset", "-", "a"]).assert_fails(1, "Duplicate key");
    sandbox.run(&["unset", "absent.yaml", "a"]).assert_fails(2, "absent.yaml");
}

#[test]
fn a_value_that_yaml_would_cut_is_refused_with_a_spelling_that_keeps_it() {
    let sandbox = Sandbox::with(SOUND);
    let set = |value: &str| sandbox.run(&["set", "Pulumi.yaml", DESCRIPTION, "--", value]);
    let texts = [
        "See #7",
        "3 # of them",
        "!urgent",
        "!urgent work",
        "&more",
        "& more",
        "*all",
        "@team",
        "|",
        "> quote",
        "---",
        "--- cut",
        " padded ",
        "one\ntwo",
        "Note: read this",
        "Note: #7",
        "[draft]",
        "- item",
        "\"a\" # b",
        "it's #1",
    ];
    for text in texts {
        let quoted = serde_json::Value::from(text).to_string();
        set(text).assert_fails(2, &format!("write '{}'", quoted.replace('\'', "'\\''")));
        let written: Value = set(&quoted).out.parse().unwrap();
        assert_eq!(written.at(&DESCRIPTION.parse().unwrap()), Some(&text.into()));
    }
}

#[test]
fn yaml_that_loses_nothing_is_taken() {
    let sandbox = Sandbox::with(SOUND);
    let set = |value| sandbox.run(&["set", "Pulumi.yaml", "variables.v", value]);
    let whole = [
        "C#",
        "a & b!",
        "null",
        "1.10",
        "[a, '#b']",
        "{a: }",
        "|\n  #!/bin/sh\n",
        "a: 1 # one!\nb: 2",
    ];
    for value in whole {
        let written: Value = set(value).out.parse().unwrap();
        assert_eq!(written.at(&"variables.v".parse().unwrap()), Some(&value.parse().unwrap()));
    }
    for value in ["[a, !b c]", "{a: &b }", "[a] # b"] {
        set(value).assert_fails(2, "drops it");
    }
}

#[test]
fn text_does_not_become_a_number_unasked() {
    let design = "name: shop\nruntime: yaml\nconfig:\n  ver: {default: '1.9'}\n  count: {default: 1}\n\
        variables:\n  tag: '1.9'\n";
    let sandbox = Sandbox::with(design);
    let set = |path, value| sandbox.run(&["set", ".", path, value]);
    set("config.ver.default", "1.10").assert_fails(2, "'\"1.10\"'");
    set("config.ver.default", "2").assert_fails(2, "as a number");
    set("variables.tag", "1.10").assert_fails(2, "as a number");
    assert!(set("config.ver.default", "\"1.10\"").out.contains("1.10"));
    assert!(set("config.count.default", "2").out.contains("{default: 2}"));
}
