//! Keeps out of messages what a part of the text that does not parse may make a secret.

use std::collections::BTreeSet;

use stackform_model::{
    Diagnostic,
    program::{Program, Reference, Scope, Unread},
};

use super::{
    findings::Findings,
    lines,
    messages::{mask_known, mask_texts},
    place::{Place, Zone},
    scanner::{self, Meaning},
    walk::{Feed, Level, Walk},
};

/// Each message is searched for each of these, so their number is bounded.
const MOST_DISTINCTIVE: usize = 100;

pub(crate) fn mask_unread(program: &Program, unread: &Unread, all: &mut [Diagnostic]) {
    mask_known(&used_values(program, unread), all);

    // A secret that is written there may be repeated where it does not look like one.
    let mut secrets = BTreeSet::new();
    let mut values = BTreeSet::new();
    for text in unread.texts() {
        let found = lines::in_text(text, &[]).into_iter().filter_map(|range| text.get(range));
        secrets.extend(found.map(|secret| secret.trim_matches(scanner::QUOTES).to_owned()));
        let doubtful = lines::doubtful_values(text).filter(|value| program.named(value).is_none());
        values.extend(doubtful.map(str::to_owned));
    }
    let distinctive = secrets.iter().filter(|secret| scanner::is_distinctive(secret));
    let distinctive: Vec<_> = distinctive.take(MOST_DISTINCTIVE).cloned().collect();
    values.append(&mut secrets);
    for diagnostic in all {
        mask_texts(diagnostic, &values, &distinctive);
    }
}

/// For a project file: what its program makes of its config, from a level up, or may make of it.
pub(crate) fn found_by_main(main: &Program, least: Level) -> Findings {
    match main.unread() {
        Some(unread) => used_values(main, unread),
        None => Findings::all(main, least),
    }
}

/// Each variable and default that may be used there, as if that use were a secret's place.
fn used_values(program: &Program, unread: &Unread) -> Findings {
    let (scope, mut walk) = (Scope::new(program), Walk::new(Level::Secret));
    for used in program.declarations().iter().filter(|one| unread.may_use(&one.name)) {
        let place = Place::untyped(Meaning::Declared, Zone::Open);
        walk.feeds.push(Feed {
            path: used.path.clone(),
            reference: Reference::to(&used.name),
            place,
        });
    }
    Findings::following(&scope, walk)
}
