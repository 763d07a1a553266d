//! The open document: its text, the design that it reads as, and what was typed but is not in it.

use std::sync::Arc;

use stackform_core::{
    Companions, Design, Project, Refusal,
    form::{BoxId, Unfinished},
};
use stackform_ui::prelude::*;

/// Text that does not parse, kept while the user mends it.
#[derive(Clone)]
pub(super) struct Broken {
    pub text: Arc<str>,
    pub refusal: Refusal,
}

/// The texts of a project at one time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Version {
    pub text: Arc<str>,
    pub companions: Companions,
}

/// For reading. Changes go through `Editing`.
#[derive(Clone, Copy)]
pub struct OpenDocument {
    /// The last text that parsed, with the values of the chosen stack.
    pub design: Signal<Design>,
    /// The same text, with the project's other files.
    pub project: Signal<Project>,
    /// There is one whenever the project has any.
    pub stack: Memo<Option<Arc<str>>>,
    /// The boxes whose text is no value, and so is not in the design.
    pub unfinished: RwSignal<Vec<Unfinished>>,
    pub readonly: RwSignal<bool>,
    /// It stands for a plan or a state, which cannot be edited.
    pub is_recording: Memo<bool>,
    /// It is read-only or a recording, or the text does not parse.
    pub locked: Signal<bool>,
    pub(super) parsed: RwSignal<Project>,
    pub(super) broken: RwSignal<Option<Broken>>,
    wanted_stack: RwSignal<Option<Arc<str>>>,
}

impl OpenDocument {
    pub(super) fn new(design: &Design) -> Self {
        let parsed = RwSignal::new(Project::new(design, []));
        let broken = RwSignal::new(None::<Broken>);
        let (readonly, wanted_stack) = (RwSignal::new(false), RwSignal::new(None::<Arc<str>>));
        let is_recording = Memo::new(move |_| parsed.read().recording().is_some());
        let locked =
            Memo::new(move |_| readonly.get() || is_recording.get() || broken.read().is_some());
        let stack = Memo::new(move |_| {
            let project = parsed.read();
            let wanted = wanted_stack.get().and_then(|name| project.stack(&name));
            wanted.or(project.first_stack()).map(|stack| Arc::<str>::from(stack.name()))
        });
        let design = Memo::new(move |_| parsed.read().design_in(stack.get().as_deref()).clone());
        Self {
            design: design.into(),
            project: parsed.into(),
            stack,
            unfinished: RwSignal::new(Vec::new()),
            readonly,
            is_recording,
            locked: locked.into(),
            parsed,
            broken,
            wanted_stack,
        }
    }

    /// Has the form, the problems and the views show this stack.
    pub fn choose_stack(self, name: Option<&str>) {
        self.wanted_stack.set(name.map(Into::into));
    }

    /// The design in no stack, as it is edited. Nothing follows this.
    pub fn base(self) -> Design {
        self.parsed.read_untracked().design().clone()
    }

    /// All of its files as they stand.
    pub fn version(self) -> Version {
        let companions = self.parsed.read().companions();
        Version { text: self.with_text(|text| text.into()), companions }
    }

    /// Reads the text, which may not parse.
    pub fn with_text<T>(self, read: impl FnOnce(&str) -> T) -> T {
        match &*self.broken.read() {
            Some(broken) => read(&broken.text),
            None => read(self.parsed.read().design().text()),
        }
    }

    pub fn project_name(self) -> String {
        let design = self.design.read();
        design.program().name().filter(|name| !name.is_empty()).unwrap_or("untitled").to_owned()
    }

    pub fn unfinished_text(self, id: &BoxId) -> Option<String> {
        self.unfinished.read().iter().find(|one| one.id == *id).map(|one| one.text.clone())
    }

    /// Leaves out those whose places have gone, or have been given another value.
    pub(super) fn set_unfinished(self, mut unfinished: Vec<Unfinished>) {
        unfinished.retain(|one| one.holds_in(self.parsed.read_untracked().design()));
        if *self.unfinished.read_untracked() != unfinished {
            self.unfinished.set(unfinished);
        }
    }
}
