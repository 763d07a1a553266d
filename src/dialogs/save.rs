//! Shows how the design differs from its file, then saves it. Errors never block this.

use std::sync::Arc;

use leptos::{
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};
use serde::Deserialize;

use super::{cancel_button, problem_notice, unfinished_notice};
use crate::{
    host,
    state::{use_announcer, use_baseline, use_document, use_host},
    ui::{Dialog, Glyph, Icon, counted},
    views,
    widgets::CopyButton,
    workspace::{Saving, use_modals, use_saving},
};

const MAX_ROWS: usize = 2000;

/// A hunk of a unified diff. Each line begins with its sign.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Hunk {
    old_start: usize,
    new_start: usize,
    lines: Vec<String>,
}

/// What the design is compared with.
#[derive(Clone)]
struct Original {
    text: Arc<str>,
    /// Where the browser lets the file be read again.
    bytes: Option<Vec<u8>>,
    /// Another program has written to the file since it was last read or written from here.
    is_foreign: bool,
}

impl Original {
    async fn read(saving: Saving) -> Self {
        let known = saving.last_saved();
        let bytes = if saving.can_write_back() { saving.read_back().await.ok() } else { None };
        let text = bytes.as_deref().map_or(known.clone(), |bytes| {
            stackform_yaml::decode(bytes)
                .unwrap_or_else(|_| String::from_utf8_lossy(bytes).into())
                .into()
        });
        Self { is_foreign: text != known, text, bytes }
    }
}

#[component]
pub fn SaveDialog() -> impl IntoView {
    let saving = use_saving();
    let modals = use_modals();
    let host = use_host();
    let document = use_document();
    let baseline = use_baseline();
    // An alias may be added from here.
    let text = Memo::new(move |_| document.with_text(str::to_owned));
    let original = RwSignal::new(None::<Original>);
    spawn_local(async move { _ = original.try_set(Some(Original::read(saving).await)) });
    let hunks = RwSignal::new(None::<Result<Vec<Hunk>, String>>);
    Effect::new(move || {
        let (host, now) = (host.get_value(), text.get());
        let Some(Original { text: before, .. }) = original.get() else { return };
        spawn_local_scoped_with_cancellation(async move {
            hunks.set(Some(host::json(host.diff(&before, &now).await)));
        });
    });
    let was_saved = baseline.origin.read_untracked().saved.read_untracked().is_some();
    let changes = move || {
        let original = original.read_untracked();
        let is_new = original.as_ref().is_some_and(|original| original.text.is_empty());
        let since = match original.as_ref().is_some_and(|original| original.is_foreign) {
            true => "since another program wrote the file",
            false if was_saved => "since it was last saved",
            false => "since it was opened",
        };
        match &*hunks.read() {
            None => view! { <p class="muted">"Comparing…"</p> }.into_any(),
            Some(Err(reason)) => {
                view! { <p>{format!("The changes cannot be shown: {reason}.")}</p> }.into_any()
            }
            Some(Ok(hunks)) if hunks.is_empty() => {
                view! { <p>{format!("Nothing has changed {since}.")}</p> }.into_any()
            }
            Some(Ok(hunks)) => diff(hunks, is_new, since).into_any(),
        }
    };
    let problem = RwSignal::new(None);
    view! {
        <Dialog title=format!("Save {}", saving.file_name()) wide=true on_close=move || modals.close()>
            <div class="dialog-body">{unfinished_notice()} {views::losses()} {changes} {problem_notice(problem)}</div>
            <div class="dialog-actions">
                {cancel_button(false)}
                <CopyButton label="Copy" text=Signal::derive(move || Some(text.get())) />
                {save_buttons(original, problem)}
            </div>
        </Dialog>
    }
}

/// Download, and where the browser allows it, writing to the opened file.
fn save_buttons(
    original: RwSignal<Option<Original>>,
    problem: RwSignal<Option<String>>,
) -> impl IntoView {
    let announcer = use_announcer();
    let modals = use_modals();
    let saving = use_saving();
    let (in_place, is_warned) = (saving.can_write_back(), RwSignal::new(false));
    let done = move |verb: &str| {
        modals.close();
        announcer.announce(format!("{verb} {}.", saving.file_name()));
    };
    let download = move |_| {
        saving.download();
        done("Downloaded");
    };
    // Only contents that the user has been shown are overwritten.
    let attempt = move || async move {
        let shown = match original.get_untracked() {
            Some(shown) => shown,
            None => Original::read(saving).await,
        };
        if shown.is_foreign && is_warned.try_get_untracked() != Some(true) {
            return Ok(false);
        }
        saving.write_back(shown.bytes.unwrap_or_default()).await
    };
    let write = move |_| {
        spawn_local(async move {
            let name = saving.file_name();
            let message = match attempt().await {
                _ if problem.is_disposed() => return,
                Ok(true) => return done("Saved"),
                Ok(false) => {
                    original.try_set(Some(Original::read(saving).await));
                    is_warned.try_set(true);
                    format!(
                        "Another program has changed {name} since it was opened. \
                         Overwrite those changes, or download this version."
                    )
                }
                Err(reason) => {
                    let reason = reason.trim_end_matches('.');
                    format!("{name} was not written: {reason}. You can download it instead.")
                }
            };
            problem.try_set(Some(message));
        });
    };
    view! {
        <button type="button" class="button" class:primary=!in_place data-autofocus=!in_place on:click=download>
            <Icon glyph=Glyph::Download />
            "Download"
        </button>
        <button type="button" class="button primary" hidden=!in_place data-autofocus=in_place on:click=write>
            {move || if is_warned.get() { "Overwrite" } else { "Save to the file" }}
        </button>
    }
}

fn diff(hunks: &[Hunk], is_new: bool, since: &str) -> impl IntoView + use<> {
    let lines = || hunks.iter().flat_map(|hunk| &hunk.lines);
    let signed = |sign| lines().filter(|line| line.starts_with(sign)).count();
    let (added, removed) = (counted(signed('+'), "line"), signed('-'));
    let mut summary = match is_new {
        true => format!("A new file of {added}."),
        false => format!("{added} added and {removed} removed {since}."),
    };
    if lines().count() > MAX_ROWS {
        summary += &format!(" The first {MAX_ROWS} lines are shown.");
    }
    let mut room = MAX_ROWS;
    let bodies = hunks.iter().map_while(|hunk| {
        let shown = hunk.lines.len().min(room);
        room -= shown;
        (shown > 0).then(|| view! { <tbody>{rows(hunk, shown)}</tbody> })
    });
    view! {
        <p>{summary}</p>
        <div class="diff boxed" role="group" aria-label="Changes" tabindex="0">
            <table>{bodies.collect_view()}</table>
        </div>
    }
}

fn rows(hunk: &Hunk, shown: usize) -> impl IntoView + use<> {
    let (mut old, mut new) = (hunk.old_start.., hunk.new_start..);
    let rows = hunk.lines.iter().take(shown).map(|line| {
        let (sign, text) = line.split_at_checked(1).unwrap_or_default();
        let (tone, old, new) = match sign {
            "+" => (Some("success"), None, new.next()),
            "-" => (Some("error"), old.next(), None),
            " " => (None, old.next(), new.next()),
            _ => (None, None, None),
        };
        view! {
            <tr data-tone=tone>
                <td>{old}</td>
                <td>{new}</td>
                <td>{sign.to_owned()}</td>
                <td>{text.trim_end_matches('\r').to_owned()}</td>
            </tr>
        }
    });
    rows.collect_view()
}
