//! Reading a field's value.

use stackform_yaml::Value;

use super::Field;
use crate::{
    catalog::Condition,
    json,
    program::{Expr, Scope, resolve::Resolved},
};

/// Each reader gives `None` for one that is absent, of another type, or known only at
/// deploy time; the `effective_` ones give the provider's default for one that is absent.
impl<'a> Field<'a> {
    /// Certainly not there. Null counts as not there.
    pub fn is_absent(&self) -> bool {
        matches!(self.value, Resolved::Absent)
    }

    /// Certainly there, though its value may be unknown. Below an unknown value a field is neither
    /// set nor absent.
    pub fn is_set(&self) -> bool {
        !self.is_absent() && self.expression.is_some()
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.value, Resolved::Unknown)
    }

    /// A scalar, or a collection whose contents are still as written.
    pub fn value(&self) -> Option<&Value> {
        if let Resolved::Known(value) = &self.value { Some(value) } else { None }
    }

    /// The value with every reference inside it worked out, if the document settles them all.
    pub fn settled(&self) -> Option<Value> {
        let parts = || self.children().into_iter().filter(|part| !part.is_absent());
        Some(match self.value()? {
            Value::List(_) => {
                Value::list(parts().map(|item| item.settled()).collect::<Option<Vec<_>>>()?)
            }
            Value::Map(_) => {
                let entries = parts().map(|entry| Some((entry.key_text()?, entry.settled()?)));
                Value::map(entries.collect::<Option<Vec<_>>>()?)
            }
            scalar => scalar.clone(),
        })
    }

    /// Whether stacks may get different values here: some of it is config, or is known only at
    /// deploy time.
    pub fn varies_by_stack(&self) -> bool {
        let strict = Scope::trusting(self.scope.program(), false);
        let varies = !self.is_absent() && strict.field(self.path()).settled().is_none();
        self.scope.absorb(&strict);
        varies
    }

    pub fn text(&self) -> Option<&str> {
        self.value()?.as_str()
    }

    /// Text, or the number or boolean that a provider would turn into text.
    pub fn coerced_text(&self) -> Option<String> {
        coerced(self.value()?)
    }

    pub fn number(&self) -> Option<f64> {
        self.value()?.as_f64()
    }

    pub fn int(&self) -> Option<i64> {
        json::whole(self.number()?)
    }

    pub fn bool(&self) -> Option<bool> {
        self.value()?.as_bool()
    }

    /// How many items or entries it has: 0 when absent.
    pub fn count(&self) -> Option<usize> {
        match self.value() {
            Some(Value::List(items)) => Some(items.len()),
            Some(Value::Map(map)) => Some(map.len()),
            _ => self.is_absent().then_some(0),
        }
    }

    /// The default from the overlay or the schema, whether or not it applies.
    pub fn default(&self) -> Option<&'a Value> {
        let of_schema = || self.property?.default.as_ref();
        let default = self.hint.default.as_ref().map(|json| &json.0).or_else(of_schema);
        let default = default.filter(|_| !self.kind().is_some_and(|kind| kind.overlay.partial));
        // Even a patch is sent with its constants.
        default.or_else(|| self.property?.constant.as_ref())
    }

    pub fn effective(&self) -> Option<&Value> {
        self.value().or_else(|| self.default().filter(|_| self.is_absent() && self.has_parent))
    }

    pub fn effective_text(&self) -> Option<String> {
        coerced(self.effective()?)
    }

    pub fn effective_int(&self) -> Option<i64> {
        json::whole(self.effective()?.as_f64()?)
    }

    pub fn effective_bool(&self) -> Option<bool> {
        self.effective()?.as_bool()
    }

    /// The key of a map's entry or of a property, unless that is a reference.
    pub fn key_text(&self) -> Option<String> {
        let key = self.trail.last()?.as_key()?;
        match Expr::of_string(key) {
            _ if self.owner.is_verbatim() => Some(key.to_owned()),
            Expr::Text(text) => Some(text.into_owned()),
            _ => None,
        }
    }

    /// Whether all the conditions hold, read from this object. `None` if one cannot be told yet.
    pub fn meets(&self, conditions: &[Condition]) -> Option<bool> {
        let mut verdict = Some(true);
        for condition in conditions {
            let subject = self.field_if_declared(&condition.path);
            let value = subject.value().or_else(|| subject.default());
            let is_among = |values: &[json::Json]| values.iter().any(|one| Some(&one.0) == value);
            let holds = match condition.set {
                Some(_) if !subject.is_set() && !subject.is_absent() => None,
                Some(wanted) => Some(subject.is_set() == wanted),
                None if subject.is_unknown() => None,
                None if condition.is.is_empty() => Some(!is_among(&condition.not)),
                None => Some(is_among(&condition.is)),
            };
            match holds {
                Some(false) => return Some(false),
                Some(true) => {}
                None => verdict = None,
            }
        }
        verdict
    }
}

/// A scalar as a provider reads it where text belongs.
pub fn coerced(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.to_string()),
        Value::Number(number) => Some(number.value().to_string()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => None,
    }
}
