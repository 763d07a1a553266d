//! Reads a starter's file. `public/starter.schema.json` describes the same format.

use stackform_check::secrets;
use stackform_model::{
    Stack,
    spelling::{closest, suggestion},
    words::{self, quoted},
};
use stackform_yaml::{Document, ParseError, Path, Position, Value};

use crate::{Choice, Condition, Fault, Question, order};

pub const VERSION: u8 = 1;
pub const MAX_BYTES: usize = 1 << 20;
/// In any one list or map: questions, choices, paths and so on.
pub const MAX_ITEMS: usize = 50;

const KEYS: &[&str] =
    &["version", "title", "description", "group", "file", "value", "stacks", "questions"];
const QUESTION_KEYS: &[&str] = &["id", "label", "help", "path", "choices", "includes", "when"];
const CHOICE_KEYS: &[&str] = &["value", "label", "help", "set"];

#[derive(Clone, Debug)]
pub struct StarterFile {
    pub title: String,
    pub description: Option<String>,
    pub group: Option<String>,
    pub design: DesignSource,
    /// The name and the text of each stack's file.
    pub stacks: Vec<(String, String)>,
    pub(crate) questions: Vec<Question>,
    /// The positions of the questions, in the order in which answers are written.
    pub(crate) order: Vec<usize>,
    document: Document,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DesignSource {
    /// Relative to the starter's file. The caller reads it.
    File(String),
    Text(String),
}

/// Whether a text is meant as a starter and not as a program, even if it has mistakes.
pub fn is_starter(text: &str, document: Option<&Document>) -> bool {
    let has = |key: &str| match document {
        Some(document) => document.root().get(key).is_some(),
        None => {
            let mut lines = text.trim_start_matches('\u{FEFF}').lines();
            lines.any(|line| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')))
        }
    };
    let has_design = has("file") || has("value");
    let resembles = has("questions") || has_design && (has("title") || has("version"));
    resembles && !has("runtime") && !has("resources")
}

impl StarterFile {
    /// Fails with every mistake, in the order of the text.
    pub fn read(text: &str) -> Result<Self, Vec<Fault>> {
        if text.len() > MAX_BYTES {
            let message = "A starter is limited to 1 MiB. Keep its design in a file of its own.";
            return Err(vec![Fault::unreadable(Position { line: 1, column: 1 }, message)]);
        }
        let document = Document::parse(text).map_err(|error| vec![syntax_fault(text, &error)])?;
        let mut reader = Reader { document: &document, faults: Vec::new() };
        match reader.starter() {
            Some(file) if reader.faults.is_empty() => Ok(file),
            _ => {
                reader.faults.sort_by_key(|fault| fault.position);
                Err(reader.faults)
            }
        }
    }

    /// For a caller that cannot read the file which `design` names.
    pub fn unreadable_design(&self, cause: &str) -> Fault {
        self.fault(Fault::UNREADABLE, &self.design_key(), cause.to_owned())
    }

    pub(crate) fn fault(&self, code: &'static str, at: &Path, message: String) -> Fault {
        Fault::at(&self.document, code, at, &message)
    }

    pub(crate) fn design_key(&self) -> Path {
        Path::root().key(if matches!(self.design, DesignSource::File(_)) {
            "file"
        } else {
            "value"
        })
    }

    /// Where the item at a position is, in what may be one value or a list.
    pub(crate) fn item(&self, at: &Path, position: usize) -> Path {
        let is_list = self.document.root().at(at).and_then(Value::as_list).is_some();
        if is_list { at.index(position) } else { at.clone() }
    }

    /// Where the entry at a position of a map is.
    pub(crate) fn entry(&self, at: &Path, position: usize) -> Path {
        let map = self.document.root().at(at).and_then(Value::as_map);
        map.and_then(|map| map.keys().nth(position)).map_or_else(|| at.clone(), |key| at.key(key))
    }
}

/// YAML takes the `[0]` of a path for a list, if the path is inside brackets and has no quotes.
fn syntax_fault(text: &str, error: &ParseError) -> Fault {
    let Position { line, column } = error.position;
    let rest = text
        .lines()
        .nth(line.saturating_sub(1))
        .unwrap_or_default()
        .chars()
        .skip(column.saturating_sub(1));
    let message = match rest.take(2).collect::<Vec<_>>()[..] {
        ['[', digit] if digit.is_ascii_digit() => {
            "Inside {…} or […], a path that has [ needs quotes.".to_owned()
        }
        _ => secrets::syntax_refusal(error).message,
    };
    Fault::unreadable(error.position, &message)
}

/// Each method notes a fault where it gives nothing for a value that is there.
struct Reader<'a> {
    document: &'a Document,
    faults: Vec<Fault>,
}

impl<'a> Reader<'a> {
    fn starter(&mut self) -> Option<StarterFile> {
        let root = Path::root();
        if self.document.root().as_map().is_none() {
            return self.refuse(&root, "A starter is a map that starts with \"version: 1\".");
        }
        if self.has(&root, "runtime") || self.has(&root, "resources") {
            let message =
                "This is a program, not a starter. A starter names its program in \"file\".";
            return self.refuse(&root, message);
        }
        let version = root.key("version");
        match self.get(&version).map(Value::as_f64) {
            Some(Some(number)) if number == f64::from(VERSION) => {}
            None => self.note(&root, "A starter needs \"version: 1\"."),
            Some(None) => self.note(&version, "\"version\" must be the number 1, with no quotes."),
            // The other keys may mean anything in another version.
            Some(_) => return self.refuse(&version, "This Stackform reads starters of version 1."),
        }
        self.object(&root, "A starter", KEYS)?;
        let title = self.required(&root, "A starter", "title");
        let description = self.text(&root.key("description"));
        let group = self.text(&root.key("group"));
        let design = self.design();
        let stacks = self.stacks();
        let earlier_faults = self.faults.len();
        let listed = self.items(&root.key("questions"), true);
        let questions: Vec<_> = listed.iter().filter_map(|at| self.question(at)).collect();
        // A question that was not read would make each mention of it a fault too.
        if self.faults.len() > earlier_faults {
            return None;
        }
        self.cross_check(&questions);
        let order = match order::of(&questions) {
            Ok(order) => order,
            Err(stuck) => {
                let message = "This question depends on itself, through \"when\".";
                return self.refuse(&stuck.at.key("when"), message);
            }
        };
        let (title, design, document) = (title?, design?, self.document.clone());
        Some(StarterFile { title, description, group, design, stacks, questions, order, document })
    }

