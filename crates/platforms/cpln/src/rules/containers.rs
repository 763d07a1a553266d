//! A container's name, image and command.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{safely, use_text},
};
use stackform_model::{Severity, program::Field, words};
use stackform_yaml::IndexSet;

use crate::{
    link::WORKLOAD,
    re2,
    workload::{Type, containers},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/container-count",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes from 1 to 8 containers in a workload.",
        failing: "containers: []",
        passing: "containers: [{name: main, image: 'nginx:1.27'}]",
        check: declared,
    },
    Rule {
        code: "cpln/container-name",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "A container's name follows the rule for resources. The provider also refuses \
            the names of the containers that Control Plane adds, and any that starts with cpln-.",
        failing: "containers[0].name: istio-proxy",
        passing: "containers[0].name: proxy",
        check: reserved_name,
    },
    Rule {
        code: "cpln/container-name-debugger",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses a container whose name starts with debugger-.",
        failing: "containers[0].name: debugger-main",
        passing: "containers[0].name: main-debugger",
        check: declared,
    },
    Rule {
        code: "cpln/container-duplicate",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses two containers of one name in a workload.",
        failing: "containers[1]: {name: main, image: 'redis:7.4'}",
        passing: "containers[1]: {name: cache, image: 'redis:7.4'}",
        check: duplicate_name,
    },
    Rule {
        code: "cpln/image-required",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The schema lets the image be left out for the sake of virtual machines. The \
            API asks for it on every other type.",
        failing: "containers[0].image: null",
        passing: "containers[0].image: nginx:1.27",
        check: declared,
    },
    Rule {
        code: "cpln/image-format",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes a lower-case name with a tag or a sha256 digest, or a link to \
            the organization's own registry such as //image/api:1.4.",
        failing: "containers[0].image: https://ghcr.io/acme/api:1.4",
        passing: "containers[0].image: ghcr.io/acme/api:1.4",
        check: image_format,
    },
    Rule {
        code: "cpln/image-latest",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "An image with no tag, or the tag latest, may be another one at the next \
            deployment, and there is no earlier version to go back to.",
        failing: "containers[0].image: nginx",
        passing: "containers[0].image: nginx:1.27",
        check: image_latest,
    },
    Rule {
        code: "cpln/command-length",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider refuses a command of more than 256 characters. It is the \
            program alone: a script belongs in the arguments.",
        failing: "variables: {dir: /a-directory-with-a-name-of-sixty-five-characters-to-make-a-point}\n\
            containers[0].command: ${dir}${dir}${dir}${dir}/serve",
        passing: "containers[0].command: /app/serve",
        check: declared,
    },
    Rule {
        code: "cpln/working-directory",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes only an absolute path as the working directory.",
        failing: "containers[0].workingDirectory: app",
        passing: "containers[0].workingDirectory: /app",
        check: declared,
    },
    Rule {
        code: "cpln/working-directory-length",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses a working directory of more than 128 characters.",
        failing: "variables: {dir: /a-directory-with-a-name-of-sixty-five-characters-to-make-a-point}\n\
            containers[0].workingDirectory: ${dir}${dir}",
        passing: "containers[0].workingDirectory: /app",
        check: declared,
    },
    Rule {
        code: "cpln/hook-command",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider refuses a lifecycle hook with nothing to run.",
        failing: "containers[0].lifecycle.preStop.exec.commands: []",
        passing: "containers[0].lifecycle.preStop.exec.commands: [sleep, '10']",
        check: declared,
    },
    Rule {
        code: "cpln/metrics-path",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider refuses a metrics path of more than 128 characters.",
        failing: "variables: {dir: /a-directory-with-a-name-of-sixty-five-characters-to-make-a-point}\n\
            containers[0].metrics: {port: 9100, path: '${dir}${dir}'}",
        passing: "containers[0].metrics: {port: 9100, path: /metrics}",
        check: declared,
    },
    Rule {
        code: "cpln/metrics-regex",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API compiles the patterns of the metrics to drop with RE2.",
        failing: "containers[0].metrics: {port: 9100, path: /metrics, dropMetrics: ['*_bucket']}",
        passing: "containers[0].metrics: {port: 9100, path: /metrics, dropMetrics: ['.*_bucket']}",
        check: |workload, report| {
            for pattern in workload.each("containers[].metrics.dropMetrics[]") {
                re2::check(&pattern, report);
            }
        },
    },
];

fn reserved_name(workload: &Field, report: &mut Report) {
    for field in workload.each("containers[].name") {
        let Some(name) = field.text() else { continue };
        if let Some(rest) = name.strip_prefix("cpln-") {
            let message =
                "Control Plane keeps names that start with cpln- for itself. Choose another.";
            report.at(&field, message).fixes(use_text(&field, rest).filter(|_| rest.len() > 2));
        } else if matches!(name, "istio-proxy" | "queue-proxy" | "istio-validation") {
            report.at(&field, format!("Control Plane adds its own {name}. Choose another name."));
        }
    }
}

