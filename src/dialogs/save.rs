//! Shows how the project differs from its files, then saves it. Errors never block this.

use serde::Deserialize;
use stackform_core::{Stack, names::last_step, words::count as counted};
use stackform_ui::{
    Dialog, Glyph, Icon,
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};

use super::{cancel_button, problem_notice, unfinished_notice};
use crate::{
    host,
    state::{use_announcer, use_baseline, use_document, use_host},
    views,
    widgets::CopyButton,
    workspace::{Outgoing, Saving, use_modals, use_saving},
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

/// A file to save, with what it is compared with.
#[derive(Clone)]
struct Original {
    file: Outgoing,
    text: String,
    /// Where the browser lets the file be read again.
    bytes: Option<Vec<u8>>,
}

impl Original {
    async fn read_all(saving: Saving, files: Vec<Outgoing>) -> Vec<Self> {
        let mut all = Vec::new();
        for file in files {
            let bytes = saving.read_back(&file).await;
            let text = bytes.as_deref().map_or(file.known.clone(), |bytes| {
                stackform_yaml::decode(bytes)
                    .unwrap_or_else(|_| String::from_utf8_lossy(bytes).into())
            });
            all.push(Self { file, text, bytes });
        }
        all
    }

    /// Another program has written to the file since it was last read or written from here.
    fn is_foreign(&self) -> bool {
        self.text != self.file.known && self.text != self.file.text
    }
}

#[component]
pub fn SaveDialog() -> AnyView {
    let saving = use_saving();
    let modals = use_modals();
    // An alias may be added from here.
    let files = Memo::new(move |_| saving.to_save());
    let originals = RwSignal::new(None::<Vec<Original>>);
    Effect::new(move || {
        let files = files.get();
        originals.set(None);
        spawn_local_scoped_with_cancellation(async move {
            originals.set(Some(Original::read_all(saving, files).await));
        });
    });
    let is_project = untrack(|| saving.files()).len() > 1;
    let each = move || match originals.get() {
        None => vec![view! { <p class="muted">"Comparing…"</p> }],
        Some(all) => all.into_iter().map(|original| changes(original, is_project)).collect(),
    };
    let problem = RwSignal::new(None);
    let text = Signal::derive(move || match &files.read()[..] {
        [one] => Some(one.text.clone()),
        _ => None,
    });
    view! {
        <Dialog title=format!("Save {}", named(&files.get_untracked())) wide=true on_close=move || modals.close()>
            <div class="dialog-body">{unfinished_notice()} {views::losses()} {each} {problem_notice(problem)}</div>
            <div class="dialog-actions">
                {cancel_button(false)}
                <CopyButton label="Copy" text />
                {save_buttons(files, originals, problem)}
            </div>
        </Dialog>
    }
}

fn named(files: &[Outgoing]) -> String {
    match files {
        [one] => one.path.clone(),
        _ => counted(files.len(), "file"),
    }
}

fn changes(original: Original, is_project: bool) -> AnyView {
    let host = use_host().get_value();
    let since = match original.is_foreign() {
        true => "since another program wrote the file",
        false if use_baseline().origin.read_untracked().saved.read_untracked().is_some() => {
            "since it was last saved"
        }
        false => "since it was opened",
    };
    let (Original { file, text, .. }, hunks) = (original, RwSignal::new(None));
    let (is_new, is_stack) = (text.is_empty(), is_project && is_stack_file(&file.path));
    let [before, after] = [text, file.text]
        .map(|text| if is_stack { Stack::without_ciphertext(&text) } else { text });
    spawn_local(async move {
        hunks.set(Some(host::json::<Vec<Hunk>>(host.diff(&before, &after).await)));
    });
    let shown = move || match &*hunks.read() {
        None => view! { <p class="muted">"Comparing…"</p> },
        Some(Err(reason)) => {
            view! { <p>{format!("The changes cannot be shown: {reason}.")}</p> }
        }
        Some(Ok(hunks)) if hunks.is_empty() => {
            view! { <p>{format!("Nothing has changed {since}.")}</p> }
        }
        Some(Ok(hunks)) => diff(hunks, is_new, since).into_any(),
    };
    (is_project.then(|| view! { <h3 class="mono">{file.path}</h3> }), shown).into_any()
}

/// Download, and where the browser allows it, writing to the opened files.
fn save_buttons(
    files: Memo<Vec<Outgoing>>,
    originals: RwSignal<Option<Vec<Original>>>,
    problem: RwSignal<Option<String>>,
) -> AnyView {
    let (announcer, document, modals, saving) =
        (use_announcer(), use_document(), use_modals(), use_saving());
    let in_place = files.read_untracked().iter().all(Outgoing::can_write_back);
    let is_warned = RwSignal::new(false);
    let done = move |news: String| {
        modals.close();
        announcer.announce(news);
    };
    // Only contents that the user has been shown are overwritten. Gives the file that has others.
    let attempt = move |files: Vec<Outgoing>| async move {
        let shown = match originals.get_untracked() {
            Some(shown) => shown,
            None => Original::read_all(saving, files).await,
        };
        let is_new_to_user =
            |one: &&Original| one.is_foreign() && is_warned.try_get_untracked() != Some(true);
        if let Some(foreign) = shown.iter().find(is_new_to_user) {
            return Ok(Some(foreign.file.path.clone()));
        }
        for Original { file, bytes, .. } in shown {
            match saving.write_back(&file, bytes.unwrap_or_default()).await {
                Ok(true) => {}
                Ok(false) => return Ok(Some(file.path)),
                Err(reason) => return Err((file.path, reason)),
            }
        }
        Ok(None)
    };
    let write = move |_| {
        let (files, version) = (files.get_untracked(), untrack(|| document.version()));
        spawn_local(async move {
            let message = match attempt(files.clone()).await {
                _ if problem.is_disposed() => return,
                Ok(None) => {
                    saving.note_written(version);
                    return done(format!("Saved {}.", named(&files)));
                }
                Ok(Some(name)) => {
                    is_warned.set(true);
                    format!(
                        "Another program has changed {name} since it was opened. \
                         Overwrite those changes, or download this version."
                    )
                }
                Err((name, reason)) => {
                    let reason = reason.trim_end_matches('.');
                    format!("{name} was not written: {reason}. You can download it instead.")
                }
            };
            originals.set(Some(Original::read_all(saving, files).await));
            problem.set(Some(message));
        });
    };
    let download = move |_| done(format!("Downloaded {}.", saving.download()));
    view! {
        <button type="button" class="button" class:primary=!in_place data-autofocus=!in_place on:click=download>
            <Icon glyph=Glyph::Download />
            "Download"
        </button>
        <button type="button" class="button primary" hidden=!in_place data-autofocus=in_place on:click=write>
            {move || match files.read().len() {
                _ if is_warned.get() => "Overwrite",
                1 => "Save to the file",
                _ => "Save to the files",
            }}
        </button>
    }
}

fn is_stack_file(path: &str) -> bool {
    let name = last_step(path);
    name.rsplit('.').next().is_some_and(|extension| Stack::name_in(name, extension).is_some())
}

fn diff(hunks: &[Hunk], is_new: bool, since: &str) -> AnyView {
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

fn rows(hunk: &Hunk, shown: usize) -> AnyView {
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
