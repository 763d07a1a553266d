//! Reads what can be read of a text that has syntax errors.
//!
//! The text is cut into its top-level entries, and a section into its own. Each is parsed alone, so
//! an unclosed quote or bracket ends with its entry, and the work is linear however many are broken.
//! The broken ones become comments of the same length, and what is left is parsed as a whole.

mod outline;

use std::{ops::Range, sync::Arc};

use self::outline::{Level, Line, interrupts, is_open_ended, may_continue, span_of};
use crate::{
    Document, IndexMap, MAX_NODES, ParseError, Path, Span, Value,
    parse::{self, error},
    text::{BREAKS, Text},
};

/// After so many, the rest of the text is left unread.
const MAX_ERRORS: usize = 100;
/// How many entries further on a bracket is looked for, whose contents are not indented.
const MAX_LOOKAHEAD: usize = 32;
/// Stands before an entry that is parsed alone, as its siblings do in the text.
const SIBLING: &str = "\"\\0\": []";

const MISSING_COMMA: &str = "A comma is missing after this entry. Add it.";
const STOPPED: &str = " There are too many syntax errors to read any further.";

/// What could be read of a text that is not YAML.
#[derive(Debug)]
pub struct Salvaged {
    /// Has the whole text and its positions, but only the entries that parse. It refuses edits.
    pub document: Document,
    /// In the order of the text. At least one has an error.
    pub gaps: Vec<Gap>,
}

/// Whole lines that are not in the document.
#[derive(Debug)]
pub struct Gap {
    pub span: Span,
    /// The entry that starts there, or its parent if its key cannot be told. It may hide others.
    pub path: Path,
    /// `None` if the fault is in another gap, such as the one with an alias's anchor.
    pub error: Option<ParseError>,
}

impl Salvaged {
    /// For a text that gave `error`. Under a top-level key that `is_section`, each entry stands or
    /// falls alone. `None` for a template, a text past a limit, or one that has no such outline.
    pub fn read(text: &str, error: &ParseError, is_section: fn(&str) -> bool) -> Option<Self> {
        if error.is_final {
            return None;
        }
        let lines = outline::lines(text);
        let mut reader = Reader {
            text,
            is_section,
            gaps: Vec::new(),
            errors: 0,
            anchors: IndexMap::default(),
            last_read: None,
        };
        reader.stream(&lines)?;
        if reader.errors == 0 {
            return None;
        }
        let mut gaps = reader.gaps;
        let tree = parse::first(&commented_out(text, &gaps)).ok()?;
        let document = Document::with_gaps(text, tree);
        for error in gaps.iter_mut().filter_map(|gap| gap.error.as_mut()) {
            error.position = document.position(error.offset);
        }
        Some(Self { document, gaps })
    }
}

/// Spaces alone would not do: a block scalar above would take them for its own.
fn commented_out(text: &str, gaps: &[Gap]) -> String {
    let mut result = String::with_capacity(text.len());
    for gap in gaps {
        result += text.between(result.len(), gap.span.start);
        for byte in text.at(gap.span).bytes().map(char::from) {
            result.push(if BREAKS.contains(&byte) { byte } else { '#' });
        }
    }
    let rest = text.onward(result.len());
    result + rest
}

/// Its methods give `None` where the text as a whole is beyond saving.
struct Reader<'a> {
    text: &'a str,
    is_section: fn(&str) -> bool,
    gaps: Vec<Gap>,
    errors: usize,
    /// Those met so far, each with whether its entry could be read.
    anchors: IndexMap<&'a str, bool>,
    /// The entry just before this one, if it could be read, with its path and level.
    last_read: Option<(&'a [Line<'a>], Path, Level)>,
}

/// The keys of one map, each with its line.
type Keys = IndexMap<Arc<str>, usize>;

