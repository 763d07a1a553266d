//! Secrets in what has no path: comments, and text that does not parse.

use std::ops::{Range, RangeInclusive};

use stackform_model::Design;
use stackform_yaml::{Document, IndexSet, Span, Value};

use super::{
    findings::Findings,
    place::SECRET_DATA,
    scanner::{self, Meaning, is_among, is_name_character, overlapping, span_of},
    shown_path,
    unread::found_by_main,
    walk::{Level, Literal},
};

/// Each line without its end, whichever way lines end.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// Whether a key may be printed though nothing is known of where it stands.
pub fn is_plain_key(key: &str) -> bool {
    let name = key.trim_start_matches("fn::");
    name.chars().all(is_name_character) && scanner::is_name(name)
}

/// The indentation, dashes and key that a line begins with, the key alone, and the rest.
fn entry(line: &str) -> (&str, &str, &str) {
    let content = line.trim_start_matches([' ', '\t', '\u{FEFF}']);
    let content = content.trim_start_matches("- ").trim_start();
    let key = content.split_once(": ").map(|(key, _)| key).or(content.trim_end().strip_suffix(':'));
    let key = key.filter(|key| is_plain_key(key)).unwrap_or_default();
    let rest = content.get(key.len() + usize::from(!key.is_empty())..).unwrap_or_default();
    let (lead, rest) = line.split_at(line.len() - rest.trim_start().len());
    (lead, key, rest)
}

/// The start of a line that may be printed whatever follows it: its indentation and its key.
pub fn safe_start(line: &str) -> &str {
    entry(line).0
}

/// Whether a line may be printed though nothing is known of where it stands.
pub fn is_harmless_line(line: &str) -> bool {
    let (_, _, rest) = entry(line);
    scanner::is_structure(rest)
}

/// What the lines of a text that does not parse hold after their keys, unless plainly harmless.
pub(super) fn doubtful_values(text: &str) -> impl Iterator<Item = &str> {
    let pieces = lines(text).flat_map(|line| line.split([',', '[', ']', '{', '}']).chain([line]));
    let values = pieces.map(|piece| entry(piece).2.trim_end().trim_matches(scanner::QUOTES));
    values.filter(|value| !value.is_empty() && !scanner::is_harmless(Meaning::Neutral, value))
}

/// The lines of a design, counted from 1, that hold a value or a comment which is not plainly harmless.
pub fn hidden_lines(design: &Design) -> IndexSet<usize> {
    let design = design.base();
    let findings = Findings::all(design.program(), Level::Doubtful);
    hidden_in(design.document(), findings.iter().chain(&by_main(design, Level::Doubtful)))
}

/// In a project file: the defaults that its program, in another file, uses where a secret can be.
pub(super) fn by_main(design: &Design, least: Level) -> Vec<Literal> {
    let mut by_main = Vec::new();
    if let Some(main) = design.program().main() {
        let found = found_by_main(main, least);
        // The section may be written in another case.
        let section = design.program().section_path("config");
        for literal in found.iter().filter(|one| main.owner(&one.path).is_inherited) {
            let path = section.join(literal.path.segments().get(1..).unwrap_or_default());
            by_main.push(Literal { path, ..literal.clone() });
        }
    }
    by_main
}

pub(super) fn numbers(document: &Document, span: Span) -> RangeInclusive<usize> {
    document.position(span.start).line..=document.position(span.end).line
}

/// The lines of these values, and of what has no path.
pub(super) fn hidden_in<'a>(
    document: &Document,
    literals: impl Iterator<Item = &'a Literal>,
) -> IndexSet<usize> {
    let mut hidden: IndexSet<_> =
        literals.flat_map(|literal| numbers(document, span_in(document, literal))).collect();
    let comments = comments(document);
    for comment in &comments {
        if !scanner::is_harmless(Meaning::Neutral, words_of(comment, document.text())) {
            hidden.insert(document.position(comment.start).line);
        }
    }
    let telling = telling_comments(document, &comments, &[]).into_iter();
    hidden.extend(telling.map(|(range, _)| document.position(range.start).line));
    if let Some(next) = document.next_document() {
        let later = (1..).zip(lines(document.text())).skip(next.line - 1);
        hidden.extend(later.filter(|(_, line)| !is_harmless_line(line)).map(|(number, _)| number));
    }
    hidden
}

