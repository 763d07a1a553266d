//! What became of each field of the sources. It never holds a field's value, which may be secret.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};
use stackform_yaml::IndexMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fate {
    LeftOut,
    Changed,
    /// The source does not say, and the design has to.
    Assumed,
    Kept,
}

/// It stands for the field at `path`, and for all inside it that has no entry of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub fate: Fate,
    /// A change of meaning: what runs will behave differently, or the user has to act.
    pub important: bool,
    pub file: String,
    /// 0 for a whole file or folder that was not imported.
    pub line: usize,
    /// The object that the field belongs to, such as `Deployment web`. May be empty.
    pub subject: String,
    /// From the root of the source's document. Empty for the whole document.
    pub path: String,
    /// Empty for what was kept.
    pub reason: String,
    /// Where it is in the design.
    pub to: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Changes of meaning first, then by fate, then in the order of the sources.
    pub entries: Vec<Entry>,
    /// What to run before deploying, to give config its values.
    pub commands: Vec<String>,
}

impl Fate {
    pub const ALL: [Self; 4] = [Self::Kept, Self::Changed, Self::Assumed, Self::LeftOut];

    pub fn label(self) -> &'static str {
        match self {
            Self::LeftOut => "left out",
            Self::Changed => "changed",
            Self::Assumed => "assumed",
            Self::Kept => "kept",
        }
    }
}

impl Entry {
    pub(super) fn rank(&self) -> Option<Fate> {
        (!self.important).then_some(self.fate)
    }

    /// `compose.yaml:12`
    pub fn place(&self) -> String {
        match self.line {
            0 => self.file.clone(),
            line => format!("{}:{line}", self.file),
        }
    }

    /// The title of the group that it is listed in.
    pub fn heading(&self) -> &'static str {
        heading(self.rank())
    }
}

impl Report {
    /// Adds entries, each to the end of its group.
    pub fn extend(&mut self, entries: Vec<Entry>) {
        self.entries.extend(entries);
        self.entries.sort_by_cached_key(Entry::rank);
    }

    pub fn count(&self, fate: Fate) -> usize {
        self.entries.iter().filter(|entry| entry.fate == fate).count()
    }

    /// `40 kept, 3 changed, 0 assumed, 2 left out`
    pub fn summary(&self) -> String {
        Fate::ALL.map(|fate| format!("{} {}", self.count(fate), fate.label())).join(", ")
    }

    /// The report to print or save, with each reason once, above the fields that it is for. Without
    /// `with_kept`, what was kept is only counted.
    pub fn to_text(&self, with_kept: bool) -> String {
        let mut text = String::new();
        for group in self.entries.chunk_by(|a, b| a.rank() == b.rank()) {
            let Some(first) =
                group.first().filter(|one| with_kept || one.rank() != Some(Fate::Kept))
            else {
                continue;
            };
            _ = writeln!(text, "{}", first.heading());
            let (mut positions, mut blocks) = (IndexMap::default(), Vec::new());
            for entry in group {
                let position = *positions.entry(&entry.reason).or_insert_with(|| {
                    blocks.push(if entry.reason.is_empty() {
                        String::new()
                    } else {
                        line("  ", &entry.reason)
                    });
                    blocks.len() - 1
                });
                if let Some(block) = blocks.get_mut(position) {
                    *block += &line("    ", &entry.to_string());
                }
            }
            _ = writeln!(text, "{}", blocks.concat());
        }
        if !self.commands.is_empty() {
            let commands: String =
                self.commands.iter().map(|command| line("  ", command)).collect();
            _ = writeln!(text, "{COMMANDS}\n{commands}");
        }
        format!("{text}Fields: {}.\n", self.summary())
    }
}

/// Whether a text is a report as [`Report::to_text`] writes it, with no line added at the margin.
pub fn is_report(text: &str) -> bool {
    let is_summary = |line: &str| {
        line.replace(|c: char| c.is_ascii_digit(), "")
            == format!("Fields: {}.", Report::default().summary().replace('0', ""))
    };
    let headings = Fate::ALL.map(|fate| heading(Some(fate)));
    let is_heading =
        |line: &str| headings.contains(&line) || [heading(None), COMMANDS].contains(&line);
    let mut lines = text.lines();
    lines.next_back().is_some_and(is_summary)
        && lines.all(|line| line.is_empty() || line.starts_with("  ") || is_heading(line))
}

const COMMANDS: &str = "Before deploying, run";

fn heading(rank: Option<Fate>) -> &'static str {
    match rank {
        None => "Changes of meaning",
        Some(Fate::LeftOut) => "Left out",
        Some(Fate::Changed) => "Changed",
        Some(Fate::Assumed) => "Assumed",
        Some(Fate::Kept) => "Kept",
    }
}

/// Names are the source's, and must not drive a terminal.
fn line(indent: &str, text: &str) -> String {
    format!("{indent}{}\n", text.replace(char::is_control, " "))
}

/// The field, and where it went.
impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.place())?;
        for part in [&self.subject, &self.path].into_iter().filter(|part| !part.is_empty()) {
            write!(out, ": {part}")?;
        }
        if self.important {
            write!(out, " ({})", self.fate.label())?;
        }
        self.to.iter().try_for_each(|to| write!(out, " -> {to}"))
    }
}
