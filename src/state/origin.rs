//! Where the open design came from.

use std::sync::Arc;

use leptos::prelude::*;
use send_wrapper::SendWrapper;
use stackform_yaml::Encoding;
use web_sys::File;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    pub file_name: Option<Arc<str>>,
    /// The text as opened. Empty for a design that began here.
    pub baseline: Arc<str>,
    /// Only while the page that opened it lasts: a draft has none.
    pub file: Option<OpenedFile>,
    /// The text as last saved. Clones share it, since Undo takes no save back.
    pub saved: ArcRwSignal<Option<Arc<str>>>,
    /// Of the last import into this design.
    pub import: Option<Arc<ImportReport>>,
}

impl Origin {
    /// What the file holds, as far as can be told without reading it.
    pub fn last_saved(&self) -> Arc<str> {
        self.saved.get_untracked().unwrap_or_else(|| self.baseline.clone())
    }
}

/// What it takes to show an import's report again, as the engine wrote it.
#[derive(Debug, PartialEq)]
pub struct ImportReport {
    /// The JSON of an `ImportSummary`.
    pub summary: String,
    pub rows: String,
}

#[derive(Clone, Debug)]
pub struct OpenedFile {
    file: SendWrapper<File>,
    pub encoding: Encoding,
}

impl OpenedFile {
    pub fn new(file: File, encoding: Encoding) -> Self {
        Self { file: SendWrapper::new(file), encoding }
    }

    pub fn file(&self) -> &File {
        &self.file
    }
}

impl PartialEq for OpenedFile {
    fn eq(&self, other: &Self) -> bool {
        self.file() == other.file()
    }
}
