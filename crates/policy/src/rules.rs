//! The codes of breaches.

use stackform_model::{Diagnostic, Severity};
use stackform_yaml::Path;

use stackform_check::rules::{Rule, Rules, declared};

const SOUND: &str = "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop}}";

pub static RULES: Rules = Rules {
    rules: &[&[
        UNREADABLE, TYPE, VALUE, PATTERN, RANGE, REQUIRED, FORBIDDEN, COMPANION, NOT_FIXED, IGNORED,
    ]],
    ..Rules::NONE
};

pub(super) const UNREADABLE: Rule = Rule {
    code: stackform_model::policy::UNREADABLE,
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The policy is not YAML, or has a key, a version, a type, a path or a rule code that \
        Stackform does not know, or extends a file that cannot be read. No design passes until it is mended. The command line exits \
        with 2 instead.",
    failing: SOUND,
    passing: SOUND,
    check: declared,
};

pub(super) const TYPE: Rule = Rule {
    code: "policy/type",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The policy lists the types that a design may have, and this is not one of them. Or \
        it limits the fields of a type, and this one could make the same thing unchecked.",
    failing: "resources:\n  shop: {type: cpln:Gvc, get: {id: shop}}",
    passing: SOUND,
    check: declared,
};

pub(super) const VALUE: Rule = Rule {
    code: "policy/value",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The policy gives the value that this field must have, the values that it may have, \
        or those that it may not. A field that is left out is judged by its default.",
    failing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: other}}",
    passing: SOUND,
    check: declared,
};

pub(super) const PATTERN: Rule = Rule {
    code: "policy/pattern",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The policy gives a regular expression that this field must match.",
    failing: "resources:\n  app: {type: cpln:Identity, properties: {name: web, gvc: shop}}",
    passing: SOUND,
    check: declared,
};

pub(super) const RANGE: Rule = Rule {
    code: "policy/range",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The policy gives the least or the most that this field may be. An amount with a unit \
        is compared as its provider reads it.",
    failing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop, tags: {tier: \"4\"}}}",
    passing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop, tags: {tier: \"3\"}}}",
    check: declared,
};

pub(super) const REQUIRED: Rule = Rule {
    code: "policy/required",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The policy asks for this field to be written, and not to be empty. A default does \
        not count.",
    failing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop}}",
    passing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop, tags: {team: web}}}",
    check: declared,
};

pub(super) const FORBIDDEN: Rule = Rule {
    code: "policy/forbidden",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The policy does not let this field be written, whatever its value.",
    failing: "resources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: shop, description: Ours}}",
    passing: SOUND,
    check: declared,
};

pub(super) const COMPANION: Rule = Rule {
    code: "policy/companion",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The policy asks for another resource beside each one of this type, and the design \
        has none that is certainly tied to this one.",
    failing: "resources:\n  shop: {type: cpln:Gvc, properties: {name: shop}}",
    passing: "resources:\n  shop: {type: cpln:Gvc, properties: {name: shop}}\n  app: {type: cpln:Identity, properties: {name: app, gvc: \"${shop.name}\"}}",
    check: declared,
};

pub(crate) const NOT_FIXED: Rule = Rule {
    code: stackform_model::policy::NOT_FIXED,
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The policy limits this value, and the document does not settle it: it is a secret, \
        is known only at deploy time, or is config that no stack's file settles. A variable, or \
        another resource's input, will do.",
    failing: "config: {gvc: {default: shop}}\nresources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: \"${gvc}\"}}",
    passing: "variables: {gvc: shop}\nresources:\n  app: {type: cpln:Identity, properties: {name: app, gvc: \"${gvc}\"}}",
    check: declared,
};

pub(super) const IGNORED: Rule = Rule {
    code: "policy/ignored-change",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "With ignoreChanges, Pulumi keeps the value that is deployed, so the one that the \
        policy has checked may never be used.",
    failing: "resources:\n  app:\n    type: cpln:Identity\n    properties: {name: app, gvc: shop}\n    options: {ignoreChanges: [gvc]}",
    passing: "resources:\n  app:\n    type: cpln:Identity\n    properties: {name: app, gvc: shop}\n    options: {ignoreChanges: [tags]}",
    check: declared,
};

/// The policy that a rule's failing or passing example is judged by.
pub fn example(code: &str, fails: bool) -> Option<String> {
    let entry = match code.strip_prefix("policy/")? {
        "type" => return Some("version: 1\ntypes: [cpln:Identity]\n".to_owned()),
        "companion" => {
            let entry = "{type: cpln:Gvc, needs: cpln:Identity, link: gvc}";
            return Some(format!("version: 1\ncompanions:\n  - {entry}\n"));
        }
        "unreadable" if fails => "path: gcv, equals: shop",
        "pattern" => "path: name, pattern: ^app",
        "range" => "path: tags.tier, max: 3",
        "required" => "path: tags.team, required: true",
        "forbidden" => "path: description, forbidden: true",
        _ => "path: gvc, equals: shop",
    };
    Some(format!("version: 1\nfields:\n  - {{type: cpln:Identity, {entry}}}\n"))
}

pub(super) fn breach(rule: &Rule, path: Path, message: String) -> Diagnostic {
    Diagnostic::new(rule.code, rule.severity, path, message)
}
