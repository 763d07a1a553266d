//! Packs the splitter's chunks into a few files.
//!
//! The splitter makes a chunk for each set of parts that share code: hundreds, most of them tiny.
//! Two files become one while that spares more in requests than it adds in unused code.

use std::collections::{BTreeMap, BTreeSet};

/// What a request is worth.
const REQUEST_BYTES: i64 = 8 << 10;

pub(crate) struct Chunk {
    pub name: String,
    /// Of its code and data.
    pub bytes: u64,
    /// The parts that need it.
    pub users: BTreeSet<String>,
}

struct File<'a> {
    chunks: Vec<&'a Chunk>,
    bytes: i64,
    /// For each visit, whether it loads this.
    is_loaded: Vec<bool>,
}

/// The parts that a page has at some moment, and how much that load matters.
struct Visit {
    parts: Vec<String>,
    weight: i64,
}

/// With each platform: until the form is drawn, until the verdict, and then with each other part.
/// The first export and the first import have targets of their own.
fn visits(parts: &BTreeSet<&String>) -> Vec<Visit> {
    let mut visits = vec![Visit { parts: vec!["starters".to_owned()], weight: 300 }];
    let is_later = |part: &&&String| !part.ends_with("_guides") && !part.ends_with("_rules");
    for platform in parts.iter().filter_map(|part| part.strip_suffix("_guides")) {
        let drawn = vec![format!("{platform}_guides")];
        let judged =
            [drawn.clone(), vec![format!("{platform}_rules"), "checker".to_owned()]].concat();
        for &later in parts.iter().filter(is_later) {
            visits.push(Visit { parts: [judged.clone(), vec![later.clone()]].concat(), weight: 1 });
        }
        for job in ["export", "import"] {
            let parts = [judged.clone(), vec![job.to_owned(), "dialogs".to_owned()]].concat();
            visits.push(Visit { parts, weight: 10 });
        }
        visits.extend([Visit { parts: drawn, weight: 300 }, Visit { parts: judged, weight: 60 }]);
    }
    visits
}

/// Gives each file's name and its chunks.
pub(crate) fn pack(chunks: &[Chunk]) -> BTreeMap<String, Vec<&Chunk>> {
    let visits = visits(&chunks.iter().flat_map(|chunk| &chunk.users).collect());
    let weights: Vec<_> = visits.iter().map(|visit| visit.weight).collect();
    let mut alike: BTreeMap<Vec<bool>, Vec<&Chunk>> = BTreeMap::new();
    for chunk in chunks {
        let loads = |visit: &Visit| visit.parts.iter().any(|part| chunk.users.contains(part));
        alike.entry(visits.iter().map(loads).collect()).or_default().push(chunk);
    }
    let file = |(is_loaded, chunks): (_, Vec<_>)| File { bytes: size(&chunks), chunks, is_loaded };
    let mut files: Vec<_> = alike.into_iter().map(file).collect();
    while join_one_pair(&mut files, &weights) {}

    let mut named = BTreeMap::new();
    // The largest of a part's files has its plain name.
    for File { chunks, .. } in files.into_iter().rev() {
        let name = name_of(&chunks);
        let mut names = [name.clone()].into_iter().chain((2..).map(|n| format!("{name}-{n}")));
        named.insert(names.find(|name| !named.contains_key(name)).unwrap_or_default(), chunks);
    }
    named
}

fn size(chunks: &[&Chunk]) -> i64 {
    chunks.iter().map(|chunk| chunk.bytes.cast_signed()).sum()
}

/// Joins the smallest file that is worth joining to its best match.
fn join_one_pair(files: &mut Vec<File>, weights: &[i64]) -> bool {
    files.sort_by_key(|file| file.bytes);
    let pair = files.iter().enumerate().find_map(|(at, small)| {
        let others = files.iter().enumerate().skip(at + 1);
        let (gain, best) = others.map(|(to, other)| (gain(small, other, weights), to)).max()?;
        (gain > 0).then_some((at, best))
    });
    let Some((at, best)) = pair else { return false };
    let (other, mut joined) = (files.remove(best), files.remove(at));
    joined.bytes += other.bytes;
    joined.chunks.extend(other.chunks);
    joined.is_loaded.iter_mut().zip(other.is_loaded).for_each(|(own, other)| *own |= other);
    files.push(joined);
    true
}

fn gain(one: &File, other: &File, weights: &[i64]) -> i64 {
    let of_visit = |loaded| match loaded {
        (&true, &true) => REQUEST_BYTES,
        (true, false) => -other.bytes,
        (false, true) => -one.bytes,
        (false, false) => 0,
    };
    let gains = one.is_loaded.iter().zip(&other.is_loaded).map(of_visit);
    gains.zip(weights).map(|(gain, weight)| gain * weight).sum()
}

/// The part that uses the most of them; of equals, the one that is loaded first.
fn name_of(chunks: &[&Chunk]) -> String {
    let mut used: BTreeMap<&str, u64> = BTreeMap::new();
    for chunk in chunks {
        chunk.users.iter().for_each(|user| *used.entry(user).or_default() += chunk.bytes);
    }
    let earliness =
        |part: &str| (part.ends_with("_guides"), part == "checker", part.ends_with("_rules"));
    let most = used.into_iter().max_by_key(|&(part, bytes)| (bytes, earliness(part)));
    most.map(|(part, _)| part.to_owned()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each chunk's name, size in KiB and users. Gives the chunks of each file.
    fn packed(chunks: &[(&str, u64, &str)]) -> Vec<String> {
        let chunk = |&(name, kibibytes, users): &(&str, u64, &str)| Chunk {
            name: name.to_owned(),
            bytes: kibibytes << 10,
            users: users.split(' ').map(str::to_owned).collect(),
        };
        let chunks: Vec<_> = chunks.iter().map(chunk).collect();
        let line = |(file, chunks): (String, Vec<&Chunk>)| {
            let names: BTreeSet<_> = chunks.iter().map(|chunk| chunk.name.as_str()).collect();
            format!("{file}: {}", String::from_iter(names))
        };
        pack(&chunks).into_iter().map(line).collect()
    }

    #[test]
    fn a_small_chunk_joins_a_file_that_its_users_load() {
        let chunks =
            [("a", 1, "reach probes"), ("b", 90, "reach probes overview"), ("c", 50, "x_guides")];
        assert_eq!(packed(&chunks), ["reach: ab", "x_guides: c"]);
    }

    #[test]
    fn no_part_loads_much_that_is_only_anothers() {
        let chunks = [
            ("a", 1, "editor reach"),
            ("b", 800, "reach"),
            ("c", 5, "editor"),
            ("d", 50, "x_guides"),
        ];
        assert_eq!(packed(&chunks), ["editor: ac", "reach: b", "x_guides: d"]);
    }

    #[test]
    fn what_the_checker_shares_is_in_its_file_unless_the_form_needs_it() {
        let chunks =
            [("a", 50, "checker import"), ("b", 400, "checker"), ("c", 20, "checker x_guides")];
        assert_eq!(packed(&chunks), ["checker: ab", "x_guides: c"]);
    }
}
