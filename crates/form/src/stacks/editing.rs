//! Setting a key for one stack or for all, and adding a stack.

use stackform_model::{
    File, Project, Source, Stack,
    catalog::Class,
    program::{Program, text},
    stack::{holds_secure, secure_paths},
    words,
};
use stackform_yaml::{Edit, Path, Value};

use super::{declared, setting};
use crate::{Input, InputKind, Typed};

/// Which stacks a new value is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Stack,
    /// The default, which this stack then takes too.
    All,
}

/// The box in which a key is given a value.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingBox {
    pub kind: InputKind,
    /// What the stack gets now.
    pub text: String,
    pub help: Option<String>,
    /// The design declares it, so it can have a default.
    pub is_declared: bool,
    /// The other stacks that set it, and so would not get a new default.
    pub overriders: Vec<String>,
}

/// Not for a secret, whose value it would show.
pub fn setting_box(project: &Project, stack: &str, key: &str) -> SettingBox {
    let program = project.design().program();
    let config = declared(program, key).and_then(|entry| entry.config());
    let value_in = |stack: &Stack| Some(setting(stack, program, key)?.value.clone());
    let value =
        project.stack(stack).and_then(value_in).or(config.and_then(|it| it.default.cloned()));
    let example = || value.clone().or(project.stacks().find_map(|other| value_in(other)));
    let kind = match config.and_then(|config| config.class()).or_else(|| Class::of(&example()?)) {
        _ if value
            .as_ref()
            .is_some_and(|one| one.as_list().is_some() || one.as_map().is_some()) =>
        {
            InputKind::Yaml
        }
        Some(Class::List | Class::Map) => InputKind::Yaml,
        Some(Class::Bool) => InputKind::Switch { default: None },
        Some(Class::Number) if config.is_some_and(|it| it.declared_type == Some("integer")) => {
            InputKind::Integer
        }
        Some(Class::Number) => InputKind::Number,
        _ if value.as_ref().and_then(Value::as_str).is_some_and(|text| text.contains('\n')) => {
            InputKind::Multiline
        }
        _ => InputKind::Text,
    };
    let text = match value.filter(|value| !holds_secure(value)) {
        Some(value) if kind == InputKind::Yaml => value.to_yaml().trim_end_matches('\n').to_owned(),
        value => value.as_ref().map(words::plain).unwrap_or_default(),
    };
    let others =
        project.stacks().filter(|other| other.name() != stack && value_in(other).is_some());
    SettingBox {
        kind,
        text,
        help: config.and_then(|config| Some(config.description?.to_owned())),
        is_declared: config.is_some(),
        overriders: others.map(|other| other.name().to_owned()).collect(),
    }
}

/// With what was typed in a key's box, or why that is no value.
pub fn set(
    project: &Project,
    stack: &str,
    key: &str,
    typed: &str,
    reach: Reach,
) -> Result<Project, String> {
    let program = project.design().program();
    let value = match setting_box(project, stack, key).kind {
        InputKind::Text | InputKind::Multiline => Value::from(typed),
        InputKind::Switch { .. } => {
            typed.parse::<bool>().map_err(|_| "Choose true or false.")?.into()
        }
        kind => match crate::typed(&Input { kind, ..Input::default() }, typed, "") {
            Typed::Value(value) => value,
            Typed::Nothing => return Err("Enter a value.".to_owned()),
            Typed::Unfinished(cause) => return Err(cause),
        },
    };
    let own = project.stack(stack).and_then(|stack| setting(stack, program, key));
    if own.as_ref().is_some_and(|own| holds_secure(own.value)) {
        return Err("It is a secret, which only Pulumi can set.".to_owned());
    }
    let (file, edits) = match reach {
        Reach::All => default_edits(program, key, value)?,
        Reach::Stack => {
            let path = own.as_ref().map_or_else(|| new_path(program, key), |own| own.path.clone());
            let old = own.as_ref().map(|own| own.value);
            // `pulumi config set` writes a number as text, and the line keeps its look.
            let is_text = old.and_then(Value::as_str).is_some() && value.as_list().is_none();
            let value = if is_text && value.as_map().is_none() {
                words::plain(&value).into()
            } else {
                value
            };
            (File::Stack, narrowest(&path, old, value))
        }
    };
    let edited = project.apply(file, stack, &edits).map_err(|error| error.to_string())?;
    if reach == Reach::All { unset(&edited, stack, key) } else { Ok(edited) }
}

