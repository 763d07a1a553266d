//! Entries of a firewall that others make pointless.

use stackform_check::rules::{
    Report, Rule,
    fixes::{put, remove},
};
use stackform_model::{
    Fix, Severity,
    network::{Addresses, Range},
    program::Field,
};
use stackform_yaml::IndexSet;

use super::firewall::{CALLERS, block};
use crate::link::{self, Link, WORKLOAD};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/cidr-shadowed",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "A blocked range wins over an allowed one, so an allowed range that is \
            wholly blocked lets nothing through.",
        failing: "firewallSpec.external: {inboundAllowCidrs: [203.0.113.7], inboundBlockedCidrs: [203.0.113.0/24]}",
        passing: "firewallSpec.external: {inboundAllowCidrs: [203.0.113.0/24], inboundBlockedCidrs: [203.0.113.7]}",
        check: shadowed,
    },
    Rule {
        code: "cpln/hostname-redundant",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "A hostname changes nothing where another repeats it, a wildcard covers it, \
            or every address is allowed. The list then looks narrower than the firewall is.",
        failing: "firewallSpec.external.outboundAllowHostnames: ['*.example.com', api.example.com]",
        passing: "firewallSpec.external.outboundAllowHostnames: ['*.example.com', example.com]",
        check: hostnames,
    },
    Rule {
        code: "cpln/caller-redundant",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "Listing a workload changes nothing where it is listed already, or where its \
            whole GVC or organization may call. The list then looks narrower than the firewall is.",
        failing: "firewallSpec.internal: {inboundAllowType: same-org, inboundAllowWorkloads: [//gvc/shop/workload/web]}",
        passing: "firewallSpec.internal: {inboundAllowType: workload-list, inboundAllowWorkloads: [//gvc/shop/workload/web]}",
        check: callers,
    },
];

fn blocks<'a>(list: &Field<'a>) -> Vec<(Range, Field<'a>)> {
    list.children().into_iter().filter_map(|entry| Some((block(entry.text()?)?, entry))).collect()
}

fn shadowed(workload: &Field, report: &mut Report) {
    let external = workload.field("firewallSpec.external");
    for (allowed, blocked) in [
        ("inboundAllowCidrs", "inboundBlockedCidrs"),
        ("outboundAllowCidrs", "outboundBlockedCidrs"),
    ] {
        let blocked = blocks(&external.key(blocked));
        if blocked.is_empty() {
            continue;
        }
        let whole: Addresses = blocked.iter().map(|(range, _)| *range).collect();
        for (range, entry) in blocks(&external.key(allowed)) {
            if !whole.contains(range) {
                continue;
            }
            let cause = blocked.iter().find(|(other, _)| other.contains(range));
            let name = cause.and_then(|(_, other)| other.text()).unwrap_or("the blocked ranges");
            let unblock = cause.and_then(|(_, other)| remove(other));
            report
                .at(&entry, format!("All of this is blocked by {name}, so it allows nothing."))
                .fixes(remove(&entry))
                .fixes(unblock.map(|fix| Fix { title: format!("Unblock {name}"), ..fix }));
        }
    }
}

fn hostnames(workload: &Field, report: &mut Report) {
    let external = workload.field("firewallSpec.external");
    let entries = external.key("outboundAllowHostnames").children();
    if entries.is_empty() {
        return;
    }
    let ranges = blocks(&external.key("outboundAllowCidrs"));
    let everywhere = ranges.iter().find(|(range, _)| range.is_everything() && !range.is_ipv6());
    let wildcards: Vec<_> =
        entries.iter().filter_map(|one| one.text()?.strip_prefix('*')).collect();
    let mut seen = IndexSet::default();
    for entry in &entries {
        let Some(host) = entry.text() else { continue };
        let covers = |end: &&&str| {
            !end.is_empty() && host.ends_with(**end) && host.strip_prefix('*') != Some(end)
        };
        let message = match (everywhere, wildcards.iter().find(covers)) {
            (Some(_), _) => "Every address is allowed, so this hostname narrows nothing.".into(),
            (_, Some(end)) => format!("This is already covered by *{end}."),
            _ if seen.insert(host) => continue,
            _ => format!("This repeats {host}."),
        };
        let narrow = everywhere.and_then(|(_, range)| remove(range));
        report
            .at(entry, message)
            .fixes(remove(entry))
            .fixes(narrow.map(|fix| Fix { title: "Remove 0.0.0.0/0".into(), ..fix }));
    }
}

fn callers(workload: &Field, report: &mut Report) {
    let (kind, gvc) =
        (workload.field("firewallSpec.internal.inboundAllowType"), workload.key("gvc"));
    let mut seen = IndexSet::default();
    for entry in workload.each(CALLERS) {
        let link = entry.text().and_then(Link::parse).filter(|link| link.kind == "workload");
        let caller = link::linked(&entry, WORKLOAD);
        let (identity, is_beside) = match (&caller, link) {
            (_, Some(link))
                if caller.as_ref().is_none_or(|own| own.key("gvc").text().is_none()) =>
            {
                (
                    format!("{:?} {}", link.gvc, link.name),
                    link.gvc.is_none_or(|own| gvc.text() == Some(own)),
                )
            }
            (Some(caller), _) => {
                (caller.path().to_string(), link::share_gvc(caller, workload).is_true())
            }
            _ => continue,
        };
        let message = match kind.text() {
            Some("same-org") => "Every workload of the organization may call already.",
            Some("same-gvc") if is_beside => "Every workload of this GVC may call already.",
            Some("same-gvc" | "workload-list") if !seen.insert(identity.clone()) => {
                "This workload is listed already."
            }
            _ => continue,
        };
        let is_wider = !message.contains("listed");
        let narrow = put("Admit only those listed", &kind, "workload-list");
        report.at(&entry, message).fixes(remove(&entry)).fixes(narrow.filter(|_| is_wider));
    }
}
