//! `<<: *anchor`, which other YAML readers take for a merge, and Pulumi refuses.

use stackform_model::{Diagnostic, merge_keys::merged, ranking::ordered_set};
use stackform_yaml::{Document, Edit, OddityKind, Path, Value};

use super::document::ALIAS;
use crate::rules::Report;

const KEY: &str = "<<";

/// Finding out whether a merge can be written out takes a look at every alias.
const MAX_FIXES: usize = 100;

/// The `<<` entry that an alias is the value of, or one of the values.
pub(super) fn holding(alias: &Path) -> Option<Path> {
    let is_merge = |path: &Path| path.last().and_then(|last| last.as_key()) == Some(KEY);
    let list = alias.parent().filter(|_| alias.last().is_some_and(|last| last.as_key().is_none()));
    [Some(alias.clone()), list].into_iter().flatten().find(is_merge)
}

fn aliases(document: &Document) -> impl Iterator<Item = &Path> {
    let all = document.oddities().iter();
    all.filter(|oddity| oddity.kind == OddityKind::Alias).map(|oddity| &oddity.path)
}

fn merges(document: &Document) -> Vec<Path> {
    let mut merges: Vec<_> = aliases(document).filter_map(holding).collect();
    merges.dedup();
    merges
}

pub(super) fn check(document: &Document, report: &mut Report) {
    for (count, merge) in merges(document).into_iter().enumerate() {
        let message = "Pulumi does not read YAML merges (<<). Write the merged entries out here.";
        let edits = (count < MAX_FIXES).then(|| written_out(document, &merge)).flatten();
        let finding = report.at_path(&ALIAS, merge, message.to_owned()).on_key();
        if let Some(edits) = edits {
            finding.safe("Write them out", edits);
        }
    }
}

/// `None` while an alias repeats the map: that one has to be written out first.
fn written_out(document: &Document, merge: &Path) -> Option<Vec<Edit>> {
    let (root, parent) = (document.root(), merge.parent()?);
    let above: Vec<_> = std::iter::successors(Some(parent.clone()), Path::parent)
        .map(|path| root.at(&path))
        .collect();
    if aliases(document).any(|alias| above.contains(&root.at(alias))) {
        return None;
    }
    let (own, all) = (root.at(&parent)?.as_map()?, merged(root.at(&parent)?));
    let inherited = all.as_map().filter(|all| all.get(KEY).is_none())?.entries().iter();
    let inherited = inherited.filter(|(key, _)| own.get(key).is_none());
    let insert = |(position, (key, value)): (usize, &(_, Value))| {
        let key = Some(std::sync::Arc::clone(key));
        Edit::Insert { path: parent.clone(), position, key, value: value.clone() }
    };
    let positions = own.keys().position(|key| key == KEY)? + 1..;
    Some(positions.zip(inherited).map(insert).chain([Edit::unset(merge)]).collect())
}

/// Drops what only follows from a merge: that `<<` is no property, and that what it would have
/// brought is missing. A breach of policy stands, whatever its cause.
pub(in crate::rules) fn drop_consequences(document: &Document, found: &mut Vec<Diagnostic>) {
    let parents = ordered_set(merges(document).iter().filter_map(Path::parent));
    if parents.is_empty() {
        return;
    }
    found.retain(|diagnostic| {
        let path = &diagnostic.path;
        let follows = |parent: Path| {
            parents.contains(&parent)
                && (*path == parent
                    || path.starts_with(&parent.key(KEY))
                    || document.root().at(path).is_none())
        };
        diagnostic.code == ALIAS.code
            || diagnostic.code.starts_with("policy/")
            || !std::iter::successors(Some(path.clone()), Path::parent).any(follows)
    });
}
