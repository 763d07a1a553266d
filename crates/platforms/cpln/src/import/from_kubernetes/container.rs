//! A pod's containers as a workload's.

use stackform_import::{Node, Traced};
use stackform_kubernetes::quantity;

use super::{
    super::pieces::{self, Names},
    Translation, probe,
    workload::{Port, Workload},
};

/// terraform-provider-cpln, resource_workload.go.
const LONGEST_COMMAND: usize = 256;

impl<'a> Translation<'a, '_> {
    /// `public_port` goes first of all ports, since the public endpoint serves that one.
    pub(super) fn add_containers(
        &mut self,
        workload: &Workload<'a>,
        public_port: Option<i64>,
        properties: &mut Traced,
    ) {
        let mut ports: Vec<_> = workload.ports.iter().collect();
        ports.sort_by_cached_key(|port| Some(port.number) != public_port);
        let mut containers: Vec<_> = workload.containers.iter().enumerate().collect();
        containers.sort_by_cached_key(|(position, _)| {
            public_port.is_some() && ports.first().is_some_and(|port| port.container != *position)
        });
        let (mut names, mut secrets, mut traced_values) =
            (Names::default(), Vec::new(), Vec::new());
        for (position, node) in containers {
            let written = node.key("name").text().unwrap_or_default();
            let name = match names.claim(&written) {
                name if name == written => node.key("name").kept_as(name),
                name => node
                    .key("name")
                    .changed(name, "Control Plane does not take this name for a container."),
            };
            let mut container =
                Traced::map([("name", name), ("image", self.image(workload, node))]);
            self.command(workload, node, &mut container);
            resources(&node.key("resources"), &mut container);
            container.set(
                "ports",
                Traced::list(
                    ports.iter().filter(|port| port.container == position).map(|one| port(one)),
                ),
            );
            container.set("env", self.environment(workload, node, &mut secrets));
            probe::describe(workload, node, self.builder.catalog, &mut container);
            for hook in ["postStart", "preStop"] {
                let command = node.key("lifecycle").key(hook).get("exec.command");
                let words = probe::words(&command);
                container.set(&format!("lifecycle.{hook}.exec.commands"), words);
            }
            container.set("volumes", self.mounts(workload, node, &mut secrets));
            node.key("imagePullPolicy").leave_out("Control Plane decides when to pull an image.");
            node.key("restartPolicy").mark_used(
                "It runs beside the other containers, and no longer starts before them.",
            );
            for key in ["terminationMessagePath", "terminationMessagePolicy", "stdin", "tty"] {
                node.key(key).leave_out("Control Plane has no such setting.");
            }
            traced_values.push(container);
        }
        let place = workload.pod().key("serviceAccountName");
        properties.set(
            "identityLink",
            self.companions.grant(self.builder, &workload.name, &place, &secrets),
        );
        properties.set("containers", Traced::list(traced_values));
    }

    fn image(&mut self, workload: &Workload, container: &Node) -> Traced {
        let image = container.key("image");
        if !image.is_blank() {
            return image.kept_text();
        }
        let key = self.builder.config(
            &stackform_model::casing::camel(&format!("{}-image", workload.name)),
            Traced::default(),
        );
        image
            .assumed(
                Traced::reference(&key, ""),
                format!("The container names no image. Set the config {key}."),
            )
            .important()
    }

    /// Control Plane's command is the program alone, so the rest of it leads the arguments.
    fn command(&mut self, workload: &Workload, node: &Node, container: &mut Traced) {
        let mut words = node.key("command").items().into_iter();
        if let Some(program) = words.next() {
            if program.text().is_some_and(|text| text.len() > LONGEST_COMMAND) {
                program.warn("Control Plane takes a command of 256 characters at most. Move the rest to its arguments.");
            }
            container.set("command", program.kept_text());
        }
        let words = words.chain(node.key("args").items());
        let argument = |word: Node| self.hosts.rewritten("", &word, &workload.object.namespace);
        container.set("args", Traced::list(words.map(argument)));
        container.set("workingDirectory", node.key("workingDir").kept_text());
    }
}

fn port(port: &Port) -> Traced {
    let Port { source, number, protocol, is_declared, .. } = port;
    let chosen = port.protocol_or_guess();
    let protocol = match protocol {
        Some(_) => chosen.into(),
        None => source
            .assumed(chosen, format!("Nothing says what port {number} speaks, so it is {chosen}.")),
    };
    if !is_declared {
        return Traced::map([("number", (*number).into()), ("protocol", protocol)]);
    }
    source
        .key("hostPort")
        .drop_with_warning("Control Plane has no nodes to call, so this opens nothing.");
    source.key("name").leave_out("Ports have no names, so what used this one has its number.");
    let number = source.key("containerPort").kept_as(*number);
    Traced::map([
        ("number", number),
        (
            "protocol",
            source
                .key("protocol")
                .changed(protocol, "Control Plane names what is spoken over TCP."),
        ),
    ])
}

/// With Capacity AI off a container has one fixed size, which is its limit, or else its request.
fn resources(resources: &Node, container: &mut Traced) {
    let amount = |name: &str, in_unit: fn(quantity::Quantity) -> f64| {
        let (limit, request) =
            (resources.key("limits").key(name), resources.key("requests").key(name));
        let parse = |node: &Node| {
            Some(in_unit(quantity::parse(&node.text()?)?))
                .filter(|amount| (0.0..1e9).contains(amount))
        };
        let Some(most) = parse(&limit) else { return (parse(&request), request) };
        match parse(&request) == Some(most) {
            true => request.mark_used("It is the same as the limit."),
            false => request.leave_out("A container has one size, which is its limit."),
        }
        (Some(most), limit)
    };
    let cpu = amount("cpu", |amount| amount.cpu().millicores());
    let memory = amount("memory", |amount| amount.bytes().mebibytes());
    let (cpu, memory) = pieces::size((&cpu.1, cpu.0), (&memory.1, memory.0));
    container.set("cpu", cpu);
    container.set("memory", memory);
    for (name, asked) in ["limits", "requests"].iter().flat_map(|key| resources.key(key).entries())
    {
        if name.ends_with("/gpu") {
            asked.drop_with_warning("Control Plane needs the GPU's model, which the manifest does not give. Add a GPU to the container.");
        } else if &*name == "ephemeral-storage" {
            asked.leave_out("Control Plane has no setting for it.");
        }
    }
}
