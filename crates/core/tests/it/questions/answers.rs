//! Reading and writing answers, and whose fault a problem is.

use stackform_core::{
    Project,
    form::{Control, InputKind, View},
    starters::{Answer, RejectionKind},
};

use super::*;

fn change(answers: &[(&str, &str)]) -> Vec<String> {
    let shop = shop();
    changed_lines(shop.project(), &answered(&shop, shop.project(), answers))
}

#[test]
fn version_1_reads_as_it_always_has() {
    let shop = shop();
    let read = shop.answers(shop.project(), None).into_iter();
    let read: Vec<_> = read.map(|one| (one.question.id.as_str(), one.answer)).collect();
    let expected = [
        ("schedule", "0 3 * * *"),
        ("image", "shop:1"),
        ("size", "small"),
        ("nightly", "true"),
        ("least", "1"),
        ("most", "5"),
        ("about", "The shop"),
        ("locations", "[aws-eu-central-1]"),
        ("level", "info"),
    ];
    assert_eq!(read, expected.map(|(id, text)| (id, given(text))));
    assert_eq!(shop.file().group.as_deref(), Some("Team A"));
    assert_eq!(shop.check(), []);
}

#[test]
fn an_answer_has_the_type_of_its_field() {
    assert_eq!(change(&[("least", "3")]), ["-minScale: 1", "+minScale: 3"]);
    assert_eq!(change(&[("about", "3")]), ["-description: The shop", "+description: \"3\""]);
    assert_eq!(change(&[("about", "${shop.name}")])[1], "+description: $${shop.name}");
    assert_eq!(change(&[("about", "")]), ["-description: The shop"]);
    let list = change(&[("locations", "aws-eu-central-1, aws-us-east-2")]);
    assert_eq!(list[1], "+locations: [aws-eu-central-1, aws-us-east-2]");
}

#[test]
fn what_cannot_be_written_is_rejected_without_being_repeated() {
    let shop = shop();
    for (stack, answers, kind, words) in [
        (None, &[("imgae", "hunter2")][..], RejectionKind::UnknownQuestion, "mean \"image\""),
        (None, &[("size", "lrage")], RejectionKind::UnknownChoice, "mean \"large\""),
        (None, &[("nightly", "hunter2")], RejectionKind::UnknownChoice, "true or false"),
        (None, &[("least", "hunter2")], RejectionKind::Unreadable, "Fewest copies: Enter a whole"),
        (None, &[("locations", "[{fn::readFile: hunter2}]")], RejectionKind::Unreadable, "data"),
        (
            None,
            &[("schedule", "hunter2"), ("nightly", "false")],
            RejectionKind::NotAsked,
            "nightly is true",
        ),
        (Some("prod"), &[("image", "hunter2")], RejectionKind::Unwritable, "from config"),
        (Some("prod"), &[("nightly", "false")], RejectionKind::Unwritable, "same resources"),
        (Some("prd"), &[], RejectionKind::UnknownStack, "mean \"prod\""),
    ] {
        let rejection = shop.answer(shop.project(), stack, answers).unwrap_err();
        assert_eq!(rejection.kind, kind, "{rejection}");
        assert!(
            rejection.message.contains(words) && !rejection.message.contains("hunter2"),
            "{rejection}"
        );
    }
}

#[test]
fn hand_edits_read_as_custom_and_are_kept() {
    let shop = shop();
    let mut edited = by_hand(shop.project(), "cpu: 250m", "cpu: 300m");
    edited = by_hand(&edited, "shop:1 # pinned", "shop:2");
    edited = by_hand(&edited, "The shop", "${shop.name}");
    assert_eq!(answer_in(&shop, &edited, None, "size"), Answer::Custom(None));
    assert_eq!(answer_in(&shop, &edited, None, "image"), Answer::Mixed);
    assert_eq!(
        answer_in(&shop, &edited, None, "about"),
        Answer::Custom(Some("${shop.name}".into()))
    );
    let after = answered(&shop, &edited, &[("least", "2")]);
    assert_eq!(changed_lines(&edited, &after), ["-minScale: 1", "+minScale: 2"]);
    let text = answered(&shop, &edited, &[("about", "${a")]);
    assert_eq!(answer_in(&shop, &text, None, "about"), given("${a"));

    let renamed = by_hand(shop.project(), "  web:", "  site:");
    assert_eq!(answer_in(&shop, &renamed, None, "least"), Answer::Missing);
    let rejection = shop.answer(&renamed, None, &[("least", "2")]).unwrap_err();
    assert!(rejection.message.contains("no longer has resources.web."), "{rejection}");
}

#[test]
fn a_named_item_is_found_after_another_is_put_before_it() {
    let shop = shop();
    let main = "        - name: main\n          image: shop:1 # pinned";
    let edited = by_hand(
        shop.project(),
        main,
        &format!("        - name: proxy\n          image: proxy:1\n{main}"),
    );
    let after = answered(&shop, &edited, &[("image", "shop:2")]);
    assert_eq!(after.design().text(), edited.design().text().replace("shop:1", "shop:2"));
}

#[test]
fn an_item_that_takes_the_place_of_a_deleted_one_is_left_alone() {
    let main = "          - name: main\n            image: shop:1 # pinned";
    let two = format!("          - {{name: proxy, image: proxy:1}}\n{main}");
    let starter = opened(&replaced(SHOP, main, &two), None).unwrap();
    let renamed = by_hand(starter.project(), "name: proxy", "name: envoy");
    assert!(!answered(&starter, &renamed, &[("image", "a:2")]).design().text().contains("proxy:1"));
    let deleted = by_hand(starter.project(), "        - {name: proxy, image: proxy:1}\n", "");
    assert_eq!(answer_in(&starter, &deleted, None, "size"), Answer::Missing);
    assert!(
        answered(&starter, &deleted, &[("image", "a:2")])
            .design()
            .text()
            .contains("shop:1 # pinned")
    );
}

