use super::{Depth, Suite};
use crate::catalog::{self, Source};

pub(super) const AGAINST_SDKS: Suite = Suite {
    name: "catalog",
    summary: "The committed bundles against the providers' SDKs",
    depth: Depth::Full,
    run: |_, _| catalog::check(Source::Sdk),
};
