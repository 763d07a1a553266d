//! A node's size in words, and machines that go with each GPU.

use stackform_check::rules::{Report, Rule, fixes::use_value};
use stackform_model::{Fix, Guide, Severity, program::Field};
use stackform_yaml::Value;

use super::{WITH_POOLS, pools_in};

pub(crate) const RULES: &[Rule] = &[Rule {
    code: "gke/gpu-machine",
    severity: Severity::Warning,
    applies_to: WITH_POOLS,
    explanation: "Each GPU model is offered on one series of machines, and most of those come with \
        a fixed number. A model or machine that Stackform does not know is not judged.",
    failing: "nodeConfig: {machineType: e2-standard-4, guestAccelerators: [{type: nvidia-l4, count: 1}]}",
    passing: "nodeConfig: {machineType: g2-standard-4, guestAccelerators: [{type: nvidia-l4, count: 1}]}",
    check: |inputs, report| {
        for pool in pools_in(inputs) {
            gpu_fit(&pool.key("nodeConfig"), report);
        }
    },
}];

pub(crate) const GUIDE: Guide = Guide {
    name: "gke-machine",
    note: Some(node_in_words),
    offers: Some(("Choose a GPU machine", gpu_machines)),
};

/// Machine type, GPU type and count. The g2, a2 and a3 machines come with their GPUs
/// (Cyclenerd/google-cloud-pricing-cost-calculator at dac3128, build/gcp.yml); a T4 is attached to
/// an n1 (the Compute Engine manual, "GPU machine types").
pub(super) const GPU_MACHINES: [(&str, &str, i64); 15] = [
    ("n1-standard-4", "nvidia-tesla-t4", 1),
    ("n1-standard-8", "nvidia-tesla-t4", 1),
    ("g2-standard-4", "nvidia-l4", 1),
    ("g2-standard-8", "nvidia-l4", 1),
    ("g2-standard-16", "nvidia-l4", 1),
    ("g2-standard-24", "nvidia-l4", 2),
    ("g2-standard-48", "nvidia-l4", 4),
    ("g2-standard-96", "nvidia-l4", 8),
    ("a2-highgpu-1g", "nvidia-tesla-a100", 1),
    ("a2-highgpu-2g", "nvidia-tesla-a100", 2),
    ("a2-highgpu-4g", "nvidia-tesla-a100", 4),
    ("a2-ultragpu-1g", "nvidia-a100-80gb", 1),
    ("a2-ultragpu-8g", "nvidia-a100-80gb", 8),
    ("a3-highgpu-8g", "nvidia-h100-80gb", 8),
    ("a3-megagpu-8g", "nvidia-h100-mega-80gb", 8),
];

/// The sizes are the overlay's, which the page loads only when a design needs them.
fn size(nodes: &Field, machine: &str) -> Option<String> {
    let suggestions = &nodes.key("machineType").hint().suggest;
    if let Some(known) = suggestions.iter().find(|choice| choice.value.as_str() == Some(machine)) {
        return known.help.as_deref().map(str::to_owned);
    }
    custom_size(machine).map(|(cpus, gigabytes)| format!("{cpus} vCPUs, {gigabytes} GB"))
}

/// vCPUs and GB. A custom type names its size: `n2-custom-8-32768`, in vCPUs and MB.
pub(super) fn custom_size(machine: &str) -> Option<(f64, f64)> {
    let mut numbers = machine.split_once("custom-")?.1.split('-').map(str::parse::<u32>);
    let (cpus, megabytes) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    Some((cpus.into(), f64::from(megabytes) / 1024.0))
}

fn node_in_words(nodes: &Field) -> Option<String> {
    let machine = nodes.key("machineType").coerced_text()?;
    let size = size(nodes, &machine);
    let gpu = nodes.key("guestAccelerators").item(0);
    let (Some(gpu_type), Some(count)) = (gpu.key("type").coerced_text(), gpu.key("count").int())
    else {
        return size.map(|size| format!("Each node has {size}."));
    };
    Some(match size {
        Some(size) => format!("Each node has {size} and {count} × {gpu_type}."),
        None => format!("Each node has {count} × {gpu_type}."),
    })
}

fn gpu_fit(nodes: &Field, report: &mut Report) {
    let (machine_type, gpu) = (nodes.key("machineType"), nodes.field("guestAccelerators[0]"));
    let (Some(machine), Some(gpu_type), Some(count)) =
        (machine_type.text(), gpu.key("type").coerced_text(), gpu.key("count").int())
    else {
        return;
    };
    let series = |machine: &str| machine.split('-').next().unwrap_or_default().to_owned();
    if let Some((fitting, ..)) = GPU_MACHINES.iter().find(|(_, known, _)| *known == gpu_type)
        && series(fitting) != series(machine).replace("custom", "n1")
    {
        let exact =
            GPU_MACHINES.iter().find(|(_, known, own)| (*known, *own) == (&gpu_type, count));
        let fitting = exact.map_or(*fitting, |row| row.0);
        let message =
            format!("{gpu_type} goes with {} machines, such as {fitting}.", series(fitting));
        report.at(&machine_type, message).fixes(use_value(&machine_type, fitting));
    } else if let Some((_, built_in, fixed)) = GPU_MACHINES.iter().find(|row| row.0 == machine)
        && series(machine) != "n1"
        && (*built_in, *fixed) != (&gpu_type, count)
    {
        report.at(&machine_type, format!("{machine} always comes with {fixed} × {built_in}. Choose the machine and its GPUs together."));
    }
}

fn gpu_machines(nodes: &Field) -> Vec<Fix> {
    if !nodes.is_editable() {
        return Vec::new();
    }
    let gpus = nodes.key("guestAccelerators");
    let offer = |(machine, gpu_type, count): &(&str, &str, i64)| {
        let size = size(nodes, machine).map(|size| format!(" ({size})")).unwrap_or_default();
        let mut edits = vec![nodes.key("machineType").set(*machine)];
        let driver = Value::map([("gpuDriverVersion", Value::from("DEFAULT"))]);
        let gpu = gpus.item(0);
        if gpus.count() == Some(1) && gpu.written().is_some() && !gpu.is_computed() {
            // A driver and a way of sharing that were chosen already stay.
            edits.extend([gpu.key("type").set(*gpu_type), gpu.key("count").set(*count)]);
            let installation = gpu.key("gpuDriverInstallationConfig");
            edits.extend(installation.is_absent().then(|| installation.set(driver)));
        } else {
            edits.push(gpus.set(Value::list([Value::map([
                ("type", Value::from(*gpu_type)),
                ("count", (*count).into()),
                ("gpuDriverInstallationConfig", driver),
            ])])));
        }
        Fix::choice(format!("{count} × {gpu_type} on {machine}{size}"), edits)
    };
    GPU_MACHINES.iter().map(offer).collect()
}
