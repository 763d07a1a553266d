//! The boxes that a value is typed in. A box owns its text while it has the focus: what parses is
//! written at once, what does not takes that back, and removal waits until the user leaves it.

use stackform_core::{
    form::{self, BoxId, CRON_PRESETS, Input, InputKind, Typed, Unit},
    pasted,
};
use stackform_ui::{html, prelude::*};
use stackform_yaml::{Edit, Path, Value};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, HtmlTextAreaElement, InputEvent};

use super::{buttons::text_button, field::FormField, focus, groups, suggestions::Suggestions};

/// The state of one box.
#[derive(Clone, Copy)]
struct TextBox {
    field: FormField,
    kind: StoredValue<InputKind>,
    frame: NodeRef<html::Div>,
    /// The suffix that a quantity's bare number is given.
    suffix: RwSignal<String>,
    /// What was held after the last key here. Anything else came from elsewhere.
    echo: StoredValue<Held>,
}

/// What the document has for a box.
#[derive(Default, PartialEq)]
struct Held {
    value: Option<Value>,
    commented: Option<String>,
    unfinished: Option<String>,
}

pub fn text_box(field: FormField, kind: InputKind) -> AnyView {
    let units = if let InputKind::Quantity(units) = &kind { units.clone() } else { Vec::new() };
    let suffix = RwSignal::new(units.first().map(|unit| unit.suffix.clone()).unwrap_or_default());
    let own = TextBox {
        field,
        kind: StoredValue::new(kind.clone()),
        frame: NodeRef::new(),
        suffix,
        echo: StoredValue::new(Held::default()),
    };
    let text = Memo::new(move |_| {
        (field.read(|input| input.text.clone()), field.node.read().unfinished.clone())
    });
    Effect::new(move || {
        // A memo that is only tracked is never computed, and so never hears of a change.
        text.with(|_| ());
        own.frame.track();
        untrack(|| own.follow_document());
    });

    let is_tall = kind.has_lines();
    let is_code = is_tall
        || matches!(kind, InputKind::Expression | InputKind::Cron)
        || untrack(|| field.name.is_some() && kind == InputKind::Text);
    let mode = match kind {
        InputKind::Integer => Some("numeric"),
        InputKind::Number => Some("decimal"),
        _ => None,
    };
    let list = (!untrack(|| field.read(|input| input.choices.is_empty())))
        .then(|| format!("{}-list", field.id.read_value()));
    let placeholder = move || {
        let shown = field.read(|input| input.placeholder.clone());
        own.split(&shown)
            .filter(|(_, unit)| *unit == *suffix.read())
            .map_or(shown.clone(), |(number, _)| number)
    };
    let is_suggested = kind == InputKind::Text && field.form.settings.suggests.get_untracked();
    let suggested = is_suggested.then(|| Suggestions::new(field));
    let own_list = list.clone();
    let own_list =
        move || own_list.clone().filter(|_| !suggested.is_some_and(Suggestions::is_offered));
    let element = match is_tall {
        true => view! { <textarea rows="2" /> },
        false => view! { <input type="text" inputmode=mode list=own_list /> },
    };
    let element = match suggested {
        Some(suggested) => suggested.attach(element),
        None => element,
    };
    let element = element
        .attr("id", field.id.get_value())
        .attr("class", if is_code { "input value-box mono" } else { "input value-box" })
        .attr("aria-label", move || field.name.map(|name| name.get()))
        .attr("aria-describedby", field.about_id())
        .attr("aria-invalid", move || field.invalid())
        .attr("aria-required", field.node.read_untracked().required.then_some("true"))
        .attr("placeholder", placeholder)
        .attr("readonly", move || field.is_locked.get() && !field.awaits_key.get())
        .attr("autocomplete", "off")
        .attr("autocapitalize", "off")
        .attr("spellcheck", "false");
    let unit = untrack(|| field.read(|input| input.unit.clone())).filter(|_| {
        units.is_empty() && !matches!(kind, InputKind::Expression | InputKind::Template)
    });
    view! {
        <div
            class="box"
            class:expression=kind == InputKind::Expression
            node_ref=own.frame
            on:beforeinput=move |event| own.take_lines(&event)
            on:input=move |event| {
                if event_target::<Element>(&event).class_list().contains("value-box") {
                    own.typed_in();
                    suggested.inspect(|list| list.typed(own.text()));
                }
            }
            on:focusout=move |_| {
                suggested.inspect(|list| list.close());
                own.leave();
            }
        >
            {element}
            {unit.map(|unit| view! { <span class="unit">{unit.to_string()}</span> })}
            {(!units.is_empty()).then(|| unit_select(own, units))}
            {suggested.map(Suggestions::popup)}
            {list.map(|id| suggestions(field, id))}
        </div>
        {(kind == InputKind::Cron && !field.node.read_untracked().is_locked).then(|| presets(field))}
    }
}

