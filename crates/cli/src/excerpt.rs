//! Diagnostics as text, each with the line that it is about.

use std::{cell::OnceCell, rc::Rc};

use annotate_snippets::{AnnotationKind, Group, Level, Message, Origin, Renderer, Snippet, Title};
use stackform_core::{
    Design, Diagnostic, Located, Partial, Problem, Refusal, Severity, export,
    report::{Entry, UNREADABLE},
    secrets,
    starters::Finding,
};
use stackform_yaml::{Document, IndexSet, Path, Position, Span};

use crate::{console::Stream, files::Input};

/// A longer line, such as a whole file of JSON, is named but not shown.
const LONGEST_LINE: usize = 1000;

/// Stands for what a line holds after its key.
const MASK: &str = "*";
const SHORTEST_MASK: usize = 6;

/// A report may end up in a build log, so of a line that could hold a secret only the key is shown.
pub struct Excerpts<'a> {
    file: &'a str,
    lines: Vec<&'a str>,
    /// Tells which lines to hide, if they are not known yet.
    design: Option<&'a Design>,
    /// Neither is there for a text that does not parse.
    hidden: OnceCell<Rc<IndexSet<usize>>>,
    renderer: Renderer,
}

impl<'a> Excerpts<'a> {
    /// For text that does not parse.
    fn new(file: &'a str, text: &'a str, stream: Stream) -> Self {
        let lines = text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r'));
        let (design, hidden) = (None, OnceCell::new());
        Self { file, lines: lines.collect(), design, hidden, renderer: stream.renderer() }
    }

    fn of(file: &'a str, design: &'a Design, stream: Stream) -> Self {
        Self { design: Some(design), ..Self::new(file, design.text(), stream) }
    }

    pub fn hiding(
        file: &'a str,
        text: &'a str,
        lines: Option<Rc<IndexSet<usize>>>,
        stream: Stream,
    ) -> Self {
        Self {
            hidden: lines.map(OnceCell::from).unwrap_or_default(),
            ..Self::new(file, text, stream)
        }
    }

    fn is_hidden(&self, number: usize, line: &str) -> bool {
        let find = |design| self.hidden.get_or_init(|| Rc::new(secrets::hidden_lines(design)));
        match self.design.map(find).or(self.hidden.get()) {
            Some(hidden) => hidden.contains(&number),
            None => !secrets::is_harmless_line(line),
        }
    }

    pub fn problem(&self, problem: &Problem<'a>) -> String {
        let ((start, end), diagnostic) = (problem.range(), problem.diagnostic);
        let line = self.shown_line(start.line).unwrap_or_default();
        let rest = line.chars().skip(start.column - 1);
        let length = if end.line == start.line {
            end.column.saturating_sub(start.column)
        } else {
            LONGEST_LINE
        };
        let width = rest.take(length).map(char::len_utf8).sum();
        let group = self.pointing(Group::with_title(title(diagnostic)), start, width);
        let stack = problem
            .stack
            .map(|stack| Level::NOTE.with_name("stack").message(printable(stack.name())));
        self.render(
            group.elements(stack).elements(path_note(&diagnostic.path)).elements(helps(diagnostic)),
        )
    }

    fn about(&self, title: Title<'a>, document: &Document, span: Span, path: &Path) -> Group<'a> {
        let group = self.pointing(
            Group::with_title(title),
            document.position(span.start),
            span.end - span.start,
        );
        group.elements(path_note(path))
    }

    fn shown_line(&self, number: usize) -> Option<&'a str> {
        self.lines.get(number - 1).copied().filter(|text| (1..=LONGEST_LINE).contains(&text.len()))
    }

    /// `width` is in bytes, and is cut at the end of the line.
    fn pointing(
        &self,
        group: Group<'a>,
        Position { line, column }: Position,
        width: usize,
    ) -> Group<'a> {
        let Some(source) = self.shown_line(line) else {
            return group.element(Origin::path(self.file).line(line).char_column(column));
        };
        let source = match self.is_hidden(line, source) {
            true => masked(source, column),
            false => source.to_owned(),
        };
        let start =
            source.char_indices().nth(column - 1).map_or(source.len(), |(offset, _)| offset);
        let marked = AnnotationKind::Primary.span(start..source.len().min(start + width));
        group.element(Snippet::source(source).path(self.file).line_start(line).annotation(marked))
    }

    fn render(&self, group: Group) -> String {
        self.renderer.render(&[group]) + "\n\n"
    }
}

/// The mask reaches the column that is pointed at, and tells nothing of the value's length.
fn masked(line: &str, column: usize) -> String {
    let start = secrets::safe_start(line);
    let length = column.saturating_sub(start.chars().count()).max(SHORTEST_MASK);
    if start.len() == line.len() {
        start.to_owned()
    } else {
        start.to_owned() + &MASK.repeat(length)
    }
}

