//! The module's side of `<stackform-designer>`.

use std::any::Any;

use js_sys::Promise;
use leptos::prelude::*;
use stackform_core::{
    Design, Diagnostic, Refusal, Severity,
    export::Target,
    form::Unfinished,
    report::{self, Entry},
};
use stackform_yaml::Path;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::HtmlElement;

use crate::{
    generated::Generated,
    host::Host,
    secrets,
    shell::{Frame, Shell, breadcrumb},
    state::{Designer, Load, Origin, Status},
    ui::counted,
};

/// A mounted designer. Dropping it unmounts it.
#[wasm_bindgen]
pub struct App {
    _view: Box<dyn Any>,
    owner: Owner,
    shell: Shell,
    designer: Designer,
}

#[wasm_bindgen]
pub fn mount(parent: HtmlElement, host: Host) -> Result<App, JsError> {
    let owner = Owner::new();
    owner.clone().with(|| {
        let designer = Designer::new(StoredValue::new_local(host))
            .map_err(|refusal| JsError::new(&refusal.message))?;
        let shell = Shell::new(designer);
        provide_context(designer);
        provide_context(shell);
        let view = mount_to(parent, Frame);
        // Effects need the executor, which mounting starts.
        Effect::new(move || designer.status.with(|_| designer.host.read_value().status_changed()));
        Ok(App { _view: Box::new(view), owner, shell, designer })
    })
}

#[wasm_bindgen]
impl App {
    pub fn load(
        &self,
        text: &str,
        baseline: &str,
        file_name: Option<String>,
        last_good: Option<String>,
    ) {
        let origin = Origin {
            file_name: file_name.map(Into::into),
            baseline: baseline.into(),
            ..Origin::default()
        };
        self.designer.load(text, last_good.as_deref(), origin);
        self.shell.begin(text);
        if let (Status::Refused(refusal), false) =
            (self.designer.status.get_untracked(), text.is_empty())
        {
            self.designer.host.read_value().failed(&refusal.to_string());
        }
    }

    /// Like `load`, but the screen stays where it is. It does nothing, and gives `false`, unless
    /// the text is a version of the open design.
    pub fn amend(&self, text: &str) -> bool {
        let is_done = self.shell.started.get_untracked() && self.designer.amend(text);
        if is_done {
            self.shell.close_modal();
        }
        is_done
    }

    #[wasm_bindgen(js_name = setReadonly)]
    pub fn set_readonly(&self, readonly: bool) {
        self.designer.readonly.set(readonly);
        if readonly {
            self.shell.close_modal();
        }
    }

    #[wasm_bindgen(js_name = setPolicy)]
    pub fn set_policy(&self, text: Option<String>) {
        self.designer.set_policy(text.as_deref());
        self.shell.redraw_form();
    }

    #[wasm_bindgen(js_name = setStarters)]
    pub fn set_starters(&self, json: Option<String>) {
        self.designer.starters.set(json);
    }

    #[wasm_bindgen(js_name = setSuggests)]
    pub fn set_suggests(&self, suggests: bool) {
        self.designer.suggests.set(suggests);
        self.shell.redraw_form();
    }

    #[wasm_bindgen(js_name = setFault)]
    pub fn set_fault(&self, message: Option<String>) {
        self.shell.host_fault.set(message);
    }

    pub fn text(&self) -> JsValue {
        untrack(|| self.designer.with_text(JsValue::from_str))
    }

    /// A draft that is restored has no way to its file, so it is given what was last written there.
    pub fn baseline(&self) -> JsValue {
        let origin = self.designer.origin.get_untracked();
        JsValue::from_str(&if self.shell.can_write_back() {
            origin.last_saved()
        } else {
            origin.baseline
        })
    }

    #[wasm_bindgen(js_name = fileName)]
    pub fn file_name(&self) -> Option<String> {
        self.designer.origin.read_untracked().file_name.as_deref().map(str::to_owned)
    }

    pub fn name(&self) -> String {
        untrack(|| self.shell.project_name())
    }

    pub fn diagnostics(&self) -> String {
        serde_json::to_string(&untrack(|| self.report())).unwrap_or_default()
    }

    pub fn loading(&self) -> bool {
        self.designer.status.get_untracked() == Status::Catalog(Load::Pending)
    }

