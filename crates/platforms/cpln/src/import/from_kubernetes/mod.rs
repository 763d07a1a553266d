//! Kubernetes manifests as Control Plane workloads. A workload gathers what Kubernetes spreads over
//! several objects: its pods, their Services and Ingresses, their policies and their autoscaler.

mod container;
mod data;
mod firewall;
mod hosts;
mod mounts;
mod policies;
mod probe;
mod running;
mod services;
mod workload;

use crate::import::support::GVC_SETTING;
use stackform_import::{Builder, Node, Traced};
use stackform_kubernetes::import::{Object, is_bookkeeping, objects};

use self::{data::Data, hosts::Hosts, policies::Policies, workload::Workload};
use super::pieces::{Companions, Names};
use crate::link::WORKLOAD;

const MOST_TAGS: usize = 50;

/// What the workloads of one translation share.
struct Translation<'a, 'b> {
    builder: &'a mut Builder<'b>,
    companions: Companions,
    data: Data<'a>,
    hosts: Hosts,
}

pub fn workloads(documents: &[Node], builder: &mut Builder) {
    let objects = objects(documents);
    let autoscalers = running::autoscalers(&objects);
    let mut names = Names::default();
    let mut workloads: Vec<_> =
        objects.iter().filter_map(|one| Workload::read(one, &mut names, builder)).collect();
    let hosts = services::connect(&objects, &mut workloads, builder);
    let policies = Policies::read(&objects, &workloads);
    let data = Data::among(&objects, &workloads);
    let mut translation = Translation { builder, companions: Companions::default(), data, hosts };
    for workload in &workloads {
        if translation.builder.is_full() {
            return;
        }
        let object = workload.object;
        let autoscaler =
            autoscalers.get(&(&*object.namespace, object.kind.clone(), object.name.clone()));
        let mut properties = translation.head(workload);
        translation.add_containers(
            workload,
            firewall::public_port(workload, &policies),
            &mut properties,
        );
        firewall::describe(workload, &workloads, &policies, translation.builder, &mut properties);
        running::describe(workload, autoscaler.copied(), &mut properties);
        let token = describe_as(object, WORKLOAD.into(), "It becomes a Control Plane workload.");
        translation.builder.resource(&workload.key, token, properties, Traced::default());
        translation.builder.step();
    }
    let is_imported = |(namespace, kind, name): &(&str, String, String)| {
        workloads.iter().any(|Workload { object, .. }| {
            (&*object.namespace, &object.kind, &object.name) == (*namespace, kind, name)
        })
    };
    for (_, autoscaler) in autoscalers.iter().filter(|(target, _)| !is_imported(target)) {
        translation.stand_in(autoscaler, &mut names);
    }
    translation.add_unused_secrets(&objects);
    objects.iter().for_each(leave_if_unused);
}

impl Translation<'_, '_> {
    fn head(&mut self, workload: &Workload) -> Traced {
        let Object { node, name, namespace, .. } = workload.object;
        let (metadata, own) = (node.key("metadata"), workload.name.as_str());
        let written = Some(metadata.key("name"))
            .filter(|name| !name.is_absent())
            .unwrap_or_else(|| metadata.key("generateName"));
        let name = match own == name {
            true => written.kept_as(own),
            false => written.changed(own, format!("Control Plane does not take this name, or it is in use. The workload is {own}.")).important(),
        };
        metadata.key("namespace").leave_out(format!(
            "Control Plane has no namespaces: what was in {namespace} is in the GVC."
        ));
        metadata.key("annotations").leave_out("Annotations are for Kubernetes and its tools.");
        workload
            .template
            .get("metadata.annotations")
            .leave_out("Annotations are for Kubernetes and its tools.");
        let labels =
            metadata.key("labels").entries().into_iter().filter(|(key, _)| !is_bookkeeping(key));
        let tags = Traced::map(labels.take(MOST_TAGS).map(|(key, label)| (key, label.kept_text())));
        let kind = match workload.job {
            Some(_) => "cron",
            None if workload.object.kind == "StatefulSet" || self.data.has_own_disk(workload) => {
                "stateful"
            }
            None => "standard",
        };
        Traced::map([
            ("name", name),
            ("gvc", self.builder.setting(&GVC_SETTING, &metadata.key("namespace"))),
            ("type", kind.into()),
            ("tags", tags),
        ])
    }

    /// A workload for an autoscaler whose target is in none of the files.
    fn stand_in(&mut self, autoscaler: &Object, names: &mut Names) {
        let target = autoscaler.node.get("spec.scaleTargetRef");
        let name =
            names.claim(&target.key("name").text().unwrap_or_else(|| autoscaler.name.clone()));
        let key = self.builder.key(&name, "workload");
        let image = self
            .builder
            .config(&stackform_model::casing::camel(&format!("{name}-image")), Traced::default());
        let reason = format!(
            "Its target is in none of the files, so the workload has only this scaling, and the config {image} for an image. Import the two together to get the rest."
        );
        let container = Traced::map([
            ("name", "main".into()),
            ("image", target.assumed(Traced::reference(&image, ""), reason).important()),
        ]);
        let properties = Traced::map([
            ("name", name.into()),
            ("gvc", self.builder.setting(&GVC_SETTING, &autoscaler.node.get("metadata.namespace"))),
            (
                "type",
                if target.key("kind").is("StatefulSet") { "stateful" } else { "standard" }.into(),
            ),
            ("containers", Traced::list([container])),
            (
                "options",
                Traced::map([
                    ("capacityAi", false.into()),
                    ("autoscaling", running::autoscaling(autoscaler)),
                ]),
            ),
        ]);
        self.builder.resource(&key, WORKLOAD, properties, Traced::default());
    }
}

/// Accounts for what says which kind of object this is.
fn describe_as(object: &Object, traced: Traced, reason: &str) -> Traced {
    object.node.key("apiVersion").changed(object.node.key("kind").changed(traced, reason), reason)
}

/// Accounts for the head of an object that becomes part of another.
fn absorb_head(object: &Object, reason: &str) {
    ["apiVersion", "kind"].iter().for_each(|key| object.node.key(key).mark_used(reason));
    for (key, field) in object.node.key("metadata").entries() {
        match &*key {
            "name" | "namespace" => field.mark_used("It tells which object is meant."),
            _ => field
                .leave_out_unless_used("It describes an object that Control Plane does not have."),
        }
    }
}

fn leave_if_unused(object: &Object) {
    let node = &object.node;
    if node.key("kind").is_accounted_for() || node.key("spec").is_accounted_for() {
        return;
    }
    match object.kind.as_str() {
        "Namespace" => {
            node.leave_out("Control Plane has no namespaces: the GVC holds every workload.")
        }
        "ConfigMap" | "PersistentVolumeClaim" => {
            node.drop_with_warning("No imported workload uses it. Import it with those that do.")
        }
        "PodDisruptionBudget"
        | "PriorityClass"
        | "StorageClass"
        | "PersistentVolume"
        | "LimitRange"
        | "ResourceQuota" => {
            node.leave_out("Control Plane looks after the nodes and the disks itself.");
        }
        "ServiceAccount" | "Role" | "RoleBinding" | "ClusterRole" | "ClusterRoleBinding" => {
            node.leave_out("A workload has no Kubernetes API to call. An identity gives it access to secrets and clouds.");
        }
        kind => node.drop_with_warning(format!("Control Plane has nothing like the kind {kind}.")),
    }
}
