//! Google Cloud: GKE, VPC firewalls and Anthos on VMware.
//!
//! Where no other source is named, a refusal by the provider is from
//! terraform-provider-google-beta 7.45, and one by the API is from Google's discovery documents.

mod addresses;
mod changes;
mod clusters;
mod equivalents;
mod facts;
pub(crate) mod firewall;
mod gke;
mod grants;
mod iam;
mod identity_chain;
mod membership;
mod naming;
mod nat;
mod nat_coverage;
pub(crate) mod overview;
mod plan_rules;
pub(crate) mod reach;
mod room;
mod subnets;
pub mod vmware;

pub use self::vmware::import::{IMPORTER, SUPPORT as IMPORT};
use stackform_check::Rules;
use stackform_export::WriteManifests;
use stackform_insight::Views;
use stackform_model::{
    Guides, Platform, Topic, bundle,
    catalog::Bundle,
    platform::{Need, ProviderSetting},
};
use stackform_policy::equivalents::Equivalents;

/// terraform-provider-google, `machine_type`.
pub(crate) const DEFAULT_MACHINE: &str = "e2-medium";

pub(crate) const CLUSTER: &str = "gcp:container:Cluster";
const NODE_POOL: &str = "gcp:container:NodePool";
const FIREWALL: &str = "gcp:compute:Firewall";
const INSTANCE: &str = "gcp:compute:Instance";
const NETWORK: &str = "gcp:compute:Network";
const SUBNET: &str = "gcp:compute:Subnetwork";
const ROUTER: &str = "gcp:compute:Router";
const NAT: &str = "gcp:compute:RouterNat";
const ADDRESS: &str = "gcp:compute:Address";
const GLOBAL_ADDRESS: &str = "gcp:compute:GlobalAddress";
const ACCOUNT: &str = "gcp:serviceaccount:Account";
const VMWARE_CLUSTER: &str = "gcp:gkeonprem:VMwareCluster";
const VMWARE_POOL: &str = "gcp:gkeonprem:VMwareNodePool";

pub static PLATFORM: Platform = Platform {
    name: "gcp",
    label: "Google Cloud",
    packages: &["gcp", "google-native"],
    provider_settings: &[
        ProviderSetting { key: "project", need: Need::UsuallyWithout("project") },
        ProviderSetting { key: "region", need: Need::Without("region") },
        ProviderSetting { key: "zone", need: Need::Without("zone") },
        // terraform-provider-google, `GetLocation`.
        ProviderSetting { key: "zone", need: Need::When(membership::lacks_location) },
    ],
    acronyms: &["gce", "gcp", "gcs", "gke", "tpu"],
    topics: &[
        (Topic::Reach, &[FIREWALL, CLUSTER, NODE_POOL]),
        (Topic::Capacity, &[CLUSTER, NODE_POOL, VMWARE_CLUSTER, VMWARE_POOL]),
        (Topic::Addresses, &[CLUSTER, VMWARE_CLUSTER]),
    ],
    ..Platform::PLAIN
};

pub static GUIDES: Guides = Guides {
    guides: &[
        gke::auto_provisioning::LIMITS_GUIDE,
        gke::capacity::GUIDE,
        gke::machines::GUIDE,
        gke::objects::GUIDE,
        gke::identity::GUIDE,
        gke::networking::PRIVATE_NODES,
        gke::networking::PICK_SUBNET,
        subnets::GUIDE,
        firewall::reading::GUIDE,
        vmware::capacity::ADDRESSES_GUIDE,
        vmware::capacity::POOL_GUIDE,
    ],
    follow_up: |before, after| match after.kind().map(|kind| kind.short.as_str()) {
        Some(CLUSTER | NODE_POOL) => gke::follow_up(before, after),
        Some(FIREWALL) => firewall::follow_up(before, after),
        Some(VMWARE_POOL) => vmware::node_pool::follow_up(before, after),
        _ => Vec::new(),
    },
    follow_addition: gke::objects::follow_addition,
    is_link: naming::is_link,
    parent: overview::parent,
    node_pools: gke::selection::node_pools,
    ..Guides::NONE
};

pub static RULES: Rules = Rules {
    rules: &[
        facts::RULES,
        gke::cluster::RULES,
        gke::cluster_network::RULES,
        gke::auto_provisioning::RULES,
        gke::pool_size::RULES,
        gke::pool_nodes::RULES,
        gke::machines::RULES,
        gke::empty_blocks::RULES,
        gke::api::locations::RULES,
        gke::api::pool_set::RULES,
        gke::api::cluster_features::RULES,
        gke::api::network_policies::RULES,
        gke::api::workload_identity::RULES,
        gke::api::addresses::RULES,
        gke::api::upgrades::RULES,
        gke::api::maintenance::RULES,
        gke::api::node_features::RULES,
        gke::api::hardware::RULES,
        gke::api::labels::RULES,
        gke::api::kubelet::RULES,
        gke::api::spelling::RULES,
        gke::api::subnet::RULES,
        gke::objects::RULES,
        gke::gateways::RULES,
        identity_chain::RULES,
        plan_rules::RULES,
        room::RULES,
        subnets::RULES,
        nat::RULES,
        addresses::RULES,
        iam::RULES,
        firewall::RULES,
        firewall::shadows::RULES,
        vmware::cluster::RULES,
        vmware::ranges::RULES,
        vmware::ip_blocks::RULES,
        vmware::load_balancer::RULES,
        vmware::node_pool::RULES,
    ],
    shared: &[&clusters::HOSTS],
    ..Rules::NONE
};

pub static EQUIVALENTS: &dyn Equivalents = &equivalents::GoogleCloud;

pub static VIEWS: Views = Views {
    reach: reach::read,
    reachable: &["a node pool", "a cluster"],
    ignores_network_policies: |inputs| {
        inputs.owner().has_type(CLUSTER).then(|| gke::enforces_no_policy(inputs))
    },
    way_out: reach::way_out::of_pods,
    clusters: clusters::clusters,
    addresses: |inputs| gke::plan::inventory(inputs).or_else(|| vmware::plan::inventory(inputs)),
    ruling: changes::ruling,
    caveats: changes::caveats,
    provider_change: Some(changes::provider_change),
    address: changes::address,
    deletes_first: true,
    grants: grants::of,
    ..Views::none(&PLATFORM)
};

pub const WRITE_MANIFESTS: Option<WriteManifests> = None;

/// The bundle of each of its packages.
pub static BUNDLES: &[Bundle] = &[bundle!("gcp"), bundle!("google-native")];
