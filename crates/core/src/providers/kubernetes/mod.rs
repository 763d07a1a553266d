//! Kubernetes. An error is what kube-apiserver 1.34 refuses with its default feature gates: the
//! rules follow kubernetes/kubernetes, pkg/apis/*/validation.

mod capacity;
pub(crate) mod controllers;
mod equivalents;
mod follow_up;
mod formless;
mod guides;
pub(crate) mod import;
pub(crate) mod labels;
pub(crate) mod manifests;
mod naming;
pub(crate) mod overview;
mod places;
mod pods;
mod policy;
mod probe_timing;
pub(crate) mod quantity;
pub(crate) mod reach;
mod rules;
mod schedule;
mod settings;
mod workloads;

pub(crate) use capacity::{autoscaler, overrides, placed, service};
pub(crate) use probe_timing::probed_containers;
pub(crate) use settings::is_mutable_data;

use super::Provider;
use crate::insight::Topic;

pub(super) static PROVIDER: Provider = Provider {
    packages: &["kubernetes"],
    rules: rules::ALL,
    guides: guides::ALL,
    follow_up: follow_up::edits,
    is_link: naming::is_link,
    equivalents: &equivalents::Kubernetes,
    topics: &[
        (Topic::Reach, WORKLOADS),
        (Topic::Reach, &[NETWORK_POLICY]),
        (Topic::Probes, WORKLOADS),
        (Topic::Probes, pods::OTHER_KINDS),
        (Topic::Capacity, WORKLOADS),
        (Topic::Capacity, pods::OTHER_KINDS),
        (Topic::Capacity, &[HPA_V1, HPA_V2]),
    ],
};

const DEPLOYMENT: &str = "kubernetes:apps/v1:Deployment";
const STATEFUL_SET: &str = "kubernetes:apps/v1:StatefulSet";
const CRON_JOB: &str = "kubernetes:batch/v1:CronJob";
const JOB: &str = "kubernetes:batch/v1:Job";
const HPA_V1: &str = "kubernetes:autoscaling/v1:HorizontalPodAutoscaler";
const HPA_V1_PATCH: &str = "kubernetes:autoscaling/v1:HorizontalPodAutoscalerPatch";
const HPA_V2: &str = "kubernetes:autoscaling/v2:HorizontalPodAutoscaler";
const HPA_V2_PATCH: &str = "kubernetes:autoscaling/v2:HorizontalPodAutoscalerPatch";
const SERVICE: &str = "kubernetes:core/v1:Service";
const INGRESS: &str = "kubernetes:networking.k8s.io/v1:Ingress";
const NETWORK_POLICY: &str = "kubernetes:networking.k8s.io/v1:NetworkPolicy";
const BUDGET: &str = "kubernetes:policy/v1:PodDisruptionBudget";
const CONFIG_MAP: &str = "kubernetes:core/v1:ConfigMap";
const SECRET: &str = "kubernetes:core/v1:Secret";
const CLAIM: &str = "kubernetes:core/v1:PersistentVolumeClaim";
const SERVICE_ACCOUNT: &str = "kubernetes:core/v1:ServiceAccount";
const NAMESPACE: &str = "kubernetes:core/v1:Namespace";
/// Applies objects of any kind, which it is given whole.
const CONFIG_GROUP: &str = "kubernetes:yaml/v2:ConfigGroup";

/// The kinds that hold a pod template.
const WORKLOADS: &[&str] = &[DEPLOYMENT, STATEFUL_SET, CRON_JOB, JOB];
/// Those of them that keep a number of replicas.
const REPLICATED: &[&str] = &[DEPLOYMENT, STATEFUL_SET];
