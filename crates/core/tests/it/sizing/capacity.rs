use stackform_core::{
    Design,
    insight::{
        VIEWS,
        capacity::{self, MEASURES, Row},
        figure::Unit,
        finding::Status,
    },
};

use super::{changed, reasons, starter, titled};
use crate::harness::{assert_none, open};

pub(super) fn row(design: &Design, name: &str) -> Row {
    let groups = capacity::of(design, VIEWS).groups;
    groups.into_iter().flat_map(|group| group.rows).find(|row| row.name == name).unwrap()
}

/// The count, the cores, the memory and the GPUs.
fn figures(row: &Row) -> String {
    let measures = row.totals.iter().zip(MEASURES).map(|(total, (_, unit))| total.text(unit));
    [row.count.text(Unit::Count)].into_iter().chain(measures).collect::<Vec<_>>().join(" | ")
}

fn check(base: &Design, name: &str, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(changes, expected)| {
        let row = row(&changed(base, changes), name);
        let is_explained = reasons(&row.because).iter().any(|reason| reason.starts_with('?'));
        let is_open = expected.contains("unknown") || expected.contains("or more");
        (figures(&row) != *expected || is_open != is_explained)
            .then(|| format!("{changes}\n  {}, {:?}", figures(&row), reasons(&row.because)))
    });
    assert_none(&wrong.collect::<Vec<_>>());
}

pub(super) fn shop() -> Design {
    open(
        "resources:
  shop: {type: 'cpln:Gvc', properties: {name: shop, locations: [a, b, c]}}
  api:
    type: cpln:Workload
    properties:
      gvc: ${shop.name}
      type: standard
      containers: [{name: main, cpu: 500m, memory: 512Mi}]
      options: {capacityAi: false, autoscaling: {metric: cpu, target: 60, minScale: 2, maxScale: 10}}
",
    )
}

#[test]
fn control_plane_replicas_count_in_every_location_by_the_options_that_apply_there() {
    check(
        &shop(),
        "api",
        &[
            ("{}", "6 – 30 | 3 – 15 | 3 – 15 GiB | 0"),
            ("{api.options.suspend: true}", "0 | 0 | 0 | 0"),
            ("{api.options.autoscaling.metric: disabled}", "6 | 3 | 3 GiB | 0"),
            (
                "{api.localOptions: [{location: b, suspend: true}]}",
                "4 – 20 | 2 – 10 | 2 – 10 GiB | 0",
            ),
            // A local block inherits nothing: 1 to 5, and Capacity AI.
            (
                "{api.localOptions: [{location: b, autoscaling: {metric: rps}}]}",
                "5 – 25 | 2.03 – 12.5 | 2.03 – 12.5 GiB | 0",
            ),
            (
                "{api.localOptions: [{location: elsewhere, suspend: true}]}",
                "6 – 30 | 3 – 15 | 3 – 15 GiB | 0",
            ),
            (
                "{api.options.suspend: true, api.localOptions: [{location: a, capacityAi: false, autoscaling: {metric: rps}}]}",
                "1 – 5 | 0.5 – 2.5 | 512 MiB – 2.5 GiB | 0",
            ),
            (
                "{'api.containers[1]': {name: side, gpuNvidia: {model: t4, quantity: 2}}}",
                "6 – 30 | 3.3 – 16.5 | 3.75 – 18.75 GiB | 12 – 60",
            ),
            (
                "{api.type: stateful, 'api.containers[0].minCpu': 250m}",
                "6 – 30 | 1.5 – 15 | 3 – 15 GiB | 0",
            ),
            ("{api.options: null}", "3 | 0.075 – 1.5 | 96 MiB – 1.5 GiB | 0"),
            (
                "{api.type: serverless, api.options.autoscaling.minScale: 0}",
                "3 – 30 | 1.5 – 15 | 1.5 – 15 GiB | 0",
            ),
            ("{api.type: cron}", "0 – 3 | 0 – 1.5 | 0 – 1.5 GiB | 0"),
            ("{api.gvc: other}", "2 – 10 or more | 1 – 5 or more | 1 – 5 GiB or more | 0"),
            (
                "{shop.locationQuery: {spec: {}}}",
                "6 – 30 or more | 3 – 15 or more | 3 – 15 GiB or more | 0",
            ),
            (
                "{api.options.autoscaling.maxScale: '${later}'}",
                "6 – unknown | 3 – unknown | 3 GiB – unknown | 0",
            ),
        ],
    );
}

