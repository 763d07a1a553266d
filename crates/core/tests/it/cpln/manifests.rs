//! The export for `cpln apply`.

use stackform_core::{
    Design,
    export::{self, Target},
    json::Json,
};
use stackform_yaml::{Document, Edit, Value};

use super::{WORKLOAD, changed, path, starter, value};
use crate::harness::open;

fn exported(design: &Design) -> Vec<Value> {
    let project = export::project(design, Target::Cpln).unwrap();
    Document::parse_all(project.main())
        .unwrap()
        .iter()
        .map(|document| document.root().clone())
        .collect()
}

fn refusals(design: &Design) -> Vec<String> {
    export::project(design, Target::Cpln).unwrap_err().iter().map(ToString::to_string).collect()
}

/// Compares without regard to the order of keys.
#[track_caller]
fn assert_at(manifest: &Value, place: &str, yaml: &str) {
    let unordered = |value: &Value| -> serde_json::Value {
        serde_json::from_str(&Json(value.clone()).to_text()).unwrap()
    };
    assert_eq!(manifest.at(&path(place)).map(unordered), Some(unordered(&value(yaml))), "{place}");
}

#[test]
fn references_become_links_and_each_object_follows_what_it_needs() {
    let filled = Edit::set(&path("resources.db-login.properties.userpass.password"), "hunter2");
    let all = exported(&starter("stateful-database.yaml").apply(&[filled]).unwrap());
    let kinds: Vec<_> = all.iter().map(|one| one.get("kind").unwrap().as_str().unwrap()).collect();
    assert_eq!(kinds, ["gvc", "volumeset", "secret", "identity", "policy", "workload"]);
    assert_at(&all[0], "spec", "{staticPlacement: {locationLinks: [//location/aws-eu-central-1]}}");
    assert_eq!(
        all[2],
        value(
            "{kind: secret, name: db-login, type: userpass, data: {username: app, password: hunter2}}"
        )
    );
    assert_at(&all[4], "targetLinks", "[//secret/db-login]");
    assert_at(&all[4], "bindings[0].principalLinks", "[//gvc/data/identity/db-identity]");
    assert_at(&all[5], "gvc", "data");
    assert_at(&all[5], "spec.identityLink", "//gvc/data/identity/db-identity");
    assert_at(
        &all[5],
        "spec.containers[0].env[1]",
        "{name: POSTGRES_PASSWORD, value: 'cpln://secret/db-login.password'}",
    );
    assert_at(&all[5], "spec.containers[0].volumes[0].uri", "cpln://volumeset/db-disk");
}

#[test]
fn what_is_known_only_at_deploy_time_is_refused_by_name() {
    let [secret] = &refusals(&starter("private-api.yaml"))[..] else { panic!() };
    assert!(
        secret.starts_with("resources.api-key.properties.opaque.payload: ")
            && secret.contains("${signingKey}"),
        "{secret}"
    );
    assert!(
        refusals(&changed(WORKLOAD, "name: null"))[0]
            .starts_with("resources.example.properties.name: ")
    );
    let foreign = refusals(&changed(WORKLOAD, "resources.agent: {type: 'cpln:Agent'}"));
    assert!(foreign[0].starts_with("resources.agent: cpln:Agent cannot"), "{foreign:?}");
    assert_eq!(refusals(&open("name: empty\nruntime: yaml\n")).len(), 1);
}

#[test]
fn the_providers_defaults_are_written_where_the_apis_are_others() {
    let workload =
        &exported(&changed(WORKLOAD, "{type: stateful, options.autoscaling.maxScale: 2}"))[0];
    assert_at(
        workload,
        "spec.defaultOptions",
        "{capacityAI: true, autoscaling: {maxScale: 2, metric: concurrency}}",
    );
    assert_at(
        &exported(&changed("cpln:Domain", "spec.gvcLink: //gvc/shop"))[0],
        "spec.dnsMode",
        "cname",
    );
}

