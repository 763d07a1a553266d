//! Keys are heard on the designer's own root, so a host page keeps its shortcuts.

use stackform_ui::{happened_in, prelude::*};
use web_sys::{InputEvent, KeyboardEvent};

use crate::{
    state::use_document,
    workspace::{
        Commands, Focus, Layout, Modal, Modals, Navigation, Receiving, use_commands, use_focus,
        use_layout, use_modals, use_navigation, use_receiving,
    },
};

/// Boxes whose text is not part of the design keep the browser's own undo.
const SCRATCH_BOXES: &str = "dialog, .search, .cm-panel";

#[derive(Clone, Copy)]
pub struct Shortcuts {
    readonly: RwSignal<bool>,
    is_recording: Memo<bool>,
    layout: Layout,
    modals: Modals,
    focus: Focus,
    navigation: Navigation,
    commands: Commands,
    receiving: Receiving,
}

impl Shortcuts {
    pub fn from_context() -> Self {
        Self {
            readonly: use_document().readonly,
            is_recording: use_document().is_recording,
            layout: use_layout(),
            modals: use_modals(),
            focus: use_focus(),
            navigation: use_navigation(),
            commands: use_commands(),
            receiving: use_receiving(),
        }
    }

    pub fn key(self, event: &KeyboardEvent) {
        let command =
            if is_apple() { event.meta_key() } else { event.ctrl_key() && !event.alt_key() };
        let is_f8 = event.key() == "F8";
        if !(command || is_f8) || event.default_prevented() || happened_in(event, "dialog") {
            return;
        }
        let started = self.layout.started.get_untracked();
        let in_design = started && !happened_in(event, SCRATCH_BOXES);
        // On a keyboard with another alphabet, shortcuts go by the key's place.
        let letter =
            if event.key().is_ascii() { event.key() } else { event.code().replace("Key", "") };
        match (letter.to_ascii_lowercase().as_str(), event.shift_key()) {
            ("z", false) if in_design => self.commands.undo(),
            ("z", true) | ("y", false) if in_design => self.commands.redo(),
            ("k", false) if started => self.focus.soon(".search input"),
            ("f8", false) if started => self.navigation.go_to_next_problem(),
            ("m", true) if started => self.navigation.show_problems(),
            ("s", false) if started && !self.is_recording.get_untracked() => {
                self.modals.open(Modal::Save)
            }
            ("o", false) if !self.readonly.get_untracked() => self.receiving.pick_file(),
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    }

    /// Undo and Redo from the browser's menus.
    pub fn menu_command(self, event: &InputEvent) {
        match event.input_type().as_str() {
            "historyUndo" if !happened_in(event, SCRATCH_BOXES) => self.commands.undo(),
            "historyRedo" if !happened_in(event, SCRATCH_BOXES) => self.commands.redo(),
            _ => return,
        }
        event.prevent_default();
    }
}

/// There the shortcuts take ⌘, and Ctrl edits text.
pub fn is_apple() -> bool {
    window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac OS"))
}
