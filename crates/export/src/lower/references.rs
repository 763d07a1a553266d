//! References, and the variables that are made for them.
//!
//! A variable that is a list or a map has no type of its own: the same text can be a map of labels
//! or an object of some SDK. So it is declared when it is first used, with the type of that place,
//! and once more for each other type. A part of it that is used alone becomes a variable too.

use std::collections::VecDeque;

use stackform_model::program::{self, Accessor, Declaration, Expr as Written, Reference, Role};
use stackform_yaml::Path;

use super::{Located, Lowered, Lowering, differences::Difference, expr};
use crate::{lowered::*, sdk::Type};

/// Which lists and maps are written out where they are used, instead of being referred to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Inlining {
    Never,
    WithOutputs,
    Always,
}

/// Where a reference leads, as far as the document's own text shows.
pub(super) enum Referent<'a> {
    Declaration(&'a Declaration),
    /// In a variable that is made on demand.
    Part(&'a Declaration, Located<'a>),
    Undeclared(String),
}

impl<'a> Lowering<'a> {
    pub(super) fn reference(
        &mut self,
        reference: Reference,
        source: &Located<'a>,
        want: &Type,
    ) -> Lowered<Expr> {
        let (place, mut rest) = self.locate(reference, source)?;
        let start = match place {
            Referent::Declaration(declaration) => {
                let start =
                    Expr { path: source.path.clone(), ..self.binding(declaration, source)? };
                if declaration.role == Role::Resource && !rest.is_empty() {
                    return self.resource_output(declaration, start, rest);
                }
                start
            }
            Referent::Part(owner, part) => {
                self.part_of(owner, &part, if rest.is_empty() { want } else { &Type::Any })?
            }
            Referent::Undeclared(name) if name == "pulumi" => context(rest.pop_front(), source)?,
            Referent::Undeclared(name) if rest.is_empty() => {
                self.undeclared_config(&name, want, &source.path)
            }
            Referent::Undeclared(name) => {
                return source.refuse(format!(
                    "Nothing is named \"{name}\". If it is stack config, declare it with its type."
                ));
            }
        };
        self.steps(Expr { path: source.path.clone(), ..start }, rest)
    }

    pub(super) fn binding(&self, declaration: &Declaration, source: &Located) -> Lowered<Expr> {
        let circular = || {
            source.refuse(format!("This needs \"{}\", which in turn needs this.", declaration.name))
        };
        self.bindings.get(&declaration.path).cloned().unwrap_or_else(circular)
    }

