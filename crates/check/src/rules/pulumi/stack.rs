//! A stack's settings file, against the config that its project declares (pulumi 3.277.0:
//! `mergeConfig` in pkg/workspace/config.go, and `ValidateConfigValue` in sdk/go/common/workspace).

use std::cell::LazyCell;

use stackform_model::{
    File, Fix, Severity, Stack,
    catalog::Class,
    program::{Declaration, Program, Role, Scope, coerced, is_path, part},
    spelling,
    stack::{Setting, config_key, holds_secure, is_date, is_secure},
    stack_settings::entry_commands,
    words,
};
use stackform_yaml::{Document, Edit, IndexMap, IndexSet, Path, Value};

use super::{config, secrets::SECRET_LITERAL};
use crate::{
    rules::{Finding, Report, Rule, declared},
    secrets::{self, Findings},
};

pub(super) const MISSING: Rule = Rule {
    code: "pulumi/stack-missing",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi refuses to run a stack that lacks a config key with no default. A stack \
        with an ESC environment may get the key from there, so it is not reported.",
    failing: "name: shop\nruntime: yaml\nconfig:\n  zone: {type: string}",
    passing: "name: shop\nruntime: yaml\nconfig:\n  zone: {type: string, default: a}",
    check: declared,
};

pub(super) const VALUE: Rule = Rule {
    code: "pulumi/stack-value",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi refuses a stack whose file is not a map with its values under config, \
        whose value is not of the declared type, or that has a declared secret in plain text.",
    failing: "name: shop\nruntime: yaml\nconfig:\n  size: {type: integer}",
    passing: "name: shop\nruntime: yaml\nconfig:\n  size: {type: string}",
    check: declared,
};

pub(super) const KEY: Rule = Rule {
    code: "pulumi/stack-key",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "Pulumi passes over a stack's key that the program does not read, so a misspelt \
        one leaves the default in force. A key with the name of a variable or a resource stands \
        in for it without a word. A part that a structured value lacks reads as null.",
    failing: "name: shop\nruntime: yaml\nconfig:\n  sizes: {type: string, default: small}",
    passing: "name: shop\nruntime: yaml\nconfig:\n  size: {type: string, default: small}",
    check: declared,
};

/// The stack that the examples of these rules are judged in.
pub(in crate::rules) fn example(code: &str) -> Option<&'static str> {
    let text = if code == MISSING.code { "config: {}\n" } else { "config:\n  shop:size: large\n" };
    [MISSING.code, VALUE.code, KEY.code].contains(&code).then_some(text)
}

const TOP_KEYS: [&str; 5] =
    ["config", "environment", "secretsprovider", "encryptedkey", "encryptionsalt"];

/// A suggestion is sought among all keys, and a command among all references.
const MOST_HELPED: usize = 50;

pub(in crate::rules) fn check(program: &Program, findings: &Findings, report: &mut Report) {
    let (Some(stack), Some(base)) = (program.stack(), program.base()) else { return };
    let Ok(document) = stack.document() else { return };
    config::check_settings(&Scope::new(program), report);
    let first = report.diagnostics.len();
    let base = base.program();
    if structure(document.root(), report) {
        let settings = stack.settings(program.name());
        let by_key = settings.iter().map(|one| (one.key.as_str(), one)).collect();
        let mut file = StackFile { base, document, by_key, report };
        file.keys(&settings);
        file.entries(stack);
        file.missing_parts(stack);
        file.plain_secrets(program, findings);
    }
    for found in report.diagnostics.iter_mut().skip(first) {
        found.assign_to(File::Stack);
    }
}

