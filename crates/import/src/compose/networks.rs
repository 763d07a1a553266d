//! Which services can reach one another, and which can reach the outside.

use stackform_yaml::IndexMap;

use super::{field::Field, storage::declaration};
use crate::model::Network;

#[derive(Default)]
pub struct Networks {
    /// Their members are services, until those become workloads.
    pub all: Vec<Network>,
    /// By name, each with whether it has no route to the outside.
    positions: IndexMap<String, (usize, bool)>,
}

/// How one service is connected.
#[derive(Default)]
pub struct Attachment {
    pub networks: Vec<usize>,
    /// It can call the outside, and can be published there.
    pub has_gateway: bool,
    /// What others call it, beside its own name.
    pub aliases: Vec<String>,
    /// The service whose network interfaces it uses.
    pub shares_with: Option<String>,
}

impl Networks {
    pub fn attach(&mut self, project: &Field, service: &Field, position: usize) -> Attachment {
        let mut attachment = Attachment::default();
        let mode = service.get("network_mode").or(service.get("net"));
        let mode = mode.map(|field| (field, field.fixed().unwrap_or_default()));
        let mut names: Vec<String> = Vec::new();
        match mode.as_ref().map(|(field, mode)| (field, mode.as_str())) {
            Some((field, "none")) => field.mark_used("No traffic is let in or out."),
            Some((field, "host")) => {
                attachment.has_gateway = true;
                field.drop_with_warning(
                    "The design has no host whose network it could share, and the file does not say \
                     what it listens on. Nothing can reach it until you add ports and open them.",
                );
            }
            Some((field, "bridge" | "default")) => {
                field.mark_used("It shares a network with the other services on Docker's own bridge.");
                names.push("docker-bridge".to_owned());
            }
            Some((field, other)) if !other.is_empty() => match lender(project, other) {
 Some(name) => {
field.mark_used(format!("It shares the workload of {name}."));
                    attachment.shares_with = Some(name.to_owned());
                }
                _ => field.drop_with_warning(
                    "It uses a network that these files do not describe, so no traffic is let in or out.",
                ),
            },
            _ => {
                for (name, settings) in service.entries_of("networks") {
                    names.push(name.to_string());
                    join(settings, &mut attachment.aliases);
                }
                if names.is_empty() {
                    names.push("default".to_owned());
                }
            }
        }
        for name in names {
            let (network, is_internal) = self.find(project, service, name);
            if let Some(own) =
                self.all.get_mut(network).filter(|own| own.members.last() != Some(&position))
            {
                own.members.push(position);
                attachment.has_gateway |= !is_internal;
                attachment.networks.push(network);
            }
        }
        attachment
    }

    fn find(&mut self, project: &Field, member: &Field, name: String) -> (usize, bool) {
        *self.positions.entry(name.clone()).or_insert_with(|| {
            let declared = declaration(project, "networks", &name);
            let is_internal = declared.is_some_and(|declared| declared.is_on("internal"));
            if let Some(declared) = declared {
                account(declared);
            }
            self.all.push(Network { name, at: member.at.clone(), members: Vec::new() });
            (self.all.len() - 1, is_internal)
        })
    }
}

/// The service that `service:NAME` or `container:NAME` means.
fn lender<'f>(project: &'f Field, mode: &str) -> Option<&'f str> {
    let (kind, name) = mode.split_once(':')?;
    let (key, _) = project.get("services")?.entries().iter().find(|(key, service)| {
        let container = || service.get("container_name")?.text()?.known();
        &**key == name || kind == "container" && container().as_deref() == Some(name)
    })?;
    Some(key)
}

fn join(settings: &Field, aliases: &mut Vec<String>) {
    settings.mark_used("It tells which services may call this one.");
    for (key, field) in settings.entries() {
        match &**key {
            "aliases" => aliases.extend(field.items().iter().filter_map(Field::fixed)),
            "ipv4_address" | "ipv6_address" => field.drop_with_warning(
                "The platform gives out addresses. Whatever calls this one must use a host name.",
            ),
            _ => field.leave_out("It concerns Docker's own networking."),
        }
    }
}

fn account(declared: &Field) {
    declared.mark_used("It tells which services may call one another.");
    for (key, field) in declared.entries() {
        match &**key {
            "internal" if field.is_true() => {
                field.mark_used("Services that are on no other network cannot call the outside.");
            }
            "external" if field.is_map() || field.is_true() => field.drop_with_warning(
                "Its members in other projects, such as a proxy, are not known here and are not let in.",
            ),
            _ => field.leave_out("It concerns Docker's own networking."),
        }
    }
}
