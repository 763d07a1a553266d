//! One declaration's change, in full for the view and in short for the save dialog.

use stackform_core::{
    Fix,
    insight::{
        VIEWS,
        changes::{self, Action, Change, Effect, FieldChange},
        reach,
    },
};
use stackform_ui::prelude::*;

use super::{MAX_SHOWN, headline, more};
use crate::{
    state::{CheckState, use_baseline, use_catalogs, use_checks, use_document},
    views::parts::{badge, field_link, notice, table},
    workspace::{View, use_commands, use_focus, use_modals, use_navigation},
};

const MAX_IN_DIALOG: usize = 8;

fn tone(action: Action) -> &'static str {
    match action {
        Action::Delete | Action::Replace => "error",
        Action::MayReplace | Action::Release => "warning",
        Action::Create | Action::Import => "success",
        Action::Update | Action::MayUpdate => "info",
        Action::Add | Action::Remove | Action::Edit => "pending",
    }
}

pub fn card(change: &Change) -> AnyView {
    let is_gone = matches!(change.action, Action::Delete | Action::Release | Action::Remove);
    let name = match is_gone {
        true => change.name.clone().into_any(),
        false => field_link(change.name.clone(), change.path.clone()),
    };
    let notes = change.notes.join(" ");
    let fields = (!change.fields.is_empty()).then(|| {
        let rows = change.fields.iter().take(MAX_SHOWN).map(row).collect();
        let table =
            table(format!("Fields of {}", change.name), &["Field", "Before", "After"], rows);
        (table, more(change.fields.len()))
    });
    view! {
        <div class="change">
            <header>
                {badge(tone(change.action), change.action.label().to_owned())}
                <h4>{name}</h4>
                <span class="muted truncate">{change.title.clone()}</span>
            </header>
            <p hidden=notes.is_empty()>{notes.clone()}</p>
            {change.warnings.iter().map(|text| notice("warning", text.clone().into_any())).collect_view()}
            {change.refusal.clone().map(|why| notice("warning", format!("The deployment stops here. {why}").into_any()))}
            {fix_buttons(change, ".changes-summary")}
            {fields}
        </div>
    }
}

fn row(field: &FieldChange) -> Vec<AnyView> {
    let value = |text: &Option<String>| {
        let class = if text.is_some() { "mono" } else { "muted" };
        view! { <span class=class>{text.clone().unwrap_or_else(|| "not set".into())}</span> }
    };
    let tone = if field.effect == Effect::Replaces { "error" } else { "warning" };
    let heading = view! {
        {field_link(field.label.clone(), field.path.clone())}
        {field.effect.warning().map(|warning| badge(tone, warning.to_owned()))}
        <p class="muted">{field.note.clone()}</p>
    };
    vec![heading.into_any(), value(&field.before), value(&field.after)]
}

fn fix_buttons(change: &Change, then_focus: &'static str) -> Vec<AnyView> {
    let fixes = [(&change.alias, "Added the alias."), (&change.remedy, "Changed its options.")];
    let button = |(fix, done): (&Option<Fix>, _)| Some(fix_button(fix.clone()?, done, then_focus));
    fixes.into_iter().filter_map(button).collect()
}

fn fix_button(fix: Fix, done: &'static str, then_focus: &'static str) -> AnyView {
    let document = use_document();
    let commands = use_commands();
    let focus = use_focus();
    let add = move |_| {
        commands.attempt(&fix.edits, done.to_owned());
        focus.soon(then_focus);
    };
    view! {
        <button type="button" class="button small" disabled=document.locked on:click=add>{fix.title}</button>
    }
}

/// What deploying the design over the file as opened would destroy or disrupt, and where it would stop.
pub fn losses() -> AnyView {
    let document = use_document();
    let catalogs = use_catalogs();
    let checks = use_checks();
    let baseline = use_baseline();
    let modals = use_modals();
    let navigation = use_navigation();
    catalogs.fetch_for(&baseline.design.get_untracked());
    let line = |change: &Change| {
        let causes = change.fields.iter().filter(|field| field.effect.warning().is_some());
        let causes: Vec<_> = causes.take(3).map(|field| field.label.as_str()).collect();
        let by = if causes.is_empty() { "" } else { " by the change of " };
        let verb = match change.action {
            Action::Delete => "will be deleted",
            Action::Replace => "will be replaced",
            Action::MayReplace => "may be replaced",
            Action::Create | Action::Import => "will be created",
            Action::Update => "will be updated",
            Action::MayUpdate => "may be updated",
            _ => "stays as it is",
        };
        let mut notes = [&change.notes[..], &change.warnings[..]].concat();
        notes.extend(change.refusal.iter().map(|why| format!("The deployment stops here. {why}")));
        view! {
            <li>
                <strong>{change.name.clone()}</strong>
                {format!(" {verb}{by}{}. {} ", causes.join(", "), notes.join(" "))}
                {fix_buttons(change, "dialog [data-autofocus]")}
            </li>
        }
    };
    let opening = |change: &reach::Change| {
        let reach::Change { from, to, ports, .. } = change;
        view! { <li>{format!("Traffic {} from {from} to {to}, {ports}.", change.title())}</li> }
    };
    let review = move |stack: Option<&str>| {
        modals.close();
        document.choose_stack(stack);
        baseline.compared.set(None);
        navigation.show(View::Changes);
    };
    let draw = move |stack: Option<String>| {
        let [old, new] = [baseline.project, document.project]
            .map(|project| project.read().design_in(stack.as_deref()).clone());
        let mut changes = changes::between(&old, &new, VIEWS);
        let mut traffic = reach::changes(&old, &new, VIEWS);
        // A design that began here has nothing to open up.
        traffic.retain(|change| change.opens() && !baseline.origin.read().opened.text.is_empty());
        let summary = headline(&changes, &traffic);
        changes.retain(Change::needs_attention);
        let is_checked = *checks.state.read() == CheckState::Checked;
        let is_told = is_checked && catalogs.awaited_by(&old).is_none();
        let list = view! {
            <div class="losses">
                <p>{format!("Deploying {}: {summary}.", stack.as_deref().unwrap_or("this"))}</p>
                <ul>
                    {changes.iter().take(MAX_IN_DIALOG).map(line).collect_view()}
                    {traffic.iter().take(MAX_IN_DIALOG).map(opening).collect_view()}
                </ul>
                <button type="button" class="link" on:click=move |_| review(stack.as_deref())>"Review all changes"</button>
            </div>
        };
        (is_told && changes.len() + traffic.len() > 0).then(|| notice("warning", list.into_any()))
    };
    let each_stack = move || {
        // A new stack has nothing to lose.
        let (old, new) = (baseline.project.get(), document.project.get());
        let deployed = new.stacks().filter(|stack| old.stack(stack.name()).is_some());
        let mut stacks: Vec<_> = deployed.map(|stack| Some(stack.name().to_owned())).collect();
        stacks.extend(stacks.is_empty().then_some(None));
        stacks.into_iter().map(draw).collect::<Vec<_>>()
    };
    each_stack.into_any()
}
