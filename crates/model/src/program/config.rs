//! Config entries, and who reads them.
//!
//! The Pulumi CLI reads `config` in a project file, and hands each default to the program as it does
//! a stack's value: as plain data. The YAML engine reads the rest, and there a default is an
//! expression (pulumi 3.277.0, pkg/workspace/config.go; pulumi-yaml 1.36.0, `registerConfig`).

use stackform_yaml::Value;

use super::{Declaration, Expr, Program, Retyped, Role, coerced, part, retyping::by_look, text};
use crate::{catalog::Class, stack};

/// A config entry, whether it is a bare default or spelled out.
#[derive(Clone, Copy, Debug)]
pub struct Config<'a> {
    pub declared_type: Option<&'a str>,
    /// `default`, `value` or the bare value, as written. See [`Program::config_value`].
    pub default: Option<&'a Value>,
    pub secret: bool,
    pub description: Option<&'a str>,
}

/// A default that the CLI hands over, as expressions. Each is absent if none has that value.
#[derive(Debug, Default)]
pub(super) struct HandedOver {
    by_type: Option<Value>,
    by_look: Option<Value>,
}

impl Config<'_> {
    /// By its declared type, as which Pulumi reads even a quoted default, or else by its default.
    pub fn class(&self) -> Option<Class> {
        self.declared_class().or_else(|| self.default.and_then(Class::of))
    }

    pub fn declared_class(&self) -> Option<Class> {
        match self.declared_type?.to_ascii_lowercase().as_str() {
            "string" => Some(Class::Text),
            "number" | "int" | "integer" => Some(Class::Number),
            "bool" | "boolean" => Some(Class::Bool),
            "object" => Some(Class::Map),
            other => (other == "array" || other.starts_with("list<")).then_some(Class::List),
        }
    }
}

impl Declaration {
    pub fn config(&self) -> Option<Config<'_>> {
        let text = |name| self.part(name).and_then(Value::as_str);
        (self.role == Role::Config).then(|| Config {
            declared_type: text("type"),
            default: self
                .default_key()
                .map_or(Some(&self.value), |key| self.part(key))
                .filter(|value| !value.is_null()),
            secret: self.part("secret").and_then(Value::as_bool).unwrap_or(false),
            description: text("description"),
        })
    }

    /// Whether `${`, `$$` and `fn::` in it stand for themselves.
    pub fn is_verbatim(&self) -> bool {
        self.handed_over.is_some()
    }

    /// What a value that is written in this declaration means.
    pub fn expr<'v>(&self, written: &'v Value) -> Expr<'v> {
        match written {
            Value::String(text) if self.is_verbatim() => Expr::Text((&**text).into()),
            Value::Map(map) if self.is_verbatim() => Expr::Map(map),
            _ => Expr::of(written),
        }
    }

    /// The default as an expression, of the type that the entry declares.
    pub fn typed_default(&self) -> Option<&Value> {
        match &self.handed_over {
            Some(handed_over) => handed_over.by_type.as_ref(),
            None => self.config()?.default,
        }
    }

    /// As an entry that the CLI reads.
    pub(super) fn into_project_config(mut self) -> Self {
        self.is_project_config = true;
        // The CLI files the default of `a.b` inside `a`, so the engine works that default out itself.
        if is_path(&self.name) { self } else { self.handed_over(&|_| false) }
    }

    /// As a value of a stack's file.
    pub(super) fn into_setting(mut self) -> Self {
        self.is_project_config = true;
        let mut entry = self.handed_over(&stack::is_secure);
        // The engine reads an entry that names another key by its type.
        if entry.part("name").is_some()
            && let Some(handed_over) = &mut entry.handed_over
        {
            handed_over.by_look = handed_over.by_type.clone();
            entry.retyped_default = None;
        }
        entry
    }

    fn handed_over(mut self, is_unknown: &dyn Fn(&Value) -> bool) -> Self {
        let as_expression = |data: &Value| as_expression(data, is_unknown);
        let Some(config) = self.config() else { return self };
        let (default, is_text) = (config.default, config.class() == Some(Class::Text));
        let text = default.and_then(coerced);
        let handed_over = match &text {
            Some(text) => {
                let by_look = by_look(text).as_ref().and_then(as_expression);
                let by_type = match is_text {
                    true => as_expression(&text.as_str().into()),
                    false => text.parse::<f64>().ok().map(Value::from).or(by_look.clone()),
                };
                HandedOver { by_type, by_look }
            }
            None => {
                let value = default.and_then(as_expression);
                HandedOver { by_type: value.clone(), by_look: value }
            }
        };
        self.retyped_default = text.filter(|_| is_text).and_then(|text| Retyped::of(&text));
        self.handed_over = Some(handed_over);
        self.mentions.clear();
        self.weight = 0;
        self
    }
}

impl Program {
    /// What a reference to config comes to, as an expression: its stack's value, or else its default.
    pub fn config_value<'a>(&self, entry: &'a Declaration, root: &str) -> Option<&'a Value> {
        match &entry.handed_over {
            Some(handed_over) if !self.keeps_text(entry, root) => handed_over.by_look.as_ref(),
            _ => entry.typed_default(),
        }
    }
}

/// Whether the CLI reads the key as a path into a map or a list.
pub fn is_path(key: &str) -> bool {
    key.rsplit(':').next().is_some_and(|name| name.contains(['.', '[']))
}

/// Whether an entry is in a form that only the CLI reads. In a program with no project file, such
/// an entry goes into the one that an export supplies.
pub(super) fn needs_project_file(entry: &Value) -> bool {
    let has = |key| part(entry, key).is_some_and(|value| !value.is_null());
    let is_array = part(entry, "type").and_then(Value::as_str) == Some("array");
    match entry {
        Value::Null => false,
        Value::Map(_) => has("value") || is_array,
        _ => true,
    }
}

/// The expression whose value is this data. A map that looks like a call has none.
fn as_expression(data: &Value, is_unknown: &dyn Fn(&Value) -> bool) -> Option<Value> {
    let as_expression = |data: &Value| as_expression(data, is_unknown);
    Some(match data {
        _ if is_unknown(data) => Value::map([("fn::secret", Value::Null)]),
        Value::String(text) => Value::from(&*text::escape(text)),
        Value::List(items) => {
            Value::list(items.iter().map(as_expression).collect::<Option<Vec<_>>>()?)
        }
        Value::Map(_) if Expr::of(data).is_computed() => return None,
        Value::Map(map) => {
            let entries = map
                .entries()
                .iter()
                .map(|(key, value)| Some((text::escape(key).into_owned(), as_expression(value)?)));
            Value::map(entries.collect::<Option<Vec<_>>>()?)
        }
        other => other.clone(),
    })
}