    fn design(&mut self) -> Option<DesignSource> {
        let root = Path::root();
        match (self.has(&root, "file"), self.has(&root, "value")) {
            (true, false) => self.text(&root.key("file")).map(DesignSource::File),
            (false, true) => self.text(&root.key("value")).map(DesignSource::Text),
            (true, true) => {
                self.refuse(&root.key("value"), "Give \"file\" or \"value\", not both.")
            }
            (false, false) => self
                .refuse(&root, "A starter needs a design: its \"file\", or its text as \"value\"."),
        }
    }

    fn stacks(&mut self) -> Vec<(String, String)> {
        let mut stacks = Vec::new();
        for (name, at) in self.entries(&Path::root().key("stacks")) {
            if let Some(problem) = Stack::name_problem(name) {
                self.note(&at, problem);
            }
            match self.get(&at).and_then(Value::as_str) {
                Some(text) => stacks.push((name.to_owned(), text.to_owned())),
                None => {
                    self.note(&at, "A stack must be the text of its file. Put | after its name.")
                }
            }
        }
        stacks
    }

    fn question(&mut self, at: &Path) -> Option<Question> {
        self.object(at, "A question", QUESTION_KEYS)?;
        let id = self.required(at, "A question", "id");
        let is_id = |id: &str| {
            id.starts_with(|first: char| first.is_ascii_alphabetic())
                && id.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
        };
        if id.as_deref().is_some_and(|id| !is_id(id)) {
            let message = "An id starts with a letter, and has only letters, digits, - and _.";
            self.note(&at.key("id"), message);
        }
        let label = self.required(at, "A question", "label");
        let help = self.text(&at.key("help"));
        let has_path = self.has(at, "path");
        match (has_path || self.has(at, "choices"), self.has(at, "includes")) {
            (false, false) => {
                self.note(at, "A question needs \"path\", \"choices\" or \"includes\".")
            }
            (true, true) => {
                let message = "A question with \"includes\" is a switch, so it has no \"path\" or \"choices\".";
                self.note(&at.key("includes"), message);
            }
            _ => {}
        }
        let mut paths = Vec::new();
        for at in self.one_or_more(&at.key("path")) {
            paths.extend(self.text(&at).and_then(|text| self.path(&at, &text)));
        }
        let listed = self.items(&at.key("choices"), false);
        let choices = listed.iter().filter_map(|at| self.choice(at, has_path)).collect();
        let listed = self.items(&at.key("includes"), false);
        let includes = listed.iter().filter_map(|at| self.text(at)).collect();
        let mut when = Vec::new();
        for (id, at) in self.entries(&at.key("when")) {
            let answers = self.one_or_more(&at).iter().filter_map(|at| self.answer(at)).collect();
            when.push(Condition { id: id.to_owned(), answers });
        }
        Some(Question {
            id: id?,
            label: label?,
            help,
            paths,
            choices,
            includes,
            when,
            at: at.clone(),
        })
    }

