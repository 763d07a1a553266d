//! A project's config across its stacks: the table of it, its problems, and the edits to it.

mod editing;
mod following;
mod problems;
mod table;
mod varying;

use stackform_model::{
    File, Stack,
    program::{Declaration, Program, Role},
    stack::{Setting, config_key},
};
use stackform_yaml::Path;

pub use self::{
    editing::{Reach, SettingBox, add, narrowest, set, setting_box, unset},
    following::follow,
    problems::{Listed, apply_fix, listed},
    table::{Cell, Row, Standing, cell, table},
    varying::{can_vary, vary},
};

/// The entry that declares a key, in a program that is in no stack.
fn declared<'a>(program: &'a Program, key: &str) -> Option<&'a Declaration> {
    let has_key = |one: &&Declaration| one.role == Role::Config && program.stack_key(one) == key;
    let mut all = program.named(key).into_iter().chain(program.with_role(Role::Config));
    all.find_map(|one| Some(&**one).filter(has_key))
}

/// Where a key is set twice, the last.
fn setting<'a>(stack: &'a Stack, program: &Program, key: &str) -> Option<Setting<'a>> {
    stack.settings(program.name()).into_iter().rfind(|one| one.key == key)
}

/// The key that a reference with this root reads, if it reads config.
pub fn key_read_by(program: &Program, root: &str) -> Option<String> {
    match program.named(root) {
        Some(entry) => (entry.role == Role::Config).then(|| program.stack_key(entry)),
        None => (root != "pulumi").then(|| config_key(root, program.name())),
    }
}

/// The key whose value is written at a path of a file.
fn key_at(program: &Program, file: File, path: &Path) -> Option<String> {
    let [section, key, ..] = path.segments() else { return None };
    match file {
        File::Program => {
            let owner = program.owner(path);
            (owner.role == Role::Config).then(|| program.stack_key(owner))
        }
        _ => (section.as_key()? == "config").then_some(config_key(key.as_key()?, program.name())),
    }
}
