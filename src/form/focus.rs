//! The focus, both ways: noting where it is, and putting it where it is asked for.

use stackform_ui::{focus_first, prelude::*, task::spawn_local};
use stackform_yaml::Path;
use wasm_bindgen::JsCast;
use web_sys::{
    Element, FocusEvent, HtmlInputElement, ScrollIntoViewOptions, ScrollLogicalPosition,
};

use super::Form;
use crate::{host, state::Reveal};

/// What takes the focus in a field, the most fitting first.
const CONTROLS: [&str; 5] = [
    ":scope > .key-box[aria-invalid], :scope > .head > .name-box[aria-invalid]",
    ":is(.value-box, select, input:checked, [role=switch]):enabled",
    ":is(input, textarea):enabled",
    ".add:enabled",
    "button:enabled",
];

fn path_of(event: &FocusEvent) -> Option<Path> {
    let target = event.target()?.dyn_into::<Element>().ok()?;
    target.closest("[data-path]").ok()??.get_attribute("data-path")?.parse().ok()
}

pub fn entered(form: Form, event: &FocusEvent, open: Memo<String>) {
    let (Some(path), Some(title)) = (path_of(event), open.try_get_untracked()) else { return };
    // Opening the way to a field is for a box: a fold's own button has to be able to close it.
    if event_target::<Element>(event).tag_name() != "BUTTON" {
        let mut view = form.view.write();
        view.settle(&title);
        view.visit(&path);
    }
    form.selection.focused.set(Some(path));
}

pub fn left(form: Form, event: &FocusEvent) {
    form.editing.end_typing();
    let Some(path) = path_of(event) else { return };
    form.additions.note_visit(path);
}

/// Answers requests to show a field of this subject.
pub fn follow_reveals(form: Form, subject: Path, open: Memo<String>) {
    let request = Memo::new_with_compare(move |_| form.selection.reveal.get(), |_, _| true);
    request.unsubscribe_on_cleanup();
    Effect::new(move || {
        let Some(wanted) = request.get() else { return };
        if *form.selection.subject.read_untracked() != subject {
            return;
        }
        form.view.write().reveal(&wanted.path);
        let title = open.get_untracked();
        form.view.write().settle(&title);
        spawn_local(async move {
            host::pause(0).await;
            show(form, &wanted);
            if form.selection.reveal.try_get_untracked().flatten().as_ref() == Some(&wanted) {
                form.selection.reveal.set(None);
            }
        });
    });
}

/// Puts the focus on a field of the open tab, once the screen has caught up with an edit.
pub fn soon(form: Form, path: &Path, selector: Option<&'static str>) {
    let path = path.clone();
    spawn_local(async move {
        host::pause(0).await;
        let Some(element) = nearest(form, &path) else { return };
        if !selector.is_some_and(|selector| focus_first(&element, selector)) {
            CONTROLS.iter().any(|selector| focus_first(&element, selector));
        } else if let Ok(Some(name)) = element.query_selector("input.name-box:focus") {
            name.unchecked_into::<HtmlInputElement>().select();
        }
    });
}

fn show(form: Form, wanted: &Reveal) {
    let Some(root) = form.root.get_untracked() else { return };
    if let Ok(Some(marked)) = root.query_selector(".marked") {
        _ = marked.class_list().remove_1("marked");
    }
    let Some(element) = nearest(form, &wanted.path) else { return };
    let is_field = element.class_list().contains("field") || element.class_list().contains("cell");
    let position = ScrollIntoViewOptions::new();
    position.set_block(if is_field {
        ScrollLogicalPosition::Nearest
    } else {
        ScrollLogicalPosition::Start
    });
    if element.has_attribute("data-path") {
        element.scroll_into_view_with_scroll_into_view_options(&position);
    }
    if wanted.take_focus {
        CONTROLS.iter().any(|selector| focus_first(&element, selector));
    } else if is_field {
        _ = element.class_list().add_1("marked");
    }
}

/// The element of a path; failing that, of the first field inside it, or of what holds it.
fn nearest(form: Form, path: &Path) -> Option<Element> {
    let root = form.root.get_untracked()?;
    let drawn = root.query_selector_all("[data-path]").ok()?;
    let mut best: Option<(usize, Element)> = None;
    for element in
        (0..drawn.length()).filter_map(|index| drawn.item(index)?.dyn_into::<Element>().ok())
    {
        let Some(own) = element.get_attribute("data-path").and_then(|own| own.parse::<Path>().ok())
        else {
            continue;
        };
        let fit = if own == *path {
            // A row and its one cell share a path, and the cell comes second.
            // The cell is passed over where the key before it is at fault.
            let is_cell = element.matches(".cell:not(.key-box[aria-invalid] + *)") == Ok(true);
            path.len() * 2 + 2 + usize::from(is_cell)
        } else if own.starts_with(path) {
            path.len() * 2 + 1
        } else if path.starts_with(&own) {
            own.len() * 2
        } else {
            continue;
        };
        if best.as_ref().is_none_or(|(known, _)| fit > *known) {
            best = Some((fit, element));
        }
    }
    best.map(|(_, element)| element).or_else(|| root.query_selector(".form-body").ok()?)
}
