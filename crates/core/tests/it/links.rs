//! What is used by its name in the cloud, or by an option, when it is renamed or deleted.

use stackform_core::{Design, Edit, Severity, actions, links};

use crate::harness::{findings, open, path};

const CPLN: &str = r#"
name: store
runtime: yaml
config:
  org: {type: string}
variables:
  pulled: vault
resources:
  gvc: {type: cpln:Gvc, properties: {name: store, pullSecrets: ["${pulled}"]}}
  key: {type: cpln:Secret, properties: {name: vault, dictionary: {a: "${org}"}}}
  access:
    type: cpln:Policy
    properties: {name: vault, targetKind: secret, targetLinks: [vault, vault-old]}
  usage:
    type: cpln:Policy
    properties: {name: usage, targetKind: gvc, targetLinks: [vault]}
  back:
    type: cpln:Workload
    properties:
      name: orders
      gvc: store
      type: standard
      description: Reads the vault
      containers: [{name: orders, image: "orders:1", env: {A: "cpln://secret/vault.a", B: vault}}]
  front:
    type: cpln:Workload
    properties:
      name: front
      gvc: ${gvc.name}
      type: standard
      containers: [{name: main, image: "front:1", env: {URL: "http://orders.store.cpln.local:80"}}]
      firewallSpec:
        internal:
          inboundAllowType: workload-list
          inboundAllowWorkloads:
            - //gvc/${gvc.name}/workload/orders
            - //gvc/other/workload/orders
            - /org/${org}/gvc/store/workload/orders
"#;

const KUBERNETES: &str = r#"
name: store
runtime: yaml
resources:
  space: {type: "kubernetes:core/v1:Namespace", properties: {metadata: {name: store}}}
  disk:
    type: kubernetes:core/v1:PersistentVolumeClaim
    properties: {metadata: {name: cache, namespace: store}}
  flags: {type: "kubernetes:core/v1:ConfigMap", properties: {metadata: {name: cache, namespace: store}}}
  door: {type: "kubernetes:core/v1:Service", properties: {metadata: {name: cache, namespace: store}}}
  robot: {type: "kubernetes:core/v1:ServiceAccount", properties: {metadata: {name: bot, namespace: store}}}
  grant:
    type: kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding
    properties:
      subjects: [{kind: ServiceAccount, name: bot, namespace: store}, {kind: User, name: bot}]
  near:
    type: kubernetes:core/v1:Pod
    properties:
      metadata: {namespace: store, labels: {app: cache}}
      spec:
        containers:
          - name: cache
            image: cache:7
            envFrom: [{configMapRef: {name: cache}}]
            env: [{name: CACHE_HOST, value: cache}, {name: MODE, value: cache}]
        volumes: [{name: cache, persistentVolumeClaim: {claimName: cache}}]
  far:
    type: kubernetes:core/v1:Pod
    properties:
      spec:
        containers:
          - envFrom: [{configMapRef: {name: cache}}]
            args: ["redis://cache:6379", "redis://cache.store.svc:6379"]
"#;

/// Each without `resources.` and `properties.`.
fn linked(design: &Design, key: &str) -> Vec<String> {
    let found = links::to(design.program(), design.program().named(key).unwrap());
    let short = |path: String| path.replacen("resources.", "", 1).replacen("properties.", "", 1);
    found.into_iter().map(|link| short(link.path.to_string())).collect()
}

fn deleted(design: &Design, key: &str) -> Design {
    let (program, target) = (design.program(), design.program().named(key).unwrap());
    let edits = [links::into_references(program, target), actions::delete(program, target)];
    design.apply(&edits.concat()).unwrap()
}

fn unknown_references(design: &Design) -> Vec<&stackform_core::Diagnostic> {
    design.diagnostics().iter().filter(|one| one.code == "pulumi/unknown-reference").collect()
}

#[test]
fn control_plane_links_are_told_from_the_same_word_elsewhere() {
    let design = open(CPLN);
    assert_eq!(
        linked(&design, "key"),
        ["gvc.pullSecrets[0]", "access.targetLinks[0]", "back.containers[0].env.A"]
    );
    let callers = "front.firewallSpec.internal.inboundAllowWorkloads";
    let url = "front.containers[0].env.URL".to_owned();
    assert_eq!(
        linked(&design, "back"),
        [url.clone(), format!("{callers}[0]"), format!("{callers}[2]")]
    );
    assert_eq!(linked(&design, "gvc"), ["back.gvc".to_owned(), url, format!("{callers}[2]")]);
    assert_eq!(linked(&design, "access"), [""; 0]);
}

#[test]
fn a_kubernetes_name_counts_for_its_own_kind_and_namespace() {
    let design = open(KUBERNETES);
    assert_eq!(linked(&design, "flags"), ["near.spec.containers[0].envFrom[0].configMapRef.name"]);
    assert_eq!(linked(&design, "disk"), ["near.spec.volumes[0].persistentVolumeClaim.claimName"]);
    assert_eq!(linked(&design, "robot"), ["grant.subjects[0].name"]);
    assert_eq!(
        linked(&design, "door"),
        ["near.spec.containers[0].env[0].value", "far.spec.containers[0].args[1]"]
    );
    assert_eq!(linked(&design, "space").len(), 7);
}

