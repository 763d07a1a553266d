//! The form of the open subject. The core says what to draw; this draws it, and redraws only the
//! nodes that changed.

mod boxes;
mod buttons;
mod cards;
mod choices;
mod entries;
mod feedback;
mod field;
mod focus;
mod groups;
mod in_stacks;
mod keys;
mod nodes;
mod paste;
mod picker;
mod suggestions;
mod table;

use stackform_core::form::{self, Caret, Offers, Page, Paste, Tab, View};
use stackform_ui::{html, prelude::*, tab_keys, task::spawn_local};
use stackform_yaml::{Edit, Path};

use crate::{
    host::{self, HostHandle},
    lazy::{Draw, drawn, part},
    state::{
        Additions, Announcer, Editing, OpenDocument, Selection, Settings, use_additions,
        use_announcer, use_baseline, use_document, use_editing, use_host, use_selection,
        use_settings,
    },
    widgets::Tone,
    workspace::{SecretNotices, use_secret_notices},
};

/// What the controls of one subject's form share.
#[derive(Clone, Copy)]
struct Form {
    document: OpenDocument,
    editing: Editing,
    additions: Additions,
    selection: Selection,
    secret_notices: SecretNotices,
    announcer: Announcer,
    settings: Settings,
    host: HostHandle,
    view: RwSignal<View>,
    root: NodeRef<html::Div>,
    asked: RwSignal<Option<Asked>>,
    /// The field that is being typed in, until there is a pause.
    typing: RwSignal<Option<Path>>,
    idle_ms: StoredValue<i32>,
    ids: StoredValue<usize>,
    /// The frame draws the form afresh when this changes.
    has_stacks: bool,
}

/// A dialog that a control has opened.
#[derive(Clone)]
enum Asked {
    /// With a caret, the reference goes into the text. Otherwise it takes the place of the value.
    Reference {
        path: Path,
        label: String,
        caret: Option<Caret>,
    },
    Offers {
        path: Path,
        offers: Offers,
    },
    Paste {
        path: Path,
        label: String,
        style: Paste,
        columns: Vec<String>,
        text: String,
    },
}

/// How long typing must stop before a new problem is shown at the field.
const PAUSE_MS: i32 = 600;
const TICK_MS: i32 = 150;

impl Form {
    fn id(self) -> String {
        self.ids.update_value(|last| *last += 1);
        format!("field-{}", self.ids.get_value())
    }

    /// Returns whether the edits were made; if not, the user has been told why.
    fn edit(self, edits: &[Edit]) -> bool {
        self.editing.edit(edits).map_err(|cause| self.announcer.announce(cause)).is_ok()
    }

    /// Like `edit`, for a fix or a pick, which may put a secret in the place of a value.
    fn apply(self, edits: &[Edit], is_secret: bool) -> bool {
        let result = self.secret_notices.edit(self.editing, edits, is_secret);
        result.map_err(|cause| self.announcer.announce(cause)).is_ok()
    }

    fn note_typing(self, path: &Path) {
        self.idle_ms.set_value(0);
        let last = self.typing.get_untracked();
        if last.as_ref() != Some(path) {
            self.typing.set(Some(path.clone()));
        }
        if last.is_none() {
            spawn_local(self.await_pause());
        }
    }

    async fn await_pause(self) {
        // A message that appeared during a click would move the button from under the pointer.
        let is_pressed = |root: web_sys::HtmlDivElement| root.matches(":active") == Ok(true);
        loop {
            host::pause(TICK_MS).await;
            let Some(idle) = self.idle_ms.try_get_value() else { return };
            if idle >= PAUSE_MS && !self.root.get_untracked().is_some_and(is_pressed) {
                return self.typing.set(None);
            }
            self.idle_ms.set_value(idle.saturating_add(TICK_MS));
        }
    }

    /// Keeps what is missing from something just added calm until the user has been there.
    fn note_added(self, added: &Path) {
        self.additions.added.write().push(added.clone());
        self.additions.visited.write().retain(|path| !path.starts_with(added));
    }
}

#[component]
pub fn Form() -> AnyView {
    let selection = use_selection();
    let subject = Memo::new(move |_| selection.subject.get());
    // Keyed, so that nothing typed or opened for one subject outlives it.
    view! { <For each=move || [subject.get()] key=Path::clone children=page /> }
}

