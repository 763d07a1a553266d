//! Packs the splitter's chunks into a few files.
//!
//! The splitter makes a chunk for each set of parts that share code: hundreds, most of them tiny.

use std::collections::{BTreeMap, BTreeSet};

/// Parts by how early a visit needs them. A name that starts with `_` is the end of several.
const TIERS: &[&[&str]] =
    &[&["_guides"], &["checker"], &["_rules"], &["export", "import", "policy"], &["dialogs"]];

/// Less than this is not worth a request, so it joins its tier's common file.
const SMALL_BYTES: u64 = 16 << 10;

pub(crate) struct Chunk {
    pub name: String,
    pub bytes: u64,
    /// The parts that need it.
    pub users: BTreeSet<String>,
}

/// Gives each file's name and its chunks. Chunks go together if the same parts of the earliest tier
/// need them, so an early part fetches little that is only a later one's.
pub(crate) fn pack(chunks: &[Chunk]) -> BTreeMap<String, Vec<&Chunk>> {
    let mut files: BTreeMap<String, Vec<&Chunk>> = BTreeMap::new();
    let mut groups: BTreeMap<(usize, Vec<&str>), Vec<&Chunk>> = BTreeMap::new();
    for chunk in chunks {
        match Vec::from_iter(&chunk.users).as_slice() {
            [only] => files.entry((*only).clone()).or_default().push(chunk),
            _ => groups.entry(earliest_users(chunk)).or_default().push(chunk),
        }
    }
    for ((tier, users), group) in groups {
        let name = match users.as_slice() {
            // Whatever shares code with the checker needs all of it anyway.
            ["checker"] => "checker".to_owned(),
            _ if group.iter().map(|chunk| chunk.bytes).sum::<u64>() < SMALL_BYTES => {
                format!("common-{tier}")
            }
            _ => format!("shared-{}", users.join("-")),
        };
        files.entry(name).or_default().extend(group);
    }
    files
}

fn earliest_users(chunk: &Chunk) -> (usize, Vec<&str>) {
    let first = chunk.users.iter().map(|part| tier_of(part)).min().unwrap_or_default();
    let users = chunk.users.iter().filter(|part| tier_of(part) == first);
    (first, users.map(String::as_str).collect())
}

fn tier_of(part: &str) -> usize {
    let names = |name: &&str| *name == part || name.starts_with('_') && part.ends_with(name);
    TIERS.iter().position(|tier| tier.iter().any(names)).unwrap_or(TIERS.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(chunks: &[(&str, u64, &str)]) -> Vec<String> {
        let chunk = |&(name, kibibytes, users): &(&str, u64, &str)| Chunk {
            name: name.to_owned(),
            bytes: kibibytes << 10,
            users: users.split(' ').map(str::to_owned).collect(),
        };
        let chunks: Vec<_> = chunks.iter().map(chunk).collect();
        let line = |(file, chunks): (String, Vec<&Chunk>)| {
            format!("{file}: {}", String::from_iter(chunks.iter().map(|it| it.name.as_str())))
        };
        pack(&chunks).into_iter().map(line).collect()
    }

    #[test]
    fn later_parts_do_not_divide_what_an_early_one_needs() {
        let chunks = [("a", 9, "x_rules reach"), ("b", 9, "x_rules import"), ("c", 1, "x_rules")];
        assert_eq!(packed(&chunks), ["shared-x_rules: ab", "x_rules: c"]);
    }

    #[test]
    fn small_chunks_join_only_those_of_their_own_tier() {
        let chunks = [
            ("a", 1, "x_guides checker"),
            ("b", 1, "x_guides y_guides"),
            ("c", 1, "reach probes"),
            ("d", 1, "checker reach"),
        ];
        assert_eq!(packed(&chunks), ["checker: d", "common-0: ab", "common-5: c"]);
    }
}
