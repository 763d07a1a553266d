//! Reviews as one comment on a pull request: the verdict, and then each stack.

use stackform_model::{program::Role, words};
use stackform_yaml::IndexMap;

use super::{Concern, Remark, Review};
use crate::{
    changes::{
        self, Action, Change, Effect, Grant,
        table::{code, prose},
    },
    reach::{self, Party},
};

/// GitHub refuses a comment of more than 65,536 characters. The rest is for the poster's own words.
pub const MAX_COMMENT_CHARS: usize = 60_000;

/// The lengths of a list that are tried, until the comment fits.
const LIST_LENGTHS: [usize; 5] = [20, 10, 5, 2, 1];
/// In one line.
const MAX_NAMES: usize = 5;
const MAX_NAME_CHARS: usize = 100;
const MAX_PROSE_CHARS: usize = 400;
/// A longer table is no longer read.
const MAX_TABLE_ROWS: usize = 200;

type Group<'a> = (Vec<&'a str>, &'a Review);

pub fn markdown(reviews: &[(Option<&str>, &Review)]) -> String {
    let mut groups = super::grouped_by_stack(reviews);
    groups.sort_by_cached_key(|(_, review)| concerns(review).is_empty());
    let verdict = verdict(&groups);
    // Bytes are never fewer than characters, however those are counted.
    let fits = |text: &String| text.len() <= MAX_COMMENT_CHARS;
    let attempts = [true, false].into_iter().map(|has_tables| (LIST_LENGTHS[0], has_tables));
    let attempts = attempts.chain(LIST_LENGTHS.into_iter().skip(1).map(|most| (most, false)));
    let mut comments = attempts.map(|(most, has_tables)| {
        let shown = groups.iter().take(most * 2);
        let sections: String = shown.map(|group| section(group, most, has_tables)).collect();
        let rest = groups.iter().skip(most * 2).flat_map(|(stacks, _)| stacks);
        let rest: Vec<_> = rest.copied().collect();
        let rest = (!rest.is_empty()).then(|| format!("\nNot shown: {}.\n", names(&rest)));
        format!("{verdict}\n{sections}{}", rest.unwrap_or_default())
    });
    comments.find(fits).unwrap_or(verdict + "\n")
}

fn verdict(groups: &[Group]) -> String {
    let with_concerns = groups.iter().map(|(stacks, review)| (stacks, concerns(review)));
    let mut lines = with_concerns.filter(|(_, found)| !found.is_empty()).map(|(stacks, found)| {
        let place = (!stacks.is_empty()).then(|| format!(" in {}", names(stacks)));
        format!("{}{}.", words::capitalised(&words::join_and(found)), place.unwrap_or_default())
    });
    let first: Vec<_> = lines.by_ref().take(MAX_NAMES).collect();
    let more = if lines.next().is_some() { " Other stacks have more." } else { "" };
    if !first.is_empty() {
        format!("**Needs review.** {}{more}", first.join(" "))
    } else if groups.iter().all(|(_, review)| review.changes.is_empty()) {
        let has_notes = groups.iter().any(|(_, review)| !review.notes.is_empty());
        if has_notes { "**No change was found, but read the notes.**" } else { "**No changes.**" }
            .to_owned()
    } else {
        "**Nothing is replaced, deleted or newly exposed.**".to_owned()
    }
}

/// Such as `2 replaced`.
fn concerns(review: &Review) -> Vec<String> {
    let having =
        |test: &dyn Fn(&Change) -> bool| review.changes.iter().filter(|it| test(it)).count();
    let counts = [
        (review.count(Concern::Delete), "deleted", "deleted"),
        (having(&|it| it.action == Action::Replace), "replaced", "replaced"),
        (having(&|it| it.action == Action::MayReplace), "perhaps replaced", "perhaps replaced"),
        (having(&|it| it.refusal.is_some()), "stop", "stops"),
        (having(&|it| !it.warnings.is_empty()), "warning", "warnings"),
        (exposures(review).len(), "new exposure", "new exposures"),
        (review.grants.len(), "new grant", "new grants"),
        (review.shortfalls.len(), "capacity shortfall", "capacity shortfalls"),
        (review.breaches.len(), "new breach", "new breaches"),
        (review.errors.len(), "new error", "new errors"),
    ];
    let counted = |(count, one, many)| format!("{count} {}", if count == 1 { one } else { many });
    counts.into_iter().filter(|(count, ..)| *count > 0).map(counted).collect()
}

fn section((stacks, review): &Group, most: usize, has_table: bool) -> String {
    let mut text = String::new();
    if !stacks.is_empty() {
        text += &format!("\n### {}\n", names(stacks));
    } else if review.changes.is_empty() && review.notes.is_empty() && concerns(review).is_empty() {
        return text;
    }
    text += &format!("\n{}.\n", changes::summary(&review.changes));
    for note in review.notes.iter().take(most) {
        text += &format!("\n> {}\n", sentence(note));
    }
    let remarks = |remarks: &[Remark]| -> Vec<_> {
        let line = |it: &Remark| format!("{}: {}", name(&it.subject), sentence(&it.text));
        remarks.iter().map(line).collect()
    };
    let lists = [
        ("Replaced or deleted", folded(review, &|change| change.action.is_destructive())),
        ("Stops and warnings", caveats(review)),
        ("Newly exposed", exposures(review)),
        ("New grants", review.grants.iter().map(grant).collect()),
        ("Capacity that falls short", remarks(&review.shortfalls)),
        ("New breaches of the policy", remarks(&review.breaches)),
        ("New errors", remarks(&review.errors)),
        ("Other changes", folded(review, &|change| !change.action.is_destructive())),
    ];
    for (title, lines) in lists.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n**{title}**\n\n");
        text.extend(lines.iter().take(most).map(|line| format!("- {line}\n")));
        if lines.len() > most {
            text += &format!("- and {} more\n", lines.len() - most);
        }
    }
    if has_table {
        text += &table(review);
    }
    text
}

