//! The form of the open subject.

use leptos::prelude::*;

#[component]
pub fn Form() -> impl IntoView {}
