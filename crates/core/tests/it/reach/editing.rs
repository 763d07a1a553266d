//! Rules added and removed on the picture.

use stackform_core::insight::{
    VIEWS,
    reach::{
        Direction::{self, Inbound, Outbound},
        Node, NodeKind, RowStatus, RuleOptions, RulePlan, RuleRequest,
    },
};

use super::*;
use crate::harness::findings;

fn request(peers: &str, named_peer: &str, ports: &str) -> RuleRequest {
    RuleRequest {
        peers: peers.into(),
        named_peer: named_peer.into(),
        ports: ports.into(),
        ..RuleRequest::default()
    }
}

fn plan(design: &Design, key: &str, direction: Direction, request: &RuleRequest) -> RulePlan {
    let network = Network::of(design, VIEWS);
    network.plan(network.node(key).unwrap(), direction, request)
}

fn added(design: &Design, key: &str, direction: Direction, request: &RuleRequest) -> Design {
    let edited = design.apply(&plan(design, key, direction, request).edits.unwrap()).unwrap();
    assert!(!edited.has_errors(), "{:#?}\n{}", findings(&edited), edited.text());
    edited
}

fn removed(design: &Design, key: &str, label: &str) -> Design {
    let network = Network::of(design, VIEWS);
    let node = network.node(key).unwrap();
    let picture = network.picture(node);
    let (_, entry) = picture.entries().find(|(_, entry)| entry.label.contains(label)).unwrap();
    assert!(entry.is_removable);
    design.apply(&network.removal(node, &entry.path).unwrap()).unwrap()
}

#[test]
fn a_pasted_list_replaces_the_whole_internet_and_marks_its_rows() {
    let open = design(&[workload(
        "api",
        "shop",
        "firewallSpec: {external: {inboundAllowCidrs: [0.0.0.0/0, 192.0.2.0/24]}}",
    )]);
    let text = "# offices\r\n- 203.0.113.0/24\r\n203.0.113.7, 198.51.100.9/24\r\n203.0.113.0/24\r\n10.0.0.0/33\r\n192.0.2.1\r\nexample.com\r\n8.8.8.8 - 8.8.8.10";
    let request = RuleRequest { replaces_wide: true, ..request(text, "", "") };
    let rows = plan(&open, "api", Inbound, &request).rows;
    let rows: Vec<_> = rows.iter().map(|row| (row.line, row.status, row.remark.as_str())).collect();
    assert_eq!(
        rows,
        [
            (2, RowStatus::Added, ""),
            (3, RowStatus::Needless, "Inside 203.0.113.0/24, on line 2."),
            (3, RowStatus::Added, "Added as 198.51.100.0/24."),
            (4, RowStatus::Needless, "Repeats line 2."),
            (5, RowStatus::Refused, "The prefix must be from 0 to 32."),
            (6, RowStatus::Needless, "Inside 192.0.2.0/24, which is already there."),
            (7, RowStatus::Refused, "This rule takes addresses, not hostnames."),
            (8, RowStatus::Added, "Added as 8.8.8.8/31, 8.8.8.10."),
        ]
    );
    let narrow = added(&open, "api", Inbound, &request);
    assert!(
        narrow
            .text()
            .contains("[192.0.2.0/24, 203.0.113.0/24, 198.51.100.0/24, 8.8.8.8/31, 8.8.8.10/32]"),
        "{}",
        narrow.text()
    );
}

#[test]
fn two_workloads_can_be_let_in_to_each_other_and_out_again() {
    let apart = design(&[workload("api", "shop", ""), workload("web", "shop", "")]);
    let one_way = added(&apart, "web", Outbound, &request("*.example.com", "api", ""));
    let both = added(&one_way, "web", Inbound, &request("", "api", ""));
    check(&both, "web api 8080: allowed\napi web 8080: allowed\nweb a.example.com 443: allowed");
    let undone = removed(&removed(&removed(&both, "web", "api"), "web", "api"), "web", "example");
    assert_eq!(undone.document().root(), apart.document().root());
}

#[test]
fn a_list_that_is_a_reference_is_not_overwritten() {
    let api =
        workload("api", "shop", "firewallSpec: {external: {inboundAllowCidrs: '${offices}'}}");
    let design = design(&[api, "variables: {offices: [192.0.2.1, 192.0.2.2]}\n".into()]);
    assert!(
        plan(&design, "api", Inbound, &request("203.0.113.9", "", ""))
            .edits
            .unwrap_err()
            .contains("reference")
    );
    let network = Network::of(&design, VIEWS);
    let node = network.node("api").unwrap();
    assert!(network.removal(node, &network.picture(node).sources[0].path).is_err());
}

