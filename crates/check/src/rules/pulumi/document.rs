//! The document as a whole: its sections, its names and the YAML that Pulumi does not take.

use stackform_model::{
    Refusal, Severity,
    program::{Declaration, Field, Program, Role, SECTIONS, Scope, part},
    spelling, words,
};
use stackform_yaml::{Document, Edit, IndexMap, OddityKind, Path, Value};

use super::merges;
use crate::rules::{Report, Rule, declared, limits};

pub(in crate::rules) const STRUCTURE: Rule = Rule {
    code: "pulumi/structure",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi expects each section to map names to entries, and each resource to have a \
        type and either properties or get. Components belong to plugins, not to programs.",
    failing: "resources:\n  shop:\n    properties: {name: shop}",
    passing: "resources:\n  shop:\n    type: cpln:Policy\n    get: {id: shop}",
    check: declared,
};

pub(super) const UNREADABLE: Rule = Rule {
    code: Refusal::CODE,
    severity: Severity::Error,
    applies_to: &[],
    explanation: "The text is not YAML, is not a Pulumi program, or is past a limit: 8 MiB, 128 \
        levels or 500,000 values. A syntax error leaves its declaration unchecked, and the others \
        are still checked. Nothing can be fixed or exported until it is mended.",
    failing: "variables: [a, b",
    passing: "variables: {letters: [a, b]}",
    check: declared,
};

pub(super) const INCOMPLETE: Rule = Rule {
    code: stackform_model::recording::INCOMPLETE,
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "A plan or a state may not hold every resource, so no verdict covers the whole \
        program. Pulumi lists unchanged resources only with --show-sames, and none after a failure.",
    failing: r#"{"steps": [], "changeSummary": {"same": 3}}"#,
    passing: r#"{"steps": [], "changeSummary": {}}"#,
    check: declared,
};

pub(super) const UNKNOWN_SECTION: Rule = Rule {
    code: "pulumi/unknown-section",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "Pulumi passes over a top-level key that it does not know, so whatever is under \
        a misspelt one is never deployed.",
    failing: "name: shop\nouputs: {region: west}",
    passing: "name: shop\noutputs: {region: west}",
    check: declared,
};

pub(super) const SECOND_DOCUMENT: Rule = Rule {
    code: "pulumi/second-document",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "Pulumi reads only the first YAML document of a file, so whatever follows a --- \
        line is never deployed. Stackform keeps that text, but does not check, draw or export it.",
    failing: "variables: {region: west}\n---\nvariables: {zone: a}",
    passing: "variables: {region: west, zone: a}",
    check: declared,
};

pub(super) const PROJECT_NAME: Rule = Rule {
    code: "pulumi/project-name",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi takes a project name of up to 100 letters, digits, dots, dashes and \
        underscores.",
    failing: "name: my shop\nruntime: yaml",
    passing: "name: my-shop\nruntime: yaml",
    check: declared,
};

pub(in crate::rules) const RUNTIME: Rule = Rule {
    code: "pulumi/runtime",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "Pulumi hands a project to the language that its runtime names. Under any but \
        yaml, the resources in this file are not what it deploys.",
    failing: "name: shop\nruntime: nodejs\noutputs: {region: west}",
    passing: "name: shop\nruntime: yaml\noutputs: {region: west}",
    check: declared,
};

pub(super) const DUPLICATE_NAME: Rule = Rule {
    code: "pulumi/duplicate-name",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Config, variables and resources share one set of names, and the name pulumi is \
        taken. Where a project file's config has the name, Pulumi skips the other declaration, so \
        that is a warning.",
    failing: "config: {region: west}\nvariables: {region: east}",
    passing: "config: {region: west}\nvariables: {backup: east}",
    check: declared,
};

pub(super) const CYCLE: Rule = Rule {
    code: "pulumi/cycle",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi works out each value after those that it refers to, which it cannot do \
        when references go round in a circle.",
    failing: "variables:\n  a: ${b}\n  b: ${a}",
    passing: "variables:\n  a: ${b}\n  b: west",
    check: declared,
};

pub(super) const ALIAS: Rule = Rule {
    code: "pulumi/yaml-alias",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi does not read YAML aliases, or merges with <<. A variable does the same job.",
    failing: "variables:\n  a: &region west\n  b: *region",
    passing: "variables:\n  a: west\n  b: ${a}",
    check: declared,
};

pub(super) const KEY_TYPE: Rule = Rule {
    code: "pulumi/key-type",
    severity: Severity::Error,
    applies_to: &[],
    explanation: "Pulumi takes only text as a key. One that reads as a number or a boolean needs \
        quotes.",
    failing: "variables:\n  ports: {80: http}",
    passing: "variables:\n  ports: {\"80\": http}",
    check: declared,
};

