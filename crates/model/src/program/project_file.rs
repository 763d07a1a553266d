//! What a program in a file of its own, such as Main.yaml, takes from its project's Pulumi.yaml.

use std::{collections::HashMap, sync::Arc};

use stackform_yaml::{Document, Path, Value};

use super::{Declaration, Program, Role, part};
use crate::Catalog;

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

    /// Whether the program's own text declares it.
    pub(crate) fn is_written(&self, declaration: &Declaration) -> bool {
        !declaration.is_inherited || self.root.at(&declaration.path).is_some()
    }
}

fn without_namespace<'a>(project: Option<&str>, written: &'a str) -> Option<&'a str> {
    written.strip_prefix(project?)?.strip_prefix(':')
}

/// Adds the project file's config. Where both files declare a key, the project file's entry counts,
/// as the Pulumi CLI settles config before the program runs.
pub(super) fn inherit_config(
    declarations: &mut Vec<Arc<Declaration>>,
    project: &Value,
    catalog: &Catalog,
) {
    let Some(entries) = part(project, "config").and_then(Value::as_map) else { return };
    let project_name = part(project, "name").and_then(Value::as_str);
    let key_of = |name: &str| without_namespace(project_name, name).unwrap_or(name).to_owned();
    let own_config = declarations.iter().enumerate().filter(|(_, one)| one.role == Role::Config);
    let positions: HashMap<_, _> = own_config.map(|(at, one)| (key_of(&one.name), at)).collect();
    for (name, value) in entries.entries() {
        let inherited = |name, path| {
            let mut entry = Declaration::new(name, Role::Config, path, value.clone(), catalog);
            entry.is_inherited = true;
            Arc::new(entry)
        };
        match positions.get(&key_of(name)).and_then(|at| declarations.get_mut(*at)) {
            Some(own) => *own = inherited(own.name.clone(), own.path.clone()),
            None => {
                let path = Path::root().key("config").key(name.clone());
                declarations.push(inherited(name.clone(), path));
            }
        }
    }
}
