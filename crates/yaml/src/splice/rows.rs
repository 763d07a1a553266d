//! Adds, removes and reorders the rows of a collection. A row that stays keeps its text.

use std::sync::Arc;

use crate::{
    Span, Value, comments,
    layout::{Place, Style},
    text::{BLANKS, BREAKS, Text},
};

use super::{Splice, spliced, writer::Writer};

const SIBLINGS_TO_SAMPLE: usize = 20;

/// The lines of one row in a collection that has a row to a line.
struct Lines<'a> {
    place: Place<'a>,
    /// Empty lines, and comments that an empty line parts from the row. They stay where they are.
    gap: &'a str,
    /// The comment lines directly above, which go wherever the row goes.
    lead: Span,
    end: usize,
}

/// A row of the new collection.
struct Row<'a> {
    origin: Option<usize>,
    /// Whether it is the second row to come from its origin.
    is_copy: bool,
    /// Whether the row after it is not the one that followed it before.
    has_new_successor: bool,
    key: Option<&'a Arc<str>>,
    value: &'a Value,
}

impl<'a> Writer<'a> {
    pub(super) fn update_rows(
        &self,
        place: Place,
        new: &Value,
        origins: &[Option<usize>],
    ) -> Vec<Splice> {
        let old_count = place.slot.children().len();
        if origins.iter().copied().eq((0..old_count).map(Some)) && place.slot.style != Style::Alias
        {
            let pairs = place.rows().zip(new.rows());
            return pairs.flat_map(|(row, (_, value))| self.update(row, value)).collect();
        }
        if old_count == 0 || origins.is_empty() || place.slot.style == Style::Pair {
            return vec![self.replace(place, new)];
        }
        let rows =
            new.rows().zip(origins).enumerate().map(|(position, ((key, value), &origin))| {
                let successor = origin.map(|origin| origin + 1).filter(|&next| next < old_count);
                Row {
                    origin,
                    is_copy: origin.is_some()
                        && origins.get(position.wrapping_sub(1)) == Some(&origin),
                    has_new_successor: origins.get(position + 1).copied() != successor.map(Some),
                    key,
                    value,
                }
            });
        let rows: Vec<_> = rows.collect();
        let by_lines =
            place.slot.style == Style::Block || place.rows().all(|row| self.has_own_lines(row));
        vec![if by_lines {
            self.rebuild_lines(place, &rows)
        } else {
            self.rebuild_inline(place, &rows)
        }]
    }

    /// Whether a row of a flow collection shares its lines with nothing but its comma and comment.
    fn has_own_lines(&self, row: Place) -> bool {
        let text = self.text;
        let rest = text.onward(text.skip_blanks(self.past_comma(row)));
        text.begins_line(row.start)
            && rest.starts_with(['#', '\n', '\r'])
            && text.byte(text.next_token(self.past_comma(row))) != Some(b',')
    }

    fn past_comma(&self, row: Place) -> usize {
        let next = self.text.skip_blanks(row.span().end);
        if self.text.byte(next) == Some(b',') { next + 1 } else { row.span().end }
    }

    /// The text of an old row up to `end`, with the new row's key and value.
    fn kept(&self, parent: Place, old: Place, row: &Row, end: usize) -> String {
        let old_key = row.origin.and_then(|origin| parent.value.row(origin)?.0);
        let new_key = row.key.filter(|_| row.key != old_key);
        let mut splices: Vec<_> =
            new_key.and_then(|key| self.rename(old, key)).into_iter().collect();
        splices.extend(self.update(old, row.value));
        // A block scalar can swallow the lines that now follow it; quotes cannot.
        let leaf = old.last_leaf();
        let keeps_empty_lines =
            || self.text.at(leaf.span()).bytes().take(3).any(|sign| sign == b'+');
        if !self.printer.literal_blocks
            && leaf.slot.style.is_block_scalar()
            && (row.has_new_successor || keeps_empty_lines())
            && splices.last().is_none_or(|last| last.span.end < leaf.span().start)
        {
            splices.push(self.replace(leaf, leaf.value));
        }
        spliced(self.text, Span::new(old.start, end), &splices)
    }

