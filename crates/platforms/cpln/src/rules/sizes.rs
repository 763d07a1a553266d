//! A container's CPU and memory.

use stackform_check::rules::{
    Report, Rule,
    fixes::{put, remove, use_text},
};
use stackform_model::{Severity, program::Field, units, words};

use crate::{
    amounts::Measure,
    link::WORKLOAD,
    workload::{Options, Type, containers, offer_switch, switch},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/cpu-unit",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "A number with no unit counts whole cores. At 100 or more, millicores were \
            almost certainly meant.",
        failing: "containers[0].cpu: \"500\"",
        passing: "containers[0].cpu: 500m",
        check: |workload, report| {
            for cpu in workload.each("containers[].{cpu,minCpu}") {
                if let Some(cores @ 100..) =
                    cpu.coerced_text().and_then(|text| text.parse::<u32>().ok())
                {
                    let message =
                        format!("This is {cores} whole cores. For millicores, write {cores}m.");
                    report.at(&cpu, message).fixes(use_text(&cpu, &format!("{cores}m")));
                }
            }
        },
    },
    Rule {
        code: "cpln/cpu-format",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API takes CPU in whole millicores, or in cores with up to three \
            decimals. The provider lets other forms through, so they fail only on deployment.",
        failing: "containers[0].cpu: '.5'",
        passing: "containers[0].cpu: '0.5'",
        check: |workload, report| formats(workload, Measure::Cpu, report),
    },
    Rule {
        code: "cpln/memory-format",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Memory is a number with up to three decimals and the unit Ki, Mi, Gi, k, M \
            or G. There is no MB, GB or Ti.",
        failing: "containers[0].memory: 256MB",
        passing: "containers[0].memory: 256Mi",
        check: |workload, report| formats(workload, Measure::Memory, report),
    },
    Rule {
        code: "cpln/cpu-minimum",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses less than 25 millicores.",
        failing: "containers[0].cpu: 10m",
        passing: "containers[0].cpu: 25m",
        check: |workload, report| too_small(workload, Measure::Cpu, report),
    },
    Rule {
        code: "cpln/memory-minimum",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses less than 32 MiB. A number with no unit counts bytes.",
        failing: "containers[0].memory: '256'",
        passing: "containers[0].memory: 256Mi",
        check: |workload, report| too_small(workload, Measure::Memory, report),
    },
    Rule {
        code: "cpln/memory-ratio",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API allows 8 MiB of memory for each millicore, or 32 with the tag \
            cpln/relaxMemoryToCpuRatio. So the default CPU, 50m, goes with no more than 400Mi.",
        failing: "containers[0].memory: 512Mi",
        passing: "{'containers[0].memory': 512Mi, 'containers[0].cpu': 64m}",
        check: ratio,
    },
    Rule {
        code: "cpln/min-over-max",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "A container's CPU and memory are its maximums, and the API refuses a minimum \
            above them, even above their defaults.",
        failing: "containers[0].minCpu: 100m",
        passing: "{'containers[0].minCpu': 100m, 'containers[0].cpu': 200m}",
        check: min_over_max,
    },
    Rule {
        code: "cpln/stateful-spread",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Unless Capacity AI is on in every location, the API holds a stateful \
            container's minimum to a quarter of its maximum or more, and within 4 cores or 4 GiB.",
        failing: "{type: stateful, 'containers[0].cpu': '1', 'containers[0].minCpu': 100m}",
        passing: "{type: stateful, 'containers[0].cpu': '1', 'containers[0].minCpu': 250m}",
        check: stateful_spread,
    },
    Rule {
        code: "cpln/cron-minimums",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider refuses a minimum CPU or memory on a cron job that has options.",
        failing: "{type: cron, jobs: [{schedule: 0 3 * * *}], options.autoscaling: {}, 'containers[0].minCpu': 25m}",
        passing: "{type: cron, jobs: [{schedule: 0 3 * * *}], options.autoscaling: {}}",
        check: cron_minimums,
    },
    Rule {
        code: "cpln/minimums-unused",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "Outside stateful workloads, only Capacity AI reads the minimums.",
        failing: "{options: {capacityAi: false, autoscaling: {metric: rps}}, 'containers[0].minCpu': 25m}",
        passing: "{options: {capacityAi: true, autoscaling: {metric: rps}}, 'containers[0].minCpu': 25m}",
        check: minimums_unused,
    },
];

