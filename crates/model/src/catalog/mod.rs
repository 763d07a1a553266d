//! What is known about providers: their schemas, with our overlays merged in.

mod digest;
mod from_value;
mod listing;
mod load;
mod overlay;
mod pattern;
mod schema;
mod sections;
mod sniff;
mod summary;
mod tables;
mod token;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::{Arc, OnceLock},
};

use self::listing::Schema;
use crate::{Checker, Platform, json::Json};

pub use digest::Digest;
pub use listing::Listed;
pub use overlay::*;
pub use pattern::Pattern;
pub use schema::*;
pub use sniff::is_schema;
pub use summary::summary;
pub use token::key as token_key;
pub use token::package_of;
pub use token::shortest;

pub const MAX_SCHEMA_BYTES: usize = 128 << 20;

/// The schemas that have been loaded, and the code that has been linked. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    schemas: Arc<BTreeMap<String, Arc<Shelf>>>,
    /// Every platform of this build, linked or not.
    platforms: &'static [&'static Platform],
    checker: Option<&'static Checker>,
    policy_reader: Option<&'static crate::PolicyReader>,
    tables: Arc<[tables::Linked]>,
}

/// A package's texts, for a program that has them built in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bundle {
    pub json: &'static str,
    /// A line for each piece: its name, a tab and its schema.
    pub pieces: &'static str,
}

/// The `Bundle` of a package in the calling crate's `catalog` folder.
#[macro_export]
macro_rules! bundle {
    ($package:literal) => {
        $crate::catalog::Bundle {
            json: include_str!(concat!("../catalog/", $package, "/bundle.json")),
            pieces: include_str!(concat!("../catalog/", $package, "/pieces.tsv")),
        }
    };
}

/// One package. A built-in one is read when it is first asked for.
#[derive(Debug)]
struct Shelf {
    bundle: Bundle,
    schema: OnceLock<Option<Schema>>,
}

/// Why a text could not be loaded as a package schema.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaError(String);

/// What the catalog knows of a token.
#[derive(Clone, Debug)]
pub enum Found {
    Kind(Arc<Kind>),
    /// The type may well exist, but no loaded schema describes it.
    Undescribed,
    /// Its package is loaded and has no such type.
    Missing {
        closest: Option<String>,
    },
}

impl Catalog {
    /// Adds a bundle or a [`Digest`]'s schema, in place of any earlier one of that package; or a
    /// piece, to its bundle. It links no code: a bundled provider is missing until its tables are
    /// linked too.
    pub fn add_shapes(&mut self, json: &str) -> Result<(), SchemaError> {
        if json.len() > MAX_SCHEMA_BYTES {
            return Err(SchemaError::too_big());
        }
        let spec = load::Spec::parse(json.trim_start_matches('\u{feff}')).map_err(SchemaError)?;
        let name = spec.package_name().to_owned();
        if spec.piece().is_some() {
            // A schema that the user has loaded meanwhile has no pieces.
            self.schema(&name).inspect(|schema| schema.add_piece(spec));
            // What was read with the catalog as it was must be read again.
            self.schemas = Arc::new((*self.schemas).clone());
            return Ok(());
        }
        let shelf = Shelf {
            bundle: Bundle::default(),
            schema: Some(spec.into_schema().and_then(Schema::read_all).map_err(SchemaError)?)
                .into(),
        };
        Arc::make_mut(&mut self.schemas).insert(name, Arc::new(shelf));
        Ok(())
    }

    /// Nothing of it is read until a design uses it.
    pub fn add_bundle(&mut self, package: &str, bundle: Bundle) {
        let shelf = Shelf { bundle, schema: OnceLock::new() };
        Arc::make_mut(&mut self.schemas).insert(package.to_owned(), Arc::new(shelf));
    }

    pub fn has(&self, package: &str) -> bool {
        self.schemas.contains_key(package)
    }

    pub fn remove(&mut self, package: &str) {
        Arc::make_mut(&mut self.schemas).remove(package);
    }

    pub fn packages(&self) -> impl Iterator<Item = &str> {
        self.schemas.keys().map(String::as_str)
    }

    pub fn package(&self, name: &str) -> Option<&Package> {
        Some(self.schema(name)?.package()?)
    }

    /// Those that a user has loaded. None of the others is read for this.
    pub fn brought(&self) -> impl Iterator<Item = &Package> {
        let loaded = self.schemas.values().filter_map(|shelf| shelf.schema.get()?.as_ref());
        loaded.filter_map(Schema::package).map(Arc::as_ref).filter(|package| package.is_brought)
    }

