//! What holds for every edit of every document. `SEEDS=100000` searches further.

use std::sync::Arc;

use fastrand::Rng;
use stackform_yaml::{Document, Edit, Path, Salvaged, Value};

use crate::{
    generate,
    model::{Model, paths, segments},
};

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(1500, |count| count.parse().unwrap())
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<serde_json::Map<_, _>>(text.trim_start_matches('\u{FEFF}')).is_ok()
}

/// Makes a run of random edits, and checks each.
pub fn exercise(rng: &mut Rng, text: &str, steps: usize) {
    let original = Document::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let mut model = Model::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(Model::of(original.root()), model, "\n{text}");
    let mut before = original;
    for _ in 0..steps {
        let edit = generate::edit(rng, before.root());
        let story = format!("\n{edit:?}\n{before:?}\n{}", before.text());
        let after = before
            .apply(std::slice::from_ref(&edit))
            .unwrap_or_else(|error| panic!("{error}{story}"));
        let story = format!("{story}\n=== became ===\n{}", after.text());
        model.apply(&edit);
        let read = Model::read(after.text()).map_err(|error| error.to_string());
        assert!(read.as_ref() == Ok(&model), "another reader sees {read:?}{story}");
        let fresh = Document::parse(after.text()).unwrap();
        assert!(fresh == after, "differs from a fresh parse{story}");
        let mut offsets = (0..after.text().len()).step_by(97);
        assert!(
            offsets.all(|at| after.position(at) == fresh.position(at)),
            "positions differ{story}"
        );
        assert!(keeps_the_rest(&before, &after, &edit), "changed too much{story}");
        if is_json(before.text()) && after.root().as_map().is_some() {
            assert!(is_json(after.text()), "no longer JSON{story}");
        }
        before = after;
    }
}

/// The text around the edited value stays, and so does each row beside an added or removed one.
fn keeps_the_rest(before: &Document, after: &Document, edit: &Edit) -> bool {
    let (old, new) = (before.text(), after.text());
    let mut target = match edit {
        Edit::Set { path, .. } | Edit::Insert { path, .. } => path.clone(),
        _ => edit.path().parent().unwrap(),
    };
    while before.span(&target).is_none() {
        target = target.parent().unwrap();
    }
    let entry = before.entry_span(&target).unwrap();
    // Comments that trail an entry, or lead the root's first row, may count as its own.
    let head = if target.is_empty() { "" } else { &old[..entry.start] };
    let is_trivia = |line: &&str| line.trim().is_empty() || line.trim().starts_with('#');
    let trivia: usize =
        old[entry.end..].split_inclusive('\n').take_while(is_trivia).map(str::len).sum();
    let keeps_row = |row: Path| {
        let span = before.entry_span(&row).unwrap();
        let text = &old[span.start..span.end];
        // A block scalar is quoted when it would swallow its new neighbour, and `[a: b]` gains braces.
        let may_be_respelled = text.contains(['|', '>']) || is_bare_pair(before, &target);
        let keeps_comments = before.comments(&row).iter().all(|comment| new.contains(comment));
        row == *edit.path() || may_be_respelled || (new.contains(text) && keeps_comments)
    };
    let is_replaced = matches!(edit, Edit::Set { path, .. } if *path == target);
    let rows = segments(before.root().at(&target).unwrap());
    new.starts_with(head)
        && new.ends_with(&old[entry.end + trivia..])
        && (is_replaced || rows.into_iter().all(|row| keeps_row(target.child(row))))
}

fn is_bare_pair(document: &Document, path: &Path) -> bool {
    let start = document.span(path).unwrap().start;
    document.entry_span(path).unwrap().start == start
        && !path.is_empty()
        && !document.text()[start..].starts_with(['{', '['])
}

#[test]
fn another_reader_sees_the_intended_value_and_the_rest_of_the_text_stays() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let text = generate::document(&mut rng);
        exercise(&mut rng, &text, 5);
    }
}

#[test]
fn a_batch_ends_where_its_edits_would_one_by_one() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let start = Document::parse(&generate::document(&mut rng)).unwrap();
        start.position(0);
        let (mut stepwise, mut edits) = (start.clone(), Vec::new());
        for _ in 0..4 {
            edits.push(generate::edit(&mut rng, stepwise.root()));
            stepwise = stepwise.apply(&edits[edits.len() - 1..]).unwrap();
        }
        let batch = start.apply(&edits).unwrap();
        assert_eq!(Model::of(batch.root()), Model::of(stepwise.root()), "{start:?} {edits:?}");
        let (fresh, end) = (Document::parse(batch.text()).unwrap(), batch.text().len());
        assert_eq!(
            (&batch, batch.position(end)),
            (&fresh, fresh.position(end)),
            "{start:?} {edits:?}"
        );
    }
}

#[test]
fn splices_of_the_original_text_give_what_the_edits_give() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let start = Document::parse(&generate::document(&mut rng)).unwrap();
        let (mut stepwise, mut edits) = (start.clone(), Vec::new());
        for _ in 0..rng.usize(1..6) {
            edits.push(generate::edit(&mut rng, stepwise.root()));
            stepwise = stepwise.apply(&edits[edits.len() - 1..]).unwrap();
        }
        let splices = start.splices(&edits).unwrap();
        let story = format!("{start:?} {edits:?} {splices:?}");
        assert!(splices.windows(2).all(|two| two[0].span.end < two[1].span.start), "{story}");
        let mut text = start.text().to_owned();
        for splice in splices.iter().rev() {
            let range = splice.span.start..splice.span.end;
            let (old, new) = (&text[range.clone()], &splice.text);
            // A shared \n stays in the splice where a \r precedes it on one side only.
            let is_shared = |a: Option<char>, b| a == b && !matches!(a, Some('\r' | '\n'));
            assert!(!is_shared(old.chars().next(), new.chars().next()), "{story}");
            assert!(!is_shared(old.chars().last(), new.chars().last()), "{story}");
            text.replace_range(range, new);
        }
        assert_eq!(text, start.apply(&edits).unwrap().text(), "{story}");
    }
}

