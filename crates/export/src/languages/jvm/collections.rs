//! Lists and maps.
//!
//! A typed one cannot hold an output, so with one inside it becomes an output itself. An untyped
//! one can: the SDK looks for outputs at every depth.

use super::{
    Printer,
    values::{Code, may_be_null},
};
use crate::{
    languages::lines_of,
    layout::{Doc, Line, List, code},
    lowered::{Expr, Item, MapEntry},
    sdk::Type,
};

/// `Map.of` takes no more pairs than this.
const MAP_OF_SIZE: usize = 10;

/// An item of a list or an entry of a map, printed.
pub(super) struct Element<'e> {
    key: Option<Doc>,
    value: Code,
    source: &'e Expr,
    comments: &'e [String],
}

/// Whether these elements make a collection of this type an output.
pub(super) fn are_awaited(elements: &[Element], ty: &Type) -> bool {
    *element_type(ty) != Type::Any && elements.iter().any(|element| element.value.is_output)
}

fn element_type(ty: &Type) -> &Type {
    ty.element().unwrap_or(&Type::Any)
}

impl Printer<'_> {
    pub(super) fn items<'e>(&mut self, items: &'e [Item], ty: &Type) -> Vec<Element<'e>> {
        let element = |Item { comments, value }: &'e Item| Element {
            key: None,
            value: self.given(value, element_type(ty)),
            source: value,
            comments,
        };
        items.iter().map(element).collect()
    }

    pub(super) fn entries<'e>(&mut self, entries: &'e [MapEntry], ty: &Type) -> Vec<Element<'e>> {
        let element = |MapEntry { comments, key, value }: &'e MapEntry| Element {
            key: Some(self.value(key).doc),
            value: self.given(value, element_type(ty)),
            source: value,
            comments,
        };
        entries.iter().map(element).collect()
    }

    pub(super) fn list(&mut self, mut items: Vec<Element>, ty: &Type) -> Code {
        let is_output = are_awaited(&items, ty);
        let function = match items.as_slice() {
            [] => return self.empty("List.of()", "emptyList<$0>()", ty),
            _ if is_output => "Output.all",
            _ if self.is_kotlin() => "listOf",
            [only] if may_be_null(only.source) => "Collections.singletonList",
            _ if items.iter().any(|item| may_be_null(item.source)) => "Arrays.asList",
            _ => "List.of",
        };
        if is_output {
            items = self.each_as_output(items);
        }
        Code { doc: code![self.phrase(function, []), self.spread(items, "$0, $1")], is_output }
    }

    pub(super) fn map(&mut self, mut entries: Vec<Element>, ty: &Type) -> Code {
        if entries.is_empty() {
            return self.empty("Map.of()", "emptyMap<String, $0>()", ty);
        }
        let is_output = are_awaited(&entries, ty);
        if is_output && !entries.iter().any(|entry| entry.source.is_optional) {
            let element = self.type_name(element_type(ty));
            let start = self
                .phrase(self.pick("Output.<$0>mapBuilder()", "Output.mapBuilder<$0>()"), [element]);
            let puts = self.element_lines(entries, ".put($0, $1)");
            return Code::output(self.built(start, puts, true));
        }
        if is_output {
            entries = self.each_as_output(entries);
        }
        let has_null =
            *element_type(ty) == Type::Any && entries.iter().any(|entry| may_be_null(entry.source));
        let (function, pair) = match entries.len() {
            _ if self.is_kotlin() => ("mapOf", "$0 to $1"),
            _ if has_null => ("mapWithNulls", "$0, $1"),
            ..=MAP_OF_SIZE => ("Map.of", "$0, $1"),
            _ => ("Map.ofEntries", "Map.entry($0, $1)"),
        };
        let map = code![self.phrase(function, []), self.spread(entries, pair)];
        if is_output {
            Code::output(self.phrase("allPresent($0)", [map]))
        } else {
            Code::plain(map)
        }
    }

    /// The elements as the arguments of a call. `pair` is the template of a map's entry.
    pub(super) fn spread(&mut self, elements: Vec<Element>, pair: &'static str) -> Doc {
        let is_map = elements.iter().any(|element| element.key.is_some());
        let is_table = elements.len() > 1
            && (is_map || elements.iter().any(|element| element.source.is_collection_literal()));
        let is_hugged = matches!(elements.as_slice(), [only] if only.comments.is_empty());
        let lines = self.element_lines(elements, pair);
        if is_hugged {
            return code!["(", lines.into_iter().map(Line::into_code).collect::<Doc>(), ")"];
        }
        self.arguments(lines, is_table)
    }

    /// Java closes the parenthesis after the last argument, and Kotlin on a line of its own.
    pub(super) fn arguments(&self, lines: Vec<Line>, is_broken: bool) -> Doc {
        if self.is_kotlin() {
            List::new("(", lines, ")").broken_if(is_broken).into()
        } else {
            code![List::new("(", lines, "").separated_by(",", false).broken_if(is_broken), ")"]
        }
    }

    fn element_lines(&mut self, elements: Vec<Element>, pair: &'static str) -> Vec<Line> {
        lines_of(elements, |Element { key, value, comments, .. }| {
            let code = match key {
                Some(key) => self.phrase(pair, [key, value.doc]),
                None => value.doc,
            };
            self.commented(code, comments)
        })
    }

    fn each_as_output<'e>(&mut self, elements: Vec<Element<'e>>) -> Vec<Element<'e>> {
        let wrapped = |element: Element<'e>| Element {
            value: Code::output(self.output(element.value, element.source)),
            ..element
        };
        elements.into_iter().map(wrapped).collect()
    }

    fn empty(&mut self, java: &'static str, kotlin: &'static str, ty: &Type) -> Code {
        let element = self.is_kotlin().then(|| self.type_name(element_type(ty)));
        Code::plain(self.phrase(self.pick(java, kotlin), element))
    }
}
