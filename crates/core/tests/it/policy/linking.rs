//! A page fetches the checker and the policy reader apart, and may have either, both or neither.

use stackform_core::{Catalog, Design, POLICY_READER, catalog::Linked, platforms, program::Scope};

use super::{API, WORKLOAD, breaches, policy};
use crate::harness::path;

fn unlinked() -> Catalog {
    let mut catalog = Catalog::from(&Linked::of_platforms(platforms::ALL));
    catalog.add_schema(stackform_cpln::BUNDLES[0].json).unwrap();
    catalog
}

fn judged(catalog: &Catalog) -> Design {
    Design::open(WORKLOAD, catalog).unwrap().with_policy(Some(&policy("path: gvc, equals: team-b")))
}

fn locks(design: &Design, field: &str) -> bool {
    Scope::new(design.program()).field(&path(&format!("{API}.{field}"))).policy().is_locked()
}

#[test]
fn a_policy_locks_everything_until_the_checker_and_the_reader_are_both_linked() {
    for (has_checker, has_reader) in [(false, false), (true, false), (false, true)] {
        let mut catalog = unlinked();
        if has_checker {
            catalog.link_checker(&stackform_check::CHECKER);
        }
        if has_reader {
            catalog.link_policy_reader(&POLICY_READER);
        }
        assert_eq!(catalog.reads_policies(), has_reader);
        let design = judged(&catalog);
        assert_eq!(breaches(&design), ["unreadable "]);
        assert!(locks(&design, "name") && locks(&design, "containers[0].image"));

        catalog.link_checker(&stackform_check::CHECKER);
        catalog.link_policy_reader(&POLICY_READER);
        let design = design.with_catalog(&catalog);
        assert_eq!(breaches(&design), ["value gvc"]);
        assert!(locks(&design, "gvc") && !locks(&design, "name"));
    }
}

#[test]
fn a_reader_that_lacks_a_platforms_equivalents_reads_nothing() {
    let mut catalog = Catalog::bundled();
    catalog.link_policy_reader(&stackform_policy::READER);
    assert_eq!(breaches(&judged(&catalog)), ["unreadable "]);
}

#[test]
fn linking_the_reader_makes_another_catalog() {
    let before = unlinked();
    let mut after = before.clone();
    after.link_policy_reader(&POLICY_READER);
    assert!(!after.is_same(&before));
}
