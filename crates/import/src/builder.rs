//! The design that an import makes.

use base64::{Engine, prelude::BASE64_STANDARD};
use stackform_model::{
    Catalog, Design,
    casing::{camel, slug},
    command_line,
    names::TakenNames,
    program::Retyped,
    program::{Expr, Program},
    stack_settings,
};
use stackform_yaml::{Document, IndexMap, MAX_BYTES, Path, Value};

use super::{
    Format, Node, Outcome, Progress, Reader, Refusal, Request, Setting, Traced,
    credentials::{self, Section},
    merge, secret_command,
};

/// Keeps a key that is made of several long names readable.
const LONGEST_KEY: usize = 80;

pub struct Builder<'a> {
    request: &'a Request,
    pub catalog: &'a Catalog,
    pub(super) open: Option<Design>,
    taken: TakenNames,
    pub(super) config: Section,
    pub(super) resources: Section,
    /// The secret config that stands for a text of the source, by the text's address, which an
    /// alias and each reader of one entry share.
    secrets: IndexMap<usize, (String, String)>,
    commands: Vec<String>,
    /// Each with the key of the config that stands for it.
    missing_settings: Vec<(&'static Setting, String)>,
    /// What the sources call their project, if they do. Config keys may hold it, so set it first.
    pub(crate) project: Option<String>,
    /// Pulumi knows the project by that very name.
    pub(crate) is_project_exact: bool,
    first_file: &'a str,
    /// Less than the bytes that the resources so far will take.
    size: usize,
    progress: Progress,
    on_progress: &'a mut dyn FnMut(Progress),
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        request: &'a Request,
        catalog: &'a Catalog,
        first_file: &'a str,
        on_progress: &'a mut dyn FnMut(Progress),
    ) -> Result<Self, Refusal> {
        let open = request.into.as_deref().filter(|text| !text.trim().is_empty());
        let open = open.map(|text| Design::open(text, catalog)).transpose().map_err(|cause| {
            Refusal::general(format!("Nothing can be added to the open design. {cause}"))
        })?;
        let declared = open.iter().flat_map(|design| design.program().declarations());
        let own_key = |name| open.as_ref()?.program().own_key(name);
        let keys = declared.map(|one| own_key(&one.name).unwrap_or(&one.name));
        let names = keys.chain(["pulumi"]).map(str::to_owned);
        Ok(Self {
            request,
            catalog,
            taken: names.collect(),
            open,
            config: Vec::new(),
            resources: Vec::new(),
            secrets: IndexMap::default(),
            commands: Vec::new(),
            missing_settings: Vec::new(),
            project: None,
            is_project_exact: false,
            first_file,
            size: 0,
            progress: Progress { done: 0, total: 0 },
            on_progress,
        })
    }

    pub(crate) fn expect_steps(&mut self, steps: usize) {
        self.progress.total += steps;
    }

    /// One more file or document is done.
    pub fn step(&mut self) {
        self.progress.done = self.progress.total.min(self.progress.done + 1);
        (self.on_progress)(self.progress);
    }

    /// Claims a key for a resource: its name, or if that is taken, its name and its kind.
    pub fn key(&mut self, name: &str, kind: &str) -> String {
        let (name, kind) = (shortened(slug(name)), slug(kind));
        let wanted = match name.chars().next() {
            None => kind,
            Some('0'..='9') => format!("{kind}-{name}"),
            _ if self.taken.contains(&name) && !name.ends_with(&kind) => {
                format!("{name}-{kind}")
            }
            _ => name,
        };
        self.taken.claim(if wanted.is_empty() { "resource" } else { &wanted }, "-")
    }

    /// The same, but with the name as it is wherever that can be a key.
    pub(crate) fn exact_key(&mut self, name: &str, kind: &str) -> String {
        let is_plain = name.len() <= LONGEST_KEY
            && name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        match is_plain && self.taken.reserve(name.to_owned()) {
            true => name.to_owned(),
            false => self.key(name, kind),
        }
    }

    /// Adds a resource under a key that [`Self::key`] gave.
    pub fn resource(
        &mut self,
        key: &str,
        token: impl Into<Traced>,
        properties: Traced,
        options: Traced,
    ) {
        let parts = [("type", token.into()), ("properties", properties), ("options", options)];
        self.whole_resource(key, Traced::map(parts));
    }

    pub(crate) fn whole_resource(&mut self, key: &str, parts: Traced) {
        let path = Path::root().key("resources").key(key);
        if let Some(value) = parts.place(&path) {
            self.size += least_size(&value);
            self.resources.push((key.into(), value));
        }
    }

    /// Whether the design is over the size limit already. An importer whose result can be far larger
    /// than its source stops then.
    pub fn is_full(&self) -> bool {
        self.size > MAX_BYTES
    }

    /// Declares text config under `wanted`, or a free name like it, which is returned. With an
    /// absent default, the report asks for the value.
    pub fn config(&mut self, wanted: &str, default: Traced) -> String {
        self.plain_config("", wanted, "string", default)
    }

    /// The same for text that Pulumi YAML might take for a number, a boolean or JSON. It is declared
    /// as `project:key`, which keeps its text.
    pub(crate) fn verbatim_config(&mut self, wanted: &str, default: Traced) -> String {
        self.plain_config(&self.namespace(), wanted, "string", default)
    }

    pub(crate) fn project_name(&self) -> String {
        let exact = self.project.clone().filter(|_| self.is_project_exact);
        exact.unwrap_or_else(|| project_name(self.project.as_deref(), self.first_file))
    }

    fn namespace(&self) -> String {
        let project = match &self.open {
            Some(open) => open.program().name().map(str::to_owned),
            None => Some(self.project_name()),
        };
        project.map(|name| name + ":").unwrap_or_default()
    }

    /// The same for a whole number.
    pub(crate) fn integer_config(&mut self, wanted: &str, default: Option<i64>) -> String {
        self.plain_config("", wanted, "integer", default.into())
    }

    fn plain_config(
        &mut self,
        namespace: &str,
        wanted: &str,
        kind: &str,
        default: Traced,
    ) -> String {
        let key = self.taken.claim(wanted, "");
        if !default.is_set() {
            self.commands.push(command_line::config_command(&key, false));
        }
        let key = format!("{namespace}{key}");
        self.declare(&key, kind, "default", default);
        key
    }

    /// Declares secret config with no default under `wanted`, or a free name like it. One whose
    /// value Pulumi YAML would retype is declared as for [`Self::verbatim_config`].
    pub(crate) fn secret_config(&mut self, wanted: &str, is_retyped: bool) -> String {
        let mut key = self.taken.claim(wanted, "");
        self.ask_for_secret(&key);
        if is_retyped {
            key.insert_str(0, &self.namespace());
        }
        self.declare(&key, "string", "secret", true.into());
        key
    }

    /// Declares config of any type with no default, for a value that the source does not hold.
    pub(crate) fn stand_in(&mut self, name: &str, kind: &str, is_secret: bool) -> String {
        let mut wanted = shortened(camel(name));
        if !wanted.starts_with(char::is_alphabetic) {
            wanted.insert_str(0, "value");
        }
        let key = self.taken.claim(&wanted, "");
        let place = match kind {
            "object" => Some(format!("{key}.{}", stack_settings::ANY_KEY)),
            "array" => Some(format!("{key}[0]")),
            _ => None,
        };
        self.commands.push(match place {
            Some(place) => command_line::config_path_command(&place, is_secret, false),
            None => command_line::config_command(&key, is_secret),
        });
        let items = (kind == "array").then(|| Value::map([("type", "string")]));
        let parts = [
            ("type", Some(kind.into())),
            ("items", items),
            ("secret", is_secret.then(|| true.into())),
        ];
        let parts = parts.into_iter().filter_map(|(name, part)| Some((name, part?)));
        self.config.push((key.as_str().into(), Value::map(parts)));
        key
    }

    pub(super) fn ask_for_secret(&mut self, key: &str) {
        self.commands.push(secret_command(key));
    }

    fn declare(&mut self, key: &str, kind: &str, part: &str, value: Traced) {
        let path = Path::root().key("config").key(key).key(part);
        // A project file's default is plain text, with no escapes.
        let is_verbatim = self.open.as_ref().is_none_or(|open| open.program().is_project_file());
        let value = value.place(&path).map(|written| match Expr::of(&written) {
            Expr::Text(text) if is_verbatim => Value::from(&*text),
            _ => written.clone(),
        });
        let parts = [("type", kind.into())].into_iter().chain(value.map(|value| (part, value)));
        self.config.push((key.into(), Value::map(parts)));
    }

    /// The key of new secret config named by a few words, and a sentence on how to set it.
    pub(super) fn named_secret(&mut self, name: &str, is_retyped: bool) -> (String, String) {
        let mut wanted = shortened(camel(name));
        if !wanted.starts_with(char::is_alphabetic) {
            wanted.insert_str(0, "secret");
        }
        let key = self.secret_config(&wanted, is_retyped);
        let step = format!("Set it with \"{}\".", secret_command(&key));
        (key, step)
    }

    /// A reference to new secret config that stands for a source's value, which is not copied.
    /// `name` is a few words, such as `db password`. `advice` may add a sentence to the report.
    pub fn secret(&mut self, name: &str, value: &Node, advice: &str) -> Traced {
        let address = value.value().and_then(Value::as_str).map(|text| text.as_ptr().addr());
        let known = address.and_then(|address| self.secrets.get(&address).cloned());
        let (key, step) = known.unwrap_or_else(|| self.named_secret(name, is_retyped(value)));
        self.secrets.extend(address.map(|address| (address, (key.clone(), step.clone()))));
        let step = format!("{step} {advice}");
        let (reference, step) = (Traced::reference(&key, ""), step.trim_end());
        match value.is_missing() {
            true => {
                value.assumed(reference, format!("The source does not hold this secret. {step}"))
            }
            false => value
                .changed(reference, format!("It is a secret, so its value is not copied. {step}")),
        }
    }

    /// A setting's value for a resource that states none: the one given, or else config to fill in.
    /// `place` is where the source would have stated it.
    pub fn setting(&mut self, setting: &'static Setting, place: &Node) -> Traced {
        let Setting { name, label, .. } = setting;
        let Some(given) = self.given(setting) else {
            let key = self.setting_config(setting);
            let reason = format!(
                "The source names no {label}. Name one when importing (--{name} on the command line), \
                or set the config {key}."
            );
            return place.assumed(Traced::reference(&key, ""), reason);
        };
        let Some(problem) = (setting.problem)(given) else {
            let reason = format!("The source names no {label}, so it is the one given.");
            return place.assumed(given, reason);
        };
        place.assumed(given, format!("The {label} that was given (--{name}) {problem}")).important()
    }

    /// The same value, for use inside an expression.
    pub fn setting_expression(&mut self, setting: &'static Setting) -> String {
        match self.given(setting) {
            Some(given) => stackform_model::program::text::escape(given).into_owned(),
            None => format!("${{{}}}", self.setting_config(setting)),
        }
    }

    /// The value that the request gives a setting.
    pub fn given(&self, setting: &Setting) -> Option<&'a str> {
        let value = self.request.settings.get(setting.name)?.trim();
        (!value.is_empty()).then_some(value)
    }

    fn setting_config(&mut self, setting: &'static Setting) -> String {
        let known = self.missing_settings.iter().find(|(own, _)| own.name == setting.name);
        if let Some((_, key)) = known {
            return key.clone();
        }
        let key = self.config(&camel(setting.name), Traced::default());
        self.missing_settings.push((setting, key.clone()));
        key
    }

    /// For what the new resources' providers need, and the open design does not set.
    fn provider_commands(&self) -> Vec<String> {
        let config =
            self.open.as_ref().and_then(|open| open.program().project_root().get("config"));
        let sections = [
            ("config", config.cloned().unwrap_or(Value::Null)),
            ("resources", Value::map(self.resources.clone())),
        ];
        stack_settings::provider_commands(&Program::read(&Value::map(sections), self.catalog, None))
    }

    pub(super) fn finish(
        mut self,
        reader: Reader,
        formats: Vec<&'static Format>,
    ) -> Result<Outcome, Refusal> {
        if self.is_full() {
            return Err(Refusal::over_size_limit());
        }
        let concealed = credentials::conceal(&mut self);
        let name = self.project_name();
        // Most keys begin with their resource's name, so this groups them.
        self.commands.sort();
        let for_providers = self.provider_commands();
        self.commands.splice(0..0, for_providers);
        let report = reader.into_report(self.commands, concealed);
        (self.on_progress)(Progress { done: self.progress.total, ..self.progress });
        let resources = self.resources.iter().map(|(key, _)| key.to_string()).collect();
        let sections = [("config", self.config), ("resources", self.resources)];
        let text = match &self.open {
            Some(open) => {
                merge::added_to(open, sections).map_err(|error| Refusal::too_big(&error.cause))?
            }
            None => {
                let text = merge::program(&name, sections);
                Document::parse(&text).map_err(|error| Refusal::too_big(&error.message))?;
                text
            }
        };
        let missing_settings = self.missing_settings.iter().map(|(setting, _)| *setting).collect();
        Ok(Outcome { text, report, resources, repeats: Vec::new(), formats, missing_settings })
    }
}

