//! Starters with questions.

mod answers;
mod checking;
mod format;
mod properties;

use stackform_core::{
    Design, Project,
    starters::{Answer, DesignSource, Fault, Starter, StarterFile},
};

use crate::harness::open;

const SHOP: &str = include_str!("version-1.yaml");

fn opened(text: &str, policy: Option<&str>) -> Result<Starter, Vec<Fault>> {
    let file = StarterFile::read(text)?;
    let DesignSource::Text(design) = file.design.clone() else { panic!("it names a file") };
    Starter::open(file, &design, &open(Design::BLANK).with_policy(policy))
}

fn shop() -> Starter {
    opened(SHOP, None).unwrap()
}

#[track_caller]
fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old} is not in\n{text}");
    text.replacen(old, new, 1)
}

#[track_caller]
fn by_hand(project: &Project, old: &str, new: &str) -> Project {
    let design = project.design();
    project.with_design(&design.with_text(&replaced(design.text(), old, new)).unwrap())
}

#[track_caller]
fn answered(starter: &Starter, project: &Project, answers: &[(&str, &str)]) -> Project {
    starter.answer(project, None, answers).unwrap()
}

fn answer_in(starter: &Starter, project: &Project, stack: Option<&str>, id: &str) -> Answer {
    starter.answers(project, stack).into_iter().find(|one| one.question.id == id).unwrap().answer
}

fn given(text: &str) -> Answer {
    Answer::Given(text.to_owned())
}

/// The lines that only the old design has, with `-`, then those that only the new one has.
fn changed_lines(old: &Project, new: &Project) -> Vec<String> {
    let only_in = |sign: char, one: &Project, other: &Project| {
        let mut theirs: Vec<_> = other.design().text().lines().collect();
        let mut own = Vec::new();
        for line in one.design().text().lines().filter(|line| !line.is_empty()) {
            match theirs.iter().position(|other| *other == line) {
                Some(position) => _ = theirs.remove(position),
                None => own.push(format!("{sign}{}", line.trim())),
            }
        }
        own
    };
    [only_in('-', old, new), only_in('+', new, old)].concat()
}
