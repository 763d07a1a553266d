//! `fields`

use std::sync::Arc;

use stackform_model::catalog::{Catalog, Kind};

use super::{
    Part, Read, Reader,
    keywords::{self, Common},
    types::unknown_type,
};
use crate::{
    Bound, FieldRule, PathPattern, Types,
    demand::shown,
    equivalents::{self, Meaning},
    options,
};

const KEYS: [&str; 17] = [
    "id",
    "type",
    "path",
    "option",
    "stacks",
    "severity",
    "equals",
    "oneOf",
    "noneOf",
    "pattern",
    "min",
    "max",
    "required",
    "forbidden",
    "default",
    "hidden",
    "reason",
];
/// Those of them that ask for nothing.
const FRAME_KEYS: [&str; 7] = ["id", "type", "path", "option", "stacks", "severity", "reason"];
const VALUE_KEYS: [&str; 7] = ["equals", "oneOf", "noneOf", "pattern", "min", "max", "default"];

/// An entry counts once for each type that it binds.
const MAX_ENTRIES: usize = 50_000;

impl Reader<'_, '_> {
    pub(super) fn field(&mut self, entry: &Part) -> Read<()> {
        entry.has_only(&KEYS, "An entry of \"fields\"")?;
        let (token, path, is_option) = match ["type", "path", "option"].map(|key| entry.key(key)) {
            [Some(token), Some(path), None] => (token, path, false),
            [Some(token), None, Some(option)] => (token, option, true),
            [_, Some(_), Some(option)] => {
                return option.refuse_key("An entry takes a path or an option, not both.".into());
            }
            _ => {
                return entry
                    .refuse("An entry of \"fields\" needs a type, and a path or an option.");
            }
        };
        let types = self.types(&token, false)?;
        let place = PathPattern::parse(path.text()?).or_else(|cause| path.refuse(cause))?;
        if entry.value.as_map().is_some_and(|map| map.keys().all(|key| FRAME_KEYS.contains(&key))) {
            return entry
                .refuse("This entry asks for nothing. Add a keyword, such as equals or max.");
        }
        let is_broad = !matches!(types, Types::One { .. });
        let pattern = keywords::pattern(entry)?;
        let common = Common { clause: self.clause(entry)?, pattern, is_option, is_broad };
        let bound = match &types {
            _ if is_option => return self.option(entry, &path, &common, types, place),
            Types::Pattern(_) => self.wildcard(entry, &path, common, types, place)?,
            Types::One { token: name, .. } => {
                let kind = self.described(name, &token)?;
                bind(entry, &path, &common, &kind, place, self.catalog)?
            }
            Types::Group(members) => {
                self.needs.tokens.extend(members.iter().map(|member| member.token.to_owned()));
                let mut bound = Vec::new();
                // Held against the type that is nothing more, a wrong path is told as it is written.
                for member in members.iter().filter(|member| member.prefix.is_empty()) {
                    let kind = self.described(member.token, &token)?;
                    if let Err(cause) = place.shape(kind.input_shape(), &kind.short) {
                        let (group, name) = (token.text()?, kind.name());
                        let advice = options::advice(&place);
                        return path.refuse(format!(
                            "{cause} For {group}, write the path as it is in a {name}.{advice}"
                        ));
                    }
                }
                for member in members {
                    let kind = self.described(member.token, &token)?;
                    let place = place.under(&member.prefix).or_else(|cause| path.refuse(cause))?;
                    bound.extend(bind(entry, &path, &common, &kind, place, self.catalog)?);
                }
                bound
            }
        };
        for own in &bound {
            let inherited = self.policy.entries.iter().filter(|other| {
                other.rule.clause.file != own.rule.clause.file && other.kind.token == own.kind.token
            });
            if !self.file.ancestors.is_empty() {
                self.refuse_clash(entry, &own.rule, &mut inherited.map(|other| &other.rule))?;
            }
        }
        self.policy.entries.extend(bound);
        if self.policy.entries.len() > MAX_ENTRIES {
            return entry.refuse(
                "The policy is over the limit of 50,000 entries, where one with * counts for each type.",
            );
        }
        Ok(())
    }

    pub(super) fn described(&self, token: &str, part: &Part) -> Read<Arc<Kind>> {
        self.catalog.resource(token).ok_or_else(|| part.refusal(unknown_type(token, self.catalog)))
    }

    fn option(
        &mut self,
        entry: &Part,
        path: &Part,
        common: &Common,
        types: Types,
        place: PathPattern,
    ) -> Read<()> {
        let shape =
            place.shape(options::shape(), "\"options\"").or_else(|cause| path.refuse(cause))?;
        let name = place.steps().first().and_then(|step| step.as_key()).unwrap_or_default();
        if let Some(keyword) = VALUE_KEYS.iter().find_map(|key| entry.key(key))
            && options::OF_RESOURCES.contains(&name)
        {
            return keyword.refuse_key(format!(
                "{name} refers to a design's resources, so it takes only required, forbidden and hidden."
            ));
        }
        for rule in keywords::rules(entry, common, (place, shape), &|_| Meaning::Plain)? {
            let mut inherited = (self.policy.options.iter())
                .filter(|(theirs, _)| matches!(&types, Types::One { key, .. } if theirs.has(key)))
                .map(|(_, other)| &**other);
            self.refuse_clash(entry, &rule, &mut inherited)?;
            self.policy.options.push((types.clone(), Arc::new(rule)));
        }
        Ok(())
    }

    /// Refuses a fixed value that a file which this one extends rules out, as no design could pass.
    /// A wider limit is no fault: both hold.
    fn refuse_clash(
        &self,
        entry: &Part,
        own: &FieldRule,
        others: &mut dyn Iterator<Item = &FieldRule>,
    ) -> Read<()> {
        let Some((part, value)) = entry.key("equals").zip(own.demand.equals.as_ref()) else {
            return Ok(());
        };
        for other in others.filter(|other| other.has_place_of(own) && other.rules_out(value)) {
            // A project with a waiver could keep both.
            let mut ancestors = self.ancestors().filter(|_| other.clause.waivers.is_empty());
            let Some(file) = ancestors.find(|file| file.clause.file == other.clause.file) else {
                continue;
            };
            let wanted =
                other.demand.shortfall(value).map_or("is forbidden".into(), |it| it.wanted);
            return part.refuse(format!(
                "Under {}, this field {wanted}, so it cannot be {}. A file can only tighten the \
                files that it extends.",
                file.name,
                shown(value)
            ));
        }
        Ok(())
    }
}

/// An entry as it binds the inputs of one type.
pub(super) fn bind(
    entry: &Part,
    path: &Part,
    common: &Common,
    kind: &Arc<Kind>,
    place: PathPattern,
    catalog: &Catalog,
) -> Read<Vec<Bound>> {
    let shape = place
        .shape(kind.input_shape(), &kind.short)
        .or_else(|cause| path.refuse(cause + &options::advice(&place)))?;
    let meaning = |place: &PathPattern| equivalents::meaning(kind, place.steps(), catalog);
    let rules = keywords::rules(entry, common, (place, shape), &meaning)?;
    Ok(rules.into_iter().map(|rule| Bound { kind: kind.clone(), rule }).collect())
}
