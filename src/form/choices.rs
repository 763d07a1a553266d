//! The controls that a value is chosen with.

use stackform_core::form::{Choice, InputKind};
use stackform_ui::{RadioScope, prelude::*};
use web_sys::HtmlSelectElement;

use super::{field::FormField, groups, nodes};

fn is_chosen(field: FormField, text: &str) -> bool {
    field.node.read().is_set && field.read(|input| input.text == text)
}

pub fn select(field: FormField) -> AnyView {
    let choices = Memo::new(move |_| field.read(|input| input.choices.clone()));
    let unset = move || {
        let default = field.read(|input| input.placeholder.clone());
        match choices.read().iter().find(|choice| choice.text == default) {
            _ if field.node.read().required => "Choose".to_owned(),
            Some(choice) => format!("{} (default)", choice.label),
            None => "Not set".to_owned(),
        }
    };
    let option = move |Choice { text, label, .. }| {
        let value = text.clone();
        view! { <option value=value prop:selected=move || is_chosen(field, &text)>{label.to_string()}</option> }
    };
    let change = move |event| {
        let position =
            usize::try_from(event_target::<HtmlSelectElement>(&event).selected_index() - 1).ok();
        match position.and_then(|position| choices.read_untracked().get(position).cloned()) {
            Some(choice) => field.set(choice.value),
            None => {
                let path = field.node.read_untracked().path.clone();
                field.form.edit(&[groups::clearing(field.form, &path)]);
            }
        }
    };
    let help = move || {
        let help =
            choices.read().iter().find(|choice| is_chosen(field, &choice.text))?.help.clone()?;
        field.name.is_none().then(|| view! { <p class="help">{help.to_string()}</p> })
    };
    view! {
        <select
            class="input"
            class:unset=move || !field.node.read().is_set
            id=field.id.get_value()
            aria-label=move || field.name.map(|name| name.get())
            aria-describedby=field.about_id()
            aria-invalid=move || field.invalid()
            disabled=field.is_locked
            on:change=change
        >
            <option value="" prop:selected=move || !field.node.read().is_set>{unset}</option>
            <For each=move || choices.get() key=|choice| choice.text.clone() children=option />
        </select>
        {help}
    }
}

pub fn tiles(field: FormField) -> AnyView {
    let choices = Memo::new(move |_| field.read(|input| input.choices.clone()));
    let tile = move |Choice { value, text, label, help }| {
        let is_default = untrack(|| field.read(|input| input.placeholder == text));
        view! {
            <label class="tile">
                <input
                    type="radio"
                    name=field.id.get_value()
                    prop:checked=move || is_chosen(field, &text)
                    disabled=field.is_locked
                    on:change=move |_| field.set(value.clone())
                />
                <strong>{label.to_string()} {is_default.then_some(" (default)")}</strong>
                {help.map(|help| view! { <span class="help">{help.to_string()}</span> })}
            </label>
        }
    };
    view! {
        <div class="tiles" role="radiogroup" aria-label=nodes::label(field.node) aria-describedby=field.about_id() aria-invalid=move || field.invalid()>
            <RadioScope>
                <For each=move || choices.get() key=|choice| choice.text.clone() children=tile />
            </RadioScope>
        </div>
    }
}

pub fn switch(field: FormField) -> AnyView {
    let state = Memo::new(move |_| {
        field.read(|input| match (input.text.parse::<bool>(), &input.kind) {
            (Ok(written), _) => (written, if written { "On" } else { "Off" }),
            (_, InputKind::Switch { default: Some(true) }) => (true, "On by default"),
            (_, InputKind::Switch { default: Some(false) }) => (false, "Off by default"),
            _ => (false, "Not set"),
        })
    });
    view! {
        <label class="switch" class:unset=move || !field.node.read().is_set>
            <input
                type="checkbox"
                role="switch"
                id=field.id.get_value()
                aria-label=move || field.name.unwrap_or_else(|| nodes::label(field.node)).get()
                aria-describedby=field.about_id()
                aria-invalid=move || field.invalid()
                prop:checked=move || state.get().0
                disabled=field.is_locked
                on:change=move |_| field.set((!state.get_untracked().0).into())
            />
            <span>{move || state.get().1}</span>
        </label>
    }
}
