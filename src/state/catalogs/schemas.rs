//! Schemas that the user or the host brings. The engine holds each whole; of a big one, this side
//! has the names of all types, and the shapes of those that were asked for.

use stackform_core::catalog::package_of;
use stackform_ui::{prelude::*, task::spawn_local};
use web_sys::Blob;

use super::store::{Load, Store};
use crate::{host::HostHandle, job::Job};

#[derive(Clone, PartialEq)]
pub struct Brought {
    pub name: String,
    asked: Vec<String>,
    failure: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Schemas {
    pub brought: RwSignal<Vec<Brought>>,
    /// How many of the host's schemas are still being read.
    pub(super) arriving: RwSignal<usize>,
    pub(super) store: Store,
    pub(super) host: HostHandle,
}

impl Schemas {
    pub(super) fn new(host: HostHandle, store: Store) -> Self {
        Self { brought: RwSignal::default(), arriving: RwSignal::new(0), store, host }
    }

    /// Has the engine read a schema file. Pass the job on to `Catalogs::take_schema`.
    pub fn read(self, file: &Blob, progress: Option<RwSignal<Option<f64>>>) -> Job {
        Job::add_schema(&self.host.read_value(), file, progress)
    }

    /// Waits for the engine, then puts the schema to use. Returns the name of its package.
    pub(super) async fn take(self, reading: Job) -> Result<String, String> {
        let name = reading.added_schema().await?.name();
        let design = self.store.design().ok_or(GONE)?;
        let used = design.program().declarations().iter().filter_map(|one| one.token.as_deref());
        let mut asked: Vec<_> =
            used.filter(|token| package_of(token) == name).map(str::to_owned).collect();
        self.brought.update(|brought| {
            let earlier = brought.iter().position(|other| other.name == name);
            asked.extend(earlier.into_iter().flat_map(|position| brought.remove(position).asked));
            brought.push(Brought { name: name.clone(), asked, failure: None });
        });
        self.fetch_excerpt(&name).await?;
        Ok(name)
    }

    pub(super) fn remove(self, name: &str) {
        let removal = Job::remove_schema(&self.host.read_value(), name);
        spawn_local(async move { _ = removal.outcome().await });
        self.brought.write().retain(|other| other.name != name);
        let mut catalog = self.store.catalog.get_untracked();
        catalog.remove(name);
        self.store.install(catalog);
    }

    pub(super) fn has(self, package: &str) -> bool {
        self.brought.read_untracked().iter().any(|brought| brought.name == package)
    }

    /// What keeps these types of brought schemas from being used.
    pub fn awaited(self, tokens: &[&str]) -> Option<Load> {
        let (brought, catalog) = (self.brought.read(), self.store.catalog.read());
        let awaited = tokens.iter().find_map(|token| {
            let schema = brought.iter().find(|schema| schema.name == package_of(token))?;
            catalog.only_names(token).then_some(schema)
        });
        let load = |schema: &Brought| schema.failure.clone().map_or(Load::Pending, Load::Failed);
        awaited.map(load).or((self.arriving.get() > 0).then_some(Load::Pending))
    }

    /// Fetches those of the types that a brought schema has, and that were never asked for.
    pub(super) fn fetch(self, tokens: &[&str]) {
        let mut packages: Vec<_> = tokens.iter().filter_map(|token| self.ask(token)).collect();
        packages.dedup();
        for name in packages {
            spawn_local(async move { _ = self.fetch_excerpt(&name).await });
        }
    }

    /// Like `fetch`, for one type that is wanted at once.
    pub(super) async fn describe(self, token: &str) -> Result<(), String> {
        self.ask(token);
        self.fetch_excerpt(package_of(token)).await
    }

    pub(super) fn retry(self) {
        for schema in self.brought.get_untracked().into_iter().filter(|one| one.failure.is_some()) {
            spawn_local(async move { _ = self.fetch_excerpt(&schema.name).await });
        }
    }

    /// Notes that a type is wanted. If that is news, returns its package.
    fn ask(self, token: &str) -> Option<String> {
        let mut brought = self.brought.try_write_untracked()?;
        let schema = brought.iter_mut().find(|schema| schema.name == package_of(token))?;
        let is_new = !schema.asked.iter().any(|asked| asked == token)
            && self.store.catalog.read_untracked().only_names(token);
        is_new.then(|| {
            schema.asked.push(token.to_owned());
            schema.name.clone()
        })
    }

    async fn fetch_excerpt(self, name: &str) -> Result<(), String> {
        let asked = self.note_failure(name, None).ok_or(GONE)?;
        let job = Job::excerpt(&self.host.get_value(), name, asked);
        let excerpt = job.outcome().await;
        self.note_failure(name, None).ok_or(GONE)?;
        let mut catalog = self.store.catalog.get_untracked();
        let added = excerpt.and_then(|json| {
            catalog.add_shapes(&json.as_string().unwrap_or_default()).map_err(|why| why.to_string())
        });
        let added = added.map(|()| self.store.install(catalog));
        added.map_err(|reason| {
            let message = format!("The {name} schema could not be loaded: {reason}.");
            self.note_failure(name, Some(message.clone()));
            message
        })
    }

    /// Returns what has been asked of the schema, unless it or the element has been removed.
    fn note_failure(self, name: &str, failure: Option<String>) -> Option<Vec<String>> {
        let mut brought = self.brought.try_write()?;
        let schema = brought.iter_mut().find(|schema| schema.name == name)?;
        schema.failure = failure;
        Some(schema.asked.clone())
    }
}

const GONE: &str = "The schema was removed.";
