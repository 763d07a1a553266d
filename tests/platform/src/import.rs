//! An imported app as services. Whatever this does not take, the report lists as left out.

use stackform_import::{
    Builder, Refusal, Traced,
    model::{Address, App, Check, Container, Probe, Transport, Values, Workload},
};
use stackform_model::{casing::slug, names::TakenNames};

use crate::SERVICE;

const MOST: i64 = i32::MAX as i64;

pub(crate) fn write(app: &mut App, builder: &mut Builder) -> Result<(), Refusal> {
    let mut taken = TakenNames::default();
    let names = app.names(&|name| slug(name) == name, &mut |name| taken.claim(&slug(name), "-"));
    let address =
        |name: &String| Address { expression: format!("{name}.internal"), kept_names: Vec::new() };
    app.move_hosts(&names.iter().map(address).collect::<Vec<_>>());

    let keys: Vec<_> = names.iter().map(|name| builder.key(name, "service")).collect();
    let mut values = Values::new(builder, app);
    for ((workload, name), key) in app.workloads.iter().zip(&names).zip(&keys) {
        let Some(container) = workload.containers.first() else { continue };
        let mut service = Traced::map([("name", workload.name.origin.kept(name.as_str()))]);
        run(&mut service, container, &mut values);
        connect(&mut service, workload, container, &mut values);
        service.set("minReplicas", values.number(&workload.replicas, 0..=MOST));
        service.set("maxReplicas", values.number(&workload.replicas, 0..=MOST));
        values.builder.resource(key, SERVICE, service, workload.options(&keys));
        values.builder.step();
    }
    Ok(())
}

fn run(service: &mut Traced, container: &Container, values: &mut Values) {
    service.set("image", values.text(&container.image));
    for variable in &container.env {
        *service.entry("env").entry(&variable.value.name) = values.text(&variable.value);
    }
    service.set("cpu", values.number(&container.cpu.limit, 1..=MOST));
    service.set("memory", values.number(&container.memory.limit, 1..=MOST));
    if let Some(probe) = &container.readiness {
        service.set("readinessCheck", check(probe, values));
    }
}

fn check(probe: &Probe, values: &mut Values) -> Option<Traced> {
    let Check::Command(command) = &probe.check else { return None };
    Some(Traced::map([
        ("command", values.list(command)),
        ("periodSeconds", values.number(&probe.period, 1..=MOST)),
        ("timeoutSeconds", values.number(&probe.timeout, 1..=MOST)),
        ("failureThreshold", values.number(&probe.failures, 1..=MOST)),
    ]))
}

/// A service has one port.
fn connect(service: &mut Traced, workload: &Workload, container: &Container, values: &mut Values) {
    let Some(port) = container.ports.iter().find(|port| port.transport == Transport::Tcp) else {
        return;
    };
    service.set("port", port.origin.kept(values.amount(&port.number)));
    let mut entrances = workload.entrances.iter();
    if let Some(entrance) = entrances.find(|own| port.is(&own.port, own.transport)) {
        let reason = "The service is open to the internet, on its own port.";
        service.set("public", entrance.origin.changed(true, reason).important());
    }
}
