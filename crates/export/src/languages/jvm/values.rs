//! Expressions, and how a value becomes what its place takes.

use super::{Dialect, Printer};
use crate::{
    languages::nominal::{enum_constant, numeral, pair, parameter_for, tupled},
    layout::{Doc, code},
    lowered::*,
    sdk::Type,
};

#[derive(Default)]
pub(super) struct Code {
    pub doc: Doc,
    /// Whether its type is `Output<T>`.
    pub is_output: bool,
}

impl Code {
    pub fn plain(doc: impl Into<Doc>) -> Self {
        Self { doc: doc.into(), is_output: false }
    }

    pub fn output(doc: Doc) -> Self {
        Self { doc, is_output: true }
    }
}

pub(super) fn may_be_null(expr: &Expr) -> bool {
    expr.timing == Timing::Plain && (expr.is_optional || expr.ty == Type::Any)
}

impl Printer<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Code {
        match (&expr.kind, &expr.ty) {
            (Kind::String(_) | Kind::Number(_), Type::Enum(choices, _)) => Code::plain(code![
                self.type_name(&expr.ty),
                ".",
                enum_constant(choices, &expr.kind)
            ]),
            (Kind::Null, _) => Code::plain("null"),
            (Kind::Bool(value), _) => Code::plain(value.to_string()),
            (Kind::Number(value), _) => Code::plain(self.accept(numeral(*value, expr))),
            (Kind::String(text), _) => Code::plain(self.string(text)),
            (Kind::Text(parts), _) => self.text(parts, expr.is_output()),
            (Kind::List(items), ty) => {
                let items = self.items(items, ty);
                self.list(items, ty)
            }
            (Kind::Map(entries), ty) => {
                let entries = self.entries(entries, ty);
                self.map(entries, ty)
            }
            (Kind::Object(fields), Type::Object(member) | Type::Result(member)) => {
                let class = self.input_class(member);
                Code::plain(self.object(&class, fields))
            }
            (Kind::Object(_), _) => self.refuse(&expr.path, "This object has no class in the SDK."),
            (Kind::Local(local), _) => {
                Code { doc: self.names.of(*local).into(), is_output: self.outputs.contains(local) }
            }
            (Kind::Access(base, steps), _) => self.access(base, steps),
            (Kind::Call(builtin, arguments), _) => self.builtin(*builtin, arguments, expr),
            (Kind::Lookup(lookup), _) => Code::output(self.lookup(lookup, &expr.path)),
            (Kind::Apply(sources, body), _) => self.apply(sources, body),
            (Kind::Convert(inner), ty) => self.convert(inner, ty),
        }
    }

    /// The value as a place of this type takes it.
    pub(super) fn given(&mut self, expr: &Expr, place: &Type) -> Code {
        let is_untyped = pair(place).is_none() && matches!(place, Type::Any | Type::Union(_));
        if is_untyped && expr.timing == Timing::Mixed {
            // As one output, it would be secret or unknown as a whole if any part were.
            match &expr.kind {
                Kind::List(items) => {
                    let items = self.items(items, place);
                    return self.list(items, place);
                }
                Kind::Map(entries) => {
                    let entries = self.entries(entries, place);
                    return self.map(entries, place);
                }
                _ => {}
            }
        }
        let mut code = self.value(expr);
        let is_output_object = self.output_objects.includes(expr);
        if is_output_object || (is_untyped && pair(&expr.ty).is_some()) {
            let hint = if is_output_object { "data" } else { "choice" };
            code = self.through(code, hint, "asData($0)");
            return if is_untyped { code } else { self.trusted(code, expr, place) };
        }
        let Some([left, right]) = pair(place).filter(|_| expr.ty != *place) else { return code };
        let template = match (code.is_output, &expr.ty) {
            (true, ty) if ty == left => "Output.ofLeft($0)",
            (true, ty) if ty == right => "Output.ofRight($0)",
            (false, ty) if ty == left => "Either.ofLeft($0)",
            (false, ty) if ty == right => "Either.ofRight($0)",
            _ => return self.trusted(code, expr, place),
        };
        Code { doc: self.phrase(template, [code.doc]), ..code }
    }

    /// Data in the place of an SDK's class. The Java SDKs send what an output holds, whatever its
    /// type says, so the provider gets what Pulumi YAML would give it.
    fn trusted(&mut self, data: Code, source: &Expr, place: &Type) -> Code {
        if self.dialect == Dialect::Dsl {
            let reason = "The Kotlin DSL takes only its own classes here. Write the value out, field by field.";
            return self.refuse(&source.path, reason);
        }
        let (ty, output) = (self.type_name(place), self.output(data, source));
        let ty = self.phrase("Output<$0>", [ty]);
        Code::output(self.cast(ty, output))
    }

    pub(super) fn cast(&mut self, ty: Doc, value: Doc) -> Doc {
        self.phrase(self.pick("App.<$0>uncheckedCast($1)", "uncheckedCast<$0>($1)"), [ty, value])
    }

    /// The code of `source`, as an output if it is none.
    pub(super) fn output(&mut self, code: Code, source: &Expr) -> Doc {
        let template = match code.is_output {
            true => return code.doc,
            false if may_be_null(source) => {
                self.pick("Output.ofNullable($0)", "Output.ofNullable<Any>($0)")
            }
            false => "Output.of($0)",
        };
        self.phrase(template, [code.doc])
    }

    /// A template of the value, or of what it holds if it is an output.
    pub(super) fn through(&mut self, code: Code, hint: &str, template: &'static str) -> Code {
        self.mapped(code, hint, |printer, value| printer.phrase(template, [value]))
    }

    fn mapped(
        &mut self,
        code: Code,
        hint: &str,
        change: impl FnOnce(&mut Self, Doc) -> Doc,
    ) -> Code {
        if !code.is_output {
            return Code::plain(change(self, code.doc));
        }
        let parameter = self.pick(self.names.parameter(hint), "it".into());
        let body = change(self, Doc::from(&parameter));
        Code::output(code![code.doc, ".applyValue", self.lambda(&parameter, body)])
    }

    fn lambda(&self, parameter: &str, body: Doc) -> Doc {
        match parameter {
            _ if !self.is_kotlin() => code!["(", parameter, " -> ", body, ")"],
            "it" => code![" { ", body, " }"],
            _ => code![" { ", parameter, " -> ", body, " }"],
        }
    }

    fn apply(&mut self, sources: &[(LocalId, Expr)], body: &Expr) -> Code {
        // An object that is only looked into, counted or picked from may stay what it is.
        let is_looked_into =
            !matches!(body.kind, Kind::Map(_) | Kind::List(_) | Kind::Call(Builtin::ToJson, _));
        let outputs: Vec<Doc> = sources
            .iter()
            .map(|(_, source)| {
                let is_untyped = body.ty.is_data() && self.output_objects.includes(source);
                let code = if is_untyped && !is_looked_into {
                    self.given(source, &Type::Any)
                } else {
                    self.value(source)
                };
                self.output(code, source)
            })
            .collect();
        let all = tupled(&outputs, &mut |items| {
            let tuple = self.phrase("Output.tuple", []);
            self.call(tuple, items)
        });
        // To Kotlin, a tuple's items are nullable. Only JSON has a use for a null.
        let takes_null = matches!(body.kind, Kind::Call(Builtin::ToJson, _));
        let mark = self.pick("", "!!");
        let parameter = parameter_for(&mut self.names, sources, &|position, is_tuple| {
            format!("t{position}{}", if takes_null && !is_tuple { "" } else { mark })
        });
        let result = self.value(body);
        let method = match result.is_output {
            true => ".apply",
            false if self.is_kotlin() && body.ty == Type::Any => ".applyValue<Any>",
            false => ".applyValue",
        };
        Code::output(code![all, method, self.lambda(&parameter, result.doc)])
    }

    fn convert(&mut self, inner: &Expr, ty: &Type) -> Code {
        let code = self.given(inner, &Type::Any);
        let template = match (&inner.ty, ty) {
            (Type::Enum(..), _) if self.dialect == Dialect::Dsl => "$0.toJava().value",
            (Type::Enum(..), _) => self.pick("$0.getValue()", "$0.value"),
            (_, Type::String) => "asText($0)",
            (_, Type::Bool) => self.pick("(Boolean) $0", "$0 as Boolean"),
            (Type::Int, Type::Number) => self.pick("(double) $0", "$0.toDouble()"),
            (Type::Number, Type::Int) => self.pick("(int) (double) $0", "$0.toInt()"),
            (_, Type::Int) => self.pick("((Number) $0).intValue()", "($0 as Number).toInt()"),
            (_, Type::Number) => {
                self.pick("((Number) $0).doubleValue()", "($0 as Number).toDouble()")
            }
            _ if ty.is_data() => {
                let name = self.type_name(ty);
                return self.mapped(code, "value", |printer, value| printer.cast(name, value));
            }
            _ => return self.trusted(code, inner, ty),
        };
        self.through(code, "value", template)
    }

    fn access(&mut self, base: &Expr, steps: &[Step]) -> Code {
        let is_dsl = self.dialect == Dialect::Dsl;
        let mut start = self.value(base);
        let (mut ty, mut hint, mut is_optional, mut rest) = (&base.ty, "result", false, steps);
        if let (Type::Resource, [first, after @ ..]) = (ty, steps) {
            // The DSL has no output at all where the Java SDK has an output of an empty Optional.
            let ending = if !is_dsl {
                "()"
            } else if first.is_optional() {
                "!!"
            } else {
                ""
            };
            start = Code::output(code![start.doc, ".", self.method(first.hint()), ending]);
            (ty, hint, is_optional, rest) =
                (&first.ty, first.hint(), first.is_optional() && !is_dsl, after);
        }
        if rest.is_empty() && !is_optional {
            return start;
        }
        let parameter = self.pick(self.names.parameter(hint), "it".into());
        let (output, mut body) = match start.is_output {
            true => (Some(start.doc), Doc::from(&parameter)),
            false => (None, start.doc),
        };
        let mut is_nullable = false;
        for step in rest {
            let is_untyped = !matches!(step.to, Selector::Property(_)) && ty.element().is_none();
            if is_optional {
                body = code![body, ".orElseThrow()"];
            } else if is_nullable && !is_untyped {
                body = code![body, "!!"];
            }
            body = self.step(body, step, is_untyped);
            // An absent list or map in an object of the Java SDKs is an empty one.
            is_optional = step.is_optional() && !is_dsl && step.ty.element().is_none();
            is_nullable = self.is_kotlin()
                && (matches!(step.to, Selector::Key(_)) || (is_dsl && step.is_optional()));
            ty = &step.ty;
        }
        if is_optional {
            body = code![body, ".orElse(null)"];
        }
        let Some(output) = output else {
            return Code::plain(code![
                body,
                if is_nullable && *ty != Type::Any { "!!" } else { "" }
            ]);
        };
        // Left to itself, Kotlin would make an output of a nullable type, which no setter takes.
        let is_named = is_nullable && !ty.holds_objects();
        let argument = if is_named { code!["<", self.type_name(ty), ">"] } else { Doc::default() };
        let body = code![body, if is_nullable && !is_named { "!!" } else { "" }];
        Code::output(code![output, ".applyValue", argument, self.lambda(&parameter, body)])
    }

    fn step(&mut self, from: Doc, step: &Step, is_untyped: bool) -> Doc {
        let (position, cast) = match &step.to {
            Selector::Index(index) => {
                (index.to_string(), self.pick("((List<?>) $0)", "($0 as List<*>)"))
            }
            Selector::Key(key) => {
                (self.quote(key), self.pick("((Map<?, ?>) $0)", "($0 as Map<*, *>)"))
            }
            _ if self.dialect == Dialect::Dsl => return code![from, ".", self.method(step.hint())],
            _ => return code![from, ".", self.method(step.hint()), "()"],
        };
        let from = if is_untyped { self.phrase(cast, [from]) } else { from };
        self.phrase(self.pick("$0.get($1)", "$0[$1]"), [from, position.into()])
    }
}
