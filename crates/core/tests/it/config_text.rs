//! Text config that Pulumi YAML retypes. tests/conformance holds the shape that keeps its text to
//! the real engine.

use stackform_core::{
    Catalog, Design, Edit, Severity, Value,
    export::{self, Target},
    import::{self, Options, Platform, Source},
};
use stackform_yaml::Document;

use crate::harness::{findings, open, path};

const CODE: &str = "pulumi/config-retyped";

fn design(default: &str, rest: &str) -> Design {
    let default = Value::from(default).to_flow();
    open(&format!(
        "name: mill\nruntime: yaml\nconfig:\n  size: {{type: string, default: {default}}}\n{rest}\n"
    ))
}

fn config_map(data: &str) -> String {
    format!(
        "resources:\n  map:\n    type: kubernetes:core/v1:ConfigMap\n    properties:\n      data: {data}"
    )
}

fn severities(design: &Design) -> Vec<Severity> {
    design.diagnostics().iter().filter(|one| one.code == CODE).map(|one| one.severity).collect()
}

#[test]
fn a_default_is_reported_exactly_when_the_engine_retypes_it() {
    let retyped = [
        "3.20",
        "8",
        "0",
        "0.5",
        "-1",
        "+5",
        ".5",
        "5.",
        "1e3",
        "1_000",
        " 4",
        "inf",
        "NaN",
        "true",
        "False",
        "t",
        "null",
        "[1]",
        "{\"a\": 1}",
        "\"quoted\"",
    ];
    let kept =
        ["", "v3.20", "3.2.1", "007", "0x1F", "1e999", "+nan", "1_", "yes", "tRUE", "[a]", "8m"];
    for (defaults, expected) in [(&retyped[..], &[Severity::Warning][..]), (&kept, &[])] {
        for default in defaults {
            let design = design(default, "outputs:\n  image: app:${size}");
            assert_eq!(severities(&design), expected, "{default}");
        }
    }
}

#[test]
fn it_is_an_error_where_the_retyped_value_is_refused() {
    let identity = "resources:\n  app:\n    type: cpln:Identity\n    properties: {name: app, gvc: shop, description: '${size}'}";
    let limit = "resources:\n  claim:\n    type: kubernetes:core/v1:PersistentVolumeClaim\n    properties:\n      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '${size}'}}}";
    let cases = [
        ("8", config_map("{a: '${size}'}"), Severity::Error),
        ("false", config_map("{a: {fn::secret: '${size}'}}"), Severity::Error),
        ("8", config_map("{a: '${v}'}\nvariables: {v: '${size}'}"), Severity::Error),
        ("8", config_map("${v}\nvariables: {v: {a: '${size}'}}"), Severity::Error),
        ("8", config_map("{'${size}': a}"), Severity::Error),
        ("8", "outputs: {a: {fn::toBase64: '${size}'}}".to_owned(), Severity::Error),
        ("{}", identity.to_owned(), Severity::Error),
        ("8", config_map("{a: 'x${size}'}"), Severity::Warning),
        ("8", identity.to_owned(), Severity::Warning),
        ("8", limit.to_owned(), Severity::Warning),
    ];
    for (default, rest, severity) in cases {
        assert_eq!(severities(&design(default, &rest)), [severity], "{rest}");
    }
}

#[test]
fn a_default_that_the_engine_reads_itself_or_that_nothing_uses_is_not_reported() {
    let entry = "  size: {type: string, default: '8'}\n";
    let used = "outputs: {a: '${size}'}";
    for text in [
        format!("config:\n{entry}{used}"),
        format!("name: mill\nruntime: yaml\nconfiguration:\n{entry}{used}"),
        format!("name: mill\nruntime: yaml\nconfig:\n{entry}"),
    ] {
        assert_eq!(severities(&open(&text)), [], "{text}");
    }
}

