//! What a text is. Nothing here calls an importer, so the page can ask without loading them.

use stackform_check::secrets;
use stackform_model::{
    Refusal, design::why_not_a_program, merge_keys::merged, names::last_step,
    recording::is_recording, words,
};
use stackform_yaml::{Document, IndexSet, ParseError, Path, Value};

use super::{COMPOSE, Format, Platforms, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detected {
    /// Pulumi YAML, which is opened and not imported.
    Program,
    Importable(&'static Format),
    /// Pulumi's plan or state of a program in any language.
    Recording,
    /// Neither. Beside a Compose file, it may still be one that a service reads.
    Unusable(Refusal),
}

impl Detected {
    pub fn is_compose(&self) -> bool {
        *self == Self::Importable(&COMPOSE)
    }
}

pub fn detect(text: &str, platforms: Platforms) -> Detected {
    if is_recording(text) {
        return Detected::Recording;
    }
    of_parsed(text, &documents(text), platforms)
}

pub(super) fn of_parsed(
    text: &str,
    parsed: &Result<Vec<Document>, ParseError>,
    platforms: Platforms,
) -> Detected {
    let detected = match parsed {
        Ok(documents) => of_documents(documents, platforms),
        Err(error) => Detected::Unusable(secrets::syntax_refusal(error)),
    };
    match detected {
        Detected::Unusable(cause) => {
            Detected::Unusable(Refusal::of_other_language(text).unwrap_or(cause))
        }
        usable => usable,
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
    let base_name = |path: &str| last_step(path).to_owned();
    let supplied: IndexSet<_> = sources.iter().map(|source| base_name(&source.name)).collect();
    let (mut missing, mut interpolated) = (Vec::new(), IndexSet::default());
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

fn of_documents(documents: &[Document], platforms: Platforms) -> Detected {
    let filled = || documents.iter().filter(|document| !document.root().is_null());
    let Some(first) = filled().next() else {
        let message = "This is empty: it holds nothing to open or import.".to_owned();
        return Detected::Unusable(Refusal { line: 1, column: 1, message });
    };
    let at = |document: &Document, path: &Path, message: String| {
        let position = document.position(document.locate(path).start);
        Detected::Unusable(Refusal { line: position.line, column: position.column, message })
    };
    if let Some(format) = filled().find_map(|document| format_of(document.root(), platforms)) {
        for document in filled() {
            if let Some((path, advice)) = template_tag(document.root(), &Path::root(), platforms) {
                return at(document, &path, advice.to_owned());
            }
        }
        return Detected::Importable(format);
    }
    if is_env_file(first.text()) {
        return at(first, &Path::root(), ENV_FILE.to_owned());
    }
    if let Some(advice) = platforms.0.iter().find_map(|support| (support.lookalike)(first.root())) {
        return at(first, &Path::root(), advice.to_owned());
    }
    if first.root().get("kind").is_some() && first.root().get("runtime").is_none() {
        return at(first, &Path::root(), unknown(platforms));
    }
    match why_not_a_program(first.root(), &[]) {
        None => Detected::Program,
        Some((Some(key), cause)) if !matches!(key, "kind" | "services") => {
            at(first, &Path::root().key(key), cause)
        }
        Some(_) => at(first, &Path::root(), unknown(platforms)),
    }
}

const ENV_FILE: &str =
    "This is an environment file. Import it with the Compose file that reads it.";

fn unknown(platforms: Platforms) -> String {
    let nouns = platforms.formats().map(|format| format.noun);
    format!("This is not {}.", words::join_or(["a Pulumi YAML program"].into_iter().chain(nouns)))
}

fn text<'v>(root: &'v Value, key: &str) -> &'v str {
    root.get(key).and_then(Value::as_str).unwrap_or_default()
}

/// The format of one document, or of the items of a list.
pub(super) fn format_of(root: &Value, platforms: Platforms) -> Option<&'static Format> {
    // A Compose file is never inside something else.
    let inside = |inner| format_of(inner, platforms).filter(|format| **format != COMPOSE);
    if let Value::List(items) = root {
        return items.iter().find_map(inside);
    }
    if root.get("runtime").is_some() {
        return None;
    }
    let own = platforms.formats().find(|format| (format.recognises)(root));
    own.or_else(|| inside(wrapped(root)?.1))
}

pub(super) fn is_compose(root: &Value) -> bool {
    let has_services = root.get("services").is_some_and(|services| services.as_map().is_some());
    // A CI file has `include` too.
    let has_includes = root.get("include").is_some_and(|files| files.as_list().is_some())
        && root.get("stages").is_none();
    root.get("runtime").is_none() && (has_services || has_includes || is_compose_version_1(root))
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

/// Where a name or an image holds a template's tag, and what to do about it.
fn template_tag(value: &Value, path: &Path, platforms: Platforms) -> Option<(Path, &'static str)> {
    let is_name_key = |key: &str| {
        matches!(key, "name" | "image")
            || platforms.formats().any(|format| format.name_keys.contains(&key))
    };
    match value {
        Value::List(items) => {
            let mut items = items.iter().enumerate();
            items.find_map(|(index, item)| template_tag(item, &path.index(index), platforms))
        }
        Value::Map(map) => map.entries().iter().find_map(|(key, value)| match value {
            Value::String(name) if is_name_key(key) => {
                let advice = platforms.0.iter().find_map(|support| (support.template)(name))?;
                Some((path.key(key.clone()), advice))
            }
            Value::String(_) => None,
            _ => template_tag(value, &path.key(key.clone()), platforms),
        }),
        _ => None,
    }
}
