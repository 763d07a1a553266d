//! One value as a text of its own, with its comments.

use stackform_yaml::Document;

fn read(text: &str, path: &str) -> Option<String> {
    Document::parse(text).unwrap().commented_text(&path.parse().unwrap())
}

fn written(text: &str, path: &str, typed: &str) -> Option<String> {
    let edited = Document::parse(text).unwrap().with_commented_text(&path.parse().unwrap(), typed);
    edited.map(|edited| edited.text().to_owned())
}

#[test]
fn the_comments_inside_a_value_are_read_and_those_around_it_are_not() {
    let text = "# above\na: # beside\n    # first\n    b: 1 # why\n\n    # last\n# next\nc: 2\n";
    assert_eq!(read(text, "a").unwrap(), "# first\nb: 1 # why\n\n# last");
    assert_eq!(read(text, "c"), None);
    assert_eq!(read("a:\n  b: '#fff'\n", "a"), None);
}

#[test]
fn what_is_written_reads_back_in_any_place() {
    let places = [
        ("a: 1\nz: 2\n", "a"),
        ("a:\nz: 2", "a"),
        ("a: # beside\r\n    old: 1 # stale\r\nz: 2\r\n", "a"),
        ("a:\n- 1\n-   k: v\n    l: w\nz: 2\n", "a[1]"),
        ("a: {b: [1, {c: 2}]} # beside\nz: 2\n", "a.b[1].c"),
    ];
    let texts = ["k: v # why\nl:\n  - 1", "# first\n- x\n\n# last", "5 # five", "# only"];
    for ((text, path), typed) in places.iter().flat_map(|place| texts.map(|typed| (place, typed))) {
        let edited = written(text, path, typed).unwrap_or_else(|| panic!("{typed} in {text}"));
        assert_eq!(read(&edited, path).as_deref(), Some(typed), "{edited}");
        assert_eq!(edited.contains("# beside"), text.contains("# beside"), "{edited}");
        assert!(!edited.contains("stale") && edited.contains("\nz: 2"), "{edited}");
        assert!(!text.contains('\r') || !edited.replace("\r\n", "").contains('\n'), "{edited:?}");
    }
}

#[test]
fn nothing_is_written_where_json_or_another_comment_would_be_lost() {
    assert_eq!(written("{\"a\": 1}", "a", "2 # why"), None);
    assert_eq!(written("a: [1, # one\n  2]\n", "a[1]", "3 # why"), None);
}
