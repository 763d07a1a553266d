//! Pieces of the screen that know of designs, and that more than one pane or dialog draws.

mod copy_button;
mod export;
mod starters;
mod tone;

pub use self::{
    copy_button::CopyButton,
    export::{FailureNotice, legacy_mark},
    starters::Starters,
    tone::Tone,
};

/// The label of the button that gives an unfinished box the design's value again.
pub const DISCARD: &str = "Discard what I typed";
