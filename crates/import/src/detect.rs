//! What a text is. Nothing here calls an importer, so the page can ask without loading them.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use stackform_check::secrets;
use stackform_model::{Refusal, design::why_not_a_program, merge_keys::merged};
use stackform_yaml::{Document, ParseError, Path, Value};

use super::{Platform, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    ControlPlane,
    Kubernetes,
    Compose,
    Vmware,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detected {
    /// Pulumi YAML, which is opened and not imported.
    Program,
    Importable(Format),
    /// Neither. Beside a Compose file, it may still be one that a service reads.
    Unusable(Refusal),
}

impl Format {
    pub fn label(self) -> &'static str {
        match self {
            Self::ControlPlane => "Control Plane manifests",
            Self::Kubernetes => "Kubernetes manifests",
            Self::Compose => "Compose",
            Self::Vmware => "VMware clusters and node pools",
        }
    }

    /// The platforms to choose from, the usual one first. Empty where there is no choice.
    pub fn choices(self) -> &'static [Platform] {
        match self {
            Self::Kubernetes => &[Platform::Kubernetes, Platform::Cpln],
            Self::Compose => &[Platform::Cpln, Platform::Kubernetes],
            Self::ControlPlane | Self::Vmware => &[],
        }
    }

    /// The bundled providers that importing it needs.
    pub fn providers(self, to: Option<Platform>) -> &'static [&'static str] {
        match (self, to) {
            (Self::Vmware, _) => &["gcp"],
            (Self::Kubernetes, None)
            | (Self::Kubernetes | Self::Compose, Some(Platform::Kubernetes)) => &["kubernetes"],
            _ => &["cpln"],
        }
    }
}

pub fn detect(text: &str) -> Detected {
    match documents(text) {
        Ok(documents) => of_documents(&documents),
        Err(error) => Detected::Unusable(secrets::syntax_refusal(&error)),
    }
}

/// Whether a text begins as a `.env` file does.
pub fn is_env_file(text: &str) -> bool {
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    lines.find(|line| !line.is_empty() && !line.starts_with('#')).and_then(assigned_name).is_some()
}

fn assigned_name(line: &str) -> Option<&str> {
    let (name, _) = line.trim().trim_start_matches("export ").split_once('=')?;
    let name = name.trim();
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
    (is_name && !name.is_empty()).then_some(name)
}

/// What to call pasted variables, so that the Compose files among the sources read them: `.env`, or
/// an `env_file` that is missing if no file interpolates any of them.
pub fn env_file_name(text: &str, sources: &[Source]) -> String {
    const USUAL: &str = ".env";
    let base_name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    let supplied: HashSet<_> = sources.iter().map(|source| base_name(&source.name)).collect();
    let (mut missing, mut interpolated) = (Vec::new(), HashSet::new());
    for source in sources.iter().filter(|source| source.text.contains("env_file")) {
        let documents = documents(&source.text).unwrap_or_default();
        missing.extend(documents.iter().flat_map(|one| env_files(&merged(one.root()))));
    }
    for after in sources.iter().flat_map(|source| source.text.split('$').skip(1)) {
        let mut words =
            after.trim_start_matches('{').split(|c: char| !c.is_alphanumeric() && c != '_');
        interpolated.extend(words.next());
    }
    missing.retain(|path| !supplied.contains(&base_name(path)));
    let is_interpolated =
        text.lines().filter_map(assigned_name).any(|name| interpolated.contains(name));
    match missing.first() {
        Some(path) if !is_interpolated || supplied.contains(USUAL) => {
            path.trim_start_matches("./").to_owned()
        }
        _ => USUAL.to_owned(),
    }
}

fn env_files(compose: &Value) -> Vec<String> {
    let services = compose.get("services").and_then(Value::as_map).map(|map| map.entries());
    let lists =
        services.unwrap_or_default().iter().filter_map(|(_, service)| service.get("env_file"));
    let files = lists.flat_map(|list| list.as_list().unwrap_or(std::slice::from_ref(list)));
    files.filter_map(|file| file.get("path").unwrap_or(file).as_str()).map(str::to_owned).collect()
}

