//! The code that judges a design. It is fetched once the form can be drawn.

use stackform_core::{
    Design, Partial, Project,
    report::{self, Entry},
};
use stackform_ui::{prelude::*, task::spawn_local};

use super::store::{Load, Store};
use crate::{
    host::HostHandle,
    lazy::{Unfetched, part},
    linking::{Code, fetch_all},
};

/// They hide secrets in paths, which takes the checker's code.
pub struct Reports {
    pub of_project: fn(&Project) -> Vec<Entry>,
    pub of_partial: fn(&Partial, Option<&str>) -> Vec<Entry>,
}

static REPORTS: Reports =
    Reports { of_project: report::project_entries, of_partial: report::partial_entries };

#[derive(Clone, Copy)]
pub struct Judges {
    /// It comes with the checker.
    pub reports: RwSignal<Option<&'static Reports>>,
    /// The checker, and the rules of each platform that the catalog has.
    needed: RwSignal<Vec<Code>>,
    linked: RwSignal<Vec<Code>>,
    failure: RwSignal<Option<String>>,
    store: Store,
    host: HostHandle,
}

impl Judges {
    pub(super) fn new(host: HostHandle, store: Store) -> Self {
        Self {
            reports: RwSignal::new(None),
            needed: RwSignal::new(vec![Code::Checker]),
            linked: RwSignal::default(),
            failure: RwSignal::new(None),
            store,
            host,
        }
    }

    /// Call before the catalog gains one of the platform's bundles.
    pub(super) fn expect(self, platform: &'static str) {
        if !self.needed.read_untracked().contains(&Code::Rules(platform)) {
            self.needed.write().push(Code::Rules(platform));
        }
    }

    /// What keeps a design from being judged, if its bundles are there.
    pub fn awaited_by(self, design: &Design) -> Option<Load> {
        let is_complete = self.lacking(design).is_empty();
        (!is_complete).then(|| self.failure.get().map_or(Load::Pending, Load::Failed))
    }

    fn lacking(self, design: &Design) -> Vec<Code> {
        let mut lacking = self.needed.get();
        lacking.extend(design.policy().map(|_| Code::PolicyReader));
        lacking.retain(|code| !self.linked.read().contains(code));
        lacking
    }

    /// Fetches what is lacking. After a failure, it waits for `retry`. For an effect.
    pub fn fetch(self, design: &Design) {
        if self.awaited_by(design) == Some(Load::Pending) {
            spawn_local(async move { _ = self.fetch_now().await });
        }
    }

    pub(super) fn retry(self) {
        self.failure.set(None);
    }

    /// For a job that cannot do without them. It tries again after a failure.
    pub async fn fetch_now(self) -> Result<(), String> {
        let Some(design) = self.store.design() else { return Ok(()) };
        let wanted = untrack(|| self.lacking(&design));
        if wanted.is_empty() {
            return Ok(());
        }
        let fetched = async {
            let links = fetch_all(wanted.clone()).await?;
            Ok::<_, Unfetched>((links, part!(checker, &'static Reports, &REPORTS).await?))
        };
        let fetched = fetched.await;
        // The element may have been removed meanwhile, or another call been first.
        let Some(design) = self.store.design() else { return Ok(()) };
        if !untrack(|| self.lacking(&design)).iter().any(|code| wanted.contains(code)) {
            return Ok(());
        }
        let Ok((links, reports)) = fetched else {
            if self.failure.read_untracked().is_none() {
                self.host.read_value().failed(UNFETCHED);
                self.failure.set(Some(UNFETCHED.to_owned()));
            }
            return Err(UNFETCHED.to_owned());
        };
        let mut catalog = self.store.catalog.get_untracked();
        links.iter().for_each(|link| link(&mut catalog));
        self.reports.set(Some(reports));
        self.store.install(catalog);
        self.store.explain_refusals();
        self.linked.write().extend(wanted);
        self.failure.set(None);
        Ok(())
    }
}

const UNFETCHED: &str = "The rules could not be loaded.";
