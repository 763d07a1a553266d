//! The one place where byte offsets in the document meet offsets in the editor.
//!
//! The editor counts UTF-16 units, counts any line break as one, and never sees a byte order mark.
//! Its changes are spliced into the document, so the bytes that it hides stay as they are.

use std::ops::Range;

use stackform_yaml::Splice;

/// Text in place of a range of the editor's offsets.
pub type Change = (usize, usize, String);

/// A stretch of plain ASCII, in which both offsets advance together.
#[derive(Clone, Copy)]
struct Run {
    byte: usize,
    editor: usize,
}

pub struct Offsets {
    runs: Vec<Run>,
    bytes: usize,
}

impl Offsets {
    pub fn of(text: &str) -> Self {
        let mut runs = vec![Run { byte: 0, editor: 0 }];
        if !text.is_ascii() || text.contains('\r') {
            let (mut editor, mut chars) = (0, text.char_indices().peekable());
            while let Some((at, character)) = chars.next() {
                let crlf = character == '\r' && chars.next_if(|(_, next)| *next == '\n').is_some();
                editor +=
                    if at == 0 && character == '\u{feff}' { 0 } else { character.len_utf16() };
                if crlf || !character.is_ascii() {
                    runs.push(Run { byte: at + character.len_utf8() + usize::from(crlf), editor });
                }
            }
        }
        Self { runs, bytes: text.len() }
    }

    pub fn to_editor(&self, byte: usize) -> usize {
        let byte = byte.min(self.bytes);
        let run = self.last_run(|run| run.byte <= byte);
        run.editor + (byte - run.byte)
    }

    pub fn to_byte(&self, editor: usize) -> usize {
        let run = self.last_run(|run| run.editor <= editor);
        run.byte.saturating_add(editor - run.editor).min(self.bytes)
    }

    pub fn range_to_editor(&self, bytes: Range<usize>) -> (usize, usize) {
        (self.to_editor(bytes.start), self.to_editor(bytes.end.max(bytes.start)))
    }

    /// The editor's range from a column to the end of its line. Both count from 1, in characters.
    pub fn rest_of_line(&self, text: &str, line: usize, column: usize) -> (usize, usize) {
        let content = without_mark(text);
        let mut lines = content.split_inclusive('\n');
        let above: usize = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
        let start = text.len() - content.len() + above;
        let row = lines.next().unwrap_or_default().trim_end();
        let skipped = row.char_indices().nth(column.saturating_sub(1)).map_or(0, |(at, _)| at);
        self.range_to_editor(start + skipped..start + row.len())
    }

    fn last_run(&self, reached: impl Fn(&Run) -> bool) -> Run {
        let index = self.runs.partition_point(reached).saturating_sub(1);
        self.runs.get(index).copied().unwrap_or(Run { byte: 0, editor: 0 })
    }
}

/// The document after the editor's changes, which come in order. New lines end as its first does.
pub fn apply(text: &str, changes: &[Change]) -> Option<String> {
    let offsets = Offsets::of(text);
    let crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for (from, to, insert) in changes {
        result += text.get(copied..offsets.to_byte(*from))?;
        result += &if crlf { insert.replace('\n', "\r\n") } else { insert.clone() };
        copied = offsets.to_byte(*to);
    }
    Some(result + text.get(copied..)?)
}

/// The smallest single change that takes an editor showing `old` to `new`.
pub fn difference(old: &str, new: &str) -> Change {
    let (old, new) = (without_mark(old), without_mark(new));
    let Splice { span, text } = Splice::between(old, new);
    let (from, to) = Offsets::of(old).range_to_editor(span.start..span.end);
    (from, to, text)
}

fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the editor holds when it is given `text`.
    fn shown(text: &str) -> Vec<u16> {
        without_mark(text).replace("\r\n", "\n").encode_utf16().collect()
    }

    #[test]
    fn offsets_convert_both_ways() {
        let offsets = Offsets::of("\u{feff}é: 🙂\r\nb");
        for (byte, editor) in [(3, 0), (5, 1), (7, 3), (11, 5), (13, 6), (14, 7)] {
            assert_eq!((offsets.to_editor(byte), offsets.to_byte(editor)), (editor, byte));
        }
    }

    #[test]
    fn typing_keeps_the_mark_and_every_line_end() {
        let changes = [(0, 0, "# x\n".to_owned()), (8, 9, "🙂".to_owned())];
        let edited = apply("\u{feff}a: 1\r\nb: 2\nc: 3", &changes);
        assert_eq!(edited.as_deref(), Some("\u{feff}# x\r\na: 1\r\nb: 🙂\nc: 3"));
    }

    #[test]
    fn a_difference_covers_only_what_changed() {
        assert_eq!(difference("é: 1\r\nb: 2\r\n", "é: 1\r\nb: 30\r\n"), (8, 9, "30".to_owned()));
    }

    #[test]
    fn a_difference_takes_the_editor_from_any_text_to_any_other() {
        let texts = [
            "",
            "a",
            "aa",
            "é",
            "è",
            "🙂",
            "🙃",
            "a\n",
            "a\r\n",
            "a\r\n\r\nb",
            "\u{feff}a\n",
            "\nb",
        ];
        for (old, new) in texts.iter().flat_map(|old| texts.map(|new| (old, new))) {
            let (from, to, insert) = difference(old, new);
            let mut editor = shown(old);
            editor.splice(from..to, shown(&insert));
            assert_eq!(editor, shown(new), "{old:?} to {new:?}");
        }
    }
}
