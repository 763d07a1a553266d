//! Virtual machines.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{put, remove, use_text},
};
use stackform_model::{Severity, program::Field, units::Cpu, words};
use stackform_yaml::{IndexSet, Value};

use super::sizes::sound;
use crate::{
    amounts::Measure,
    link::{SECRET, WORKLOAD},
    workload::{Type, containers, env_references},
};

/// A sound virtual machine, with one change.
macro_rules! machine {
    ($change:literal) => {
        concat!(
            "type: vm\n",
            "containers: [{name: main, cpu: '2', memory: 4Gi}]\n",
            "vm.bootDisk:\n",
            "  source: {oci: {image: 'quay.io/containerdisks/ubuntu:24.04'}}\n",
            "  persist: {volumeSet: 'cpln://volumeset/boot'}\n",
            $change
        )
    };
}

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/vm-block",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API asks for the vm block on a virtual machine, and refuses it on any \
            other type.",
        failing: "vm: {guestOs: linux}",
        passing: machine!("vm.guestOs: linux"),
        check: block,
    },
    Rule {
        code: "cpln/vm-container",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "A virtual machine has one container, which gives only its size in whole \
            cores, its ports, variables, disks and HTTP or TCP probes. The API refuses whatever \
            would reach into the guest's processes.",
        failing: machine!("containers[0].cpu: 1500m"),
        passing: machine!("containers[0].cpu: 2000m"),
        check: container,
    },
    Rule {
        code: "cpln/vm-boot",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API asks a virtual machine for an image to boot, and for a volume set to \
            keep the boot disk on.",
        failing: machine!("vm.bootDisk.persist: null"),
        passing: machine!(""),
        check: declared,
    },
    Rule {
        code: "cpln/vm-volume",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "A virtual machine's volumes are disks. The API asks each for a name and no \
            mount path, and takes each boot order once and never on a secret.",
        failing: machine!(
            "containers[0].volumes: [{uri: 'cpln://volumeset/data', name: data, path: /data}]"
        ),
        passing: machine!("containers[0].volumes: [{uri: 'cpln://volumeset/data', name: data}]"),
        check: volumes,
    },
    Rule {
        code: "cpln/vm-one-of",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes exactly one source for the boot image, and exactly one \
            for cloud-init's user data.",
        failing: machine!("vm.bootDisk.source.http.url: https://example.com/disk.qcow2"),
        passing: machine!("vm.cloudInit.userData: '#cloud-config'"),
        check: declared,
    },
    Rule {
        code: "cpln/vm-value",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider holds each of a virtual machine's settings to a range, a length \
            or a set of choices.",
        failing: machine!("vm.cpu.threads: 16"),
        passing: machine!("vm.cpu.threads: 2"),
        check: declared,
    },
    Rule {
        code: "cpln/vm-halted",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses a halted virtual machine whose options ask for a running \
            replica, as the provider's default minimum of 1 does.",
        failing: machine!("vm.runStrategy: Halted\noptions.autoscaling: {metric: disabled}"),
        passing: machine!(
            "vm.runStrategy: Halted\noptions.autoscaling: {metric: disabled, minScale: 0, maxScale: 0}"
        ),
        check: halted,
    },
];

fn block(workload: &Field, report: &mut Report) {
    let vm = workload.key("vm");
    match Type::of(workload) {
        Some(Type::Vm) if vm.is_absent() => {
            report.at(
                &vm,
                "A virtual machine needs a boot image and a volume set to keep its disk on.",
            );
        }
        Some(kind) if kind != Type::Vm && vm.is_set() => {
            let message = format!(
                "A {} takes no virtual machine settings. Remove them, or change the type.",
                kind.noun()
            );
            report.at(&vm, message).fixes(remove(&vm));
        }
        _ => {}
    }
}

fn container(workload: &Field, report: &mut Report) {
    if Type::of(workload) != Some(Type::Vm) {
        return;
    }
    let all = containers(workload);
    for extra in all.iter().skip(1) {
        report
            .at(extra, "A virtual machine has exactly one container. Remove this one.")
            .fixes(remove(extra));
    }
    let Some(container) = all.first() else { return };
    let refused = container.each("{image,command,args,lifecycle,workingDirectory}");
    for field in
        refused.iter().chain(&workload.each("securityOptions")).filter(|field| field.is_set())
    {
        let message =
            format!("A virtual machine takes no {}. Remove it.", words::lowered(&field.label()));
        report.at(field, message).fixes(remove(field));
    }
    for check in container
        .each("{readinessProbe,livenessProbe}.{exec,grpc}")
        .iter()
        .filter(|check| check.is_set())
    {
        report
            .at(check, "A virtual machine can be probed only by HTTP or TCP. Choose one of those.");
    }
    for variable in env_references(&container.key("env")) {
        if variable.text().is_some_and(|text| text.starts_with("cpln://reference/")) {
            report
                .at(&variable, "A virtual machine cannot read cpln://reference/ values. Remove it.")
                .fixes(remove(&variable));
        }
    }
    let cpu = container.key("cpu");
    if let Some(amount) = sound(Measure::Cpu, &cpu).map(Cpu::from_millicores)
        && amount.cores().fract() != 0.0
    {
        let whole = Measure::Cpu.write(Cpu::from_cores(amount.cores().ceil()).millicores());
        let message = format!(
            "A virtual machine's CPU must be whole cores, not {}.",
            Measure::Cpu.write(amount.millicores())
        );
        report.at(&cpu, message).fixes(use_text(&cpu, &whole));
    }
}

fn volumes(workload: &Field, report: &mut Report) {
    if Type::of(workload) != Some(Type::Vm) {
        return;
    }
    let boot = workload.field("vm.bootDisk.bootOrder");
    let mut taken: IndexSet<_> =
        if boot.is_absent() { Some(1) } else { boot.int() }.into_iter().collect();
    for volume in workload.each("containers[0].volumes[]") {
        let [name, path, order, uri] =
            ["name", "path", "bootOrder", "uri"].map(|key| volume.key(key));
        if name.is_absent() {
            report.at(&name, "Disk name is needed on a virtual machine.");
        }
        if path.is_set() {
            report.at(&path, "A virtual machine mounts its own disks, so this takes no mount path. Remove it.").fixes(remove(&path));
        }
        let is_secret = match uri.text() {
            Some(text) => text.starts_with("cpln://secret/") || text.starts_with("k8s://secret/"),
            None => uri.target(SECRET).is_some(),
        };
        if order.is_set() && is_secret {
            report
                .at(&order, "A secret cannot be booted from. Remove the boot order.")
                .fixes(remove(&order));
        } else if let Some(place) = order.int().filter(|place| !taken.insert(*place)) {
            report
                .at(&order, format!("Another disk has boot order {place}. Choose another."))
                .fixes(remove(&order));
        }
    }
}

fn halted(workload: &Field, report: &mut Report) {
    let (strategy, scaling) =
        (workload.field("vm.runStrategy"), workload.field("options.autoscaling"));
    if Type::of(workload) == Some(Type::Vm)
        && strategy.text() == Some("Halted")
        && scaling.key("minScale").effective_int() > Some(0)
    {
        let none = Value::map([
            ("metric", Value::from("disabled")),
            ("minScale", 0.into()),
            ("maxScale", 0.into()),
        ]);
        report
            .at(&strategy, "A virtual machine that is kept off must have a minimum and a maximum of 0 replicas.")
            .fixes(put("Scale it to none", &scaling, none));
    }
}
