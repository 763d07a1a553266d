//! The parts that the probes, capacity and addresses views have in common.

use stackform_core::insight::{
    figure::{Unit, number},
    finding::{Finding, Reasons, Status},
    lanes::{Lanes, Paint},
};

pub fn write_findings<'a>(out: &mut String, findings: impl IntoIterator<Item = &'a Finding>) {
    for finding in findings {
        let status = match finding.status {
            Status::Bad => "problem",
            Status::Risky => "warning",
            Status::Unknown => "unknown",
            Status::Good => "good",
            Status::Plain => "note",
        };
        put!(out, "  {status}: {} | {}", finding.title, finding.text);
        if let Some((used, limit)) = finding.gauge {
            put!(out, "    gauge: {} of {}", used.text(Unit::Count), limit.text(Unit::Count));
        }
        for step in &finding.workings {
            put!(out, "    {step}");
        }
        write_reasons(out, &finding.because);
    }
}

pub fn write_reasons(out: &mut String, reasons: &Reasons) {
    for reason in &reasons.0 {
        let lead = if reason.is_unknown { "unknown because" } else { "because" };
        put!(out, "    {lead} {}: {} [{}]", reason.owner, reason.text, reason.path);
    }
}

/// Positions are in hundredths of the axis.
pub fn write_lanes(out: &mut String, picture: &Lanes) {
    let at = |share: f64| number((share * 100.0).round());
    let ticks: Vec<_> = picture.ticks.iter().map(|(_, label)| label.as_str()).collect();
    if !ticks.is_empty() {
        put!(out, "  axis: {}", ticks.join(", "));
    }
    for lane in &picture.lanes {
        let mut parts = Vec::new();
        for bar in &lane.bars {
            let paint = match bar.paint {
                Paint::Idle => "idle",
                Paint::Busy => "busy",
                Paint::Good => "good",
                Paint::Maybe => "maybe",
                Paint::Bad => "bad",
            };
            let text = format!("{}-{} {paint} {}", at(bar.from), at(bar.to), bar.text);
            parts.push(text.trim_end().to_owned());
        }
        if !lane.marks.is_empty() {
            let passes = lane.marks.iter().filter(|(_, passed)| *passed).count();
            parts.push(format!("{passes} of {} checks pass", lane.marks.len()));
        }
        let title = format!("{} {}", lane.title, lane.detail);
        put!(out, "  lane {}: {}", title.trim_end(), parts.join(", "));
    }
    for (from, to) in &picture.faults {
        put!(out, "  fault: {}-{}", at(*from), at(*to));
    }
}
