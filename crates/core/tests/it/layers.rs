//! The crates keep to their layers, and only a platform's crate knows the platform.

use std::{
    fs,
    path::{Path, PathBuf},
};

use stackform_core::{Catalog, casing};

use crate::harness::checkout;

const BELOW_SIBLINGS: &[&str] = &["check", "model", "yaml"];
const BELOW_PLATFORMS: &[&str] =
    &["export", "import", "insight", "policy", "check", "model", "yaml"];

/// The folder of each crate that is no platform, and the crates of ours that it may depend on. Only
/// the core may depend on platforms as well.
const NEUTRAL_CRATES: [(&str, &[&str]); 15] = [
    ("crates/yaml", &[]),
    ("crates/model", &["yaml"]),
    ("crates/check", &["model", "yaml"]),
    ("crates/form", &["model", "yaml"]),
    ("crates/export", BELOW_SIBLINGS),
    ("crates/import", BELOW_SIBLINGS),
    ("crates/insight", BELOW_SIBLINGS),
    ("crates/policy", BELOW_SIBLINGS),
    ("crates/starters", &["form", "check", "model", "yaml"]),
    (
        CORE,
        &["starters", "export", "form", "import", "insight", "policy", "check", "model", "yaml"],
    ),
    ("crates/cli", &["core", "yaml"]),
    ("crates/messages", &["core", "yaml"]),
    ("crates/engine", &["core", "messages", "yaml"]),
    ("crates/ui", &["ui-macros"]),
    ("", &["core", "engine", "messages", "ui", "yaml"]),
];

const CORE: &str = "crates/core";

const MAX_LINES: usize = 15_000;

/// Beside each platform's name, label and acronyms.
const PLATFORM_WORDS: [&str; 6] = ["k8s", "kubectl", "kubelet", "kustomize", "vmware", "anthos"];

/// The files that may use a platform's words, and why.
const EXCEPTIONS: [(&str, &str); 4] = [
    ("crates/import/src/compose/ports.rs", "the ports of images, of many vendors"),
    ("crates/model/src/design/refusal.rs", "other tools' files, which it names as it refuses them"),
    ("crates/policy/src/rules.rs", "the programs and policies of its rules' examples"),
    ("crates/check/src/secrets/scanner/vocabulary.rs", "harmless words, of many vendors"),
];

