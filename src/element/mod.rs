//! The module's side of `<stackform-designer>`.

mod diagnostics;
mod secrets;

use std::any::Any;

use js_sys::Promise;
use stackform_core::{
    Companions, Severity, export::Target, report::Entry, words::count as counted,
};
use stackform_messages::CompanionTexts;
use stackform_ui::prelude::*;
use stackform_yaml::Path;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::HtmlElement;

use crate::{
    host::Host,
    shell::Frame,
    state::{CheckState, Load, Origin, State, Version},
    workspace::{
        Workspace,
        generating::{self, ExportRequest},
    },
};

/// A mounted designer. Dropping it unmounts it.
#[wasm_bindgen]
pub struct App {
    _view: Box<dyn Any>,
    owner: Owner,
    state: State,
    workspace: Workspace,
}

#[wasm_bindgen]
pub fn mount(parent: HtmlElement, host: Host) -> Result<App, JsError> {
    let owner = Owner::new();
    owner.clone().with(|| {
        let state = State::provide(LocalValue::new_local(host))
            .map_err(|refusal| JsError::new(&refusal.message))?;
        let workspace = Workspace::provide(&state);
        let State { checks, host, .. } = state;
        let view = mount_to(parent, Frame);
        // Effects need the executor, which mounting starts.
        Effect::new(move || checks.partial.complete());
        Effect::new(move || {
            checks.state.track();
            checks.partial.is_pending.track();
            host.read_value().status_changed();
        });
        Ok(App { _view: Box::new(view), owner, state, workspace })
    })
}

#[wasm_bindgen]
impl App {
    /// `companions` is the JSON of a pair: those of the text, and those of the baseline.
    pub fn load(
        &self,
        text: &str,
        baseline: &str,
        file_name: Option<String>,
        last_good: Option<String>,
        companions: &str,
    ) -> Result<(), JsError> {
        let [now, then]: [CompanionTexts; 2] = serde_json::from_str(companions)?;
        let version = Version { text: text.into(), companions: self.read(&now)? };
        let opened = Version { text: baseline.into(), companions: self.read(&then)? };
        let origin = Origin { file_name: file_name.map(Into::into), opened, ..Origin::default() };
        self.state.loading.load(&version, last_good.as_deref(), origin);
        self.workspace.opening.begin(text);
        if let (CheckState::Refused(refusal), false) =
            (self.state.checks.state.get_untracked(), text.is_empty())
        {
            self.state.host.read_value().failed(&refusal.to_string());
        }
        Ok(())
    }

    /// The JSON of those of the text.
    pub fn companions(&self) -> String {
        to_json(&self.state.document.project.read_untracked().companions())
    }

    #[wasm_bindgen(js_name = baselineCompanions)]
    pub fn baseline_companions(&self) -> String {
        to_json(&self.workspace.saving.on_disk().companions)
    }

    /// Takes the JSON of companions, of which only the stacks count.
    #[wasm_bindgen(js_name = setStacks)]
    pub fn set_stacks(&self, companions: &str) -> Result<(), JsError> {
        self.state.loading.set_stacks(self.read(&serde_json::from_str(companions)?)?.stacks);
        Ok(())
    }

    #[wasm_bindgen(js_name = setTakesStacks)]
    pub fn set_takes_stacks(&self, takes_stacks: bool) {
        self.state.settings.takes_stacks.set(takes_stacks);
    }

    /// Like `load`, but the screen stays where it is. It does nothing, and gives `false`, unless
    /// the text is a version of the open design.
    pub fn amend(&self, text: &str) -> bool {
        let is_done =
            self.workspace.layout.started.get_untracked() && self.state.loading.amend(text);
        if is_done {
            self.workspace.modals.close();
        }
        is_done
    }

    #[wasm_bindgen(js_name = setReadonly)]
    pub fn set_readonly(&self, readonly: bool) {
        self.state.document.readonly.set(readonly);
        if readonly {
            self.workspace.modals.close();
        }
    }

    #[wasm_bindgen(js_name = setPolicy)]
    pub fn set_policy(&self, text: Option<String>) {
        self.state.editing.set_policy(text.as_deref());
        self.workspace.navigation.redraw_form();
    }

    #[wasm_bindgen(js_name = setStarters)]
    pub fn set_starters(&self, json: Option<String>) {
        self.state.settings.starters.set(json);
    }

    #[wasm_bindgen(js_name = setSuggests)]
    pub fn set_suggests(&self, suggests: bool) {
        self.state.settings.suggests.set(suggests);
        self.workspace.navigation.redraw_form();
    }

    #[wasm_bindgen(js_name = setFault)]
    pub fn set_fault(&self, message: Option<String>) {
        self.state.settings.fault.set(message);
    }

    pub fn text(&self) -> JsValue {
        untrack(|| self.state.document.with_text(JsValue::from_str))
    }

    /// A draft that is restored has no way to its file, so it is given what was last written there.
    pub fn baseline(&self) -> JsValue {
        JsValue::from_str(&self.workspace.saving.on_disk().text)
    }

