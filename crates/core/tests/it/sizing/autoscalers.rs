use stackform_core::{
    Design,
    insight::{
        VIEWS,
        capacity::{self, Autoscaler},
        finding::Status,
    },
};

use super::{capacity::shop, changed, reasons, starter};

fn first(design: &Design, changes: &str) -> Autoscaler {
    capacity::of(&changed(design, changes), VIEWS).autoscalers.remove(0)
}

/// From 2 to 10 pods that request 100m and 128Mi.
fn hpa(changes: &str) -> Autoscaler {
    first(&starter("kubernetes-service"), &changes.replace("SPEC", "web-autoscaler.spec"))
}

fn replicas(scaler: &Autoscaler, loads: &[f64], running: u32) -> Option<u32> {
    scaler.under(loads, running.into()).replicas.map(|count| count as u32)
}

#[test]
fn the_manuals_example_doubles_at_200m_and_halves_at_50m() {
    let scaler = hpa(
        "{SPEC.metrics: [{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 100m}}}]}",
    );
    assert_eq!(replicas(&scaler, &[4.0 * 0.2], 4), Some(8));
    assert_eq!(replicas(&scaler, &[4.0 * 0.05], 4), Some(2));
}

#[test]
fn it_is_the_documented_formula_with_its_tolerance_for_every_whole_percentage() {
    let scaler = hpa("{}");
    for (running, percent) in
        (2..=10_u32).flat_map(|running| (0..300_u32).map(move |percent| (running, percent)))
    {
        let is_close = percent.abs_diff(70) * 10 <= 70;
        let desired = if is_close { running } else { (running * percent).div_ceil(70) };
        let cores = f64::from(running * percent) / 1000.0;
        assert_eq!(
            replicas(&scaler, &[cores], running),
            Some(desired.clamp(2, 10)),
            "{running} at {percent}%"
        );
    }
}

#[test]
fn of_several_metrics_the_one_that_asks_for_most_decides() {
    let scaler = hpa("{'SPEC.metrics[1]': {type: External, external: {metric: {name: queue}, target: {type: AverageValue, averageValue: 30}}},
        'SPEC.metrics[2]': {type: Object, object: {metric: {name: hits}, target: {type: Value, value: 2k}}}}");
    assert_eq!(replicas(&scaler, &[0.35, 0.0, 0.0], 3), Some(5));
    assert_eq!(replicas(&scaler, &[0.35, 181.0, 0.0], 3), Some(7));
    assert_eq!(replicas(&scaler, &[0.35, 181.0, 6000.0], 3), Some(9));
    assert_eq!(scaler.under(&[7.0, 0.0, 0.0], 3.0).finding.status, Status::Risky);
}

#[test]
fn its_behaviour_can_turn_a_direction_off_but_its_own_tolerance_is_dropped() {
    assert_eq!(replicas(&hpa("{}"), &[0.3], 4), Some(4));
    assert_eq!(replicas(&hpa("{SPEC.behavior.scaleUp.tolerance: '0.05'}"), &[0.3], 4), Some(4));
    assert_eq!(
        replicas(&hpa("{SPEC.behavior.scaleDown.selectPolicy: Disabled}"), &[0.0], 4),
        Some(4)
    );
}

#[test]
fn without_metrics_it_aims_at_80_percent_of_the_cpu_request() {
    assert_eq!(replicas(&hpa("{SPEC.metrics: null}"), &[0.4], 2), Some(5));
}

#[test]
fn a_metric_that_cannot_be_computed_stops_it_scaling_down() {
    let scaler = hpa("{'web.spec.template.spec.containers[0].resources.requests.cpu': null,
        'SPEC.metrics[1]': {type: Pods, pods: {metric: {name: rps}, target: {type: AverageValue, averageValue: 10}}}}");
    assert_eq!([0.0, 90.0].map(|load| replicas(&scaler, &[0.0, load], 6)), [Some(6), Some(9)]);
    assert!(
        reasons(&scaler.under(&[0.0, 0.0], 6.0).finding.because)
            .contains(&"?No cpu request to take a share of".into())
    );
}

#[test]
fn the_curve_steps_where_the_answer_changes() {
    let steps = hpa("{SPEC.maxReplicas: 5}").curve(0, &[0.0], 2.0).unwrap().steps;
    let rounded: Vec<_> =
        steps.iter().map(|(load, count)| ((load * 1000.0).round(), *count)).collect();
    assert_eq!(rounded, [(0.0, 2.0), (154.0, 3.0), (210.0, 4.0), (280.0, 5.0)]);
}

#[test]
fn control_plane_keeps_each_replica_at_or_below_its_target() {
    let scaling = |block: &str| {
        first(&shop(), &format!("{{api.options.autoscaling: {{maxScale: 20, {block}}}}}"))
    };
    assert_eq!(
        [0.9, 0.91].map(|cores| replicas(&first(&shop(), "{}"), &[cores], 3)),
        [Some(3), Some(4)]
    );
    assert_eq!(replicas(&scaling("metric: rps, target: 100"), &[1001.0], 1), Some(11));
    assert_eq!(replicas(&scaling("metric: rps"), &[950.0], 1), Some(10));
    let several = scaling("multis: [{metric: rps, target: 100}, {metric: memory, target: 50}]");
    assert_eq!(replicas(&several, &[300.0, 2048.0], 1), Some(8));
    for unpublished in ["metric: keda", "metric: latency, target: 200"] {
        let outcome = scaling(unpublished).under(&[1.0], 1.0);
        assert_eq!((outcome.replicas, outcome.finding.status), (None, Status::Unknown));
    }
}
