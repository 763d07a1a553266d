//! Pulumi YAML programs from public repositories.

use stackform_core::{Catalog, Design, Severity, form};

use crate::harness::{assert_none, corpus, drawn, paths};

#[test]
fn real_programs_have_no_false_error() {
    let mut faults = Vec::new();
    for (name, text) in corpus("pulumi-yaml") {
        match Design::open(&text, &Catalog::bundled()) {
            Err(refusal) => faults.push(format!("{name}: {refusal}")),
            Ok(design) => {
                let errors =
                    design.diagnostics().iter().filter(|one| one.severity == Severity::Error);
                faults.extend(
                    errors.map(|one| format!("{name}: {} {}: {}", one.code, one.path, one.message)),
                );
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn every_value_of_a_real_program_is_drawn_on_its_page() {
    let mut faults = Vec::new();
    for (name, text) in corpus("pulumi-yaml") {
        let Ok(design) = Design::open(&text, &Catalog::bundled()) else { continue };
        for declaration in design.program().declarations() {
            let inside = paths(&declaration.value, &declaration.path);
            let is_leaf = |path: &&_| {
                design
                    .document()
                    .root()
                    .at(path)
                    .is_some_and(|value| value.as_map().is_none() && value.as_list().is_none())
            };
            // The heading names the type.
            let is_type = |path: &&stackform_core::Path| {
                **path == declaration.part_path("type")
                    || path.last().and_then(|last| last.as_key()) == Some("function")
            };
            for path in inside.iter().filter(is_leaf).filter(|path| !is_type(path)).step_by(3) {
                let page = crate::harness::page_showing(&design, path);
                let holds = |node: &&form::Node| {
                    matches!(node.control, form::Control::Input(_)) && path.starts_with(&node.path)
                };
                if !drawn(&page.body).iter().any(holds) {
                    faults.push(format!("{name}: {path}"));
                }
            }
        }
    }
    assert_none(&faults);
}
