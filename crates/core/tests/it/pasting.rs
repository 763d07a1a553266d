//! Text pasted into lists and tables.

use stackform_core::form::{
    Paste,
    paste::{self, Destination},
};

use crate::harness::{open, path};

fn pasted(
    container: &str,
    below: &str,
    style: Paste,
    text: &str,
    place: Destination,
) -> Result<String, String> {
    let design = open(&format!(
        "resources:\n  api:\n    type: cpln:Workload\n    properties:\n      containers: [{{{container}}}]\n"
    ));
    let path = path(&format!("resources.api.properties.containers[0].{below}"));
    let edits = paste::edits(&design, &path, &paste::rows(style, text)?, place)?;
    Ok(design.apply(&edits).unwrap().document().root().at(&path).unwrap().to_flow())
}

#[test]
fn env_text_is_read_as_people_write_it() {
    let text = "\u{feff}# local\r\nURL=http://h:81/?a=b\r\n\r\nexport NAME = 'a b' # why\r\nKEY=\"one\r\ntwo\\n\"\r\nEMPTY=\r\nCOLOUR=#fff\r\nNOTE=a: b # aside\r\n";
    let expected = [
        ["URL", "http://h:81/?a=b"],
        ["NAME", "a b"],
        ["KEY", "one\ntwo\n"],
        ["EMPTY", ""],
        ["COLOUR", "#fff"],
        ["NOTE", "a: b"],
    ];
    assert_eq!(paste::rows(Paste::Pairs, text).unwrap(), expected);
}

#[test]
fn a_line_that_cannot_be_read_is_named() {
    assert!(paste::rows(Paste::Pairs, "A=1\n\njust words\n").unwrap_err().starts_with("Line 3"));
    assert!(paste::rows(Paste::Pairs, "A=1\nB=\"open\nC=3\n").unwrap_err().starts_with("Line 2"));
    assert!(
        pasted("", "ports", Paste::Rows, "80\neighty\n", Destination::End)
            .unwrap_err()
            .starts_with("Row 2")
    );
    assert!(
        pasted("", "ports", Paste::Rows, "80 http extra\n", Destination::End)
            .unwrap_err()
            .starts_with("Row 1")
    );
}

#[test]
fn a_pasted_key_replaces_its_namesake_in_place_and_stays_text() {
    let env = pasted(
        "env: {A: old, B: kept}",
        "env",
        Paste::Pairs,
        "C=$HOME/${X}\nA=true",
        Destination::End,
    )
    .unwrap();
    assert_eq!(
        env.parse(),
        "{A: 'true', B: kept, C: '$HOME/$${X}'}".parse::<stackform_core::Value>()
    );
}

#[test]
fn ports_are_read_with_or_without_a_protocol() {
    let ports = pasted(
        "ports: [{number: 80}]",
        "ports",
        Paste::Rows,
        "8080/tcp\n9000\n",
        Destination::Over(0),
    );
    assert_eq!(ports.unwrap(), "[{number: 8080, protocol: tcp}, {number: 9000}]");
}

#[test]
fn a_range_or_an_address_with_its_netmask_is_never_cut_into_hosts() {
    let rows =
        paste::rows(Paste::Words, "10.1.0.1 - 10.1.0.9\n192.168.1.0 255.255.255.0\n  - 10.0.0.1\n");
    assert_eq!(rows.unwrap(), [["10.1.0.1-10.1.0.9"], ["192.168.1.0/24"], ["10.0.0.1"]]);
}

#[test]
fn a_list_is_split_however_it_was_copied() {
    for text in [
        "10.0.0.0/8, ::1",
        "[\"10.0.0.0/8\",\"::1\"]",
        "- 10.0.0.0/8 # office\r\n- '::1'\r\n",
        "10.0.0.0/8;\t::1\n\n",
    ] {
        assert_eq!(paste::rows(Paste::Words, text).unwrap(), [["10.0.0.0/8"], ["::1"]], "{text}");
    }
    assert_eq!(
        paste::rows(Paste::Lines, "-c\nsleep 5, then go\n").unwrap(),
        [["-c"], ["sleep 5, then go"]]
    );
}
