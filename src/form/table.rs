//! A list or a map as rows.

use stackform_core::form::{self, Control, Node, Paste, Row, Table, paste::Destination};
use stackform_ui::{Glyph, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlInputElement, KeyboardEvent};

use super::{
    Asked, Form,
    buttons::{icon_button, text_button},
    cards, feedback, field, focus,
    keys::key_box,
    nodes::{self, Live},
};

fn table_of(node: &Node) -> Option<&Table> {
    if let Control::Table(table) = &node.control { Some(table) } else { None }
}

fn row_of(node: &Node) -> Option<&Row> {
    if let Control::Row(row) = &node.control { Some(row) } else { None }
}

pub fn table(form: Form, node: Live) -> AnyView {
    let Some(first) = table_of(&node.read_untracked()).cloned() else { return ().into_any() };
    let headings: Vec<_> =
        first.columns.iter().map(|column| view! { <span>{column.to_string()}</span> }).collect();
    let is_plain = first.columns.is_empty();
    let rows = view! {
        <div class="table" class:pairs=first.paste == Paste::Pairs style=("--columns", first.columns.len().max(1).to_string())>
            <div class="headings" aria-hidden="true" hidden=move || is_plain || node.read().children.is_empty()>
                {headings}
            </div>
            {nodes::each(node, move |item, position| row(form, node, item, position))}
        </div>
    };
    let label = match first.paste {
        Paste::Sheet => "Paste a sheet",
        Paste::Pairs => "Paste KEY=value",
        _ => "Paste a list",
    };
    let paste = text_button(
        form,
        "button ghost small",
        None,
        label.to_owned(),
        Box::new(move || ask_paste(form, node, String::new())),
    );
    cards::frame(form, node, rows.into_any(), paste)
}

fn ask_paste(form: Form, list: Live, text: String) {
    let list = list.get_untracked();
    let Some(table) = table_of(&list) else { return };
    let columns = table.columns.iter().map(ToString::to_string).collect();
    form.asked.set(Some(Asked::Paste {
        path: list.path.clone(),
        label: list.label.to_string(),
        style: table.paste,
        columns,
        text,
    }));
}

