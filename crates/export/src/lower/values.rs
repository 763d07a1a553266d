//! Literals, collections and text, typed by the place that they stand in.

use stackform_model::program::{Expr as Written, Part};
use stackform_yaml::{IndexSet, Path};

use super::{
    Located, Lowered, Lowering, MAX_DEPTH, differences::Difference, expr, folding, literal_text,
    references::Inlining,
};
use crate::{
    Refusal,
    lowered::*,
    sdk::{Property, Type},
};

impl<'a> Lowering<'a> {
    /// The value as `want`. With [`Type::Any`], as the type that it has by itself.
    pub(super) fn value(&mut self, source: &Located<'a>, want: &Type) -> Lowered<Expr> {
        self.spend(source)?;
        if self.depth >= MAX_DEPTH {
            return source
                .refuse(format!("With its variables, this is more than {MAX_DEPTH} levels deep."));
        }
        self.depth += 1;
        let value = self.unconverted(source, want);
        self.depth -= 1;
        self.convert(value?, want)
    }

    /// A value that may be no output.
    pub(super) fn known(&mut self, source: &Located<'a>, want: &Type) -> Lowered<Expr> {
        let value = self.value(source, want)?;
        if value.timing == Timing::Plain {
            return Ok(value);
        }
        source.refuse("This must be known when the program starts, so it cannot be a secret or come from a resource or a lookup.")
    }

    pub(super) fn spend(&mut self, source: &Located) -> Lowered<()> {
        match self.values_left.checked_sub(1) {
            Some(left) => self.values_left = left,
            None if self.refusals.is_empty() => {
                return source
                    .refuse("With its variables written out, the design is too large to export.");
            }
            None => return self.refusals.last().cloned().map_or(Ok(()), Err),
        }
        Ok(())
    }

    fn unconverted(&mut self, source: &Located<'a>, want: &Type) -> Lowered<Expr> {
        let plain = |kind, ty| Ok(expr(kind, ty, Timing::Plain, &source.path));
        match Written::of(source.value) {
            Written::Null => plain(Kind::Null, Type::Any),
            Written::Bool(value) => plain(Kind::Bool(value), Type::Bool),
            Written::Number(number) if number.value().is_finite() => {
                plain(Kind::Number(number.value()), number_type(number.value()))
            }
            Written::Number(_) => source.refuse("Pulumi cannot send a number that is not finite."),
            Written::List(_) => self.list(source, want),
            Written::Map(_) => self.mapping(source, want),
            Written::Call(call) => self.builtin(source, call, want),
            Written::Invoke(invoke) => self.lookup(source, invoke, None),
            string => self.string(string, source, want),
        }
    }

    fn string(&mut self, written: Written, source: &Located<'a>, want: &Type) -> Lowered<Expr> {
        match written {
            Written::Text(text) => Ok(literal_text(text, &source.path)),
            Written::Reference(reference) => self.reference(reference, source, want),
            Written::Interpolation(parts) => {
                let parts = parts.into_iter().map(|part| match part {
                    Part::Text(text) => Ok(literal_text(text, &source.path)),
                    Part::Reference(reference) => {
                        let value = self.reference(reference, source, &Type::Any)?;
                        self.interpolated(value)
                    }
                });
                Ok(text(parts.collect::<Lowered<_>>()?, &source.path))
            }
            Written::Malformed(cause) => {
                source.refuse(format!("Pulumi cannot read this text: {cause}."))
            }
            _ => source.refuse("This must be text."),
        }
    }

    /// A part of a text.
    fn interpolated(&mut self, value: Expr) -> Lowered<Expr> {
        if let Some(printed) = self.constant_number(&value).and_then(folding::exponent_form) {
            self.warnings.insert(format!("{} puts a number into text, which Pulumi YAML writes as {printed}. The export does the same.", value.path));
            return Ok(literal_text(printed, &value.path));
        }
        let is_untyped = matches!(value.ty, Type::Any | Type::Union(_));
        let is_number = matches!(value.ty, Type::Int | Type::Number);
        if is_untyped || (is_number && self.constant_number(&value).is_none()) {
            self.differences.note(Difference::NumberInText, &value.path);
        }
        if value.ty == Type::Any || value.is_optional {
            self.differences.note(Difference::OtherInText, &value.path);
        }
        match value.ty.clone() {
            Type::Enum(_, base) => self.convert(value, &base),
            Type::Any | Type::Union(_) if !matches!(value.kind, Kind::Null) => Ok(value),
            scalar if scalar.is_scalar() => Ok(value),
            other => Err(Refusal::new(
                &value.path,
                format!(
                    "This puts {} into text, which each language prints differently.",
                    other.describe()
                ),
            )),
        }
    }

    fn list(&mut self, source: &Located<'a>, want: &Type) -> Lowered<Expr> {
        let wanted = narrowed(want, |member| matches!(member, Type::List(_)))
            .filter(|ty| matches!(ty, Type::List(_)));
        let item_type = wanted.and_then(Type::element).unwrap_or(&Type::Any);
        let mut items = Vec::new();
        for item in source.items() {
            let value = self.value(&item, item_type)?;
            items.push(Item { comments: self.comments.at(&item.path), value });
        }
        let values = || items.iter().map(|item| &item.value);
        let ty = wanted.cloned().unwrap_or_else(|| Type::list(shared_type(values())));
        let timing = timing_of(values());
        Ok(expr(Kind::List(items), ty, timing, &source.path))
    }

