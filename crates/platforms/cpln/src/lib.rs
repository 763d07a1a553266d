//! Control Plane. The provider's limits are from terraform-provider-cpln 1.2.31, and the API's
//! from its own schema in controlplane-com/libs-go at f8f9184.

mod access;
pub(crate) mod amounts;
mod capacity;
mod changes;
mod equivalents;
mod follow_up;
mod grants;
mod guides;
mod import;
pub mod link;
mod manifests;
mod naming;
pub(crate) mod overview;
mod probe_timing;
mod re2;
pub(crate) mod reach;
mod rules;
mod schedule;
mod workload;

pub use self::import::{IMPORTER, support::SUPPORT as IMPORT};
pub(crate) use self::link::WORKLOAD;
use stackform_check::Rules;
use stackform_export::WriteManifests;
use stackform_insight::Views;
use stackform_model::{
    Guides, Platform, Topic, bundle,
    catalog::Bundle,
    platform::{ManifestFormat, Need, ProviderSetting},
    program::part,
};
use stackform_policy::equivalents::Equivalents;

pub static PLATFORM: Platform = Platform {
    name: "cpln",
    label: "Control Plane",
    packages: &["cpln"],
    provider_settings: &[ProviderSetting { key: "org", need: Need::Always }],
    acronyms: &["gvc"],
    topics: &[
        (Topic::Reach, &[WORKLOAD]),
        (Topic::Probes, &[WORKLOAD]),
        (Topic::Capacity, &[WORKLOAD]),
    ],
    manifests: Some(MANIFEST_FORMAT),
    ..Platform::PLAIN
};

const MANIFEST_FORMAT: ManifestFormat = ManifestFormat {
    label: "Control Plane manifests",
    file: "cpln.yaml",
    resembles: |root| part(root, "kind").is_some() && part(root, "apiVersion").is_none(),
};

pub static GUIDES: Guides = Guides {
    guides: guides::ALL,
    follow_up: follow_up::follow_up,
    is_link: naming::is_link,
    parent: overview::parent,
    ..Guides::NONE
};

pub static RULES: Rules = Rules { rules: rules::BY_TOPIC, ..Rules::NONE };

pub static EQUIVALENTS: &dyn Equivalents = &equivalents::ControlPlane;

pub static VIEWS: Views = Views {
    reach: reach::read,
    reachable: &["a workload"],
    internal_domains: &[".cpln.local"],
    named: overview::named,
    probes: probe_timing::probed_containers,
    workloads: capacity::workloads,
    ruling: changes::ruling,
    caveats: changes::caveats,
    provider_change: Some(changes::provider_change),
    address: changes::address,
    grants: grants::of,
    ..Views::none(&PLATFORM)
};

pub const WRITE_MANIFESTS: Option<WriteManifests> = Some(manifests::manifests);

/// The bundle of each of its packages.
pub static BUNDLES: &[Bundle] = &[bundle!("cpln")];