const RELAX_RATIO: &str = "cpln/relaxMemoryToCpuRatio";

/// A container's maximum and minimum of one measure.
struct Size<'a> {
    measure: Measure,
    most: Field<'a>,
    least: Field<'a>,
}

fn sizes<'a>(workload: &Field<'a>) -> Vec<Size<'a>> {
    let keys = [(Measure::Cpu, "cpu", "minCpu"), (Measure::Memory, "memory", "minMemory")];
    let of = |container: &Field<'a>| {
        keys.map(|(measure, most, least)| Size {
            measure,
            most: container.key(most),
            least: container.key(least),
        })
    };
    containers(workload).iter().flat_map(of).collect()
}

fn fields<'a>(workload: &Field<'a>, measure: Measure) -> impl Iterator<Item = Field<'a>> {
    let sizes = sizes(workload).into_iter().filter(move |size| size.measure == measure);
    sizes.flat_map(|size| [size.most, size.least])
}

/// An amount that no other rule has a fault with.
pub(super) fn sound(measure: Measure, field: &Field) -> Option<f64> {
    measure.of(field).filter(|amount| *amount >= measure.smallest())
}

pub(super) fn check_format(field: &Field, measure: Measure, report: &mut Report) {
    if let Some(text) = field.coerced_text().filter(|text| measure.parse(text).is_none()) {
        let message =
            format!("{} must be {}, not {}.", field.label(), measure.form(), words::quoted(&text));
        report
            .at(field, message)
            .fixes(measure.guess(&text).and_then(|guess| use_text(field, &guess)));
    }
}

fn formats(workload: &Field, measure: Measure, report: &mut Report) {
    fields(workload, measure).for_each(|field| check_format(&field, measure, report));
}

fn too_small(workload: &Field, measure: Measure, report: &mut Report) {
    for field in fields(workload, measure) {
        if measure.of(&field).is_none_or(|amount| amount >= measure.smallest()) {
            continue;
        }
        let least = measure.write(measure.smallest());
        let mut message = format!("{} must be {least} or more.", field.label());
        let mut better = least;
        let bare = field.coerced_text().and_then(|text| text.parse::<f64>().ok());
        if let Some(number) = bare.filter(|number| measure == Measure::Memory && *number < 1e6) {
            message += " A number with no unit counts bytes.";
            better = format!("{number}{}", if number < 32.0 { "Gi" } else { "Mi" });
        }
        let is_better = measure.parse(&better).is_some_and(|amount| amount >= measure.smallest());
        let larger = field.text().and_then(|text| in_large_unit(text, measure));
        report
            .at(&field, message)
            .fixes(larger.and_then(|larger| use_text(&field, &larger)))
            .fixes(use_text(&field, &better).filter(|_| is_better));
    }
}

/// `2m` as two cores, and `0.5Mi` as half a GiB: so small a number was meant in the next unit.
fn in_large_unit(text: &str, measure: Measure) -> Option<String> {
    let (number, unit) = units::split_number(text);
    let amount = number.parse::<f64>().ok().filter(|number| *number <= 8.0)? * measure.large_unit();
    let is_meant = matches!(unit, "m" | "M" | "Mi") && amount >= measure.smallest();
    is_meant.then(|| measure.write(amount))
}

