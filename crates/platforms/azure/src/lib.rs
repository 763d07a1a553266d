//! Microsoft Azure: types alone, with no rules or views of their own.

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
    name: "azure",
    label: "Azure",
    packages: &["azure-native", "azure", "azuread"],
    provider_settings: &[ProviderSetting { key: "location", need: Need::Without("location") }],
    ..Platform::PLAIN
};

pub static BUNDLES: &[Bundle] = &[bundle!("azure-native"), bundle!("azure"), bundle!("azuread")];

pub static GUIDES: Guides = Guides::NONE;

pub static RULES: Rules = Rules::NONE;

pub static EQUIVALENTS: &dyn Equivalents = &NoEquivalents;

pub static VIEWS: Views = Views::none(&PLATFORM);

pub static IMPORT: Support = Support::none(&PLATFORM);

pub static IMPORTER: Importer = Importer::none(&IMPORT);

pub const WRITE_MANIFESTS: Option<WriteManifests> = None;
