use stackform_core::{
    Edit, Path, Value,
    form::{self, View},
};

use super::{firewall, vmware};
use crate::harness::{assert_none, open};

const GKE: &str = include_str!("../../../../../catalog/starters/gke-gpu.yaml");

#[test]
fn no_value_however_odd_stops_a_rule_a_guide_or_a_fix() {
    let odd = [
        "-9007199254740991",
        "9007199254740991",
        "1e308",
        "''",
        "é-/",
        "'::/0'",
        "0.0.0.0/0",
        "[]",
        "[[]]",
        "{}",
        "null",
        "'${nowhere.x}'",
    ];
    let (mut tried, mut stuck) = (0, Vec::new());
    for text in [GKE, vmware::DESIGN, firewall::DESIGN] {
        let design = open(text);
        let mut places = vec![Path::root().key("resources")];
        while let Some(path) = places.pop() {
            match design.document().root().at(&path).unwrap() {
                Value::Map(map) => places.extend(map.keys().map(|key| path.key(key))),
                Value::List(items) => places.extend((0..items.len()).map(|item| path.index(item))),
                _ => {}
            }
            for value in odd.iter().filter(|_| path.len() > 3) {
                let odd =
                    design.apply(&[Edit::set(&path, value.parse::<Value>().unwrap())]).unwrap();
                let mut view = View::default();
                view.reveal(&path);
                form::page(&odd, &design, &form::subject_of(&odd, &path), &view);
                for fix in odd.diagnostics().iter().flat_map(|one| &one.fixes) {
                    let outcome = odd.apply(&fix.edits);
                    stuck.extend(outcome.err().map(|_| format!("{path}: {value}: {}", fix.title)));
                }
                tried += 1;
            }
        }
    }
    assert!(tried > 500);
    assert_none(&stuck);
}
