//! Imports other tools' files. The design changes only once the user has seen the report.

mod project;
mod report;

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use stackform_core::{
    Policy,
    import::{Request, Setting, Support},
    platforms::IMPORT,
    words,
    words::count as counted,
};
use stackform_messages::{FileChoices, ImportChoices, ImportRefusal, ImportSummary};
use stackform_ui::{
    Dialog, Glyph, Icon,
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};
use wasm_bindgen::JsValue;
use web_sys::File;

use super::{cancel_button, problem_notice, progress_bar};
use crate::{
    host::{self, HostHandle},
    job::Job,
    state::{
        Announcer, Baseline, ImportReport, OpenDocument, use_announcer, use_baseline, use_document,
        use_host,
    },
    workspace::{
        Commands, Files, Focus, Layout, Opening, Receiving, is_of_folder, use_commands, use_focus,
        use_layout, use_modals, use_opening, use_receiving,
    },
};

const MAX_BREACHES: usize = 50;

/// What was typed for each setting, by its name.
type Settings = BTreeMap<String, String>;

/// What the user has chosen, and what that comes to.
#[derive(Clone, Copy)]
struct Import {
    host: HostHandle,
    document: OpenDocument,
    baseline: Baseline,
    announcer: Announcer,
    layout: Layout,
    focus: Focus,
    commands: Commands,
    opening: Opening,
    receiving: Receiving,
    files: RwSignal<Files>,
    file_choices: RwSignal<FileChoices>,
    to: RwSignal<Option<&'static str>>,
    settings: RwSignal<Settings>,
    adds: RwSignal<bool>,
    /// The last one stays in place while the next is worked out.
    summary: RwSignal<ImportSummary>,
    is_running: RwSignal<bool>,
    share: RwSignal<Option<f64>>,
}

/// `files` may be added to while it is open.
pub fn dialog(files: ArcRwSignal<Files>) -> AnyView {
    let modals = use_modals();
    let import = Import::new(files.into());
    Effect::new(move |last_settings| import.run(last_settings));
    let has_files = Memo::new(move |_| !import.files.read().is_empty());
    let has_report = Memo::new(move |_| !import.summary.read().counts.is_empty());
    let is_ready = move || has_report.get() && !import.is_running.get();
    let has_resources = move || !import.summary.read().resources.is_empty();
    let refusal = Signal::derive(move || Some(import.summary.read().refused.clone()?.message));
    let culprit = move || {
        let file = import.summary.read().refused.clone()?.file;
        (!file.is_empty() && import.files.read().len() > 1).then(|| {
            let label = format!("Go on without {file}");
            view! { <p><button type="button" class="button small" on:click=move |_| import.remove(&file)>{label}</button></p> }
        })
    };
    let action = move || {
        let verb = if import.adds.get() { "Add" } else { "Import" };
        match import.summary.read().resources.len() {
            0 => verb.to_owned(),
            count => format!("{verb} {}", counted(count, "resource")),
        }
    };
    view! {
        <Dialog title="Import" wide=true on_close=move || modals.close()>
            <div class="dialog-body import" aria-busy=move || import.is_running.get().to_string()>
                <p hidden=has_files>{introduction()}</p>
                {import.file_list()}
                {project::view(import)}
                <div class="import-choices" hidden=move || !has_files.get()>{import.choices()}</div>
                {move || (import.is_running.get() && !has_report.get()).then(|| progress_bar("Importing".to_owned(), import.share))}
                {problem_notice(refusal)}
                {culprit}
                {move || import.breaches()}
                {move || has_report.get().then(|| report::view(import))}
            </div>
            <div class="dialog-actions">
                {cancel_button(false)}
                {report::save_button(Signal::derive(is_ready))}
                <button type="button" class="button primary" disabled=move || !is_ready() || !has_resources() on:click=move |_| import.finish()>
                    {action}
                </button>
            </div>
        </Dialog>
    }
}

/// The report of the import that the open design came from.
pub fn past_report() -> AnyView {
    let host = use_host();
    let baseline = use_baseline();
    let modals = use_modals();
    let import = Import::new(RwSignal::new(Files::new(Vec::new())));
    if let Some(past) = &baseline.origin.read_untracked().import {
        import.summary.set(serde_json::from_str(&past.summary).unwrap_or_default());
        // Jobs run in order, so the rows that are asked for next are of this report.
        Job::start(&host.read_value(), "useReport", vec![(&past.rows).into()], None);
    }
    view! {
        <Dialog title="Import report" wide=true on_close=move || modals.close()>
            <div class="dialog-body import">{report::view(import)}</div>
            <div class="dialog-actions">
                {report::save_button(Signal::stored(true))}
                <button type="button" class="button primary" data-autofocus on:click=move |_| modals.close()>
                    "Done"
                </button>
            </div>
        </Dialog>
    }
}

