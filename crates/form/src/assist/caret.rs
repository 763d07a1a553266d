//! Where a caret is, read from indentation alone: text that is being typed rarely parses.

use stackform_model::words;
use stackform_yaml::{Path, Segment, Value};

pub(super) struct Caret<'a> {
    /// The value that is being written, or whose key is.
    pub path: Path,
    /// The word so far.
    pub typed: &'a str,
    pub place: Side,
    /// The column at which `typed` starts.
    pub column: usize,
    pub in_flow: bool,
    /// The keys before the caret in its `{…}`.
    pub flow_keys: Vec<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Key,
    Value,
    /// After a dash, where either may follow.
    Item,
}

/// The dashes and keys that are open at a line, with their columns.
#[derive(Default)]
struct Nesting {
    levels: Vec<(usize, Segment)>,
    /// The column of the key or dash whose `|` or `>` text may still be going on.
    block_text: Option<usize>,
}

impl Nesting {
    /// Reads a line's dashes and key. Returns the last thing read and the rest of the line, or
    /// nothing for a comment or a line of block text.
    fn read<'a>(&mut self, line: &'a str) -> Option<(Side, &'a str)> {
        let mut rest = line.trim_start_matches(' ');
        let column = |rest: &str| line.len() - rest.len();
        if rest.starts_with('#') || self.block_text.is_some_and(|owner| column(rest) > owner) {
            return None;
        }
        let mut place = Side::Key;
        while let Some(after) = rest.strip_prefix("- ") {
            let at = column(rest);
            // A list may stand in the column of its own key.
            self.close(|open| open > at);
            let before =
                self.levels.pop_if(|(open, segment)| *open == at && segment.as_index().is_some());
            let index =
                before.and_then(|(_, segment)| segment.as_index()).map_or(0, |index| index + 1);
            self.levels.push((at, Segment::Index(index)));
            (place, rest) = (Side::Item, after.trim_start_matches(' '));
        }
        let at = column(rest);
        self.close(|open| open >= at);
        if let Some((key, value)) = split_key(rest) {
            self.levels.push((at, Segment::Key(key.into())));
            (place, rest) = (Side::Value, value.trim_start_matches(' '));
        }
        self.block_text =
            self.levels.last().map(|(open, _)| *open).filter(|_| rest.starts_with(['|', '>']));
        Some((place, rest))
    }

    fn close(&mut self, is_over: impl Fn(usize) -> bool) {
        while self.levels.pop_if(|(column, _)| is_over(*column)).is_some() {}
    }

    fn path(&self) -> Path {
        self.levels.iter().map(|(_, segment)| segment.clone()).collect()
    }

    /// The key that was read last, if it is directly under `parent`.
    fn key_under(&self, parent: &Path) -> Option<&str> {
        let ((_, last), above) = self.levels.split_last()?;
        above.iter().map(|(_, segment)| segment).eq(parent.segments()).then(|| last.as_key())?
    }
}

fn split_key(text: &str) -> Option<(&str, &str)> {
    match text.chars().next()? {
        '[' | '{' => None,
        quote @ ('"' | '\'') => {
            let (key, after) = text.get(1..)?.split_once(quote)?;
            Some((key, after.trim_start().strip_prefix(": ")?))
        }
        _ => text.split_once(": ").map(|(key, value)| (key.trim_end(), value)),
    }
}

/// Each finished line, with a space in place of its break so that `key:` reads like `key: `.
fn lines(text: &str) -> impl Iterator<Item = String> {
    let written =
        text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty());
    written.map(|line| format!("{line} "))
}

impl<'a> Caret<'a> {
    /// `None` in a comment or in block text.
    pub fn after(before: &'a str) -> Option<Self> {
        let (above, line) =
            before.rsplit_once('\n').unwrap_or(("", before.trim_start_matches('\u{feff}')));
        let mut nesting = Nesting::default();
        for line in lines(above) {
            nesting.read(&line);
        }
        let (place, typed) = nesting
            .read(line)
            .filter(|(_, rest)| !rest.starts_with('#') && !rest.contains(" #"))?;
        let column = line.len() - typed.len();
        let caret = Self {
            path: nesting.path(),
            typed,
            place,
            column,
            in_flow: false,
            flow_keys: Vec::new(),
        };
        if typed.starts_with(['[', '{']) { caret.inside_flow() } else { Some(caret) }
    }

    /// A scalar as it must be written here.
    pub fn spell(&self, value: &Value) -> String {
        if self.typed.starts_with(['"', '\'']) {
            return words::plain(value);
        }
        // More characters need quotes inside brackets, so the printer is shown some.
        let listed = self.in_flow.then(|| Value::list([value.clone()]).to_flow());
        let inside = listed.as_ref().and_then(|list| list.strip_prefix('[')?.strip_suffix(']'));
        inside.map_or_else(|| value.to_flow(), str::to_owned)
    }

    /// Follows `typed` into its brackets. `None` once they have all closed.
    fn inside_flow(self) -> Option<Self> {
        // For each open bracket: the item or key that the caret is past, and a map's keys so far.
        let mut open: Vec<(Option<Segment>, Vec<&str>)> = Vec::new();
        let (mut word, mut quote) = (0, None);
        for (at, character) in self.typed.char_indices() {
            let so_far = || self.typed.get(word..at).unwrap_or_default().trim();
            match (quote, character) {
                (Some(opening), _) => quote = (opening != character).then_some(opening),
                (_, '"' | '\'') if so_far().is_empty() => quote = Some(character),
                (_, '{') => open.push((None, Vec::new())),
                (_, '[') => open.push((Some(Segment::Index(0)), Vec::new())),
                (_, '}' | ']') => _ = open.pop(),
                (_, ',') => {
                    let (current, _) = open.last_mut()?;
                    *current = current
                        .as_ref()
                        .and_then(Segment::as_index)
                        .map(|index| Segment::Index(index + 1));
                }
                (_, ' ') => {
                    if let (Some(key), Some((current @ None, keys))) =
                        (so_far().strip_suffix(':'), open.last_mut())
                    {
                        let key = key.trim_matches(['"', '\'']);
                        *current = Some(Segment::Key(key.into()));
                        keys.push(key);
                        word = at + 1;
                    }
                }
                _ => {}
            }
            if quote.is_none() && matches!(character, '{' | '[' | '}' | ']' | ',') {
                word = at + 1;
            }
        }
        let segments: Vec<_> = open.iter().filter_map(|(segment, _)| segment.clone()).collect();
        let (current, flow_keys) = open.pop()?;
        Some(Self {
            path: self.path.join(&segments),
            typed: self.typed.get(word..)?.trim_start(),
            place: if current.is_some() { Side::Value } else { Side::Key },
            column: self.column,
            in_flow: true,
            flow_keys,
        })
    }
}

/// The keys written directly under a path, in block style, each with the rest of its line.
pub(super) fn entries(text: &str, parent: &Path) -> Vec<(String, String)> {
    let mut nesting = Nesting::default();
    let entry = |line: String| {
        let (_, value) = nesting.read(&line).filter(|(place, _)| *place == Side::Value)?;
        let value = value.split(" #").next().unwrap_or_default().trim().trim_matches(['"', '\'']);
        Some((nesting.key_under(parent)?.to_owned(), value.to_owned()))
    };
    lines(text).filter_map(entry).collect()
}