impl TextBox {
    fn element(self) -> Option<Element> {
        self.frame.get_untracked()?.first_element_child()
    }

    fn text(self) -> String {
        let Some(element) = self.element() else { return String::new() };
        match element.dyn_ref::<HtmlTextAreaElement>() {
            Some(area) => area.value(),
            None => element.unchecked_ref::<HtmlInputElement>().value(),
        }
    }

    fn split(self, quantity: &str) -> Option<(String, String)> {
        let InputKind::Quantity(units) = &*self.kind.read_value() else { return None };
        form::split_quantity(quantity, units)
            .map(|(number, unit)| (number.to_owned(), unit.suffix.clone()))
    }

    fn path(self) -> Path {
        self.field.node.read_untracked().path.clone()
    }

    fn held(self) -> Held {
        let (form, path) = (self.field.form, self.path());
        let design = form.document.design.read_untracked();
        let is_yaml = *self.kind.read_value() == InputKind::Yaml;
        Held {
            value: design.document().root().at(&path).cloned(),
            commented: is_yaml.then(|| design.document().commented_text(&path)).flatten(),
            unfinished: untrack(|| form.document.unfinished_text(&BoxId::value(&path))),
        }
    }

    /// Shows the document's value or the refused text, unless that is only what was just typed here.
    fn follow_document(self) {
        let field = self.field;
        if field.is_dirty.get_untracked() && *self.echo.read_value() == self.held() {
            return;
        }
        let (text, placeholder) =
            field.read(|input| (input.text.clone(), input.placeholder.clone()));
        let split = self.split(&text);
        if let Some((_, suffix)) =
            split.clone().or_else(|| self.split(&placeholder).filter(|_| text.is_empty()))
        {
            self.suffix.set(suffix);
        }
        let unfinished = field.node.read().unfinished.clone();
        let shown = unfinished.unwrap_or_else(|| split.map_or(text, |(number, _)| number));
        if let Some(element) = self.element().filter(|_| self.text() != shown) {
            match element.dyn_ref::<HtmlTextAreaElement>() {
                Some(area) => area.set_value(&shown),
                None => element.unchecked_ref::<HtmlInputElement>().set_value(&shown),
            }
        }
        if field.is_dirty.get_untracked() {
            field.is_dirty.set(false);
        }
    }

    fn typed(self, text: &str) -> Typed {
        if self.field.awaits_key.get_untracked() {
            let cause = "This value is added once its row has a name that is free.".to_owned();
            return if text.is_empty() { Typed::Nothing } else { Typed::Unfinished(cause) };
        }
        let (is_item, is_trimmed, is_verbatim) = untrack(|| {
            self.field.read(|input| (input.is_item, input.is_trimmed, input.is_verbatim))
        });
        let kind = self.kind.get_value();
        let input = Input { kind, is_item, is_trimmed, is_verbatim, ..Input::default() };
        form::typed(&input, text, &self.suffix.read_untracked())
    }

    fn typed_in(self) {
        let text = self.text();
        if let InputKind::Quantity(units) = &*self.kind.read_value()
            && let Some(unit) = form::unit_meant(&text, &self.suffix.get_untracked(), units)
        {
            self.suffix.set(unit.suffix.clone());
        }
        self.field.form.note_typing(&self.path());
        self.write(&text);
    }

    /// A box of one line would turn pasted line breaks into blanks, so it becomes a tall one.
    fn take_lines(self, event: &InputEvent) {
        let is_text = matches!(*self.kind.read_value(), InputKind::Text | InputKind::Expression);
        let lines = event.data().filter(|text| is_text && text.trim().contains(['\n', '\r']));
        let (Some(lines), Some(input)) = (lines, self.element()) else { return };
        let input = input.unchecked_into::<HtmlInputElement>();
        let (Ok(Some(start)), Ok(Some(end))) = (input.selection_start(), input.selection_end())
        else {
            return;
        };
        event.prevent_default();
        let (before, after) = around(&input.value(), start, end);
        self.write(&[before, pasted::with_line_feeds(&lines), after].concat());
        self.field.is_dirty.set(false);
        focus::soon(self.field.form, &self.path(), None);
    }