impl Import {
    fn new(files: RwSignal<Files>) -> Self {
        Self {
            host: use_host(),
            document: use_document(),
            baseline: use_baseline(),
            announcer: use_announcer(),
            layout: use_layout(),
            focus: use_focus(),
            commands: use_commands(),
            opening: use_opening(),
            receiving: use_receiving(),
            files,
            file_choices: RwSignal::default(),
            to: RwSignal::new(None),
            settings: RwSignal::default(),
            adds: RwSignal::new(false),
            summary: RwSignal::default(),
            is_running: RwSignal::new(false),
            share: RwSignal::new(None),
        }
    }

    /// Runs in an effect, which keeps the settings for it. The next run, or the closing of the dialog,
    /// ends this one.
    fn run(self, last_settings: Option<Settings>) -> Settings {
        let (files, document) = (self.files.get().take(), self.document);
        let settings = self.settings.get();
        let is_typing = last_settings.is_some_and(|last| last != settings);
        let request = Request {
            to: self.to.get().map(str::to_owned),
            settings: settings.clone(),
            into: self.adds.get().then(|| document.design.read_untracked().text().to_owned()),
        };
        self.is_running.set(!files.is_empty());
        self.share.set(None);
        if files.is_empty() {
            self.summary.set(ImportSummary::default());
            return settings;
        }
        let choices = ImportChoices { request, files: self.file_choices.get() };
        let options = serde_json::to_string(&choices).unwrap_or_default();
        let policy = document.design.read_untracked().policy().map(Policy::text).map(JsValue::from);
        spawn_local_scoped_with_cancellation(async move {
            host::pause(if is_typing { 300 } else { 0 }).await;
            let arguments =
                vec![JsValue::from(files), options.into(), policy.unwrap_or(JsValue::UNDEFINED)];
            let job = Job::start(&self.host.get_value(), "import", arguments, Some(self.share));
            job.cancel_on_cleanup();
            self.summary.set(job.json().await.unwrap_or_else(|reason| {
                let message = format!("Nothing was imported: {}.", reason.trim_end_matches('.'));
                let refused = Some(ImportRefusal { file: String::new(), message });
                ImportSummary { refused, ..ImportSummary::default() }
            }));
            self.is_running.set(false);
        });
        settings
    }

    /// The engine forgets the report with its next import, so the design is given a copy.
    fn finish(self) {
        let job = Job::start(&self.host.read_value(), "reportJson", Vec::new(), None);
        spawn_local(async move {
            let rows = job.outcome().await.ok().and_then(|rows| rows.as_string());
            // The dialog may have been closed, or its choices changed.
            if self.is_running.try_get_untracked() == Some(false) {
                self.take_result(rows);
            }
        });
    }

    fn take_result(self, rows: Option<String>) {
        let mut summary = self.summary.get_untracked();
        // The report is kept without a second copy of the design.
        let text = std::mem::take(&mut summary.text);
        let resources = summary.resources.clone();
        let summary = serde_json::to_string(&summary).ok();
        let report =
            summary.zip(rows).map(|(summary, rows)| Arc::new(ImportReport { summary, rows }));
        if self.adds.get_untracked() {
            let count = counted(resources.len(), "resource");
            self.commands.extend(&text, resources.first().map(String::as_str));
            self.baseline.origin.write().import = report;
            self.announcer.announce(format!("Added {count}. Undo takes them out again."));
        } else {
            self.opening.start_imported(&text, report);
        }
    }

    fn breaches(self) -> Option<AnyView> {
        let breaches = &self.summary.read().breaches;
        let item = |(key, message): &(String, String)| {
            view! { <li><strong>{key.clone()}</strong>": "{message.clone()}</li> }
        };
        let lead = match breaches.len() {
            0 => return None,
            1 => "1 breach of your platform team's policy. Export waits until you have fixed it."
                .to_owned(),
            count => format!(
                "{count} breaches of your platform team's policy. Export waits until you have fixed them."
            ),
        };
        let notice = view! {
            <div class="notice import-breaches" data-tone="error" role="group" aria-label="Policy" tabindex="0">
                <Icon glyph=Glyph::Lock />
                <div>
                    <p>{lead}</p>
                    <ul>{breaches.iter().take(MAX_BREACHES).map(item).collect_view()}</ul>
                </div>
            </div>
        };
        Some(notice.into_any())
    }

