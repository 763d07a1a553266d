//! The catalog and the rules against reference pages kept beside the checkout.

use stackform_core::{Catalog, catalog::Shape, rules};

use crate::harness::{assert_none, shared};

#[test]
#[ignore = "needs the corpus"]
fn every_rule_of_the_rule_book_exists_with_its_severity() {
    let book = shared("rules.md");
    let rows: Vec<Vec<_>> = book
        .lines()
        .filter(|line| line.starts_with("|cpln/"))
        .map(|line| line.split('|').collect())
        .collect();
    assert!(rows.len() > 100);
    let is_missing =
        |row: &&Vec<&str>| rules::by_code(row[1]).is_none_or(|rule| rule.severity.name() != row[2]);
    assert_none(
        &rows
            .iter()
            .filter(is_missing)
            .map(|row| format!("{} {}", row[1], row[2]))
            .collect::<Vec<_>>(),
    );
}

/// Each object below a shape, with the name that the reference pages give its type.
fn objects<'a>(name: String, mut shape: Shape<'a>, all: &mut Vec<(String, Shape<'a>)>) {
    while matches!(shape, Shape::List(..) | Shape::Map(..)) {
        shape = shape.element();
    }
    let Some(object) = shape.object() else { return };
    let own = object.token.rsplit(':').next().unwrap().to_lowercase();
    all.push((if name.is_empty() { own } else { name }, shape));
    object
        .names()
        .for_each(|property| objects(String::new(), shape.property(property).unwrap().1, all));
}

#[test]
#[ignore = "needs the corpus"]
fn every_argument_and_result_on_the_reference_page_of_get_workload_is_in_the_catalog() {
    let page = shared("seeds/000_e17f21056527a2bc.txt");
    let lookup = Catalog::bundled().function("cpln:getWorkload").unwrap();
    let mut types = Vec::new();
    objects("getworkload result".to_owned(), lookup.output_shape(), &mut types);
    let (mut current, mut seen, mut faults) = (None, 0, Vec::new());
    for line in page.lines().map(str::trim) {
        let is_heading = line == "getWorkload Result"
            || line.starts_with("GetWorkload") && !line.contains([' ', '(']);
        if is_heading {
            current = types.iter().find(|(name, _)| *name == line.to_lowercase());
            faults.extend(current.is_none().then(|| format!("no type {line}")));
        }
        // Every property is listed for each language. This is the line for C#.
        let is_type = |word: &str| {
            ["string", "int", "bool", "double"].contains(&word)
                || word.starts_with(['L', 'D']) && word.contains('<')
        };
        let mut words = line.split(' ');
        if let (Some((owner, shape)), Some(name), Some(true)) =
            (current, words.next(), words.next().map(is_type))
            && name.starts_with(char::is_uppercase)
        {
            seen += 1;
            if !shape.object().unwrap().names().any(|known| known.eq_ignore_ascii_case(name)) {
                faults.push(format!("{owner} has no {name}"));
            }
        }
    }
    assert!(seen > 200, "only {seen} properties were read");
    assert_none(&faults);
    assert!(
        ["name", "gvc"]
            .iter()
            .all(|name| lookup.inputs.property(name).is_some_and(|one| one.required))
    );
}
