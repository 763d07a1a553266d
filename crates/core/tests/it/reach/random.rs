//! Seeded random rule sets over so few addresses and ports that every packet can be tried.

use std::collections::BTreeMap;

use fastrand::Rng;
use stackform_core::{
    Edit, Path, Segment, Value,
    insight::{
        VIEWS,
        reach::{Answer, Change, Party},
    },
    network,
};

use super::{
    brute_force::{self, Packet},
    *,
};
use crate::harness::paths;

const SEEDS: u64 = 40;
const KEYS: [&str; 3] = ["one", "two", "three"];
const PORTS: [i64; 5] = [80, 81, 82, 83, 443];

struct Platform {
    generate: fn(&mut Rng) -> Json,
    judge: fn(&Json, Packet) -> bool,
    hosts: &'static [&'static str],
    /// The warnings that say that something has no effect.
    warnings: &'static [&'static str],
}

const PLATFORMS: [Platform; 3] = [
    Platform {
        generate: control_plane,
        judge: brute_force::control_plane,
        hosts: &["a.test", "x.a.test", "b.test"],
        warnings: &[
            "cpln/cidr-redundant",
            "cpln/cidr-shadowed",
            "cpln/hostname-redundant",
            "cpln/caller-redundant",
        ],
    },
    Platform {
        generate: kubernetes,
        judge: brute_force::kubernetes,
        hosts: &[],
        warnings: &["k8s/policy-redundant"],
    },
    Platform {
        generate: google_cloud,
        judge: brute_force::google_cloud,
        hosts: &[],
        warnings: &["gke/firewall-shadowed", "gke/firewall-redundant"],
    },
];

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn some(rng: &mut Rng, most: usize, make: impl Fn(&mut Rng) -> Json) -> Json {
    (0..rng.usize(..=most)).map(|_| make(rng)).collect()
}

/// A block among the first four addresses of one of three networks.
fn block(rng: &mut Rng) -> Json {
    let (start, width) =
        pick(rng, &[("192.0.2.", 32), ("192.0.2.", 32), ("10.0.0.", 32), ("2001:db8::", 128)]);
    let free = rng.u32(..3);
    format!("{start}{}/{}", rng.u32(..4) >> free << free, width - free).into()
}

fn range(rng: &mut Rng) -> Json {
    if rng.u8(..8) == 0 { pick(rng, &["0.0.0.0/0", "::/0"]).into() } else { block(rng) }
}

fn control_plane(rng: &mut Rng) -> Json {
    let gvcs = KEYS.map(|_| pick(rng, &["shop", "lab"]));
    let workload = |(key, gvc): (&str, &str)| {
        let caller = |rng: &mut Rng| match (rng.bool(), pick(rng, &KEYS)) {
            (true, key) => format!("${{{key}.selfLink}}").into(),
            (_, key) => format!("//gvc/{}/workload/{key}", pick(rng, &["shop", "lab"])).into(),
        };
        let properties = json!({
            "name": key, "gvc": gvc, "type": "standard",
            "containers": [{"name": "main", "image": "nginx:1", "ports": [{"number": rng.i64(80..82)}, {"number": 443}]}],
            "firewallSpec": {
                "external": {
                    "inboundAllowCidrs": some(rng, 3, range),
                    "inboundBlockedCidrs": some(rng, 2, block),
                    "outboundAllowCidrs": some(rng, 2, range),
                    "outboundBlockedCidrs": some(rng, 2, block),
                    "outboundAllowHostnames": some(rng, 3, |rng| pick(rng, &["a.test", "*.a.test", "x.a.test"]).into()),
                    "outboundAllowPorts": some(rng, 1, |rng| json!({"number": pick(rng, &PORTS), "protocol": "tcp"})),
                },
                "internal": {
                    "inboundAllowType": pick(rng, &["none", "workload-list", "same-gvc", "same-org"]),
                    "inboundAllowWorkloads": some(rng, 2, caller),
                },
            },
        });
        (key.to_owned(), json!({"type": WORKLOAD, "properties": properties}))
    };
    Json::Object(KEYS.into_iter().zip(gvcs).map(workload).collect())
}

