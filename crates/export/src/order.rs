//! What a declaration needs before it, counting the default providers that it does not name.

use stackform_model::program::{Declaration, Program};
use stackform_yaml::IndexSet;

/// The roots and all that they need, each after its needs. A chain may be as long as the document,
/// so this does not recurse.
pub(super) fn with_needs<'a>(
    program: &'a Program,
    roots: impl IntoIterator<Item = &'a Declaration>,
) -> Vec<&'a Declaration> {
    let needs = |declaration: &'a Declaration| {
        let named = declaration
            .mentions
            .iter()
            .filter_map(|mention| program.named(&mention.reference.root));
        program.default_provider_for(declaration).into_iter().chain(named.map(|found| &**found))
    };
    let (mut sorted, mut seen, mut stack) = (Vec::new(), IndexSet::default(), Vec::new());
    for root in roots {
        let mut next = Some(root);
        while next.is_some() || !stack.is_empty() {
            match next {
                Some(declaration) if seen.insert(&declaration.path) => {
                    stack.push((declaration, needs(declaration)))
                }
                Some(_) => {}
                None => sorted.extend(stack.pop().map(|(finished, _)| finished)),
            }
            next = stack.last_mut().and_then(|(_, needs)| needs.next());
        }
    }
    sorted
}
