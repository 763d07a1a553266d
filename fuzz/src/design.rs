//! What must hold for any design that opens.

use fastrand::Rng;
use stackform_core::{
    Catalog, Design, Diagnostic, Path, Severity, assist,
    export::{self, Target},
    form::{self, View},
    import::{self, Options, Source},
    insight::{VIEWS, addresses, capacity, changes, overview::Overview, probes, reach},
    report, secrets,
};

use crate::model::paths;

pub fn open(text: &str) -> Design {
    Design::open(text, &Catalog::bundled()).unwrap_or_else(|refusal| panic!("{refusal}\n{text}"))
}

pub fn errors(design: &Design) -> impl Iterator<Item = &Diagnostic> {
    design.diagnostics().iter().filter(|one| one.severity == Severity::Error)
}

/// Unless it is refused, an import opens, and has each resource and place that it reports.
pub fn imported(files: &[(&str, &str)], options: &Options) -> Option<Design> {
    let source = |&(name, text): &(&str, &str)| Source { name: name.into(), text: text.into() };
    let sources: Vec<_> = files.iter().map(source).collect();
    let imported = import::import(&sources, options, &Catalog::bundled(), &mut |_| {}).ok()?;
    let design = open(&imported.text);
    let has = |path: &Path| design.document().root().at(path).is_some();
    for key in &imported.resources {
        let path = Path::root().key("resources").key(key.as_str());
        assert!(has(&path), "no {path} in\n{}", imported.text);
    }
    for entry in &imported.report.entries {
        let to = entry.to.as_deref().unwrap_or_default();
        assert!(has(&to.parse().unwrap()), "{entry:?} leads nowhere in\n{}", imported.text);
    }
    imported.report.to_text(true);
    Some(design)
}

/// Uses a design in one of the ways that the page does.
pub fn exercise(design: &Design, rng: &mut Rng) {
    assert_eq!(report::entries(design, None).len(), design.diagnostics().len());
    match rng.u8(..5) {
        0 => fix(design, rng),
        1 => draw(design, rng),
        2 => look_into(design),
        _ => write_out(design, Target::ALL[rng.usize(..Target::ALL.len())]),
    }
}

fn fix(design: &Design, rng: &mut Rng) {
    let settled = design.fix_all();
    assert_eq!(settled.fix_all().text(), settled.text(), "safe fixes do not settle");
    let fixes: Vec<_> = design.diagnostics().iter().flat_map(|one| &one.fixes).collect();
    let Some(Ok(fixed)) = rng.choice(fixes).map(|fix| design.apply_guided(&fix.edits)) else {
        return;
    };
    changes::between(design, &fixed, VIEWS);
    reach::changes(design, &fixed, VIEWS);
    if let Ok(fresh) = Design::open(fixed.text(), design.catalog()) {
        let fresh = fresh.with_policy(design.policy().map(|policy| policy.text()));
        assert_eq!(fixed.diagnostics(), fresh.diagnostics(), "a kept verdict is stale");
    }
}

fn draw(design: &Design, rng: &mut Rng) {
    let path = rng.choice(paths(design.document().root())).unwrap();
    let mut view = View::default();
    view.reveal(&path);
    let page = form::page(design, design, &form::subject_of(design, &path), &view);
    assert!(page.tabs.is_empty() || page.open < page.tabs.len());
    form::trail(design, &path);
    form::search(design, "na");
    assist::complete(design, design.text(), design.document().locate(&path).end);
}

fn look_into(design: &Design) {
    Overview::of(design, VIEWS).drawn(800);
    capacity::of(design, VIEWS);
    probes::containers(design, VIEWS);
    addresses::plans(design, VIEWS);
    reach::exposures(design, VIEWS);
    let network = reach::Network::of(design, VIEWS);
    for node in network.nodes() {
        network.picture(node);
    }
    assert!(changes::between(design, design, VIEWS).is_empty(), "it differs from itself");
    assert!(reach::changes(design, design, VIEWS).is_empty(), "its traffic differs from itself");
    secrets::for_storing(design, &[]);
    if let Ok(shared) = secrets::for_sharing(design, &[]) {
        design.with_text(&shared.text).expect("the shared copy does not open");
    }
}

fn write_out(design: &Design, target: Target) {
    match export::project(design, target) {
        Err(refusals) => assert!(!refusals.is_empty()),
        Ok(project) => {
            assert_eq!(design.breaches().count(), 0, "a breach was exported");
            assert!(project.files.contains_key(&project.main_file));
            for (name, text) in project.files.iter().filter(|(name, _)| name.ends_with(".yaml")) {
                let read = stackform_yaml::Document::parse_all(text);
                let is_copy = design.document().next_document().is_some();
                assert!(read.is_ok() || is_copy, "{name} does not parse: {read:?}\n{text}");
            }
        }
    }
}