#[test]
fn a_service_and_its_namespace_make_a_host_without_svc() {
    let design = open(&format!(
        "{KUBERNETES}  urls:
    type: kubernetes:core/v1:ConfigMap
    properties:
      data:
        URL: redis://cache.store:6379/cache
        PEER: cache.store:6379
        CACHE_HOST: cache.store
        OTHER: redis://cache.other:6379
        SITE: https://cache.store.example.com/
        SHOP: https://example.store/
        USER: redis://cache.store:x@elsewhere/
        FILE: cache.store
"
    ));
    for key in ["door", "space"] {
        let mut found = linked(&design, key);
        found.retain(|path| path.starts_with("urls."));
        assert_eq!(found, ["urls.data.URL", "urls.data.PEER", "urls.data.CACHE_HOST"], "{key}");
    }
    let rename = Edit::set(&path("resources.door.properties.metadata.name"), "kv");
    assert!(design.apply_guided(&[rename]).unwrap().text().contains("redis://kv.store:6379/cache"));
}

#[test]
fn a_pool_names_the_cluster_in_its_own_location_and_that_its_network() {
    let design = open(
        "name: a\nruntime: yaml\nresources:
  vpc: {type: gcp:compute:Network, properties: {name: main}}
  gke: {type: gcp:container:Cluster, properties: {name: main, location: us-east1, network: projects/p/global/networks/main}}
  here: {type: gcp:container:NodePool, properties: {cluster: main, location: us-east1}}
  there: {type: gcp:container:NodePool, properties: {cluster: main, location: us-west1}}\n",
    );
    assert_eq!(linked(&design, "gke"), ["here.cluster"]);
    assert_eq!(linked(&design, "vpc"), ["gke.network"]);
}

#[test]
fn links_follow_a_new_name() {
    let rename = |key: &str, name: &str| {
        let edit = Edit::set(&path(&format!("resources.{key}.properties.name")), name);
        open(CPLN).apply_guided(&[edit]).unwrap()
    };
    let expected = CPLN
        .replace("pulled: vault", "pulled: safe")
        .replace("{name: vault, dictionary", "{name: safe, dictionary")
        .replace("[vault, vault-old]", "[safe, vault-old]")
        .replace("secret/vault.a", "secret/safe.a");
    assert_eq!(rename("key", "safe").text(), expected);
    let by_config = rename("back", "${org}-orders");
    assert!(by_config.text().contains("http://${org}-orders.store.cpln.local:80"));
    assert_eq!(linked(&by_config, "back").len(), 3);
}

#[test]
fn a_variable_that_has_other_uses_keeps_its_value() {
    let design = open(&format!("{CPLN}outputs:\n  word: ${{pulled}}\n"));
    let edit = Edit::set(&path("resources.key.properties.name"), "safe");
    let renamed = design.apply_guided(&[edit]).unwrap();
    assert!(renamed.text().contains("pulled: vault"), "{}", renamed.text());
    assert_eq!(linked(&renamed, "key"), linked(&design, "key"));
}

#[test]
fn links_to_a_name_that_pulumi_will_make_up_become_references() {
    let edit = Edit::unset(&path("resources.flags.properties.metadata.name"));
    let edited = open(KUBERNETES).apply_guided(&[edit]).unwrap();
    let name = path("resources.near.properties.spec.containers[0].envFrom[0].configMapRef.name");
    assert_eq!(edited.document().root().at(&name), Some(&"${flags.metadata.name}".into()));
}

#[test]
fn deleting_leaves_an_error_at_each_link() {
    for (text, key) in [(CPLN, "key"), (CPLN, "back"), (KUBERNETES, "flags"), (KUBERNETES, "door")]
    {
        let design = open(text);
        let links = links::to(design.program(), design.program().named(key).unwrap());
        let without = deleted(&design, key);
        let flagged: Vec<_> = unknown_references(&without).iter().map(|one| &one.path).collect();
        assert_eq!(flagged, links.iter().map(|link| &link.path).collect::<Vec<_>>(), "{key}");
    }
}

#[test]
fn an_option_that_names_no_resource_is_an_error_which_its_fix_mends() {
    let gvc = |key: &str, options: &str| {
        format!(
            "  {key}:\n    type: cpln:Gvc\n    properties: {{name: {key}}}\n    options: {{{options}}}\n"
        )
    };
    for options in [
        "dependsOn: ['${first}', '${removed}']",
        "dependsOn: '${removed}'",
        "parent: '${removed}'",
        "deletedWith: '${removed}'",
        "provider: '${removed}'",
        "providers: ['${removed}']",
        "replaceWith: ['${removed}']",
    ] {
        let resources = [gvc("first", ""), gvc("second", options)].concat();
        let design = open(&format!("name: a\nruntime: yaml\nresources:\n{resources}"));
        let [error] = unknown_references(&design)[..] else {
            panic!("{options}: {:?}", findings(&design))
        };
        assert_eq!(error.severity, Severity::Error);
        let [fix] = &error.fixes[..] else { panic!("{options}: {:?}", error.fixes) };
        let fixed = design.apply(&fix.edits).unwrap();
        assert!(!fixed.has_errors() && !fixed.text().contains("removed"), "{}", fixed.text());
        assert_eq!(fixed.text().contains("${first}"), options.contains("${first}"));
    }
    let resources = gvc("second", "dependsOn: '${all}', protect: '${flag}'");
    let design = open(&format!(
        "name: a\nruntime: yaml\nvariables: {{all: ['${{removed}}']}}\nresources:\n{resources}"
    ));
    let flagged: Vec<_> =
        unknown_references(&design).iter().map(|one| one.path.to_string()).collect();
    assert_eq!(flagged, ["resources.second.options.dependsOn"]);
}

#[test]
fn the_first_fix_for_a_row_that_lost_its_target_removes_the_row() {
    let design = deleted(&open(CPLN), "key");
    let fixed = design.apply(&unknown_references(&design)[1].fixes[0].edits).unwrap();
    assert!(fixed.text().contains("targetLinks: [vault-old]"), "{}", fixed.text());
}
