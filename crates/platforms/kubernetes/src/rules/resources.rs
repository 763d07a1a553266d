//! Requests and limits.

use stackform_check::rules::{Report, Rule};
use stackform_model::{Fix, program::Field, spelling, words};
use stackform_yaml::Edit;

use super::{
    claims::{self, WITH_CLAIMS},
    error_on, values, warning_on,
};
use crate::{
    CLAIM, WORKLOADS, labels,
    places::{is_under, key_above, walk},
    quantity::{self, Quantity},
    read::{Container, Pod},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "k8s/quantity",
        explanation: "An amount is a number that is not negative, with a unit such as m, M or Mi. \
            Case counts, and there is no B for bytes.",
        failing: in_container!("resources.limits.memory: 512MB"),
        passing: in_container!("resources.limits.memory: 512Mi"),
        check: |workload, report| {
            walk(workload, &mut |field| {
                if !values::is_quantity(field) {
                    return;
                }
                // A claim's size has a rule of its own, and the rest of a claim is not judged.
                let is_claim = workload.owner().is(CLAIM)
                    || is_under(field, "volumeClaimTemplates")
                    || is_under(field, "ephemeral");
                let is_size = is_claim
                    && (key_above(field, 1), key_above(field, 0)) == ("requests", "storage");
                if !is_size
                    && values::amount(field, report).is_some_and(|amount| amount < 0.0 && !is_claim)
                {
                    report.at(field, format!("{} cannot be negative.", field.label()));
                }
            });
        },
        ..error_on(WITH_CLAIMS)
    },
    Rule {
        code: "k8s/resource-name",
        explanation: "A container asks for cpu, memory, ephemeral-storage, huge pages, or a \
            resource with a domain such as nvidia.com/gpu. Huge pages come with CPU or memory.",
        failing: in_container!("resources.limits.gpu: 1"),
        passing: in_container!("resources.limits: {nvidia.com/gpu: 1}"),
        check: names,
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/request-over-limit",
        explanation: "A request cannot be above its limit, nor a container's amount above that of \
            its whole pod.",
        failing: in_container!("resources: {requests: {cpu: \"1\"}, limits: {cpu: 500m}}"),
        passing: in_container!("resources: {requests: {cpu: \"0.5\"}, limits: {cpu: 500m}}"),
        check: |workload, report| {
            let Some(pod) = Pod::of(workload) else { return };
            for (request, limit) in requests(&pod) {
                if is_shared(key_above(&request, 0)) && exceeds(&request, &limit) {
                    let message = format!(
                        "{} must be no more than the limit of {}.",
                        request.label(),
                        shown(&limit)
                    );
                    report
                        .at(&request, message)
                        .fixes(copy("Raise the limit to", &request, &limit))
                        .fixes(copy("Lower the request to", &limit, &request));
                }
            }
            within_pod(&pod, report);
        },
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/extended-resource",
        explanation: "GPUs, other devices and huge pages are not shared: they come in whole units, \
            and a request for one has an equal limit.",
        failing: in_container!("resources.requests: {nvidia.com/gpu: 1}"),
        passing: in_container!("resources.limits: {nvidia.com/gpu: 1}"),
        check: unshared,
        ..error_on(WORKLOADS)
    },
    Rule {
        code: "k8s/memory-unit",
        explanation: "For memory and scratch space, m is a thousandth of a byte and a bare number \
            counts bytes. No container starts with less than a mebibyte. Source: \
            kubernetes/kubernetes#49442.",
        failing: in_container!("resources.limits.memory: 512m"),
        passing: in_container!("resources.limits.memory: 512Mi"),
        check: |workload, report| {
            let Some(pod) = Pod::of(workload) else { return };
            let mut sizes = pod.each("volumes[].emptyDir.sizeLimit");
            for resources in requirements(&pod) {
                sizes.extend(resources.each("{requests,limits}.{memory,ephemeral-storage}"));
            }
            for memory in sizes {
                // No container runs in 2 MiB, so a small number counts GiB.
                byte_unit(&memory, 16.0, report);
            }
        },
        ..warning_on(WORKLOADS)
    },
    Rule {
        code: "k8s/storage-unit",
        explanation: "For a disk, m is a thousandth of a byte and a bare number counts bytes. The \
            claim gets the smallest disk that its storage class makes.",
        failing: "spec.resources.requests.storage: 500m",
        passing: "spec.resources.requests.storage: 500Mi",
        check: |inputs, report| {
            for claim in claims::specs(inputs) {
                for size in claim.each("resources.{requests,limits}.storage") {
                    let most_gibibytes = if shown(&size).ends_with('m') { 16.0 } else { 1000.0 };
                    byte_unit(&size, most_gibibytes, report);
                }
            }
        },
        ..warning_on(claims::CLAIM_FIRST)
    },
];

/// Reports bytes with a mistaken unit or none. A number up to `most_gibibytes` is taken to mean Gi.
fn byte_unit(size: &Field, most_gibibytes: f64, report: &mut Report) {
    let Some(amount) = quantity::of(size).map(Quantity::bytes) else { return };
    let text = shown(size);
    if amount.count() > 0.0 && (text.ends_with('m') || amount.mebibytes() < 1.0) {
        let number = text.trim_end_matches(char::is_alphabetic);
        let (label, bytes) = (size.label(), amount.count());
        let message = format!("{label} of {text} is {bytes} bytes. Give it in Mi or Gi.");
        let is_small = number.parse::<f64>().is_ok_and(|number| number <= most_gibibytes);
        let meant = format!("{number}{}", if is_small { "Gi" } else { "Mi" });
        report.at(size, message).choice(format!("Use {meant}"), [size.set(meant)]);
    }
}

