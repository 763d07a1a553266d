//! No rule, guide or view asks for a key that the bundled schema lacks. It would read as absent.

use std::collections::HashSet;

use stackform_core::{
    Catalog, Design, Severity,
    program::{Field, Scope, undeclared_keys},
    rules::{self, Rule},
};
use stackform_model::{Guide, Guides};

use crate::{
    harness::{assert_none, open, starters},
    rule_examples::on_every_type,
    snapshots::{inputs, render},
};

/// Types that `field_if_declared` is there for, and that no other fixture has in that place.
const RARE_TYPES: &str = "name: shop
runtime: yaml
resources:
  login:
    type: kubernetes:core/v1:Secret
    properties: {metadata: {name: login}}
  web:
    type: kubernetes:apps/v1:Deployment
    properties:
      metadata: {name: web}
      spec:
        template:
          spec:
            containers: [{env: [{valueFrom: {secretKeyRef: {name: login}}}]}]
            affinity:
              podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}
  scaler:
    type: kubernetes:autoscaling/v2:HorizontalPodAutoscaler
    properties:
      spec:
        scaleTargetRef: {kind: Deployment, name: web}
        metrics: [{containerResource: {name: cpu}}]
";

fn fixtures() -> Vec<Design> {
    let files = [starters(), inputs("views"), inputs("faulty"), inputs("changes")].concat();
    let texts = files.iter().map(|(_, text)| text.as_str()).chain([RARE_TYPES]);
    texts.filter_map(|text| Design::open(text, &Catalog::bundled()).ok()).collect()
}

/// Each rule's failing example, on each type that it applies to.
fn examples() -> Vec<Design> {
    let catalog = Catalog::bundled();
    let example = |rule: Rule| {
        let design = Design::open(&rule.failing_program(&catalog).unwrap(), &catalog).ok()?;
        Some(design.with_policy(rules::example_policy(rule.code, true).as_deref()))
    };
    on_every_type().filter_map(example).collect()
}

#[test]
fn rules_views_guides_and_follow_ups_ask_only_for_declared_keys() {
    let catalog = Catalog::bundled();
    let tables: Vec<_> = catalog.tables::<Guides>().collect();
    let guides: Vec<_> = tables.iter().flat_map(|table| table.guides).collect();
    let mut unused: HashSet<_> = guides.iter().map(|guide| guide.name).collect();
    assert_none(&undeclared_keys(|| {
        for design in [fixtures(), examples()].concat() {
            design.diagnostics();
            render::views(&design);
            let scope = Scope::new(design.program());
            for resource in design.program().managed() {
                let inputs = scope.inputs(resource);
                run_guides(&inputs, &guides, &mut unused);
                for table in &tables {
                    (table.follow_up)(&inputs, &inputs);
                }
            }
        }
    }));
    assert!(unused.is_empty(), "no design has a field for {unused:?}");
}

/// On a field, on all that is written in it, and on each property that those leave out.
fn run_guides(field: &Field, guides: &[&Guide], unused: &mut HashSet<&str>) {
    let mut groups: Vec<_> = field.hints().flat_map(|hint| &hint.layout).collect();
    if let Some(kind) = field.kind().filter(|_| *field.path() == field.owner().inputs_path()) {
        groups.extend(kind.overlay.sections.iter().flat_map(|section| &section.groups));
    }
    let of_groups = groups.iter().map(|group| &group.guide);
    for name in of_groups.chain(field.hints().map(|hint| &hint.guide)).flatten() {
        let Some(guide) = guides.iter().find(|guide| guide.name == name) else { continue };
        unused.remove(guide.name);
        if let Some(note) = guide.note {
            note(field);
        }
        if let Some((_, offers)) = guide.offers {
            offers(field);
        }
    }
    let below = match field.shape().object() {
        Some(object) if field.value().is_some() => {
            object.properties.iter().map(|property| field.key(&property.name)).collect()
        }
        _ => field.children(),
    };
    for child in &below {
        run_guides(child, guides, unused);
    }
}

const DESIGN: &str = "name: shop
runtime: yaml
resources:
  web:
    type: kubernetes:apps/v1:Deployment
    properties:
      spec: {replicaz: 2, template: {spec: {containers: [{name: main}]}}}
  agent:
    type: kubernetes:apps/v1beta2:DaemonSet
";

fn asked(resource: &str, read: impl FnOnce(&Field)) -> Vec<String> {
    let design = open(DESIGN);
    let scope = Scope::new(design.program());
    let inputs = scope.inputs(scope.named(resource).unwrap());
    undeclared_keys(|| read(&inputs))
}

#[test]
fn a_mistyped_rule_is_caught_where_it_is_written() {
    static RULES: stackform_check::Rules = stackform_check::Rules {
        rules: &[&[Rule {
            code: "test/mistyped",
            severity: Severity::Error,
            applies_to: &["kubernetes:apps/v1:Deployment"],
            explanation: "",
            failing: "",
            passing: "",
            check: |deployment, report| {
                let surge = deployment.field("spec.strategy.rollingUpdate.maxSurje");
                if surge.is_set() {
                    report.at(&surge, "This is never said.");
                }
            },
        }]],
        ..stackform_check::Rules::NONE
    };
    let mut catalog = Catalog::bundled();
    catalog.link_table(&stackform_kubernetes::PLATFORM, &RULES);
    let mut found = undeclared_keys(|| {
        Design::open(DESIGN, &catalog).unwrap().diagnostics();
    });
    found.retain(|fault| fault.starts_with(file!()));
    let [only] = &found[..] else { panic!("{found:?}") };
    assert!(only.ends_with("RollingUpdateDeployment has no `maxSurje`"), "{only}");
}

#[test]
fn a_path_is_checked_below_a_list_with_no_items_and_where_brackets_are_missing() {
    for (path, key) in [
        ("spec.template.spec.volumes[].secret.name", "`name`"),
        ("spec.template.spec.containers[].{livenessProbe,readynessProbe}", "`readynessProbe`"),
        ("spec.template.spec.containers.image", "`image`"),
    ] {
        let found = asked("web", |inputs| drop(inputs.each(path)));
        assert!(matches!(&found[..], [only] if only.ends_with(key)), "{path}: {found:?}");
    }
}

#[test]
fn keys_of_the_document_of_maps_and_of_types_without_a_schema_are_no_fault() {
    assert_none(&asked("agent", |inputs| drop(inputs.field("spec.anything"))));
    assert_none(&asked("web", |inputs| {
        inputs.field("spec.replicaz");
        inputs.field("metadata.labels.anything");
        inputs.child(&stackform_core::Segment::Key("fromAPolicy".into()));
    }));
}

#[test]
fn a_read_for_several_types_must_fit_one_of_them() {
    let design = open(&format!("{DESIGN}  db:\n    type: kubernetes:apps/v1:StatefulSet\n"));
    let scope = Scope::new(design.program());
    let found = undeclared_keys(|| {
        for name in ["web", "db", "agent"] {
            let inputs = scope.inputs(scope.named(name).unwrap());
            inputs.each_declared("spec.{strategy,updateStrategy,stratagem}.type");
        }
    });
    assert!(matches!(&found[..], [only] if only.ends_with("no type has `stratagem`")), "{found:?}");
}
