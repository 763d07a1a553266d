//! A cluster against the network and the subnet that the same design makes.

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{Severity, known::Known, network::Cidr, program::Field, spelling, words};
use stackform_yaml::IndexSet;

use super::{is_on, may_be_ignored, nonempty_text};
use crate::{
    CLUSTER, NODE_POOL, SUBNET,
    gke::{capacity::region_of, is_off, pod_ranges, pools_in},
    membership,
    nat_coverage::{Site, private_switch},
    subnets::{self, managed, network_key},
};

/// An example's lines, for a cluster on the subnet `nodes`.
macro_rules! on_subnet {
    ($lines:literal) => {
        concat!(
            "resources.vpc: {type: \"gcp:compute:Network\"}\nresources.nodes: {type: \"gcp:compute:Subnetwork\", properties: {network: \"${vpc.id}\", region: us-east1, ipCidrRange: 10.0.0.0/20, secondaryIpRanges: [{rangeName: pods, ipCidrRange: 10.4.0.0/14}]}}\n",
            "network: ${vpc.id}\nsubnetwork: ${nodes.id}\n",
            $lines
        )
    };
}

pub(crate) const RULES: &[Rule] = &[
    Rule {
        code: "gke/subnet",
        severity: Severity::Error,
        applies_to: &[CLUSTER],
        explanation: "A cluster's subnet is in its region and on its network. A range that the \
            cluster or a pool names is one of the subnet's, and a new range overlaps none of them. \
            Source: GKE's discovery document, IPAllocationPolicy and PrivateClusterConfig.",
        failing: on_subnet!(
            "location: us-east1\nipAllocationPolicy.clusterSecondaryRangeName: pod"
        ),
        passing: on_subnet!(
            "location: us-east1\nipAllocationPolicy.clusterSecondaryRangeName: pods"
        ),
        check: |cluster, report| {
            let Some(subnet) = subnet_of(cluster) else { return };
            same_place(cluster, &subnet, report);
            new_ranges(cluster, &subnet, report);
            let names = "ipAllocationPolicy.{clusterSecondaryRangeName,servicesSecondaryRangeName}";
            cluster.each(names).iter().for_each(|name| range_name(name, &subnet, report));
        },
    },
    Rule {
        code: "gke/pool-range",
        severity: Severity::Warning,
        applies_to: &[NODE_POOL, CLUSTER],
        explanation: "A pool's own pod range is one that its cluster's subnet has, unless a pool \
            creates it. Source: GKE's discovery document, NodeNetworkConfig.",
        failing: concat!(
            "resources.vpc: {type: \"gcp:compute:Network\"}\nresources.nodes: {type: \"gcp:compute:Subnetwork\", properties: {network: \"${vpc.id}\", region: us-east1, ipCidrRange: 10.0.0.0/20, secondaryIpRanges: [{rangeName: pods, ipCidrRange: 10.4.0.0/14}]}}\n",
            "resources.main: {type: \"gcp:container:Cluster\", properties: {initialNodeCount: 1, network: \"${vpc.id}\", subnetwork: \"${nodes.id}\"}}\ncluster: ${main.id}\nnetworkConfig.podRange: batch"
        ),
        passing: concat!(
            "resources.vpc: {type: \"gcp:compute:Network\"}\nresources.nodes: {type: \"gcp:compute:Subnetwork\", properties: {network: \"${vpc.id}\", region: us-east1, ipCidrRange: 10.0.0.0/20, secondaryIpRanges: [{rangeName: pods, ipCidrRange: 10.4.0.0/14}]}}\n",
            "resources.main: {type: \"gcp:container:Cluster\", properties: {initialNodeCount: 1, network: \"${vpc.id}\", subnetwork: \"${nodes.id}\"}}\ncluster: ${main.id}\nnetworkConfig.podRange: pods"
        ),
        check: |inputs, report| {
            let Some(subnet) = membership::cluster_of(inputs).and_then(|it| subnet_of(&it)) else {
                return;
            };
            for network in pools_in(inputs).iter().map(|pool| pool.key("networkConfig")) {
                if is_off(&network.key("createPodRange")) && network.key("subnetwork").is_absent() {
                    range_name(&network.key("podRange"), &subnet, report);
                }
            }
        },
    },
    Rule {
        code: "gke/no-nat",
        severity: Severity::Warning,
        applies_to: &[CLUSTER],
        explanation: "Private nodes have no public address. Without Cloud NAT in their network and \
            region, they pull images from Google's registries alone, and pods reach nothing on the \
            internet. Source: GKE's discovery document, PrivateClusterConfig.enablePrivateNodes.",
        failing: on_subnet!("location: us-east1\nprivateClusterConfig.enablePrivateNodes: true"),
        passing: on_subnet!(
            "location: us-east1\nprivateClusterConfig.enablePrivateNodes: true\n\
            resources.edge: {type: \"gcp:compute:Router\", properties: {network: \"${vpc.id}\", region: us-east1}}\n\
            resources.nat: {type: \"gcp:compute:RouterNat\", properties: {router: \"${edge.name}\", region: us-east1, sourceSubnetworkIpRangesToNat: ALL_SUBNETWORKS_ALL_IP_RANGES}}"
        ),
        check: no_nat,
    },
    Rule {
        code: "gke/api-open",
        severity: Severity::Warning,
        applies_to: &[CLUSTER],
        explanation: "Authorized networks say who may call the cluster's API. A block of every \
            address lets the whole internet try.",
        failing: "masterAuthorizedNetworksConfig.cidrBlocks: [{cidrBlock: 0.0.0.0/0}]",
        passing: "masterAuthorizedNetworksConfig.cidrBlocks: [{cidrBlock: 203.0.113.0/24}]",
        check: |cluster, report| {
            for block in cluster.each("masterAuthorizedNetworksConfig.cidrBlocks[].cidrBlock") {
                if block.text().and_then(Cidr::parse).is_some_and(|block| block.prefix() <= 1) {
                    let message = "This opens the cluster's API to the internet. List only the \
                        addresses that need it.";
                    report.at(&block, message);
                }
            }
        },
    },
];