    fn mapping(&mut self, source: &Located<'a>, want: &Type) -> Lowered<Expr> {
        let keys: Vec<&str> = source.entries().into_iter().map(|(key, _)| key).collect();
        let fits = |member: &Type| match self.schemas.properties_of(member) {
            Some(properties) => {
                keys.iter().all(|key| properties.iter().any(|property| *property.name == **key))
            }
            None => matches!(member, Type::Map(_)),
        };
        let wanted = narrowed(want, fits);
        if let Some((ty, properties)) =
            wanted.and_then(|ty| Some((ty, self.schemas.properties_of(ty)?)))
        {
            let fields = self.fields(source, &properties, true)?;
            let timing = timing_of(fields.iter().map(|field| &field.value));
            return Ok(expr(Kind::Object(fields), ty.clone(), timing, &source.path));
        }
        let wanted = wanted.filter(|ty| matches!(ty, Type::Map(_)));
        let value_type = wanted.and_then(Type::element).unwrap_or(&Type::Any);
        let (mut entries, mut seen) = (Vec::<MapEntry>::new(), IndexSet::default());
        for (key, entry) in source.entries() {
            if *value_type != Type::Any && self.is_null(&entry) {
                continue;
            }
            let key = self.string(Written::of_string(key), &entry, &Type::String)?;
            let (key, value) = (self.convert(key, &Type::String)?, self.value(&entry, value_type)?);
            if key.as_literal_text().is_some_and(|text| !seen.insert(text.to_owned())) {
                return entry
                    .refuse("With its escapes read, this key is the same as an earlier one.");
            }
            entries.push(MapEntry { comments: self.comments.at(&entry.path), key, value });
        }
        let values = || entries.iter().map(|entry| &entry.value);
        let ty = wanted.cloned().unwrap_or_else(|| Type::map(shared_type(values())));
        let timing = timing_of(values());
        let has_late_key = entries.iter().any(|entry| entry.key.is_output());
        let map = expr(Kind::Map(entries), ty, timing, &source.path);
        if has_late_key { self.applied(map) } else { Ok(map) }
    }

    /// The fields of an object, without those that are null.
    pub(super) fn fields(
        &mut self,
        source: &Located<'a>,
        properties: &[Property],
        is_whole: bool,
    ) -> Lowered<Vec<Field>> {
        let mut fields = Vec::new();
        let mut entries = source.entries();
        entries.retain(|(_, entry)| !self.is_null(entry));
        for (key, entry) in &entries {
            let field = self.field(key, entry, properties);
            fields.extend(self.noting_refusal(field));
        }
        let is_missing = |property: &&Property| {
            property.is_required
                && !property.is_constant
                && !entries.iter().any(|(key, _)| **key == *property.name)
        };
        match properties.iter().find(is_missing).filter(|_| is_whole) {
            Some(missing) => Err(Refusal::new(
                &source.path.key(&*missing.name),
                "This is required, and a typed language cannot leave it out.",
            )),
            None => Ok(fields),
        }
    }

    fn field(&mut self, key: &str, entry: &Located<'a>, properties: &[Property]) -> Lowered<Field> {
        let Some(property) = properties.iter().find(|property| *property.name == *key) else {
            return entry.refuse(if key.contains("${") {
                "A typed language cannot work out the name of a field while it runs."
            } else {
                "The provider's schema has no such field, so its SDK has none."
            });
        };
        let value = if property.is_plain && property.ty.is_scalar() {
            self.known(entry, &property.ty)
        } else if property.is_json {
            self.operand(entry, &property.ty, Inlining::WithOutputs)
        } else {
            self.value(entry, &property.ty)
        }?;
        Ok(Field { comments: self.comments.at(&entry.path), property: property.clone(), value })
    }
}

/// Whole numbers are integers as far as every language's usual integer reaches.
pub(super) fn number_type(value: f64) -> Type {
    if value.fract() == 0.0 && value.abs() <= f64::from(i32::MAX) {
        Type::Int
    } else {
        Type::Number
    }
}

/// Parts as one text, with neighbouring literals joined.
pub(super) fn text(parts: Vec<Expr>, path: &Path) -> Expr {
    let mut joined: Vec<Expr> = Vec::new();
    let flattened = parts
        .into_iter()
        .flat_map(|part| if let Kind::Text(inner) = part.kind { inner } else { vec![part] });
    for part in flattened {
        match (folding::literal_as_text(&part), joined.last_mut()) {
            (Some(more), Some(Expr { kind: Kind::String(text), .. })) => text.push_str(&more),
            (Some(more), _) => joined.extend((!more.is_empty()).then(|| literal_text(more, path))),
            (None, _) => joined.push(part),
        }
    }
    match joined.as_slice() {
        [] => literal_text("", path),
        [only] if only.ty == Type::String => only.clone(),
        _ => {
            let timing =
                if joined.iter().any(Expr::is_output) { Timing::Output } else { Timing::Plain };
            expr(Kind::Text(joined), Type::String, timing, path)
        }
    }
}

/// The member of a union that fits; any other type by itself.
fn narrowed(want: &Type, mut fits: impl FnMut(&Type) -> bool) -> Option<&Type> {
    if let Type::Union(members) = want {
        members.iter().find(|member| fits(member))
    } else {
        Some(want)
    }
}

/// The scalar type that all the values have, if there is one.
fn shared_type<'e>(mut values: impl Iterator<Item = &'e Expr>) -> Type {
    let first = values
        .next()
        .filter(|first| first.ty.is_scalar() && !first.is_optional)
        .map(|first| &first.ty);
    first
        .filter(|ty| values.all(|value| value.ty == **ty && !value.is_optional))
        .cloned()
        .unwrap_or(Type::Any)
}

fn timing_of<'e>(mut values: impl Iterator<Item = &'e Expr>) -> Timing {
    if values.all(|value| value.timing == Timing::Plain) { Timing::Plain } else { Timing::Mixed }
}
