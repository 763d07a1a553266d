//! Which comments belong to which entry.

use crate::{
    Span,
    layout::{Place, Style},
    text::{BLANKS, BOM, Text},
};

/// The first run of comment lines, if it comes before the root's content.
pub(crate) fn heading(text: &str, root_start: usize) -> Span {
    let mut start = if text.starts_with(BOM) { BOM.len_utf8() } else { 0 };
    while start < root_start && text.comment_after(start).is_none() {
        start = text.next_line(start);
    }
    let mut end = start;
    while end < root_start && text.comment_after(end).is_some() {
        end = text.next_line(end);
    }
    Span::new(start, end)
}

/// Where the comment lines directly above an entry begin; without any, where its own line does.
/// Lines before `floor` belong to something else.
pub(crate) fn lead_start(text: &str, entry: Place, floor: usize) -> usize {
    let mut start = text.line_start(entry.start);
    while let Some(above) = text.line_above(start) {
        if above.start < floor || text.comment_after(above.start).is_none() {
            break;
        }
        start = above.start;
    }
    start
}

/// The end of an entry's last line, taking in the comment lines that are indented under it.
pub(crate) fn body_end(text: &str, entry: Place) -> usize {
    let column = text.column(entry.start);
    let mut end = text.line_end(entry.span().end);
    loop {
        let next = text.next_line(end);
        if text.comment_after(next).is_none() || text.indentation(next).len() <= column {
            return end;
        }
        end = text.line_end(next);
    }
}

/// The offset before which no comment belongs to the row at `position`.
pub(crate) fn floor(text: &str, parent: Place, position: usize) -> usize {
    match position.checked_sub(1).and_then(|previous| parent.row(previous)) {
        Some(previous) => body_end(text, previous),
        None if parent.depth == 0 => heading(text, parent.start).end,
        None => parent.start,
    }
}

/// The comment on an entry's first line, with the blanks before it. Of the entries that share a
/// line, as in `- name: api # why`, the innermost has it.
pub(crate) fn beside<'a>(text: &'a str, entry: Place) -> Option<&'a str> {
    let span = entry.span();
    let after_key = entry.properties().map(|properties| properties.end).or(entry.indicator());
    let after_value = || match entry.slot.style {
        Style::Block | Style::Pair => None,
        Style::Literal | Style::Folded => {
            let header = text.between(span.start, text.line_end(span.start));
            text.comment_after(span.start + header.find(BLANKS)?)
        }
        Style::Flow if text.comment_after(span.start + 1).is_some() => {
            text.comment_after(span.start + 1)
        }
        _ => {
            let next = text.skip_blanks(span.end);
            text.comment_after(if text.byte(next) == Some(b',') { next + 1 } else { span.end })
        }
    };
    after_key.and_then(|offset| text.comment_after(offset)).or_else(after_value)
}

/// Each comment line's words, without the `# `.
pub(crate) fn words(lines: &str) -> impl Iterator<Item = &str> {
    lines.split(['\n', '\r']).filter_map(|line| {
        let comment = line.trim().strip_prefix('#')?;
        Some(comment.strip_prefix(' ').unwrap_or(comment))
    })
}
