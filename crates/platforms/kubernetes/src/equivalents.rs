//! Kubernetes' other ways to say what a policy limits.

use std::path::Path;

use stackform_check::policy::equivalents::{
    EquivalentPath, Equivalents, Meaning, StandIn, around, at_path, host_includes, keys_of, path_of,
};
use stackform_model::{
    catalog::{ControlName, Hint},
    program::Field,
};
use stackform_yaml::Value;

use super::{
    CLAIM, CRON_JOB, DEPLOYMENT, JOB, NAMESPACE, NETWORK_POLICY, REPLICATED, SERVICE, STATEFUL_SET,
    controllers,
    places::{in_containers, is_blank, pod},
    quantity, settings, workloads,
};

pub(super) struct Kubernetes;

/// What a container takes from its pod's security context, unless it has its own.
const INHERITED: [&str; 7] = [
    "runAsUser",
    "runAsGroup",
    "runAsNonRoot",
    "seccompProfile",
    "seLinuxOptions",
    "appArmorProfile",
    "windowsOptions",
];

const EVERYWHERE: [&str; 2] = ["0.0.0.0/0", "::/0"];
const EVERY_PORT: &str = "1-65535";

impl Equivalents for Kubernetes {
    fn applies_manifests(&self, key: &str) -> bool {
        const APPLIERS: [&str; 5] = [
            "kubernetes:yaml",
            "kubernetes:helm.sh",
            "kubernetes:kustomize",
            "kubernetes:apiextensions.k8s.io:customresource",
            "kubernetes:apiextensions:customresource",
        ];
        APPLIERS.iter().any(|applier| key.starts_with(applier))
    }

