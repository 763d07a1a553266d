//! The dialog that a reference, or one of a guide's offers, is picked from.

use stackform_core::form::{self, Caret, Offers, Pick};
use stackform_ui::{Dialog, Listbox, prelude::*};
use stackform_yaml::Path;

use super::{Asked, Form, focus};

pub fn references(form: Form, path: Path, label: &str, caret: Option<Caret>) -> AnyView {
    let own = path.clone();
    let (title, hint) = match caret {
        Some(_) => (format!("Insert a reference in {label}"), "Search"),
        None => (
            format!("Reference for {label}"),
            "Search, name new config, or type text with ${references} in it",
        ),
    };
    let list = move |query: &str| match &caret {
        Some(caret) => form::references_at(&form.document.design.read(), &own, query, caret),
        None => form::references(&form.document.design.read(), &own, query),
    };
    picker(form, path, title, hint, "Nothing in the design fits this field.", Box::new(list))
}

pub fn offers(form: Form, path: Path, offers: Offers) -> AnyView {
    let own = path.clone();
    let list = move |query: &str| form::offers(&form.document.design.read(), &own, offers, query);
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
        let is_secret = matches!(&*form.asked.read_untracked(), Some(Asked::Offers { offers, .. }) if offers.are_secrets());
        form.asked.set(None);
        if form.apply(&pick.edits, is_secret) {
            focus::soon(form, &path, None);
        }
    };
    let (choose, count) = (Callback::new(choose), Signal::derive(move || picks.read().len()));
    let option = move |(position, pick): (usize, Pick)| {
        let content = view! {
            <span class:mono=pick.is_reference>{pick.title}</span>
            <span class="muted truncate">{pick.detail}</span>
        };
        listbox.option(position, choose, content.into_any())
    };
    let is_empty = move || picks.read().is_empty();
    view! {
        <Dialog title on_close=move || form.asked.set(None)>
            <div class="dialog-body picker">
                {listbox.input("Search", hint, query, count, choose)}
                <div class="picks" role="listbox" aria-label="Choices" id=listbox.id tabindex="0" hidden=is_empty node_ref=listbox.node>
                    {move || picks.get().into_iter().enumerate().map(option).collect::<Vec<_>>()}
                </div>
                <p class="muted" hidden=move || !is_empty()>
                    {move || if query.read().is_empty() { empty } else { "Nothing matches." }}
                </p>
            </div>
        </Dialog>
    }
}
