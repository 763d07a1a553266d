//! What a declaration needs before it, counting the default providers that it does not name.

use std::collections::{HashMap, HashSet};

use stackform_model::{
    catalog::package_of,
    program::{Declaration, Program, Role, part},
};

/// The providers that are marked `defaultProvider`, by package.
pub(super) struct DefaultProviders<'a>(HashMap<&'a str, &'a Declaration>);

impl<'a> DefaultProviders<'a> {
    pub fn of(program: &'a Program) -> Self {
        let marked = program.with_role(Role::Resource).filter(|one| one.is_default_provider());
        Self(
            marked
                .filter_map(|one| {
                    Some((one.token.as_deref()?.strip_prefix("pulumi:providers:")?, &**one))
                })
                .collect(),
        )
    }

    /// The one that a resource, or a variable that is a lookup, gets for naming none.
    pub fn for_declaration(&self, declaration: &Declaration) -> Option<&'a Declaration> {
        let token = declaration.token.as_deref().filter(|token| !token.starts_with("pulumi:"))?;
        let options = declaration
            .invoke()
            .map_or_else(|| declaration.part("options"), |invoke| invoke.options());
        let names_one = options
            .and_then(|options| part(options, "provider"))
            .is_some_and(|provider| !provider.is_null());
        self.0.get(package_of(token)).copied().filter(|_| !names_one)
    }
}

/// The roots and all that they need, each after its needs. A chain may be as long as the document,
/// so this does not recurse.
pub(super) fn with_needs<'a>(
    program: &'a Program,
    roots: impl IntoIterator<Item = &'a Declaration>,
) -> Vec<&'a Declaration> {
    let providers = DefaultProviders::of(program);
    let needs = |declaration: &'a Declaration| {
        let named = declaration
            .mentions
            .iter()
            .filter_map(|mention| program.named(&mention.reference.root));
        providers.for_declaration(declaration).into_iter().chain(named.map(|found| &**found))
    };
    let (mut sorted, mut seen, mut stack) = (Vec::new(), HashSet::new(), Vec::new());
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
