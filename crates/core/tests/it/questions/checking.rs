//! What `check` says of a starter.

use stackform_core::{
    Value,
    starters::{BUNDLED, is_starter},
};

use super::*;

/// The one fault of the fixture once a text is replaced, which must be on that text's line.
#[track_caller]
fn assert_fault(old: &str, new: &str, code: &str, words: &str) {
    let faults =
        opened(&replaced(SHOP, old, new), None).map_or_else(|faults| faults, |it| it.check());
    let line = SHOP.lines().position(|line| line.contains(old)).unwrap() + 1;
    let [fault] = &faults[..] else { panic!("{new}: {faults:#?}") };
    assert!(
        fault.position.line == line
            && fault.code.starts_with(code)
            && fault.message.contains(words),
        "line {line}: {fault:#?}"
    );
}

#[test]
fn a_mistake_in_the_file_has_its_line_and_cause() {
    for (old, new, words) in [
        ("version: 1", "version: 2", "version 1"),
        ("version: 1", "version: '1'", "no quotes"),
        ("resources.web.properties.description", "a[0].b", "needs quotes"),
        ("group: Team", "gruop: Team", "mean \"group\""),
        ("title: Shop", "title: 12", "in quotes"),
        ("{id: about", "{id: most", "Another question"),
        ("{id: about", "{id: a=b", "starts with a letter"),
        ("{nightly: true}", "{nighlty: true}", "mean \"nightly\""),
        ("{nightly: true}", "{schedule: x}", "depends on itself"),
        ("[small, large]", "[small, huge]", "small or large, and never \"huge\""),
        ("[info, debug]", "[info, info]", "Another choice"),
        ("includes: [nightly]", "includes: nightly", "must be a list"),
        ("includes: [nightly]", "includes: [nightly], path: name", "is a switch"),
        ("resources.web.properties.description", "\"a[\"", "path cannot be read"),
        ("[info, debug]", &format!("[{}]", "a, ".repeat(51)), "50 items"),
    ] {
        assert_fault(old, new, Fault::UNREADABLE, words);
    }
    let two = replaced(&replaced(SHOP, "group:", "gruop:"), "help: From", "hlep: From");
    assert_eq!(opened(&two, None).unwrap_err().len(), 2);
    let huge = format!("{SHOP}#{}", "x".repeat(1 << 20));
    assert!(opened(&huge, None).unwrap_err()[0].message.contains("1 MiB"));
}

#[test]
fn a_path_must_be_in_the_design_and_its_schema() {
    for (path, words) in [
        ("resources.web.properties.descripton", "mean \"description\""),
        ("resources.wbe.properties.description", "mean \"web\""),
        ("resources.web.propertise.description", "mean \"properties\""),
        ("resource.web.properties.description", "mean \"resources\""),
        ("resources.web.properties.containers.image", "is a list"),
        ("resources.web.properties.containers[1].image", "has 1 item"),
        ("resources.web.properties.name[0]", "not a list"),
        ("resources.web.properties.gvc.name", "is a reference"),
        ("resources.web", "\"includes\""),
    ] {
        assert_fault(
            "resources.web.properties.description",
            &format!("\"{path}\""),
            Fault::PATH,
            words,
        );
    }
    assert_fault(
        "containers[0].memory: 1Gi",
        "containers[0].memroy: 1Gi",
        Fault::PATH,
        "\"memory\"",
    );
    assert_fault("includes: [nightly]", "includes: [nigthly]", Fault::PATH, "\"nightly\"");
    for path in [
        "name",
        "config.most",
        "resources.web.options.protect",
        "resources.web.properties.tags.team",
    ] {
        opened(&replaced(SHOP, "resources.web.properties.description", path), None).unwrap();
    }
}

#[test]
fn each_choice_and_switch_is_tried() {
    let faults = |old, new| opened(&replaced(SHOP, old, new), None).unwrap().check();
    let tiny = faults("memory: 1Gi", "memory: 1Mi");
    assert!(
        !tiny.is_empty() && tiny.iter().all(|one| one.message.starts_with("Size (Large): ")),
        "{tiny:#?}"
    );
    assert_eq!(tiny[0].path.to_string(), "questions[2].choices[1]");
    let needed = faults("includes: [nightly]", "includes: [nightly, shop]");
    assert!(needed.iter().any(|one| one.path.to_string() == "questions[3]"), "{needed:#?}");
    let twin = faults("- value: large", "- {value: tiny, set: {}}\n      - value: large");
    assert!(
        matches!(&twin[..], [one] if one.message.contains("same design as \"small\"")),
        "{twin:#?}"
    );
}

#[test]
fn a_policy_gives_its_values_and_judges_each_choice() {
    let policy = "version: 1\nfields:\n- {type: cpln:Workload, path: tags.team, equals: a}\n\
        - {type: cpln:Workload, path: 'containers[*].cpu', max: 500m}";
    let shop = opened(SHOP, Some(policy)).unwrap();
    let off = answered(&shop, shop.project(), &[("nightly", "false")]);
    let on = answered(&shop, &off, &[("nightly", "true")]);
    assert_eq!(on.design().text().matches("team: a").count(), 2);
    let faults = shop.check();
    assert!(
        matches!(&faults[..], [one] if one.code.starts_with("policy/") && one.message.starts_with("Size (Large)")),
        "{faults:#?}"
    );
}

#[test]
fn each_bundled_starter_passes_and_agrees_with_the_index() {
    let index: Value = include_str!("../../../../../catalog/starters/index.json").parse().unwrap();
    let index = index.as_list().unwrap();
    assert_eq!(index.len(), BUNDLED.len());
    for (entry, bundled) in index.iter().zip(BUNDLED) {
        let (file, text) = (StarterFile::read(bundled.file).unwrap(), |key| {
            entry.get(key).and_then(Value::as_str)
        });
        assert!(is_starter(bundled.file, None) && !is_starter(bundled.design, None));
        assert_eq!(
            [text("id"), text("title"), text("description")],
            [Some(bundled.name), Some(&*file.title), file.description.as_deref()]
        );
        assert_eq!(file.design, DesignSource::File(format!("../{}", text("file").unwrap())));
        let stacks = entry.get("companions").and_then(|all| all.get("stacks")).cloned();
        assert_eq!(stacks.unwrap_or(Value::empty_map()), Value::map(file.stacks.clone()));
        let starter = Starter::open(file, bundled.design, &open(Design::BLANK)).unwrap();
        assert_eq!(starter.check(), [], "{}", bundled.name);
        for reading in starter.answers(starter.project(), None) {
            assert!(
                reading.is_asked() && matches!(reading.answer, Answer::Given(_) | Answer::Unset),
                "{reading:?}"
            );
        }
    }
}
