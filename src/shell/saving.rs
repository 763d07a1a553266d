//! Taking the text out: back to the file that it came from, or as a download.

use std::sync::Arc;

use leptos::prelude::*;
use stackform_yaml::Encoding;

use super::Shell;
use crate::host;

const DEFAULT_NAME: &str = "Pulumi.yaml";

impl Shell {
    pub fn file_name(self) -> String {
        let origin = self.designer.origin.read_untracked();
        origin.file_name.as_deref().unwrap_or(DEFAULT_NAME).to_owned()
    }

    /// Downloads the text exactly as it stands, in the encoding that it came in.
    pub fn download(self) {
        self.designer.host.read_value().download_bytes(&self.file_name(), self.bytes());
        self.note_kept();
        // Where nothing can write to the file, a download is how it is saved.
        if !self.can_write_back() {
            self.designer.origin.read_untracked().saved.set(Some(self.kept.get_value()));
        }
    }

    pub fn can_write_back(self) -> bool {
        let opened = self.designer.origin.read_untracked().file.clone();
        opened.is_some_and(|opened| self.designer.host.read_value().can_write_back(opened.file()))
    }

    /// What the opened file holds now.
    pub async fn read_back(self) -> Result<Vec<u8>, String> {
        let opened = self.designer.origin.read_untracked().file.clone().ok_or("no file is open")?;
        let bytes = self.designer.host.get_value().read_back(opened.file()).await;
        Ok(js_sys::Uint8Array::new(&bytes.map_err(|error| host::reason(&error))?).to_vec())
    }

    /// Writes to the opened file. If that no longer holds the expected bytes, it gives `false` and
    /// leaves the file alone.
    pub async fn write_back(self, expected: Vec<u8>) -> Result<bool, String> {
        let origin = self.designer.origin.get_untracked();
        let opened = origin.file.ok_or("no file is open")?;
        let text: Arc<str> = untrack(|| self.designer.with_text(|text| text.into()));
        let host = self.designer.host.get_value();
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
        self.kept.set_value(untrack(|| self.designer.with_text(|text| text.into())));
    }

    fn bytes(self) -> Vec<u8> {
        let opened = self.designer.origin.read_untracked().file.clone();
        let encoding = opened.map_or(Encoding::Utf8, |opened| opened.encoding);
        untrack(|| self.designer.with_text(|text| encoding.encode(text)))
    }
}
