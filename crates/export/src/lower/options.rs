//! The options of resources and lookups. Two ways of choosing a provider, `defaultProvider` and
//! `providers`, become the one that every language has.

use stackform_model::program::{Declaration, Provider, Scope};
use stackform_yaml::Path;

use super::{Located, Lowered, Lowering};
use crate::{lowered::*, sdk::Type};

#[derive(Clone, Copy)]
enum Form {
    Resource,
    Resources,
    Providers,
    Bool,
    Text,
    Texts,
    TextMap,
    Any,
    Timeouts,
    Aliases,
}

const RESOURCE_OPTIONS: [(&str, Form); 20] = [
    ("additionalSecretOutputs", Form::Texts),
    ("aliases", Form::Aliases),
    ("customTimeouts", Form::Timeouts),
    ("deleteBeforeReplace", Form::Bool),
    ("deletedWith", Form::Resource),
    ("dependsOn", Form::Resources),
    ("envVarMappings", Form::TextMap),
    ("hideDiffs", Form::Texts),
    ("ignoreChanges", Form::Texts),
    ("import", Form::Text),
    ("parent", Form::Resource),
    ("pluginDownloadURL", Form::Text),
    ("protect", Form::Bool),
    ("provider", Form::Resource),
    ("providers", Form::Providers),
    ("replaceOnChanges", Form::Texts),
    ("replaceWith", Form::Resources),
    ("replacementTrigger", Form::Any),
    ("retainOnDelete", Form::Bool),
    ("version", Form::Text),
];

const LOOKUP_OPTIONS: [(&str, Form); 5] = [
    ("dependsOn", Form::Resources),
    ("parent", Form::Resource),
    ("pluginDownloadURL", Form::Text),
    ("provider", Form::Resource),
    ("version", Form::Text),
];

impl<'a> Lowering<'a> {
    pub(super) fn resource_options(
        &mut self,
        declaration: &'a Declaration,
    ) -> Lowered<Vec<Setting>> {
        let source = Located::of(declaration);
        let given = source.part("options");
        let mut settings = self.settings(given.as_ref(), &RESOURCE_OPTIONS);
        let default_provider = self.design.default_provider_for(declaration);
        self.add_default_provider(&mut settings, default_provider, &source)?;
        if let Some(providers) = given.and_then(|given| given.part("providers")) {
            self.check_providers(declaration, &providers)?;
        }
        // Every SDK hands a parent's `provider` down by itself.
        let scope = Scope::new(self.design);
        if let listed @ Provider::Listed(_) = scope.inputs(declaration).provider()
            && let Some(provider) = listed.declaration()
        {
            settings.push(provider_setting(self.local_of(provider, &source)?, &source.path));
        }
        Ok(settings)
    }

    fn check_providers(&mut self, resource: &Declaration, providers: &Located<'a>) -> Lowered<()> {
        if resource.kind.as_ref().is_some_and(|kind| kind.is_component) {
            let reason = "A component's providers cannot be exported. Give it one, as `provider`.";
            return providers.refuse(reason);
        }
        for item in self.items_of(providers)? {
            self.resource_local(&item)?;
        }
        Ok(())
    }

    pub(super) fn lookup_options(
        &mut self,
        given: Option<Located<'a>>,
        default_provider: Option<&'a Declaration>,
        lookup: &Located<'a>,
    ) -> Lowered<Vec<Setting>> {
        let mut settings = self.settings(given.as_ref(), &LOOKUP_OPTIONS);
        self.add_default_provider(&mut settings, default_provider, lookup)?;
        Ok(settings)
    }

    fn add_default_provider(
        &mut self,
        settings: &mut Vec<Setting>,
        provider: Option<&'a Declaration>,
        source: &Located<'a>,
    ) -> Lowered<()> {
        let Some(provider) = provider else { return Ok(()) };
        let local = self.local_of(provider, source)?;
        settings.retain(|setting| setting.name != "version");
        settings.push(provider_setting(local, &source.path));
        let options = self.definition(local).map(Definition::options).unwrap_or_default();
        settings.extend(options.iter().find(|setting| setting.name == "version").cloned());
        Ok(())
    }

