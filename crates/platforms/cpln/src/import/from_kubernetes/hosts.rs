//! The names that workloads call each other by, rewritten where a value holds one.

use std::collections::HashMap;

use stackform_import::{Node, Traced, tools};
use stackform_kubernetes::import::Object;
use stackform_model::{casing::slug, program::text};

pub(super) struct Host {
    /// As an expression, since the GVC may be config.
    pub address: String,
    /// The Service's ports, each with the workload's.
    pub ports: Vec<(i64, i64)>,
}

/// By namespace and name.
#[derive(Default)]
pub(super) struct Hosts(HashMap<(String, String), Host>);

impl Hosts {
    pub(super) fn add(&mut self, service: &Object, host: Host) {
        self.0.insert((service.namespace.clone(), service.name.clone()), host);
    }

    /// The Service that a name stands for, and whether the name can be nothing else.
    fn find(&self, name: &str, namespace: &str) -> Option<(&Host, bool)> {
        let (service, namespace, is_certain) = match name.split('.').collect::<Vec<_>>()[..] {
            [service] => (service, namespace, false),
            [service, namespace] => (service, namespace, false),
            [service, namespace, "svc"]
            | [service, namespace, "svc", "cluster", "local"]
            | [service, namespace, "svc", "cluster", "local", ""] => (service, namespace, true),
            _ => return None,
        };
        Some((self.0.get(&(namespace.to_owned(), service.to_owned()))?, is_certain))
    }

    /// The workload's own port, for a variable that gives the port of the Service that `host` names.
    pub(super) fn moved_port(&self, host: &Node, port: &Node, namespace: &str) -> Option<Traced> {
        let (found, _) = self.find(&host.text()?, namespace)?;
        let asked = port.text()?.parse::<i64>().ok()?;
        let (_, inner) =
            found.ports.iter().find(|(outer, inner)| *outer == asked && *inner != asked)?;
        let reason = "It was the port of the Service named beside it, and now is the workload's.";
        Some(port.changed(inner.to_string(), reason).important())
    }

    /// A variable's or an argument's text. `variable` is its name, if it has one.
    pub(super) fn rewritten(&self, variable: &str, value: &Node, namespace: &str) -> Traced {
        let Some(original) = value.text() else { return Traced::default() };
        let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.' | '_');
        let last_word = slug(variable).rsplit('-').next().unwrap_or_default().to_owned();
        let names_host = ["host", "hostname", "addr", "address", "server", "endpoint"]
            .iter()
            .any(|end| last_word.ends_with(end));
        let (mut written, mut before, mut rest) = (String::new(), String::new(), original.as_str());
        while let Some(start) = rest.find(is_name) {
            let (gap, from_name) = rest.split_at(start);
            let (name, after) =
                from_name.split_at(from_name.find(|c| !is_name(c)).unwrap_or(from_name.len()));
            before += gap;
            let digits = after
                .strip_prefix(':')
                .map(|port| port.split_at(port.find(|c| !is_name(c)).unwrap_or(port.len())));
            let port =
                digits.and_then(|(digits, after)| Some((digits.parse::<i64>().ok()?, after)));
            let is_awaited = tools::awaits_host(&before);
            let separator = after.get(..1).filter(|_| is_awaited && port.is_none());
            let port = port.or(separator.and_then(|_| tools::port_after(after)));
            // In a URL, a name before the `@` is a user's.
            let is_user = after
                .split(['/', ' ', ','])
                .next()
                .is_some_and(|authority| authority.contains('@'));
            let in_url = (before.ends_with("://")
                || before.ends_with('@') && original.contains("://"))
                && !is_user;
            let found = self.find(name, namespace).filter(|(host, is_certain)| {
                let has_port = port
                    .is_some_and(|(port, _)| host.ports.iter().any(|(outer, _)| *outer == port));
                *is_certain
                    || in_url
                    || is_awaited
                    || has_port && !is_user && !before.ends_with(['/', '$'])
                    || names_host && name == original
            });
            let Some((host, _)) = found else {
                if name.ends_with(".svc") || name.contains(".svc.cluster.local") {
                    value.warn("It names a host of the cluster that is no imported Service. Give it an address that Control Plane can reach.");
                }
                before += name;
                rest = after;
                continue;
            };
            let asked = port.map(|(port, _)| port).or(before.ends_with("http://").then_some(80));
            let inner =
                host.ports.iter().find(|(outer, _)| Some(*outer) == asked).map(|(_, inner)| *inner);
            written += &text::escape(&std::mem::take(&mut before));
            written += &host.address;
            rest = after;
            if let Some(inner) = inner.filter(|inner| Some(*inner) != asked) {
                written += &format!("{}{inner}", separator.unwrap_or(":"));
                rest = port.map_or(after, |(_, after)| after);
            }
        }
        if written.is_empty() {
            return value.kept_as(original.as_str());
        }
        written += &text::escape(&(before + rest));
        value
            .changed(
                Traced::expression(written),
                "It named a Service, and now has the workload's address and port.",
            )
            .important()
    }
}
