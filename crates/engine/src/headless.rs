//! The npm package's headless entry. embed/headless/api.ts is the other side.

use std::borrow::Cow;

use serde::Serialize;
use stackform_core::{
    Companions, Design, Project, Severity,
    export::{self, Target},
    import::{
        self, Detected, Options, Source,
        recording::{Purpose, Recording},
    },
    platforms::IMPORT,
    recording::is_recording,
    report::{self, Entry},
    words,
};
use stackform_messages::CompanionTexts;
use stackform_yaml::{Document, Edit, Path};
use wasm_bindgen::prelude::*;

use crate::{Engine, calls::jobs};

jobs! {
    check:
    "checkText" => check_text(text, text, optional),
    "editText" => edit_text(text, text, optional),
}

jobs! {
    export:
    "exportText" => export_text(text, text, optional, text, optional),
}

jobs! {
    import:
    "importTexts" => import_texts(text, text),
}

/// Why a job has no result.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Halt {
    /// Ask again once these providers' bundles have been added.
    Needs(Vec<String>),
    Refused {
        message: String,
        diagnostics: Vec<Entry>,
    },
}

impl<Cause: std::fmt::Display> From<Cause> for Halt {
    fn from(cause: Cause) -> Self {
        Self::Refused { message: cause.to_string(), diagnostics: Vec::new() }
    }
}

/// A refusal's message lists this many errors. Its diagnostics are all there.
const MAX_LISTED: usize = 10;

impl Engine {
    fn check_text(
        &self,
        text: &str,
        companions: &str,
        policy: Option<String>,
    ) -> Result<String, JsError> {
        answer(|| {
            Ok(match self.judged(text, companions, policy.as_deref())? {
                Ok(project) => report::project_entries(&project),
                Err(unreadable) => unreadable,
            })
        })
    }

    fn export_text(
        &self,
        text: &str,
        companions: &str,
        policy: Option<String>,
        target: &str,
        stack: Option<String>,
    ) -> Result<String, JsError> {
        answer(|| {
            let target: Target = target.parse()?;
            let source = self.judged(text, companions, policy.as_deref())?.map_err(not_exported)?;
            if source.recording().is_some() {
                return Err("Import a plan or a state, and export the design that it gives.".into());
            }
            if let Some(name) = stack.as_deref().filter(|name| source.stack(name).is_none()) {
                return Err(
                    format!("There is no stack {} among the stacks.", words::quoted(name)).into()
                );
            }
            let entries = report::project_entries(&source);
            if entries.iter().any(|entry| entry.severity == Severity::Error) {
                return Err(not_exported(entries));
            }
            let project = match target.is_manifest() {
                true => export::project(source.design_in(stack.as_deref()), target),
                false => export::whole_project(&source, target),
            };
            let project = project.map_err(|refusals| {
                let lines = refusals.iter().map(|one| format!("\n{}: {}", one.path, one.reason));
                format!("Nothing was exported as {}.{}", target.label(), String::from_iter(lines))
            })?;
            Ok(project.files)
        })
    }

    fn import_texts(&self, sources: &str, options: &str) -> Result<String, JsError> {
        answer(|| {
            let sources: Vec<Source> = serde_json::from_str(sources)?;
            let options: Options = serde_json::from_str(options)?;
            let providers =
                sources.iter().filter_map(|source| match import::detect(&source.text) {
                    Detected::Importable(format) => {
                        import::provider(format, options.to.map(import::Platform::name))
                    }
                    _ => None,
                });
            needing(self.catalog.lacking(providers))?;
            let imported = import::import(&sources, &options, &self.catalog, &mut |_| {})?;
            // Only the result tells which pieces its types are in.
            needing(Design::open(&imported.text, &self.catalog)?.missing_providers())?;
            Ok(imported)
        })
    }

    /// With no value, removes what is there.
    fn edit_text(&self, text: &str, path: &str, value: Option<String>) -> Result<String, JsError> {
        answer(|| {
            let place: Path =
                path.parse().map_err(|cause| format!("\"{path}\" is not a path: {cause}."))?;
            let edit = match value {
                Some(value) => Edit::set(&place, value.parse::<stackform_yaml::Value>()?),
                None => Edit::unset(&place),
            };
            let document = Document::parse(text)
                .map_err(|error| stackform_core::secrets::syntax_refusal(&error))?;
            Ok(document.apply(&[edit])?.text().to_owned())
        })
    }
}

impl Engine {
    /// The project, or the diagnostics of a text that is none. A policy that cannot be used stops the job.
    fn judged(
        &self,
        text: &str,
        companions: &str,
        policy: Option<&str>,
    ) -> Result<Result<Project, Vec<Entry>>, Halt> {
        let mut companions =
            serde_json::from_str::<CompanionTexts>(companions)?.read(&self.catalog)?;
        let whole = |design: Design| needing(design.missing_providers()).map(|()| design);
        let blank = whole(Design::open(Design::BLANK, &self.catalog)?.with_policy(policy))?;
        if let Some(fault) = blank.policy().and_then(|policy| policy.fault()) {
            return Err(format!("The policy cannot be used. {fault}").into());
        }
        let mut text = Cow::Borrowed(text);
        if is_recording(&text) {
            let recording = Recording::read("recording.json", &text)?;
            needing(self.catalog.lacking(recording.tokens()))?;
            let transcript = recording.transcript(Purpose::Judging, &self.catalog, IMPORT)?;
            let recording = Some(transcript.provenance.into());
            (text, companions) =
                (transcript.text.into(), Companions { recording, ..Companions::default() });
        }
        let blank = Project::new(&blank, []).with(&blank, &companions);
        match blank.design().diagnose(&text) {
            Ok(design) => Ok(Ok(blank.with_design(&whole(design)?))),
            Err(partial) => match partial.missing_providers() {
                [] => Ok(Err(report::partial_entries(&partial, None))),
                missing => Err(Halt::Needs(missing.to_vec())),
            },
        }
    }
}

fn needing(catalogs: Vec<String>) -> Result<(), Halt> {
    if catalogs.is_empty() { Ok(()) } else { Err(Halt::Needs(catalogs)) }
}

fn not_exported(diagnostics: Vec<Entry>) -> Halt {
    let errors = diagnostics.iter().filter(|entry| entry.severity == Severity::Error);
    let lines = errors.take(MAX_LISTED).map(|one| format!("\n{}: {}", one.place(), one.message));
    let message =
        format!("Nothing was exported, as the design has errors.{}", String::from_iter(lines));
    Halt::Refused { message, diagnostics }
}

fn answer<T: Serialize>(job: impl FnOnce() -> Result<T, Halt>) -> Result<String, JsError> {
    Ok(match job() {
        Ok(done) => format!("{{\"done\":{}}}", serde_json::to_string(&done)?),
        Err(halt) => serde_json::to_string(&halt)?,
    })
}
