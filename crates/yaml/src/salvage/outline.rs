//! Where the entries of a map begin, judged by indentation alone, which a syntax error elsewhere
//! does not disturb.

use std::ops::Range;

use crate::{
    Span,
    text::{BLANKS, BOM, Text},
};

/// A key that is indented by less than this may be meant to stand at the level before.
const WIDEST_STEP: usize = 4;

/// A line that is neither empty nor a comment.
pub(super) struct Line<'a> {
    pub number: usize,
    /// With the empty lines and comments that follow it.
    pub span: Span,
    pub indent: usize,
    pub has_tab: bool,
    /// Without its indentation.
    pub content: &'a str,
}

/// How the entries of one map are written.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub indent: usize,
    pub in_flow: bool,
}

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut start = if text.starts_with(BOM) { BOM.len_utf8() } else { 0 };
    let mut number = 1;
    while start < text.len() {
        let (first, next) = (text.skip_blanks(start), text.next_line(start));
        let content = text.between(first, text.line_end(first)).trim_end_matches(BLANKS);
        if !content.is_empty() && !content.starts_with('#') {
            let has_tab = text.between(start, first).contains('\t');
            let span = Span::new(start, next);
            lines.push(Line { number, span, indent: first - start, has_tab, content });
        } else if let Some(last) = lines.last_mut() {
            last.span.end = next;
        }
        start = next;
        number += 1;
    }
    lines
}

pub(super) fn span_of(lines: &[Line]) -> Span {
    match (lines.first(), lines.last()) {
        (Some(first), Some(last)) => Span::new(first.span.start, last.span.end),
        _ => Span::default(),
    }
}

impl<'a> Line<'a> {
    pub fn start(&self) -> usize {
        self.span.start + self.indent
    }

    pub fn end(&self) -> usize {
        self.start() + self.content.len()
    }

    /// Without what looks like a comment.
    pub fn code(&self) -> &'a str {
        self.content.split_once(" #").map_or(self.content, |(code, _)| code.trim_end())
    }

    /// The key without its quotes, and what follows the colon.
    pub fn entry(&self) -> Option<(&'a str, &'a str)> {
        let code = self.code();
        let bare_key = || Some((code.strip_suffix(':')?, ""));
        let (key, value) = code.split_once(": ").or_else(bare_key).or(code.split_once("\":"))?;
        Some((key.trim_matches(['"', '\'', ' ']), value.trim_start()))
    }

    pub fn first_word(&self) -> &'a str {
        let mut words = self.content.split(|character: char| !character.is_alphanumeric());
        words.find(|word| !word.is_empty()).unwrap_or_default()
    }

    pub fn is_item(&self) -> bool {
        self.content == "-" || self.content.starts_with("- ")
    }

    /// `---` or `...`
    pub fn is_document_marker(&self) -> bool {
        let first = self.content.split(BLANKS).next();
        self.indent == 0 && matches!(first, Some("---" | "..."))
    }

    pub fn closes_map(&self) -> bool {
        matches!(self.code(), "}" | "},")
    }

    fn is_bare_key(&self) -> bool {
        self.entry().is_some_and(|(_, value)| value.is_empty())
    }

    /// A half-typed key or a conflict marker: nothing that an entry could end with.
    pub fn is_stray(&self) -> bool {
        let markers = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
        let is_marker = markers.iter().any(|marker| self.content.starts_with(marker));
        let is_word = self.content.starts_with(char::is_alphabetic)
            && self.code().chars().all(|one| one.is_alphanumeric() || "-_".contains(one));
        is_word || is_marker && self.indent == 0
    }

    fn opens_block_scalar(&self) -> bool {
        self.code().rsplit(' ').next().is_some_and(|last| last.starts_with(['|', '>']))
    }

    /// Not an item, a closing bracket, a conflict marker or the like.
    fn may_start_entry(&self) -> bool {
        let is_word =
            self.content.starts_with(|first: char| first.is_alphanumeric() || first == '"');
        is_word || self.entry().is_some() && !self.is_item() && !self.content.starts_with(": ")
    }
}

