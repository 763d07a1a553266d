//! Files and text that arrive by picker, drop or paste, and where each kind goes.

use stackform_core::{
    Refusal, Stack,
    catalog::is_schema,
    import::{Detected, Source, detect, env_file_name, is_env_file},
    names::last_step,
    recording::starts_a_recording,
    words::count as counted,
};
use stackform_ui::{happened_in, html, prelude::*, task::spawn_local};
use stackform_yaml::Encoding;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ClipboardEvent, DragEvent, File};

use super::{
    files::{Files, as_file, base_name, has_extension, in_array, is_of_folder, listed, read_file},
    modals::{Modal, Modals},
    opening::Opening,
};
use crate::{
    host::{self, HostHandle},
    lazy::{Unfetched, part},
    state::{Announcer, Catalogs, Editing, OpenedFile},
};

/// What the report calls text that came from no file.
const PASTED: &str = "pasted.yaml";

/// Longer than this, manifests are known by their look: parsing them here would stall the page.
const QUICK_BYTES: usize = 256 << 10;

enum Arrival {
    Files(Vec<File>),
    Text(String),
}

#[derive(Clone, Copy)]
pub struct Receiving {
    /// The file input, for a browser that has no better picker.
    pub picker: NodeRef<html::Input>,
    pub(super) opening: Opening,
    pub(super) modals: Modals,
    pub(super) editing: Editing,
    pub(super) catalogs: Catalogs,
    pub(super) readonly: RwSignal<bool>,
    pub(super) announcer: Announcer,
    pub(super) host: HostHandle,
}

impl Receiving {
    /// Asks for files, by the picker that lets Save write back if the browser has it.
    pub fn pick_file(self) {
        if let Some(picker) = self.picker.get_untracked() {
            self.receive_soon(self.host.read_value().pick_files(&picker));
        }
    }

    pub fn pick_folder(self) {
        self.receive_soon(self.host.read_value().pick_folder());
    }

    pub fn picked(self) {
        let Some(picker) = self.picker.get_untracked() else { return };
        self.receive(listed(picker.files()));
        // Otherwise choosing the same file again would fire no event.
        picker.set_value("");
    }

    pub fn accepts_drag(self, event: &DragEvent) -> bool {
        let types = event.data_transfer().map(|transfer| transfer.types());
        let has_files = types.is_some_and(|types| types.includes(&JsValue::from("Files"), 0));
        let accepted = has_files && !self.readonly.get_untracked();
        if accepted {
            event.prevent_default();
        }
        accepted
    }

    pub fn dropped(self, event: &DragEvent) {
        if let Some(transfer) = event.data_transfer().filter(|_| self.accepts_drag(event)) {
            self.receive_soon(self.host.read_value().dropped_files(&transfer));
        }
    }

    pub fn pasted(self, event: &ClipboardEvent) {
        let in_a_box = happened_in(event, "input, textarea, select, .editor");
        let in_other_dialog = !matches!(
            *self.modals.current.read_untracked(),
            None | Some(Modal::New | Modal::Import(_) | Modal::Schemas { .. })
        );
        let taken = in_a_box || in_other_dialog || event.default_prevented();
        if taken || self.readonly.get_untracked() {
            return;
        }
        let Some(clipboard) = event.clipboard_data() else { return };
        let (text, files) =
            (clipboard.get_data("text/plain").unwrap_or_default(), listed(clipboard.files()));
        if !files.is_empty() {
            self.receive(files);
        } else if text.trim().is_empty() {
            return;
        } else {
            self.take_in(Arrival::Text(text));
        }
        event.prevent_default();
    }

    fn receive_soon(self, files: js_sys::Promise) {
        spawn_local(async move {
            match JsFuture::from(files).await {
                Ok(files) => self.receive(in_array(&files)),
                Err(error) => {
                    self.announcer.announce(format!("Nothing was opened: {}", host::reason(&error)))
                }
            }
        });
    }

    pub fn receive(self, files: Vec<File>) {
        if !files.is_empty() {
            self.take_in(Arrival::Files(files));
        }
    }

    /// Telling kinds of file apart is no part of the first load.
    fn take_in(self, arrival: Arrival) {
        spawn_local(async move {
            let sort_out = part!(receiving, fn(Receiving, Arrival), Receiving::sort_out).await;
            // Without the checker, a refusal would give no cause.
            _ = self.catalogs.fetch_judges().await;
            match sort_out {
                _ if self.modals.current.is_disposed() => {}
                Ok(sort_out) => sort_out(self, arrival),
                Err(Unfetched) => self
                    .announcer
                    .announce("Nothing was opened: a part of Stackform did not load.".to_owned()),
            }
        });
    }

