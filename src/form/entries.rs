//! Config, variables and outputs: named entries, which references follow.

use stackform_core::{
    actions,
    form::{self, BoxId},
    program::Role,
};
use stackform_ui::{Glyph, html, prelude::*};
use web_sys::KeyboardEvent;

use super::{
    Form,
    buttons::{icon_button, text_button},
    feedback, focus,
    nodes::{self, Live},
};
use crate::workspace::{Modal, use_focus, use_modals};

pub fn entries(form: Form, node: Live, role: Role) -> AnyView {
    let button = |label: &str, is_secret| {
        let add = move || {
            let (path, edit) = form::add_entry(&form.document.base(), role, is_secret);
            if form.edit(&[edit]) {
                focus::soon(form, &path, Some(".name-box"));
            }
        };
        text_button(
            form,
            "button add",
            Some(if is_secret { Glyph::Lock } else { Glyph::Plus }),
            label.to_owned(),
            Box::new(add),
        )
    };
    let buttons = match role {
        Role::Config => vec![button("Add config", false), button("Add secret", true)],
        Role::Output => vec![button("Add output", false)],
        _ => vec![button("Add variable", false)],
    };
    view! {
        <div class="entries">
            {feedback::help(node)}
            {feedback::remarks(form, node, form.id())}
            {nodes::each(node, move |one, _| entry(form, one))}
            <div class="collection-actions">{buttons}</div>
        </div>
    }
}

fn entry(form: Form, node: Live) -> AnyView {
    let modals = use_modals();
    let focus = use_focus();
    let name_box = NodeRef::<html::Input>::new();
    let about = form.id();
    let name = Memo::new(move |_| node.read().label.to_string());
    let shown = Memo::new(move |_| node.read().unfinished.clone().unwrap_or_else(|| name.get()));
    Effect::new(move || {
        if let Some(element) = name_box.get() {
            element.set_value(&shown.read());
        }
    });
    // On leaving, not on each key: a half-typed name could capture another's references.
    let rename = move || {
        let (Some(element), Some(node)) = (name_box.get_untracked(), node.try_get_untracked())
        else {
            return;
        };
        let (design, typed) = (form.document.base(), element.value());
        let id = BoxId::key(&node.path);
        if typed.trim() == &*node.label {
            return form.editing.discard(&id);
        }
        let program = design.program();
        let edits = actions::rename(program, program.owner(&node.path), typed.trim(), false);
        let is_known = node.unfinished.as_ref() == Some(&typed);
        match edits.and_then(|edits| form.editing.edit(&edits)) {
            Err(cause) if !is_known => form.editing.refuse(&node.path, id, typed, cause),
            _ => {}
        }
    };
    let remove = move || {
        let (design, path) = (form.document.base(), node.read_untracked().path.clone());
        let target = design.program().owner(&path);
        if design.program().mentions_of(target).next().is_some() {
            modals.open(Modal::Delete(path));
        } else if form.edit(&actions::delete(design.program(), target)) {
            focus.soon(".entries .add");
        }
    };
    view! {
        <div class="card open entry" role="group" aria-label=name data-path=nodes::path(node)>
            <div class="head">
                <input
                    class="input mono name-box"
                    aria-label=move || format!("Name of {}", name.read())
                    aria-invalid=move || node.read().unfinished.is_some().then_some("true")
                    aria-describedby=about.clone()
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    readonly=form.document.locked
                    node_ref=name_box
                    on:blur=move |_| rename()
                    on:keydown=move |event: KeyboardEvent| {
                        if event.key() == "Enter" {
                            rename();
                        }
                    }
                />
                {icon_button(form, Glyph::Trash, move || format!("Delete {}", name.read()), remove)}
            </div>
            <div class="card-body">
                <div class="about" id=about>{feedback::problems(form, feedback::shown_problems(form, node))}</div>
                <div class="fields">{nodes::children(form, node)}</div>
                {feedback::notes(node)}
            </div>
        </div>
    }
}
