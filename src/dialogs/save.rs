//! Shows what has changed since the file was opened, then saves it. Errors never block this.

use leptos::{
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};
use serde::Deserialize;

use super::{cancel_button, problem_notice, unfinished_notice};
use crate::{
    host,
    lazy::{Draw, drawn, part},
    shell::{CopyButton, Shell},
    ui::{Dialog, Glyph, Icon, counted},
    views,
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

#[component]
pub fn SaveDialog() -> impl IntoView {
    let shell = expect_context::<Shell>();
    // An alias may be added from here.
    let text = Memo::new(move |_| shell.designer.with_text(str::to_owned));
    let baseline = shell.designer.origin.read_untracked().baseline.clone();
    let is_new = baseline.is_empty();
    let hunks = RwSignal::new(None::<Result<Vec<Hunk>, String>>);
    Effect::new(move || {
        let (host, baseline, now) = (shell.designer.host.get_value(), baseline.clone(), text.get());
        spawn_local_scoped_with_cancellation(async move {
            hunks.set(Some(host::json(host.diff(&baseline, &now).await)));
        });
    });
    let changes = move || match &*hunks.read() {
        None => view! { <p class="muted">"Comparing…"</p> }.into_any(),
        Some(Err(reason)) => {
            view! { <p>{format!("The changes cannot be shown: {reason}.")}</p> }.into_any()
        }
        Some(Ok(hunks)) if hunks.is_empty() => {
            view! { <p>"Nothing has changed since it was opened."</p> }.into_any()
        }
        Some(Ok(hunks)) => diff(hunks, is_new).into_any(),
    };
    let problem = RwSignal::new(None);
    view! {
        <Dialog title=format!("Save {}", shell.file_name()) wide=true on_close=move || shell.close_modal()>
            <div class="dialog-body">{unfinished_notice(shell)} {drawn(|| part!(losses, Draw, views::losses))} {changes} {problem_notice(problem)}</div>
            <div class="dialog-actions">
                {cancel_button(shell, false)}
                <CopyButton label="Copy" text=Signal::derive(move || Some(text.get())) />
                {save_buttons(shell, problem)}
            </div>
        </Dialog>
    }
}

/// Download, and where the browser allows it, writing to the opened file.
fn save_buttons(shell: Shell, problem: RwSignal<Option<String>>) -> impl IntoView {
    let (in_place, is_stale) = (shell.can_write_back(), RwSignal::new(false));
    let done = move |verb: &str| {
        shell.close_modal();
        shell.designer.announce(format!("{verb} {}.", shell.file_name()));
    };
    let download = move |_| {
        shell.download();
        done("Downloaded");
    };
    let write = move |_| {
        spawn_local(async move {
            let name = shell.file_name();
            let message = match shell.write_back(is_stale.get_untracked()).await {
                _ if problem.is_disposed() => return,
                Ok(true) => return done("Saved"),
                Ok(false) => {
                    is_stale.set(true);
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
            problem.set(Some(message));
        });
    };
    view! {
        <button type="button" class="button" class:primary=!in_place data-autofocus=!in_place on:click=download>
            <Icon glyph=Glyph::Download />
            "Download"
        </button>
        <button type="button" class="button primary" hidden=!in_place data-autofocus=in_place on:click=write>
            {move || if is_stale.get() { "Overwrite" } else { "Save to the file" }}
        </button>
    }
}

fn diff(hunks: &[Hunk], is_new: bool) -> impl IntoView + use<> {
    let lines = || hunks.iter().flat_map(|hunk| &hunk.lines);
    let signed = |sign| lines().filter(|line| line.starts_with(sign)).count();
    let (added, removed) = (counted(signed('+'), "line"), signed('-'));
    let mut summary = match is_new {
        true => format!("A new file of {added}."),
        false => format!("{added} added and {removed} removed since it was opened."),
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
