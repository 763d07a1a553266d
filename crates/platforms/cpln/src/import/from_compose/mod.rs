//! A Compose project as Control Plane workloads.

mod container;

use std::collections::{HashMap, HashSet};

use crate::import::support::GVC_SETTING;
use stackform_import::{
    Builder, Refusal, Traced,
    compose::{
        amounts::Unit,
        hosts, names,
        phrase::Phrase,
        project::{Project, Workload},
        service::{Service, Setting},
        storage::Content,
        writer::{Writer, ordering, report_move},
    },
};

use crate::{
    WORKLOAD,
    import::pieces::{Companions, Names},
};

/// Each workload lists its callers, and a design has at most 500,000 values.
const MAX_CALLERS: usize = 200_000;
const EVERYWHERE: &str = "0.0.0.0/0";
/// terraform-provider-cpln's limit.
const MOST_TAGS: usize = 50;

struct Translation<'a, 'b> {
    writer: Writer<'a, 'b>,
    project: &'a Project<'a>,
    companions: Companions,
    /// By service: the workload's name, and its key in the design.
    names: Vec<String>,
    keys: Vec<String>,
    self_callers: HashSet<usize>,
    /// The keys of the volume sets and secrets that are made.
    stores: HashMap<Content, String>,
}

/// What a workload's containers gather.
#[derive(Default)]
struct Needs {
    secrets: Vec<String>,
    ports: HashSet<(Result<i64, Option<String>>, &'static str)>,
    container_names: Names,
    is_public: bool,
    is_stateful: bool,
    has_gpu: bool,
}

pub fn write(mut project: Project, _: &str, builder: &mut Builder) -> Result<(), Refusal> {
    let callers = project.networks.all.iter().map(|one| one.members.len().saturating_pow(2));
    if callers.fold(0, usize::saturating_add) > MAX_CALLERS {
        return Err(Refusal::general(
            "So many services share a network that their firewalls would list more than the limit \
             of 200,000 callers. Split the network, or import to Kubernetes.",
        ));
    }
    let mut taken = Names::default();
    let names = names(&project, |key| Names::default().claim(key) == key, |key| taken.claim(key));
    let self_callers = hosts::rewrite(&mut project, &|_, _| false);
    let gvc = builder.setting_expression(&GVC_SETTING);
    let addresses = names.iter().map(|name| format!("{name}.{gvc}.cpln.local")).collect();
    let keys = names.iter().map(|name| builder.key(name, "workload")).collect();
    let mut translation = Translation {
        writer: Writer::new(builder, &project, addresses),
        project: &project,
        companions: Companions::default(),
        names,
        keys,
        self_callers,
        stores: HashMap::new(),
    };
    for (workload, owner) in project.owners() {
        translation.workload(workload, owner);
        translation.writer.builder.step();
    }
    Ok(())
}

impl Translation<'_, '_> {
    fn name(&self, service: usize) -> String {
        self.names.get(service).cloned().unwrap_or_default()
    }

    fn workload(&mut self, workload: &Workload, owner: &Service) {
        let (name, at) = (self.name(workload.owner), &owner.field.at);
        let mut needs = Needs::default();
        let members = self.project.members(workload);
        let containers: Vec<_> =
            members.map(|one| self.container(one, owner, &mut needs)).collect();
        let builder = &mut *self.writer.builder;
        let mut properties = Traced::default();
        properties.set("name", match name == owner.key {
            true => name.as_str().into(),
            false => at.assumed(name.as_str(), format!(
                "It is named {name}: a name must be unique, and 3 to 49 lower-case letters, digits and dashes."
            )),
        });
        properties.set("gvc", builder.setting(&GVC_SETTING, at));
        if self.project.networks.has_peers(&owner.attachment) && !owner.is_job {
            let aliases = owner.attachment.aliases.iter().map(String::as_str);
            let address =
                format!("{name}.{}.cpln.local", builder.given(&GVC_SETTING).unwrap_or("GVC"));
            report_move(at, [owner.key].into_iter().chain(aliases).collect(), &address);
        }
        let kind = if needs.is_stateful { "stateful" } else { "standard" };
        properties.set("type", if owner.is_job { "cron" } else { kind });
        properties.set("identityLink", self.companions.grant(builder, &name, at, &needs.secrets));
        properties.set("tags", self.tags(owner));
        properties.set("containers", Traced::list(containers));
        properties.set("firewallSpec", self.firewall(workload, owner, &needs));
        self.running(owner, &mut properties);
        let key = self.keys.get(workload.owner).cloned().unwrap_or_default();
        self.writer.builder.resource(&key, WORKLOAD, properties, ordering(workload, &self.keys));
    }

