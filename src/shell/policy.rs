//! The signs that a policy is in force, or is broken.

use stackform_ui::{Glyph, Icon, prelude::*};

use crate::state::{PolicyState, use_checks, use_host};

pub fn badge() -> AnyView {
    let checks = use_checks();
    view! {
        <span
            class="badge policy-sign"
            title="Your platform team's policy applies. A design that breaches it cannot be exported."
            hidden=move || *checks.policy.read() != PolicyState::InForce
        >
            <Icon glyph=Glyph::Lock />
            <span>"Under policy"</span>
        </span>
    }
}

pub fn fault() -> AnyView {
    let host = use_host();
    let checks = use_checks();
    let notice = move || {
        let PolicyState::Broken(message) = checks.policy.get() else { return None };
        host.read_value().failed(&message);
        Some(view! {
            <div class="notice policy-fault" data-tone="error" role="alert">
                <Icon glyph=Glyph::Error />
                <p>{message} " No design is valid, or can be exported, until whoever keeps the policy mends it."</p>
            </div>
        })
    };
    notice.into_any()
}
