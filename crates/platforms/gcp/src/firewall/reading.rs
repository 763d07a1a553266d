//! A firewall rule read back as a sentence.

use stackform_model::{Guide, program::Field, words};

use super::{has_no_source, is_ingress, traffic};

pub(crate) const GUIDE: Guide = Guide { name: "gke-firewall", note: Some(in_words), offers: None };

/// How many entries of a list are named before the rest are counted.
const NAMED: usize = 3;

fn in_words(rule: &Field) -> Option<String> {
    let (verb, entries) = match (rule.key("allows").count()?, rule.key("denies").count()?) {
        (1.., 0) => ("Allows", rule.each("allows[]")),
        (0, 1..) => ("Denies", rule.each("denies[]")),
        _ => return None,
    };
    let what = words::join_and(entries.iter().map(traffic_in_words).collect::<Option<Vec<_>>>()?);
    let targets = vms(rule, "targetTags", "targetServiceAccounts");
    let targets = targets.unwrap_or_else(|| "every VM of the network".into());
    let (sources, destinations) =
        (ranges(&rule.key("sourceRanges")), ranges(&rule.key("destinationRanges")));
    let only = |ranges: Option<String>| ranges.map(|at| format!(" at {at}")).unwrap_or_default();
    let (from, to) = if !*is_ingress(rule).value()? {
        (targets + &only(sources), destinations.unwrap_or_else(|| "any address".into()))
    } else if has_no_source(rule) {
        ("any address, as no source is set,".into(), targets + &only(destinations))
    } else {
        let sources = sources.into_iter().chain(vms(rule, "sourceTags", "sourceServiceAccounts"));
        (words::join_or(sources), targets + &only(destinations))
    };
    let is_disabled = rule.key("disabled").bool() == Some(true);
    let state = if is_disabled { " It is disabled, so it has no effect." } else { "" };
    Some(format!("{verb} {what} from {from} to {to}.{state}"))
}

fn traffic_in_words(entry: &Field) -> Option<String> {
    let protocol = traffic::protocol(entry)?;
    let name = match protocol.as_str() {
        "all" => return Some("all traffic".into()),
        number if number.parse::<u8>().is_ok() => format!("protocol {number}"),
        name => name.to_uppercase(),
    };
    Some(match listed(&entry.key("ports")) {
        Some(ports) => format!("{name} port {ports}"),
        None if traffic::has_ports(&protocol) => format!("all {name} ports"),
        None => name,
    })
}

fn ranges(list: &Field) -> Option<String> {
    match list.children().iter().find(|range| traffic::is_everywhere(range)) {
        Some(everywhere) => Some(format!("any address ({})", everywhere.text()?)),
        None => listed(list),
    }
}

fn vms(rule: &Field, tags: &str, accounts: &str) -> Option<String> {
    let tagged = listed(&rule.key(tags)).map(|tags| format!("VMs tagged {tags}"));
    tagged.or_else(|| Some(format!("VMs that run as {}", listed(&rule.key(accounts))?)))
}

/// `a, b or c`, with a reference as it is written. `None` for an empty list.
fn listed(list: &Field) -> Option<String> {
    let shown = |one: &Field| one.coerced_text().or_else(|| one.expression().map(words::plain));
    let count = match list.count() {
        Some(0) => return None,
        Some(count) => count,
        None => return shown(list),
    };
    let mut names: Vec<_> = (0..count.min(NAMED)).filter_map(|at| shown(&list.item(at))).collect();
    names.extend((count > NAMED).then(|| format!("{} more", count - NAMED)));
    Some(words::join_or(names))
}
