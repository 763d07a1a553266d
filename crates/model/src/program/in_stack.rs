//! A program as one stack runs it. Each key that the stack sets is a config entry whose value is the
//! stack's, so whatever reads config needs to know nothing of stacks.

use std::sync::Arc;

use stackform_yaml::{IndexMap, IndexSet, Value};

use super::{Declaration, Program, Retyped, Role, part};
use crate::{
    Design, File, Source,
    catalog::Class,
    stack::{Setting, Stack, config_key, holds_secure, is_secure},
};

#[derive(Debug)]
pub(crate) struct InStack {
    pub stack: Arc<Stack>,
    /// The same text, in no stack.
    pub base: Design,
}

impl Program {
    /// The stack whose values it has. With one, a config default that stands is settled too.
    pub fn stack(&self) -> Option<&Stack> {
        Some(&self.in_stack.as_ref()?.stack)
    }

    /// The design of the same text in no stack, if this is in one.
    pub fn base(&self) -> Option<&Design> {
        Some(&self.in_stack.as_ref()?.base)
    }

    /// The key that a stack sets for a config entry.
    pub fn stack_key(&self, entry: &Declaration) -> String {
        let renamed = entry.part("name").and_then(Value::as_str).filter(|name| !name.is_empty());
        config_key(renamed.unwrap_or(&entry.name), self.name())
    }

    /// Where the value of a config entry is written, if it has one.
    pub fn source_of(&self, entry: &Declaration) -> Option<Source> {
        let own = || Source { file: self.file, path: entry.value_path() };
        entry.source.clone().or_else(|| entry.config()?.default.map(|_| own()))
    }

    /// An entry that is as it was in `earlier` is the same `Arc`, so that verdicts can be kept.
    pub(crate) fn in_stack(base: &Design, stack: &Arc<Stack>, earlier: Option<&Program>) -> Self {
        let program = base.program();
        let settings = stack.settings(program.name());
        let by_key: IndexMap<_, _> = settings.iter().map(|one| (one.key.as_str(), one)).collect();
        let entry = |declared: Option<&Declaration>, name: &Arc<str>, setting: Option<&Setting>| {
            let path = || program.section_path("config").key(name.clone());
            let path = declared.map_or_else(path, |declared| declared.path.clone());
            let value = entry_value(declared, setting, stack);
            let source = setting.map(|one| Source { file: File::Stack, path: one.path.clone() });
            let is_same = |old: &&Arc<Declaration>| {
                old.is_inherited && old.path == path && old.value == value && old.source == source
            };
            let old = earlier.and_then(|earlier| earlier.named(name)).filter(is_same);
            old.cloned().unwrap_or_else(|| {
                let new =
                    Declaration::new(name.clone(), Role::Config, path, value, &program.catalog);
                Arc::new(Declaration { is_inherited: true, source, ..new }.into_setting())
            })
        };
        let mut declarations = program.declarations.clone();
        let mut named = IndexSet::default();
        for declared in declarations.iter_mut().filter(|one| one.role == Role::Config) {
            let setting = by_key.get(program.stack_key(declared).as_str()).copied();
            named.insert(config_key(&declared.name, program.name()));
            if setting.is_some() || stack.is_open() {
                *declared = entry(Some(declared), &declared.name, setting);
            }
        }
        for setting in settings.iter().filter(|one| named.insert(one.key.clone())) {
            let last = by_key.get(setting.key.as_str()).copied();
            declarations.push(entry(None, &setting.key.as_str().into(), last));
        }
        let (project_file, root) = (program.project_file(), program.root());
        let previous = earlier.or(Some(program));
        let mut in_stack = Self::of(declarations, project_file, root, &program.catalog, previous);
        (in_stack.policy, in_stack.stacks) = (program.policy.clone(), program.stacks.clone());
        in_stack.in_stack = Some(InStack { stack: stack.clone(), base: base.clone() });
        in_stack
    }
}

/// The entry that a project file would have for the stack's value.
fn entry_value(declared: Option<&Declaration>, setting: Option<&Setting>, stack: &Stack) -> Value {
    let config = declared.and_then(Declaration::config);
    let written = setting.map(|setting| setting.value);
    // An environment is merged into a map, so it may add any key.
    let is_settled =
        |value: &&Value| !(is_secure(value) || stack.is_open() && value.as_map().is_some());
    let has_date = setting.is_some_and(|setting| stack.holds_date(&setting.path, setting.value));
    let value = written.filter(is_settled).filter(|_| !has_date).map(as_handed_over);
    let class = config.and_then(|config| config.class()).or_else(|| class_by_look(value.as_ref()?));
    let ty = config.and_then(|config| config.declared_type).or(class.and_then(type_name));
    let is_secret = config.is_some_and(|config| config.secret) || written.is_some_and(holds_secure);
    let parts = [
        ("name", declared.and_then(|declared| part(&declared.value, "name")).cloned()),
        ("type", ty.map(Value::from)),
        ("secret", is_secret.then_some(true.into())),
        ("value", value),
    ];
    Value::map(parts.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

/// A key with no value is handed over as JSON's null.
fn as_handed_over(value: &Value) -> Value {
    if value.is_null() { "null".into() } else { value.clone() }
}

/// `pulumi config set` writes every value as text, so text that reads back as it is written says
/// nothing of what was meant.
fn class_by_look(value: &Value) -> Option<Class> {
    match value.as_str().and_then(Retyped::of) {
        Some(retyped) if retyped.keeps_spelling || retyped.class != Some(Class::Number) => {
            retyped.class
        }
        _ => Class::of(value),
    }
}

fn type_name(class: Class) -> Option<&'static str> {
    match class {
        Class::Text => Some("string"),
        Class::Number => Some("number"),
        Class::Bool => Some("boolean"),
        Class::List => Some("array"),
        Class::Map => Some("object"),
        _ => None,
    }
}
