//! Tables of rules, taken apart while compiling. A linker cannot drop one field of a table, and the
//! page needs no example, nor an explanation until one is asked for.

use stackform_model::Severity;

use super::{Rule, declared};

/// `judging!(TOPICS)` is one topic of the same rules, without their explanations and examples.
#[macro_export]
macro_rules! judging {
    ($topics:expr) => {
        const {
            &$crate::rules::tables::joined::<{ $crate::rules::tables::count($topics) }>(
                $topics, false,
            )
        }
    };
}

/// `explained!(TOPICS)` is one topic of the same rules, with their explanations and no checks.
#[macro_export]
macro_rules! explained {
    ($topics:expr) => {
        const {
            &$crate::rules::tables::joined::<{ $crate::rules::tables::count($topics) }>(
                $topics, true,
            )
        }
    };
}

const EMPTY: Rule = Rule {
    code: "",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "",
    failing: "",
    passing: "",
    check: declared,
};

pub const fn count(topics: &[&[Rule]]) -> usize {
    match topics {
        [] => 0,
        [first, rest @ ..] => first.len() + count(rest),
    }
}

#[expect(clippy::indexing_slicing, reason = "it runs while compiling")]
pub const fn joined<const COUNT: usize>(
    mut topics: &[&[Rule]],
    is_explained: bool,
) -> [Rule; COUNT] {
    let (mut all, mut at) = ([EMPTY; COUNT], 0);
    while let [first, rest @ ..] = topics {
        let mut rules = *first;
        while let [Rule { code, severity, applies_to, explanation, check, .. }, others @ ..] = rules
        {
            all[at] = match is_explained {
                true => Rule { code, severity: *severity, explanation, ..EMPTY },
                false => Rule { code, severity: *severity, applies_to, check: *check, ..EMPTY },
            };
            (rules, at) = (others, at + 1);
        }
        topics = rest;
    }
    all
}
