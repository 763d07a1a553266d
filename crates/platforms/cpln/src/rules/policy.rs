//! Policies: their targets and their principals.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{change, use_value},
};
use stackform_model::{Severity, names::last_step, program::Field, words};

use crate::link::{self, IDENTITY, Link, POLICY};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/policy-target",
        severity: Severity::Error,
        applies_to: &[POLICY],
        explanation: "The provider asks what a policy applies to: listed resources, those that \
            match a query, or with target: all, every one of its kind.",
        failing: "targetLinks: null",
        passing: "{targetLinks: null, target: all}",
        check: |policy, report| {
            if policy.each("{target,targetLinks,targetQuery}").is_empty() {
                let message = "The policy applies to nothing. List resources, give a query, or choose all of the kind.";
                report.at(&policy.key("targetLinks"), message);
            }
        },
    },
    Rule {
        code: "cpln/policy-size",
        severity: Severity::Error,
        applies_to: &[POLICY],
        explanation: "The provider takes up to 200 listed resources and 50 grants, each to from 1 \
            to 200 principals.",
        failing: "bindings[0].principalLinks: []",
        passing: "bindings[0].principalLinks: [//user/dana@example.com]",
        check: declared,
    },
    Rule {
        code: "cpln/principal-link",
        severity: Severity::Error,
        applies_to: &[POLICY],
        explanation: "The API takes a link to a user, a group, a service account or an identity. A \
            policy belongs to no GVC, so the link to an identity must name one.",
        failing: "bindings[0].principalLinks: [//identity/api]",
        passing: "bindings[0].principalLinks: [//gvc/shop/identity/api]",
        check: principals,
    },
    Rule {
        code: "cpln/policy-kind",
        severity: Severity::Warning,
        applies_to: &[POLICY],
        explanation: "This is none of the kinds that Control Plane is known to have permissions \
            for. They are written in the singular, in lower case.",
        failing: "targetKind: secrets",
        passing: "targetKind: secret",
        check: declared,
    },
    Rule {
        code: "cpln/policy-target-link",
        severity: Severity::Warning,
        applies_to: &[POLICY],
        explanation: "The provider keeps a target that starts with /org/, and takes any other for a \
            name to build a link from. So a short link leads nowhere, and neither does the name of \
            a workload, identity or volume set without the policy's gvc.",
        failing: "targetLinks: [//secret/db-login]",
        passing: "targetLinks: [db-login]",
        check: targets,
    },
];

fn principals(policy: &Field, report: &mut Report) {
    for field in policy.each("bindings[].principalLinks[]") {
        let Some(Link { gvc: None, kind: "identity", name }) = field.text().and_then(Link::parse)
        else {
            link::expect_link(
                &field,
                &["user", "group", "serviceaccount", "identity"],
                "//gvc/GVC/identity/NAME",
                report,
            );
            continue;
        };
        let references = link::named(&field, IDENTITY, name)
            .into_iter()
            .map(|one| link::output(&one, "selfLink"));
        report
            .at(
                &field,
                format!(
                    "A policy's link to an identity must name its GVC: //gvc/GVC/identity/{name}."
                ),
            )
            .fixes(references.filter_map(|reference| use_value(&field, reference)));
    }
}

fn targets(policy: &Field, report: &mut Report) {
    let (kind, gvc) = (policy.key("targetKind"), policy.key("gvc"));
    let lacks_gvc = kind.text().is_some_and(link::lives_in_gvc) && gvc.is_absent();
    for field in policy.each("targetLinks[]") {
        let Some(text) = field.text() else {
            let outputs = field.targets().into_iter().filter_map(|(_, reference)| {
                Some(reference.accessors.first()?.as_key()?.to_owned())
            });
            if let Some(output) = outputs
                .into_iter()
                .find(|output| matches!(output.as_str(), "secretLink" | "volumesetLink"))
            {
                report.at(
                    &field,
                    format!("A policy cannot follow a {output}. Refer to the resource's selfLink."),
                );
            }
            continue;
        };
        if text.starts_with("//") || text.starts_with("cpln://") {
            let name = last_step(text);
            let its_gvc =
                Link::parse(text).and_then(|link| link.gvc).filter(|its| gvc.text() != Some(its));
            let values =
                [(&field, name.into())].into_iter().chain(its_gvc.map(|its| (&gvc, its.into())));
            let is_sound = link::is_name(name) && (its_gvc.is_none() || gvc.is_absent());
            report
                .at(&field, "The provider cannot follow a short link here. Give the bare name, or a link that starts with /org/.")
                .fixes(change(format!("Use {name}"), values).filter(|_| is_sound));
        } else if lacks_gvc && !text.starts_with("/org/") {
            let message = format!(
                "{} is found only inside a GVC. Give the policy its GVC, or use the resource's selfLink.",
                words::quoted(text)
            );
            report.at(&field, message);
        }
    }
}
