//! The ports that a workload serves, and the domains that lead to them.

use stackform_insight::reach::{
    Answer, Reason,
    chain::{PeerMatcher, Rule, RuleChain, Traffic},
    model::{EntryPoint, Resources, Route, route_outside},
};
use stackform_model::{
    known::{Truth, items, unsettled},
    network::{Ports, Protocol},
    program::Field,
};

use crate::{
    link::{self, DOMAIN, DOMAIN_ROUTE, WORKLOAD},
    workload::ports,
};

pub(super) struct Listeners {
    /// What other workloads can call.
    pub all: Traffic,
    /// What the public endpoint, a direct load balancer or a domain leads to.
    pub public: Traffic,
    /// Those that may speak HTTP, and so pass the header filters.
    pub http: Ports,
}

/// The TCP ports that some fields hold.
pub(super) fn tcp<'a>(numbers: impl IntoIterator<Item = Field<'a>>) -> Traffic {
    let mut traffic = Traffic::default();
    numbers.into_iter().for_each(|number| traffic.merge(&Traffic::read(Protocol::TCP, &number)));
    traffic
}

fn numbers<'a>(workload: &Field<'a>) -> Vec<Field<'a>> {
    let of = |container: &Field<'a>| ports(container).unwrap_or(vec![container.key("ports")]);
    items(&workload.key("containers")).iter().flat_map(of).collect()
}

impl Listeners {
    pub(super) fn of(workload: &Field, routes: &[Onward]) -> Self {
        let numbers = numbers(workload);
        let all = tcp(numbers.clone());
        let is_http =
            |number: &&Field| number.parent().field_if_declared("protocol").text() != Some("tcp");
        let http = tcp(numbers.iter().filter(is_http).cloned()).possible();
        let mut public = tcp(numbers.first().cloned());
        let mut publish = |wanted: Traffic, matches: &Truth| {
            // Containers do not list their UDP ports.
            let served = |tcp: &Ports| tcp.with(&Ports::every(Protocol::UDP));
            let unknown_reason = match matches {
                Truth::Unknown(reason) => Some(reason),
                Truth::Is(_) => {
                    wanted.uncertain.as_ref().or(all.uncertain.as_ref()).map(|(_, reason)| reason)
                }
            };
            if matches.is_true() {
                public.add(&wanted.ports.within(&served(&all.ports)));
            }
            if let Some(unknown_reason) = unknown_reason.cloned() {
                public.add_uncertain(
                    &wanted.possible().within(&served(&all.possible())),
                    unknown_reason,
                );
            }
        };
        let direct = workload.field("loadBalancer.direct");
        let enabled = direct.key("enabled");
        let is_on = Truth::read(&enabled, enabled.bool().or(enabled.is_absent().then_some(false)));
        for row in items(&direct.key("ports")).iter().filter(|_| is_on != Truth::Is(false)) {
            let protocol = row.key("protocol").text().and_then(Protocol::parse);
            let inner = Some(row.key("containerPort")).filter(|inner| !inner.is_absent());
            let inner = inner.unwrap_or_else(|| row.key("externalPort"));
            publish(Traffic::read(protocol.unwrap_or(Protocol::TCP), &inner), &is_on);
        }
        for route in routes.iter().filter(|route| route.leads_to(workload)) {
            publish(route.inner(), &Truth::Is(true));
        }
        Self { all, public, http }
    }

    /// Adds the rules that say why a port is closed. They come after everything that allows.
    pub(super) fn explain(&self, workload: &Field, chain: &mut RuleChain) {
        let (name, first) = (&workload.owner().name, tcp(numbers(workload).first().cloned()).ports);
        let served = self.all.possible().with(&self.public.possible());
        let text = match first.is_empty() {
            true => format!("No container of {name} has this port."),
            false => format!(
                "No container of {name} has this port. Ask about the container's own: \
                the public endpoint leads to {first}."
            ),
        };
        let unserved = Rule::new(false, &workload.field("containers[0].ports"), text);
        chain.push(unserved.of(PeerMatcher::Everyone).on(Ports::all().without(&served)));
        let text = format!(
            "The public endpoint serves only the first port of {name}. \
            Another needs a direct load balancer or a domain's route."
        );
        let inner = Rule::new(false, &workload.field("loadBalancer.direct"), text);
        chain.push(inner.of_outsiders(Truth::Is(true)).on(served.without(&self.public.possible())));
    }
}