#[test]
fn a_pod_asks_for_its_containers_or_for_its_largest_init_step() {
    let with = |spec: &str| format!("{{web-autoscaler: null, web.spec.template.spec: {{{spec}}}}}");
    let cpu = |name: &str, amount: &str| {
        format!("{{{name}, resources: {{requests: {{cpu: {amount}}}}}}}")
    };
    let main = format!("containers: [{}]", cpu("name: a", "1"));
    let (sidecar, init) = (cpu("restartPolicy: Always", "500m"), cpu("name: i", "2"));
    check(
        &starter("kubernetes-service"),
        "web",
        &[
            ("{}", "2 – 10 | 0.2 – 1 | 256 MiB – 1.25 GiB | 0"),
            (
                &with(
                    "containers: [{resources: {limits: {cpu: 2, memory: 1Gi, nvidia.com/gpu: 1}}}]",
                ),
                "1 | 2 | 1 GiB | 1",
            ),
            (&with(&format!("{main}, initContainers: [{sidecar}]")), "1 | 1.5 | 0 | 0"),
            (&with(&format!("{main}, initContainers: [{init}, {sidecar}]")), "1 | 2 | 0 | 0"),
            (&with(&format!("{main}, initContainers: [{sidecar}, {init}]")), "1 | 2.5 | 0 | 0"),
            (&with(&format!("{main}, overhead: {{cpu: 250m}}")), "1 | 1.25 | 0 | 0"),
            (&with(&format!("{main}, resources: {{requests: {{cpu: 3}}}}")), "1 | 3 | 0 | 0"),
            (&with("containers: '${later}'"), "1 | unknown | unknown | unknown"),
        ],
    );
}

#[test]
fn a_scheduled_job_runs_none_to_its_parallelism_unless_runs_overlap() {
    let job = open(
        "resources: {job: {type: 'kubernetes:batch/v1:CronJob', properties: {spec: {jobTemplate: {spec: {parallelism: 4}}}}}}",
    );
    check(
        &job,
        "job",
        &[
            ("{}", "0 – 4 or more | 0 | 0 | 0"),
            ("{job.spec.concurrencyPolicy: Forbid}", "0 – 4 | 0 | 0 | 0"),
            (
                "{job.spec.concurrencyPolicy: Replace, job.spec.jobTemplate.spec.completions: 2}",
                "0 – 2 | 0 | 0 | 0",
            ),
            ("{job.spec.suspend: true}", "0 | 0 | 0 | 0"),
        ],
    );
}

#[test]
fn a_gke_pool_counts_its_zones_and_its_machines() {
    let design = starter("gke-gpu");
    check(
        &design,
        "gpu",
        &[
            ("{}", "0 – 12 | 0 – 96 | 0 – 384 GiB | 0 – 12"),
            (
                "{gpu.autoscaling: {totalMinNodeCount: 1, totalMaxNodeCount: 5}}",
                "1 – 5 | 8 – 40 | 32 – 160 GiB | 1 – 5",
            ),
            (
                "{gpu.nodeConfig: {machineType: a2-highgpu-8g}}",
                "0 – 12 | 0 – 1152 | 0 – 8160 GiB | 0 – 96",
            ),
            (
                "{gpu.nodeConfig: {machineType: g2-standard-32}}",
                "0 – 12 | 0 – 384 | 0 – 1536 GiB | 0 – 12",
            ),
            (
                "{gpu.nodeConfig.machineType: z9-huge-4}",
                "0 – 12 | 0 – unknown | 0 – unknown | 0 – 12",
            ),
        ],
    );
    check(
        &design,
        "general",
        &[
            ("{}", "3 – 9 | 12 – 36 | 48 – 144 GiB | 0"),
            ("{cluster.location: us-central1-a}", "1 – 3 | 4 – 12 | 16 – 48 GiB | 0"),
            (
                "{cluster.location: us-central1-a, cluster.nodeLocations: [us-central1-b]}",
                "2 – 6 | 8 – 24 | 32 – 96 GiB | 0",
            ),
            ("{general.autoscaling: null, general.nodeConfig: null}", "3 | 6 | 12 GiB | 0"),
            (
                "{general.nodeConfig.machineType: n2-custom-6-12288}",
                "3 – 9 | 18 – 54 | 36 – 108 GiB | 0",
            ),
            (
                "{general.cluster: existing}",
                "1 – 3 or more | 4 – 12 or more | 16 – 48 GiB or more | 0",
            ),
        ],
    );
    let kept = "{cluster.removeDefaultNodePool: null, cluster.location: us-central1-a, cluster.nodeLocations: [us-central1-b]}";
    check(&design, "default-pool", &[(kept, "2 | 4 | 8 GiB | 0")]);
}

