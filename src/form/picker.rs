//! The dialog that a reference, or one of a guide's offers, is picked from.

use leptos::prelude::*;
use stackform_core::form::{self, Offers, Pick};
use stackform_yaml::Path;

use super::{Form, focus};
use crate::ui::{Dialog, Listbox};

pub fn references(form: Form, path: Path, label: &str) -> AnyView {
    let own = path.clone();
    let list = move |query: &str| form::references(&form.designer.design.read(), &own, query);
    let hint = "Search, name new config, or type text with ${references} in it";
    picker(
        form,
        path,
        format!("Reference for {label}"),
        hint,
        "Nothing in the design fits this field.",
        Box::new(list),
    )
}

pub fn offers(form: Form, path: Path, offers: Offers) -> AnyView {
    let own = path.clone();
    let list = move |query: &str| form::offers(&form.designer.design.read(), &own, offers, query);
    let empty = "There is nothing to offer yet. Fill in the fields, or add the resources, that this builds on.";
    picker(form, path, offers.label.to_owned(), "Search", empty, Box::new(list))
}

type List = Box<dyn Fn(&str) -> Vec<Pick> + Send + Sync>;

fn picker(
    form: Form,
    path: Path,
    title: String,
    hint: &'static str,
    empty: &'static str,
    list: List,
) -> AnyView {
    let query = RwSignal::new(String::new());
    let picks = Memo::new(move |_| list(&query.read()));
    let listbox = Listbox::new("picks");
    let path = StoredValue::new(path);
    let choose = move |position: usize| {
        let (Some(pick), path) = (picks.read_untracked().get(position).cloned(), path.get_value())
        else {
            return;
        };
        form.asked.set(None);
        if form.edit(&pick.edits) {
            focus::soon(form, &path, None);
        }
    };
    let option = move |(position, pick): (usize, Pick)| {
        view! {
            <div
                class="menu-item"
                role="option"
                id=listbox.option_id(position)
                aria-selected=move || listbox.is_active(position).to_string()
                on:click=move |_| choose(position)
            >
                <span class:mono=pick.is_reference>{pick.title}</span>
                <span class="muted truncate">{pick.detail}</span>
            </div>
        }
    };
    let is_empty = move || picks.read().is_empty();
    view! {
        <Dialog title on_close=move || form.asked.set(None)>
            <div class="dialog-body picker">
                <input
                    class="input"
                    role="combobox"
                    aria-label="Search"
                    aria-controls=listbox.id
                    aria-expanded=move || (!is_empty()).to_string()
                    aria-activedescendant=move || (!is_empty()).then(|| listbox.active_id())
                    placeholder=hint
                    autocomplete="off"
                    spellcheck="false"
                    data-autofocus
                    on:input=move |event| {
                        query.set(event_target_value(&event));
                        listbox.reset();
                    }
                    on:keydown=move |event| {
                        let count = picks.read_untracked().len();
                        if let Some(position) = listbox.key(&event, count) {
                            choose(position);
                        }
                    }
                />
                <div class="picks" role="listbox" aria-label="Choices" id=listbox.id tabindex="0" hidden=is_empty node_ref=listbox.node>
                    {move || picks.get().into_iter().enumerate().map(option).collect::<Vec<_>>()}
                </div>
                <p class="muted" hidden=move || !is_empty()>
                    {move || if query.read().is_empty() { empty } else { "Nothing matches." }}
                </p>
            </div>
        </Dialog>
    }
    .into_any()
}
