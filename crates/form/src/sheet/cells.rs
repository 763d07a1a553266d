//! Cuts pasted text into rows of trimmed cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

const MAX_ROWS: usize = 10_000;
const MAX_COLUMNS: usize = 200;

/// Rows have no empty cells at their end, and none is empty altogether.
pub(super) fn split(text: &str) -> Result<Vec<Vec<String>>, String> {
    let is_invisible = |c: &char| matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}');
    let mut text: String = text.chars().filter(|c| !is_invisible(c)).collect();
    text.push('\n');
    // The separator that cuts the most rows. On a tie, the one that is rarest inside a cell.
    let cut_rows = |rows: &[Vec<String>]| rows.iter().filter(|row| row.len() > 1).count();
    let candidates = [b'|', b',', b';', b'\t'].map(|separator| cut(&text, separator));
    let best =
        candidates.into_iter().max_by_key(|(rows, unclosed)| (cut_rows(rows), unclosed.is_some()));
    let (mut rows, unclosed) = best.unwrap_or_default();
    if let Some(line) = unclosed {
        return Err(format!("The quote that opens on line {line} is never closed."));
    }
    if cut_rows(&rows) == 0 {
        rows = rows.iter().flatten().map(|line| at_blanks(line)).collect();
    }
    for row in &mut rows {
        row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    }
    rows.retain(|row| !row.is_empty() && !is_comment(row) && !is_markup(row));
    if rows.len() > MAX_ROWS || rows.iter().any(|row| row.len() > MAX_COLUMNS) {
        return Err(format!("Paste at most {MAX_ROWS} rows of {MAX_COLUMNS} columns at once."));
    }
    Ok(rows)
}

/// A lone `#` is the header of a column of row numbers.
fn is_comment(row: &[String]) -> bool {
    row.first().is_some_and(|first| first.starts_with('#') && (first != "#" || row.len() == 1))
}

/// A code fence, or the line under a header, as a wiki or a chat adds them.
fn is_markup(row: &[String]) -> bool {
    row.iter().all(|cell| cell.starts_with("```") || cell.chars().all(|c| "-=:".contains(c)))
}

/// The rows, up to the line of a quote that is never closed, if there is one.
fn cut(text: &str, separator: u8) -> (Vec<Vec<String>>, Option<usize>) {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut rest, mut buffer) = (text.as_bytes(), vec![0; text.len() + 1]);
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    while !rest.is_empty() {
        let (outcome, read, written) = reader.read_field(rest, &mut buffer);
        let ReadFieldResult::Field { record_end } = outcome else {
            // The text ends in a line end, so only an open quote leaves a cell unfinished.
            if written == 0 {
                break;
            }
            let before = text.as_bytes().iter().take(text.len() - rest.trim_ascii_start().len());
            return (rows, Some(before.filter(|byte| **byte == b'\n').count() + 1));
        };
        rest = rest.get(read..).unwrap_or_default();
        let cell = String::from_utf8_lossy(buffer.get(..written).unwrap_or_default());
        // A quote after a stray space is not seen as one, and a leading apostrophe marks text.
        row.push(cell.trim().trim_matches(['"', '\'', '“', '”']).trim().to_owned());
        if record_end {
            rows.push(std::mem::take(&mut row));
        }
    }
    (rows, None)
}

/// A line with no separator, as in a hosts file. The blanks round a range's dash cut nothing.
fn at_blanks(line: &str) -> Vec<String> {
    let line = line.split('#').next().unwrap_or_default();
    // A title or a header, such as "IP address", is one cell unless wide gaps divide it.
    if !line.contains(|c: char| c.is_ascii_digit()) {
        let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
        return cells.map(str::to_owned).collect();
    }
    let mut cells: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        match cells.last_mut() {
            Some(last) if last.ends_with(['-', '–']) || word.starts_with(['-', '–']) => {
                last.push_str(word);
            }
            _ => cells.push(word.to_owned()),
        }
    }
    cells
}
