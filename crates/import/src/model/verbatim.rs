//! The variables whose config must keep its text, whatever a stack sets it to.

use stackform_check::secrets::{may_hold_secret, scanner};
use stackform_yaml::IndexSet;

use super::{
    App, Container, Phrase,
    text::{Piece, Text, Variable},
};

/// Those in images' tags and those named as versions, which a stack may well set to 16.10.
pub(super) fn versions(app: &App) -> IndexSet<Variable> {
    let images = app.containers().flat_map(|container| &container.image.words);
    let tags = images.flat_map(tag_variables).cloned();
    let named = harmless(app, |_, variable| {
        let words = scanner::subject_of(&variable.name);
        words.last().is_some_and(|last| scanner::is_among("version ver tag", last))
    });
    tags.chain(named).collect()
}

/// Those that are a whole value or argument.
pub(super) fn whole_values(app: &App) -> IndexSet<Variable> {
    harmless(app, |word, _| word.as_variable().is_some())
}

/// Config that keeps its text is not secret when a stack sets it so. That rules out a variable
/// whose own name, or any name that it stands under, could hold a secret.
fn harmless(app: &App, is_wanted: impl Fn(&Text, &Variable) -> bool) -> IndexSet<Variable> {
    let (mut wanted, mut doubtful) = (IndexSet::default(), IndexSet::default());
    for phrase in phrases(app) {
        let mut is_under_secret = may_hold_secret(&phrase.name);
        for word in &phrase.words {
            for variable in word.variables() {
                let is_address = variable.value.as_ref().is_some_and(|one| one.contains("://"));
                let is_whole = word.as_variable().is_some();
                if is_under_secret && is_whole || is_address || may_hold_secret(&variable.name) {
                    doubtful.insert(&variable.name);
                } else if is_wanted(word, variable) {
                    wanted.insert(variable.clone());
                }
            }
            let flag = word.sketch();
            is_under_secret = flag.starts_with('-') && may_hold_secret(&flag);
        }
    }
    wanted.retain(|variable| !doubtful.contains(&variable.name));
    wanted
}

fn phrases(app: &App) -> impl Iterator<Item = &Phrase> {
    let labels = app.workloads.iter().flat_map(|workload| &workload.labels);
    app.containers().flat_map(Container::phrases).chain(labels)
}

/// The variables that come after the colon of an image's tag.
fn tag_variables(image: &Text) -> impl Iterator<Item = &Variable> {
    let starts_tag = |piece: &Piece| matches!(piece, Piece::Literal(text) if text.contains(':'));
    let tag = image.pieces().iter().skip_while(move |piece| !starts_tag(piece));
    tag.filter_map(
        |piece| if let Piece::Variable(variable) = piece { Some(variable) } else { None },
    )
}