    /// The bundles and pieces that these types need and the catalog lacks, each by its folder under
    /// the site's `catalog`. A piece is named only once its bundle is there.
    pub fn lacking<'t>(&self, tokens: impl IntoIterator<Item = &'t str>) -> Vec<String> {
        let lacks = |package: &str| {
            self.platform_of(package).is_some() && !(self.has(package) && self.is_linked(package))
        };
        let mut lacking = BTreeSet::new();
        for token in tokens.into_iter().collect::<stackform_yaml::IndexSet<_>>() {
            let package = package_of(token);
            if lacks(package) {
                lacking.insert(package.to_owned());
                continue;
            }
            let others = self.package(package).into_iter().flat_map(|own| &own.uses);
            lacking.extend(others.filter(|other| lacks(other)).cloned());
            let is_built_in =
                self.schemas.get(package).is_some_and(|it| !it.bundle.pieces.is_empty());
            let pieces = [false, true]
                .into_iter()
                .filter(|_| !is_built_in)
                .filter_map(|is_function| self.listed(token, is_function)?.unread_piece());
            lacking.extend(pieces.map(|piece| format!("{package}/{piece}")));
        }
        lacking.into_iter().collect()
    }

    /// A package's resource types or functions.
    pub fn tokens(
        &self,
        package: &str,
        is_function: bool,
    ) -> impl Iterator<Item = &Listed> + use<'_> {
        self.schema(package).into_iter().flat_map(move |schema| schema.listed(is_function))
    }

    /// Whether the token's schema has its name, but not its shape.
    pub fn only_names(&self, token: &str) -> bool {
        let mut listed = [false, true].into_iter().filter_map(|it| self.listed(token, it));
        listed.any(|listed| !listed.has_shape())
    }

    /// Whether its shape is kept apart from its bundle, and so has no overlay.
    pub fn is_in_piece(&self, token: &str, is_function: bool) -> bool {
        self.listed(token, is_function).is_some_and(|it| it.has_shape() && it.kind().is_none())
    }

    /// Every resource type, provider and function that is described, but for those in pieces.
    pub fn kinds(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.packages().flat_map(|package| self.kinds_of(package))
    }

    pub fn kinds_of(&self, package: &str) -> &[Arc<Kind>] {
        self.schema(package).map_or(&[], |schema| schema.kinds())
    }

    pub fn resource(&self, token: &str) -> Option<Arc<Kind>> {
        self.described(token, false).cloned()
    }

    pub fn function(&self, token: &str) -> Option<Arc<Kind>> {
        self.described(token, true).cloned()
    }

    pub fn find(&self, token: &str, is_function: bool) -> Found {
        let Some(schema) = self.schema_of(token) else { return Found::Undescribed };
        match self.described(token, is_function) {
            Some(kind) => Found::Kind(kind.clone()),
            None if self.lists(token, is_function) || package_of(token) == "pulumi" => {
                Found::Undescribed
            }
            None => Found::Missing { closest: schema.closest(token, is_function) },
        }
    }

    /// Whether the package has this resource type, described or not.
    pub fn lists_resource(&self, token: &str) -> bool {
        self.lists(token, false)
    }

    pub fn lists(&self, token: &str, is_function: bool) -> bool {
        self.listed(token, is_function).is_some()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.schemas, &other.schemas)
            && self.tables.len() == other.tables.len()
            && self.checker.is_some() == other.checker.is_some()
            && self.reads_policies() == other.reads_policies()
    }

    pub(crate) fn described(&self, token: &str, is_function: bool) -> Option<&Arc<Kind>> {
        let built_in = self.schemas.get(package_of(token)).map_or("", |it| it.bundle.pieces);
        self.schema_of(token)?.described(token, is_function, built_in)
    }

    fn listed(&self, token: &str, is_function: bool) -> Option<&Listed> {
        self.schema_of(token)?.get(token, is_function)
    }

    fn schema_of(&self, token: &str) -> Option<&Schema> {
        match package_of(token) {
            "pulumi" => Some(pulumi()),
            package => self.schema(package),
        }
    }

    fn schema(&self, package: &str) -> Option<&Schema> {
        let shelf = self.schemas.get(package)?;
        let read =
            || load::Spec::built_in(shelf.bundle.json).and_then(load::Spec::into_schema).ok();
        shelf.schema.get_or_init(read).as_ref()
    }
}

impl Package {
    /// The named types of a package schema that is no part of a catalog.
    pub fn of_schema(json: &str) -> Option<Arc<Self>> {
        load::Spec::parse(json).ok()?.into_schema().ok()?.package().cloned()
    }
}

/// A part of a document that Pulumi YAML itself defines, such as `Options`.
pub fn language_part(name: &str) -> Shape<'static> {
    let package = pulumi().package().map(Arc::as_ref);
    let object = |package: &'static Package| {
        let is_named = |token: &str| token.strip_prefix("pulumi:yaml:") == Some(name);
        Some(Shape::Object(package, package.object(package.object_tokens().position(is_named)?)?))
    };
    package.and_then(object).unwrap_or_default()
}

fn pulumi() -> &'static Schema {
    static SCHEMA: OnceLock<Schema> = OnceLock::new();
    SCHEMA.get_or_init(|| {
        let json = Json(include_str!("pulumi.yaml").parse().unwrap_or_default()).to_text();
        load::Spec::parse(&json).and_then(load::Spec::into_schema).unwrap_or_default()
    })
}

impl SchemaError {
    fn too_big() -> Self {
        Self("it is over the limit of 128 MiB".to_owned())
    }
}

impl fmt::Display for SchemaError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "This cannot be read as a Pulumi package schema: {}.", self.0)
    }
}

impl std::error::Error for SchemaError {}
