//! Environment variables, and the secrets that they read.

use stackform_check::{
    rules::{
        Report, Rule, declared,
        fixes::{remove, use_text},
    },
    secrets::{self, Scan},
};
use stackform_model::{
    Fix, Severity, actions,
    program::{
        Field,
        text::{self, Part},
    },
    spelling, words,
};
use stackform_yaml::{Edit, Segment, Value};

use crate::{
    access::{self, Secret},
    link::{self, GVC, IDENTITY, WORKLOAD},
    workload::{entries_where, env_references},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/env-name",
        severity: Severity::Error,
        applies_to: &[WORKLOAD, GVC],
        explanation: "The API takes names of up to 120 letters, digits, dots, dashes and \
            underscores, which start with neither a digit nor CPLN_.",
        failing: "containers[0].env: {LOG LEVEL: info}",
        passing: "containers[0].env: {LOG_LEVEL: info}",
        check: name,
    },
    Rule {
        code: "cpln/env-reserved",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider refuses K_SERVICE, K_CONFIGURATION and K_REVISION, in upper or \
            lower case.",
        failing: "containers[0].env: {K_SERVICE: api}",
        passing: "containers[0].env: {SERVICE: api}",
        check: reserved,
    },
    Rule {
        code: "cpln/env-length",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider refuses a value of more than 4096 bytes. Mount a longer one \
            from a secret.",
        failing: "variables:\n  line: 'This line of sixty-five characters, repeated 64 times, is too long'\n  \
            page: '${line}${line}${line}${line}${line}${line}${line}${line}'\n\
            containers[0].env.TEXT: ${page}${page}${page}${page}${page}${page}${page}${page}",
        passing: "containers[0].env.TEXT: ''",
        check: declared,
    },
    Rule {
        code: "cpln/env-reference",
        severity: Severity::Error,
        applies_to: &[WORKLOAD, GVC],
        explanation: "A value that starts with cpln:// is a reference. The API takes a secret, \
            with or without a key, and six facts about the replica.",
        failing: "containers[0].env: {POD: 'cpln://reference/metadata.nam'}",
        passing: "containers[0].env: {POD: 'cpln://reference/metadata.name'}",
        check: reference,
    },
    Rule {
        code: "cpln/env-plain-secret",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "A password, token or key that is written into a variable can be read by \
            anyone who sees the file or the workload. A Control Plane secret keeps it from both.",
        failing: "containers[0].env: {DB_PASSWORD: hunter2}",
        passing: "{identityLink: //identity/api, 'containers[0].env': {DB_PASSWORD: 'cpln://secret/db.password'}}",
        check: plain_secret,
    },
    Rule {
        code: "cpln/secret-key",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD, GVC],
        explanation: "A link names a key that the design's dictionary secret does not have, so \
            there is no value to read.",
        failing: "config: {token: {type: string, secret: true}}\n\
            resources: {db: {type: 'cpln:Secret', properties: {name: vault, dictionary: {username: '${token}'}}}}\n\
            containers[0].env.DB_USER: ${db.secretLink}.user",
        passing: "config: {token: {type: string, secret: true}}\n\
            resources: {db: {type: 'cpln:Secret', properties: {name: vault, dictionary: {username: '${token}'}}}}\n\
            containers[0].env.DB_USER: ${db.secretLink}.username",
        check: secret_key,
    },
    Rule {
        code: "cpln/secret-no-identity",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "A workload reads secrets as its identity. Without one it is accepted, but \
            never gets the value.",
        failing: "containers[0].env: {DB_PASSWORD: 'cpln://secret/db.password'}",
        passing: "{identityLink: //identity/api, 'containers[0].env': {DB_PASSWORD: 'cpln://secret/db.password'}}",
        check: no_identity,
    },
    Rule {
        code: "cpln/secret-no-reveal",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "An identity can read a secret only if a policy gives it reveal, or manage, \
            on that secret. The design holds both, but no such policy.",
        failing: "config: {token: {type: string, secret: true}}\n\
            resources:\n  \
              app: {type: 'cpln:Identity', properties: {name: app, gvc: shop}}\n  \
              key: {type: 'cpln:Secret', properties: {name: key, opaque: {payload: '${token}'}}}\n\
            identityLink: ${app.selfLink}\n\
            containers[0].env.TOKEN: ${key.secretLink}.payload",
        passing: "config: {token: {type: string, secret: true}}\n\
            resources:\n  \
              app: {type: 'cpln:Identity', properties: {name: app, gvc: shop}}\n  \
              key: {type: 'cpln:Secret', properties: {name: key, opaque: {payload: '${token}'}}}\n  \
              reveal:\n    \
                type: cpln:Policy\n    \
                properties:\n      \
                  targetKind: secret\n      \
                  targetLinks: ['${key.selfLink}']\n      \
                  bindings: [{permissions: [reveal], principalLinks: ['${app.selfLink}']}]\n\
            identityLink: ${app.selfLink}\n\
            containers[0].env.TOKEN: ${key.secretLink}.payload",
        check: no_reveal,
    },
];

