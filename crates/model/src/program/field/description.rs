//! Where a field is, and what the catalog says of it.

use std::sync::Arc;

use stackform_yaml::{Path, Segment, Value};

use super::Field;
use crate::{
    casing,
    catalog::{Catalog, Hint, Kind, Property, Shape},
    program::{Declaration, Role, Scope, part},
};

impl<'a> Field<'a> {
    pub fn scope(&self) -> &'a Scope<'a> {
        self.scope
    }

    pub fn catalog(&self) -> &'a Catalog {
        self.scope.program().catalog()
    }

    pub fn owner(&self) -> &'a Declaration {
        self.owner
    }

    pub fn kind(&self) -> Option<&'a Kind> {
        self.owner.kind.as_deref()
    }

    pub fn path(&self) -> &Path {
        self.trail.path()
    }

    /// One step of its path, which spares making the whole.
    pub fn segment(&self, position: usize) -> Option<&Segment> {
        self.trail.get(position)
    }

    /// The last step of its path, or with `up`, an earlier one.
    pub fn last_segment(&self, up: usize) -> Option<&Segment> {
        self.trail.get(self.trail.len().checked_sub(up + 1)?)
    }

    /// Its own path; below a reference, the path of that reference.
    pub fn written_path(&self) -> Path {
        let length = self.reached_at.unwrap_or(self.trail.len());
        self.path().segments().iter().take(length).cloned().collect()
    }

    /// Among a resource's properties or a lookup's arguments, not its options.
    pub fn is_input(&self) -> bool {
        match (self.owner.role, self.segment(2).and_then(Segment::as_key)) {
            (Role::Resource, key) => key.is_some_and(|key| key.eq_ignore_ascii_case("properties")),
            (Role::Lookup, _) => self.path().starts_with(&self.owner.inputs_path()),
            _ => false,
        }
    }

    pub fn shape(&self) -> Shape<'a> {
        self.shape
    }

    pub fn property(&self) -> Option<&'a Property> {
        self.property
    }

    pub fn hint(&self) -> &'a Hint {
        self.hint
    }

    /// Its own hint, then that of its object type.
    pub fn hints(&self) -> impl Iterator<Item = &'a Hint> + use<'a> {
        [Some(self.hint), self.shape.object().map(|object| &object.hint)].into_iter().flatten()
    }

    /// Whether the schema marks it, or the map or list that it is directly in, as secret.
    pub fn is_secret(&self) -> bool {
        self.hint.secret || self.holder.is_some_and(|property| property.secret)
    }

    /// An item of a list, an entry of a map or a whole declaration, but for a map's well-known
    /// entries, which are treated as properties.
    pub fn is_item(&self) -> bool {
        let is_well_known = |holder: &Property| {
            holder.hint.entries.values().any(|hint| std::ptr::eq(hint, self.hint))
        };
        self.property.is_none() && !self.holder.is_some_and(is_well_known)
    }

    /// As the form shows it, and so as messages name it.
    pub fn label(&self) -> Arc<str> {
        if let Some(label) = &self.hint.label {
            return label.clone();
        }
        match (self.property, self.trail.last(), self.holder) {
            (Some(property), ..) => {
                let platforms = self.catalog().platforms();
                let is_acronym =
                    |word: &str| platforms.iter().any(|it| it.acronyms.contains(&word));
                casing::label(&property.name, &is_acronym).into()
            }
            (_, Some(Segment::Index(index)), _) => format!("Item {}", index + 1).into(),
            (_, Some(Segment::Key(key)), Some(_)) => key.clone(),
            _ if *self.path() == self.owner.inputs_path() => {
                self.kind().map_or("Properties", Kind::title).into()
            }
            (_, Some(Segment::Key(key)), None) => key.clone(),
            (_, None, _) => "Project".into(),
        }
    }

    /// A resource option of the resource that this belongs to.
    pub fn option(&self, name: &str) -> Option<&'a Value> {
        part(self.owner.part("options")?, name)
    }
}