impl Level {
    /// Of a map with these lines, in a parent whose key is indented by `parent`.
    pub fn of(lines: &[Line], parent: Option<usize>, in_flow: bool) -> Option<Self> {
        let counts = |line: &&Line| (in_flow || !line.has_tab) && Some(line.indent) > parent;
        let indents = || lines.iter().filter(counts).map(|line| line.indent);
        let least = indents().min()?;
        // Those lines may all be inside a first entry whose own indentation is a tab.
        if let [first, second, ..] = lines
            && !counts(&first)
            && first.is_bare_key()
            && second.indent == least
        {
            return None;
        }
        let Some(next) = indents().filter(|indent| *indent > least).min() else {
            return Some(Self { indent: least, in_flow });
        };
        // A single line that stands left of all others is more likely to be the mistake.
        let is_alone = indents().filter(|indent| *indent == least).count() == 1;
        let lacks_one_space = least % 2 == 1 && next == least + 1 && !in_flow;
        let is_inner_line = |line: &Line| line.indent == least && !line.is_bare_key();
        let is_outdented = parent.is_some() && !in_flow && lines.iter().skip(1).any(is_inner_line);
        let is_mistake = is_alone && (lacks_one_space || is_outdented);
        Some(Self { indent: if is_mistake { next } else { least }, in_flow })
    }

    pub fn holds(self, line: &Line) -> bool {
        line.indent == self.indent && (self.in_flow || !line.has_tab)
    }

    /// The lines of each entry. `is_section` knows the keys that start one even when misaligned.
    pub fn entries(self, lines: &[Line], is_section: &dyn Fn(&str) -> bool) -> Vec<Range<usize>> {
        let mut entries: Vec<Range<usize>> = Vec::new();
        for (position, line) in lines.iter().enumerate() {
            let Some(current) = entries.last_mut() else {
                entries.push(0..1);
                continue;
            };
            let is_outside = line.indent <= self.indent && (self.in_flow || !line.has_tab);
            let body = lines.get(current.start + 1).map(|first| first.indent);
            let next = lines.get(position + 1).map(|next| next.indent);
            let is_misaligned_section = (line.has_tab
                || Some(line.indent) < body && line.indent < self.indent + WIDEST_STEP)
                && next == body
                && line.is_bare_key()
                && is_section(line.first_word());
            if is_outside && line.may_start_entry() || is_misaligned_section {
                entries.push(position..position + 1);
            } else {
                current.end = position + 1;
            }
        }
        entries
    }
}

/// Whether an entry's last line waits for a value or is in a block scalar, so that any word may be next.
pub(super) fn is_open_ended(entry: &[Line]) -> bool {
    let Some(last) = entry.last() else { return true };
    let mut indent = usize::MAX;
    for line in entry.iter().rev() {
        if line.indent < indent && line.opens_block_scalar() {
            return true;
        }
        indent = indent.min(line.indent);
    }
    last.is_bare_key() || last.code() == "-"
}

/// Whether a top-level `key: value` is followed by an entry that is built like the section's first.
pub(super) fn interrupts(section: &[Line], entry: &[Line]) -> bool {
    let ([_, first, first_part, ..], [head, next, rest @ ..]) = (section, entry) else {
        return false;
    };
    let has_value = head.entry().is_some_and(|(_, value)| !value.is_empty());
    let is_sibling = next.indent == first.indent && next.is_bare_key();
    let mut parts = rest.iter().take_while(|line| line.indent > next.indent);
    let is_alike = |part: &Line| {
        part.indent == first_part.indent && part.first_word() == first_part.first_word()
    };
    has_value && is_sibling && parts.any(is_alike)
}

/// Whether the first line of a broken entry may be a line of the entry above that has lost its
/// indentation. That one would then parse, but lack its end.
pub(super) fn may_continue(above: &[Line], entry: &[Line]) -> bool {
    let (Some(above_head), Some((head, body))) = (above.first(), entry.split_first()) else {
        return false;
    };
    let above_body = above.get(1).map(|line| line.indent);
    let has_open_quote = above_head.content.matches(['"', '\'']).count() % 2 == 1;
    if above_body.is_none() && !above_head.is_bare_key() {
        return has_open_quote && head.entry().is_none();
    }
    if head.indent < above_head.indent {
        return !head.is_bare_key() || body.first().map(|line| line.indent) != above_body;
    }
    let Some(first) = body.first() else { return head.entry().is_none() };
    match head.entry() {
        None => Some(first.indent) != above_body,
        Some((_, "")) => {
            Some(first.indent) > above_body && body.iter().any(|line| line.indent < first.indent)
        }
        Some((_, value)) if value.starts_with(['[', '{', '"', '\'', '|', '>']) => {
            Some(first.indent) > above_body
                || value.len() > 1 && value.ends_with([']', '}', '"', '\'', ','])
        }
        Some(_) => true,
    }
}
