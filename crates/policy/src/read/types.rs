//! A type, a pattern of types or a group of them, which must name something.

use stackform_model::{
    catalog::{Catalog, Found, package_of, token_key},
    spelling, words,
};

use super::{Part, Read, Reader};
use crate::Types;

impl Reader<'_, '_> {
    pub(super) fn types(&mut self, part: &Part, takes_functions: bool) -> Read<Types> {
        let (written, catalog) = (part.text()?, self.catalog);
        let types = Types::named(written, catalog);
        match &types {
            Types::One { .. } if catalog.lists(written, false) => {}
            Types::One { .. } if takes_functions && catalog.lists(written, true) => {}
            Types::One { .. } => return part.refuse(unknown_type(written, catalog)),
            Types::Group(_) => {}
            Types::Pattern(pattern) if pattern == "*" => {}
            Types::Pattern(_) => {
                let has_function = || {
                    let mut functions = catalog.tokens(package_of(written), true);
                    takes_functions && functions.any(|it| types.has(&token_key(&it.token)))
                };
                match types.listed(catalog).next() {
                    // It keeps its package among those that a page holds on to.
                    Some(listed) => self.needs.tokens.push(package_of(&listed.token).to_owned()),
                    None if has_function() => {}
                    None => {
                        self.need_packages_of(&types);
                        return part.refuse(format!(
                            "No loaded type matches {}. Write it as a design does, in its short \
                            form, with * for any text.",
                            words::quoted(written)
                        ));
                    }
                }
            }
        }
        Ok(types)
    }

    /// A page fetches only the packages that it is told of. False if all of them are there.
    pub(super) fn need_packages_of(&mut self, types: &Types) -> bool {
        let packages: Vec<_> =
            self.catalog.bundled_packages().filter(|it| types.may_be_in(it)).collect();
        self.needs.tokens.extend(packages.iter().map(|package| (*package).to_owned()));
        !self.catalog.lacking(packages).is_empty()
    }
}

pub(super) fn unknown_type(token: &str, catalog: &Catalog) -> String {
    let (package, quoted) = (package_of(token), words::quoted(token));
    match catalog.find(token, false) {
        Found::Missing { closest } => {
            let closest = spelling::suggestion(closest.as_deref());
            format!("The {package} provider has no type {quoted}.{closest}")
        }
        _ => format!(
            "No loaded schema describes {quoted}. Mend the name, or give its package's schema too."
        ),
    }
}
