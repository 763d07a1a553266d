//! Lists of address ranges, whichever provider they are for.

use std::cmp::Reverse;

use stackform_model::{Fix, network::Range, program::Field};

use super::Report;

/// Reports each CIDR block of a list that another repeats or covers.
pub fn report_covered(list: &Field, read: fn(&str) -> Option<Range>, report: &mut Report) {
    if list.is_computed() {
        return;
    }
    let entries = list.children();
    let mut blocks: Vec<_> =
        entries.iter().filter_map(|entry| Some((read(entry.text()?)?, entry))).collect();
    // Blocks nest or lie apart, so in this order each follows the widest that covers it.
    stackform_yaml::ranking::sort_by(&mut blocks, |(one, _), (other, _)| {
        (one.first(), Reverse(one.size())).cmp(&(other.first(), Reverse(other.size())))
    });
    let mut widest: Option<(Range, &Field)> = None;
    for (range, entry) in blocks {
        let Some((outer, other)) = widest.filter(|(outer, _)| outer.contains(range)) else {
            widest = Some((range, entry));
            continue;
        };
        let verb = if outer == range { "repeats" } else { "is already covered by" };
        report
            .at(entry, format!("This {verb} {}.", other.text().unwrap_or_default()))
            .fixes(entry.written().map(|_| Fix::choice("Remove it", [entry.clear()])));
    }
}
