//! What the form draws, and what using it writes.

use stackform_core::{
    Design, Value,
    form::{self, Control, Input, InputKind, Node, Typed, View},
    insight::VIEWS,
    program::Scope,
};

use crate::harness::{drawn, open, page_showing, path};

const INPUTS: &str = "resources.api.properties";

fn workload(properties: &str) -> Design {
    let lines: String = properties.lines().map(|line| format!("      {line}\n")).collect();
    open(&format!(
        "config:\n  tag: {{type: string, default: \"1.4\"}}\nresources:\n  shop: {{type: cpln:Gvc, get: {{id: shop}}}}\n  \
         api:\n    type: cpln:Workload\n    properties:\n      name: api\n{lines}"
    ))
}

/// The innermost node at a path below the workload's inputs.
fn node(design: &Design, below: &str) -> Node {
    let path = path(&format!("{INPUTS}.{below}"));
    let page = page_showing(design, &path);
    let found = drawn(&page.body).into_iter().rfind(|node| {
        node.path == path && node.control != Control::Group && !node.id.starts_with("#more")
    });
    found.unwrap_or_else(|| panic!("{below} is not drawn")).clone()
}

fn input(design: &Design, below: &str) -> Input {
    match node(design, below).control {
        Control::Input(input) => input,
        other => panic!("{below} is {other:?}"),
    }
}

fn value_at(design: &Design, below: &str) -> Option<String> {
    design.document().root().at(&path(&format!("{INPUTS}.{below}"))).map(Value::to_flow)
}

fn cleared(design: &Design, below: &str) -> Design {
    design
        .apply(&[Scope::new(design.program()).field(&path(&format!("{INPUTS}.{below}"))).clear()])
        .unwrap()
}

#[test]
fn a_default_is_a_placeholder_and_zero_is_a_value() {
    let design = workload("type: serverless\noptions: {autoscaling: {minScale: 0}}");
    assert_eq!(input(&design, "options.autoscaling.minScale").text, "0");
    let unset = input(&design, "options.autoscaling.maxScale");
    assert_eq!((&*unset.text, &*unset.placeholder), ("", "5"));
}

#[test]
fn only_fitting_metrics_are_offered_beside_the_one_that_is_set() {
    let offered = |properties| {
        input(&workload(properties), "options.autoscaling.metric")
            .choices
            .into_iter()
            .map(|one| one.text)
            .collect::<Vec<_>>()
    };
    assert!(!offered("type: serverless").contains(&"latency".to_owned()));
    assert!(offered("type: standard").contains(&"latency".to_owned()));
    assert!(
        offered("type: serverless\noptions: {autoscaling: {metric: latency}}")
            .contains(&"latency".to_owned())
    );
}

#[test]
fn switching_a_probe_keeps_its_timings_and_turning_it_off_removes_it() {
    let design = workload(
        "containers: [{name: main, readinessProbe: {httpGet: {path: /}, periodSeconds: 5}}]",
    );
    let probe = path(&format!("{INPUTS}.containers[0].readinessProbe"));
    let choose = |label: &str| {
        let page = page_showing(&design, &probe);
        let choosers = drawn(&page.body).into_iter().filter(|node| node.path == probe);
        let alternatives = choosers.filter_map(|node| {
            if let Control::Chooser(all) = &node.control { Some(all) } else { None }
        });
        let chosen = alternatives.flatten().find(|one| &*one.label == label).unwrap();
        value_at(&design.apply(&chosen.edits).unwrap(), "containers[0].readinessProbe")
    };
    assert_eq!(choose("TCP").as_deref(), Some("{periodSeconds: 5, tcpSocket: {}}"));
    assert_eq!(choose("Off"), None);
}

