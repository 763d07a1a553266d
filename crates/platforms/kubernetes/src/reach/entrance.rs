//! Who can come to a Service or an Ingress from outside the cluster.

use stackform_insight::reach::{
    Answer,
    chain::{PeerMatcher, Rule, RuleChain},
};
use stackform_model::{
    known::{Truth, items, shown, unknown_reason, unsettled},
    network::{Addresses, Range},
    program::Field,
};

use crate::{
    controllers::{self, Mark},
    places::defaulted,
    read::Cursor,
};

/// The annotations that keep a load balancer off the internet. Azure's is from the Kubernetes
/// manual, "Service"; AWS's from `docs/guide/*/annotations.md` of
/// kubernetes-sigs/aws-load-balancer-controller; and Google's from kubernetes/ingress-gce at
/// acbcf5d, whose `IsGCEL7ILBIngress` reads the class here and not in `spec.ingressClassName`.
const INTERNAL: [(&str, &str); 7] = [
    ("kubernetes.io/ingress.class", "gce-internal"),
    ("networking.gke.io/load-balancer-type", "internal"),
    ("cloud.google.com/load-balancer-type", "internal"),
    ("service.beta.kubernetes.io/aws-load-balancer-internal", "true"),
    ("service.beta.kubernetes.io/aws-load-balancer-scheme", "internal"),
    ("service.beta.kubernetes.io/azure-load-balancer-internal", "true"),
    ("alb.ingress.kubernetes.io/scheme", "internal"),
];

pub(super) fn of_service(service: &Field) -> RuleChain {
    let (spec, key, mut chain) = (service.key("spec"), &service.owner().name, RuleChain::default());
    let (kind, sources) = (spec.key("type"), spec.key("loadBalancerSourceRanges"));
    let mut closed = Rule::new(false, &kind, format!("{key} has no address outside the cluster."));
    let open = |field: &Field, text: String| Rule::new(true, field, text);
    let perhaps = |field: &Field, text: &str| {
        open(field, text.into())
            .of(PeerMatcher::Everyone)
            .when(Truth::Unknown(unknown_reason(field, text)))
    };
    match defaulted(&kind).as_deref() {
        Some("LoadBalancer") => {
            turn_away(service, &mut chain);
            let mut list = sources.clone();
            if sources.count() == Some(0) {
                let anyone = open(&kind, format!("{key} is a load balancer for any source."));
                list = admit_annotated(service, anyone, &mut chain).unwrap_or(list);
            }
            for source in items(&sources) {
                let rule = open(&source, format!("{key} admits {}.", shown(&source)));
                chain.push(of_range(rule, source.text(), &source));
            }
            closed = not_listed(&list);
            if spec.key("externalTrafficPolicy").text() != Some("Local") {
                let note = "Unless the external traffic policy is Local, a NetworkPolicy may see \
                    a node's address in place of the source's.";
                chain.notes.push((PeerMatcher::Everyone, Answer::Allowed, note.into()));
            }
        }
        Some("NodePort") => chain.push(perhaps(
            &kind,
            "A node port is as open as the nodes' addresses and firewall make it.",
        )),
        Some(_) => {}
        None => chain.push(perhaps(&kind, &unsettled(&kind).text)),
    }
    let external = spec.key("externalIPs");
    if !external.is_unset() {
        chain.push(perhaps(&external, "It depends on how the external addresses are routed."));
    }
    chain.push(closed.of(PeerMatcher::Everyone));
    chain
}

pub(super) fn of_ingress(ingress: &Field) -> RuleChain {
    let mut chain = RuleChain::default();
    turn_away(ingress, &mut chain);
    let text = format!("{} takes requests from any source.", ingress.owner().name);
    if let Some(list) =
        admit_annotated(ingress, Rule::new(true, &ingress.key("spec"), text), &mut chain)
    {
        chain.push(not_listed(&list).of(PeerMatcher::Everyone));
    }
    chain
}

