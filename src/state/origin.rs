//! Where the open design came from.

use std::sync::Arc;

use send_wrapper::SendWrapper;
use stackform_core::folder::Layout;
use stackform_ui::prelude::*;
use stackform_yaml::Encoding;
use web_sys::File;

use super::document::Version;

#[derive(Clone, Default, PartialEq)]
pub struct Origin {
    pub file_name: Option<Arc<str>>,
    /// Empty for a design that began here.
    pub opened: Version,
    /// Where a folder had each of the files.
    pub layout: Option<Layout>,
    /// The program first. Only while the page that opened them lasts: a draft has none.
    pub files: Vec<OpenedFile>,
    /// Clones share it, since Undo takes no save back.
    pub saved: ArcRwSignal<Option<Version>>,
    /// Of the last import into this design.
    pub import: Option<Arc<ImportReport>>,
}

impl Origin {
    /// What the files hold, as far as can be told without reading them.
    pub fn last_saved(&self) -> Version {
        self.saved.get_untracked().unwrap_or_else(|| self.opened.clone())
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
    /// In its project's folder.
    pub path: String,
    pub encoding: Encoding,
}

impl OpenedFile {
    pub fn new(file: File, path: String, encoding: Encoding) -> Self {
        Self { file: SendWrapper::new(file), path, encoding }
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
