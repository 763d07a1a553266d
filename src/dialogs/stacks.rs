//! Giving a config key its value, and adding a stack.

use std::sync::Arc;

use stackform_core::{
    Project, Stack,
    form::{
        InputKind,
        stacks::{self, Cell, Listed, Reach, Standing},
    },
    words,
};
use stackform_ui::{Dialog, Icon, prelude::*};
use web_sys::SubmitEvent;

use super::{cancel_button, problem_notice};
use crate::{
    state::{use_announcer, use_checks, use_document, use_editing},
    widgets::{CopyButton, Tone},
    workspace::{use_commands, use_focus, use_modals},
};

pub fn setting(stack: Arc<str>, key: String) -> AnyView {
    let (document, checks, modals) = (use_document(), use_checks(), use_modals());
    let title = format!("{key} in {stack}");
    let (project, problems) = (document.project.get_untracked(), checks.problems.get_untracked());
    let secrets = checks.secret_config.get_untracked();
    let cell =
        secrets.and_then(|secrets| stacks::cell(&project, &stack, &key, &problems, &secrets));
    let content = match cell {
        Some(Cell { command: Some(command), standing, .. }) => secret(standing, command),
        cell => value(project, stack, key, cell.map(|cell| cell.standing)),
    };
    view! { <Dialog title on_close=move || modals.close()>{content}</Dialog> }
}

fn secret(standing: Standing, command: String) -> AnyView {
    let state = match standing {
        Standing::Set | Standing::Overridden => "This secret is set.",
        Standing::Unknown => "This secret may come from the stack's environment.",
        _ => "This secret is not set.",
    };
    view! {
        <div class="dialog-body">
            <p>{state}" Only Pulumi can encrypt a value. In the project's folder, run this, and open the folder again:"</p>
            <div class="command">
                <code>{command.clone()}</code>
                <CopyButton label="Copy" text=Signal::stored(Some(command)) class="button ghost small" />
            </div>
        </div>
        <div class="dialog-actions">{cancel_button(true)}</div>
    }
}

fn value(project: Project, stack: Arc<str>, key: String, standing: Option<Standing>) -> AnyView {
    let (editing, modals, announcer, focus) =
        (use_editing(), use_modals(), use_announcer(), use_focus());
    let own = stacks::setting_box(&project, &stack, &key);
    let (text, reach) = (RwSignal::new(own.text), RwSignal::new(Reach::Stack));
    let (file, problem) = (Stack::file_name(&stack), RwSignal::new(None));
    let subject = StoredValue::new((project, stack.clone(), key));
    let edited = move || {
        let (project, stack, key) = &*subject.read_value();
        stacks::set(project, stack, key, &text.read(), reach.get())
    };
    // What the value would be the cause of, as it is typed.
    let caused = move || {
        let (project, (_, stack, key)) = (edited().ok()?, subject.get_value());
        let mut all = stacks::listed(&project);
        all.retain(|one| {
            one.key(project.design().program()).as_ref() == Some(&key)
                && (reach.get() == Reach::All || one.holds_in(Some(&stack)))
        });
        Some(all.into_iter().take(5).map(notice).collect_view())
    };
    let finish = move |edited: Result<Project, String>, done: &str| {
        match edited.and_then(|project| editing.edit_project(&|_| Ok(project.clone()))) {
            Ok(()) => announcer.announce(format!("{done} {}.", subject.read_value().2)),
            Err(cause) => return problem.set(Some(cause)),
        }
        modals.close();
        focus.on_heading();
    };
    let remove = move |_| {
        let (project, stack, key) = subject.get_value();
        finish(stacks::unset(&project, &stack, &key), "Removed");
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        finish(untrack(edited), "Set");
    };
    let choice = move |one: Reach, label: String| {
        view! {
            <label class="dialog-check">
                <input type="radio" name="reach" checked={one == Reach::Stack} on:change=move |_| reach.set(one) />
                {label}
            </label>
        }
    };
    let others = (!own.overriders.is_empty())
        .then(|| format!(" The value in {} stays.", words::join_and(own.overriders)));
    let is_set = matches!(standing, Some(Standing::Set | Standing::Overridden));
    view! {
        <form on:submit=submit on:input=move |_| problem.set(None)>
            <div class="dialog-body">
                <label class="dialog-field">
                    <span>"Value"</span>
                    {value_box(own.kind, text)}
                </label>
                {own.help.map(|help| view! { <p class="muted">{help}</p> })}
                <div class="dialog-field" role="radiogroup" aria-label="Set it for" hidden=!own.is_declared>
                    {choice(Reach::Stack, format!("This stack alone, in {file}"))}
                    {choice(Reach::All, format!("The default for all stacks.{}", others.unwrap_or_default()))}
                </div>
                {caused}
                {problem_notice(problem)}
            </div>
            <div class="dialog-actions">
                <button type="button" class="button" hidden=!is_set on:click=remove>{format!("Remove from {stack}")}</button>
                {cancel_button(false)}
                <button type="submit" class="button primary">"Set"</button>
            </div>
        </form>
    }
}