fn span_in(document: &Document, literal: &Literal) -> Span {
    let key = document.key_span(&literal.path).filter(|_| literal.in_key);
    key.unwrap_or_else(|| document.locate(&literal.path))
}

/// From each comment's sign to the end of its line.
pub(super) fn comments(document: &Document) -> Vec<Range<usize>> {
    let text = document.text();
    let is_in_a_value = |offset: usize| {
        let path = document.path_at(offset);
        let is_text = document.root().at(&path).and_then(Value::as_str).is_some();
        is_text && document.span(&path).is_some_and(|span| (span.start..span.end).contains(&offset))
    };
    let comment = |line: &str| {
        let Range { start, end } = span_of(line.trim_end(), text);
        let follows_blank = |at: &usize| {
            line.get(..*at).is_some_and(|before| !before.ends_with(|c: char| !c.is_whitespace()))
        };
        let mut signs = line.match_indices('#').map(|(at, _)| at).filter(follows_blank);
        signs.find(|at| !is_in_a_value(start + at)).map(|at| start + at..end)
    };
    lines(text).filter(|line| line.contains('#')).filter_map(comment).collect()
}

/// A comment without its sign.
fn words_of<'t>(comment: &Range<usize>, text: &'t str) -> &'t str {
    text.get(comment.start + 1..comment.end).unwrap_or_default()
}

/// Those of `all` comments that are not plainly harmless, with what YAML has made a tag or an anchor
/// of a password that lacks its quotes. `known` are secrets that a comment may repeat.
pub(super) fn telling_comments(
    document: &Document,
    all: &[Range<usize>],
    known: &[String],
) -> Vec<(Range<usize>, Level)> {
    let text = document.text();
    // Read as one text, so that a key or a block that is commented out is seen whole.
    let words = |comment: &Range<usize>| words_of(comment, text);
    let uncommented = all.iter().map(words).collect::<Vec<_>>().join("\n");
    let secrets = in_text(&uncommented, known);
    let names_secret = |line: &str| scanner::meaning(entry(line).1) >= Meaning::Maybe;
    let (mut found, mut start) = (Vec::new(), 0);
    for comment in all.iter().cloned() {
        let own = start..start + words(&comment).len();
        start = own.end + 1;
        let line = text.get(..comment.start).and_then(|before| before.rsplit(['\n', '\r']).next());
        let is_beside_secret = line.is_some_and(names_secret);
        let is_passwordlike =
            |word: &str| scanner::is_passwordlike(word.trim_end_matches(['.', ',', '!', ':']));
        let is_telling = words(&comment).split_whitespace().any(is_passwordlike);
        if !overlapping(&secrets, &own).is_empty() || is_telling && is_beside_secret {
            found.push((comment, Level::Secret));
        } else if is_telling || is_beside_secret && !words(&comment).trim().contains(' ') {
            found.push((comment, Level::Doubtful));
        }
    }
    for line in lines(text).filter(|line| line.contains(": !") || line.contains(": &")) {
        let property = entry(line).2.trim_end();
        let is_alone = property.starts_with(['!', '&']) && !property.contains(' ');
        let range = span_of(property, text);
        let is_empty = |value: &Value| value.is_null() || value.as_str() == Some("");
        let has_no_value =
            || document.root().at(&document.path_at(range.start)).is_some_and(is_empty);
        if is_alone && names_secret(line) && has_no_value() {
            found.push((range, Level::Secret));
        }
    }
    stackform_model::ranking::sort_by_rank(&mut found, |(range, _)| range.start);
    found
}

