//! Reads a policy. Whatever it does not understand is refused: a misspelt rule would bind nobody.

use stackform_model::{
    Refusal, Severity,
    catalog::{Catalog, Class, Found, Pattern, Shape, package_of},
    policy::Needs,
    spelling, words,
};
use stackform_yaml::{Document, Path, Value};

use super::{Demand, FieldRule, PathPattern, Requirements, demand::shown, equivalent_paths};
use crate::equivalents::{self, Meaning};

const KEYS: [&str; 4] = ["version", "types", "rules", "fields"];
const FIELD_KEYS: [&str; 14] = [
    "type",
    "path",
    "stacks",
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

const MAX_BYTES: usize = 1 << 20;

/// A place in the policy, and what is written there.
#[derive(Clone)]
struct Part<'d> {
    document: &'d Document,
    path: Path,
    value: &'d Value,
}

type Read<T> = Result<T, Refusal>;

pub(super) fn fill(
    policy: &mut Requirements,
    needs: &mut Needs,
    text: &str,
    catalog: &Catalog,
) -> Read<()> {
    if text.len() > MAX_BYTES {
        let message = "The policy is over the limit of 1 MiB.".to_owned();
        return Err(Refusal { line: 1, column: 1, message });
    }
    // Without a platform's equivalents, a design could reach a limited setting by another name.
    let mut platforms = catalog.platforms().iter();
    if let Some(platform) = platforms.find(|one| equivalents::of_platform(one, catalog).is_none()) {
        let message = format!("The code that reads it for {} is not loaded.", platform.label);
        return Err(Refusal { line: 1, column: 1, message });
    }
    let document = Document::parse(text).map_err(|error| Refusal::of_syntax(&error, catalog))?;
    let root = Part { document: &document, path: Path::root(), value: document.root() };
    match root.key("version") {
        None => return root.refuse("A policy starts with \"version: 1\"."),
        Some(version) if version.value.as_f64() == Some(1.0) => {}
        Some(version) => {
            let version_text = shown(version.value);
            return version.refuse(format!("The version must be 1, not {version_text}."));
        }
    }
    root.has_only(&KEYS, "A policy")?;
    let types = root.key("types").map(|types| types.items()).transpose()?;
    let fields = root.key("fields").map(|fields| fields.items()).transpose()?.unwrap_or_default();
    let tokens = |parts: &[Part]| -> Vec<String> {
        parts.iter().filter_map(|part| Some(part.value.as_str()?.to_owned())).collect()
    };
    policy.types = types.as_deref().map(tokens);
    needs.tokens = policy.types.clone().unwrap_or_default();
    needs
        .tokens
        .extend(tokens(&fields.iter().filter_map(|one| one.key("type")).collect::<Vec<_>>()));

    let codes =
        root.value.get("rules").and_then(Value::as_map).into_iter().flat_map(|map| map.keys());
    needs.unknown_code = codes
        .map(|code| code.to_string())
        .find(|code| stackform_check::rules::find(catalog, code).is_none());

    for token in types.iter().flatten() {
        let is_function = catalog.lists(token.text()?, true);
        if !is_function && !catalog.lists(token.text()?, false) {
            return token.refuse(unknown_type(token.text()?, catalog));
        }
    }
    if let Some(rules) = root.key("rules") {
        policy.severities = severities(&rules, catalog)?;
    }
    for field in &fields {
        policy.entries.extend(entries(field, catalog)?);
    }
    equivalent_paths::add(&mut policy.entries, catalog);
    Ok(())
}

fn unknown_type(token: &str, catalog: &Catalog) -> String {
    let (package, quoted) = (package_of(token), words::quoted(token));
    match catalog.find(token, false) {
        Found::Missing { closest } => {
            let closest = spelling::suggestion(closest.as_deref());
            format!("The {package} provider has no type {quoted}.{closest}")
        }
        _ => format!(
            "No loaded schema describes {quoted}. Mend the name, or give its package's schema too."
        ),
    }
}

fn severities(rules: &Part, catalog: &Catalog) -> Read<Vec<(&'static str, Option<Severity>)>> {
    let Some(codes) = rules.value.as_map() else {
        return rules.refuse("\"rules\" maps each rule's code to error, warning, info or off.");
    };
    let severity = |(code, part): (&str, Part)| {
        let Some(rule) = stackform_check::rules::linked(catalog).find(|rule| rule.code == code)
        else {
            let closest = spelling::closest(
                code,
                stackform_check::rules::linked(catalog).map(|rule| rule.code),
            );
            let (code, closest) = (words::quoted(code), spelling::suggestion(closest));
            return part.refuse_key(format!("No rule has the code {code}.{closest}"));
        };
        let severity = match (part.value.as_str(), part.value.as_bool()) {
            (Some("error"), _) => Some(Severity::Error),
            (Some("warning"), _) => Some(Severity::Warning),
            (Some("info"), _) => Some(Severity::Info),
            // Many YAML readers turn `off` into false on the way here.
            (Some("off"), _) | (_, Some(false)) => None,
            _ => return part.refuse("A severity is error, warning, info or off."),
        };
        if rule.severity == Severity::Error && severity != Some(Severity::Error) {
            return part.refuse(format!("{code} is an error, and a policy cannot lower an error."));
        }
        if severity.is_none()
            && ["secret-literal", "plain-secret"].iter().any(|end| code.ends_with(end))
        {
            return part.refuse(format!(
                "{code} keeps secrets out of drafts and links, so it cannot be off. Use info."
            ));
        }
        Ok((rule.code, severity))
    };
    codes.keys().filter_map(|code| Some((code, rules.key(code)?))).map(severity).collect()
}