#[test]
fn clearing_removes_emptied_parents_but_not_one_that_means_something() {
    let design = workload(
        "securityOptions: {runAsUser: 5}\njobs: [{historyLimit: 2}]\ncontainers: [{name: main, livenessProbe: {tcpSocket: {port: 80}}, ports: [{number: 80}]}]",
    );
    assert_eq!(value_at(&cleared(&design, "securityOptions.runAsUser"), "securityOptions"), None);
    assert_eq!(value_at(&cleared(&design, "jobs[0].historyLimit"), "jobs"), None);
    let probe = "containers[0].livenessProbe";
    assert_eq!(
        value_at(&cleared(&design, &format!("{probe}.tcpSocket.port")), probe).as_deref(),
        Some("{tcpSocket: {}}")
    );
    assert_eq!(
        value_at(&cleared(&design, "containers[0].ports[0].number"), "containers[0].ports")
            .as_deref(),
        Some("[{}]")
    );
}

#[test]
fn a_wrong_or_unknown_value_is_shown_as_yaml_with_its_problem() {
    let design = workload(
        "gvc: shop\ntype: standard\nfirewallSpec: 5\ncontainers: [{name: main, image: \"a:1\", colour: [red]}]",
    );
    for (below, text, code) in [
        ("firewallSpec", "5", "pulumi/type"),
        ("containers[0].colour", "- red", "pulumi/unknown-property"),
    ] {
        assert_eq!(
            (input(&design, below).kind, &*input(&design, below).text),
            (InputKind::Yaml, text)
        );
        assert_eq!(node(&design, below).problems[0].code, code);
    }
}

#[test]
fn a_reference_leads_to_where_its_value_is_edited() {
    let image = input(
        &workload("containers: [{name: main, image: \"app:${tag}\"}]"),
        "containers[0].image",
    );
    assert_eq!(image.kind, InputKind::Expression);
    assert_eq!(
        (&image.sources[0].path, image.sources[0].value.as_deref()),
        (&path("config.tag.default"), Some("1.4"))
    );
}

#[test]
fn typed_text_becomes_what_was_meant() {
    let design = workload("containers: [{name: main, env: {A: b}, ports: [{number: 80}]}]");
    let typed = |below: &str, text, suffix| match form::typed(
        &input(&design, &format!("containers[0].{below}")),
        text,
        suffix,
    ) {
        Typed::Value(value) => value.to_flow(),
        Typed::Nothing => "nothing".to_owned(),
        Typed::Unfinished(_) => "unfinished".to_owned(),
    };
    assert_eq!(typed("memory", "256", "Mi"), "256Mi");
    assert_eq!(typed("memory", "1 Gi", "Mi"), "1Gi");
    assert_eq!(typed("env.A", "007", ""), "\"007\"");
    assert_eq!(typed("env.A", "", ""), "\"\"");
    assert_eq!(typed("env.A", "${HOME}", ""), Value::from("$${HOME}").to_flow());
    assert_eq!(typed("image", "", ""), "nothing");
    assert_eq!(typed("ports[0].number", " 8080 ", ""), "8080");
    for text in ["80a", "1.5", "1e3", "-", "NaN"] {
        assert_eq!(typed("ports[0].number", text, ""), "unfinished", "{text}");
    }
}

#[test]
fn the_picker_lists_what_is_meant_first_and_only_what_fits() {
    let design = workload("containers: [{name: main, ports: [{}]}]");
    let titles = |below: &str| {
        form::references(&design, &path(&format!("{INPUTS}.{below}")), "")
            .into_iter()
            .map(|pick| pick.title)
            .collect::<Vec<_>>()
    };
    assert_eq!(titles("gvc")[0], "${shop.name}");
    assert!(titles("gvc").iter().all(|title| !title.starts_with("${api")));
    assert!(!titles("containers[0].ports[0].number").contains(&"${tag}".to_owned()));
}

#[test]
fn a_lookups_whole_result_is_offered() {
    let design = open(
        "variables:\n  w: {fn::cpln:getWorkload: {name: a, gvc: b}}\noutputs:\n  most: \"\"\n",
    );
    let picks = form::references(&design, &path("outputs.most"), "maxscale");
    assert!(
        picks.iter().any(|pick| pick.title == "${w.options[0].autoscalings[0].maxScale}"),
        "{picks:?}"
    );
}

