//! One entry of `config`, `variables`, `resources` or `outputs`.

use std::{
    any::Any,
    sync::{Arc, OnceLock},
};

use stackform_yaml::{Path, Value};

use super::{
    Expr, Invoke, Program, Reference, Retyped, config::HandedOver, expr::has_dollar, part,
    part_path,
};
use crate::{
    Source,
    catalog::{Catalog, Kind, Package},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Config,
    Variable,
    /// A variable that is one function call.
    Lookup,
    Resource,
    Output,
    /// The top-level keys that are none of those.
    Project,
}

#[derive(Debug)]
pub struct Declaration {
    pub name: Arc<str>,
    pub role: Role,
    pub path: Path,
    pub value: Value,
    /// A resource's type or a lookup's function, as written.
    pub token: Option<Arc<str>>,
    pub kind: Option<Arc<Kind>>,
    /// Every reference in it, in the order of the document.
    pub mentions: Vec<Mention>,
    /// What its mentions take of a program's `ROOM`. Past that, they are not all there.
    pub(super) weight: usize,
    /// Where the checker keeps what it has worked out from this declaration alone.
    pub memo: OnceLock<Box<dyn Any + Send + Sync>>,
    /// Where its platform keeps the types that it defines for other resources.
    pub defined: OnceLock<Option<Arc<Package>>>,
    /// Config whose value is written, and judged, in another file: the project's or a stack's.
    pub is_inherited: bool,
    /// Where in that file. See [`Program::source_of`].
    pub source: Option<Source>,
    /// Config that the Pulumi CLI reads, and not only the YAML engine.
    pub is_project_config: bool,
    pub(super) handed_over: Option<HandedOver>,
    /// What Pulumi YAML would make of the default of text config. See `Program::retyped`.
    pub retyped_default: Option<Retyped>,
}

/// In segments, since each mention holds its whole path.
pub(super) const ROOM: usize = 250_000 * LEAST_WEIGHT;
const LEAST_WEIGHT: usize = 16;
pub(super) const NO_ROOM: &str = "The design is over the limit of 250,000 references, where \
    deeply nested ones count for several. Split it into smaller files.";

#[derive(Default)]
struct Found {
    mentions: Vec<Mention>,
    weight: usize,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub path: Path,
    /// In the entry's key, not its value.
    pub in_key: bool,
    pub reference: Reference,
}

impl Declaration {
    pub(super) fn new(
        name: Arc<str>,
        role: Role,
        path: Path,
        value: Value,
        catalog: &Catalog,
    ) -> Self {
        let (role, token) = match (role, Expr::of(&value)) {
            (Role::Variable, Expr::Invoke(invoke)) => (Role::Lookup, invoke.function()),
            (Role::Resource, _) => (role, part(&value, "type").and_then(Value::as_str)),
            _ => (role, None),
        };
        let kind = token.and_then(|token| match role {
            Role::Lookup => catalog.function(token),
            _ => catalog.resource(token),
        });
        let token = token.map(Arc::from);
        let mut found = Found::default();
        if role != Role::Project {
            collect_mentions(&value, &|| path.clone(), &mut found);
        }
        let Found { mentions, weight } = found;
        Self {
            name,
            role,
            path,
            value,
            token,
            kind,
            mentions,
            weight,
            memo: OnceLock::new(),
            defined: OnceLock::new(),
            is_inherited: false,
            source: None,
            is_project_config: false,
            handed_over: None,
            retyped_default: None,
        }
    }

    /// A function call inside this declaration, as if it were a variable of its own.
    pub fn nested_lookup(&self, path: Path, call: &Value, catalog: &Catalog) -> Self {
        Self::new(self.name.clone(), Role::Variable, path, call.clone(), catalog)
    }

    /// A resource's `name`, `options`, `get` and the like.
    pub fn part(&self, name: &str) -> Option<&Value> {
        part(&self.value, name).filter(|value| !value.is_null())
    }

    pub fn part_path(&self, name: &str) -> Path {
        part_path(&self.value, &self.path, name)
    }

    /// The name in a resource's URN.
    pub fn logical_name(&self) -> &str {
        let own = self.part("name").and_then(Value::as_str);
        own.filter(|name| !name.is_empty()).unwrap_or(&self.name)
    }

