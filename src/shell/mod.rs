//! The frame around the form, the code pane, the views and the dialogs.

mod dialogs;
mod frame;
mod grouping;
mod heading;
mod outline;
mod policy;
mod problems;
mod search;
mod secret_notice;
mod shortcuts;
mod stacks;
mod toolbar;
mod uncovered;

pub use self::frame::Frame;
