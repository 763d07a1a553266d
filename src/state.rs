//! The one owner of the text. Every change, from the form or the code pane, goes through here.

mod catalogs;
mod history;
mod origin;
mod policy;
mod schemas;
mod typing;

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use stackform_core::{
    Catalog, Design, Diagnostic, Refusal, Severity,
    form::{UNFINISHED, Unfinished},
};
use stackform_yaml::{Edit, Path};

use self::history::{History, Snapshot, Typing};
pub use self::{
    catalogs::{Catalogs, Load},
    origin::{ImportReport, OpenedFile, Origin},
    policy::Standing,
};
use crate::host::{self, HostHandle};

/// A request that the form show a field. The form sets it back to `None` when it has.
#[derive(Clone, Debug, PartialEq)]
pub struct Reveal {
    pub path: Path,
    pub take_focus: bool,
}

/// Whether the text has a verdict, and if not, why.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Checked,
    Refused(Refusal),
    Catalog(Load),
}

/// A design that the user has chosen to review the changes against.
pub struct Compared {
    pub name: String,
    pub design: Design,
}

/// Text that does not parse, kept while the user mends it.
#[derive(Clone)]
struct Broken {
    text: Arc<str>,
    refusal: Refusal,
}

#[derive(Clone, Copy)]
pub struct Designer {
    /// The last text that parsed.
    pub design: Signal<Design>,
    /// As opened. It has no resources when the design began here, from a starter.
    pub baseline: Signal<Design>,
    /// In place of the baseline, in the review of changes.
    pub compared: RwSignal<Option<Compared>>,
    /// The element is read-only, or the text does not parse.
    pub locked: Signal<bool>,
    /// The page shown: the root, `config`, `variables`, `outputs`, a resource or a lookup.
    pub subject: RwSignal<Path>,
    /// The field that has the focus in the form.
    pub focused: RwSignal<Option<Path>>,
    pub reveal: RwSignal<Option<Reveal>>,
    /// Things just added, whose missing values the user has not reached yet.
    pub quiet: RwSignal<Vec<Path>>,
    /// The fields among those that the user has been in and left.
    pub reached: RwSignal<Vec<Path>>,
    pub readonly: RwSignal<bool>,
    pub status: Memo<Status>,
    /// The boxes whose text is no value, and so is not in the design.
    pub unfinished: RwSignal<Vec<Unfinished>>,
    /// The errors of those boxes, then the diagnostics, gravest first. Empty unless the status is `Checked`.
    pub problems: Memo<Vec<Diagnostic>>,
    pub origin: RwSignal<Origin>,
    pub catalogs: Catalogs,
    pub policy: Memo<Standing>,
    /// The host's starters as JSON, if it has any.
    pub starters: RwSignal<Option<String>>,
    /// Whether the host has suggestions for any field.
    pub suggests: RwSignal<bool>,
    /// Set again for every announcement, even one that repeats the last.
    pub announcement: RwSignal<String>,
    pub host: HostHandle,
    parsed: RwSignal<Design>,
    broken: RwSignal<Option<Broken>>,
    history: RwSignal<History>,
    /// The field that was last revised, with the design before the first edit to it and after the last.
    last_revision: StoredValue<Option<(Path, Design, Design)>>,
    /// Another design has been opened, and the form of the last is still on screen.
    form_is_stale: StoredValue<bool>,
}

impl Designer {
    /// Starts with no text.
    pub fn new(host: HostHandle) -> Result<Self, Refusal> {
        let blank = Design::open(Design::BLANK, &Catalog::default())?;
        let parsed = RwSignal::new(blank.clone());
        let broken = RwSignal::new(None::<Broken>);
        let (readonly, origin) = (RwSignal::new(false), RwSignal::new(Origin::default()));
        let catalogs = Catalogs::new(host, parsed);
        let status = Memo::new(move |_| match &*broken.read() {
            Some(broken) => Status::Refused(broken.refusal.clone()),
            None => catalogs.awaited_by(&parsed.read()).map_or(Status::Checked, Status::Catalog),
        });
        let unfinished = RwSignal::new(Vec::<Unfinished>::new());
        let problems = Memo::new(move |_| {
            let mut found = Vec::new();
            if *status.read() == Status::Checked {
                let design = parsed.read();
                found.extend(unfinished.read().iter().map(Unfinished::diagnostic));
                for severity in [Severity::Error, Severity::Warning, Severity::Info] {
                    let as_grave =
                        design.diagnostics().iter().filter(|one| one.severity == severity);
                    found.extend(as_grave.cloned());
                }
            }
            found
        });
        let baseline = Memo::new(move |_| {
            let opened = Design::open(&origin.read().baseline, &catalogs.loaded.read());
            opened.unwrap_or_else(|_| blank.clone())
        });
        let designer = Self {
            design: parsed.into(),
            baseline: baseline.into(),
            compared: RwSignal::new(None),
            locked: Memo::new(move |_| readonly.get() || broken.read().is_some()).into(),
            policy: Memo::new(move |_| Standing::of(&parsed.read(), catalogs)),
            starters: RwSignal::new(None),
            suggests: RwSignal::new(false),
            subject: RwSignal::new(Path::root()),
            focused: RwSignal::new(None),
            reveal: RwSignal::new(None),
            quiet: RwSignal::new(Vec::new()),
            reached: RwSignal::new(Vec::new()),
            announcement: RwSignal::new(String::new()),
            history: RwSignal::new(History::default()),
            last_revision: StoredValue::new(None),
            form_is_stale: StoredValue::new(false),
            readonly,
            status,
            unfinished,
            problems,
            origin,
            catalogs,
            host,
            parsed,
            broken,
        };
        designer.show_text("");
        Ok(designer)
    }

