//! A path in an included or extended file is relative to that file's own folder. This makes each
//! relative to the project's, for the fields that compose-go's `paths` package lists.

use super::{
    field::{Field, Shape},
    text::{Text, UNKNOWN},
};

/// Puts `way`, which leads from the project's folder to the file's, before each relative path.
pub(super) fn rebase(tree: &mut Field, way: &str) {
    for include in items(tree, "include") {
        prefix(include, way);
        for key in ["path", "env_file", "project_directory"] {
            items(include, key).iter_mut().for_each(|path| prefix(path, way));
        }
    }
    for section in ["configs", "secrets"] {
        for (_, declared) in tree.section_mut(section) {
            prefix_at(declared, "file", way);
        }
    }
    for (_, service) in tree.section_mut("services") {
        rebase_service(service, way);
    }
}

fn rebase_service(service: &mut Field, way: &str) {
    if let Some(extends) = service.entry_mut("extends") {
        prefix_at(extends, "file", way);
    }
    for key in ["env_file", "label_file"] {
        for item in items(service, key) {
            prefix(item, way);
            prefix_at(item, "path", way);
        }
    }
    for volume in items(service, "volumes") {
        // In the short form, a source without a dot is the name of a volume.
        if volume.text().is_some_and(|text| text.sketch().starts_with('.')) {
            prefix(volume, way);
        }
        let kind = volume.get("type").and_then(Field::text);
        if kind.is_some_and(|kind| kind.blanked() == "bind") {
            prefix_at(volume, "source", way);
        }
    }
}

/// A lone value counts as a list of one.
fn items<'f>(parent: &'f mut Field, key: &str) -> &'f mut [Field] {
    match parent.entry_mut(key) {
        Some(Field { shape: Shape::List(items), .. }) => items,
        Some(lone) => std::slice::from_mut(lone),
        None => &mut [],
    }
}

fn prefix_at(parent: &mut Field, key: &str, way: &str) {
    if let Some(path) = parent.entry_mut(key) {
        prefix(path, way);
    }
}

fn prefix(field: &mut Field, way: &str) {
    let Shape::Scalar(path) = &mut field.shape else { return };
    let sketch = path.sketch();
    let has_drive_or_scheme = sketch.get(1..3) == Some(":\\") || sketch.contains("://");
    if sketch.starts_with(['/', '~', '\\', UNKNOWN]) || has_drive_or_scheme {
        return;
    }
    let start = if sketch.starts_with("./") { 2 } else { 0 };
    let mut rebased = Text::from(way);
    rebased.push_char('/');
    rebased.append(path.slice(start..usize::MAX));
    *path = rebased;
}

/// The path from one folder to another, such as `./billing` or `../common`.
pub(super) fn way_between(from: &str, to: &str) -> String {
    let names = |path| str::split(path, '/').filter(|name| !name.is_empty());
    let shared = names(from).zip(names(to)).take_while(|(left, right)| left == right).count();
    if names(from).skip(shared).any(|name| name == "..") {
        // The name of the folder that was left is unknown. Supplied files are found from the root.
        return format!("/{to}");
    }
    let mut steps: Vec<&str> = names(from).skip(shared).map(|_| "..").collect();
    if steps.is_empty() {
        steps.push(".");
    }
    steps.extend(names(to).skip(shared));
    steps.join("/")
}
