//! What containers mount.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{remove, use_text},
};
use stackform_model::{
    Severity,
    program::{Field, Index},
};

use crate::{
    link::{self, VOLUME_SET, WORKLOAD},
    workload::{Type, containers},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/volume-count",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes up to 15 volumes in a container.",
        failing: "containers[0].volumes: [\
            {uri: 's3://a', path: /a}, {uri: 's3://b', path: /b}, {uri: 's3://c', path: /c}, {uri: 's3://d', path: /d}, \
            {uri: 's3://e', path: /e}, {uri: 's3://f', path: /f}, {uri: 's3://g', path: /g}, {uri: 's3://h', path: /h}, \
            {uri: 's3://i', path: /i}, {uri: 's3://j', path: /j}, {uri: 's3://k', path: /k}, {uri: 's3://l', path: /l}, \
            {uri: 's3://m', path: /m}, {uri: 's3://n', path: /n}, {uri: 's3://o', path: /o}, {uri: 's3://p', path: /p}]",
        passing: "containers[0].volumes: [{uri: 's3://assets', path: /assets}]",
        check: declared,
    },
    Rule {
        code: "cpln/volume-value",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider knows seven schemes for a volume's source, and the recovery \
            policies retain and recycle.",
        failing: "containers[0].volumes: [{uri: 'nfs://files', path: /files}]",
        passing: "containers[0].volumes: [{uri: 's3://files', path: /files}]",
        check: declared,
    },
    Rule {
        code: "cpln/volume-uri",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API mounts a whole bucket, container or share, never a folder in one. \
            After cpln:// it takes a secret or a volume set.",
        failing: "containers[0].volumes: [{uri: 's3://assets/images', path: /assets}]",
        passing: "containers[0].volumes: [{uri: 's3://assets', path: /assets}]",
        check: uri,
    },
    Rule {
        code: "cpln/volume-path",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "A mount path is absolute, and none of /dev, /dev/log, /tmp, /var and \
            /var/log. Paths below those are fine.",
        failing: "containers[0].volumes: [{uri: 'scratch://work', path: /tmp}]",
        passing: "containers[0].volumes: [{uri: 'scratch://work', path: /tmp/work}]",
        check: path,
    },
    Rule {
        code: "cpln/volume-path-required",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Outside virtual machines, the API asks each volume for a mount path other \
            than the root.",
        failing: "containers[0].volumes: [{uri: 'scratch://work'}]",
        passing: "containers[0].volumes: [{uri: 'scratch://work', path: /work}]",
        check: path_required,
    },
    Rule {
        code: "cpln/volume-overlap",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The API refuses two volumes of a container at one path, or one inside another.",
        failing: "containers[0].volumes: [{uri: 'scratch://a', path: /data}, {uri: 'scratch://b', path: /data/logs}]",
        passing: "containers[0].volumes: [{uri: 'scratch://a', path: /data}, {uri: 'scratch://b', path: /data-logs}]",
        check: overlap,
    },
    Rule {
        code: "cpln/volume-vm-field",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "A volume's name, bus and boot order describe a virtual machine's disk. The \
            API refuses them elsewhere.",
        failing: "containers[0].volumes: [{uri: 'scratch://work', path: /work, name: work}]",
        passing: "containers[0].volumes: [{uri: 'scratch://work', path: /work}]",
        check: vm_field,
    },
    Rule {
        code: "cpln/volumeset-type",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "An ext4 or xfs volume set gives each replica a disk of its own, so Control \
            Plane mounts it only on stateful workloads and virtual machines.",
        failing: "resources:\n  disk:\n    type: cpln:VolumeSet\n    \
                properties: {name: disk, gvc: shop, initialCapacity: 10, performanceClass: general-purpose-ssd}\n\
            containers[0].volumes: [{uri: '${disk.volumesetLink}', path: /data}]",
        passing: "resources:\n  disk:\n    type: cpln:VolumeSet\n    \
                properties: {name: disk, gvc: shop, initialCapacity: 10, fileSystemType: shared}\n\
            containers[0].volumes: [{uri: '${disk.volumesetLink}', path: /data}]",
        check: set_type,
    },
    Rule {
        code: "cpln/volumeset-use",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "A workload finds volume sets only in its own GVC, and one that is not shared \
            serves a single workload.",
        failing: "resources:\n  disk:\n    type: cpln:VolumeSet\n    \
                properties: {name: disk, gvc: other, initialCapacity: 10, fileSystemType: shared}\n\
            containers[0].volumes: [{uri: '${disk.volumesetLink}', path: /data}]",
        passing: "resources:\n  disk:\n    type: cpln:VolumeSet\n    \
                properties: {name: disk, gvc: shop, initialCapacity: 10, fileSystemType: shared}\n\
            containers[0].volumes: [{uri: '${disk.volumesetLink}', path: /data}]",
        check: set_use,
    },
];

