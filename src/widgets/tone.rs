use stackform_core::{Diagnostic, Severity, words::count as counted};
use stackform_ui::Glyph;

use crate::state::Additions;

/// How loudly a diagnostic is shown, loudest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Error,
    Pending,
    Warning,
    Info,
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Error,
            Severity::Warning => Self::Warning,
            Severity::Info => Self::Info,
        }
    }
}

impl Tone {
    pub const ALL: [Self; 4] = [Self::Error, Self::Pending, Self::Warning, Self::Info];

    pub fn of(additions: Additions, diagnostic: &Diagnostic) -> Self {
        if additions.is_to_fill_in(diagnostic) { Self::Pending } else { diagnostic.severity.into() }
    }

    /// The value of `data-tone`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Pending => "pending",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }

    pub fn counted(self, count: usize) -> String {
        match self {
            Self::Pending => format!("{count} to fill in"),
            Self::Info => counted(count, "note"),
            _ => counted(count, self.name()),
        }
    }

    pub fn glyph(self) -> Glyph {
        match self {
            Self::Error => Glyph::Error,
            Self::Pending => Glyph::Pending,
            Self::Warning => Glyph::Warning,
            Self::Info => Glyph::Info,
        }
    }
}
