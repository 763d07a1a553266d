//! String literals, and text with values in it.

use super::{Printer, values::Code};
use crate::{
    languages::lines_of,
    layout::{Doc, List, code},
    literals::{escape, reads_as_lines},
    lowered::{Expr, Kind},
    sdk::Type,
};

/// A constant holds 65,535 bytes, and the JVM spends up to six on a character.
const CONSTANT_LENGTH: usize = 10_000;

impl Printer<'_> {
    /// A literal on one line.
    pub(super) fn quote(&self, text: &str) -> String {
        format!("\"{}\"", self.escaped(text))
    }

    fn escaped(&self, text: &str) -> String {
        escape(text, |character| (character == '$' && self.is_kotlin()).then_some("\\$"))
    }

    pub(super) fn string(&mut self, text: &str) -> Doc {
        if self.is_kotlin() && reads_as_lines(text) && !text.contains("\"\"\"") {
            let lines = text.split('\n').map(|line| format!("|{}", line.replace('$', "${'$'}")));
            return List::block("\"\"\"", lines, "\"\"\".trimMargin()").into();
        }
        let is_short = |text: &str| text.len() <= CONSTANT_LENGTH;
        // Kotlin's compiler splits a long constant itself.
        let (delimiter, pieces): (_, Vec<String>) = if self.is_kotlin() {
            return self.quote(text).into();
        } else if reads_as_lines(text) && is_short(text) {
            ("\n", text.split('\n').map(str::to_owned).collect())
        } else if is_short(text) {
            return self.quote(text).into();
        } else {
            let characters: Vec<char> = text.chars().collect();
            ("", characters.chunks(CONSTANT_LENGTH).map(String::from_iter).collect())
        };
        let pieces = List::block("", lines_of(&pieces, |piece| self.quote(piece)), "");
        code!["String.join(", self.quote(delimiter), ",", pieces.separated_by(",", false), ")"]
    }

    pub(super) fn text(&mut self, parts: &[Expr], is_output: bool) -> Code {
        if is_output {
            let pieces = parts.iter().map(|part| {
                part.as_literal_text().map_or("%s".into(), |text| text.replace('%', "%%"))
            });
            let mut arguments = vec![self.string(&pieces.collect::<String>())];
            let values = parts.iter().filter(|part| part.as_literal_text().is_none());
            arguments.extend(values.map(|part| self.printable(part)));
            let format = self.phrase("Output.format", []);
            return Code::output(self.call(format, arguments));
        }
        Code::plain(match parts {
            [only] if !matches!(only.ty, Type::Bool | Type::Int) => self.printable(only),
            [only] => {
                let value = self.value(only).doc;
                self.phrase(self.pick("String.valueOf($0)", "$0.toString()"), [value])
            }
            _ if self.is_kotlin() => self.template(parts),
            _ => self.concatenation(parts),
        })
    }

    /// A part of a text, which must not print as `80.0`.
    fn printable(&mut self, part: &Expr) -> Doc {
        let code = self.given(part, &Type::Any);
        match part.ty {
            Type::String | Type::Int | Type::Bool => code.doc,
            _ => self.through(code, "value", "asText($0)").doc,
        }
    }

    fn template(&mut self, parts: &[Expr]) -> Doc {
        let mut pieces = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let next = parts.get(index + 1).and_then(Expr::as_literal_text).unwrap_or_default();
            let runs_on =
                next.starts_with(|c: char| c.is_alphanumeric() || c == '_' || !c.is_ascii());
            pieces.push(match &part.kind {
                Kind::String(text) => self.escaped(text).into(),
                Kind::Local(local)
                    if part.ty == Type::String
                        && !runs_on
                        && !self.names.of(*local).contains('.') =>
                {
                    code!["$", self.names.of(*local)]
                }
                _ => code!["${", self.printable(part), "}"],
            });
        }
        code!["\"", pieces.into_iter().collect::<Doc>(), "\""]
    }

    fn concatenation(&mut self, parts: &[Expr]) -> Doc {
        // Two numbers at the start would be added.
        let starts_as_text =
            parts.iter().take(2).any(|part| !matches!(part.ty, Type::Int | Type::Bool));
        let start = (!starts_as_text).then(|| Doc::from("\"\""));
        let pieces = parts.iter().map(|part| match part.as_literal_text() {
            Some(text) if text.len() <= CONSTANT_LENGTH => self.quote(text).into(),
            _ => self.printable(part),
        });
        Doc::join(start.into_iter().chain(pieces), " + ")
    }
}
