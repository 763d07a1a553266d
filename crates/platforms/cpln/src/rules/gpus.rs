//! GPUs, and the size of the container that has one.

use std::ops::RangeInclusive;

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{change, remove, use_value},
};
use stackform_model::{Severity, program::Field, words};
use stackform_yaml::Value;

use crate::{
    amounts::Measure,
    link::WORKLOAD,
    workload::{Options, containers, gpu},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/gpu-both",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes an NVIDIA GPU or a custom one, not both.",
        failing: "containers[0].gpuNvidia: {model: t4, quantity: 1}\n\
            containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 1}",
        passing: "containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 1}",
        check: declared,
    },
    Rule {
        code: "cpln/gpu-nvidia",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes up to four NVIDIA GPUs, of the model t4 or a10g.",
        failing: "containers[0]: {name: main, image: 'acme/model:1', cpu: '2', memory: 7Gi, gpuNvidia: {model: T4, quantity: 1}}",
        passing: "containers[0]: {name: main, image: 'acme/model:1', cpu: '2', memory: 7Gi, gpuNvidia: {model: t4, quantity: 1}}",
        check: declared,
    },
    Rule {
        code: "cpln/gpu-size",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "A container with an NVIDIA GPU must fit the machines that have it. Each T4 \
            goes with up to 8 cores and 7 to 31 GiB, and needs 4 cores, or 2 if it is alone with \
            14000 MiB or less. The one A10G goes with 6 to 8 cores and 8 to 62 GiB. Where a \
            minimum is set, the API judges that.",
        failing: "containers[0].gpuNvidia: {model: t4, quantity: 1}",
        passing: "containers[0]: {name: main, image: 'acme/model:1', cpu: '2', memory: 7Gi, gpuNvidia: {model: t4, quantity: 1}}",
        check: size,
    },
    Rule {
        code: "cpln/gpu-custom",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes up to eight custom GPUs, and names of up to 64 letters, \
            digits, dots and slashes.",
        failing: "containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 9}",
        passing: "containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 8}",
        check: declared,
    },
    Rule {
        code: "cpln/gpu-containers",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API lets one container of a workload have GPUs.",
        failing: "containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 1}\n\
            containers[1]: {name: other, image: 'acme/model:1', gpuCustom: {resource: amd.com/gpu, quantity: 1}}",
        passing: "containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 2}",
        check: one_container,
    },
    Rule {
        code: "cpln/gpu-capacity-ai",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses a GPU while Capacity AI is on in any location, and the \
            provider turns it on in every options block that does not say otherwise.",
        failing: "containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 1}\n\
            options: {autoscaling: {metric: rps}}",
        passing: "containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 1}\n\
            options: {capacityAi: false, autoscaling: {metric: rps}}",
        check: capacity_ai,
    },
];

/// The millicores and MiB that go with GPUs (libs-go, pkg/schema/workload/validate.go).
fn bounds(model: &str, count: f64, memory: Option<f64>) -> Option<[RangeInclusive<f64>; 2]> {
    match model {
        "a10g" => Some([6000.0..=8000.0, 8192.0..=63488.0]),
        "t4" => {
            let is_large = count > 1.0 || memory.is_some_and(|memory| memory > 14000.0);
            let cpu = if is_large { 4000.0 * count } else { 2000.0 };
            Some([cpu..=8000.0 * count, 7168.0 * count..=31744.0 * count])
        }
        _ => None,
    }
}

fn size(workload: &Field, report: &mut Report) {
    for container in containers(workload) {
        let gpu = container.key("gpuNvidia");
        let (model, quantity) = (gpu.key("model"), gpu.key("quantity"));
        let count = quantity.int().filter(|count| (0..=4).contains(count));
        let (Some(model), Some(count)) = (model.text(), count.map(|count| count.max(1))) else {
            continue;
        };
        if model == "a10g" && count > 1 {
            report
                .at(&gpu, "A container can have only one A10G. Use 1, or T4s.")
                .fixes(use_value(&quantity, 1));
            continue;
        }
        let memory = Measure::Memory.of(&container.key("memory"));
        let Some([cpu, memory]) = bounds(model, count as f64, memory) else { continue };
        let (mut needs, mut changes) = (Vec::new(), Vec::new());
        for (measure, range, most, least) in
            [(Measure::Cpu, cpu, "cpu", "minCpu"), (Measure::Memory, memory, "memory", "minMemory")]
        {
            let (most, least) = (container.key(most), container.key(least));
            let judged = if least.is_absent() { most.clone() } else { least };
            let Some(amount) = measure.of(&judged).filter(|amount| !range.contains(amount)) else {
                continue;
            };
            let [from, to] = [range.start(), range.end()].map(|end| measure.write(*end));
            needs.push(format!("{from} to {to} of {}", words::lowered(&judged.label())));
            let nearest = amount.clamp(*range.start(), *range.end());
            let is_outgrown = judged.path() != most.path()
                && measure.of(&most).is_some_and(|most| most < nearest);
            let fields = [Some(judged), is_outgrown.then_some(most)].into_iter().flatten();
            changes.extend(fields.map(|field| (field, Value::from(measure.write(nearest)))));
        }
        if !needs.is_empty() {
            let name =
                words::count(usize::try_from(count).unwrap_or(1), &model.to_ascii_uppercase());
            let fix = change(
                "Resize the container",
                changes.iter().map(|(field, value)| (field, value.clone())),
            );
            report
                .at(&gpu, format!("With {name}, the container needs {}.", needs.join(", and ")))
                .fixes(fix);
        }
    }
}

fn one_container(workload: &Field, report: &mut Report) {
    for extra in containers(workload).iter().filter_map(gpu).skip(1) {
        report
            .at(&extra, "Only one container of a workload can have a GPU. Remove this one.")
            .fixes(remove(&extra));
    }
}

fn capacity_ai(workload: &Field, report: &mut Report) {
    let Some(gpu) = containers(workload).iter().find_map(gpu) else { return };
    let blocks =
        Options::all(workload).into_iter().filter(|options| options.capacity_ai().is_true());
    let switches: Vec<_> = blocks.map(|options| options.block.key("capacityAi")).collect();
    if !switches.is_empty() {
        let state = if switches.iter().all(Field::is_absent) { "on by default" } else { "on" };
        let fix =
            change("Turn Capacity AI off", switches.iter().map(|switch| (switch, false.into())));
        report
            .at(
                &gpu,
                format!("A GPU cannot be used with Capacity AI, which is {state}. Turn it off."),
            )
            .fixes(fix);
    }
}
