//! Rows pasted from a spreadsheet, or a typed range of addresses, matched to a table's columns.

mod cells;
mod mapping;

use stackform_model::{
    catalog::Pattern,
    network::{self, Range},
    words,
};

/// The most addresses that typed ranges are written out to.
const MAX_ADDRESSES: u128 = 1024;

/// A column of the table that is pasted into.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    pub name: &'a str,
    pub label: &'a str,
    /// Other headers that mean it, the likeliest first.
    pub headers: &'a [String],
    pub looks_like: Option<&'a Pattern>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// The text's own cells, without titles and empty rows. All rows have one length.
    pub rows: Vec<Vec<String>>,
    /// Whether the first of `rows` names the columns.
    pub has_header: bool,
    /// For each of the text's columns, the position in `columns` that it most likely means.
    pub mapping: Vec<Option<usize>>,
    /// Why the text cannot be read. There are no rows then.
    pub problem: Option<String>,
}

/// A cell that looks wrong is kept, so that the table's own rules can mark it on its row.
pub fn read(text: &str, columns: &[Column]) -> Reading {
    let mut rows = match cells::split(text).and_then(with_ranges_written_out) {
        Ok(rows) => rows,
        Err(problem) => return Reading { problem: Some(problem), ..Reading::default() },
    };
    let (start, has_header) = mapping::start(&rows, columns);
    rows.drain(..start);
    let header = rows.first().filter(|_| has_header).cloned();
    // Two sheets pasted together each bring their header.
    let mut position = 0;
    rows.retain(|row| {
        position += 1;
        position == 1 || Some(row) != header.as_ref()
    });
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.resize(width, String::new()));
    let mapping = mapping::guess(&rows, has_header, columns);
    Reading { rows, has_header, mapping, problem: None }
}

/// An address followed by a dash, whatever comes after it.
fn is_range(cell: &str) -> bool {
    cell.split_once(['-', '–']).is_some_and(|(first, _)| network::lenient_address(first).is_some())
}

/// Gives each address a row, where a row holds only ranges, or the text only a line of addresses.
fn with_ranges_written_out(rows: Vec<Vec<String>>) -> Result<Vec<Vec<String>>, String> {
    let is_one_line = rows.len() == 1;
    let (mut written, mut count) = (Vec::new(), 0_u128);
    for row in rows {
        let filled = || row.iter().filter(|cell| !cell.is_empty());
        let has_only_addresses =
            filled().all(|cell| is_range(cell) || network::Cidr::lenient(cell).is_some());
        if !has_only_addresses || !is_one_line && !filled().any(|cell| is_range(cell)) {
            written.push(row);
            continue;
        }
        for cell in filled() {
            if !is_range(cell) {
                written.push(vec![cell.clone()]);
                continue;
            }
            let range = Range::abbreviated(cell).ok_or_else(|| {
                let cell = words::quoted(cell);
                format!("{cell} must rise from one address to another, as 10.0.0.10-49 does.")
            })?;
            count = count.saturating_add(range.size());
            if count > MAX_ADDRESSES {
                return Err(format!(
                    "{} makes {count} addresses, and at most {MAX_ADDRESSES} can be added at once.",
                    words::quoted(cell)
                ));
            }
            written.extend(range.addresses().map(|address| vec![address.to_string()]));
        }
    }
    Ok(written)
}
