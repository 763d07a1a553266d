//! A Compose project as Kubernetes resources.

mod network;
mod pod;

use std::collections::HashMap;

use stackform_import::{
    Builder, Traced,
    compose::{
        hosts, names,
        project::{Project, Workload},
        service::Service,
        storage::Content,
        writer::{Writer, ordering},
    },
};
use stackform_model::{casing::slug, names::TakenNames};

/// A label's 63 characters, less room for a number and an ending.
const LONGEST_NAME: usize = 50;

struct Translation<'a, 'b> {
    writer: Writer<'a, 'b>,
    project: &'a Project<'a>,
    /// Tells this project's pods from others in the namespace.
    instance: String,
    /// By service: its name, its key in the design, and the further names that it answers to.
    names: Vec<String>,
    keys: Vec<String>,
    aliases: Vec<Vec<String>>,
    /// By network: the label that its members carry.
    network_labels: Vec<String>,
    /// By type.
    taken: HashMap<&'static str, Names>,
    /// The keys of the claims, secrets and config maps that are made.
    stores: HashMap<Content, String>,
}

/// The names of one kind of object. They suit a Service, which is the strictest.
#[derive(Default)]
struct Names(TakenNames);

impl Names {
    fn is_valid(name: &str) -> bool {
        name.len() <= LONGEST_NAME
            && name.starts_with(|c: char| c.is_ascii_lowercase())
            && !name.ends_with('-')
            && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
    }

    fn claim(&mut self, wanted: &str) -> String {
        // DNS ignores case, so callers notice nothing.
        let mut name = wanted.to_ascii_lowercase();
        if !Self::is_valid(&name) {
            name = slug(wanted);
            name.insert_str(0, if name.starts_with(char::is_alphabetic) { "" } else { "app-" });
            name.truncate(LONGEST_NAME);
            name.truncate(name.trim_end_matches('-').len());
        }
        self.0.claim(&name, "-")
    }
}

pub fn write(mut project: Project, name: &str, builder: &mut Builder) {
    let mut services = Names::default();
    let names = names(&project, Names::is_valid, |key| services.claim(key));
    let mut free_aliases = |service: &Service| {
        let aliases = service.attachment.aliases.iter().map(|alias| alias.to_lowercase());
        aliases
            .filter(|alias| Names::is_valid(alias) && services.0.reserve(alias.clone()))
            .collect()
    };
    let aliases: Vec<Vec<String>> = project.services.iter().map(&mut free_aliases).collect();
    hosts::rewrite(&mut project, &|service, host| {
        let mut own =
            names.get(service).into_iter().chain(aliases.get(service).into_iter().flatten());
        own.any(|name| name.eq_ignore_ascii_case(host))
    });
    let instance = Names::default().claim(name);
    let mut networks = Names::default();
    let label = |network: &stackform_import::compose::networks::Network| {
        format!("{instance}.network/{}", networks.claim(&network.name))
    };
    let mut translation = Translation {
        network_labels: project.networks.all.iter().map(label).collect(),
        keys: names.iter().map(|name| builder.key(name, "deployment")).collect(),
        writer: Writer::new(builder, &project, names.clone()).strict_about_text(&project),
        project: &project,
        instance,
        names,
        aliases,
        taken: HashMap::from([(network::SERVICE, services)]),
        stores: HashMap::new(),
    };
    for (workload, owner) in project.owners() {
        translation.workload(workload, owner);
        translation.services(workload, owner);
        translation.writer.builder.step();
    }
    translation.network_policies();
}

impl Translation<'_, '_> {
    fn name(&self, service: usize) -> String {
        self.names.get(service).cloned().unwrap_or_default()
    }

    /// The labels that select a service's pods.
    fn labels(&self, service: usize) -> Traced {
        Traced::map([
            ("app.kubernetes.io/name", self.name(service).into()),
            ("app.kubernetes.io/instance", self.instance.as_str().into()),
        ])
    }

    /// Adds an object under a free name like `wanted`, and returns its key.
    fn add(&mut self, token: &'static str, wanted: &str, part: &str, body: Traced) -> String {
        let name = self.taken.entry(token).or_default().claim(wanted);
        self.add_named(token, &name, Traced::default(), part, body)
    }

    /// `part` is the property that holds the body, such as `spec`.
    fn add_named(
        &mut self,
        token: &'static str,
        name: &str,
        annotations: Traced,
        part: &str,
        body: Traced,
    ) -> String {
        let kind = token.rsplit(':').next().unwrap_or_default();
        let key = self.writer.builder.key(name, kind);
        let metadata = Traced::map([("name", name.into()), ("annotations", annotations)]);
        let properties = Traced::map([("metadata", metadata), (part, body)]);
        self.writer.builder.resource(&key, token, properties, Traced::default());
        key
    }

    fn workload(&mut self, workload: &Workload, owner: &Service) {
        let (name, at) = (self.name(workload.owner), &owner.field.at);
        let mut properties = Traced::default();
        properties.set("metadata.name", match name == owner.key {
            true => name.as_str().into(),
            false => at.assumed(name.as_str(), format!(
                "It is named {name}: a name must be unique, and lower-case letters, digits and dashes."
            )),
        });
        let mut template = self.template(workload, owner);
        let token = if owner.is_job {
            let reason =
                "Others wait for it to finish, so it is a Job. It runs again when it changes.";
            template.set("spec.restartPolicy", at.assumed("OnFailure", reason).important());
            properties.set("spec.suspend", (!owner.is_active).then_some(true));
            properties.set("metadata.annotations", patience(owner));
            "kubernetes:batch/v1:Job"
        } else {
            let replicas = match owner.is_active {
                true => self.writer.setting(&owner.replicas, 0, i32::MAX.into()).or(|| 1.into()),
                false => 0.into(),
            };
            properties.set("spec.replicas", replicas);
            properties.set("spec.selector.matchLabels", self.labels(workload.owner));
            let mut mounts = self.project.members(workload).flat_map(|member| &member.mounts);
            if mounts.any(|mount| matches!(mount.content, Content::Disk(_))) {
                let reason =
                    "As with Compose, the old container stops before the new one takes its disk.";
                properties.set("spec.strategy.type", at.assumed("Recreate", reason));
            }
            "kubernetes:apps/v1:Deployment"
        };
        properties.set("spec.template", template);
        let key = self.keys.get(workload.owner).cloned().unwrap_or_default();
        self.writer.builder.resource(&key, token, properties, ordering(workload, &self.keys));
    }
}

/// Pulumi would wait for pods that are not meant to run.
fn patience(service: &Service) -> Traced {
    let is_off = !service.is_active || service.replicas.value() == Some(0);
    Traced::map([("pulumi.com/skipAwait", is_off.then_some("true").into())])
}