/// One, or two where some keywords are meant for the items of a collection.
fn entries(field: &Part, catalog: &Catalog) -> Read<Vec<FieldRule>> {
    field.has_only(&FIELD_KEYS, "An entry of \"fields\"")?;
    let (Some(token), Some(path)) = (field.key("type"), field.key("path")) else {
        return field.refuse("An entry of \"fields\" needs a type and a path.");
    };
    let Some(kind) = catalog.resource(token.text()?) else {
        return token.refuse(unknown_type(token.text()?, catalog));
    };
    let place = PathPattern::parse(path.text()?).or_else(|cause| path.refuse(cause))?;
    let shape = place.shape(kind.input_shape(), &kind.short).or_else(|cause| path.refuse(cause))?;
    let flag = |key| field.key(key).map(|part| part.flag()).transpose();
    let fitting = |key| field.key(key).map(|part| part.fitting(shape)).transpose();
    let meaning = |place: &PathPattern| equivalents::meaning(&kind, place.steps(), catalog);
    let mut whole = FieldRule {
        demand: Demand {
            equals: fitting("equals")?,
            meaning: meaning(&place),
            ..Demand::default()
        },
        required: flag("required")?,
        forbidden: flag("forbidden")? == Some(true),
        default: fitting("default")?,
        hidden: flag("hidden")? == Some(true),
        reason: field.key("reason").map(|part| part.text().map(Into::into)).transpose()?,
        stacks: field
            .key("stacks")
            .map(|part| stacks(&part))
            .transpose()?
            .unwrap_or_default()
            .into(),
        is_inherited: false,
        is_equivalent: false,
        guard: None,
        kind: kind.clone(),
        place,
    };
    if field.value.as_map().is_some_and(|map| {
        map.keys().all(|key| ["type", "path", "stacks", "reason"].contains(&key))
    }) {
        return field.refuse("This entry asks for nothing. Add a keyword, such as equals or max.");
    }
    let choices = ["oneOf", "noneOf"].into_iter().filter_map(|key| field.value.get(key)?.as_list());
    let is_for_items = matches!(shape, Shape::List(..) | Shape::Map(..))
        && choices.flatten().all(|one| Class::of(one) != shape.class());
    let mut items = FieldRule {
        place: whole.place.items(),
        demand: Demand { meaning: meaning(&whole.place.items()), ..Demand::default() },
        required: None,
        forbidden: false,
        default: None,
        hidden: false,
        ..whole.clone()
    };
    match is_for_items {
        true => narrow(&mut items.demand, field, shape.element())?,
        false => narrow(&mut whole.demand, field, shape)?,
    }
    let is_wanted = whole.required == Some(true) || whole.default.is_some();
    if whole.forbidden && (is_wanted || whole.demand.equals.is_some()) {
        return field.refuse("A forbidden field cannot be required, or be given a value.");
    }
    for part in ["equals", "default"].into_iter().filter_map(|key| field.key(key)) {
        let of_item = |item| items.demand.shortfall(item);
        let inside = part.value.as_list().unwrap_or_default().iter().find_map(of_item);
        if let Some(shortfall) = whole.demand.shortfall(part.value).or(inside) {
            return part.refuse(format!("By its own entry, this value {}.", shortfall.wanted));
        }
    }
    Ok([whole].into_iter().chain(Some(items).filter(FieldRule::binds)).collect())
}

fn stacks(list: &Part) -> Read<Vec<String>> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let name = |item: &Part| match item.text()? {
        name if !name.is_empty() && name.chars().all(is_allowed) => Ok(name.to_owned()),
        _ => item.refuse("Give a stack's own name, as in its file's: prod for Pulumi.prod.yaml."),
    };
    match list.items()?.iter().map(name).collect::<Read<Vec<_>>>()? {
        names if names.is_empty() => {
            list.refuse("\"stacks\" needs a name. For every stack, leave it out.")
        }
        names => Ok(names),
    }
}

