//! Imports. The report stays here, since it may have a row for each of half a million fields, and
//! the page asks for those that it shows.

use stackform_core::{
    Catalog, Design, Policy,
    import::{self, Detected, Entry, Format, Portability, Report, Request, Source, Support},
    platforms::IMPORT,
    recording::is_recording,
};
use stackform_messages::{
    ImportChoices, ImportRefusal, ImportSummary, REPORT_FILTERS, ReportFilter, ReportPage,
    ReportRow,
};
use stackform_yaml::{Encoding, IndexSet};
use wasm_bindgen::prelude::*;

use crate::{Engine, Progress, calls::jobs, folder::Folder};

jobs! {
    run:
    "beginImport" => begin_import(optional),
    "wantsSource" => wants_source(text),
    "addSource" => add_source(text, bytes, flag),
    "importNeeds" => import_needs(text),
    "runImport" => run_import(text, progress),
    "reportRows" => report_rows(count, text, count),
    "reportText" => report_text(),
    "reportJson" => report_json(),
    "useReport" => use_report(text),
}

/// The import in hand.
#[derive(Default)]
pub(crate) struct Import {
    sources: Vec<Source>,
    /// The first file that is not text.
    unreadable: Option<ImportRefusal>,
    /// What each source that was recognised is.
    formats: Vec<&'static Format>,
    folder: Folder,
    /// The text of the host's policy.
    policy: Option<String>,
    report: Option<Report>,
}

impl Engine {
    fn begin_import(&mut self, policy: Option<String>) {
        self.import = Import { policy, ..Import::default() };
    }

    /// Whether to add a file of a dropped folder. Ask of Compose files before the others.
    fn wants_source(&mut self, name: &str) -> bool {
        self.import.folder.reads(name)
    }

    /// Gives `false` for a folder's file that is left out.
    fn add_source(&mut self, name: &str, file: &[u8], is_of_folder: bool) -> bool {
        let name = name.to_owned();
        let Import { sources, unreadable, formats, folder, .. } = &mut self.import;
        // A recording has a limit of its own.
        let text = (!is_of_folder).then(|| Encoding::of(file).decode(file).ok()).flatten();
        if let Some(text) = text.filter(|text| is_recording(text)) {
            sources.push(Source { name, text: text.into_owned() });
            return true;
        }
        let text = match stackform_yaml::decode(file) {
            Ok(text) => text,
            Err(error) if is_of_folder => {
                folder.leave_out(&name, &error.message, true);
                return false;
            }
            Err(error) => {
                let message = format!("{name}, line {}: {}", error.position.line, error.message);
                unreadable.get_or_insert(ImportRefusal { file: name, message });
                return true;
            }
        };
        let detected = import::detect(&text);
        if is_of_folder && !folder.keeps(&name, &text, &detected) {
            return false;
        }
        if let Detected::Importable(format) = detected {
            formats.push(format);
        }
        if detected.is_compose() {
            folder.note_compose(&text);
        }
        sources.push(Source { name, text });
        true
    }

    /// The providers whose catalogs the import still needs.
    fn import_needs(&mut self, options: &str) -> Result<Vec<String>, JsError> {
        let ImportChoices { request, .. } = serde_json::from_str(options)?;
        let options = self.import.request(request, &self.catalog);
        let open = Design::open(options.into.as_deref().unwrap_or(Design::BLANK), &self.catalog)?;
        let mut needed = open.with_policy(self.import.policy.as_deref()).missing_providers();
        let provider = |format: &&Format| import::provider(format, options.to.as_deref());
        needed.extend(self.catalog.lacking(self.import.formats.iter().filter_map(provider)));
        needed.sort_unstable();
        needed.dedup();
        Ok(needed)
    }

    fn run_import(&mut self, options: &str, progress: &Progress) -> Result<String, JsError> {
        let ImportChoices { request, files } = serde_json::from_str(options)?;
        let selection = self.import.folder.narrow(&mut self.import.sources, &files);
        if selection.base.is_none() && !selection.bases.is_empty() {
            let message = format!(
                "There are {} Compose projects here. Choose the one to import.",
                selection.bases.len()
            );
            self.import.unreadable = Some(ImportRefusal { file: String::new(), message });
        }
        let options = self.import.request(request, &self.catalog);
        let mut tell = progress.by_percent();
        let choices = self.import.choices(&self.catalog);
        let mut summary = ImportSummary {
            files: self.import.sources.iter().map(|source| source.name.clone()).collect(),
            bases: selection.bases,
            base: selection.base,
            variants: selection.variants,
            platforms: choices.iter().map(|target| target.platform.name.to_owned()).collect(),
            settings: self.import.settings(&options),
            ..ImportSummary::default()
        };
        if self.import.sources.is_empty() {
            let message = "The folder has no manifests or Compose files.".to_owned();
            self.import.unreadable.get_or_insert(ImportRefusal { file: String::new(), message });
        }
        for label in self.import.formats.iter().map(|format| format.label.to_owned()) {
            if !summary.formats.contains(&label) {
                summary.formats.push(label);
            }
        }
        // Reading the files comes first, and only then is the number of the other steps known.
        let files = self.import.sources.len();
        let mut step = |import::Progress { done, total }| match done.checked_sub(files) {
            Some(done @ 1..) => tell(0.3 + 0.7 * done as f64 / total.saturating_sub(files) as f64),
            _ => tell(0.3 * done as f64 / files as f64),
        };
        let imported = self.import.unreadable.clone().map_or(Ok(()), Err).and_then(|()| {
            import::run(&self.import.sources, &options, &self.catalog, &mut step)
                .map_err(|cause| ImportRefusal { message: cause.to_string(), file: cause.file })
        });
        match imported {
            Err(refused) => summary.refused = Some(refused),
            Ok(imported) => {
                summary.breaches = self.breaches(&imported)?;
                summary.repeats = imported.repeats.len();
                summary.missing_settings = imported
                    .missing_settings
                    .iter()
                    .map(|setting| setting.name.to_owned())
                    .collect();
                let import::Outcome { text, mut report, resources, .. } = imported;
                report.extend(std::mem::take(&mut self.import.folder.left_out));
                let count = |ReportFilter { shows, .. }| {
                    report.entries.iter().filter(|one| shows(one)).count()
                };
                let (counts, commands) =
                    (REPORT_FILTERS.map(count).into(), report.commands.clone());
                summary = ImportSummary { text, resources, counts, commands, ..summary };
                self.import.report = Some(report);
            }
        }
        self.import.sources = Vec::new();
        Ok(serde_json::to_string(&summary)?)
    }

