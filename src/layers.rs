//! Holds the app's modules to their layers, by reading the `crate::` and `super::` paths in each file.

use std::{collections::BTreeSet, fs, path::Path};

/// Lowest first. A module may use those of earlier rows, and none of its own row.
const LAYERS: &[&[&str]] = &[
    &["host"],
    &["job", "lazy"],
    &["linking"],
    &["engine", "state"],
    &["workspace"],
    &["widgets"],
    &["code", "form", "views"],
    // The dialog that saves shows a part of the Changes view.
    &["dialogs"],
    &["shell"],
    &["element"],
];

/// Modules whose own files must not form a cycle either.
const WITHOUT_CYCLES: &[&[&str]] = &[&["state"], &["state", "catalogs"], &["workspace"]];

type Module = Vec<String>;

struct File {
    module: Module,
    /// Each path is from the crate's root, and ends one name after its `crate` or last `super`.
    uses: Vec<Module>,
}

impl File {
    fn read(module: Module, source: &str) -> Self {
        let lines = source.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        let code = code.join("\n");
        let mut uses = Vec::new();
        for rest in code.split("crate::").skip(1) {
            uses.extend(first_names(rest).into_iter().map(|name| vec![name]));
        }
        let mut parent = module.clone();
        for rest in code.split("super::").skip(1) {
            parent.pop();
            if rest.is_empty() {
                continue;
            }
            for name in first_names(rest) {
                uses.push([parent.clone(), vec![name]].concat());
            }
            parent = module.clone();
        }
        Self { module, uses }
    }
}

/// `a` of `a::b`, and `a` and `c` of `{a::{b}, c}`.
fn first_names(path: &str) -> Vec<String> {
    let name_at = |text: &str| -> String {
        let letters = text.trim_start().chars();
        letters.take_while(|letter| letter.is_alphanumeric() || "_*".contains(*letter)).collect()
    };
    if !path.starts_with('{') {
        return vec![name_at(path)];
    }
    let mut names = Vec::new();
    let mut depth = 0;
    for (offset, letter) in path.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        if depth == 0 {
            break;
        }
        if depth == 1 && "{,".contains(letter) {
            names.push(name_at(path.split_at(offset + 1).1));
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn files_in(folder: &Path, parent: &[String]) -> Vec<File> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let mut module = parent.to_vec();
        match path.file_stem().unwrap().to_str().unwrap() {
            "bin" | "layers" | "main" if parent.is_empty() => continue,
            "mod" => {}
            name => module.push(name.to_owned()),
        }
        if path.is_dir() {
            files.extend(files_in(&path, &module));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(File::read(module, &fs::read_to_string(&path).unwrap()));
        }
    }
    files
}

fn app() -> Vec<File> {
    let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    assert!(!files.is_empty());
    files
}

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|row| row.contains(&module));
    layer.unwrap_or_else(|| panic!("Give {module} a place in LAYERS."))
}

fn uses_against_the_layers(files: &[File]) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for file in files {
        let own_layer = layer_of(&file.module[0]);
        for used in &file.uses {
            if used[0] != file.module[0] && layer_of(&used[0]) >= own_layer {
                found.insert(format!("{} uses {}", file.module.join("::"), used[0]));
            }
        }
    }
    found
}

/// The uses between the children of `parent` that are on a cycle, or on the way to one. An item of
/// `parent` itself counts as using every child.
fn uses_in_cycles(files: &[File], parent: &[&str]) -> BTreeSet<(String, String)> {
    let child_of = |module: &Module| {
        let (start, rest) = module.split_at_checked(parent.len())?;
        rest.first().filter(|_| start == parent).cloned()
    };
    let children: BTreeSet<_> = files.iter().filter_map(|file| child_of(&file.module)).collect();
    let mut edges = BTreeSet::new();
    for file in files {
        let Some(user) = child_of(&file.module) else { continue };
        for used in file.uses.iter().filter_map(child_of).filter(|used| *used != user) {
            if !children.contains(&used) {
                edges.insert((used.clone(), user.clone()));
            }
            edges.insert((user.clone(), used));
        }
    }
    loop {
        let users: BTreeSet<_> = edges.iter().map(|(user, _)| user.clone()).collect();
        let count = edges.len();
        edges.retain(|(_, used)| users.contains(used));
        if edges.len() == count {
            return edges;
        }
    }
}

#[test]
fn a_module_uses_only_the_layers_below_it() {
    assert_eq!(uses_against_the_layers(&app()), BTreeSet::new());
}

#[test]
fn the_files_of_the_state_and_the_workspace_form_no_cycle() {
    let files = app();
    for parent in WITHOUT_CYCLES {
        assert_eq!(uses_in_cycles(&files, parent), BTreeSet::new(), "in {}", parent.join("::"));
    }
}

fn file(module: &str, source: &str) -> File {
    File::read(module.split("::").map(str::to_owned).collect(), source)
}

#[test]
fn a_use_of_a_sibling_or_a_higher_layer_is_found() {
    let files = [
        file("form::keys", "use crate::{\n    host::{Host, pause},\n    views::draw,\n};"),
        file("state::history", "fn f() { super::super::shell::Frame(); }"),
        file("shell", "// crate::element is above.\nuse super::form::Form;"),
    ];
    let found = Vec::from_iter(uses_against_the_layers(&files));
    assert_eq!(found, ["form::keys uses views", "state::history uses shell"]);
}

#[test]
fn a_cycle_is_found_between_files_and_through_their_parent() {
    let count = |second: &str| {
        let files = [file("state::a", "use super::b::B;"), file("state::b", second)];
        uses_in_cycles(&files, &["state"]).len()
    };
    assert_eq!(count("use crate::host;"), 0);
    assert_eq!(count("use super::a::A;"), 2);
    assert_eq!(count("use super::A;"), 3);
}
