//! A place in a policy's file, which can say where it is wrong.

use stackform_model::{
    Refusal,
    catalog::{Class, Shape},
    spelling, words,
};
use stackform_yaml::{Document, Path, Value};

#[derive(Clone)]
pub(crate) struct Part<'d> {
    pub document: &'d Document,
    pub path: Path,
    pub value: &'d Value,
}

pub(crate) type Read<T> = Result<T, Refusal>;

impl<'d> Part<'d> {
    pub fn root(document: &'d Document) -> Self {
        Self { document, path: Path::root(), value: document.root() }
    }

    pub fn key(&self, key: &str) -> Option<Self> {
        Some(Self { path: self.path.key(key), value: self.value.get(key)?, ..*self })
    }

    fn name(&self) -> String {
        let key = self.path.segments().iter().rev().find_map(|step| step.as_key());
        words::quoted(key.unwrap_or_default())
    }

    pub fn items(&self) -> Read<Vec<Self>> {
        let Some(items) = self.value.as_list() else {
            return self.refuse(format!("{} must be a list.", self.name()));
        };
        let item = |(index, value)| Self { path: self.path.index(index), value, ..*self };
        Ok(items.iter().enumerate().map(item).collect())
    }

    pub fn text(&self) -> Read<&'d str> {
        self.value.as_str().map_or_else(|| self.refuse(format!("{} takes text.", self.name())), Ok)
    }

    /// The items of the list under a key, which may be left out.
    pub fn items_of(&self, key: &str) -> Read<Vec<Self>> {
        self.key(key).map_or(Ok(Vec::new()), |list| list.items())
    }

    /// Text that says something.
    pub fn words(&self) -> Read<&'d str> {
        match self.text()?.trim() {
            "" => self.refuse(format!("{} cannot be empty.", self.name())),
            text => Ok(text),
        }
    }

    pub fn flag(&self) -> Read<bool> {
        let refuse = || self.refuse(format!("{} must be true or false.", self.name()));
        self.value.as_bool().map_or_else(refuse, Ok)
    }

    /// A value that a field of this shape can hold.
    pub fn fitting(&self, shape: Shape) -> Read<Value> {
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

    pub fn has_only(&self, known: &[&str], subject: &str) -> Read<()> {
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

    pub fn refuse<T>(&self, message: impl Into<String>) -> Read<T> {
        Err(self.refusal(message))
    }

    pub fn refusal(&self, message: impl Into<String>) -> Refusal {
        self.refusal_at(self.document.locate(&self.path).start, message.into())
    }

    pub fn refuse_key<T>(&self, message: String) -> Read<T> {
        let span =
            self.document.key_span(&self.path).unwrap_or_else(|| self.document.locate(&self.path));
        Err(self.refusal_at(span.start, message))
    }

    fn refusal_at(&self, offset: usize, message: String) -> Refusal {
        let position = self.document.position(offset);
        Refusal { line: position.line, column: position.column, message }
    }
}
