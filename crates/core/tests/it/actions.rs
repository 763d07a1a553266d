//! Adding, copying, renaming and deleting whole declarations.

use stackform_core::{Catalog, Design, Severity, actions};

use crate::harness::{findings, open, path};

const SHOP: &str = "\
name: shop
runtime: yaml

resources:
  shop: # the only one
    type: cpln:Gvc
    properties:
      name: shop
      locations: [aws-eu-central-1]

outputs:
  link: $${shop.name} is ${shop.name}, at ${shop.selfLink}
  byName: {\"${shop.name}\": 1}
";

#[test]
fn renaming_follows_references_and_leaves_escaped_text() {
    let design = open(SHOP);
    let edits =
        actions::rename(design.program(), design.program().named("shop").unwrap(), "store", true)
            .unwrap();
    let renamed = design.apply(&edits).unwrap();
    for expected in [
        "  store: # the only one",
        "$${shop.name} is ${store.name}, at ${store.selfLink}",
        "\"${store.name}\": 1",
        "aliases:\n        - name: shop",
    ] {
        assert!(renamed.text().contains(expected), "{expected}:\n{}", renamed.text());
    }
    assert_eq!(findings(&renamed), [""; 0]);
}

#[test]
fn a_name_that_is_taken_or_empty_is_refused() {
    let design = open(&format!("variables: {{region: west}}\n{SHOP}"));
    for name in ["region", "pulumi", " ", "${x}"] {
        assert!(
            actions::rename(design.program(), design.program().named("shop").unwrap(), name, false)
                .is_err(),
            "{name}"
        );
    }
}

#[test]
fn a_copy_has_a_name_of_its_own_in_the_cloud() {
    let design = open(SHOP);
    let (copy, edits) =
        actions::duplicate(design.program(), design.program().named("shop").unwrap());
    let copied = design.apply(&edits).unwrap();
    assert_eq!(
        copied.document().root().at(&copy.key("properties").key("name")),
        Some(&"shop-copy".into())
    );
}

#[test]
fn a_new_resource_joins_the_only_parent_that_it_can() {
    let design = open(SHOP);
    let (_, edits) =
        actions::add(design.program(), &design.catalog().resource("cpln:Workload").unwrap(), "api");
    let added = design.apply(&edits).unwrap();
    assert_eq!(
        added.document().root().at(&path("resources.api.properties.gvc")),
        Some(&"${shop.name}".into())
    );
}

#[test]
fn whatever_is_added_has_no_fault_but_values_still_to_fill_in() {
    let blank = open(Design::BLANK);
    for kind in Catalog::bundled().kinds().filter(|kind| kind.overlay.group.is_some()) {
        let added = blank.apply(&actions::add(blank.program(), kind, "fresh").1).unwrap();
        let errors = added.diagnostics().iter().filter(|one| one.severity == Severity::Error);
        let loud: Vec<_> = errors
            .filter(|one| added.document().root().at(&one.path).is_some())
            .map(|one| (one.code, one.path.to_string()))
            .collect();
        assert_eq!(loud, [], "{}", kind.short);
    }
}

#[test]
fn a_plain_secret_moves_to_config_above_the_resources() {
    let design = open(
        "name: shop\n\nresources:\n  db:\n    type: cpln:Secret\n    properties:\n      name: db-password\n      opaque: {payload: hunter2}\n",
    );
    let moved = design.apply(&design.diagnostics()[0].fixes[0].edits).unwrap();
    assert!(
        moved.text().starts_with(
            "name: shop\n\nconfig:\n  dbPayload:\n    type: string\n    secret: true\n"
        ),
        "{}",
        moved.text()
    );
    assert!(!moved.text().contains("hunter2") && moved.diagnostics().is_empty());
}
