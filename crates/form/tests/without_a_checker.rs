//! This crate cannot link the rules or the policy, so these forms are drawn and edited without them.

#![allow(clippy::panic, clippy::unwrap_used)]

use std::sync::Arc;

use stackform_form::{Control, Node, Typed, View, page, typed};
use stackform_model::{Catalog, Design};
use stackform_yaml::{Edit, Path};

const SCHEMA: &str = r#"{
  "name": "shop",
  "resources": {"shop:index:Service": {
    "inputProperties": {"image": {"type": "string"}, "replicas": {"type": "integer"}},
    "requiredInputs": ["image"]
  }}
}"#;

const DESIGN: &str = "\
name: shop
runtime: yaml
resources:
  web:
    type: shop:Service
    properties:
      image: nginx # pinned later
";

fn catalog() -> Catalog {
    let mut catalog = Catalog::default();
    catalog.add_shapes(SCHEMA).unwrap();
    catalog
}

fn field(design: &Design, name: &str) -> Arc<Node> {
    let subject = Path::root().key("resources").key("web");
    let path = subject.key("properties").key(name);
    let mut pending = vec![page(design, design, &subject, &View::default()).body];
    while let Some(node) = pending.pop() {
        if node.path == path {
            return node;
        }
        pending.extend(node.children.iter().cloned());
    }
    panic!("{name} is not drawn");
}

#[test]
fn a_form_is_drawn_and_edited() {
    let design = Design::open(DESIGN, &catalog()).unwrap();
    assert!(field(&design, "image").required);

    let replicas = field(&design, "replicas");
    let Control::Input(input) = &replicas.control else { panic!("{:?}", replicas.control) };
    let Typed::Value(value) = typed(input, "3", "") else { panic!("3 is a whole number") };
    let edited = design.apply_guided(&[Edit::set(&replicas.path, value)]).unwrap();

    assert_eq!(edited.text(), format!("{DESIGN}      replicas: 3\n"));
    assert!(field(&edited, "replicas").is_set);
}

#[test]
fn a_policy_that_nothing_has_read_locks_every_field_and_is_breached() {
    let design = Design::open(DESIGN, &catalog()).unwrap();
    assert!(!field(&design, "image").is_locked);

    let governed = design.with_policy(Some("version: 1\n"));
    assert!(field(&governed, "image").is_locked);
    assert_eq!(governed.breaches().count(), 1);
}

#[test]
fn a_syntax_error_quotes_nothing_that_no_scanner_has_seen() {
    let refusal = Design::open("name: shop\nhunter2: 1\nhunter2: 2\n", &catalog()).unwrap_err();
    assert_eq!(refusal.line, 3);
    assert!(!refusal.message.contains("hunter2"), "{refusal}");
}
