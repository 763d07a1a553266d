//! Names, labels, annotations and selectors, which every kind has.

use stackform_check::rules::{Report, Rule, fixes};
use stackform_model::{Fix, Severity, catalog::Shape, program::Field, spelling, words};

use super::{EVERY_KIND, error_on, findings::unwanted, warning_on};
use crate::{
    BUDGET, CLAIM, CLUSTER_ROLE, CRON_JOB, DAEMON_SET, DEPLOYMENT, HPA_V1_PATCH, HPA_V2,
    HPA_V2_PATCH, JOB, NETWORK_POLICY, STATEFUL_SET, labels,
    places::{is_under, key_above, texts, walk_to},
    read::Cursor,
};

const WITH_SELECTORS: &[&str] = &[
    DEPLOYMENT,
    STATEFUL_SET,
    CRON_JOB,
    JOB,
    HPA_V2,
    HPA_V2_PATCH,
    NETWORK_POLICY,
    BUDGET,
    CLAIM,
    DAEMON_SET,
    CLUSTER_ROLE,
];

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/name",
        explanation: "Names are lower-case DNS names. That of a namespace, a Service or a \
            StatefulSet has no dots, and a Service's starts with a letter.",
        failing: "metadata.name: My_App",
        passing: "metadata.name: my-app",
        ..error_on(EVERY_KIND)
    },
    Rule {
        code: "k8s/patch-name",
        explanation: "A patch finds the object to change by its name, so the provider refuses one \
            that has none.",
        failing: "metadata.name: null",
        passing: "metadata.name: web",
        check: |patch, report| {
            let name = patch.field("metadata.name");
            if name.is_unset() {
                report.at(&name, "Name is needed: a patch finds the object to change by it.");
            }
        },
        ..error_on(&[HPA_V2_PATCH, HPA_V1_PATCH])
    },
    Rule {
        code: "k8s/labels",
        explanation: "The keys and values of labels and selectors are at most 63 letters, digits, \
            dashes, dots and underscores. A key may have a DNS name and a slash before it.",
        failing: "metadata.labels: {owner: Web team}",
        passing: "metadata.labels: {example.com/owner: web-team}",
        check: |inputs, report| {
            let keys = ["labels", "matchLabels", "nodeSelector", "selector"];
            walk_to(inputs, &|key, _| keys.contains(&key), &mut |field| {
                if matches!(field.shape(), Shape::Map(..)) && keys.contains(&key_above(field, 0)) {
                    each_label(field, report);
                }
            });
        },
        ..error_on(EVERY_KIND)
    },
    Rule {
        code: "k8s/annotations",
        explanation: "An annotation's key has the form of a label's, in any case. Together, an \
            object's annotations are at most 256 KiB.",
        failing: "metadata.annotations: {owning team: web}",
        passing: "metadata.annotations: {Example.com/team: Web and mobile}",
        check: |inputs, report| {
            walk_to(inputs, &|key, _| key == "annotations", &mut |field| {
                if field.property().is_some() && key_above(field, 0) == "annotations" {
                    annotations(field, report);
                }
            });
        },
        ..error_on(EVERY_KIND)
    },
    Rule {
        code: "k8s/selector-expression",
        explanation: "In and NotIn take values, and Exists and DoesNotExist take none. A test of a \
            node's labels may also be Gt or Lt, with one value.",
        failing: "spec.selector.matchExpressions: [{key: app, operator: Exists, values: [web]}]",
        passing: "spec.selector.matchExpressions: [{key: app, operator: In, values: [web]}]",
        check: |inputs, report| {
            let keys = ["matchExpressions", "matchFields"];
            walk_to(inputs, &|key, _| keys.contains(&key), &mut |list| {
                let tests = keys.contains(&key_above(list, 0)).then(|| list.children());
                let tests = tests.iter().flatten().filter(|it| it.shape().object().is_some());
                tests.for_each(|test| expression(test, report));
            });
        },
        ..error_on(WITH_SELECTORS)
    },
    Rule {
        code: "k8s/metadata",
        explanation: "A finalizer of your own has a domain before its name, an object has at most \
            one controller among its owners, and times are in RFC 3339.",
        failing: "metadata.finalizers: [cleanup]",
        passing: "metadata.finalizers: [example.com/cleanup]",
        check: lifetime,
        ..error_on(EVERY_KIND)
    },
    Rule {
        code: "k8s/server-owned",
        explanation: "The server sets these fields, and ignores or trips over a value copied from \
            a live object.",
        failing: "metadata.resourceVersion: \"4711\"",
        passing: "metadata.resourceVersion: null",
        ..warning_on(EVERY_KIND)
    },
];

/// The server stores some labels unread. They fail only later, when a controller uses them.
fn ceiling(field: &Field) -> Severity {
    let is_copied = key_above(field, 2) == "metadata"
        && (key_above(field, 3) == "jobTemplate" || key_above(field, 4) == "volumeClaimTemplates");
    let is_unread = is_copied || is_under(field, "metric") || is_under(field, "clusterTrustBundle");
    if is_unread { Severity::Warning } else { Severity::Error }
}

const FORM: &str = "at most 63 letters, digits, dashes, dots and underscores, with a letter or \
    digit at each end";

fn key_message(label: &str) -> String {
    format!("{label} must be {FORM}. A prefix such as example.com/ may come first.")
}

