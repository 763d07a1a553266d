//! Pulumi's two JSON forms (pulumi 3.277.0: `PreviewDigest` in pkg/display/json.go, and
//! `DeploymentV3` in sdk/go/common/apitype/core.go).

use std::{borrow::Cow, collections::BTreeMap};

use serde::Deserialize;
use stackform_model::{
    Refusal,
    json::Json,
    recording::{
        MAX_BYTES,
        Step::{Replace, Update},
    },
};
use stackform_yaml::{IndexMap, IndexSet, Value};

use super::{Origin, Recording, inputs::Special};

const PROVIDERS: &str = "pulumi:providers:";
const ROOT: &str = "pulumi:pulumi:Stack";

#[derive(Clone)]
pub(super) struct Resource {
    pub urn: String,
    pub token: String,
    /// It stands for something in a cloud, and is no component.
    pub is_custom: bool,
    /// It is read, not managed.
    pub is_external: bool,
    pub id: Option<String>,
    pub inputs: Value,
    pub outputs: Value,
    pub parent: Option<String>,
    pub provider: Option<String>,
    pub dependencies: Vec<String>,
    /// By the top-level input.
    pub input_dependencies: IndexMap<String, Vec<String>>,
    /// As Pulumi YAML names them.
    pub options: Vec<(&'static str, Value)>,
    pub deleted_with: Option<String>,
    /// In the recording.
    pub line: usize,
    pub origin: Option<Origin>,
}

impl Resource {
    /// The four parts of `urn:pulumi:stack::project::types::name`.
    pub fn urn_part(&self, position: usize) -> &str {
        self.urn.splitn(4, "::").nth(position).unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.urn_part(3)
    }

    pub fn is_root(&self) -> bool {
        self.token == ROOT
    }

    pub fn is_provider(&self) -> bool {
        self.token.starts_with(PROVIDERS)
    }

