//! The design, as the YAML editor calls on it.

use leptos::{prelude::*, task::spawn_local};
use serde::Serialize;
use stackform_core::{Fix, assist, catalog::bundled_packages, form};
use wasm_bindgen::prelude::*;

use super::{
    AFTER_FIRST_PAINT_MS,
    offsets::{self, Change, Offsets},
};
use crate::{
    host,
    lazy::part,
    shell::{Shell, Tone},
    state::Status,
};

/// The editor slows down with many more, and the problems list has them all.
const MAX_MARKS: usize = 1000;

#[wasm_bindgen]
pub struct YamlSource {
    shell: Shell,
    /// The text that the editor holds.
    shown: StoredValue<String>,
    /// The fixes of each mark last handed out.
    offered: StoredValue<Vec<Vec<Fix>>>,
    /// Fetched with the editor. Until it is there, nothing is suggested.
    complete: StoredValue<Option<Complete>>,
}

type Complete = fn(&YamlSource, usize) -> String;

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
    pub(super) fn new(shell: Shell, shown: StoredValue<String>) -> Self {
        let complete = StoredValue::new(None);
        spawn_local(async move {
            host::pause(AFTER_FIRST_PAINT_MS).await;
            complete.try_set_value(part!(assist, Complete, YamlSource::completions).await.ok());
        });
        Self { shell, shown, offered: StoredValue::new(Vec::new()), complete }
    }

    fn completions(&self, offset: usize) -> String {
        let (text, design) = (self.shown.read_value(), self.shell.designer.design.read_untracked());
        let offsets = Offsets::of(&text);
        let found = assist::complete(&design, &text, offsets.to_byte(offset)).map(|mut found| {
            if found.lists_types {
                self.shell.designer.catalogs.fetch_new(&bundled_packages());
            }
            found.from = offsets.to_editor(found.from);
            found
        });
        serde_json::to_string(&found).unwrap_or_default()
    }

    fn current_marks(&self) -> Vec<Mark> {
        let designer = self.shell.designer;
        let text = self.shown.read_value();
        if let Status::Refused(refusal) = designer.status.get() {
            let (from, to) = offsets::rest_of_line(&text, refusal.line, refusal.column);
            let (code, message, fixes) = (String::new(), refusal.message, Vec::new());
            return vec![Mark { from, to, severity: "error", code, message, fixes }];
        }
        let (offsets, design) = (Offsets::of(&text), designer.design.read());
        let mut offered = self.offered.write_value();
        offered.clear();
        let problems = designer.problems.read();
        let marks = problems.iter().take(MAX_MARKS).map(|diagnostic| {
            let span = diagnostic.span(design.document());
            let (from, to) = offsets.range_to_editor(span.start..span.end);
            let tone = Tone::of(designer, diagnostic);
            let usable = if designer.locked.get() { Vec::new() } else { diagnostic.fixes.clone() };
            let fixes = usable.iter().map(|fix| fix.title.clone()).collect();
            offered.push(usable);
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

#[wasm_bindgen]
impl YamlSource {
    pub fn change(&self, changes: &str, continues: bool) -> Result<(), JsError> {
        let changes: Vec<Change> = serde_json::from_str(changes)?;
        let text = offsets::apply(&self.shown.read_value(), &changes)
            .ok_or_else(|| JsError::new("The editor's change splits a character."))?;
        let start = changes.first().map_or(0, |(from, ..)| Offsets::of(&text).to_byte(*from));
        let designer = self.shell.designer;
        designer.write(&text, continues);
        self.shown.set_value(text);
        // Their paths may now lead somewhere else.
        self.offered.write_value().clear();
        if !designer.locked.get_untracked() {
            let design = designer.design.get_untracked();
            self.shell.turn_to(form::subject_of(&design, &design.document().path_at(start)));
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = caretMoved)]
    pub fn caret_moved(&self, offset: usize) {
        let designer = self.shell.designer;
        if designer.status.get_untracked() == Status::Checked {
            let byte = Offsets::of(&self.shown.read_value()).to_byte(offset);
            let path = designer.design.read_untracked().document().path_at(byte);
            // A blank line or a comment belongs to no field.
            if !path.is_empty() {
                self.shell.reveal(&path, false);
                designer.focused.set(Some(path));
            }
        }
    }

    pub fn marks(&self) -> String {
        serde_json::to_string(&untrack(|| self.current_marks())).unwrap_or_default()
    }

    pub fn fix(&self, mark: usize, fix: usize) {
        let offered = std::mem::take(&mut *self.offered.write_value());
        if let Some(fix) = offered.get(mark).and_then(|fixes| fixes.get(fix)) {
            self.shell.apply_fix(fix);
        }
    }

    pub fn complete(&self, offset: usize) -> String {
        self.complete.get_value().map_or("null".to_owned(), |complete| complete(self, offset))
    }
}
