//! The designer's interface. embed/element.ts mounts it in each `<stackform-designer>`.
//! `layers.rs` has the order of the modules.

mod code;
mod dialogs;
mod element;
mod engine;
mod form;
mod host;
mod job;
#[cfg(test)]
mod layers;
mod lazy;
mod linking;
mod shell;
mod state;
mod views;
mod widgets;
mod workspace;

fn main() {
    console_error_panic_hook::set_once();
}
