//! Line breaks and indentation, for every language.
//!
//! A [`Doc`] is text with lists in it. A list stays on its line if it fits, and otherwise has one
//! item on each line.

/// Joins texts, docs and lists into a [`Doc`].
macro_rules! code {
    ($($part:expr),* $(,)?) => {
        [$($crate::layout::Doc::from($part)),*].into_iter().collect::<$crate::layout::Doc>()
    };
}
pub(crate) use code;

#[derive(Clone, Default)]
pub(crate) struct Doc {
    parts: Vec<Part>,
    /// Its width on one line.
    width: usize,
    is_multiline: bool,
}

#[derive(Clone)]
enum Part {
    /// Written as it is, so a line break in it is followed by no indentation.
    Text(String),
    List(List),
}

#[derive(Clone)]
pub(crate) struct List {
    open: &'static str,
    close: &'static str,
    lines: Vec<Line>,
    separator: &'static str,
    has_final_separator: bool,
    is_padded: bool,
    is_on_own_line: bool,
    is_broken: bool,
}

/// An item of a list, under its comments.
#[derive(Clone, Default)]
pub(crate) struct Line {
    comments: Vec<String>,
    doc: Doc,
}

pub(crate) struct Style {
    pub indent: &'static str,
    pub width: usize,
    /// What starts a line comment.
    pub comment: &'static str,
}

impl Doc {
    /// Whether it takes several lines however wide the page is.
    pub fn is_multiline(&self) -> bool {
        self.is_multiline
    }

    pub fn under(self, comments: &[String]) -> Line {
        Line { comments: comments.to_vec(), doc: self }
    }

    /// The docs with a text between them, and no line break of their own.
    pub fn join(docs: impl IntoIterator<Item = impl Into<Doc>>, separator: &str) -> Doc {
        let separated = docs.into_iter().flat_map(|doc| [separator.into(), doc.into()]);
        separated.skip(1).collect()
    }
}

impl List {
    /// Items with commas between them, and after the last if the list is broken.
    pub fn new(
        open: &'static str,
        items: impl IntoIterator<Item = impl Into<Line>>,
        close: &'static str,
    ) -> Self {
        let lines: Vec<Line> = items.into_iter().map(Into::into).collect();
        let is_broken = lines.iter().any(Line::is_multiline);
        Self {
            open,
            close,
            lines,
            separator: ",",
            has_final_separator: true,
            is_padded: false,
            is_on_own_line: false,
            is_broken,
        }
    }

    /// Statements, each on its own line. With an empty `close`, nothing follows the last.
    pub fn block(
        open: &'static str,
        lines: impl IntoIterator<Item = impl Into<Line>>,
        close: &'static str,
    ) -> Self {
        Self::new(open, lines, close).separated_by("", false).broken_if(true)
    }

    pub fn separated_by(self, separator: &'static str, has_final_separator: bool) -> Self {
        Self { separator, has_final_separator, ..self }
    }

    /// On one line, it has a space inside each bracket.
    pub fn padded(self) -> Self {
        Self { is_padded: true, ..self }
    }

    /// It opens on a new line if it is broken, and after a space if not.
    pub fn on_own_line(self) -> Self {
        Self { is_on_own_line: true, ..self }
    }

    pub fn broken_if(self, condition: bool) -> Self {
        Self { is_broken: self.is_broken || (condition && !self.lines.is_empty()), ..self }
    }

    fn width(&self) -> usize {
        let items: usize =
            self.lines.iter().map(|line| line.doc.width + self.separator.len() + 1).sum();
        self.open.len() + items + self.close.len()
    }
}

impl Line {
    /// An empty line.
    pub fn blank() -> Self {
        Self::default()
    }

    pub fn has_several_lines_of_code(&self) -> bool {
        self.doc.is_multiline
    }

    /// Its code alone, for a line that has no comments.
    pub fn into_code(self) -> Doc {
        self.doc
    }

    pub fn is_multiline(&self) -> bool {
        !self.comments.is_empty() || self.doc.is_multiline
    }
}

