//! The diagnostics of a text that does not parse. The code that finds them is fetched when needed.

use stackform_core::{Design, File, Partial, Refusal};
use stackform_ui::{prelude::*, task::spawn_local};

use super::{
    catalogs::{Catalogs, Load},
    document::OpenDocument,
};
use crate::lazy::part;

type ReadPartial = fn(&Design, &str, Refusal) -> Partial;

#[derive(Clone, Copy)]
enum Reader {
    NotAsked,
    Fetching,
    Ready(ReadPartial),
    Failed,
}

#[derive(Clone, Copy)]
pub struct PartialCheck {
    /// `None` while the text parses. Without the code, it has the first error alone.
    pub result: Memo<Option<Partial>>,
    /// The code or a catalog is on its way, so the result will grow.
    pub is_pending: Memo<bool>,
    /// The text is refused, and is more than the blank that the page starts with.
    is_needed: Memo<bool>,
    reader: RwSignal<Reader>,
    catalogs: Catalogs,
}

impl PartialCheck {
    pub(super) fn new(document: OpenDocument, catalogs: Catalogs) -> Self {
        let OpenDocument { parsed, broken, .. } = document;
        let reader = RwSignal::new(Reader::NotAsked);
        let result = Memo::new(move |_| {
            let broken = broken.get()?;
            Some(match reader.get() {
                Reader::Ready(read) => read(parsed.read().design(), &broken.text, broken.refusal),
                _ => Partial::of_refusal(broken.refusal, File::Program),
            })
        });
        let is_needed =
            Memo::new(move |_| broken.read().as_ref().is_some_and(|one| !one.text.is_empty()));
        let is_pending = Memo::new(move |_| {
            if !is_needed.get() {
                return false;
            }
            let awaited =
                result.read().as_ref().and_then(|one| catalogs.awaited(one.missing_providers()));
            matches!(reader.get(), Reader::NotAsked | Reader::Fetching)
                || catalogs.judges.awaited_by(parsed.read().design()) == Some(Load::Pending)
                || awaited == Some(Load::Pending)
        });
        Self { result, is_pending, is_needed, reader, catalogs }
    }

    /// Fetches what the result lacks. For an effect.
    pub fn complete(self) {
        if !self.is_needed.get() {
            return;
        }
        self.fetch_code();
        if let Some(partial) = &*self.result.read() {
            self.catalogs.fetch_new(partial.missing_providers());
        }
    }

    pub fn fetch_code(self) {
        if !matches!(self.reader.try_get_untracked(), Some(Reader::NotAsked)) {
            return;
        }
        self.reader.set(Reader::Fetching);
        spawn_local(async move {
            let fetched = part!(partial, ReadPartial, Design::partial).await;
            self.reader.set(fetched.map_or(Reader::Failed, Reader::Ready));
        });
    }
}
