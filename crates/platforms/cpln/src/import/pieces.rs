//! What every translation to Control Plane needs, whatever it starts from.

use std::collections::HashSet;

use crate::import::support::GVC_SETTING;
use stackform_import::{Builder, Node, Traced};
use stackform_model::{Catalog, casing::slug, catalog::Hint, names::TakenNames};

use crate::{
    amounts::Measure,
    link::{IDENTITY, POLICY, SECRET, VOLUME_SET, WORKLOAD},
    rules::{env, volumes},
};

/// A workload's limit is 49, and this leaves room for a number. It suits every other kind too.
const LONGEST_NAME: usize = 45;
/// libs-go, pkg/schema/workload: MiB for each millicore.
const MEMORY_PER_CPU: f64 = 8.0;
const LEAST_CPU: f64 = 25.0;
const LEAST_MEMORY: f64 = 32.0;
const LEAST_GIGABYTES: f64 = 10.0;
/// Ours, for a source that sets no limit. The provider's 50m and 128Mi would starve most programs.
const USUAL_CPU: f64 = 250.0;
const USUAL_MEMORY: f64 = 512.0;

/// The names of one kind of object, or of one workload's containers.
#[derive(Default)]
pub(crate) struct Names(TakenNames);

impl Names {
    /// A name that Control Plane takes and that is not in use: `wanted` itself if possible.
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        let is_usable = super::super::link::is_name(wanted) && wanted.len() <= LONGEST_NAME + 4;
        let mut name = if is_usable { wanted.to_owned() } else { slug(wanted) };
        let is_reserved = ["cpln-", "debugger-"].iter().any(|start| name.starts_with(start))
            || ["istio-proxy", "queue-proxy", "istio-validation"].contains(&name.as_str());
        if is_reserved || !name.starts_with(char::is_alphabetic) {
            name.insert_str(0, "app-");
        }
        if !is_usable || name != wanted || self.0.contains(&name) {
            name.truncate(LONGEST_NAME);
            name = name.trim_end_matches('-').to_owned();
        }
        if name.len() < 3 || name.ends_with("-headless") {
            name += "-app";
        }
        self.0.claim(&name, "-")
    }
}

/// Why a container cannot listen on a port, if it cannot.
pub(crate) fn port_fault(catalog: &Catalog, port: i64) -> Option<String> {
    let workload = catalog.resource(WORKLOAD)?;
    let (_, containers) = workload.input_shape().property("containers")?;
    let (_, ports) = containers.element().property("ports")?;
    let Hint { limits, .. } = &ports.element().property("number")?.0.hint;
    let number = port as f64;
    limits.values().find_map(|limit| match (limit.min, limit.max) {
        (Some(min), Some(max)) if number < min || number > max => {
            Some(format!("Control Plane takes only ports {min} to {max}, and this is {port}."))
        }
        _ => (limit.except.iter().any(|one| one.0.as_f64() == Some(number)))
            .then(|| format!("Control Plane keeps port {port} for itself.")),
    })
}

/// Why a container cannot have a variable of this name, if it cannot.
pub(crate) fn variable_fault(name: &str) -> Option<&'static str> {
    let reserved = || env::is_reserved(name).then_some("Control Plane keeps this name for itself.");
    env::name_fault(name).or_else(reserved)
}

/// Why nothing can be mounted at `path` in a container that has `others`, if nothing can.
pub(crate) fn mount_fault(path: &str, others: &[String]) -> Option<&'static str> {
    let Some(own) = volumes::folders(path).filter(|folders| !folders.is_empty()) else {
        return Some("Control Plane mounts only at a whole path below /.");
    };
    let overlaps = |other: Vec<&str>| own.starts_with(&other) || other.starts_with(&own);
    if matches!(own[..], ["dev" | "tmp" | "var"] | ["dev" | "var", "log"]) {
        Some("Control Plane keeps this path for itself, and mounts nothing there.")
    } else if others.iter().filter_map(|other| volumes::folders(other)).any(overlaps) {
        Some("Control Plane mounts no volume inside another.")
    } else {
        (others.len() >= 15).then_some("A Control Plane container has at most 15 volumes.")
    }
}

/// A container's `cpu` and `memory`, from millicores and MiB. Each comes with its source field, or
/// with the place where that would be.
pub(crate) fn size(cpu: (&Node, Option<f64>), memory: (&Node, Option<f64>)) -> (Traced, Traced) {
    let mebibytes = memory.1.unwrap_or(USUAL_MEMORY).max(LEAST_MEMORY).ceil();
    let for_memory = mebibytes / MEMORY_PER_CPU;
    let millicores = cpu.1.unwrap_or(USUAL_CPU).max(LEAST_CPU).max(for_memory).ceil();
    let traced = |(node, asked): (&Node, Option<f64>), measure: Measure, amount: f64, why: &str| {
        let written = measure.write(amount);
        match asked {
            None => {
                let reason =
                    format!("The source sets no amount, and Control Plane needs one: {written}.");
                node.assumed(written, reason)
            }
            Some(asked) if asked.ceil() >= amount => node.kept_as(written),
            Some(_) => node.changed(written.clone(), format!("Raised to {written}: {why}.")),
        }
    };
    let why = match for_memory > LEAST_CPU {
        true => "Control Plane gives at most 8 MiB of memory for each millicore",
        false => "Control Plane gives no less",
    };
    (
        traced(cpu, Measure::Cpu, millicores, why),
        traced(memory, Measure::Memory, mebibytes, "Control Plane gives no less"),
    )
}

