//! What is wrong with a starter.

use std::fmt;

use stackform_check::secrets;
use stackform_model::Severity;
use stackform_yaml::{Document, Path, Position};

/// Its place is in the starter's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// One of those below, or the code of the rule that an answer breaks.
    pub code: &'static str,
    pub severity: Severity,
    pub position: Position,
    pub path: Path,
    pub message: String,
    /// The stack that it holds in, where it rests on config.
    pub stack: Option<String>,
}

impl Fault {
    pub const UNREADABLE: &str = "starter/unreadable";
    pub const PATH: &str = "starter/path";
    pub const ANSWER: &str = "starter/answer";

    /// What one of those codes means.
    pub fn explanation(code: &str) -> Option<&'static str> {
        Some(match code {
            Self::UNREADABLE => "A starter's file has a mistake, or its design cannot be opened.",
            Self::PATH => {
                "A starter names a path or a resource that its design, or the schema, does not have."
            }
            Self::ANSWER => {
                "A starter has a choice that cannot be written or is read back as another, or a question that is never asked."
            }
            _ => return None,
        })
    }

    /// At an entry's key, or at an item.
    pub(crate) fn at(document: &Document, code: &'static str, path: &Path, message: &str) -> Self {
        let span = document.key_span(path).unwrap_or_else(|| document.locate(path));
        Self {
            code,
            path: path.clone(),
            ..Self::unreadable(document.position(span.start), message)
        }
    }

    pub fn unreadable(position: Position, message: &str) -> Self {
        let (code, severity, message) =
            (Self::UNREADABLE, Severity::Error, secrets::masked(message));
        Self { code, severity, position, path: Path::root(), message, stack: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Line {}: {}", self.position.line, self.message)
    }
}

impl std::error::Error for Fault {}
