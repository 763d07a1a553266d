//! Identities: their access to clouds and to private networks.

use stackform_check::rules::{Report, Rule, declared, fixes::remove_only};
use stackform_model::{Severity, program::Field, words};
use stackform_yaml::IndexSet;

use super::firewall::block;
use crate::link::{self, IDENTITY};

pub(super) const RULES: &[Rule] = &[
    Rule {
        code: "cpln/cloud-account-link",
        severity: Severity::Error,
        applies_to: &[IDENTITY],
        explanation: "A cloud account is given as a link.",
        failing: "azureAccessPolicy.cloudAccountLink: production",
        passing: "azureAccessPolicy.cloudAccountLink: //cloudaccount/production",
        check: |identity, report| {
            for field in identity.each("{awsAccessPolicy,gcpAccessPolicy,azureAccessPolicy,ngsAccessPolicy}.cloudAccountLink") {
                link::expect_link(&field, &["cloudaccount"], "//cloudaccount/NAME", report);
            }
        },
    },
    Rule {
        code: "cpln/aws-role",
        severity: Severity::Error,
        applies_to: &[IDENTITY],
        explanation: "The provider takes the name of an existing role, or the policies for a new \
            one. Only a new role can be given a trust policy.",
        failing: "awsAccessPolicy: {cloudAccountLink: //cloudaccount/aws, roleName: api, trustPolicies: [{version: '2012-10-17'}]}",
        passing: "awsAccessPolicy: {cloudAccountLink: //cloudaccount/aws, roleName: api}",
        check: trust_beside_role,
    },
    Rule {
        code: "cpln/trust-policy-twice",
        severity: Severity::Warning,
        applies_to: &[IDENTITY],
        explanation: "The provider takes several trust policies, and sends only one of them. \
            Source: buildAwsTrustPolicy in controlplane-com/terraform-provider-cpln.",
        failing: "awsAccessPolicy: {cloudAccountLink: //cloudaccount/aws, policyRefs: [reader], \
            trustPolicies: [{statements: [{Sid: one}]}, {statements: [{Sid: two}]}]}",
        passing: "awsAccessPolicy: {cloudAccountLink: //cloudaccount/aws, policyRefs: [reader], \
            trustPolicies: [{statements: [{Sid: one}, {Sid: two}]}]}",
        check: |identity, report| {
            for policy in identity.each("awsAccessPolicy.trustPolicies[]").iter().skip(1) {
                let message =
                    "The provider sends only one trust policy. Put all statements in one.";
                report.at(policy, message);
            }
        },
    },
    Rule {
        code: "cpln/aws-policy-ref",
        severity: Severity::Error,
        applies_to: &[IDENTITY],
        explanation: "The API takes an IAM policy's name, after aws:: if AWS manages it, and no ARN.",
        failing: "awsAccessPolicy: {cloudAccountLink: //cloudaccount/aws, policyRefs: ['arn:aws:iam::aws:policy/ReadOnlyAccess']}",
        passing: "awsAccessPolicy: {cloudAccountLink: //cloudaccount/aws, policyRefs: ['aws::ReadOnlyAccess']}",
        check: declared,
    },
    Rule {
        code: "cpln/gcp-access",
        severity: Severity::Error,
        applies_to: &[IDENTITY],
        explanation: "The provider takes the email address of an existing service account, or the \
            role bindings for a new one.",
        failing: "gcpAccessPolicy: {cloudAccountLink: //cloudaccount/gcp, serviceAccount: api}",
        passing: "gcpAccessPolicy: {cloudAccountLink: //cloudaccount/gcp, serviceAccount: api@shop.iam.gserviceaccount.com}",
        check: declared,
    },
    Rule {
        code: "cpln/gcp-role",
        severity: Severity::Error,
        applies_to: &[IDENTITY],
        explanation: "The API takes roles/ and then one word, or two with a dot between them.",
        failing: "gcpAccessPolicy: {cloudAccountLink: //cloudaccount/gcp, bindings: [{roles: [storage.admin]}]}",
        passing: "gcpAccessPolicy: {cloudAccountLink: //cloudaccount/gcp, bindings: [{roles: [roles/storage.admin]}]}",
        check: declared,
    },
    Rule {
        code: "cpln/network-shape",
        severity: Severity::Error,
        applies_to: &[IDENTITY],
        explanation: "The provider takes up to 50 network resources of each kind, with 1 to 10 \
            ports each. One behind an agent has a hostname or 1 to 5 addresses, not both.",
        failing: "networkResources: [{name: db, fqdn: db.example.com, ips: [10.0.1.20], ports: [5432]}]",
        passing: "networkResources: [{name: db, ips: [10.0.1.20], ports: [5432]}]",
        check: declared,
    },
    Rule {
        code: "cpln/network-value",
        severity: Severity::Error,
        applies_to: &[IDENTITY],
        explanation: "Workloads call a network resource by its name or its hostname, so the API \
            takes each only once in an identity. Addresses are IPv4, and the agent is a link.",
        failing: "networkResources: [{name: db, ips: ['fd00::20'], ports: [5432]}]",
        passing: "networkResources: [{name: db, ips: [10.0.1.20], ports: [5432], agentLink: //agent/office}]",
        check: network_values,
    },
    Rule {
        code: "cpln/native-target",
        severity: Severity::Error,
        applies_to: &[IDENTITY],
        explanation: "The API asks a private link for exactly one service: an AWS endpoint \
            service, or the whole path of a Google service attachment.",
        failing: "nativeNetworkResources: [{name: db, ports: [5432], gcpServiceConnect: {targetService: db}}]",
        passing: "nativeNetworkResources: [{name: db, ports: [5432], gcpServiceConnect: {targetService: projects/shop/regions/us-east1/serviceAttachments/db}}]",
        check: declared,
    },
];

fn trust_beside_role(identity: &Field, report: &mut Report) {
    let (role, trust) = (
        identity.field("awsAccessPolicy.roleName"),
        identity.field("awsAccessPolicy.trustPolicies"),
    );
    if role.is_set() && trust.count() > Some(0) {
        report
            .at(&trust, "An existing role keeps its own trust policy. Remove this one.")
            .fixes(remove_only(&trust));
    }
}

fn network_values(identity: &Field, report: &mut Report) {
    for address in identity.each("networkResources[].ips[]") {
        if let Some(text) =
            address.text().filter(|text| block(text).is_none_or(|range| range.is_ipv6()))
        {
            report.at(
                &address,
                format!("Address must be IPv4, such as 10.0.1.20, not {}.", words::quoted(text)),
            );
        }
    }
    for agent in identity.each("networkResources[].agentLink") {
        link::expect_link(&agent, &["agent"], "//agent/NAME", report);
    }
    let names = identity.each("{networkResources,nativeNetworkResources}[].{fqdn,name}");
    let mut seen = IndexSet::default();
    for field in &names {
        if let Some(name) = field.text().filter(|name| !name.is_empty() && !seen.insert(*name)) {
            report.at(
                field,
                format!(
                    "{} is already a name or a hostname in this identity. Choose another.",
                    words::quoted(name)
                ),
            );
        }
    }
}