    fn tags(&mut self, service: &Service) -> Traced {
        let (tags, rest) = service.labels.split_at(service.labels.len().min(MOST_TAGS));
        rest.iter().for_each(|label| label.at.leave_out("A workload has at most 50 tags."));
        let tag = |label: &Phrase| {
            if label.is_secret() {
                label.at.drop_with_warning(
                    "It holds a secret, and whoever sees the workload can read its tags.",
                );
                return None;
            }
            Some((label.name.clone(), self.writer.value(label)))
        };
        Traced::map(tags.iter().filter_map(tag))
    }

    /// The GVC may hold other workloads, so callers are always listed by name.
    fn firewall(&mut self, workload: &Workload, owner: &Service, needs: &Needs) -> Traced {
        let (mut firewall, at) = (Traced::default(), &owner.field.at);
        if needs.is_public {
            firewall.push("external.inboundAllowCidrs", EVERYWHERE);
        }
        if owner.attachment.has_gateway {
            let reason = "As with Compose, it can call any address outside.";
            firewall.push("external.outboundAllowCidrs", at.assumed(EVERYWHERE, reason));
        }
        let mut callers = self.project.networks.peers(workload.owner, &owner.attachment);
        callers.extend(self.self_callers.get(&workload.owner));
        let gvc = self.writer.builder.setting_expression(&GVC_SETTING);
        // By name and not by reference, since two workloads list each other.
        let link =
            |caller| Traced::expression(format!("//gvc/{gvc}/workload/{}", self.name(caller)));
        let links = Traced::list(callers.into_iter().map(link));
        firewall.set(
            "internal.inboundAllowType",
            if links.is_set() { "workload-list" } else { "none" },
        );
        let reason = "As with Compose, just the services that share a network with it can call it.";
        firewall.set("internal.inboundAllowWorkloads", at.assumed(links, reason));
        firewall
    }

    /// How many replicas run, when, and as whom.
    fn running(&mut self, service: &Service, properties: &mut Traced) {
        let at = &service.field.at;
        properties.set("options.capacityAi", false);
        if service.is_job {
            let reason = "Others wait for it to finish, and Control Plane has no such order. It is a \
                suspended cron workload: start it yourself before they need it.";
            let schedule = at.assumed("0 0 1 1 *", reason).important();
            properties.push("jobs", Traced::map([("schedule", schedule)]));
        } else {
            let reason = "Compose lets a request take any time, and Control Plane would end it after 5 seconds. \
                It has 600.";
            properties.set("options.timeoutSeconds", at.assumed(600, reason));
        }
        properties.set("options.suspend", (service.is_job || !service.is_active).then_some(true));
        properties.set("options.autoscaling.metric", "disabled");
        for bound in ["minScale", "maxScale"] {
            let replicas = self.writer.setting(&service.replicas, 0, i32::MAX.into());
            properties.set(&format!("options.autoscaling.{bound}"), replicas.or(|| 1.into()));
        }
        let grace = Setting::read(service.field, &["stop_grace_period"], Unit::Seconds);
        let grace = self.writer.setting(&grace, 0, 900);
        properties.push("rolloutOptions", Traced::map([("terminationGracePeriodSeconds", grace)]));
        match service.user() {
            Some((field, user @ (1..=1336 | 1338..=65534), group)) => {
                let group = group.filter(|group| (1..=65534).contains(group));
                let user = match group {
                    Some(_) => field.at.changed(user, "The group becomes the one that owns the volumes."),
                    None => field.at.kept_as(user),
                };
                properties.set("securityOptions.runAsUser", user);
                properties.set("securityOptions.fileSystemGroupId", group);
            }
            Some((field, ..)) => field.drop_with_warning(
                "Control Plane takes users 1 to 65534, and 1337 would escape the firewall. The image's own user runs it.",
            ),
            None => {}
        }
    }
}
