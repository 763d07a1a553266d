//! Amazon Web Services: types alone, with no rules or views of their own.

use stackform_check::Rules;
use stackform_export::WriteManifests;
use stackform_import::{Importer, Support};
use stackform_insight::Views;
use stackform_model::{
    Guides, Platform, bundle,
    catalog::Bundle,
    platform::{Need, ProviderSetting},
};
use stackform_policy::equivalents::{Equivalents, NoEquivalents};

pub static PLATFORM: Platform = Platform {
    name: "aws",
    label: "AWS",
    packages: &["aws", "awsx", "eks"],
    acronyms: &["aws", "ebs", "ecr", "ecs", "efs", "eks", "rds"],
    provider_settings: &[ProviderSetting { key: "region", need: Need::Always }],
    ..Platform::PLAIN
};

pub static BUNDLES: &[Bundle] = &[bundle!("aws"), bundle!("awsx"), bundle!("eks")];

pub static GUIDES: Guides = Guides::NONE;

pub static RULES: Rules = Rules::NONE;

pub static EQUIVALENTS: &dyn Equivalents = &NoEquivalents;

pub static VIEWS: Views = Views::none(&PLATFORM);

pub static IMPORT: Support = Support::none(&PLATFORM);

pub static IMPORTER: Importer = Importer::none(&IMPORT);

pub const WRITE_MANIFESTS: Option<WriteManifests> = None;