#[test]
fn every_suggested_machine_has_the_size_that_the_form_gives_it() {
    let overlay = std::fs::read_to_string(
        crate::harness::checkout()
            .join("crates/platforms/gcp/catalog/gcp/overlays/machine-types.yaml"),
    )
    .unwrap();
    let (design, mut compared) = (starter("gke-gpu"), 0);
    for line in overlay.lines().filter_map(|line| line.trim().strip_prefix("- {value: ")) {
        let words: Vec<_> = line.split([' ', ',', '"']).collect();
        let numbers: Vec<f64> = words.iter().filter_map(|word| word.parse().ok()).collect();
        let change = format!(
            "{{general.nodeConfig.machineType: {}, cluster.location: us-central1-a}}",
            words[0]
        );
        let [cpu, memory, _] = row(&changed(&design, &change), "general").totals;
        assert_eq!(numbers, [cpu.least.value / 1000.0, memory.least.value / 1024.0], "{line}");
        compared += 1;
    }
    assert!(compared > 80);
}

#[test]
fn a_vmware_pool_and_its_control_plane_take_the_providers_defaults() {
    let design = starter("vmware-cluster");
    check(
        &design,
        "workers",
        &[
            ("{}", "3 – 5 | 12 – 20 | 24 – 40 GiB | 0"),
            (
                "{workers.nodePoolAutoscaling: null, workers.config.memoryMb: 16384}",
                "3 | 12 | 48 GiB | 0",
            ),
        ],
    );
    check(
        &design,
        "Control plane",
        &[("{cluster.controlPlaneNode.replicas: 3}", "3 | 12 | 24 GiB | 0")],
    );
}

#[test]
fn pools_are_held_against_the_clusters_limits() {
    let cpu_limit = "cluster.clusterAutoscaling.resourceLimits[0].maximum";
    for (maximum, status, words) in [
        ("192", Status::Good, "take 132 cores. The limit of 192 leaves 60"),
        ("100", Status::Risky, "would take 132 cores, so the limit of 100 stops them first"),
        ("8", Status::Bad, "At their smallest the pools take 12"),
        ("'${later}'", Status::Unknown, "The limit: unknown"),
    ] {
        let found = capacity::of(
            &changed(&starter("gke-gpu"), &format!("{{'{cpu_limit}': {maximum}}}")),
            VIEWS,
        )
        .findings;
        let cpu = titled(&found, "CPU limit of cluster");
        assert!(cpu.status == status && cpu.text.contains(words), "{cpu:#?}");
        assert_eq!(
            titled(&found, "nvidia-l4 limit of cluster").workings,
            ["gpu: 0 – 12 nodes × 1 = 0 – 12"]
        );
    }
}

#[test]
fn a_zone_outside_the_clusters_region_is_an_error() {
    for (changes, count) in [
        ("{}", 0),
        ("{cluster.location: us-central1-f}", 0),
        ("{cluster.location: '${later}'}", 0),
        ("{cluster.location: europe-west1}", 3),
        ("{'gpu.nodeLocations[1]': us-central10-a}", 1),
        ("{cluster.nodeLocations: [us-east1-b]}", 1),
        ("{cluster.nodePools: [{nodeLocations: [us-east1-b]}]}", 1),
        ("{gpu.cluster: projects/p/locations/us-east1/clusters/other}", 3),
    ] {
        let design = changed(&starter("gke-gpu"), changes);
        assert_eq!(
            design.diagnostics().iter().filter(|one| one.code == "gke/zone-region").count(),
            count,
            "{changes}"
        );
    }
}

#[test]
fn a_cluster_that_is_looked_up_goes_by_the_lookups_name() {
    let groups = capacity::of(&starter("vmware-existing-cluster"), VIEWS).groups;
    assert_eq!(groups[0].title, "Nodes of existing (VMware)");
}

#[test]
fn with_auto_provisioning_the_total_reaches_the_limits() {
    let [nodes, cpu, memory, gpus] = capacity::of(&starter("gke-gpu"), VIEWS).groups[0].total();
    assert_eq!(nodes.text(Unit::Count), "3 – 21 or more");
    let most = [cpu, memory, gpus].map(|total| total.most.exact());
    assert_eq!(most, [Some(192_000.0), Some(768.0 * 1024.0), Some(12.0)]);
}

#[test]
fn a_pod_without_requests_says_so_beside_its_zeros() {
    let change = "{'web.spec.template.spec.containers[0].resources': null}";
    let how = row(&changed(&starter("kubernetes-service"), change), "web").how;
    assert!(how.ends_with("; no CPU or memory request"), "{how}");
}
