//! The order in which answers are written.

use crate::{Question, QuestionKind, question::overlap};

/// The positions of the questions, or a question that waits for itself.
pub(crate) fn of(questions: &[Question]) -> Result<Vec<usize>, &Question> {
    let mut waiting: Vec<_> = questions.iter().enumerate().collect();
    let mut order = Vec::new();
    while let Some(&(_, first)) = waiting.first() {
        let others = || waiting.iter().map(|(_, other)| *other);
        let is_free = |one: &Question| !others().any(|other| depends_on(one, other));
        let is_best = |one: &Question| !others().any(|other| is_better_after(one, other));
        let best = others().position(|one| is_free(one) && is_best(one));
        let Some(next) = best.or_else(|| others().position(is_free)) else {
            // After this many steps along its conditions, the walk is inside the circle.
            let step = |one| others().find(|other| depends_on(one, other)).unwrap_or(one);
            return Err(others().fold(first, |one, _| step(one)));
        };
        order.push(waiting.remove(next).0);
    }
    Ok(order)
}

fn depends_on(question: &Question, other: &Question) -> bool {
    question.when.iter().any(|condition| condition.id == other.id)
}

/// A resource is added before its fields are set, and one field's own answer wins over a choice.
fn is_better_after(question: &Question, other: &Question) -> bool {
    match (question.kind(), other.kind()) {
        (_, QuestionKind::Switch) => question.all_paths().iter().any(|path| {
            let owner = path.segments().get(1).and_then(|segment| segment.as_key());
            other.includes.iter().any(|name| Some(name.as_str()) == owner)
        }),
        (QuestionKind::Field, QuestionKind::Choice) => {
            let set = other.all_paths();
            question.paths.iter().any(|own| set.iter().any(|path| overlap(own, path)))
        }
        _ => false,
    }
}