#[test]
fn the_fix_declares_and_refers_to_the_key_with_the_projects_name() {
    let cases = [
        ("size: {type: string, default: '3.20'}", "size", "{type: string, default: '3.20'}"),
        ("size: '3.20'", "size", "{type: string, default: '3.20'}"),
        ("size: {value: '3.20'}", "size", "{value: '3.20', type: string}"),
        ("size: {default: '3.20'}", "mill:size", "{default: '3.20'}"),
        ("mill:size: {default: '3.20'}", "size", "{default: '3.20'}"),
    ];
    for (entry, root, fixed_entry) in cases {
        let text = |entry: &str, root: &str| {
            let data = config_map(&format!(
                "{{a: '${{{root}}}', b: '${{{root}}}-$${{size}}-${{{root}}}'}}"
            ));
            format!("name: mill\nruntime: yaml\nconfig:\n  {entry}\n{data}\n")
        };
        let fixed = open(&text(entry, root)).fix_all();
        let expected = open(&text(&format!("mill:size: {fixed_entry}"), "mill:size"));
        assert_eq!(fixed.document().root(), expected.document().root(), "{entry}");
        assert_eq!(findings(&fixed), [""; 0]);
    }
}

#[test]
fn one_run_of_the_safe_fixes_mends_any_number_of_keys() {
    let entries: String = (0..40).map(|n| format!("  size{n}: {{default: '{n}'}}\n")).collect();
    let data: String = (0..40).map(|n| format!("\n        k{n}: ${{size{n}}}")).collect();
    let design =
        open(&format!("name: mill\nruntime: yaml\nconfig:\n{entries}{}", config_map(&data)));
    assert_eq!(severities(&design), [Severity::Error; 40]);
    assert_eq!(findings(&design.fix_all()), [""; 0]);
}

#[test]
fn the_fix_is_a_choice_where_the_number_may_be_wanted() {
    let service = "resources:\n  web:\n    type: kubernetes:core/v1:Service\n    properties:\n      spec: {ports: [{port: 80, targetPort: '${size}'}]}";
    for rest in [service, "outputs: {a: {fn::toJSON: '${size}'}}"] {
        let design = design("8080", rest);
        let found = design.diagnostics().iter().find(|one| one.code == CODE).unwrap();
        assert!(matches!(&found.fixes[..], [one, two] if !one.safe && !two.safe), "{rest}");
        let fixed = design.apply(&found.fixes[0].edits).unwrap();
        assert!(fixed.text().contains("{type: integer, default: 8080}"), "{}", fixed.text());
        assert_eq!(severities(&fixed), []);
    }
}

#[test]
fn the_fix_is_a_choice_for_a_key_that_a_stack_may_set_as_a_secret() {
    let secret =
        config_map("{pin: '${size}'}").replace("ConfigMap", "Secret").replace("data", "stringData");
    let design = design("481516", &secret);
    assert_eq!(severities(&design), [Severity::Error]);
    assert_eq!(design.fix_all().text(), design.text());
}

#[test]
fn with_its_stacks_unseen_only_a_key_that_is_plainly_no_secret_is_fixed() {
    let cases = [
        ("dbPassword", "0", "a", false),
        ("dbPassword", "false", "a", false),
        ("code", "0", "a", false),
        ("databaseUrl", "0", "a", false),
        ("blend", "0", "a", false),
        ("size", "0", "API_TOKEN", false),
        ("size", "0", "a", true),
        ("verbose", "false", "a", true),
    ];
    for (key, default, place, is_fixed) in cases {
        let data = config_map(&format!("{{{place}: '${{size}}'}}"));
        let design = open(&design(default, &data).text().replace("size", key));
        assert_eq!(severities(&design), [Severity::Error]);
        assert_eq!(design.fix_all().text() != design.text(), is_fixed, "{key} in {place}");
    }
    let through_variable = config_map("{DB_PASSWORD: '${v}'}\nvariables: {v: '${size}'}");
    let design = design("0", &through_variable.replace("v: '${size}'", "v: 'x${size}'"));
    assert!(!design.fix_all().text().contains("mill:size"));
}

#[test]
fn the_projects_own_keys_follow_its_name() {
    let fixed = design("3.20", "outputs:\n  image: app:${size}").fix_all();
    let rename = [Edit::set(&path("name"), "bakery")];
    let expected = fixed.text().replace("mill", "bakery");
    assert_eq!(fixed.apply_guided(&rename).unwrap().text(), expected);

    let by_hand = fixed.apply(&rename).unwrap();
    let fix = &by_hand.diagnostics()[0].fixes[0];
    assert_eq!(by_hand.apply(&fix.edits).unwrap().text(), expected);
}

