//! The module's side of `<stackform-designer>`.

mod diagnostics;
mod exporting;
mod secrets;
mod waits;

use std::any::Any;

use js_sys::Promise;
use stackform_core::{Companions, Refusal, report::Entry};
use stackform_messages::CompanionTexts;
use stackform_ui::{prelude::*, task::spawn_local};
use stackform_yaml::Path;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use self::waits::Waits;
use crate::{
    host::{Host, Task, promise},
    lazy::part,
    shell::Frame,
    state::{CheckState, Checks, Origin, PolicyState, State, Version},
    workspace::Workspace,
};

/// A mounted designer. Dropping it unmounts it.
#[wasm_bindgen]
pub struct App {
    _view: Box<dyn Any>,
    _owner: Owner,
    waits: Waits,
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
        let State { checks, host, catalogs, .. } = state;
        let view = mount_to(parent, Frame);
        // Effects need the executor, which mounting starts.
        Effect::new(move || checks.partial.complete());
        let wants_rules = Memo::new(move |_| {
            let Workspace { layout, modals, .. } = workspace;
            let is_in_use = layout.started.get()
                || modals.current.read().is_some()
                || *checks.policy.read() != PolicyState::None;
            // The form's files come first, and have the connection to themselves.
            is_in_use && checks.awaits_only_rules.get()
        });
        Effect::new(move || {
            if wants_rules.get() {
                spawn_local(async move { _ = catalogs.fetch_judges().await });
            }
        });
        Effect::new(move || {
            checks.state.track();
            checks.partial.is_pending.track();
            host.read_value().status_changed();
        });
        Ok(App { _view: Box::new(view), _owner: owner, waits: Waits::new(), state, workspace })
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
        if !text.is_empty() && refusal(self.state.checks).is_some() {
            self.report_refusal(text);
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
        self.waits.until(Box::new(move || !checks.is_pending()))
    }

    pub fn export(&self, language: String) -> Promise {
        let state = self.state;
        promise(Box::pin(async move {
            part!(exporting, fn(State, String) -> Task, exporting::export).await?(state, language)
                .await
        }))
    }

    #[wasm_bindgen(js_name = addSchema)]
    pub fn add_schema(&self, schema: &web_sys::Blob) -> Promise {
        promise(Box::pin(self.state.catalogs.add_schema(schema)))
    }

    #[wasm_bindgen(js_name = removeSchema)]
    pub fn remove_schema(&self, name: &str) {
        self.state.catalogs.remove_schema(name);
    }

    pub fn announce(&self, message: String) {
        self.state.announcer.announce(message);
    }

    pub fn secrets(&self, screening: String) -> Promise {
        let (state, waits) = (self.state, self.waits);
        promise(Box::pin(async move {
            let screen = part!(screening, secrets::Screen, secrets::screen).await?;
            state.catalogs.fetch_judges().await?;
            if state.catalogs.loaded.is_disposed() {
                return Err(REMOVED.to_owned());
            }
            screen(state, waits, screening).await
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
        Ok(self.waits.until(Box::new(move || reveal.read().is_none())))
    }
}

fn refusal(checks: Checks) -> Option<Refusal> {
    match checks.state.get_untracked() {
        CheckState::Refused(refusal) => Some(refusal),
        _ => None,
    }
}

fn to_json(companions: &Companions) -> String {
    serde_json::to_string(&CompanionTexts::from(companions)).unwrap_or_default()
}

impl App {
    fn read(&self, texts: &CompanionTexts) -> Result<Companions, JsError> {
        texts.read(&self.state.catalogs.loaded.read_untracked()).map_err(|why| JsError::new(&why))
    }

    /// Tells the host why its text cannot be read, once the checker is there to say.
    fn report_refusal(&self, text: &str) {
        let (State { catalogs, checks, document, host, .. }, text) = (self.state, text.to_owned());
        spawn_local(async move {
            _ = catalogs.fetch_judges().await;
            if !checks.state.is_disposed() && untrack(|| document.with_text(|now| now == text)) {
                refusal(checks).inspect(|refusal| host.read_value().failed(&refusal.to_string()));
            }
        });
    }

    fn entries(&self) -> Vec<Entry> {
        untrack(|| diagnostics::entries(self.state))
    }
}

const REMOVED: &str = "the designer was removed";
