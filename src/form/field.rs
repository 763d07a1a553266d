//! One value: its label, its control, and what is said about it.

use std::mem::discriminant;

use stackform_core::{
    Diagnostic,
    form::{self, Caret, Control, Input, InputKind, Link, Node, ReferenceSource, Width},
    program::text,
};
use stackform_ui::{Glyph, prelude::*};
use stackform_yaml::Edit;
use wasm_bindgen::JsCast;
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

use super::{
    Form, boxes,
    buttons::{icon_button, text_button},
    choices, feedback, focus, groups, in_stacks,
    nodes::{self, Live},
};
use crate::{widgets::Tone, workspace::use_navigation};

/// What a control needs of the field that it is in.
#[derive(Clone, Copy)]
pub struct FormField {
    pub form: Form,
    pub node: Live,
    pub id: StoredValue<String>,
    /// The control's name, where no label beside it gives one.
    pub name: Option<Signal<String>>,
    pub is_locked: Signal<bool>,
    /// It is in a row that has no key yet. Nothing can be written, but a box holds what is typed.
    pub awaits_key: Signal<bool>,
    /// The box holds what the user typed, and has had the focus since.
    pub is_dirty: RwSignal<bool>,
    problems: Memo<Vec<Diagnostic>>,
}

pub fn input_of(node: &Node) -> Option<&Input> {
    if let Control::Input(input) = &node.control { Some(input) } else { None }
}

impl FormField {
    fn new(form: Form, node: Live, name: Option<Signal<String>>, is_locked: Signal<bool>) -> Self {
        let is_locked = Signal::derive(move || is_locked.get() || node.read().is_locked);
        let (id, problems) = (StoredValue::new(form.id()), feedback::shown_problems(form, node));
        Self {
            form,
            node,
            id,
            name,
            is_locked,
            awaits_key: Signal::stored(false),
            is_dirty: RwSignal::new(false),
            problems,
        }
    }

    pub fn read<T: Default>(self, read: impl FnOnce(&Input) -> T) -> T {
        input_of(&self.node.read()).map(read).unwrap_or_default()
    }

    pub fn about_id(self) -> String {
        format!("{}-about", self.id.read_value())
    }

    pub fn invalid(self) -> Option<&'static str> {
        let is_error = |problem: &Diagnostic| Tone::of(self.form.additions, problem) == Tone::Error;
        self.problems.read().iter().any(is_error).then_some("true")
    }

    /// Writes a value that was chosen, not typed.
    pub fn set(self, value: stackform_yaml::Value) {
        let (form, path) = (self.form, self.node.read_untracked().path.clone());
        if let Err(cause) = form.editing.choose(&path, Edit::set(&path, value)) {
            form.announcer.announce(cause);
        }
    }
}

pub fn width(node: Live) -> &'static str {
    match node.read_untracked().width {
        Some(Width::Third) => "third",
        Some(Width::Half) => "half",
        _ => "full",
    }
}

pub fn field(form: Form, node: Live) -> AnyView {
    let field = FormField::new(form, node, None, form.document.locked);
    let is_whole_entry = untrack(|| field.read(|input| input.is_item))
        && node.read_untracked().id.as_ref() == "value";
    let can_reset = !is_whole_entry && !node.read_untracked().is_locked;
    view! {
        <div class="field" data-path=nodes::path(node) data-width=move || { node.track(); width(node) } on:keydown=move |event| shortcut(field, &event)>
            <div class="head">
                <label class="field-label" class:required=move || node.read().required for=field.id.get_value()>
                    {nodes::label(node)}
                </label>
                <span class="tools">{in_stacks::vary_button(field)} {reference_button(field)} {can_reset.then(|| skipped(field, groups::reset_button(form, node)))}</span>
            </div>
            {control(field)}
            <div class="about" id=field.about_id()>{remarks(field)} {feedback::help(node)}</div>
            {feedback::offers(form, node, false)}
        </div>
    }
}

/// A field in a table's row. What is said about it goes under the row.
pub fn cell(form: Form, node: Live, name: Signal<String>, lacks_key: Signal<bool>) -> AnyView {
    let field = FormField::new(
        form,
        node,
        Some(name),
        Signal::derive(move || form.document.locked.get() || lacks_key.get()),
    );
    let is_open = move || !form.document.locked.get() && !node.read().is_locked;
    let field =
        FormField { awaits_key: Signal::derive(move || lacks_key.get() && is_open()), ..field };
    view! {
        <div class="cell" data-path=nodes::path(node) on:keydown=move |event| shortcut(field, &event)>
            {control(field)}
            <span class="tools" hidden=lacks_key>{feedback::offers(form, node, true)} {in_stacks::vary_button(field)} {reference_button(field)}</span>
        </div>
        <div class="row-messages" id=field.about_id()>{remarks(field)}</div>
    }
}

/// A box keeps its kind while it is typed in: what is half typed may read as another kind.
fn control(field: FormField) -> AnyView {
    let kind = Memo::new(move |shown: Option<&InputKind>| match shown {
        Some(shown) if field.is_dirty.get() => shown.clone(),
        _ => field.read(|input| input.kind.clone()),
    });
    let draw = move |kind: InputKind| match kind {
        InputKind::Select => choices::select(field),
        InputKind::Tiles => choices::tiles(field),
        InputKind::Switch { .. } => choices::switch(field),
        _ => boxes::text_box(field, kind),
    };
    view! { <For each=move || [kind.get()] key=discriminant children=draw /> }
}

