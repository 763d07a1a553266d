use stackform_core::{
    Design,
    insight::{
        VIEWS,
        finding::Status,
        probes::{self, Container, StartResult, When},
    },
};

use super::{changed, reasons, starter, titled};

fn kubernetes(container: &str) -> Design {
    let change =
        format!("{{'web.spec.template.spec.containers[0]': {{name: web, image: a, {container}}}}}");
    changed(&starter("kubernetes-service"), &change)
}

pub(super) fn with_all_probes() -> Design {
    kubernetes(
        "startupProbe: {grpc: {port: 1}, failureThreshold: 30, periodSeconds: 10},
         readinessProbe: {grpc: {port: 1}, initialDelaySeconds: 2, successThreshold: 2},
         livenessProbe: {grpc: {port: 1}, failureThreshold: 1, timeoutSeconds: 1}",
    )
}

fn first(design: &Design) -> Container {
    probes::containers(design, VIEWS).remove(0)
}

#[test]
fn the_manuals_startup_probe_gives_300_seconds_at_most() {
    let container = first(&with_all_probes());
    assert_eq!(container.start_limit(), When::Between(290.0, 300.0));
    let fates = [290.0, 295.0, 300.0].map(|up| container.start(up).fate);
    assert_eq!(fates, [StartResult::Starts, StartResult::MayBeStopped, StartResult::AlwaysStopped]);
    assert_eq!(container.start(300.0).first_traffic, When::Never);
}

#[test]
fn an_answer_names_its_fields_and_says_which_are_defaults() {
    let start =
        first(&kubernetes("livenessProbe: {periodSeconds: 5, failureThreshold: 0}")).start(20.0);
    let looping = titled(&start.findings, "Restart loop");
    assert_eq!(
        reasons(&looping.because),
        [
            "Liveness › Initial delay: 0 (default)",
            "Liveness › Interval: 5",
            "Liveness › Failures in a row: 0 stands for 3"
        ]
    );
    assert!(
        looping.because.0[1]
            .path
            .to_string()
            .ends_with("containers[0].livenessProbe.periodSeconds")
    );
    assert!(titled(&start.findings, "First traffic").text.starts_with("At once, 20 s before"));
}

#[test]
fn the_offered_change_lets_that_start_through_and_no_smaller_one_does() {
    for (probe, limit) in [("livenessProbe: {}", 95.0), ("startupProbe: {periodSeconds: 7}", 98.0)]
    {
        let design = kubernetes(probe);
        let mended = first(&design.apply(&first(&design).start(95.0).fix.unwrap().edits).unwrap());
        assert!(matches!(mended.start_limit(), When::Between(safe, _) if safe == limit), "{probe}");
        assert_eq!(mended.start(95.0).fix, None);
    }
}

#[test]
fn a_number_known_only_at_deploy_time_leaves_the_answer_unknown() {
    let container =
        first(&kubernetes("livenessProbe: {periodSeconds: '${later}'}, readinessProbe: {}"));
    let start = container.start(5.0);
    assert_eq!((start.fate, container.hang().restarted), (StartResult::Unknown, When::Unknown));
    assert!(
        reasons(&start.findings[0].because)
            .contains(&"?Liveness › Interval: known only at deploy time".into())
    );
    assert!(!container.liveness.settings[1].is_editable);
}

#[test]
fn the_time_to_stop_is_the_probes_or_the_pods_and_a_hook_delays_the_signal() {
    for (container, restarted) in [
        ("livenessProbe: {}", When::Between(21.0, 61.0)),
        ("livenessProbe: {terminationGracePeriodSeconds: 5}", When::Between(21.0, 36.0)),
        ("livenessProbe: {terminationGracePeriodSeconds: 1}", When::Between(21.0, 33.0)),
        (
            "livenessProbe: {}, lifecycle: {preStop: {sleep: {seconds: 10}}}",
            When::Between(31.0, 61.0),
        ),
        (
            "livenessProbe: {}, lifecycle: {preStop: {exec: {command: [a]}}}",
            When::Between(21.0, 63.0),
        ),
        ("readinessProbe: {}", When::Never),
    ] {
        assert_eq!(first(&kubernetes(container)).hang().restarted, restarted, "{container}");
    }
}

#[test]
fn control_plane_has_its_own_defaults() {
    let standard = "{web.type: standard, 'web.containers[0].readinessProbe': {tcpSocket: {}}, 'web.containers[0].livenessProbe': {tcpSocket: {}}}";
    let container = first(&changed(&starter("web-service"), standard));
    assert_eq!(container.start(0.0).first_traffic, When::Between(10.0, 20.0));
    assert_eq!(container.start_limit(), When::Between(80.0, 90.0));
    assert_eq!(container.hang().restarted, When::Between(21.0, 121.0));
}

#[test]
fn a_serverless_workload_without_a_probe_is_unknown_and_not_unprobed() {
    let design = changed(&starter("web-service"), "{'web.containers[0]': {name: main, image: a}}");
    assert_eq!(titled(&first(&design).hang().findings, "Restarted").status, Status::Unknown);
    assert_eq!(first(&changed(&design, "{web.type: standard}")).hang().restarted, When::Never);
}

#[test]
fn a_readiness_probe_says_when_traffic_stops_though_the_restart_is_unknown() {
    let hang = first(&starter("web-service")).hang();
    assert_eq!((hang.traffic_stops, hang.restarted), (When::Between(21.0, 31.0), When::Unknown));
}

#[test]
fn sidecars_are_listed_and_jobs_without_probes_are_not() {
    let inits = "{web.spec.template.spec.initContainers: [{name: once}, {name: proxy, restartPolicy: Always}]}";
    let listed = probes::containers(&changed(&starter("kubernetes-service"), inits), VIEWS);
    assert_eq!(listed.iter().map(|one| &one.name).collect::<Vec<_>>(), ["web", "proxy"]);
    assert_eq!(probes::containers(&starter("cron-job"), VIEWS), []);
}

#[test]
fn a_hook_after_the_start_is_said_to_delay_traffic() {
    let hooked = first(&kubernetes("lifecycle: {postStart: {sleep: {seconds: 60}}}"));
    assert_eq!(titled(&hooked.notes, "Hook after start").status, Status::Unknown);
}
