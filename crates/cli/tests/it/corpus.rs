//! Real files, when a checkout has them beside it.

use std::{fs, path::Path};

use crate::sandbox::{Run, Sandbox};

pub fn files(folder: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus").join(folder);
    let entries = fs::read_dir(&folder).into_iter().flatten();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path().display().to_string()).collect();
    assert!(!files.is_empty(), "there are no files in {}", folder.display());
    files
}

fn check(files: &[String], format: &str) -> Run {
    let arguments =
        ["check", "--format", format].into_iter().chain(files.iter().map(String::as_str));
    Sandbox::with("").run(&arguments.collect::<Vec<_>>())
}

#[test]
#[ignore = "needs the corpus"]
fn every_program_opens() {
    let programs = [files("pulumi-yaml"), files("pulumi-docs-yaml")].concat();
    let (text, entries) = (check(&programs, "text"), check(&programs, "json").entries());
    assert!(text.status < 2, "{}", text.err);
    assert_eq!(text.out.matches("--> /").count(), entries.len());
    assert!(entries.iter().all(|entry| entry["code"] != "pulumi/unreadable"));
}

#[test]
#[ignore = "needs the corpus"]
fn every_other_file_is_refused_with_line_and_cause() {
    let causes = [
        ("templated", "template"),
        ("invalid", "three dashes"),
        ("kubernetes", "Kubernetes manifest"),
        ("cpln", "Control Plane manifest"),
        ("compose", "Compose file"),
    ];
    for (folder, cause) in causes {
        let files = files(folder);
        let run = check(&files, "json");
        assert_eq!((run.status, run.entries().len()), (1, files.len()));
        for entry in run.entries() {
            assert!(
                entry["message"].as_str().unwrap().contains(cause)
                    && entry["line"].as_u64() > Some(0),
                "{entry}"
            );
        }
    }
}
