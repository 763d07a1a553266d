//! `companions`

use std::sync::Arc;

use stackform_model::{casing, catalog::token_key, names::unqualified, words};

use super::{Part, Read, Reader};
use crate::{Companion, PathPattern, Types, equivalents, path_pattern::is_wildcard};

const KEYS: [&str; 7] = ["id", "type", "needs", "link", "stacks", "severity", "reason"];

impl Reader<'_, '_> {
    pub(super) fn companion(&mut self, entry: &Part) -> Read<()> {
        entry.has_only(&KEYS, "An entry of \"companions\"")?;
        let (Some(token), Some(needed)) = (entry.key("type"), entry.key("needs")) else {
            return entry.refuse(
                "An entry of \"companions\" needs a type, and the type that it \"needs\".",
            );
        };
        let (types, needs) = (self.types(&token, false)?, self.types(&needed, false)?);
        let (title, link, advice) = match (entry.key("link"), &needs) {
            (Some(link), Types::One { token, .. }) => {
                let kind = self.described(token, &needed)?;
                let place = PathPattern::parse(link.text()?).or_else(|cause| link.refuse(cause))?;
                place.shape(kind.input_shape(), &kind.short).or_else(|cause| link.refuse(cause))?;
                let keys = place.steps().iter().filter(|step| !is_wildcard(step));
                let key = keys.filter_map(|step| step.as_key()).next_back().unwrap_or_default();
                let label = casing::label(key, &|_| false);
                (unqualified(&kind.short).to_owned(), Some((place, label)), "")
            }
            (Some(_), _) => {
                return needed
                    .refuse("With \"link\", \"needs\" is one type. Write its whole name.");
            }
            (None, _) => {
                let (made, advice) = self.known_tie(entry, &types, &needs)?;
                (unqualified(made).to_owned(), None, advice)
            }
        };
        let clause = self.clause(entry)?;
        self.policy.companions.push(Arc::new(Companion {
            clause,
            types,
            needs,
            title,
            link,
            advice,
        }));
        Ok(())
    }

    /// The companion's type and how to tie it, where a platform knows that.
    fn known_tie(
        &self,
        entry: &Part,
        types: &Types,
        needs: &Types,
    ) -> Read<(&'static str, &'static str)> {
        let catalog = self.catalog;
        let tie = |token: &str| {
            let mut known = equivalents::of_type(token, catalog).companion_types(token).into_iter();
            known.find(|(made, _)| needs.has(&token_key(made)))
        };
        let tokens: Vec<_> = types.listed(catalog).map(|listed| listed.token.as_str()).collect();
        // A pattern may well match types that a design never has.
        let untied = tokens.iter().find(|token| tie(token).is_none());
        let is_whole = untied.is_none() || matches!(types, Types::Pattern(_));
        if let Some(known) = tokens.iter().find_map(|token| tie(token)).filter(|_| is_whole) {
            return Ok(known);
        }
        entry.refuse(format!(
            "Stackform does not know what ties {} to {}. Give \"link\": the companion's field that \
            refers to the resource.",
            words::join_or(needs.in_words()),
            untied.map_or("these types", |token| token)
        ))
    }
}
