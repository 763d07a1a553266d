//! Providers' catalogs, fetched when first needed.

use leptos::{prelude::*, task::spawn_local};
use stackform_core::{
    Catalog, Design,
    platforms::{self, Code, Platform},
};

use super::schemas::{Brought, undescribed};
use crate::{
    host::{self, HostHandle},
    lazy::{Fetching, Unfetched, part},
};

/// A catalog that is not there.
#[derive(Clone, Debug, PartialEq)]
pub enum Load {
    Pending,
    Failed(String),
}

#[derive(Clone, Copy)]
pub struct Catalogs {
    pub loaded: RwSignal<Catalog>,
    /// Every provider asked for. `None` once it has arrived.
    pub(super) loads: RwSignal<Vec<(&'static str, Option<Load>)>>,
    pub brought: RwSignal<Vec<Brought>>,
    /// How many of the host's schemas are still being read.
    pub(super) arriving: RwSignal<usize>,
    pub(super) design: RwSignal<Design>,
    pub(super) host: HostHandle,
}

impl Catalogs {
    /// `design` is given each catalog as it arrives.
    pub(super) fn new(host: HostHandle, design: RwSignal<Design>) -> Self {
        Self {
            loaded: RwSignal::default(),
            loads: RwSignal::default(),
            brought: RwSignal::default(),
            arriving: RwSignal::new(0),
            design,
            host,
        }
    }

    /// What keeps a design from being checked.
    pub fn awaited_by(self, design: &Design) -> Option<Load> {
        self.awaited(&design.missing_providers()).or(self.awaited_types(&undescribed(design)))
    }

    pub fn fetch_for(self, design: &Design) {
        self.fetch_new(&design.missing_providers());
        self.fetch_types(&undescribed(design));
    }

    /// What keeps these providers from being used, a failure before a wait.
    pub fn awaited(self, providers: &[&str]) -> Option<Load> {
        let loads = self.loads.read();
        let asked = |provider: &&str| loads.iter().find(|(name, _)| name == provider);
        let states = providers.iter().map(asked);
        let states =
            states.filter_map(|load| load.map_or(Some(Load::Pending), |load| load.1.clone()));
        states.min_by_key(|load| *load == Load::Pending)
    }

    /// Fetches those that were never asked for. One that failed waits for `retry`.
    pub fn fetch_new(self, providers: &[&'static str]) {
        for &provider in providers {
            if !self.loads.read_untracked().iter().any(|(name, _)| *name == provider) {
                self.fetch(provider);
            }
        }
    }

    pub fn retry(self) {
        self.retry_types();
        for (provider, load) in self.loads.get_untracked() {
            if matches!(load, Some(Load::Failed(_))) {
                self.fetch(provider);
            }
        }
    }

    fn fetch(self, provider: &'static str) {
        self.note(provider, Some(Load::Pending));
        let host = self.host.get_value();
        // Starts the download, so that it runs beside the bundle's.
        spawn_local(async move { _ = code_of(provider).await });
        spawn_local(async move {
            let json =
                host::text(host.fetch_asset(&format!("catalog/{provider}/bundle.json")).await);
            let code = code_of(provider).await.ok();
            // The element may have been removed meanwhile.
            let Some(mut catalog) = self.loaded.try_get_untracked() else { return };
            let added = json.and_then(|json| {
                catalog.link(code.ok_or("its rules did not load")?);
                match self.is_brought(provider) {
                    true => Ok(()),
                    false => catalog.add_shapes(&json).map_err(|error| error.to_string()),
                }
            });
            match added {
                Ok(()) => {
                    self.install(catalog);
                    self.note(provider, None);
                }
                Err(reason) => {
                    let message = format!("The {provider} catalog could not be loaded: {reason}.");
                    host.failed(&message);
                    self.note(provider, Some(Load::Failed(message)));
                }
            }
        });
    }

    pub(super) fn install(self, catalog: Catalog) {
        self.design.update(|design| *design = design.with_catalog(&catalog));
        self.loaded.set(catalog);
    }

    fn note(self, provider: &'static str, load: Option<Load>) {
        let mut loads = self.loads.write();
        loads.retain(|(name, _)| *name != provider);
        loads.push((provider, load));
    }
}

/// Gives each platform's code a file of its own.
macro_rules! fetchers {
    ($($name:ident: $platform:ident,)*) => {
        fn code_of(package: &str) -> Fetching<&'static Code> {
            let owns = |platform: &&&Platform| platform.packages.contains(&package);
            match platforms::ALL.iter().find(owns).map(|platform| platform.name) {
                $(Some(stringify!($name)) => part!($name, &'static Code, &platforms::$name::CODE),)*
                _ => Box::pin(async { Err(Unfetched) }),
            }
        }
    };
}

stackform_core::with_platforms!(fetchers);
