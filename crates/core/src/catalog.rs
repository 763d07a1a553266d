//! What is known about providers, for a program that has the checker and every platform.

use std::ops::{Deref, DerefMut};

pub use stackform_model::catalog::*;

use crate::platforms;

/// The model's catalog, with the checker and the policy reader linked and the platforms listed.
/// Clones share the schemas.
#[derive(Clone, Debug)]
pub struct Catalog(stackform_model::Catalog);

impl Default for Catalog {
    fn default() -> Self {
        let mut catalog = Self::without_code();
        platforms::link_checker(&mut catalog);
        platforms::link_policy_reader(&mut catalog);
        catalog
    }
}

impl Catalog {
    /// For a caller that fetches each [`Link`](platforms::Link) apart, and adds bundles by `add_shapes`.
    pub fn without_code() -> Self {
        Self(stackform_model::Catalog::of_platforms(platforms::ALL))
    }

    /// Adds a bundle or a [`Digest`]'s schema, in place of any earlier one of that package, and
    /// links every platform's code.
    pub fn add_schema(&mut self, json: &str) -> Result<(), SchemaError> {
        self.add_shapes(json)?;
        self.link_all();
        Ok(())
    }

    fn link_all(&mut self) {
        for link in platforms::LINKS {
            link(self);
        }
    }
}

#[cfg(feature = "bundled")]
mod bundled {
    use std::sync::LazyLock;

    use super::{Bundle, Catalog, SchemaError};
    use crate::platforms;

    fn bundles() -> impl Iterator<Item = (&'static str, Bundle)> {
        super::bundled_packages()
            .into_iter()
            .zip(platforms::BUNDLES.iter().copied().flatten().copied())
    }

    impl Catalog {
        /// Every bundled provider. Each is read once, when it is first asked for.
        pub fn bundled() -> Self {
            static ALL: LazyLock<Catalog> = LazyLock::new(|| {
                let mut catalog = Catalog::default();
                bundles().for_each(|(package, bundle)| catalog.add_bundle(package, bundle));
                catalog.link_all();
                catalog
            });
            ALL.clone()
        }

        /// The named ones among the bundled providers.
        pub fn bundled_for(packages: &[&str]) -> Self {
            let mut catalog = Self::bundled();
            let others = bundles().filter(|(package, _)| !packages.contains(package));
            others.for_each(|(package, _)| catalog.remove(package));
            catalog
        }

        /// Adds a schema file that a user brings. One of a bundled provider keeps the bundle's hints.
        pub fn add_schema_file(&mut self, file: &[u8]) -> Result<(), SchemaError> {
            let mut digest = super::read_schema(file, &mut |_| {})?;
            if let Some((_, bundle)) = bundles().find(|(package, _)| *package == digest.name()) {
                digest.keep_hints_of(bundle.json);
            }
            self.add_schema(&digest.whole())
        }
    }
}

/// Reads a file that a user brings: a Pulumi package schema, or definitions of custom resources.
pub fn read_schema(file: &[u8], progress: &mut dyn FnMut(f64)) -> Result<Digest, SchemaError> {
    match stackform_kubernetes::custom::schema_in(file) {
        Some(schema) => Digest::read(schema.as_bytes(), progress),
        None => Digest::read(file, progress),
    }
}

/// The packages that have a bundle.
pub fn bundled_packages() -> Vec<&'static str> {
    platforms::ALL.iter().flat_map(|platform| platform.packages).copied().collect()
}

/// What a design's `catalog()` gives, and a `&Catalog` turns into.
pub type Linked = stackform_model::Catalog;

impl From<&Linked> for Catalog {
    fn from(catalog: &Linked) -> Self {
        Self(catalog.clone())
    }
}

impl Deref for Catalog {
    type Target = Linked;

    fn deref(&self) -> &Linked {
        &self.0
    }
}

impl DerefMut for Catalog {
    fn deref_mut(&mut self) -> &mut Linked {
        &mut self.0
    }
}
