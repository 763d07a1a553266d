//! The value that an answer's text means, by the control of its field.

use stackform_check::secrets;
use stackform_form::{self as form, Input, InputKind, Typed};
use stackform_model::{
    Project,
    catalog::{Class, Shape},
    program::{Field, Scope},
};
use stackform_yaml::Value;

use crate::{Starter, answering::Cause, literal, place::Place};

impl Starter {
    /// As a design writes it, and null for none. `is_closed` refuses what a list of options lacks.
    pub(crate) fn typed(
        &self,
        project: &Project,
        place: &Place,
        text: &str,
        is_closed: bool,
    ) -> Result<Value, Cause> {
        let scope = Scope::new(project.design().program());
        let field = scope.field(&place.path);
        let input = match field.shape() {
            Shape::Any => self.input_by_example(&field, place),
            _ => form::empty_input(&field, project.design().document()),
        };
        match input.kind {
            _ if text.trim().is_empty() => Ok(Value::Null),
            InputKind::Switch { .. } => truth(text).map(Value::from),
            InputKind::Select | InputKind::Tiles => chosen(&field, &input, text.trim(), is_closed),
            InputKind::Yaml => collection(&field, &input, text),
            _ => read(&Input { is_verbatim: false, ..input }, text),
        }
    }

    /// With no schema, as for a variable, a field takes the kind of value that it has.
    fn input_by_example(&self, field: &Field, place: &Place) -> Input {
        let original = self.project.design().program().root().at(&place.path);
        let example = original
            .into_iter()
            .chain([&place.value])
            .filter_map(literal::data)
            .find_map(|one| Class::of(&one));
        let declared = field.owner().config().and_then(|config| config.class());
        Input { kind: kind_of(declared.or(example)), ..Input::default() }
    }
}

fn kind_of(class: Option<Class>) -> InputKind {
    match class {
        Some(Class::Number) => InputKind::Number,
        Some(Class::Bool) => InputKind::Switch { default: None },
        Some(Class::List | Class::Map) => InputKind::Yaml,
        _ => InputKind::Text,
    }
}

pub(crate) fn truth(text: &str) -> Result<bool, Cause> {
    text.trim()
        .to_ascii_lowercase()
        .parse()
        .map_err(|_| Cause::unknown_choice(text, &["true", "false"]))
}

fn read(input: &Input, text: &str) -> Result<Value, Cause> {
    match form::typed(input, text, "") {
        Typed::Value(value) => Ok(value),
        Typed::Nothing => Ok(Value::Null),
        Typed::Unfinished(cause) => Err(Cause::unreadable(secrets::masked(&cause))),
    }
}

fn chosen(field: &Field, input: &Input, text: &str, is_closed: bool) -> Result<Value, Cause> {
    if let Some(choice) = input.choices.iter().find(|choice| choice.text == text) {
        return Ok(choice.value.clone());
    }
    let value = match kind_of(field.shape().class()) {
        InputKind::Switch { .. } => truth(text)?.into(),
        kind => read(&Input { kind, ..Input::default() }, text)?,
    };
    // A policy may be why the list lacks it. The breach then gives the policy's reason.
    let policy = field.policy();
    if !is_closed || !policy.admits(&value) || !policy.choices(field).is_empty() {
        return Ok(value);
    }
    let options: Vec<_> = input.choices.iter().map(|choice| choice.text.as_str()).collect();
    Err(Cause::unknown_choice(text, &options))
}

/// A list may be given without its brackets.
fn collection(field: &Field, input: &Input, text: &str) -> Result<Value, Cause> {
    let lacks_brackets = matches!(field.shape(), Shape::List(..))
        && !text.trim_start().starts_with(['[', '{'])
        && !text.trim_start().starts_with("- ");
    if lacks_brackets {
        let item = Input { kind: kind_of(field.shape().element().class()), ..Input::default() };
        let items = text.split(',').map(str::trim).filter(|text| !text.is_empty());
        return items.map(|text| read(&item, text)).collect::<Result<Vec<_>, _>>().map(Value::list);
    }
    let written = literal::written(&read(input, text)?, field.shape());
    match literal::data(&written) {
        Some(_) => Ok(written),
        None => Err(Cause::unreadable("An answer is data, so it cannot call a function.")),
    }
}
