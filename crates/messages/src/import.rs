//! A request to import, its answer, and the pages of its report.

use serde::{Deserialize, Serialize};
use stackform_core::import::{Entry, Fate, Request};

/// What the user has chosen in the dialog.
#[derive(Deserialize, Serialize)]
pub struct ImportChoices {
    pub request: Request,
    pub files: FileChoices,
}

/// What the user has decided about a folder's files, by their names.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct FileChoices {
    pub base: Option<String>,
    pub merged: Vec<String>,
    pub dismissed: Vec<String>,
}

/// What an import came to, without the rows of its report.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct ImportSummary {
    /// The label of each format that was found.
    pub formats: Vec<String>,
    /// The names of the files that were imported, or tried.
    pub files: Vec<String>,
    /// The Compose files of a folder that a project can start from, and the one that it does.
    pub bases: Vec<String>,
    pub base: Option<String>,
    /// Those that were left out and can be merged over it.
    pub variants: Vec<String>,
    /// The platforms to choose from, the usual one first.
    pub platforms: Vec<String>,
    pub refused: Option<ImportRefusal>,
    pub text: String,
    pub resources: Vec<String>,
    /// How many more the open design has already.
    pub repeats: usize,
    /// The settings that can apply, and those of them that config stands in for.
    pub settings: Vec<String>,
    pub missing_settings: Vec<String>,
    /// How many rows each of [`REPORT_FILTERS`] has.
    pub counts: Vec<usize>,
    pub commands: Vec<String>,
    /// What the policy has against the new resources: each one's key, and the message.
    pub breaches: Vec<(String, String)>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct ImportRefusal {
    /// Empty when no one file is the cause.
    pub file: String,
    pub message: String,
}

pub struct ReportFilter {
    pub label: &'static str,
    pub shows: fn(&Entry) -> bool,
}

/// The page names one by its position.
pub const REPORT_FILTERS: [ReportFilter; 6] = [
    ReportFilter { label: "All", shows: |_| true },
    ReportFilter { label: "Meaning", shows: |entry| entry.important },
    ReportFilter { label: "Left out", shows: |entry| entry.fate == Fate::LeftOut },
    ReportFilter { label: "Changed", shows: |entry| entry.fate == Fate::Changed },
    ReportFilter { label: "Assumed", shows: |entry| entry.fate == Fate::Assumed },
    ReportFilter { label: "Kept", shows: |entry| entry.fate == Fate::Kept },
];

/// The first rows that match, and how many match in all.
#[derive(Deserialize, Serialize)]
pub struct ReportPage {
    pub rows: Vec<ReportRow>,
    pub total: usize,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct ReportRow {
    pub heading: String,
    pub fate: Fate,
    /// The file and line.
    pub place: String,
    pub subject: String,
    pub path: String,
    pub reason: String,
    /// Where the field is in the design. Empty if it is not there.
    pub to: String,
}

impl From<&Entry> for ReportRow {
    fn from(entry: &Entry) -> Self {
        Self {
            heading: entry.heading().to_owned(),
            fate: entry.fate,
            place: entry.place(),
            subject: entry.subject.clone(),
            path: entry.path.clone(),
            reason: entry.reason.clone(),
            to: entry.to.clone().unwrap_or_default(),
        }
    }
}
