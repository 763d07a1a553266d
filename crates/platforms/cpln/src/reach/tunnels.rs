//! The hosts that a workload reaches through its identity, past its firewall. From
//! controlplane-com/ai-plugin, skills/setup-agent.

use stackform_insight::reach::chain::{PeerMatcher, Rule, RuleChain, Traffic};
use stackform_model::{
    known::{Truth, items, shown, unknown_reason, unsettled},
    network::Protocol,
    program::Field,
};

use crate::{
    link::{self, IDENTITY},
    rules::firewall::block,
};

pub(super) fn add(workload: &Field, chain: &mut RuleChain) {
    let Some(identity) = link::linked(&workload.key("identityLink"), IDENTITY) else { return };
    for resource in identity.each("networkResources[]") {
        chain.push(rule(workload, &resource, "an agent"));
    }
    for resource in identity.each("nativeNetworkResources[]") {
        let text = "It depends on whether the owner of the private link accepts the connection.";
        let is_accepted = Truth::Unknown(unknown_reason(&resource, text));
        chain.push(rule(workload, &resource, "a private link").when(is_accepted));
    }
}

fn rule(workload: &Field, resource: &Field, way: &str) -> Rule {
    let label = format!("{}, through {way}", shown(&resource.key("name")));
    let mut traffic = Traffic::default();
    for port in items(&resource.key("ports")) {
        for protocol in [Protocol::TCP, Protocol::UDP] {
            traffic.merge(&Traffic::read(protocol, &port));
        }
    }
    let text = format!("The identity of {} lets it reach {label}.", workload.owner().name);
    let rule = Rule::new(true, resource, text).on(traffic).by_default(&label);
    resource.each("{name,fqdn,ips[]}").iter().fold(rule, |rule, host| match host.text() {
        Some(text) => match block(text) {
            Some(range) => rule.of(PeerMatcher::Addresses(range.into())),
            None => rule.of(PeerMatcher::Names(text.to_ascii_lowercase())),
        },
        None if host.is_absent() => rule,
        None => rule.of_outsiders(Truth::Unknown(unsettled(host))),
    })
}