pub(crate) fn subnet_of<'a>(cluster: &Field<'a>) -> Option<Field<'a>> {
    managed(&cluster.key("subnetwork"), SUBNET)
}

fn region(cluster: &Field) -> Option<String> {
    Some(region_of(&nonempty_text(&cluster.key("location"))?).to_owned())
}

/// The block of the subnet's range that a field of a cluster, or of its pool, names.
pub(crate) fn named_range<'a>(name: &Field<'a>, cluster: &Field<'a>) -> Option<Field<'a>> {
    let (wanted, subnet) = (nonempty_text(name)?, subnet_of(cluster)?);
    let mut ranges = subnet.each("secondaryIpRanges[]").into_iter();
    Some(ranges.find(|range| range.key("rangeName").text() == Some(&wanted))?.key("ipCidrRange"))
}

fn no_nat(cluster: &Field, report: &mut Report) {
    let mut reported = IndexSet::default();
    for pool in pod_ranges::lasting_pools(cluster) {
        let private = private_switch(&pool);
        let Some(site) = Site::of_pool(&pool).filter(|_| is_on(&private)) else { continue };
        let Some(network) = site.network_key() else { continue };
        if matches!(site.gateway(false), Known::Is(None)) && reported.insert(private.path().clone())
        {
            let message = format!(
                "{} has no NAT gateway for this subnet{}, so these nodes cannot reach the \
                internet. Add one, or have one serve it.",
                words::quoted(&network),
                region(cluster).map(|region| format!(" in {region}")).unwrap_or_default(),
            );
            report.at(&private, message);
        }
    }
}

fn same_place(cluster: &Field, subnet: &Field, report: &mut Report) {
    let (link, name) = (cluster.key("subnetwork"), words::quoted(&subnet.owner().name));
    if let Some((own, theirs)) = region(cluster).zip(subnets::region(subnet))
        && own != theirs
    {
        report.at(&link, format!("{name} is in {theirs}, and the cluster is in {own}."));
    }
    let is_on_default = cluster.key("network").is_absent();
    if let Some(theirs) = network_key(subnet)
        && (is_on_default || network_key(cluster).is_some_and(|own| own != theirs))
    {
        let message = format!("{name} is on {}, and the cluster is not.", words::quoted(&theirs));
        let fix = fixes::use_value(&cluster.key("network"), format!("${{{theirs}.id}}"));
        // The design's network may itself be named `default`.
        let severity = if is_on_default { Severity::Warning } else { Severity::Error };
        report.at(&link, message).fixes(fix).at_most(severity);
    }
}

fn new_ranges(cluster: &Field, subnet: &Field, report: &mut Report) {
    let taken: Vec<_> =
        subnets::ranges(subnet).iter().filter_map(|it| Cidr::parse(it.text()?)).collect();
    let new = [
        ("ipAllocationPolicy.clusterIpv4CidrBlock", "ipAllocationPolicy.clusterSecondaryRangeName"),
        (
            "ipAllocationPolicy.servicesIpv4CidrBlock",
            "ipAllocationPolicy.servicesSecondaryRangeName",
        ),
    ];
    let new =
        new.iter().filter(|(_, name)| cluster.field(name).is_absent()).map(|(block, _)| *block);
    for field in new.chain(["privateClusterConfig.masterIpv4CidrBlock"]).map(|it| cluster.field(it))
    {
        let Some(own) = field.text().and_then(Cidr::parse) else { continue };
        if let Some(theirs) = taken.iter().find(|theirs| theirs.range().overlaps(own.range())) {
            let name = words::quoted(&subnet.owner().name);
            report.at(&field, format!("This overlaps {theirs} of {name}. Choose another block."));
        }
    }
}

fn range_name(name: &Field, subnet: &Field, report: &mut Report) {
    let list = subnet.key("secondaryIpRanges");
    let Some(wanted) = nonempty_text(name).filter(|_| list.count().is_some()) else { return };
    let known = list.children().into_iter().map(|range| range.key("rangeName").coerced_text());
    let Some(known) = known.collect::<Option<Vec<_>>>() else { return };
    // An imported subnet keeps the ranges that it has.
    if known.contains(&wanted) || may_be_ignored(&list) || subnet.option("import").is_some() {
        return;
    }
    let closest = spelling::closest(&wanted, known.iter().map(String::as_str));
    let message = format!(
        "{} has no range {}.{}",
        words::quoted(&subnet.owner().name),
        words::quoted(&wanted),
        spelling::suggestion(closest)
    );
    report.at(name, message).fixes(closest.and_then(|closest| fixes::use_text(name, closest)));
}
