//! The code that is linked to a catalog. A table's type belongs to the layer that uses it, so the
//! model holds a platform's rules without knowing what a rule is.

use std::any::Any;

use super::{Catalog, package_of};
use crate::{Checker, Platform, PolicyReader};

#[derive(Clone, Copy, Debug)]
pub(super) struct Linked {
    platform: &'static Platform,
    table: &'static (dyn Any + Send + Sync),
}

impl Catalog {
    /// Knows of these platforms, and has none of their schemas or code yet.
    pub fn of_platforms(platforms: &'static [&'static Platform]) -> Self {
        Self { platforms, ..Self::default() }
    }

    pub fn platforms(&self) -> &'static [&'static Platform] {
        self.platforms
    }

    /// `token` is a type's, or a package's name.
    pub fn platform_of(&self, token: &str) -> Option<&'static Platform> {
        let package = package_of(token);
        self.platforms.iter().copied().find(|platform| platform.packages.contains(&package))
    }

    /// The packages that have a bundle.
    pub fn bundled_packages(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.platforms.iter().flat_map(|platform| platform.packages).copied()
    }

    /// Without a checker, a design can be drawn and edited, and has no verdict.
    pub fn link_checker(&mut self, checker: &'static Checker) {
        self.checker = Some(checker);
    }

    /// Without a reader, a policy locks every field and lets no design pass.
    pub fn link_policy_reader(&mut self, reader: &'static PolicyReader) {
        self.policy_reader = Some(reader);
    }

    /// Whether a reader is linked. It takes the checker too for a policy to be read.
    pub fn reads_policies(&self) -> bool {
        self.policy_reader.is_some()
    }

    /// `None` while there is no checker, without which nothing would judge by what it reads.
    pub fn policy_reader(&self) -> Option<&'static PolicyReader> {
        self.checker.and(self.policy_reader)
    }

    /// A text without the secrets that show in it. With no checker to tell, it is all hidden.
    pub fn masked(&self, text: &str) -> String {
        self.checker.map_or_else(|| "…".to_owned(), |checker| (checker.mask)(text))
    }

    pub(crate) fn checker(&self) -> Option<&'static Checker> {
        self.checker
    }

    /// Takes the place of the platform's earlier table of this type.
    pub fn link_table(
        &mut self,
        platform: &'static Platform,
        table: &'static (dyn Any + Send + Sync),
    ) {
        let is_replaced = |linked: &Linked| {
            linked.platform.name == platform.name && (*linked.table).type_id() == (*table).type_id()
        };
        let others = self.tables.iter().copied().filter(|linked| !is_replaced(linked));
        self.tables = others.chain([Linked { platform, table }]).collect();
    }

    /// Each linked platform's table of one type.
    pub fn tables<T: Any>(&self) -> impl Iterator<Item = &'static T> + use<'_, T> {
        self.tables.iter().filter_map(|linked| linked.table.downcast_ref())
    }

    /// `token` is a type's, or a package's name.
    pub fn table_for<T: Any>(&self, token: &str) -> Option<&'static T> {
        self.linked_for(package_of(token)).find_map(|linked| linked.table.downcast_ref())
    }

    pub(crate) fn is_linked(&self, package: &str) -> bool {
        self.linked_for(package).next().is_some()
    }

    fn linked_for(&self, package: &str) -> impl Iterator<Item = &Linked> {
        self.tables.iter().filter(move |linked| linked.platform.packages.contains(&package))
    }
}