    fn sort_out(self, arrival: Arrival) {
        match arrival {
            Arrival::Files(files) => self.sort_out_files(files),
            Arrival::Text(text) => {
                if let Err(refusal) = self.receive_text(&text) {
                    self.opening.refuse("The pasted text", &refusal, &text);
                }
            }
        }
    }

    /// Schemas are loaded first, since the rest may need them.
    fn sort_out_files(self, files: Vec<File>) {
        let modal = self.modals.current.get_untracked();
        spawn_local(async move {
            let (mut schemas, mut others) = (Vec::new(), Vec::new());
            for file in files {
                let is_skipped =
                    is_of_folder(&file) && !has_extension(&file, &["yaml", "yml", "json"]);
                let bytes = if is_skipped { Ok(Vec::new()) } else { read_file(&file).await };
                if self.modals.current.is_disposed() {
                    return;
                }
                match bytes {
                    Ok(bytes)
                        if matches!(modal, Some(Modal::Schemas { .. })) && !is_skipped
                            || is_schema(&bytes) =>
                    {
                        schemas.push(file);
                    }
                    Ok(bytes) => others.push((file, bytes)),
                    Err(error) => {
                        let (name, reason) = (file.name(), host::reason(&error));
                        return self
                            .announcer
                            .announce(format!("{name} could not be read: {reason}"));
                    }
                }
            }
            if !schemas.is_empty() {
                // An import that the schemas interrupt goes on afterwards.
                let listed = self.files_to_import().map(|listed| listed.get_untracked().take());
                let others = others.into_iter().map(|(file, _)| file);
                let then = Files::new(listed.into_iter().flatten().chain(others).collect());
                self.modals.open(Modal::Schemas { load: Files::new(schemas), then });
            } else if self.is_importing() || !self.open(&others) {
                self.import(others.into_iter().map(|(file, _)| file).collect());
            }
        });
    }

    /// Gives `false` for files that are to be imported instead.
    fn open(self, files: &[(File, Vec<u8>)]) -> bool {
        if let [(file, bytes)] = files
            && starts_a_recording(bytes)
        {
            self.opening.open_recording(file.clone());
            return true;
        }
        let opened = self.opening.open_project(files).map_err(|why| self.announcer.announce(why));
        if opened != Ok(false) || self.add_stacks(files).is_some() {
            return true;
        }
        let all = || files.iter().map(|(file, _)| file.clone()).collect();
        alone(files).map(|(file, bytes)| self.open_file(file, bytes, all())).is_some()
    }

    /// Stacks' files that come by themselves join the open design.
    fn add_stacks(self, files: &[(File, Vec<u8>)]) -> Option<()> {
        let read = |(file, bytes): &(File, Vec<u8>)| {
            let name = Stack::name_in(&file.name(), "yaml")?.to_owned();
            Some((name, stackform_yaml::decode(bytes).ok()?))
        };
        let stacks = files.iter().map(read).collect::<Option<Vec<_>>>()?;
        let has_program = |text: &str| text.lines().any(|line| line.starts_with("runtime:"));
        if stacks.iter().any(|(_, text)| has_program(text)) {
            return None;
        }
        let added = self.editing.edit_project(&|project| {
            let read = |(name, text): &(String, String)| {
                Stack::read(name, text, project.design().catalog())
            };
            Ok(stacks.iter().map(read).fold(project.clone(), |all, one| all.with_stack(one)))
        });
        let news = format!("Added {} to the open design.", counted(stacks.len(), "stack"));
        added.ok().map(|()| self.announcer.announce(news))
    }

    /// Text that was pasted. A refusal leaves everything as it was.
    pub fn receive_text(self, text: &str) -> Result<(), Refusal> {
        let is_awaited =
            matches!(*self.modals.current.read_untracked(), Some(Modal::Schemas { .. }));
        if is_awaited || is_schema(text.as_bytes()) || starts_a_recording(text.as_bytes()) {
            self.receive(as_file(text, PASTED));
        } else if is_env_file(text) {
            self.import_variables(text.to_owned());
        } else if self.is_importing() || !self.open_program(text, None)? {
            self.import(as_file(text, PASTED));
        }
        Ok(())
    }