    fn is_default_provider(&self) -> bool {
        self.is_provider() && (self.name() == "default" || self.name().starts_with("default_"))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct File<'a> {
    config: BTreeMap<String, Json>,
    #[serde(borrow)]
    steps: Vec<Step<'a>>,
    diagnostics: Vec<Diagnostic>,
    change_summary: IndexMap<String, usize>,
    deployment: Option<Deployment<'a>>,
    /// As a backend in a folder or a bucket stores it.
    checkpoint: Option<Checkpoint<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Step<'a> {
    op: String,
    urn: String,
    #[serde(borrow)]
    new_state: Option<State<'a>>,
}

#[derive(Deserialize)]
struct Diagnostic {
    severity: Option<String>,
}

#[derive(Deserialize)]
struct Checkpoint<'a> {
    #[serde(borrow)]
    latest: Option<Deployment<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Deployment<'a> {
    #[serde(borrow)]
    resources: Option<Vec<State<'a>>>,
    pending_operations: Option<Vec<serde::de::IgnoredAny>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct State<'a> {
    #[serde(borrow)]
    urn: Cow<'a, str>,
    #[serde(rename = "type")]
    token: String,
    custom: bool,
    delete: bool,
    external: bool,
    id: Option<String>,
    inputs: Json,
    outputs: Json,
    parent: Option<String>,
    provider: Option<String>,
    dependencies: Option<Vec<String>>,
    property_dependencies: Option<IndexMap<String, Option<Vec<String>>>>,
    protect: bool,
    retain_on_delete: bool,
    ignore_changes: Json,
    replace_on_changes: Json,
    custom_timeouts: Option<BTreeMap<String, f64>>,
    additional_secret_outputs: Json,
    deleted_with: Option<String>,
    source_position: Option<String>,
    stack_trace: Option<Vec<Frame>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    source_position: Option<String>,
}

pub(super) fn recording(name: &str, text: &str) -> Result<Recording, Refusal> {
    if text.len() > MAX_BYTES {
        let message = format!("A plan or a state may take up to {} MiB.", MAX_BYTES >> 20);
        return Err(Refusal { line: 1, column: 1, message });
    }
    let text = text.trim_start_matches('\u{feff}');
    let file: File = serde_json::from_str(text).map_err(refusal)?;
    let deployment = file.deployment.or(file.checkpoint.map(|one| one.latest.unwrap_or_default()));
    let is_plan = deployment.is_none();
    let deployment = deployment.unwrap_or_default();
    let mut states = deployment.resources.unwrap_or_default();
    let (mut deleted, mut steps) = (IndexSet::default(), IndexMap::default());
    let listed_sames = file.steps.iter().filter(|step| step.op == "same").count();
    for step in file.steps {
        match step.op.as_str() {
            "replace" | "create-replacement" => _ = steps.insert(step.urn.clone(), Replace),
            "update" => _ = steps.insert(step.urn.clone(), Update),
            _ => {}
        }
        match step.op.as_str() {
            "delete" | "discard" => _ = deleted.insert(step.urn),
            "delete-replaced" | "discard-replaced" | "remove-pending-replace" | "refresh" => {}
            _ => states.extend(step.new_state),
        }
    }
    let mut lines = Lines { text, offset: 0, line: 1 };
    let resources = states.into_iter().filter(|state| !state.delete).map(|state| {
        let line = lines.of(&state.urn);
        (state.urn.to_string(), resource(state, line))
    });
    // A replacement takes several steps, and the last one stands.
    let resources: BTreeMap<_, _> = resources.collect();
    let (providers, resources): (Vec<_>, Vec<_>) =
        resources.into_values().partition(Resource::is_default_provider);
    let project = resources.first().map(|one| one.urn_part(1)).unwrap_or_default();
    let config = file.config.into_iter().map(|(key, value)| (key, value.0));
    let has_failed = file.diagnostics.iter().any(|one| one.severity.as_deref() == Some("error"));
    Ok(Recording {
        file: name.to_owned(),
        is_plan,
        settings: settings(config, &providers, &resources, project),
        resources,
        deleted,
        steps,
        left_out: file.change_summary.get("same").map_or(0, |all| all.saturating_sub(listed_sames)),
        is_cut_short: has_failed || deployment.pending_operations.is_some_and(|it| !it.is_empty()),
    })
}

/// The parser's own words may quote a secret.
fn refusal(error: serde_json::Error) -> Refusal {
    let message = match error.classify() {
        serde_json::error::Category::Eof => "Pulumi's output ends too soon. Save all of it.",
        serde_json::error::Category::Data => "This is not as Pulumi writes a plan or a state.",
        _ => "Pulumi's output is not JSON from here on. Save it again, with no other text in it.",
    };
    Refusal { line: error.line().max(1), column: error.column().max(1), message: message.into() }
}

/// A plan has them as config, and a state as the inputs of its default providers.
fn settings(
    config: impl Iterator<Item = (String, Value)>,
    providers: &[Resource],
    resources: &[Resource],
    project: &str,
) -> Vec<(String, Value)> {
    let mut all: BTreeMap<_, _> = config.collect();
    for provider in providers {
        let package = provider.token.trim_start_matches(PROVIDERS);
        let inputs = provider.inputs.as_map().map(|map| map.entries()).unwrap_or_default();
        all.extend(inputs.iter().map(|(key, value)| (format!("{package}:{key}"), value.clone())));
    }
    let used: IndexSet<_> =
        resources.iter().filter_map(|one| one.token.split(':').next()).collect();
    let is_wanted = |(key, value): &(String, Value)| {
        let (package, name) = key.split_once(':').unwrap_or_default();
        let is_text = value.as_str().is_some_and(|text| !text.contains('$'));
        used.contains(package)
            && ![project, "pulumi"].contains(&package)
            && !is_bookkeeping(name)
            && is_text
            && Special::of(value).is_none()
    };
    all.into_iter().filter(is_wanted).collect()
}

/// Whether Pulumi itself adds this to a provider's inputs.
pub(super) fn is_bookkeeping(key: &str) -> bool {
    key.starts_with("__") || ["version", "pluginDownloadURL"].contains(&key)
}

fn resource(state: State, line: usize) -> Resource {
    let timeouts = state.custom_timeouts.unwrap_or_default().into_iter();
    let timeouts = timeouts.filter(|(_, seconds)| *seconds > 0.0);
    let options = [
        ("protect", state.protect.into()),
        ("retainOnDelete", state.retain_on_delete.into()),
        ("ignoreChanges", state.ignore_changes.0),
        ("replaceOnChanges", state.replace_on_changes.0),
        ("additionalSecretOutputs", state.additional_secret_outputs.0),
        ("customTimeouts", Value::map(timeouts.map(|(step, time)| (step, format!("{time}s"))))),
    ];
    let is_set = |(_, value): &(_, Value)| match value {
        Value::List(items) => !items.is_empty(),
        Value::Map(map) => !map.is_empty(),
        other => other.as_bool() == Some(true),
    };
    let frames = state.stack_trace.into_iter().flatten().map(|frame| frame.source_position);
    let mut positions = [state.source_position].into_iter().chain(frames).flatten();
    let by_input = state.property_dependencies.into_iter().flatten();
    Resource {
        urn: state.urn.into_owned(),
        token: state.token,
        is_custom: state.custom,
        is_external: state.external,
        id: state.id.filter(|id| !id.is_empty()),
        inputs: state.inputs.0,
        outputs: state.outputs.0,
        parent: state.parent,
        // A provider's ID follows its URN.
        provider: state.provider.and_then(|it| Some(it.rsplit_once("::")?.0.to_owned())),
        dependencies: state.dependencies.unwrap_or_default(),
        input_dependencies: by_input.map(|(key, urns)| (key, urns.unwrap_or_default())).collect(),
        options: options.into_iter().filter(is_set).collect(),
        deleted_with: state.deleted_with,
        line,
        origin: positions.find_map(|position| origin(&position)),
    }
}

/// From `project:///index.ts#42,13`, unless that is inside a library.
fn origin(position: &str) -> Option<Origin> {
    let (file, place) = position.strip_prefix("project:///")?.rsplit_once('#')?;
    let file = percent_encoding::percent_decode_str(file).decode_utf8().ok()?;
    let is_library =
        file.split('/').any(|folder| ["node_modules", "site-packages", "pkg"].contains(&folder))
            && !file.starts_with("pkg/");
    let (line, column) = place.split_once(',').unwrap_or((place, "1"));
    let (line, column) = (line.parse::<usize>().ok()?.max(1), column.parse().unwrap_or(1).max(1));
    let is_printable = !file.is_empty() && !file.contains(char::is_control);
    (is_printable && !is_library).then(|| Origin { file: file.into_owned(), line, column })
}

/// Counts lines up to each borrowed piece of a text. They come in order.
struct Lines<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl Lines<'_> {
    fn of(&mut self, piece: &str) -> usize {
        let offset = piece.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if let Some(between) = self.text.get(self.offset..offset) {
            self.line += between.matches('\n').count();
            self.offset = offset;
        }
        self.line
    }
}
