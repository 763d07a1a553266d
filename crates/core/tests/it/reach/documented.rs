//! The worked examples of each platform's documentation, restated as designs.

use stackform_core::insight::VIEWS;

use super::*;

/// kubernetes/website at 00e60bc, concepts/services-networking/network-policies.md.
mod kubernetes {
    use super::*;

    #[test]
    fn the_database_policy_admits_three_kinds_of_source_on_one_port() {
        let spec = "podSelector: {matchLabels: {role: db}}, policyTypes: [Ingress, Egress], \
            ingress: [{ports: [{protocol: TCP, port: 6379}], from: [\
                {ipBlock: {cidr: 172.17.0.0/16, except: [172.17.1.0/24]}}, \
                {namespaceSelector: {matchLabels: {project: myproject}}}, \
                {podSelector: {matchLabels: {role: frontend}}}]}], \
            egress: [{to: [{ipBlock: {cidr: 10.0.0.0/24}}], ports: [{protocol: TCP, port: 5978}]}]";
        let design = design(&[
            namespace("mine", "project: myproject"),
            namespace("theirs", "project: other"),
            pods("db", "default", "role: db"),
            pods("frontend", "default", "role: frontend"),
            pods("batch", "default", "role: batch"),
            pods("friend", "mine", "role: batch"),
            pods("stranger", "theirs", "role: frontend"),
            policy("rules", spec),
        ]);
        check(
            &design,
            "
            frontend db 6379: allowed ingress[0].from[2]
            friend db 6379: allowed ingress[0].from[1]
            172.17.0.0 db 6379: allowed ingress[0].from[0]
            172.17.0.255 db 6379: allowed
            172.17.1.0 db 6379: denied spec.ingress
            172.17.1.255 db 6379: denied
            172.17.2.0 db 6379: allowed
            172.17.255.255 db 6379: allowed
            172.18.0.0 db 6379: denied
            frontend db 6380: denied spec.ingress
            frontend db 6379/udp: denied
            batch db 6379: denied
            stranger db 6379: denied
            db 10.0.0.9 5978: allowed egress[0].to[0]
            db 10.0.1.9 5978: denied spec.egress
            db 10.0.0.9 443: denied
            db frontend 8080: denied spec.egress
            batch frontend 8080: allowed",
        );
    }

    #[test]
    fn two_selectors_in_one_peer_mean_both_and_in_two_peers_either() {
        let with = |peers: &str| {
            design(&[
                namespace("alice", "user: alice"),
                pods("server", "default", "role: server"),
                pods("near-client", "default", "role: client"),
                pods("her-client", "alice", "role: client"),
                pods("her-other", "alice", "role: other"),
                policy("rules", &format!("podSelector: {{}}, ingress: [{{from: [{peers}]}}]")),
            ])
        };
        let (users, roles) = (
            "namespaceSelector: {matchLabels: {user: alice}}",
            "podSelector: {matchLabels: {role: client}}",
        );
        check(
            &with(&format!("{{{users}, {roles}}}")),
            "
            her-client server 80: allowed
            her-other server 80: denied
            near-client server 80: denied",
        );
        check(
            &with(&format!("{{{users}}}, {{{roles}}}")),
            "
            her-client server 80: allowed from[0]
            her-other server 80: allowed from[0]
            near-client server 80: allowed from[1]",
        );
    }

    #[test]
    fn the_five_default_policies_close_and_open_a_namespace() {
        let closed = policy("closed", "podSelector: {}, policyTypes: [Ingress, Egress]");
        for (others, spec, inward, outward) in [
            ("", "policyTypes: [Ingress]", "denied", "allowed"),
            ("", "policyTypes: [Egress]", "allowed", "denied"),
            ("", "policyTypes: [Ingress, Egress]", "denied", "denied"),
            (&closed, "policyTypes: [Ingress], ingress: [{}]", "allowed", "denied"),
            (&closed, "policyTypes: [Egress], egress: [{}]", "denied", "allowed"),
        ] {
            let design = design(&[
                pods("near", "default", "app: near"),
                pods("far", "kube-system", "app: far"),
                others.into(),
                policy("rules", &format!("podSelector: {{}}, {spec}")),
            ]);
            check(&design, &format!("far near 80: {inward}\nnear far 80: {outward}"));
        }
    }