    #[wasm_bindgen(js_name = fileName)]
    pub fn file_name(&self) -> Option<String> {
        self.state.baseline.origin.read_untracked().file_name.as_deref().map(str::to_owned)
    }

    pub fn name(&self) -> String {
        if !self.workspace.layout.started.get_untracked() {
            return String::new();
        }
        untrack(|| self.state.document.project_name())
    }

    pub fn diagnostics(&self) -> String {
        serde_json::to_string(&self.entries()).unwrap_or_default()
    }

    pub fn coverage(&self) -> String {
        serde_json::to_string(&self.state.checks.coverage.get_untracked()).unwrap_or_default()
    }

    pub fn loading(&self) -> bool {
        untrack(|| self.state.checks.is_pending())
    }

    pub fn loaded(&self) -> Promise {
        let checks = self.state.checks;
        self.once(move || !checks.is_pending())
    }

    pub fn export(&self, language: &str) -> Result<Promise, JsError> {
        let target: Target = language.parse()?;
        let mut errors = self.entries();
        errors.retain(|entry| entry.severity == Severity::Error);
        if let Some(first) = errors.first() {
            let (count, place, message) =
                (counted(errors.len(), "error"), first.place(), &first.message);
            return Err(JsError::new(&format!("The design has {count}. {place}: {message}")));
        }
        let State { host, document, .. } = self.state;
        if document.is_recording.get_untracked() {
            return Err(JsError::new("A plan or a state must be imported before it is exported."));
        }
        let (host, project) = (host.get_value(), document.project.get_untracked());
        let stack = document.stack.get_untracked();
        Ok(future_to_promise(async move {
            let request = ExportRequest { target, resource: None, is_whole: true };
            let generated = generating::generate(host, project, stack, request).await;
            let generated = generated.map_err(|failure| JsError::new(&failure.to_string()))?;
            Ok(generating::files_json(&generated).into())
        }))
    }

    #[wasm_bindgen(js_name = addSchema)]
    pub fn add_schema(&self, schema: &web_sys::Blob) -> Promise {
        let adding = self.state.catalogs.add_schema(schema);
        future_to_promise(async move { Ok(adding.await.map_err(|why| JsError::new(&why))?.into()) })
    }

    #[wasm_bindgen(js_name = removeSchema)]
    pub fn remove_schema(&self, name: &str) {
        self.state.catalogs.remove_schema(name);
    }

    pub fn announce(&self, message: String) {
        self.state.announcer.announce(message);
    }

    pub fn secrets(&self, screening: &str) -> Result<Promise, JsError> {
        let screening: secrets::Screening = serde_json::from_str(screening)?;
        let catalogs = self.state.catalogs;
        let companions = self.read(&screening.companions)?;
        let project =
            self.state.document.project.with_untracked(|own| own.with(own.design(), &companions));
        let open = project.design().clone();
        let read =
            |text: &str| if open.text() == text { Ok(open.clone()) } else { open.with_text(text) };
        let earlier = screening.last_good.as_deref().and_then(|text| read(text).ok());
        let read = read(&screening.text);
        // The text may use providers that the open design does not.
        let loaded = read.clone().ok().or(earlier.clone()).and_then(|design| {
            catalogs.fetch_for(&design);
            let is_ready = move || catalogs.awaited_by(&design) != Some(Load::Pending);
            (!untrack(&is_ready)).then(|| self.once(is_ready))
        });
        Ok(future_to_promise(async move {
            if let Some(loaded) = loaded {
                JsFuture::from(loaded).await?;
            }
            if catalogs.loaded.is_disposed() {
                return Err(JsError::new("the designer was removed").into());
            }
            Ok(secrets::report(catalogs, &screening, &project, read, earlier).into())
        }))
    }

    pub fn reveal(&self, path: &str) -> Result<Promise, JsError> {
        let path = path
            .parse::<Path>()
            .map_err(|cause| JsError::new(&format!("\"{path}\" is not a path: {cause}.")))?;
        if !self.workspace.layout.started.get_untracked() {
            return Err(JsError::new("No design is open."));
        }
        self.workspace.navigation.go_to(&path);
        let reveal = self.state.selection.reveal;
        Ok(self.once(move || reveal.read().is_none()))
    }
}

fn to_json(companions: &Companions) -> String {
    serde_json::to_string(&CompanionTexts::from(companions)).unwrap_or_default()
}

impl App {
    fn read(&self, texts: &CompanionTexts) -> Result<Companions, JsError> {
        texts.read(&self.state.catalogs.loaded.read_untracked()).map_err(|why| JsError::new(&why))
    }

    fn entries(&self) -> Vec<Entry> {
        untrack(|| diagnostics::entries(self.state.document, self.state.checks))
    }

    /// Resolves when the condition first holds.
    fn once(&self, holds: impl Fn() -> bool + Clone + 'static) -> Promise {
        Promise::new(&mut |resolve, _| {
            let holds = holds.clone();
            let wait = move || holds().then(|| resolve.call0(&JsValue::NULL)).is_some();
            // A run that reads no signal is the effect's last.
            self.owner.with(|| Effect::new(move |done: Option<bool>| done == Some(true) || wait()));
        })
    }
}
