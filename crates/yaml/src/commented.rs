//! One value as a text of its own, with the comments inside it.

use crate::{
    Document, Path, Span, Value,
    layout::{Place, Style},
    text::{BLANKS, BREAKS, Text},
};

const INDENT: usize = 2;

/// Whether a text that reads as `value` holds a comment.
pub fn has_comments(text: &str, value: &Value) -> bool {
    text.contains('#') && text.matches('#').count() > value.to_flow().matches('#').count()
}

impl Document {
    /// The lines of a value without their indentation, if there is a comment among them.
    pub fn commented_text(&self, path: &Path) -> Option<String> {
        let place = self.place(path)?;
        let body = Body::of(self.text(), place)?;
        let written = self.text().at(body.span);
        if !has_comments(written, place.value) {
            return None;
        }
        let written = written.replace("\r\n", "\n");
        let mut lines = written.split(BREAKS);
        let first = lines.next().map(str::trim).filter(|first| !first.is_empty());
        let rest = lines.map(|line| line.onward(line.indentation(0).len().min(body.indent)));
        let alone = first.into_iter().chain(rest).collect::<Vec<_>>().join("\n");
        (read(&alone)?.root() == place.value).then_some(alone)
    }

    /// Puts a text in place of a value, comments and all. `None` where it would read otherwise.
    pub fn with_commented_text(&self, path: &Path, text: &str) -> Option<Self> {
        let place = self.place(path)?;
        if place.in_flow() {
            return self.with_blocks_around(path)?.with_commented_text(path, text);
        }
        let (body, alone) = (Body::of(self.text(), place)?, read(text)?);
        let is_block = alone.place(&Path::root())?.slot.style == Style::Block;
        let starts_below =
            body.is_below_comment || text.starts_with('#') || is_block && place.key().is_some();
        let line_break = if self.text().contains("\r\n") { "\r\n" } else { "\n" };
        let mut written = String::new();
        for (position, line) in text.trim_end().lines().enumerate() {
            if position == 0 && !starts_below {
                let is_item = place.key().is_none();
                let gap = body.indent.saturating_sub(self.text().column(body.span.start));
                written += &" ".repeat(if is_item { gap.max(1) } else { 1 });
            } else {
                written += line_break;
                written += &" ".repeat(if line.is_empty() { 0 } else { body.indent });
            }
            written += line;
        }
        let (before, after) = (self.text().between(0, body.span.start), body.span.end);
        let edited =
            Self::parse_first(&[before, &written, self.text().onward(after)].concat()).ok()?;
        let intended = self.apply(&[crate::Edit::set(path, alone.root().clone())]).ok()?;
        (edited.root() == intended.root()).then_some(edited)
    }

    /// Writes the outermost `{…}` or `[…]` around a path as lines, unless that would lose a comment.
    fn with_blocks_around(&self, path: &Path) -> Option<Self> {
        let is_outside = |above: &Path| self.place(above).is_some_and(|place| !place.in_flow());
        let outermost = std::iter::successors(path.parent(), Path::parent).find(is_outside)?;
        let place = self.place(&outermost)?;
        if has_comments(self.text().at(place.span()), place.value) {
            return None;
        }
        let beside = self.text().comment_after(place.span().end).unwrap_or_default().trim();
        let lines = format!("{beside}\n{}", place.value.to_yaml());
        self.with_commented_text(&outermost, lines.trim_start())
    }
}

fn read(text: &str) -> Option<Document> {
    Document::parse(&format!("{text}\n")).ok()
}

/// What follows an entry's colon or dash.
struct Body {
    span: Span,
    /// The column of its lines.
    indent: usize,
    /// A comment beside the key is the entry's, and stays where it is.
    is_below_comment: bool,
}

impl Body {
    /// `None` inside brackets, for the root, and where an anchor or a tag would be lost.
    fn of(text: &str, place: Place) -> Option<Self> {
        if place.in_flow() || place.properties().is_some() {
            return None;
        }
        let (indicator, column) = (place.indicator()?, text.column(place.start));
        let is_below_comment = text.comment_after(indicator).is_some();
        let start = if is_below_comment { text.line_end(indicator) } else { indicator };
        let end = end_of_comments(text, place).max(start);
        let value_start = place.span().start;
        let has_own_column = place.slot.style == Style::Block || text.begins_line(value_start);
        let own_column = match place.span().is_empty() {
            true => text
                .onward(start)
                .find('#')
                .map(|at| start + at)
                .filter(|at| *at < end && text.begins_line(*at)),
            false => has_own_column.then_some(value_start),
        };
        let own_column = own_column.map(|offset| text.column(offset));
        let indent = own_column.filter(|own| *own > column).unwrap_or(column + INDENT);
        Some(Self { span: Span::new(start, end), indent, is_below_comment })
    }
}

/// The end of the last comment that is indented under an entry, even after empty lines.
fn end_of_comments(text: &str, entry: Place) -> usize {
    let column = text.column(entry.start);
    let mut end = text.line_end(entry.span().end);
    let mut next = text.next_line(end);
    while next < text.len() {
        let line = text.between(next, text.line_end(next));
        let content = line.trim_start_matches(BLANKS);
        if content.starts_with('#') && line.len() - content.len() > column {
            end = next + line.len();
        } else if !content.is_empty() {
            break;
        }
        next = text.next_line(next);
    }
    end
}
