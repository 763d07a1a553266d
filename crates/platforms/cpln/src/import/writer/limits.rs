//! The names, ports and paths that Control Plane takes.

use stackform_model::{Catalog, casing::slug, catalog::Hint, names::TakenNames};

use crate::{
    link::{self, WORKLOAD},
    rules::{env, volumes},
};

/// A workload's limit is 49, and this leaves room for a number. It suits every other kind too.
const LONGEST_NAME: usize = 45;

/// The names of one kind of object, or of one workload's containers.
#[derive(Default)]
pub(super) struct Names(TakenNames);

impl Names {
    pub(super) fn is_valid(name: &str) -> bool {
        Self::default().claim(name) == name
    }

    /// A name that Control Plane takes and that is not in use: `wanted` itself if possible.
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        let is_usable = link::is_name(wanted) && wanted.len() <= LONGEST_NAME + 4;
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
pub(super) fn port_fault(catalog: &Catalog, port: i64) -> Option<String> {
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
pub(super) fn variable_fault(name: &str) -> Option<&'static str> {
    let reserved = || env::is_reserved(name).then_some("Control Plane keeps this name for itself.");
    env::name_fault(name).or_else(reserved)
}

/// Why nothing can be mounted at `path` in a container that has `others`, if nothing can.
pub(super) fn mount_fault(path: &str, others: &[String]) -> Option<&'static str> {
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
