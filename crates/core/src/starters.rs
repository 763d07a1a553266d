//! Starters with questions, and the bundled ones.

pub use stackform_starters::*;

/// One of `catalog/starters`. The page fetches those instead.
#[cfg(feature = "bundled")]
#[derive(Debug)]
pub struct Bundled {
    pub name: &'static str,
    /// The text of its starter's file.
    pub file: &'static str,
    pub design: &'static str,
}

#[cfg(feature = "bundled")]
macro_rules! bundled {
    ($($name:literal),*) => {
        &[$(Bundled {
            name: $name,
            file: include_str!(concat!("../../../catalog/starters/questions/", $name, ".yaml")),
            design: include_str!(concat!("../../../catalog/starters/", $name, ".yaml")),
        }),*]
    };
}

#[cfg(feature = "bundled")]
pub const BUNDLED: &[Bundled] = bundled![
    "web-service",
    "private-api",
    "cron-job",
    "stateful-database",
    "kubernetes-service",
    "gke-production",
    "gke-gpu",
    "vmware-cluster",
    "vmware-existing-cluster"
];
