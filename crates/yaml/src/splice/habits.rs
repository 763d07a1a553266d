//! Learns from a document how it is written.

use crate::{
    Value,
    layout::{Place, Style},
    print::Printer,
    text::Text,
};

/// Enough to find a nested map and a list in any real file, without walking all of a huge one.
const ROWS_TO_SAMPLE: usize = 400;

pub(super) fn printer(text: &str, root: Place) -> Printer {
    let mut sample = Sample { rows_left: ROWS_TO_SAMPLE, ..Sample::default() };
    sample.visit(text, root);
    let indent = sample.indent.or(sample.list_indent.filter(|&indent| indent > 1)).unwrap_or(2);
    let first_break = text.onward(text.line_end(0));
    Printer {
        line_break: ["\r\n", "\r"]
            .into_iter()
            .find(|end| first_break.starts_with(end))
            .unwrap_or("\n"),
        indent,
        list_indent: sample.list_indent.unwrap_or(indent),
        dash_width: sample.dash_width.unwrap_or(2),
        json: is_json(text, root),
        literal_blocks: true,
    }
}

fn is_json(text: &str, root: Place) -> bool {
    let mut first = root;
    while let (None, Some(row)) = (first.key(), first.row(0)) {
        first = row;
    }
    let is_quoted = |start| text.byte(start) == Some(b'"');
    root.slot.style == Style::Flow
        && text.between(0, root.start).trim_start_matches(crate::text::BOM).trim().is_empty()
        && (is_quoted(first.start) || (first.key().is_none() && first.value.as_str().is_none()))
}

/// One level of a JSON file's indentation, or `None` if the file is all on one line.
pub(super) fn json_step<'a>(text: &'a str, root: Place) -> Option<&'a str> {
    match root.row(0) {
        Some(first) => text.begins_line(first.start).then(|| text.indentation(first.start)),
        None => Some("  "),
    }
}

#[derive(Default)]
struct Sample {
    indent: Option<usize>,
    list_indent: Option<usize>,
    dash_width: Option<usize>,
    rows_left: usize,
}

impl Sample {
    fn visit(&mut self, text: &str, parent: Place) {
        for row in parent.rows().take_while(|row| !row.in_flow()) {
            let is_complete = self.indent.and(self.list_indent).and(self.dash_width).is_some();
            if self.rows_left == 0 || is_complete {
                return;
            }
            self.rows_left -= 1;
            let start = row.properties().unwrap_or(row.span()).start;
            let step = text.column(start).checked_sub(text.column(row.start));
            let is_below = text.begins_line(start) && row.properties().is_none();
            match (row.key(), row.slot.style, row.value) {
                (None, ..) if !text.begins_line(start) => {
                    self.dash_width = self.dash_width.or(step.filter(|&step| step > 1));
                }
                (Some(_), Style::Block, Value::List(_)) if is_below => {
                    self.list_indent = self.list_indent.or(step);
                }
                (Some(_), Style::Block, _) if is_below => self.indent = self.indent.or(step),
                _ => {}
            }
            self.visit(text, row);
        }
    }
}