fn entry_key(entry: &Field, key: Option<String>, report: &mut Report) {
    if key.is_some_and(|key| !labels::is_key(&key)) {
        report.at(entry, key_message("The key")).on_key().at_most(ceiling(entry));
    }
}

/// Checks a field whose value has the form of a label's key.
pub(super) fn key(field: &Field, report: &mut Report) {
    if field.text().is_some_and(|text| !labels::is_key(text)) {
        report.at(field, key_message(&field.label())).at_most(ceiling(field));
    }
}

/// Checks a field whose value has the form of a label's value.
pub(super) fn value(field: &Field, report: &mut Report) {
    let Some(text) = field.text().filter(|text| !labels::is_value(text)) else { return };
    let dashed = text.replace(|c: char| !c.is_ascii_alphanumeric() && !"._".contains(c), "-");
    let meant = dashed.trim_matches(['-', '.', '_']);
    let fix = (!meant.is_empty() && labels::is_value(meant))
        .then(|| Fix::choice(format!("Use {meant}"), [field.set(meant)]));
    let is_preference = is_under(field, "preference");
    let severity = if is_preference { Severity::Warning } else { ceiling(field) };
    report.at(field, format!("The value must be {FORM}.")).fixes(fix).at_most(severity);
}

pub(super) fn each_label(map: &Field, report: &mut Report) {
    for entry in map.children() {
        entry_key(&entry, entry.key_text(), report);
        value(&entry, report);
    }
}

pub(super) fn annotations(map: &Field, report: &mut Report) {
    let mut bytes = 0;
    for entry in map.children() {
        bytes += key_above(&entry, 0).len() + entry.text().map_or(0, str::len);
        entry_key(&entry, entry.key_text().map(|key| key.to_lowercase()), report);
    }
    if bytes > 256 << 10 {
        let message =
            format!("Annotations must come to 256 KiB or less, not {}.", bytes.div_ceil(1024));
        report.at(map, message).at_most(ceiling(&map.key("")));
    }
}

fn expression(test: &Field, report: &mut Report) {
    let (subject, operator, values) = (test.key("key"), test.key("operator"), test.key("values"));
    let is_of_field = key_above(test, 1) == "matchFields";
    let is_of_node = is_under(test, "nodeAffinity");
    let known = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];
    let known =
        known.iter().copied().take(if is_of_field { 2 } else { 4 + 2 * usize::from(is_of_node) });

    if !is_of_field {
        key(&subject, report);
        values.children().iter().for_each(|one| value(one, report));
    } else if subject.text().is_some_and(|key| key != "metadata.name") {
        let message = "The only field of a node that can be tested is metadata.name.";
        report.at(&subject, message).choice("Use metadata.name", [subject.set("metadata.name")]);
    } else if values.item(0).text().is_some_and(|name| !labels::is_subdomain(name)) {
        report.at(&values.item(0), "The value must be a node's name, in lower case.");
    }

    let Some(name) = operator.text() else { return };
    let finding = match (name, values.count()) {
        _ if !known.clone().any(|one| one == name) => {
            let meant = spelling::closest(name, known.clone());
            let fix = meant.map(|name| Fix::choice(format!("Use {name}"), [operator.set(name)]));
            report.at(&operator, format!("The test must be {}.", words::join_or(known))).fixes(fix)
        }
        ("Exists" | "DoesNotExist", Some(1..)) => report
            .at(&values, format!("{name} takes no values. Remove them, or test with In."))
            .choice("Remove the values", [values.unset()]),
        (_, Some(0 | 2..)) if is_of_field || matches!(name, "Gt" | "Lt") => {
            report.at(&values, format!("{name} takes exactly one value here."))
        }
        ("In" | "NotIn", Some(0)) => {
            report.at(&values, format!("{name} needs at least one value."))
        }
        _ => return,
    };
    finding.at_most(ceiling(test));
}

fn lifetime(inputs: &Field, report: &mut Report) {
    const TAKE_BARE: [&str; 1] = [BUDGET];
    const BUILT_IN: [&str; 3] = ["kubernetes", "orphan", "foregroundDeletion"];
    for finalizer in inputs.each_declared("{metadata,spec}.finalizers[]") {
        let is_bare = |name: &str| !name.contains('/') && !BUILT_IN.contains(&name);
        if finalizer.text().is_some_and(is_bare)
            && !TAKE_BARE.iter().any(|it| inputs.owner().is(it))
        {
            report.at(&finalizer, "A finalizer needs a domain, as in example.com/cleanup.");
        } else {
            key(&finalizer, report);
        }
    }
    if super::autoscaler::is_patch(inputs) {
        let written = inputs.each("metadata.{managedFields,deletionGracePeriodSeconds}");
        for owned in written.iter().filter(|field| field.is_set()) {
            report
                .at(owned, "The server refuses a patch that sets this.")
                .fixes(fixes::remove(owned));
        }
    }
    let finalizers = inputs.field("metadata.finalizers");
    let names = texts(&finalizers, "").unwrap_or_default();
    if BUILT_IN.iter().skip(1).all(|name| names.iter().any(|one| one == name)) {
        report.at(
            &finalizers,
            "Keep one of orphan and foregroundDeletion: they contradict each other.",
        );
    }
    let flags = inputs.each("metadata.ownerReferences[].controller");
    for flag in flags.iter().filter(|flag| flag.bool() == Some(true)).skip(1) {
        unwanted(flag, "Only one owner can be the controller.", report);
    }
}
