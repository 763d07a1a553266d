//! How the values at a place are compared.

use stackform_model::catalog::{ControlName, Hint};
use stackform_policy::equivalents::{Meaning, host_includes, seconds};

use crate::{amounts::Measure, link::Link};

pub(super) fn meaning(names: &str, hint: &Hint) -> Meaning {
    let is_quantity = hint.control == Some(ControlName::Quantity);
    let is_in_bytes = hint.units.iter().any(|unit| unit.suffix.ends_with('i'));
    match names.rsplit('.').next().unwrap_or_default() {
        _ if is_quantity && is_in_bytes => Meaning::Amount(|text| Measure::Memory.parse(text)),
        _ if is_quantity => Meaning::Amount(|text| Measure::Cpu.parse(text)),
        _ if names.ends_with("outboundAllowPorts.number") => Meaning::Ports { allows: true },
        "maxAge" => Meaning::Amount(seconds),
        "inboundAllowCidrs" | "outboundAllowCidrs" => Meaning::Addresses { allows: true },
        "inboundBlockedCidrs" | "outboundBlockedCidrs" => Meaning::Addresses { allows: false },
        "outboundAllowHostnames" => Meaning::Name(host_includes),
        "permissions" => Meaning::Name(|permission, _| permission == "manage"),
        "inboundAllowWorkloads" | "pullSecrets" => Meaning::Name(may_be_same_link),
        name if name.ends_with("Link") || name.ends_with("Links") => {
            Meaning::Name(may_be_same_link)
        }
        _ => Meaning::Plain,
    }
}

/// A link may leave out its organization and its GVC.
fn may_be_same_link(link: &str, refused: &str) -> bool {
    Link::parse(link).zip(Link::parse(refused)).is_some_and(|(link, refused)| {
        let may_share_gvc = link.gvc.zip(refused.gvc).is_none_or(|(own, other)| own == other);
        may_share_gvc && link.kind == refused.kind && link.name == refused.name
    })
}
