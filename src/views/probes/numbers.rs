//! The probes' numbers, changed beside their pictures.

use stackform_core::{
    form::BoxId,
    insight::probes::{Container, Probe, Setting},
    program::Scope,
};
use stackform_ui::prelude::*;
use stackform_yaml::Edit;

use crate::{
    state::{use_announcer, use_checks, use_document, use_editing},
    views::{findings::by_position, parts},
};

pub(super) fn draw(container: Memo<Option<Container>>) -> AnyView {
    let count =
        Signal::derive(move || container.read().as_ref().map_or(0, |one| one.probes().count()));
    let row = move |position| {
        probe(Memo::new(move |_| container.read().as_ref()?.probes().nth(position).cloned()))
    };
    let grace = Memo::new(move |_| Some(container.read().as_ref()?.stop.grace.clone()));
    view! {
        <div class="probe-numbers">
            {by_position(count, Box::new(row))}
            <div role="group" aria-label="Stopping"><span>"Stopping"</span>{number(grace)}</div>
        </div>
    }
}

fn probe(probe: Memo<Option<Probe>>) -> AnyView {
    let title = move || probe.read().as_ref().map(|probe| probe.title);
    let count =
        Signal::derive(move || probe.read().as_ref().map_or(0, |probe| probe.settings.len()));
    let setting = move |position| {
        number(Memo::new(move |_| probe.read().as_ref()?.settings.get(position).cloned()))
    };
    let absent = move || {
        let probe = probe.get().filter(|probe| probe.settings.is_empty())?;
        let text = format!("Set up a {} probe", probe.title.to_lowercase());
        Some(view! { <p>{parts::field_link(text, probe.path)}</p> })
    };
    view! {
        <div role="group" aria-label=title>
            <span>{title}</span>
            {by_position(count, Box::new(setting))}
            {absent}
        </div>
    }
}

fn in_effect(setting: Setting) -> String {
    if setting.text.is_empty() { setting.default } else { setting.text }
}

/// Like a box of the form: what parses is written at once, and removal waits until it is left.
fn number(setting: Memo<Option<Setting>>) -> AnyView {
    let announcer = use_announcer();
    let document = use_document();
    let checks = use_checks();
    let editing = use_editing();
    let read = move |part: fn(Setting) -> String| setting.get().map(part).unwrap_or_default();
    let is_emptied = RwSignal::new(false);
    let write = move |text: String| {
        let Some(Setting { path, .. }) = setting.get_untracked() else { return };
        let id = BoxId::value(&path);
        is_emptied.set(text.trim().is_empty());
        let outcome = match text.trim().parse::<u32>() {
            _ if is_emptied.get_untracked() => return editing.accept(&path, &id),
            Ok(amount) => editing.type_in(&path, &[Edit::set(&path, i64::from(amount))]),
            Err(_) => Err("Enter a whole number, in digits.".to_owned()),
        };
        if let Err(cause) = outcome {
            editing.refuse(&path, id, text, cause);
        }
    };
    let leave = move |_| {
        if let Some(Setting { path, text, .. }) = setting.try_get_untracked().flatten()
            && is_emptied.try_get_untracked() == Some(true)
            && !text.is_empty()
        {
            let clear = Scope::new(document.design.read_untracked().program()).field(&path).clear();
            editing.type_in(&path, &[clear]).unwrap_or_else(|cause| announcer.announce(cause));
        }
        is_emptied.set(false);
        editing.end_typing();
    };
    let shown = move || {
        let Some(setting) = setting.get().filter(|_| !is_emptied.get()) else {
            return String::new();
        };
        document.unfinished_text(&BoxId::value(&setting.path)).unwrap_or(setting.text)
    };
    let nudge = move |event: web_sys::KeyboardEvent| {
        let by = match event.key().as_str() {
            "ArrowUp" => 1,
            "ArrowDown" => -1,
            _ => return,
        };
        event.prevent_default();
        let now = untrack(|| read(in_effect));
        write(now.parse::<u32>().unwrap_or(0).saturating_add_signed(by).to_string());
    };
    let problem = Memo::new(move |_| {
        let path = setting.get()?.path;
        checks.problems.read().iter().find(|one| one.path == path).map(|one| one.message.clone())
    });
    let is_editable = Memo::new(move |_| setting.read().as_ref().is_none_or(|one| one.is_editable));
    let reference =
        move || setting.get().map(|one| parts::field_link(in_effect(one.clone()), one.path));
    view! {
        <label>
            <span>{move || read(|one| format!("{}{}", one.label, if one.is_time() { " (s)" } else { "" }))}</span>
            <Show when=move || is_editable.get() fallback=reference>
                <input
                    class="input"
                    inputmode="numeric"
                    autocomplete="off"
                    disabled=document.locked
                    placeholder=move || read(|one| one.default)
                    aria-invalid=move || problem.read().is_some().then_some("true")
                    aria-description=problem
                    prop:value=shown
                    on:input=move |event| write(event_target_value(&event))
                    on:keydown=nudge
                    on:blur=leave
                />
            </Show>
        </label>
        {move || problem.get().map(|message| view! { <p class="probe-problem" role="alert">{message}</p> })}
    }
}