    fn kind_of_variant<'n>(&self, name: &'n str) -> Option<&'n str> {
        Some(name.strip_suffix("patch").or(name.strip_suffix("list")).unwrap_or(name))
    }

    fn meaning(&self, names: &str, hint: &Hint) -> Meaning {
        match names.split('.').collect::<Vec<_>>()[..] {
            _ if hint.control == Some(ControlName::Quantity) => Meaning::Amount(quantity::number),
            [.., "limits" | "requests" | "hard" | "overhead" | "sizeLimit" | "averageValue"]
            | [.., "target", "value"] => Meaning::Amount(quantity::number),
            ["spec", "ingress" | "egress", "ports", "port"] | ["spec", "ports", "targetPort"] => {
                Meaning::Ports { allows: true }
            }
            ["spec", "ingress" | "egress", "ports", "protocol"] => {
                Meaning::Protocols { allows: true }
            }
            [.., "ipBlock", "cidr"] | [.., "loadBalancerSourceRanges"] => {
                Meaning::Addresses { allows: true }
            }
            [.., "ipBlock", "except"] => Meaning::Addresses { allows: false },
            ["spec", "rules", "host"] | ["spec", "tls", "hosts"] => Meaning::Name(host_includes),
            [.., "capabilities", "add" | "drop"] => Meaning::Name(capability_includes),
            [.., "hostPath", "path"] => Meaning::Name(folder_includes),
            [.., "image"] => {
                Meaning::Name(|image, refused| canonical_image(image) == canonical_image(refused))
            }
            _ => Meaning::Plain,
        }
    }

    fn aliases(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("spec.serviceAccountName", "spec.serviceAccount"),
            ("spec.clusterIP", "spec.clusterIPs[0]"),
            ("spec.ingressClassName", r#"metadata.annotations["kubernetes.io/ingress.class"]"#),
            (
                "spec.storageClassName",
                r#"metadata.annotations["volume.beta.kubernetes.io/storage-class"]"#,
            ),
        ]
    }

    fn paths_in_other_types(&self, token: &str, path: &str) -> Vec<(&'static str, EquivalentPath)> {
        if !path.starts_with("spec") {
            return Vec::new();
        }
        let below = |holder: &str| {
            let depth = holder.split(['.', '[']).count();
            let equivalent = EquivalentPath::at(format!("{holder}.{path}")).separate();
            equivalent.only_if(depth, |holder| !holder.is_absent())
        };
        let ephemeral = "template.spec.volumes[*].ephemeral.volumeClaimTemplate";
        match token {
            JOB => vec![(CRON_JOB, below("spec.jobTemplate"))],
            CLAIM => vec![
                (STATEFUL_SET, below("spec.volumeClaimTemplates[*]")),
                (STATEFUL_SET, below(&format!("spec.{ephemeral}"))),
                (DEPLOYMENT, below(&format!("spec.{ephemeral}"))),
                (JOB, below(&format!("spec.{ephemeral}"))),
                (CRON_JOB, below(&format!("spec.jobTemplate.spec.{ephemeral}"))),
            ],
            _ => Vec::new(),
        }
    }

    fn equivalent_paths(&self, path: &str) -> Vec<EquivalentPath> {
        if let Some((pod, rest)) = around(path, "containers[*]") {
            let equivalent = |list| EquivalentPath::at(format!("{pod}{list}[*]{rest}"));
            return match first_key(rest) {
                "image" | "securityContext" => {
                    vec![equivalent("initContainers"), equivalent("ephemeralContainers")]
                }
                "resources" | "imagePullPolicy" => vec![equivalent("initContainers").separate()],
                // An init container has another job, so these would not fit it.
                "" | "name" | "command" | "args" | "lifecycle" | "restartPolicy" => Vec::new(),
                key if key.ends_with("Probe") => Vec::new(),
                _ => vec![equivalent("initContainers").separate().optional()],
            };
        }
        match around(path, "spec.securityContext") {
            Some((template, rest)) if INHERITED.contains(&first_key(rest)) => {
                let own = |list| format!("{template}spec.{list}[*].securityContext{rest}");
                let paths = ["containers", "initContainers"].map(own);
                paths.map(|path| EquivalentPath::at(path).separate().optional()).into()
            }
            _ => Vec::new(),
        }
    }

    fn deciders(&self) -> &'static [(&'static str, &'static str)] {
        &[("ports[*].port", "ports[*].endPort"), ("ipBlock.cidr", "ipBlock.except")]
    }

    fn stand_ins<'a>(&self, field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
        let keys = keys_of(field);
        let is_zero = quantity::of(field) == Some(quantity::Quantity::ZERO);
        let unlimited = || field.value().cloned().map(StandIn::Unlimited);
        let copy = |source: Field<'a>| (!source.is_absent()).then(|| StandIn::copy(&source, field));
        let only = match keys[..] {
            ["metadata", "namespace"] => return namespace(field),
            ["spec", "replicas"] => return replicas(field),
            ["spec", "ingress" | "egress", "ports", "port"] => policy_port(field),
            ["spec", "ports", "targetPort"] if is_blank(field) => copy(field.field("../port")),
            ["spec", "ports", "targetPort"] => named_port(field, &field.field("/spec.selector")),
            [.., "ports", "hostPort"] if is_blank(field) => {
                let network = pod(&field.inputs()).key("hostNetwork");
                let is_off = network.is_absent() || network.bool() == Some(false);
                copy(field.field("../containerPort")).filter(|_| !is_off)
            }
            [.., "limits", "cpu" | "memory" | "ephemeral-storage"]
            | [.., "emptyDir", "sizeLimit"]
                if is_zero =>
            {
                unlimited()
            }
            [.., "resources", "limits", name] if field.is_absent() => {
                copy(pod(&field.inputs()).field("resources.limits").key(name))
            }
            [.., "resources", "requests", name] if field.is_absent() => {
                copy(limit_beside(field, name)).filter(|limit| matches!(limit, StandIn::Unknown(_)))
            }
            // The server cannot tell zero from a number that is left out.
            [.., probe, _] if probe.ends_with("Probe") && is_zero => {
                field.default().map(|default| StandIn::Value(field.clone(), default.clone()))
            }
            _ if field.is_absent() => copy(inherited(field)?),
            _ => None,
        };
        only.map(|only| vec![only])
    }

    fn implied(&self, field: &Field) -> Option<Value> {
        match keys_of(field)[..] {
            [.., "spec", "serviceAccountName"] => Some("default".into()),
            [.., "spec", "automountServiceAccountToken"] => Some(mounts_token(field).into()),
            [.., "securityContext", "allowPrivilegeEscalation"]
            | [.., "spec", "enableServiceLinks" | "hostUsers"] => Some(true.into()),
            [.., "securityContext", "readOnlyRootFilesystem"] => Some(false.into()),
            [.., "requests", name] => limit_beside(field, name).value().cloned(),
            [.., "imagePullPolicy"] => {
                let is_latest =
                    canonical_image(field.field("../image").text()?).ends_with(":latest");
                Some(if is_latest { "Always" } else { "IfNotPresent" }.into())
            }
            ["spec", "rules", "host"] => Some("*".into()),
            ["spec", "loadBalancerSourceRanges"] => source_ranges(&field.inputs()),
            ["spec", "ingress" | "egress", "ports"] => {
                Some(Value::list([Value::map([("port", EVERY_PORT), ("protocol", "all")])]))
            }
            ["spec", "ingress", "from"] | ["spec", "egress", "to"] => {
                let peer = |cidr| Value::map([("ipBlock", Value::map([("cidr", cidr)]))]);
                Some(Value::list(EVERYWHERE.map(peer)))
            }
            _ => None,
        }
    }

    fn exceptions<'a>(&self, field: &Field<'a>) -> Option<Field<'a>> {
        keys_of(field).ends_with(&["ipBlock", "cidr"]).then(|| field.field("../except"))
    }

    /// Any two selectors in a namespace may match one pod.
    fn sum_key(&self, inputs: &Field) -> Option<String> {
        inputs.owner().is(NETWORK_POLICY).then(|| workloads::home(inputs))
    }

    /// A privileged container has every capability.
    fn widened_by<'a>(&self, list: &Field<'a>) -> Option<Field<'a>> {
        let [.., "capabilities", "add"] = keys_of(list)[..] else { return None };
        let privileged = list.parent().parent().each("privileged").pop();
        privileged.filter(|privileged| privileged.bool() != Some(false))
    }

    fn brought_by<'a>(&self, field: &Field<'a>) -> Option<Field<'a>> {
        self.widened_by(field)
    }
}