    /// Makes the edits as one undo step.
    pub fn edit(self, edits: &[Edit]) -> Result<(), String> {
        self.apply(&self.parsed.get_untracked(), edits, None)
    }

    /// Like `edit`, but a choice that follows another in the same field takes its place, so that
    /// nothing is left of what had to change with the first.
    pub fn choose(self, field: &Path, edit: Edit) -> Result<(), String> {
        self.revise(field, &[edit], None)
    }

    /// Makes the edits in place of the last ones, if those were to the same field.
    fn revise(self, field: &Path, edits: &[Edit], typing: Option<Typing>) -> Result<(), String> {
        self.revise_with(field, |start| self.apply(start, edits, typing))
    }

    fn revise_with(
        self,
        field: &Path,
        change: impl FnOnce(&Design) -> Result<(), String>,
    ) -> Result<(), String> {
        let present = self.parsed.get_untracked();
        let last = self.last_revision.get_value();
        let start = last.filter(|(path, _, result)| path == field && *result == present);
        let start = start.map_or(present, |(_, start, _)| start);
        change(&start)?;
        self.last_revision.set_value(Some((field.clone(), start, self.parsed.get_untracked())));
        Ok(())
    }

    /// Whether this is only a value still to fill in, under something just added.
    pub fn is_quiet(self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity == Severity::Error
            && diagnostic.code != UNFINISHED
            && self.quiet.read().iter().any(|added| diagnostic.path.starts_with(added))
            && !self.reached.read().contains(&diagnostic.path)
            && self.parsed.read().document().root().at(&diagnostic.path).is_none()
    }

    /// Shows a toast, which screen readers also read out.
    pub fn announce(self, message: String) {
        self.announcement.set(message);
    }

    /// Reads the text, which may not parse.
    pub fn with_text<T>(self, read: impl FnOnce(&str) -> T) -> T {
        match &*self.broken.read() {
            Some(broken) => read(&broken.text),
            None => read(self.parsed.read().text()),
        }
    }

    /// Applies every safe fix, as one undo step.
    pub fn fix_all(self) {
        if !self.locked.get_untracked() {
            self.commit(
                self.parsed.get_untracked().fix_all(),
                self.unfinished.get_untracked(),
                None,
            );
        }
    }

    /// Takes text from the code pane, whether or not it parses.
    pub fn write(self, text: &str, continues: bool) {
        if !continues {
            self.history.write().end_typing();
        }
        self.record(text, &self.unfinished.get_untracked(), Some(Typing::Code));
        self.show_text(text);
    }

    /// Puts another design in place of this one, as an undo step.
    pub fn replace(self, design: Design, origin: Origin) {
        self.record(design.text(), &[], None);
        self.show(design);
        self.begin(origin);
    }

    /// Takes the host's text. That is not the user's change, so it fires no event.
    /// `last_good` is what the form shows if the text does not parse.
    pub fn load(self, text: &str, last_good: Option<&str>, origin: Origin) {
        self.history.set(History::default());
        // Text that is refused must not appear beside the form of an unrelated design.
        self.show_text(Design::BLANK);
        self.show_text(text);
        let line = self.broken.read_untracked().as_ref().map(|broken| broken.refusal.line);
        if let Some(line) = line {
            let start: String = text.split_inclusive('\n').take(line.saturating_sub(1)).collect();
            let parsed = self.parsed.get_untracked();
            let mut stand_ins = last_good.into_iter().chain([&*origin.baseline, &start]);
            if let Some(design) = stand_ins.find_map(|text| parsed.with_text(text).ok()) {
                self.show(design);
                self.show_text(text);
            }
        }
        self.begin(origin);
    }