    fn choice(&mut self, at: &Path, has_path: bool) -> Option<Choice> {
        let is_map = self.get(at)?.as_map().is_some();
        if is_map {
            self.object(at, "A choice", CHOICE_KEYS)?;
        }
        if !has_path && !self.has(at, "set") {
            self.note(at, "A choice needs \"set\", since its question has no \"path\".");
        }
        let value = match is_map {
            true if !self.has(at, "value") => self.refuse(at, "A choice needs \"value\"."),
            true => self.answer(&at.key("value")),
            false => self.answer(at),
        };
        let (label, help) = (self.text(&at.key("label")), self.text(&at.key("help")));
        let mut set = Vec::new();
        for (key, at) in self.entries(&at.key("set")) {
            set.extend(self.path(&at, key).zip(self.get(&at).cloned()));
        }
        let value = value?;
        Some(Choice {
            label: label.unwrap_or_else(|| value.clone()),
            value,
            help,
            set,
            at: at.clone(),
        })
    }

    /// What one question says of another.
    fn cross_check(&mut self, questions: &[Question]) {
        let (mut ids, mut included) = (Vec::new(), Vec::new());
        for question in questions {
            if ids.contains(&&question.id) {
                let message = format!("Another question has the id {}.", quoted(&question.id));
                self.note(&question.at.key("id"), &message);
            }
            ids.push(&question.id);
            for choice in &question.choices {
                if question.choice(&choice.value).is_some_and(|first| first.at != choice.at) {
                    let message =
                        format!("Another choice has the value {}.", quoted(&choice.value));
                    self.note(&choice.at, &message);
                }
            }
            for (position, name) in question.includes.iter().enumerate() {
                if included.contains(&name) {
                    let message = format!("A switch already includes {}.", quoted(name));
                    self.note(&question.at.key("includes").index(position), &message);
                }
                included.push(name);
            }
            for condition in &question.when {
                let at = question.at.key("when").key(condition.id.as_str());
                self.check_condition(&at, condition, questions);
            }
        }
    }

    fn check_condition(&mut self, at: &Path, condition: &Condition, questions: &[Question]) {
        let id = quoted(&condition.id);
        let Some(other) = questions.iter().find(|other| other.id == condition.id) else {
            let similar = suggestion(closest(&condition.id, questions.iter().map(|one| &*one.id)));
            return self.note(at, &format!("No question has the id {id}.{similar}"));
        };
        let options = other.options();
        let is_unknown =
            |answer: &&String| !options.is_empty() && !options.contains(&answer.as_str());
        for answer in condition.answers.iter().filter(is_unknown) {
            let (answer, known) = (quoted(answer), words::join_or(options.iter().copied()));
            self.note(at, &format!("The answer to {id} is {known}, and never {answer}."));
        }
    }