/// The secrets in YAML that is read by its lines: by their look, and by the keys that they are
/// indented under.
pub(super) fn in_text(text: &str, known: &[String]) -> Vec<Range<usize>> {
    let mut found = scanner::spans(Meaning::Neutral, text);
    found.extend(scanner::repeats(text, known));
    // The indentation of the key that the lines below are the secret of.
    let mut holder = None;
    let mut flag = None;
    for line in lines(text).filter(|line| !line.trim().is_empty()) {
        let indent = line.len() - line.trim_start().len();
        let (_, key, rest) = entry(line);
        let value = rest.split(" #").next().unwrap_or(rest).trim_end();
        holder = holder.filter(|holder| indent > *holder);
        let opens_block = scanner::is_structure(value);
        let is_holder = key == "fn::secret" || key != "data" && is_among(SECRET_DATA, key);
        let is_long_secret =
            value.starts_with(['|', '>']) && scanner::meaning(key) > Meaning::Maybe;
        if is_holder || is_long_secret {
            holder = holder.or(Some(indent));
        }
        let bare = value.trim_matches(scanner::QUOTES);
        let is_announced =
            key.is_empty() && flag.is_some_and(|flag| scanner::is_secret(flag, bare));
        if !opens_block && (holder.is_some() || is_announced) {
            found.push(span_of(value, text));
        }
        flag = scanner::flag_meaning(bare);
    }
    scanner::merged(found)
}

/// The secrets in a text that does not parse, as parts of single lines. `earlier` is the design as
/// it last parsed, whose lines have been judged better than their look can tell.
pub(super) fn in_unparsed(
    text: &str,
    earlier: Option<&Design>,
    kept: &[String],
) -> Vec<Range<usize>> {
    let mut judged = IndexSet::default();
    let (mut known, mut secret_keys) = (Vec::new(), IndexSet::default());
    let mut secret_lines = stackform_yaml::IndexMap::<&str, Vec<Range<usize>>>::default();
    if let Some(design) = earlier {
        let (document, findings) =
            (design.document(), Findings::all(design.program(), Level::Secret));
        let all: Vec<_> = lines(document.text()).collect();
        known = findings.distinctive();
        let first_document = document.next_document().map_or(all.len(), |next| next.line - 1);
        judged.extend(all.iter().take(first_document).copied().filter(|line| !line.contains('#')));
        for literal in findings.iter().filter(|one| !kept.contains(&shown_path(&one.path))) {
            let span = span_in(document, literal);
            let numbers = document.position(span.start).line - 1..document.position(span.end).line;
            let texts = literal.texts();
            let is_whole = texts.concat() == literal.sketch().text;
            for line in all.get(numbers).unwrap_or_default() {
                let (own, (_, key, _)) = (span_of(line, document.text()), entry(line));
                let value =
                    own.start.max(span.start) - own.start..own.end.min(span.end) - own.start;
                let written = line.get(value.clone()).unwrap_or_default();
                let parts = scanner::repeats(written, &texts);
                let parts = parts.iter().map(|one| value.start + one.start..value.start + one.end);
                let mut parts: Vec<_> = parts.collect();
                // An escape or a line break in it hides a secret from that search.
                let is_one_line = own.start <= span.start && span.end <= own.end;
                if parts.is_empty() && (is_whole || is_one_line) && !scanner::is_structure(written)
                {
                    parts.push(span_of(written.trim(), line));
                }
                secret_keys.extend((!key.is_empty() && !parts.is_empty()).then_some(key));
                secret_lines.entry(line).or_default().extend(parts);
            }
        }
    }
    let by_look = in_text(text, &known);
    let mut found = Vec::new();
    for line in lines(text) {
        let (own, (_, key, rest)) = (span_of(line, text), entry(line));
        let certain = secret_lines.get(line).map(Vec::as_slice).unwrap_or_default();
        found.extend(certain.iter().map(|one| own.start + one.start..own.start + one.end));
        if judged.contains(line) && !secret_lines.contains_key(line) {
            continue;
        }
        if secret_keys.contains(key) && certain.is_empty() && !scanner::is_structure(rest) {
            found.push(span_of(rest, text));
        }
        let within = |one: &Range<usize>| one.start.max(own.start)..one.end.min(own.end);
        found.extend(overlapping(&by_look, &own).iter().map(within));
    }
    found.retain(|range| !range.is_empty());
    scanner::merged(found)
}
