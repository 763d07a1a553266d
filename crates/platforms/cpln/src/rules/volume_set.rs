//! Volume sets (libs-go, pkg/schema/volumeSet/validate.go).

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{change, put, remove, use_text, use_value},
};
use stackform_model::{
    Severity,
    known::{Truth, unsettled},
    program::Field,
    words,
};

use super::sizes::check_format;
use crate::{amounts::Measure, link::VOLUME_SET, schedule};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/volumeset-choice",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "The provider knows three file systems and three performance classes.",
        failing: "fileSystemType: ext3",
        passing: "fileSystemType: xfs",
        check: declared,
    },
    Rule {
        code: "cpln/volumeset-class",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "The API asks an ext4 or xfs volume set for one of the two SSD classes.",
        failing: "performanceClass: null",
        passing: "{performanceClass: null, fileSystemType: shared}",
        check: class,
    },
    Rule {
        code: "cpln/volumeset-minimum",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "A volume starts at 10 GB or more, or at 200 GB on high-throughput SSD.",
        failing: "{performanceClass: high-throughput-ssd, initialCapacity: 100}",
        passing: "{performanceClass: high-throughput-ssd, initialCapacity: 200}",
        check: minimum,
    },
    Rule {
        code: "cpln/volumeset-maximum",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "The API takes sizes of up to 65536 GB, and no starting size above the largest.",
        failing: "{initialCapacity: 100, autoscaling.maxCapacity: 50}",
        passing: "{initialCapacity: 100, autoscaling.maxCapacity: 100}",
        check: maximum,
    },
    Rule {
        code: "cpln/volumeset-scaling",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "The provider takes a largest size from 10 GB, free space from 1 to 100 \
            percent, and a growth factor from 1.1.",
        failing: "autoscaling.scalingFactor: 1",
        passing: "autoscaling.scalingFactor: 1.1",
        check: declared,
    },
    Rule {
        code: "cpln/predictive-range",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "The provider lets a forecast look back up to a week and ahead up to three \
            days, from 2 to 100 samples.",
        failing: "autoscaling.predictive.projectionHours: 168",
        passing: "autoscaling.predictive.projectionHours: 72",
        check: declared,
    },
    Rule {
        code: "cpln/predictive-needs",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "A forecast only brings ordinary growth forward, so the API asks for the free \
            space and the growth factor of that.",
        failing: "autoscaling: {predictive: {enabled: true}}",
        passing: "autoscaling: {minFreePercentage: 20, scalingFactor: 1.5, predictive: {enabled: true}}",
        check: predictive,
    },
    Rule {
        code: "cpln/volumeset-format",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "The provider takes a retention in days, hours or minutes, and a storage class \
            suffix that starts with a letter.",
        failing: "snapshots.retentionDuration: 2w",
        passing: "snapshots.retentionDuration: 14d",
        check: declared,
    },
    Rule {
        code: "cpln/snapshot-schedule",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "The API takes the same schedules as for a cron job, but at most one snapshot \
            an hour: the minute is one number.",
        failing: "snapshots.schedule: '*/30 * * * *'",
        passing: "snapshots.schedule: 30 * * * *",
        check: snapshot_schedule,
    },
    Rule {
        code: "cpln/mount-resources",
        severity: Severity::Error,
        applies_to: &[VOLUME_SET],
        explanation: "The API holds each minimum between a quarter of its maximum and all of it, \
            and within 4 cores or 4 GiB. The defaults are 500m to 2000m, and 1Gi to 2Gi.",
        failing: "mountOptions.resources: {minCpu: 100m}",
        passing: "mountOptions.resources: {minCpu: 100m, maxCpu: 400m}",
        check: mount_resources,
    },
    Rule {
        code: "cpln/volumeset-shared",
        severity: Severity::Warning,
        applies_to: &[VOLUME_SET],
        explanation: "A shared file system has no snapshots, and the API gives it the class shared \
            whatever is asked for.",
        failing: "fileSystemType: shared",
        passing: "{fileSystemType: shared, performanceClass: shared}",
        check: shared,
    },
];

fn is_shared(set: &Field) -> Truth {
    let system = set.key("fileSystemType");
    match system.effective_text().as_deref() {
        Some("shared") => Truth::Is(true),
        Some("ext4" | "xfs") => Truth::Is(false),
        _ => Truth::Unknown(unsettled(&system)),
    }
}