fn ratio(workload: &Field, report: &mut Report) {
    let relaxed = switch(workload, RELAX_RATIO);
    let limit = if relaxed.is_false() { 8.0 } else { 32.0 };
    for container in containers(workload) {
        let (cpu, memory) = (container.key("cpu"), container.key("memory"));
        let (Some(millicores), Some(mebibytes)) =
            (sound(Measure::Cpu, &cpu), sound(Measure::Memory, &memory))
        else {
            continue;
        };
        if mebibytes <= millicores * limit {
            continue;
        }
        let (most, needed) =
            (Measure::Memory.write(millicores * limit), Measure::Cpu.write(mebibytes / limit));
        let (given, origin) =
            (Measure::Cpu.write(millicores), if cpu.is_absent() { "the default" } else { "a" });
        let message = format!(
            "Memory can be at most {most} with {origin} CPU of {given}: {limit} MiB for each millicore. Raise the CPU to {needed}, or lower the memory."
        );
        let would_relax = relaxed.is_false() && mebibytes <= millicores * 32.0;
        report
            .at(&memory, message)
            .fixes(put(format!("Raise the CPU to {needed}"), &cpu, needed))
            .fixes(put(format!("Lower the memory to {most}"), &memory, most))
            .fixes(
                offer_switch("Allow 32 MiB for each millicore", workload, RELAX_RATIO)
                    .filter(|_| would_relax),
            );
    }
}

fn min_over_max(workload: &Field, report: &mut Report) {
    for Size { measure, most, least } in sizes(workload) {
        if let (Some(low), Some(high)) = (sound(measure, &least), sound(measure, &most))
            && low > high
        {
            let (low, high, name) =
                (measure.write(low), measure.write(high), words::lowered(&most.label()));
            report
                .at(
                    &least,
                    format!("{} must be {high} or less, the container's {name}.", least.label()),
                )
                .fixes(put(format!("Raise the {name} to {low}"), &most, low))
                .fixes(use_text(&least, &high));
        }
    }
}

fn stateful_spread(workload: &Field, report: &mut Report) {
    let is_off = |options: &Options| options.capacity_ai().is_false();
    let applies =
        || workload.key("options").is_absent() || Options::all(workload).iter().any(is_off);
    if Type::of(workload) != Some(Type::Stateful) || !applies() {
        return;
    }
    for Size { measure, most, least } in sizes(workload) {
        if let (Some(low), Some(high)) = (sound(measure, &least), sound(measure, &most))
            && low < measure.floor_under(high)
        {
            let (floor, high) = (measure.write(measure.floor_under(high)), measure.write(high));
            let message = format!(
                "{} must be {floor} or more: on a stateful workload it must stay close to the maximum, {high}.",
                least.label()
            );
            report.at(&least, message).fixes(use_text(&least, &floor));
        }
    }
}

fn minimums<'a>(workload: &Field<'a>) -> impl Iterator<Item = Field<'a>> {
    sizes(workload).into_iter().map(|size| size.least).filter(Field::is_set)
}

fn cron_minimums(workload: &Field, report: &mut Report) {
    if Type::of(workload) == Some(Type::Cron) && !Options::all(workload).is_empty() {
        for least in minimums(workload) {
            let message =
                format!("A cron job takes no {}. Remove it.", words::lowered(&least.label()));
            report.at(&least, message).fixes(remove(&least));
        }
    }
}

fn minimums_unused(workload: &Field, report: &mut Report) {
    let is_off_everywhere = workload.field("options.capacityAi").bool() == Some(false)
        && workload.key("localOptions").count().is_some()
        && Options::all(workload).iter().all(|options| options.capacity_ai().is_false());
    if is_off_everywhere
        && matches!(Type::of(workload), Some(Type::Serverless | Type::Standard | Type::Vm))
    {
        for least in minimums(workload) {
            let message =
                format!("{} has no effect while Capacity AI is off. Remove it.", least.label());
            report.at(&least, message).fixes(remove(&least));
        }
    }
}
