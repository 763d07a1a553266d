//! A list of objects as cards, and the buttons that any list's items have.

use stackform_core::form::{Collection, Control, Node};
use stackform_ui::{Glyph, prelude::*};
use stackform_yaml::Edit;

use super::{
    Form,
    buttons::{icon_button, text_button},
    feedback, focus, groups,
    nodes::{self, Live},
};

pub fn collection(node: &Node) -> Option<&Collection> {
    match &node.control {
        Control::Cards(collection) => Some(collection),
        Control::Table(table) => Some(&table.collection),
        _ => None,
    }
}

pub fn cards(form: Form, node: Live) -> AnyView {
    let items = nodes::each(node, move |item, position| card(form, node, item, position));
    frame(form, node, view! { <div class="cards">{items}</div> }, ().into_any())
}

/// The label, help, problems and Add button around the items of a list or a map.
pub fn frame(form: Form, node: Live, items: AnyView, buttons: AnyView) -> AnyView {
    let noun = collection(&node.read_untracked()).map(|own| own.noun.clone()).unwrap_or_default();
    let state = Memo::new(move |_| {
        collection(&node.read()).map(|own| (own.is_full, own.undrawn)).unwrap_or_default()
    });
    let next = move || match state.get() {
        (true, 0) => None,
        (_, 0) => Some(text_button(
            form,
            "button small add",
            Some(Glyph::Plus),
            format!("Add {noun}"),
            Box::new(move || add(form, node)),
        )),
        (_, undrawn) => {
            let show = move |_| form.view.write().fold(&node.get_untracked(), true);
            Some(
                view! { <button type="button" class="button small" on:click=show>{format!("Show {undrawn} more")}</button> },
            )
        }
    };
    let about = form.id();
    view! {
        <div class="collection" role="group" aria-label=nodes::label(node) aria-describedby=about data-path=nodes::path(node) data-width=super::field::width(node)>
            <div class="head" class:untitled=node.read_untracked().hides_label>
                <span class="field-label" class:required=move || node.read().required>{nodes::label(node)}</span>
                <span class="tools">{groups::reference_button(form, node)} {groups::reset_button(form, node)}</span>
            </div>
            {items}
            <div class="collection-actions">{next} {buttons} {feedback::offers(form, node, false)}</div>
            {feedback::help(node)}
            {feedback::remarks(form, node, about.clone())}
        </div>
    }
}

pub fn add(form: Form, list: Live) {
    let list = list.get_untracked();
    let Some(own) = collection(&list).filter(|own| !own.is_full) else { return };
    let is_map = matches!(&list.control, Control::Table(table) if table.is_map);
    let added = if is_map { list.path.key("") } else { list.path.index(own.len) };
    match &own.addition {
        Some(edit) if !form.edit(std::slice::from_ref(edit)) => return,
        Some(_) => form.view.write().visit(&added),
        None => form.view.write().draft(&list.path, Some(own.len)),
    }
    form.note_added(&added);
    focus::soon(
        form,
        &if is_map { list.path.clone() } else { added },
        is_map.then_some(".row:last-child .key-box"),
    );
}

fn card(form: Form, list: Live, node: Live, position: usize) -> AnyView {
    let open = Memo::new(move |_| groups::is_open(&node.read()));
    let summary = nodes::text(node, |node| match &node.control {
        Control::Card(card) => card.summary.join(" · "),
        _ => String::new(),
    });
    let duplicate = move || {
        if matches!(&node.get_untracked().control, Control::Card(card) if form.edit(&card.copy)) {
            let list = list.read_untracked().path.clone();
            let copy = list.index(position + 1);
            form.view.write().follow(&list, |index| Some(index + usize::from(index > position)));
            form.view.write().visit(&copy);
            focus::soon(form, &copy, None);
        }
    };
    let body = move || match open.get() {
        true => {
            view! { <div class="card-body">{feedback::offers(form, node, false)} {groups::inside(form, node)}</div> }
        }
        false => feedback::problems(form, feedback::shown_problems(form, node)),
    };
    view! {
        <div class="card" class:open=open role="group" aria-label=nodes::label(node) data-path=nodes::path(node)>
            <div class="head">
                {groups::toggle(form, node, view! { <span class="muted truncate">{summary}</span> })}
                {move_buttons(form, list, node, position)}
                {icon_button(form, Glyph::Copy, move || format!("Duplicate {}", node.read().label), duplicate)}
                {icon_button(form, Glyph::Trash, move || format!("Remove {}", node.read().label), move || remove(form, list, node, position))}
            </div>
            {body}
        </div>
    }
}

fn move_buttons(form: Form, list: Live, item: Live, position: usize) -> AnyView {
    let is_last = Memo::new(move |_| position + 1 >= list.read().children.len());
    let button = move |glyph, direction: &'static str, to: usize| {
        icon_button(
            form,
            glyph,
            move || format!("Move {} {direction}", item.read().label),
            move || shift(form, list, item, position, to, ".toggle"),
        )
    };
    let up = position.checked_sub(1).map(|to| button(Glyph::ArrowUp, "up", to));
    (up, move || (!is_last.get()).then(|| button(Glyph::ArrowDown, "down", position + 1)))
        .into_any()
}

/// Swaps an item with its neighbour at `to`.
pub fn shift(form: Form, list: Live, item: Live, from: usize, to: usize, selector: &'static str) {
    let (list, path) = (list.get_untracked(), item.read_untracked().path.clone());
    if collection(&list).is_some_and(|own| from.max(to) < own.len)
        && form.edit(&[Edit::Move { path: path.clone(), position: to }])
    {
        let swapped = |index| {
            Some(if index == from {
                to
            } else if index == to {
                from
            } else {
                index
            })
        };
        form.view.write().follow(&list.path, swapped);
        let is_entry = path.last().is_some_and(|last| last.as_key().is_some());
        focus::soon(form, &if is_entry { path } else { list.path.index(to) }, Some(selector));
    }
}

pub fn remove(form: Form, list: Live, item: Live, position: usize) {
    let (list, item) = (list.get_untracked(), item.get_untracked());
    let is_draft = matches!(&item.control, Control::Row(row) if row.is_draft);
    // Removing a row that is not in the design drops only its refused text.
    let removal =
        if is_draft { Edit::unset(&item.path) } else { groups::clearing(form, &item.path) };
    if form.edit(&[removal]) {
        form.view.write().follow(&list.path, |index| {
            (index != position).then(|| index - usize::from(index > position))
        });
        form.view.write().visit(&list.path);
        focus::soon(form, &list.path, Some(":scope > .collection-actions .add"));
    }
}
