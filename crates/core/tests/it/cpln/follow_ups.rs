//! What the form writes beside an edit of a workload, so that the provider's defaults do no harm.

use stackform_core::{Design, Severity};
use stackform_yaml::Edit;

use super::{WORKLOAD, assert_clean, at, changed, codes, path, starter, value};

const INPUTS: &str = "resources.example.properties";

fn edit(design: &Design, place: &str, yaml: &str) -> Design {
    let place = path(&format!("{INPUTS}.{place}"));
    let edit = if yaml.is_empty() { Edit::unset(&place) } else { Edit::set(&place, value(yaml)) };
    design.apply_guided(&[edit]).unwrap()
}

#[track_caller]
fn assert_options(design: &Design, yaml: &str) {
    let sorted = |value: stackform_yaml::Value| -> serde_json::Value {
        serde_json::from_str(&stackform_core::json::Json(value).to_text()).unwrap()
    };
    assert_eq!(at(design, &format!("{INPUTS}.options")).map(sorted), Some(sorted(value(yaml))));
}

#[test]
fn the_first_option_brings_a_metric_that_fits_the_type_and_clearing_it_takes_that_away() {
    for (kind, seeded) in [
        ("type: serverless", "{timeoutSeconds: 30, autoscaling: {metric: concurrency}}"),
        ("type: standard", "{timeoutSeconds: 30, autoscaling: {metric: disabled}}"),
        ("type: stateful", "{timeoutSeconds: 30, autoscaling: {metric: rps}, capacityAi: false}"),
        (
            "containers[0].gpuCustom: {resource: a.b/c, quantity: 1}",
            "{timeoutSeconds: 30, autoscaling: {metric: cpu}, capacityAi: false}",
        ),
    ] {
        let start = changed(WORKLOAD, kind);
        let design = edit(&start, "options.timeoutSeconds", "30");
        assert_options(&design, seeded);
        assert_clean(&design);
        assert_eq!(edit(&design, "options.timeoutSeconds", "").text(), start.text());
    }
}

#[test]
fn choosing_cpu_turns_capacity_ai_off_unless_the_user_turned_it_on() {
    let start = changed(WORKLOAD, "type: standard");
    let design = edit(&start, "options.autoscaling.metric", "cpu");
    assert_options(&design, "{autoscaling: {metric: cpu}, capacityAi: false}");
    assert_eq!(edit(&design, "options.autoscaling", "").text(), start.text());

    let design =
        edit(&edit(&start, "options.capacityAi", "true"), "options.autoscaling.metric", "cpu");
    assert_eq!(codes(&design, Severity::Error), ["cpln/capacity-ai-cpu"]);
}

#[test]
fn what_the_user_chose_outlasts_the_clearing_of_its_neighbours() {
    let start =
        changed(WORKLOAD, "options: {capacityAi: false, autoscaling: {metric: cpu, minScale: 2}}");
    assert_options(
        &edit(&start, "options.autoscaling.minScale", ""),
        "{capacityAi: false, autoscaling: {metric: cpu}}",
    );
    assert_options(
        &edit(&start, "options.autoscaling.metric", ""),
        "{capacityAi: false, autoscaling: {minScale: 2}}",
    );
}

#[test]
fn an_edit_elsewhere_leaves_faulty_options_as_they_are() {
    let design = edit(
        &changed(WORKLOAD, "options: {timeoutSeconds: 30}"),
        "containers[0].image",
        "nginx:1.28",
    );
    assert_options(&design, "{timeoutSeconds: 30}");
}

#[test]
fn a_metric_takes_with_it_the_settings_that_only_it_has() {
    let start = changed(
        WORKLOAD,
        "options.autoscaling: {metric: latency, metricPercentile: p99, target: 200, maxScale: 9}",
    );
    assert_options(
        &edit(&start, "options.autoscaling.metric", "rps"),
        "{autoscaling: {metric: rps, target: 200, maxScale: 9}}",
    );
    assert_options(
        &edit(&start, "options.autoscaling.metric", "keda"),
        "{autoscaling: {metric: keda, maxScale: 9}}",
    );
}

#[test]
fn the_single_metric_joins_the_first_of_several() {
    let start = changed(WORKLOAD, "options.autoscaling: {metric: rps, target: 200}");
    let design = edit(&start, "options.autoscaling.multis", "[{metric: memory, target: 80}]");
    assert_options(
        &design,
        "{autoscaling: {multis: [{metric: memory, target: 80}, {metric: rps, target: 200}]}, capacityAi: false}",
    );
    assert_clean(&design);
    assert_clean(&edit(&design, "options.autoscaling.multis", ""));
}

#[test]
fn a_gpu_turns_capacity_ai_off_in_every_block() {
    let start = changed(
        WORKLOAD,
        "{options.autoscaling.metric: rps, localOptions: [{location: aws-us-west-2, autoscaling: {metric: rps}}]}",
    );
    assert_clean(&edit(&start, "containers[0].gpuCustom", "{resource: amd.com/gpu, quantity: 1}"));
}

#[test]
fn a_new_override_starts_as_a_copy_of_the_options() {
    let start =
        changed(WORKLOAD, "options: {capacityAi: false, autoscaling: {metric: cpu, maxScale: 9}}");
    let design = edit(&start, "localOptions[0]", "{location: aws-us-west-2}");
    let copy = value(
        "{location: aws-us-west-2, capacityAi: false, autoscaling: {metric: cpu, maxScale: 9}}",
    );
    assert_eq!(at(&design, &format!("{INPUTS}.localOptions[0]")), Some(copy));
}

#[test]
fn a_serverless_service_made_standard_goes_on_following_its_requests() {
    let retype = Edit::set(&path("resources.web.properties.type"), "standard");
    let design = starter("web-service.yaml").apply_guided(&[retype]).unwrap();
    assert_clean(&design);
    let scaling = at(&design, "resources.web.properties.options.autoscaling");
    assert_eq!(scaling, Some(value("{metric: rps, target: 100, minScale: 1, maxScale: 5}")));
}

#[test]
fn a_cron_job_gets_a_schedule_that_leaves_with_the_type_unless_it_was_edited() {
    let start = changed(WORKLOAD, "type: standard");
    let job = edit(&start, "type", "cron");
    assert_clean(&job);
    assert_eq!(edit(&job, "type", "standard").text(), start.text());
    let edited = edit(&edit(&job, "jobs[0].schedule", "0 3 * * *"), "type", "standard");
    assert_eq!(codes(&edited, Severity::Error), ["cpln/job-forbidden"]);
}

#[test]
fn what_follows_a_change_of_type_is_put_in_words() {
    let scaled = edit(&changed(WORKLOAD, "type: serverless"), "options.autoscaling.maxScale", "9");
    let said = |design: &Design| {
        let retype = Edit::set(&path(&format!("{INPUTS}.type")), "standard");
        stackform_core::form::side_effects(design, &[retype])
    };
    assert_eq!(said(&scaled), ["Metric is now rps."]);
    assert_eq!(said(&changed(WORKLOAD, "type: serverless")), [""; 0]);
}
