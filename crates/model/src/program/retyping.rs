//! Pulumi YAML is handed each config value as text, and gives it a type by its look, whatever type
//! is declared (pulumi-yaml 1.36.0, `Run` in pkg/server/server.go).

use std::collections::BTreeSet;

use stackform_yaml::Value;

use super::{Declaration, Program, Role, part, resolve::printed};
use crate::catalog::Class;

/// What Pulumi YAML makes of a config value that it does not leave as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retyped {
    /// None for `null`. Text for a text in double quotes, which loses them.
    pub class: Option<Class>,
    /// Whether it is printed as it was written, as `4` is and `4.0` is not.
    pub keeps_spelling: bool,
}

/// What is known of a project's stacks. A key that keeps its text drops their secrecy.
#[derive(Debug, Default)]
pub struct Stacks {
    /// The keys that some stack sets as a secret, as it writes them.
    pub secure_keys: BTreeSet<String>,
    pub are_all_seen: bool,
}

impl Retyped {
    pub fn of(text: &str) -> Option<Self> {
        let has_leading_zero = text.len() > 1 && text.starts_with('0') && !text.starts_with("0.");
        if has_leading_zero {
            return None;
        }
        let scalar = match text {
            "t" | "T" | "true" | "True" | "TRUE" => Some(Value::from(true)),
            "f" | "F" | "false" | "False" | "FALSE" => Some(Value::from(false)),
            _ => go_number(text).map(Value::from),
        };
        if let Some(scalar) = scalar {
            let keeps_spelling = printed(&scalar).as_deref() == Some(text);
            return Some(Self { class: Class::of(&scalar), keeps_spelling });
        }
        let class = match serde_json::from_str(text).ok()? {
            serde_json::Value::Null => None,
            serde_json::Value::Bool(_) => Some(Class::Bool),
            serde_json::Value::Number(_) => Some(Class::Number),
            serde_json::Value::String(_) => Some(Class::Text),
            serde_json::Value::Array(_) => Some(Class::List),
            serde_json::Value::Object(_) => Some(Class::Map),
        };
        Some(Self { class, keeps_spelling: false })
    }
}

/// As Go's `strconv.ParseFloat`, which unlike Rust takes `_` between digits, and refuses an
/// overflow and a signed NaN.
fn go_number(text: &str) -> Option<f64> {
    let is_digit = |c: char| c.is_ascii_digit();
    let groups: Vec<_> = text.split('_').collect();
    let mut neighbours = groups.iter().zip(groups.iter().skip(1));
    if !neighbours.all(|(left, right)| left.ends_with(is_digit) && right.starts_with(is_digit)) {
        return None;
    }
    let number: f64 = groups.concat().parse().ok()?;
    let is_overflow = number.is_infinite() && text.contains(is_digit);
    let is_signed_nan = number.is_nan() && text.starts_with(['+', '-']);
    (!is_overflow && !is_signed_nan).then_some(number)
}

impl Program {
    /// Whether the Pulumi CLI reads this config entry, and hands its default to the program as it
    /// does a stack's value.
    pub fn is_project_config(&self, entry: &Declaration) -> bool {
        let is_project_file = self.project_file.is_none() && part(&self.root, "runtime").is_some();
        let is_own = is_project_file && entry.path.starts_with(&self.section_path("config"));
        entry.role == Role::Config && (entry.is_inherited || is_own)
    }

    /// How to declare and refer to new config, so that a stack which sets it to this text gets text.
    pub fn key_that_keeps(&self, key: &str, text: &str) -> String {
        match self.name().filter(|_| Retyped::of(text).is_some()) {
            Some(project) => format!("{project}:{key}"),
            None => key.to_owned(),
        }
    }

    /// What becomes of a text default, when a reference names its entry by `root`.
    ///
    /// The engine files retyped values under their keys without the project's name. So an entry
    /// that the program both declares and refers to as `project:key` is read by its declared type
    /// (`getConfNodesFromMap` and `registerConfig` in pkg/pulumiyaml/run.go).
    pub fn retyped(&self, entry: &Declaration, root: &str) -> Option<Retyped> {
        let retyped = entry.retyped_default?;
        let keeps_text =
            self.own_key(root).is_some() && *entry.name == *root && self.is_written(entry);
        (self.is_project_config(entry) && !keeps_text).then_some(retyped)
    }
}
