use stackform_core::{Edit, Path, Value};

use super::{at, changed, check, fixed};
use crate::harness::open;

pub const DESIGN: &str = "
config:
  text: {type: string}
resources:
  rule:
    type: gcp:compute:Firewall
    properties:
      name: rule
      network: default
      allows: [{protocol: tcp, ports: ['443']}]
      sourceRanges: [10.0.0.0/8]
";

#[test]
fn protocols_ports_and_ranges_are_judged_at_their_boundaries() {
    check(
        DESIGN,
        &[
            (
                "rule.allows: [{protocol: '17', ports: ['0', 65535, 1-1, '${text}']}, {protocol: 255}, {protocol: ICMP}]",
                &[],
            ),
            (
                "rule.allows: [{protocol: '256'}]",
                &["gke/firewall-protocol rule.allows[0].protocol"],
            ),
            ("rule.allows: [{protocol: '${text}', ports: ['80']}]", &[]),
            (
                "rule.allows: [{protocol: all, ports: ['80']}]",
                &["gke/firewall-ports rule.allows[0].ports"],
            ),
            (
                "rule.allows[0].ports: ['80', '65536']",
                &["gke/firewall-ports rule.allows[0].ports[1]"],
            ),
            ("rule.allows[0].ports: [90-80]", &["gke/firewall-ports rule.allows[0].ports[0]"]),
            ("rule.sourceRanges: [10.0.0.1/8, '2001:db8::/32', '${text}']", &[]),
            (
                "rule.destinationRanges: [example.com]",
                &["gke/firewall-range rule.destinationRanges[0]"],
            ),
            ("rule.priority: 0", &[]),
            ("rule.priority: -1", &["gke/firewall-value rule.priority"]),
            ("rule.denies: []", &[]),
            ("rule.allows: []", &["gke/firewall-action rule.allows"]),
        ],
    );
}

#[test]
fn removing_the_last_source_is_flagged() {
    check(
        DESIGN,
        &[
            ("rule.sourceRanges: null", &["gke/firewall-source rule.sourceRanges"]),
            ("rule.sourceRanges: []", &["gke/firewall-source? rule.sourceRanges"]),
            ("{rule.sourceRanges: null, rule.direction: EGRESS}", &[]),
            ("{rule.sourceRanges: null, rule.direction: '${text}'}", &[]),
        ],
    );
}

#[test]
fn only_an_enforced_way_in_from_everywhere_is_called_open() {
    let open_rule = &["gke/firewall-open? rule.allows[0]"][..];
    check(
        &DESIGN.replace("10.0.0.0/8", "'::/0'"),
        &[
            ("rule.allows[0].ports: [20-25]", open_rule),
            ("rule.allows[0].ports: [3389]", open_rule),
            ("rule.allows: [{protocol: all}]", open_rule),
            ("rule.allows[0].ports: [23-3388]", &[]),
            ("rule.allows: [{protocol: icmp}]", &[]),
            ("{rule.allows: [{protocol: all}], rule.disabled: true}", &[]),
            ("{rule.allows: [{protocol: all}], rule.direction: EGRESS}", &[]),
            ("{rule.allows: null, rule.denies: [{protocol: all}]}", &[]),
        ],
    );
}

#[test]
fn ports_typed_in_one_entry_are_split_by_the_fix() {
    let design = changed(&open(DESIGN), "rule.allows[0].ports: ['80, 8000-8100', '443']");
    let ports = at(&fixed(&design, "gke/firewall-ports"), "rule", "allows[0].ports");
    assert_eq!(ports.replace(['"', '\''], ""), "[80, 8000-8100, 443]");
}

#[test]
fn turning_allow_into_deny_keeps_the_ports() {
    let (design, inputs) = (open(DESIGN), "resources.rule.properties".parse::<Path>().unwrap());
    let denial: Value = "[{protocol: all}]".parse().unwrap();
    let switch = [Edit::unset(&inputs.key("allows")), Edit::set(&inputs.key("denies"), denial)];
    assert_eq!(
        at(&design.apply_guided(&switch).unwrap(), "rule", "denies"),
        at(&design, "rule", "allows")
    );
}
