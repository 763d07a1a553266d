//! What users see for the project's own fixtures, compared with the files in `expected/`.
//!
//! `UPDATE_EXPECT=1 cargo test -p stackform-core --test it snapshots` accepts new answers. Read
//! the diff before committing it.

pub mod render;

use std::path::PathBuf;

use expect_test::expect_file;
use stackform_core::{
    Catalog,
    import::{Detected, Source, detect},
};

use crate::harness::{checkout, open, starters, yaml_files};

fn folder() -> PathBuf {
    checkout().join("crates/core/tests/it/snapshots")
}

pub fn inputs(name: &str) -> Vec<(String, String)> {
    yaml_files(folder().join("inputs").join(name))
}

fn conformance_cases() -> Vec<(String, String)> {
    yaml_files(checkout().join("tests/conformance/cases"))
}

fn stem(file: &str) -> &str {
    file.trim_end_matches(".yaml")
}

fn check(snapshot: &str, actual: &str) {
    let file = folder().join(format!("expected/{snapshot}.txt"));
    expect_file![file].assert_eq(actual);
}

fn diagnostics(text: &str) -> String {
    let design = render::open(text, &Catalog::bundled());
    design.map_or_else(|refusal| refusal, |design| render::diagnostics(&design))
}

#[test]
fn diagnostics_of_faulty_designs() {
    for (name, text) in inputs("faulty") {
        check(&format!("diagnostics/{}", stem(&name)), &diagnostics(&text));
    }
}

#[test]
fn diagnostics_of_starters_and_conformance_cases() {
    for (snapshot, files) in [("starters", starters()), ("conformance", conformance_cases())] {
        let answers = files.iter().map(|(name, text)| (name, diagnostics(text)));
        check(&format!("diagnostics/{snapshot}"), &render::sections(answers));
    }
}

#[test]
fn views() {
    for (name, text) in [starters(), inputs("views")].concat() {
        check(&format!("views/{}", stem(&name)), &render::sections(render::views(&open(&text))));
    }
}

#[test]
fn imports() {
    let fixtures = yaml_files(checkout().join("crates/core/tests/it/import/fixtures"));
    for (name, text) in [fixtures, inputs("import")].concat() {
        let Detected::Importable(format) = detect(&text) else {
            panic!("{name} is not importable")
        };
        let sources = [Source { name: name.clone(), text }];
        for import in render::imports(&sources, format, &Catalog::bundled()) {
            assert!(import.design.is_some(), "{name}: {}", import.text);
            check(&format!("import/{}.{}", stem(&name), import.target), &import.text);
        }
    }
}

/// Each file in `inputs/changes` is a later version of the starter with the same name.
#[test]
fn changes() {
    let starters = starters();
    for (name, text) in inputs("changes") {
        let (_, starter) = starters.iter().find(|(starter, _)| *starter == name).unwrap();
        let (old, new) = (open(starter), open(&text));
        let answers =
            [("forward", render::changes(&old, &new)), ("back", render::changes(&new, &old))];
        check(&format!("changes/{}", stem(&name)), &render::sections(answers));
    }
}

#[test]
fn exports() {
    let designs = [starters(), conformance_cases(), inputs("export")].concat();
    let check_export = |name: &str, shows_file: fn(&str) -> bool| {
        let (_, text) = designs.iter().find(|(file, _)| stem(file) == name).unwrap();
        check(&format!("export/{name}"), &render::exports(&open(text), shows_file));
    };
    // Project files differ little between designs, so one design stands for all.
    check_export("web-service", |_| true);
    for name in ["deployment", "gke-gpu", "builtins", "options"] {
        check_export(name, |_| false);
    }
}
