//! Real manifests: each imports, loses nothing silently, and comes back through an export.

use std::collections::BTreeMap;

use stackform_core::{
    Design, Diagnostic, Edit, Path, Severity, Value,
    export::{self, Target},
    import::{Fate, Imported, Options, Platform},
};
use stackform_yaml::Document;

use super::{attempt, documents, in_gvc, leaves, spelled, unaccounted};
use crate::harness::{self, assert_none, corpus, open};

/// Why the source itself would be refused, where it would.
fn proof(error: &Diagnostic, written: &str) -> Option<&'static str> {
    let has = |words: &[&str]| words.iter().any(|word| written.contains(word));
    match error.code {
        "cpln/name" if has(&["WORKLOAD_NAME", "GVC"]) => {
            Some("a template's placeholder: a name takes no capitals")
        }
        "cpln/image-format" if has(&["$", "PROJECT", "<"]) => {
            Some("a placeholder: an image's name takes none of these")
        }
        "k8s/request-over-limit" | "k8s/hpa-api-version" => {
            Some("kube-apiserver refuses the manifest as it is")
        }
        _ => None,
    }
}

fn faults_of(folder: &str, options: &Options) -> Vec<String> {
    let mut faults = Vec::new();
    for (file, text) in corpus(folder) {
        let imported =
            attempt(&[(&file, &text)], options).unwrap_or_else(|refusal| panic!("{refusal}"));
        faults.extend(unaccounted(&text, &imported).iter().map(|fault| format!("{file}: {fault}")));
        let design = open(&imported.text);
        for error in design.diagnostics().iter().filter(|one| one.severity == Severity::Error) {
            let written = design.document().root().at(&error.path).map(spelled).unwrap_or_default();
            if proof(error, &written).is_none() || !text.contains(&written.replace("$$", "$")) {
                faults.push(format!(
                    "{file}: {} {} = {written:.80}: {}",
                    error.code, error.path, error.message
                ));
            }
        }
    }
    faults
}

#[test]
#[ignore = "needs the corpus"]
fn control_plane_manifests_lose_nothing_and_gain_no_error() {
    assert_none(&faults_of("cpln", &Options::default()));
    assert_none(&faults_of("cpln", &in_gvc(None)));
}

#[test]
#[ignore = "needs the corpus"]
fn kubernetes_manifests_lose_nothing_and_gain_no_error_on_either_platform() {
    assert_none(&faults_of("kubernetes", &Options::default()));
    assert_none(&faults_of("kubernetes", &in_gvc(Some(Platform::Cpln))));
}

#[test]
#[ignore = "needs the corpus"]
fn templates_and_broken_files_are_refused_with_the_cause() {
    for (folder, cause) in [("templated", "template"), ("invalid", "three dashes")] {
        for (file, text) in corpus(folder) {
            let refusal = attempt(&[(&file, &text)], &Options::default()).unwrap_err();
            assert!(refusal.message.contains(cause) && refusal.file == file, "{refusal}");
        }
    }
}

/// A manifest needs each value, so secrets get one.
fn with_secrets(imported: &Imported) -> Design {
    let design = open(&imported.text);
    let keys =
        design.document().root().get("config").and_then(Value::as_map).cloned().unwrap_or_default();
    let fill = |key: &str| Edit::set(&harness::path("config").key(key).key("default"), "c2VjcmV0");
    design.apply(&keys.keys().map(fill).collect::<Vec<_>>()).unwrap()
}

fn identity(manifest: &Value) -> [Option<String>; 2] {
    [manifest.get("kind"), manifest.get("metadata").unwrap_or(manifest).get("name")]
        .map(|part| part.map(spelled))
}

/// The differences between manifests and their export that the report does not name.
pub(super) fn unnamed_differences(text: &str, target: Target) -> Vec<String> {
    let imported = attempt(&[("in.yaml", text)], &in_gvc(None)).unwrap();
    let project = export::project(&with_secrets(&imported), target)
        .unwrap_or_else(|refusals| panic!("{refusals:?}"));
    let mut exported = Document::parse_all(project.main()).unwrap();
    let mut faults = Vec::new();
    for (original, entries) in documents(text, &imported) {
        let named: Vec<_> = entries.iter().filter(|(_, entry)| entry.fate != Fate::Kept).collect();
        if named.iter().any(|(path, _)| path.is_empty()) {
            continue;
        }
        let twin = exported.iter().position(|one| identity(one.root()) == identity(&original));
        let twin = exported
            .remove(twin.unwrap_or_else(|| panic!("{:?} is not exported", identity(&original))));
        let flat = |root: &Value| -> BTreeMap<Path, String> {
            let plain = |value: &Value| {
                value.as_f64().map_or_else(|| value.to_flow(), |number| number.to_string())
            };
            leaves(root).into_iter().map(|(path, value)| (path, plain(value))).collect()
        };
        let (before, after) = (flat(&original), flat(twin.root()));
        for path in
            before.keys().chain(after.keys()).filter(|path| before.get(*path) != after.get(*path))
        {
            // What moved is named by where it was, and turns up beside that place.
            let has_moved = |from: &Path, fate| {
                fate == Fate::Changed
                    && !before.contains_key(path)
                    && from.len() > 2
                    && path.starts_with(&from.parent().unwrap())
            };
            if !named.iter().any(|(from, entry)| {
                path.starts_with(from) || from.starts_with(path) || has_moved(from, entry.fate)
            }) {
                faults.push(format!("{path}: {:?} became {:?}", before.get(path), after.get(path)));
            }
        }
    }
    faults.extend(
        exported.iter().map(|extra| format!("{:?} was not in the source", identity(extra.root()))),
    );
    faults
}

#[test]
#[ignore = "needs the corpus"]
fn manifests_come_back_equal_but_for_what_the_report_names() {
    let mut faults = Vec::new();
    for (folder, target) in [("cpln", Target::Cpln), ("kubernetes", Target::Kubernetes)] {
        for (file, text) in corpus(folder) {
            faults.extend(
                unnamed_differences(&text, target).iter().map(|fault| format!("{file}: {fault}")),
            );
        }
    }
    assert_none(&faults);
}