#[test]
fn a_list_that_a_policy_locks_is_not_changed() {
    let api = workload("api", "shop", "firewallSpec: {external: {inboundAllowCidrs: [192.0.2.1]}}");
    let lock = "{version: 1, fields: [{type: 'cpln:Workload', path: firewallSpec.external.inboundAllowCidrs, equals: [192.0.2.1]}]}";
    let design = design(&[api]).with_policy(Some(lock));
    assert!(
        plan(&design, "api", Inbound, &request("203.0.113.9", "", ""))
            .edits
            .unwrap_err()
            .contains("policy")
    );
    let network = Network::of(&design, VIEWS);
    let node = network.node("api").unwrap();
    assert!(network.removal(node, &network.picture(node).sources[0].path).is_err());
}

#[test]
fn allowing_a_pod_opens_both_ends_and_no_other_pod() {
    let closed = design(&[
        namespace("lab", ""),
        pods("web", "default", "app: web"),
        pods("twin", "default", "app: twin"),
        pods("db", "lab", "app: db"),
        policy("closed", "podSelector: {}, policyTypes: [Ingress, Egress]"),
    ]);
    let edited = added(&closed, "web", Inbound, &request("", "twin", "8080, udp 53-54"));
    assert_eq!(changed(&closed, &edited), ["newly allowed: twin > web on TCP 8080, UDP 53-54"]);
    let again = added(&edited, "web", Inbound, &request("", "db", "5432"));
    assert_eq!(changed(&edited, &again), ["newly allowed: db > web on TCP 5432"]);
    assert_eq!(again.program().declarations().len(), edited.program().declarations().len());
}

#[test]
fn labels_and_a_namespace_go_into_one_peer() {
    let closed = design(&[
        namespace("lab", ""),
        pods("web", "default", "app: web"),
        pods("near", "default", "app: near, tier: front"),
        pods("far", "lab", "app: far, tier: front"),
        pods("other", "lab", "app: other"),
    ]);
    let request = RuleRequest {
        labels: "tier=front".into(),
        ..request("", "Every pod in namespace lab", "")
    };
    let edited = added(&closed, "web", Inbound, &request);
    check(&edited, "far web 80: allowed\nnear web 80: denied\nother web 80: denied");
}

#[test]
fn the_first_egress_rule_of_a_pod_keeps_dns_working() {
    let edited = added(
        &design(&[pods("web", "default", "app: web")]),
        "web",
        Outbound,
        &request("192.0.2.0/24", "", "443"),
    );
    check(
        &edited,
        "web 192.0.2.1 443: allowed\nweb 10.0.0.10 53/udp: allowed\nweb 8.8.8.8 443: denied",
    );
}

#[test]
fn removing_a_last_peer_never_opens_anything() {
    let spec = "podSelector: {}, ingress: [{from: [{ipBlock: {cidr: 192.0.2.0/24}}]}], egress: [{to: [{ipBlock: {cidr: 8.8.8.0/24}}]}]";
    let pod = design(&[pods("web", "default", "app: web"), policy("rules", spec)]);
    assert_eq!(
        changed(&pod, &removed(&pod, "web", "192.0.2")),
        ["newly denied: 192.0.2.0/24 > web on all ports"]
    );
    assert_eq!(
        changed(&pod, &removed(&pod, "web", "8.8.8")),
        ["newly denied: web > 8.8.8.0/24 on all ports"]
    );
    let vm = design(&[
        cluster(""),
        pool("web", ""),
        firewall("ssh", "sourceRanges: [192.0.2.0/24], allows: [{protocol: tcp, ports: ['22']}]"),
    ]);
    assert_eq!(
        changed(&vm, &removed(&vm, "web", "192.0.2")),
        ["newly denied: 192.0.2.0/24 > web on TCP 22"]
    );
}

#[test]
fn a_rule_for_a_pool_tags_it_and_keeps_the_families_apart() {
    let main = cluster("network: shop, ipAllocationPolicy: {stackType: IPV4_IPV6}");
    let bare = design(&[main, pool("web", ""), pool("db", "tags: [data]")]);
    let edited = added(&bare, "web", Inbound, &request("192.0.2.0/24 2001:db8::/32", "db", "443"));
    assert_eq!(
        changed(&bare, &edited),
        [
            "newly allowed: 192.0.2.0/24; 2001:db8::/32 > web on TCP 443",
            "newly allowed: db > web on TCP 443",
        ]
    );
    assert_eq!(edited.text().matches(FIREWALL).count(), 3);
    assert!(
        plan(&bare, "web", Inbound, &request("192.0.2.1", "", "70000"))
            .edits
            .unwrap_err()
            .contains("1 to 65535")
    );
}

