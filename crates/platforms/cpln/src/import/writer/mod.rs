//! An app as Control Plane workloads, all in one GVC.

mod companions;
mod container;
mod domains;
mod firewall;
mod limits;
mod ports;
mod running;
mod storage;

use stackform_import::{
    Builder, Refusal, Traced,
    model::{Address, App, Content, Values, Workload},
};
use stackform_yaml::{IndexMap, IndexSet};

use self::{companions::Companions, domains::Domains, limits::Names, ports::Listeners};
use super::support::GVC_SETTING;
use crate::WORKLOAD;

/// Each workload lists its callers, and a design has at most 500,000 values.
const MAX_CALLERS: usize = 200_000;
/// terraform-provider-cpln's limit.
const MOST_TAGS: usize = 50;
const MOST_CONTAINERS: usize = 8;

struct Writer<'a, 'b> {
    app: &'a App,
    values: Values<'a, 'b>,
    /// By workload: its name, and its key in the design.
    names: Vec<String>,
    keys: Vec<String>,
    companions: Companions,
    /// The keys of the volume sets and secrets that are made.
    stored: IndexMap<Content, String>,
    shared_disks: IndexSet<usize>,
    domains: Domains,
}

/// What a workload's containers gather.
#[derive(Default)]
struct Needs {
    /// The keys of the secrets that they read.
    secrets: Vec<String>,
    container_names: Names,
    scratch_names: Names,
    has_own_disk: bool,
    has_gpu: bool,
}

pub(super) fn write(app: &mut App, builder: &mut Builder) -> Result<(), Refusal> {
    let callers = app.networks.iter().map(|network| network.members.len().saturating_pow(2));
    if callers.fold(0, usize::saturating_add) > MAX_CALLERS {
        return Err(Refusal::general(
            "So many services share a network that their firewalls would list more than the limit \
             of 200,000 callers. Split the network, or import to another platform.",
        ));
    }
    let mut taken = Names::default();
    let names = app.names(&Names::is_valid, &mut |wanted| taken.claim(wanted));
    let keys = names.iter().map(|name| builder.key(name, "workload")).collect();
    let mut addresses = Vec::new();
    for name in &names {
        let gvc = builder.setting_expression(&GVC_SETTING);
        let expression = format!("{name}.{gvc}.cpln.local");
        addresses.push(Address { expression, kept_names: Vec::new() });
    }
    app.move_hosts(&addresses);
    let mut writer = Writer {
        app,
        values: Values::new(builder, app),
        names,
        keys,
        companions: Companions::default(),
        stored: IndexMap::default(),
        shared_disks: storage::shared_disks(app),
        domains: Domains::default(),
    };
    for (position, workload) in app.workloads.iter().enumerate() {
        if writer.values.builder.is_full() {
            return Err(Refusal::over_size_limit());
        }
        writer.workload(position, workload);
        writer.values.builder.step();
    }
    writer.domains.write(writer.values.builder);
    writer.add_unread_secrets();
    Ok(())
}

impl Writer<'_, '_> {
    fn workload(&mut self, position: usize, workload: &Workload) {
        let (Some(name), Some(key)) = (self.names.get(position), self.keys.get(position)) else {
            return;
        };
        let (name, key) = (name.clone(), key.clone());
        let mut containers: Vec<_> = workload.containers.iter().collect();
        for extra in containers.split_off(containers.len().min(MOST_CONTAINERS)) {
            extra.drop_with_warning("A workload has at most 8 containers.");
        }
        let listeners = Listeners::of(workload, &containers, self.values.builder.catalog);
        if listeners.is_empty() && workload.job.is_none() && self.app.can_be_called(workload) {
            workload.at.warn(
                "It has no port, so nothing can call it: Control Plane passes traffic only to the \
                 ports that a workload lists. If it listens on one, add that.",
            );
        }
        // The public endpoint serves the first port of the first container.
        containers.sort_by_key(|container| !listeners.serves_from(container));
        let mut needs = Needs::default();
        let mut written = Vec::new();
        for container in &containers {
            written.push(self.container(container, workload, &listeners, &mut needs));
        }
        let kind = match workload.job {
            Some(_) => "cron",
            None if workload.is_stateful || needs.has_own_disk => "stateful",
            None => "standard",
        };

        let builder = &mut *self.values.builder;
        let mut properties = Traced::default();
        properties.set("name", written_name(workload, &name));
        properties.set("gvc", builder.setting(&GVC_SETTING, &workload.at));
        properties.set("type", kind);
        let identity = self.companions.grant(builder, &name, &workload.at, &needs.secrets);
        properties.set("identityLink", identity);
        properties.set("tags", self.tags(workload));
        properties.set("containers", Traced::list(written));
        self.inbound(workload, &key, &listeners, &mut properties);
        firewall::outbound(&workload.outbound, self.values.builder.catalog, &mut properties);
        properties.set("firewallSpec.internal", self.internal(position, workload, &listeners));
        self.running(workload, kind == "stateful", &mut properties);
        running::security(workload, &containers, &mut properties);
        self.values.builder.resource(&key, WORKLOAD, properties, workload.options(&self.keys));
    }

    fn tags(&mut self, workload: &Workload) -> Traced {
        let mut tags = Vec::new();
        for label in &workload.labels {
            if label.is_secret() {
                let reason = "It holds a secret, and whoever sees the workload can read its tags.";
                label.origin.drop_with_warning(reason);
            } else if tags.len() == MOST_TAGS {
                label.origin.leave_out("A workload has at most 50 tags.");
            } else {
                tags.push((label.name.as_str(), self.values.text(label)));
            }
        }
        Traced::map(tags)
    }
}

fn written_name(workload: &Workload, name: &str) -> Traced {
    if name == workload.name.value {
        return workload.name.kept();
    }
    let reason = format!(
        "It is named {name}: a name must be unique, and 3 to 49 lower-case letters, digits and dashes."
    );
    workload.name.origin.changed(name, reason)
}
