//! Text that is pasted into a list or a table, as the edits of one undo step.

use stackform_model::{
    Design,
    catalog::{Class, Shape},
    pasted,
    program::{Field, Scope, text},
    words,
};
use stackform_yaml::{Edit, IndexSet, Path, Segment, Value};

use super::{Input, InputKind, Paste, Typed, collections, typed};
use crate::sheet;

/// Where pasted rows go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    End,
    /// In place of the item at this position.
    Over(usize),
    Everything,
}

/// Pasted text as it was read, before it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub cells: Vec<Vec<String>>,
    /// For each column of the text, the column of the table that it goes to.
    pub mapping: Vec<Option<usize>>,
}

impl Preview {
    /// In the order of the table's columns.
    pub fn rows(&self, columns: usize) -> Vec<Vec<String>> {
        // Cells past the last column are kept, so that they are refused and not lost.
        let columns =
            self.mapping.iter().flatten().fold(columns, |most, target| most.max(target + 1));
        let cell = |cells: &[String], target| {
            cells.get(self.mapping.iter().position(|own| *own == Some(target))?).cloned()
        };
        let row = |cells: &Vec<String>| {
            (0..columns).map(|target| cell(cells, target).unwrap_or_default()).collect()
        };
        self.cells.iter().map(row).collect()
    }
}

pub fn preview(design: &Design, path: &Path, style: Paste, text: &str) -> Result<Preview, String> {
    if style == Paste::Sheet {
        return sheet_preview(&Scope::new(design.program()).field(path), text);
    }
    let cells = rows(style, text)?;
    let width = cells.iter().map(Vec::len).max().unwrap_or(0);
    Ok(Preview { cells, mapping: (0..width).map(Some).collect() })
}

fn sheet_preview(list: &Field, text: &str) -> Result<Preview, String> {
    let names = collections::columns(list);
    let cells: Vec<_> = names.iter().map(|name| list.item(0).key(name)).collect();
    let labels: Vec<_> = cells.iter().map(Field::label).collect();
    let columns =
        names.iter().zip(&labels).zip(&cells).map(|((name, label), cell)| sheet::Column {
            name,
            label,
            headers: &cell.hint().headers,
            looks_like: cell.hint().looks_like.as_ref(),
        });
    let reading = sheet::read(text, &columns.collect::<Vec<_>>());
    let cells = reading.rows.into_iter().skip(usize::from(reading.has_header)).collect();
    reading.problem.map_or(Ok(Preview { cells, mapping: reading.mapping }), Err)
}

/// Cuts text into rows of cells, or names the line that it cannot read.
pub fn rows(style: Paste, text: &str) -> Result<Vec<Vec<String>>, String> {
    let text = pasted::with_line_feeds(text);
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    Ok(match style {
        Paste::Pairs => pairs(&text)?,
        Paste::Lines => lines().map(|line| vec![line.to_owned()]).collect(),
        Paste::Words => pasted::words(&text).into_iter().map(|item| vec![item]).collect(),
        Paste::Rows | Paste::Sheet => pasted::cells(&text),
    })
}

/// `.env` text. Nothing is expanded: a `$` in a value is a `$`.
fn pairs(text: &str) -> Result<Vec<Vec<String>>, String> {
    let mut rows = Vec::new();
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let line = line.trim_start();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let line = line.strip_prefix("export ").unwrap_or(line);
        let is_key = |(key, _): &(&str, &str)| {
            !key.trim().is_empty() && !key.trim().contains(char::is_whitespace)
        };
        let split = ["=", ": ", "\t"]
            .iter()
            .find_map(|separator| line.split_once(separator).filter(is_key));
        let (key, value) = split.ok_or(format!("Line {number} is not of the form KEY=value."))?;
        let value = match value.trim_start().split_at_checked(1) {
            Some((quote @ ("\"" | "'"), first)) => {
                let following = lines.by_ref().map(|(line, _)| line);
                unquoted(quote == "\"", std::iter::once(first).chain(following))
                    .map_err(|cause| format!("Line {number}: {cause}."))?
            }
            _ => uncommented(value).trim().to_owned(),
        };
        rows.push(vec![key.trim().to_owned(), value]);
    }
    Ok(rows)
}

/// A `#` opens a comment only after a blank, so `COLOUR=#fff` has none.
fn uncommented(value: &str) -> &str {
    let start = [" #", "\t#"].iter().filter_map(|opening| value.find(opening)).min();
    start.and_then(|start| value.get(..start)).unwrap_or(value)
}

/// Reads up to the closing quote, which may be lines further on.
fn unquoted<'t>(
    is_double: bool,
    lines: impl Iterator<Item = &'t str>,
) -> Result<String, &'static str> {
    let mut value = String::new();
    for line in lines {
        let mut chars = line.chars();
        while let Some(current) = chars.next() {
            match (current, is_double) {
                ('"', true) | ('\'', false) => {
                    let after = chars.as_str().trim();
                    let is_last = after.is_empty() || after.starts_with('#');
                    return if is_last {
                        Ok(value)
                    } else {
                        Err("there is more after the closing quote")
                    };
                }
                ('\\', true) => match chars.next() {
                    Some('n') => value.push('\n'),
                    Some('t') => value.push('\t'),
                    Some(own @ ('"' | '\\' | '$')) => value.push(own),
                    other => value.extend(['\\'].into_iter().chain(other)),
                },
                _ => value.push(current),
            }
        }
        value.push('\n');
    }
    Err("the quote that opens the value is never closed")
}

