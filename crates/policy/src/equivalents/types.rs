//! Types that can make what another type makes.

use stackform_model::{
    catalog::{Catalog, Kind, package_of, token_key},
    names::unqualified,
};

use super::{Equivalents, of_kind, of_type};

/// Whether a resource of the type `token` could make what one of the type `made` makes.
pub(crate) fn can_make(token: &str, made: &str, catalog: &Catalog) -> bool {
    let (key, own) = (token_key(token.trim()), token_key(made));
    let equivalents = of_type(made, catalog);
    let is_alike = stem(&key, equivalents) == stem(&own, equivalents);
    if package_of(&key) != package_of(&own) {
        let module = |key: &str| key.split([':', '/']).nth(1).map(str::to_owned);
        let platform = catalog.platform_of(&own);
        let is_same_platform = platform.is_some_and(|one| one.packages.contains(&package_of(&key)));
        return is_alike && is_same_platform && module(&key) == module(&own);
    }
    // Pulumi may well find the kind under a spelling that the catalog does not know.
    is_alike && (has_variants(&own, catalog) || !catalog.lists(token, false))
        || equivalents.applies_manifests(&key)
}

/// Every listed type that `can_make` holds for.
pub(crate) fn made_by<'c>(token: &'c str, catalog: &'c Catalog) -> impl Iterator<Item = &'c str> {
    let key = token_key(token.trim());
    let equivalents = of_type(&key, catalog);
    let own = catalog.packages().find(|package| *package == package_of(&key));
    let packages = match catalog.platform_of(&key) {
        Some(platform) => platform.packages.to_vec(),
        None => Vec::from_iter(own),
    };
    // This spares the full test for nearly all of a package's thousands of types.
    let start =
        if equivalents.applies_manifests(&key) { "" } else { stem(&key, equivalents) }.to_owned();
    let is_near = move |made: &&str| {
        unqualified(made).get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(&start))
    };
    let listed = packages.into_iter().flat_map(|package| catalog.tokens(package, false));
    let tokens = listed.map(|listed| listed.token.as_str());
    tokens.filter(is_near).filter(|made| can_make(token, made, catalog))
}

/// Whether its package has kinds in several versions.
pub(crate) fn has_variants(token: &str, catalog: &Catalog) -> bool {
    of_type(token, catalog).kind_of_variant(unqualified(&token.to_lowercase())).is_some()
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