/// Each field before and after, for the changes that are not folded.
fn table(review: &Review) -> String {
    let own = review.changes.iter().filter(|change| !review.causes.contains_key(&change.name));
    let own: Vec<_> = own.cloned().collect();
    let rows = own.iter().map(|change| change.fields.len()).sum::<usize>();
    if rows == 0 || rows + own.len() > MAX_TABLE_ROWS {
        return String::new();
    }
    let table = changes::markdown(&own, &[]);
    let table = table.split_once('\n').map_or("", |(_, rows)| rows);
    format!("\n<details><summary>Each field</summary>\n{table}\n</details>\n")
}

/// A line for each change of its own, and one for all that follow from the same resource.
fn folded(review: &Review, wanted: &dyn Fn(&Change) -> bool) -> Vec<String> {
    let changes = || review.changes.iter().filter(|change| wanted(change));
    let own = changes().filter(|change| !review.causes.contains_key(&change.name));
    let following = changes().filter_map(|change| {
        Some(((review.causes.get(&change.name)?, change.action.label()), change.name.as_str()))
    });
    let following = grouped(following).into_iter().map(|((cause, action), keys)| {
        format!("{action} because of {}: {}.", name(cause), names(&keys))
    });
    // A cut list must not end before the line that stands for many.
    let mut lines: Vec<_> = own.map(change).collect();
    let position = lines.len().min(MAX_NAMES);
    lines.splice(position..position, following);
    lines
}

fn change(change: &Change) -> String {
    let mut line =
        format!("{}: {} ({}).", change.action.label(), name(&change.name), sentence(&change.title));
    let gravest = change.fields.iter().map(|field| field.effect).min().unwrap_or(Effect::None);
    let mut fields = change.fields.iter().filter(|field| field.effect == gravest);
    for field in fields.by_ref().take(2) {
        let [before, after] =
            [&field.before, &field.after].map(|it| it.as_deref().map_or("not set".into(), name));
        line += &format!(" {}: {before} → {after}.", sentence(&field.label));
    }
    if let more @ 1.. = fields.count() {
        line += &format!(" And {}.", words::count(more, "other field"));
    }
    if change.action.is_destructive() && change.role == Role::Resource {
        line += &format!(" {}", sentence(&change.notes.join(" ")));
    }
    line.trim_end().to_owned()
}

fn caveats(review: &Review) -> Vec<String> {
    let stops = review
        .changes
        .iter()
        .filter_map(|change| Some((("Stops at", change.refusal.as_ref()?), change.name.as_str())));
    let warnings = review.changes.iter().flat_map(|change| {
        change.warnings.iter().map(|text| (("Warning for", text), change.name.as_str()))
    });
    let line = |((kind, text), keys): ((_, &String), Vec<_>)| {
        format!("{kind} {}: {}", names(&keys), sentence(text))
    };
    grouped(stops.chain(warnings)).into_iter().map(line).collect()
}

/// First what comes from outside. Receivers that gain the same senders share a line.
fn exposures(review: &Review) -> Vec<String> {
    let mut opened: Vec<&reach::Change> = review.traffic.iter().filter(|it| it.exposes()).collect();
    opened.sort_by_cached_key(|it| matches!(it.from, Party::Node(_)));
    let flows = opened.into_iter().map(|it| {
        let is_inside = matches!(it.from, Party::Node(_));
        ((it.to.to_string(), it.ports.to_string(), it.title(), is_inside), it.from.to_string())
    });
    let by_senders = grouped(flows).into_iter().map(|((to, ports, title, _), from)| {
        let from: Vec<_> = from.iter().map(String::as_str).collect();
        ((names(&from), ports, title), to)
    });
    let line = |((from, ports, title), to): ((String, String, &str), Vec<String>)| {
        let to: Vec<_> = to.iter().map(String::as_str).collect();
        format!("{}: {from} → {}, {}.", words::capitalised(title), names(&to), sentence(&ports))
    };
    grouped(by_senders).into_iter().map(line).collect()
}

fn grant(grant: &Grant) -> String {
    let list = |items: &[String]| names(&Vec::from_iter(items.iter().map(String::as_str)));
    let on = format!("{} {}", sentence(&grant.scope), list(&grant.on));
    let (to, rights, resource) = (name(&grant.to), list(&grant.rights), name(&grant.resource));
    format!("{to} gets {rights} on {}, by {resource}.", on.trim_end())
}

/// In the order in which the keys first come.
fn grouped<K: Clone + Eq + std::hash::Hash, V>(
    items: impl Iterator<Item = (K, V)>,
) -> Vec<(K, Vec<V>)> {
    let (mut positions, mut groups) = (IndexMap::default(), Vec::new());
    for (key, value) in items {
        let position = *positions.entry(key.clone()).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        if let Some((_, values)) = groups.get_mut(position) {
            values.push(value);
        }
    }
    groups
}

fn names(all: &[&str]) -> String {
    let more = (all.len() > MAX_NAMES).then(|| format!("{} more", all.len() - MAX_NAMES));
    words::join_and(all.iter().take(MAX_NAMES).map(|one| name(one)).chain(more))
}

fn name(text: &str) -> String {
    code(&cut(text, MAX_NAME_CHARS))
}

fn sentence(text: &str) -> String {
    prose(&cut(text, MAX_PROSE_CHARS))
}

fn cut(text: &str, most: usize) -> String {
    let mut rest = text.chars();
    let start: String = rest.by_ref().take(most).collect();
    if rest.next().is_some() { start + "…" } else { start }
}
