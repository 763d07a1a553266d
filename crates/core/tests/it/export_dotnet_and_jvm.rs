//! What the C#, Java and Kotlin exports hold and refuse. Whether they run is for tests/conformance.

use stackform_core::{
    Catalog, Design,
    export::{self, Project, Target},
};

use crate::harness::open;

const GVC: &str = "shop: {type: 'cpln:Gvc'}";
const NAMESPACE: &str = "space: {type: 'kubernetes:core/v1:Namespace'}";

const WIDGETS: &str = r##"{
  "name": "acme", "version": "1.2.3",
  "types": {"acme:index:Size": {"type": "string", "enum": [{"value": "s", "name": "Small"}, {"value": "x.large"}]}},
  "resources": {
    "acme:index:Widget": {"inputProperties": {
      "sizes": {"type": "array", "items": {"$ref": "#/types/acme:index:Size"}},
      "default": {"type": "string"},
      "object": {"type": "string"},
      "count": {"type": "integer"}
    }},
    "acme:index:Assembly": {"isComponent": true}
  }
}"##;

fn design(resources: &str) -> String {
    format!("name: shop\nruntime: yaml\nresources:\n  {resources}\n")
}

fn project(resources: &str, target: Target) -> Project {
    export::project(&open(&design(resources)), target).unwrap()
}

fn refusal(resources: &str, target: Target) -> String {
    export::project(&open(&design(resources)), target).unwrap_err()[0].to_string()
}

fn widgets(resources: &str, target: Target) -> Result<Project, Vec<export::Refusal>> {
    let mut catalog = Catalog::default();
    catalog.add_schema(WIDGETS).unwrap();
    export::project(&Design::open(&design(resources), &catalog).unwrap(), target)
}

fn config_map(entries: impl Iterator<Item = String>) -> String {
    let data = entries.collect::<Vec<_>>().join(", ");
    format!("{{type: 'kubernetes:core/v1:ConfigMap', properties: {{data: {{{data}}}}}}}")
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part} is not in:\n{text}");
    }
}