fn new_path(program: &Program, key: &str) -> Path {
    let own = program.name().filter(|_| !key.contains(':'));
    Stack::config_path().key(own.map_or(key.to_owned(), |project| format!("{project}:{key}")))
}

fn default_edits(program: &Program, key: &str, value: Value) -> Result<(File, Vec<Edit>), String> {
    let entry = declared(program, key).ok_or("The design does not declare it.")?;
    let Source { file, path } = program.source_of(entry).unwrap_or_else(|| Source {
        file: if entry.is_inherited { File::Project } else { File::Program },
        path: entry.value_path(),
    });
    let value = match value.as_str() {
        Some(plain) if !entry.is_verbatim() => Value::from(&*text::escape(plain)),
        _ => value,
    };
    // A bare map would be read as the entry's own keys.
    let is_bare = entry.value.as_map().is_none() && value.as_map().is_some();
    let value = if is_bare { Value::map([("value", value)]) } else { value };
    Ok((file, narrowest(&path, entry.config().and_then(|config| config.default), value)))
}

/// The edits that make `old` into `new`, and leave the lines of what is the same alone.
pub fn narrowest(path: &Path, old: Option<&Value>, new: Value) -> Vec<Edit> {
    match (old, &new) {
        (Some(old), new) if old == new => Vec::new(),
        (Some(Value::Map(old)), Value::Map(new)) if !new.is_empty() => {
            let changed = new.entries().iter();
            let changed = changed.flat_map(|(key, value)| {
                narrowest(&path.key(key.clone()), old.get(key), value.clone())
            });
            let gone = old.keys().filter(|key| new.get(key).is_none());
            changed.chain(gone.map(|key| Edit::unset(&path.key(key)))).collect()
        }
        (Some(Value::List(old)), Value::List(new)) if old.len() <= new.len() => {
            let items = new.iter().cloned().enumerate();
            items.flat_map(|(at, item)| narrowest(&path.index(at), old.get(at), item)).collect()
        }
        _ => vec![Edit::set(path, new)],
    }
}

/// Without a stack's own value, in whichever spellings it has that.
pub fn unset(project: &Project, stack: &str, key: &str) -> Result<Project, String> {
    let name = project.design().program().name();
    let settings = project.stack(stack).map(|stack| stack.settings(name)).unwrap_or_default();
    let own = settings.iter().filter(|one| one.key == key);
    match &own.map(|one| Edit::unset(&one.path)).collect::<Vec<_>>()[..] {
        [] => Ok(project.clone()),
        edits => project.apply(File::Stack, stack, edits).map_err(|error| error.to_string()),
    }
}

/// With a new stack, and the keys whose secrets its copy lacks: each stack encrypts with a key of its own.
pub fn add(
    project: &Project,
    name: &str,
    original: Option<&str>,
) -> Result<(Project, Vec<String>), String> {
    if let Some(problem) = Stack::name_problem(name) {
        return Err(problem.to_owned());
    }
    // Many file systems take these for one file.
    if let Some(taken) = project.stacks().find(|one| one.name().eq_ignore_ascii_case(name)) {
        return Err(format!("There is already a stack named {}.", taken.name()));
    }
    let original = original.and_then(|original| project.stack(original));
    let catalog = project.design().catalog();
    let copy = Stack::read(name, original.map_or("config:\n", Stack::text), catalog);
    let mut secrets = copy.settings(project.design().program().name());
    secrets.retain(|one| holds_secure(one.value));
    let mut ciphertexts = Vec::new();
    secrets.iter().for_each(|one| secure_paths(one.value, &one.path, &mut ciphertexts));
    // From the end, as taking an item out moves those after it.
    let parts = ciphertexts.iter().rev().filter_map(Path::parent);
    let paths = parts.chain(Stack::KEY_MATERIAL.map(|key| Path::root().key(key)));
    let edits: Vec<_> = paths.map(|path| Edit::unset(&path)).collect();
    let stack = copy.apply(&edits).map_err(|error| error.to_string())?;
    Ok((project.with_stack(stack), secrets.into_iter().map(|one| one.key).collect()))
}