/// Workloads, by the name or the key of each volume set that they mount.
static BY_VOLUME_SET: Index = Index {
    types: &[WORKLOAD],
    keys: |workload| {
        let key = |uri: &Field| match uri.text() {
            Some(text) => Some(format!("name {}", link::name_in(text, VOLUME_SET)?)),
            None => Some(format!("key {}", uri.target(VOLUME_SET)?.owner().name)),
        };
        workload.each("containers[].volumes[].uri").iter().filter_map(key).collect()
    },
};

fn uri(workload: &Field, report: &mut Report) {
    for field in workload.each("containers[].volumes[].uri") {
        let Some((scheme, rest)) = field.text().and_then(|text| text.split_once("://")) else {
            continue;
        };
        let segments: Vec<_> = rest.trim_end_matches('/').split('/').collect();
        let (form, most) = match (scheme, &segments[..]) {
            _ if rest.is_empty() => continue,
            ("s3" | "gs", [_, _, ..]) => ("BUCKET, with no folder", 1),
            ("scratch", [_, _, ..]) => ("NAME, with no folder", 1),
            ("azureblob", [_, _, _, ..]) => ("ACCOUNT/CONTAINER, with no folder", 2),
            ("azurefs", [_] | [_, _, _, ..]) => ("ACCOUNT/SHARE", 2),
            ("cpln", ["secret" | "volumeset", name, ..])
                if !name.is_empty() && !rest.ends_with(' ') =>
            {
                continue;
            }
            ("cpln", _) => ("volumeset/NAME or cpln://secret/NAME", usize::MAX),
            ("k8s", [kind, ..]) if *kind != "secret" => ("secret/NAME", usize::MAX),
            _ => continue,
        };
        let whole = segments.get(..most).map(|kept| format!("{scheme}://{}", kept.join("/")));
        report
            .at(&field, format!("Source must have the form {scheme}://{form}."))
            .fixes(whole.and_then(|whole| use_text(&field, &whole)));
    }
}

/// The folders of an absolute path, with `.`, `..` and extra slashes resolved.
pub(crate) fn folders(path: &str) -> Option<Vec<&str>> {
    let mut folders = Vec::new();
    for name in path.strip_prefix('/')?.split('/') {
        match name {
            "" | "." => {}
            ".." => drop(folders.pop()),
            _ => folders.push(name),
        }
    }
    Some(folders)
}

fn path(workload: &Field, report: &mut Report) {
    for field in workload.each("containers[].volumes[].path") {
        let Some(text) = field.text() else { continue };
        match folders(text).as_deref() {
            None => {
                let absolute = format!("/{}", text.trim_start_matches("./"));
                report
                    .at(&field, "Mount path must start with a slash.")
                    .fixes(use_text(&field, &absolute).filter(|_| !text.is_empty()));
            }
            Some(reserved @ (["dev" | "tmp" | "var"] | ["dev" | "var", "log"])) => {
                let message = format!(
                    "Nothing can be mounted at /{}. Choose a folder below or beside it.",
                    reserved.join("/")
                );
                report.at(&field, message);
            }
            Some(_) => {}
        }
    }
}