    pub fn loaded(&self) -> Promise {
        let status = self.designer.status;
        self.once(move || status.get() != Status::Catalog(Load::Pending))
    }

    pub fn export(&self, language: &str) -> Result<Promise, JsError> {
        let target: Target = language.parse()?;
        let mut errors = untrack(|| self.report());
        errors.retain(|entry| entry.severity == Severity::Error);
        if let Some(first) = errors.first() {
            let (count, line, message) =
                (counted(errors.len(), "error"), first.line, &first.message);
            return Err(JsError::new(&format!("The design has {count}. Line {line}: {message}")));
        }
        let generating = Generated::request(self.designer, target, None);
        Ok(future_to_promise(async move {
            let generated =
                generating.await.map_err(|failure| JsError::new(&failure.to_string()))?;
            Ok(generated.files_json().into())
        }))
    }

    #[wasm_bindgen(js_name = addSchema)]
    pub fn add_schema(&self, schema: &web_sys::Blob) -> Promise {
        let adding = self.designer.catalogs.add_schema(schema);
        future_to_promise(async move { Ok(adding.await.map_err(|why| JsError::new(&why))?.into()) })
    }

    #[wasm_bindgen(js_name = removeSchema)]
    pub fn remove_schema(&self, name: &str) {
        self.designer.catalogs.remove_schema(name);
    }

    pub fn announce(&self, message: String) {
        self.designer.announce(message);
    }

    pub fn secrets(&self, screening: &str) -> Result<Promise, JsError> {
        let screening: secrets::Screening = serde_json::from_str(screening)?;
        let (designer, open) = (self.designer, self.designer.design.get_untracked());
        let read =
            |text: &str| if open.text() == text { Ok(open.clone()) } else { open.with_text(text) };
        let earlier = screening.last_good.as_deref().and_then(|text| read(text).ok());
        let read = read(&screening.text);
        // The text may use providers that the open design does not.
        let loaded = read.clone().ok().or(earlier.clone()).and_then(|design| {
            designer.catalogs.fetch_for(&design);
            let is_ready = move || designer.catalogs.awaited_by(&design) != Some(Load::Pending);
            (!untrack(&is_ready)).then(|| self.once(is_ready))
        });
        Ok(future_to_promise(async move {
            if let Some(loaded) = loaded {
                JsFuture::from(loaded).await?;
            }
            if designer.origin.is_disposed() {
                return Err(JsError::new("the designer was removed").into());
            }
            Ok(secrets::report(designer, &screening, read, earlier).into())
        }))
    }

    pub fn reveal(&self, path: &str) -> Result<Promise, JsError> {
        let path = path
            .parse::<Path>()
            .map_err(|cause| JsError::new(&format!("\"{path}\" is not a path: {cause}.")))?;
        if !self.shell.started.get_untracked() {
            return Err(JsError::new("No design is open."));
        }
        self.shell.go_to(&path);
        let reveal = self.designer.reveal;
        Ok(self.once(move || reveal.read().is_none()))
    }
}

fn unfinished_entries(design: &Design, boxes: &[Unfinished]) -> Vec<Entry> {
    let entry = |problem: Diagnostic| {
        let position = design.document().position(problem.span(design.document()).start);
        let place = breadcrumb(design, &problem.path);
        let message = format!("What was typed in {place} is not finished. {}", problem.message);
        let refusal = Refusal { line: position.line, column: position.column, message };
        Entry {
            code: problem.code,
            path: problem.path.to_string(),
            ..Entry::of_refusal(&refusal, None)
        }
    };
    boxes.iter().map(Unfinished::diagnostic).map(entry).collect()
}

impl App {
    /// Text without a verdict is reported as one error, so that it is never taken for valid.
    fn report(&self) -> Vec<Entry> {
        let message = match self.designer.status.get() {
            Status::Checked => {
                let design = self.designer.design.read();
                let mut entries = unfinished_entries(&design, &self.designer.unfinished.read());
                entries.extend(report::entries(&design, None));
                return entries;
            }
            Status::Refused(refusal) => return vec![Entry::of_refusal(&refusal, None)],
            Status::Catalog(Load::Failed(message)) => message,
            Status::Catalog(Load::Pending) => "A catalog is still loading.".to_owned(),
        };
        vec![Entry {
            code: "catalog/not-loaded",
            ..Entry::of_refusal(&Refusal { line: 1, column: 1, message }, None)
        }]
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
