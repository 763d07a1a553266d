//! The one list of platforms.
//!
//! Each table below is a static of its own, and none refers to another. The wasm splitter follows
//! pointers, so a page that only lists the platforms loads none of their code.

use stackform_check::{Rules, explained, rules::Rule};
use stackform_export::WriteManifests;
use stackform_import::{Importer, Platforms};
use stackform_insight::Views;
pub use stackform_model::Platform;
use stackform_model::PolicyReader;

use crate::catalog::Linked;

/// Calls a macro with every platform, as `name: crate`, or as `name: crate + crate` where the
/// second has its importer.
#[macro_export]
macro_rules! with_platforms {
    ($then:ident) => {
        $crate::and_for_tests! {
            $then,
            cpln: stackform_cpln,
            kubernetes: stackform_kubernetes + stackform_kubernetes_import,
            gcp: stackform_gcp,
            aws: stackform_aws,
            azure: stackform_azure,
            utilities: stackform_utilities,
        }
    };
}

/// Adds the made-up platform in tests/platform to that list.
#[cfg(feature = "example")]
#[doc(hidden)]
#[macro_export]
macro_rules! and_for_tests {
    ($then:ident, $($list:tt)*) => { $then! { $($list)* example: stackform_example, } };
}

#[cfg(not(feature = "example"))]
#[doc(hidden)]
#[macro_export]
macro_rules! and_for_tests {
    ($then:ident, $($list:tt)*) => { $then! { $($list)* } };
}

/// Gives a catalog some code. The page fetches each of these apart.
pub type Link = fn(&mut Linked);

pub fn link_checker(catalog: &mut Linked) {
    catalog.link_checker(&stackform_check::CHECKER);
}

pub fn link_policy_reader(catalog: &mut Linked) {
    catalog.link_policy_reader(&POLICY_READER);
}

fn link_rules(catalog: &mut Linked, platform: &'static Platform, rules: &'static Rules) {
    catalog.link_table(platform, rules);
    for table in rules.shared {
        catalog.link_table(platform, *table);
    }
}

/// The importer in the last of a platform's crates.
#[doc(hidden)]
#[macro_export]
macro_rules! importer_of {
    ($platform:ident $importer:ident) => {
        &$importer::IMPORTER
    };
    ($platform:ident) => {
        &$platform::IMPORTER
    };
}

macro_rules! tables {
    ($($name:ident: $platform:ident $(+ $importer:ident)?,)*) => {
        pub const ALL: &[&Platform] = &[$(&$platform::PLATFORM),*];
        pub(crate) static LINKS: &[Link] = &[$($name::link_guides, $name::link_rules),*];
        pub(crate) static RULES: &[&Rules] = &[$(&$platform::RULES),*];
        pub(crate) static EXPLAINED: &[&[Rule]] = &[$(explained!($platform::RULES.rules)),*];
        pub(crate) static WRITE_MANIFESTS: &[Option<WriteManifests>] =
            &[$($platform::WRITE_MANIFESTS),*];
        #[cfg(feature = "bundled")]
        pub(crate) static BUNDLES: &[&[stackform_model::catalog::Bundle]] = &[$($platform::BUNDLES),*];
        /// What can be imported, and to where.
        pub static IMPORT: Platforms = Platforms(&[$(&$platform::IMPORT),*]);
        pub(crate) static IMPORTERS: &[&Importer] = &[$(importer_of!($platform $($importer)?)),*];
        /// Reads policies, with what each platform knows of its settings.
        pub static POLICY_READER: PolicyReader = PolicyReader {
            platforms: &[$((&$platform::PLATFORM, &$platform::EQUIVALENTS)),*],
            ..stackform_policy::READER
        };
        /// What each view is given.
        pub static VIEWS: &[&Views] = &[$(&$platform::VIEWS),*];

        $(pub mod $name {
            /// What editing its resources takes.
            pub fn link_guides(catalog: &mut super::Linked) {
                catalog.link_table(&$platform::PLATFORM, &$platform::GUIDES);
            }

            /// What judging them takes.
            pub fn link_rules(catalog: &mut super::Linked) {
                static RULES: super::Rules = super::Rules {
                    rules: &[stackform_check::judging!($platform::RULES.rules)],
                    ..$platform::RULES
                };
                super::link_rules(catalog, &$platform::PLATFORM, &RULES);
            }
        })*
    };
}

with_platforms!(tables);
