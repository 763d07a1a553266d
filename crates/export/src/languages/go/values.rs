//! Expressions in Go. A value has up to three forms there: plain (`"a"`), input
//! (`pulumi.String("a")`) and output, which is an input too.

use super::{
    Printer,
    composite::{Pair, composite, elements},
    functions::Function,
    sdk_names::{field_name, function_name, stem},
};
use crate::{
    Refusal,
    languages::{fill, lines_of},
    layout::{Doc, List, code},
    literals::{is_unseen, number, quote, reads_as_lines},
    lowered::*,
    sdk::Type,
};

impl Printer<'_> {
    pub(super) fn fields(&mut self, fields: &[Field]) -> Doc {
        let pairs = fields.iter().map(|field| {
            let value = match &field.property {
                property if property.is_plain => self.plain_field(field),
                property if property.is_required => self.input(&field.value),
                _ => self.optional_input(&field.value),
            };
            Pair::new(field_name(&field.property), value, &field.comments)
        });
        composite(pairs.collect())
    }

    fn plain_field(&mut self, Field { property, value, .. }: &Field) -> Doc {
        match &value.ty {
            scalar if scalar.is_scalar() && !property.is_required => {
                code!["pulumi.", stem(scalar), "Ref(", self.plain(value), ")"]
            }
            ty if ty.is_data() => self.plain(value),
            _ => self.refuse(
                value,
                "The Go SDK takes this object in a form that Stackform does not write.",
            ),
        }
    }

    /// An input that is no `PtrOutput`.
    pub(super) fn input(&mut self, expr: &Expr) -> Doc {
        code![self.optional_input(expr), if self.is_pointer(expr) { ".Elem()" } else { "" }]
    }

    pub(super) fn optional_input(&mut self, expr: &Expr) -> Doc {
        match &expr.kind {
            Kind::List(items) => {
                let lines = lines_of(items, |item| self.input(&item.value).under(&item.comments));
                code![self.imports.input_type(&expr.ty), elements(lines, is_long(items))]
            }
            Kind::Map(entries) => {
                let pairs = entries.iter().map(|entry| {
                    Pair::new(self.plain(&entry.key), self.input(&entry.value), &entry.comments)
                });
                let pairs = composite(pairs.collect());
                code![self.imports.input_type(&expr.ty), pairs]
            }
            Kind::Object(fields) => {
                code!["&", self.imports.input_type(&expr.ty), "Args", self.fields(fields)]
            }
            Kind::Local(local) if self.input_locals.contains(local) => self.names.of(*local).into(),
            Kind::Access(base, steps)
                if matches!(steps.as_slice(), [Step { to: Selector::Id, .. }]) =>
            {
                code![self.plain(base), ".ID()"]
            }
            Kind::Number(value) => {
                code![self.imports.input_type(&expr.ty), "(", number(*value), ")"]
            }
            _ if expr.is_output() => self.optional_output(expr),
            _ => {
                let value = self.plain(expr);
                match &expr.ty {
                    Type::Asset | Type::Archive | Type::Enum(..) | Type::Resource => value,
                    scalar if scalar.is_scalar() => code!["pulumi.", stem(scalar), "(", value, ")"],
                    ty if ty.element().is_some() && ty.is_data() => {
                        code!["pulumi.To", stem(ty), "(", value, ")"]
                    }
                    _ => code!["pulumi.Any(", value, ")"],
                }
            }
        }
    }

    /// An output that is no `PtrOutput`.
    pub(super) fn output(&mut self, expr: &Expr) -> Doc {
        code![self.optional_output(expr), if self.is_pointer(expr) { ".Elem()" } else { "" }]
    }

    pub(super) fn optional_output(&mut self, expr: &Expr) -> Doc {
        match &expr.kind {
            Kind::Access(base, steps) => {
                let start =
                    if base.is_output() { self.optional_output(base) } else { self.plain(base) };
                let selectors = steps.iter().enumerate().map(|(index, step)| match &step.to {
                    Selector::Id => ".ID().ToStringOutput()".to_owned(),
                    Selector::Urn => ".URN().ToStringOutput()".to_owned(),
                    Selector::Property(property) if index == 0 && base.ty == Type::Resource => {
                        format!(".{}", field_name(property))
                    }
                    Selector::Property(property) => format!(".{}()", field_name(property)),
                    Selector::Index(index) => format!(".Index(pulumi.Int({index}))"),
                    Selector::Key(key) => format!(".MapIndex(pulumi.String({}))", quote(key)),
                });
                code![start, selectors.collect::<String>()]
            }
            Kind::Text(parts) => self.format("pulumi", parts),
            Kind::Call(builtin, arguments) => self.output_builtin(expr, *builtin, arguments),
            Kind::Lookup(lookup) => {
                let function = format!(
                    "{}.{}",
                    self.imports.package(&lookup.function),
                    function_name(&lookup.function)
                );
                let arguments = lookup
                    .arguments
                    .as_ref()
                    .map(|fields| code![", ", &function, "OutputArgs", self.fields(fields)]);
                code![
                    function,
                    "Output(ctx",
                    arguments.unwrap_or_default(),
                    self.options(&lookup.options)
                ]
            }
            Kind::Apply(sources, body) => self.apply(sources, body),
            Kind::Convert(inner) => {
                let name = self.names.parameter("value");
                let converted = self.conversion(name.as_str().into(), inner, &expr.ty);
                let parameter = format!("{name} {}", self.imports.plain_type(&inner.ty));
                code![
                    self.output(inner),
                    self.apply_call(&parameter, Vec::new(), converted, &expr.ty)
                ]
            }
            _ => self.plain(expr),
        }
    }

    /// Whether the output is a `PtrOutput`. Lists, maps and untyped values have none.
    pub(super) fn is_pointer(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Local(local) => self.pointers.contains(local),
            Kind::Access(base, steps) => {
                steps.iter().fold(self.is_pointer(base), |is_pointer, step| {
                    let can_be = step.ty.element().is_none()
                        && !matches!(
                            step.ty,
                            Type::Any | Type::Union(_) | Type::Asset | Type::Archive
                        );
                    can_be && (is_pointer || step.is_optional())
                })
            }
            _ => false,
        }
    }

    fn apply(&mut self, sources: &[(LocalId, Expr)], body: &Expr) -> Doc {
        let outputs: Vec<Doc> = sources.iter().map(|(_, source)| self.output(source)).collect();
        let types: Vec<String> =
            sources.iter().map(|(_, source)| self.imports.plain_type(&source.ty)).collect();
        let names = self.names.parameters(sources);
        let result = self.plain(body);
        match <[Doc; 1]>::try_from(outputs) {
            Ok([output]) => code![
                output,
                self.apply_call(
                    &format!("{} {}", names.concat(), types.concat()),
                    Vec::new(),
                    result,
                    &body.ty
                )
            ],
            Err(all) => {
                let mut list = self.names.parameter("args");
                while names.contains(&list) || self.names.is_taken(&list) {
                    list.push('_');
                }
                let bindings = names.iter().zip(types).enumerate().map(|(index, (name, ty))| {
                    if ty == "any" {
                        format!("{name} := {list}[{index}]")
                    } else {
                        format!("{name} := {list}[{index}].({ty})")
                    }
                });
                let call =
                    self.apply_call(&format!("{list} []any"), bindings.collect(), result, &body.ty);
                code!["pulumi.All(", Doc::join(all, ", "), ")", call]
            }
        }
    }

    fn apply_call(
        &mut self,
        parameter: &str,
        bindings: Vec<String>,
        result: Doc,
        ty: &Type,
    ) -> Doc {
        let lines = bindings.into_iter().map(Doc::from).chain([code!["return ", result]]);
        let signature = format!(".ApplyT(func({parameter}) {} ", self.imports.plain_type(ty));
        code![signature, List::block("{", lines, "}"), ").(", self.imports.output_type(ty), ")"]
    }

    fn output_builtin(&mut self, call: &Expr, builtin: Builtin, arguments: &[Expr]) -> Doc {
        if builtin == Builtin::StackOutput {
            let values = arguments.iter().map(|value| {
                if value.ty == Type::Resource { self.plain(value) } else { self.input(value) }
            });
            return fill("$0.GetOutput($1)", values.collect());
        }
        let Some(argument) = arguments.first() else { return Doc::default() };
        let value = self.input(argument);
        let value = match builtin {
            Builtin::ToJson => {
                self.refuse_objects(argument);
                return code!["pulumi.JSONMarshal(", value, ")"];
            }
            Builtin::Unsecret if argument.is_output() => code!["pulumi.Unsecret(", value, ")"],
            Builtin::Unsecret => code!["pulumi.Unsecret(pulumi.ToOutput(", value, "))"],
            _ => code!["pulumi.ToSecret(", value, ")"],
        };
        match call.ty {
            Type::Any | Type::Union(_) | Type::Asset => value,
            _ => code![value, ".(", self.imports.output_type(&call.ty), ")"],
        }
    }

    fn refuse_objects(&mut self, json: &Expr) {
        match &json.kind {
            Kind::List(items) => items.iter().for_each(|item| self.refuse_objects(&item.value)),
            Kind::Map(entries) => {
                entries.iter().for_each(|entry| self.refuse_objects(&entry.value))
            }
            Kind::Call(Builtin::Secret | Builtin::Unsecret, inner) => {
                inner.iter().for_each(|value| self.refuse_objects(value))
            }
            _ if json.ty.holds_objects() => {
                self.refuse(json, "The Go SDK's objects lose their field names in JSON. List the fields that you need.");
            }
            _ => {}
        }
    }

    /// Whether a known value can be written without input types.
    pub(super) fn has_plain_form(&self, expr: &Expr) -> bool {
        let mut is_plain = true;
        expr.visit(&mut |part| {
            is_plain &= part.ty.is_data()
                && !matches!(part.kind, Kind::Local(local) if self.input_locals.contains(&local));
        });
        is_plain
    }

    pub(super) fn plain(&mut self, expr: &Expr) -> Doc {
        match &expr.kind {
            Kind::Null => "nil".into(),
            Kind::Bool(value) => value.to_string().into(),
            Kind::Number(value)
                if expr.ty == Type::Number
                    && number(*value).bytes().all(|byte| byte == b'-' || byte.is_ascii_digit()) =>
            {
                format!("{}.0", number(*value)).into()
            }
            Kind::Number(value) => number(*value).into(),
            Kind::String(text) if matches!(expr.ty, Type::Enum(..)) => {
                code![self.imports.input_type(&expr.ty), "(", quote(text), ")"]
            }
            Kind::String(text) => string(text).into(),
            Kind::List(items) => {
                let lines = lines_of(items, |item| self.plain(&item.value).under(&item.comments));
                let is_broken =
                    items.len() > 4 || items.iter().any(|item| item.value.is_collection_literal());
                code![self.imports.plain_type(&expr.ty), elements(lines, is_broken)]
            }
            Kind::Map(entries) => {
                let pairs = entries.iter().map(|entry| {
                    Pair::new(self.plain(&entry.key), self.plain(&entry.value), &entry.comments)
                });
                let pairs = composite(pairs.collect());
                code![self.imports.plain_type(&expr.ty), pairs]
            }
            Kind::Local(local) => self.names.of(*local).into(),
            Kind::Access(base, steps) => {
                let (mut code, mut ty) = (self.plain(base), &base.ty);
                for step in steps {
                    let (shape, key) = match &step.to {
                        Selector::Index(index) => ("[]any", index.to_string()),
                        _ => ("map[string]any", quote(step.hint())),
                    };
                    if ty.element().is_none() {
                        // Not a type assertion: what `any` holds may be a `[]string`, or a `[]any`.
                        self.functions.insert(Function::Convert);
                        code = code!["convert[", shape, "](", code, ")"];
                    }
                    code = code![code, "[", key, "]"];
                    ty = &step.ty;
                }
                code
            }
            Kind::Text(parts) => {
                self.imports.add("fmt");
                self.format("fmt", parts)
            }
            Kind::Call(builtin, arguments) => self.plain_builtin(*builtin, arguments),
            Kind::Convert(inner) => {
                let value = self.plain(inner);
                self.conversion(value, inner, &expr.ty)
            }
            Kind::Object(_) | Kind::Lookup(_) | Kind::Apply(..) => {
                self.refuse(expr, "The Go SDK takes only a simple, known value here.")
            }
        }
    }

    fn conversion(&mut self, value: Doc, from: &Expr, to: &Type) -> Doc {
        let is_named_scalar = |ty: &Type| ty.is_scalar() || matches!(ty, Type::Enum(..));
        if to.holds_objects()
            || from.ty.holds_objects()
            || matches!(to.innermost(), Type::Asset | Type::Archive)
        {
            self.refuse(from, "In Go this value's type is not the one that its place takes. Set the fields one by one.")
        } else if is_named_scalar(&from.ty) && is_named_scalar(to) {
            code![self.imports.plain_type(to), "(", value, ")"]
        } else if *to == Type::String {
            self.imports.add("fmt");
            code!["fmt.Sprint(", value, ")"]
        } else {
            self.functions.insert(Function::Convert);
            code!["convert[", self.imports.plain_type(to), "](", value, ")"]
        }
    }

    /// `package` is `fmt` or `pulumi`, which each have a `Sprintf`.
    fn format(&mut self, package: &str, parts: &[Expr]) -> Doc {
        if let ([only], "fmt") = (parts, package) {
            return code!["fmt.Sprint(", self.plain(only), ")"];
        }
        let format = parts.iter().map(|part| match (part.as_literal_text(), &part.ty) {
            (Some(text), _) => text.replace('%', "%%"),
            (None, Type::String) => "%s".into(),
            (None, Type::Int) => "%d".into(),
            (None, _) => "%v".into(),
        });
        let format = Doc::from(string(&format.collect::<String>()));
        let holes = parts.iter().filter(|part| part.as_literal_text().is_none());
        let values =
            holes.map(|part| if part.is_output() { self.input(part) } else { self.plain(part) });
        code![package, ".Sprintf(", Doc::join([format].into_iter().chain(values), ", "), ")"]
    }

    fn plain_builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Doc {
        let (template, function) = match builtin {
            Builtin::Join => ("strings.Join($1, $0)", None),
            Builtin::Split => ("strings.Split($1, $0)", None),
            Builtin::Select => ("$1[$0]", None),
            Builtin::Length => ("len($0)", None),
            Builtin::SingleOrNone => ("singleOrNone($0)", Some(Function::SingleOrNone)),
            Builtin::ToJson => ("toJSON($0)", Some(Function::ToJson)),
            Builtin::ToBase64 => ("base64.StdEncoding.EncodeToString([]byte($0))", None),
            Builtin::FromBase64 => ("fromBase64($0)", Some(Function::FromBase64)),
            Builtin::Sha1 => ("sha1Hex($0)", Some(Function::Sha1Hex)),
            Builtin::ReadFile => ("readFile($0)", Some(Function::ReadFile)),
            Builtin::FileBase64 => (
                "base64.StdEncoding.EncodeToString([]byte(readFile($0)))",
                Some(Function::ReadFile),
            ),
            Builtin::FileBase64Sha256 => ("fileBase64Sha256($0)", Some(Function::FileBase64Sha256)),
            Builtin::StringAsset => ("pulumi.NewStringAsset($0)", None),
            Builtin::FileAsset => ("pulumi.NewFileAsset($0)", None),
            Builtin::RemoteAsset => ("pulumi.NewRemoteAsset($0)", None),
            Builtin::FileArchive => ("pulumi.NewFileArchive($0)", None),
            Builtin::RemoteArchive => ("pulumi.NewRemoteArchive($0)", None),
            Builtin::AssetArchive => ("pulumi.NewAssetArchive($0)", None),
            Builtin::Project => ("ctx.Project()", None),
            Builtin::Stack => ("ctx.Stack()", None),
            Builtin::Organization => ("ctx.Organization()", None),
            Builtin::WorkingDirectory => ("workingDirectory()", Some(Function::WorkingDirectory)),
            Builtin::RootDirectory => ("ctx.RootDirectory()", None),
            Builtin::Secret | Builtin::Unsecret | Builtin::StackOutput => ("$0", None),
        };
        self.functions.extend(function);
        for (prefix, path) in [("strings.", "strings"), ("base64.", "encoding/base64")] {
            if template.starts_with(prefix) {
                self.imports.add(path);
            }
        }
        fill(template, arguments.iter().map(|argument| self.plain(argument)).collect())
    }

    fn refuse(&mut self, expr: &Expr, reason: &str) -> Doc {
        self.refusals.push(Refusal::new(&expr.path, reason));
        Doc::default()
    }
}

fn is_long(items: &[Item]) -> bool {
    items.len() > 1 || items.iter().any(|item| item.value.is_collection_literal())
}

fn string(text: &str) -> String {
    let is_raw_safe = !text.contains(|c| c == '`' || (is_unseen(c) && c != '\n'));
    let is_quoted_line = text.contains('"') && !text.contains('\n');
    if is_raw_safe && (is_quoted_line || reads_as_lines(text)) {
        format!("`{text}`")
    } else {
        quote(text)
    }
}
