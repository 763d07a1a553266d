//! What holds for any answers.

use fastrand::Rng;

use super::*;

const PIECES: [&str; 14] =
    ["a", "1", "true", "null", "${", "}", "$$", ": ", " #", "'", "\"", "é", "\\", "\n"];

/// An answer to each question, with the keys of the lines that it may change.
fn draw(random: &mut Rng) -> Vec<(&'static str, String, &'static [&'static str])> {
    let mut pick = |options: &[&str]| options[random.usize(..options.len())].to_owned();
    let about = format!("{}{}{}z", pick(&PIECES[..7]), pick(&PIECES), pick(&PIECES));
    let mut answers: Vec<(_, _, &[&str])> = vec![
        ("size", pick(&["small", "large"]), &["cpu", "memory"]),
        ("level", pick(&["info", "debug"]), &["LEVEL"]),
        ("image", pick(&["shop:1", "a/b:2", "1.10", "${x}"]), &["image"]),
        ("schedule", pick(&["*/5 * * * *", "0 4 * * 1"]), &["- schedule"]),
        (
            "locations",
            pick(&["[aws-us-east-2]", "[aws-eu-central-1, gcp-us-east1]"]),
            &["locations"],
        ),
        ("least", pick(&["0", "1", "7"]), &["minScale"]),
        ("most", pick(&["2", "5", "40"]), &["most"]),
        ("about", about, &["description"]),
    ];
    random.shuffle(&mut answers);
    answers
}

#[test]
fn any_answers_read_back_as_given() {
    let (shop, mut random) = (shop(), Rng::with_seed(1));
    let mut project = shop.project().clone();
    for _ in 0..30 {
        let (drawn, has_job) = (draw(&mut random), random.bool());
        let mut answers: Vec<_> = drawn.iter().map(|(id, text, _)| (*id, text.as_str())).collect();
        answers.retain(|(id, _)| has_job || *id != "schedule");
        answers.push(("nightly", if has_job { "true" } else { "false" }));
        let text = answered(&shop, &project, &answers).design().text().to_owned();
        project = Project::new(&open(&text), []);
        for (id, answer) in answers {
            assert_eq!(answer_in(&shop, &project, None, id), given(answer), "{id} in\n{text}");
        }
    }
}

#[test]
fn one_answer_changes_only_its_lines_of_a_hand_edited_design() {
    let (shop, mut random) = (shop(), Rng::with_seed(2));
    let mut changes = 0;
    for _ in 0..12 {
        let mut edited = String::new();
        for line in shop.project().design().text().lines() {
            let margin = &line[..line.len() - line.trim_start().len()];
            edited += &match random.usize(..8) {
                0 => format!("{margin}# by hand\n{line}\n"),
                1 if !line.is_empty() => format!("{line}   # why\n"),
                2 => format!("\n{line}\n"),
                3 => format!("{}\n", line.replace("shop:1", "'shop:1'").replace("web:", "web :")),
                _ => format!("{line}\n"),
            };
        }
        let before = Project::new(&open(&format!("{edited}variables:\n  mine: [a,   b]\n")), []);
        for (id, text, keys) in draw(&mut random).iter().filter(|(_, text, _)| !text.contains('\n'))
        {
            let after = answered(&shop, &before, &[(id, text)]);
            let (old, new) = (before.design().text(), after.design().text());
            assert_eq!(old.lines().count(), new.lines().count(), "{id}={text}\n{new}");
            for (old, new) in old.lines().zip(new.lines()).filter(|(old, new)| old != new) {
                assert!(
                    keys.iter().any(|key| old.trim_start().starts_with(key)),
                    "{id}: {old} to {new}"
                );
                assert!(
                    old.split_once(" # ").is_none_or(|(_, comment)| new.ends_with(comment)),
                    "{new}"
                );
                changes += 1;
            }
        }
    }
    assert!(changes > 50, "{changes}");
}
