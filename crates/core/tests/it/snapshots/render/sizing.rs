//! The probes, capacity and addresses views.

use stackform_core::{
    Design,
    insight::{
        VIEWS, addresses,
        capacity::{self, Autoscaler, MEASURES},
        figure::{Extent, Unit, number},
        probes::{self, Container, Setting, StartResult},
    },
};

use super::{
    findings::{write_findings, write_lanes, write_reasons},
    write_fix,
};

/// How long the application takes to start: soon, and later than most probes allow.
const START_SECONDS: [f64; 2] = [5.0, 120.0];

/// Loads, as multiples of the load that is on target.
const LOAD_FACTORS: [f64; 3] = [0.5, 1.05, 3.0];

pub fn probes(design: &Design) -> String {
    let mut out = String::new();
    for container in probes::containers(design, VIEWS) {
        put!(out, "container {} of {} [{}]", container.name, container.resource, container.path);
        for probe in container.probes() {
            let settings: Vec<_> = probe.settings.iter().map(setting_text).collect();
            put!(out, "  {}: {}", probe.title, settings.join(", "));
        }
        put!(out, "  {}", setting_text(&container.stop.grace));
        put!(out, "  start limit: {}", container.start_limit().text());
        write_findings(&mut out, &container.notes);
        for seconds in START_SECONDS {
            write_start(&mut out, &container, seconds);
        }
        let hang = container.hang();
        let (traffic, noticed) = (hang.traffic_stops.text(), hang.noticed.text());
        let restarted = hang.restarted.text();
        put!(out, "on a hang: traffic stops {traffic}, noticed {noticed}, restarted {restarted}");
        write_findings(&mut out, &hang.findings);
        write_lanes(&mut out, &hang.picture);
    }
    out
}

fn setting_text(setting: &Setting) -> String {
    if setting.text.is_empty() {
        return format!("{} {} (default)", setting.label, setting.default);
    }
    format!("{} {}", setting.label, setting.text)
}

fn write_start(out: &mut String, container: &Container, seconds: f64) {
    let start = container.start(seconds);
    let fate = match start.fate {
        StartResult::Starts => "starts",
        StartResult::MayBeStopped => "may be stopped",
        StartResult::AlwaysStopped => "always stopped",
        StartResult::Unknown => "unknown",
    };
    put!(out, "up after {seconds} s: {fate}, first traffic {}", start.first_traffic.text());
    write_findings(out, &start.findings);
    if let Some(fix) = &start.fix {
        write_fix(out, fix);
    }
    write_lanes(out, &start.picture);
}

pub fn capacity(design: &Design) -> String {
    let capacity = capacity::of(design, VIEWS);
    let mut out = String::new();
    for group in &capacity.groups {
        let [count, totals @ ..] = group.total();
        put!(
            out,
            "{}: {} {}, {}",
            group.title,
            count.text(Unit::Count),
            group.counts,
            sizes(totals)
        );
        for row in &group.rows {
            let (count, totals) = (row.count.text(Unit::Count), sizes(row.totals));
            put!(out, "  {}: {count} ({}), {totals} [{}]", row.name, row.how, row.path);
            write_reasons(&mut out, &row.because);
        }
    }
    write_findings(&mut out, &capacity.findings);
    for autoscaler in &capacity.autoscalers {
        write_autoscaler(&mut out, autoscaler);
    }
    out
}

fn sizes(totals: [Extent; 3]) -> String {
    let mut parts = Vec::new();
    for ((name, unit), total) in MEASURES.into_iter().zip(totals) {
        parts.push(format!("{name} {}", total.text(unit)));
    }
    parts.join(", ")
}

fn write_autoscaler(out: &mut String, autoscaler: &Autoscaler) {
    let replicas = autoscaler.replicas.text(Unit::Count);
    put!(out, "autoscaler {}: {replicas} replicas [{}]", autoscaler.name, autoscaler.path);
    let running = autoscaler.replicas.least.value.max(1.0);
    let on_target: Vec<_> =
        autoscaler.metrics.iter().map(|metric| metric.on_target(running).unwrap_or(0.0)).collect();
    for (position, metric) in autoscaler.metrics.iter().enumerate() {
        put!(out, "  {}: up to {} {}", metric.name, number(autoscaler.axis(metric)), metric.unit);
        let Some(curve) = autoscaler.curve(position, &on_target, running) else { continue };
        let step = |(load, count): &(f64, f64)| format!("{count} from {}", number(*load));
        put!(out, "    {}", curve.steps.iter().map(step).collect::<Vec<_>>().join(", "));
    }
    for factor in LOAD_FACTORS {
        let loads: Vec<_> = on_target.iter().map(|load| load * factor).collect();
        let outcome = autoscaler.under(&loads, running);
        let replicas = outcome.replicas.map_or("unknown".to_owned(), number);
        put!(out, "  at {factor} times the target load: {replicas}");
        write_findings(out, [&outcome.finding]);
    }
}

pub fn addresses(design: &Design) -> String {
    let mut out = String::new();
    for plan in addresses::plans(design, VIEWS) {
        put!(out, "{} [{}]", plan.name, plan.path);
        for entry in &plan.entries {
            put!(out, "  {}: {} ({}) [{}]", entry.title, entry.addresses, entry.count, entry.path);
        }
        write_findings(&mut out, plan.overlaps.iter().chain(&plan.supply));
        write_lanes(&mut out, &plan.picture);
    }
    out
}
