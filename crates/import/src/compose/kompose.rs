//! The labels by which a file tells kompose how a service is to be exposed (kubernetes/kompose,
//! pkg/loader/compose/utils.go). They hold on every platform.

use super::ports::{Port, Reach};
use crate::model::{Addresses, Entrance, Origin, Phrase, Route, Sourced, Transport, Way};

const KIND: &str = "kompose.service.type";
const HOSTS: &str = "kompose.service.expose";
const ROUTER: &str = "kompose.service.expose.ingress-class-name";
const CERTIFICATE: &str = "kompose.service.expose.tls-secret";

pub(super) struct Exposure {
    /// `true`, or hosts with commas between them, each of which may have a path.
    hosts: Option<Sourced<String>>,
    router: Option<Sourced<String>>,
    certificate: Option<Sourced<String>>,
}

impl Exposure {
    /// Takes its labels out of the list, and has the ports published as they say.
    pub(super) fn take(labels: &mut Vec<Phrase>, ports: &mut [Port]) -> Self {
        let [kind, hosts, router, certificate] =
            [KIND, HOSTS, ROUTER, CERTIFICATE].map(|name| take_label(labels, name));
        for other in labels.iter_mut().filter(|label| label.name.starts_with("kompose.")) {
            other.origin.remark_important(
                "It is only a label here: what kompose would do for it is not done.",
            );
        }
        let is_off =
            |own: &Sourced<String>| own.value.is_empty() || own.value.eq_ignore_ascii_case("false");
        if let Some(off) = hosts.as_ref().filter(|own| is_off(own)) {
            off.origin.mark_used("No requests are routed to the service.");
        }
        let hosts = hosts.filter(|own| !is_off(own));
        let is_balanced =
            kind.as_ref().is_some_and(|own| own.value.eq_ignore_ascii_case("loadbalancer"));
        if let Some(kind) = &kind {
            kind.origin.mark_used("It decides whether the published ports are opened.");
        }
        for port in ports {
            if is_balanced {
                port.is_balanced = true;
            } else if kind.is_some() || hosts.is_some() {
                port.close("The service's kompose labels ask for no load balancer, so the published port is not opened.");
            }
        }
        Self { hosts, router, certificate }
    }

    /// As with kompose, they lead to the service's first port.
    pub(super) fn entrances(&self, ports: &mut [Port], why_closed: Option<&str>) -> Vec<Entrance> {
        let Some(hosts) = &self.hosts else { return Vec::new() };
        if let Some(why) = why_closed {
            hosts.origin.drop_with_warning(why);
            return Vec::new();
        }
        let is_listed = |port: &&mut Port| {
            port.transport == Transport::Tcp && !matches!(port.reach, Reach::Inferred(_))
        };
        let Some(port) = ports.iter_mut().find(is_listed) else {
            hosts.origin.drop_with_warning("The service lists no port to route requests to.");
            return Vec::new();
        };
        if matches!(port.reach, Reach::Private(_)) {
            port.reach = Reach::Routed;
        }
        let at = &hosts.origin.at;
        let entrance = |written: &str| {
            let (host, path) = written.split_once('/').unwrap_or((written, ""));
            let is_for_any = host.is_empty() || host.eq_ignore_ascii_case("true");
            let route = Route {
                host: (!is_for_any).then(|| Sourced::implied(host.to_lowercase(), at)),
                prefix: format!("/{path}"),
                router: self.router.clone(),
                certificate: self.certificate.clone(),
            };
            Entrance {
                origin: Origin::new(at),
                port: port.number.clone(),
                transport: Transport::Tcp,
                is_web: true,
                way: Way::Routed(Box::new(route)),
                from: Addresses::everyone(),
            }
        };
        hosts.value.split(',').map(str::trim).filter(|own| !own.is_empty()).map(entrance).collect()
    }
}

/// A label decides the design's shape, so a variable in it has its present value.
fn take_label(labels: &mut Vec<Phrase>, name: &str) -> Option<Sourced<String>> {
    let label = labels.remove(labels.iter().position(|label| label.name == name)?);
    let text = label.words.first()?;
    let at = &label.origin.at;
    let Some(value) = text.known() else {
        at.warn("A variable in it has no value, and cannot be config here. Import again with the .env file that sets it.");
        return Some(Sourced::new(String::new(), at));
    };
    Some(Sourced::new(value.trim().to_owned(), at))
}
