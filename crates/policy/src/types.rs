//! The types that an entry is for.

use stackform_model::catalog::{Catalog, Listed, package_of, token_key};

use crate::equivalents::{self, Member};

#[derive(Clone)]
pub(crate) enum Types {
    One {
        token: String,
        key: String,
    },
    /// In the form of a token's key, where `*` is any text.
    Pattern(String),
    /// A platform's name for the types that have some part in common.
    Group(Vec<Member>),
}

impl Types {
    pub fn named(written: &str, catalog: &Catalog) -> Self {
        let key = token_key(written);
        if key.contains('*') {
            return Self::Pattern(key);
        }
        match equivalents::of_type(&key, catalog).group(&key) {
            members if members.is_empty() => Self::One { token: written.to_owned(), key },
            members => Self::Group(members),
        }
    }

    /// `key` is a token's.
    pub fn has(&self, key: &str) -> bool {
        match self {
            Self::One { key: own, .. } => own == key,
            Self::Pattern(pattern) => matches(pattern, key),
            Self::Group(members) => members.iter().any(|member| token_key(member.token) == key),
        }
    }

    /// Whether it is that very type, and so whoever wrote it has thought of the type.
    pub fn is(&self, key: &str) -> bool {
        matches!(self, Self::One { .. }) && self.has(key)
    }

    pub fn may_be_in(&self, package: &str) -> bool {
        match self {
            Self::One { token, .. } => package_of(token) == package,
            Self::Pattern(pattern) => matches(package_of(pattern), package),
            Self::Group(members) => members.iter().any(|one| package_of(one.token) == package),
        }
    }

    /// The resource types of the loaded packages that it has.
    pub fn listed<'c>(&'c self, catalog: &'c Catalog) -> impl Iterator<Item = &'c Listed> {
        let packages = catalog.packages().chain(["pulumi"]).filter(|name| self.may_be_in(name));
        let all = packages.flat_map(|package| catalog.tokens(package, false));
        all.filter(|listed| self.has(&token_key(&listed.token)))
    }

    /// As a message lists them.
    pub fn in_words(&self) -> Vec<&str> {
        match self {
            Self::One { token, .. } | Self::Pattern(token) => vec![token],
            Self::Group(members) => members.iter().map(|member| member.token).collect(),
        }
    }
}

/// Takes each piece between stars at its first place, which leaves the most for the next.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    let after = |text: &'_ str| {
        let mut pieces = middle.split('*');
        pieces.try_fold(text, |text, piece| Some(text.split_once(piece)?.1)).is_some()
    };
    between.is_some_and(after)
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_is_any_text_and_no_letter_counts_twice() {
        for (pattern, text, expected) in [
            ("*", "a:b", true),
            ("a:*", "a:b/v1:c", true),
            ("a:*", "aa:b", false),
            ("*:c", "a:b:c", true),
            ("*:c", "a:b:cc", false),
            ("a*b*c*d", "a-b-c-d", true),
            ("a*b*c*d", "a-c-b-d", false),
            ("ab*bc", "abc", false),
            ("a**b", "ab", true),
        ] {
            assert_eq!(matches(pattern, text), expected, "{pattern} {text}");
        }
    }
}
