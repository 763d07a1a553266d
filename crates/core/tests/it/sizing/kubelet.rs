//! The kubelet's prober, step by step, against which the timeline's formulas are held.

use stackform_core::insight::{
    VIEWS,
    probes::{self, StartResult, When},
};

use crate::harness::open;

/// Steps to a second.
const RATE: u32 = 2;
const LONGEST_PERIOD: u32 = 5;

#[derive(Clone, Copy, Debug)]
struct Numbers {
    delay: u32,
    period: u32,
    timeout: u32,
    failures: u32,
    passes: u32,
}

/// Startup, readiness and liveness.
type Probes = [Option<Numbers>; 3];

#[derive(Default)]
struct Worker {
    /// A ticker keeps one tick for a worker that is busy.
    has_tick: bool,
    check: Option<(u32, bool)>,
    run: (bool, u32),
}

#[derive(Default)]
struct Run {
    ready: Option<u32>,
    unready: Option<u32>,
    stopped: Option<u32>,
}

fn simulate(probes: Probes, phases: [u32; 3], up: u32, hang: u32, end: u32) -> Run {
    let (mut workers, mut run) = (<[Worker; 3]>::default(), Run::default());
    let mut has_started = probes[0].is_none();
    for now in 0..end {
        for (role, worker) in workers.iter_mut().enumerate() {
            let Some(numbers) = probes[role] else { continue };
            worker.has_tick |= (now + phases[role]).is_multiple_of(numbers.period * RATE);
            loop {
                if let Some((_, passed)) = worker.check.take_if(|(ends, _)| *ends == now) {
                    worker.run =
                        (passed, if worker.run.0 == passed { worker.run.1 + 1 } else { 1 });
                    match (role, passed) {
                        _ if worker.run.1
                            < if passed { numbers.passes } else { numbers.failures } => {}
                        (0, true) => has_started = true,
                        (1, true) => run.ready = run.ready.or(Some(now)),
                        (1, false) => run.unready = run.unready.or(run.ready.map(|_| now)),
                        (_, false) => run.stopped = run.stopped.or(Some(now)),
                        _ => {}
                    }
                }
                if worker.check.is_some() || !std::mem::take(&mut worker.has_tick) {
                    break;
                }
                if now >= numbers.delay * RATE && has_started == (role != 0) {
                    let length = if now >= hang { numbers.timeout * RATE } else { 0 };
                    worker.check = Some((now + length, (up..hang).contains(&now)));
                }
            }
        }
        if has_started && probes[1].is_none() {
            run.ready = run.ready.or(Some(now));
        }
        if run.stopped.is_some_and(|moment| moment < hang) {
            break;
        }
    }
    run
}

fn container(probes: Probes) -> probes::Container {
    let written = ["startup", "readiness", "liveness"].into_iter().zip(probes).filter_map(|(role, numbers)| {
        let Numbers { delay, period, timeout, failures, passes } = numbers?;
        Some(format!(
            "{role}Probe: {{initialDelaySeconds: {delay}, periodSeconds: {period}, timeoutSeconds: \
             {timeout}, failureThreshold: {failures}, successThreshold: {passes}}}"
        ))
    });
    let spec = format!("{{containers: [{{{}}}]}}", written.collect::<Vec<_>>().join(", "));
    let text = format!(
        "resources: {{app: {{type: 'kubernetes:core/v1:Pod', properties: {{spec: {spec}}}}}}}"
    );
    probes::containers(&open(&text), VIEWS).remove(0)
}

/// Every run lies in the window, and some come within a second of each of its ends.
fn assert_spans(when: When, moments: &[u32], case: &str) {
    let seconds = |steps: Option<&u32>| steps.map(|steps| f64::from(*steps) / f64::from(RATE));
    match (when, seconds(moments.iter().min()).zip(seconds(moments.iter().max()))) {
        (When::Never, None) => {}
        (When::Between(earliest, latest), Some((first, last)))
            if first == earliest && (latest - 1.0..=latest).contains(&last) => {}
        (_, simulated) => panic!("{when:?}, but simulated {simulated:?}: {case}"),
    }
}

#[test]
fn every_window_is_what_the_prober_does_over_all_alignments_of_its_clocks() {
    let mut random = fastrand::Rng::with_seed(2026);
    let mut fates = Vec::new();
    for _ in 0..300 {
        let probes: Probes = [0, 1, 2].map(|role| {
            (random.u8(0..4) > 0).then(|| Numbers {
                delay: random.u32(0..8),
                period: random.u32(1..=LONGEST_PERIOD),
                timeout: random.u32(1..8),
                failures: random.u32(1..5),
                passes: if role == 1 { random.u32(1..4) } else { 1 },
            })
        });
        let up = random.u32(0..20);
        let (container, case) = (container(probes), format!("up after {up} with {probes:?}"));
        let steps = || 0..LONGEST_PERIOD * RATE;
        let phases = || steps().flat_map(|a| steps().map(move |b| [a, b, a]));

        let start = container.start(up.into());
        let runs: Vec<_> =
            phases().map(|at| simulate(probes, at, up * RATE, u32::MAX, 50 * RATE)).collect();
        let fate = match runs.iter().filter(|run| run.stopped.is_some()).count() {
            0 => StartResult::Starts,
            stopped if stopped == runs.len() => StartResult::AlwaysStopped,
            _ => StartResult::MayBeStopped,
        };
        assert_eq!(start.fate, fate, "{case}");
        fates.push(fate);
        let counted =
            runs.iter().filter(|run| run.stopped.is_none() || fate == StartResult::AlwaysStopped);
        assert_spans(
            start.first_traffic,
            &counted.filter_map(|run| run.ready).collect::<Vec<_>>(),
            &case,
        );

        let (hang, hung_at) = (container.hang(), 40 * RATE);
        let runs: Vec<_> = phases().map(|at| simulate(probes, at, 0, hung_at, 80 * RATE)).collect();
        let since = |moment: fn(&Run) -> Option<u32>| {
            runs.iter().filter_map(|run| Some(moment(run)? - hung_at)).collect::<Vec<_>>()
        };
        assert_spans(hang.noticed, &since(|run| run.stopped), &case);
        // The container obeys the signal at once, or is killed after the default 30 s.
        let gone = [since(|run| run.stopped), since(|run| Some(run.stopped? + 30 * RATE))];
        assert_spans(hang.restarted, &gone.concat(), &case);
        let lost = [
            since(|run| run.unready.into_iter().chain(run.stopped).min()),
            since(|run| run.unready.into_iter().chain(run.stopped.map(|at| at + 30 * RATE)).min()),
        ];
        assert_spans(hang.traffic_stops, &lost.concat(), &case);
    }
    for fate in [StartResult::Starts, StartResult::MayBeStopped, StartResult::AlwaysStopped] {
        assert!(
            fates.iter().filter(|own| **own == fate).count() >= 20,
            "too few cases of {fate:?}"
        );
    }
}