#[test]
fn edits_far_apart_give_a_short_splice_each() {
    let document = Document::parse("a: api:1 # é\r\nb: [x, y]\r\nc: 10\r\n").unwrap();
    let set = |path: &str, value: Value| Edit::set(&path.parse().unwrap(), value);
    let edits = [set("c", 7.into()), set("a", "api:2".into()), set("c", 100.into())];
    let splices = document.splices(&edits).unwrap();
    let found =
        Vec::from_iter(splices.iter().map(|one| (one.span.start, one.span.end, &*one.text)));
    assert_eq!(found, [(7, 8, "2"), (31, 31, "0")]);
    assert_eq!(document.splices(&[set("c", 7.into()), set("c", 10.into())]).unwrap(), []);
}

#[test]
fn printed_values_read_back() {
    for seed in seeds() {
        let value = generate::value(&mut Rng::with_seed(seed), 3);
        assert!(!value.to_flow().contains('\n') && value.to_yaml().ends_with('\n'));
        for text in [value.to_yaml(), value.to_flow()] {
            assert_eq!(text.parse().as_ref(), Ok(&value), "{text}");
            assert_eq!(Model::read(&text).unwrap(), Model::of(&value), "{text}");
        }
    }
}

#[test]
fn a_caret_on_a_value_finds_its_path() {
    for seed in seeds() {
        let document = Document::parse(&generate::document(&mut Rng::with_seed(seed))).unwrap();
        for path in paths(document.root()) {
            let span = document.span(&path).unwrap();
            if segments(document.root().at(&path).unwrap()).is_empty() && span.start < span.end {
                assert_eq!(document.path_at(span.start), path, "{}", document.text());
            }
        }
    }
}

#[test]
fn mangled_text_never_panics_and_is_never_edited_wrongly() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let mut text: Vec<char> = generate::document(&mut rng).chars().collect();
        for _ in 0..rng.usize(1..3) {
            let start = rng.usize(..=text.len());
            text.splice(
                start..text.len().min(start + rng.usize(..3)),
                generate::string(&mut rng).chars(),
            );
        }
        let Ok(document) = Document::parse(&String::from_iter(text)) else { continue };
        let offset = rng.usize(..document.text().len() + 9);
        let path = document.path_at(offset);
        let span = document.locate(&path);
        assert!(document.text().get(span.start..span.end).is_some(), "{document:?}");
        assert!(document.position(offset).line > 0 && document.comments(&path).len() < 99);
        let edit = generate::edit(&mut rng, document.root());
        if let Ok(after) = document.apply(std::slice::from_ref(&edit)) {
            let mut model = Model::of(document.root());
            model.apply(&edit);
            assert_eq!(Model::of(after.root()), model, "{document:?} {edit:?}");
            assert_eq!(Document::parse(after.text()).as_ref(), Ok(&after), "{document:?} {edit:?}");
        }
    }
}

#[test]
fn what_is_salvaged_of_mangled_text_stands_where_it_is_written() {
    let mut salvaged_texts = 0;
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let mut text: Vec<char> = generate::document(&mut rng).chars().collect();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=text.len());
            text.splice(start..start, generate::string(&mut rng).chars());
        }
        let text = String::from_iter(text);
        let Err(error) = Document::parse_first(&text) else { continue };
        let Some(Salvaged { document, gaps }) = Salvaged::read(&text, &error, |_| true) else {
            continue;
        };
        salvaged_texts += 1;
        assert!(gaps.windows(2).all(|two| two[0].span.end <= two[1].span.start), "{text}");
        for key in paths(document.root()).iter().filter_map(|path| document.key_span(path)) {
            let is_in_a_gap =
                gaps.iter().any(|gap| (gap.span.start..gap.span.end).contains(&key.start));
            assert!(text.get(key.start..key.end).is_some() && !is_in_a_gap, "{text}");
        }
    }
    assert!(salvaged_texts > 100, "{salvaged_texts}");
}

#[test]
fn aliases_and_odd_keys_are_tracked_through_edits() {
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let body = generate::document(&mut rng)
            .replace("two words", "*k")
            .replace("true", "*k")
            .replace(" k", " ");
        let Ok(mut before) = Document::parse(&format!("z: &k [1]\n{body}")) else { continue };
        for _ in 0..5 {
            let edit = generate::edit(&mut rng, before.root());
            if let Ok(after) = before.apply(std::slice::from_ref(&edit)) {
                assert_eq!(
                    Document::parse(after.text()).as_ref(),
                    Ok(&after),
                    "{before:?} {edit:?}"
                );
                before = after;
            }
        }
    }
}

#[test]
fn what_an_edit_does_not_touch_is_shared() {
    let before = Document::parse("r:\n  a: {l: [1]}\n  b:\n    l: [2]\n    x: 1\n").unwrap();
    let list = |document: &Document, path: &str| match document.root().at(&path.parse().unwrap()) {
        Some(Value::List(items)) => items.clone(),
        other => panic!("{other:?}"),
    };
    let x = "r.b.x".parse().unwrap();
    for edit in [Edit::set(&x, "text"), Edit::unset(&x), Edit::set(&Path::root().key("new"), 1)] {
        let after = before.apply(&[edit]).unwrap();
        for path in ["r.a.l", "r.b.l"] {
            assert!(Arc::ptr_eq(&list(&before, path), &list(&after, path)));
        }
    }
    assert_eq!(before.root().at(&x), Some(&1.into()));
}
