//! Config as a table of keys by stacks.

use std::collections::BTreeSet;

use stackform_model::{
    Project, Severity, Stack,
    command_line::{config_command, shell_word},
    program::{Declaration, Program, Role},
    stack::{Setting, config_key, holds_secure},
    stack_settings::entry_commands,
    words,
};
use stackform_yaml::{IndexMap, IndexSet, Value};

use super::Listed;

const LONGEST_TEXT: usize = 120;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub key: String,
    /// The program declares it or refers to it.
    pub is_read: bool,
    /// As a cell shows it.
    pub default: Option<String>,
    /// In the order of the stacks.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub standing: Standing,
    /// The value that the stack gets. A secret has none.
    pub text: Option<String>,
    /// What sets it, where it is a secret.
    pub command: Option<String>,
    /// The errors and warnings that this value is the cause of.
    pub problems: Vec<Listed>,
}

/// Where a stack's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The stack sets it, and there is no default.
    Set,
    Overridden,
    Default,
    /// An environment may supply it, or the stack's file cannot be read.
    Unknown,
    /// The program needs it.
    Missing,
    /// Nothing needs it.
    Unset,
}

/// What the cells of a key have in common.
struct Key<'a> {
    program: &'a Program,
    name: &'a str,
    entry: Option<&'a Declaration>,
    is_read: bool,
    is_secret: bool,
}

/// `secrets` are the names of the config that is to be set as a secret.
pub fn table(project: &Project, problems: &[Listed], secrets: &BTreeSet<String>) -> Vec<Row> {
    let program = project.design().program();
    let declared =
        program.with_role(Role::Config).map(|one| (program.stack_key(one), Some(&**one)));
    let referred = program.undeclared_config().into_iter();
    let referred = referred.map(|root| (config_key(root, program.name()), None));
    let mut keys: Vec<_> = declared.chain(referred).collect();
    let read = keys.len();
    let stacks: Vec<_> = project.stacks().map(|one| (one, one.settings(program.name()))).collect();
    keys.extend(stacks.iter().flat_map(|(_, all)| all).map(|one| (one.key.clone(), None)));
    let by_key: Vec<IndexMap<_, _>> = (stacks.iter())
        .map(|(_, settings)| settings.iter().map(|one| (&one.key, one)).collect())
        .collect();
    let mut caused = IndexMap::<_, Vec<_>>::default();
    for problem in problems {
        if let Some(key) = problem.key(program) {
            caused.entry(key).or_default().push(problem);
        }
    }
    let (mut rows, mut seen) = (Vec::new(), IndexSet::default());
    for (position, (name, entry)) in keys.iter().enumerate().filter(|(_, one)| seen.insert(&one.0))
    {
        let problems = caused.get(name).map(Vec::as_slice).unwrap_or_default();
        let key = Key::new(program, name, *entry, position < read, problems, secrets);
        let cells = stacks.iter().zip(&by_key);
        let cells =
            cells.map(|((stack, _), own)| key.cell(stack, own.get(name).copied(), problems));
        rows.push(Row {
            key: name.clone(),
            is_read: key.is_read,
            default: key.default().map(|value| key.text(value).unwrap_or("Hidden".into())),
            cells: cells.collect(),
        });
    }
    rows
}

/// One cell of the table, for a key that the program reads.
pub fn cell(
    project: &Project,
    stack: &str,
    key: &str,
    problems: &[Listed],
    secrets: &BTreeSet<String>,
) -> Option<Cell> {
    let (program, stack) = (project.design().program(), project.stack(stack)?);
    let caused = problems.iter().filter(|one| one.key(program).as_deref() == Some(key));
    let caused: Vec<_> = caused.collect();
    let own = Key::new(program, key, super::declared(program, key), true, &caused, secrets);
    Some(own.cell(stack, super::setting(stack, program, key).as_ref(), &caused))
}

impl<'a> Key<'a> {
    fn new(
        program: &'a Program,
        name: &'a str,
        entry: Option<&'a Declaration>,
        is_read: bool,
        problems: &[&Listed],
        secrets: &BTreeSet<String>,
    ) -> Self {
        let in_full = format!("{}:{name}", program.name().unwrap_or_default());
        let names = [name, &in_full].into_iter().chain(entry.map(|entry| &*entry.name));
        let is_known =
            |name: &str| secrets.contains(name) || program.stacks.secure_keys.contains(name);
        let is_secret = names.into_iter().any(is_known)
            || problems.iter().any(|one| one.code == "pulumi/secret-literal");
        Self { program, name, entry, is_read, is_secret }
    }

    fn default(&self) -> Option<&'a Value> {
        self.entry?.config()?.default
    }

    fn text(&self, value: &Value) -> Option<String> {
        let text = words::plain(Some(value).filter(|one| !self.is_secret && !holds_secure(one))?);
        let text = self.program.catalog().masked(&text);
        let mut letters = text.chars();
        let start: String = letters.by_ref().take(LONGEST_TEXT).collect();
        Some(start + if letters.next().is_some() { "…" } else { "" })
    }

    fn cell(&self, stack: &Stack, setting: Option<&Setting>, problems: &[&Listed]) -> Cell {
        let (standing, value) = match (setting, self.default()) {
            (Some(setting), None) => (Standing::Set, Some(setting.value)),
            (Some(setting), Some(_)) => (Standing::Overridden, Some(setting.value)),
            (None, _) if stack.is_open() => (Standing::Unknown, None),
            (None, Some(default)) => (Standing::Default, Some(default)),
            (None, None) if self.is_read => (Standing::Missing, None),
            (None, None) => (Standing::Unset, None),
        };
        let is_own =
            |one: &&&Listed| one.severity != Severity::Info && one.holds_in(Some(stack.name()));
        Cell {
            standing,
            text: value.and_then(|value| self.text(value)),
            command: self.is_secret.then(|| self.command(stack)),
            problems: problems.iter().filter(is_own).map(|one| (*one).clone()).collect(),
        }
    }

    fn command(&self, stack: &Stack) -> String {
        let commands = self.entry.map(|entry| entry_commands(self.program, entry, &[], true));
        let command = commands.and_then(|all| all.into_iter().next());
        let command = command.unwrap_or_else(|| config_command(self.name, true));
        command.replacen(" set ", &format!(" set --stack={} ", shell_word(stack.name())), 1)
    }
}