fn value_box(kind: InputKind, text: RwSignal<String>) -> AnyView {
    let (first, typed) = (text.get_untracked(), move |event| text.set(event_target_value(&event)));
    let option = |value: &'static str| view! { <option selected={first == value}>{value}</option> };
    match kind {
        InputKind::Switch { .. } => view! {
            <select class="input" data-autofocus on:input=typed><option hidden></option>{option("true")}{option("false")}</select>
        },
        _ if kind.has_lines() => view! {
            <textarea class="input mono" rows="8" spellcheck="false" data-autofocus prop:value=first on:input=typed></textarea>
        },
        _ => view! {
            <input class="input mono" autocomplete="off" spellcheck="false" data-autofocus value=first on:input=typed />
        },
    }
}

/// Only a fix of the stack's file is offered: it is about the key, whatever has been typed.
fn notice(problem: Listed) -> AnyView {
    let (commands, modals, tone) = (use_commands(), use_modals(), Tone::from(problem.severity));
    let fixes = problem.fixes.iter().filter(|_| problem.on_key).cloned().map(|fix| {
        let (title, stacks) = (fix.title.clone(), problem.stacks.clone());
        let apply = move |_| {
            modals.close();
            commands.apply_fix(&fix, &stacks);
        };
        view! { <button type="button" class="button small" on:click=apply>{title}</button> }
    });
    view! {
        <div class="notice" data-tone=tone.name() role="status">
            <Icon glyph=tone.glyph() />
            <p>{problem.message.clone()}</p>
            {fixes.collect_view()}
        </div>
    }
}

pub fn add() -> AnyView {
    let (document, editing, modals, announcer) =
        (use_document(), use_editing(), use_modals(), use_announcer());
    let project = document.project.get_untracked();
    let options: Vec<_> = project.stacks().map(|stack| stack.name().to_owned()).collect();
    let (name, original) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let problem = RwSignal::new(None);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let name = name.read_untracked().trim().to_owned();
        let added = stacks::add(&project, &name, Some(&original.read_untracked()));
        match added.and_then(|(added, secrets)| {
            editing.edit_project(&|_| Ok(added.clone())).map(|()| secrets)
        }) {
            Err(cause) => problem.set(Some(cause)),
            Ok(secrets) => {
                let rest = (!secrets.is_empty()).then(|| {
                    format!(" Secrets cannot be copied: set {} again.", words::join_and(secrets))
                });
                announcer.announce(format!("Added {name}.{}", rest.unwrap_or_default()));
                document.choose_stack(Some(&name));
                modals.close();
            }
        }
    };
    view! {
        <Dialog title="Add a stack" on_close=move || modals.close()>
            <form on:submit=submit on:input=move |_| problem.set(None)>
                <div class="dialog-body">
                    <label class="dialog-field">
                        <span>"Name"</span>
                        <input class="input" autocomplete="off" spellcheck="false" data-autofocus on:input=move |event| name.set(event_target_value(&event)) />
                    </label>
                    <label class="dialog-field" hidden=options.is_empty()>
                        <span>"Begin with"</span>
                        <select class="input" on:change=move |event| original.set(event_target_value(&event))>
                            <option value="">"The defaults"</option>
                            {options.iter().map(|one| view! { <option value=one.clone()>{format!("A copy of {one}")}</option> }).collect_view()}
                        </select>
                    </label>
                    {problem_notice(problem)}
                </div>
                <div class="dialog-actions">
                    {cancel_button(false)}
                    <button type="submit" class="button primary">"Add"</button>
                </div>
            </form>
        </Dialog>
    }
}
