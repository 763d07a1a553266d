//! Network policies.

use stackform_check::rules::{Report, Rule};
use stackform_model::{
    program::{Field, Index},
    words,
};

use super::{
    error_on,
    findings::{block, unwanted},
    warning_on,
};
use crate::{
    NETWORK_POLICY, labels,
    places::{is_given, key_above},
    policy, workloads,
};

const ERROR: Rule = error_on(&[NETWORK_POLICY]);
const WARNING: Rule = warning_on(&[NETWORK_POLICY]);
const PEERS: &str = "spec.{ingress[].from,egress[].to}[]";

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/policy-types",
        explanation: "A policy restricts Ingress, Egress or both.",
        failing: "spec.policyTypes: [ingress]",
        passing: "spec.policyTypes: [Ingress]",
        ..ERROR
    },
    Rule {
        code: "k8s/peer",
        explanation: "A source or destination is either pods or addresses. To allow both, give two.",
        failing: "spec.ingress: [{from: [{podSelector: {}, ipBlock: {cidr: 10.0.0.0/8}}]}]",
        passing: "spec.ingress: [{from: [{podSelector: {}}, {ipBlock: {cidr: 10.0.0.0/8}}]}]",
        check: |policy, report| policy.each(PEERS).iter().for_each(|one| peer(one, report)),
        ..ERROR
    },
    Rule {
        code: "k8s/ip-block",
        explanation: "A range is a CIDR block, and each exception is a smaller block inside it.",
        failing: "spec.ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/16, except: [10.1.0.0/24]}}]}]",
        passing: "spec.ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/16, except: [10.0.1.0/24]}}]}]",
        check: |policy, report| {
            for addresses in policy.each(PEERS).iter().map(|peer| peer.key("ipBlock")) {
                let range = addresses.key("cidr");
                let whole = range.text().and_then(|text| block(&range, text, report));
                for exception in addresses.each("except[]") {
                    let part = exception.text().and_then(|text| block(&exception, text, report));
                    if let Some((whole, part)) = whole.zip(part)
                        && !(whole.range().contains(part) && part.prefix() > whole.prefix())
                    {
                        unwanted(
                            &exception,
                            format!("An exception must be a smaller block inside {whole}."),
                            report,
                        );
                    }
                }
            }
        },
        ..ERROR
    },
    Rule {
        code: "k8s/policy-port",
        explanation: "A port is a number or a port's name. A range runs from one number up to another.",
        failing: "spec.ingress: [{ports: [{port: 9000, endPort: 8000}]}]",
        passing: "spec.ingress: [{ports: [{port: 8000, endPort: 9000}]}]",
        check: |policy, report| {
            for last in policy.each("spec.{ingress,egress}[].ports[].endPort") {
                let first = last.parent().key("port");
                if last.is_set() && (first.is_absent() || first.text().is_some()) {
                    unwanted(&last, "A range needs a number as its first port.", report);
                } else if let Some((low, high)) =
                    first.int().zip(last.int()).filter(|(low, high)| high < low)
                {
                    report
                        .at(&last, format!("Last port must be {low} or more."))
                        .choice("Swap them", [first.set(high), last.set(low)]);
                }
            }
        },
        ..ERROR
    },
    Rule {
        code: "k8s/policy-ignored",
        explanation: "Rules count only in a direction that the policy restricts. In any other, all \
            traffic still passes.",
        failing: "spec.policyTypes: [Ingress]\nspec.egress: [{ports: [{port: 53}]}]",
        passing: "spec.policyTypes: [Ingress, Egress]\nspec.egress: [{ports: [{port: 53}]}]",
        check: |inputs, report| {
            for rules in inputs.each("spec.{ingress,egress}") {
                if is_given(&rules) && policy::restricts(&rules) == Some(false) {
                    let direction = words::capitalised(key_above(&rules, 0));
                    report
                        .at(&rules, format!("These rules do nothing until {direction} is among the directions to restrict."))
                        .choice(format!("Restrict {direction}"), [inputs.field("spec.policyTypes").append(direction)]);
                }
            }
        },
        ..WARNING
    },
    Rule {
        code: "k8s/policy-dns",
        explanation: "Restricting outbound traffic stops DNS too, so the pods can no longer find \
            anything by name, even what the rules allow.",
        failing: "spec.egress: [{ports: [{port: 443}]}]",
        passing: "spec.egress: [{ports: [{port: 443}, {port: 53, protocol: UDP}]}]",
        check: dns,
        ..WARNING
    },
];

fn peer(peer: &Field, report: &mut Report) {
    let (addresses, selectors) =
        (peer.key("ipBlock"), peer.each("{podSelector,namespaceSelector}"));
    if addresses.is_absent() && selectors.is_empty() {
        let message = format!("{} needs pods or addresses.", peer.label());
        let every_pod = peer.key("podSelector").set(stackform_yaml::Value::empty_map());
        report.at(peer, message).choice("Every pod in this namespace", [every_pod]);
    } else if let Some(range) =
        addresses.expression().filter(|_| addresses.is_set() && selectors.iter().any(Field::is_set))
    {
        let own = peer.parent().append(stackform_yaml::Value::map([("ipBlock", range.clone())]));
        report
            .at(
                peer,
                format!(
                    "{} is either pods or addresses. To allow both, make it two.",
                    peer.label()
                ),
            )
            .choice("Make it two", [own, addresses.unset()]);
    }
}

static ALLOWING_DNS: Index = Index {
    types: &[NETWORK_POLICY],
    keys: |inputs| {
        let allows = policy::restricts(&inputs.field("spec.egress")) != Some(false)
            && !policy::blocks_dns(inputs);
        Vec::from_iter(allows.then(|| workloads::home(inputs)))
    },
};

fn dns(inputs: &Field, report: &mut Report) {
    let rules = inputs.field("spec.egress");
    if policy::restricts(&rules) != Some(true) || !policy::blocks_dns(inputs) {
        return;
    }
    let own = inputs.field("spec.podSelector.matchLabels");
    let is_for_others = |other: &Field| {
        let differs =
            |entry: &Field| own.key(key_above(entry, 0)).is_set() && labels::lacks(&own, entry);
        other.each("spec.podSelector.matchLabels[]").iter().any(differs)
    };
    if inputs.scope().lookup(&ALLOWING_DNS, &workloads::home(inputs)).iter().all(is_for_others) {
        report
            .at(&rules, "No policy lets these pods reach DNS, so they cannot look up any name. Allow port 53.")
            .choice("Allow DNS", [rules.append(policy::dns_rule())]);
    }
}
