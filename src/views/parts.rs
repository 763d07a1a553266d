//! What the views are made of. These return `AnyView`, so that each is compiled once.

use stackform_core::Design;
use stackform_ui::{Glyph, Icon, html, prelude::*};
use stackform_yaml::Path;
use wasm_bindgen::prelude::*;

use crate::{
    state::use_document,
    workspace::{breadcrumb, use_navigation},
};

/// An answer that is worked out again on each edit, and redrawn only when it differs.
pub fn answer<T: PartialEq + Send + Sync + 'static>(
    ask: impl Fn(&Design) -> T + Send + Sync + 'static,
) -> Memo<T> {
    let design = use_document().design;
    Memo::new(move |_| ask(&design.read()))
}

/// Text that leads to the field which decided it.
pub fn field_link(text: String, path: Path) -> AnyView {
    let document = use_document();
    let navigation = use_navigation();
    let trail = breadcrumb(&document.design.read_untracked(), &path);
    view! {
        <button type="button" class="link" title=trail on:click=move |_| navigation.go_to(&path)>{text}</button>
    }
}

/// `tone` is `success`, `error`, `warning`, `info` or `pending`.
pub fn badge(tone: &'static str, text: String) -> AnyView {
    view! { <span class="badge" data-tone=tone>{text}</span> }
}

pub fn notice(tone: &'static str, content: AnyView) -> AnyView {
    let glyph = match tone {
        "success" => Glyph::Success,
        "error" => Glyph::Error,
        "warning" => Glyph::Warning,
        "pending" => Glyph::Pending,
        _ => Glyph::Info,
    };
    view! { <div class="notice" data-tone=tone><Icon glyph /><div>{content}</div></div> }
}

/// A titled part of a view, with its buttons or choices beside the title.
pub fn section(title: String, tools: AnyView, content: AnyView) -> AnyView {
    view! {
        <section class="view-section">
            <header><h3>{title}</h3>{tools}</header>
            {content}
        </section>
    }
}

/// The first cell of each row is its heading. It scrolls sideways where room is short.
pub fn table(label: String, headings: &[&str], rows: Vec<Vec<AnyView>>) -> AnyView {
    let heading = |text: &&str| view! { <th scope="col">{text.to_string()}</th> };
    let row = |cells: Vec<AnyView>| {
        let mut cells = cells.into_iter();
        view! {
            <tr>
                <th scope="row">{cells.next()}</th>
                {cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <div class="facts" role="group" tabindex="0" aria-label=label>
            <table>
                <thead><tr>{headings.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

/// Joined buttons, of which one is pressed: "Picture" or "Table", say.
pub fn segments(
    label: &'static str,
    choices: &'static [&'static str],
    chosen: RwSignal<usize>,
) -> AnyView {
    let button = move |(index, text): (usize, &&'static str)| {
        view! {
            <button type="button" aria-pressed=move || (chosen.get() == index).to_string() on:click=move |_| chosen.set(index)>
                {*text}
            </button>
        }
    };
    view! {
        <div class="view-choice" role="group" aria-label=label>{choices.iter().enumerate().map(button).collect_view()}</div>
    }
}

#[wasm_bindgen]
extern "C" {
    type ResizeObserver;
    #[wasm_bindgen(constructor)]
    fn new(on_resize: &JsValue) -> ResizeObserver;
    #[wasm_bindgen(method)]
    fn observe(observer: &ResizeObserver, element: &JsValue);
    #[wasm_bindgen(method)]
    fn disconnect(observer: &ResizeObserver);
}

/// An element's width in pixels, for a picture that is laid out to fit. 0 until it is on screen.
pub fn width_of(element: NodeRef<html::Div>) -> Memo<u32> {
    let width = RwSignal::new(0);
    let measure = Closure::<dyn Fn()>::new(move || {
        // Redrawing inside the observer's own call would be reported as a loop.
        request_animation_frame(move || {
            let measured = element.get_untracked().map(|element| element.client_width());
            width.set(measured.unwrap_or(0).unsigned_abs());
        });
    });
    let watch = LocalValue::new_local((ResizeObserver::new(measure.as_ref()), measure));
    Effect::new(move || {
        if let Some(element) = element.get() {
            watch.read_value().0.observe(&element);
        }
    });
    on_cleanup(move || _ = watch.try_with_value(|(observer, _)| observer.disconnect()));
    Memo::new(move |_| width.get())
}
