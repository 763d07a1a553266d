//! The element's `export`.

use stackform_core::{Severity, export::Target, words::count};
use stackform_ui::prelude::*;

use super::{REMOVED, diagnostics};
use crate::{
    host::Task,
    state::State,
    workspace::generating::{self, ExportRequest},
};

/// Gives the JSON of each file's text by its path.
pub(super) fn export(state: State, language: String) -> Task {
    Box::pin(async move {
        let State { host, document, .. } = state;
        let target = language.parse::<Target>().map_err(|why| why.to_string())?;
        let host = host.try_get_value().ok_or(REMOVED)?;
        let mut errors = untrack(|| diagnostics::entries(state));
        errors.retain(|entry| entry.severity == Severity::Error);
        if let Some(first) = errors.first() {
            let (count, place) = (count(errors.len(), "error"), first.place());
            return Err(format!("The design has {count}. {place}: {}", first.message));
        }
        if document.is_recording.get_untracked() {
            return Err("A plan or a state must be imported before it is exported.".to_owned());
        }
        let (project, stack) = (document.project.get_untracked(), document.stack.get_untracked());
        let request = ExportRequest { target, resource: None, is_whole: true };
        let generated = generating::generate(host, project, stack, request).await;
        Ok(generating::files_json(&generated.map_err(|failure| failure.to_string())?))
    })
}