/// From the checkout's root, with `/` on every system.
fn relative(path: &Path) -> String {
    path.strip_prefix(checkout()).unwrap().to_string_lossy().replace('\\', "/")
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

fn crates_in(folder: &str) -> Vec<String> {
    let folders = children(&checkout().join(folder));
    folders.iter().filter(|it| it.join("Cargo.toml").exists()).map(|it| relative(it)).collect()
}

/// Each platform's crate, and the crates inside its folder.
fn platform_crates() -> Vec<String> {
    let platforms = crates_in("crates/platforms");
    let parts: Vec<_> = platforms.iter().flat_map(|platform| crates_in(platform)).collect();
    [platforms, parts].concat()
}

/// The name of a platform's crate, without `stackform-`.
fn platform_crate_name(folder: &str) -> String {
    folder.trim_start_matches("crates/platforms/").replace('/', "-")
}

/// The name and the text of each Rust file in a crate's `src`.
fn sources(crate_folder: &str) -> Vec<(String, String)> {
    let mut pending = vec![checkout().join(crate_folder).join("src")];
    let mut found = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(children(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push((relative(&path), fs::read_to_string(&path).unwrap()));
        }
    }
    found
}

/// The crates of ours that a manifest's package is built with, without `stackform-`.
fn dependencies(manifest: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut is_in_dependencies = false;
    for line in manifest.lines() {
        let entry = match line.strip_prefix('[') {
            Some(table) => {
                let is_other = table.starts_with("workspace") || table.contains("dev-dependencies");
                is_in_dependencies = table.contains("dependencies") && !is_other;
                table.split_once("dependencies.").map_or("", |(_, name)| name)
            }
            None => line,
        };
        if is_in_dependencies && let Some(rest) = entry.strip_prefix("stackform-") {
            found.extend(rest.split(['.', ' ', '=', ']']).next());
        }
    }
    found
}

/// The numbered lines that are no comment, no test and no rule's example.
fn product_lines(source: &str) -> Vec<(usize, &str)> {
    let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut lines = Vec::new();
    let mut is_in_example = false;
    for (number, line) in (1..).zip(product.lines().map(str::trim)) {
        is_in_example |= line.starts_with("failing:") || line.starts_with("passing:");
        if !is_in_example && !line.starts_with("//") {
            lines.push((number, line));
        }
        is_in_example &= !line.ends_with(',');
    }
    lines
}

/// Each word of a text in lower case, with a space on either side.
fn spaced_words(text: &str) -> String {
    let words: Vec<_> = casing::words(text).collect();
    format!(" {} ", words.join(" ").to_lowercase())
}

/// Spaced words, which match in any case, and labels, which match only as written: a cluster has a
/// control plane too.
fn platform_words() -> Vec<String> {
    let mut words = Vec::from(PLATFORM_WORDS.map(spaced_words));
    for platform in Catalog::bundled().platforms() {
        words.extend([spaced_words(platform.name), platform.label.to_owned()]);
        words.extend(platform.acronyms.iter().map(|acronym| spaced_words(acronym)));
    }
    words
}

fn lines_with(words: &[String], source: &str) -> Vec<usize> {
    let has_one = |line: &str| {
        let spaced = spaced_words(line);
        words.iter().any(|word| spaced.contains(word) || line.contains(word))
    };
    let lines = product_lines(source).into_iter();
    lines.filter(|(_, line)| has_one(line)).map(|(number, _)| number).collect()
}

#[test]
fn every_crate_has_a_layer() {
    for folder in crates_in("crates") {
        assert!(NEUTRAL_CRATES.iter().any(|(known, _)| *known == folder), "{folder}");
    }
}

#[test]
fn a_crate_depends_only_on_the_layers_below_it() {
    let platforms = platform_crates();
    let is_platform = |name: &str| {
        name == "example" || platforms.iter().any(|folder| platform_crate_name(folder) == name)
    };
    let folders = platforms.iter().map(String::as_str).chain(["tests/platform"]);
    let platform_crates = folders.map(|folder| (folder, BELOW_PLATFORMS));
    let mut wrong = Vec::new();
    for (folder, allowed) in NEUTRAL_CRATES.into_iter().chain(platform_crates) {
        let manifest = fs::read_to_string(checkout().join(folder).join("Cargo.toml")).unwrap();
        for name in dependencies(&manifest) {
            let is_own_platform = folder.starts_with(&format!("crates/platforms/{name}/"));
            let is_allowed =
                allowed.contains(&name) || is_own_platform || folder == CORE && is_platform(name);
            if !is_allowed {
                wrong.push(format!("{folder}/Cargo.toml depends on {name}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn neutral_code_uses_no_platforms_words() {
    let words = platform_words();
    let mut found = Vec::new();
    // The core lists the platforms, and has the public names of their formats.
    let folders = NEUTRAL_CRATES.iter().map(|(folder, _)| *folder).filter(|it| *it != CORE);
    for (name, source) in folders.flat_map(sources) {
        let lines = lines_with(&words, &source);
        if EXCEPTIONS.iter().any(|(file, _)| *file == name) {
            assert!(!lines.is_empty(), "{name} needs no exception any more");
        } else if !lines.is_empty() {
            found.push(format!("{name}: {lines:?}"));
        }
    }
    assert!(found.is_empty(), "Take these from a platform's table: {found:#?}");
}

#[test]
fn no_crate_outgrows_one_reading() {
    let neutral = NEUTRAL_CRATES.map(|(folder, _)| folder.to_owned());
    for folder in neutral.into_iter().chain(platform_crates()) {
        let lines: usize = sources(&folder).iter().map(|(_, text)| text.lines().count()).sum();
        assert!(lines <= MAX_LINES, "{folder}/src has {lines} lines. Split the crate.");
    }
}

#[test]
fn dependencies_are_read_in_each_way_of_writing_them() {
    let manifest = "[package]\nname = \"stackform-x\"\n\
        [dependencies]\nstackform-a.workspace = true\nstackform-b = { path = \"b\" }\n\
        [dependencies.stackform-c]\npath = \"c\"\n\
        [target.'cfg(unix)'.dependencies]\nstackform-d = \"1\"\n\
        [dev-dependencies]\nstackform-e = \"1\"\n\
        [workspace.dependencies]\nstackform-f = \"1\"\n";
    assert_eq!(dependencies(manifest), ["a", "b", "c", "d"]);
}

#[test]
fn words_are_found_in_names_and_texts_but_not_in_comments_examples_or_tests() {
    let source = "// A GVC.\nlet defaultGvc = 1;\nfailing: \"a \\\n cpln:Gvc\",\n\
        say(\"On Control Plane\");\nlet control_plane = \"kubernetes20\";\n\
        #[cfg(test)]\nmod tests {\n gke }";
    assert_eq!(lines_with(&platform_words(), source), [2, 5]);
}
