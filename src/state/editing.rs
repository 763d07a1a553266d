//! The one owner of the text. Every change, from the form or the code pane, goes through here.

use stackform_core::{
    Companions, Design, Project,
    form::{self, Unfinished},
};
use stackform_ui::prelude::*;
use stackform_yaml::{Edit, Path};

use super::{
    catalogs::Catalogs,
    document::{Broken, OpenDocument},
    history::{History, Snapshot, Typing},
    origin::Origin,
    policy::under_policy_of,
};
use crate::host::HostHandle;

/// Changes the open document, and keeps its history.
#[derive(Clone, Copy)]
pub struct Editing {
    pub(super) document: OpenDocument,
    pub(super) history: RwSignal<History>,
    /// Another design has been opened, and the form of the last is still on screen.
    pub(super) form_is_stale: StoredValue<bool>,
    last_revision: StoredValue<Option<Revision>>,
    /// Undo restores this and `origin` with the text.
    subject: RwSignal<Path>,
    origin: RwSignal<Origin>,
    catalogs: Catalogs,
    host: HostHandle,
}

/// A series of edits to one field, each of which took the place of the last.
#[derive(Clone)]
struct Revision {
    field: Path,
    before: Project,
    after: Design,
}

impl Editing {
    pub(super) fn new(
        document: OpenDocument,
        subject: RwSignal<Path>,
        origin: RwSignal<Origin>,
        catalogs: Catalogs,
        host: HostHandle,
    ) -> Self {
        Self {
            document,
            history: RwSignal::new(History::default()),
            form_is_stale: StoredValue::new(false),
            last_revision: StoredValue::new(None),
            subject,
            origin,
            catalogs,
            host,
        }
    }

    /// Makes the edits as one undo step.
    pub fn edit(self, edits: &[Edit]) -> Result<(), String> {
        self.apply(&self.document.parsed.get_untracked(), edits, None)
    }

    /// Takes what `make` gives of the project, as one undo step.
    pub fn edit_project(
        self,
        make: &dyn Fn(&Project) -> Result<Project, String>,
    ) -> Result<(), String> {
        self.refuse_if_locked()?;
        let project = make(&self.document.parsed.get_untracked())?;
        self.last_revision.set_value(None);
        self.commit(project, self.document.unfinished.get_untracked(), None);
        Ok(())
    }

    /// Like `edit`, but a choice that follows another in the same field takes its place, so that
    /// nothing is left of what had to change with the first.
    pub fn choose(self, field: &Path, edit: Edit) -> Result<(), String> {
        self.revise(field, &[edit], None)
    }

    /// Makes the edits in place of the last ones, if those were to the same field.
    pub(super) fn revise(
        self,
        field: &Path,
        edits: &[Edit],
        typing: Option<Typing>,
    ) -> Result<(), String> {
        self.revise_with(field, |start| self.apply(start, edits, typing))
    }

    pub(super) fn revise_with(
        self,
        field: &Path,
        change: impl FnOnce(&Project) -> Result<(), String>,
    ) -> Result<(), String> {
        let present = self.document.parsed.get_untracked();
        let before = match self.last_revision.get_value() {
            Some(last) if last.field == *field && last.after == *present.design() => last.before,
            _ => present,
        };
        change(&before)?;
        let after = self.document.base();
        self.last_revision.set_value(Some(Revision { field: field.clone(), before, after }));
        Ok(())
    }

    /// Applies every safe fix, as one undo step.
    pub fn fix_all(self) {
        _ = self.edit_project(&|project| Ok(project.with_design(&project.design().fix_all())));
    }

    /// Takes text from the code pane, whether or not it parses.
    pub fn write(self, text: &str, continues: bool) {
        if !continues {
            self.history.write().end_typing();
        }
        self.record(text, &self.document.unfinished.get_untracked(), Some(Typing::Code));
        self.show_text(text);
    }

    pub fn set_policy(self, text: Option<&str>) {
        let design = self.document.base().with_policy(text);
        self.document.parsed.update(|project| *project = project.with_design(&design));
        self.catalogs.fetch_for(&design);
    }

    /// Puts other files beside the text, which is no undo step.
    pub(super) fn set_companions(self, companions: &Companions) {
        self.last_revision.set_value(None);
        if self.document.parsed.read_untracked().companions() != *companions {
            self.document.parsed.update(|own| *own = own.with(own.design(), companions));
        }
    }

    pub fn can_undo(self) -> bool {
        !self.document.readonly.get() && self.history.read().can_undo()
    }

