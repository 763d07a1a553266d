//! A resource's ancestors, and the provider that it is sent to.

use stackform_yaml::Value;

use super::Field;
use crate::{catalog::package_of, program::Reference, words};

const MAX_ANCESTORS: usize = 32;

impl<'a> Field<'a> {
    /// The option that names the provider of this field's resource: its own, or else the nearest
    /// for its package that an ancestor hands down. None for the default provider.
    pub fn provider(&self) -> Option<Field<'a>> {
        let owner = self.owner();
        owner.part("options")?;
        let wanted = format!("pulumi:providers:{}", package_of(owner.token.as_deref()?));
        let declared = |field: &Field<'a>| Some(field.targets().first()?.0.owner());
        let own = self.scope().whole(owner).field("options.provider");
        let named = Some(own).filter(Field::is_set).or_else(|| {
            let mut offered =
                self.ancestry().flat_map(|one| one.key("options").each("{provider,providers[]}"));
            offered.find(|one| declared(one).is_some_and(|one| one.has_type(&wanted)))
        })?;
        (!declared(&named).is_some_and(|one| one.is_default_provider())).then_some(named)
    }

    /// This field's resource as a whole, its parent and so on.
    pub fn ancestry(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let parent = |child: &Field<'a>| {
            let (inputs, _) = child.field("options.parent").targets().into_iter().next()?;
            Some(child.scope().whole(inputs.owner()))
        };
        std::iter::successors(Some(self.scope().whole(self.owner())), parent).take(MAX_ANCESTORS)
    }

    /// The options that send a new resource to this one's provider.
    pub fn same_provider(&self) -> Option<Value> {
        Some(Value::map([("provider", self.provider()?.expression()?.clone())]))
    }

    /// Equal for resources that have the same provider, and empty for the default one.
    pub fn provider_name(&self) -> String {
        let name = |option: Field| match option.targets().first() {
            Some((provider, _)) => Some(Reference::to(&provider.owner().name).to_string()),
            None => option.expression().map(words::plain),
        };
        self.provider().and_then(name).unwrap_or_default()
    }
}
