//! What a program in a file of its own, such as Main.yaml, takes from its project's Pulumi.yaml.

use std::sync::Arc;

use stackform_yaml::{Document, IndexMap, Path, Value};

use super::{Declaration, Program, Role, part};
use crate::{Catalog, File, Source};

impl Program {
    /// The Pulumi.yaml of its project, if that is another file.
    pub fn project_file(&self) -> Option<&Document> {
        self.project_file.as_ref()
    }

    /// Where the project's name and settings are: in the project file, or else in the program.
    pub fn project_root(&self) -> &Value {
        self.project_file().map_or(&self.root, Document::root)
    }

    /// `key`, of a config key that is written `project:key`.
    pub fn own_key<'a>(&self, written: &'a str) -> Option<&'a str> {
        without_namespace(self.name(), written)
    }

    /// Whether the Pulumi CLI reads this file: it has a `runtime`, or is known to be a Pulumi.yaml.
    pub fn is_project_file(&self) -> bool {
        let has_runtime = self.project_file.is_none() && part(&self.root, "runtime").is_some();
        has_runtime || self.file == File::Project
    }

    /// Whether the YAML engine reads this file. It does not read a Pulumi.yaml beside a Main.yaml.
    pub fn is_program_file(&self) -> bool {
        self.file == File::Program
    }

    /// Whether the program's own text declares it.
    pub(crate) fn is_written(&self, declaration: &Declaration) -> bool {
        !declaration.is_inherited || self.root.at(&declaration.path).is_some()
    }
}

fn without_namespace<'a>(project: Option<&str>, written: &'a str) -> Option<&'a str> {
    written.strip_prefix(project?)?.strip_prefix(':')
}

/// What the CLI hands over hides a variable or a resource of its name, wherever that is declared
/// (pulumi-yaml 1.36.0, `topologicallySortedResources`).
pub(super) fn give_config_its_names(
    positions: &mut IndexMap<Arc<str>, usize>,
    declarations: &[Arc<Declaration>],
    project_file: Option<&Document>,
    root: &Value,
) {
    let project = part(project_file.map_or(root, Document::root), "name").and_then(Value::as_str);
    for (position, entry) in declarations.iter().enumerate().filter(|(_, one)| one.is_verbatim()) {
        let key = without_namespace(project, &entry.name).unwrap_or(&entry.name);
        if let Some(held) = positions.get_mut(key)
            && declarations.get(*held).is_some_and(|holder| !holder.is_project_config)
        {
            *held = position;
        }
    }
}

/// Adds the project file's config. Where both files declare a key, the project file's entry counts,
/// as the Pulumi CLI settles config before the program runs.
pub(super) fn inherit_config(
    declarations: &mut Vec<Arc<Declaration>>,
    project: &Value,
    catalog: &Catalog,
) {
    let Some(entries) = project.get("config").and_then(Value::as_map) else { return };
    let project_name = part(project, "name").and_then(Value::as_str);
    let key_of = |name: &str| without_namespace(project_name, name).unwrap_or(name).to_owned();
    let own_config = declarations.iter().enumerate().filter(|(_, one)| one.role == Role::Config);
    let positions: IndexMap<_, _> = own_config.map(|(at, one)| (key_of(&one.name), at)).collect();
    for (name, value) in entries.entries() {
        let written_at = Path::root().key("config").key(name.clone());
        let inherited = |name, path| {
            let mut entry = Declaration::new(name, Role::Config, path, value.clone(), catalog);
            entry.is_inherited = true;
            let inside = entry.value_path().strip_prefix(&entry.path).unwrap_or_default().to_vec();
            let path = written_at.join(&inside);
            let has_value = entry.config().is_some_and(|config| config.default.is_some());
            entry.source = has_value.then_some(Source { file: File::Project, path });
            Arc::new(entry.into_project_config())
        };
        match positions.get(&key_of(name)).and_then(|at| declarations.get_mut(*at)) {
            Some(own) => *own = inherited(own.name.clone(), own.path.clone()),
            None => declarations.push(inherited(name.clone(), written_at.clone())),
        }
    }
}