pub fn diagnostics<'a>(
    file: &'a str,
    design: &'a Design,
    shown: impl IntoIterator<Item = &'a Diagnostic>,
    stream: Stream,
) -> String {
    let document = design.document();
    let excerpts = Excerpts::of(file, design, stream);
    let render = |diagnostic: &'a Diagnostic| {
        let group = excerpts.about(
            title(diagnostic),
            document,
            diagnostic.span(document),
            &diagnostic.path,
        );
        excerpts.render(group.elements(helps(diagnostic)))
    };
    shown.into_iter().map(render).collect()
}

/// What an export's target cannot express.
pub fn inexpressible<'a>(
    file: &'a str,
    design: &'a Design,
    refusals: &'a [export::Refusal],
    stream: Stream,
) -> String {
    let (excerpts, document) = (Excerpts::of(file, design, stream), design.document());
    let render = |export::Refusal { path, reason }: &'a export::Refusal| {
        if path.is_empty() {
            return headline(Severity::Error, reason, stream);
        }
        excerpts.render(excerpts.about(
            Level::ERROR.primary_title(reason),
            document,
            document.locate(path),
            path,
        ))
    };
    refusals.iter().map(render).collect()
}

/// A message that is about no line.
pub fn headline(severity: Severity, message: &str, stream: Stream) -> String {
    stream.renderer().render(&[Group::with_title(level(severity).primary_title(message))]) + "\n"
}

fn level(severity: Severity) -> Level<'static> {
    match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    }
}

pub fn refusal(input: &Input, refusal: &Refusal, stream: Stream) -> String {
    let text = input.text().unwrap_or_default();
    let excerpts = Excerpts::new(&input.name, &text, stream);
    let title = Group::with_title(Level::ERROR.primary_title(&refusal.message).id(UNREADABLE));
    excerpts.render(excerpts.pointing(
        title,
        Position { line: refusal.line, column: refusal.column },
        0,
    ))
}

/// Of each line only the key is shown: what does not parse could make a secret of any value.
pub fn partial(input: &Input, partial: &Partial, stream: Stream) -> String {
    let text = input.text().unwrap_or_default();
    let excerpts = Excerpts::new(&input.name, &text, stream);
    let mut report = String::new();
    for Located { diagnostic, position, span } in partial.diagnostics() {
        // A mark as wide as a masked value would tell its length.
        let key = span.filter(|_| diagnostic.on_key);
        let width = key.map_or(0, |key| key.end - key.start);
        let group = excerpts.pointing(Group::with_title(title(diagnostic)), *position, width);
        report += &excerpts.render(group.elements(path_note(&diagnostic.path)));
    }
    report
}

/// With its place and no excerpt, for a file in which nothing tells where the secrets are.
fn entry(entry: &Entry, stream: Stream) -> String {
    let title = level(entry.severity).primary_title(&entry.message).id(entry.code);
    let file = entry.file.as_deref().unwrap_or_default();
    let origin = Origin::path(file).line(entry.line).char_column(entry.column);
    let path = (!entry.path.is_empty())
        .then(|| Level::NOTE.with_name("path").message(printable(&entry.path)));
    let stack = entry.stack.as_deref().map(|stack| footer("stack", stack));
    let group = Group::with_title(title).element(origin).elements(stack).elements(path);
    stream.renderer().render(&[group]) + "\n\n"
}

pub fn entries(entries: &[Entry], stream: Stream) -> String {
    entries.iter().map(|one| entry(one, stream)).collect()
}

/// With no line: the design that it is about is in no file yet.
pub fn finding(finding: &Finding, stream: Stream) -> String {
    let diagnostic = finding.problem.diagnostic;
    let title = level(diagnostic.severity).primary_title(&finding.message).id(diagnostic.code);
    let group = Group::with_title(title)
        .elements(finding.question.map(|question| footer("question", &question.id)))
        .elements(finding.problem.stack.map(|stack| footer("stack", stack.name())))
        .elements(path_note(&diagnostic.path));
    stream.renderer().render(&[group]) + "\n\n"
}

fn footer<'a>(name: &'static str, text: &str) -> Message<'a> {
    Level::NOTE.with_name(name).message(printable(text))
}

fn title(diagnostic: &Diagnostic) -> Title<'_> {
    level(diagnostic.severity).primary_title(&diagnostic.message).id(diagnostic.code)
}

fn helps(diagnostic: &Diagnostic) -> impl Iterator<Item = Message<'_>> {
    diagnostic.fixes.iter().map(|fix| {
        Level::HELP
            .message(printable(&fix.title) + if fix.safe { " (--fix does this)" } else { "" })
    })
}

fn path_note<'a>(path: &Path) -> Option<Message<'a>> {
    let note = || Level::NOTE.with_name("path").message(printable(&secrets::shown_path(path)));
    (!path.is_empty()).then(note)
}

/// The renderer passes footers through as they are, and a key may hold terminal escapes.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
