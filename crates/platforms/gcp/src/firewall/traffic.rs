//! The protocols and ports of a firewall rule.

use std::ops::RangeInclusive;

use stackform_check::rules::{Report, fixes};
use stackform_insight::reach::chain::Traffic;
use stackform_model::{
    Fix,
    known::{items, unsettled},
    network::{Cidr, Ports, Protocol},
    program::Field,
    words,
};
use stackform_yaml::Edit;

use super::{has_no_source, is_ingress};

pub(super) fn protocol(entry: &Field) -> Option<String> {
    Some(entry.key("protocol").coerced_text()?.to_lowercase())
}

pub(super) fn has_ports(protocol: &str) -> bool {
    matches!(protocol, "tcp" | "udp" | "sctp" | "6" | "17" | "132")
}

/// `80` or `8000-8100`, which may run backwards.
fn ports(text: &str) -> Option<RangeInclusive<u16>> {
    let port = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with('+'));
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(port(first)?..=port(last)?)
}

/// What a list of `allows` or `denies` is about.
pub(crate) fn read(list: &Field) -> Traffic {
    let mut traffic = Traffic::default();
    for entry in items(list) {
        let (name, numbers) = (protocol(&entry), entry.key("ports"));
        match name.as_deref().and_then(Protocol::parse) {
            Some(protocol) if numbers.count() == Some(0) || !protocol.has_ports() => {
                traffic.add(&Ports::every(protocol));
            }
            Some(protocol) => {
                for number in items(&numbers) {
                    match number
                        .coerced_text()
                        .as_deref()
                        .and_then(ports)
                        .map(RangeInclusive::into_inner)
                    {
                        Some((first, last)) => {
                            traffic.add(&Ports::span(protocol, first.into(), last.into()))
                        }
                        None => traffic.add_uncertain(&Ports::every(protocol), unsettled(&number)),
                    }
                }
            }
            None if name.as_deref() == Some("all") => traffic.add(&Ports::all()),
            None => traffic.merge(&Traffic::unsettled(&entry.key("protocol"))),
        }
    }
    traffic
}

pub(super) fn check_ports(rule: &Field, report: &mut Report) {
    for entry in rule.each("{allows,denies}[]") {
        let list = entry.key("ports");
        if let Some(protocol) = protocol(&entry).filter(|protocol| !has_ports(protocol))
            && list.count().is_some_and(|count| count > 0)
        {
            let protocol = words::quoted(&protocol);
            report
                .at(&list, format!("Only tcp, udp and sctp have ports. {protocol} takes none."))
                .fixes(fixes::remove_named(&list))
                .fixes(fixes::set(&entry.key("protocol"), "tcp".into()));
            continue;
        }
        for (position, port) in list.children().iter().enumerate() {
            let Some(text) = port.coerced_text() else { continue };
            match ports(&text) {
                Some(range) if range.is_empty() => {
                    let rising = format!("{}-{}", range.end(), range.start());
                    report
                        .at(port, "A port range must start with its lower number.")
                        .fixes(fixes::use_value(port, rising));
                }
                Some(_) => {}
                None => {
                    let message = "Port must be one number up to 65535, or one range such as \
                        8000-8100.";
                    report.at(port, message).fixes(split(port, position, &text));
                }
            }
        }
    }
}

/// Gives each port of `80, 443` an entry of its own.
fn split(port: &Field, position: usize, text: &str) -> Option<Fix> {
    let pieces: Vec<_> = text.split(',').map(str::trim).collect();
    let (first, rest) = pieces.split_first()?;
    let path = port.path().parent()?;
    let inserts = rest.iter().zip(position + 1..).map(|(piece, position)| Edit::Insert {
        path: path.clone(),
        position,
        key: None,
        value: (*piece).into(),
    });
    let title = format!("Use {}", words::join_and(pieces.iter().copied()));
    let are_ports = pieces.iter().all(|piece| ports(piece).is_some());
    are_ports.then(|| Fix::choice(title, [port.set(*first)].into_iter().chain(inserts)))
}

pub(super) fn is_everywhere(range: &Field) -> bool {
    range.text().and_then(Cidr::lenient).is_some_and(|block| block.range().is_everything())
}

pub(super) fn check_open(rule: &Field, report: &mut Report) {
    let is_public = has_no_source(rule) || rule.each("sourceRanges[]").iter().any(is_everywhere);
    let is_enforced = rule.key("disabled").effective_bool() == Some(false);
    if !is_public || !is_enforced || !is_ingress(rule).is_true() {
        return;
    }
    for entry in rule.each("allows[]") {
        if let Some(exposed) = exposed(&entry) {
            let message = format!(
                "Anyone on the internet can reach {exposed}. Narrow the source ranges or the ports."
            );
            report.at(&entry, message);
        }
    }
}

fn exposed(entry: &Field) -> Option<&'static str> {
    protocol(entry).filter(|protocol| protocol == "all" || has_ports(protocol))?;
    let list = entry.key("ports");
    let opens = |first, last| {
        let mut ranges = list.children().into_iter().filter_map(|one| ports(&one.coerced_text()?));
        ranges.any(|range| range.contains(&first) && range.contains(&last))
    };
    if list.count() == Some(0) || opens(1, u16::MAX) {
        Some("every port")
    } else if opens(22, 22) {
        Some("SSH on port 22")
    } else {
        opens(3389, 3389).then_some("remote desktop on port 3389")
    }
}