pub(super) const CASING: Rule = Rule {
    code: "pulumi/casing",
    severity: Severity::Warning,
    applies_to: &[],
    explanation: "Pulumi reads its own keys and builtins in any case, but warns on every run.",
    failing: "Variables: {region: west}",
    passing: "variables: {region: west}",
    check: declared,
};

/// Top-level keys of the program and of the project file, beside the sections.
const OTHER_KEYS: [&str; 18] = [
    "name",
    "runtime",
    "description",
    "pulumi",
    "packages",
    "plugins",
    "main",
    "backend",
    "template",
    "options",
    "author",
    "website",
    "license",
    "stackConfigDir",
    "requiredPulumiVersion",
    "components",
    "namespace",
    "version",
];

pub(in crate::rules) fn check(program: &Program, document: &Document, report: &mut Report) {
    for (key, value) in program.root().as_map().map(|map| map.entries()).unwrap_or_default() {
        section(program, key, value, report);
    }
    let scope = Scope::new(program);
    limits::check(&scope.field(&program.section_path("name")), report);
    runtime(&scope.field(&program.section_path("runtime")), report);
    names(program, report);
    super::project::check(program, report);
    super::config::check_document(&scope, document, report);
    urns(program, report);
    cycles(program, report);
    super::order::check(program, report);
    // The CLI reads YAML as other programs do.
    if program.is_program_file() {
        oddities(document, report);
        merges::check(document, report);
    }
    if let Some(next) = document.next_document() {
        let message = format!(
            "Another YAML document starts on line {}, and Pulumi reads only the first. It is kept \
            as it is, unchecked. Move it to a project of its own, or merge it into this one.",
            next.line
        );
        report.at_path(&SECOND_DOCUMENT, Path::root(), message);
    }
}

fn section(program: &Program, key: &str, value: &Value, report: &mut Report) {
    let path = Path::root().key(key);
    let known = || SECTIONS.iter().map(|(name, _)| *name).chain(OTHER_KEYS);
    let Some(name) = known().find(|name| name.eq_ignore_ascii_case(key)) else {
        let closest = spelling::closest(key, known());
        let message =
            format!("Pulumi ignores {}.{}", words::quoted(key), spelling::suggestion(closest));
        let finding = report.at_path(&UNKNOWN_SECTION, path.clone(), message).on_key();
        if let Some(name) = closest.filter(|name| program.root().get(name).is_none()) {
            finding.choice(format!("Use {name}"), [Edit::rename(&path, name)]);
        }
        return;
    };
    casing(program.root(), &path, name, report);
    let is_section = SECTIONS.iter().any(|(section, _)| *section == name);
    if !program.is_program_file() || name == "components" && *value == Value::empty_map() {
        return;
    }
    if name == "components" || name == "namespace" {
        let message =
            format!("\"{name}\" is for plugins. Pulumi refuses to run a program that has it.");
        // Without a runtime of its own the file may be a plugin's.
        let severity =
            if program.is_project_file() || program.with_role(Role::Resource).next().is_some() {
                Severity::Error
            } else {
                Severity::Info
            };
        report.at_path(&STRUCTURE, path, message).on_key().at_most(severity);
    } else if is_section && value.is_null() {
        let message = format!("Pulumi refuses an empty \"{name}\". Add an entry, or remove it.");
        report
            .at_path(&STRUCTURE, path.clone(), message)
            .on_key()
            .safe("Remove it", [Edit::unset(&path)]);
    } else if is_section && value.as_map().is_none() {
        let message = format!("\"{name}\" must map each name to its entry, as in \"name: ...\".");
        report.at_path(&STRUCTURE, path, message);
    }
}

/// Reports a key of the language that is written in another case than `proper`.
pub(super) fn casing(parent: &Value, path: &Path, proper: &str, report: &mut Report) {
    let Some(key) = path.last().and_then(|last| last.as_key()).filter(|key| *key != proper) else {
        return;
    };
    let message = format!("Write \"{key}\" as \"{proper}\".");
    let finding = report.at_path(&CASING, path.clone(), message).on_key();
    if parent.get(proper).is_none() {
        finding.safe(format!("Use {proper}"), [Edit::rename(path, proper)]);
    }
}

fn runtime(runtime: &Field, report: &mut Report) {
    let name = if runtime.count().is_some() { runtime.key("name") } else { runtime.clone() };
    let is_sound = runtime.written().is_none_or(|written| written.as_map().is_some());
    if runtime.scope().program().is_project_file() && is_sound && name.is_absent() {
        let message = "With no runtime, Pulumi runs no program and deploys nothing.".to_owned();
        report.under(&RUNTIME, runtime, message).choice("Use yaml", [runtime.set("yaml")]);
    } else if let Some(other) = name.text().filter(|name| !["yaml", ""].contains(name)) {
        let message = format!(
            "Runtime must be yaml for this file to be deployed, not {}.",
            words::quoted(other)
        );
        report.under(&RUNTIME, &name, message).choice("Use yaml", [name.set("yaml")]);
    }
}