impl From<String> for Doc {
    fn from(text: String) -> Self {
        Self {
            width: text.chars().count(),
            is_multiline: text.contains('\n'),
            parts: vec![Part::Text(text)],
        }
    }
}

impl From<&str> for Doc {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Doc {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<List> for Doc {
    fn from(list: List) -> Self {
        Self { width: list.width(), is_multiline: list.is_broken, parts: vec![Part::List(list)] }
    }
}

impl<T: Into<Doc>> From<T> for Line {
    fn from(doc: T) -> Self {
        doc.into().under(&[])
    }
}

impl FromIterator<Doc> for Doc {
    fn from_iter<I: IntoIterator<Item = Doc>>(docs: I) -> Self {
        docs.into_iter().fold(Doc::default(), |mut whole, doc| {
            whole.width += doc.width;
            whole.is_multiline |= doc.is_multiline;
            whole.parts.extend(doc.parts);
            whole
        })
    }
}

/// Groups of lines with an empty line between them. Empty groups leave no trace.
pub(crate) fn paragraphs(groups: impl IntoIterator<Item = Vec<Line>>) -> Vec<Line> {
    let groups = groups.into_iter().filter(|group| !group.is_empty());
    groups.flat_map(|group| [Line::blank()].into_iter().chain(group)).skip(1).collect()
}

/// Comments with no code under them.
pub(crate) fn remarks(comments: &[String]) -> Vec<Line> {
    if comments.is_empty() { Vec::new() } else { vec![Doc::default().under(comments)] }
}

/// The text of a file.
pub(crate) fn render(lines: &[Line], style: &Style) -> String {
    let mut page = Page { text: String::new(), column: 0, style };
    lines.iter().for_each(|line| page.line(line, 0, ""));
    page.text.split_off(usize::from(!lines.is_empty())) + "\n"
}

struct Page<'a> {
    text: String,
    column: usize,
    style: &'a Style,
}

impl Page<'_> {
    fn write(&mut self, text: &str) {
        self.text.push_str(text);
        self.column = match text.rsplit_once('\n') {
            Some((_, last)) => last.chars().count(),
            None => self.column + text.chars().count(),
        };
    }

    fn start_line(&mut self, depth: usize) {
        self.write("\n");
        self.write(&self.style.indent.repeat(depth));
    }

    fn line(&mut self, line: &Line, depth: usize, end: &str) {
        for comment in &line.comments {
            self.start_line(depth);
            self.write(format!("{} {comment}", self.style.comment).trim_end());
        }
        if !line.doc.parts.is_empty() {
            self.start_line(depth);
            self.doc(&line.doc, depth);
            self.write(end);
        } else if line.comments.is_empty() {
            self.write("\n");
        }
    }

    fn doc(&mut self, doc: &Doc, depth: usize) {
        for part in &doc.parts {
            match part {
                Part::Text(text) => self.write(text),
                Part::List(list) => self.list(list, depth),
            }
        }
    }

    fn list(&mut self, list: &List, depth: usize) {
        let fits = !list.is_broken && self.column + list.width() <= self.style.width;
        if list.is_on_own_line && (fits || list.lines.is_empty()) {
            self.write(" ");
        } else if list.is_on_own_line {
            self.start_line(depth);
        }
        self.write(list.open);
        if fits || list.lines.is_empty() {
            let padding = if list.is_padded && !list.lines.is_empty() { " " } else { "" };
            for (index, line) in list.lines.iter().enumerate() {
                self.write(&if index == 0 {
                    padding.to_owned()
                } else {
                    format!("{} ", list.separator)
                });
                self.doc(&line.doc, depth);
            }
            self.write(padding);
        } else {
            for (index, line) in list.lines.iter().enumerate() {
                let is_separated = list.has_final_separator || index + 1 < list.lines.len();
                self.line(line, depth + 1, if is_separated { list.separator } else { "" });
            }
            if !list.close.is_empty() {
                self.start_line(depth);
            }
        }
        self.write(list.close);
    }
}