/// How many of a secret's keys are offered in place of one that it lacks.
const OFFERED_KEYS: usize = 3;

/// libs-go, pkg/schema/env/validate.go.
pub(crate) const REPLICA_FACTS: [&str; 6] = [
    "metadata.name",
    "metadata.namespace",
    "spec.nodeName",
    "status.hostIP",
    "status.podIP",
    "status.podIPs",
];

fn environments<'a>(inputs: &Field<'a>) -> Vec<Field<'a>> {
    inputs.each(if inputs.owner().is(GVC) { "env" } else { "containers[].env" })
}

fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '.' | '_')
}

pub(crate) fn name_fault(name: &str) -> Option<&'static str> {
    let name = name.trim();
    if name.starts_with("CPLN_") {
        Some("Control Plane keeps names that start with CPLN_ for itself. Choose another.")
    } else if name.len() > 120 {
        Some("A variable's name must be 120 characters or fewer.")
    } else if name.starts_with(|c: char| c.is_ascii_digit()) {
        Some("A variable's name cannot start with a digit.")
    } else if name.is_empty() || !name.chars().all(is_name_character) {
        Some("A variable's name must be letters, digits, underscores, dots and dashes.")
    } else {
        None
    }
}

fn name(inputs: &Field, report: &mut Report) {
    for env in environments(inputs) {
        for variable in entries_where(&env, |key, _| name_fault(key).is_some()) {
            let Some(name) = variable.key_text() else { continue };
            let Some(fault) = name_fault(&name) else { continue };
            let mended =
                name.trim().trim_start_matches("CPLN_").replace(|c| !is_name_character(c), "_");
            let is_usable =
                name_fault(&mended).is_none() && env.key(&mended).expression().is_none();
            let rename = Edit::rename(variable.path(), mended.as_str());
            let fix = is_usable.then(|| Fix::choice(format!("Use {mended}"), [rename]));
            report.at(&variable, fault).on_key().fixes(fix);
        }
    }
}

pub(crate) fn is_reserved(name: &str) -> bool {
    ["K_SERVICE", "K_CONFIGURATION", "K_REVISION"].iter().any(|one| one.eq_ignore_ascii_case(name))
}

fn reserved(workload: &Field, report: &mut Report) {
    let is_reserved = |key: &str, _: &Value| is_reserved(key);
    for variable in environments(workload).iter().flat_map(|env| entries_where(env, is_reserved)) {
        let name = variable.key_text().unwrap_or_default();
        let message = format!("Control Plane keeps the name {name} for itself. Choose another.");
        report.at(&variable, message).on_key().fixes(remove(&variable));
    }
}

fn reference(inputs: &Field, report: &mut Report) {
    for variable in environments(inputs).iter().flat_map(env_references) {
        let Some(text) = variable.text() else { continue };
        let Some(rest) = text.strip_prefix("cpln://") else { continue };
        let mut segments = rest.split('/');
        let (kind, subject) = (segments.next(), segments.next().unwrap_or_default());
        let (message, meant) = match kind {
            _ if text.ends_with(' ') => (
                "A reference cannot end with a space.".to_owned(),
                Some(text.trim_end().to_owned()),
            ),
            Some("secret") if subject.split('.').next().is_some_and(link::is_name) => continue,
            Some("secret") => {
                let message = "After cpln://secret/ comes the secret's name, in lower-case letters, \
                    digits and dashes, and then .KEY for one part of it.";
                (message.to_owned(), None)
            }
            Some("reference") if REPLICA_FACTS.contains(&subject) => continue,
            Some("reference") => (
                format!("After cpln://reference/ comes {}.", words::join_or(REPLICA_FACTS)),
                spelling::closest(subject, REPLICA_FACTS)
                    .map(|fact| format!("cpln://reference/{fact}")),
            ),
            _ => (
                "A reference must start with cpln://secret/ or cpln://reference/.".to_owned(),
                spelling::closest(kind.unwrap_or_default(), ["secret", "reference"])
                    .filter(|_| !subject.is_empty())
                    .map(|kind| format!("cpln://{kind}/{subject}")),
            ),
        };
        report.at(&variable, message).fixes(meant.and_then(|meant| use_text(&variable, &meant)));
    }
}

