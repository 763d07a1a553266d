//! Kubernetes. An error is what kube-apiserver 1.34 refuses with its default feature gates: the
//! rules follow kubernetes/kubernetes, pkg/apis/*/validation.

mod capacity;
mod changes;
mod cluster;
pub mod controllers;
pub mod custom;
mod equivalents;
mod exposing;
mod follow_up;
mod gateways;
mod grants;
mod guides;
mod import_support;
pub mod labels;
pub(crate) mod manifests;
mod naming;
mod node_pool;
pub(crate) mod overview;
mod places;
mod policy;
mod probe_timing;
pub mod quantity;
pub(crate) mod reach;
pub mod read;
mod roles;
mod routes;
mod rules;
mod schedule;
mod schemaless;
mod selecting;
mod settings;
mod uses;
mod waiting;
mod workloads;

pub use self::import_support::{MANIFESTS, SUPPORT as IMPORT};
use stackform_check::Rules;
use stackform_export::WriteManifests;
use stackform_insight::Views;
use stackform_model::{
    Guides, Platform, Topic, bundle, catalog::Bundle, platform::ManifestFormat, program::part,
};
use stackform_policy::equivalents::Equivalents;

use self::read::kinds::{self, REPLICATED, WORKLOADS};

pub static PLATFORM: Platform = Platform {
    name: "kubernetes",
    label: "Kubernetes",
    packages: &["kubernetes"],
    acronyms: &[],
    topics: &[
        (Topic::Reach, kinds::ALL),
        (Topic::Reach, &[NETWORK_POLICY]),
        (Topic::Probes, kinds::ALL),
        (Topic::Capacity, kinds::ALL),
        (Topic::Capacity, &[HPA_V1, HPA_V2]),
    ],
    name_path: "metadata.name",
    unversioned_type: naming::unversioned_type,
    manifests: Some(MANIFEST_FORMAT),
    provider_settings: &[],
};

const MANIFEST_FORMAT: ManifestFormat = ManifestFormat {
    label: "Kubernetes manifests",
    file: "kubernetes.yaml",
    resembles: |root| part(root, "kind").is_some() && part(root, "apiVersion").is_some(),
};

pub static GUIDES: Guides = Guides {
    guides: guides::ALL,
    follow_up: follow_up::edits,
    shape_of: custom::shape_of,
    is_link: naming::is_link,
    parent: overview::parent,
    updates_in_place: settings::updates_in_place,
    compares_as_written: true,
    ..Guides::NONE
};

pub static RULES: Rules =
    Rules { rules: rules::ALL, not_for_yaml: &NOT_FOR_YAML, shared: &[&capacity::GUESTS] };

pub static EQUIVALENTS: &dyn Equivalents = &equivalents::Kubernetes;

pub static VIEWS: Views = Views {
    reach: reach::read,
    reachable: &["a workload", "a Service"],
    internal_domains: &[".svc", ".cluster.local"],
    named: overview::named,
    probes: probe_timing::probed_containers,
    workloads: capacity::workloads,
    service: capacity::service,
    ruling: changes::ruling,
    caveats: changes::caveats,
    provider_change: Some(changes::provider_change),
    address: changes::address,
    deletes_first: true,
    grants: grants::of,
    ..Views::none(&PLATFORM)
};

pub const WRITE_MANIFESTS: Option<WriteManifests> = Some(manifests::project);

/// The bundle of each of its packages.
pub static BUNDLES: &[Bundle] = &[bundle!("kubernetes")];

/// Types that need code of their own (pulumi-yaml, pkg/pulumiyaml/packages.go).
const NOT_FOR_YAML: [(&str, &str); 6] = [
    ("kubernetes:apiextensions.k8s.io:CustomResource", "kubernetes:yaml/v2:ConfigGroup"),
    ("kubernetes:yaml:ConfigFile", "kubernetes:yaml/v2:ConfigFile"),
    ("kubernetes:yaml:ConfigGroup", "kubernetes:yaml/v2:ConfigGroup"),
    ("kubernetes:kustomize:Directory", "kubernetes:kustomize/v2:Directory"),
    ("kubernetes:helm.sh/v2:Chart", "kubernetes:helm.sh/v4:Chart"),
    ("kubernetes:helm.sh/v3:Chart", "kubernetes:helm.sh/v4:Chart"),
];

pub const DEPLOYMENT: &str = "kubernetes:apps/v1:Deployment";
const STATEFUL_SET: &str = "kubernetes:apps/v1:StatefulSet";
const DAEMON_SET: &str = "kubernetes:apps/v1:DaemonSet";
const CRON_JOB: &str = "kubernetes:batch/v1:CronJob";
pub const JOB: &str = "kubernetes:batch/v1:Job";
const HPA_V1: &str = "kubernetes:autoscaling/v1:HorizontalPodAutoscaler";
const HPA_V1_PATCH: &str = "kubernetes:autoscaling/v1:HorizontalPodAutoscalerPatch";
const HPA_V2: &str = "kubernetes:autoscaling/v2:HorizontalPodAutoscaler";
const HPA_V2_PATCH: &str = "kubernetes:autoscaling/v2:HorizontalPodAutoscalerPatch";
pub const SERVICE: &str = "kubernetes:core/v1:Service";
pub const INGRESS: &str = "kubernetes:networking.k8s.io/v1:Ingress";
pub const NETWORK_POLICY: &str = "kubernetes:networking.k8s.io/v1:NetworkPolicy";
const BUDGET: &str = "kubernetes:policy/v1:PodDisruptionBudget";
pub const CONFIG_MAP: &str = "kubernetes:core/v1:ConfigMap";
pub const SECRET: &str = "kubernetes:core/v1:Secret";
pub const CLAIM: &str = "kubernetes:core/v1:PersistentVolumeClaim";
const SERVICE_ACCOUNT: &str = "kubernetes:core/v1:ServiceAccount";
const NAMESPACE: &str = "kubernetes:core/v1:Namespace";
const QUOTA: &str = "kubernetes:core/v1:ResourceQuota";
const LIMIT_RANGE: &str = "kubernetes:core/v1:LimitRange";
const STORAGE_CLASS: &str = "kubernetes:storage.k8s.io/v1:StorageClass";
const ROLE: &str = "kubernetes:rbac.authorization.k8s.io/v1:Role";
const CLUSTER_ROLE: &str = "kubernetes:rbac.authorization.k8s.io/v1:ClusterRole";
const BINDING: &str = "kubernetes:rbac.authorization.k8s.io/v1:RoleBinding";
const CLUSTER_BINDING: &str = "kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding";
const RELEASE: &str = "kubernetes:helm.sh/v3:Release";
/// Applies objects of any kind, which it is given whole.
pub const CONFIG_GROUP: &str = "kubernetes:yaml/v2:ConfigGroup";