fn kubernetes(rng: &mut Rng) -> Json {
    let value = |rng: &mut Rng| pick(rng, &["a", "b"]);
    let selector = |rng: &mut Rng, keys: &[&str]| {
        let key = pick(rng, keys);
        match rng.u8(..6) {
            0 | 1 => json!({}),
            2 | 3 => json!({"matchLabels": {key: value(rng)}}),
            4 => {
                json!({"matchExpressions": [{"key": key, "operator": pick(rng, &["In", "NotIn"]), "values": [value(rng)]}]})
            }
            _ => {
                json!({"matchExpressions": [{"key": key, "operator": pick(rng, &["Exists", "DoesNotExist"])}]})
            }
        }
    };
    let (of_pods, of_namespaces) = (["app", "tier"], ["team", "kubernetes.io/metadata.name"]);
    let peer = |rng: &mut Rng| match rng.u8(..5) {
        0 => json!({"ipBlock": {"cidr": block(rng)}}),
        1 => {
            json!({"ipBlock": {"cidr": pick(rng, &["192.0.2.0/29", "2001:db8::/125"]), "except": some(rng, 2, block)}})
        }
        2 => json!({"podSelector": selector(rng, &of_pods)}),
        3 => json!({"namespaceSelector": selector(rng, &of_namespaces)}),
        _ => {
            json!({"podSelector": selector(rng, &of_pods), "namespaceSelector": selector(rng, &of_namespaces)})
        }
    };
    let port = |rng: &mut Rng| match rng.u8(..4) {
        0 => json!({"protocol": pick(rng, &["TCP", "UDP"])}),
        1 => json!({"port": "web", "protocol": pick(rng, &["TCP", "UDP"])}),
        2 => json!({"port": rng.i64(80..82), "endPort": rng.i64(81..83)}),
        _ => json!({"port": pick(rng, &PORTS)}),
    };
    let mut resources = json!({});
    for name in ["a", "b"] {
        let metadata = json!({"name": name, "labels": {"team": value(rng)}});
        resources[name] = json!({"type": NAMESPACE, "properties": {"metadata": metadata}});
    }
    for key in KEYS {
        let labels = json!({pick(rng, &of_pods): value(rng), "app": value(rng)});
        let ports = json!([{"name": "web", "containerPort": pick(rng, &PORTS), "protocol": pick(rng, &["TCP", "UDP"])}]);
        let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "main", "ports": ports}]}});
        let properties =
            json!({"metadata": {"namespace": value(rng)}, "spec": {"template": template}});
        resources[key] = json!({"type": DEPLOYMENT, "properties": properties});
    }
    for number in 0..rng.usize(1..5) {
        let spec = json!({
            "podSelector": selector(rng, &of_pods),
            "policyTypes": pick(rng, &[&[][..], &["Ingress"], &["Egress"], &["Ingress", "Egress"]]),
            "ingress": some(rng, 2, |rng| json!({"from": some(rng, 3, peer), "ports": some(rng, 2, port)})),
            "egress": some(rng, 2, |rng| json!({"to": some(rng, 3, peer), "ports": some(rng, 2, port)})),
        });
        let properties = json!({"metadata": {"namespace": value(rng)}, "spec": spec});
        resources[format!("policy-{number}")] = json!({"type": POLICY, "properties": properties});
    }
    resources
}

fn google_cloud(rng: &mut Rng) -> Json {
    let name = |rng: &mut Rng| Json::from(pick(rng, &["a", "b"]));
    let traffic = |rng: &mut Rng| match rng.u8(..4) {
        0 => json!({"protocol": pick(rng, &["all", "tcp", "udp"])}),
        _ => {
            json!({"protocol": pick(rng, &["tcp", "tcp", "udp"]), "ports": [pick(rng, &["80", "81", "80-81", "81-82", "443"])]})
        }
    };
    let mut resources = json!({});
    for (number, key) in KEYS.iter().enumerate() {
        let interface = json!({"network": "default", "networkIp": format!("10.0.0.{number}"), "accessConfigs": [{}], "stackType": "IPV4_IPV6"});
        let properties = json!({"tags": some(rng, 2, name), "serviceAccount": {"email": name(rng)}, "networkInterfaces": [interface]});
        resources[key] = json!({"type": "gcp:compute:Instance", "properties": properties});
    }
    for number in 0..rng.usize(2..9) {
        let (kind, is_ingress) = (pick(rng, &["Tags", "Tags", "ServiceAccounts"]), rng.u8(..3) > 0);
        let mut rule = json!({
            "network": if rng.u8(..10) == 0 { "other" } else { "default" },
            "direction": if is_ingress { "INGRESS" } else { "EGRESS" },
            "disabled": rng.u8(..10) == 0,
            "priority": pick(rng, &[None, Some(999), Some(1000), Some(65535)]),
            pick(rng, &["allows", "allows", "denies"]): [traffic(rng), traffic(rng)],
            format!("target{kind}"): some(rng, 1, name),
            if is_ingress { "sourceRanges" } else { "destinationRanges" }: some(rng, 2, range),
        });
        if is_ingress {
            rule[format!("source{kind}")] = some(rng, 1, name);
        }
        resources[format!("rule-{number}")] = json!({"type": FIREWALL, "properties": rule});
    }
    resources
}

