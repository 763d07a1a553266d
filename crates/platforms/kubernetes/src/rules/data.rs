//! ConfigMaps and Secrets. No message here quotes a value.

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, GeneralPurposeConfig},
};
use serde::de::IgnoredAny;
use stackform_check::rules::{Report, Rule};
use stackform_model::program::Field;

use super::{error_on, findings::unwanted};
use crate::{CONFIG_MAP, SECRET, places::key_above, read::Cursor};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/data",
        explanation: "Each key can be a file's name and is given once. Encoded values are in \
            base64, and all values together are at most 1 MiB.",
        failing: "data: {config/app.ini: \"\"}",
        passing: "data: {app.ini: \"\"}",
        check: entries,
        ..error_on(&[CONFIG_MAP, SECRET])
    },
    Rule {
        code: "k8s/secret-type",
        explanation: "Each built-in type of Secret must have the keys that its readers look for.",
        failing: "type: kubernetes.io/tls",
        passing: "type: kubernetes.io/tls\nconfig: {crt: {type: string}, key: {type: string, secret: true}}\n\
            stringData: {tls.crt: \"${crt}\", tls.key: \"${key}\"}",
        check: typed_keys,
        ..error_on(&[SECRET])
    },
];

fn is_encoded(entry: &Field) -> bool {
    key_above(entry, 1) == if entry.owner().is(SECRET) { "data" } else { "binaryData" }
}

/// As Go decodes them: line ends are skipped, and spare bits are not looked at.
fn bytes(entry: &Field) -> Option<Vec<u8>> {
    const GO: GeneralPurpose = GeneralPurpose::new(
        &alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    match entry.text()? {
        text if is_encoded(entry) => GO.decode(text.replace(['\r', '\n'], "")).ok(),
        text => Some(text.into()),
    }
}

fn entries(inputs: &Field, report: &mut Report) {
    let mut size = 0;
    for entry in inputs.each_declared("{data,binaryData,stringData}[]") {
        let (key, content) = (key_above(&entry, 0), bytes(&entry));
        if content.is_none() && entry.text().is_some() {
            report.at(
                &entry,
                format!("{key} must be in base64. Plain text belongs under Text values."),
            );
        }
        // A Secret's text value replaces an encoded one of the same key.
        if !(is_encoded(&entry) && inputs.key("stringData").key(key).is_set()) {
            size += content.map_or(0, |content| content.len());
        }
        if key_above(&entry, 1) == "binaryData" && inputs.key("data").key(key).is_set() {
            unwanted(&entry, format!("{key} is among the text values too. Keep one."), report);
        }
    }
    if size > 1 << 20 {
        report.at(
            inputs,
            format!("The values must come to 1024 KiB or less, not {}.", size.div_ceil(1024)),
        );
    }
}

fn typed_keys(secret: &Field, report: &mut Report) {
    let kind = secret.key("type");
    let Some(name) = kind.text().and_then(|text| text.strip_prefix("kubernetes.io/")) else {
        return;
    };
    let entry = |key: &str| {
        let text = secret.key("stringData").key(key);
        if text.is_absent() { secret.key("data").key(key) } else { text }
    };
    let lacks = |key: &&str| entry(key).is_absent();
    let needed = match name {
        "tls" if ["tls.crt", "tls.key"].iter().any(lacks) => "the keys tls.crt and tls.key",
        "basic-auth" if ["username", "password"].iter().all(lacks) => {
            "the key username or password"
        }
        "ssh-auth" if entry("ssh-privatekey").is_unset() => "a value for the key ssh-privatekey",
        "dockercfg" if lacks_json(&entry(".dockercfg")) => "a JSON object under the key .dockercfg",
        "dockerconfigjson" if lacks_json(&entry(".dockerconfigjson")) => {
            "a JSON object under the key .dockerconfigjson"
        }
        "service-account-token"
            if secret
                .field("metadata.annotations")
                .key("kubernetes.io/service-account.name")
                .is_unset() =>
        {
            "the annotation kubernetes.io/service-account.name"
        }
        _ => return,
    };
    report.at(&kind, format!("A Secret of this type needs {needed}."));
}

fn lacks_json(entry: &Field) -> bool {
    let is_object = |content: &[u8]| {
        matches!(content.trim_ascii_start().first(), Some(b'{' | b'n'))
            && serde_json::from_str::<IgnoredAny>(&String::from_utf8_lossy(content)).is_ok()
    };
    entry.is_absent() || bytes(entry).is_some_and(|content| !is_object(&content))
}