    #[test]
    fn a_range_of_ports_includes_both_ends() {
        let spec = "podSelector: {matchLabels: {role: db}}, policyTypes: [Egress], egress: [\
            {to: [{ipBlock: {cidr: 10.0.0.0/24}}], ports: [{port: 32000, endPort: 32768}]}]";
        check(
            &design(&[pods("db", "default", "role: db"), policy("rules", spec)]),
            "
            db 10.0.0.1 31999: denied
            db 10.0.0.1 32000: allowed
            db 10.0.0.1 32768: allowed
            db 10.0.0.1 32769: denied",
        );
    }

    #[test]
    fn namespaces_are_chosen_by_a_label_or_by_their_name() {
        let spec = "podSelector: {matchLabels: {app: myapp}}, policyTypes: [Egress], egress: [{to: [\
            {namespaceSelector: {matchExpressions: [{key: namespace, operator: In, values: [frontend, backend]}]}}, \
            {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: logs}}}]}]";
        let mut resources = vec![pods("myapp", "default", "app: myapp"), policy("rules", spec)];
        for name in ["frontend", "backend", "logs", "other"] {
            resources
                .extend([namespace(name, &format!("namespace: {name}")), pods(name, name, "a: b")]);
        }
        check(
            &design(&resources),
            "
            myapp frontend 80: allowed to[0]
            myapp backend 80: allowed to[0]
            myapp logs 80: allowed to[1]
            myapp other 80: denied",
        );
    }
}

/// docs.controlplane.com, reference/workload/firewall and guides/service-to-service, and
/// controlplane-com/ai-plugin at 5b3309e, skills/firewall-networking.
mod control_plane {
    use super::*;

    fn with(external: &str) -> Design {
        design(&[workload("api", "shop", &format!("firewallSpec: {{external: {{{external}}}}}"))])
    }

    #[test]
    fn nothing_passes_by_default() {
        check(
            &design(&[workload("api", "shop", ""), workload("web", "shop", "")]),
            "
            203.0.113.9 api 8080: denied inboundAllowCidrs
            api 203.0.113.9 443: denied outboundAllowCidrs
            api example.com 443: denied
            web api 8080: denied inboundAllowType",
        );
    }

    #[test]
    fn the_references_firewall_blocks_one_address_of_a_range_both_ways() {
        let design = with(
            "inboundAllowCidrs: [1.2.3.0/24], inboundBlockedCidrs: [1.2.3.4/32], \
            outboundAllowCidrs: [1.2.3.0/24], outboundBlockedCidrs: [1.2.3.4/32], \
            outboundAllowHostnames: [example.com], outboundAllowPorts: [{protocol: http, number: 80}]",
        );
        check(
            &design,
            "
            1.2.3.5 api 8080: allowed inboundAllowCidrs[0]
            1.2.3.4 api 8080: denied inboundBlockedCidrs[0]
            1.2.4.0 api 8080: denied inboundAllowCidrs
            api 1.2.3.5 80: allowed outboundAllowCidrs[0]
            api 1.2.3.4 80: denied outboundBlockedCidrs[0]
            api 1.2.3.5 443: denied outboundAllowPorts
            api example.com 80: allowed outboundAllowHostnames[0]
            api example.com 443: denied outboundAllowPorts
            api example.org 80: unknown outboundAllowCidrs[0]",
        );
        assert!(
            ask(&Network::of(&design, VIEWS), "api example.com 80").notes[0]
                .contains("blocked range")
        );
    }

    #[test]
    fn hostnames_get_three_ports_and_ranges_get_all() {
        check(
            &with("outboundAllowHostnames: [api.stripe.com, '*.amazonaws.com']"),
            "
            api api.stripe.com 443: allowed outboundAllowHostnames[0]
            api API.Stripe.com. 80: allowed
            api s3.eu.amazonaws.com 445: allowed outboundAllowHostnames[1]
            api amazonaws.com 443: denied
            api api.stripe.com 5432: denied outboundAllowPorts",
        );
        check(
            &with("outboundAllowCidrs: [198.51.100.0/24, 10.0.0.0/8]"),
            "
            api 198.51.100.1 22: allowed
            api 10.1.2.3 5432: denied outboundAllowCidrs",
        );
    }

    #[test]
    fn header_filters_hold_on_http_ports_for_sources_outside_the_mesh() {
        check(
            &with(
                "inboundAllowCidrs: [0.0.0.0/0], http: {inboundHeaderFilters: [{key: x-api-version, allowedValues: ['^v2$']}]}",
            ),
            "
            203.0.113.9 api 8080: unknown inboundHeaderFilters[0]
            10.0.0.9 api 8080: allowed",
        );
    }