/// A YAML stream, or JSON objects one after another, as `jq` prints them and kubectl takes them.
pub(super) fn documents(text: &str) -> Result<Vec<Document>, ParseError> {
    Document::parse_all(text).or_else(|error| {
        let is_json = text.trim_start_matches('\u{feff}').starts_with('{');
        let stream = is_json.then(|| Document::parse_all(&text.replace("\n{", "\n--- {")).ok());
        stream.flatten().ok_or(error)
    })
}

pub(super) fn of_documents(documents: &[Document]) -> Detected {
    let filled = || documents.iter().filter(|document| !document.root().is_null());
    let Some(first) = filled().next() else {
        let message = "This is empty: it holds nothing to open or import.".to_owned();
        return Detected::Unusable(Refusal { line: 1, column: 1, message });
    };
    let at = |document: &Document, path: &Path, message: String| {
        let position = document.position(document.locate(path).start);
        Detected::Unusable(Refusal { line: position.line, column: position.column, message })
    };
    if let Some(format) = filled().find_map(|document| format_of(document.root())) {
        let template = filled().find_map(|one| Some((one, helm_tag(one.root(), &Path::root())?)));
        return match template {
            Some((document, path)) => at(document, &path, HELM_TEMPLATE.to_owned()),
            None => Detected::Importable(format),
        };
    }
    if is_env_file(first.text()) {
        return at(first, &Path::root(), ENV_FILE.to_owned());
    }
    if let Some(cause) = known_stranger(first.root()) {
        return at(first, &Path::root(), cause.to_owned());
    }
    if first.root().get("kind").is_some() && first.root().get("runtime").is_none() {
        return at(first, &Path::root(), UNKNOWN.to_owned());
    }
    match why_not_a_program(first.root(), &[]) {
        None => Detected::Program,
        Some((Some(key), cause)) if !matches!(key, "kind" | "services") => {
            at(first, &Path::root().key(key), cause)
        }
        Some(_) => at(first, &Path::root(), UNKNOWN.to_owned()),
    }
}

const HELM_TEMPLATE: &str = "This is a Helm template: its {{ }} tags are not filled in yet. \
    Render it with \"helm template\", and import the result.";
const ENV_FILE: &str =
    "This is an environment file. Import it with the Compose file that reads it.";
const UNKNOWN: &str = "This is not a Pulumi YAML program, a Control Plane or Kubernetes manifest, \
    a Compose file, or a description of a VMware cluster or node pool.";

/// Files that lie beside manifests and are mistaken for them.
fn known_stranger(root: &Value) -> Option<&'static str> {
    let has = |key| root.get(key).is_some();
    let lists_files = |key| {
        let items = root.get(key).and_then(Value::as_list).unwrap_or_default();
        items.first().is_some_and(|item| item.as_str().is_some())
    };
    if is_kustomization(root) || lists_files("resources") || lists_files("bases") {
        Some(
            "This is a kustomization file, which says how to build manifests. Build them with \
            \"kubectl kustomize\", and import the result.",
        )
    } else if has("apiVersion") && has("version") && has("name") && !has("kind") {
        Some(
            "This is a Helm chart's Chart.yaml. Render the chart with \"helm template\", and import the result.",
        )
    } else if has("replicaCount") || has("fullnameOverride") || has("nameOverride") {
        Some(
            "This is a Helm chart's values file. Render the chart with \"helm template\", and import the result.",
        )
    } else if has("kind") && has("metadata") {
        Some("This looks like a Kubernetes manifest, but it has no \"apiVersion\". Add it.")
    } else if has("apiVersion") && has("metadata") {
        Some("This looks like a Kubernetes manifest, but it has no \"kind\". Add it.")
    } else {
        None
    }
}