    /// Each file's name, and the same without the folder that all are in. Those of a folder's files
    /// that are left out are in the report instead.
    fn names(self) -> Vec<(String, String)> {
        let (files, summary) = (self.files.read(), self.summary.read());
        let imported: HashSet<_> = summary.files.iter().collect();
        let is_used = |file: &&File| !is_of_folder(file) || imported.contains(&file.name());
        let names: Vec<String> = files.iter().filter(is_used).map(File::name).collect();
        let folder = names.first().and_then(|name| name.split_inclusive('/').next());
        let is_shared = |folder: &&str| {
            folder.ends_with('/') && names.iter().all(|name| name.starts_with(folder))
        };
        let folder = folder.filter(is_shared).unwrap_or_default();
        names
            .iter()
            .map(|name| (name.clone(), name.strip_prefix(folder).unwrap_or(name).to_owned()))
            .collect()
    }

    fn remove(self, name: &str) {
        let mut choices = self.file_choices.write();
        // A variant goes back among those that can be merged.
        if choices.merged.iter().any(|own| own == name) {
            choices.merged.retain(|own| own != name);
        } else {
            choices.dismissed.retain(|own| own != name);
            choices.dismissed.push(name.to_owned());
            self.files.write().retain(|file| file.name() != name);
        }
        self.focus.soon("dialog [data-autofocus]");
    }

    fn file_list(self) -> AnyView {
        let names = Memo::new(move |_| self.names());
        let chip = move |(name, text): (String, String)| {
            let label = format!("Remove {text}");
            view! {
                <li>
                    <span class="truncate">{text}</span>
                    <button type="button" class="button ghost small icon-only" aria-label=label on:click=move |_| self.remove(&name)>
                        <Icon glyph=Glyph::Close />
                    </button>
                </li>
            }
        };
        view! {
            <div class="import-files">
                <ul aria-label="Files">
                    <For each=move || names.get() key=Clone::clone children=chip />
                </ul>
                <button type="button" class="button" data-autofocus on:click=move |_| self.receiving.pick_file()>
                    <Icon glyph=Glyph::Plus />
                    {move || if self.files.read().is_empty() { "Choose files…" } else { "Add files…" }}
                </button>
            </div>
        }
    }

    fn choices(self) -> AnyView {
        let platform = move |target: &'static Support| {
            let name = target.platform.name;
            let is_offered =
                move |name: &str| self.summary.read().platforms.iter().any(|own| own == name);
            let is_chosen = move || match self.to.get().filter(|to| is_offered(to)) {
                Some(to) => to == name,
                None => self.summary.read().platforms.first().is_some_and(|usual| usual == name),
            };
            let choose = Box::new(move || self.to.set(Some(name)));
            option(target.platform.label, Signal::derive(is_chosen), choose)
                .attr("hidden", move || !is_offered(name))
                .into_any()
        };
        let place = move |adds: bool, label| {
            option(
                label,
                Signal::derive(move || self.adds.get() == adds),
                Box::new(move || self.adds.set(adds)),
            )
        };
        let can_add = self.layout.started.get_untracked() && !self.document.locked.get_untracked();
        view! {
            <div class="dialog-field" hidden=move || self.summary.read().platforms.is_empty()>
                <span id="import-platform">"Run on"</span>
                <div class="view-choice" role="group" aria-labelledby="import-platform">
                    {IMPORT.targets().map(platform).collect_view()}
                </div>
            </div>
            <div class="dialog-field" hidden=!can_add>
                <span id="import-place">"Put it in"</span>
                <div class="view-choice" role="group" aria-labelledby="import-place">
                    {place(false, "A new design")}
                    {place(true, "The open design")}
                </div>
            </div>
            {IMPORT.settings().map(|setting| self.setting_box(setting)).collect_view()}
        }
    }

    fn setting_box(self, setting: &'static Setting) -> AnyView {
        let name = setting.name;
        // Once it has been asked for, the box stays, though a value in it ends the need.
        let is_shown = Memo::new(move |was_shown| {
            let summary = self.summary.read();
            let is_missing = summary.missing_settings.iter().any(|own| own == name);
            let applies = summary.settings.iter().any(|own| own == name);
            is_missing || was_shown == Some(&true) && applies
        });
        let set = move |event| {
            let value = event_target_value(&event).trim().to_owned();
            self.settings.write().insert(name.to_owned(), value);
        };
        view! {
            <label class="dialog-field import-setting" hidden=move || !is_shown.get()>
                <span>{setting.label}<span class="muted">" (the files name none)"</span></span>
                <input
                    class="input"
                    placeholder="Leave empty to set it by config"
                    autocomplete="off"
                    spellcheck="false"
                    on:input=set
                />
            </label>
        }
    }
}

fn introduction() -> String {
    format!(
        "Choose, drop or paste {}. Add the .env files that a Compose file reads. You will see what \
        becomes of each field before anything changes.",
        words::join_or(IMPORT.formats().map(|format| format.noun))
    )
}

fn option(label: &'static str, is_chosen: Signal<bool>, choose: Box<dyn Fn()>) -> AnyView {
    view! {
        <button type="button" aria-pressed=move || is_chosen.get().to_string() on:click=move |_| choose()>{label}</button>
    }
}
