//! Secrets in a stack's file. Its values are config entries of the program in that stack, so each is
//! judged by its name and by its uses, as a default is.

use stackform_model::{
    Design, File, Stack,
    program::Program,
    stack::{holds_secure, is_secure},
    words,
};
use stackform_yaml::{Document, IndexSet, Path, Segment, Value};

use super::{Findings, Level, Literal, lines, scanner};

/// Those of a program's findings that are written in its stack's file, with their paths there.
pub(crate) fn in_stack_file(program: &Program, findings: &Findings) -> Vec<Literal> {
    let moved = |literal: &Literal| {
        let entry = program.owner(&literal.path);
        let source = entry.source.as_ref().filter(|source| source.file == File::Stack)?;
        let path = source.path.join(literal.path.strip_prefix(&entry.value_path())?);
        // Pulumi keeps all of a value secret for one encrypted part, which says nothing of the others.
        let whole = program.stack()?.document().ok()?.root().at(&source.path)?;
        if holds_secure(whole) {
            let level = level_by_look(&path, &literal.value);
            return (level > Level::Harmless).then(|| Literal { path, level, ..literal.clone() });
        }
        Some(Literal { path, ..literal.clone() })
    };
    findings.iter().filter_map(moved).collect()
}

/// Of a single value, by its key and its look.
pub(super) fn level_by_look(path: &Path, value: &Value) -> Level {
    let key = path.segments().iter().rev().find_map(Segment::as_key).unwrap_or_default();
    let (meaning, text) = (scanner::meaning(key), words::plain(value));
    if scanner::is_secret(meaning, &text) || !scanner::spans(meaning, &text).is_empty() {
        Level::Secret
    } else if scanner::is_harmless(meaning, &text) {
        Level::Harmless
    } else {
        Level::Doubtful
    }
}

/// Like `hidden_lines`, for the file of the stack that a design is in.
pub fn hidden_stack_lines(design: &Design) -> IndexSet<usize> {
    let program = design.program();
    let Some(Ok(document)) = program.stack().map(Stack::document) else {
        return IndexSet::default();
    };
    let findings = Findings::all(program, Level::Doubtful);
    let mut hidden = lines::hidden_in(document, in_stack_file(program, &findings).iter());
    let spans =
        unjudged(program, document).into_iter().filter_map(|(path, _)| document.span(&path));
    hidden.extend(spans.flat_map(|span| lines::numbers(document, span)));
    hidden
}

/// What a stack's file holds that its program has not been given, and so no rule has judged.
pub(super) fn unjudged<'a>(program: &Program, document: &'a Document) -> Vec<(Path, &'a Value)> {
    let judged = program.declarations().iter().filter(|one| one.part("value").is_some());
    let judged: IndexSet<_> = judged
        .filter_map(|one| one.source.as_ref())
        .filter(|source| source.file == File::Stack)
        .map(|source| &source.path)
        .collect();
    let (mut pending, mut found) = (vec![(Path::root(), document.root())], Vec::new());
    while let Some((path, value)) = pending.pop() {
        let is_judged = judged.contains(&path.segments().iter().take(2).cloned().collect::<Path>());
        let is_outline = path.is_empty() || path == Stack::config_path();
        if is_secure(value) || !(is_judged || is_outline && value.as_map().is_some()) {
            found.push((path, value));
        } else {
            pending.extend(parts(&path, value));
        }
    }
    found
}

/// The entries of a map, or the items of a list.
pub(super) fn parts<'a>(path: &Path, value: &'a Value) -> Vec<(Path, &'a Value)> {
    match value {
        Value::Map(map) => {
            map.entries().iter().map(|(key, one)| (path.key(key.clone()), one)).collect()
        }
        Value::List(items) => {
            (0..).zip(items.iter()).map(|(at, one)| (path.index(at), one)).collect()
        }
        _ => Vec::new(),
    }
}
