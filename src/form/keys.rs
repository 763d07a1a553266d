//! The boxes that a map's keys are typed in.

use stackform_core::form::{self, BoxId, Control, Node};
use stackform_ui::{html, prelude::*};
use stackform_yaml::Path;

use super::{Form, nodes::Live};
use crate::widgets::Tone;

fn shown_key(row: &Node) -> String {
    let key = if let Control::Row(row) = &row.control { row.key.clone() } else { None };
    row.unfinished.clone().or(key).unwrap_or_default()
}

/// Renames the entry as its key is typed. A key that is taken or empty stays in the box, and the
/// entry is then as it was before the first letter.
pub fn key_box(form: Form, row: Live, position: usize, label: String) -> AnyView {
    let element = NodeRef::<html::Input>::new();
    let map = move || row.read_untracked().path.parent().unwrap_or_default();
    // The row's path changes with each letter, so its position names the run.
    let run = move || map().index(position);
    let key = Memo::new(move |_| shown_key(&row.read()));
    let show = move |key: String| {
        if let Some(element) = element.get_untracked().filter(|element| element.value() != key) {
            element.set_value(&key);
        }
    };
    Effect::new(move || {
        element.track();
        let key = key.get();
        if !form.editing.is_typing_in(&run()) {
            show(key);
        }
    });
    let first_path = StoredValue::new(Path::root());
    let rename = move |event| {
        let (typed, path, run) =
            (event_target_value(&event), row.read_untracked().path.clone(), run());
        if !form.editing.is_typing_in(&run) {
            first_path.set_value(path.clone());
        }
        let (design, first) =
            (form.document.design.get_untracked(), BoxId::key(&first_path.read_value()));
        let edits =
            form::name_row(&design, &path, &typed, &form.document.unfinished.read_untracked());
        let is_new = design.program().root().at(&path).is_none();
        let now = match edits.and_then(|edits| form.editing.type_in(&run, &edits)) {
            Ok(()) => {
                form.editing.accept(&run, &first);
                if is_new {
                    form.editing.accept(&run, &BoxId::value(&path));
                }
                map().key(typed.trim())
            }
            // A new row that is blank again has nothing to finish.
            Err(_) if typed.trim().is_empty() && first.path == map().key("") => {
                form.editing.take_back(&run);
                form.editing.accept(&run, &first);
                first.path
            }
            Err(cause) => {
                form.editing.refuse(&run, first.clone(), typed, cause);
                first.path
            }
        };
        form.note_typing(&now);
        form.selection.focused.set(Some(now));
    };
    let is_at_fault =
        move || row.read().problems.iter().any(|one| Tone::of(form.additions, one) == Tone::Error);
    view! {
        <input
            class="input mono key-box"
            aria-label=label
            aria-invalid=move || is_at_fault().then_some("true")
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            readonly=form.document.locked
            node_ref=element
            on:input=rename
            on:blur=move |_| key.try_get_untracked().into_iter().for_each(show)
        />
    }
}
