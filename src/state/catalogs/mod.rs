//! Providers' catalogs, fetched when first needed.

mod code;
mod schemas;
mod store;

use stackform_core::{Catalog, Design, Policy, catalog::package_of};
use stackform_ui::{prelude::*, task::spawn_local};
use web_sys::Blob;

pub use self::store::Load;
use self::{code::Judges, schemas::Schemas, store::Store};
use crate::{
    host::{self, HostHandle},
    job::Job,
    linking::{Code, fetch_all, platform_of},
    state::document::OpenDocument,
};

#[derive(Clone, Copy)]
pub struct Catalogs {
    pub loaded: RwSignal<Catalog>,
    pub schemas: Schemas,
    pub judges: Judges,
    /// Every bundle and piece asked for. `None` once it has arrived.
    loads: RwSignal<Vec<(String, Option<Load>)>>,
}

impl Catalogs {
    /// `document` is given each catalog as it arrives.
    pub(super) fn new(host: HostHandle, document: OpenDocument) -> Self {
        let loaded = RwSignal::new(document.base().catalog().into());
        let store = Store { catalog: loaded, document };
        let (schemas, judges) = (Schemas::new(host, store), Judges::new(host, store));
        Self { loaded, schemas, judges, loads: RwSignal::default() }
    }

    /// What keeps a design from being checked.
    pub fn awaited_by(self, design: &Design) -> Option<Load> {
        self.shapes_awaited_by(design).or_else(|| self.judges.awaited_by(design))
    }

    /// What keeps its form from being drawn.
    pub fn shapes_awaited_by(self, design: &Design) -> Option<Load> {
        self.awaited(&design.missing_providers()).or(self.schemas.awaited(&undescribed(design)))
    }

    pub fn fetch_for(self, design: &Design) {
        self.fetch_new(&design.missing_providers());
        self.schemas.fetch(&undescribed(design));
    }

    /// Fetches the checker and the rules that the open design lacks.
    pub async fn fetch_judges(self) -> Result<(), String> {
        self.judges.fetch().await?;
        // A policy that can now be read names its providers.
        self.schemas.store.design().inspect(|design| self.fetch_for(design));
        Ok(())
    }

    /// What keeps these providers from being used, a failure before a wait.
    pub fn awaited(self, providers: &[impl AsRef<str>]) -> Option<Load> {
        let loads = self.loads.read();
        let states = providers.iter().map(|it| loads.iter().find(|(name, _)| name == it.as_ref()));
        let states =
            states.filter_map(|load| load.map_or(Some(Load::Pending), |load| load.1.clone()));
        states.min_by_key(|load| *load == Load::Pending)
    }

    /// Fetches those that were never asked for. One that failed waits for `retry`.
    pub fn fetch_new(self, providers: &[impl AsRef<str>]) {
        for provider in providers.iter().map(AsRef::as_ref) {
            if !self.loads.read_untracked().iter().any(|(name, _)| *name == provider) {
                self.fetch(provider);
            }
        }
    }

    pub fn retry(self) {
        self.schemas.retry();
        self.judges.retry();
        for (provider, load) in self.loads.get_untracked() {
            if matches!(load, Some(Load::Failed(_))) {
                self.fetch(&provider);
            }
        }
    }

    /// Has a type's shape there, for one that is wanted at once.
    pub async fn describe(self, token: &str) -> Result<(), String> {
        if self.schemas.has(package_of(token)) {
            return self.schemas.describe(token).await;
        }
        let lacking = self.loaded.read_untracked().lacking([token]);
        for name in lacking {
            self.note(&name, Some(Load::Pending));
            self.load(name).await?;
        }
        Ok(())
    }

    /// Waits for the engine, then puts the schema to use. Returns the name of its package.
    pub async fn take_schema(self, reading: Job) -> Result<String, String> {
        let name = self.schemas.take(reading).await?;
        // The design may have changed meanwhile.
        self.schemas.store.design().inspect(|design| self.fetch_for(design));
        Ok(name)
    }

    /// Adds the host's schema. No verdict is given until it is there.
    pub fn add_schema(self, file: &Blob) -> impl Future<Output = Result<String, String>> + use<> {
        let reading = self.schemas.read(file, None);
        *self.schemas.arriving.write() += 1;
        async move {
            let added = self.take_schema(reading).await;
            self.schemas.arriving.update(|count| *count -= 1);
            added
        }
    }

    /// The provider's bundle, if it has one, comes back in the schema's place.
    pub fn remove_schema(self, name: &str) {
        if !self.schemas.has(name) {
            return;
        }
        self.loads.write().retain(|(loaded, _)| owner(loaded) != name);
        self.schemas.remove(name);
        self.schemas.store.design().inspect(|design| self.fetch_for(design));
    }

    fn fetch(self, name: &str) {
        self.note(name, Some(Load::Pending));
        let name = name.to_owned();
        spawn_local(async move { _ = self.load(name).await });
    }

    /// `name` is a package's, or that and a piece's.
    async fn load(self, name: String) -> Result<(), String> {
        let (host, package) = (self.schemas.host.get_value(), owner(&name));
        let platform = platform_of(package);
        let guides = fetch_all(Vec::from_iter(platform.map(Code::Guides)));
        let json = host::text(host.fetch_asset(&format!("catalog/{name}/bundle.json")).await);
        let guides = guides.await.ok();
        // The element may have been removed meanwhile.
        let Some(mut catalog) = self.loaded.try_get_untracked() else { return Ok(()) };
        let added = json.and_then(|json| {
            guides.ok_or("its code did not load")?.iter().for_each(|link| link(&mut catalog));
            match self.schemas.has(package) {
                true => Ok(()),
                false => catalog.add_shapes(&json).map_err(|error| error.to_string()),
            }
        });
        if let Err(reason) = added {
            let message = format!("The {package} catalog could not be loaded: {reason}.");
            host.failed(&message);
            self.note(&name, Some(Load::Failed(message.clone())));
            return Err(message);
        }
        platform.inspect(|platform| self.judges.expect(platform));
        self.schemas.store.install(catalog);
        // A bundle names its pieces.
        self.schemas.store.design().inspect(|design| self.fetch_for(design));
        self.note(&name, None);
        Ok(())
    }

    fn note(self, name: &str, load: Option<Load>) {
        let mut loads = self.loads.write();
        loads.retain(|(other, _)| other != name);
        loads.push((name.to_owned(), load));
    }
}

/// The package of a bundle or a piece.
fn owner(name: &str) -> &str {
    name.split('/').next().unwrap_or(name)
}

/// The types and functions that a design uses and its catalog does not describe, and those that
/// its policy names.
fn undescribed(design: &Design) -> Vec<&str> {
    let without_kind = design.program().declarations().iter().filter(|one| one.kind.is_none());
    without_kind
        .filter_map(|one| one.token.as_deref())
        .chain(design.policy().into_iter().flat_map(Policy::tokens))
        .collect()
}