fn duplicate_name(workload: &Field, report: &mut Report) {
    let fields = workload.each("containers[].name");
    let all: IndexSet<_> = fields.iter().filter_map(Field::text).collect();
    let mut seen = IndexSet::default();
    for (position, field) in fields.iter().enumerate() {
        let Some(name) = field.text().filter(|name| !seen.insert(*name)) else { continue };
        let free =
            (position + 1..).map(|n| format!("{name}-{n}")).find(|one| !all.contains(&**one));
        let message = format!("Another container is named {}. Rename one.", words::quoted(name));
        report.at(field, message).fixes(free.and_then(|free| use_text(field, &free)));
    }
}

fn images<'a>(workload: &Field<'a>) -> impl Iterator<Item = Field<'a>> {
    let has_images = Type::of(workload) != Some(Type::Vm);
    containers(workload).into_iter().filter(move |_| has_images).map(|one| one.key("image"))
}

fn image_format(workload: &Field, report: &mut Report) {
    for field in images(workload) {
        let Some(text) = field.coerced_text() else { continue };
        let Err(fault) = Image::parse(&text) else {
            if text != text.trim() {
                report
                    .at(&field, "Image has a blank before or after it. Remove the blank.")
                    .fixes(safely(use_text(&field, text.trim())))
                    .at_most(Severity::Warning);
            }
            continue;
        };
        let bare = text.trim().trim_start_matches("https://").trim_start_matches("http://");
        let (name, tag) = bare.split_at_checked(bare.rfind(':').unwrap_or(bare.len())).unzip();
        let meant = name.unwrap_or_default().to_ascii_lowercase() + tag.unwrap_or_default();
        let fix = Image::parse(&meant).ok().and_then(|_| use_text(&field, &meant));
        report.at(&field, fault).fixes(if meant == text.trim() { safely(fix) } else { fix });
    }
}

fn image_latest(workload: &Field, report: &mut Report) {
    for field in images(workload) {
        let image = field.text().and_then(|text| Image::parse(text).ok());
        let message = match image.filter(|image| !image.has_digest).map(|image| image.tag) {
            Some(None) => "Image has no tag, so it may change at any deployment. Name a version.",
            Some(Some("latest")) => "The tag latest may change at any deployment. Name a version.",
            _ => continue,
        };
        report.at(&field, message);
    }
}

struct Image<'t> {
    tag: Option<&'t str>,
    has_digest: bool,
}

impl<'t> Image<'t> {
    /// libs-go, pkg/schema/base/validate.go.
    fn parse(text: &'t str) -> Result<Self, &'static str> {
        let text = text.trim();
        // Looking for a character is much quicker than looking for a text.
        let digested = text.contains('@').then(|| text.split_once("@sha256:")).flatten();
        let (rest, digest) = digested.map_or((text, None), |(rest, digest)| (rest, Some(digest)));
        let tagged = rest.rsplit_once(':').filter(|(_, tag)| !tag.contains('/'));
        let (name, tag) = tagged.map_or((rest, None), |(name, tag)| (name, Some(tag)));
        let image = Self { tag, has_digest: digest.is_some() };
        if text.starts_with('/') {
            let in_org = text.strip_prefix("/org/").and_then(|rest| Some(rest.split_once('/')?.1));
            let name =
                text.strip_prefix("//").or(in_org).and_then(|rest| rest.strip_prefix("image/"));
            let is_sound =
                name.is_some_and(|name| !name.is_empty()) && !text.contains(char::is_whitespace);
            return is_sound.then_some(image).ok_or(
                "An image in the organization's registry must have the form //image/NAME:TAG, \
                with no spaces.",
            );
        }
        let is_hex = |c: u8| c.is_ascii_digit() || (b'a'..=b'f').contains(&c);
        if digest.is_some_and(|digest| digest.len() != 64 || !digest.bytes().all(is_hex)) {
            return Err("The image's digest must be 64 lower-case hex digits.");
        }
        if !is_image_name(name) {
            return Err(
                "The image's name must be 2 to 128 lower-case letters, digits and . - _ /, \
                as in ghcr.io/acme/api:1.4.",
            );
        }
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let is_tag = |tag: &str| {
            tag.len() <= 128
                && tag.starts_with(is_word)
                && tag.chars().all(|c| is_word(c) || matches!(c, '.' | '-'))
        };
        tag.is_none_or(is_tag).then_some(image).ok_or(
            "The image's tag must be 1 to 128 letters, digits and . - _, and not start with a dot \
            or a dash.",
        )
    }
}

fn is_image_name(name: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|c| c.is_ascii_digit());
    let is_plain = |text: &str| {
        !text.is_empty()
            && text
                .bytes()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || b"-./_".contains(&c))
    };
    let is_sound = match name.split_once(':') {
        Some((host, rest)) => {
            is_plain(host)
                && is_plain(rest)
                && rest.split_once('/').is_some_and(|(port, _)| !port.is_empty() && is_digits(port))
        }
        None => is_plain(name) && !is_digits(name),
    };
    is_sound && (2..=128).contains(&name.len())
}
