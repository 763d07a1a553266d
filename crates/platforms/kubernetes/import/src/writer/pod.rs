//! A workload's pod.

use stackform_import::{
    Traced,
    model::{Content, Sourced, Workload},
};
use stackform_yaml::IndexMap;

use super::{MOST, Names, Writer};
use stackform_kubernetes::labels;

/// What a pod's containers gather.
#[derive(Default)]
pub(super) struct Pod {
    pub volumes: Vec<Traced>,
    pub volume_names: Names,
    /// The name of the volume that holds each.
    pub mounted: IndexMap<(Content, Option<i64>), String>,
    pub container_names: Names,
}

impl Writer<'_, '_> {
    pub(super) fn template(&mut self, workload: &Workload, name: &str) -> Traced {
        let (mut template, mut pod) = (Traced::default(), Pod::default());
        let mut labels = self.labels(name);
        for label in workload.networks.iter().filter_map(|&own| self.network_labels.get(own)) {
            *labels.entry(label) = "true".into();
        }
        template.set("metadata.labels", labels);
        template.set("metadata.annotations", self.annotations(workload));
        let reason = "The source gives a container no access to a cluster.";
        template.set("spec.automountServiceAccountToken", workload.at.assumed(false, reason));
        match &workload.machine_name {
            Some(own) if Names::is_valid(&own.value) => template.set("spec.hostname", own.kept()),
            Some(own) => own.origin.drop_with_warning(
                "A pod's host name is one word of lower-case letters, digits and dashes.",
            ),
            None => {}
        }
        template.set("spec.hostAliases", host_aliases(workload));
        let grace_period = self.values.number(&workload.grace_period, 0..=MOST);
        template.set("spec.terminationGracePeriodSeconds", grace_period);
        for container in &workload.containers {
            template.push("spec.containers", self.container(container, &mut pod));
        }
        template
            .set("spec.securityContext.fsGroup", workload.volume_group.as_ref().map(Sourced::kept));
        if workload.volume_group.is_some()
            && pod.mounted.keys().any(|(own, _)| matches!(own, Content::Disk(_)))
        {
            // Otherwise every start would open to the group the files that a program keeps private.
            template.set("spec.securityContext.fsGroupChangePolicy", "OnRootMismatch");
        }
        template.set("spec.volumes", Traced::list(pod.volumes));
        template
    }

    /// An annotation takes any text, and no selector reads it.
    fn annotations(&mut self, workload: &Workload) -> Traced {
        let mut annotations = Vec::new();
        for label in &workload.labels {
            if label.is_secret() {
                label.origin.drop_with_warning(
                    "It holds a secret, and whoever sees the pod can read its annotations.",
                );
            } else if !labels::is_key(&label.name.to_lowercase()) {
                label.origin.leave_out("An annotation's name is at most 63 letters, digits, dots, dashes and underscores.");
            } else {
                annotations.push((label.name.as_str(), self.values.text(label)));
            }
        }
        Traced::map(annotations)
    }
}

fn host_aliases(workload: &Workload) -> Traced {
    let mut addresses: Vec<(&str, Vec<Traced>)> = Vec::new();
    for Sourced { value: (name, address), origin } in &workload.fixed_hosts {
        let name = origin.kept(name.to_lowercase());
        match addresses.iter_mut().find(|(own, _)| own == address) {
            Some((_, names)) => names.push(name),
            None => addresses.push((address, vec![name])),
        }
    }
    let alias = |(address, names): (&str, Vec<Traced>)| {
        Traced::map([("ip", address.into()), ("hostnames", Traced::list(names))])
    };
    Traced::list(addresses.into_iter().map(alias))
}
