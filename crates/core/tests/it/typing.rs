//! Boxes hold what was typed, and nothing else.

use stackform_core::{
    Design, Edit, Value,
    form::{
        self, BoxId, Caret, Control, Input, InputKind, Paste, SecretMove, Typed, Unfinished, paste,
    },
};

use crate::harness::{drawn, open, page_showing, path};

const MAIN: &str = "resources.api.properties.containers[0]";

fn workload(container: &str) -> Design {
    open(&format!(
        "name: shop\nruntime: yaml\nconfig:\n  host: {{type: string}}\nresources:\n  api:\n    type: cpln:Workload\n    \
        properties:\n      name: api\n      gvc: shop\n      type: standard\n      containers: [{{name: main, {container}}}]\n"
    ))
}

fn deployment(resources: &str) -> Design {
    open(&format!(
        "resources:\n  web:\n    type: kubernetes:apps/v1:Deployment\n    properties:\n      \
        spec: {{template: {{spec: {{containers: [{{name: web, resources: {{limits: {{{resources}}}}}}}]}}}}}}\n"
    ))
}

fn input(design: &Design, place: &str) -> Input {
    let page = page_showing(design, &path(place));
    let found = drawn(&page.body).into_iter().find_map(|node| match &node.control {
        Control::Input(input) if node.path == path(place) => Some(input.clone()),
        _ => None,
    });
    found.unwrap_or_else(|| panic!("{place} has no box"))
}

fn first_fix(design: &Design, code: &str) -> String {
    let found = design.diagnostics().iter().find(|one| one.code == code);
    found.unwrap_or_else(|| panic!("no {code}")).fixes[0].title.clone()
}

#[test]
fn blanks_around_a_name_are_dropped_and_those_of_free_text_are_kept() {
    let design = workload("image: 'a:1', env: {PREFIX: x}, args: [x]");
    let typed = |below, text| form::typed(&input(&design, &format!("{MAIN}.{below}")), text, "m");
    assert_eq!(typed("image", " redis:7.4 "), Typed::Value("redis:7.4".into()));
    assert_eq!(typed("image", " "), Typed::Nothing);
    assert_eq!(typed("env.PREFIX", "Bearer "), Typed::Value("Bearer ".into()));
    assert_eq!(typed("args[0]", " "), Typed::Value(" ".into()));
}

#[test]
fn an_amount_is_written_only_if_it_is_a_number_with_what_may_be_a_unit() {
    let cpu = input(&workload("image: 'a:1'"), &format!("{MAIN}.cpu"));
    for slip in ["2O", "1l", "1 5", "0,5", "m"] {
        assert!(matches!(form::typed(&cpu, slip, "m"), Typed::Unfinished(_)), "{slip}");
    }
    assert_eq!(form::typed(&cpu, "2 cores", "m"), Typed::Value("2cores".into()));
}

#[test]
fn a_blank_after_an_image_in_the_file_is_flagged_and_safely_removed() {
    let fixed = workload("image: 'redis:7.4 '").fix_all();
    assert_eq!(
        fixed.program().root().at(&path(&format!("{MAIN}.image"))),
        Some(&"redis:7.4".into())
    );
}

#[test]
fn a_fix_for_an_amount_keeps_its_order_of_magnitude() {
    for (amount, code, fix) in [
        ("cpu: 0.25m", "cpln/cpu-format", "Use 250m"),
        ("cpu: 62.5m", "cpln/cpu-format", "Use 63m"),
        ("cpu: 2m", "cpln/cpu-minimum", "Use 2000m"),
        ("cpu: 20m", "cpln/cpu-minimum", "Use 25m"),
        ("memory: 0.5Mi", "cpln/memory-minimum", "Use 512Mi"),
        ("memory: 1.5MB", "cpln/memory-format", "Use 1536Mi"),
    ] {
        assert_eq!(first_fix(&workload(amount), code), fix, "{amount}");
    }
    for (amount, code, fix) in [
        ("cpu: 250 m", "k8s/quantity", "Use 250m"),
        ("cpu: 2 cores", "k8s/quantity", "Use 2"),
        ("memory: '0.5'", "k8s/memory-unit", "Use 0.5Gi"),
        ("memory: 256m", "k8s/memory-unit", "Use 256Mi"),
    ] {
        assert_eq!(first_fix(&deployment(amount), code), fix, "{amount}");
    }
}

#[test]
fn a_tab_opens_a_comment_in_pasted_variables() {
    let rows = paste::rows(Paste::Pairs, "A=one\t# why\rB=a#b\rC=\t# empty").unwrap();
    assert_eq!(rows, [["A", "one"], ["B", "a#b"], ["C", ""]]);
}

