//! Help in the form: values read back in words, and ready-made edits.

mod firewall;
mod probe;
mod scaling;
mod secret;

use stackform_model::Guide;

pub(super) const ALL: &[Guide] = &[
    Guide {
        name: "cpln/inbound",
        note: Some(firewall::inbound),
        offers: Some(("Presets", firewall::inbound_presets)),
    },
    Guide {
        name: "cpln/outbound",
        note: Some(firewall::outbound),
        offers: Some(("Presets", firewall::outbound_presets)),
    },
    Guide { name: "cpln/internal", note: Some(firewall::internal), offers: None },
    Guide { name: "cpln/probe", note: Some(probe::timing), offers: None },
    Guide { name: "cpln/scaling", note: Some(scaling::replicas), offers: None },
    Guide { name: "cpln/use-secret", note: None, offers: Some(("Use a secret", secret::offers)) },
];