/// Whether Pulumi can read its config.
fn structure(root: &Value, report: &mut Report) -> bool {
    let Some(keys) = root.as_map().map(|map| map.keys()) else {
        let message = "A stack's file is a map, with its values under \"config\".";
        if !root.is_null() {
            report.at_path(&VALUE, Path::root(), message.to_owned());
        }
        return root.is_null();
    };
    for key in keys.filter(|key| !TOP_KEYS.contains(key)) {
        let closest = spelling::closest(key, TOP_KEYS);
        let advice = match closest {
            None => " Values go under \"config\", indented.".to_owned(),
            closest => spelling::suggestion(closest),
        };
        let (path, name) = (Path::root().key(key), words::quoted(&secrets::shown_key(key)));
        let message = format!("Pulumi ignores {name} at the top of a stack's file.{advice}");
        let free = closest.filter(|name| root.get(name).is_none());
        report.at_path(&KEY, path.clone(), message).on_key().fixes(renaming(&path, free));
    }
    let is_sound =
        root.get("config").is_none_or(|config| config.is_null() || config.as_map().is_some());
    if !is_sound {
        let message = "\"config\" must map each key to its value, as in \"region: west\".";
        report.at_path(&VALUE, Stack::config_path(), message.to_owned());
    }
    is_sound
}

fn renaming(path: &Path, key: Option<&str>) -> Option<Fix> {
    key.map(|key| Fix::choice(format!("Use {key}"), [Edit::rename(path, key)]))
}

struct StackFile<'a> {
    /// The program in no stack.
    base: &'a Program,
    document: &'a Document,
    by_key: IndexMap<&'a str, &'a Setting<'a>>,
    report: &'a mut Report,
}

