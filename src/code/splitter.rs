use stackform_ui::prelude::*;
use web_sys::{Element, KeyboardEvent, PointerEvent};

const NARROWEST: f64 = 22.0;
const WIDEST: f64 = 55.0;

/// Sets the code pane's share of the width, by dragging, by arrow keys, or in steps by double clicks.
#[component]
pub fn Splitter(percent: RwSignal<f64>) -> AnyView {
    let resize = move |to: f64| percent.set(to.clamp(NARROWEST, WIDEST));
    let grab = |event: PointerEvent| {
        event.prevent_default();
        _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
    };
    let drag = move |event: PointerEvent| {
        let splitter = event_target::<Element>(&event);
        let held = splitter.has_pointer_capture(event.pointer_id());
        if let (true, Some(panes)) = (held, splitter.parent_element()) {
            let panes = panes.get_bounding_client_rect();
            resize(100.0 * (panes.right() - f64::from(event.client_x())) / panes.width());
        }
    };
    let key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowLeft" => resize(percent.get_untracked() + 3.0),
            "ArrowRight" => resize(percent.get_untracked() - 3.0),
            "Home" => resize(NARROWEST),
            "End" => resize(WIDEST),
            _ => return,
        }
        event.prevent_default();
    };
    let step = move |_| match percent.get_untracked() {
        now if now < WIDEST => resize(now + (WIDEST - NARROWEST) / 3.0),
        _ => resize(NARROWEST),
    };
    view! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label="Width of the code pane"
            aria-controls="code-pane"
            aria-orientation="vertical"
            aria-valuemin=NARROWEST
            aria-valuemax=WIDEST
            aria-valuenow=move || percent.get().round()
            on:pointerdown=grab
            on:pointermove=drag
            on:dblclick=step
            on:keydown=key
        ></div>
    }
}
