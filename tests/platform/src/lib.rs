//! Example Cloud, a made-up platform with one type. docs/platforms.md walks through it.

mod import;
mod rules;
mod views;

use stackform_check::Rules;
use stackform_export::WriteManifests;
use stackform_import::{Importer, Support};
use stackform_insight::Views;
use stackform_model::{Guides, Platform, Topic, bundle, catalog::Bundle};
use stackform_policy::equivalents::{Equivalents, NoEquivalents};

const SERVICE: &str = "example:Service";

pub static PLATFORM: Platform = Platform {
    name: "example",
    label: "Example Cloud",
    packages: &["example"],
    topics: &[
        (Topic::Reach, &[SERVICE]),
        (Topic::Probes, &[SERVICE]),
        (Topic::Capacity, &[SERVICE]),
    ],
    ..Platform::PLAIN
};

pub static BUNDLES: &[Bundle] = &[bundle!("example")];

pub static GUIDES: Guides = Guides::NONE;

pub static RULES: Rules = Rules { rules: &[rules::RULES], ..Rules::NONE };

pub static EQUIVALENTS: &dyn Equivalents = &NoEquivalents;

pub static VIEWS: Views = Views {
    reach: views::reach,
    reachable: &["a service"],
    probes: views::probes,
    workloads: views::workloads,
    ..Views::none(&PLATFORM)
};

pub static IMPORT: Support = Support { workload_type: Some(SERVICE), ..Support::none(&PLATFORM) };

pub static IMPORTER: Importer = Importer { write: Some(import::write), ..Importer::none(&IMPORT) };

pub const WRITE_MANIFESTS: Option<WriteManifests> = None;