/// The objects that workloads need beside them. One serves a whole translation.
#[derive(Default)]
pub(crate) struct Companions {
    secrets: Names,
    identities: Names,
    policies: Names,
    volume_sets: Names,
}

impl Companions {
    /// Adds a secret and returns its key. `kind` is `dictionary` or `opaque`. Read it with
    /// [`secret_link`], and let the workload do so with [`Self::grant`].
    pub(crate) fn secret(
        &mut self,
        builder: &mut Builder,
        wanted: &str,
        (kind, data): (&str, Traced),
        contents: Contents,
    ) -> String {
        let name = self.secrets.claim(wanted);
        let key = builder.key(&name, "secret");
        let mut properties = Traced::map([("name", name.into()), (kind, data)]);
        properties.set("tags.contents", (contents == Contents::Settings).then_some("settings"));
        builder.resource(&key, SECRET, properties, Traced::default());
        key
    }

    /// Adds an identity that may read these secrets, by their keys, and returns the workload's
    /// `identityLink`. With no secrets it adds nothing. `place` is the workload in the source.
    pub(crate) fn grant(
        &mut self,
        builder: &mut Builder,
        workload: &str,
        place: &Node,
        secrets: &[String],
    ) -> Traced {
        if secrets.is_empty() {
            return Traced::default();
        }
        let name = self.identities.claim(&format!("{workload}-identity"));
        let identity = builder.key(&name, "identity");
        let gvc = Traced::expression(builder.setting_expression(&GVC_SETTING));
        builder.resource(
            &identity,
            IDENTITY,
            Traced::map([("name", name.into()), ("gvc", gvc)]),
            Traced::default(),
        );

        let mut seen = HashSet::new();
        let targets = secrets.iter().filter(|key| seen.insert(*key));
        let link = || Traced::reference(&identity, "selfLink");
        let binding =
            [("permissions", Traced::list(["reveal"])), ("principalLinks", Traced::list([link()]))];
        let name = self.policies.claim(&format!("{workload}-secrets"));
        let policy = builder.key(&name, "policy");
        let properties = Traced::map([
            ("name", name.into()),
            ("targetKind", "secret".into()),
            ("targetLinks", Traced::list(targets.map(|key| Traced::reference(key, "selfLink")))),
            ("bindings", Traced::list([Traced::map(binding)])),
        ]);
        builder.resource(&policy, POLICY, properties, Traced::default());
        place.assumed(link(), format!(
            "A workload reads secrets as an identity, so {identity} is added, and {policy} lets it read just those that it uses."
        ))
    }

    /// Adds a volume set and returns its key; a volume's `uri` is its `volumesetLink`. `size` is in
    /// GB. A shared one is one file system for all; any other gives each replica of one stateful
    /// workload a disk.
    pub(crate) fn volume_set(
        &mut self,
        builder: &mut Builder,
        wanted: &str,
        size: (&Node, Option<f64>),
        is_shared: bool,
    ) -> String {
        let capacity = match size {
            (node, None) => node
                .assumed(LEAST_GIGABYTES, "The source gives no size, so it is the least: 10 GB."),
            (node, Some(asked)) if asked < LEAST_GIGABYTES => {
                node.changed(LEAST_GIGABYTES, "Raised to 10 GB, the least that a volume set has.")
            }
            (node, Some(asked)) => node.kept_as(asked.ceil()),
        };
        let (system, class) =
            if is_shared { ("shared", "shared") } else { ("ext4", "general-purpose-ssd") };
        let name = self.volume_sets.claim(wanted);
        let key = builder.key(&name, "volumes");
        let properties = Traced::map([
            ("name", name.into()),
            ("gvc", Traced::expression(builder.setting_expression(&GVC_SETTING))),
            ("fileSystemType", system.into()),
            ("performanceClass", class.into()),
            ("initialCapacity", capacity),
        ]);
        builder.resource(&key, VOLUME_SET, properties, Traced::default());
        key
    }
}

/// For a variable or a volume: the secret with this key, or one entry of it.
pub(crate) fn secret_link(key: &str, entry: Option<&str>) -> Traced {
    let entry = entry.map(|entry| format!(".{}", stackform_model::program::text::escape(entry)));
    Traced::expression(format!("${{{key}.secretLink}}{}", entry.unwrap_or_default()))
}

/// What a Control Plane secret is there for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contents {
    Secrets,
    /// A file or variables, with config in the place of any secret in them. A tag says so, by which
    /// the rest is not taken for a secret in plain text.
    Settings,
}

impl Contents {
    pub(crate) fn settings_if(is_settings: bool) -> Self {
        if is_settings { Self::Settings } else { Self::Secrets }
    }
}
