//! Rules that never decide anything, because others come first.

use stackform_check::rules::{Report, Rule, fixes, report_covered};
use stackform_model::{
    Fix, Severity, actions,
    network::{Addresses, Ports, Range},
    program::{Field, Index},
    words,
};

use super::{SOURCES, is_ingress, traffic};
use crate::FIREWALL;

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "gke/firewall-shadowed",
        severity: Severity::Warning,
        applies_to: &[FIREWALL],
        explanation: "The lowest priority number wins, and on a tie a denial does. A rule whose \
            traffic is all decided the other way before its turn never takes effect.",
        failing: "resources: {other: {type: 'gcp:compute:Firewall', properties: {network: default, denies: [{protocol: all}], sourceRanges: [0.0.0.0/0]}}}",
        passing: "resources: {other: {type: 'gcp:compute:Firewall', properties: {network: default, priority: 2000, denies: [{protocol: all}], sourceRanges: [0.0.0.0/0]}}}",
        check: |rule, report| check(rule, true, report),
    },
    Rule {
        code: "gke/firewall-redundant",
        severity: Severity::Warning,
        applies_to: &[FIREWALL],
        explanation: "A rule changes nothing where others already do the same to all of its \
            traffic, nor does a range that another in its list covers. Either can make a firewall \
            look narrower than it is.",
        failing: "resources: {other: {type: 'gcp:compute:Firewall', properties: {network: default, allows: [{protocol: tcp}], sourceRanges: [10.0.0.0/8]}}}",
        passing: "resources: {other: {type: 'gcp:compute:Firewall', properties: {network: default, allows: [{protocol: udp}], sourceRanges: [10.0.0.0/8]}}}",
        check: |rule, report| {
            check(rule, false, report);
            for list in rule.each("{sourceRanges,destinationRanges}") {
                report_covered(&list, Range::lenient, report);
            }
        },
    },
];

/// The most rules that each is compared with, since this runs on every key.
const COMPARED: usize = 64;

/// By network, direction, each target and each port. An empty one stands for many.
static BY_TARGET: Index = Index {
    types: &[FIREWALL],
    keys: |rule| {
        let or_many = |some: Vec<String>| if some.is_empty() { vec![String::new()] } else { some };
        keys(rule, &or_many(targets(rule).unwrap_or_default()), &or_many(single_ports(rule)))
    },
};

fn keys(rule: &Field, targets: &[String], ports: &[String]) -> Vec<String> {
    let (network, project) = (identity(&rule.key("network")), identity(&rule.key("project")));
    let provider = rule.provider_name();
    let start = format!("{provider} {project} {network} {:?}", is_ingress(rule).value());
    let mut keys = Vec::new();
    for target in targets {
        keys.extend(ports.iter().map(|port| format!("{start} {target} {port}")));
    }
    keys
}

/// Its ports, if it has only a few and no range.
fn single_ports(rule: &Field) -> Vec<String> {
    let ports: Ports =
        rule.each("{allows,denies}").iter().map(|list| traffic::read(list).ports).collect();
    let runs = ports.runs();
    let are_single = runs.len() <= 16 && runs.iter().all(|(_, first, last)| first == last);
    runs.iter()
        .filter(|_| are_single)
        .map(|(protocol, port, _)| format!("{protocol} {port}"))
        .collect()
}

/// The rules that may match all of a rule's targets on one of its ports, and the rule itself.
fn competitors<'a>(rule: &Field<'a>) -> Vec<Field<'a>> {
    let and_many = |some: Vec<String>| [vec![String::new()], some].concat();
    let first = targets(rule).unwrap_or_default().into_iter().take(1).collect();
    let mut found: Vec<Field> = Vec::new();
    for key in keys(rule, &and_many(first), &and_many(single_ports(rule))) {
        for other in rule.scope().lookup(&BY_TARGET, &key) {
            if found.len() < COMPARED && found.iter().all(|one| one.path() != other.path()) {
                found.push(other);
            }
        }
    }
    found
}

/// A value, or the expression for one known only at deploy time, which is equal to itself.
fn identity(field: &Field) -> String {
    field.coerced_text().or_else(|| field.expression().map(words::plain)).unwrap_or_default()
}

fn names(rule: &Field, tags: &str, accounts: &str) -> Option<Vec<String>> {
    let mut names = Vec::new();
    for (list, kind) in [(rule.key(tags), "tag"), (rule.key(accounts), "account")] {
        list.count()?;
        names.extend(list.children().iter().map(|one| format!("{kind} {}", identity(one))));
    }
    Some(names)
}

fn targets(rule: &Field) -> Option<Vec<String>> {
    names(rule, "targetTags", "targetServiceAccounts")
}

fn ranges(list: &Field) -> Option<Addresses> {
    list.count()?;
    list.children().iter().map(|range| Range::lenient(range.text()?)).collect()
}

/// An enabled rule of which everything is known.
struct SettledRule<'a> {
    inputs: Field<'a>,
    allows: bool,
    priority: i64,
    targets: Vec<String>,
    /// The VM's own addresses that it is limited to.
    own: Addresses,
    peers: Addresses,
    vms: Vec<String>,
    ports: Ports,
}