/// A domain's way to a workload.
pub(super) struct Onward<'a> {
    domain: Option<Field<'a>>,
    /// The domain's port.
    outer: Field<'a>,
    link: Field<'a>,
    workload: Option<Field<'a>>,
    /// The workload's port. Without one it is the first.
    port: Field<'a>,
}

impl Onward<'_> {
    fn leads_to(&self, workload: &Field) -> bool {
        self.workload.as_ref().is_some_and(|own| link::is_same(own, workload))
    }

    fn inner(&self) -> Traffic {
        let first = || numbers(self.workload.as_ref()?).into_iter().next();
        tcp(if self.port.is_absent() { first() } else { Some(self.port.clone()) })
    }
}

pub(super) fn routes<'a>(own: &'a Resources<'a>) -> Vec<Onward<'a>> {
    let mut found = Vec::new();
    let mut add = |domain: Option<Field<'a>>, outer: Field<'a>, route: &Field<'a>| {
        let link = route.key("workloadLink");
        if !link.is_absent() {
            let workload = link::linked(&link, WORKLOAD);
            found.push(Onward { domain, outer, link, workload, port: route.key("port") });
        }
    };
    for domain in own.every(&[DOMAIN]) {
        for port in domain.each("spec.ports[]") {
            for route in port.each("routes[]").iter().chain([&domain.key("spec")]) {
                add(Some(domain.clone()), port.key("number"), route);
            }
        }
    }
    for route in own.every(&[DOMAIN_ROUTE]) {
        add(link::linked(&route.key("domainLink"), DOMAIN), route.key("domainPort"), &route);
    }
    found
}

/// `start` is the position of the first workload's node.
pub(super) fn domains<'a>(
    own: &'a Resources<'a>,
    routes: &[Onward],
    workloads: &[Field],
    start: usize,
) -> Vec<EntryPoint> {
    let entry_point = |domain: Field| {
        let name = &domain.owner().name;
        let text = format!("No route of {name} in this design has this port.");
        let mut entry_point = EntryPoint::new(
            &domain,
            (Answer::Unknown, Reason::at(&domain.field("spec.ports"), text)),
        );
        entry_point.hosts.extend(domain.key("name").text().map(str::to_lowercase));
        let is_own =
            |route: &&Onward| route.domain.as_ref().is_some_and(|own| link::is_same(own, &domain));
        for route in routes.iter().filter(is_own) {
            let number = if route.outer.is_absent() { Some(443) } else { route.outer.int() };
            let outer =
                number.map_or(Ports::every(Protocol::TCP), |port| Ports::one(Protocol::TCP, port));
            let Some((at, workload)) =
                workloads.iter().enumerate().find(|(_, one)| route.leads_to(one))
            else {
                let text = "The route leads to a workload that is not in this design.";
                entry_point.routes.push(route_outside(outer, &route.link, text));
                continue;
            };
            let (inner, target) = (route.inner().possible(), &workload.owner().name);
            let reason = Reason::at(&route.link, format!("{name} leads to {target} on {inner}."));
            let matches =
                number.map_or_else(|| Truth::Unknown(unsettled(&route.outer)), |_| Truth::Is(true));
            entry_point.routes.push(Route {
                outer,
                node: Some(start + at),
                inner,
                matches,
                reason,
            });
        }
        entry_point
    };
    own.every(&[DOMAIN]).into_iter().map(entry_point).collect()
}