#[test]
fn search_finds_labels_keys_and_values_and_what_is_set_comes_first() {
    let design =
        workload("containers: [{name: main, image: \"nginx:1\", env: {log.level: debug}}]");
    let first = |query| form::search(&design, query).remove(0);
    assert_eq!(first("image").trail, ["api", "Containers", "main"]);
    assert_eq!(first("nginx").path, path(&format!("{INPUTS}.containers[0].image")));
    assert_eq!(first("log.level").value.as_deref(), Some("debug"));
    assert_eq!(
        first("scaleToZeroDelay").path,
        path(&format!("{INPUTS}.options.autoscaling.scaleToZeroDelay"))
    );
}

#[test]
fn a_change_that_replaces_an_opened_resource_says_so() {
    let (opened, edited) = (workload("type: standard"), workload("type: stateful"));
    let page = form::page(&edited, &opened, &path("resources.api"), &View::default());
    let replacing: Vec<_> = drawn(&page.body)
        .into_iter()
        .filter(|node| node.replaces)
        .map(|node| node.path.to_string())
        .collect();
    assert_eq!(replacing, [format!("{INPUTS}.type")]);
}

#[test]
fn a_replacement_is_still_told_after_a_rename_with_an_alias() {
    let opened = open("resources: {api: {type: cpln:Workload, properties: {type: standard}}}");
    for (kind, expected) in [("stateful", true), ("standard", false)] {
        let renamed = open(&format!(
            "resources: {{web: {{type: cpln:Workload, properties: {{type: {kind}}}, \
            options: {{aliases: [{{name: api}}]}}}}}}"
        ));
        let page = form::page(&renamed, &opened, &path("resources.web"), &View::default());
        assert_eq!(drawn(&page.body).iter().any(|node| node.replaces), expected);
        let review = stackform_core::insight::changes::between(&opened, &renamed, VIEWS);
        assert_eq!(review[0].notes.contains(&"An alias keeps api.".to_owned()), !expected);
    }
}

#[test]
fn the_form_and_the_review_agree_on_what_replaces() {
    let claim = |class: &str, rest: &str| {
        open(&format!(
            "variables: {{same: fast}}\nresources:\n  disk: {{type: 'kubernetes:core/v1:PersistentVolumeClaim', \
            properties: {{metadata: {{name: disk}}, spec: {{storageClassName: '{class}'}}}}, {rest}}}"
        ))
    };
    let (opened, class) =
        (claim("fast", ""), path("resources.disk.properties.spec.storageClassName"));
    for (edited, expected) in [
        (claim("slow", ""), true),
        (claim("${same}", ""), false),
        (claim("slow", "options: {ignoreChanges: [spec.storageClassName]}"), false),
    ] {
        let mut view = View::default();
        view.reveal(&class);
        let page = form::page(&edited, &opened, &path("resources.disk"), &view);
        let field = drawn(&page.body).into_iter().find(|node| node.path == class).unwrap();
        let review = stackform_core::insight::changes::between(&opened, &edited, VIEWS);
        let is_replaced = review.iter().any(|change| change.action.is_destructive());
        assert_eq!((field.replaces, is_replaced), (expected, expected), "{}", edited.text());
    }
}

#[test]
fn an_import_id_and_its_command_are_built_from_the_fields() {
    let design = workload("gvc: shop");
    let page = page_showing(&design, &path("resources.api.options.import"));
    let adoption = drawn(&page.body).into_iter().find(|node| node.command.is_some()).unwrap();
    assert_eq!(
        adoption.command.as_deref(),
        Some("pulumi import cpln:index/workload:Workload api shop:api")
    );
    let picks = form::offers(&design, &adoption.path, adoption.offers.unwrap(), "");
    let written = |position: usize| {
        design
            .apply(&picks[position].edits)
            .unwrap()
            .document()
            .root()
            .at(&adoption.path)
            .unwrap()
            .clone()
    };
    assert_eq!(written(0).at(&path("options.import")), Some(&"shop:api".into()));
    assert_eq!(
        (written(1).at(&path("get.id")), written(1).get("properties")),
        (Some(&"shop:api".into()), None)
    );
}
