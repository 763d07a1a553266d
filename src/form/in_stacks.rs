//! What a field has in a project with stacks: this stack's value of its config, and a way to get some.

use stackform_core::{
    Stack,
    form::stacks::{self, Standing},
};
use stackform_ui::{Glyph, prelude::*};

use super::{buttons::icon_button, field::FormField, focus};
use crate::{
    state::{use_checks, use_document},
    workspace::{Modal, use_commands, use_modals},
};

pub fn vary_button(field: FormField) -> AnyView {
    let FormField { form, node, .. } = field;
    if !form.has_stacks {
        return ().into_any();
    }
    let commands = use_commands();
    let label = move || format!("Vary by stack: {}", node.read().label);
    let button = icon_button(form, Glyph::Stack, label, move || {
        let path = node.read_untracked().path.clone();
        commands.vary(&path);
        focus::soon(form, &path, None);
    });
    button.attr("hidden", move || !field.read(stacks::can_vary)).into_any()
}

/// The value of a config key in the chosen stack, where that is set, and the way to change it.
pub fn value_of(key: String) -> AnyView {
    let (document, checks, modals) = (use_document(), use_checks(), use_modals());
    let (label, key) = (format!("Edit {key}"), StoredValue::new(key));
    let told = Memo::new(move |_| {
        let (stack, project) = (document.stack.get()?, document.project.read());
        let (problems, secrets) = (checks.problems.read(), checks.secret_config.read());
        let cell = stacks::cell(&project, &stack, &key.read_value(), &problems, secrets.as_ref()?)?;
        let place = match cell.standing {
            Standing::Set | Standing::Overridden => format!("set in {}", Stack::file_name(&stack)),
            Standing::Default => format!("the default, in {stack}"),
            Standing::Unknown => format!("not known in {stack}"),
            Standing::Missing | Standing::Unset => format!("not set in {stack}"),
        };
        Some((cell.text, if cell.command.is_some() { format!("A secret, {place}") } else { place }))
    });
    let edit = move |_| {
        if let Some(stack) = document.stack.get_untracked() {
            modals.open(Modal::Setting { stack, key: key.get_value() });
        }
    };
    let draw = |(text, place): (Option<String>, String)| {
        view! { {text.map(|text| view! { <span class="mono truncate">{text}</span> })} <span class="muted">{place}</span> }
    };
    view! {
        {move || told.get().map(draw)}
        <button type="button" class="link" disabled=document.locked on:click=edit>{label}</button>
    }
}