#[test]
fn a_project_files_default_is_retyped_until_main_declares_the_key() {
    let project = "name: mill\nruntime: yaml\nconfig:\n  mill:size: {type: string, default: '8'}\n";
    let main =
        open(&config_map("{a: '${mill:size}'}")).in_project(&Document::parse(project).unwrap());
    assert_eq!(severities(&main), [Severity::Error]);
    assert_eq!(main.diagnostics()[0].path, path("resources.map.properties.data.a"));
    let fixed = main.fix_all();
    assert!(
        fixed.text().starts_with("config:\n  mill:size:\n    type: string\n"),
        "{}",
        fixed.text()
    );
    assert_eq!(findings(&fixed), [""; 0]);
}

const COMPOSE: &str = "\
name: mill
services:
  app:
    image: ${REGISTRY:-ghcr.io}/app:${TAG:-latest}
    environment:
      VERBOSE: ${VERBOSE:-true}
      RATIO: ${RATIO:-0.50}
      MODE: very-${MODE:-fast}
";

fn imported(to: Platform, into: Option<&str>) -> Design {
    let sources = [Source { name: "compose.yaml".into(), text: COMPOSE.into() }];
    let options = Options { to: Some(to), gvc: Some("shop".into()), into: into.map(Into::into) };
    open(&import::import(&sources, &options, &Catalog::bundled(), &mut |_| {}).unwrap().text)
}

#[test]
fn an_import_keeps_the_text_of_tags_and_of_defaults_that_would_be_retyped() {
    let keys = |design: &Design| {
        let config = design.document().root().get("config").unwrap().as_map().unwrap();
        let mut keys: Vec<_> = config.keys().map(str::to_owned).collect();
        keys.sort();
        keys
    };
    for to in [Platform::Kubernetes, Platform::Cpln] {
        let design = imported(to, None);
        assert_eq!(keys(&design), ["MODE", "REGISTRY", "mill:RATIO", "mill:TAG", "mill:VERBOSE"]);
        assert!(!design.has_errors() && severities(&design).is_empty(), "{:?}", findings(&design));
        let code = export::project(&design, Target::TypeScript).unwrap();
        assert!(code.main().contains("config.get(\"RATIO\") ?? \"0.50\""), "{}", code.main());

        let open_design = "name: farm\nruntime: yaml\nconfig:\n  farm:TAG: {type: string}\n";
        let expected = ["MODE", "REGISTRY", "farm:RATIO", "farm:TAG", "farm:TAG2", "farm:VERBOSE"];
        assert_eq!(keys(&imported(to, Some(open_design))), expected);
    }
}

#[test]
fn a_whole_kubernetes_value_keeps_its_text_unless_it_could_be_a_secret() {
    let compose = "\
name: mill
services:
  app:
    image: app:1
    command: [serve, --threads, '${THREADS}', --broker-url, '${UPSTREAM}']
    environment:
      WORKERS: ${WORKERS}
      DEBUG:
      DB_PORT: ${DB_PORT:-}
      POOL: ${POOL:-auto}
      AGENT: app/${APP_VERSION}
      GREETING: hello ${WHO}
      DATABASE_URL: ${MAIN}
      SENTRY_DSN:
";
    let sources = [Source { name: "compose.yaml".into(), text: compose.into() }];
    let options = Options { to: Some(Platform::Kubernetes), gvc: None, into: None };
    let text = import::import(&sources, &options, &Catalog::bundled(), &mut |_| {}).unwrap().text;
    for key in ["THREADS", "WORKERS", "DEBUG", "DB_PORT", "POOL", "APP_VERSION"] {
        assert!(text.contains(&format!("${{mill:{key}}}")), "{key}: {text}");
    }
    for key in ["UPSTREAM", "WHO", "MAIN", "SENTRY_DSN"] {
        assert!(text.contains(&format!("${{{key}}}")), "{key}: {text}");
    }
    assert!(!open(&text).has_errors());
}
