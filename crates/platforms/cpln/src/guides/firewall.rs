//! What a workload's firewall leaves open, in words. Each function is given the workload.

use stackform_check::rules::fixes::put;
use stackform_model::{Fix, names::last_step, network::Cidr, program::Field, words};
use stackform_yaml::Value;

use crate::{
    link::{self, WORKLOAD},
    workload::{containers, port_numbers},
};

const EVERYWHERE: &str = "0.0.0.0/0";

pub(super) fn inbound(workload: &Field) -> Option<String> {
    let external = workload.field("firewallSpec.external");
    let allowed = external.key("inboundAllowCidrs");
    if allowed.count()? == 0 {
        return Some("Closed: nothing can reach it from the internet.".to_owned());
    }
    let who =
        if has_everything(&allowed) { "the whole internet".into() } else { addresses(&allowed)? };
    let has_no_port = |container: &Field| port_numbers(container).is_some_and(|all| all.is_empty());
    let is_deaf = containers(workload).iter().all(has_no_port);
    let caveat = if is_deaf { " No container has a port yet, so nothing answers." } else { "" };
    Some(format!("Open to {who}{}.{caveat}", except(&external.key("inboundBlockedCidrs"))?))
}

pub(super) fn outbound(workload: &Field) -> Option<String> {
    let external = workload.field("firewallSpec.external");
    let (hosts, ranges) =
        (external.key("outboundAllowHostnames"), external.key("outboundAllowCidrs"));
    let listed = external.key("outboundAllowPorts");
    let ports = |otherwise: &str| {
        let numbers = listed.children().into_iter().map(|port| port.key("number").coerced_text());
        Some(match listed.count()? {
            0 => otherwise.to_owned(),
            1 => format!("port {}", words::join_and(numbers.collect::<Option<Vec<_>>>()?)),
            _ => format!("ports {}", words::join_and(numbers.collect::<Option<Vec<_>>>()?)),
        })
    };
    let mut open = Vec::new();
    if has_everything(&ranges) {
        open.push(format!("the whole internet on {}", ports("every port")?));
    } else {
        if hosts.count()? > 0 {
            let names = spelled(&hosts).unwrap_or(words::count(hosts.count()?, "hostname"));
            open.push(format!("{names} on {}", ports("ports 80, 443 and 445")?));
        }
        if ranges.count()? > 0 {
            open.push(format!("{} on {}", addresses(&ranges)?, ports("every port")?));
        }
    }
    if open.is_empty() {
        return Some("Closed: it cannot reach the internet.".to_owned());
    }
    let blocked = except(&external.key("outboundBlockedCidrs"))?;
    Some(format!("It can reach {}{blocked}.", open.join(", and ")))
}

pub(super) fn internal(workload: &Field) -> Option<String> {
    let internal = workload.field("firewallSpec.internal");
    let (kind, list) = (internal.key("inboundAllowType"), internal.key("inboundAllowWorkloads"));
    let name = |entry: &Field| match entry.text() {
        Some(text) => Some(last_step(text).to_owned()),
        None => Some(link::linked(entry, WORKLOAD)?.owner().name.to_string()),
    };
    let names: Option<Vec<_>> = list.children().iter().map(name).collect();
    let listed = match (list.count()?, names) {
        (0, _) => None,
        (..=3, Some(names)) => Some(words::join_and(names)),
        (count, _) => Some(words::count(count, "listed workload")),
    };
    let who = match (if kind.is_absent() { "none" } else { kind.text()? }, listed) {
        ("none", _) | ("workload-list", None) => {
            return Some("Closed: no workload can call it.".to_owned());
        }
        ("workload-list", Some(listed)) => format!("Only {listed}"),
        ("same-gvc", Some(listed)) => format!("Every workload in its GVC, and {listed},"),
        ("same-gvc", None) => "Every workload in its GVC".to_owned(),
        ("same-org", _) => "Every workload in the organization".to_owned(),
        _ => return None,
    };
    let address = address(workload).map(|address| format!(", at {address}")).unwrap_or_default();
    Some(format!("{who} can call it{address}."))
}

fn address(workload: &Field) -> Option<String> {
    let port = containers(workload).iter().filter_map(port_numbers).flatten().next()?;
    let (name, gvc) = (workload.key("name"), workload.key("gvc"));
    Some(format!("{}.{}.cpln.local:{port}", name.text()?, gvc.text()?))
}

fn has_everything(list: &Field) -> bool {
    let mut blocks = list.children().into_iter().filter_map(|entry| Cidr::lenient(entry.text()?));
    blocks.any(|block| block.range().is_everything() && !block.range().is_ipv6())
}

/// A short list written out.
fn spelled(list: &Field) -> Option<String> {
    list.count().filter(|count| *count <= 2)?;
    let texts: Option<Vec<_>> = list.children().iter().map(Field::coerced_text).collect();
    Some(words::join_and(texts?))
}

fn addresses(list: &Field) -> Option<String> {
    spelled(list).or_else(|| Some(words::count(list.count()?, "address range")))
}

fn except(blocked: &Field) -> Option<String> {
    Some(match blocked.count()? {
        0 => String::new(),
        _ => format!(", except {}", addresses(blocked)?),
    })
}

pub(super) fn inbound_presets(workload: &Field) -> Vec<Fix> {
    let sources = workload.field("firewallSpec.external.inboundAllowCidrs");
    let open = put("Open to the whole internet", &sources, Value::list([EVERYWHERE]));
    let close = sources.written().map(|_| Fix::choice("Close to the internet", [sources.clear()]));
    open.filter(|_| !has_everything(&sources)).into_iter().chain(close).collect()
}

pub(super) fn outbound_presets(workload: &Field) -> Vec<Fix> {
    let external = workload.field("firewallSpec.external");
    let ranges = external.key("outboundAllowCidrs");
    let open = put("Allow the whole internet", &ranges, Value::list([EVERYWHERE]));
    let lists = [ranges.clone(), external.key("outboundAllowHostnames")];
    let edits = match lists.iter().filter(|list| list.written().is_some()).collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(vec![only.clear()]),
        _ => Some(lists.iter().map(Field::unset).collect()),
    };
    let close = edits.map(|edits| Fix::choice("Allow nothing", edits));
    open.filter(|_| !has_everything(&ranges)).into_iter().chain(close).collect()
}
