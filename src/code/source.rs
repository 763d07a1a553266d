//! The design, as the YAML editor calls on it.

use serde::Serialize;
use stackform_core::{File, Fix, Located, Partial, assist, catalog::bundled_packages, form};
use stackform_ui::prelude::*;
use wasm_bindgen::prelude::*;

use super::offsets::{self, Change, Offsets};
use crate::{
    state::{
        Additions, Catalogs, CheckState, Checks, Editing, OpenDocument, Selection, use_additions,
        use_catalogs, use_checks, use_document, use_editing, use_selection,
    },
    widgets::Tone,
    workspace::{Commands, Navigation, use_commands, use_navigation},
};

/// The editor slows down with many more, and the problems list has them all.
const MAX_MARKS: usize = 1000;

pub struct YamlSource {
    document: OpenDocument,
    editing: Editing,
    checks: Checks,
    catalogs: Catalogs,
    additions: Additions,
    selection: Selection,
    navigation: Navigation,
    commands: Commands,
    /// The text that the editor holds.
    shown: StoredValue<String>,
    /// The fixes of each mark last handed out.
    fixes_by_mark: StoredValue<Vec<Vec<Fix>>>,
}

#[derive(Serialize)]
struct Mark {
    from: usize,
    to: usize,
    severity: &'static str,
    code: String,
    message: String,
    fixes: Vec<String>,
}

impl YamlSource {
    pub(super) fn new(shown: StoredValue<String>) -> Self {
        let checks = use_checks();
        checks.partial.fetch_code();
        Self {
            document: use_document(),
            editing: use_editing(),
            checks,
            catalogs: use_catalogs(),
            additions: use_additions(),
            selection: use_selection(),
            navigation: use_navigation(),
            commands: use_commands(),
            shown,
            fixes_by_mark: StoredValue::new(Vec::new()),
        }
    }

    fn current_marks(&self) -> Vec<Mark> {
        let text = self.shown.read_value();
        if let Some(partial) = &*self.checks.partial.result.read() {
            return partial_marks(&text, partial);
        }
        let (offsets, design) = (Offsets::of(&text), self.document.design.read());
        let mut fixes_by_mark = self.fixes_by_mark.write_value();
        fixes_by_mark.clear();
        let problems = self.checks.problems.read();
        let stack = self.document.stack.get();
        let here = problems
            .iter()
            .filter(|one| one.file == File::Program && one.holds_in(stack.as_deref()));
        let marks = here.take(MAX_MARKS).map(|diagnostic| {
            let span = diagnostic.span(design.document());
            let (from, to) = offsets.range_to_editor(span.start..span.end);
            let tone = Tone::of(self.additions, diagnostic);
            let usable =
                if self.document.locked.get() { Vec::new() } else { diagnostic.fixes.clone() };
            let fixes = usable.iter().map(|fix| fix.title.clone()).collect();
            fixes_by_mark.push(usable);
            Mark {
                from,
                to,
                severity: if tone == Tone::Pending { "hint" } else { tone.name() },
                code: diagnostic.code.to_string(),
                message: diagnostic.message.clone(),
                fixes,
            }
        });
        marks.collect()
    }
}

/// A syntax error is marked to the end of its line. Nothing is fixed until the text parses.
fn partial_marks(text: &str, partial: &Partial) -> Vec<Mark> {
    let offsets = Offsets::of(text);
    let mark = |Located { diagnostic, position, span }: &Located| {
        let (from, to) = match span {
            Some(span) => offsets.range_to_editor(span.start..span.end),
            None => offsets.rest_of_line(text, position.line, position.column),
        };
        Mark {
            from,
            to,
            severity: diagnostic.severity.name(),
            code: diagnostic.code.to_owned(),
            message: diagnostic.message.clone(),
            fixes: Vec::new(),
        }
    };
    partial.diagnostics().iter().take(MAX_MARKS).map(mark).collect()
}

impl Source for YamlSource {
    fn change(&self, changes: &str, continues: bool) -> Result<(), JsError> {
        let changes: Vec<Change> = serde_json::from_str(changes)?;
        let text = offsets::apply(&self.shown.read_value(), &changes)
            .ok_or_else(|| JsError::new("The editor's change splits a character."))?;
        let start = changes.first().map_or(0, |(from, ..)| Offsets::of(&text).to_byte(*from));
        self.editing.write(&text, continues);
        self.shown.set_value(text);
        // Their paths may now lead somewhere else.
        self.fixes_by_mark.write_value().clear();
        if !self.document.locked.get_untracked() {
            let design = self.document.design.get_untracked();
            self.navigation.turn_to(form::subject_of(&design, &design.document().path_at(start)));
        }
        Ok(())
    }

    fn caret_moved(&self, offset: usize) {
        if self.checks.state.get_untracked() == CheckState::Checked {
            let byte = Offsets::of(&self.shown.read_value()).to_byte(offset);
            let path = self.document.design.read_untracked().document().path_at(byte);
            // A blank line or a comment belongs to no field.
            if !path.is_empty() {
                self.navigation.reveal(&path, false);
                self.selection.focused.set(Some(path));
            }
        }
    }

    fn marks(&self) -> String {
        serde_json::to_string(&untrack(|| self.current_marks())).unwrap_or_default()
    }

    fn fix(&self, mark: usize, fix: usize) {
        let fixes_by_mark = std::mem::take(&mut *self.fixes_by_mark.write_value());
        if let Some(fix) = fixes_by_mark.get(mark).and_then(|fixes| fixes.get(fix)) {
            self.commands.apply_fix(fix, &[]);
        }
    }

    fn complete(&self, offset: usize) -> String {
        let (text, design) = (self.shown.read_value(), self.document.base());
        let offsets = Offsets::of(&text);
        let found = assist::complete(&design, &text, offsets.to_byte(offset)).map(|mut found| {
            if found.lists_types {
                self.catalogs.fetch_new(&bundled_packages());
            }
            found.from = offsets.to_editor(found.from);
            found
        });
        serde_json::to_string(&found).unwrap_or_default()
    }
}

pub(super) trait Source {
    fn change(&self, changes: &str, continues: bool) -> Result<(), JsError>;
    fn caret_moved(&self, offset: usize);
    fn marks(&self) -> String;
    fn fix(&self, mark: usize, fix: usize);
    fn complete(&self, offset: usize) -> String;
}

/// Whatever the module exports is in the first load, so this only passes calls on.
#[wasm_bindgen(js_name = YamlSource)]
pub struct Exported(pub(super) Box<dyn Source>);

#[wasm_bindgen(js_class = YamlSource)]
impl Exported {
    pub fn change(&self, changes: &str, continues: bool) -> Result<(), JsError> {
        self.0.change(changes, continues)
    }

    #[wasm_bindgen(js_name = caretMoved)]
    pub fn caret_moved(&self, offset: usize) {
        self.0.caret_moved(offset);
    }

    pub fn marks(&self) -> String {
        self.0.marks()
    }

    pub fn fix(&self, mark: usize, fix: usize) {
        self.0.fix(mark, fix);
    }

    pub fn complete(&self, offset: usize) -> String {
        self.0.complete(offset)
    }
}