fn shortcut(field: FormField, event: &KeyboardEvent) {
    if event.ctrl_key()
        && event.key() == " "
        && untrack(|| field.read(|input| input.takes_reference) && !field.is_locked.get())
    {
        event.prevent_default();
        groups::ask_reference(field.form, &field.node.get_untracked(), caret(field, event));
    }
}

/// The caret in long text, unless there is no text around it.
fn caret(field: FormField, event: &KeyboardEvent) -> Option<Caret> {
    let area = event.target()?.dyn_into::<HtmlTextAreaElement>().ok()?;
    let is_literal = match untrack(|| field.read(|input| input.kind.clone())) {
        InputKind::Multiline => true,
        InputKind::Template => false,
        _ => return None,
    };
    let (before, after) =
        boxes::around(&area.value(), area.selection_start().ok()??, area.selection_end().ok()??);
    (!before.is_empty() || !after.is_empty()).then_some(Caret { before, after, is_literal })
}

/// Keeps a button out of the Tab order where the control has keys for the same thing, so that Tab
/// goes from one value to the next.
fn skipped(field: FormField, button: AnyView) -> AnyView {
    let is_only_way = move || {
        field.read(|input| {
            matches!(input.kind, InputKind::Switch { .. } | InputKind::Tiles)
                || input.text.is_empty()
        })
    };
    button.attr("tabindex", move || (!is_only_way()).then_some("-1")).into_any()
}

fn reference_button(field: FormField) -> AnyView {
    let FormField { form, node, .. } = field;
    if !untrack(|| field.read(|input| input.takes_reference)) {
        return ().into_any();
    }
    let label = move || format!("Use a reference for {} (Ctrl+Space)", node.read().label);
    let button = icon_button(form, Glyph::Link, label, move || {
        groups::ask_reference(form, &node.get_untracked(), None)
    });
    button.attr("tabindex", "-1").into_any()
}

fn remarks(field: FormField) -> AnyView {
    let FormField { form, node, .. } = field;
    let links =
        Memo::new(move |_| field.read(|input| (input.sources.clone(), input.candidates.clone())));
    let links = move || {
        let (sources, mut candidates) = links.get();
        // A row with no key yet has nowhere to write one.
        candidates.retain(|_| !field.is_locked.get());
        let mut buttons: Vec<_> = sources.iter().map(source_link).collect();
        if !sources.is_empty() && untrack(|| field.read(|input| input.takes_value)) {
            let unlink = move || {
                let path = node.read_untracked().path.clone();
                if form.edit(&[form::literal(&form.document.design.get_untracked(), &path)]) {
                    focus::soon(form, &path, None);
                }
            };
            buttons.push(text_button(
                form,
                "link",
                None,
                "Type a value instead".to_owned(),
                Box::new(unlink),
            ));
        }
        buttons.extend(candidates.into_iter().map(
            |ReferenceSource { name, reference, .. }| {
                let refer = move || {
                    field.set(reference.as_str().into());
                    focus::soon(form, &node.read_untracked().path, None);
                };
                text_button(form, "link", None, format!("Use {name}"), Box::new(refer))
            },
        ));
        (!buttons.is_empty()).then(|| view! { <p class="links">{buttons}</p> })
    };
    let hints =
        Memo::new(move |_| (field.read(|input| input.link.clone()), has_stray_blank(field)));
    let hints = move || {
        let (link, has_stray_blank) = hints.get();
        (link.map(|link| link_hint(field, link)), has_stray_blank.then(|| blank_hint(field)))
    };
    (feedback::problems(form, field.problems), hints, feedback::notes(node), links).into_any()
}

fn link_hint(field: FormField, Link { first, count, written }: Link) -> AnyView {
    let (text, label) = match count {
        1 => (format!("{first} is plain text here."), "Make it a reference"),
        _ => {
            (format!("{first} and {} more are plain text here.", count - 1), "Make them references")
        }
    };
    feedback::hint(text, rewrite_button(field, label, Box::new(move || written.clone())))
}

/// Nobody can see a blank at the end of a box, and text such as `Bearer ` may need it.
fn has_stray_blank(field: FormField) -> bool {
    let has_blank =
        |input: &Input| input.kind == InputKind::Text && input.text != input.text.trim();
    let is_at_rest = || field.form.typing.read().as_ref() != Some(&field.node.read().path);
    field.read(has_blank) && field.node.read().problems.is_empty() && is_at_rest()
}

fn blank_hint(field: FormField) -> AnyView {
    let trimmed =
        move || untrack(|| field.read(|input| text::escape(input.text.trim()).into_owned()));
    let text = "This text begins or ends with a blank.".to_owned();
    feedback::hint(text, rewrite_button(field, "Trim it", Box::new(trimmed)))
}

fn rewrite_button(field: FormField, label: &str, written: Box<dyn Fn() -> String>) -> AnyView {
    let FormField { form, node, .. } = field;
    let rewrite = move || {
        let path = node.read_untracked().path.clone();
        if form.edit(&[Edit::set(&path, written())]) {
            focus::soon(form, &path, None);
        }
    };
    text_button(form, "button small", None, label.to_owned(), Box::new(rewrite))
}

/// The way to the place where a referenced value is edited.
fn source_link(source: &ReferenceSource) -> AnyView {
    if let Some(key) = &source.key {
        return in_stacks::value_of(key.clone());
    }
    let navigation = use_navigation();
    let path = source.path.clone();
    let value = source
        .value
        .as_ref()
        .map(|value| view! { <span class="muted mono truncate">{value.clone()}</span> });
    view! {
        {value}
        <button type="button" class="link" on:click=move |_| navigation.go_to(&path)>{format!("Edit {}", source.name)}</button>
    }
}
