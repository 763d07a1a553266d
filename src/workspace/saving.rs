//! Taking the text out: back to the file that it came from, or as a download.

use std::sync::Arc;

use leptos::prelude::*;
use stackform_yaml::Encoding;

use crate::{
    host::{self, HostHandle},
    state::{OpenDocument, Origin},
};

const DEFAULT_NAME: &str = "Pulumi.yaml";

#[derive(Clone, Copy)]
pub struct Saving {
    pub(super) document: OpenDocument,
    pub(super) origin: RwSignal<Origin>,
    pub(super) host: HostHandle,
    /// Text that the user can get again: as opened, or as last downloaded.
    pub(super) kept: StoredValue<Arc<str>>,
}

impl Saving {
    pub fn file_name(self) -> String {
        let origin = self.origin.read_untracked();
        origin.file_name.as_deref().unwrap_or(DEFAULT_NAME).to_owned()
    }

    /// Downloads the text exactly as it stands, in the encoding that it came in.
    pub fn download(self) {
        self.host.read_value().download_bytes(&self.file_name(), self.bytes());
        self.note_kept();
        // Where nothing can write to the file, a download is how it is saved.
        if !self.can_write_back() {
            self.origin.read_untracked().saved.set(Some(self.kept.get_value()));
        }
    }

    pub fn last_saved(self) -> Arc<str> {
        self.origin.read_untracked().last_saved()
    }

    pub fn can_write_back(self) -> bool {
        let opened = self.origin.read_untracked().file.clone();
        opened.is_some_and(|opened| self.host.read_value().can_write_back(opened.file()))
    }

    /// What the opened file holds now.
    pub async fn read_back(self) -> Result<Vec<u8>, String> {
        let opened = self.origin.read_untracked().file.clone().ok_or("no file is open")?;
        let bytes = self.host.get_value().read_back(opened.file()).await;
        Ok(js_sys::Uint8Array::new(&bytes.map_err(|error| host::reason(&error))?).to_vec())
    }

    /// Writes to the opened file. If that no longer holds the expected bytes, it gives `false` and
    /// leaves the file alone.
    pub async fn write_back(self, expected: Vec<u8>) -> Result<bool, String> {
        let origin = self.origin.get_untracked();
        let opened = origin.file.ok_or("no file is open")?;
        let text: Arc<str> = untrack(|| self.document.with_text(|text| text.into()));
        let host = self.host.get_value();
        let written = host.write_back(opened.file(), self.bytes(), expected).await;
        let written = written.map_err(|error| host::reason(&error))?.is_truthy();
        if written {
            origin.saved.set(Some(text.clone()));
            self.kept.try_set_value(text);
        }
        // The draft's baseline has changed.
        if written && host.keeps_drafts() {
            host.changed();
        }
        Ok(written)
    }

    /// The user now has the present text in a file.
    pub fn note_kept(self) {
        self.kept.set_value(untrack(|| self.document.with_text(|text| text.into())));
    }

    pub(super) fn has_unsaved_work(self) -> bool {
        let (origin, kept) = (self.origin.read(), self.kept.read_value());
        // Writing back has replaced the text that was opened, and a download has not.
        let on_disk =
            if self.can_write_back() { origin.last_saved() } else { origin.baseline.clone() };
        self.document.with_text(|text| !["", &on_disk, &kept].contains(&text))
    }

    fn bytes(self) -> Vec<u8> {
        let opened = self.origin.read_untracked().file.clone();
        let encoding = opened.map_or(Encoding::Utf8, |opened| opened.encoding);
        untrack(|| self.document.with_text(|text| encoding.encode(text)))
    }
}
