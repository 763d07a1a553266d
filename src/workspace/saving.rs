//! Taking the project out: back to the files that it came from, or as a download.

use stackform_core::{casing, folder::Layout, names::last_step, ranking::ordered_map};
use stackform_ui::{prelude::*, task::spawn_local};
use stackform_yaml::Encoding;

use crate::{
    host::{self, HostHandle},
    state::{Announcer, OpenDocument, OpenedFile, Origin, Version},
};

#[derive(Clone, Copy)]
pub struct Saving {
    pub(super) document: OpenDocument,
    pub(super) origin: RwSignal<Origin>,
    pub(super) announcer: Announcer,
    pub(super) host: HostHandle,
    /// What the user can get again: as opened, or as last downloaded.
    pub(super) kept: StoredValue<Version>,
}

/// One of the project's files.
#[derive(Clone, PartialEq)]
pub struct Outgoing {
    pub path: String,
    pub text: String,
    /// What the file holds, as far as can be told without reading it. Empty for a new one.
    pub known: String,
    /// Where the browser lets it be written.
    target: Option<OpenedFile>,
    encoding: Encoding,
}

impl Outgoing {
    pub fn can_write_back(&self) -> bool {
        self.target.is_some()
    }
}

impl Saving {
    /// The program first.
    pub fn files(self) -> Vec<Outgoing> {
        let (origin, host) = (self.origin.get_untracked(), self.host.get_value());
        let usual = || Layout::usual(origin.file_name.as_deref(), &self.document.project.read());
        let layout = origin.layout.clone().unwrap_or_else(usual);
        let texts = |version: Version| layout.files(&version.text, &version.companions);
        let known = texts(origin.last_saved());
        let outgoing = |(path, text): (String, String)| {
            let beside = || host.file_beside(origin.files.first()?.file(), &path);
            let new = || Some(OpenedFile::new(beside()?, path.clone(), Encoding::Utf8));
            let opened = origin.files.iter().find(|one| one.path == path).cloned().or_else(new);
            Outgoing {
                known: known
                    .iter()
                    .find(|one| one.0 == path)
                    .map(|one| one.1.clone())
                    .unwrap_or_default(),
                encoding: opened.as_ref().map_or(Encoding::Utf8, |opened| opened.encoding),
                target: opened.filter(|opened| host.can_write_back(opened.file())),
                path,
                text,
            }
        };
        texts(self.document.version()).into_iter().map(outgoing).collect()
    }

    /// Those that have been changed here, or with none, the program. Pulumi may have written the
    /// others since, as it does to set a secret.
    pub fn to_save(self) -> Vec<Outgoing> {
        let (changed, same): (Vec<_>, Vec<_>) =
            self.files().into_iter().partition(|file| file.text != file.known);
        if changed.is_empty() { same.into_iter().take(1).collect() } else { changed }
    }

    /// Downloads a lone or a lone changed file exactly as it stands, and otherwise all of them as
    /// a zip. Returns the download's name.
    pub fn download(self) -> String {
        let (all, changed) = untrack(|| (self.files(), self.to_save()));
        let host = self.host.get_value();
        self.note_kept();
        // Where nothing can write to the files, a download is how they are saved.
        if !self.can_write_back() {
            self.origin.read_untracked().saved.set(Some(self.kept.get_value()));
        }
        if let [one] = &changed[..]
            && (all.len() == 1 || one.text != one.known)
        {
            host.download_bytes(last_step(&one.path), one.encoding.encode(&one.text));
            return last_step(&one.path).to_owned();
        }
        let folder = self.folder_name();
        let by_path = ordered_map(all.iter().map(|file| (&file.path, &file.text)));
        let (name, files) =
            (format!("{folder}.zip"), serde_json::to_string(&by_path).unwrap_or_default());
        spawn_local(async move {
            if let Err(reason) = host::text(host.download_zip(&folder, &files).await) {
                self.kept.set_value(Version::default());
                self.announcer.announce(format!("The zip could not be made: {reason}."));
            }
        });
        name
    }

    pub fn folder_name(self) -> String {
        let slug = casing::slug(&untrack(|| self.document.project_name()));
        if slug.is_empty() { "project".to_owned() } else { slug }
    }

    pub fn can_write_back(self) -> bool {
        let opened = self.origin.read_untracked().files.first().cloned();
        opened.is_some_and(|opened| self.host.read_value().can_write_back(opened.file()))
    }

    /// What a file holds now. One that is not there yet is empty.
    pub async fn read_back(self, file: &Outgoing) -> Option<Vec<u8>> {
        let bytes = self.host.try_get_value()?.read_back(file.target.as_ref()?.file()).await;
        Some(js_sys::Uint8Array::new(&bytes.ok()?).to_vec())
    }

    /// If the file no longer holds the expected bytes, it gives `false` and leaves the file alone.
    pub async fn write_back(self, file: &Outgoing, expected: Vec<u8>) -> Result<bool, String> {
        let target = file.target.as_ref().ok_or("this browser cannot write to it")?;
        let host = self.host.try_get_value().ok_or("the designer was removed")?;
        let written = host.write_back(target.file(), file.encoding.encode(&file.text), expected);
        Ok(written.await.map_err(|error| host::reason(&error))?.is_truthy())
    }

    /// Every changed file of this version has been written back.
    pub fn note_written(self, version: Version) {
        self.origin.read_untracked().saved.set(Some(version.clone()));
        self.kept.set_value(version);
        // The draft's baseline has changed.
        if self.host.read_value().keeps_drafts() {
            self.host.read_value().changed();
        }
    }

    /// The user now has the present texts in files.
    pub fn note_kept(self) {
        self.kept.set_value(untrack(|| self.document.version()));
    }

    /// Writing back has replaced what was opened, and a download has not.
    pub fn on_disk(self) -> Version {
        let origin = self.origin.read_untracked();
        if self.can_write_back() { origin.last_saved() } else { origin.opened.clone() }
    }

    pub(super) fn has_unsaved_work(self) -> bool {
        let now = self.document.version();
        !now.text.is_empty() && now != self.on_disk() && now != *self.kept.read_value()
    }
}
