//! An object that runs pods, and what the other objects say about it.

use std::collections::BTreeMap;

use stackform_import::{Builder, Node};
use stackform_kubernetes::import::Object;

use super::super::pieces::{Names, port_fault};

const MOST_CONTAINERS: usize = 8;

pub(super) type Labels = BTreeMap<String, String>;

pub(super) struct Workload<'o> {
    pub object: &'o Object,
    /// The pod's `metadata` and `spec`.
    pub template: Node,
    /// The spec of the Job that it is or starts.
    pub job: Option<Node>,
    pub labels: Labels,
    pub name: String,
    pub key: String,
    pub containers: Vec<Node>,
    pub ports: Vec<Port>,
    pub has_service: bool,
    pub entrances: Vec<Entrance>,
}

pub(super) struct Port {
    pub number: i64,
    /// Its container's position.
    pub container: usize,
    /// The container's entry for it, or else the Service's.
    pub source: Node,
    pub is_declared: bool,
    /// Where something in the source tells.
    pub protocol: Option<&'static str>,
}

/// A way in from the internet.
pub(super) struct Entrance {
    pub source: Node,
    pub port: i64,
    /// A load balancer's own port. An Ingress has none.
    pub outer_port: Option<i64>,
    pub ranges: Vec<String>,
}

impl<'o> Workload<'o> {
    pub(super) fn read(
        object: &'o Object,
        names: &mut Names,
        builder: &mut Builder,
    ) -> Option<Self> {
        let node = &object.node;
        let job = match object.kind.as_str() {
            "CronJob" => Some(node.get("spec.jobTemplate.spec")),
            "Job" => Some(node.key("spec")),
            _ => None,
        };
        let template = match object.kind.as_str() {
            "Pod" => node.clone(),
            _ => job.clone().unwrap_or_else(|| node.key("spec")).key("template"),
        };
        let mut containers = template.get("spec.containers").items();
        containers.retain(|container| !container.entries().is_empty());
        if containers.is_empty() {
            return None;
        }
        for first in template.get("spec.initContainers").items() {
            match first.key("restartPolicy").is("Always") {
                true => containers.push(first),
                false => first.drop_with_warning("Control Plane runs no container before the others. Do its work in the entrypoint, or in a job."),
            }
        }
        for extra in containers.split_off(containers.len().min(MOST_CONTAINERS)) {
            extra.drop_with_warning("A workload has at most 8 containers.");
        }
        let labels = template.get("metadata.labels");
        if object.kind != "Pod" {
            labels.mark_used("They tell which Services and policies are for this workload.");
            node.get("spec.selector").leave_out("A workload knows its own replicas.");
        }
        let name = names.claim(&object.name);
        let key = builder.key(&name, "workload");
        let (labels, ports, entrances) = (labels_of(&labels), Vec::new(), Vec::new());
        let mut workload = Self {
            object,
            template,
            job,
            labels,
            name,
            key,
            containers,
            ports,
            has_service: false,
            entrances,
        };
        workload.read_ports(builder);
        Some(workload)
    }

    fn read_ports(&mut self, builder: &Builder) {
        for (position, container) in self.containers.clone().iter().enumerate() {
            for source in container.key("ports").items() {
                let Some(number) = source.key("containerPort").integer() else { continue };
                if let Some(fault) = fault(&source, number, builder) {
                    source.drop_with_warning(fault);
                } else if self.port(number).is_some() {
                    source.leave_out("The workload has this port already.");
                } else {
                    let probes = ["readinessProbe", "livenessProbe", "startupProbe"]
                        .map(|key| container.key(key));
                    let is_probed = |how: &str| {
                        let mut handlers = probes.iter().map(|probe| probe.key(how));
                        handlers.any(|one| {
                            self.number_of(&one.key("port")) == Some(number)
                                && !one.key("scheme").is("HTTPS")
                        })
                    };
                    let probed = [("grpc", "grpc"), ("httpGet", "http")]
                        .into_iter()
                        .find(|(how, _)| is_probed(how));
                    let protocol = named_protocol(&source).or(probed.map(|(_, protocol)| protocol));
                    self.ports.push(Port {
                        number,
                        container: position,
                        source,
                        is_declared: true,
                        protocol,
                    });
                }
            }
        }
    }

    pub(super) fn pod(&self) -> Node {
        self.template.key("spec")
    }

    pub(super) fn port(&self, number: i64) -> Option<&Port> {
        self.ports.iter().find(|port| port.number == number)
    }

    /// A port given as a number, or by the name that a container has for it.
    pub(super) fn number_of(&self, port: &Node) -> Option<i64> {
        port.integer().or_else(|| {
            let name = port.text()?;
            let mut ports =
                self.containers.iter().flat_map(|container| container.key("ports").items());
            ports.find(|one| one.key("name").is(&name))?.key("containerPort").integer()
        })
    }
}

impl Port {
    /// TCP carries anything, so it is the guess for all but the web's usual ports.
    pub(super) fn protocol_or_guess(&self) -> &'static str {
        self.protocol.unwrap_or(if matches!(self.number, 80 | 3000 | 8000 | 8080) {
            "http"
        } else {
            "tcp"
        })
    }
}

/// Why a container's or a Service's entry for a port cannot be carried over.
pub(super) fn fault(entry: &Node, number: i64, builder: &Builder) -> Option<String> {
    match entry.key("protocol").text().filter(|protocol| protocol != "TCP") {
        Some(protocol) => {
            Some(format!("Workloads call each other over TCP only, and this port is {protocol}."))
        }
        None => port_fault(builder.catalog, number)
            .map(|fault| fault + " Have the program listen on another, and add that."),
    }
}

/// By `appProtocol`, or by the convention that a port's name starts with its protocol.
pub(super) fn named_protocol(entry: &Node) -> Option<&'static str> {
    let name = entry.key("appProtocol").text().or_else(|| entry.key("name").text())?.to_lowercase();
    match name.trim_start_matches("kubernetes.io/").split('-').next()? {
        "http" | "web" | "ws" => Some("http"),
        "http2" | "h2c" => Some("http2"),
        "grpc" => Some("grpc"),
        "tcp" | "tls" | "https" => Some("tcp"),
        _ => None,
    }
}

pub(super) fn labels_of(map: &Node) -> Labels {
    map.entries()
        .into_iter()
        .map(|(key, label)| (key.to_string(), label.text().unwrap_or_default()))
        .collect()
}
