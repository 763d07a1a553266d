//! References inside text: those that were typed as plain text, and those put in at the caret.

use stackform_model::{
    Design,
    program::{
        Field, Reference, Role,
        text::{self, Part},
    },
};
use stackform_yaml::{Edit, Path};

use super::{Link, Pick};

/// The offer to make a reference of each plain `${name}` that names something in the design.
/// Any other, such as a script's `${HOME}`, stays text.
pub(super) fn link(field: &Field, written: &str) -> Option<Link> {
    if !written.contains("$${") {
        return None;
    }
    let mut parts = Vec::new();
    let mut references = Vec::new();
    for part in text::parts(written).ok()? {
        let Part::Text(plain) = part else {
            parts.push(part);
            continue;
        };
        let mut pieces = plain.split("${");
        let mut pending = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match leading_reference(piece).filter(|(reference, _)| is_known(field, reference)) {
                Some((reference, rest)) => {
                    references.push(reference.to_string());
                    parts.push(Part::Text(std::mem::replace(&mut pending, rest.to_owned())));
                    parts.push(Part::Reference(reference));
                }
                None => pending.extend(["${", piece]),
            }
        }
        parts.push(Part::Text(pending));
    }
    let count = references.len();
    Some(Link { first: references.into_iter().next()?, count, written: text::join(&parts) })
}

/// Reads what follows a `${`. Returns the text after the `}` too.
fn leading_reference(piece: &str) -> Option<(Reference, &str)> {
    let (inside, rest) = piece.split_once('}')?;
    match text::parts(&format!("${{{inside}}}")).ok()?.pop()? {
        Part::Reference(reference) => Some((reference, rest)),
        Part::Text(_) => None,
    }
}

fn is_known(field: &Field, reference: &Reference) -> bool {
    match field.scope().program().named(&reference.root) {
        Some(target) => target.role != Role::Output && target.path != field.owner().path,
        None => reference.root == "pulumi" && !reference.accessors.is_empty(),
    }
}

/// The text of a box on each side of its selection.
#[derive(Clone, Debug, PartialEq)]
pub struct Caret {
    pub before: String,
    pub after: String,
    /// Whether `${` is plain text in this box.
    pub is_literal: bool,
}

/// Like `references`, but each goes in at the caret and leaves the text around it.
pub fn references_at(design: &Design, path: &Path, query: &str, caret: &Caret) -> Vec<Pick> {
    let parts = |side: &str| match caret.is_literal {
        true => Some(vec![Part::Text(side.to_owned())]),
        false => text::parts(side).ok(),
    };
    // The user may have begun the reference before asking for the list.
    let before = caret.before.strip_suffix("${").unwrap_or(&caret.before);
    let (Some(before), Some(after)) = (parts(before), parts(&caret.after)) else {
        return Vec::new();
    };
    let insert = |pick: Pick| {
        let inserted = text::parts(&pick.title).ok().filter(|_| pick.is_reference)?;
        let whole = text::join(&[&before[..], &inserted, &after].concat());
        Some(Pick { edits: vec![Edit::set(path, whole)], ..pick })
    };
    super::references(design, path, query).into_iter().filter_map(insert).collect()
}
