//! Diagnostics as other programs see them. These types are the JSON contract, so that renaming
//! something inside cannot break a host.

use serde::Serialize;
use stackform_yaml::{Document, Span};

use crate::{Design, Diagnostic, Refusal, Severity, secrets};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: usize,
    pub column: usize,
    pub path: String,
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
}

/// The code of a text that cannot be opened at all.
pub const UNREADABLE: &str = "pulumi/unreadable";

pub fn entries(design: &Design, file: Option<&str>) -> Vec<Entry> {
    let entry = |diagnostic: &Diagnostic| {
        let position = design.document().position(diagnostic.span(design.document()).start);
        Entry {
            file: file.map(Into::into),
            line: position.line,
            column: position.column,
            path: secrets::shown_path(&diagnostic.path),
            code: diagnostic.code,
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
        }
    };
    design.diagnostics().iter().map(entry).collect()
}

impl Refusal {
    pub fn entry(&self, file: Option<&str>) -> Entry {
        Entry {
            file: file.map(Into::into),
            line: self.line,
            column: self.column,
            path: String::new(),
            code: UNREADABLE,
            severity: Severity::Error,
            message: self.message.clone(),
        }
    }
}

impl Diagnostic {
    /// The text to point at.
    pub fn span(&self, document: &Document) -> Span {
        let key = document.key_span(&self.path).filter(|_| self.on_key);
        key.unwrap_or_else(|| document.locate(&self.path))
    }
}