/// Every address that a rule can tell apart, and the first beyond them.
fn addresses() -> Vec<String> {
    let of = |start| [0, 1, 2, 3, 4, 8].map(|end| format!("{start}{end}"));
    ["192.0.2.", "10.0.0.", "2001:db8::"].into_iter().flat_map(of).collect()
}

fn packets<'a>(platform: &Platform, addresses: &'a [String]) -> Vec<Packet<'a>> {
    let mut pairs = Vec::new();
    for key in KEYS {
        pairs.extend(KEYS.iter().chain(platform.hosts).map(|other| (key, *other)));
        pairs.extend(addresses.iter().flat_map(|address| [(key, &**address), (address, key)]));
    }
    let ports = PORTS.map(|port| ("tcp", port)).into_iter().chain([("udp", 80), ("udp", 82)]);
    let of_pair =
        |(from, to)| ports.clone().map(move |(protocol, port)| Packet { from, to, protocol, port });
    pairs.into_iter().flat_map(of_pair).collect()
}

/// Not by a hostname, nor by an address that is a VM's own.
fn is_plainly_named(packet: &Packet, resources: &Json) -> bool {
    let address = |key| &resources[key]["properties"]["networkInterfaces"][0]["networkIp"];
    let is_own = |end: &str| KEYS.iter().any(|key| address(*key) == end);
    !packet.to.ends_with(".test") && !is_own(packet.from) && !is_own(packet.to)
}

fn port_of(packet: Packet) -> Ports {
    Ports::one(Protocol::parse(packet.protocol).unwrap(), packet.port)
}

fn answer(network: &Network, packet: Packet) -> Answer {
    let verdict = network.ask(packet.from, packet.to, &port_of(packet)).unwrap();
    assert!(!verdict.reasons.is_empty(), "no reason for {packet:?}");
    verdict.answer
}

/// Calls a test with each platform's generator, seeded, and every packet to try.
fn for_each_seed(mut test: impl FnMut(&Platform, &mut Rng, &[Packet])) {
    let addresses = addresses();
    for platform in &PLATFORMS {
        let packets = packets(platform, &addresses);
        (0..SEEDS).for_each(|seed| test(platform, &mut Rng::with_seed(seed), &packets));
    }
}

/// Only a hostname's address is left open by these designs.
fn assert_agrees(answer: Answer, passes: bool, packet: Packet, resources: &Json) {
    let is_excused = answer == Answer::Unknown && packet.to.ends_with(".test");
    let expected = if passes { Answer::Allowed } else { Answer::Denied };
    assert!(is_excused || answer == expected, "{packet:?} is {answer:?} in {resources}");
}

#[test]
fn every_packet_gets_the_answer_that_brute_force_gives() {
    let mut counts = BTreeMap::new();
    for_each_seed(|platform, rng, packets| {
        let resources = (platform.generate)(rng);
        let network = Network::of(&program(&resources), VIEWS);
        for &packet in packets {
            let answer = answer(&network, packet);
            assert_agrees(answer, (platform.judge)(&resources, packet), packet, &resources);
            *counts.entry((platform.warnings[0], answer)).or_insert(0) += 1;
        }
    });
    println!("{counts:?}");
    for answer in [Answer::Allowed, Answer::Denied] {
        assert!(PLATFORMS.iter().all(|platform| counts[&(platform.warnings[0], answer)] > 1000));
    }
}

#[test]
fn an_answer_that_is_known_holds_whatever_a_deploy_time_value_turns_out_to_be() {
    let mut unknown = 0;
    for_each_seed(|platform, rng, packets| {
        let resources = (platform.generate)(rng);
        let design = program(&resources);
        let is_input = |path: &Path| path.len() > 3 && !path.to_string().ends_with(".network");
        let places: Vec<_> =
            paths(design.document().root(), &Path::root()).into_iter().filter(is_input).collect();
        let place = pick(rng, &places);
        let network = Network::of(&design.apply(&[Edit::set(&place, "${hidden}")]).unwrap(), VIEWS);
        for &packet in packets.iter().filter(|packet| is_plainly_named(packet, &resources)) {
            match answer(&network, packet) {
                Answer::Unknown => unknown += 1,
                known => assert_eq!(
                    known == Answer::Allowed,
                    (platform.judge)(&resources, packet),
                    "{packet:?} without {place} in {resources}"
                ),
            }
        }
    });
    assert!(unknown > 100, "{unknown}");
}