    fn settings(
        &mut self,
        given: Option<&Located<'a>>,
        known: &[(&'static str, Form)],
    ) -> Vec<Setting> {
        let entries = given
            .map(Located::entries)
            .unwrap_or_default()
            .into_iter()
            .filter(|(_, entry)| !entry.value.is_null());
        let settings = entries.filter_map(|(key, entry)| {
            let setting = match known.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)) {
                Some((_, Form::Providers)) => return None,
                Some((name, form)) => self.setting(&entry, *form).map(|value| (*name, value)),
                None => entry.refuse("Pulumi has no such option here."),
            };
            let (name, value) = self.noting_refusal(setting)?;
            Some(Setting { comments: self.comments.at(&entry.path), path: entry.path, name, value })
        });
        let mut settings: Vec<Setting> = settings.collect();
        if let Some(given) = given.filter(|given| given.value.as_map().is_none()) {
            self.noting_refusal(
                given.refuse::<()>("Options must be written out, each by its name."),
            );
            settings.clear();
        }
        settings
    }

    fn setting(&mut self, source: &Located<'a>, form: Form) -> Lowered<SettingValue> {
        Ok(match form {
            Form::Resource => SettingValue::Resource(self.resource_local(source)?),
            Form::Resources | Form::Providers => {
                let items = self.items_of(source)?;
                SettingValue::Resources(
                    items.iter().map(|item| self.resource_local(item)).collect::<Lowered<_>>()?,
                )
            }
            Form::Bool => SettingValue::Value(self.known(source, &Type::Bool)?),
            Form::Text => SettingValue::Value(self.known(source, &Type::String)?),
            Form::Texts => SettingValue::Value(self.known(source, &Type::list(Type::String))?),
            Form::TextMap => SettingValue::Value(self.known(source, &Type::map(Type::String))?),
            Form::Any => SettingValue::Value(self.value(source, &Type::Any)?),
            Form::Timeouts => {
                let given = ["create", "update", "delete", "read"]
                    .into_iter()
                    .filter_map(|name| Some((name, source.part(name)?)));
                SettingValue::Timeouts(
                    given
                        .map(|(name, time)| Ok((name, self.known(&time, &Type::String)?)))
                        .collect::<Lowered<_>>()?,
                )
            }
            Form::Aliases => {
                let items = self.items_of(source)?;
                SettingValue::Aliases(
                    items.iter().map(|item| self.alias(item)).collect::<Lowered<_>>()?,
                )
            }
        })
    }

    fn alias(&mut self, source: &Located<'a>) -> Lowered<Alias> {
        if let Some(urn) =
            source.part("urn").or_else(|| source.value.as_str().map(|_| source.clone()))
        {
            return Ok(Alias::Urn(self.value(&urn, &Type::String)?));
        }
        let given = ["name", "type", "stack", "project"]
            .into_iter()
            .filter_map(|name| Some((name, source.part(name)?)));
        let parts = given
            .map(|(name, part)| Ok((name, self.value(&part, &Type::String)?)))
            .collect::<Lowered<_>>()?;
        let parent = match source.part("parent") {
            Some(parent) if self.resource_named(&parent).is_ok() => {
                Some(FormerParent::Resource(self.resource_local(&parent)?))
            }
            Some(parent) => Some(FormerParent::Urn(self.value(&parent, &Type::String)?)),
            None => match source.part("noParent") {
                Some(flag) if flag.value.as_bool().is_none() => {
                    return flag.refuse("This must be written out as true or false.");
                }
                flag => flag
                    .filter(|flag| flag.value.as_bool() == Some(true))
                    .map(|_| FormerParent::None),
            },
        };
        Ok(Alias::Parts(parts, parent))
    }

    fn items_of(&mut self, source: &Located<'a>) -> Lowered<Vec<Located<'a>>> {
        let list = self.written_out(source);
        if list.value.as_list().is_some() {
            Ok(list.items())
        } else {
            source.refuse("This must be a list.")
        }
    }

    fn resource_local(&mut self, source: &Located<'a>) -> Lowered<LocalId> {
        let declaration = self.resource_named(source)?;
        self.local_of(declaration, source)
    }

    fn local_of(&self, resource: &Declaration, source: &Located) -> Lowered<LocalId> {
        match self.binding(resource, source)?.kind {
            Kind::Local(local) => Ok(local),
            _ => source.refuse("This must be a resource."),
        }
    }
}

fn provider_setting(provider: LocalId, path: &Path) -> Setting {
    Setting {
        path: path.clone(),
        comments: Vec::new(),
        name: "provider",
        value: SettingValue::Resource(provider),
    }
}
