//! The dialog that rows are pasted into, with a preview of how they are read.

use stackform_core::form::{
    Paste,
    paste::{self, Destination, Preview},
};
use stackform_core::words::count as counted;
use stackform_ui::{Dialog, prelude::*};
use stackform_yaml::Path;

use super::{Form, feedback, focus};

const PREVIEW_ROWS: usize = 5;

pub fn dialog(
    form: Form,
    path: Path,
    label: &str,
    style: Paste,
    columns: Vec<String>,
    text: String,
) -> AnyView {
    let (path, columns) = (StoredValue::new(path), StoredValue::new(columns));
    let (first_text, text) = (text.clone(), RwSignal::new(text));
    let read = Memo::new(move |_| {
        paste::preview(&form.document.design.read(), &path.read_value(), style, &text.read())
    });
    // The user's own mapping of a sheet's columns, until the text changes.
    let remapped = RwSignal::new(None::<Vec<Option<usize>>>);
    let preview = Memo::new(move |_| {
        read.get().map(|read| Preview { mapping: remapped.get().unwrap_or(read.mapping), ..read })
    });
    let edits = move |place| {
        let rows = preview.get()?.rows(columns.read_value().len());
        paste::edits(&form.document.design.read(), &path.read_value(), &rows, place)
    };
    let count = move || preview.read().as_ref().map_or(0, |preview| preview.cells.len());
    let problem = Memo::new(move |_| {
        edits(Destination::End).err().filter(|_| !text.read().trim().is_empty())
    });
    let has_items =
        form.document.design.read_untracked().document().root().at(&path.read_value()).is_some();
    let apply = move |place| {
        let (Ok(edits), path) = (untrack(|| edits(place)), path.get_value()) else { return };
        form.asked.set(None);
        if form.edit(&edits) {
            form.view.write().draft(&path, None);
            focus::soon(form, &path, Some(":scope > .collection-actions .add"));
        }
    };
    let button = move |label: &'static str, place, is_primary: bool| {
        view! {
            <button
                type="button"
                class="button"
                class:primary=is_primary
                disabled=move || count() == 0 || problem.read().is_some()
                on:click=move |_| apply(place)
            >
                {label}
            </button>
        }
    };
    let hint = match style {
        Paste::Pairs => {
            "One KEY=value to a line, as in a .env file. A key that is already there gets the new value."
        }
        Paste::Words => "Items on their own lines, or with commas or spaces between them.",
        Paste::Lines => "One item to a line.",
        Paste::Rows => "One row to a line, with its values in the order of the columns.",
        Paste::Sheet => {
            "Rows copied from a spreadsheet, with or without a header, or a range such as 10.0.0.10-10.0.0.49."
        }
    };
    let is_sheet = style == Paste::Sheet;
    view! {
        <Dialog title=format!("Paste into {label}") on_close=move || form.asked.set(None)>
            <div class="dialog-body paste">
                <p class="muted">{hint}</p>
                <textarea
                    class="input mono"
                    rows="7"
                    aria-label="Text to paste"
                    aria-invalid=move || problem.read().is_some().then_some("true")
                    aria-describedby="paste-outcome"
                    spellcheck="false"
                    data-autofocus
                    prop:value=first_text
                    on:input=move |event| {
                        remapped.set(None);
                        text.set(event_target_value(&event));
                    }
                />
                <div id="paste-outcome">
                    {move || problem.get().map(feedback::refusal)}
                    <p class="muted" role="status">{move || (count() > 0).then(|| counted(count(), "row"))}</p>
                </div>
                {move || {
                    let read = read.get().ok().filter(|read| !read.cells.is_empty())?;
                    Some(table(&read, &columns.read_value(), is_sheet.then_some(remapped)))
                }}
            </div>
            <div class="dialog-actions">
                <button type="button" class="button" on:click=move |_| form.asked.set(None)>"Cancel"</button>
                {has_items.then(|| button("Replace all", Destination::Everything, is_sheet))}
                {button("Add", Destination::End, !(is_sheet && has_items))}
            </div>
        </Dialog>
    }
}

fn table(
    read: &Preview,
    columns: &[String],
    remapped: Option<RwSignal<Option<Vec<Option<usize>>>>>,
) -> AnyView {
    let heading = |(source, target): (usize, &Option<usize>)| {
        let Some(remapped) = remapped else {
            return target
                .and_then(|target| columns.get(target).cloned())
                .unwrap_or("Item".to_owned())
                .into_any();
        };
        let (guessed, first) = (read.mapping.clone(), *target);
        let current = move || {
            remapped.read().as_ref().map_or(first, |mapping| mapping.get(source).copied().flatten())
        };
        let option = |(target, label): (Option<usize>, &str)| {
            view! { <option value=target.map(|target| target.to_string()) prop:selected=move || current() == target>{label.to_owned()}</option> }
        };
        let options = columns
            .iter()
            .enumerate()
            .map(|(target, label)| (Some(target), label.as_str()))
            .chain([(None, "Leave out")]);
        let change = move |event| {
            let chosen = event_target_value(&event).parse::<usize>().ok();
            let before = remapped.get_untracked().unwrap_or_else(|| guessed.clone());
            let displaced = before.get(source).copied().flatten();
            let swap = |(at, old): (usize, Option<usize>)| match old {
                _ if at == source => chosen,
                Some(_) if old == chosen => displaced,
                _ => old,
            };
            remapped.set(Some(before.into_iter().enumerate().map(swap).collect()));
        };
        view! { <select class="input" aria-label=format!("Column {}", source + 1) on:change=change>{options.map(option).collect::<Vec<_>>()}</select> }
    };
    let headings = read
        .mapping
        .iter()
        .enumerate()
        .map(|column| view! { <th scope="col">{heading(column)}</th> });
    let row = |cells: &Vec<String>| view! { <tr>{cells.iter().map(|cell| view! { <td class="mono truncate">{cell.clone()}</td> }).collect::<Vec<_>>()}</tr> };
    view! {
        <table class="preview" aria-label="The first rows">
            <thead><tr>{headings.collect::<Vec<_>>()}</tr></thead>
            <tbody>{read.cells.iter().take(PREVIEW_ROWS).map(row).collect::<Vec<_>>()}</tbody>
        </table>
    }
}
