//! Keys are heard on the designer's own root, so a host page keeps its shortcuts.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, InputEvent, KeyboardEvent};

use super::Shell;
use crate::dialogs::Modal;

/// Boxes whose text is not part of the design keep the browser's own undo.
const SCRATCH_BOXES: &str = "dialog, .search, .cm-panel";

pub fn key(shell: Shell, event: &KeyboardEvent) {
    let command = if is_apple() { event.meta_key() } else { event.ctrl_key() && !event.alt_key() };
    let is_f8 = event.key() == "F8";
    if !(command || is_f8) || event.default_prevented() || happened_in(event, "dialog") {
        return;
    }
    let started = shell.started.get_untracked();
    let in_design = started && !happened_in(event, SCRATCH_BOXES);
    // On a keyboard with another alphabet, shortcuts go by the key's place.
    let letter = if event.key().is_ascii() { event.key() } else { event.code().replace("Key", "") };
    match (letter.to_ascii_lowercase().as_str(), event.shift_key()) {
        ("z", false) if in_design => shell.undo(),
        ("z", true) | ("y", false) if in_design => shell.redo(),
        ("k", false) if started => shell.focus_soon(".search input"),
        ("f8", false) if started => shell.go_to_next_problem(),
        ("m", true) if started => shell.show_problems(),
        ("s", false) if started => shell.open_modal(Modal::Save),
        ("o", false) if !shell.designer.readonly.get_untracked() => shell.pick_file(),
        _ => return,
    }
    event.prevent_default();
    event.stop_propagation();
}

/// Undo and Redo from the browser's menus.
pub fn menu_command(shell: Shell, event: &InputEvent) {
    match event.input_type().as_str() {
        "historyUndo" if !happened_in(event, SCRATCH_BOXES) => shell.undo(),
        "historyRedo" if !happened_in(event, SCRATCH_BOXES) => shell.redo(),
        _ => return,
    }
    event.prevent_default();
}

/// There the shortcuts take ⌘, and Ctrl edits text.
pub fn is_apple() -> bool {
    window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac OS"))
}

pub fn happened_in(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}