    /// The first rows that a filter shows and that have every word of the query; and their number.
    fn report_rows(&self, filter: usize, query: &str, limit: usize) -> Result<String, JsError> {
        let ReportFilter { shows, .. } =
            REPORT_FILTERS.get(filter).ok_or_else(|| JsError::new("there is no such filter"))?;
        let query = query.to_lowercase();
        let is_sought = |entry: &&Entry| {
            query.is_empty() || {
                let ReportRow { place, subject, path, reason, to, .. } = ReportRow::from(*entry);
                let words = [place, subject, path, reason, to].join(" ").to_lowercase();
                query.split_whitespace().all(|word| words.contains(word))
            }
        };
        let entries = self.report()?.entries.iter().filter(|entry| shows(entry));
        let found: Vec<_> = entries.filter(is_sought).collect();
        let rows = found.iter().copied().take(limit).map(ReportRow::from).collect();
        Ok(serde_json::to_string(&ReportPage { rows, total: found.len() })?)
    }

    fn report_text(&self) -> Result<String, JsError> {
        Ok(self.report()?.to_text(true))
    }

    /// The report in a form that `useReport` takes, for the page to keep.
    fn report_json(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(self.report()?)?)
    }

    fn use_report(&mut self, json: &str) -> Result<JsValue, JsError> {
        self.import.report = Some(serde_json::from_str(json)?);
        Ok(JsValue::UNDEFINED)
    }

    fn breaches(&self, imported: &import::Outcome) -> Result<Vec<(String, String)>, JsError> {
        let Some(policy) = &self.import.policy else { return Ok(Vec::new()) };
        let design = Design::open(&imported.text, &self.catalog)?.with_policy(Some(policy));
        let added: IndexSet<&str> = imported.resources.iter().map(String::as_str).collect();
        let breaches = design.breaches().filter_map(|breach| {
            let key = added.get(&*design.program().owner(&breach.path).name)?;
            Some(((*key).to_owned(), breach.message.clone()))
        });
        Ok(breaches.collect())
    }

    fn report(&self) -> Result<&Report, JsError> {
        self.import.report.as_ref().ok_or_else(|| JsError::new("the engine was restarted"))
    }
}

impl Import {
    /// Sources that differ in their usual platform share the choice of the first that has one. A
    /// platform whose workloads the policy forbids is no choice, unless it forbids all.
    fn choices(&self, catalog: &Catalog) -> Vec<&'static Support> {
        let mut choices = self.formats.iter().map(|format| IMPORT.choices(format));
        let choices = choices.find(|choices| !choices.is_empty()).unwrap_or_default();
        let Some(policy) = self.policy.as_deref().and_then(|text| Policy::read(text, catalog).ok())
        else {
            return choices;
        };
        let is_allowed = |target: &&Support| {
            target.workload_type.is_none_or(|token| policy.allows(token, false, catalog))
        };
        let allowed: Vec<_> = choices.iter().copied().filter(is_allowed).collect();
        if allowed.is_empty() { choices } else { allowed }
    }

    /// A choice that was made for files which have since been taken out does not hold.
    fn chosen(&self, asked: Option<&str>, catalog: &Catalog) -> Option<&'static str> {
        let choices = self.choices(catalog);
        let asked = choices.iter().find(|target| Some(target.platform.name) == asked);
        Some(asked.or(choices.first())?.platform.name)
    }

    fn request(&self, request: Request, catalog: &Catalog) -> Request {
        let to = self.chosen(request.to.as_deref(), catalog);
        // Naming a platform would refuse the files that only run on another. So none is named if
        // all the files that can move are on it already.
        let stays = |format: &&Format| {
            format.portability != Portability::Translated
                || IMPORT.owner(format).map(|owner| owner.platform.name) == to
        };
        let to = to.filter(|_| !self.formats.iter().all(stays));
        Request { to: to.map(str::to_owned), ..request }
    }

    /// The settings of the platforms that the files go to.
    fn settings(&self, request: &Request) -> Vec<String> {
        let destination = |format| IMPORT.destination(format, request.to.as_deref()).ok();
        let destinations = self.formats.iter().copied().filter_map(destination);
        destinations.filter_map(|target| Some(target.setting?.name.to_owned())).collect()
    }
}
