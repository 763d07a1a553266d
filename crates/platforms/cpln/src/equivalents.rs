//! Control Plane's other ways to say what a policy limits.

use stackform_check::policy::equivalents::{
    EquivalentPath, Equivalents, Meaning, StandIn, host_includes, keys_of, replaced, seconds,
};
use stackform_model::{
    catalog::{ControlName, Hint},
    program::Field,
};
use stackform_yaml::{Edit, Value};

use super::{
    amounts::Measure,
    link::{DOMAIN, DOMAIN_ROUTE, Link},
    workload::{Metric, Type},
};

pub(super) struct ControlPlane;

const INLINE_ROUTE: &str = "spec.ports[*].routes[*]";

/// A part of a path, and a field that can do its job but is seldom written.
const RARER: [(&str, &str); 6] = [
    ("containers[*].ports[*].number", "containers[*].port"),
    ("containers[*].image", "vm.bootDisk.source.oci.image"),
    ("autoscaling.metric", "autoscaling.multis[*].metric"),
    ("autoscaling.target", "autoscaling.multis[*].target"),
    ("workloadLink", "canaries[*].workloadLink"),
    ("workloadLink", "mirrors[*].workloadLink"),
];

impl Equivalents for ControlPlane {
    fn applies_manifests(&self, key: &str) -> bool {
        key.starts_with("cpln:helmrelease") || key.starts_with("cpln:catalogtemplate")
    }

    fn meaning(&self, names: &str, hint: &Hint) -> Meaning {
        let is_quantity = hint.control == Some(ControlName::Quantity);
        let is_in_bytes = hint.units.iter().any(|unit| unit.suffix.ends_with('i'));
        match names.rsplit('.').next().unwrap_or_default() {
            _ if is_quantity && is_in_bytes => Meaning::Amount(|text| Measure::Memory.parse(text)),
            _ if is_quantity => Meaning::Amount(|text| Measure::Cpu.parse(text)),
            _ if names.ends_with("outboundAllowPorts.number") => Meaning::Ports { allows: true },
            "maxAge" => Meaning::Amount(seconds),
            "inboundAllowCidrs" | "outboundAllowCidrs" => Meaning::Addresses { allows: true },
            "inboundBlockedCidrs" | "outboundBlockedCidrs" => Meaning::Addresses { allows: false },
            "outboundAllowHostnames" => Meaning::Name(host_includes),
            "permissions" => Meaning::Name(|permission, _| permission == "manage"),
            "inboundAllowWorkloads" | "pullSecrets" => Meaning::Name(may_be_same_link),
            name if name.ends_with("Link") || name.ends_with("Links") => {
                Meaning::Name(may_be_same_link)
            }
            _ => Meaning::Plain,
        }
    }

