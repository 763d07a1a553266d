//! The name that a resource is given when it has none, and the ID of one that is adopted.

use stackform_model::{Severity, adopt, casing, program::Field, words};
use stackform_yaml::Value;

use crate::rules::fixes::use_text;
use crate::rules::{Report, Rule, breach, declared};

pub(super) const IMPORT_ID: Rule = Rule {
    code: "pulumi/import-id",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The provider refuses to import or read a resource by an ID that has none of the \
        forms of its type.",
    failing: "resources:\n  app:\n    type: cpln:Identity\n    properties: {name: app, gvc: shop}\n    options: {import: app}",
    passing: "resources:\n  app:\n    type: cpln:Identity\n    properties: {name: app, gvc: shop}\n    options: {import: \"shop:app\"}",
    check: declared,
};

pub(super) const AUTO_NAME: Rule = Rule {
    code: "pulumi/auto-name",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "A resource with no name is named after its key, with a dash and random \
        characters. That name has to keep the provider's rules too.",
    failing: "resources:\n  myApp: {type: cpln:Identity, properties: {gvc: shop}}",
    passing: "resources:\n  my-app: {type: cpln:Identity, properties: {gvc: shop}}",
    check: declared,
};

pub(super) fn import_id(resource: &Field, report: &mut Report) {
    let Some(forms) = resource.kind().map(|kind| &kind.overlay.import_ids) else { return };
    for id in [resource.field("options.import"), resource.field("get.id")] {
        let Some(text) = id.text().filter(|_| !forms.is_empty()) else { continue };
        if forms.iter().any(|form| adopt::has_form(text, form)) {
            continue;
        }
        let forms = words::join_or(forms.iter().map(|form| adopt::describe(form)));
        let finding = report.under(&IMPORT_ID, &id, format!("The ID must have the form {forms}."));
        if let Some(built) = adopt::id(&resource.inputs()) {
            finding.fixes(use_text(&id, &built));
        }
    }
}

pub(super) fn auto_name(inputs: &Field, report: &mut Report) {
    let Some(naming) = inputs.kind().and_then(|kind| kind.overlay.auto_name.as_ref()) else {
        return;
    };
    let name = inputs.field(&naming.path);
    if !name.is_absent() {
        return;
    }
    let key = inputs.owner().logical_name();
    let generated = format!("{key}-{}", "a1b2c3d4e5".get(..naming.random).unwrap_or_default());
    let fault = |candidate: &str| {
        let applying = name
            .hint()
            .limits
            .values()
            .filter(|limit| name.parent_object().meets(&limit.when) == Some(true));
        let mut breaches = applying.filter_map(|limit| {
            breach(&Value::from(candidate), &|| name.label().to_string(), name.hint(), limit)
        });
        breaches.next().map(|breach| breach.message)
    };
    let Some(fault_of_generated) = fault(&generated) else { return };
    let message = format!(
        "With no name, Pulumi makes one like {}, which is refused. {fault_of_generated}",
        words::quoted(&generated)
    );
    let finding = report.under(&AUTO_NAME, &name, message);
    let slug = casing::slug(key);
    if fault(&slug).is_none() {
        finding.choice(format!("Name it {slug}"), [name.set_text(&slug)]);
    }
}