fn is_about(change: &Change, packet: Packet) -> bool {
    let holds = |party: &Party, end: &str| match party {
        Party::Node(name) | Party::Host(name) => name == end,
        Party::Addresses(addresses) => {
            network::address(end).is_some_and(|address| addresses.contains(address.into()))
        }
    };
    holds(&change.from, packet.from)
        && holds(&change.to, packet.to)
        && change.ports.covers(&port_of(packet))
}

#[test]
fn the_changes_are_exactly_the_packets_whose_fate_differs() {
    let mut differing = 0;
    for_each_seed(|platform, rng, packets| {
        let (old, mut new) = ((platform.generate)(rng), (platform.generate)(rng));
        // Some resources stay as they were, as in a real change.
        for (key, resource) in old.as_object().unwrap().iter().filter(|_| rng.bool()) {
            new[key] = resource.clone();
        }
        let found = changes(&program(&old), &program(&new), VIEWS);
        for &packet in packets.iter().filter(|packet| is_plainly_named(packet, &old)) {
            let [before, after] = [&old, &new].map(|resources| (platform.judge)(resources, packet));
            let about = found.iter().filter(|change| is_about(change, packet));
            let reported: Vec<_> = about.map(|change| change.title()).collect();
            let expected =
                (before != after).then_some(if after { "newly allowed" } else { "newly denied" });
            assert_eq!(reported, Vec::from_iter(expected), "{packet:?} from {old} to {new}");
            differing += reported.len();
        }
    });
    println!("{differing} packets differ");
    assert!(differing > 1000);
}

fn as_json(value: &Value) -> Json {
    match value {
        Value::List(items) => items.iter().map(as_json).collect(),
        Value::Map(map) => {
            map.entries().iter().map(|(key, value)| (key.to_string(), as_json(value))).collect()
        }
        Value::String(text) => text.to_string().into(),
        Value::Number(number) => (number.value() as i64).into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Null => Json::Null,
    }
}

#[test]
fn what_a_warning_calls_pointless_can_go_without_changing_any_packets_fate() {
    let mut counts = BTreeMap::new();
    for_each_seed(|platform, rng, packets| {
        let resources = (platform.generate)(rng);
        let design = program(&resources);
        let before: Vec<_> =
            packets.iter().map(|packet| (platform.judge)(&resources, *packet)).collect();
        for warning in
            design.diagnostics().iter().filter(|one| platform.warnings.contains(&one.code))
        {
            let mut fixes = warning.fixes.iter();
            let removal =
                fixes.find(|fix| matches!(&*fix.title, "Remove it" | "Delete this rule")).unwrap();
            let fixed = design.document().apply(&removal.edits).unwrap();
            let fixed = as_json(fixed.root().child(&Segment::Key("resources".into())).unwrap());
            for (packet, passed) in packets.iter().zip(&before) {
                assert_eq!(
                    (platform.judge)(&fixed, *packet),
                    *passed,
                    "{packet:?} without {} in {resources}",
                    warning.path
                );
            }
            *counts.entry(warning.code).or_insert(0) += 1;
        }
    });
    println!("{counts:?}");
    assert_eq!(
        counts.len(),
        PLATFORMS.iter().map(|platform| platform.warnings.len()).sum::<usize>()
    );
}

#[test]
fn an_allowed_range_is_called_shadowed_whenever_none_of_it_gets_in() {
    let addresses = addresses();
    for seed in 0..SEEDS {
        let resources = control_plane(&mut Rng::with_seed(seed));
        let design = program(&resources);
        let workload = &resources["one"]["properties"];
        let port = workload["containers"][0]["ports"][0]["number"].as_i64().unwrap();
        for (position, range) in workload["firewallSpec"]["external"]["inboundAllowCidrs"]
            .as_array()
            .unwrap()
            .iter()
            .enumerate()
        {
            let mut alone = resources.clone();
            alone["one"]["properties"]["firewallSpec"]["external"]["inboundAllowCidrs"] =
                json!([range]);
            let gets_in = |from: &String| {
                brute_force::control_plane(
                    &alone,
                    Packet { from, to: "one", protocol: "tcp", port },
                )
            };
            let path = format!(
                "resources.one.properties.firewallSpec.external.inboundAllowCidrs[{position}]"
            );
            let is_warned = design
                .diagnostics()
                .iter()
                .any(|one| one.code == "cpln/cidr-shadowed" && one.path.to_string() == path);
            assert_eq!(is_warned, !addresses.iter().any(gets_in), "{path} in {resources}");
        }
    }
}
