//! An app as Kubernetes resources.

mod container;
mod network;
mod pod;
mod volumes;

use stackform_import::{
    Builder, Refusal, Traced,
    model::{Address, App, Content, Job, Values, Workload},
};
use stackform_model::{
    casing::slug,
    names::{TakenNames, unqualified},
};
use stackform_yaml::IndexMap;

use stackform_kubernetes::{DEPLOYMENT, JOB, SERVICE};

/// A label's 63 characters, less room for a number and an ending.
const LONGEST_NAME: usize = 50;
const MOST: i64 = i32::MAX as i64;
/// How long a Deployment waits for a pod to be ready, and Pulumi for the Deployment.
const PROGRESS_DEADLINE: i64 = 600;

struct Writer<'a, 'b> {
    app: &'a App,
    values: Values<'a, 'b>,
    /// Tells this app's pods from others in the namespace.
    instance: String,
    /// By network: the label that its members carry.
    network_labels: Vec<String>,
    /// By type.
    taken: IndexMap<&'static str, Names>,
    /// The keys of the claims, secrets and config maps that are made.
    stored: IndexMap<Content, String>,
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

pub(super) fn write(app: &mut App, builder: &mut Builder) -> Result<(), Refusal> {
    let mut services = Names::default();
    let names = app.names(&Names::is_valid, &mut |wanted| services.claim(wanted));
    let mut addresses = Vec::new();
    for (workload, name) in app.workloads.iter().zip(&names) {
        let others = workload.host_names.iter().map(|own| own.value.to_lowercase());
        let free = others.filter(|own| Names::is_valid(own) && services.0.reserve(own.clone()));
        let kept_names = [name.clone()].into_iter().chain(free).collect();
        addresses.push(Address { expression: name.clone(), kept_names });
    }
    app.move_hosts(&addresses);
    let keys: Vec<_> = names.iter().map(|name| builder.key(name, "deployment")).collect();
    let instance = Names::default().claim(app.name.as_deref().unwrap_or("app"));
    let mut networks = Names::default();
    let labels =
        app.networks.iter().map(|own| format!("{instance}.network/{}", networks.claim(&own.name)));
    let mut writer = Writer {
        app,
        values: Values::new(builder, app).strict_about_text(app),
        network_labels: labels.collect(),
        instance,
        taken: IndexMap::from_iter([(SERVICE, services)]),
        stored: IndexMap::default(),
    };
    for ((workload, address), key) in app.workloads.iter().zip(&addresses).zip(&keys) {
        let name = &address.expression;
        let (token, properties) = writer.workload(workload, name);
        writer.values.builder.resource(key, token, properties, workload.options(&keys));
        writer.connect(workload, name, &address.kept_names);
        writer.values.builder.step();
    }
    writer.network_policies();
    Ok(())
}

impl Writer<'_, '_> {
    /// The labels that select a workload's pods.
    fn labels(&self, name: &str) -> Traced {
        Traced::map([
            ("app.kubernetes.io/name", name.into()),
            ("app.kubernetes.io/instance", self.instance.as_str().into()),
        ])
    }

    fn free_name(&mut self, token: &'static str, wanted: &str) -> String {
        self.taken.entry(token).or_default().claim(wanted)
    }

    /// Adds an object under a free name like `wanted`, and returns its key. `part` is the property
    /// that holds the body, such as `spec`.
    fn add(&mut self, token: &'static str, wanted: &str, part: &str, body: Traced) -> String {
        let name = self.free_name(token, wanted);
        self.add_named(token, &name, Traced::default(), part, body)
    }

    fn add_named(
        &mut self,
        token: &'static str,
        name: &str,
        annotations: Traced,
        part: &str,
        body: Traced,
    ) -> String {
        let kind = unqualified(token);
        let key = self.values.builder.key(name, kind);
        let metadata = Traced::map([("name", name.into()), ("annotations", annotations)]);
        let properties = Traced::map([("metadata", metadata), (part, body)]);
        self.values.builder.resource(&key, token, properties, Traced::default());
        key
    }

