//! Diagnostics as text, each with the line that it is about.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet, Title};
use stackform_core::{Design, Diagnostic, Refusal, Severity, export, report::UNREADABLE};
use stackform_yaml::{Document, Path, Position, Span};

use crate::{console::Stream, files::Input};

/// A longer line, such as a whole file of JSON, is named but not shown.
const LONGEST_LINE: usize = 1000;

struct Excerpts<'a> {
    file: &'a str,
    lines: Vec<&'a str>,
    renderer: Renderer,
}

impl<'a> Excerpts<'a> {
    fn new(file: &'a str, text: &'a str, stream: Stream) -> Self {
        let lines = text.trim_start_matches('\u{FEFF}').lines().flat_map(|line| line.split('\r'));
        Self { file, lines: lines.collect(), renderer: stream.renderer() }
    }

    /// A report may end up in a build log, so a line that holds a secret is not shown.
    fn of(file: &'a str, design: &'a Design, stream: Stream) -> Self {
        let (mut excerpts, document) = (Self::new(file, design.text(), stream), design.document());
        for secret in design.diagnostics().iter().filter(|one| is_about_a_secret(design, one)) {
            let span = document.entry_span(&secret.path).unwrap_or(secret.span(document));
            let lines = document.position(span.start).line - 1..document.position(span.end).line;
            excerpts.lines.get_mut(lines).unwrap_or_default().fill("");
        }
        excerpts
    }

    fn about(&self, title: Title<'a>, document: &Document, span: Span, path: &Path) -> Group<'a> {
        let group = self.pointing(
            Group::with_title(title),
            document.position(span.start),
            span.end - span.start,
        );
        let footer = || Level::NOTE.with_name("path").message(printable(&path.to_string()));
        group.elements((!path.is_empty()).then(footer))
    }

    /// `width` is in bytes, and is cut at the end of the line.
    fn pointing(
        &self,
        group: Group<'a>,
        Position { line, column }: Position,
        width: usize,
    ) -> Group<'a> {
        let source =
            self.lines.get(line - 1).filter(|text| (1..=LONGEST_LINE).contains(&text.len()));
        let Some(&source) = source else {
            return group.element(Origin::path(self.file).line(line).char_column(column));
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

pub fn diagnostics<'a>(
    file: &'a str,
    design: &'a Design,
    shown: impl IntoIterator<Item = &'a Diagnostic>,
    stream: Stream,
) -> String {
    let document = design.document();
    let excerpts = Excerpts::of(file, design, stream);
    let render = |diagnostic: &'a Diagnostic| {
        let title =
            level(diagnostic.severity).primary_title(&diagnostic.message).id(diagnostic.code);
        let group = excerpts.about(title, document, diagnostic.span(document), &diagnostic.path);
        let fixes = diagnostic.fixes.iter().map(|fix| {
            Level::HELP
                .message(printable(&fix.title) + if fix.safe { " (--fix does this)" } else { "" })
        });
        excerpts.render(group.elements(fixes))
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

fn is_about_a_secret(design: &Design, diagnostic: &Diagnostic) -> bool {
    let kind = design.program().owner(&diagnostic.path).kind.as_ref();
    ["secret-literal", "plain-secret"].iter().any(|name| diagnostic.code.ends_with(name))
        || kind.is_some_and(|kind| kind.overlay.secret_rule.as_deref() == Some(diagnostic.code))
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

/// The renderer passes footers through as they are, and a key may hold terminal escapes.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