    fn aliases(&self) -> &'static [(&'static str, &'static str)] {
        &[("gpuNvidia.quantity", "gpuCustom.quantity")]
    }

    fn paths_in_other_types(&self, token: &str, path: &str) -> Vec<(&'static str, EquivalentPath)> {
        let inline = path.strip_prefix(INLINE_ROUTE).and_then(|rest| rest.strip_prefix('.'));
        match (token, inline) {
            (DOMAIN_ROUTE, _) => {
                vec![(DOMAIN, EquivalentPath::at(format!("{INLINE_ROUTE}.{path}")).separate())]
            }
            (DOMAIN, Some(rest)) => vec![(DOMAIN_ROUTE, EquivalentPath::at(rest).separate())],
            _ => Vec::new(),
        }
    }

    fn equivalent_paths(&self, path: &str) -> Vec<EquivalentPath> {
        let local = replaced(path, "options", "localOptions[*]");
        let mut equivalent_paths = Vec::from_iter(local.clone().map(EquivalentPath::at));
        for path in local.as_deref().into_iter().chain([path]) {
            let rarer = RARER.iter().filter_map(|(usual, rare)| replaced(path, usual, rare));
            equivalent_paths.extend(rarer.map(|path| EquivalentPath::at(path).optional()));
        }
        if path == "containers[*].port" {
            equivalent_paths
                .push(EquivalentPath::at("containers[*].ports[*].number").optional().usual());
        }
        equivalent_paths
    }

    fn deciders(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("inboundAllowCidrs", "inboundBlockedCidrs"),
            ("outboundAllowCidrs", "outboundBlockedCidrs"),
            ("locations", "locationQuery"),
            ("targetLinks", "target"),
            ("targetLinks", "targetQuery"),
        ]
    }

    fn stand_ins<'a>(&self, field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
        let is = |number| field.is_absent() || field.int() == Some(number);
        match keys_of(field)[..] {
            [.., "autoscaling", "maxConcurrency"] if is(0) => {
                let is_serverless = Type::of(field).is_none_or(|kind| kind == Type::Serverless);
                is_serverless.then(|| vec![StandIn::Unlimited(0.into())])
            }
            ["ngsAccessPolicy", "subs" | "data" | "payload"] if is(-1) => {
                field.parent().is_set().then(|| vec![StandIn::Unlimited((-1).into())])
            }
            ["autoscaling", "maxCapacity"] => {
                let initial = StandIn::copy(&field.field("/initialCapacity"), field);
                Some(match field.parent().is_absent() {
                    true => vec![initial],
                    false => vec![initial.at_start(), StandIn::Itself],
                })
            }
            _ => None,
        }
    }

    fn implied(&self, field: &Field) -> Option<Value> {
        if keys_of(field) != ["firewallSpec", "external", "outboundAllowPorts"] {
            return None;
        }
        let may_have = |key| field.parent().key(key).count() != Some(0);
        let port = |number| Value::map([("number", number), ("protocol", "tcp".into())]);
        if may_have("outboundAllowCidrs") {
            return Some(Value::list([port(Value::from("1-65535"))]));
        }
        let usual = super::reach::PORTS_OF_HOSTNAMES.map(|number| port(number.into()));
        may_have("outboundAllowHostnames").then(|| Value::list(usual))
    }

    fn exceptions<'a>(&self, field: &Field<'a>) -> Option<Field<'a>> {
        let blocked = match keys_of(field)[..] {
            [.., "inboundAllowCidrs"] => "inboundBlockedCidrs",
            [.., "outboundAllowCidrs"] => "outboundBlockedCidrs",
            _ => return None,
        };
        Some(field.parent_object().key(blocked))
    }

    fn widened_by<'a>(&self, list: &Field<'a>) -> Option<Field<'a>> {
        match keys_of(list)[..] {
            ["locations"] => list.parent().each("locationQuery").pop(),
            ["targetLinks"] => list.parent().each("{target,targetQuery}").pop(),
            // Every address takes in every host.
            [.., "outboundAllowHostnames"] => {
                let mut blocks = list.parent().each("outboundAllowCidrs[]").into_iter();
                let open = blocks.find(|one| one.text().is_some_and(|text| text.ends_with("/0")));
                open.map(|block| block.parent())
            }
            [.., "inboundAllowWorkloads"] => {
                let callers = list.parent().each("inboundAllowType").pop();
                callers.filter(|callers| !matches!(callers.text(), Some("none" | "workload-list")))
            }
            _ => None,
        }
    }

    fn has_side_effect(&self, field: &Field) -> bool {
        match keys_of(field)[..] {
            ["options", "autoscaling", ..] => false,
            // Beside any option, a metric has to be chosen.
            ["options", _, ..] => has_no_metric(field),
            [.., "cors", key] if key != "allowOrigins" => field.parent().is_absent(),
            _ => false,
        }
    }

    /// Limits on scaling do nothing beside the metric `disabled`, which the form would write.
    fn companion(&self, field: &Field) -> Option<Edit> {
        let ["options", "autoscaling", key, ..] = keys_of(field)[..] else { return None };
        if matches!(key, "metric" | "multis" | "keda") || !has_no_metric(field) {
            return None;
        }
        let metric = field.field("/options.autoscaling.metric");
        let terms = metric.policy();
        let names = [Metric::Rps, Metric::Cpu, Metric::Memory].map(|one| Value::from(one.name()));
        let name = names.into_iter().find(|name| terms.lets_write(name))?;
        (!terms.has_preset()).then(|| metric.set(name))
    }
}

/// Whether the workload is of a type that could scale, and says nothing of scaling yet.
fn has_no_metric(field: &Field) -> bool {
    Type::of(field).is_some_and(Type::is_always_on)
        && field.field("/options.autoscaling").is_absent()
}

/// A link may leave out its organization and its GVC.
fn may_be_same_link(link: &str, refused: &str) -> bool {
    Link::parse(link).zip(Link::parse(refused)).is_some_and(|(link, refused)| {
        let may_share_gvc = link.gvc.zip(refused.gvc).is_none_or(|(own, other)| own == other);
        may_share_gvc && link.kind == refused.kind && link.name == refused.name
    })
}
