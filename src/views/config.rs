//! Config as a table of keys by stacks.

use std::sync::Arc;

use stackform_core::form::stacks::{self, Cell, Row, Standing};
use stackform_ui::{Glyph, Icon, prelude::*};

use super::parts::{badge, section, table};
use crate::{
    state::{Compared, use_baseline, use_checks, use_document, use_host, use_settings},
    widgets::Tone,
    workspace::{Modal, View, use_modals, use_navigation},
};

const PAGE: usize = 200;

pub fn view() -> AnyView {
    let (document, checks, modals) = (use_document(), use_checks(), use_modals());
    let (settings, keeps_drafts) = (use_settings(), use_host().read_value().keeps_drafts());
    let names = Memo::new(move |_| {
        document.project.read().stacks().map(|stack| Arc::from(stack.name())).collect::<Vec<_>>()
    });
    let rows = Memo::new(move |_| {
        let secrets = checks.secret_config.read();
        Some(stacks::table(&document.project.read(), &checks.problems.read(), secrets.as_ref()?))
    });
    let limit = RwSignal::new(PAGE);
    let content = move || {
        let (names, rows) = (names.get(), rows.read());
        let Some(rows) = &*rows else { return ().into_any() };
        if names.is_empty() || rows.is_empty() {
            let text = match names.is_empty() {
                true => "There are none yet. Each stack, such as dev or prod, sets its own values.",
                false => "No config is declared or set yet.",
            };
            return view! { <p class="muted">{text}</p> };
        }
        let headings: Vec<_> =
            ["Key", "Default"].into_iter().chain(names.iter().map(|it| &**it)).collect();
        let shown = rows.iter().take(limit.get()).map(|one| row(one, &names)).collect();
        view! {
            {table("Config by stack".to_owned(), &headings, shown)}
            <button type="button" class="link" hidden={rows.len() <= limit.get()} on:click=move |_| *limit.write() += PAGE>"Show more"</button>
        }
    };
    let tools = view! {
        {comparing(names)}
        <button type="button" class="button small" disabled=document.locked on:click=move |_| modals.open(Modal::AddStack)>
            <Icon glyph=Glyph::Plus />
            "Add a stack"
        </button>
    };
    // A host that keeps only the program would lose a new stack.
    let is_offered =
        move || keeps_drafts || settings.takes_stacks.get() || !names.read().is_empty();
    view! {
        <div class="view stack-table" hidden=move || !is_offered() || document.is_recording.get()>
            {section("Stacks".to_owned(), tools.into_any(), content.into_any())}
        </div>
    }
}

/// Opens Changes, from another stack to the chosen one.
fn comparing(names: Memo<Vec<Arc<str>>>) -> AnyView {
    let (document, baseline, navigation) = (use_document(), use_baseline(), use_navigation());
    let label = move || format!("Compare {} with…", document.stack.get().unwrap_or_default());
    let options = move || {
        let others =
            names.get().into_iter().filter(|name| Some(name) != document.stack.get().as_ref());
        others.map(|name| view! { <option>{name.to_string()}</option> }).collect_view()
    };
    let compare = move |event| {
        baseline.compared.set(Some(Compared::Stack(event_target_value(&event).into())));
        navigation.show(View::Changes);
    };
    view! {
        <select class="input" aria-label=label hidden=move || { names.read().len() < 2 } on:change=compare>
            <option value="" disabled hidden selected>{label}</option>
            {options}
        </select>
    }
}

fn row(row: &Row, names: &[Arc<str>]) -> Vec<AnyView> {
    let key = view! { <span class="mono">{row.key.clone()}</span> };
    let default = view! { <span class="mono">{row.default.clone()}</span> };
    let cells = row.cells.iter().zip(names).map(|(one, stack)| cell(one, &row.key, stack));
    [key.into_any(), default.into_any()].into_iter().chain(cells).collect()
}

fn cell(cell: &Cell, key: &str, stack: &Arc<str>) -> AnyView {
    let (document, modals) = (use_document(), use_modals());
    let (text, class) = match (cell.standing, cell.text.clone()) {
        (Standing::Default, _) => ("Default".to_owned(), "muted"),
        (Standing::Unknown, _) => ("Unknown".to_owned(), "muted"),
        (Standing::Missing | Standing::Unset, _) => ("Not set".to_owned(), "muted"),
        (_, None) => ("Set".to_owned(), ""),
        (_, Some(text)) if text.is_empty() => ("Empty text".to_owned(), "muted"),
        (_, Some(text)) => (text, "mono"),
    };
    let problem = cell.problems.first();
    let mark = match (cell.standing, problem) {
        (Standing::Missing, _) => Some(badge("error", "missing".to_owned())),
        (_, Some(one)) if one.code == "pulumi/stack-key" => {
            Some(badge("warning", "check the key".to_owned()))
        }
        (_, Some(one)) => {
            Some(badge(Tone::from(one.severity).name(), one.severity.name().to_owned()))
        }
        (Standing::Overridden, _) => Some(badge("info", "override".to_owned())),
        _ => None,
    };
    let label = format!("{key} in {stack}: {text}");
    let modal = Modal::Setting { stack: stack.clone(), key: key.to_owned() };
    view! {
        <button
            type="button"
            class="stack-cell"
            aria-label=label
            title=problem.map(|one| one.message.clone())
            disabled=document.locked
            on:click=move |_| modals.open(modal.clone())
        >
            {cell.command.is_some().then(|| view! { <Icon glyph=Glyph::Lock /> })}
            <span class=class>{text}</span>
        </button>
        {mark}
    }
}