fn names(program: &Program, report: &mut Report) {
    for declaration in program.declarations().iter().filter(|one| one.role != Role::Output) {
        let name = || words::quoted(&declaration.name);
        let message = match program.named(&declaration.name) {
            _ if &*declaration.name == "pulumi" => {
                format!("Pulumi keeps the name {}. Choose another.", name())
            }
            Some(first) if first.path != declaration.path && hides(program, first, declaration) => {
                let message = format!(
                    "Pulumi skips this without a word, as {} is also the name of {}. Rename one of them.",
                    name(),
                    first.path
                );
                let finding = report.at_path(&DUPLICATE_NAME, declaration.path.clone(), message);
                finding.on_key().at_most(Severity::Warning);
                continue;
            }
            Some(first) if first.path != declaration.path => {
                format!("{} is already the name of {}. Rename one of them.", name(), first.path)
            }
            _ => continue,
        };
        report.at_path(&DUPLICATE_NAME, declaration.path.clone(), message).on_key();
    }
}

/// Pulumi refuses two of one name, unless the CLI has handed one over, or both are config.
fn hides(program: &Program, first: &Declaration, second: &Declaration) -> bool {
    let is_handed_over = first.is_verbatim() && (first.is_inherited || program.is_project_file());
    is_handed_over || first.role == Role::Config && second.role == Role::Config
}

/// Keys differ, so only a resource with a `name` can have the URN of another.
fn urns(program: &Program, report: &mut Report) {
    let resources = || program.with_role(Role::Resource);
    if resources().all(|resource| resource.part("name").is_none()) {
        return;
    }
    let mut seen = IndexMap::default();
    for resource in resources() {
        let Some(types) = qualified_type(&Scope::trusting(program, false), resource) else {
            continue;
        };
        if let Some(first) = seen.insert((types, resource.logical_name()), resource) {
            let named = if resource.part("name").is_some() { resource } else { first };
            let message = format!(
                "{} and {} have the same type and the same name in Pulumi. Rename one of them.",
                words::quoted(&first.name),
                words::quoted(&resource.name)
            );
            report.at_path(&DUPLICATE_NAME, named.part_path("name"), message);
        }
    }
}

/// A URN holds the types of a resource's ancestors, and not their names.
fn qualified_type<'a>(scope: &Scope<'a>, mut resource: &'a Declaration) -> Option<Vec<&'a str>> {
    const MAX_ANCESTORS: usize = 16;
    let mut types = Vec::new();
    while types.len() < MAX_ANCESTORS {
        let described = resource.kind.as_ref().map(|kind| kind.token.as_str());
        types.push(described.or(resource.token.as_deref())?);
        match resource.part("options").and_then(|options| part(options, "parent")) {
            Some(parent) => resource = scope.evaluate(parent).resource?,
            None => return Some(types),
        }
    }
    None
}

fn cycles(program: &Program, report: &mut Report) {
    for cycle in program.cycles() {
        let (Some(first), Some(last)) = (cycle.first(), cycle.last()) else { continue };
        let closing =
            program.mentions_of(first).find(|mention| mention.path.starts_with(&last.path));
        let message = match &cycle[..] {
            [only] => {
                format!("{} refers to itself. Write the value out.", words::quoted(&only.name))
            }
            _ => {
                let names: Vec<_> =
                    cycle.iter().take(8).map(|one| words::quoted(&one.name)).collect();
                format!(
                    "{} refer to each other in a circle. Write one of the values out.",
                    words::join_and(names)
                )
            }
        };
        report.at_path(
            &CYCLE,
            closing.map_or(&last.path, |mention| &mention.path).clone(),
            message,
        );
    }
}

fn oddities(document: &Document, report: &mut Report) {
    for oddity in document.oddities() {
        let path = oddity.path.clone();
        match oddity.kind {
            OddityKind::Alias if merges::holding(&path).is_some() => {}
            OddityKind::Alias => {
                let message = "Pulumi does not read YAML aliases. Write the value out, or put it \
                    in a variable and refer to that.";
                let written_out =
                    document.root().at(&path).map(|value| Edit::set(&path, value.clone()));
                report.at_path(&ALIAS, path, message.to_owned()).safe("Write it out", written_out);
            }
            OddityKind::NonStringKey => {
                let key = path.last().and_then(|last| last.as_key()).unwrap_or_default();
                let message = format!("Pulumi takes only text as a key. Put {key} in quotes.");
                let quote = Edit::rename(&path, key);
                report.at_path(&KEY_TYPE, path, message).on_key().safe("Add quotes", [quote]);
            }
        }
    }
}