fn is_kustomization(root: &Value) -> bool {
    let version = text(root, "apiVersion");
    version.starts_with("kustomize.config.k8s.io/")
        || version.is_empty() && text(root, "kind") == "Kustomization"
}

fn text<'v>(root: &'v Value, key: &str) -> &'v str {
    root.get(key).and_then(Value::as_str).unwrap_or_default()
}

/// Other tools' files have a `kind` and a `name` too.
fn is_control_plane_kind(kind: &str) -> bool {
    const KINDS: &str = "agent auditctx cloudaccount dbcluster domain group gvc identity image ipset \
        list location mk8s org policy queryresult quota secret serviceaccount task user volumeset workload";
    KINDS.split(' ').any(|known| known.eq_ignore_ascii_case(kind))
}

/// The format of one document, or of the items of a list.
pub(super) fn format_of(root: &Value) -> Option<Format> {
    if let Value::List(items) = root {
        return items.iter().find_map(format_of).filter(|format| *format != Format::Compose);
    }
    let has = |key| root.get(key).is_some();
    let kind = text(root, "kind");
    let name = text(root, "name");
    let is_lookup = has("gvc") && has("containers") && (has("cplnId") || has("selfLink"));
    if is_kustomization(root) || has("runtime") {
        None
    } else if !kind.is_empty() && !text(root, "apiVersion").is_empty() {
        Some(Format::Kubernetes)
    } else if is_control_plane_kind(kind) && !has("metadata") || is_lookup {
        Some(Format::ControlPlane)
    } else if name.contains("/vmwareClusters/")
        || has("adminClusterMembership") && has("onPremVersion")
    {
        Some(Format::Vmware)
    } else if root.get("services").is_some_and(|services| services.as_map().is_some())
        || root.get("include").is_some_and(|files| files.as_list().is_some()) && !has("stages")
        || is_compose_version_1(root)
    {
        Some(Format::Compose)
    } else {
        wrapped(root).and_then(|(_, inner)| format_of(inner)).filter(|one| *one != Format::Compose)
    }
}

/// Compose's first layout has its services at the root. A CI file's jobs have images too.
pub(super) fn is_compose_version_1(root: &Value) -> bool {
    let is_service = |value: &Value| {
        let has_source = ["image", "build"].iter().any(|key| !text(value, key).is_empty());
        (has_source || value.get("extends").is_some() || value.get("<<").is_some())
            && value.get("script").is_none()
    };
    let entries = root.as_map().map(|map| map.entries()).unwrap_or_default();
    let mut services = entries.iter().filter(|(key, _)| !key.starts_with("x-")).peekable();
    root.get("services").is_none()
        && services.peek().is_some()
        && services.all(|(_, value)| is_service(value))
}

/// What `pulumi stack output --json` or a list call puts under a single key.
pub(super) fn wrapped(root: &Value) -> Option<(&str, &Value)> {
    match root.as_map()?.entries() {
        [(key, inner)] if !matches!(&**key, "resources" | "variables" | "outputs" | "config") => {
            Some((key, inner))
        }
        _ => None,
    }
}

/// Where a name or an image holds one of Helm's own objects. In quotes, that is still YAML.
fn helm_tag(value: &Value, path: &Path) -> Option<Path> {
    let is_tag = |text: &str| {
        let mut tags = text.split("{{").skip(1).map(|tag| tag.trim_start_matches(['-', ' ', '$']));
        let own = [".Values", ".Release", ".Chart", "include ", "template "];
        tags.any(|tag| own.iter().any(|word| tag.starts_with(word)))
    };
    match value {
        Value::List(items) => {
            items.iter().enumerate().find_map(|(index, item)| helm_tag(item, &path.index(index)))
        }
        Value::Map(map) => map.entries().iter().find_map(|(key, value)| match value {
            Value::String(text) => (matches!(&**key, "name" | "image" | "namespace" | "gvc")
                && is_tag(text))
            .then(|| path.key(key.clone())),
            _ => helm_tag(value, &path.key(key.clone())),
        }),
        _ => None,
    }
}
