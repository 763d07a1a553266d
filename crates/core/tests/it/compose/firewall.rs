//! Nothing becomes public that was private, and separate networks stay separate.

use stackform_core::import::Platform;

use super::*;

const OUTSIDE: &str = "203.0.113.7";

#[test]
fn a_port_that_is_published_everywhere_is_public() {
    for port in [
        "8080",
        "'80:8080'",
        "'0.0.0.0:80:8080/tcp'",
        "'[::]:80:8080'",
        "{target: 8080, published: '80'}",
    ] {
        for to in BOTH {
            let outcome = app(&format!("ports: [{port}]"), to);
            assert_eq!(outcome.public(), ["app"], "{port}");
            assert!(outcome.said("services.app.ports[0]", "internet").important);
        }
    }
}

#[test]
fn any_other_port_stays_private() {
    for fields in [
        "expose: [8080]",
        "ports: ['127.0.0.1:80:8080']",
        "ports: ['127.0.0.1::8080']",
        "ports: ['[::1]:80:8080']",
        "ports: ['::1:80:8080']",
        "ports: ['192.168.1.5:80:8080']",
        "ports: [{target: 8080, published: 80, host_ip: 127.0.0.1}]",
        "ports: ['${BIND:-127.0.0.1:80}:8080']",
        "ports: ['${BIND}:80:8080']",
        "ports: ['${FORWARD}:8080']",
        "ports: ['${MAPPING}']",
        "ports: ['5432:5432']",
        "ports: ['80:8080'], profiles: [debug]",
        "ports: ['80:8080'], network_mode: none",
        "expose: [8080], network_mode: host",
    ] {
        for to in BOTH {
            assert_eq!(app(fields, to).public(), [""; 0], "{fields}");
        }
    }
}

#[test]
fn a_private_port_does_not_ride_on_a_public_one() {
    let fields = "ports: ['127.0.0.1:9000:9000', '80:8080']";
    let ports = "[{number: 8080, protocol: http}, {number: 9000, protocol: tcp}]";
    assert_eq!(app(fields, Platform::Cpln).container("app", "ports"), yaml(ports));
    let kubernetes = app(fields, Platform::Kubernetes);
    let public = "[{name: tcp-8080, port: 80, targetPort: 8080}]";
    assert_eq!(kubernetes.property("app-public", "spec.ports"), yaml(public));
    assert!(!kubernetes.allows(OUTSIDE, "app", 9000));

    // Control Plane cannot have port 9090, and must not open the next in its place.
    let reserved = app("ports: ['9090:9090'], expose: [8080]", Platform::Cpln);
    assert_eq!(reserved.public(), [""; 0]);
    reserved.assert_lost("services.app.ports[0]", "9090");
}

#[test]
fn ranges_and_udp_are_listed_one_by_one() {
    let fields = "ports: ['7000-7001:8000-8001/udp', '9000-9005:80']";
    let ports = "[{name: udp-8000, port: 7000, targetPort: 8000, protocol: UDP}, \
        {name: udp-8001, port: 7001, targetPort: 8001, protocol: UDP}, \
        {name: tcp-80, port: 9000, targetPort: 80}]";
    assert_eq!(app(fields, Platform::Kubernetes).property("app-public", "spec.ports"), yaml(ports));
    app(fields, Platform::Cpln).assert_lost("services.app.ports[0]", "UDP");
}

#[test]
fn separate_networks_stay_separate() {
    let text = "services:
  proxy: {image: 'app:1', expose: [8080], networks: [front]}
  api: {image: 'app:1', expose: [8080], networks: {front: , back: {aliases: [inner]}}}
  store: {image: 'app:1', ports: ['80:8080'], networks: [back], environment: {API_HOST: inner}}
  alone: {image: 'app:1', expose: [8080]}
networks: {front: , back: {internal: true}}";
    let services = ["proxy", "api", "store", "alone"];
    for to in BOTH {
        let outcome = file(text, to);
        let pairs = services.into_iter().flat_map(|from| services.map(|to| (from, to)));
        let open: Vec<_> =
            pairs.filter(|(from, to)| from != to && outcome.allows(from, to, 8080)).collect();
        assert_eq!(open, [("proxy", "api"), ("api", "proxy"), ("api", "store"), ("store", "api")]);
        assert!(outcome.allows("api", OUTSIDE, 443));
        assert!(!outcome.allows("store", OUTSIDE, 443));
        assert_eq!(outcome.public(), [""; 0]);
    }
    assert_eq!(
        file(text, Platform::Cpln).variable("store", "API_HOST"),
        yaml("api.shop.cpln.local")
    );
    let alias = file(text, Platform::Kubernetes)
        .property("inner", "spec.selector[\"app.kubernetes.io/name\"]");
    assert_eq!(alias, yaml("api"));
}

#[test]
fn other_workloads_of_the_gvc_are_not_let_in() {
    let outcome = file("services: {one: {image: 'app:1'}, two: {image: 'app:1'}}", Platform::Cpln);
    let internal =
        "{inboundAllowType: workload-list, inboundAllowWorkloads: [//gvc/shop/workload/two]}";
    assert_eq!(outcome.property("one", "firewallSpec.internal"), yaml(internal));
}

#[test]
fn a_service_with_no_network_calls_nobody() {
    for to in BOTH {
        assert!(!app("network_mode: none", to).allows("app", OUTSIDE, 443));
    }
}

#[test]
fn the_report_calls_an_exposed_service_closed_only_if_it_is() {
    for (hosts, is_open) in [("x.example.com/v1,y.example.com", true), ("x.example.com/v1", false)]
    {
        let fields = format!("ports: ['81:8000'], labels: {{kompose.service.expose: '{hosts}'}}");
        let outcome = app(&fields, Platform::Cpln);
        let report = outcome.report.to_text(true);
        assert_eq!(!outcome.public().is_empty(), is_open);
        assert_eq!(report.contains("does not open the firewall"), !is_open, "{report}");
        assert!(!report.contains("other services only"), "{report}");
    }
}
