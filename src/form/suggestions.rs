//! The host's choices for a box, as a combobox. What is typed stands until one of them is picked.

use serde::Deserialize;
use stackform_core::form;
use stackform_ui::{ev, prelude::*, task::spawn_local};
use web_sys::{Element, KeyboardEvent, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::field::FormField;
use crate::host;

#[derive(Clone, Deserialize, PartialEq)]
struct Suggestion {
    value: String,
    label: Option<String>,
}

#[derive(Clone, PartialEq)]
enum Answer {
    /// The host has not been asked, or has nothing for this field.
    Nothing,
    Awaited,
    Failed(String),
    Given(Vec<Suggestion>),
}

#[derive(Clone, Copy)]
pub struct Suggestions {
    field: FormField,
    answer: RwSignal<Answer>,
    /// What has been typed since the box took the focus. `None` while the list is closed.
    query: RwSignal<Option<String>>,
    active: RwSignal<Option<usize>>,
    /// The number of the last question. An answer to any other is stale.
    asked: StoredValue<usize>,
}

const MAX_SHOWN: usize = 50;
/// How long typing must stop before the host is asked again, and how long it may take unremarked.
const PAUSE_MS: i32 = 150;

impl Suggestions {
    pub fn new(field: FormField) -> Self {
        Self {
            field,
            answer: RwSignal::new(Answer::Nothing),
            query: RwSignal::new(None),
            active: RwSignal::new(None),
            asked: StoredValue::new(0),
        }
    }

    /// Whether the host has, or may have, choices for this field.
    pub fn is_offered(self) -> bool {
        *self.answer.read() != Answer::Nothing
    }

    /// Makes a box a combobox, for as long as there is anything to offer.
    pub fn attach(self, input: AnyView) -> AnyView {
        let when = move |text: &'static str| move || self.is_offered().then_some(text);
        let is_expanded = move || !self.shown().is_empty();
        input
            .attr("role", when("combobox"))
            .attr("aria-autocomplete", when("list"))
            .attr("aria-controls", move || self.is_offered().then(|| self.id("list")))
            .attr("aria-expanded", move || self.is_offered().then(|| is_expanded().to_string()))
            .attr("aria-activedescendant", move || Some(self.id(&self.active.get()?.to_string())))
            .on(ev::focus, move |event| self.focused(event_target_value(&event).is_empty()))
            .on(ev::click, move |_| self.clicked())
            .on(ev::keydown, move |event| self.key(&event))
    }

    /// The list stays shut over a value that is there, so that Tab does not cover the next field.
    fn focused(self, is_empty: bool) {
        self.ask(String::new(), 0);
        self.show(is_empty.then(String::new));
    }

    fn clicked(self) {
        if self.query.read_untracked().is_none() {
            self.show(Some(String::new()));
        }
    }

    pub fn typed(self, text: String) {
        self.show(Some(text.clone()));
        if untrack(|| self.is_offered()) {
            self.ask(text, PAUSE_MS);
        }
    }

    pub fn close(self) {
        self.query.set(None);
        self.active.set(None);
    }

    fn key(self, event: &KeyboardEvent) {
        if event.alt_key() || !untrack(|| self.is_offered()) {
            return;
        }
        let (shown, active) = (untrack(|| self.shown()), self.active.get_untracked());
        let is_open = self.query.read_untracked().is_some();
        let last = shown.len().checked_sub(1);
        match (event.key().as_str(), active.and_then(|active| shown.get(active))) {
            ("ArrowDown", _) if matches!(*self.answer.read_untracked(), Answer::Failed(_)) => {
                self.clicked();
                self.ask(self.query.get_untracked().unwrap_or_default(), 0);
            }
            ("ArrowDown" | "ArrowUp", _) if !is_open => self.clicked(),
            ("ArrowDown", _) => {
                self.go_to(
                    last.map(|last| active.filter(|at| *at < last).map_or(0, |at| at + 1)),
                    event,
                );
            }
            ("ArrowUp", _) => self.go_to(active.and_then(|at| at.checked_sub(1)).or(last), event),
            ("Enter", Some(chosen)) => self.pick(chosen),
            ("Escape", _) if is_open => self.close(),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    }

    pub fn popup(self) -> AnyView {
        let option = move |(index, one): (usize, Suggestion)| {
            let Suggestion { value, label } = one.clone();
            view! {
                <div
                    class="menu-item"
                    role="option"
                    id=self.id(&index.to_string())
                    aria-selected=move || (self.active.get() == Some(index)).to_string()
                    on:click=move |_| self.pick(&one)
                >
                    <span>{value}</span>
                    <span class="muted">{label}</span>
                </div>
            }
        };
        let state = move || match (self.query.get()?, self.answer.get()) {
            (_, Answer::Awaited) => Some("Loading suggestions…".to_owned()),
            (_, Answer::Failed(reason)) => Some(format!(
                "Suggestions could not be loaded: {}. Type the value, or press Down to try again.",
                reason.trim_end_matches('.')
            )),
            (_, Answer::Given(_)) if !self.shown().is_empty() => None,
            (query, Answer::Given(_)) if query.is_empty() => Some("No suggestions.".to_owned()),
            (_, Answer::Given(_)) => {
                Some("No suggestion matches. What you typed stands.".to_owned())
            }
            (_, Answer::Nothing) => None,
        };
        let popup = move || {
            view! {
                // A press must not take the focus from the box.
                <div class="suggestions" on:mousedown=|event| event.prevent_default()>
                    <div class="menu" role="listbox" id=self.id("list") aria-label="Suggestions" tabindex="-1" hidden=move || self.shown().is_empty()>
                        {move || self.shown().into_iter().enumerate().map(option).collect::<Vec<_>>()}
                    </div>
                    <div role="status">{move || state().map(|text| view! { <p class="menu muted">{text}</p> })}</div>
                </div>
            }
        };
        let is_offered = Memo::new(move |_| self.is_offered());
        (move || is_offered.get().then(popup)).into_any()
    }

    fn id(self, part: &str) -> String {
        format!("{}-suggested-{part}", self.field.id.read_value())
    }

    fn show(self, query: Option<String>) {
        self.query.set(query.filter(|_| !self.field.is_locked.get_untracked()));
        self.active.set(None);
    }

    /// A host need not narrow its choices to the query itself.
    fn shown(self) -> Vec<Suggestion> {
        let (Some(query), Answer::Given(all)) = (&*self.query.read(), &*self.answer.read()) else {
            return Vec::new();
        };
        // The browser has the tables of Unicode's cases already.
        let lower = |text: &str| String::from(js_sys::JsString::from(text).to_lower_case());
        let query = lower(query.trim());
        let holds = |text: &String| lower(text).contains(&query);
        let matching = all.iter().filter(|one| holds(&one.value) || one.label.iter().any(holds));
        matching.take(MAX_SHOWN).cloned().collect()
    }

    fn go_to(self, index: Option<usize>, event: &KeyboardEvent) {
        self.active.set(index);
        let selector = format!("#{}", self.id(&index.unwrap_or(0).to_string()));
        let frame = event_target::<Element>(event).parent_element();
        if let Some(Ok(Some(option))) = frame.map(|frame| frame.query_selector(&selector)) {
            let nearest = ScrollIntoViewOptions::new();
            nearest.set_block(ScrollLogicalPosition::Nearest);
            option.scroll_into_view_with_scroll_into_view_options(&nearest);
        }
    }

    fn pick(self, chosen: &Suggestion) {
        self.close();
        self.field.set(stackform_core::program::text::escape(&chosen.value).as_ref().into());
    }

    fn ask(self, query: String, delay: i32) {
        let (form, path) = (self.field.form, self.field.node.read_untracked().path.clone());
        let design = form.document.design.get_untracked();
        let owner = design.program().owner(&path);
        let property = path
            .strip_prefix(&owner.inputs_path())
            .map(|steps| stackform_yaml::Path::root().join(steps));
        let token = owner.kind.as_ref().map(|kind| kind.short.clone());
        let (Some(token), Some(property)) = (token, property) else { return };
        if !form.settings.suggests.get_untracked() || self.field.is_locked.get_untracked() {
            return self.answer.set(Answer::Nothing);
        }
        self.asked.update_value(|last| *last += 1);
        let (number, host) = (self.asked.get_value(), form.host.get_value());
        let is_current = move || self.asked.try_get_value() == Some(number);
        spawn_local(async move {
            host::pause(delay + PAUSE_MS).await;
            if is_current() && untrack(|| self.shown().is_empty()) {
                self.answer.set(Answer::Awaited);
            }
        });
        spawn_local(async move {
            host::pause(delay).await;
            if !is_current() {
                return;
            }
            let reply =
                host.suggest(&path.to_string(), &token, &property.to_string(), &query).await;
            if !is_current() {
                return;
            }
            self.asked.set_value(number + 1);
            self.active.set(None);
            self.answer.set(match host::json::<Option<Vec<Suggestion>>>(reply) {
                Ok(Some(mut given)) => {
                    given.retain(|one| form::admits(&design, &path, &one.value));
                    Answer::Given(given)
                }
                Ok(None) => Answer::Nothing,
                Err(reason) => Answer::Failed(reason),
            });
        });
    }
}
