//! Types that can make what another type makes.

use crate::catalog::{Catalog, Kind, package_of, token_key};

/// Types that apply manifests, and so can make any other type of their package.
const APPLIERS: [&str; 7] = [
    "kubernetes:yaml",
    "kubernetes:helm.sh",
    "kubernetes:kustomize",
    "kubernetes:apiextensions.k8s.io:customresource",
    "kubernetes:apiextensions:customresource",
    "cpln:helmrelease",
    "cpln:catalogtemplate",
];

/// Whether a resource of another type could make what a resource of this kind makes.
pub(crate) fn can_make(token: &str, kind: &Kind, catalog: &Catalog) -> bool {
    let (key, own) = (token_key(token.trim()), token_key(&kind.token));
    let is_alike = stem(&key) == stem(&own);
    if package_of(&key) != package_of(&own) {
        let module = |key: &str| key.split([':', '/']).nth(1).map(str::to_owned);
        let is_google = |key: &str| matches!(package_of(key), "gcp" | "google-native");
        return is_alike && is_google(&key) && is_google(&own) && module(&key) == module(&own);
    }
    // Pulumi may well find the kind under a spelling that the catalog does not know.
    is_alike && (package_of(&own) == "kubernetes" || !catalog.lists(token, false))
        || APPLIERS.iter().any(|applier| key.starts_with(applier))
}

/// Whether one is a Kubernetes kind in another API version, or a patch of it.
pub(crate) fn is_version_of(other: &Kind, kind: &Kind) -> bool {
    [other, kind].iter().all(|one| one.package.name == "kubernetes" && !one.is_function)
        && other.token != kind.token
        && stem(&other.token.to_lowercase()) == stem(&kind.token.to_lowercase())
}

fn stem(key: &str) -> &str {
    let name = key.rsplit(':').next().unwrap_or(key);
    let of_kubernetes = name.strip_suffix("patch").or(name.strip_suffix("list"));
    of_kubernetes.filter(|_| key.starts_with("kubernetes:")).unwrap_or(name)
}
