//! Bringing a design in, by picker, drop, paste or starter, and taking it out again.

use leptos::{prelude::*, task::spawn_local};
use stackform_core::{Design, Refusal};
use stackform_yaml::MAX_BYTES;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ClipboardEvent, DragEvent, File, FileList};

use super::{Shell, shortcuts::happened_in};
use crate::{dialogs::Modal, host, state::Origin};

const DEFAULT_NAME: &str = "Pulumi.yaml";

/// A design that has been read, and is ready to replace the open one.
#[derive(Clone)]
pub struct Opening {
    design: Design,
    origin: Origin,
}

impl Shell {
    /// Begins a design that exists nowhere else yet.
    pub fn start(self, text: &str) {
        if let Err(refusal) = self.try_open(text, Origin::default()) {
            self.refuse("The starter", &refusal, text);
        }
    }

    /// Opens a program that may be deployed already. A refusal leaves everything as it was.
    pub fn open_text(self, text: &str, file_name: Option<&str>) -> Result<(), Refusal> {
        self.try_open(text, Origin { file_name: file_name.map(Into::into), baseline: text.into() })
    }

    fn try_open(self, text: &str, origin: Origin) -> Result<(), Refusal> {
        let design = Design::open(text, &self.designer.catalogs.loaded.read_untracked())?;
        let opening = Opening { design, origin };
        if untrack(|| self.has_unsaved_work()) {
            self.open_modal(Modal::Replace(opening));
        } else {
            self.finish_opening(opening);
        }
        Ok(())
    }

    pub fn finish_opening(self, Opening { design, origin }: Opening) {
        let text = design.text().to_owned();
        if self.started.get_untracked() {
            // A catalog may have arrived while the user was making up their mind.
            let design = design.with_catalog(&self.designer.catalogs.loaded.read_untracked());
            self.designer.replace(design, origin);
        } else {
            self.designer.load(&text, origin, false);
            self.designer.host.read_value().changed();
        }
        self.begin(&text);
        self.note_kept();
        self.focus_heading();
    }

    fn has_unsaved_work(self) -> bool {
        let (origin, kept) = (self.designer.origin.read(), self.kept.read_value());
        self.designer.with_text(|text| !["", &origin.baseline, &kept].contains(&text))
    }

    pub fn file_name(self) -> String {
        let origin = self.designer.origin.read_untracked();
        origin.file_name.as_deref().unwrap_or(DEFAULT_NAME).to_owned()
    }

    /// Downloads the text exactly as it stands.
    pub fn save(self) {
        let (host, name) = (self.designer.host.get_value(), self.file_name());
        untrack(|| self.designer.with_text(|text| host.download(&name, text)));
        self.note_kept();
    }

    /// The user now has the present text in a file.
    pub fn note_kept(self) {
        self.kept.set_value(untrack(|| self.designer.with_text(|text| text.into())));
    }

    pub fn pick_file(self) {
        if let Some(picker) = self.picker.get_untracked() {
            picker.click();
        }
    }

    pub(super) fn picked(self) {
        let Some(picker) = self.picker.get_untracked() else { return };
        self.open_files(picker.files());
        // Otherwise choosing the same file again would fire no event.
        picker.set_value("");
    }

    pub(super) fn accepts_drag(self, event: &DragEvent) -> bool {
        let types = event.data_transfer().map(|transfer| transfer.types());
        let has_files = types.is_some_and(|types| types.includes(&JsValue::from("Files"), 0));
        let accepted = has_files && !self.designer.readonly.get_untracked();
        if accepted {
            event.prevent_default();
        }
        accepted
    }

    pub(super) fn dropped(self, event: &DragEvent) {
        if self.accepts_drag(event) {
            self.open_files(event.data_transfer().and_then(|transfer| transfer.files()));
        }
    }

    pub(super) fn pasted(self, event: &ClipboardEvent) {
        let in_a_box = happened_in(event, "input, textarea, select, .editor");
        let in_other_dialog = !matches!(*self.modal.read_untracked(), None | Some(Modal::New));
        let taken = in_a_box || in_other_dialog || event.default_prevented();
        if taken || self.designer.readonly.get_untracked() {
            return;
        }
        let Some(clipboard) = event.clipboard_data() else { return };
        let text = clipboard.get_data("text/plain").unwrap_or_default();
        if clipboard.files().is_some_and(|files| files.length() > 0) {
            self.open_files(clipboard.files());
        } else if text.trim().is_empty() {
            return;
        } else if let Err(refusal) = self.open_text(&text, None) {
            self.refuse("The pasted text", &refusal, &text);
        }
        event.prevent_default();
    }

    fn open_files(self, files: Option<FileList>) {
        let Some(file) = files.as_ref().and_then(|files| files.get(0)) else { return };
        if files.is_some_and(|files| files.length() > 1) {
            return self.designer.announce("A design is one file. Open one at a time.".to_owned());
        }
        spawn_local(async move {
            let (name, bytes) = (file.name(), read(&file).await);
            if self.modal.is_disposed() {
                return;
            }
            match bytes.map(|bytes| stackform_yaml::decode(&bytes)) {
                Ok(Ok(text)) => {
                    if let Err(refusal) = self.open_text(&text, Some(&name)) {
                        self.refuse(&name, &refusal, &text);
                    }
                }
                Ok(Err(error)) => self.refuse(&name, &error.into(), ""),
                Err(error) => {
                    self.designer
                        .announce(format!("{name} could not be read: {}", host::reason(&error)));
                }
            }
        });
    }

    fn refuse(self, what: &str, refusal: &Refusal, text: &str) {
        let line = text.lines().nth(refusal.line.saturating_sub(1)).unwrap_or_default();
        let (what, refusal) = (what.to_owned(), refusal.clone());
        self.open_modal(Modal::Refused { what, refusal, line: line.chars().take(200).collect() });
    }
}

/// Reads no more than it takes to find that a file is past the limit.
async fn read(file: &File) -> Result<Vec<u8>, JsValue> {
    let start = file.slice_with_f64_and_f64(0.0, (MAX_BYTES + 1) as f64)?;
    Ok(js_sys::Uint8Array::new(&JsFuture::from(start.array_buffer()).await?).to_vec())
}