impl<'a> Reader<'a> {
    fn stream(&mut self, lines: &'a [Line<'a>]) -> Option<()> {
        let is_prologue = |line: &&Line| line.is_document_marker() || line.content.starts_with('%');
        let lines = lines.get(lines.iter().take_while(is_prologue).count()..)?;
        let end = lines.iter().position(Line::is_document_marker).unwrap_or(lines.len());
        let (first, later) = lines.split_at_checked(end)?;
        match first {
            [open, body @ .., close] if open.code() == "{" && close.code() == "}" => {
                self.map(body, &Path::root(), Level::of(body, None, true)?)?;
            }
            [open, ..] if open.content.starts_with(['{', '[']) || open.is_item() => return None,
            _ => self.map(first, &Path::root(), Level::of(first, None, false)?)?,
        }
        let (span, Some(marker)) = (span_of(later), later.first()) else { return Some(()) };
        if let Err(mut error) = parse::part(self.text.at(span), marker.number as isize - 1) {
            error.offset += span.start;
            self.leave_out(later, Path::root(), Some(error))?;
        }
        Some(())
    }

    fn map(&mut self, lines: &'a [Line<'a>], parent: &Path, level: Level) -> Option<()> {
        let mut keys = Keys::default();
        for range in self.entries(lines, parent, level)? {
            if self.errors >= MAX_ERRORS {
                return self.leave_out(lines.get(range.start..)?, parent.clone(), None);
            }
            let is_last = range.end == lines.len();
            let (entry, strays) = self.split_off_strays(lines.get(range)?, level);
            self.entry(entry, parent, level, is_last, &mut keys)?;
            if let Some(first) = strays.first() {
                let misaligned = || error_at(first.start(), error::MISALIGNED.into());
                let error = self.parse(strays.get(..1)?, level).err().unwrap_or_else(misaligned);
                self.leave_out(strays, parent.clone(), Some(error))?;
            }
        }
        Some(())
    }

    /// An entry that is complete without the stray lines after it, and those lines.
    fn split_off_strays(
        &self,
        lines: &'a [Line<'a>],
        level: Level,
    ) -> (&'a [Line<'a>], &'a [Line<'a>]) {
        let is_stray = |line: &&Line| line.indent <= level.indent && line.is_stray();
        let count = lines.iter().rev().take_while(is_stray).count();
        let (entry, strays) = lines.split_at(lines.len() - count);
        if count == 0 || level.in_flow || is_open_ended(entry) || self.parse(entry, level).is_err()
        {
            return (lines, &[]);
        }
        (entry, strays)
    }

    /// The outline's entries, joined where the parser shows that a line only seems to start one.
    fn entries(&self, lines: &[Line], parent: &Path, level: Level) -> Option<Vec<Range<usize>>> {
        let is_section = |key: &str| parent.is_empty() && (self.is_section)(key);
        let outline = level.entries(lines, &is_section);
        if outline.len() > MAX_NODES {
            return None;
        }
        let mut entries: Vec<Range<usize>> = Vec::new();
        let mut lookaheads = 0;
        for (position, range) in outline.iter().enumerate() {
            let entry = lines.get(range.clone())?;
            if let Some(above) = entries.last_mut() {
                if range.end <= above.end {
                    continue;
                }
                if self.continues(lines.get(above.clone())?, entry, parent, level) {
                    above.end = range.end;
                    continue;
                }
            }
            let mut range = range.clone();
            if lookaheads < MAX_ERRORS && !level.in_flow && opens_bracket(entry) {
                lookaheads += 1;
                let later = outline.get(position + 1..)?;
                range.end = self.bracket_end(lines, &range, later, level).unwrap_or(range.end);
            }
            entries.push(range);
        }
        Some(entries)
    }

    fn continues(&self, above: &[Line], entry: &[Line], parent: &Path, level: Level) -> bool {
        if parent.is_empty() && !self.starts_inside_a_section(above, entry) {
            return false;
        }
        may_continue(above, entry) && self.parse(entry, level).is_err()
    }

    /// Whether a top-level entry goes on deeper than the entries of the section above, or with more
    /// of them. If it does not, joining the two would make its own entries that section's.
    fn starts_inside_a_section(&self, above: &[Line], entry: &[Line]) -> bool {
        let (Some(section_body), [head, next, ..]) = (above.get(1), entry) else { return false };
        if (self.is_section)(head.first_word()) {
            // A real section whose first entry is indented one step too far is still a section.
            return next.indent > section_body.indent * 3;
        }
        let is_below_section = above.first().is_some_and(|one| (self.is_section)(one.first_word()));
        next.indent > section_body.indent || is_below_section && interrupts(above, entry)
    }

    /// Where an entry ends whose bracket is closed in what looks like a later entry.
    fn bracket_end(
        &self,
        lines: &[Line],
        own: &Range<usize>,
        later: &[Range<usize>],
        level: Level,
    ) -> Option<usize> {
        let closes =
            |range: &&Range<usize>| lines.get((*range).clone()).is_some_and(|one| depth(one) < 0);
        let end = later.iter().take(MAX_LOOKAHEAD).find(closes)?.end;
        self.parse(lines.get(own.start..end)?, level).is_ok().then_some(end)
    }

    fn entry(
        &mut self,
        lines: &'a [Line<'a>],
        parent: &Path,
        level: Level,
        is_last: bool,
        keys: &mut Keys,
    ) -> Option<()> {
        let (head, last) = (lines.first()?, lines.last()?);
        let parsed = self.parse(lines, level);
        let key = match &parsed {
            Ok(key) => key.clone(),
            Err(_) => head.entry().map(|(key, _)| key).filter(|key| is_name(key)).map(Arc::from),
        };
        let path = key.clone().map_or_else(|| parent.clone(), |key| parent.key(key));
        if let Some(key) = key {
            let first_line = *keys.entry(key.clone()).or_insert(head.number);
            if first_line != head.number {
                self.leave_out_cut_short(lines)?;
                let error = error_at(head.start(), error::repeated_key(&key, first_line));
                return self.leave_out(lines, path, Some(error));
            }
        }
        let lacks_comma = level.in_flow
            && !is_last
            && !last.code().ends_with(',')
            && !last.content.ends_with(',');
        let lacks_anchor =
            self.named(lines, '*').any(|name| self.anchors.get(name) == Some(&false));
        if parsed.is_ok() && lacks_comma {
            return self.leave_out(lines, path, Some(error_at(last.end(), MISSING_COMMA.into())));
        }
        if parsed.is_ok() && !lacks_anchor {
            self.note_anchors(lines, true);
            self.last_read = Some((lines, path, level));
            return Some(());
        }
        if parent.is_empty() && !lacks_comma {
            let known_gaps = self.gaps.len();
            if let Some((body, inner)) = self.section_body(lines, level) {
                self.map(body, &path, inner)?;
            }
            if self.gaps.len() > known_gaps {
                return Some(());
            }
            self.leave_out_cut_short(lines)?;
        }
        self.leave_out(lines, path, parsed.err())
    }

    fn section_body(&self, lines: &'a [Line<'a>], level: Level) -> Option<(&'a [Line<'a>], Level)> {
        let (head, body) = lines.split_first()?;
        let (key, value) = head.entry()?;
        let has_paired_quotes = head.code().matches(['"', '\'']).count() % 2 == 0;
        if !(self.is_section)(key) || !level.holds(head) || !has_paired_quotes {
            return None;
        }
        let (body, in_flow) = match (value, body) {
            ("{", [body @ .., close]) if close.closes_map() && level.holds(close) => (body, true),
            ("", [first, ..]) if !level.in_flow && !first.is_item() => (body, false),
            _ => return None,
        };
        Some((body, Level::of(body, Some(head.indent), in_flow)?))
    }

    /// Leaves out the entry that a section ends with, if a broken top-level entry may be its end.
    fn leave_out_cut_short(&mut self, broken: &[Line]) -> Option<()> {
        let Some((lines, path, level)) = self.last_read.take() else { return Some(()) };
        let head = broken.first()?;
        let (last, path) = if path.len() == 1 {
            let Some((body, inner)) = self.section_body(lines, level) else { return Some(()) };
            let last = body.get(inner.entries(body, &|_| false).pop()?)?;
            let key = last.first()?.entry().map(|(key, _)| key);
            (last, key.map_or_else(|| path.clone(), |key| path.key(key)))
        } else {
            (lines, path)
        };
        let indent_of_body = |lines: &[Line]| lines.get(1).map(|line| line.indent);
        let starts_section = (self.is_section)(head.first_word())
            && (last.len() == 1 || indent_of_body(broken) <= indent_of_body(last));
        let is_stray = broken.iter().all(Line::is_stray) && !is_open_ended(last);
        let is_outdented = head.indent < last.first()?.indent;
        if starts_section || is_stray || !is_outdented || !may_continue(last, broken) {
            return Some(());
        }
        self.leave_out(last, path, None)
    }

    fn leave_out(
        &mut self,
        lines: &[Line],
        path: Path,
        mut error: Option<ParseError>,
    ) -> Option<()> {
        if let Some(error) = &mut error {
            if error.is_final {
                return None;
            }
            self.errors += 1;
            if self.errors == MAX_ERRORS {
                error.message += STOPPED;
            }
        }
        self.note_anchors(lines, false);
        self.last_read = None;
        self.gaps.push(Gap { span: span_of(lines), path, error });
        Some(())
    }

    /// Parses an entry alone, and gives its key. An error's offset is one of the whole text.
    fn parse(&self, lines: &[Line], level: Level) -> Result<Option<Arc<str>>, ParseError> {
        let (Some(head), Some(last)) = (lines.first(), lines.last()) else { return Ok(None) };
        let indent = " ".repeat(level.indent);
        let (before, after) = match level {
            Level { in_flow: true, .. } => (format!("{{\n{SIBLING},\n"), "\n}"),
            Level { indent: 0, .. } => (format!("\n{SIBLING}\n"), ""),
            _ => (format!("_:\n{indent}{SIBLING}\n"), ""),
        };
        let alone = [&before, &self.without_known_aliases(lines), after].concat();
        let line_shift = head.number as isize - 3;
        let root = parse::part(&alone, line_shift).map_err(|mut error| {
            let offset = head.span.start + error.offset.saturating_sub(before.len());
            error.offset = offset.min(last.end());
            error
        })?;
        let is_nested = !level.in_flow && level.indent > 0;
        if is_nested && root.row(1).is_some() {
            let outside = lines.iter().find(|line| line.indent < level.indent).unwrap_or(head);
            return Err(error_at(outside.start(), error::MISALIGNED.into()));
        }
        let map = if is_nested { root.get("_") } else { Some(&root) };
        let own = map.and_then(Value::as_map).and_then(|map| map.entries().get(1));
        Ok(own.map(|(key, _)| key.clone()))
    }

    /// The entry's text, with plain text in place of each alias whose anchor is in another entry.
    fn without_known_aliases(&self, lines: &[Line]) -> String {
        let mut pieces = self.text.at(span_of(lines)).split('*');
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            result.push(if self.anchors.contains_key(leading_name(piece)) { '_' } else { '*' });
            result += piece;
        }
        result
    }

    /// What may be the names of anchors or of aliases, by their sign.
    fn named(&self, lines: &[Line], sign: char) -> impl Iterator<Item = &'a str> + use<'a> {
        let text: &'a str = self.text;
        let after_signs = text.at(span_of(lines)).split(sign).skip(1);
        after_signs.map(leading_name).filter(|name| !name.is_empty())
    }

    fn note_anchors(&mut self, lines: &[Line], are_read: bool) {
        for name in self.named(lines, '&') {
            self.anchors.insert(name, are_read);
        }
    }
}

fn leading_name(text: &str) -> &str {
    text.split([' ', '\t', '\n', '\r', ',', '[', ']', '{', '}']).next().unwrap_or_default()
}

fn is_name(key: &str) -> bool {
    !key.is_empty() && key.chars().all(|one| one.is_alphanumeric() || "-_.:/".contains(one))
}

/// How many more brackets the lines open than they close.
fn depth(lines: &[Line]) -> isize {
    let mut depth = 0;
    for byte in lines.iter().flat_map(|line| line.code().bytes()) {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    depth
}

fn opens_bracket(lines: &[Line]) -> bool {
    depth(lines) > 0
}

/// Its position is filled in once the document is there.
fn error_at(offset: usize, message: String) -> ParseError {
    ParseError { offset, ..ParseError::at("", 0, message) }
}