    fn get(&self, at: &Path) -> Option<&'a Value> {
        self.document.root().at(at)
    }

    fn has(&self, at: &Path, key: &str) -> bool {
        self.get(&at.key(key)).is_some()
    }

    fn note(&mut self, at: &Path, message: &str) {
        self.faults.push(Fault::at(self.document, Fault::UNREADABLE, at, message));
    }

    fn refuse<T>(&mut self, at: &Path, message: &str) -> Option<T> {
        self.note(at, message);
        None
    }

    fn must_be<T>(&mut self, at: &Path, what: &str) -> Option<T> {
        let key = at.segments().iter().rev().find_map(|segment| segment.as_key());
        let is_item = at.last().is_some_and(|last| last.as_index().is_some());
        let (start, key) = (if is_item { "Each item of " } else { "" }, key.unwrap_or_default());
        self.refuse(at, &format!("{start}{} must be {what}.", quoted(key)))
    }

    fn object(&mut self, at: &Path, noun: &str, keys: &[&str]) -> Option<()> {
        let Some(map) = self.get(at)?.as_map() else { return self.must_be(at, "a map") };
        for key in map.keys().filter(|key| !keys.contains(key)) {
            let advice = match closest(key, keys.iter().copied()) {
                None => format!(" It takes {}.", words::join_and(keys.iter().copied())),
                similar => suggestion(similar),
            };
            let shown = quoted(&secrets::shown_key(key));
            self.note(&at.key(key), &format!("{noun} has no key {shown}.{advice}"));
        }
        Some(())
    }

    fn required(&mut self, at: &Path, noun: &str, key: &str) -> Option<String> {
        match self.has(at, key) {
            true => self.text(&at.key(key)),
            false => self.refuse(at, &format!("{noun} needs \"{key}\".")),
        }
    }

    fn text(&mut self, at: &Path) -> Option<String> {
        match self.get(at)? {
            Value::String(text) if !text.is_empty() => Some(text.to_string()),
            Value::Number(_) | Value::Bool(_) => self.must_be(at, "text. Put it in quotes"),
            _ => self.must_be(at, "text that is not empty"),
        }
    }

    fn answer(&mut self, at: &Path) -> Option<String> {
        match self.get(at)? {
            Value::Null | Value::List(_) | Value::Map(_) => {
                self.must_be(at, "text, a number, true or false")
            }
            scalar => Some(words::plain(scalar)),
        }
    }

    fn path(&mut self, at: &Path, text: &str) -> Option<Path> {
        match text.parse::<Path>() {
            Ok(path) if !path.is_empty() => Some(path),
            Ok(_) => {
                self.refuse(at, "A path names a field, such as resources.web.properties.name.")
            }
            Err(cause) => self.refuse(at, &format!("This path cannot be read: {cause}")),
        }
    }

    fn items(&mut self, at: &Path, may_be_empty: bool) -> Vec<Path> {
        let count = self.get(at).and_then(|value| match value.as_list() {
            Some([]) if !may_be_empty => self.must_be(at, "a list that is not empty"),
            Some(items) => self.within_limit(at, items.len()),
            None => self.must_be(at, "a list"),
        });
        (0..count.unwrap_or(0)).map(|position| at.index(position)).collect()
    }

    fn one_or_more(&mut self, at: &Path) -> Vec<Path> {
        match self.get(at) {
            None | Some(Value::List(_)) => self.items(at, false),
            Some(_) => vec![at.clone()],
        }
    }

    fn entries(&mut self, at: &Path) -> Vec<(&'a str, Path)> {
        let map = self.get(at).and_then(|value| match value.as_map() {
            Some(map) => self.within_limit(at, map.len()).and(Some(map)),
            None => self.must_be(at, "a map"),
        });
        map.into_iter().flat_map(|map| map.keys()).map(|key| (key, at.key(key))).collect()
    }

    fn within_limit(&mut self, at: &Path, count: usize) -> Option<usize> {
        match count > MAX_ITEMS {
            true => self.must_be(at, &format!("no longer than {MAX_ITEMS} items, and has {count}")),
            false => Some(count),
        }
    }
}