    fn write(self, text: &str) {
        let (form, path) = (self.field.form, self.path());
        if !self.field.is_dirty.get_untracked() {
            self.field.is_dirty.set(true);
        }
        let outcome = match self.typed(text) {
            Typed::Value(value) if *self.kind.read_value() == InputKind::Yaml => {
                form.editing.type_yaml(&path, text, value)
            }
            Typed::Value(value) => form.editing.type_in(&path, &[Edit::set(&path, value)]),
            Typed::Nothing => {
                form.editing.accept(&path, &BoxId::value(&path));
                Ok(())
            }
            Typed::Unfinished(cause) => Err(cause),
        };
        if let Err(cause) = outcome {
            form.editing.refuse(&path, BoxId::value(&path), text.to_owned(), cause);
        }
        self.echo.set_value(self.held());
    }

    fn leave(self) {
        let FormField { form, is_dirty, .. } = self.field;
        // A box also loses the focus by being removed, and then its signals have gone.
        let is_attached = self.element().is_some_and(|element| element.is_connected());
        if !is_attached || is_dirty.try_get_untracked() != Some(true) {
            return;
        }
        let (path, text) = (self.path(), self.text());
        if self.typed(&text) == Typed::Nothing && self.held().value.is_some() {
            let is_entry = path.len() == 2;
            let edit = if is_entry { Edit::set(&path, "") } else { groups::clearing(form, &path) };
            if let Err(cause) = form.editing.type_in(&path, &[edit]) {
                form.editing.refuse(&path, BoxId::value(&path), text, cause);
            }
        }
        form.editing.end_typing();
        is_dirty.set(false);
        untrack(|| self.follow_document());
    }
}

/// The text before and after a selection, whose ends the DOM counts in UTF-16 units.
pub fn around(text: &str, start: u32, end: u32) -> (String, String) {
    let units: Vec<u16> = text.encode_utf16().collect();
    let side = |units: Option<&[u16]>| String::from_utf16_lossy(units.unwrap_or_default());
    (side(units.get(..start as usize)), side(units.get(end as usize..)))
}

fn unit_select(own: TextBox, units: Vec<Unit>) -> AnyView {
    let field = own.field;
    // A value in a unit that is not offered is shown whole, in the box.
    let is_foreign = move || {
        let text = field.read(|input| input.text.clone());
        !text.is_empty() && own.split(&text).is_none()
    };
    let options = units.into_iter().map(|Unit { suffix, label }| {
        let value = suffix.clone();
        view! { <option value=value prop:selected=move || *own.suffix.read() == suffix>{label}</option> }
    });
    let change = move |event| {
        own.suffix.set(event_target_value(&event));
        own.write(&own.text());
        field.form.editing.end_typing();
        field.is_dirty.set(false);
    };
    view! {
        <select
            class="input unit-select"
            aria-label=move || format!("Unit of {}", field.node.read().label)
            hidden=move || !field.is_dirty.get() && is_foreign()
            tabindex=move || is_foreign().then_some("-1")
            disabled=field.is_locked
            on:change=change
        >
            {options.collect::<Vec<_>>()}
        </select>
    }
}

fn suggestions(field: FormField, id: String) -> AnyView {
    let choices = Memo::new(move |_| field.read(|input| input.choices.clone()));
    let options = move || {
        let option = |choice: form::Choice| {
            let about = choice.help.or(Some(choice.label)).filter(|about| **about != *choice.text);
            view! { <option value=choice.text>{about.map(|about| about.to_string())}</option> }
        };
        choices.get().into_iter().map(option).collect::<Vec<_>>()
    };
    view! { <datalist id=id>{options}</datalist> }
}

fn presets(field: FormField) -> AnyView {
    let button = |(schedule, name): (&'static str, &str)| {
        text_button(
            field.form,
            "button small",
            None,
            name.to_owned(),
            Box::new(move || field.set(schedule.into())),
        )
    };
    view! { <div class="presets">{CRON_PRESETS.into_iter().map(button).collect::<Vec<_>>()}</div> }
}
