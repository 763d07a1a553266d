//! Compose files, imported to Control Plane and to Kubernetes.

mod corpus;
mod files;
mod firewall;
mod loading;
mod mounted;
mod odd_values;
mod secrets;
mod selection;
mod services;
mod starting;
mod variables;

use stackform_core::{
    Catalog, Design, Severity, Value,
    import::{Entry, Fate, Options, Platform, Refusal, Report, Source, import},
    insight::{
        VIEWS,
        reach::{Network, Ports, Protocol, exposures},
    },
};

use crate::harness::{findings, open, path};

const BOTH: [Platform; 2] = [Platform::Cpln, Platform::Kubernetes];

struct Outcome {
    to: Platform,
    text: String,
    design: Design,
    report: Report,
}

/// Imports into the GVC `shop`, and fails if the design has an error.
fn attempt(files: &[(&str, &str)], to: Platform) -> Result<Outcome, Refusal> {
    let source =
        |(name, text): &(&str, &str)| Source { name: (*name).into(), text: (*text).into() };
    let sources: Vec<Source> = files.iter().map(source).collect();
    let options = Options { to: Some(to), gvc: Some("shop".into()), ..Options::default() };
    let imported = import(&sources, &options, &Catalog::bundled(), &mut |_| {})?;
    let design = open(&imported.text);
    let has_error = design.diagnostics().iter().any(|one| one.severity == Severity::Error);
    assert!(!has_error, "{:#?}\n{}", findings(&design), imported.text);
    Ok(Outcome { to, text: imported.text, design, report: imported.report })
}

fn project(files: &[(&str, &str)], to: Platform) -> Outcome {
    attempt(files, to).unwrap_or_else(|refusal| panic!("{refusal}"))
}

fn file(text: &str, to: Platform) -> Outcome {
    project(&[("compose.yaml", text)], to)
}

/// A file with the one service `app`, whose fields are in flow style.
fn app(fields: &str, to: Platform) -> Outcome {
    file(&format!("services:\n  app: {{image: 'app:1', {fields}}}\n"), to)
}

fn yaml(text: &str) -> Option<Value> {
    Some(text.parse().unwrap())
}

impl Outcome {
    fn at(&self, place: &str) -> Option<Value> {
        self.design.document().root().at(&path(place)).cloned()
    }

    fn property(&self, resource: &str, place: &str) -> Option<Value> {
        self.at(&format!("resources.{resource}.properties.{place}"))
    }

    fn container(&self, resource: &str, place: &str) -> Option<Value> {
        let pod = if self.to == Platform::Cpln { "" } else { "spec.template.spec." };
        self.property(resource, &format!("{pod}containers[0].{place}"))
    }

    /// A variable's value as written, unless it is read from a Kubernetes Secret.
    fn variable(&self, resource: &str, name: &str) -> Option<Value> {
        let env = self.container(resource, "env")?;
        let Some(items) = env.as_list() else { return env.get(name).cloned() };
        let item = items.iter().find(|item| item.get("name").and_then(Value::as_str) == Some(name));
        item?.get("value").cloned()
    }

    /// Whether the design lets a TCP connection through.
    fn allows(&self, from: &str, to: &str, port: u16) -> bool {
        let port = Ports::one(Protocol::TCP, port.into());
        Network::of(&self.design, VIEWS).ask(from, to, &port).unwrap().answer.name() != "denied"
    }

    /// The keys of the workloads that the internet can call.
    fn public(&self) -> Vec<String> {
        exposures(&self.design, VIEWS).into_iter().map(|exposure| exposure.key).collect()
    }

    fn secret_config(&self) -> Vec<String> {
        let config = self.at("config").unwrap_or_else(Value::empty_map);
        let entries = config.as_map().unwrap().entries().iter();
        let secrets = entries.filter(|(_, entry)| entry.get("secret").is_some());
        secrets.map(|(key, _)| key.to_string()).collect()
    }

    /// The report's entry for a source path that holds these words.
    #[track_caller]
    fn said(&self, place: &str, words: &str) -> &Entry {
        let mut entries = self.report.entries.iter();
        let found = entries.find(|entry| entry.path == place && entry.reason.contains(words));
        found.unwrap_or_else(|| panic!("no {words:?} at {place}:\n{}", self.report.to_text(true)))
    }

    #[track_caller]
    fn assert_lost(&self, place: &str, words: &str) {
        let entry = self.said(place, words);
        assert!(entry.important && entry.fate == Fate::LeftOut, "{entry:?}");
    }
}
