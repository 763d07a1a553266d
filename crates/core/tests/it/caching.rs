//! A verdict that was kept must be the one that a fresh reading gives.

use fastrand::Rng;
use stackform_core::{
    Design, Edit, Path, Segment, Value,
    form::{self, Control, View},
};

use crate::harness::{drawn, open, paths, starters};

#[test]
fn after_any_edits_the_diagnostics_equal_a_fresh_reading() {
    let mut changed_verdicts = 0;
    for (seed, (name, text)) in starters().iter().enumerate() {
        let mut random = Rng::with_seed(seed as u64);
        let start = open(text);
        let mut design = start.clone();
        for step in 0..120 {
            // Now and then from the start, where the resources still fit together.
            let edited = match step % 8 {
                0 => design.with_text(text).ok(),
                _ => design.apply(&random_edits(&design, &mut random)).ok(),
            };
            let Some(edited) = edited else { continue };
            let Ok(fresh) = Design::open(edited.text(), edited.catalog()) else { continue };
            assert_eq!(
                edited.diagnostics(),
                fresh.diagnostics(),
                "{name}, step {step}:\n{}",
                edited.text()
            );
            changed_verdicts += usize::from(edited.diagnostics() != design.diagnostics());
            design = edited;
        }
    }
    assert!(changed_verdicts > 200, "only {changed_verdicts} edits changed a verdict");
}

#[test]
fn a_page_that_takes_over_cards_equals_a_fresh_one() {
    let mut taken_over = 0;
    for (seed, (name, text)) in starters().iter().enumerate() {
        let (mut random, opened) = (Rng::with_seed(seed as u64), open(text));
        let lists = paths(opened.document().root(), &Path::root());
        for first in lists.iter().filter(|path| path.last() == Some(&Segment::Index(0))) {
            let mut design =
                opened.apply(&[Edit::Duplicate { path: first.clone(), key: None }]).unwrap();
            let (subject, mut view) = (form::subject_of(&design, first), View::default());
            view.reveal(first);
            let mut last = form::page(&design, &opened, &subject, &view);
            let inside = paths(opened.document().root().at(first).unwrap(), first);
            for _ in 0..inside.len().min(6) {
                let value = [Value::from(9090), "x".into()][random.usize(..2)].clone();
                let Ok(edited) =
                    design.apply(&[Edit::set(&inside[random.usize(..inside.len())], value)])
                else {
                    continue;
                };
                let (next, fresh) = (
                    form::next_page(Some(&last), &edited, &opened, &subject, &view),
                    form::page(&edited, &opened, &subject, &view),
                );
                assert!(next == fresh, "{name}, {first}:\n{}", edited.text());
                taken_over += usize::from(
                    drawn(&next.body).iter().any(|node| matches!(node.control, Control::Card(_))),
                );
                (design, last) = (edited, next);
            }
        }
    }
    assert!(taken_over > 20, "only {taken_over} pages had cards");
}

fn random_edits(design: &Design, random: &mut Rng) -> Vec<Edit> {
    let root = design.document().root();
    let all = paths(root, &Path::root());
    let mut pick = || all[random.usize(..all.len())].clone();
    let (path, other) = (pick(), pick());
    let fixes: Vec<_> = design.diagnostics().iter().flat_map(|one| &one.fixes).collect();
    vec![match random.usize(..7) {
        0 => Edit::unset(&path),
        1 => Edit::rename(&path, "other"),
        2 => Edit::Duplicate { key: path.last().unwrap().as_key().map(|_| "copy".into()), path },
        3 => Edit::set(
            &path,
            [Value::from(0), 9090.into(), "x".into(), true.into()][random.usize(..4)].clone(),
        ),
        4 if !fixes.is_empty() => return fixes[random.usize(..fixes.len())].edits.clone(),
        _ => Edit::set(&path, root.at(&other).unwrap().clone()),
    }]
}