#[test]
fn narrowing_a_rule_with_no_peers_keeps_its_ports() {
    let narrow = RuleRequest { replaces_wide: true, ..request("192.0.2.0/24", "", "") };
    for resources in [
        [
            pods("web", "default", "app: web"),
            policy("rules", "podSelector: {}, ingress: [{ports: [{port: 22}]}]"),
        ],
        [
            cluster("") + &pool("web", ""),
            firewall("ssh", "sourceRanges: [], allows: [{protocol: tcp, ports: ['22']}]"),
        ],
    ] {
        let edited = added(&design(&resources), "web", Inbound, &narrow);
        check(
            &edited,
            "192.0.2.1 web 22: allowed\n192.0.2.1 web 23: denied\n8.8.8.8 web 22: denied",
        );
    }
}

#[test]
fn a_rule_for_a_pool_uses_no_tag_that_brings_more_with_it() {
    let ssh =
        "targetTags: [app], sourceRanges: [0.0.0.0/0], allows: [{protocol: tcp, ports: ['22']}]";
    for tags in ["tags: [node, front]", "tags: [node]", ""] {
        let pools = [pool("app", tags), pool("store", "tags: [node, data]")].concat();
        let before = design(&[cluster(""), pools, firewall("ssh", ssh)]);
        let edited = added(&before, "app", Inbound, &request("192.0.2.0/24", "", "443"));
        assert_eq!(
            changed(&before, &edited),
            ["newly allowed: 192.0.2.0/24 > app on TCP 443"],
            "{tags}"
        );
    }
}

#[test]
fn a_policy_for_some_pods_leaves_out_others_that_have_their_labels() {
    let closed = |labels: &str| {
        let both = [pods("web", "default", "app: web"), pods("trial", "default", labels)].concat();
        design(&[both, pods("db", "default", "app: db"), policy("closed", "podSelector: {}")])
    };
    let before = closed("app: web, track: trial");
    let edited = added(&before, "web", Inbound, &request("192.0.2.0/24", "", "443"));
    assert_eq!(changed(&before, &edited), ["newly allowed: 192.0.2.0/24 > web on TCP 443"]);
    let edited = added(&before, "db", Inbound, &request("", "web", "5432"));
    assert_eq!(changed(&before, &edited), ["newly allowed: web > db on TCP 5432"]);
    let refusal =
        plan(&closed("app: web"), "db", Inbound, &request("", "web", "5432")).edits.unwrap_err();
    assert!(refusal.contains("also let trial reach db"), "{refusal}");
}

#[test]
fn admitting_one_workload_wakes_no_list_of_others() {
    let dormant = "firewallSpec: {internal: {inboundAllowType: none, inboundAllowWorkloads: [//gvc/shop/workload/old]}}";
    let before = design(&[
        workload("api", "shop", dormant),
        workload("old", "shop", ""),
        workload("web", "shop", ""),
    ]);
    for peers in ["", "192.0.2.1"] {
        let refusal = plan(&before, "api", Inbound, &request(peers, "web", "")).edits.unwrap_err();
        assert!(refusal.contains("also let old reach api"), "{refusal}");
    }
}

#[test]
fn a_block_or_a_range_in_several_words_is_one_entry() {
    let closed = design(&[workload("api", "shop", "")]);
    for text in [
        "198.51.100.0 255.255.255.0",
        "198.51.100.0/255.255.255.0",
        "198.51.100.0 netmask 255.255.255.0",
        "198.51.100.0 0.0.0.255",
        "198.51.100.0 /24",
        "198.51.100.0 – 198.51.100.255",
        "198.51.100.0—198.51.100.255",
        "198.51.100.0 -198.51.100.255",
        "198.51.100.0 to 198.51.100.255",
        "198.51.100.0–255",
    ] {
        let edited = added(&closed, "api", Inbound, &request(text, "", ""));
        assert_eq!(
            changed(&closed, &edited),
            ["newly allowed: 198.51.100.0/24 > api on TCP 8080"],
            "{text}"
        );
    }
    let rows = plan(&closed, "api", Inbound, &request("198.51.100.0 255.0.255.0", "", "")).rows;
    assert_eq!(rows.iter().map(|row| row.status).collect::<Vec<_>>(), [RowStatus::Refused]);
}

