//! The name that a link or a token ends in, and names that are not in use yet.

use stackform_yaml::IndexMap;

/// The last step of a link or of a file's path: `/org/acme/secret/db` gives `db`.
pub fn last_step(link: &str) -> &str {
    link.rsplit_once('/').map_or(link, |(_, last)| last)
}

/// A type's token or a config key, without what qualifies it: `aws:s3:Bucket` gives `Bucket`.
pub fn unqualified(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, last)| last)
}

/// `wanted` if it is free, or else the first of `wanted-2`, `wanted-3`... that is.
pub fn first_free(wanted: &str, separator: &str, is_free: &dyn Fn(&str) -> bool) -> String {
    first_free_after(1, wanted, separator, is_free).0
}

/// Skips the numbers up to `last`. Also returns the last number that it tried.
fn first_free_after(
    mut last: usize,
    wanted: &str,
    separator: &str,
    is_free: &dyn Fn(&str) -> bool,
) -> (String, usize) {
    let mut name = wanted.to_owned();
    while !is_free(&name) {
        last += 1;
        name = format!("{wanted}{separator}{last}");
    }
    (name, last)
}

/// The names given out so far. Claiming one name many times takes linear time.
#[derive(Default)]
pub struct TakenNames {
    /// Each name, with the last number that was put after it.
    last_numbers: IndexMap<String, usize>,
}

impl TakenNames {
    pub fn contains(&self, name: &str) -> bool {
        self.last_numbers.contains_key(name)
    }

    /// Takes exactly this name. Returns whether it was free.
    pub fn reserve(&mut self, name: String) -> bool {
        let was_free = !self.contains(&name);
        self.last_numbers.entry(name).or_insert(1);
        was_free
    }

    /// Takes the name that [`first_free`] would give.
    pub fn claim(&mut self, wanted: &str, separator: &str) -> String {
        self.claim_within(&Self::default(), wanted, separator)
    }

    /// The same in a nested scope, whose names must not hide those of `outer`.
    pub fn claim_within(&mut self, outer: &Self, wanted: &str, separator: &str) -> String {
        let last = self.last_numbers.get(wanted).copied().unwrap_or(1);
        let is_free = |name: &str| !self.contains(name) && !outer.contains(name);
        let (name, last) = first_free_after(last, wanted, separator, &is_free);
        self.last_numbers.insert(wanted.to_owned(), last);
        self.reserve(name.clone());
        name
    }
}

impl FromIterator<String> for TakenNames {
    fn from_iter<I: IntoIterator<Item = String>>(names: I) -> Self {
        Self { last_numbers: names.into_iter().map(|name| (name, 1)).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_start_at_two_and_skip_what_is_taken() {
        let mut taken = TakenNames::from_iter(["web-3".to_owned()]);
        let names = ["web", "web", "web", "web-2"].map(|wanted| taken.claim(wanted, "-"));
        assert_eq!(names, ["web", "web-2", "web-4", "web-2-2"]);
    }

    #[test]
    fn a_nested_scope_avoids_the_outer_names() {
        let outer = TakenNames::from_iter(["id".to_owned(), "id2".to_owned()]);
        assert_eq!(TakenNames::default().claim_within(&outer, "id", ""), "id3");
    }
}
