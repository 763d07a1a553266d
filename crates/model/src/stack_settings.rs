//! The config that a design leaves to each stack, and the commands that set it.

use std::collections::{BTreeMap, BTreeSet};

use stackform_yaml::{IndexMap, IndexSet, Value};

use crate::{
    File,
    catalog::{Class, Shape, package_of},
    command_line::{config_command, config_path_command},
    platform::Need,
    program::{Accessor, Declaration, Mention, Program, Provider, Role, Scope, is_path, part},
    ranking::sort_by_rank,
};

/// Stands for the key of a map's entry, where the design names none.
pub const ANY_KEY: &str = "KEY";

/// Bounds the steps that a type adds to a path, and the earlier items that a position asks for.
const MAX_STEPS: usize = 16;

/// One command for each value that a stack must set. `is_secret` is asked of each name.
pub fn commands(program: &Program, is_secret: &dyn Fn(&str) -> bool) -> Vec<String> {
    let mut uses: IndexMap<&str, Vec<&Mention>> = IndexMap::default();
    for mention in program.declarations().iter().flat_map(|one| &one.mentions) {
        let root = mention.reference.root.as_str();
        uses.entry(program.named(root).map_or(root, |one| &one.name)).or_default().push(mention);
    }
    let uses_of = |name: &str| uses.get(name).map(Vec::as_slice).unwrap_or_default();
    let mut commands = provider_commands(program);
    // What an environment gives is not known, so nothing is known to be missing.
    if program.stack().is_some_and(|stack| stack.is_open()) {
        return Vec::new();
    }
    for entry in program.with_role(Role::Config) {
        let is_secret = is_secret(&entry.name);
        // A blank default only lets the design deploy until the secret is set.
        let is_stand_in = |default: &Value| is_secret && default.as_str() == Some("");
        let is_set = entry.source.as_ref().is_some_and(|source| source.file == File::Stack);
        if !is_set && entry.config().is_some_and(|config| config.default.is_none_or(is_stand_in)) {
            commands.extend(entry_commands(program, entry, uses_of(&entry.name), is_secret));
        }
    }
    for root in program.undeclared_config() {
        let leaves = leaves(program, &Leaf::default(), uses_of(root));
        let key = program.own_key(root).unwrap_or(root);
        commands.extend(leaves.iter().map(|leaf| command(key, leaf, is_secret(root))));
    }
    let mut seen = IndexSet::default();
    commands.retain(|command| seen.insert(command.clone()));
    commands
}

/// The commands that set one declared entry. `uses` tell which keys of a map are read, and as what.
pub fn entry_commands(
    program: &Program,
    entry: &Declaration,
    uses: &[&Mention],
    is_secret: bool,
) -> Vec<String> {
    let key = entry.part("name").and_then(Value::as_str).unwrap_or(&entry.name);
    let key = program.own_key(key).unwrap_or(key);
    let declared = Leaf::of_declared(&entry.value);
    let is_single = declared.steps.is_empty() && entry.part("type").is_some();
    let leaves = leaves(program, &declared, if is_single { &[] } else { uses });
    let mut commands: Vec<_> = leaves.iter().map(|leaf| command(key, leaf, is_secret)).collect();
    // The CLI looks for `a.b` inside `a`, and the program under that very key.
    if entry.is_project_config && is_path(key) && declared.steps.is_empty() {
        commands.push(config_path_command(key, is_secret, declared.is_text == Some(true)));
    }
    commands
}

fn command(key: &str, (path, is_text): &(String, bool), is_secret: bool) -> String {
    match path.is_empty() {
        true => config_command(key, is_secret),
        false => config_path_command(&format!("{key}{path}"), is_secret, *is_text),
    }
}

/// The commands for what the default providers need, and the design does not give them.
pub fn provider_commands(program: &Program) -> Vec<String> {
    let mut keys = BTreeSet::new();
    for user in program.declarations().iter().filter(|one| !one.is_provider()) {
        let Some(package) = user.token.as_deref().map(package_of) else { continue };
        let Some(platform) = program.catalog().platform_of(package) else { continue };
        for setting in platform.provider_settings {
            let key = format!("{package}:{}", setting.key);
            let is_given = program.named(&key).is_some_and(|entry| entry.is_project_config);
            if !is_given && !keys.contains(&key) && needs(program, user, setting.need) {
                keys.insert(key);
            }
        }
    }
    keys.iter().map(|key| config_command(key, false)).collect()
}

fn needs(program: &Program, user: &Declaration, need: Need) -> bool {
    let scope = Scope::new(program);
    let inputs = scope.inputs(user);
    let has_input = |name| inputs.shape().property(name).is_some();
    let is_left_out = |name| inputs.key(name).is_absent();
    let falls_back = match need {
        Need::Always => true,
        Need::UsuallyWithout(name) => (user.kind.is_none() || has_input(name)) && is_left_out(name),
        Need::Without(name) => has_input(name) && is_left_out(name),
        Need::When(holds) => holds(&inputs),
    };
    let lookup_options = user.invoke().and_then(|invoke| invoke.options());
    falls_back
        && lookup_options.is_none_or(|options| part(options, "provider").is_none())
        && matches!(inputs.provider(), Provider::Implicit)
}