impl StackFile<'_> {
    fn at_key(&mut self, rule: &'static Rule, setting: &Setting, message: String) -> Finding<'_> {
        self.report.at_path(rule, setting.path.clone(), message).on_key()
    }

    fn keys(&mut self, settings: &[Setting]) {
        let base = self.base;
        let declared = base.with_role(Role::Config).map(|entry| base.stack_key(entry));
        let referred =
            base.undeclared_config().into_iter().map(|root| config_key(root, base.name()));
        let read: Vec<_> = declared.chain(referred).collect();
        // The CLI looks for `a.b` inside `a`.
        let holders = read.iter().filter_map(|key| key.split(['.', '[']).next());
        let is_read: IndexSet<_> = read.iter().map(String::as_str).chain(holders).collect();
        let mut helped = 0..MOST_HELPED;
        for setting in settings {
            let name = LazyCell::new(|| words::quoted(&secrets::shown_key(setting.written_key)));
            let last =
                self.by_key.get(setting.key.as_str()).filter(|last| last.path != setting.path);
            if setting.key.matches(':').count() > 1 {
                let message = "A config key can have one colon, as in package:key.".to_owned();
                self.at_key(&VALUE, setting, message);
            } else if let Some(last) = last {
                let other = words::quoted(&secrets::shown_key(last.written_key));
                let message = format!(
                    "{} and {other} are one key, and Pulumi may take either. Remove one.",
                    *name
                );
                self.at_key(&KEY, setting, message);
            } else if let Some(hidden) =
                base.named(&setting.key).filter(|one| one.role != Role::Config)
            {
                let message = format!(
                    "In this stack, {} stands in for {}, which Pulumi then skips. Rename one of them.",
                    *name, hidden.path
                );
                self.at_key(&KEY, setting, message);
            } else if !is_read.contains(setting.key.as_str()) {
                self.unread_key(setting, &name, if helped.next().is_some() { &read } else { &[] });
            } else if base.named(&setting.key).is_none() && setting.value.as_str().is_some() {
                self.respelled(setting, &name);
            }
        }
    }

    fn unread_key(&mut self, setting: &Setting, name: &str, read: &[String]) {
        let own = || read.iter().map(String::as_str).filter(|key| !key.contains(':'));
        let in_full = |key: &str| format!("{}:{key}", self.base.name().unwrap_or_default());
        let meant = match setting.key.split_once(':') {
            None => {
                let closest = spelling::closest(&setting.key, own());
                closest.map(|key| {
                    if setting.written_key.contains(':') { in_full(key) } else { key.to_owned() }
                })
            }
            Some((namespace, key)) if self.is_package(namespace) => {
                let provider =
                    self.base.catalog().resource(&format!("pulumi:providers:{namespace}"));
                let Some(provider) = provider.filter(|one| one.inputs.property(key).is_none())
                else {
                    return;
                };
                let Some(closest) = spelling::closest(key, provider.inputs.names()) else { return };
                Some(format!("{namespace}:{closest}"))
            }
            // Any package may read its own namespace. This one looks like the project's.
            Some((_, key)) if own().any(|own| own == key) && !self.by_key.contains_key(key) => {
                Some(in_full(key))
            }
            Some(_) => return,
        };
        let message = format!(
            "The program does not read {name}, so it has no effect.{}",
            spelling::suggestion(meant.as_deref())
        );
        let free = meant.filter(|meant| {
            !self.by_key.contains_key(config_key(meant, self.base.name()).as_str())
        });
        self.at_key(&KEY, setting, message)
            .fixes(renaming(&setting.path, free.as_deref()))
            .choice("Remove it", [Edit::unset(&setting.path)]);
    }

    fn is_package(&self, namespace: &str) -> bool {
        let is_of = |one: &Declaration| {
            one.provided_package() == Some(namespace)
                || one.token.as_deref().and_then(|token| token.split(':').next()) == Some(namespace)
        };
        namespace == "pulumi"
            || self.base.catalog().platform_of(namespace).is_some()
            || self.base.declarations().iter().any(|one| is_of(one))
    }

    fn entries(&mut self, stack: &Stack) {
        let base = self.base;
        let mut helped = 0..MOST_HELPED;
        for entry in base.with_role(Role::Config) {
            let (key, Some(config)) = (base.stack_key(entry), entry.config()) else { continue };
            match self.by_key.get(key.as_str()).copied() {
                Some(setting) => self.value(entry, setting),
                None if config.default.is_some() || stack.is_open() => {}
                None if entry.is_project_config && (key.contains(':') || self.has_inside(&key)) => {
                }
                None => {
                    let uses: Vec<_> =
                        helped.next().into_iter().flat_map(|_| base.mentions_of(entry)).collect();
                    let is_secret = config.secret || secrets::may_hold_secret(&key);
                    let commands = entry_commands(base, entry, &uses, is_secret);
                    let message = format!(
                        "This stack does not set {}, which has no default. Select the stack, and run: {}",
                        words::quoted(&key),
                        commands.first().map(String::as_str).unwrap_or_default(),
                    );
                    self.report.at_path(&MISSING, Stack::config_path(), message).on_key();
                }
            }
        }
    }

    /// The keys and items that the program reads inside a structured value, and that this one lacks.
    fn missing_parts(&mut self, stack: &Stack) {
        let (base, mut told) = (self.base, IndexSet::default());
        let mentions = base.declarations().iter().flat_map(|one| &one.mentions);
        for reference in mentions.map(|mention| &mention.reference) {
            let key = match base.named(&reference.root) {
                _ if reference.accessors.is_empty() || stack.is_open() => continue,
                Some(entry) if entry.role == Role::Config => base.stack_key(entry),
                Some(_) => continue,
                None => config_key(&reference.root, base.name()),
            };
            let Some(setting) = self.by_key.get(key.as_str()) else { continue };
            let (mut path, mut value) = (setting.path.clone(), setting.value);
            for accessor in &reference.accessors {
                let step = accessor.segment();
                let fits = match step.as_key() {
                    Some(_) => value.as_map().is_some(),
                    None => value.as_list().is_some(),
                };
                if let Some(child) = value.child(&step) {
                    (path, value) = (path.join(&[step]), child);
                    continue;
                }
                if fits && !is_secure(value) && told.insert((path.clone(), step.clone())) {
                    let keys = value.as_map().into_iter().flat_map(|map| map.keys());
                    let wanted = step.as_key().filter(|_| told.len() <= MOST_HELPED);
                    let misspelt = wanted.and_then(|wanted| spelling::closest(wanted, keys));
                    let message =
                        format!("The program reads {reference}, and this stack has no such part.");
                    let fix = misspelt.and_then(|key| renaming(&path.key(key), wanted));
                    let place = misspelt.map_or(path.clone(), |key| path.key(key));
                    self.report.at_path(&KEY, place, message).on_key().fixes(fix);
                }
                break;
            }
        }
    }

    fn has_inside(&self, key: &str) -> bool {
        is_path(key)
            && key.split(['.', '[']).next().is_some_and(|first| self.by_key.contains_key(first))
    }

    fn value(&mut self, entry: &Declaration, setting: &Setting) {
        let Some(config) = entry.config() else { return };
        let (name, value) = (words::quoted(&setting.key), setting.value);
        let is_checked = entry.is_project_config && config.declared_type.is_some();
        if is_checked && config.secret && !holds_secure(value) {
            let commands = entry_commands(self.base, entry, &[], true);
            let message = format!(
                "{name} is declared secret, and Pulumi refuses it in plain text. Run: {}",
                commands.first().map(String::as_str).unwrap_or_default()
            );
            self.report.at_path(&VALUE, setting.path.clone(), message);
        } else if is_checked
            && let Some((path, wanted)) = mistyped(value, &entry.value, &setting.path)
        {
            let subject = if path == setting.path { name } else { format!("Each item of {name}") };
            self.report.at_path(
                &VALUE,
                path,
                format!("{subject} must be {wanted}, as its type says."),
            );
        } else if config.class() == Some(Class::Text) {
            self.respelled(setting, &name);
        }
    }

    /// The CLI reads the file as YAML before it hands a value over as text.
    fn respelled(&mut self, setting: &Setting, name: &str) {
        let span = self.document.span(&setting.path);
        let Some(written) = span.and_then(|span| self.document.text().get(span.start..span.end))
        else {
            return;
        };
        let cause = match setting.value {
            Value::Number(number)
                if coerced(setting.value).as_deref() != Some(number.spelling()) =>
            {
                "a number, which changes its text, as 1.10 becomes 1.1"
            }
            Value::String(text) if **text == *written && is_date(text) => {
                "a point in time, which changes its text"
            }
            _ => return,
        };
        let message = format!("With no quotes, Pulumi reads {name} as {cause}. Put it in quotes.");
        let fix = setting
            .value
            .as_f64()
            .map(|_| Fix::choice("Add quotes", [Edit::set(&setting.path, written)]));
        self.report
            .at_path(&VALUE, setting.path.clone(), message)
            .fixes(fix)
            .at_most(Severity::Warning);
    }

    fn plain_secrets(&mut self, program: &Program, findings: &Findings) {
        let refused = self
            .report
            .diagnostics
            .iter()
            .filter(|one| one.code == VALUE.code && one.severity == Severity::Error);
        let mut reported: IndexSet<_> = refused.map(|one| one.path.clone()).collect();
        for literal in secrets::in_stack_file(program, findings) {
            let Some(key) = literal.path.segments().get(1).and_then(|key| key.as_key()) else {
                continue;
            };
            let is_encrypted = |path: Path| self.document.root().at(&path).is_some_and(is_secure);
            if literal.level == secrets::Level::Secret
                && !literal.path.parent().is_some_and(is_encrypted)
                && reported.insert(literal.path.clone())
            {
                let message = format!(
                    "{} {} a secret in plain text. Set it again with pulumi config set --secret.",
                    words::quoted(&secrets::shown_key(key)),
                    if literal.is_whole() && literal.path.len() == 2 { "is" } else { "holds" },
                );
                self.report.at_path(&SECRET_LITERAL, literal.path, message);
            }
        }
    }
}

/// The first place that is not of the type which `level` declares, and what it must be.
fn mistyped(value: &Value, level: &Value, path: &Path) -> Option<(Path, &'static str)> {
    // A single value has become text by now, and one inside a list has not.
    let is_top = path.len() == 2;
    let text = value.as_str();
    let (fits, wanted) = match part(level, "type")?.as_str()? {
        _ if is_secure(value) => return None,
        "string" => (text.is_some() || is_top && coerced(value).is_some(), "text"),
        "integer" => {
            let is_whole = value.as_f64().is_some_and(|number| number.fract() == 0.0);
            (is_whole || text.is_some_and(|text| text.parse::<i64>().is_ok()), "a whole number")
        }
        "boolean" => {
            (value.as_bool().is_some() || matches!(text, Some("true" | "false")), "true or false")
        }
        "object" => (value.as_map().is_some(), "a map"),
        "array" => match (value.as_list(), part(level, "items")) {
            (Some(items), Some(level)) => {
                return (0..)
                    .zip(items)
                    .find_map(|(index, item)| mistyped(item, level, &path.index(index)));
            }
            (items, _) => (items.is_some(), "a list"),
        },
        _ => return None,
    };
    (!fits).then(|| (path.clone(), wanted))
}
