//! A verdict that was kept must be the one that a fresh reading gives.

use fastrand::Rng;
use stackform_core::{
    Catalog, Design, Edit, Path, Segment, Severity, Value,
    form::{self, Control, View},
    platforms, rules,
};

use crate::harness::{checkout, drawn, open, paths, starters};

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
fn safe_fixes_settle_and_add_no_error() {
    let errors = |design: &Design| {
        let errors = design.diagnostics().iter().filter(|one| one.severity == Severity::Error);
        errors.count()
    };
    let catalog = Catalog::bundled();
    let examples = rules::all().filter_map(|rule| rule.failing_program(&catalog).ok());
    let (mut random, mut fixed_any) = (Rng::with_seed(7), 0);
    for text in examples {
        let Ok(example) = Design::open(&text, &catalog) else { continue };
        let edited = [(); 4].map(|()| example.apply(&random_edits(&example, &mut random)).ok());
        for design in edited.into_iter().flatten().chain([example]) {
            let fixed = design.fix_all();
            assert_eq!(fixed.fix_all().text(), fixed.text(), "from:\n{}", design.text());
            assert!(
                errors(&fixed) <= errors(&design),
                "from:\n{}\nto:\n{}",
                design.text(),
                fixed.text()
            );
            fixed_any += usize::from(fixed.text() != design.text());
        }
    }
    assert!(fixed_any > 30, "only {fixed_any} designs had a safe fix");
}

#[test]
fn a_provider_is_missing_until_both_its_bundle_and_its_code_are_there() {
    let bundle =
        std::fs::read_to_string(checkout().join("crates/platforms/cpln/catalog/cpln/bundle.json"))
            .unwrap();
    let mut catalog = Catalog::default();
    catalog.add_shapes(&bundle).unwrap();
    let text =
        rules::by_code("cpln/scale-order").unwrap().failing_program(&Catalog::bundled()).unwrap();
    let waiting = Design::open(&text, &catalog).unwrap();
    assert_eq!(waiting.missing_providers(), ["cpln"]);
    platforms::cpln::link_guides(&mut catalog);
    platforms::cpln::link_rules(&mut catalog);
    let linked = waiting.with_catalog(&catalog);
    assert!(linked.missing_providers().is_empty());
    assert_eq!(linked.diagnostics(), open(&text).diagnostics());
    let policy = "{version: 1, rules: {k8s/selector-overlap: error}}";
    assert!(linked.with_policy(Some(policy)).missing_providers().contains(&"kubernetes".into()));
}

#[test]
fn a_page_that_takes_over_cards_and_rows_equals_a_fresh_one() {
    let (mut taken_over, mut with_rows) = (0, 0);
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
                with_rows += usize::from(
                    drawn(&next.body).iter().any(|node| matches!(node.control, Control::Row(_))),
                );
                (design, last) = (edited, next);
            }
        }
    }
    assert!(taken_over > 20, "only {taken_over} pages had cards");
    assert!(with_rows > 20, "only {with_rows} pages had rows");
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
