use crate::prelude::*;

/// Goes around radio buttons. Chromium files those outside a form under the shadow root, and keeps
/// them there once an ancestor is removed, and with them all that was removed.
#[component]
pub fn RadioScope(children: Children) -> AnyView {
    view! { <form class="radio-scope" on:submit=|event| event.prevent_default()>{children()}</form> }
}