/// Of `.resources.limits`, `resources`.
fn first_key(rest: &str) -> &str {
    rest.split(['.', '[']).nth(1).unwrap_or_default()
}

fn limit_beside<'a>(request: &Field<'a>, name: &str) -> Field<'a> {
    request.parent().parent().key("limits").key(name)
}

/// A pod that does not say does as its service account, which mounts one unless it says not to.
fn mounts_token(switch: &Field) -> bool {
    let account = workloads::named(&switch.parent().key("serviceAccountName"), "ServiceAccount");
    account.is_none_or(|account| account.key("automountServiceAccountToken").bool() != Some(false))
}

/// The pod's setting, for a container that has none of its own.
fn inherited<'a>(field: &Field<'a>) -> Option<Field<'a>> {
    let path = path_of(field);
    let (container, rest) = around(&path, "securityContext")?;
    let key = Some(first_key(rest)).filter(|key| INHERITED.contains(key))?;
    let (pod, _) = around(container, "containers").or(around(container, "initContainers"))?;
    let own = at_path(field, &format!("{container}securityContext.{key}"))?;
    at_path(field, &format!("{pod}securityContext{rest}")).filter(|_| own.is_absent())
}

/// A kubeconfig may name yet another, so one that is left out is still judged as left out.
fn namespace<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    if !is_blank(field) || field.owner().is(NAMESPACE) {
        return None;
    }
    let given = settings::namespace(&field.inputs());
    let name = if is_blank(&given) { Some("default".into()) } else { given.value().cloned() };
    let likely = match name {
        Some(name) => StandIn::Value(field.clone(), name),
        None => StandIn::Unknown(given),
    };
    Some(vec![likely, StandIn::Itself])
}

