//! Resources that another one must have beside it.

use std::sync::Arc;

use stackform_model::{
    Diagnostic,
    catalog::token_key,
    links,
    program::{Accessor, Expr, Field, Index},
    words,
};
use stackform_yaml::Segment;

use crate::{
    Clause, PathPattern, Types, equivalents, fields, loopholes,
    rules::{self, COMPANION},
};

pub(crate) struct Companion {
    pub clause: Arc<Clause>,
    /// The resources that need one.
    pub types: Types,
    pub needs: Types,
    /// What a message calls it.
    pub title: String,
    /// The companion's field that refers to the resource, with its label. With none, the platform
    /// knows what ties them.
    pub link: Option<(PathPattern, String)>,
    /// The platform's words for how to tie them.
    pub advice: &'static str,
}

/// By the key of each declaration that it mentions.
static MENTIONING: Index = Index {
    types: Index::EVERY_TYPE,
    keys: |inputs| {
        inputs.owner().mentions.iter().map(|mention| mention.reference.root.clone()).collect()
    },
};

impl Companion {
    /// `inputs` are those of a resource that needs one.
    pub fn judge(&self, inputs: &Field) -> Option<Diagnostic> {
        let ties = match &self.link {
            Some((link, _)) => linked(inputs, link),
            None => equivalents::of(inputs).companions(inputs),
        };
        let is_wanted = |tie: &&equivalents::Tie| {
            let companion = tie.companion.owner();
            companion.token.as_deref().is_some_and(|token| self.needs.has(&token_key(token)))
                && companion.path != inputs.owner().path
                && !fields::is_patch(&tie.companion)
        };
        let mut ignored = None;
        for tie in ties.iter().filter(is_wanted) {
            ignored = Some(tie.by.iter().find(|field| loopholes::is_ignored(field))?);
        }
        let (name, title) = (words::quoted(&inputs.owner().name), &self.title);
        let cause = match (ignored, &self.link) {
            (Some(field), _) => format!(
                "The design has one, but {} ignores changes to {}, which ties them.",
                words::quoted(&field.owner().name),
                words::lowered(&field.label())
            ),
            (None, Some((_, label))) => {
                format!("Add one whose {} is a reference to it.", words::lowered(label))
            }
            (None, None) => self.advice.to_owned(),
        };
        let message = format!("{name} needs its own {title}. {cause}");
        let breach = rules::breach(&COMPANION, inputs.owner().path.clone(), message);
        Some(Diagnostic { on_key: true, ..breach })
    }
}

fn linked<'a>(inputs: &Field<'a>, link: &PathPattern) -> Vec<equivalents::Tie<'a>> {
    let mut ties = Vec::new();
    for companion in inputs.scope().lookup(&MENTIONING, &inputs.owner().name) {
        for field in fields::reached(&companion, link.steps()) {
            if identifies(&field, inputs) {
                ties.push(equivalents::Tie { companion: companion.clone(), by: vec![field] });
            }
        }
    }
    ties
}

/// Whether a field is one reference to what identifies a resource. Any other input that the design
/// writes, such as a description, could hold the name of a different resource.
fn identifies(field: &Field, inputs: &Field) -> bool {
    let Some(Expr::Reference(reference)) = field.written().map(Expr::of) else { return false };
    if *reference.root != *inputs.owner().name {
        return false;
    }
    let step = |accessor: &Accessor| match accessor {
        Accessor::Name(name) => Some(Segment::Key(name.as_str().into())),
        _ => None,
    };
    let Some(steps) = reference.accessors.iter().map(step).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let output = steps.iter().fold(inputs.clone(), |field, step| field.child(step));
    steps.is_empty()
        || output.is_absent()
        || output.path() == links::name_of(inputs).path()
        || steps.len() == 1 && steps.last() == field.path().last()
}