impl<'a> SettledRule<'a> {
    fn read(rule: &Field<'a>) -> Option<Self> {
        let (allows, list) = match (rule.key("allows").count()?, rule.key("denies").count()?) {
            (1.., 0) => (true, "allows"),
            (0, 1..) => (false, "denies"),
            _ => return None,
        };
        let [source_ranges, tags, accounts] = SOURCES;
        let (sources, destinations) =
            (ranges(&rule.key(source_ranges))?, ranges(&rule.key("destinationRanges"))?);
        let is_ingress = *is_ingress(rule).value()?;
        let (own, mut peers) =
            if is_ingress { (destinations, sources) } else { (sources, destinations) };
        let vms = if is_ingress { names(rule, tags, accounts)? } else { Vec::new() };
        if peers.is_empty() && vms.is_empty() {
            peers = Range::ALL_IPV4.into();
        }
        let (traffic, priority) =
            (traffic::read(&rule.key(list)), rule.key("priority").effective_int()?);
        let is_certain = traffic.uncertain.is_none() && !rule.key("disabled").effective_bool()?;
        let (inputs, ports) = (rule.clone(), traffic.ports);
        (is_certain && !ports.is_empty()).then_some(Self {
            inputs,
            allows,
            priority,
            targets: targets(rule)?,
            own,
            peers,
            vms,
            ports,
        })
    }

    fn applies_wherever(&self, other: &Self) -> bool {
        let has_targets =
            !other.targets.is_empty() && other.targets.iter().all(|one| self.targets.contains(one));
        let has_own = !other.own.is_empty() && self.own.covers(&other.own);
        (self.targets.is_empty() || has_targets) && (self.own.is_empty() || has_own)
    }

    /// The rules among `others` that together match all of its traffic, if they do.
    fn covered_by<'o>(&self, others: &[&'o Self]) -> Option<Vec<&'o Self>> {
        let mut used: Vec<&Self> = Vec::new();
        let mut covers = |matches: &dyn Fn(&Self) -> bool| {
            let mut rest = self.ports.clone();
            for other in
                others.iter().filter(|other| other.applies_wherever(self) && matches(other))
            {
                let less = rest.without(&other.ports);
                if less != rest && !used.iter().any(|one| std::ptr::eq(*one, *other)) {
                    used.push(other);
                }
                rest = less;
            }
            rest.is_empty()
        };
        let has_all_vms = |other: &Self| other.peers.contains(Range::ALL_IPV4);
        let is_covered =
            self.peers.ranges().all(|range| covers(&|other| other.peers.contains(range)))
                && self
                    .vms
                    .iter()
                    .all(|vm| covers(&|other| other.vms.contains(vm) || has_all_vms(other)));
        is_covered.then_some(used)
    }
}

/// Reports a rule that is overruled, at least in part, or else one that is only repeated.
fn check(rule: &Field, is_overruled: bool, report: &mut Report) {
    let found = competitors(rule);
    let Some(own) = (found.len() > 1).then(|| SettledRule::read(rule)).flatten() else { return };
    let all: Vec<_> = found.iter().filter_map(SettledRule::read).collect();
    let position = all.iter().position(|one| one.inputs.path() == rule.path());
    let turn = |one: &SettledRule| (one.priority, one.allows);
    // Of two that are alike, the later is the one too many.
    let comes_first = |(at, other): &(usize, &SettledRule)| {
        let is_earlier =
            || position.is_none_or(|own| *at < own) || other.covered_by(&[&own]).is_none();
        turn(other) < turn(&own) || turn(other) == turn(&own) && is_earlier()
    };
    let mut before: Vec<&SettledRule> = Vec::new();
    for (_, one) in all.iter().enumerate().filter(comes_first) {
        before.insert(before.partition_point(|other| turn(other) <= turn(one)), one);
    }
    let Some(causes) = own.covered_by(&before) else { return };
    let opposed = causes.iter().find(|cause| cause.allows != own.allows);
    if opposed.is_some() != is_overruled {
        return;
    }
    let names = words::join_and(causes.iter().map(|cause| cause.inputs.owner().name.to_string()));
    let (priority, program) = (rule.key("priority"), rule.scope().names());
    let message = match opposed {
        Some(_) => {
            format!("This rule never takes effect: all of its traffic is decided first by {names}.")
        }
        None => format!(
            "This rule changes nothing: all of its traffic is already {} by {names}.",
            if own.allows { "allowed" } else { "denied" }
        ),
    };
    let sooner = opposed.map(|cause| cause.priority - 1).filter(|sooner| *sooner >= 0);
    let place = if is_overruled {
        priority.clone()
    } else {
        rule.key(if own.allows { "allows" } else { "denies" })
    };
    report
        .at(&place, message)
        .fixes(sooner.and_then(|sooner| fixes::set(&priority, sooner.into())))
        .fix(Fix::choice("Delete this rule", actions::delete(program, rule.owner())));
}