#[test]
fn a_choice_takes_back_what_another_wrote_but_not_a_hand_edit() {
    let shop = shop();
    let large = answered(&shop, shop.project(), &[("size", "large")]);
    let small = answered(&shop, &large, &[("size", "small")]);
    assert_eq!(
        changed_lines(shop.project(), &small).iter().filter(|it| it.contains("memory")).count(),
        0
    );
    let edited = answered(&shop, &by_hand(&large, "1Gi", "768Mi"), &[("size", "small")]);
    assert!(edited.design().text().contains("memory: 768Mi"));
    assert_eq!(answer_in(&shop, &edited, None, "size"), given("small"));
}

#[test]
fn a_switch_takes_along_what_refers_to_its_resources_and_brings_it_all_back() {
    let shop = shop();
    let off = answered(&shop, shop.project(), &[("nightly", "false")]);
    let text = off.design().text();
    assert!(
        ["nightly", "outputs", "dependsOn", "report", "sleeps"]
            .iter()
            .all(|gone| !text.contains(gone)),
        "{text}"
    );
    assert!(text.contains("LEVEL: info") && shop.findings(&off, shop.project()).is_empty());
    let on = answered(&shop, &off, &[("nightly", "true")]);
    assert_eq!(on.design().text(), shop.project().design().text());

    // The schedule comes first in the file, and the image was answered while the job was gone.
    let off = answered(&shop, &off, &[("image", "shop:2")]);
    let on = answered(&shop, &off, &[("schedule", "0 4 * * *"), ("nightly", "true")]);
    let expected =
        shop.project().design().text().replace("shop:1", "shop:2").replace("0 3 *", "0 4 *");
    assert_eq!(on.design().text(), expected);
}

#[test]
fn a_resource_comes_back_with_the_line_ends_of_its_file() {
    let shop = shop();
    let with_crlf = |project: &Project| project.design().text().replace('\n', "\r\n");
    let off = answered(&shop, shop.project(), &[("nightly", "false")]);
    let off = off.with_design(&off.design().with_text(&with_crlf(&off)).unwrap());
    assert_eq!(
        answered(&shop, &off, &[("nightly", "true")]).design().text(),
        with_crlf(shop.project())
    );
}

#[test]
fn a_reference_added_by_hand_stays_as_an_error_of_the_switch() {
    let shop = shop();
    let edited = by_hand(shop.project(), "The shop", "${nightly.name}");
    let off = answered(&shop, &edited, &[("nightly", "false")]);
    let findings = shop.findings(&off, &edited);
    assert!(off.design().text().contains("description: ${nightly.name}"));
    assert!(
        findings[0].message.starts_with("Run a nightly job (off): "),
        "{}",
        findings[0].message
    );
}

#[test]
fn an_answer_from_config_is_the_default_or_one_stacks() {
    let shop = shop();
    assert_eq!(change(&[("most", "8")])[1], "+most: {type: integer, default: 8}");
    let after = shop.answer(shop.project(), Some("prod"), &[("most", "30")]).unwrap();
    assert_eq!(after.design().text(), shop.project().design().text());
    assert_eq!(after.stack("prod").unwrap().text(), "config:\n  shop:most: 30 # for the sales\n");
    assert_eq!(answer_in(&shop, &after, Some("prod"), "most"), given("30"));
    assert_eq!(answer_in(&shop, &after, Some("dev"), "most"), given("5"));
    let varying = shop.answers(&after, None).into_iter().filter(|one| one.can_vary);
    let varying: Vec<_> = varying.map(|one| (one.question.id.as_str(), one.own_in)).collect();
    assert_eq!(varying, [("most", vec!["prod".to_owned()])]);
}

#[test]
fn a_problem_is_at_the_question_that_caused_it() {
    let shop = shop();
    let blamed = |before: &Project, stack, answers: &[(&str, &str)]| {
        let after = shop.answer(before, stack, answers).unwrap();
        let findings = shop.findings(&after, before);
        assert!(!findings.is_empty());
        (
            findings[0].question.map(|it| it.id.clone()).unwrap_or_default(),
            findings[0].message.clone(),
        )
    };
    // One rule compares these two, and reports at one of them.
    assert_eq!(
        blamed(shop.project(), None, &[("about", "x"), ("least", "9"), ("size", "large")]).0,
        "least"
    );
    let three = answered(&shop, shop.project(), &[("least", "3")]);
    assert_eq!(blamed(&three, None, &[("most", "2"), ("about", "x")]).0, "most");
    let (id, message) = blamed(&three, Some("prod"), &[("most", "2")]);
    assert!(id == "most" && message.starts_with("Most copies"), "{message}");

    let broken = by_hand(shop.project(), "type: standard", "type: standrad");
    assert_eq!(blamed(&broken, None, &[("about", "x")]).0, "");
}

#[test]
fn a_question_has_the_control_of_its_field() {
    let shop = shop();
    let control = |id| {
        shop.control(shop.project(), shop.project(), shop.question(id).unwrap(), &View::default())
    };
    let node = control("least").unwrap();
    assert!(matches!(&node.control, Control::Input(input) if input.kind == InputKind::Integer));
    assert_eq!(&*node.label, "Fewest copies");
    assert_eq!(control("nightly"), None);
}