/// The edits that put rows into the collection at `path`. Cells follow the table's columns.
pub fn edits(
    design: &Design,
    path: &Path,
    rows: &[Vec<String>],
    place: Destination,
) -> Result<Vec<Edit>, String> {
    let scope = Scope::new(design.program());
    let field = scope.field(path);
    let columns = collections::columns(&field);
    let numbered = |(position, cause): (usize, String)| format!("Row {}: {cause}", position + 1);
    if matches!(field.shape(), Shape::Map(..)) {
        let present =
            field.written().and_then(Value::as_map).filter(|_| place != Destination::Everything);
        let mut entries = present.map(|map| map.entries().to_vec()).unwrap_or_default();
        for (position, row) in rows.iter().enumerate() {
            let [key, text] = &row[..] else { continue };
            let key = text::escape(key);
            let value =
                cell(&field.key(&key), text).map_err(|cause| numbered((position, cause)))?;
            match entries.iter_mut().find(|(known, _)| **known == *key) {
                Some((_, old)) => *old = value,
                None => entries.push((key.into(), value)),
            }
        }
        return Ok(vec![field.set(Value::map(entries))]);
    }
    let new = rows.iter().enumerate().map(|(position, row)| {
        item(&field.item(0), &columns, row).map_err(|cause| numbered((position, cause)))
    });
    let mut new = new.collect::<Result<Vec<_>, _>>()?;
    let mut items = field.written().and_then(Value::as_list).unwrap_or_default().to_vec();
    // In a list of names and values, a pasted item replaces the one with the same name.
    if let (Paste::Pairs, Some(name), false) =
        (collections::paste(&field, &columns), columns.first(), place == Destination::Everything)
    {
        new.retain(|item| {
            let same_name = items.iter_mut().find(|old| old.get(name) == item.get(name));
            same_name.map(|old| *old = item.clone()).is_none()
        });
    }
    match place {
        Destination::Everything => items = new,
        Destination::Over(position) if position < items.len() => {
            drop(items.splice(position..=position, new))
        }
        _ => items.extend(new),
    }
    Ok(vec![field.set(Value::list(items))])
}

/// Whether lines that are pasted into one row of a plain list are that row's value, as a script
/// or a certificate is, and not an item each.
pub fn is_one_value(list: &Path, text: &str) -> bool {
    let key = list.last().and_then(Segment::as_key).unwrap_or_default();
    let is_command_line = matches!(key, "args" | "command" | "commands" | "entrypoint");
    is_command_line || text.lines().any(|line| line.trim().contains(char::is_whitespace))
}

/// The names among pasted `KEY=value` rows that the collection at `path` has already.
pub fn replaced(design: &Design, path: &Path, rows: &[Vec<String>]) -> Vec<String> {
    let scope = Scope::new(design.program());
    let field = scope.field(path);
    let columns = collections::columns(&field);
    let present: IndexSet<&str> = match field.written() {
        Some(Value::Map(map)) => map.keys().collect(),
        Some(Value::List(items)) => {
            items.iter().filter_map(|item| item.get(columns.first()?)?.as_str()).collect()
        }
        _ => IndexSet::default(),
    };
    let names = rows.iter().filter_map(|row| row.first());
    names.filter(|name| present.contains(&*text::escape(name))).cloned().collect()
}

fn item(model: &Field, columns: &[String], row: &[String]) -> Result<Value, String> {
    if columns.is_empty() {
        return cell(model, row.first().map_or("", String::as_str));
    }
    if row.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
        return Err(format!(
            "there are {}, and the table has {}.",
            words::count(row.len(), "value"),
            words::count(columns.len(), "column")
        ));
    }
    let cells = columns.iter().zip(row).filter(|(_, text)| !text.is_empty());
    let entries =
        cells.map(|(column, text)| Ok((column.as_str(), cell(&model.key(column), text)?)));
    Ok(Value::map(entries.collect::<Result<Vec<_>, String>>()?))
}

pub(super) fn cell(field: &Field, text: &str) -> Result<Value, String> {
    let kind = match (field.shape(), field.shape().class()) {
        (Shape::Integer, _) => InputKind::Integer,
        (Shape::Resource, _) => InputKind::Expression,
        (Shape::Union(..), _) if field.shape().is_scalar() => InputKind::NumberOrText,
        (_, Some(Class::Number)) => InputKind::Number,
        (_, Some(Class::Text) | None) => InputKind::Text,
        _ => InputKind::Yaml,
    };
    match typed(&Input { kind, is_item: true, ..Input::default() }, text, "") {
        Typed::Value(value) => Ok(value),
        Typed::Nothing => Ok("".into()),
        Typed::Unfinished(cause) => Err(format!(
            "{} does not fit {}. {cause}",
            words::quoted(text),
            words::lowered(&field.label())
        )),
    }
}
