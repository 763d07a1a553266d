//! A secret's `type` and `data`, with the secret parts moved to config.

use stackform_import::{Builder, Node, Traced};
use stackform_model::{casing::camel, catalog::Shape};
use stackform_yaml::Value;

pub(super) fn complete(
    name: &str,
    node: &Node,
    shape: Shape,
    builder: &mut Builder,
    properties: &mut Traced,
) {
    let (kind, data) = (node.key("type"), node.key("data"));
    let own = camel(&kind.text().unwrap_or_else(|| "opaque".to_owned()));
    let Some((_, shape)) =
        shape.property(&own).filter(|_| !["name", "description", "tags"].contains(&&*own))
    else {
        kind.drop_with_warning("The provider has no such type of secret.");
        return data
            .drop_with_warning("It is the value of a type of secret that the provider lacks.");
    };
    let mut hidden = |part: &str, value: &Node, advice: &str| match value.is("") {
        true => value.kept(),
        false => builder.secret(&format!("{name} {part}"), value, advice),
    };
    let traced = match shape {
        Shape::Map(..) => {
            if data.is_blank() {
                data.warn("The source has none of this secret's keys, as \"cpln secret get\" hides them. Add them, or import the output of \"cpln secret reveal\".");
            }
            let entries = data
                .entries()
                .into_iter()
                .map(|(key, value)| (key.clone(), hidden(&key, &value, "")));
            Traced::map(entries).or(Traced::empty_map)
        }
        Shape::Object(..) if own == "opaque" && data.text().is_some() => {
            Traced::map([("payload", hidden("", &data, ""))])
        }
        Shape::Object(_, object) => {
            let advice = if data.key("encoding").is("base64") {
                "Give it in base64, as the source does."
            } else {
                ""
            };
            Traced::map(object.properties.iter().map(|property| {
                let value = data.key(&property.name);
                let part = if own == "opaque" { "" } else { &property.name };
                let traced = match value.value() {
                    None | Some(Value::Null) if !property.required => Traced::default(),
                    Some(Value::List(_)) => value.kept(),
                    None if property.name.as_ref() == "repos" => Traced::default(),
                    _ if property.secret || property.hint.secret || value.is_absent() => {
                        hidden(part, &value, advice)
                    }
                    _ => value.kept_text(),
                };
                (property.name.clone(), traced)
            }))
        }
        _ => hidden("", &data, "Give it as JSON text."),
    };
    properties.set(&own, kind.kept_as(traced));
}
