//! Each limit is met exactly, and refused by name one step further.

use stackform_yaml::{Document, Edit, MAX_BYTES, MAX_DEPTH, MAX_NODES, Path, Value, decode};

#[track_caller]
fn check_refused(text: &str, limit: &str) {
    let message = Document::parse(text).map(|_| ()).unwrap_err().message;
    assert!(message.contains(limit), "{message}");
}

#[test]
fn size() {
    let text = format!("a: 1\n#{}", " ".repeat(MAX_BYTES - 6));
    let document = Document::parse(&text).unwrap();
    assert!(
        document
            .apply(&[Edit::set(&Path::root().key("a"), 10)])
            .unwrap_err()
            .cause
            .contains("8 MiB")
    );
    let text = text + " ";
    check_refused(&text, "8 MiB");
    assert!(decode(text.as_bytes()).unwrap_err().message.contains("8 MiB"));
}

#[test]
fn depth() {
    let styles: [fn(usize) -> String; 3] = [
        |depth| "[".repeat(depth) + &"]".repeat(depth),
        |depth| "- ".repeat(depth) + "x",
        |depth| (0..depth).map(|level| format!("{:level$}a:\n", "")).collect(),
    ];
    for nest in styles {
        let deepest = Document::parse(&nest(MAX_DEPTH)).unwrap();
        assert_eq!(deepest.root().to_yaml().parse().as_ref(), Ok(deepest.root()));
        check_refused(&nest(MAX_DEPTH + 1), "128 levels");
        check_refused(&nest(3000), "128 levels");
    }
    check_refused(&format!("a: &a {}\nb: [*a]", styles[0](MAX_DEPTH - 1)), "128 levels");
}

#[test]
fn an_edit_cannot_pass_the_depth_limit() {
    let document = Document::parse("a: 1").unwrap();
    let path = |depth| (0..depth).fold(Path::root(), |path, _| path.key("k"));
    assert!(document.apply(&[Edit::set(&path(MAX_DEPTH), 1)]).is_ok());
    for edit in
        [Edit::set(&path(MAX_DEPTH + 1), 1), Edit::set(&path(MAX_DEPTH), Value::empty_list())]
    {
        assert!(document.apply(&[edit]).unwrap_err().cause.contains("128 levels"));
    }
}

#[test]
fn nodes() {
    let full = "- 1\n".repeat(MAX_NODES - 1);
    let grow = Edit::set(&Path::root().index(0), Value::list([1]));
    assert!(
        Document::parse(&full).unwrap().apply(&[grow]).unwrap_err().cause.contains("500,000 nodes")
    );
    check_refused(&(full + "- 1\n"), "500,000 nodes");
}

#[test]
fn aliases_count_as_what_they_stand_for() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    check_refused(
        &format!("a0: &a0 x\n{}", (1..30).map(level).collect::<String>()),
        "500,000 nodes",
    );
    check_refused(&format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a,".repeat(100)), "8 MiB");
}

#[test]
fn deep_aliases_cannot_fill_the_memory_with_their_paths() {
    check_refused(
        &format!("- &a x\n{}[{}]", "- ".repeat(120), "*a,".repeat(40_000)),
        "deeply nested aliases",
    );
}

/// With a parse of the whole text for each edit, this would run for many minutes.
#[test]
fn thousands_of_edits_in_a_map_of_thousands() {
    let text = |size: &str| (0..5000).map(|n| format!("  r{n}:\n    {size}\n")).collect::<String>();
    let document = Document::parse(&format!("resources:\n{}", text("size: 1"))).unwrap();
    let path = |n| Path::root().key("resources").key(format!("r{n}")).key("size");
    let edits: Vec<_> = (0..5000).map(|n| Edit::set(&path(n), "big")).collect();
    let after = document.apply(&edits).unwrap();
    assert_eq!(after.text(), format!("resources:\n{}", text("size: big")));
    for n in 0..5000 {
        assert_eq!(after.position(after.locate(&path(n)).start).line, 3 + 2 * n);
    }
}
