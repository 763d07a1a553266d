use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

/// Whether anything under `parent` matched.
pub fn focus_first(parent: &Element, selector: &str) -> bool {
    let found = parent.query_selector(selector).ok().flatten();
    found.is_some_and(|element| element.unchecked_into::<HtmlElement>().focus().is_ok())
}

/// For `on:keydown` of a tab list whose children are its tabs: arrows, Home and End choose one.
pub fn tab_keys(event: KeyboardEvent) {
    let Some(tab) = event.target().and_then(|target| target.dyn_into::<Element>().ok()) else {
        return;
    };
    let Some(list) = tab.parent_element() else { return };
    let next = match event.key().as_str() {
        "ArrowRight" | "ArrowDown" => tab.next_element_sibling().or(list.first_element_child()),
        "ArrowLeft" | "ArrowUp" => tab.previous_element_sibling().or(list.last_element_child()),
        "Home" => list.first_element_child(),
        "End" => list.last_element_child(),
        _ => None,
    };
    if let Some(next) = next.map(JsCast::unchecked_into::<HtmlElement>) {
        event.prevent_default();
        _ = next.focus();
        next.click();
    }
}
