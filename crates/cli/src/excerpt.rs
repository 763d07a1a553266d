//! Diagnostics as text, each with the line that it is about.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use stackform_core::{Design, Diagnostic, Refusal, Severity, report::UNREADABLE};
use stackform_yaml::Position;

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
    let mut excerpts = Excerpts::new(file, design.text(), stream);
    // A report may end up in a build log, so a line that holds a secret is not shown.
    for secret in
        design.diagnostics().iter().filter(|diagnostic| is_about_a_secret(design, diagnostic))
    {
        let span = document.entry_span(&secret.path).unwrap_or(secret.span(document));
        let lines = document.position(span.start).line - 1..document.position(span.end).line;
        excerpts.lines.get_mut(lines).unwrap_or_default().fill("");
    }
    let render = |diagnostic: &'a Diagnostic| {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
        };
        let span = diagnostic.span(document);
        let title = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code));
        let group = excerpts.pointing(title, document.position(span.start), span.end - span.start);
        let path = (!diagnostic.path.is_empty()).then(|| {
            Level::NOTE.with_name("path").message(printable(&diagnostic.path.to_string()))
        });
        let fixes = diagnostic.fixes.iter().map(|fix| {
            Level::HELP
                .message(printable(&fix.title) + if fix.safe { " (--fix does this)" } else { "" })
        });
        excerpts.render(group.elements(path).elements(fixes))
    };
    shown.into_iter().map(render).collect()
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