    fn rebuild_inline(&self, place: Place, rows: &[Row]) -> Splice {
        let text = self.text;
        let old: Vec<_> = place.rows().collect();
        let (Some(first), Some(last)) = (old.first(), old.last()) else {
            return Splice::new(Span::default(), String::new());
        };
        let separator_after = |position: usize| {
            Some(text.between(old.get(position)?.span().end, old.get(position + 1)?.start))
        };
        let usual = separator_after(0).filter(|separator| !separator.contains('#')).unwrap_or(", ");
        // Of a separator's comments, one on its first line is the row's before, the rest the next's.
        let comments_after = |position: usize| {
            let separator = separator_after(position).unwrap_or_default();
            let (beside, above) = separator.split_at(separator.line_end(0));
            let comment = |line: &'a str| line.find('#').map(|start| line.onward(start));
            (comment(beside), above.split(BREAKS).filter_map(comment))
        };
        let continued = old.iter().find(|row| text.begins_line(row.start)).unwrap_or(first);
        let new_line = self.printer.new_line(text.column(continued.start));

        let mut out = String::new();
        let mut previous: Option<Option<usize>> = None;
        for row in rows.iter().map(Some).chain([None]) {
            let origin = row.filter(|row| !row.is_copy).and_then(|row| row.origin);
            let (before, was_before) =
                (previous.flatten(), origin.and_then(|origin| origin.checked_sub(1)));
            if let Some(separator) =
                before.filter(|_| before == was_before).and_then(separator_after)
            {
                append(&mut out, separator);
            } else {
                let beside = before.and_then(|before| comments_after(before).0);
                let above = was_before.into_iter().flat_map(|position| comments_after(position).1);
                let mut lines: String = above.flat_map(|comment| [&new_line, comment]).collect();
                lines.insert_str(
                    0,
                    &beside.map(|comment| format!(" {comment}")).unwrap_or_default(),
                );
                if previous.is_some() && row.is_some() {
                    append(&mut out, if lines.is_empty() { usual } else { "," });
                }
                if !lines.is_empty() {
                    out.extend([lines.as_str(), &new_line]);
                }
            }
            let Some(row) = row else { break };
            out += &match row.origin.and_then(|origin| old.get(origin)) {
                Some(&old) => self.kept(place, old, row, old.span().end),
                None => self.printer.flow_row(row.key.map(|key| &**key), row.value, None),
            };
            previous = Some(origin);
        }
        if needs_blank(&out, text.onward(last.span().end)) {
            out.push(' ');
        }
        Splice::new(Span::new(first.start, last.span().end), out)
    }

    fn lines<'p>(&'p self, parent: Place<'p>) -> Vec<Lines<'p>> {
        let text = self.text;
        let mut floor = comments::floor(text, parent, 0);
        let rows = parent.rows().enumerate().map(|(position, place)| {
            let lead = if text.begins_line(place.start) {
                Span::new(comments::lead_start(text, place, floor), text.line_start(place.start))
            } else {
                Span::new(place.start, place.start)
            };
            let gap =
                if position == 0 { "" } else { text.between(text.next_line(floor), lead.start) };
            floor = comments::body_end(text, place);
            Lines { place, gap, lead, end: floor }
        });
        rows.collect()
    }

    fn rebuild_lines(&self, place: Place, rows: &[Row]) -> Splice {
        let (text, line_break) = (self.text, self.printer.line_break);
        let old = self.lines(place);
        let (Some(first), Some(last)) = (old.first(), old.last()) else {
            return Splice::new(Span::default(), String::new());
        };
        // The first row may share its line with a dash, as in `- name: api`.
        let is_compact = !text.begins_line(first.place.start);
        let margin = if is_compact {
            &" ".repeat(text.column(first.place.start))
        } else {
            text.indentation(first.place.start)
        };
        let is_flow = place.slot.style == Style::Flow;
        let has_final_comma = self.past_comma(last.place) > last.place.span().end;

        let mut stays: Vec<_> =
            rows.iter().filter(|row| !row.is_copy).filter_map(|row| row.origin).collect();
        crate::ranking::sort_by_rank(&mut stays, |&origin| origin);
        let mut stays = stays.into_iter();
        let (mut out, mut gaps_written, mut last_break) = (String::new(), 0, 0);
        for (position, row) in rows.iter().enumerate() {
            let seat = if row.origin.is_some() && !row.is_copy { stays.next() } else { None };
            let gap = match seat {
                Some(seat) if seat > 0 => {
                    let passed = old.get(gaps_written..=seat).unwrap_or_default();
                    gaps_written = seat + 1;
                    merged_gap(passed)
                }
                _ if position > 0 && self.is_spaced(place, &old, position, row.value) => {
                    line_break.to_owned()
                }
                _ => String::new(),
            };
            out += if position == 0 { without_leading_empty_lines(&gap) } else { &gap };

            let comma =
                if is_flow && (has_final_comma || position + 1 < rows.len()) { "," } else { "" };
            let key = row.key.map(|key| &**key);
            let mut own_break = "";
            match row.origin.and_then(|origin| old.get(origin)) {
                Some(lines) => {
                    let start = lines.place.start;
                    out += if row.is_copy { "" } else { text.at(lines.lead) };
                    out += if text.begins_line(start) { text.indentation(start) } else { margin };
                    if is_flow {
                        out += &self.kept(place, lines.place, row, lines.place.span().end);
                        append(&mut out, comma);
                        out += text.between(self.past_comma(lines.place), lines.end);
                    } else {
                        out += &self.kept(place, lines.place, row, lines.end);
                    }
                    own_break = text.between(lines.end, text.next_line(lines.end));
                }
                None if is_flow => {
                    out.extend([
                        margin,
                        &self.printer.flow_row(key, row.value, self.margin(first.place)),
                        comma,
                    ]);
                }
                None => out.extend([margin, &self.new_block_row(&old, row, margin.len())]),
            }
            last_break = out.len();
            out += if own_break.is_empty() { line_break } else { own_break };
        }
        let left_over = merged_gap(old.get(gaps_written..).unwrap_or_default());
        if left_over.contains('#') {
            out += left_over.trim_end();
        } else {
            out.truncate(last_break);
        }
        let out = if is_compact { out.trim_start_matches(BLANKS).to_owned() } else { out };
        Splice::new(Span::new(first.lead.start, last.end), out)
    }

