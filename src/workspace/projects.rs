//! Opening more than one file: a project's folder, or what Pulumi recorded of a program.

use std::sync::Arc;

use stackform_core::{
    Companions, Refusal, Stack,
    folder::{self, Layout},
    recording::Provenance,
    secrets::syntax_refusal,
    words,
};
use stackform_ui::{prelude::*, task::spawn_local};
use stackform_yaml::{Document, Encoding};
use web_sys::File;

use super::{
    files::{base_name, has_extension, is_of_folder, path_in_folder},
    opening::Opening,
};
use crate::{
    job::Job,
    state::{OpenedFile, Version},
};

type Read = (File, Vec<u8>);

/// The path of the file that is at fault, and why.
type Refused = (String, Refusal);

impl Opening {
    /// Whether the files are a project, which has then been opened or refused.
    pub(super) fn open_project(self, files: &[Read]) -> Result<bool, String> {
        let names: Vec<_> = files.iter().map(|(file, _)| path_in_folder(file)).collect();
        let paths: Vec<_> = names.iter().map(String::as_str).collect();
        let project_files = folder::project_files(&paths);
        let Some(project_file) = project_files.first() else { return Ok(false) };
        // Manifests above it are what the folder is about.
        let is_above = |((file, _), path): (&Read, &&str)| {
            path.matches('/').count() < project_file.matches('/').count()
                && has_extension(file, &["yaml", "yml"])
                && !base_name(file).starts_with('.')
        };
        if files.iter().zip(&paths).any(is_above) {
            return Ok(false);
        }
        if project_files.len() > 1 {
            let some = words::join_and(project_files.iter().take(3).copied());
            return Err(format!(
                "The folder holds several projects, such as {some}. Open one of them."
            ));
        }
        let find = |path: &str| files.get(paths.iter().position(|own| *own == path)?);
        let text = |path: &str| stackform_yaml::decode(&find(path)?.1).ok();
        let layout = Layout::find(project_file, &paths, &text);
        let used = |one: &Layout| 1 + one.project_file.iter().count() + one.stacks.len();
        let is_loose = files.iter().all(|(file, _)| !is_of_folder(file));
        if is_loose
            && (files.len() == 1 || layout.as_ref().is_ok_and(|one| used(one) < files.len()))
        {
            return Ok(false);
        }
        let layout = layout.map_err(|refusal| ((*project_file).to_owned(), refusal));
        if let Err((path, refusal)) = layout.and_then(|layout| self.open_layout(layout, &find)) {
            self.refuse(&path, &refusal, "");
        }
        Ok(true)
    }

    fn open_layout<'f>(
        self,
        layout: Layout,
        find: &dyn Fn(&str) -> Option<&'f Read>,
    ) -> Result<(), Refused> {
        let mut opened = Vec::new();
        let mut read = |path: &str| {
            let Some((file, bytes)) = find(path) else { return Ok(String::new()) };
            opened.push(OpenedFile::new(file.clone(), path.to_owned(), Encoding::of(bytes)));
            stackform_yaml::decode(bytes).map_err(|error| (path.to_owned(), syntax_refusal(&error)))
        };
        let (text, mut companions) = (read(&layout.program)?.into(), Companions::default());
        if let Some(path) = &layout.project_file {
            let parsed = Document::parse_first(&read(path)?);
            companions.project_file =
                Some(parsed.map_err(|error| (path.clone(), syntax_refusal(&error)))?);
        }
        let mut stacks = layout.stacks.clone();
        stacks.sort();
        for (name, path) in &stacks {
            let stack = Stack::read(name, &read(path)?, &self.catalog.read_untracked());
            companions.stacks.push(Arc::new(stack));
        }
        let program = layout.program.clone();
        let opening = self.open_files(Version { text, companions }, opened, Some(layout));
        opening.map_err(|refusal| (program, refusal))
    }

    /// The engine reads it, as it may be far larger than a design.
    pub(super) fn open_recording(self, file: File) {
        let job =
            Job::start(&self.host.read_value(), "transcribe", vec![file.clone().into()], None);
        spawn_local(async move {
            let read = job.json::<(Arc<str>, Provenance)>().await;
            if self.catalog.is_disposed() {
                return;
            }
            let read = read.map_err(|message| Refusal { line: 1, column: 1, message });
            let opening = read.and_then(|(text, provenance)| {
                let companions =
                    Companions { recording: Some(provenance.into()), ..Companions::default() };
                let opened = OpenedFile::new(file.clone(), file.name(), Encoding::Utf8);
                self.open_files(Version { text, companions }, vec![opened], None)
            });
            if let Err(refusal) = opening {
                self.refuse(&file.name(), &refusal, "");
            }
        });
    }
}