    pub(super) fn locate(
        &mut self,
        reference: Reference,
        source: &Located,
    ) -> Lowered<(Referent<'a>, VecDeque<Accessor>)> {
        let (mut root, mut rest) = (reference.root, VecDeque::from(reference.accessors));
        'declarations: loop {
            self.spend(source)?;
            let Some(declaration) = self.design.named(&root) else {
                return Ok((Referent::Undeclared(root), rest));
            };
            if declaration.role != Role::Variable || self.bindings.contains_key(&declaration.path) {
                return Ok((Referent::Declaration(declaration), rest));
            }
            let mut part = Located::of(declaration);
            loop {
                let inner = match (Written::of(part.value), rest.front()) {
                    (Written::Reference(next), _) => {
                        (root, rest) =
                            (next.root, next.accessors.into_iter().chain(rest).collect());
                        continue 'declarations;
                    }
                    (Written::List(items), Some(Accessor::Index(index))) => {
                        items.get(*index).map(|value| (value, part.path.index(*index)))
                    }
                    (Written::Map(map), Some(Accessor::Name(key) | Accessor::Key(key))) => {
                        map.get(key).map(|value| (value, part.path.key(key.as_str())))
                    }
                    _ => None,
                };
                let Some((value, path)) = inner else {
                    return Ok((Referent::Part(declaration, part), rest));
                };
                self.differences.note_taken(part.value, Some(value), &source.path);
                part = Located { value, path };
                rest.pop_front();
            }
        }
    }

    /// The text that a value stands for: itself, or the part of a variable that it refers to.
    pub(super) fn written_out(&mut self, source: &Located<'a>) -> Located<'a> {
        let Written::Reference(reference) = Written::of(source.value) else {
            return source.clone();
        };
        match self.locate(reference, source) {
            Ok((Referent::Part(_, part), rest)) if rest.is_empty() => part,
            _ => source.clone(),
        }
    }

    pub(super) fn is_null(&mut self, source: &Located<'a>) -> bool {
        self.written_out(source).value.is_null()
    }

    /// Whether a variable with this value waits for its uses: its type depends on them, or it is
    /// only another name for a resource.
    pub(super) fn is_made_on_demand(&mut self, source: &Located<'a>) -> bool {
        let written = self.written_out(source);
        takes_type_of_place(written.value) || self.resource_named(source).is_ok()
    }

    fn part_of(
        &mut self,
        owner: &'a Declaration,
        part: &Located<'a>,
        want: &Type,
    ) -> Lowered<Expr> {
        let is_collection = takes_type_of_place(part.value);
        let want = if is_collection { want } else { &Type::Any };
        if part.value.is_null() || (is_collection && self.inlining == Inlining::Always) {
            return self.value(part, want);
        }
        let is_referable =
            |inlining, value: &Expr| inlining == Inlining::Never || value.timing != Timing::Mixed;
        if let Some(made) =
            self.made_for(&part.path, want).filter(|made| is_referable(self.inlining, made))
        {
            return Ok(made);
        }
        let value = self.value(part, want)?;
        if !is_referable(self.inlining, &value) {
            return Ok(value);
        }
        let made =
            self.made.get(&part.path).into_iter().flatten().find(|(_, made)| made.ty == value.ty);
        let made = made.map(|(_, made)| made.clone()).unwrap_or_else(|| {
            let keys = part.path.segments().iter().skip(1).filter_map(|segment| segment.as_key());
            let noun = if part.path.last().is_some_and(|last| last.as_index().is_some()) {
                "item"
            } else {
                ""
            };
            self.define_variable(
                owner,
                &keys.chain([noun]).collect::<Vec<_>>().join(" "),
                part.path.clone(),
                value,
            )
        });
        self.made.entry(part.path.clone()).or_default().push((want.clone(), made.clone()));
        Ok(made)
    }

    pub(super) fn made_for(&self, path: &Path, want: &Type) -> Option<Expr> {
        self.made.get(path)?.iter().find(|(ty, _)| ty == want).map(|(_, made)| made.clone())
    }

    /// Declares the lists and maps that nothing refers to, since their author may want them still.
    pub(super) fn keep_unused_variables(&mut self, declarations: &[&'a Declaration]) {
        let mentions =
            self.design.declarations().iter().flat_map(|declaration| &declaration.mentions);
        let named: stackform_yaml::IndexSet<&str> =
            mentions.map(|mention| mention.reference.root.as_str()).collect();
        for declaration in declarations
            .iter()
            .filter(|one| one.role == Role::Variable && !named.contains(&*one.name))
        {
            if takes_type_of_place(&declaration.value) {
                let made = self.part_of(declaration, &Located::of(declaration), &Type::Any);
                self.noting_refusal(made);
            }
        }
    }

    /// Goes on into a value by names and positions.
    pub(super) fn steps(
        &mut self,
        start: Expr,
        accessors: impl IntoIterator<Item = Accessor>,
    ) -> Lowered<Expr> {
        let source = Located { value: &stackform_yaml::Value::Null, path: start.path.clone() };
        accessors.into_iter().try_fold(start, |value, accessor| {
            let (to, ty) = match (&value.ty, self.schemas.properties_of(&value.ty), accessor) {
                _ if value.timing == Timing::Mixed || matches!(value.kind, Kind::Null) => {
                    return source.refuse("The variable has no such part.");
                }
                (Type::List(item), _, Accessor::Index(index)) => {
                    (Selector::Index(index), (**item).clone())
                }
                (Type::Map(item), _, Accessor::Name(key) | Accessor::Key(key)) => {
                    (Selector::Key(key), (**item).clone())
                }
                (Type::Any | Type::Union(_), _, Accessor::Index(index)) => {
                    (Selector::Index(index), Type::Any)
                }
                (Type::Any | Type::Union(_), _, Accessor::Name(key) | Accessor::Key(key)) => {
                    (Selector::Key(key), Type::Any)
                }
                (_, Some(properties), Accessor::Name(key) | Accessor::Key(key)) => match properties
                    .iter()
                    .find(|property| *property.name == key)
                {
                    Some(property) => (Selector::Property(property.clone()), property.ty.clone()),
                    None => {
                        return source
                            .refuse(format!("The provider's schema has no \"{key}\" there."));
                    }
                },
                (ty, ..) => {
                    return source.refuse(format!(
                        "This reference goes into {}, which has no such part.",
                        ty.describe()
                    ));
                }
            };
            if matches!(to, Selector::Key(_)) {
                self.differences.note(Difference::MissingKey, &source.path);
            }
            // Only a plain function can look into an output whose type says nothing.
            let is_opaque = matches!(value.ty, Type::Any | Type::Union(_))
                || (matches!(value.kind, Kind::Apply(..)) && value.ty.is_data());
            let step = Step { to, ty };
            Ok(if value.is_output() && is_opaque {
                self.inside(value, |plain| access(plain, step))
            } else {
                access(value, step)
            })
        })
    }
}

pub(super) fn access(base: Expr, step: Step) -> Expr {
    let step = Step { ty: step.ty.as_read(), ..step };
    let timing = if base.ty == Type::Resource { Timing::Output } else { base.timing };
    let (ty, is_optional, path) =
        (step.ty.clone(), base.is_optional || step.is_optional(), base.path.clone());
    let kind = match base.kind {
        Kind::Access(start, mut steps) => {
            steps.push(step);
            Kind::Access(start, steps)
        }
        _ => Kind::Access(base.into(), vec![step]),
    };
    Expr { kind, ty, timing, is_optional, path }
}

fn takes_type_of_place(value: &stackform_yaml::Value) -> bool {
    match Written::of(value) {
        Written::Null | Written::List(_) | Written::Map(_) => true,
        Written::Call(call) => {
            call.builtin == program::Builtin::Secret && takes_type_of_place(call.argument)
        }
        _ => false,
    }
}

/// `${pulumi.stack}` and its kin.
fn context(accessor: Option<Accessor>, source: &Located) -> Lowered<Expr> {
    let builtin = match accessor.as_ref().and_then(Accessor::as_key) {
        Some("project") => Builtin::Project,
        Some("stack") => Builtin::Stack,
        Some("organization") => Builtin::Organization,
        Some("cwd") => Builtin::WorkingDirectory,
        Some("rootDirectory") => Builtin::RootDirectory,
        _ => {
            return source
                .refuse("Name one of pulumi.project, stack, organization, cwd and rootDirectory.");
        }
    };
    Ok(expr(Kind::Call(builtin, Vec::new()), Type::String, Timing::Plain, &source.path))
}
