//! Finds and moves the focus, anywhere in the element.

use stackform_ui::{focus_first, html, prelude::*, task::spawn_local};

use crate::host;

#[derive(Clone, Copy)]
pub struct Focus {
    pub root: NodeRef<html::Div>,
}

impl Focus {
    /// Moves the focus once the screen has caught up with the change just made.
    pub fn soon(self, selector: &'static str) {
        let Some(root) = self.root.get_untracked() else { return };
        spawn_local(async move {
            host::pause(0).await;
            if !focus_first(&root, selector) {
                _ = root.focus();
            }
        });
    }

    pub fn on_heading(self) {
        self.soon(".heading h2");
    }

    pub(super) fn is_within(self, selector: &str) -> bool {
        let focused = format!("{selector}:focus-within");
        let root = self.root.get_untracked();
        root.is_some_and(|root| matches!(root.query_selector(&focused), Ok(Some(_))))
    }
}
