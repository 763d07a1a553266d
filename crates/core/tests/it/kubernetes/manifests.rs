use stackform_core::{
    Design, Value,
    export::{self, Project, Target},
};

use super::starter_with;

pub(super) fn documents(text: &str) -> Vec<Value> {
    let documents = stackform_yaml::Document::parse_all(text).unwrap();
    documents.iter().map(|document| document.root().clone()).collect()
}

fn exported(design: &Design) -> Project {
    export::project(design, Target::Kubernetes).unwrap()
}

/// What each document has at a path.
fn column(project: &Project, path: &str) -> Vec<String> {
    let cell = |document: &Value| document.at(&path.parse().unwrap()).map(Value::to_flow);
    documents(project.main()).iter().map(|one| cell(one).unwrap_or_default()).collect()
}

fn refused(changes: &str) -> Vec<String> {
    let refusals = export::project(&starter_with(changes), Target::Kubernetes).unwrap_err();
    refusals.iter().map(|refusal| refusal.path.to_string()).collect()
}

#[test]
fn references_are_written_out_and_namespaces_come_first() {
    let project = exported(&starter_with(
        "/resources.late: {type: 'kubernetes:core/v1:Namespace', properties: {metadata: {name: late}}}",
    ));
    assert_eq!(
        column(&project, "kind"),
        [
            "Namespace",
            "Namespace",
            "Deployment",
            "Service",
            "HorizontalPodAutoscaler",
            "NetworkPolicy"
        ]
    );
    assert_eq!(column(&project, "apiVersion")[1..3], ["v1", "apps/v1"]);
    assert_eq!(column(&project, "metadata.namespace")[2..], ["shop"; 4]);
    assert_eq!(column(&project, "spec.scaleTargetRef.name")[4], "web");
    assert_eq!(column(&project, "spec.ingress[0].from")[5], "[{podSelector: {}}]");
    assert_eq!(project.warnings, [""; 0]);
}

#[test]
fn what_only_a_deployment_knows_is_refused_by_its_path() {
    assert_eq!(
        refused("/config.tag: {type: string}\nweb.MAIN.image: web:${tag}"),
        ["resources.web.properties.spec.template.spec.containers[0].image"]
    );
    assert_eq!(
        refused("web-policy.metadata.name: null"),
        ["resources.web-policy.properties.metadata.name"]
    );
    assert_eq!(refused("/resources.gvc: {type: 'cpln:Gvc'}"), ["resources.gvc"]);
    assert_eq!(
        refused("/resources.chart: {type: 'kubernetes:helm.sh/v3:Release'}"),
        ["resources.chart"]
    );
}

#[test]
fn a_kind_outside_the_catalog_a_patch_and_a_providers_namespace_are_written() {
    let project = exported(&crate::harness::open(
        "resources:
  cluster: {type: 'pulumi:providers:kubernetes', properties: {namespace: team}}
  role:
    type: kubernetes:rbac.authorization.k8s.io/v1:Role
    properties: {metadata: {name: reader}, rules: [{verbs: [get]}]}
    options: {provider: '${cluster}', protect: true}
  patch:
    type: kubernetes:autoscaling/v2:HorizontalPodAutoscalerPatch
    properties: {metadata: {name: web, namespace: shop}, spec: {maxReplicas: 3}}
    options: {provider: '${cluster}'}
",
    ));
    assert_eq!(column(&project, "apiVersion"), ["rbac.authorization.k8s.io/v1", "autoscaling/v2"]);
    assert_eq!(column(&project, "kind"), ["Role", "HorizontalPodAutoscaler"]);
    assert_eq!(column(&project, "metadata.namespace"), ["team", "shop"]);
    assert!(project.commands[0].contains("--server-side"));
    assert!(project.warnings[0].contains("protect"));
}
