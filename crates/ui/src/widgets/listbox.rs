use crate::{html, prelude::*};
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

    fn option_id(self, index: usize) -> String {
        format!("{}-{index}", self.id)
    }

    fn active_id(self) -> String {
        self.option_id(self.active.get())
    }

    fn is_active(self, index: usize) -> bool {
        self.active.get() == index
    }

    fn reset(self) {
        self.active.set(0);
    }

    /// The text box that steers the list and takes a dialog's first focus.
    pub fn input(
        self,
        label: &'static str,
        placeholder: &'static str,
        query: RwSignal<String>,
        options: Signal<usize>,
        choose: Callback<usize>,
    ) -> AnyView {
        view! {
            <input
                class="input"
                role="combobox"
                aria-label=label
                aria-controls=self.id
                aria-autocomplete="list"
                aria-expanded=move || (options.get() > 0).to_string()
                aria-activedescendant=move || (options.get() > 0).then(|| self.active_id())
                placeholder=placeholder
                autocomplete="off"
                spellcheck="false"
                data-autofocus
                prop:value=query
                on:keydown=move |event| {
                    if let Some(index) = self.key(&event, options.get_untracked()) {
                        choose.run(index);
                    }
                }
                on:input=move |event| {
                    query.set(event_target_value(&event));
                    self.reset();
                }
            />
        }
    }

    pub fn option(self, index: usize, choose: Callback<usize>, content: AnyView) -> AnyView {
        view! {
            <div
                class="menu-item"
                role="option"
                id=self.option_id(index)
                aria-selected=move || self.is_active(index).to_string()
                on:click=move |_| choose.run(index)
            >
                {content}
            </div>
        }
    }

    /// Moves on the arrow keys. On Enter, returns the option chosen.
    fn key(self, event: &KeyboardEvent, options: usize) -> Option<usize> {
        if options == 0 {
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
