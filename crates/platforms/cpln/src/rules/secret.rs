//! Secrets. No message here repeats a value.

use stackform_check::rules::{Report, Rule, declared, fixes::put};
use stackform_model::{Severity, json::Json, program::Field};
use stackform_yaml::Value;

use crate::link::SECRET;

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/secret-kind",
        severity: Severity::Error,
        applies_to: &[SECRET],
        explanation: "The provider takes exactly one kind of value in a secret.",
        failing: "{opaque: {payload: example}, dictionary: {key: example}}",
        passing: "dictionary: {key: example}",
        check: declared,
    },
    Rule {
        code: "cpln/secret-encoding",
        severity: Severity::Error,
        applies_to: &[SECRET],
        explanation: "The provider takes the encodings plain and base64.",
        failing: "opaque: {payload: example, encoding: utf-8}",
        passing: "opaque: {payload: example, encoding: plain}",
        check: declared,
    },
    Rule {
        code: "cpln/secret-payload",
        severity: Severity::Error,
        applies_to: &[SECRET],
        explanation: "The API refuses an empty value, and one that is said to be base64 but is not \
            standard base64 with its padding, on one line.",
        failing: "opaque: {payload: example, encoding: base64}",
        passing: "opaque: {payload: ZXhhbXBsZQ==, encoding: base64}",
        check: base64,
    },
    Rule {
        code: "cpln/secret-dictionary",
        severity: Severity::Error,
        applies_to: &[SECRET],
        explanation: "The API takes keys of letters, digits, dots, dashes and underscores.",
        failing: "dictionary: {db/host: example}",
        passing: "dictionary: {db.host: example}",
        check: declared,
    },
    Rule {
        code: "cpln/secret-aws",
        severity: Severity::Error,
        applies_to: &[SECRET],
        explanation: "The provider takes only a long-term AWS key, a role by its ARN, and from 1 to \
            20 ECR repositories.",
        failing: "aws: {accessKey: ASIA-example, secretKey: example}",
        passing: "aws: {accessKey: AKIA-example, secretKey: example}",
        check: declared,
    },
    Rule {
        code: "cpln/secret-ecr-repo",
        severity: Severity::Error,
        applies_to: &[SECRET],
        explanation: "The API takes a repository with its registry's whole hostname, and no scheme.",
        failing: "ecr: {accessKey: AKIA-example, secretKey: example, repos: [shop/api]}",
        passing: "ecr: {accessKey: AKIA-example, secretKey: example, repos: [123456789012.dkr.ecr.us-east-1.amazonaws.com/shop/api]}",
        check: declared,
    },
    Rule {
        code: "cpln/secret-nats",
        severity: Severity::Error,
        applies_to: &[SECRET],
        explanation: "The provider checks that the account ID is an account's public key, and that \
            the private key is an account's seed.",
        failing: "config: {id: {type: string}, seed: {type: string, secret: true}}\n\
            natsAccount: {accountId: shop, privateKey: '${seed}'}",
        passing: "config: {id: {type: string}, seed: {type: string, secret: true}}\n\
            natsAccount: {accountId: '${id}', privateKey: '${seed}'}",
        check: declared,
    },
    Rule {
        code: "cpln/secret-url",
        severity: Severity::Error,
        applies_to: &[SECRET],
        explanation: "The API takes only an https URL for an Azure connector.",
        failing: "azureConnector: {url: 'http://connector.example.com', code: example}",
        passing: "azureConnector: {url: 'https://connector.example.com', code: example}",
        check: declared,
    },
    Rule {
        code: "cpln/secret-json",
        severity: Severity::Error,
        applies_to: &[SECRET],
        explanation: "Control Plane reads a Docker, Google Cloud or Azure SDK secret as a JSON \
            object, and asks a Docker one for a registry under auths.",
        failing: "docker: '{\"auths\": {}}'",
        passing: "docker: '{\"auths\": {\"ghcr.io\": {\"auth\": \"example\"}}}'",
        check: json,
    },
    Rule {
        code: "cpln/secret-literal",
        severity: Severity::Warning,
        applies_to: &[SECRET],
        explanation: "Whoever can read the file can read a secret that is written in it. Secret \
            config with no default is kept encrypted in each stack's settings.",
        failing: "opaque.payload: hunter2",
        passing: "config: {password: {type: string, secret: true}}\nopaque.payload: ${password}",
        check: declared,
    },
];

fn is_base64(text: &str) -> bool {
    let body = text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text);
    text.len().is_multiple_of(4)
        && body.bytes().all(|c| c.is_ascii_alphanumeric() || matches!(c, b'+' | b'/'))
}

fn base64(secret: &Field, report: &mut Report) {
    let (payload, encoding) = (secret.field("opaque.payload"), secret.field("opaque.encoding"));
    if encoding.text() == Some("base64") && payload.text().is_some_and(|text| !is_base64(text)) {
        report
            .at(&payload, "Value must be standard base64 with its padding, on one line. Encode it, or make the encoding plain.")
            .fixes(put("Take it as plain text", &encoding, "plain"));
    }
}

fn json(secret: &Field, report: &mut Report) {
    for key in ["docker", "gcp", "azureSdk"] {
        let field = secret.key(key);
        let Some(text) = field.text() else { continue };
        let object = serde_json::from_str::<Json>(text)
            .ok()
            .map(|json| json.0)
            .filter(|value| value.as_map().is_some());
        let has_registry = |object: &Value| {
            object.get("auths").and_then(Value::as_map).is_some_and(|auths| !auths.is_empty())
        };
        match object {
            None => drop(report.at(&field, format!("{} must be a JSON object.", field.label()))),
            Some(object) if key == "docker" && !has_registry(&object) => {
                report.at(&field, "Docker config must have a registry under auths.");
            }
            Some(_) => {}
        }
    }
}
