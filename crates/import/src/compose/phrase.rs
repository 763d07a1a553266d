//! A field as a text or a command that a container is given.

use super::{
    field::{Field, Shape},
    shell,
    text::Text,
};
use crate::model::{Origin, Phrase};

pub fn value(field: &Field, name: &str) -> Option<Phrase> {
    let Some(text) = field.text() else {
        field.drop_with_warning("Compose needs one value here, not a list or a map.");
        return None;
    };
    let mut origin = Origin::new(&field.at);
    let is_number = field.at.value().is_some_and(|value| value.as_f64().is_some());
    if is_number && field.at.text() != text.known() {
        origin.remark_important(
            "Without quotes Compose reads it as a number, which is spelled another way.",
        );
    }
    Some(Phrase::new(origin, name, vec![text.clone()]))
}

/// A list of arguments, or one text that is cut into them.
pub fn command(field: &Field) -> Option<Phrase> {
    let Shape::Scalar(text) = &field.shape else {
        let words: Option<_> = field.items().iter().map(|word| word.text().cloned()).collect();
        if words.is_none() {
            field.drop_with_warning("Compose needs text for each argument. Put each in quotes.");
        }
        return Some(Phrase::new(Origin::new(&field.at), "", words?));
    };
    match shell::split(text) {
        Ok(split) => {
            let mut phrase = Phrase::new(Origin::new(&field.at), "", split.words);
            remark_on_splitting(&mut phrase, text, split.cut_at);
            Some(phrase)
        }
        Err(cause) => {
            field.drop_with_warning(format!(
                "Compose cannot cut this into arguments, since {cause}."
            ));
            None
        }
    }
}

fn remark_on_splitting(
    Phrase { origin, words, .. }: &mut Phrase,
    whole: &Text,
    cut_at: Option<char>,
) {
    if let Some(operator) = cut_at {
        return origin.remark_important(format!(
            "Compose runs no shell, and drops all from the first {operator} on. So does the \
             design. To run all of it, use sh -c."
        ));
    }
    if words.iter().flat_map(Text::variables).count() < whole.variables().count() {
        origin.remark("A variable that gives several arguments, or none, is written out.");
    }
    if words.iter().filter_map(Text::as_variable).any(|variable| variable.value.is_none()) {
        origin.remark("A variable gives exactly one argument, even if its value has spaces.");
    }
}