fn row(form: Form, list: Live, node: Live, position: usize) -> AnyView {
    let columns =
        table_of(&list.read_untracked()).map(|table| table.columns.clone()).unwrap_or_default();
    let is_entry = table_of(&list.read_untracked()).is_some_and(|table| table.is_map);
    let name = Signal::derive(move || match row_of(&node.read()).and_then(|row| row.key.clone()) {
        Some(key) if !key.is_empty() => key,
        _ => format!("row {}", position + 1),
    });
    let about = form.id();
    let key = is_entry.then(|| {
        let column = columns.first().map(ToString::to_string).unwrap_or_default();
        key_box(form, node, position, format!("{column}, row {}", position + 1))
            .attr("aria-describedby", about.clone())
    });
    let lacks_key =
        Signal::derive(move || is_entry && row_of(&node.read()).is_some_and(|row| row.is_draft));
    let cells = nodes::each(node, move |cell, _| match cell.get_untracked().control {
        Control::Input(_) => {
            let label = Signal::derive(move || match is_entry {
                true => format!("Value of {}", name.get()),
                false if cell.read().path == node.read().path => {
                    format!("{}, {}", list.read_untracked().label, name.get())
                }
                false => format!("{}, {}", cell.read().label, name.get()),
            });
            field::cell(form, cell, label, lacks_key)
        }
        _ => nodes::draw(form, cell),
    });
    let keys = move |event: KeyboardEvent| {
        let is_box =
            event.target().is_some_and(|target| target.is_instance_of::<HtmlInputElement>());
        match (event.key().as_str(), event.alt_key(), position.checked_sub(1)) {
            _ if !is_box => return,
            ("Enter", false, _) if position + 1 == list.read_untracked().children.len() => {
                cards::add(form, list)
            }
            ("ArrowUp", true, Some(above)) => {
                cards::shift(form, list, node, position, above, "input")
            }
            ("ArrowDown", true, _) => {
                cards::shift(form, list, node, position, position + 1, "input")
            }
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    };
    // A row that is drawn only for its refused text must stay when that is deleted.
    let hold = move |_| {
        if row_of(&node.read_untracked()).is_some_and(|row| row.is_draft) {
            form.view.write().draft(&list.read_untracked().path, Some(position));
        }
    };
    view! {
        <div class="row" data-path=nodes::path(node) on:focusin=hold on:keydown=keys on:paste=move |event| pasted(form, list, position, &event)>
            {key}
            {cells}
            <span class="row-tools">
                {feedback::offers(form, node, true).attr("hidden", lacks_key)}
                {icon_button(form, Glyph::Trash, move || format!("Remove {}", name.get()), move || cards::remove(form, list, node, position))}
            </span>
            <div class="row-messages" id=about>
                {feedback::problems(form, feedback::shown_problems(form, node))}
            </div>
        </div>
    }
}

/// Text that holds several rows fills the table; anything else is left to the box.
fn pasted(form: Form, list: Live, position: usize, event: &ClipboardEvent) {
    let text =
        event.clipboard_data().and_then(|data| data.get_data("text").ok()).unwrap_or_default();
    let target = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok());
    let node = list.get_untracked();
    let (Some(target), Some(table)) = (target, table_of(&node)) else { return };
    let is_own =
        target.closest(".collection").ok().flatten().and_then(|own| own.get_attribute("data-path"))
            == Some(node.path.to_string());
    let is_first_box = target.matches(".key-box, .row > .cell:first-child input").unwrap_or(false);
    // A certificate or a key is one value, in a list too.
    let is_pem = text.trim_start().starts_with("-----BEGIN ");
    let has_lines = !is_pem && text.trim().contains(['\n', '\r']);
    let rows = form::paste::rows(table.paste, &text);
    let is_several = match table.paste {
        Paste::Pairs => is_first_box && (has_lines || text.contains('=')),
        Paste::Words => rows.as_ref().is_ok_and(|rows| rows.len() > 1),
        Paste::Sheet => has_lines || text.contains('\t'),
        Paste::Lines => has_lines && !form::paste::is_one_value(&node.path, &text),
        Paste::Rows => has_lines,
    };
    if !is_own || !is_several || form.document.locked.get_untracked() {
        return;
    }
    event.prevent_default();
    let selected =
        target.selection_end().ok().flatten().zip(target.selection_start().ok().flatten());
    let is_whole = selected == Some((target.value().encode_utf16().count() as u32, 0));
    let place = if is_whole && table.paste != Paste::Pairs {
        Destination::Over(position)
    } else {
        Destination::End
    };
    let design = form.document.design.get_untracked();
    let replaced = match (&rows, table.paste) {
        (Ok(rows), Paste::Pairs) => form::paste::replaced(&design, &node.path, rows),
        _ => Vec::new(),
    };
    match rows.and_then(|rows| form::paste::edits(&design, &node.path, &rows, place)) {
        Ok(edits) if table.paste != Paste::Sheet => {
            if form.edit(&edits) {
                if !replaced.is_empty() {
                    form.announcer.announce(replacement_notice(&replaced));
                }
                form.view.write().draft(&node.path, None);
                focus::soon(form, &node.path, Some(":scope > .collection-actions .add"));
            }
        }
        // The dialog shows what is wrong, and keeps the text to be mended.
        _ => ask_paste(form, list, text),
    }
}

fn replacement_notice(names: &[String]) -> String {
    const NAMED: usize = 5;
    let mut listed = names.get(..NAMED).unwrap_or(names).join(", ");
    if names.len() > NAMED {
        listed += &format!(" and {} more", names.len() - NAMED);
    }
    format!("The paste replaced {listed}. Undo takes it back.")
}
