use leptos::{html, prelude::*};
use web_sys::{KeyboardEvent, ScrollIntoViewOptions, ScrollLogicalPosition};

/// The active option of a list that is steered from a text box.
#[derive(Clone, Copy)]
pub struct Listbox {
    pub id: &'static str,
    pub node: NodeRef<html::Div>,
    active: RwSignal<usize>,
}

impl Listbox {
    pub fn new(id: &'static str) -> Self {
        Self { id, node: NodeRef::new(), active: RwSignal::new(0) }
    }

    pub fn option_id(self, index: usize) -> String {
        format!("{}-{index}", self.id)
    }

    pub fn active_id(self) -> String {
        self.option_id(self.active.get())
    }

    pub fn is_active(self, index: usize) -> bool {
        self.active.get() == index
    }

    pub fn reset(self) {
        self.active.set(0);
    }

    /// Moves on the arrow keys. On Enter, returns the option chosen.
    pub fn key(self, event: &KeyboardEvent, options: usize) -> Option<usize> {
        if options == 0 || event.is_composing() {
            return None;
        }
        let active = self.active.get_untracked().min(options - 1);
        let next = match event.key().as_str() {
            "ArrowDown" => (active + 1) % options,
            "ArrowUp" => (active + options - 1) % options,
            "Enter" => {
                event.prevent_default();
                return Some(active);
            }
            _ => return None,
        };
        event.prevent_default();
        self.active.set(next);
        let selector = format!("#{}", self.option_id(next));
        let option = self.node.get_untracked()?.query_selector(&selector).ok()??;
        let nearest = ScrollIntoViewOptions::new();
        nearest.set_block(ScrollLogicalPosition::Nearest);
        option.scroll_into_view_with_scroll_into_view_options(&nearest);
        None
    }
}