    /// In a table of one-line items such as `- {host: a, ip: b}`, a new item is written likewise.
    fn new_block_row(&self, old: &[Lines], row: &Row, column: usize) -> String {
        let is_flat = |value: &Value| {
            value.row_count() > 0 && value.rows().all(|(_, cell)| !cell.is_collection())
        };
        let is_table_row =
            |lines: &Lines| lines.place.slot.style == Style::Flow && is_flat(lines.place.value);
        let is_table =
            old.first().is_some_and(is_table_row) && old.last().is_some_and(is_table_row);
        match row.key {
            None if is_table && is_flat(row.value) => {
                format!(
                    "-{}{}",
                    " ".repeat(self.printer.dash_width - 1),
                    self.printer.flow(row.value, None)
                )
            }
            key => self.printer.block_row(key.map(|key| &**key), row.value, column),
        }
    }

    /// Whether a new row gets an empty line above it: as the nearest sibling of its kind has. The
    /// second map in a top-level section has no such sibling, and follows the sections.
    fn is_spaced(&self, parent: Place, old: &[Lines], position: usize, value: &Value) -> bool {
        let is_like = |lines: &&Lines| lines.place.value.is_collection() == value.is_collection();
        let (above, below) = old.split_at(position.min(old.len()));
        let nearest =
            above.iter().skip(1).rev().chain(below).take(SIBLINGS_TO_SAMPLE).find(is_like);
        match (nearest, old) {
            (Some(sibling), _) => !sibling.gap.is_empty(),
            (None, [only]) if parent.depth == 1 && only.place.key().is_some() => {
                value.as_map().is_some()
                    && is_like(&only)
                    && self.lines(self.root).iter().any(|section| !section.gap.is_empty())
            }
            _ => false,
        }
    }
}

/// A row with no value, such as `a:`, must not touch the comma or bracket after it.
fn needs_blank(row: &str, next: &str) -> bool {
    next.starts_with([',', '}', ']'])
        && (row.ends_with(':') || row.ends_with(" ?") || row.ends_with("\n?"))
}

fn append(out: &mut String, separator: &str) {
    out.extend([if needs_blank(out, separator) { " " } else { "" }, separator]);
}

/// The gap before the last of `rows`, once the others are gone: their free comments stay.
fn merged_gap(rows: &[Lines]) -> String {
    let mut merged = String::new();
    for lines in rows.iter().filter(|lines| lines.gap.contains('#')) {
        merged +=
            if merged.is_empty() { lines.gap } else { without_leading_empty_lines(lines.gap) };
    }
    match rows.last() {
        Some(last) if merged.is_empty() => last.gap.to_owned(),
        _ => merged,
    }
}

fn without_leading_empty_lines(gap: &str) -> &str {
    let Some(comment) = gap.find('#') else { return "" };
    gap.onward(gap.between(0, comment).rfind(BREAKS).map_or(0, |found| found + 1))
}
