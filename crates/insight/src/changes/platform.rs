//! What a platform tells Changes, beyond the marks in its catalog.

use stackform_model::{Fix, program::Field};
use stackform_yaml::{IndexSet, Segment};

use super::{Action, Effect, FieldChange};

/// What a provider makes of a difference in a field. It holds for the field's parts too, except for
/// a part that is marked as replacing or has a ruling of its own. The text is a sentence that says why.
#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    /// The two values mean the same, so their parts are not compared.
    Same(&'static str),
    /// It changes in place, even if it is marked as replacing.
    Updates,
    Replaces(&'static str),
    /// The design does not settle whether it replaces.
    MayReplace(&'static str),
}

/// A resource that is updated or replaced, or may be.
pub struct Transition<'a> {
    /// The inputs as they are deployed.
    pub old: Field<'a>,
    /// The inputs as they will be.
    pub new: Field<'a>,
    pub action: Action,
    /// The path of each input that certainly differs, and of everything above it.
    changed: IndexSet<&'a [Segment]>,
}

impl<'a> Transition<'a> {
    pub(super) fn new(
        old: Field<'a>,
        new: Field<'a>,
        action: Action,
        fields: &'a [FieldChange],
    ) -> Self {
        let mut changed = IndexSet::default();
        for field in fields.iter().filter(|field| field.is_certain && field.effect != Effect::None)
        {
            let steps = field.path.segments();
            changed.extend((0..=steps.len()).filter_map(|end| steps.get(..end)));
        }
        Self { old, new, action, changed }
    }

    /// Whether a field of `new`, or a part of it, certainly differs in a way that the provider sees.
    /// So it is false for an equal spelling, and under `ignoreChanges`.
    pub fn changes(&self, field: &Field) -> bool {
        self.changed.contains(field.path().segments())
    }

    /// Whether the design asks Pulumi to delete the old resource before it creates the new one.
    pub fn deletes_first(&self) -> bool {
        self.new.scope().whole(self.new.owner()).field("options.deleteBeforeReplace").bool()
            == Some(true)
    }
}

/// What a reviewer must know of an update or a replacement, in full sentences.
#[derive(Clone, Debug, PartialEq)]
pub enum Caveat {
    /// It goes through, and this is how.
    Note(String),
    /// It disrupts, loses data, or may be refused.
    Warning(String),
    /// It is certainly refused. The fix edits the new design so that it goes through.
    Stops(String, Option<Fix>),
}

/// A resource whose provider may be another one, or may be set up differently.
pub struct Providers<'a> {
    /// The resource's inputs as they are deployed.
    pub old: Field<'a>,
    /// The resource's inputs as they will be.
    pub new: Field<'a>,
    pub(super) compare: &'a dyn Fn(&Field, &Field) -> Option<bool>,
}

impl Providers<'_> {
    /// Whether a setting differs between the two providers. `None` if that shows only at deploy time.
    pub fn differ_in(&self, setting: &str) -> Option<bool> {
        match (self.old.provider_setting(setting), self.new.provider_setting(setting)) {
            (Some(old), Some(new)) => (self.compare)(&old, &new),
            (old, new) => Some(old.is_some() || new.is_some()),
        }
    }
}

/// What a change of its provider does to a resource, and why.
#[derive(Clone, Debug, PartialEq)]
pub enum ProviderChange {
    Replaces(String),
    MayReplace(String),
    /// Pulumi does nothing, though the provider may now look for the resource somewhere else.
    Strands(String),
}

/// What no two resources can share: creating the second is refused.
#[derive(Default)]
pub struct Address<'a> {
    /// Its kind, its name and what that is unique in.
    pub name: AddressParts<'a>,
    /// Where its provider deploys to.
    pub place: AddressParts<'a>,
    /// The provider takes over the first, and refuses nothing.
    pub takes_over: bool,
    /// A provider that deletes first does so even where the new one has another address.
    pub always_deletes_first: bool,
}

#[derive(Default)]
pub struct AddressParts<'a> {
    pub(super) text: String,
    /// The parts that are known only at deploy time.
    pub(super) late: Vec<Field<'a>>,
}

impl<'a> AddressParts<'a> {
    pub fn push_text(&mut self, text: &str) {
        self.text += text;
        self.text.push('\0');
    }

    /// `default` stands for a field that is not set.
    pub fn push(&mut self, field: Option<Field<'a>>, default: &str) {
        match field.filter(|field| !field.is_absent() && field.text() != Some("")) {
            Some(field) if field.is_unknown() => {
                self.push_text("\u{1}");
                self.late.push(field);
            }
            field => {
                let text = field.and_then(|field| field.coerced_text());
                self.push_text(text.as_deref().unwrap_or(default));
            }
        }
    }
}