fn class(set: &Field, report: &mut Report) {
    let class = set.key("performanceClass");
    if is_shared(set).is_false() && (class.is_absent() || class.text() == Some("shared")) {
        report
            .at(&class, "Disk type must be one of the two SSDs, unless the file system is shared.")
            .fixes(use_text(&class, "general-purpose-ssd"));
    }
}

fn minimum(set: &Field, report: &mut Report) {
    let size = set.key("initialCapacity");
    let is_fast = set.key("performanceClass").text() == Some("high-throughput-ssd");
    let (least, place) = if is_fast { (200, " on high throughput SSD") } else { (10, "") };
    if size.int().is_some_and(|size| size < least) {
        report
            .at(&size, format!("Starting size must be {least} GB or more{place}."))
            .fixes(use_value(&size, least));
    }
}

fn maximum(set: &Field, report: &mut Report) {
    let (size, largest) = (set.key("initialCapacity"), set.field("autoscaling.maxCapacity"));
    if let (Some(start @ ..=65_536), Some(end @ 10..)) = (size.int(), largest.int())
        && start > end
    {
        report
            .at(&size, format!("Starting size must be {end} GB or less, the largest size."))
            .fixes(put(format!("Raise the largest size to {start} GB"), &largest, start));
    }
}

fn predictive(set: &Field, report: &mut Report) {
    let (scaling, enabled) = (set.key("autoscaling"), set.field("autoscaling.predictive.enabled"));
    let needs = [("minFreePercentage", 20.0), ("scalingFactor", 1.5)]
        .map(|(key, usual)| (scaling.key(key), usual));
    let missing: Vec<_> = needs.iter().filter(|(field, _)| field.is_absent()).collect();
    if enabled.bool() == Some(true) && !missing.is_empty() {
        let labels = words::join_and(
            missing.iter().map(|(field, _)| format!("the {}", words::lowered(&field.label()))),
        );
        let values = words::join_and(missing.iter().map(|(_, usual)| usual.to_string()));
        report
            .at(&enabled, format!("Growing ahead of need also takes {labels}. Fill that in above."))
            .fixes(change(
                format!("Use {values}"),
                missing.iter().map(|(field, usual)| (field, (*usual).into())),
            ));
    }
}

fn snapshot_schedule(set: &Field, report: &mut Report) {
    let field = set.field("snapshots.schedule");
    if let Some((minute, rest)) =
        schedule::check(&field, report).and_then(|text| text.split_once(' '))
        && !minute.bytes().all(|c| c.is_ascii_digit())
    {
        report
            .at(&field, "Snapshots can be taken at most once an hour. Make the minute one number.")
            .fixes(use_text(&field, &format!("0 {rest}")));
    }
}

fn mount_resources(set: &Field, report: &mut Report) {
    let resources = set.field("mountOptions.resources");
    for (measure, least, most) in
        [(Measure::Cpu, "minCpu", "maxCpu"), (Measure::Memory, "minMemory", "maxMemory")]
    {
        let (least, most) = (resources.key(least), resources.key(most));
        check_format(&least, measure, report);
        check_format(&most, measure, report);
        let (Some(low), Some(high)) = (measure.of(&least), measure.of(&most)) else { continue };
        if !(measure.floor_under(high)..=high).contains(&low) {
            let nearest = measure.write(low.max(measure.floor_under(high)).min(high));
            let [floor, high] =
                [measure.floor_under(high), high].map(|amount| measure.write(amount));
            report
                .at(
                    &least,
                    format!(
                        "{} must be from {floor} to {high}, to go with a maximum of {high}.",
                        least.label()
                    ),
                )
                .fixes(use_text(&least, &nearest));
        }
    }
}

fn shared(set: &Field, report: &mut Report) {
    if !is_shared(set).is_true() {
        return;
    }
    let (snapshots, class) = (set.key("snapshots"), set.key("performanceClass"));
    if snapshots.is_set() {
        report
            .at(&snapshots, "A shared file system has no snapshots. Remove these settings.")
            .fixes(remove(&snapshots));
    }
    if class.text().is_some_and(|class| class.ends_with("-ssd")) {
        report
            .at(&class, "A shared file system always gets the disk type shared.")
            .fixes(use_text(&class, "shared"));
    }
}
