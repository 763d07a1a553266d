//! Real files, when a checkout has them beside it.

use std::{fs, path::PathBuf};

use fastrand::Rng;
use stackform_yaml::{Document, Edit, decode};

use crate::{
    model::{Model, paths, segments},
    properties::exercise,
};

/// The name and text of each file in a folder of the corpus.
pub fn files(folder: &str) -> Vec<(String, String)> {
    let folder =
        PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus").join(folder);
    let entries = fs::read_dir(&folder).into_iter().flatten();
    let read =
        |path: PathBuf| (path.display().to_string(), decode(&fs::read(path).unwrap()).unwrap());
    let mut files: Vec<_> = entries.map(|entry| read(entry.unwrap().path())).collect();
    assert!(!files.is_empty(), "there are no files in {}", folder.display());
    files.sort();
    files
}

#[test]
#[ignore = "needs the corpus"]
fn setting_any_one_line_value_changes_exactly_one_line() {
    let mut count = 0;
    for (name, text) in [files("pulumi-yaml"), files("pulumi-docs-yaml")].concat() {
        let document = Document::parse_first(&text).unwrap();
        for path in paths(document.root()) {
            let span = document.span(&path).unwrap();
            if !segments(document.root().at(&path).unwrap()).is_empty()
                || text[span.start..span.end].contains('\n')
            {
                continue;
            }
            let after = document.apply(&[Edit::set(&path, "changed: yes")]).unwrap();
            let (old, new) = (text.split('\n'), after.text().split('\n'));
            assert_eq!(old.clone().count(), new.clone().count(), "{name} {path}");
            assert_eq!(old.zip(new).filter(|(old, new)| old != new).count(), 1, "{name} {path}");
            count += 1;
        }
    }
    eprintln!("{count} values set");
}

#[test]
#[ignore = "needs the corpus"]
fn real_files_take_any_edit() {
    let mut count = 0;
    for folder in ["pulumi-yaml", "pulumi-docs-yaml", "cpln", "kubernetes", "compose"] {
        for (seed, (name, text)) in (0..).zip(files(folder)) {
            let documents =
                Document::parse_all(&text).unwrap_or_else(|error| panic!("{name}: {error}"));
            // serde_yaml reads `0755` as text, so a few files have no common starting point.
            let is_read_alike =
                |one: &Document| Model::read(&text).ok() == Some(Model::of(one.root()));
            if matches!(&documents[..], [one] if one.oddities().is_empty() && is_read_alike(one)) {
                exercise(&mut Rng::with_seed(seed), &text, 10);
                count += 1;
            }
        }
    }
    eprintln!("{count} files edited");
}

#[test]
#[ignore = "needs the corpus"]
fn templates_are_named_as_templates() {
    for (name, text) in files("templated") {
        let error = Document::parse_all(&text).unwrap_err();
        assert!(error.message.contains("template"), "{name}: {error}");
        assert!(
            text.lines().nth(error.position.line - 1).unwrap().contains("{{"),
            "{name}: {error}"
        );
    }
}
