//! The `VALUE` of `stackform set`. It is YAML, and is refused where YAML would drop a part of it.

use std::str::FromStr;

use stackform_core::command_line::shell_word;
use stackform_yaml::{Document, Path, Span, Value};

#[derive(Clone)]
pub struct Argument {
    text: String,
    pub value: Value,
}

impl FromStr for Argument {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refusal = |cause: &str| format!("{} {}", cause.trim_end(), how_to_quote(text));
        if text.lines().all(|line| line.trim().is_empty() || line.trim().starts_with('#')) {
            return Err(refusal("YAML reads this as nothing. For no value, write null."));
        }
        let document = Document::parse(text).map_err(|error| refusal(&error.message))?;
        match what_is_dropped(&document) {
            Some(cause) => Err(refusal(cause)),
            None => Ok(Self { text: text.to_owned(), value: document.root().clone() }),
        }
    }
}

impl Argument {
    /// Whether it is a number that is printed another way, as 1.10 is.
    pub fn loses_spelling(&self) -> bool {
        self.value.as_f64().is_some_and(|number| number.to_string() != self.text.trim())
    }

    pub fn how_to_quote(&self) -> String {
        how_to_quote(&self.text)
    }
}

/// A JSON string is a YAML one too.
fn how_to_quote(text: &str) -> String {
    format!("For the text, write {}", shell_word(&serde_json::Value::from(text).to_string()))
}

fn what_is_dropped(document: &Document) -> Option<&'static str> {
    let (text, root) = (document.text(), document.root());
    let is_collection = root.as_map().is_some() || root.as_list().is_some();
    let has_lines = text.trim_end().contains('\n');
    let syntax = outside_scalars(document);
    // Several lines of a list or a map are plainly YAML, and may have comments.
    if syntax.contains('#') && !(is_collection && has_lines) {
        return Some("YAML reads what follows # as a comment, and drops it.");
    }
    let without_comments = syntax.lines().filter_map(|line| line.split('#').next());
    match without_comments.flat_map(str::chars).find(|c| matches!(c, '!' | '&')) {
        Some('!') => return Some("YAML reads a word that starts with ! as a tag, and drops it."),
        Some(_) => return Some("YAML reads a word that starts with & as an anchor, and drops it."),
        None => {}
    }
    let is_quoted = text.starts_with(['"', '\'']) || text.starts_with(['|', '>']) && has_lines;
    let is_whole = match root.as_str() {
        _ if is_collection || is_quoted => true,
        Some(read) => read == text,
        None => syntax.trim().is_empty(),
    };
    (!is_whole).then_some("YAML would drop marks, spaces or line breaks of this.")
}

/// The text without its keys and scalars: punctuation, comments, tags and anchors.
fn outside_scalars(document: &Document) -> String {
    let mut spans = Vec::new();
    scalar_spans(document, document.root(), &Path::root(), &mut spans);
    let (mut outside, mut start) = (String::new(), 0);
    for span in spans {
        outside += document.text().get(start..span.start).unwrap_or_default();
        start = span.end.max(start);
    }
    outside + document.text().get(start..).unwrap_or_default()
}

fn scalar_spans(document: &Document, value: &Value, path: &Path, spans: &mut Vec<Span>) {
    match value {
        Value::List(items) => {
            for (index, item) in items.iter().enumerate() {
                scalar_spans(document, item, &path.index(index), spans);
            }
        }
        Value::Map(map) => {
            for (key, entry) in map.entries() {
                let path = path.key(key.clone());
                spans.extend(document.key_span(&path));
                scalar_spans(document, entry, &path, spans);
            }
        }
        _ => spans.extend(document.span(path)),
    }
}
