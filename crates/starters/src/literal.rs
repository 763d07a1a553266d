//! An answer is data, and a design writes data with escapes, so that none of it is a reference.

use stackform_model::{
    catalog::{Class, Shape},
    program::{Expr, text},
    words,
};
use stackform_yaml::Value;

/// Data as a design writes it in a field of this shape.
pub(crate) fn written(data: &Value, shape: Shape) -> Value {
    match data {
        Value::String(plain) => Value::from(&*text::escape(plain)),
        Value::List(items) => Value::list(items.iter().map(|item| written(item, shape.element()))),
        Value::Map(map) => Value::map(map.entries().iter().map(|(key, value)| {
            let shape = shape.property(key).map_or(shape.element(), |(_, shape)| shape);
            (text::escape(key).into_owned(), written(value, shape))
        })),
        Value::Number(_) | Value::Bool(_) if shape.class() == Some(Class::Text) => {
            words::plain(data).into()
        }
        _ => data.clone(),
    }
}

/// The data that a written value stands for, unless it holds a reference or a function.
pub(crate) fn data(written: &Value) -> Option<Value> {
    match Expr::of(written) {
        Expr::Null | Expr::Bool(_) | Expr::Number(_) => Some(written.clone()),
        Expr::Text(plain) => Some(Value::from(&*plain)),
        Expr::List(items) => Some(Value::list(items.iter().map(data).collect::<Option<Vec<_>>>()?)),
        Expr::Map(map) => {
            let mut entries = Vec::new();
            for (key, value) in map.entries() {
                entries.push((words::plain(&data(&Value::from(&**key))?), data(value)?));
            }
            Some(Value::map(entries))
        }
        _ => None,
    }
}

/// Whether two values say the same. Quotes round a number and the order of keys do not count.
pub(crate) fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) => one.value() == other.value(),
        (Value::List(one), Value::List(other)) => {
            one.len() == other.len() && one.iter().zip(other.iter()).all(|(a, b)| is_same(a, b))
        }
        (Value::Map(one), Value::Map(other)) => {
            let is_in_other =
                |key: &str, value| other.get(key).is_some_and(|it| is_same(value, it));
            one.len() == other.len()
                && one.entries().iter().all(|(key, value)| is_in_other(key, value))
        }
        (Value::Null, Value::Null) => true,
        (Value::Null | Value::List(_) | Value::Map(_), _)
        | (_, Value::Null | Value::List(_) | Value::Map(_)) => false,
        _ => words::plain(one) == words::plain(other),
    }
}
