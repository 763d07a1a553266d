//! Completion, in text that mostly does not parse. `‸` is the caret.

use stackform_core::{Catalog, Design, assist};

const LAST_GOOD: &str = "name: shop
runtime: yaml
config:
  tag: {type: string}
variables:
  sizes: {small: 1, large: 4}
resources:
  shop:
    type: cpln:Gvc
  api:
    type: cpln:Workload
";

fn completions(addition: &str) -> (String, usize, Option<assist::Completions>) {
    let design = Design::open(LAST_GOOD, &Catalog::bundled()).unwrap();
    let marked = format!("{LAST_GOOD}{addition}");
    let (text, offset) = (marked.replace('‸', ""), marked.find('‸').unwrap());
    let found = assist::complete(&design, &text, offset);
    (text, offset, found)
}

fn offered(addition: &str) -> Vec<String> {
    let options = completions(addition).2.map(|found| found.options).unwrap_or_default();
    options.into_iter().map(|option| option.label).collect()
}

fn offers(addition: &str, label: &str) -> bool {
    offered(addition).iter().any(|offered| offered == label)
}

/// The addition once an option has been accepted.
fn accepted(addition: &str, label: &str) -> String {
    let (mut text, offset, found) = completions(addition);
    let found = found.unwrap();
    let option = found.options.iter().find(|option| option.label == label).unwrap();
    text.replace_range(found.from..offset, &option.insert);
    text.split_off(LAST_GOOD.len())
}

#[test]
fn a_property_is_completed_with_what_must_follow_it() {
    assert_eq!(accepted("    prop‸", "properties"), "    properties:\n      ");
    assert_eq!(accepted("    properties:\n      gv‸", "gvc"), "    properties:\n      gvc: ");
    assert_eq!(
        accepted("    properties:\n      con‸", "containers"),
        "    properties:\n      containers:\n        - "
    );
    assert_eq!(accepted("    properties:\n      gv‸: a", "gvc"), "    properties:\n      gvc: a");
}

#[test]
fn keys_already_written_above_or_below_are_left_out() {
    let text = "    properties:\n      containers:\n      - cpu: 1\n      - name: a\n        ‸\n        image: b\n";
    assert!(offers(text, "cpu"));
    assert!(!offers(text, "name") && !offers(text, "image"));
}

#[test]
fn a_list_without_its_dash_is_given_one() {
    let start = "    properties:\n      containers:\n        ";
    assert_eq!(accepted(&format!("{start}im‸"), "image"), format!("{start}- image: "));
}

#[test]
fn a_resource_that_never_parsed_is_known_by_its_type_line() {
    let text = "  db:\n    properties:\n      name: x\n      ‸\n    type: 'cpln:Secret' # kind\n";
    assert!(offers(text, "opaque") && !offers(text, "containers"));
}

#[test]
fn choices_come_from_the_catalog() {
    assert!(offers("    properties:\n      type: ‸", "serverless"));
    assert_eq!(offered("    options:\n      protect: ‸"), ["true", "false"]);
    assert_eq!(
        accepted("    properties:\n      type: \"cr‸\"", "cron"),
        "    properties:\n      type: \"cron\""
    );
}

#[test]
fn flow_style_is_followed_into_its_brackets() {
    let start =
        "    properties:\n      containers: [{name: 'a, {b'}, {image: x, ports: [{number: 80, ";
    assert_eq!(offered(&format!("{start}‸")), ["protocol"]);
    assert_eq!(
        accepted(&format!("{start}protocol: ht‸}}]}}]"), "http2"),
        format!("{start}protocol: http2}}]}}]")
    );
}

#[test]
fn types_and_functions_are_kept_apart() {
    assert_eq!(
        accepted("  x:\n    type: cpln:Id‸", "cpln:Identity"),
        "  x:\n    type: cpln:Identity"
    );
    let lookup = "variables:\n  x:\n    fn::invoke:\n      function: ‸";
    assert!(offers(lookup, "cpln:getGvc") && !offers(lookup, "cpln:Gvc"));
}

#[test]
fn a_lookup_offers_its_arguments() {
    assert!(offers(
        "variables:\n  x:\n    fn::invoke:\n      function: cpln:getGvc\n      arguments:\n        ‸",
        "name"
    ));
}

#[test]
fn references_go_from_names_to_outputs() {
    assert_eq!(offered("outputs:\n  a: x-${‸"), ["tag", "sizes", "shop", "api", "pulumi"]);
    assert_eq!(
        accepted("outputs:\n  a: ${shop.self‸", "selfLink"),
        "outputs:\n  a: ${shop.selfLink}"
    );
    assert_eq!(accepted("outputs:\n  a: ${t‸}", "tag"), "outputs:\n  a: ${tag}");
    assert_eq!(offered("outputs:\n  a: ${sizes.‸"), ["large", "small"]);
    assert!(offers("outputs:\n  a: ${pulumi.‸", "stack"));
}

#[test]
fn a_field_offers_the_resources_meant_for_it() {
    assert_eq!(offered("    properties:\n      gvc: ‸"), ["${shop.name}"]);
    assert_eq!(
        accepted("    options:\n      dependsOn: [‸", "${shop}"),
        "    options:\n      dependsOn: [\"${shop}\""
    );
}

#[test]
fn comments_block_text_and_escaped_dollars_get_nothing() {
    let block_text = "    properties:\n      description: |\n        type: ‸";
    for text in ["    # prop‸", "    options: # ‸", block_text, "outputs:\n  a: $${‸"] {
        assert_eq!(offered(text), [""; 0], "{text}");
    }
}

#[test]
fn every_offset_of_awkward_text_gives_a_range_that_can_be_replaced() {
    let design = Design::open(LAST_GOOD, &Catalog::bundled()).unwrap();
    let text = "\u{feff}résources:\r\n- - é: [{\"🙂\": ${é.}, ]]},\r\n\t'x\r\nresources:\r\n  é:\r\n    type: é\r\n";
    let mut answered = 0;
    for offset in 0..=text.len() + 1 {
        if let Some(found) = assist::complete(&design, text, offset) {
            assert!(text.get(found.from..offset).is_some(), "{offset}");
            answered += 1;
        }
    }
    assert!(answered > 10);
}