#[test]
fn projects_pin_their_sdks() {
    let pom = &project(NAMESPACE, Target::Kotlin).files["pom.xml"];
    assert_holds(
        pom,
        &[
            "<artifactId>kubernetes</artifactId>",
            "<version>4.34.2</version>",
            "infrastructure.MainKt",
        ],
    );
    let csproj = &project(GVC, Target::CSharp).files["shop.csproj"];
    assert_holds(csproj, &[r#"Include="Pulumiverse.Cpln" Version="0.0.92""#]);
}

#[test]
fn a_java_sdk_that_is_not_published_is_generated_first() {
    let project = project(GVC, Target::Java);
    assert_eq!(project.commands[0], "pulumi package add cpln@0.0.92");
    assert!(!project.files["pom.xml"].contains("cpln"));
}

#[test]
fn the_kotlin_dsl_warns_of_its_age_and_refuses_a_provider_that_it_lacks() {
    let project = project(NAMESPACE, Target::KotlinDsl);
    assert_holds(&project.warnings[0], &["no longer released", "4.23.0.0", "4.34.2"]);
    assert_holds(&project.files["pom.xml"], &["<artifactId>pulumi-kubernetes-kotlin</artifactId>"]);
    assert_holds(&refusal(GVC, Target::KotlinDsl), &["resources.shop: ", "no SDK for cpln"]);
}

#[test]
fn the_kotlin_dsl_refuses_by_path_what_its_last_sdks_lack_or_still_require() {
    let cluster =
        |more: &str| format!("main: {{type: 'gcp:container:Cluster', properties: {more}}}");
    let pod = "{containers: [{name: a, restartPolicyRules: []}]}";
    let refused = [
        (
            cluster("{enableFqdnNetworkPolicy: true, rbacBindingConfig: {}}"),
            "resources.main.properties.rbacBindingConfig: ",
        ),
        (
            cluster("{nodeConfig: {bootDisk: {sizeGb: 50}}}"),
            "resources.main.properties.nodeConfig.bootDisk: ",
        ),
        (cluster("{nodeConfig: {sandboxConfig: {}}}"), "nodeConfig.sandboxConfig.sandboxType: "),
        (
            cluster("{}") + "\noutputs:\n  disk: ${main.nodeConfig.bootDisk.sizeGb}",
            "outputs.disk: ",
        ),
        (cluster("{}") + "\noutputs:\n  rbac: ${main.rbacBindingConfig}", "outputs.rbac: "),
        (
            format!(
                "job: {{type: 'kubernetes:batch/v1:Job', properties: {{spec: {{template: {{spec: {pod}}}}}}}}}"
            ),
            "containers[0].restartPolicyRules: ",
        ),
    ];
    for (resources, path) in refused {
        assert_holds(&refusal(&resources, Target::KotlinDsl), &[path, "last SDK"]);
        project(&resources, Target::Kotlin);
    }
    project(&cluster("{nodeConfig: {diskSizeGb: 50}}"), Target::KotlinDsl);
}

#[test]
fn the_second_class_of_a_name_is_written_in_full() {
    let resources = "a: {type: 'cpln:Secret'}\n  b: {type: 'kubernetes:core/v1:Secret'}";
    assert_holds(
        project(resources, Target::Java).main(),
        &["import com.pulumi.cpln.Secret;", r#"new com.pulumi.kubernetes.core.v1.Secret("b")"#],
    );
}

#[test]
fn enums_keywords_and_components_have_the_names_that_the_generators_give_them() {
    let resources =
        "a: {type: 'acme:Widget', properties: {sizes: [s, x.large], default: d, object: o}}
  b: {type: 'acme:Assembly', options: {protect: true}}";
    let main = |target| widgets(resources, target).unwrap().main().to_owned();
    assert_holds(
        &main(Target::Java),
        &["(Size.Small, Size.X_large)", ".default_(", ".object(", "ComponentResourceOptions"],
    );
    assert_holds(&main(Target::Kotlin), &[".default_(", ".`object`("]);
    assert_holds(
        &main(Target::CSharp),
        &["Acme.Size.Small", "Default = ", "new ComponentResourceOptions"],
    );
}

#[test]
fn an_integer_past_32_bits_is_refused() {
    for target in [Target::CSharp, Target::Java, Target::Kotlin] {
        let refusals = widgets("a: {type: 'acme:Widget', properties: {count: 3000000000}}", target)
            .unwrap_err();
        assert_eq!(refusals[0].path.to_string(), "resources.a.properties.count");
    }
}

#[test]
fn a_timeout_becomes_a_duration_or_is_refused() {
    let resources = |time: &str| {
        format!("a: {{type: 'cpln:Gvc', options: {{customTimeouts: {{create: '{time}'}}}}}}")
    };
    assert_holds(project(&resources("1h30m"), Target::Java).main(), &["Duration.ofMinutes(90)"]);
    assert_holds(project(&resources("1.5s"), Target::CSharp).main(), &["FromMilliseconds(1500)"]);
    for time in ["soon", "5", "m5", "-5m", "5ns", "99999999999h"] {
        assert_holds(&refusal(&resources(time), Target::Java), &["customTimeouts.create: "]);
    }
}

#[test]
fn java_splits_a_string_that_no_constant_holds() {
    let resource = config_map([format!("big: {}", "é".repeat(40_000))].into_iter());
    let project = project(&format!("a: {resource}"), Target::Java);
    assert_eq!(project.main().matches('é').count(), 40_000);
    assert!(project.main().lines().all(|line| line.len() < 65_535));
}

#[test]
fn a_long_program_is_split_into_methods_and_a_resource_that_fits_none_is_refused() {
    let resource = |entries| config_map((0..entries).map(|index| format!("k{index}: v")));
    let many: Vec<_> = (0..40).map(|index| format!("r{index}: {}", resource(100))).collect();
    assert_eq!(
        project(&many.join("\n  "), Target::Java).main().matches("inOwnMethod(() ->").count(),
        40
    );
    assert_holds(
        &refusal(&format!("a: {}", resource(5000)), Target::Java),
        &["resources.a: ", "64 KB"],
    );
}

#[test]
fn java_imports_the_classes_that_its_own_functions_use() {
    let resources = format!(
        "{NAMESPACE}\n  a: {}\noutputs:\n  facts: '${{space.metadata}}'",
        config_map(["k: '${space.metadata.name}'".to_owned()].into_iter())
    );
    assert_holds(
        project(&resources, Target::Java).main(),
        &["new HashMap<", "import java.util.HashMap;"],
    );
}