/// Whether a source's secret is a number, a boolean or JSON, as it is or once it is decoded.
pub fn is_retyped(secret: &Node) -> bool {
    let Some(text) = secret.text() else { return !secret.is_absent() };
    let decoded =
        BASE64_STANDARD.decode(&text).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    [Some(text), decoded].iter().flatten().any(|text| Retyped::of(text).is_some())
}

fn least_size(value: &Value) -> usize {
    match value {
        Value::List(items) => items.iter().map(least_size).sum(),
        Value::Map(map) => {
            map.entries().iter().map(|(key, value)| key.len() + least_size(value)).sum()
        }
        // A line's indentation, inside a resource.
        scalar => 6 + scalar.as_str().map_or(0, str::len),
    }
}

pub(crate) fn shortened(mut ascii: String) -> String {
    ascii.truncate(LONGEST_KEY);
    ascii.trim_end_matches('-').to_owned()
}

/// The sources' own name, or the first file's without its folder or extension.
fn project_name(own: Option<&str>, file: &str) -> String {
    let base = file.rsplit(['/', '\\']).next().unwrap_or_default();
    let name = shortened(slug(own.unwrap_or(base.rsplit_once('.').map_or("", |(stem, _)| stem))));
    if name.starts_with(char::is_alphabetic) && name != "pulumi" {
        name
    } else {
        "imported".to_owned()
    }
}
