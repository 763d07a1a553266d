//! Every source against every destination. It is one stop for Tab, with arrows inside.

use stackform_core::insight::reach::{Cell, Matrix, Node};
use stackform_ui::{focus_first, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent};

use super::{Reach, is_sought, small_print, text_box};

/// The most rows and columns that are drawn. The filters bring the others in.
const MOST: usize = 80;
/// Up to this many columns, the cells have room for their ports.
const ROOMY: usize = 8;

/// A key and a title.
type Name = (String, String);

pub(super) fn view(reach: Reach) -> AnyView {
    let [from, to] = [(); 2].map(|()| RwSignal::new(String::new()));
    let found = Memo::new(move |_| {
        let network = reach.network.read();
        let sought = |filter: RwSignal<String>, fits: fn(&Node) -> bool| {
            let filter = filter.read();
            let is_kept = |node: &&Node| fits(node) && is_sought(&filter, &node.title, &node.group);
            let (own, others): (Vec<_>, Vec<_>) =
                network.nodes().iter().filter(is_kept).partition(|node| node.is_subject);
            [own, others].concat()
        };
        let (mut sources, mut destinations) = (
            sought(from, |node| !node.is_destination_only),
            sought(to, |node| !node.is_source_only),
        );
        let is_cut = sources.len().max(destinations.len()) > MOST;
        sources.truncate(MOST);
        destinations.truncate(MOST);
        (network.matrix(&sources, &destinations), is_cut)
    });
    let ask = move |event: &Event| {
        let (row, column) = place(event)?;
        let (matrix, _) = &*found.read_untracked();
        let [from, to, port] = reach.question;
        from.set(matrix.sources.get(row)?.0.clone());
        to.set(matrix.destinations.get(column)?.0.clone());
        port.set(String::new());
        Some(())
    };
    view! {
        <div class="reach-tools">
            {text_box("Filter sources", "Filter sources", None, from)}
            {text_box("Filter destinations", "Filter destinations", None, to)}
        </div>
        <div class="reach-matrix" on:focusin=move |event| _ = ask(&event) on:keydown=|event| _ = step(&event)>
            {move || grid(&found.read().0)}
        </div>
        <p class="reach-key">
            <span data-answer="allowed">"allowed on some port"</span>
            <span data-answer="listed">"only listed addresses"</span>
            <span data-answer="unknown">"unknown"</span>
            <span data-answer="denied">"denied"</span>
            <span>"Choose a cell to see the rule behind it."</span>
        </p>
        {move || found.read().1.then(|| small_print(format!("Only the first {MOST} are shown. Filter to see the others.")))}
    }
}

fn grid(matrix: &Matrix) -> AnyView {
    let is_roomy = matrix.destinations.len() <= ROOMY;
    let heading = |(_, title): &Name| view! { <th scope="col" title=title.clone()><span>{title.clone()}</span></th> };
    let row = |(row, ((_, from), cells)): (usize, (&Name, &Vec<Option<Cell>>))| {
        let cell = |(column, (cell, (_, to))): (usize, (&Option<Cell>, &Name))| {
            let ports = cell.as_ref().map_or("", |cell| &cell.ports);
            let (answer, words) = match cell {
                Some(Cell { is_listed: true, .. }) => {
                    ("listed", format!("allowed on {ports}, only for listed addresses"))
                }
                Some(Cell { answer, .. }) if ports.is_empty() => {
                    (answer.name(), answer.name().into())
                }
                Some(Cell { answer, .. }) => {
                    (answer.name(), format!("{} on {ports}", answer.name()))
                }
                None => ("apart", "not decided inside one platform".into()),
            };
            let words = format!("{from} to {to}: {words}");
            let stop = if (row, column) == (0, 1) { "0" } else { "-1" };
            view! {
                <td tabindex=stop data-answer=answer data-at=format!("{row} {column}") title=words.clone() aria-label=words>
                    {is_roomy.then(|| ports.to_owned())}
                </td>
            }
        };
        let cells = cells.iter().zip(&matrix.destinations).enumerate().map(cell).collect_view();
        view! { <tr><th scope="row" title=from.clone()><span>{from.clone()}</span></th>{cells}</tr> }
    };
    view! {
        <table role="grid" aria-label="Sources in rows, destinations in columns" class:dense=!is_roomy>
            <thead><tr><th scope="col">"From ↓ to →"</th>{matrix.destinations.iter().map(heading).collect_view()}</tr></thead>
            <tbody>{matrix.sources.iter().zip(&matrix.cells).enumerate().map(row).collect_view()}</tbody>
        </table>
    }
}

fn cell_of(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

fn place(event: &Event) -> Option<(usize, usize)> {
    let at = cell_of(event)?.get_attribute("data-at")?;
    let (row, column) = at.split_once(' ')?;
    row.parse().ok().zip(column.parse().ok())
}

fn step(event: &KeyboardEvent) -> Option<()> {
    let ((row, column), cell) = (place(event)?, cell_of(event)?);
    let (line, body) = (cell.parent_element()?, cell.closest("tbody").ok()??);
    let last = |parent: &Element, headings: usize| {
        (parent.child_element_count() as usize).saturating_sub(1 + headings)
    };
    let (row, column) = match event.key().as_str() {
        "ArrowRight" => (row, column + 1),
        "ArrowLeft" => (row, column.saturating_sub(1)),
        "ArrowDown" => (row + 1, column),
        "ArrowUp" => (row.saturating_sub(1), column),
        "PageDown" => ((row + 10).min(last(&body, 0)), column),
        "PageUp" => (row.saturating_sub(10), column),
        "Home" => (row, 0),
        "End" => (row, last(&line, 1)),
        _ => return None,
    };
    event.prevent_default();
    let stop = body.query_selector("[tabindex='0']").ok()?;
    let selector = format!("[data-at='{row} {column}']");
    body.query_selector(&selector).ok()??.set_attribute("tabindex", "0").ok()?;
    let moved = stop.filter(|stop| !stop.matches(&selector).unwrap_or(false));
    moved.map(|stop| stop.set_attribute("tabindex", "-1"));
    focus_first(&body, &selector).then_some(())
}
