//! The code that judges a design. It is fetched once the form can be drawn.

use stackform_core::{
    Design, Partial, Project,
    report::{self, Entry},
};
use stackform_ui::prelude::*;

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

    pub(super) fn retry(self) {
        self.failure.set(None);
    }

    /// Fetches until nothing is lacking. The element may be removed meanwhile.
    pub(super) async fn fetch(self) -> Result<(), String> {
        while let Some(wanted) = self.wanted() {
            self.link(wanted).await?;
        }
        Ok(())
    }

    fn wanted(self) -> Option<Vec<Code>> {
        let design = self.store.design()?;
        Some(untrack(|| self.lacking(&design))).filter(|lacking| !lacking.is_empty())
    }

    async fn link(self, wanted: Vec<Code>) -> Result<(), String> {
        let fetched = async {
            let links = fetch_all(wanted.clone()).await?;
            Ok::<_, Unfetched>((links, part!(checker, &'static Reports, &REPORTS).await?))
        };
        let fetched = fetched.await;
        // Another call may have been first.
        if !self.wanted().is_some_and(|lacking| lacking.iter().any(|code| wanted.contains(code))) {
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