    pub fn invoke(&self) -> Option<Invoke<'_>> {
        match Expr::of(&self.value) {
            Expr::Invoke(invoke) if self.role == Role::Lookup => Some(invoke),
            _ => None,
        }
    }

    /// A resource's properties or a lookup's arguments.
    pub fn inputs(&self) -> Option<&Value> {
        self.invoke().map_or_else(|| self.part("properties"), Invoke::arguments)
    }

    pub fn inputs_path(&self) -> Path {
        let arguments = |invoke: Invoke| invoke.arguments_path(&self.path);
        self.invoke().map_or_else(|| self.part_path("properties"), arguments)
    }

    /// By its token, so also where its package's schema is not loaded.
    pub fn is_provider(&self) -> bool {
        self.provided_package().is_some()
    }

    /// For a provider, the package that it configures.
    pub fn provided_package(&self) -> Option<&str> {
        self.token.as_deref()?.strip_prefix("pulumi:providers:")
    }

    /// The token of a resource or a lookup that needs a provider, and names none in its options.
    pub(super) fn token_without_provider(&self) -> Option<&str> {
        let token = self.token.as_deref().filter(|token| !token.starts_with("pulumi:"))?;
        let options = self.invoke().map_or_else(|| self.part("options"), Invoke::options);
        let own = options.and_then(|options| part(options, "provider"));
        own.is_none_or(Value::is_null).then_some(token)
    }

    pub fn is_default_provider(&self) -> bool {
        self.part("defaultProvider").and_then(Value::as_bool) == Some(true)
    }

    /// A resource that is read with `get`, not managed.
    pub fn is_read(&self) -> bool {
        let Some(get) = self.part("get").filter(|_| self.role == Role::Resource) else {
            return false;
        };
        // With neither, Pulumi manages what the properties describe.
        let is_blank = get.as_map().is_some() && part(get, "id").or(part(get, "state")).is_none();
        !is_blank || self.part("properties").is_none()
    }

    /// Whether `ignoreChanges` may keep a deployed value in place of this input.
    pub(super) fn may_ignore(&self, input: &str) -> bool {
        let ignored = self.part("options").and_then(|options| part(options, "ignoreChanges"));
        let covers = |path: &Value| {
            let first = path.as_str()?.split(['.', '[', ']', '"']).find(|step| !step.is_empty())?;
            Some(first == input || first == "*")
        };
        ignored
            .and_then(Value::as_list)
            .unwrap_or_default()
            .iter()
            .any(|path| covers(path) != Some(false))
    }

    /// Where the value of a variable, or the default of a config entry, is written.
    pub fn value_path(&self) -> Path {
        self.default_key().map_or_else(|| self.path.clone(), |key| self.part_path(key))
    }

    pub(super) fn default_key(&self) -> Option<&'static str> {
        let is_spelled_out = self.role == Role::Config && self.value.as_map().is_some();
        is_spelled_out.then(|| if self.part("value").is_some() { "value" } else { "default" })
    }

    /// Like `is`, but also for a type that no loaded schema covers.
    pub fn has_type(&self, token: &str) -> bool {
        self.is(token) || self.token.as_deref() == Some(token)
    }

    pub fn is(&self, token: &str) -> bool {
        self.kind.as_ref().is_some_and(|kind| kind.is(token))
    }
}

impl Mention {
    /// The string or the key that it is in.
    pub fn written<'a>(&'a self, program: &'a Program) -> Option<&'a str> {
        match self.in_key {
            true => self.path.last()?.as_key(),
            false => program.root().at(&self.path)?.as_str(),
        }
    }
}

/// The path is made only for the few values that hold a reference.
fn collect_mentions(value: &Value, path: &dyn Fn() -> Path, found: &mut Found) {
    let read = |written: &str, path: &dyn Fn() -> Path, in_key, found: &mut Found| {
        if !has_dollar(written) {
            return;
        }
        for reference in Expr::of_string(written).references() {
            if found.weight > ROOM {
                return;
            }
            let path = path();
            found.weight += path.len().max(LEAST_WEIGHT);
            found.mentions.push(Mention { path, in_key, reference });
        }
    };
    match value {
        Value::String(written) => read(written, path, false, found),
        Value::List(items) => {
            for (index, item) in items.iter().enumerate() {
                collect_mentions(item, &|| path().index(index), found);
            }
        }
        Value::Map(map) => {
            for (key, value) in map.entries() {
                let path = || path().key(key.clone());
                read(key, &path, true, found);
                collect_mentions(value, &path, found);
            }
        }
        _ => {}
    }
}