    pub fn can_redo(self) -> bool {
        !self.document.readonly.get() && self.history.read().can_redo()
    }

    /// Whether there was a step to undo.
    pub fn undo(self) -> bool {
        self.travel(History::undo)
    }

    pub fn redo(self) -> bool {
        self.travel(History::redo)
    }

    fn travel(self, step: fn(&mut History, Snapshot) -> Option<Snapshot>) -> bool {
        if self.document.readonly.get_untracked() {
            return false;
        }
        let now = self.snapshot();
        let Some(then) = step(&mut self.history.write(), now) else { return false };
        if *self.origin.read_untracked() != then.origin {
            self.origin.set(then.origin);
        }
        if *self.subject.read_untracked() != then.subject {
            self.subject.set(then.subject);
        }
        self.set_companions(&then.companions);
        self.show_text(&then.text);
        self.document.set_unfinished(then.unfinished);
        self.host.read_value().changed();
        true
    }

    pub(super) fn apply(
        self,
        start: &Project,
        edits: &[Edit],
        typing: Option<Typing>,
    ) -> Result<(), String> {
        self.change(start, edits, typing, &|design| {
            design.apply_guided(edits).map_err(|error| error.to_string())
        })
    }

    /// Takes the design that `make` gives of `start`'s, which is the outcome of `edits`.
    pub(super) fn change(
        self,
        start: &Project,
        edits: &[Edit],
        typing: Option<Typing>,
        make: &dyn Fn(&Design) -> Result<Design, String>,
    ) -> Result<(), String> {
        // A box commits when it loses the focus, as it does on being taken down.
        if self.form_is_stale.get_value() {
            return Ok(());
        }
        self.refuse_if_locked()?;
        let follow = |one: Unfinished| edits.iter().try_fold(one, Unfinished::after);
        let unfinished =
            self.document.unfinished.get_untracked().into_iter().filter_map(follow).collect();
        let (design, unfinished) = form::settle_names(make(start.design())?, unfinished);
        let companions = form::stacks::follow(start, &design, edits);
        let project = self.document.parsed.read_untracked().with(&design, &companions);
        self.commit(project, unfinished, typing);
        Ok(())
    }

    fn refuse_if_locked(self) -> Result<(), String> {
        if self.document.readonly.get_untracked() || self.document.is_recording.get_untracked() {
            return Err("This design is read-only.".to_owned());
        }
        if self.document.locked.get_untracked() {
            return Err("Mend the YAML first: it does not parse.".to_owned());
        }
        Ok(())
    }

    pub(super) fn commit(
        self,
        project: Project,
        unfinished: Vec<Unfinished>,
        typing: Option<Typing>,
    ) {
        let is_new = self.document.parsed.with_untracked(|present| {
            project.design().text() != present.design().text()
                || project.companions() != present.companions()
        });
        if !is_new && *self.document.unfinished.read_untracked() == unfinished {
            return;
        }
        self.record(project.design().text(), &unfinished, typing);
        if is_new {
            self.show(project);
        }
        self.document.set_unfinished(unfinished);
    }

    /// Call before the text becomes `after`. The host hears of it once the present event is over.
    pub(super) fn record(self, after: &str, unfinished: &[Unfinished], typing: Option<Typing>) {
        self.history.write().record(|| self.snapshot(), after, unfinished, typing);
        self.host.read_value().changed();
    }

    fn snapshot(self) -> Snapshot {
        untrack(|| Snapshot {
            text: self.document.with_text(|text| text.into()),
            companions: self.document.parsed.read().companions(),
            origin: self.origin.get(),
            subject: self.subject.get(),
            unfinished: self.document.unfinished.get(),
        })
    }

    pub(super) fn show_text(self, text: &str) {
        match self.document.base().with_text(text) {
            Ok(design) => self.show_design(design),
            Err(refusal) => self.document.broken.set(Some(Broken { text: text.into(), refusal })),
        }
    }

    pub(super) fn show_design(self, design: Design) {
        let design = under_policy_of(&self.document.base(), design);
        let project = self.document.parsed.read_untracked().with_design(&design);
        self.show(project);
    }

    fn show(self, project: Project) {
        let design = project.design().clone();
        let subject = self.subject.get_untracked();
        if subject.len() > 1 && design.document().root().at(&subject).is_none() {
            self.subject.set(Path::root());
        }
        if self.document.broken.read_untracked().is_some() {
            self.document.broken.set(None);
        }
        self.document.parsed.set(project);
        self.document.set_unfinished(self.document.unfinished.get_untracked());
        self.catalogs.fetch_for(&design);
    }
}