fn marks<'a>(inputs: &Field<'a>) -> impl Iterator<Item = (Mark, Field<'a>)> + use<'a> {
    inputs.field("metadata.annotations").children().into_iter().filter_map(|one| {
        Some((controllers::annotation(&one.key_text()?, one.coerced_text().as_deref())?, one))
    })
}

/// Admits the sources that an annotation lists, and returns it. With none, `anyone` holds.
fn admit_annotated<'a>(
    inputs: &Field<'a>,
    anyone: Rule,
    chain: &mut RuleChain,
) -> Option<Field<'a>> {
    let is_list = |(mark, list): &(Mark, Field)| {
        *mark == Mark::Admits && list.text().is_none_or(|text| !text.trim().is_empty())
    };
    let list = marks(inputs).find(is_list).map(|(_, list)| list);
    match &list {
        Some(list) => each_listed(true, list, chain),
        None => chain.push(anyone.of(PeerMatcher::Everyone)),
    }
    list
}

fn each_listed(allows: bool, list: &Field, chain: &mut RuleChain) {
    let (key, verb) = (&list.owner().name, if allows { "admits" } else { "turns away" });
    let rule = |entry: &str| Rule::new(allows, list, format!("{key} {verb} {entry}."));
    match list.text() {
        Some(text) => controllers::listed(text)
            .for_each(|entry| chain.push(of_range(rule(entry), Some(entry), list))),
        None => chain.push(of_range(rule(&shown(list)), None, list)),
    }
}

fn of_range(rule: Rule, text: Option<&str>, field: &Field) -> Rule {
    match text.and_then(Range::lenient) {
        Some(range) => rule.of_addresses(range.into()),
        None => rule.of_outsiders(Truth::Unknown(unsettled(field))),
    }
}

fn not_listed(list: &Field) -> Rule {
    Rule::new(
        false,
        list,
        format!("This is none of the sources that {} admits.", list.owner().name),
    )
}

/// Refuses what the object's marks keep out, or may.
fn turn_away(inputs: &Field, chain: &mut RuleChain) {
    let (annotations, key) = (inputs.field("metadata.annotations"), &inputs.owner().name);
    let public = Addresses::public();
    for (name, value) in INTERNAL {
        let mark = annotations.key(name);
        if !mark.is_absent() {
            let is_internal = mark.coerced_text().map(|own| own.eq_ignore_ascii_case(value));
            let rule = Rule::new(false, &mark, format!("{key} is an internal load balancer."));
            chain.push(rule.of_addresses(public.clone()).when(Truth::read(&mark, is_internal)));
        }
    }
    let perhaps = |field: &Field, text: String| {
        Rule::new(false, field, text.clone()).when(Truth::Unknown(unknown_reason(field, text)))
    };
    let mut private = Vec::from_iter(private_by_spec(inputs));
    for (mark, field) in marks(inputs) {
        match mark {
            Mark::Refuses => each_listed(false, &field, chain),
            Mark::Private => private.push(field),
            Mark::Filter => {
                let text = format!("{key} has rules of its controller's, which are not read.");
                chain.push(perhaps(&field, text).of(PeerMatcher::Everyone));
            }
            Mark::Admits | Mark::Login => {}
        }
    }
    for field in private {
        let text = format!("{key} seems to be private. That is up to its controller.");
        chain.push(perhaps(&field, text).of_addresses(public.clone()));
    }
}

fn private_by_spec<'a>(inputs: &Field<'a>) -> Option<Field<'a>> {
    let (spec, annotations) = (inputs.key("spec"), inputs.field("metadata.annotations"));
    let class = Some(spec.field_if_declared("ingressClassName")).filter(Field::is_set);
    let (class, address) = (
        class.unwrap_or(spec.field_if_declared("loadBalancerClass")),
        spec.field_if_declared("loadBalancerIP"),
    );
    let name = class.text().unwrap_or_default();
    let annotation =
        |key: &str| Some(annotations.key(key)).filter(Field::is_set).as_ref().map(shown);
    if address.text().is_some_and(controllers::is_private_address) {
        Some(address)
    } else if controllers::says_private(name) {
        Some(class)
    } else {
        controllers::is_internal_by_default(name, &annotation).then_some(annotations)
    }
}