/// The way from a value to a first single value inside it.
#[derive(Default)]
struct Leaf {
    /// Such as `[0]` and `.KEY`. There are none if the value is single itself.
    steps: Vec<String>,
    /// None where any value will do.
    is_text: Option<bool>,
}

impl Leaf {
    /// In the spellings of both the CLI (`array` with `items`) and the engine (`List<String>`).
    fn of_declared(entry: &Value) -> Self {
        let name =
            part(entry, "type").and_then(Value::as_str).unwrap_or_default().to_ascii_lowercase();
        if name == "array" {
            let mut leaf = part(entry, "items").map(Self::of_declared).unwrap_or_default();
            leaf.steps.insert(0, "[0]".to_owned());
            return leaf;
        }
        let mut steps = vec!["[0]".to_owned(); name.matches("list<").take(MAX_STEPS).count()];
        let is_map = name.contains("object");
        steps.extend(is_map.then(|| format!(".{ANY_KEY}")));
        Self { steps, is_text: (!is_map && !name.is_empty()).then(|| name.contains("string")) }
    }

    /// By the place where a reference stands.
    fn of_use(program: &Program, mention: &Mention) -> Self {
        let written = mention.written(program).filter(|_| !mention.in_key);
        if written != Some(&mention.reference.to_string()) {
            return Self { steps: Vec::new(), is_text: Some(true) };
        }
        let scope = Scope::new(program);
        let mut shape = scope.field(&mention.path).shape();
        let mut steps = Vec::new();
        while steps.len() < MAX_STEPS {
            steps.push(match shape.class() {
                Some(Class::List) => "[0]".to_owned(),
                Some(Class::Map) => format!(".{ANY_KEY}"),
                _ => break,
            });
            shape = if shape.object().is_some() { Shape::Any } else { shape.element() };
        }
        Self { steps, is_text: shape.class().map(|class| class == Class::Text) }
    }
}

/// The path of each single value that must be set under a key, and whether it must be text.
fn leaves(program: &Program, declared: &Leaf, uses: &[&Mention]) -> Vec<(String, bool)> {
    let mut read = BTreeMap::from([(declared.steps.concat(), declared.is_text)]);
    for mention in uses {
        let accessors = &mention.reference.accessors;
        let place = Leaf::of_use(program, mention);
        let by_type = declared.steps.get(accessors.len()..).unwrap_or_default();
        let rest = if by_type.len() > place.steps.len() { by_type } else { &place.steps }.concat();
        for path in paths(accessors) {
            // A number can stand inside text, so a place that needs one decides.
            let is_text = read.entry(path + &rest).or_default();
            let wishes = [*is_text, place.is_text].into_iter().flatten();
            *is_text = declared.is_text.or(wishes.min());
        }
    }
    // Where the design reads `a.b.c`, it needs no command for `a.b` or for `a.b.KEY`.
    let holds_another = |path: &str| {
        let holder = path.strip_suffix(ANY_KEY).and_then(|rest| rest.strip_suffix('.'));
        [".", "["].iter().any(|opening| {
            let start = format!("{}{opening}", holder.unwrap_or(path));
            let mut others = read.range(start.clone()..).filter(|(other, _)| *other != path);
            others.next().is_some_and(|(other, _)| other.starts_with(&start))
        })
    };
    let single = read.iter().filter(|(path, _)| !holds_another(path));
    let mut single: Vec<_> =
        single.map(|(path, text)| (path.clone(), *text == Some(true))).collect();
    // By length, so that [9] comes before [10].
    sort_by_rank(&mut single, |(path, _)| path.len());
    single
}

/// What a reference reads, after the items before it, since Pulumi fills a list only in order.
fn paths(accessors: &[Accessor]) -> Vec<String> {
    let step = |accessor: &Accessor| match accessor {
        Accessor::Index(index) => format!("[{index}]"),
        Accessor::Name(key) | Accessor::Key(key) if key.contains(['.', '[', ']', '"']) => {
            format!("[\"{}\"]", key.replace('"', "\\\""))
        }
        Accessor::Name(key) | Accessor::Key(key) => format!(".{key}"),
    };
    let first = |accessor: &Accessor| match accessor {
        Accessor::Index(_) => "[0]".to_owned(),
        other => step(other),
    };
    let mut paths = vec![accessors.iter().map(step).collect()];
    for (position, accessor) in accessors.iter().enumerate().take(MAX_STEPS) {
        let Accessor::Index(index) = accessor else { continue };
        let before: String = accessors.iter().take(position).map(step).collect();
        let after: String = accessors.iter().skip(position + 1).map(first).collect();
        paths.extend((0..MAX_STEPS.min(*index)).map(|item| format!("{before}[{item}]{after}")));
    }
    paths
}