    /// Its type and its properties.
    fn workload(&mut self, workload: &Workload, name: &str) -> (&'static str, Traced) {
        let mut properties = Traced::default();
        if name == workload.name.value {
            properties.set("metadata.name", workload.name.kept());
        } else {
            let reason = format!(
                "It is named {name}: a name must be unique, and lower-case letters, digits and dashes."
            );
            properties.set("metadata.name", workload.name.origin.changed(name, reason));
        }
        let mut template = self.template(workload, name);
        let token = match &workload.job {
            Some(job) => {
                self.job(workload, job, &mut template, &mut properties);
                JOB
            }
            None => {
                self.deployment(workload, name, &mut properties);
                DEPLOYMENT
            }
        };
        properties.set("spec.template", template);
        (token, properties)
    }

    fn job(
        &mut self,
        workload: &Workload,
        job: &Job,
        template: &mut Traced,
        properties: &mut Traced,
    ) {
        let reason =
            "It is a Job, which is tried again if it fails, and runs again when it changes.";
        template.set("spec.restartPolicy", job.origin.changed("OnFailure", reason).important());
        properties.set("metadata.annotations", patience(workload));
        properties.set("spec.suspend", workload.switched_off.as_ref().map(|off| off.kept(true)));
        for key in ["spec.parallelism", "spec.completions"] {
            properties.set(key, self.values.number(&workload.replicas, 0..=MOST));
        }
    }

    fn deployment(&mut self, workload: &Workload, name: &str, properties: &mut Traced) {
        let replicas = match &workload.switched_off {
            Some(off) => {
                let reason =
                    "It is switched off, so it has no replicas. To have it run, set them to this.";
                workload.replicas.origin.leave_out(reason);
                off.kept(0)
            }
            None => self.values.number(&workload.replicas, 0..=MOST).or(|| 1.into()),
        };
        properties.set("spec.replicas", replicas);
        properties.set("spec.selector.matchLabels", self.labels(name));
        let mut mounts = workload.containers.iter().flat_map(|container| &container.mounts);
        if mounts.any(|mount| matches!(mount.content, Content::Disk(_))) {
            let reason = "The old container stops before the new one takes its disk.";
            properties.set("spec.strategy.type", workload.at.assumed("Recreate", reason));
        }
        allow_slow_start(workload, properties);
    }
}

/// Keeps a deployment from failing while a container is still within its time to start.
fn allow_slow_start(workload: &Workload, properties: &mut Traced) {
    let probes = workload.containers.iter().filter_map(|container| container.readiness.as_ref());
    let Some(longest) = probes.map(|probe| &probe.start_period).max_by_key(|own| own.value())
    else {
        return;
    };
    // The other half is for scheduling the pod and pulling its image.
    let Some(seconds) = longest.value().filter(|seconds| *seconds > PROGRESS_DEADLINE / 2) else {
        return;
    };
    let deadline = (seconds + PROGRESS_DEADLINE).min(MOST);
    let reason = format!(
        "A pod is ready at its first passing check. Kubernetes and Pulumi wait {deadline} seconds for that."
    );
    properties.set("spec.progressDeadlineSeconds", longest.origin.changed(deadline, reason));
    let timeout = Traced::map([("pulumi.com/timeoutSeconds", deadline.to_string().into())]);
    properties.set("metadata.annotations", timeout);
}

/// Pulumi would wait for pods that are not meant to run.
fn patience(workload: &Workload) -> Traced {
    let is_off = workload.switched_off.is_some() || workload.replicas.value() == Some(0);
    Traced::map([("pulumi.com/skipAwait", is_off.then_some("true").into())])
}

fn name_of(key: &str) -> Traced {
    Traced::reference(key, "metadata.name")
}
