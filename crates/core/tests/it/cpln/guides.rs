//! The notes and the ready-made edits, as the form gives them.

use stackform_core::{
    Design,
    form::{self, Node, Offers, Pick, View},
};
use stackform_yaml::Edit;

use super::{WORKLOAD, assert_clean, at, changed, path, starter, value};

fn collect(node: &Node, notes: &mut Vec<String>) {
    notes.extend(node.note.clone());
    node.children.iter().for_each(|child| collect(child, notes));
}

fn notes(design: &Design, key: &str, tab: &str) -> Vec<String> {
    let (mut view, mut notes) = (View::default(), Vec::new());
    view.open_tab(tab);
    collect(&form::page(design, design, &path("resources").key(key), &view).body, &mut notes);
    notes
}

fn offers(design: &Design, place: &str, guide: &'static str) -> Vec<Pick> {
    form::offers(design, &path(place), Offers { label: "", guide }, "")
}

#[test]
fn with_no_firewall_every_way_is_closed() {
    let notes = notes(&changed(WORKLOAD, "type: standard"), "example", "Firewall");
    assert!(notes.len() == 3 && notes.iter().all(|note| note.starts_with("Closed: ")), "{notes:?}");
}

#[test]
fn the_firewall_is_read_back_in_words() {
    let design = changed(
        WORKLOAD,
        "firewallSpec.external:\n  \
          inboundAllowCidrs: [0.0.0.0/0]\n  \
          inboundBlockedCidrs: [192.0.2.1, 192.0.2.2, 192.0.2.3]\n  \
          outboundAllowHostnames: [example.com]\n  \
          outboundAllowCidrs: [203.0.113.0/24]\n\
        firewallSpec.internal: {inboundAllowType: workload-list, inboundAllowWorkloads: [//gvc/shop/workload/web]}",
    );
    assert_eq!(
        notes(&design, "example", "Firewall"),
        [
            "Open to the whole internet, except 3 address ranges.",
            "It can reach example.com on ports 80, 443 and 445, and 203.0.113.0/24 on every port.",
            "Only web can call it, at api.shop.cpln.local:8080.",
        ]
    );
}

#[test]
fn a_firewall_that_is_known_only_at_deploy_time_gets_no_note() {
    assert_eq!(notes(&changed(WORKLOAD, "firewallSpec: ${x}"), "example", "Firewall"), [""; 0]);
    let one_entry = changed(WORKLOAD, "firewallSpec.external.inboundAllowCidrs: ['${x}']");
    assert_eq!(notes(&one_entry, "example", "Firewall")[0], "Open to 1 address range.");
}

#[test]
fn a_preset_opens_the_firewall_and_another_leaves_no_trace_of_it() {
    let start = changed(WORKLOAD, "type: standard");
    for guide in ["cpln/inbound", "cpln/outbound"] {
        let only = |design: &Design| match &offers(design, "resources.example.properties", guide)[..]
        {
            [only] => design.apply(&only.edits).unwrap(),
            others => panic!("{others:?}"),
        };
        let open = only(&start);
        assert!(notes(&open, "example", "Firewall").concat().contains("the whole internet"));
        assert_eq!(only(&open).text(), start.text());
    }
}

#[test]
fn probes_and_scaling_are_read_back_with_their_defaults() {
    let api = starter("private-api.yaml");
    assert_eq!(
        notes(&api, "api", "Containers"),
        [
            "Ready after 10 s at the earliest. Loses its traffic after about 30 s of failures.",
            "First checked after 60 s. Restarted after about 30 s of failures.",
        ]
    );
    assert_eq!(notes(&api, "api", "Scaling"), ["From 2 to 6 replicas, to keep CPU use near 70%."]);
    let fixed = changed(WORKLOAD, "options.autoscaling: {metric: disabled, minScale: 2}");
    assert_eq!(
        notes(&fixed, "example", "Scaling"),
        ["Always 2 replicas in each location. Choose a metric to scale up to 5."]
    );
}

#[test]
fn use_a_secret_offers_each_key_of_each_secret_and_every_offer_leaves_a_sound_design() {
    let variable = "resources.web.properties.containers[0].env.TOKEN";
    let secret = |inputs| value(&format!("{{type: 'cpln:Secret', properties: {inputs}}}"));
    let design = starter("web-service.yaml").apply(&[
        Edit::set(&path("config.hidden"), value("{type: string, secret: true}")),
        Edit::set(
            &path("resources.key"),
            secret("{opaque: {payload: '${hidden}', encoding: plain}}"),
        ),
        Edit::set(
            &path("resources.login"),
            secret("{userpass: {username: app, password: '${hidden}'}}"),
        ),
        Edit::set(&path("resources.registry"), secret("{docker: '${hidden}'}")),
        Edit::set(&path(variable), ""),
    ]);
    let design = design.unwrap();
    let written = offers(&design, variable, "cpln/use-secret").into_iter().map(|offer| {
        let design = design.apply(&offer.edits).unwrap();
        assert_clean(&design);
        assert_eq!(
            at(&design, "resources.web-identity.properties.gvc"),
            Some("${shop.name}".into())
        );
        format!("{} = {}", offer.title, at(&design, variable).unwrap().as_str().unwrap())
    });
    assert_eq!(
        written.collect::<Vec<_>>(),
        [
            "key = ${key.secretLink}.payload",
            "login: username = ${login.secretLink}.username",
            "login: password = ${login.secretLink}.password",
            "registry = ${registry.secretLink}",
            "A new secret = ${web-token.secretLink}.payload",
        ]
    );
}

#[test]
fn use_a_secret_adds_nothing_that_the_workload_already_has() {
    let variable = "resources.api.properties.containers[0].env.PODINFO_LEVEL";
    let api = starter("private-api.yaml");
    let [granted, new] = &offers(&api, variable, "cpln/use-secret")[..] else { panic!() };
    assert_eq!(granted.edits.len(), 1);
    let design = api.apply(&new.edits).unwrap();
    assert_clean(&design);
    assert_eq!(design.program().declarations().len(), api.program().declarations().len() + 2);
}
