//! Finds a sheet's header, and which of its columns means which of the table's.

use stackform_yaml::IndexSet;

use super::Column;

impl Column<'_> {
    fn fits(&self, cell: &str) -> bool {
        self.looks_like.is_some_and(|pattern| pattern.matches(cell) == Some(true))
    }

    /// Whether its cells can be told from words, as addresses can and host names cannot.
    fn is_distinctive(&self) -> bool {
        self.looks_like.is_some() && !self.fits(self.name)
    }

    /// How surely a header means this column: 0 for not at all.
    fn naming(&self, header: &str) -> usize {
        let words: Vec<_> = header.split(|c: char| !c.is_alphanumeric()).map(squeezed).collect();
        let whole = words.concat();
        let names =
            [self.name, self.label].into_iter().chain(self.headers.iter().map(|own| &**own));
        let scores = names.map(squeezed).zip(0..).map(|(name, place): (_, usize)| {
            if whole.strip_prefix(&name).is_some_and(|plural| matches!(plural, "" | "s" | "es")) {
                200_usize.saturating_sub(place)
            } else if words.contains(&name) && !is_numbered(header) {
                100_usize.saturating_sub(place)
            } else {
                0
            }
        });
        scores.max().unwrap_or(0)
    }
}

fn squeezed(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// `node-1` is a value, though `node` is a header.
fn is_numbered(cell: &str) -> bool {
    squeezed(cell).replace("ipv4", "").contains(|c: char| c.is_ascii_digit())
}

/// How many rows are titles and notes above the table, and whether a header follows them.
pub(super) fn start(rows: &[Vec<String>], columns: &[Column]) -> (usize, bool) {
    let is_value = |cell: &String| columns.iter().any(|own| own.is_distinctive() && own.fits(cell));
    let named = |row: &[String]| {
        let is_named = |own: &&Column| row.iter().any(|cell| own.naming(cell) > 0);
        if row.iter().any(is_value) { 0 } else { columns.iter().filter(is_named).count() }
    };
    let first_value = rows.iter().position(|row| row.iter().any(is_value));
    let filled = |row: &[String]| row.iter().filter(|cell| !cell.is_empty()).count();
    let is_wide = rows.iter().skip(first_value.unwrap_or(0)).any(|row| filled(row) > 1);

    // Notes such as "Gateway, 10.0.0.1" may stand above a header that names several columns.

    let full_header = rows
        .iter()
        .take(20)
        .position(|row| named(row) > 1 && !row.iter().any(|cell| is_numbered(cell)));
    let is_note = |row: &Vec<String>| row.first().is_some_and(|first| !is_numbered(first));
    if let Some(header) = full_header
        && rows.iter().take(header).filter(|row| row.iter().any(is_value)).all(is_note)
    {
        return (header, true);
    }
    let lead_in = rows.get(..first_value.unwrap_or(rows.len().min(1))).unwrap_or_default();
    // A header in other words or another language is known by having no digits, above values.
    let is_header = |row: &Vec<String>| {
        let is_wordy = first_value.is_some() && !row.iter().any(|cell| is_numbered(cell));
        (named(row) > 0 || is_wordy) && (filled(row) > 1 || !is_wide)
    };
    if let Some(header) = lead_in.iter().rposition(is_header) {
        return (header, true);
    }
    let is_title = |row: &&Vec<String>| {
        filled(row) == 1
            && row
                .iter()
                .any(|cell| cell.contains([' ', '=']) || !is_numbered(cell) && !cell.is_empty())
    };
    (lead_in.iter().take_while(is_title).count().min(first_value.unwrap_or(0)), false)
}

pub(super) fn guess(
    rows: &[Vec<String>],
    has_header: bool,
    columns: &[Column],
) -> Vec<Option<usize>> {
    let header = rows.first().filter(|_| has_header).map(Vec::as_slice).unwrap_or_default();
    let body = rows.get(usize::from(has_header)..).unwrap_or_default();
    let is_understood = header.iter().any(|cell| columns.iter().any(|own| own.naming(cell) > 0));
    let score = |source: usize, column: &Column| {
        let cells = body.iter().filter_map(|row| row.get(source)).filter(|cell| !cell.is_empty());
        let fits = |cell: &&String| column.looks_like.is_none() || column.fits(cell);
        // Of two columns of addresses, the gateway is the one that repeats.
        let fitting = cells.clone().filter(fits).collect::<IndexSet<_>>().len();
        let naming = header.get(source).map_or(0, |cell| column.naming(cell));
        let is_another =
            |other: &Column| other.is_distinctive() && cells.clone().any(|cell| other.fits(cell));
        let is_ruled_out = match naming {
            0 => fitting == 0 || is_understood && !column.is_distinctive(),
            _ => fitting == 0 && columns.iter().any(is_another),
        };
        (!is_ruled_out).then_some((fitting > 0, naming, column.is_distinctive(), fitting))
    };
    let width = rows.first().map_or(0, Vec::len);
    let mut scores: Vec<_> = (0..width)
        .flat_map(|source| columns.iter().enumerate().map(move |target| (source, target)))
        .filter_map(|(source, (target, column))| Some((source, target, score(source, column)?)))
        .collect();
    let mut mapping = vec![None; width];
    // Reversed, so that the leftmost column wins a tie.
    while let Some(&(source, target, _)) = scores.iter().rev().max_by_key(|(.., score)| *score) {
        scores.retain(|(other_source, other_target, _)| {
            (*other_source != source) && (*other_target != target)
        });
        if let Some(slot) = mapping.get_mut(source) {
            *slot = Some(target);
        }
    }
    mapping
}