fn plain_secret(workload: &Field, report: &mut Report) {
    let scan = Scan::of(workload.scope().program(), workload.owner());
    for literal in scan.literals.iter().filter(|literal| !literal.in_key) {
        let holder = literal.path.segments().iter().nth_back(1).and_then(Segment::as_key);
        if holder != Some("env") {
            continue;
        }
        let variable = workload.scope().field(&literal.path);
        let name = variable.key_text().unwrap_or_default();
        let message =
            format!("{name} looks like a secret in plain text. Keep it in a Control Plane secret.");
        // A URL that also holds references cannot move as a whole.
        let is_here = variable.written().is_some() && !variable.is_computed();
        let to_config = match is_here && literal.is_whole() {
            true => actions::move_to_secret_config(&variable),
            false => secrets::move_parts_to_config(workload.scope().names(), literal),
        };
        report
            .at(&variable, message)
            .fixes(
                is_here
                    .then(|| access::use_new_secret("Move to a new secret", &variable))
                    .flatten(),
            )
            .fix(to_config);
    }
}

fn secret_key(inputs: &Field, report: &mut Report) {
    let variables: Vec<_> = environments(inputs).iter().flat_map(env_references).collect();
    let mounts =
        if inputs.owner().is(GVC) { Vec::new() } else { inputs.each("containers[].volumes[].uri") };
    for place in variables.into_iter().chain(mounts) {
        let Some(key) = linked_key(&place) else { continue };
        let Some(Secret::InDesign(secret)) = access::secret_at(&place) else { continue };
        let dictionary = secret.key("dictionary");
        if dictionary.count().is_none()
            || dictionary.is_absent()
            || !dictionary.key(&key).is_absent()
        {
            continue;
        }
        let keys: Option<Vec<_>> = dictionary.children().iter().map(Field::key_text).collect();
        let Some(keys) = keys.filter(|keys| !keys.contains(&key)) else { continue };
        let closest = spelling::closest(&key, keys.iter().map(String::as_str));
        let others = keys.iter().map(String::as_str).filter(|other| Some(*other) != closest);
        let start =
            place.written().and_then(Value::as_str).and_then(|link| link.strip_suffix(&key));
        let use_key = |other: &str| {
            let link = format!("{}{}", start?, text::escape(other));
            Some(Fix::choice(format!("Use {other}"), [place.set(link)]))
        };
        let fixes = closest.into_iter().chain(others).take(OFFERED_KEYS).filter_map(use_key);
        let message = format!(
            "{} has no key {}. Use one that it has, or add it there.",
            secret.owner().name,
            words::quoted(&key)
        );
        let removal = remove(&place).filter(|_| place.is_item());
        report.at(&place, message).keeping_references().fixes(fixes).fixes(removal);
    }
}

/// The `KEY` of `cpln://secret/NAME.KEY` or `${secret.secretLink}.KEY`, if it is written out.
fn linked_key(place: &Field) -> Option<String> {
    if let Some(uri) = place.text() {
        return Some(uri.strip_prefix("cpln://secret/")?.split_once('.')?.1.to_owned());
    }
    match &text::parts(place.expression()?.as_str()?).ok()?[..] {
        [Part::Reference(_), Part::Text(end)]
        | [Part::Text(_), Part::Reference(_), Part::Text(end)] => {
            end.strip_prefix('.').map(str::to_owned)
        }
        _ => None,
    }
}

fn no_identity(workload: &Field, report: &mut Report) {
    if !workload.key("identityLink").is_absent() {
        return;
    }
    let (places, secrets): (Vec<_>, Vec<_>) = access::secrets_read(workload).into_iter().unzip();
    if let Some(first) = places.first() {
        let message = "The workload has no identity, so it cannot read secrets. Give it one, and a \
            policy that lets it reveal them.";
        let grant = access::grant(workload, &secrets);
        report
            .at(first, message)
            .fixes(grant.map(|edits| Fix::choice("Add an identity and a policy", edits)));
    }
}

fn no_reveal(workload: &Field, report: &mut Report) {
    let Some(identity) = link::linked(&workload.key("identityLink"), IDENTITY) else { return };
    let revealed = access::Revealed::to(&identity);
    let is_missing =
        |secret: &Secret| matches!(secret, Secret::InDesign(_)) && !revealed.has(secret);
    let reads = access::secrets_read(workload).into_iter();
    let (places, secrets): (Vec<_>, Vec<_>) =
        reads.filter(|(_, secret)| is_missing(secret)).unzip();
    let who = &identity.owner().name;
    let what = match &secrets[..] {
        [] => return,
        [only] => only.name().to_owned(),
        all => format!("these {} secrets", all.len()),
    };
    let fix = access::grant(workload, &secrets)
        .map(|edits| Fix::choice(format!("Let {who} reveal {what}"), edits));
    for (place, secret) in places.iter().zip(&secrets) {
        let name = secret.name();
        let message = format!(
            "No policy lets {who} reveal {name}, so the workload cannot read it. Grant reveal."
        );
        report.at(place, message).fixes(fix.clone());
    }
}
