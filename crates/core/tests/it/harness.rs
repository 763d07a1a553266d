//! Tests pass small texts through these, so that the API can change under them.

use std::path::PathBuf;

use stackform_core::{
    Catalog, Design, Edit, Path, Value,
    form::{self, Node, Page, View},
};

pub fn open(text: &str) -> Design {
    Design::open(text, &Catalog::bundled()).unwrap_or_else(|refusal| panic!("{refusal}\n{text}"))
}

/// Each diagnostic as `severity code path: message`.
pub fn findings(design: &Design) -> Vec<String> {
    let diagnostics = design.diagnostics().iter();
    diagnostics
        .map(|one| format!("{} {} {}: {}", one.severity.name(), one.code, one.path, one.message))
        .collect()
}

pub fn checkout() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The name and text of each YAML file in a folder, by name.
pub fn yaml_files(folder: PathBuf) -> Vec<(String, String)> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end == "yaml" || end == "yml"))
        .map(|path| {
            let name = path.file_name().unwrap().to_string_lossy().into_owned();
            (name, std::fs::read_to_string(path).unwrap())
        })
        .collect();
    files.sort();
    files
}

pub fn starters() -> Vec<(String, String)> {
    yaml_files(checkout().join("catalog/starters"))
}

/// The YAML files in a folder of real files beside the checkout. A test that reads any of these
/// is marked `#[ignore = "needs the corpus"]`, and the `corpus` suite runs it.
pub fn corpus(folder: &str) -> Vec<(String, String)> {
    let files = yaml_files(beside_checkout(&format!("corpus/{folder}")));
    assert!(!files.is_empty(), "../shared/corpus/{folder} has no YAML file");
    files
}

/// The name and contents of every file in such a folder.
pub fn corpus_bytes(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = std::fs::read_dir(beside_checkout(&format!("corpus/{folder}"))).unwrap();
    let read = |entry: std::fs::DirEntry| {
        (entry.file_name().to_string_lossy().into_owned(), std::fs::read(entry.path()).unwrap())
    };
    let files: Vec<_> = entries.flatten().map(read).collect();
    assert!(!files.is_empty(), "../shared/corpus/{folder} is empty");
    files
}

/// The text of a reference page beside the checkout.
pub fn shared(file: &str) -> String {
    std::fs::read_to_string(beside_checkout(file)).unwrap()
}

fn beside_checkout(name: &str) -> PathBuf {
    let place = checkout().join("../shared").join(name);
    assert!(place.exists(), "../shared/{name} is not there");
    place
}

/// Fails with every fault at once, which is how a table of data is best mended.
pub fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

pub fn path(text: &str) -> Path {
    text.parse().unwrap()
}

/// A design with values laid over it, by path from its resources; null removes one.
pub fn changed(design: &Design, changes: &str) -> Design {
    let changes: Value = changes.parse().unwrap();
    let edit = |(own, value): &(std::sync::Arc<str>, Value)| {
        let own = path(&format!("resources.{}", own.replacen('.', ".properties.", 1)));
        if value.is_null() { Edit::unset(&own) } else { Edit::set(&own, value.clone()) }
    };
    design.apply(&changes.as_map().unwrap().entries().iter().map(edit).collect::<Vec<_>>()).unwrap()
}

/// The path of every value below one.
pub fn paths(value: &Value, own: &Path) -> Vec<Path> {
    let children: Vec<(Path, &Value)> = match value {
        Value::List(items) => {
            items.iter().enumerate().map(|(index, item)| (own.index(index), item)).collect()
        }
        Value::Map(map) => {
            map.entries().iter().map(|(key, value)| (own.key(key.clone()), value)).collect()
        }
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|(path, value)| [vec![path.clone()], paths(value, &path)].concat())
        .collect()
}

/// The form as it is when a path has just been sought.
pub fn page_showing(design: &Design, path: &Path) -> Page {
    let mut view = View::default();
    view.reveal(path);
    form::page(design, design, &form::subject_of(design, path), &view)
}

/// A node and all that is drawn inside it.
pub fn drawn(node: &Node) -> Vec<&Node> {
    [node].into_iter().chain(node.children.iter().flat_map(|child| drawn(child))).collect()
}
