//! Types that can make what another type makes.

use stackform_model::{
    catalog::{Catalog, Kind, package_of, token_key},
    names::unqualified,
};

use super::{Equivalents, of_kind};

/// Whether a resource of another type could make what a resource of this kind makes.
pub(crate) fn can_make(token: &str, kind: &Kind, catalog: &Catalog) -> bool {
    let (key, own) = (token_key(token.trim()), token_key(&kind.token));
    let equivalents = of_kind(kind, catalog);
    let is_alike = stem(&key, equivalents) == stem(&own, equivalents);
    if package_of(&key) != package_of(&own) {
        let module = |key: &str| key.split([':', '/']).nth(1).map(str::to_owned);
        let platform = catalog.platform_of(&own);
        let is_same_platform = platform.is_some_and(|one| one.packages.contains(&package_of(&key)));
        return is_alike && is_same_platform && module(&key) == module(&own);
    }
    // Pulumi may well find the kind under a spelling that the catalog does not know.
    let has_variants = equivalents.kind_of_variant(unqualified(&own)).is_some();
    is_alike && (has_variants || !catalog.lists(token, false))
        || equivalents.applies_manifests(&key)
}

/// Whether one is the same kind in another API version, or a patch of it.
pub(crate) fn is_version_of(other: &Kind, kind: &Kind, catalog: &Catalog) -> bool {
    if other.package.name != kind.package.name || other.is_function || kind.is_function {
        return false;
    }
    let equivalents = of_kind(kind, catalog);
    let (theirs, own) = (other.token.to_lowercase(), kind.token.to_lowercase());
    let own_kind = equivalents.kind_of_variant(unqualified(&own));
    theirs != own
        && own_kind.is_some()
        && own_kind == equivalents.kind_of_variant(unqualified(&theirs))
}

fn stem<'k>(key: &'k str, equivalents: &dyn Equivalents) -> &'k str {
    equivalents.kind_of_variant(unqualified(key)).unwrap_or(unqualified(key))
}
