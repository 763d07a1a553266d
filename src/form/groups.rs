//! Fields under a title, under a fold, or behind a choice.

use stackform_core::{
    form::{Alternative, Caret, Control, Node},
    program::Scope,
};
use stackform_ui::{Glyph, Icon, RadioScope, prelude::*};
use stackform_yaml::{Edit, Path, Value};

use super::{
    Asked, Form,
    buttons::icon_button,
    feedback, focus,
    nodes::{self, Live},
};

pub fn group(form: Form, node: Live) -> AnyView {
    let is_titled = !node.read_untracked().label.is_empty();
    let title = is_titled.then(|| view! { <h3>{nodes::label(node)}</h3> });
    view! {
        <div
            class="group"
            class:titled=is_titled
            role=is_titled.then_some("group")
            aria-label=move || is_titled.then(|| node.read().label.to_string())
        >
            <div class="group-head">
                <div>{title} {feedback::help(node)}</div>
                {feedback::offers(form, node, false)}
            </div>
            {inside(form, node)}
        </div>
    }
}

pub fn inside(form: Form, node: Live) -> AnyView {
    view! {
        {feedback::problems(form, feedback::shown_problems(form, node))}
        <div class="fields">{nodes::children(form, node)}</div>
        {feedback::notes(node)}
    }
}

pub fn is_open(node: &Node) -> bool {
    match &node.control {
        Control::Fold(fold) => fold.is_open,
        Control::Card(card) => card.is_open,
        _ => true,
    }
}

/// The button that opens and closes a fold or a card.
pub fn toggle(form: Form, node: Live, beside: AnyView) -> AnyView {
    let flip = move |_| {
        let node = node.get_untracked();
        form.view.write().fold(&node, !is_open(&node));
    };
    view! {
        <button type="button" class="toggle" aria-expanded=move || is_open(&node.read()).to_string() on:click=flip>
            <Icon glyph=Glyph::ChevronRight />
            <span class="toggle-label">{nodes::label(node)}</span>
            {beside}
        </button>
    }
}

pub fn fold(form: Form, node: Live) -> AnyView {
    let is_field = matches!(&node.read_untracked().control, Control::Fold(fold) if fold.is_field);
    let open = Memo::new(move |_| is_open(&node.read()));
    let tools = move || {
        (is_field && open.get()).then(|| {
            (
                feedback::offers(form, node, false),
                reference_button(form, node),
                reset_button(form, node),
            )
        })
    };
    let body = move || match open.get() {
        true => view! { <div class="fold-body">{feedback::help(node)} {inside(form, node)}</div> },
        false => feedback::problems(form, feedback::shown_problems(form, node)),
    };
    view! {
        <div
            class="fold"
            class:open=open
            role="group"
            aria-label=nodes::label(node)
            data-path=move || is_field.then(|| node.read().path.to_string())
        >
            <div class="head">{toggle(form, node, ().into_any())} <span class="tools">{tools}</span></div>
            {body}
        </div>
    }
}

pub fn ask_reference(form: Form, node: &Node, caret: Option<Caret>) {
    let (path, label) = (node.path.clone(), node.label.to_string());
    form.asked.set(Some(Asked::Reference { path, label, caret }));
}

pub fn reference_button(form: Form, node: Live) -> AnyView {
    let label = move || format!("Use a reference for {}", node.read().label);
    icon_button(form, Glyph::Link, label, move || ask_reference(form, &node.get_untracked(), None))
}

/// The way back to unset.
pub fn reset_button(form: Form, node: Live) -> AnyView {
    let can_reset = Memo::new(move |_| node.read().can_reset);
    let reset = move || {
        let (design, path) =
            (form.document.design.get_untracked(), node.read_untracked().path.clone());
        if form.edit(&Scope::new(design.program()).field(&path).reset()) {
            focus::soon(form, &path, None);
        }
    };
    (move || {
        can_reset.get().then(|| {
            icon_button(form, Glyph::Close, move || format!("Clear {}", node.read().label), reset)
        })
    })
    .into_any()
}

pub fn clearing(form: Form, path: &Path) -> Edit {
    let design = form.document.design.get_untracked();
    Scope::new(design.program()).field(path).clear()
}

/// The alternative whose values a new choice takes out of the design.
fn lost(chooser: &Node) -> Option<&str> {
    let Control::Chooser(alternatives) = &chooser.control else { return None };
    let is_something =
        |edit: &Edit| matches!(edit, Edit::Set { value, .. } if *value != Value::empty_map());
    alternatives.iter().find(|one| one.held.iter().any(is_something)).map(|one| &*one.label)
}

pub fn chooser(form: Form, node: Live) -> AnyView {
    let (name, about) = (form.id(), form.id());
    let alternatives = Memo::new(move |_| match &node.read().control {
        Control::Chooser(alternatives) => alternatives.clone(),
        _ => Vec::new(),
    });
    let find =
        move |label: &str| alternatives.read().iter().find(|one| *one.label == *label).cloned();
    let radio = move |first: Alternative| {
        let label = StoredValue::new(first.label.clone());
        // Where the document has several, the radios show the first and a problem names the rest.
        let is_chosen = move || {
            alternatives
                .read()
                .iter()
                .find(|one| one.is_chosen)
                .is_some_and(|one| one.label == *label.read_value())
        };
        let choose = move |_| {
            let (Some(chosen), node) =
                (untrack(|| find(&label.read_value())), node.get_untracked())
            else {
                return;
            };
            if form.edit(&chosen.edits) {
                form.view.write().choose(&node, &chosen);
                if let Some(left) = lost(&node) {
                    form.announcer.announce(format!(
                        "Removed the settings of {left}. Choosing it again brings them back."
                    ));
                }
                for edit in &chosen.edits {
                    if let Edit::Set { path, .. } = edit {
                        form.note_added(path);
                    }
                }
            }
        };
        view! {
            <label>
                <input type="radio" name=name.clone() prop:checked=is_chosen disabled=form.document.locked on:change=choose />
                <span>{first.label.to_string()}</span>
            </label>
        }
    };
    let help = move || {
        let chosen = alternatives.read().iter().find(|one| one.is_chosen)?.help.clone()?;
        Some(view! { <p class="help">{chosen.to_string()}</p> })
    };
    view! {
        <div class="chooser" data-path=nodes::path(node)>
            <div class="segments" role="radiogroup" aria-label=nodes::label(node) aria-describedby=about.clone()>
                <RadioScope>
                    <For each=move || alternatives.get() key=|one| one.label.clone() children=radio />
                </RadioScope>
            </div>
            {help}
            {feedback::remarks(form, node, about)}
        </div>
    }
}