/// Of each container, and of the pod as a whole.
fn requirements<'a>(pod: &Pod<Field<'a>>) -> Vec<Field<'a>> {
    [pod.in_containers("resources"), pod.each("resources")].concat()
}

/// Each request, with its limit.
fn requests<'a>(pod: &Pod<Field<'a>>) -> Vec<(Field<'a>, Field<'a>)> {
    let mut pairs = Vec::new();
    for resources in requirements(pod) {
        for request in resources.each("requests[]") {
            let limit = request.key_text().map(|name| resources.key("limits").key(&name));
            pairs.extend(limit.map(|limit| (request, limit)));
        }
    }
    pairs
}

pub(super) fn shown(amount: &Field) -> String {
    amount.coerced_text().unwrap_or_default()
}

pub(super) fn exceeds(amount: &Field, bound: &Field) -> bool {
    quantity::of_resource(amount).zip(quantity::of_resource(bound)).is_some_and(|(a, b)| a > b)
}

fn copy(verb: &str, from: &Field, to: &Field) -> Option<Fix> {
    let value = from.value().filter(|_| to.is_editable())?;
    Some(Fix::choice(format!("{verb} {}", shown(from)), [to.set(value.clone())]))
}

pub(super) fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/")
}

/// Whether a node may promise more of it than it has.
pub(super) fn is_shared(name: &str) -> bool {
    !is_extended(name) && !name.starts_with("hugepages-")
}

/// Why a container cannot ask for a resource by this name, and the name that was probably meant.
pub(super) fn name_fault(name: &str) -> Option<(String, Option<&'static str>)> {
    const STANDARD: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];
    let is_known = match name.contains('/') {
        true => !(is_extended(name) && name.starts_with("requests.")),
        false => STANDARD.contains(&name) || name.starts_with("hugepages-"),
    };
    (!is_known || !labels::is_key(name)).then(|| {
        let meant =
            if name == "gpu" { Some("nvidia.com/gpu") } else { spelling::closest(name, STANDARD) };
        let known =
            "cpu, memory, ephemeral-storage, hugepages-SIZE or a name such as nvidia.com/gpu";
        (format!("{} is no resource. Use {known}.", words::quoted(name)), meant)
    })
}

fn names(workload: &Field, report: &mut Report) {
    let Some(pod) = Pod::of(workload) else { return };
    let overhead = pod.each("overhead");
    for resources in requirements(&pod).iter().chain(&overhead) {
        let is_overhead = key_above(resources, 0) == "overhead";
        let is_of_pod = !is_overhead && key_above(resources, 1) == "spec";
        let amounts = resources.each(if is_overhead { "[]" } else { "{requests,limits}[]" });
        for amount in &amounts {
            let Some(name) = amount.key_text() else { continue };
            if let Some((message, meant)) = name_fault(&name) {
                let meant = meant.filter(|meant| amount.parent().key(meant).is_absent());
                let fix = meant.map(|meant| {
                    Fix::choice(format!("Use {meant}"), [Edit::rename(amount.path(), meant)])
                });
                report.at(amount, message).on_key().fixes(fix);
            } else if is_of_pod && (name.contains('/') || name == "ephemeral-storage") {
                report
                    .at(amount, "A pod as a whole takes only cpu, memory and huge pages.")
                    .on_key();
            }
        }
        let basics = resources.each(if is_overhead {
            "{cpu,memory}"
        } else {
            "{requests,limits}.{cpu,memory}"
        });
        let pages = amounts.iter().find(|amount| key_above(amount, 0).starts_with("hugepages-"));
        if let Some(pages) = pages.filter(|_| basics.is_empty()) {
            report.at(pages, "Huge pages need a request or limit for CPU or memory too.");
        }
    }
}

fn unshared(workload: &Field, report: &mut Report) {
    let Some(pod) = Pod::of(workload) else { return };
    let mut amounts = pod.in_containers("resources.{requests,limits}[]");
    amounts.extend(pod.each("{overhead,resources.requests,resources.limits}[]"));
    for amount in amounts {
        let Some((name, size)) = amount.key_text().zip(quantity::of_resource(&amount)) else {
            continue;
        };
        let unit = match name.strip_prefix("hugepages-") {
            Some(page) => quantity::parse(page).filter(|size| *size >= Quantity::ONE),
            None if is_extended(&name) => Some(Quantity::ONE),
            None => continue,
        };
        if !unit.is_some_and(|unit| size.is_multiple_of(unit)) {
            report.at(&amount, format!("{name} comes in whole units only."));
        }
    }
    for (request, limit) in requests(&pod) {
        let name = key_above(&request, 0);
        if !is_shared(name)
            && (limit.is_absent() || exceeds(&request, &limit) || exceeds(&limit, &request))
        {
            let message = format!("{name} is not shared, so its request needs an equal limit.");
            report.at(&request, message).fixes(copy("Set the limit to", &request, &limit));
        }
    }
}

fn within_pod(pod: &Pod<Field>, report: &mut Report) {
    for whole in pod.each("resources.{requests,limits}[]") {
        let (side, name) = (key_above(&whole, 1), key_above(&whole, 0));
        let of = |container: &Container<Field>| {
            quantity::of_resource(&container.key("resources").key(side).key(name))
        };
        let parts = pod.containers();
        let parts = parts.iter().filter_map(of);
        let combine = if side == "requests" { Quantity::plus } else { Quantity::max };
        let needed = parts.fold(Quantity::ZERO, combine);
        if quantity::of_resource(&whole)
            .is_some_and(|amount| (Quantity::ZERO..needed).contains(&amount))
        {
            report.at(&whole, format!("The pod's {name} must cover the {side} of its containers."));
        }
    }
}
