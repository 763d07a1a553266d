//! What is wrong with a design, and the edits that would mend it.

use serde::Serialize;
use stackform_yaml::{Document, Edit, Path, Span};

/// In order of gravity, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Pulumi, the provider or the API will refuse it.
    Error,
    Warning,
    Info,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// May lead to something that is absent.
    pub path: Path,
    /// The key of the entry is at fault, not its value.
    pub on_key: bool,
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    /// It keeps the meaning, so it may be applied without asking.
    pub safe: bool,
    pub edits: Vec<Edit>,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

impl Fix {
    pub fn choice(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { title: title.into(), safe: false, edits: edits.into_iter().collect() }
    }
}

impl Diagnostic {
    /// The text to point at.
    pub fn span(&self, document: &Document) -> Span {
        let key = document.key_span(&self.path).filter(|_| self.on_key);
        key.unwrap_or_else(|| document.locate(&self.path))
    }
}