    /// Opens the import dialog, or adds to its files.
    pub fn import(self, files: Vec<File>) {
        let listed = self.files_to_import().unwrap_or_else(|| {
            let listed = ArcRwSignal::new(Files::new(Vec::new()));
            self.modals.open(Modal::Import(listed.clone()));
            listed
        });
        let host = self.host.get_value();
        spawn_local(async move {
            // The list may change while files of the same name are compared.
            loop {
                let before = listed.get_untracked().take();
                let merging = host.merge_files(before.clone(), files.clone());
                let Ok(merged) = JsFuture::from(merging).await else { return };
                if **listed.read_untracked() == before {
                    return listed.set(Files::new(in_array(&merged)));
                }
            }
        });
    }

    /// Compose finds an environment file by its name, so pasted text needs the right one.
    fn import_variables(self, text: String) {
        let listed = self.files_to_import().map(|listed| listed.get_untracked().take());
        spawn_local(async move {
            let mut sources = Vec::new();
            for file in listed.unwrap_or_default() {
                let is_needed = has_extension(&file, &["yaml", "yml", "env"]);
                let bytes =
                    if is_needed { read_file(&file).await.unwrap_or_default() } else { Vec::new() };
                let text = stackform_yaml::decode(&bytes).unwrap_or_default();
                sources.push(Source { name: file.name(), text });
            }
            let name = env_file_name(&text, &sources);
            // The new file takes the place of an earlier one of that name, whose variables must stay.
            let mut same_name = sources.iter().filter(|one| last_step(&one.name) == name);
            let text = match (same_name.next(), same_name.next()) {
                (Some(earlier), None) => format!("{}\n{text}", earlier.text.trim_end()),
                _ => text,
            };
            if !self.modals.current.is_disposed() {
                self.import(as_file(&text, &name));
            }
        });
    }

    fn files_to_import(self) -> Option<ArcRwSignal<Files>> {
        if let Some(Modal::Import(listed)) = self.modals.current.get_untracked() {
            Some(listed)
        } else {
            None
        }
    }

    fn is_importing(self) -> bool {
        self.files_to_import().is_some()
    }

    /// `all` holds this file and those that came with it.
    fn open_file(self, file: &File, bytes: &[u8], all: Vec<File>) {
        let opened = OpenedFile::new(file.clone(), base_name(file), Encoding::of(bytes));
        let text = match stackform_yaml::decode(bytes) {
            Ok(text) => text,
            Err(error) => {
                return self.opening.refuse(
                    &file.name(),
                    &stackform_core::secrets::syntax_refusal(&error),
                    "",
                );
            }
        };
        match self.open_program(&text, Some(opened)) {
            Ok(true) if all.len() > 1 => {
                let others = counted(all.len() - 1, "other file");
                self.announcer
                    .announce(format!("Opened {}, and left out {others}.", base_name(file)));
            }
            Ok(true) => {}
            Err(refusal) if all.len() == 1 && !is_env_file(&text) => {
                self.opening.refuse(&file.name(), &refusal, &text)
            }
            _ => self.import(all),
        }
    }

    /// Gives `false` for text that is to be imported instead.
    fn open_program(self, text: &str, file: Option<OpenedFile>) -> Result<bool, Refusal> {
        let has_key = |key| text.lines().any(|line| line.starts_with(key));
        let detected = if has_key("runtime:") {
            Detected::Program
        } else if text.len() > QUICK_BYTES && ["kind:", "services:"].into_iter().any(has_key) {
            return Ok(false);
        } else {
            detect(text)
        };
        match detected {
            Detected::Importable(_) | Detected::Recording => Ok(false),
            Detected::Program => self.opening.open_text(text, file).map(|()| true),
            Detected::Unusable(cause) => Err(cause),
        }
    }
}

/// The only file, or the program among its stacks' settings and the rest of its folder.
fn alone(files: &[(File, Vec<u8>)]) -> Option<&(File, Vec<u8>)> {
    let may_be_program = |file: &File| match is_of_folder(file) {
        true => {
            has_extension(file, &["yaml", "yml"])
                && !base_name(file).starts_with('.')
                && !is_stack_settings(file)
        }
        false => files.len() == 1 || !is_stack_settings(file),
    };
    let mut rest = files.iter().filter(|(file, _)| may_be_program(file));
    rest.next().filter(|_| rest.next().is_none())
}

fn is_stack_settings(file: &File) -> bool {
    let name = base_name(file);
    name.starts_with("Pulumi.") && name.matches('.').count() > 1
}