#[test]
fn ports_that_could_be_misread_are_refused() {
    let vm = design(&[cluster(""), pool("web", "")]);
    for ports in ["tcp 80 udp 53", "8000:8100"] {
        assert!(
            plan(&vm, "web", Inbound, &request("192.0.2.1", "", ports)).edits.is_err(),
            "{ports}"
        );
    }
}

#[test]
fn any_of_several_wide_rules_can_be_narrowed() {
    let open = |port: &str| {
        format!("sourceRanges: [0.0.0.0/0], allows: [{{protocol: tcp, ports: ['{port}']}}]")
    };
    let before = design(&[
        cluster(""),
        pool("web", ""),
        firewall("https", &open("443")),
        firewall("ssh", &open("22")),
    ]);
    let network = Network::of(&before, VIEWS);
    assert_eq!(
        network.options(network.node("web").unwrap(), Inbound).wide,
        ["0.0.0.0/0 on TCP 443, in https", "0.0.0.0/0 on TCP 22, in ssh"]
    );
    let second = RuleRequest { replaces_wide: true, wide: 1, ..request("192.0.2.0/24", "", "") };
    let edited = added(&before, "web", Inbound, &second);
    check(&edited, "8.8.8.8 web 443: allowed\n8.8.8.8 web 22: denied\n192.0.2.1 web 22: allowed");
}

#[test]
fn a_new_rule_outranks_the_one_that_would_undo_it() {
    let rule = |key: &str, priority: u32, verb: &str, range: &str| {
        firewall(
            key,
            &format!("priority: {priority}, sourceRanges: [{range}], {verb}: [{{protocol: all}}]"),
        )
    };
    let with = |rules: &[String]| design(&[cluster(""), pool("web", ""), rules.concat()]);
    let block = RuleRequest { blocks_traffic: true, ..request("192.0.2.0/24", "", "") };
    let idle = rule("idle", 1000, "denies", "192.0.2.0/24");
    for rules in [
        [rule("open", 700, "allows", "0.0.0.0/0"), idle],
        [rule("open", 0, "allows", "0.0.0.0/0"), String::new()],
    ] {
        let edited = added(&with(&rules), "web", Inbound, &block);
        check(&edited, "192.0.2.1 web 80: denied\n8.8.8.8 web 80: allowed");
    }
    let closed =
        [rule("rest", 1000, "denies", "0.0.0.0/0"), rule("banned", 500, "denies", "192.0.2.9/32")];
    let edited = added(&with(&closed), "web", Inbound, &request("192.0.2.0/24", "", "80"));
    check(&edited, "192.0.2.1 web 80: allowed\n192.0.2.9 web 80: denied\n8.8.8.8 web 80: denied");
}

#[test]
fn a_row_names_a_range_that_is_no_block_by_its_ends() {
    let rule = "ingress: [{from: [{ipBlock: {cidr: 192.0.2.0/24, except: [192.0.2.192/26]}}]}]";
    let open = design(&[
        pods("api", "default", "app: api"),
        policy("offices", &format!("podSelector: {{}}, {rule}")),
    ]);
    for (pasted, remark) in [
        ("192.0.2.7", "Inside 192.0.2.0-192.0.2.191, which is already there."),
        ("192.0.0.0/16", "Covers 192.0.2.0-192.0.2.191, which is already there."),
    ] {
        assert_eq!(plan(&open, "api", Inbound, &request(pasted, "", "")).rows[0].remark, remark);
    }
}

#[test]
fn a_node_with_no_editor_shows_its_rules_and_offers_no_edit() {
    static READ_ONLY: NodeKind =
        NodeKind { platform: VIEWS[0].platform, noun: "workload", editor: None };
    let firewall = "firewallSpec: {external: {inboundAllowCidrs: [192.0.2.0/24]}}";
    let network = Network::of(&design(&[workload("api", "shop", firewall)]), VIEWS);
    let node = Node { kind: &READ_ONLY, ..network.node("api").unwrap().clone() };
    let picture = network.picture(&node);
    let (_, entry) = picture.entries().find(|(_, entry)| entry.label == "192.0.2.0/24").unwrap();
    assert!(!picture.is_editable && !entry.is_removable);
    assert_eq!(network.options(&node, Inbound), RuleOptions::default());
    let refusal = Err("The rules of api can be changed only in the form.".to_owned());
    assert_eq!(network.removal(&node, &entry.path), refusal);
    assert_eq!(network.plan(&node, Inbound, &request("198.51.100.0/24", "", "")).edits, refusal);
}
