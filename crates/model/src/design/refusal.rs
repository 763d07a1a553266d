//! Why a text is no design.

use std::fmt;

use stackform_yaml::{Document, EditError, ParseError, Path, Value};

use crate::{
    Catalog, Platform,
    program::{SECTIONS, part, part_path},
    recording,
};

/// Why a text cannot be opened as a design.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

pub(super) fn program_document(text: &str, catalog: &Catalog) -> Result<Document, Refusal> {
    let document = Document::parse_first(text).map_err(|error| {
        Refusal::of_other_language(text).unwrap_or_else(|| Refusal::of_syntax(&error, catalog))
    })?;
    as_program(document, catalog)
}

pub(super) fn as_program(document: Document, catalog: &Catalog) -> Result<Document, Refusal> {
    let text = document.text();
    if recording::is_recording(text) {
        let message = "This is Pulumi's record of a program, not a Pulumi YAML program. Import it to \
            get a design.";
        return Err(Refusal::at(&document, &Path::root(), message.to_owned()));
    }
    let Some((key, message)) = why_not_a_program(document.root(), catalog.platforms()) else {
        return Ok(document);
    };
    let path = key.map_or_else(Path::root, |key| Path::root().key(key));
    Err(Refusal::of_other_language(text).unwrap_or_else(|| Refusal::at(&document, &path, message)))
}

/// The top-level key that gives it away, and the cause.
pub fn why_not_a_program(
    root: &Value,
    platforms: &[&Platform],
) -> Option<(Option<&'static str>, String)> {
    let is_a =
        |key, what: &str| Some((Some(key), format!("This is {what}, not a Pulumi YAML program.")));
    let has = |key| part(root, key).is_some();
    let runtime = part(root, "runtime").map(|runtime| part(runtime, "name").unwrap_or(runtime));
    let has_declarations = has("resources") || has("variables") || has("outputs");
    let resembles =
        |platform: &&&Platform| platform.manifests.is_some_and(|format| (format.resembles)(root));
    let manifest =
        platforms.iter().find(resembles).map(|platform| format!("a {} manifest", platform.label));
    match (root, runtime.and_then(Value::as_str)) {
        (Value::Null, _) => Some((None, "This is empty. A Pulumi YAML program starts with \"name:\" and \"runtime: yaml\".".into())),
        (_, Some(runtime)) if runtime != "yaml" && !has_declarations => {
            let (key, cause) = is_a("runtime", &format!("the project file of a program written for {}", crate::words::quoted(runtime)))?;
            Some((key, format!("{cause} {}", recording::HOW_TO)))
        }
        _ if runtime.is_some() => None,
        _ if is_package_schema(root) => is_a("resources", "a provider's schema"),
        _ if manifest.is_some() => is_a("kind", &manifest?),
        _ if has("services") => is_a("services", "a Compose file"),
        _ if has("AWSTemplateFormatVersion") => is_a("AWSTemplateFormatVersion", "a CloudFormation template"),
        _ if !has_declarations && !has("name") && is_stack_settings(root) => is_a("config", "a stack's settings file"),
        (Value::Map(map), _) if SECTIONS.iter().any(|(name, _)| has(name)) || has("name") && map.len() <= 2 => None,
        _ => Some((None, "This is not a Pulumi YAML program: it has no \"resources\", \"variables\", \"config\" or \"runtime\" at the top.".into())),
    }
}

fn is_package_schema(root: &Value) -> bool {
    let resources = root.get("resources").and_then(Value::as_map).map(|map| map.entries());
    resources.unwrap_or_default().iter().any(|(_, one)| one.get("inputProperties").is_some())
}

fn is_stack_settings(root: &Value) -> bool {
    let config = root.get("config").and_then(Value::as_map);
    ["encryptionsalt", "secretsprovider", "environment"].iter().any(|key| root.get(key).is_some())
        || config
            .is_some_and(|config| !config.is_empty() && config.keys().all(|key| key.contains(':')))
}

impl Refusal {
    /// Its code, where it is listed among diagnostics.
    pub const CODE: &str = "pulumi/unreadable";

    pub fn at(document: &Document, path: &Path, message: String) -> Self {
        let position = document.position(document.locate(path).start);
        Self { line: position.line, column: position.column, message }
    }

    /// The parser quotes the text, so its words are shown only once a checker has masked them.
    pub fn of_syntax(error: &ParseError, catalog: &Catalog) -> Self {
        let message = match catalog.checker() {
            Some(checker) => (checker.mask)(&error.message),
            None => "This is not valid YAML.".to_owned(),
        };
        Self { line: error.position.line, column: error.position.column, message }
    }

    /// For the source of a Pulumi program that is not YAML.
    pub fn of_other_language(text: &str) -> Option<Self> {
        let language = recording::language_of(text)?;
        let message =
            format!("This is a program in {language}, not Pulumi YAML. {}", recording::HOW_TO);
        Some(Self { line: 1, column: 1, message })
    }

    /// At a top-level key of a document.
    pub fn at_key(document: &Document, key: &str, message: &str) -> Self {
        Self::at(document, &part_path(document.root(), &Path::root(), key), message.to_owned())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for Refusal {}

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> Self {
        Self { path: Path::root(), cause: refusal.message }
    }
}