    #[test]
    fn the_four_kinds_of_internal_firewall_admit_ever_more_callers() {
        for (kind, beside, listed, far) in [
            ("none", "denied", "denied", "denied"),
            ("workload-list", "denied", "allowed", "denied"),
            ("same-gvc", "allowed", "allowed", "denied"),
            ("same-org", "allowed", "allowed", "allowed"),
        ] {
            let internal = format!(
                "firewallSpec: {{internal: {{inboundAllowType: {kind}, inboundAllowWorkloads: [/org/acme/gvc/lab/workload/listed]}}}}"
            );
            let design = design(&[
                workload("api", "shop", &internal),
                workload("beside", "shop", ""),
                workload("listed", "lab", ""),
                workload("far", "lab", ""),
            ]);
            check(
                &design,
                &format!(
                    "
                beside api 8080: {beside}
                listed api.shop.cpln.local 9000: {listed}
                far api 8080: {far}
                listed api 7000: denied"
                ),
            );
        }
    }

    #[test]
    fn a_direct_load_balancer_opens_a_further_port_to_the_allowed_sources() {
        let open = "firewallSpec: {external: {inboundAllowCidrs: [203.0.113.0/24]}}";
        let direct = "loadBalancer: {direct: {enabled: true, ports: [{externalPort: 9000, protocol: TCP, containerPort: 9000}]}}";
        check(
            &design(&[workload("api", "shop", open)]),
            "203.0.113.9 api 9000: denied loadBalancer.direct",
        );
        check(
            &design(&[workload("api", "shop", &format!("{open}, {direct}"))]),
            "
            203.0.113.9 api 9000: allowed
            198.51.100.9 api 9000: denied",
        );
    }
}

mod google_cloud {
    use super::*;

    fn with(rules: &[String]) -> Design {
        design(
            &[&[cluster(""), pool("web", "tags: [webserver]"), pool("other", "")], rules].concat(),
        )
    }

    /// The example under "Priority" in docs.cloud.google.com, firewall/docs/firewall-policies-rule-details.
    /// Policies allow no tie; that case is from `compute_firewall`'s `priority`.
    #[test]
    fn an_allowance_beats_a_general_denial_only_with_a_lower_number() {
        for (priority, answer) in [(999, "allowed"), (1000, "denied"), (1001, "denied")] {
            let design = with(&[
                firewall(
                    "nothing",
                    "sourceRanges: [0.0.0.0/0], denies: [{protocol: all}], priority: 1000",
                ),
                firewall(
                    "http",
                    &format!(
                        "sourceRanges: [0.0.0.0/0], targetTags: [webserver], allows: [{{protocol: tcp, ports: ['80']}}], priority: {priority}"
                    ),
                ),
            ]);
            check(
                &design,
                &format!(
                    "
                203.0.113.9 web 80: {answer}
                203.0.113.9 web 81: denied nothing.properties.sourceRanges[0]
                203.0.113.9 other 80: denied nothing.properties.sourceRanges[0]"
                ),
            );
        }
    }

    /// The first configuration example of cloud.google.com, vpc/docs/using-firewalls, by its two
    /// gcloud commands.
    #[test]
    fn one_subnet_gets_one_port_of_web_servers_that_refuse_all_other_tcp() {
        check(
            &with(&[
                firewall(
                    "no-tcp",
                    "targetTags: [webserver], sourceRanges: [0.0.0.0/0], denies: [{protocol: tcp}]",
                ),
                firewall(
                    "subnet",
                    "targetTags: [webserver], sourceRanges: [10.240.10.0/24], allows: [{protocol: tcp, ports: ['80']}], priority: 50",
                ),
            ]),
            "
            10.240.10.7 web 80: allowed subnet.properties.sourceRanges[0]
            10.240.10.7 web 22: denied no-tcp.properties.sourceRanges[0]
            10.240.11.7 web 80: denied no-tcp.properties.sourceRanges[0]
            10.240.10.7 web 80/udp: denied resources.web
            web 203.0.113.9 443: allowed resources.web",
        );
    }

    /// The basic example of terraform-provider-google-beta's `compute_firewall`, which has no VM.
    #[test]
    fn a_source_tag_admits_only_the_vms_that_have_it() {
        let rule = "sourceTags: [web], allows: [{protocol: icmp}, {protocol: tcp, ports: ['80', '8080', '1000-2000']}]";
        check(
            &design(&[firewall("rule", rule)]),
            "
            tag:web network:default 1500: allowed sourceTags[0]
            tag:web rule 8080: allowed
            tag:web network:default 2001: denied
            network:default tag:web 80: denied
            203.0.113.9 network:default 80: denied",
        );
    }
}