    /// Takes the host's text as a version of this design, if it parses and has the same name.
    pub fn amend(self, text: &str) -> bool {
        let present = self.parsed.get_untracked();
        let is_same = |design: &Design| design.program().name() == present.program().name();
        let Some(design) = present.with_text(text).ok().filter(is_same) else { return false };
        self.history.set(History::default());
        self.origin.set(Origin { baseline: text.into(), ..Origin::default() });
        self.show(design);
        true
    }

    pub fn can_undo(self) -> bool {
        !self.readonly.get() && self.history.read().can_undo()
    }

    pub fn can_redo(self) -> bool {
        !self.readonly.get() && self.history.read().can_redo()
    }

    /// Whether there was a step to undo.
    pub fn undo(self) -> bool {
        self.travel(History::undo)
    }

    pub fn redo(self) -> bool {
        self.travel(History::redo)
    }

    fn travel(self, step: fn(&mut History, Snapshot) -> Option<Snapshot>) -> bool {
        if self.readonly.get_untracked() {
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
        self.show_text(&then.text);
        self.show_unfinished(then.unfinished);
        self.host.read_value().changed();
        true
    }

    fn apply(self, start: &Design, edits: &[Edit], typing: Option<Typing>) -> Result<(), String> {
        self.change(edits, typing, &|| start.apply_guided(edits).map_err(|error| error.to_string()))
    }

    /// Takes the design that `make` gives, which is the outcome of `edits`.
    fn change(
        self,
        edits: &[Edit],
        typing: Option<Typing>,
        make: &dyn Fn() -> Result<Design, String>,
    ) -> Result<(), String> {
        // A box commits when it loses the focus, as it does on being taken down.
        if self.form_is_stale.get_value() {
            return Ok(());
        }
        if self.readonly.get_untracked() {
            return Err("This design is read-only.".to_owned());
        }
        if self.locked.get_untracked() {
            return Err("Mend the YAML first: it does not parse.".to_owned());
        }
        let follow = |one: Unfinished| edits.iter().try_fold(one, Unfinished::after);
        let unfinished = self.unfinished.get_untracked().into_iter().filter_map(follow).collect();
        let (design, unfinished) = stackform_core::form::settle_names(make()?, unfinished);
        self.commit(design, unfinished, typing);
        Ok(())
    }

    fn commit(self, design: Design, unfinished: Vec<Unfinished>, typing: Option<Typing>) {
        let is_new = design.text() != self.parsed.read_untracked().text();
        if !is_new && *self.unfinished.read_untracked() == unfinished {
            return;
        }
        self.record(design.text(), &unfinished, typing);
        if is_new {
            self.show(design);
        }
        self.show_unfinished(unfinished);
    }

    /// Call before the text becomes `after`. The host hears of it once the present event is over.
    fn record(self, after: &str, unfinished: &[Unfinished], typing: Option<Typing>) {
        self.history.write().record(|| self.snapshot(), after, unfinished, typing);
        self.host.read_value().changed();
    }

    fn snapshot(self) -> Snapshot {
        untrack(|| Snapshot {
            text: self.with_text(|text| text.into()),
            origin: self.origin.get(),
            subject: self.subject.get(),
            unfinished: self.unfinished.get(),
        })
    }

    fn show_text(self, text: &str) {
        let read = self.parsed.read_untracked().with_text(text);
        match read {
            Ok(design) => self.show(design),
            Err(refusal) => self.broken.set(Some(Broken { text: text.into(), refusal })),
        }
    }

    fn show(self, design: Design) {
        let design = self.under_policy(design);
        let subject = self.subject.get_untracked();
        if subject.len() > 1 && design.document().root().at(&subject).is_none() {
            self.subject.set(Path::root());
        }
        if self.broken.read_untracked().is_some() {
            self.broken.set(None);
        }
        self.parsed.set(design.clone());
        self.show_unfinished(self.unfinished.get_untracked());
        self.catalogs.fetch_for(&design);
    }

    /// Leaves out those whose places have gone, or have been given another value.
    fn show_unfinished(self, mut unfinished: Vec<Unfinished>) {
        unfinished.retain(|one| one.holds_in(&self.parsed.read_untracked()));
        if *self.unfinished.read_untracked() != unfinished {
            self.unfinished.set(unfinished);
        }
    }

    fn begin(self, origin: Origin) {
        self.form_is_stale.set_value(true);
        spawn_local(async move {
            host::pause(0).await;
            self.form_is_stale.try_set_value(false);
        });
        self.origin.set(origin);
        self.compared.set(None);
        self.unfinished.set(Vec::new());
        self.quiet.set(Vec::new());
        self.reached.set(Vec::new());
        self.focused.set(None);
        self.reveal.set(None);
        self.subject.set(Path::root());
    }
}