/// An autoscaler sets the number in the workload's place.
fn replicas<'a>(field: &Field<'a>) -> Option<Vec<StandIn<'a>>> {
    REPLICATED.iter().find(|token| field.owner().is(token))?;
    let autoscaler = workloads::autoscaler(&field.inputs())?;
    let mut counts =
        vec![autoscaler.field("spec.minReplicas"), autoscaler.field("spec.maxReplicas")];
    counts.extend(field.is_set().then(|| field.clone()));
    Some(counts.iter().map(|count| StandIn::copy(count, field)).collect())
}

fn policy_port<'a>(port: &Field<'a>) -> Option<StandIn<'a>> {
    let end = port.field("../endPort");
    if port.is_absent() {
        return Some(StandIn::Value(port.clone(), EVERY_PORT.into()));
    }
    if end.is_unknown() {
        return Some(StandIn::Unknown(end));
    }
    match port.int().zip(end.int()) {
        Some((first, last)) => Some(StandIn::Value(end, format!("{first}-{last}").into())),
        None if keys_of(port).contains(&"ingress") => {
            named_port(port, &port.field("/spec.podSelector"))
        }
        None => port.text().map(|_| StandIn::NamedPort(Vec::new())),
    }
}

/// The numbers that the selected pods give to a port's name.
fn named_port<'a>(port: &Field<'a>, selector: &Field<'a>) -> Option<StandIn<'a>> {
    let name = port.text()?;
    [SERVICE, NETWORK_POLICY].iter().find(|token| port.owner().is(token))?;
    let ports = workloads::selected(selector).flat_map(|pods| in_containers(&pods, "ports[]"));
    let named =
        ports.filter(|one| one.key("name").is_unknown() || one.key("name").text() == Some(name));
    let numbers: Option<Vec<_>> =
        named.map(|one| one.key("containerPort").value().cloned()).collect();
    Some(StandIn::NamedPort(numbers.unwrap_or_default()))
}

/// The annotation counts only while the field is empty (k8s.io/cloud-provider, service/helpers).
fn source_ranges(service: &Field) -> Option<Value> {
    let kind = service.field("spec.type");
    if !kind.is_unknown() && kind.text() != Some("LoadBalancer") {
        return None;
    }
    let annotations = service.field("metadata.annotations");
    let annotation = annotations.key("service.beta.kubernetes.io/load-balancer-source-ranges");
    let listed: Vec<_> = controllers::listed(annotation.text().unwrap_or_default()).collect();
    Some(if listed.is_empty() { Value::list(EVERYWHERE) } else { Value::list(listed) })
}

fn capability_includes(capability: &str, refused: &str) -> bool {
    let bare = capability.trim_start_matches("cap_");
    bare == "all" || bare == refused.trim_start_matches("cap_")
}

/// Mounting a folder gives all that is in it. On Linux, /var/run is a link to /run.
fn folder_includes(folder: &str, refused: &str) -> bool {
    let (folder, refused) = (Path::new(folder), Path::new(refused));
    let resolved = |path: &Path| match path.strip_prefix("/var/run") {
        Ok(rest) => Path::new("/run").join(rest),
        Err(_) => path.to_owned(),
    };
    refused.starts_with(folder) || resolved(refused).starts_with(resolved(folder))
}

/// One spelling of an image: without Docker Hub's prefixes, and with the tag that is implied.
fn canonical_image(image: &str) -> String {
    let name = ["docker.io/", "index.docker.io/"].iter().find_map(|hub| image.strip_prefix(hub));
    let name = name.unwrap_or(image).trim_start_matches("library/");
    let has_version = name.rsplit('/').next().is_some_and(|last| last.contains([':', '@']));
    if has_version { name.to_owned() } else { format!("{name}:latest") }
}
