//! What is left to do after a secret has taken the place of a value.

use std::sync::Arc;

use stackform_model::{
    Design, command_line,
    program::{Role, Scope},
};
use stackform_yaml::{Edit, Path};

#[derive(Clone, Debug, PartialEq)]
pub struct SecretMove {
    /// Where there was a value that is no longer in the design.
    pub emptied: Option<Path>,
    /// The new secret config, which has no value yet.
    pub keys: Vec<Arc<str>>,
    /// One for each key.
    pub commands: Vec<String>,
}

impl SecretMove {
    /// `edits` are those that made `after` of `before`.
    pub fn between(before: &Design, after: &Design, edits: &[Edit]) -> Self {
        let scope = Scope::new(before.program());
        let mut replaced = edits.iter().map(|edit| scope.field(edit.path())).filter(|field| {
            field.written().is_some()
                && !field.is_computed()
                && field.written() != after.program().root().at(field.path())
        });
        let lost = replaced.find_map(|field| {
            let value = field.coerced_text().filter(|value| !value.is_empty())?;
            Some((field.path().clone(), value))
        });
        // Pulumi's prompt reads one line.
        let has_lines = lost.as_ref().is_some_and(|(_, value)| value.trim_end().contains('\n'));
        let source = if has_lines { " < FILE" } else { "" };
        let keys: Vec<_> = (after.program().with_role(Role::Config))
            .filter(|one| one.config().is_some_and(|config| config.secret))
            .filter(|one| before.program().named(&one.name).is_none())
            .map(|one| one.name.clone())
            .collect();
        let commands =
            keys.iter().map(|key| command_line::config_command(key, true) + source).collect();
        Self { emptied: lost.map(|(path, _)| path), keys, commands }
    }
}
