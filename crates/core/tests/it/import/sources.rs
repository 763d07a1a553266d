//! What holds whatever the format is.

use stackform_core::{
    Catalog,
    import::{self, Detected, Fate, Options, Platform, Source, detect},
};

use super::{attempt, imported, in_gvc};

const MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\ndata: {a: one}\n";
const SECRET: &str = "kind: secret\nname: shop\ntype: dictionary\ndata: {key: hunter2}\n";

#[test]
fn a_text_is_known_by_what_it_holds() {
    let format = |text: &str| match detect(text) {
        Detected::Importable(format) => format.id,
        other => panic!("{other:?}"),
    };
    assert_eq!(format(&format!("# rendered\n---\n{MAP}")), "kubernetes");
    assert_eq!(format(SECRET), "controlPlane");
    assert_eq!(format("services: {web: {image: nginx}}"), "compose");
    assert_eq!(detect("name: shop\nruntime: yaml\n"), Detected::Program);
}

#[test]
fn what_cannot_be_imported_is_refused_with_its_cause_and_its_file() {
    let cases = [
        ("kind: Service\nmetadata:\n  name: {{ .Values.name }}\n", "template"),
        (&MAP.replace("web", "'{{ .Release.Name }}-web'"), "Helm template"),
        ("apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n", "kubectl kustomize"),
        ("resources:\n  - web.yaml\n", "kubectl kustomize"),
        ("apiVersion: v2\nname: shop\nversion: 1.0.0\n", "Chart.yaml"),
        ("config:\n  gcp:project: acme\n", "stack's settings"),
        ("name: shop\nruntime: yaml\nresources: {}\n", "Pulumi YAML program already"),
        ("kind: Service\nmetadata: {name: web}\n", "no \"apiVersion\""),
        ("kind: pipeline\nname: default\nsteps: []\n", "This is not"),
        ("on: push\njobs: {}\nenv: {}\n", "This is not"),
    ];
    for (text, cause) in cases {
        let refusal =
            attempt(&[("map.yaml", MAP), ("odd.yaml", text)], &Options::default()).unwrap_err();
        assert!(refusal.file == "odd.yaml" && refusal.message.contains(cause), "{refusal}");
    }
    assert!(
        attempt(&[("empty.yaml", "# nothing\n")], &Options::default())
            .unwrap_err()
            .message
            .contains("empty")
    );
    assert!(attempt(&[("in.yaml", SECRET)], &in_gvc(Some(Platform::Kubernetes))).is_err());
}

#[test]
fn aliases_and_merges_are_written_out() {
    let text = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web, labels: &base {a: one, b: two}}\ndata: {b: own, <<: [*base, {a: late, c: three}]}\n";
    imported(text, &Options::default()).has("web.properties.data", "{b: own, a: one, c: three}");
}

#[test]
fn json_objects_may_follow_one_another() {
    let object = |name: &str| format!("{{\n\t\"kind\": \"gvc\",\n\t\"name\": \"{name}\"\n}}\n");
    let both =
        attempt(&[("in.json", &(object("one") + &object("two")))], &Options::default()).unwrap();
    assert_eq!(both.resources, ["one", "two"]);
    assert!(
        both.report
            .entries
            .iter()
            .any(|entry| entry.subject == "gvc two" && entry.path == "name" && entry.line == 7)
    );
}

#[test]
fn of_two_files_for_one_object_the_later_counts() {
    let both = attempt(
        &[("a.yaml", MAP), ("off.yaml", "# off\n"), ("b.yaml", &MAP.replace("one", "two"))],
        &Options::default(),
    )
    .unwrap();
    assert!(both.text.contains("a: two") && both.resources == ["web"]);
    let first = &both.report.entries[0];
    assert_eq!((first.file.as_str(), first.fate, first.important), ("a.yaml", Fate::LeftOut, true));
}

#[test]
fn an_open_design_keeps_its_keys_and_its_every_byte() {
    let open = "name: mine # mine\r\nruntime: yaml\r\nresources:\r\n    shop:   {type: 'cpln:Gvc', properties: {name: mine}}\r\n";
    let reader =
        "---\nkind: gvc\nname: live\nspec: {env: [{name: KEY, value: 'cpln://secret/shop.key'}]}\n";
    let merged = imported(
        &format!("{SECRET}{reader}"),
        &Options { into: Some(open.to_owned()), ..Options::default() },
    );
    assert_eq!(merged.imported.resources, ["shop-secret", "live"]);
    merged.has("live.properties.env.KEY", "${shop-secret.secretLink}.key");
    let config = "config:\r\n    shopKey:\r\n        type: string\r\n        secret: true\r\n";
    assert!(merged.imported.text.replace(config, "").starts_with(open), "{}", merged.imported.text);

    let blank = imported(
        SECRET,
        &Options { into: Some("name: mine\nruntime: yaml\n".to_owned()), ..Options::default() },
    );
    assert!(blank.imported.text.find("config:") < blank.imported.text.find("resources:"));
}

#[test]
fn progress_rises_to_its_total() {
    let sources = [Source { name: "in.yaml".into(), text: super::kubernetes::SHOP.into() }];
    for to in [None, Some(Platform::Cpln)] {
        let mut seen = Vec::new();
        import::import(&sources, &in_gvc(to), &Catalog::bundled(), &mut |step| seen.push(step))
            .unwrap();
        assert!(seen.len() > 3 && seen.is_sorted_by_key(|step| step.done));
        assert_eq!(seen.last().map(|step| (step.done, step.total)), Some((10, 10)));
    }
}

#[test]
fn a_limit_is_named() {
    let deep =
        format!("apiVersion: a/v1\nkind: Deep\nspec: {}{}", "[".repeat(126), "]".repeat(126));
    assert!(
        attempt(&[("in.yaml", &deep)], &Options::default())
            .unwrap_err()
            .message
            .contains("128 levels")
    );
    let settings = MAP.replace("one", &"x".repeat(1 << 20));
    let pod = |number| {
        format!(
            "---\napiVersion: v1\nkind: Pod\nmetadata: {{name: pod-{number}}}\nspec: {{containers: [{{envFrom: [{{configMapRef: {{name: web}}}}]}}]}}\n"
        )
    };
    let repeated = settings + &(0..500).map(pod).collect::<String>();
    assert!(
        attempt(&[("in.yaml", &repeated)], &in_gvc(Some(Platform::Cpln)))
            .unwrap_err()
            .message
            .contains("8 MiB")
    );
    let big = " ".repeat(6 << 20);
    assert!(
        attempt(&[("a", &big), ("b", &big), ("c", &big)], &Options::default())
            .unwrap_err()
            .message
            .contains("16 MiB")
    );
}

#[test]
fn a_published_cassandra_port_stays_private() {
    let source = "services:\n  store:\n    image: cassandra:4\n    ports: ['9042:9042']\n";
    let text = super::attempt(&[("compose.yaml", source)], &super::in_gvc(None)).unwrap().text;
    assert!(text.contains("9042") && !text.contains("inboundAllowCidrs"), "{text}");
}
