//! Shows what has changed since the file was opened, then downloads it. Errors never block this.

use leptos::{prelude::*, task::spawn_local_scoped_with_cancellation};
use serde::Deserialize;

use super::cancel_button;
use crate::{
    host,
    shell::{CopyButton, Shell},
    ui::{Dialog, Glyph, Icon, counted},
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
    let text = untrack(|| shell.designer.with_text(str::to_owned));
    let baseline = shell.designer.origin.read_untracked().baseline.clone();
    let (host, now, is_new) = (shell.designer.host.get_value(), text.clone(), baseline.is_empty());
    let hunks = RwSignal::new(None::<Result<Vec<Hunk>, String>>);
    spawn_local_scoped_with_cancellation(async move {
        hunks.set(Some(host::json(host.diff(&baseline, &now).await)));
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
    let save = move |_| {
        shell.save();
        shell.close_modal();
        shell.designer.announce(format!("Downloaded {}.", shell.file_name()));
    };
    view! {
        <Dialog title=format!("Save {}", shell.file_name()) wide=true on_close=move || shell.close_modal()>
            <div class="dialog-body">{changes}</div>
            <div class="dialog-actions">
                {cancel_button(shell, false)}
                <CopyButton label="Copy" text=Signal::stored(Some(text)) />
                <button type="button" class="button primary" data-autofocus on:click=save>
                    <Icon glyph=Glyph::Download />
                    "Download"
                </button>
            </div>
        </Dialog>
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
