//! The ports that containers listen on.

use stackform_check::rules::{
    Report, Rule, declared,
    fixes::{put, remove},
};
use stackform_model::{Fix, Severity, program::Field};
use stackform_yaml::{Edit, IndexSet, Value};

use crate::{
    link::WORKLOAD,
    workload::{Type, containers, ports},
};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/port-range",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes container ports from 80 to 65535.",
        failing: "containers[0].ports[0].number: 22",
        passing: "containers[0].ports[0].number: 2222",
        check: declared,
    },
    Rule {
        code: "cpln/port-reserved",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Control Plane's own containers listen on 8012, 8022, 9090, 9091, 15000, \
            15001, 15006, 15020, 15021, 15090 and 41000, so the provider refuses those.",
        failing: "containers[0].ports[0].number: 9090",
        passing: "containers[0].ports[0].number: 9092",
        check: declared,
    },
    Rule {
        code: "cpln/port-protocol",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The provider takes http, http2, grpc and tcp, in lower case.",
        failing: "containers[0].ports[0].protocol: TCP",
        passing: "containers[0].ports[0].protocol: tcp",
        check: declared,
    },
    Rule {
        code: "cpln/port-duplicate",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "The containers of a workload share one address, so the API refuses a port \
            number that occurs twice among them.",
        failing: "containers[1]: {name: admin, image: 'nginx:1.27', ports: [{number: 8080}]}",
        passing: "containers[1]: {name: admin, image: 'nginx:1.27', ports: [{number: 8081}]}",
        check: duplicate,
    },
    Rule {
        code: "cpln/port-deprecated",
        severity: Severity::Warning,
        applies_to: &[WORKLOAD],
        explanation: "The provider means to drop port. Today it adds it to ports, as HTTP.",
        failing: "containers[0].port: 8081",
        passing: "containers[0].ports[1]: {number: 8081}",
        check: deprecated,
    },
    Rule {
        code: "cpln/serverless-port",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "A serverless workload is scaled by the requests on one port, so the API asks \
            for exactly one across its containers.",
        failing: "{type: serverless, 'containers[0].ports': null}",
        passing: "{type: serverless, 'containers[0].ports': [{number: 8080}]}",
        check: serverless_port,
    },
    Rule {
        code: "cpln/serverless-port-env",
        severity: Severity::Error,
        applies_to: &[WORKLOAD],
        explanation: "Control Plane sets PORT in a serverless container, and the API refuses a \
            variable of that name with another value.",
        failing: "{type: serverless, 'containers[0].env': {PORT: '3000'}}",
        passing: "{type: serverless, 'containers[0].env': {PORT: '8080'}}",
        check: serverless_port_env,
    },
];

/// The row of a port, or the old single `port`.
fn entry<'a>(number: &Field<'a>) -> Field<'a> {
    let is_row = number.property().is_some_and(|property| &*property.name == "number");
    if is_row { number.parent() } else { number.clone() }
}

fn duplicate(workload: &Field, report: &mut Report) {
    let mut seen = IndexSet::default();
    for field in containers(workload).iter().filter_map(ports).flatten() {
        if let Some(number) = field.int().filter(|number| !seen.insert(*number)) {
            let message =
                format!("Port {number} is already in use in this workload. Choose another.");
            report.at(&field, message).fixes(remove(&entry(&field)));
        }
    }
}

fn deprecated(workload: &Field, report: &mut Report) {
    for container in containers(workload) {
        let (single, list) = (container.key("port"), container.key("ports"));
        if !single.is_set() {
            continue;
        }
        let fix = single.written().filter(|_| list.is_editable()).map(|number| {
            let row = Value::map([("number", number.clone()), ("protocol", "http".into())]);
            let edits = match list.expression() {
                None => [single.set(Value::list([row])), Edit::rename(single.path(), "ports")],
                Some(_) => [list.append(row), single.unset()],
            };
            Fix { safe: true, ..Fix::choice("Move it to Ports", edits) }
        });
        report.at(&single, "The single port is deprecated. List it under Ports.").fixes(fix);
    }
}

fn serverless_port(workload: &Field, report: &mut Report) {
    if Type::of(workload) != Some(Type::Serverless) {
        return;
    }
    let containers = containers(workload);
    let lists: Vec<_> = containers.iter().map(ports).collect();
    let all: Vec<_> = lists.iter().flatten().flatten().collect();
    if let Some(second) = all.get(1) {
        let message = format!(
            "A serverless workload serves one port, and this has {}. Remove the others, or change its type.",
            all.len()
        );
        let place = entry(second);
        let place = if place.path() == second.path() { place } else { place.parent() };
        report.at(&place, message).fixes(Type::Standard.offer(workload));
    } else if let Some(first) = containers.first()
        && lists.iter().all(|list| list.as_ref().is_some_and(Vec::is_empty))
    {
        let list = first.key("ports");
        let port =
            Value::list([Value::map([("number", Value::from(8080)), ("protocol", "http".into())])]);
        report
            .at(&list, "A serverless workload needs one port to serve. Add it, or change the type.")
            .fixes(put("Add port 8080", &list, port))
            .fixes(Type::Standard.offer(workload));
    }
}

fn serverless_port_env(workload: &Field, report: &mut Report) {
    let container = workload.field("containers[0]");
    let variable = container.field("env.PORT");
    if Type::of(workload) == Some(Type::Serverless)
        && let Some(value) = variable.coerced_text()
        && let Some(port) = ports(&container).and_then(|ports| ports.into_iter().next())
        && let Some(number) = port.int().filter(|number| number.to_string() != value)
    {
        let message = format!(
            "Control Plane sets PORT to the container's port, {number}. Remove the variable, or make the two agree."
        );
        let other = value.parse::<i64>().ok();
        report
            .at(&variable, message)
            .fixes(remove(&variable))
            .fixes(other.and_then(|other| put(format!("Serve port {other}"), &port, other)));
    }
}
