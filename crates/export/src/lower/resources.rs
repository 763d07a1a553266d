//! Resources, lookups and other stacks.

use std::collections::VecDeque;

use stackform_model::{
    catalog,
    program::{Accessor, Declaration, Expr as Written, Invoke, Role},
};
use stackform_yaml::{Path, Value};

use super::{
    Located, Lowered, Lowering, Rank, expr, literal_text,
    references::{Referent, access},
};
use crate::{
    lowered::*,
    sdk::{Property, Type},
};

const STACK_REFERENCE: &str = "pulumi:pulumi:StackReference";

const RESOURCE_KEYS: [&str; 8] =
    ["type", "name", "properties", "options", "get", "defaultProvider", "condition", "metadata"];

impl<'a> Lowering<'a> {
    pub(super) fn resource(&mut self, declaration: &'a Declaration) -> Lowered<Expr> {
        let source = Located::of(declaration);
        let is_known =
            |key: &str| RESOURCE_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key));
        if let Some((_, unknown)) = source.entries().into_iter().find(|(key, _)| !is_known(key)) {
            return unknown.refuse("Pulumi has no such key on a resource.");
        }
        let Some(token) = declaration.token.as_deref() else {
            return source.refuse("This resource has no type.");
        };
        let name = Some(declaration.logical_name())
            .filter(|name| !name.is_empty())
            .unwrap_or(&declaration.name);
        let name = match Written::of_string(name) {
            Written::Text(text) if declaration.part("name").is_some() => text.into_owned(),
            _ => name.to_owned(),
        };
        let local;
        let definition = if token == STACK_REFERENCE {
            local = self.new_local(&declaration.name, "stack");
            let properties =
                source.part("properties").map(|properties| self.written_out(&properties));
            let stack = match properties.and_then(|properties| properties.part("name")) {
                Some(stack) => self.known(&stack, &Type::String)?,
                None => literal_text(&*declaration.name, &source.path),
            };
            Definition::StackReference { name, stack, options: self.resource_options(declaration)? }
        } else {
            let kind = self.schemas.kind(token, false, &declaration.part_path("type"))?;
            let class = self.schemas.member_of(&kind);
            local = self.new_local(&declaration.name, &class.name);
            let (existing, fields) = match source.part("get") {
                Some(get) => self.read(&get, &kind, class.package.reads_take_state())?,
                None => {
                    let properties = self.schemas.inputs(&kind);
                    let mut fields = self.inputs(
                        source.part("properties"),
                        declaration.inputs_path(),
                        &properties,
                        true,
                    )?;
                    // Every SDK sets these itself.
                    fields.retain(|field| !field.property.is_constant);
                    (None, fields)
                }
            };
            let options = self.resource_options(declaration)?;
            Definition::Resource(Resource {
                class,
                is_component: kind.is_component,
                name,
                existing,
                fields,
                options,
            })
        };
        let comments = self.comments.remaining(declaration);
        self.define(self.rank_of(declaration), local, source.path.clone(), comments, definition);
        Ok(expr(Kind::Local(local), Type::Resource, Timing::Plain, &source.path))
    }

    fn read(
        &mut self,
        get: &Located<'a>,
        kind: &catalog::Kind,
        takes_state: bool,
    ) -> Lowered<(Option<Expr>, Vec<Field>)> {
        let Some(id) = get.part("id") else {
            return get.refuse("Reading a resource needs its id.");
        };
        if kind.is_provider() {
            return get.refuse("No SDK can read an existing provider.");
        }
        let id = self.value(&id, &Type::String)?;
        let (inputs, outputs) = (self.schemas.inputs(kind), self.schemas.outputs(kind));
        let optional = |property: &Property| Property { is_required: false, ..property.clone() };
        let properties: Vec<_> = inputs.iter().chain(outputs.iter()).map(optional).collect();
        let state = self.inputs(get.part("state"), get.path.key("state"), &properties, false)?;
        match get.part("state") {
            Some(given) if !takes_state && !state.is_empty() => given
                .refuse("This provider's SDKs read a resource by its id alone. Remove the state."),
            _ => Ok((Some(id), state)),
        }
    }

    fn inputs(
        &mut self,
        given: Option<Located<'a>>,
        path: Path,
        properties: &[Property],
        is_whole: bool,
    ) -> Lowered<Vec<Field>> {
        let source =
            given.map_or(Located { value: &Value::Null, path }, |given| self.written_out(&given));
        match Written::of(source.value) {
            Written::Null | Written::Map(_) => self.fields(&source, properties, is_whole),
            _ => source.refuse(
                "A typed language needs each field by name. Write them out here or in a variable.",
            ),
        }
    }

    /// `default_provider` applies only to a lookup that is a variable's whole value.
    pub(super) fn lookup(
        &mut self,
        source: &Located<'a>,
        invoke: Invoke<'a>,
        default_provider: Option<&'a Declaration>,
    ) -> Lowered<Expr> {
        let body = Located { value: invoke.body, path: source.path.key(invoke.key.clone()) };
        let Some(token) = invoke.function() else {
            return body.refuse("This lookup names no function.");
        };
        let kind = self.schemas.kind(token, true, &body.path)?;
        let properties = self.schemas.inputs(&kind);
        let path = invoke.arguments_path(&source.path);
        let given = invoke.arguments().map(|value| Located { value, path: path.clone() });
        let arguments =
            Some(self.inputs(given, path, &properties, true)?).filter(|_| !properties.is_empty());
        let options = self.lookup_options(
            body.part("options").filter(|_| !invoke.is_short),
            default_provider,
            source,
        )?;
        let lookup = Lookup { function: self.schemas.member_of(&kind), arguments, options };
        let result = expr(
            Kind::Lookup(lookup.into()),
            self.schemas.result_of(&kind),
            Timing::Output,
            &source.path,
        );
        self.steps(result, invoke.returned().map(|name| Accessor::Name(name.to_owned())))
    }

    pub(super) fn resource_named(&mut self, source: &Located<'a>) -> Lowered<&'a Declaration> {
        if let Written::Reference(reference) = Written::of(source.value)
            && let (Referent::Declaration(declaration), rest) = self.locate(reference, source)?
            && declaration.role == Role::Resource
            && rest.is_empty()
        {
            return Ok(declaration);
        }
        source.refuse("This must be a reference to a resource, such as ${name}.")
    }

    pub(super) fn resource_output(
        &mut self,
        declaration: &Declaration,
        resource: Expr,
        mut rest: VecDeque<Accessor>,
    ) -> Lowered<Expr> {
        let source = Located { value: &Value::Null, path: resource.path.clone() };
        let first = rest.pop_front();
        let name = first.as_ref().and_then(Accessor::as_key).unwrap_or_default();
        let step = match (name, &declaration.kind) {
            ("id", _) => Step { to: Selector::Id, ty: Type::String },
            ("urn", _) => Step { to: Selector::Urn, ty: Type::String },
            _ if declaration.token.as_deref() == Some(STACK_REFERENCE) => {
                let output = rest.pop_front().filter(|_| name == "outputs");
                let Some(key) = output.as_ref().and_then(Accessor::as_key) else {
                    return source
                        .refuse("Name one output of the other stack, as in outputs[\"url\"].");
                };
                return self.steps(stack_output(resource, literal_text(key, &source.path)), rest);
            }
            (_, kind) => {
                let outputs =
                    kind.as_ref().map(|kind| self.schemas.outputs(kind)).unwrap_or_default();
                let Some(property) = outputs.iter().find(|property| *property.name == *name) else {
                    return source
                        .refuse(format!("\"{}\" has no output \"{name}\".", declaration.name));
                };
                Step { to: Selector::Property(property.clone()), ty: property.ty.clone() }
            }
        };
        self.steps(access(resource, step), rest)
    }

    /// `fn::stackReference`, which declares the stack reference as it goes.
    pub(super) fn other_stack_output(
        &mut self,
        stack: &Located<'a>,
        output: &Located<'a>,
    ) -> Lowered<Expr> {
        let name = self.value(stack, &Type::String)?;
        let Some(text) = name.as_literal_text().map(str::to_owned) else {
            return stack.refuse("The stack's name must be written out here.");
        };
        let place = Path::root().key("stacks").key(text.as_str());
        let reference = self.made_for(&place, &Type::Resource).unwrap_or_else(|| {
            let local = self
                .new_local(&format!("{} stack", text.rsplit('/').nth(1).unwrap_or(&text)), "stack");
            let definition =
                Definition::StackReference { name: text, stack: name, options: Vec::new() };
            self.define(Rank::StackReference, local, stack.path.clone(), Vec::new(), definition);
            let reference = expr(Kind::Local(local), Type::Resource, Timing::Plain, &stack.path);
            self.made.insert(place, vec![(Type::Resource, reference.clone())]);
            reference
        });
        Ok(stack_output(reference, self.value(output, &Type::String)?))
    }
}

fn stack_output(stack: Expr, name: Expr) -> Expr {
    let path = name.path.clone();
    expr(Kind::Call(Builtin::StackOutput, vec![stack, name]), Type::Any, Timing::Output, &path)
}
