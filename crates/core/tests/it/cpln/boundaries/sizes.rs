//! CPU, memory and GPUs.

use super::{WORKLOAD, container, limit};

#[test]
fn cpu_and_memory_formats() {
    let taken = ["25m", "'1'", "2", "0.5", "'0.025'", "'1.125'"];
    limit(
        WORKLOAD,
        &container("cpu: VALUE"),
        "cpln/cpu-format",
        &taken,
        &["'.5'", "'1.'", "'0.1234'", "1.5m", "100M", "1 core", "'-1'", "'1e3'", "''"],
    );
    let taken = [
        "32Mi",
        "64M",
        "64m",
        "64mi",
        "1.5Gi",
        "1G",
        "65536Ki",
        "65536ki",
        "70000k",
        "70000K",
        "'67108864'",
    ];
    let refused = ["1GB", "512MiB", "1Ti", "1g", "1gi", "64MI", "1.2345Gi", "1 Gi", "Gi"];
    limit(WORKLOAD, &container("cpu: '1', memory: VALUE"), "cpln/memory-format", &taken, &refused);
}

#[test]
fn cpu_and_memory_minimums_count_as_the_api_does() {
    limit(
        WORKLOAD,
        &container("cpu: VALUE"),
        "cpln/cpu-minimum",
        &["25m", "'0.025'"],
        &["24m", "'0.024'", "'0'"],
    );
    let refused = ["31Mi", "31.999Mi", "33M", "0.031Gi", "'128'"];
    limit(
        WORKLOAD,
        &container("memory: VALUE"),
        "cpln/memory-minimum",
        &["32Mi", "34M", "0.032Gi", "32256Ki"],
        &refused,
    );
}

#[test]
fn memory_may_be_exactly_eight_times_the_cpu() {
    let taken = [
        "memory: 400Mi",
        "cpu: 128m, memory: 1Gi",
        "cpu: '0.125', memory: 1000Mi",
        "cpu: 120m, memory: 1G",
    ];
    limit(
        WORKLOAD,
        &container("VALUE"),
        "cpln/memory-ratio",
        &taken,
        &["memory: 401Mi", "cpu: 127m, memory: 1Gi"],
    );
    let tagged = |tag| {
        format!("{}\ntags: {{cpln/relaxMemoryToCpuRatio: {tag}}}", container("memory: VALUE"))
    };
    limit(WORKLOAD, &tagged("'on'"), "cpln/memory-ratio", &["1600Mi"], &["1601Mi"]);
    limit(WORKLOAD, &tagged("'false'"), "cpln/memory-ratio", &["400Mi"], &["401Mi"]);
}

#[test]
fn a_stateful_minimum_stays_near_its_maximum_unless_capacity_ai_is_on_everywhere() {
    let stateful = format!("type: stateful\n{}", container("VALUE"));
    let taken = [
        "cpu: '1', minCpu: 250m",
        "cpu: '8', minCpu: '4'",
        "cpu: '2', memory: 8Gi, minMemory: 4Gi",
    ];
    let refused = [
        "cpu: '1', minCpu: 249m",
        "cpu: '8', minCpu: 3999m",
        "cpu: '2', memory: 8Gi, minMemory: 4095Mi",
    ];
    limit(WORKLOAD, &stateful, "cpln/stateful-spread", &taken, &refused);
    let waived = format!("{stateful}\noptions.autoscaling.metric: rps");
    limit(WORKLOAD, &waived, "cpln/stateful-spread", &refused, &[]);
    let but_one = format!(
        "{waived}\nlocalOptions: [{{location: aws-us-west-2, capacityAi: false, autoscaling: {{metric: rps}}}}]"
    );
    limit(WORKLOAD, &but_one, "cpln/stateful-spread", &taken, &refused);
}

#[test]
fn gpu_sizes() {
    let with = |model, count| {
        container(&format!("gpuNvidia: {{model: {model}, quantity: {count}}}, VALUE"))
    };
    let taken = [
        "cpu: '2', memory: 7Gi",
        "cpu: '2', memory: 14000Mi",
        "cpu: '4', memory: 31Gi",
        "cpu: '8', memory: 7Gi",
    ];
    let refused = [
        "cpu: 1999m, memory: 7Gi",
        "cpu: '2', memory: 7167Mi",
        "cpu: 3999m, memory: 14001Mi",
        "cpu: 8001m, memory: 7Gi",
        "cpu: '8', memory: 31745Mi",
        "cpu: '4', minCpu: '1', memory: 7Gi",
    ];
    limit(WORKLOAD, &with("t4", 1), "cpln/gpu-size", &taken, &refused);
    limit(WORKLOAD, &with("t4", 0), "cpln/gpu-size", &taken, &refused);
    let taken = ["cpu: '8', memory: 14Gi", "cpu: '16', memory: 62Gi"];
    limit(
        WORKLOAD,
        &with("t4", 2),
        "cpln/gpu-size",
        &taken,
        &["cpu: 7999m, memory: 14Gi", "cpu: '8', memory: 13Gi"],
    );
    let taken = ["cpu: '6', memory: 8Gi", "cpu: '8', memory: 62Gi"];
    limit(
        WORKLOAD,
        &with("a10g", 1),
        "cpln/gpu-size",
        &taken,
        &["cpu: 5999m, memory: 8Gi", "cpu: '6', memory: 7Gi"],
    );
    limit(WORKLOAD, &with("a10g", 2), "cpln/gpu-size", &[], &taken);
}