#[test]
fn a_workloads_blocks_take_their_native_shapes_and_the_users_keys_are_left_alone() {
    let design = changed(
        WORKLOAD,
        "containers[0].port: 81\n\
        containers[0].workingDirectory: /app\n\
        containers[0].gpuCustom: {resource: amd.com/gpu, quantity: 1}\n\
        containers[0].env: {options: 1, HOME: '$${HOME}'}\n\
        tags: {fqdn: location, location: here}\n\
        extras: '{\"tolerations\": [{\"key\": \"gpu\"}]}'\n\
        loadBalancer.direct: {enabled: true, ipset: fixed}\n\
        requestRetryPolicy.retryOns: [reset]\n\
        localOptions: [{location: aws-us-west-2, capacityAi: false, autoscaling: {multis: [{metric: cpu, target: 50}]}}]",
    );
    let workload = &exported(&design)[0];
    assert_at(workload, "tags", "{fqdn: location, location: here}");
    assert_at(
        workload,
        "spec",
        "type: standard\n\
        containers:\n\
        - {name: main, image: 'nginx:1.27', workingDir: /app, ports: [{number: 8080}, {number: 81, protocol: http}],\n   \
           gpu: {custom: {resource: amd.com/gpu, quantity: 1}}, env: [{name: options, value: '1'}, {name: HOME, value: '${HOME}'}]}\n\
        extras: {tolerations: [{key: gpu}]}\n\
        loadBalancer: {direct: {enabled: true, ipSet: //ipset/fixed}}\n\
        requestRetryPolicy: {retryOn: [reset]}\n\
        localOptions: [{location: //location/aws-us-west-2, capacityAI: false, autoscaling: {multi: [{metric: cpu, target: 50}]}}]",
    );
}

#[test]
fn the_other_kinds_take_their_native_shapes() {
    let first = |token, changes| exported(&changed(token, changes)).remove(0);
    let gvc = first(
        "cpln:Gvc",
        "{pullSecrets: [hub], locationOptions: [{name: aws-us-west-2, routingTier: 1}], otelTracing: {sampling: 5, endpoint: 'otel:4317', customTags: {team: shop}}}",
    );
    assert_at(&gvc, "spec.pullSecretLinks", "[//secret/hub]");
    assert_at(
        &gvc,
        "spec.staticPlacement.locationOptions",
        "[{locationLink: //location/aws-us-west-2, routingTier: 1}]",
    );
    assert_at(
        &gvc,
        "spec.tracing",
        "{sampling: 5, customTags: {team: {literal: {value: shop}}}, provider: {otel: {endpoint: 'otel:4317'}}}",
    );
    let identity = first(
        "cpln:Identity",
        "awsAccessPolicy: {cloudAccountLink: //cloudaccount/aws, policyRefs: [a], trustPolicies: [{statements: [{Effect: Allow}]}]}\n\
        gcpAccessPolicy: {cloudAccountLink: //cloudaccount/gcp, scopes: 'a, b'}\n\
        networkResources: [{name: db, fqdn: db.example.com, resolverIp: 10.0.0.2, ports: [5432]}]",
    );
    assert_at(
        &identity,
        "aws.trustPolicy",
        "{Version: '2012-10-17', Statement: [{Effect: Allow}]}",
    );
    assert_at(&identity, "gcp.scopes", "[a, b]");
    assert_at(
        &identity,
        "networkResources",
        "[{name: db, FQDN: db.example.com, resolverIP: 10.0.0.2, ports: [5432]}]",
    );
    let policy = first(
        "cpln:Policy",
        "{targetKind: workload, gvc: shop, targetLinks: [web, /org/acme/gvc/other/workload/api]}",
    );
    assert_at(
        &policy,
        "targetLinks",
        "[//gvc/shop/workload/web, /org/acme/gvc/other/workload/api]",
    );
    assert_eq!(policy.get("gvc"), None);
    assert_eq!(
        first("cpln:Secret", "azureSdk: '{}'"),
        value("{kind: secret, name: db-login, type: azure-sdk, data: '{}'}")
    );
}

#[test]
fn links_are_found_through_variables_lookups_and_whole_dictionaries() {
    let design = changed(
        WORKLOAD,
        "variables:\n  \
          web: {'fn::invoke': {function: 'cpln:getWorkload', arguments: {name: web, gvc: front}}}\n  \
          callers: ['${web.selfLink}']\n\
        resources.settings: {type: 'cpln:Secret', properties: {name: settings, dictionary: {MODE: fast}}}\n\
        containers[0].env: ${settings.dictionaryAsEnvs}\n\
        firewallSpec.internal.inboundAllowWorkloads: ${callers}",
    );
    let workload = &exported(&design)[1];
    assert_at(
        workload,
        "spec.containers[0].env",
        "[{name: MODE, value: 'cpln://secret/settings.MODE'}]",
    );
    assert_at(
        workload,
        "spec.firewallConfig.internal.inboundAllowWorkload",
        "[//gvc/front/workload/web]",
    );
}

#[test]
fn a_route_becomes_part_of_its_domain_and_cannot_stand_alone() {
    let route = "resources.route: {type: 'cpln:DomainRoute', properties: {domainLink: '${example.selfLink}', prefix: /, workloadLink: //gvc/shop/workload/web}}";
    let [domain] = &exported(&changed("cpln:Domain", route))[..] else { panic!() };
    assert_at(
        domain,
        "spec.ports[0].routes",
        "[{prefix: /, workloadLink: //gvc/shop/workload/web}]",
    );
    assert!(refusals(&changed("cpln:DomainRoute", "prefix: /"))[0].contains("part of its domain"));
}
