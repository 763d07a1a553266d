//! A scalar's value and extent.

use granit_parser::{ScalarStyle, Tag};

use crate::{
    Span, Value,
    layout::Style,
    scalar,
    text::{BLANKS, BREAKS, Text},
};

use super::{Node, ParseError, Reader, error};

impl Reader<'_> {
    pub(super) fn scalar(
        &mut self,
        content: &str,
        style: ScalarStyle,
        tag: Option<&Tag>,
        extent: Span,
    ) -> Result<Node, ParseError> {
        let (style, span) = match style {
            ScalarStyle::Plain { .. } if extent.is_empty() || content.is_empty() => {
                (Style::Plain, Span::new(self.cursor, self.cursor))
            }
            ScalarStyle::SingleQuoted { .. } => (Style::SingleQuoted, extent),
            ScalarStyle::DoubleQuoted { .. } => (Style::DoubleQuoted, extent),
            ScalarStyle::Literal { .. } => {
                (Style::Literal, self.block_scalar_span(content, extent))
            }
            ScalarStyle::Folded { .. } => (Style::Folded, self.block_scalar_span(content, extent)),
            _ => (Style::Plain, extent),
        };
        self.cursor = span.end;
        let content = if span.is_empty() { "" } else { content };
        let value = match tag.map(|tag| tag.core_suffix().unwrap_or_default()) {
            None if style == Style::Plain => scalar::resolve(content),
            Some(kind @ ("null" | "bool" | "int" | "float")) => {
                let fits = |value: &Value| match value {
                    Value::Number(number) => {
                        kind == "float" || (kind == "int" && number.value().fract() == 0.0)
                    }
                    Value::Bool(_) => kind == "bool",
                    _ => kind == "null",
                };
                let refusal = || self.refuse(span.start, error::wrong_tag(kind));
                Some(scalar::resolve(content).filter(fits).ok_or_else(refusal)?)
            }
            _ => None,
        };
        Ok(Node::new(value.unwrap_or_else(|| content.into()), span, style))
    }

    /// From the header through the last line that adds to the value. The parser's own extent omits
    /// the header and takes in the empty lines that follow.
    fn block_scalar_span(&self, content: &str, extent: Span) -> Span {
        let text = self.text;
        let start = text.next_token(self.cursor);
        let header =
            text.between(start, text.line_end(start)).split(BLANKS).next().unwrap_or_default();
        let body = content.trim_end_matches('\n');
        let mut end = start + header.len();
        if !body.is_empty() {
            end = start
                + text.between(start, extent.end).trim_end_matches([' ', '\t', '\n', '\r']).len();
        }
        // Lines of nothing but blanks are content when they are wider than the indentation.
        let last_words = body.trim_end_matches([' ', '\t', '\n']).len();
        let mut further_lines = body.onward(last_words).matches('\n').count();
        further_lines += usize::from(last_words == 0 && !body.is_empty());
        if header.contains('+') {
            let breaks = content.len() - body.len();
            further_lines += breaks.saturating_sub(usize::from(!body.is_empty()));
        }
        for _ in 0..further_lines {
            end = text.next_line(end);
        }
        let has_lines = text.between(start, end).contains(BREAKS);
        Span::new(start, if has_lines { text.line_end(end) } else { start + header.len() })
    }
}
