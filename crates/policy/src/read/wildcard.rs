//! An entry with `*` in its type and a path. It binds each matching type that has the field.

use std::{collections::BTreeSet, sync::Arc};

use stackform_model::{
    catalog::{Catalog, Kind, Listed},
    words,
};
use stackform_yaml::{Document, Path};

use super::{Part, Read, Reader, fields, keywords::Common};
use crate::{Bound, Clause, PathPattern, Types, equivalents, options};

pub(crate) struct Wildcard {
    pub types: Types,
    pub place: PathPattern,
    pub clause: Arc<Clause>,
    /// Whether a design can breach it.
    pub binds: bool,
    /// The tokens of the types that were bound as it was read.
    pub expanded: BTreeSet<String>,
    common: Common,
    /// Where it is written. Its keywords are read anew for each type, whose field has its own shape.
    document: Document,
    path: Path,
}

impl Wildcard {
    /// Whether a type has the field, and any use for it.
    pub fn reaches(&self, kind: &Kind, catalog: &Catalog) -> bool {
        self.place.shape(kind.input_shape(), "").is_ok()
            && !equivalents::of_kind(kind, catalog).ignores(&kind.short, &self.place.to_string())
    }

    pub fn bind(&self, kind: &Arc<Kind>, catalog: &Catalog) -> Read<Vec<Bound>> {
        if !self.reaches(kind, catalog) {
            return Ok(Vec::new());
        }
        let root = Part::root(&self.document);
        let value = root.value.at(&self.path).ok_or_else(|| root.refusal("The entry is gone."))?;
        let entry = Part { path: self.path.clone(), value, ..root };
        fields::bind(&entry, &entry, &self.common, kind, self.place.clone(), catalog)
    }
}

impl Reader<'_, '_> {
    /// Binds the types in the platforms' bundles, which are those that have equivalents in other
    /// types. Any other is bound when a design has it. One type at least must have the field.
    pub(super) fn wildcard(
        &mut self,
        entry: &Part,
        path: &Part,
        common: Common,
        types: Types,
        place: PathPattern,
    ) -> Read<Vec<Bound>> {
        let catalog = self.catalog;
        let mut wildcard = Wildcard {
            types: types.clone(),
            place,
            clause: common.clause.clone(),
            binds: false,
            expanded: BTreeSet::new(),
            common,
            document: entry.document.clone(),
            path: entry.path.clone(),
        };
        let (mut bound, mut misfit) = (Vec::new(), None);
        let mut add = |kind: &Arc<Kind>, bound: &mut Vec<Bound>| match wildcard.bind(kind, catalog)
        {
            Ok(own) => bound.extend(own),
            Err(refusal) => _ = misfit.get_or_insert(refusal),
        };
        for kind in types.listed(catalog).filter_map(Listed::kind) {
            if bound.is_empty() || catalog.platform_of(&kind.token).is_some() {
                add(kind, &mut bound);
            }
        }
        if bound.is_empty() && !self.need_packages_of(&types) {
            let mut in_pieces =
                types.listed(catalog).filter(|it| it.has_shape() && it.kind().is_none());
            let mut tried = 0;
            while bound.is_empty()
                && let Some(listed) = in_pieces.next()
            {
                self.needs.tokens.push(listed.token.clone());
                tried += 1;
                let Some(kind) = catalog.resource(&listed.token) else {
                    // A page has yet to fetch it. Asking for as many again keeps the rounds few.
                    self.needs.tokens.extend(in_pieces.take(tried).map(|it| it.token.clone()));
                    break;
                };
                add(&kind, &mut bound);
            }
        }
        let Some(first) = bound.first() else {
            return Err(misfit.unwrap_or_else(|| {
                let advice = options::advice(&wildcard.place);
                let field = words::quoted(&wildcard.place.to_string());
                path.refusal(format!(
                    "None of the types that this entry is for has the field {field}.{advice}"
                ))
            }));
        };
        self.needs.tokens.push(first.kind.short.clone());
        wildcard.binds = bound.iter().any(|entry| entry.rule.binds());
        wildcard.expanded = bound.iter().map(|entry| entry.kind.token.to_string()).collect();
        self.policy.wildcards.push(wildcard);
        Ok(bound)
    }
}