#[test]
fn only_what_the_design_names_is_offered_as_a_reference() {
    let place = format!("{MAIN}.env.RUN");
    let design =
        workload(r#"env: {RUN: "cd $${HOME}\ncurl $${host}/$${api.name} $$$${pulumi.stack}"}"#);
    let link = input(&design, &place).link.unwrap();
    assert_eq!(link.written, "cd $${HOME}\ncurl ${host}/$${api.name} $$${pulumi.stack}");
    assert_eq!((&*link.first, link.count), ("${host}", 2));

    let linked = design.apply(&[Edit::set(&path(&place), link.written)]).unwrap();
    assert_eq!(
        (input(&linked, &place).kind, input(&linked, &place).link),
        (InputKind::Template, None)
    );
    let unlinked = linked.apply(&[form::literal(&linked, &path(&place))]).unwrap();
    assert_eq!(input(&unlinked, &place).text, input(&design, &place).text);
}

#[test]
fn a_reference_goes_in_at_the_caret() {
    let place = path(&format!("{MAIN}.env.RUN"));
    let caret = Caret { before: "${HOME}\nurl: ${".into(), after: "/v1".into(), is_literal: true };
    let picks = form::references_at(&workload("env: {RUN: x}"), &place, "host", &caret);
    assert_eq!(picks[0].edits, [Edit::set(&place, "$${HOME}\nurl: ${host}/v1")]);
}

#[test]
fn a_yaml_box_keeps_its_comments_and_lets_them_be_deleted() {
    let place = "resources.files.properties";
    let design =
        open("resources:\n  files:\n    type: acme:Bucket\n    properties:\n      size: 1\n");
    let typed = |design: &Design, text: &str| {
        form::with_yaml(design, &path(place), text, text.parse().unwrap()).unwrap()
    };
    let commented = typed(&design, "# in GiB\nsize: 2 # for now");
    assert_eq!(input(&commented, place).text, "# in GiB\nsize: 2 # for now");
    assert_eq!(typed(&commented, "size: 1").text(), design.text());
    assert_eq!(input(&typed(&design, "size"), place).kind, InputKind::Yaml);
}

#[test]
fn refused_text_follows_its_row_and_goes_with_it() {
    let design = workload("ports: [{number: 80}, {number: 81}, {number: 82}]");
    let port = |index: usize| path(&format!("{MAIN}.ports[{index}]"));
    let refused =
        Unfinished::new(&design, BoxId::value(&port(1).key("number")), "8l".into(), String::new());
    let after = |edit: Edit| {
        let edited = design.apply(std::slice::from_ref(&edit)).unwrap();
        let followed = refused.clone().after(&edit).filter(|one| one.holds_in(&edited))?;
        Some(followed.id.path.to_string().replace(".properties.containers[0]", ""))
    };
    assert_eq!(after(Edit::unset(&port(0))).unwrap(), "resources.api.ports[0].number");
    assert_eq!(
        after(Edit::Move { path: port(2), position: 0 }).unwrap(),
        "resources.api.ports[2].number"
    );
    assert_eq!(
        after(Edit::rename(&path("resources.api"), "web")).unwrap(),
        "resources.web.ports[1].number"
    );
    assert_eq!(after(Edit::unset(&port(1))), None);
    assert_eq!(after(Edit::set(&port(1), Value::map([("number", 90)]))), None);
}

#[test]
fn undo_is_led_to_the_field_and_not_to_the_block_that_came_with_it() {
    let (design, field) =
        (workload("image: 'a:1'"), path("resources.api.properties.options.autoscaling.maxScale"));
    let edited = design.apply(&[Edit::set(&field, 3)]).unwrap();
    assert_eq!(form::changed_place(&edited, &design, &path("config")), Some(field));
}

#[test]
fn a_new_secret_names_the_value_that_went_and_the_command() {
    let place = path(&format!("{MAIN}.env.CERT"));
    for (value, command) in [("one", "cert"), ("\"one\\ntwo\"", "cert < FILE")] {
        let design = workload(&format!("env: {{CERT: {value}}}"));
        let pick = form::references(&design, &place, "cert").pop().unwrap();
        let moved = SecretMove::between(&design, &design.apply(&pick.edits).unwrap(), &pick.edits);
        assert_eq!(moved.emptied.as_ref(), Some(&place));
        assert_eq!(moved.commands, [format!("pulumi config set --secret {command}")]);
    }
}

#[test]
fn search_begins_with_the_open_resource_and_ends_with_what_is_switched_off() {
    let design = open(
        "resources:\n  main: {type: gcp:container:Cluster, properties: {removeDefaultNodePool: true}}\n  \
        web: {type: gcp:container:NodePool, properties: {nodeConfig: {machineType: e2-small}}}\n  \
        jobs: {type: gcp:container:NodePool, properties: {cluster: '${main.id}'}}\n",
    );
    let first = |subject, query| {
        form::search_from(&design, &path(subject), query).remove(0).path.to_string()
    };
    assert_eq!(
        first("resources.jobs", "machine type"),
        "resources.jobs.properties.nodeConfig.machineType"
    );
    assert_eq!(
        first("resources.main", "machine type"),
        "resources.web.properties.nodeConfig.machineType"
    );
    assert_eq!(first("resources.jobs", "main"), "resources.main");
}

#[test]
fn lines_that_were_pasted_where_a_resource_belongs_are_shown_as_lines() {
    let design = open("resources: {a: {type: 'cpln:Gvc', options: {parent: \"one\\ntwo\"}}}");
    let parent = input(&design, "resources.a.options.parent");
    assert_eq!((parent.kind, parent.text.as_str()), (InputKind::Template, "one\ntwo"));
}
