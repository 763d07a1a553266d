//! Pasted text, cut into the items of a list.

use crate::network;

/// A file's text with no byte order mark, and a line feed for each kind of line end.
pub fn with_line_feeds(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The items of each line, without its comment.
pub fn words(text: &str) -> Vec<String> {
    uncommented_lines(&with_line_feeds(text)).flat_map(items).collect()
}

/// The cells of each line that has any, without its comment.
pub fn cells(text: &str) -> Vec<Vec<String>> {
    let text = with_line_feeds(text);
    let rows = uncommented_lines(&text).map(|line| tokens(line, ",;/="));
    rows.filter(|row| !row.is_empty()).collect()
}

fn uncommented_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.split_once('#').map_or(line, |(bare, _)| bare))
}

/// An address with its netmask is one block. A range stays one item too, for a rule to judge: cut
/// in two, it would pass as two hosts.
fn items(line: &str) -> Vec<String> {
    let line =
        line.trim().trim_start_matches("- ").replace(['–', '—', '−'], "-").replace(" - ", "-");
    network::joined(tokens(&line, ",;"))
}

/// Lists are copied from JSON and YAML too, so their brackets, quotes and dashes are passed over.
fn tokens(line: &str, separators: &str) -> Vec<String> {
    let pieces = line.split(|c: char| c.is_whitespace() || separators.contains(c));
    let bare = pieces.map(|piece| piece.trim_matches(['[', ']', '"', '\'']));
    bare.filter(|word| !matches!(*word, "" | "-")).map(Into::into).collect()
}
