//! The options of resources and lookups.

use super::{Printer, initialized};
use crate::{
    languages::{lines_of, nominal::duration},
    layout::{Doc, Line, code},
    lowered::*,
    names::upper_first,
    sdk::Type,
};

impl Printer<'_> {
    pub(super) fn options(&mut self, class: &str, settings: &[Setting]) -> Option<Doc> {
        let lines = lines_of(settings, |setting| {
            let name = if setting.name == "import" {
                "ImportId".into()
            } else {
                upper_first(setting.name)
            };
            code![name, " =", self.setting(setting)].under(&setting.comments)
        });
        (!lines.is_empty()).then(|| initialized(format!("new {class}"), lines, settings.len() > 2))
    }

    /// What follows the equals sign, with the space or the line break before it.
    fn setting(&mut self, setting: &Setting) -> Doc {
        match &setting.value {
            SettingValue::Resource(resource) => code![" ", self.names.of(*resource)],
            SettingValue::Resources(resources) => {
                initialized("", lines_of(resources, |resource| self.names.of(*resource)), false)
            }
            SettingValue::Value(value) if setting.name == "replacementTrigger" => {
                code![" ", self.given(value, &Type::Any)]
            }
            SettingValue::Value(Expr { kind: Kind::List(items), .. }) => initialized(
                "",
                lines_of(items, |item| self.value(&item.value).under(&item.comments)),
                false,
            ),
            SettingValue::Value(value @ Expr { ty: Type::List(_), .. }) => {
                let items = self.value(value);
                self.phrase(" new List<string>($0)", [items])
            }
            SettingValue::Value(value) => code![" ", self.value(value)],
            SettingValue::Timeouts(timeouts) => {
                let lines = lines_of(timeouts, |(name, time)| self.timeout(name, time));
                initialized(" new CustomTimeouts", lines, false)
            }
            SettingValue::Aliases(aliases) => {
                let lines =
                    lines_of(aliases, |alias| initialized("new Alias", self.alias(alias), false));
                initialized("", lines, aliases.len() > 1)
            }
        }
    }

    fn timeout(&mut self, name: &str, time: &Expr) -> Doc {
        if name == "read" {
            return self.refuse(
                &time.path,
                "Pulumi's .NET SDK has no read timeout. Remove it, or choose another language.",
            );
        }
        let (count, unit) = self.accept(duration(time));
        code![upper_first(name), self.phrase(" = TimeSpan", []), format!(".From{unit}({count})")]
    }

    fn alias(&mut self, alias: &Alias) -> Vec<Line> {
        let (parts, parent) = match alias {
            Alias::Urn(urn) if urn.is_output() => {
                return self.refuse(
                    &urn.path,
                    "Pulumi's .NET SDK needs this URN when the program starts.",
                );
            }
            Alias::Urn(urn) => return vec![code!["Urn = ", self.value(urn)].into()],
            Alias::Parts(parts, parent) => (parts, parent),
        };
        let mut lines =
            lines_of(parts, |(name, value)| code![upper_first(name), " = ", self.value(value)]);
        lines.extend(lines_of(parent, |parent| match parent {
            FormerParent::None => "NoParent = true".into(),
            FormerParent::Resource(resource) => code!["Parent = ", self.names.of(*resource)],
            FormerParent::Urn(urn) => code!["ParentUrn = ", self.value(urn)],
        }));
        lines
    }
}