/// Every control reads `locked`. They read a copy, so that its records go with them.
fn with_own_lock(form: Form) -> Form {
    let locked = Memo::new(move |_| form.document.locked.get());
    locked.unsubscribe_on_cleanup();
    let mut own = form;
    own.document.locked = locked.for_many();
    own
}

fn page(subject: Path) -> AnyView {
    let document = use_document();
    let baseline = use_baseline();
    let form = Form {
        document,
        editing: use_editing(),
        additions: use_additions(),
        selection: use_selection(),
        secret_notices: use_secret_notices(),
        announcer: use_announcer(),
        settings: use_settings(),
        host: use_host(),
        view: RwSignal::new(View::default()),
        root: NodeRef::new(),
        asked: RwSignal::new(None),
        typing: RwSignal::new(None),
        idle_ms: StoredValue::new(0),
        ids: StoredValue::new(0),
        has_stacks: document.stack.read_untracked().is_some(),
    };
    provide_context(form);
    let own = subject.clone();
    let page = Memo::new_with_compare(
        move |last| {
            let (design, baseline) = (document.design.read(), baseline.design.read());
            let mut view = form.view.get();
            view.unfinished = document.unfinished.get();
            view.is_recording = document.is_recording.get();
            form::next_page(last, &design, &baseline, &own, &view)
        },
        |_, _| true,
    );
    page.unsubscribe_on_cleanup();
    let open = Memo::new(move |_| page.with(|page| title(page).to_owned()));
    let titles = Memo::new(move |_| {
        page.read().tabs.iter().map(|tab| tab.title.clone()).collect::<Vec<_>>()
    });
    focus::follow_reveals(form, subject, open);

    let body = move |_: String| {
        nodes::draw(with_own_lock(form), Memo::new(move |_| page.read().body.clone()))
    };
    let has_tabs = move || titles.read().len() > 1;
    view! {
        <div
            class="form"
            node_ref=form.root
            on:focusin=move |event| focus::entered(form, &event, open)
            on:focusout=move |event| focus::left(form, &event)
        >
            <Show when=has_tabs>
                <div class="tabs" role="tablist" aria-label="Sections" on:keydown=tab_keys>
                    <For each=move || titles.get() key=String::clone children=move |title| tab(form, page, open, title) />
                </div>
            </Show>
            <div
                class="form-body"
                role=move || has_tabs().then_some("tabpanel")
                aria-label=move || has_tabs().then(|| open.get())
            >
                <For each=move || [open.get()] key=String::clone children=body />
            </div>
            {move || form.asked.read().is_some().then(|| drawn(|| part!(asking, Draw, dialog)))}
        </div>
    }
}

fn title(page: &Page) -> &str {
    page.tabs.get(page.open).map_or("", |tab| &tab.title)
}

fn tab(form: Form, page: Memo<Page>, open: Memo<String>, title: String) -> AnyView {
    let title = StoredValue::new(title);
    let is_open = move || *open.read() == *title.read_value();
    let tally = Memo::new(move |_| {
        let page = page.read();
        let Tab { problems, .. } = page.tabs.iter().find(|tab| tab.title == *title.read_value())?;
        let tones = || problems.iter().map(|problem| Tone::of(form.additions, problem));
        let loudest = tones().min().filter(|tone| *tone != Tone::Info)?;
        Some((loudest, tones().filter(|tone| *tone == loudest).count()))
    });
    view! {
        <button
            type="button"
            class="tab"
            role="tab"
            aria-selected=move || is_open().to_string()
            tabindex=move || if is_open() { "0" } else { "-1" }
            on:click=move |_| form.view.write().open_tab(&title.read_value())
        >
            {title.get_value()}
            {move || tally.get().map(|(tone, count)| feedback::badge(tone, count))}
        </button>
    }
}

fn dialog() -> AnyView {
    let form = expect_context::<Form>();
    let Some(asked) = form.asked.get() else { return ().into_any() };
    match asked {
        Asked::Reference { path, label, caret } => picker::references(form, path, &label, caret),
        Asked::Offers { path, offers } => picker::offers(form, path, offers),
        Asked::Paste { path, label, style, columns, text } => {
            paste::dialog(form, path, &label, style, columns, text)
        }
    }
}