fn narrow(demand: &mut Demand, field: &Part, shape: Shape) -> Read<()> {
    for (key, values) in [("oneOf", &mut demand.one_of), ("noneOf", &mut demand.none_of)] {
        let Some(list) = field.key(key) else { continue };
        *values = list.items()?.iter().map(|one| one.fitting(shape)).collect::<Read<_>>()?;
        if values.is_empty() {
            return list.refuse(format!("\"{key}\" needs at least one value."));
        }
    }
    let is_measurable = shape.accepts(Class::Number);
    if let Some(part) = ["pattern", "min", "max"].into_iter().find_map(|key| field.key(key))
        && !is_measurable
    {
        let noun = shape.class().map_or("something else", Class::noun);
        return part
            .refuse_key(format!("This keyword is for text or a number, and the field is {noun}."));
    }
    if let Some(part) = field.key("pattern") {
        let pattern = Pattern::from(part.text()?.to_owned());
        if let Err(cause) = pattern.compiled() {
            return part.refuse(format!("The pattern cannot be used: {cause}."));
        }
        demand.pattern = Some(pattern.into());
    }
    let bound = |key| match field.key(key) {
        Some(part) if demand.amount(part.value).is_none() => part.refuse(format!(
            "\"{key}\" must be {}.",
            if matches!(demand.meaning, Meaning::Amount(_)) {
                "an amount, written as in the field"
            } else {
                "a number"
            }
        )),
        part => Ok(part.map(|part| part.value.clone())),
    };
    (demand.min, demand.max) = (bound("min")?, bound("max")?);
    match (&demand.min, &demand.max) {
        (Some(min), Some(max)) if demand.amount(min) > demand.amount(max) => {
            field.refuse("\"min\" is above \"max\", so no value could pass.")
        }
        _ => Ok(()),
    }
}

impl<'d> Part<'d> {
    fn key(&self, key: &str) -> Option<Self> {
        Some(Self { path: self.path.key(key), value: self.value.get(key)?, ..*self })
    }

    fn name(&self) -> String {
        let key = self.path.segments().iter().rev().find_map(|step| step.as_key());
        words::quoted(key.unwrap_or_default())
    }

    fn items(&self) -> Read<Vec<Self>> {
        let Some(items) = self.value.as_list() else {
            return self.refuse(format!("{} must be a list.", self.name()));
        };
        let item = |(index, value)| Self { path: self.path.index(index), value, ..*self };
        Ok(items.iter().enumerate().map(item).collect())
    }

    fn text(&self) -> Read<&'d str> {
        self.value.as_str().map_or_else(|| self.refuse(format!("{} takes text.", self.name())), Ok)
    }

    fn flag(&self) -> Read<bool> {
        let refuse = || self.refuse(format!("{} must be true or false.", self.name()));
        self.value.as_bool().map_or_else(refuse, Ok)
    }

    /// A value that a field of this shape can hold.
    fn fitting(&self, shape: Shape) -> Read<Value> {
        if !Class::of(self.value).is_some_and(|class| shape.accepts(class)) {
            let noun = shape.class().map_or("a value", Class::noun);
            return self.refuse(format!("{} must give {noun}, as the field holds.", self.name()));
        }
        if let (Some(object), Some(_)) = (shape.object(), self.value.as_map()) {
            self.has_only(&object.names().collect::<Vec<_>>(), "The field")?;
        }
        let keys = self.value.as_map().into_iter().flat_map(|map| map.keys());
        for (key, part) in keys.filter_map(|key| Some((key, self.key(key)?))) {
            part.fitting(shape.property(key).map_or(shape.element(), |(_, shape)| shape))?;
        }
        for item in self.value.as_list().and_then(|_| self.items().ok()).unwrap_or_default() {
            item.fitting(shape.element())?;
        }
        Ok(self.value.clone())
    }

    fn has_only(&self, known: &[&str], subject: &str) -> Read<()> {
        let Some(map) = self.value.as_map() else {
            return self.refuse(format!("{subject} must be a set of keys and values."));
        };
        let Some((key, part)) =
            map.keys().find(|key| !known.contains(key)).and_then(|key| Some((key, self.key(key)?)))
        else {
            return Ok(());
        };
        let advice = match spelling::closest(key, known.iter().copied()) {
            None => format!(" It takes {}.", words::join_and(known.iter().copied())),
            closest => spelling::suggestion(closest),
        };
        part.refuse_key(format!("{subject} has no key {}.{advice}", words::quoted(key)))
    }

    fn refuse<T>(&self, message: impl Into<String>) -> Read<T> {
        Err(self.refusal(self.document.locate(&self.path).start, message.into()))
    }

    fn refuse_key<T>(&self, message: String) -> Read<T> {
        let span =
            self.document.key_span(&self.path).unwrap_or_else(|| self.document.locate(&self.path));
        Err(self.refusal(span.start, message))
    }

    fn refusal(&self, offset: usize, message: String) -> Refusal {
        let position = self.document.position(offset);
        Refusal { line: position.line, column: position.column, message }
    }
}
