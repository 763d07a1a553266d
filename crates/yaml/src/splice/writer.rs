//! Turns the change of one value into splices.

use crate::{
    Span, Value, comments,
    layout::{Place, Style},
    print::{Margin, Printer},
    text::{BREAKS, Text},
};

use super::{Splice, habits, plan};

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub text: &'a str,
    pub root: Place<'a>,
    pub printer: Printer,
}

impl<'a> Writer<'a> {
    /// Changes only what differs between the value at `place` and `new`.
    pub(super) fn update(&self, place: Place, new: &Value) -> Vec<Splice> {
        match plan::align(place.value, new) {
            _ if place.value == new => Vec::new(),
            Some(origins) => self.update_rows(place, new, &origins),
            None => vec![self.replace(place, new)],
        }
    }

    pub(super) fn rename(&self, place: Place, key: &str) -> Option<Splice> {
        let span = place.key()?;
        let style = match self.text.at(span).byte(0) {
            Some(b'"') => Style::DoubleQuoted,
            Some(b'\'') => Style::SingleQuoted,
            _ => Style::Plain,
        };
        // A tag before the key goes, as it may not suit the new one.
        let is_tagged = self.text.byte(place.start) == Some(b'!');
        let span = Span::new(if is_tagged { place.start } else { span.start }, span.end);
        let padding = if span.is_empty() && span.start > place.start { " " } else { "" };
        Some(Splice::new(
            span,
            padding.to_owned() + &self.printer.string(key, style, place.in_flow()),
        ))
    }

    /// Writes `new` afresh in place of the value at `place`.
    pub(super) fn replace(&self, place: Place, new: &Value) -> Splice {
        match place.indicator() {
            None if place.key().is_some() => self.add_value(place, new),
            _ if place.in_flow() || self.printer.json => self.replace_in_flow(place, new),
            Some(indicator) => self.replace_in_block(place, indicator, new),
            None => self.replace_root(place, new),
        }
    }

    /// The value's span with its tag, which may not suit the new value. A lone anchor stays.
    fn replaced_span(&self, place: Place) -> Span {
        let tagged =
            place.properties().filter(|&properties| self.text.at(properties).contains('!'));
        Span::new(tagged.unwrap_or(place.span()).start, place.span().end)
    }

    fn over_value(&self, place: Place, written: String) -> Splice {
        let span = self.replaced_span(place);
        Splice::new(span, if span.is_empty() { format!(" {written}") } else { written })
    }

    /// For a key with no colon, as in `{a, b}` or `? a`.
    fn add_value(&self, place: Place, new: &Value) -> Splice {
        let value = self.printer.inline(new, Style::Plain, place.in_flow());
        if place.in_flow() {
            let padding = if place.key().is_some_and(Span::is_empty) { " " } else { "" };
            return Splice::new(place.span(), format!("{padding}: {value}"));
        }
        let end = self.text.line_end(place.span().end);
        let new_line = self.printer.new_line(self.text.column(place.start));
        Splice::new(Span::new(end, end), format!("{new_line}: {value}"))
    }

    /// How a collection written at `place` is indented, in a JSON file with a row to a line.
    pub(super) fn margin(&self, place: Place) -> Option<Margin<'a>> {
        if !self.printer.json || !self.text.begins_line(place.start) {
            return None;
        }
        let step = habits::json_step(self.text, self.root)?;
        Some(Margin { base: self.text.indentation(place.start), step, levels: 0 })
    }

    fn replace_in_flow(&self, place: Place, new: &Value) -> Splice {
        let written = if new.is_collection() {
            self.printer.flow(new, self.margin(place))
        } else {
            self.printer.inline(new, place.slot.style, true)
        };
        self.over_value(place, written)
    }

    fn replace_root(&self, place: Place, new: &Value) -> Splice {
        let (text, line_break) = (self.text, self.printer.line_break);
        let written = self.printer.document(new);
        if place.entry().is_empty() {
            let end = text.next_token(place.start);
            let lead = if text.column(end) == 0 { "" } else { line_break };
            return Splice::new(Span::new(end, end), [lead, &written, line_break].concat());
        }
        let lead = if text.column(place.start) == 0 { "" } else { line_break };
        Splice::new(place.entry(), [lead, &written].concat())
    }

    fn replace_in_block(&self, place: Place, indicator: usize, new: &Value) -> Splice {
        let (text, printer, span, style) =
            (self.text, &self.printer, place.span(), place.slot.style);
        let comment = comments::beside(text, place).unwrap_or_default();
        let whole_lines = |start| Span::new(start, text.line_end(span.end));
        let column = text.column(place.start);
        let lines = new.as_str().filter(|lines| printer.fits_block_scalar(lines));

        if let Some(lines) =
            lines.filter(|_| style.is_block_scalar() && place.properties().is_none())
        {
            let is_one_line = !lines.trim_end_matches('\n').contains('\n');
            let sign = if style == Style::Folded && is_one_line { '>' } else { '|' };
            let content =
                text.between(text.next_line(span.start), span.end).trim_start_matches(BREAKS);
            let indent = Some(content.indentation(0).len()).filter(|&indent| indent > column);
            let indent = indent.unwrap_or(column + printer.indent);
            let comment = if text.comment_after(indicator).is_some() { "" } else { comment };
            return Splice::new(
                whole_lines(span.start),
                printer.block_scalar(lines, sign, indent, comment),
            );
        }

        let is_one_line = |value: &Value| {
            !value.is_collection() && !value.as_str().is_some_and(|text| text.contains('\n'))
        };
        let stays_inline = match new {
            Value::List(items) if style == Style::Flow => items.iter().all(is_one_line),
            _ => new.row_count() == 0 && !lines.is_some_and(|lines| lines.contains('\n')),
        };
        if stays_inline && style != Style::Block && !style.is_block_scalar() {
            return self.over_value(place, printer.inline(new, style, false));
        }
        let end = match style {
            Style::Block => comments::body_end(text, place),
            _ => text.line_end(span.end),
        };
        let written = printer.after_indicator(new, place.key().is_some(), column, comment);
        Splice::new(Span::new(indicator, end), written)
    }
}
