//! The size of a machine type, and what GKE keeps of it.

use super::machines::{GPU_MACHINES, custom_size};

const SIZES: &str = include_str!("machine_sizes.txt");

/// The GKE manual, "About GKE node sizing": the share that is reserved of each further slice, in
/// millicores and in MiB. Pools created on 1.37 or later reserve this much at most.
const CPU_SLICES: [(f64, f64); 4] =
    [(1000.0, 0.06), (1000.0, 0.01), (2000.0, 0.005), (f64::MAX, 0.0025)];
const MEMORY_SLICES: [(f64, f64); 5] =
    [(4096.0, 0.25), (4096.0, 0.2), (8192.0, 0.1), (114_688.0, 0.06), (f64::MAX, 0.02)];
const SHARED_CORE_MILLICORES: f64 = 1060.0;
const SMALL_MACHINE_MEBIBYTES: f64 = 255.0;
const EVICTION_MEBIBYTES: f64 = 100.0;

pub(crate) struct Machine {
    pub name: String,
    pub millicores: f64,
    pub mebibytes: f64,
}

pub(crate) fn find(name: &str) -> Option<Machine> {
    let (cpus, gigabytes) =
        listed(name.strip_suffix("-lssd").unwrap_or(name)).or_else(|| custom_size(name))?;
    Some(Machine {
        name: name.to_owned(),
        millicores: cpus * 1000.0,
        mebibytes: gigabytes * 1024.0,
    })
}

fn listed(name: &str) -> Option<(f64, f64)> {
    let (family, ending) = name.rsplit_once('-')?;
    let line = SIZES.lines().find_map(|line| line.strip_prefix(family)?.strip_prefix(' '))?;
    let size = line.split(' ').find_map(|entry| entry.strip_prefix(ending)?.strip_prefix(':'))?;
    let (cpus, gigabytes) = size.split_once(':').unwrap_or((ending, size));
    Some((cpus.parse().ok()?, gigabytes.parse().ok()?))
}

fn reserved(mut rest: f64, slices: &[(f64, f64)]) -> f64 {
    let share_of = |(size, share): &(f64, f64)| {
        let slice = rest.min(*size);
        rest -= slice;
        slice * share
    };
    slices.iter().map(share_of).sum()
}

impl Machine {
    pub(super) fn series(&self) -> &str {
        self.name.split('-').next().filter(|series| *series != "custom").unwrap_or("n1")
    }

    pub(super) fn is_arm(&self) -> bool {
        matches!(self.series(), "t2a" | "c4a" | "n4a" | "a4x")
    }

    /// Millicores and MiB.
    pub(super) fn allocatable(&self) -> [f64; 2] {
        let cpu = match self.name.as_str() {
            "e2-micro" | "e2-small" | "e2-medium" => SHARED_CORE_MILLICORES,
            _ => reserved(self.millicores, &CPU_SLICES),
        };
        let memory = match self.mebibytes < 1024.0 {
            true => SMALL_MACHINE_MEBIBYTES,
            false => reserved(self.mebibytes, &MEMORY_SLICES),
        };
        [self.millicores - cpu, self.mebibytes - memory - EVICTION_MEBIBYTES]
            .map(|left| left.max(0.0))
    }

    /// The model and the number that it comes with. An A machine's name ends in that number.
    pub(crate) fn built_in_gpus(&self) -> (Option<&'static str>, Option<f64>) {
        if !matches!(self.series(), "a2" | "a3" | "a4" | "a4x" | "g2" | "g4") {
            return (None, Some(0.0));
        }
        let (family, ending) = self.name.rsplit_once('-').unwrap_or_default();
        let model =
            GPU_MACHINES.iter().find(|(known, ..)| known.starts_with(family)).map(|row| row.1);
        let count = match GPU_MACHINES.iter().find(|(known, ..)| *known == self.name) {
            Some((.., count)) => Some(*count as f64),
            None if family == "g2-standard" => Some(1.0),
            None => ending.strip_suffix('g').and_then(|count| count.parse().ok()),
        };
        (model, count)
    }
}
