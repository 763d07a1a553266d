//! Leptos with one copy of each function.
//!
//! Leptos compiles its signals, effects and views again for each type that they hold, which comes
//! to most of a page's code. Here each is a typed handle on Leptos's own, which holds a boxed value.
//! The names and the behaviour are Leptos's.

// `view!` names this crate, also from inside it.
extern crate self as stackform_ui;

pub mod dom;
mod reactive;
mod widgets;

pub use leptos::{ev, html, task};
pub use widgets::*;

/// In place of `leptos::prelude`.
pub mod prelude {
    pub use leptos::prelude::{
        AnyView, Children, Owner, Trigger, component, event_target, event_target_checked,
        event_target_value, expect_context, mount_to, on_cleanup, provide_context,
        request_animation_frame, untrack, use_context, window,
    };
    // For `LocalValue` and `Trigger`, which hold too few types to be worth erasing.
    pub use leptos::prelude::{
        GetValue as _, Notify as _, ReadValue as _, SetValue as _, Track as _, WithValue as _,
    };
    pub use stackform_ui_macros::view;

    pub use crate::{
        dom::{CollectView, For, IntoAny, NodeRef, Show, WithAttribute},
        reactive::{
            ArcRwSignal, Callback, Effect, LocalValue, Memo, Readable, RwSignal, Signal,
            StoredValue,
        },
    };
}