fn mounts<'a>(workload: &Field<'a>) -> Vec<Field<'a>> {
    let has_mounts = Type::of(workload).is_some_and(|kind| kind != Type::Vm);
    if has_mounts { workload.each("containers[].volumes[]") } else { Vec::new() }
}

fn path_required(workload: &Field, report: &mut Report) {
    for path in mounts(workload).iter().map(|volume| volume.key("path")) {
        if path.is_absent() {
            report.at(&path, "Mount path is needed. Give a folder such as /data.");
        } else if path.text().and_then(folders).is_some_and(|folders| folders.is_empty()) {
            report.at(&path, "Nothing can be mounted at the root. Give a folder such as /data.");
        }
    }
}

fn overlap(workload: &Field, report: &mut Report) {
    for container in containers(workload) {
        let fields = container.each("volumes[].path");
        let placed = fields.iter().filter_map(|field| Some((folders(field.text()?)?, field)));
        let mut placed: Vec<_> = placed.filter(|(folders, _)| !folders.is_empty()).collect();
        // Sorted, whatever lies inside a folder comes straight after it.
        stackform_yaml::ranking::sort_by(&mut placed, |a, b| a.0.cmp(&b.0));
        let mut outer: Option<&Vec<&str>> = None;
        for (folders, field) in &placed {
            let Some(other) = outer.filter(|outer| folders.starts_with(outer)) else {
                outer = Some(folders);
                continue;
            };
            let place = if other == folders {
                "here".to_owned()
            } else {
                format!("above this, at /{}", other.join("/"))
            };
            report
                .at(field, format!("Another volume is mounted {place}. Choose a separate folder."));
        }
    }
}

fn vm_field(workload: &Field, report: &mut Report) {
    for volume in mounts(workload) {
        for field in volume.each("{name,bus,bootOrder}").iter().filter(|field| field.is_set()) {
            let message =
                format!("{} is only for a virtual machine's disks. Remove it.", field.label());
            report.at(field, message).fixes(remove(field));
        }
    }
}

fn is_per_replica(set: &Field) -> bool {
    matches!(set.key("fileSystemType").effective_text().as_deref(), Some("ext4" | "xfs"))
}

fn set_type(workload: &Field, report: &mut Report) {
    let Some(kind) = Type::of(workload).filter(|kind| !matches!(kind, Type::Stateful | Type::Vm))
    else {
        return;
    };
    for uri in workload.each("containers[].volumes[].uri") {
        if let Some(set) = link::linked(&uri, VOLUME_SET).filter(is_per_replica) {
            let message = format!(
                "A {} cannot mount {}, which gives each replica its own disk. Make the workload stateful, or the file system shared.",
                kind.noun(),
                set.owner().name
            );
            report
                .at(&uri, message)
                .fixes(Type::Stateful.offer(workload).filter(|_| kind != Type::Cron));
        }
    }
}

fn set_use(workload: &Field, report: &mut Report) {
    for uri in workload.each("containers[].volumes[].uri") {
        let by_name =
            || link::named(&uri, VOLUME_SET, link::name_in(uri.text()?, VOLUME_SET)?).pop();
        let Some(set) = link::linked(&uri, VOLUME_SET).or_else(by_name) else { continue };
        let name = &set.owner().name;
        if link::share_gvc(&set, workload).is_false() {
            report.at(&uri, format!("{name} is in another GVC. Put it in the workload's own."));
            continue;
        }
        let keys = [
            Some(format!("key {name}")),
            set.key("name").text().map(|name| format!("name {name}")),
        ];
        let mut users =
            keys.into_iter().flatten().flat_map(|key| uri.scope().lookup(&BY_VOLUME_SET, &key));
        let is_other_user = |other: &Field| {
            !link::is_same(other, workload) && link::share_gvc(other, &set).is_true()
        };
        if is_per_replica(&set)
            && let Some(other) = users.find(is_other_user)
        {
            let message = format!(
                "{} also mounts {name}, which serves one workload. Give each its own volume set.",
                other.owner().name
            );
            report.at(&uri, message);
        }
    }
}
