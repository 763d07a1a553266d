//! The made-up platform in tests/platform. Its one registration must reach every feature.

#![allow(clippy::indexing_slicing, clippy::unwrap_used)]

use stackform_core::{
    Catalog, Design, Edit, Path, actions,
    export::{self, Target},
    form::{self, View},
    import::{self, Fate, Imported, Options, Platform, Source},
    insight::{
        Topic, VIEWS, capacity,
        figure::Unit,
        probes,
        reach::{Answer, Network},
    },
    network::{Ports, Protocol},
    rules,
};

const DESIGN: &str = "\
name: shop
runtime: yaml
resources:
  web:
    type: example:Service
    properties:
      name: web
      image: nginx:1.27
      port: 80
      public: true
      minReplicas: 2
      maxReplicas: 5
      livenessCheck: {command: [./alive], periodSeconds: 20}
  db:
    type: example:Service
    properties: {name: db, image: 'postgres:17', port: 5432, cpu: 1000}
";

const COMPOSE: &str = "\
services:
  web:
    image: shop/web:3
    ports: ['8080:80']
    environment:
      DB_HOST: db
      DB_PASSWORD: kV9x2mQ7pLw4
    healthcheck: {test: [CMD, ./ready], interval: 5s}
    deploy: {replicas: 2}
  db:
    image: postgres:17
    expose: [5432]
    volumes: ['data:/var/lib/postgresql/data']
volumes:
  data:
";

fn open(text: &str) -> Design {
    Design::open(text, &Catalog::bundled()).unwrap()
}

fn path(text: &str) -> Path {
    text.parse().unwrap()
}

fn codes(design: &Design) -> Vec<&str> {
    design.diagnostics().iter().map(|diagnostic| diagnostic.code).collect()
}

fn ask(design: &Design, from: &str, to: &str, port: i64) -> Answer {
    Network::of(design, VIEWS).ask(from, to, &Ports::one(Protocol::TCP, port)).unwrap().answer
}

fn imported() -> Imported {
    let sources = [Source { name: "compose.yaml".into(), text: COMPOSE.into() }];
    let options = Options { to: Platform::named("example"), ..Options::default() };
    import::import(&sources, &options, &Catalog::bundled(), &mut |_| {}).unwrap()
}

#[test]
fn its_type_can_be_added_and_has_a_form() {
    let blank = open(Design::BLANK);
    let kind = blank.catalog().resource("example:Service").unwrap();
    let (subject, edits) = actions::add(blank.program(), &kind, "web");
    let design = blank.apply_guided(&edits).unwrap();
    assert_eq!(codes(&design), [""; 0]);

    let page = form::page(&design, &blank, &subject, &View::default());
    let tabs: Vec<_> = page.tabs.iter().map(|tab| tab.title.as_str()).collect();
    assert_eq!(tabs[..3], ["Container", "Size", "Health"]);
}

#[test]
fn a_page_is_told_to_fetch_it() {
    let design = Design::open(DESIGN, &Catalog::default()).unwrap();
    assert_eq!(design.missing_providers(), ["example"]);
}

#[test]
fn its_rule_is_listed_and_judges_and_mends() {
    let catalog = Catalog::bundled();
    let rule = rules::by_code("example/scale-order").unwrap();
    assert_eq!(codes(&open(&rule.passing_program(&catalog).unwrap())), [""; 0]);

    let failing = open(&rule.failing_program(&catalog).unwrap());
    assert_eq!(codes(&failing), [rule.code]);
    let mended = failing.apply(&failing.diagnostics()[0].fixes[0].edits).unwrap();
    assert_eq!(codes(&mended), [""; 0]);
}

#[test]
fn a_policy_binds_it() {
    let policy = "version: 1\nfields: [{type: example:Service, path: maxReplicas, max: 4}]";
    let design = open(DESIGN).with_policy(Some(policy));
    let breaches: Vec<_> = design.breaches().map(|breach| breach.path.to_string()).collect();
    assert_eq!(breaches, ["resources.web.properties.maxReplicas"]);
}

#[test]
fn it_is_exported() {
    let project = export::project(&open(DESIGN), Target::TypeScript).unwrap();
    assert!(project.main().contains(r#"new example.Service("web""#), "{}", project.main());
}

#[test]
fn reach_follows_its_port_and_its_switch() {
    let design = open(DESIGN);
    let web = design.program().named("web").unwrap();
    assert!(Topic::Reach.is_raised_by(web, design.catalog()));
    assert_eq!(ask(&design, "203.0.113.9", "web", 80), Answer::Allowed);
    assert_eq!(ask(&design, "203.0.113.9", "web", 22), Answer::Denied);
    assert_eq!(ask(&design, "203.0.113.9", "db", 5432), Answer::Denied);
    assert_eq!(ask(&design, "web", "db", 5432), Answer::Allowed);

    let by_stack = Edit::set(&path("resources.db.properties.public"), "${isPublic}");
    let design = design.apply(&[by_stack]).unwrap();
    assert_eq!(ask(&design, "203.0.113.9", "db", 5432), Answer::Unknown);
}

#[test]
fn probes_show_its_checks() {
    let containers = probes::containers(&open(DESIGN), VIEWS);
    let names: Vec<_> = containers.iter().map(|container| container.name.as_str()).collect();
    assert_eq!(names, ["web", "db"]);
    // Three failures, 20 seconds apart: the first comes within one interval, and each times out after 1.
    assert_eq!(containers[0].hang().noticed, probes::When::Between(41.0, 61.0));
}

#[test]
fn capacity_adds_up_its_replicas() {
    let capacity = capacity::of(&open(DESIGN), VIEWS);
    let [replicas, cpu, ..] = capacity.groups[0].total();
    assert_eq!(replicas.text(Unit::Count), "3 – 8");
    assert_eq!((cpu.least.value, cpu.most.value), (1500.0, 4250.0));
}

#[test]
fn compose_is_imported_to_it() {
    let imported = imported();
    let design = open(&imported.text);
    assert!(!design.has_errors(), "{:?}", design.diagnostics());
    let at = |place: &str| design.program().root().at(&path(place)).unwrap().to_flow();
    assert_eq!(at("resources.web.properties.env.DB_HOST"), "db.internal");
    assert_eq!(at("resources.web.properties.minReplicas"), "2");
    assert_eq!(at("resources.web.properties.readinessCheck.periodSeconds"), "5");
    assert_eq!(ask(&design, "203.0.113.9", "web", 80), Answer::Allowed);
    assert_eq!(ask(&design, "web", "db", 5432), Answer::Allowed);
    assert!(!imported.text.contains("kV9x2mQ7pLw4"));
}

#[test]
fn what_its_writer_ignores_is_reported() {
    let report = imported().report;
    let mut entries = report.entries.iter();
    let disk = entries.find(|entry| entry.path.starts_with("services.db.volumes")).unwrap();
    assert_eq!((disk.fate, disk.important), (Fate::LeftOut, true));
}
