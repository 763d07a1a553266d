//! Dependency order, and the cycles that prevent one.

use std::{cell::Cell, collections::BTreeSet, sync::Arc};

use super::{Program, Role};

/// Positions in the program's declarations.
#[derive(Debug, Default)]
pub(super) struct Order {
    pub sorted: Vec<usize>,
    pub cycles: Vec<Vec<usize>>,
    /// The name of at least one declaration on every cycle.
    pub knots: BTreeSet<Arc<str>>,
    /// How many references name no declaration.
    pub unknowns: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// On the stack, at this depth.
    Open(usize),
    Done,
}

/// One cycle is enough to act on, and a tangle may hold as many as it has references.
const MAX_CYCLES: usize = 20;

/// Keeps the document's order wherever references allow. A chain may be as long as the document,
/// so this does not recurse.
pub(super) fn of(program: &Program) -> Order {
    let declarations = program.declarations();
    let mut order = Order::default();
    let mut marks = vec![Mark::Unseen; declarations.len()];
    let unknowns = &Cell::new(0);
    let needs = |position: usize| {
        let mentions = declarations.get(position).into_iter().flat_map(|one| &one.mentions);
        mentions.filter_map(move |mention| {
            let found = program.position(&mention.reference.root);
            unknowns.set(unknowns.get() + usize::from(found.is_none()));
            found
        })
    };
    let mut stack = Vec::new();
    for (start, _) in declarations.iter().enumerate().filter(|(_, one)| one.role != Role::Project) {
        let mut next = Some(start);
        loop {
            match next.and_then(|position| Some((position, marks.get_mut(position)?))) {
                Some((position, mark @ Mark::Unseen)) => {
                    *mark = Mark::Open(stack.len());
                    stack.push((position, needs(position)));
                }
                Some((position, Mark::Open(depth))) => {
                    order.knots.extend(declarations.get(position).map(|one| one.name.clone()));
                    if order.cycles.len() < MAX_CYCLES {
                        order
                            .cycles
                            .push(stack.iter().skip(*depth).map(|(open, _)| *open).collect());
                    }
                }
                Some(_) => {}
                None => {
                    let Some((finished, _)) = stack.pop() else { break };
                    order.sorted.push(finished);
                    if let Some(mark) = marks.get_mut(finished) {
                        *mark = Mark::Done;
                    }
                }
            }
            next = stack.last_mut().and_then(|(_, needs)| needs.next());
        }
    }
    order.unknowns = unknowns.get();
    order.cycles.dedup();
    order
}
