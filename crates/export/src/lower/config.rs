//! Config: declared, or only referred to and left to the stack.

use stackform_model::program::{Declaration, part};
use stackform_yaml::{Path, Value};

use super::{Located, Lowered, Lowering, Rank, builtins, comments, expr};
use crate::{lowered::*, project_files::config_key, sdk::Type};

impl<'a> Lowering<'a> {
    pub(super) fn config(&mut self, declaration: &'a Declaration) -> Lowered<Expr> {
        let source = Located::of(declaration);
        let Some(declared) = declaration.config() else {
            return source.refuse("This is not config.");
        };
        let written = declaration.part("name").and_then(Value::as_str).unwrap_or(&declaration.name);
        let (namespace, key) = config_key(self.design, written);
        let ty = match declared.declared_type {
            Some(name) => match type_named(name, declaration.part("items")) {
                Some(ty) => ty,
                None => return source.refuse(format!("Pulumi has no config type \"{name}\".")),
            },
            None => Type::Any,
        };
        let is_secret = self.secret_config.contains(&*declaration.name);
        let default =
            declared.default.map(|value| Located { value, path: declaration.value_path() });
        let (ty, default) = match default {
            // Pulumi.yaml keeps another package's setting, so the program needs no default for it.
            Some(default) if namespace.is_some() => (type_of(default.value), None),
            Some(default) => {
                let value = match quoted_default(&default, &ty) {
                    Some(value) => value,
                    None => self.known(&default, &ty)?,
                };
                let ty = if value.ty.is_data() && value.ty != Type::Any {
                    value.ty.clone()
                } else {
                    return default.refuse("Config cannot have this as its default.");
                };
                (ty, Some(if is_secret { builtins::secret(value) } else { value }))
            }
            None => (if ty == Type::Any { Type::String } else { ty }, None),
        };
        let mut comments = self.comments.remaining(declaration);
        comments.extend(declared.description.into_iter().flat_map(comments::lines));
        let config = Config {
            namespace: namespace.map(Into::into),
            key: key.into(),
            ty,
            is_secret,
            default,
        };
        let hint = if namespace.is_some() {
            &declaration.name
        } else {
            config_key(self.design, &declaration.name).1
        };
        Ok(self.define_config(self.rank_of(declaration), hint, source.path, comments, config))
    }

    /// Pulumi YAML guesses the type of such a value from its text, so here its place decides.
    pub(super) fn undeclared_config(&mut self, name: &str, want: &Type, path: &Path) -> Expr {
        let ty = match want {
            Type::Enum(_, base) => (**base).clone(),
            Type::Object(_) => Type::map(Type::Any),
            ty if ty.is_data() && *ty != Type::Any => ty.clone(),
            _ => Type::String,
        };
        let (namespace, key) = config_key(self.design, name);
        let place = Path::root().key("config").key(name);
        if let Some(made) = self.made_for(&place, &ty) {
            return made;
        }
        let config = Config {
            namespace: namespace.map(Into::into),
            key: key.into(),
            ty: ty.clone(),
            is_secret: self.secret_config.contains(name),
            default: None,
        };
        let made = self.define_config(
            Rank::Config,
            if namespace.is_some() { name } else { key },
            path.clone(),
            Vec::new(),
            config,
        );
        self.made.entry(place).or_default().push((ty, made.clone()));
        made
    }

    fn define_config(
        &mut self,
        rank: Rank,
        hint: &str,
        path: Path,
        comments: Vec<String>,
        config: Config,
    ) -> Expr {
        let local = self.new_local(hint, "value");
        let timing = if config.is_secret { Timing::Output } else { Timing::Plain };
        let reference = expr(Kind::Local(local), config.ty.clone(), timing, &path);
        self.define(rank, local, path, comments, Definition::Config(config));
        reference
    }
}

/// The CLI reads a default of `"3"` or `"true"` as the type that is declared.
fn quoted_default(default: &Located, ty: &Type) -> Option<Expr> {
    let text = default.value.as_str()?;
    let kind = match ty {
        Type::Bool => Kind::Bool(text.parse().ok()?),
        Type::Int => Kind::Number(text.parse::<i32>().ok()?.into()),
        _ => return None,
    };
    Some(expr(kind, ty.clone(), Timing::Plain, &default.path))
}

/// In the spellings of both the CLI (`array` with `items`) and the engine (`List<String>`).
fn type_named(name: &str, items: Option<&Value>) -> Option<Type> {
    let name = name.to_lowercase();
    let single = |name: &str| match name {
        "string" => Some(Type::String),
        "int" | "integer" => Some(Type::Int),
        "number" => Some(Type::Number),
        "bool" | "boolean" => Some(Type::Bool),
        "object" => Some(Type::map(Type::Any)),
        _ => None,
    };
    if name == "array" {
        let item = items.and_then(|items| part(items, "type")?.as_str()).and_then(single);
        return Some(Type::list(item.unwrap_or(Type::Any)));
    }
    match name.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>')) {
        Some(item) => single(item.trim()).map(Type::list),
        None => single(&name),
    }
}

fn type_of(value: &Value) -> Type {
    match value {
        Value::Bool(_) => Type::Bool,
        Value::Number(number) => super::values::number_type(number.value()),
        Value::List(_) => Type::list(Type::Any),
        Value::Map(_) => Type::map(Type::Any),
        Value::Null | Value::String(_) => Type::String,
    }
}
