//! The printer for Java, for Kotlin on the Java SDKs, and for the Kotlin DSL.

mod builders;
mod builtins;
mod collections;
mod dsl_age;
mod hook;
mod options;
mod project;
mod sdk_names;
mod text;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use stackform_yaml::Path;

use self::values::Code;
use super::{Printed, lines_of, nominal::OutputObjects, statement_groups, vocabulary::Vocabulary};
use crate::{
    Refusal,
    layout::{Doc, Line, List, Style, code, paragraphs, render},
    lowered::*,
    names::{Case, Names},
    sdk::{Member, Type},
};

const STYLE: Style = Style { indent: "    ", width: 110, comment: "//" };

/// The package of [`crate::Language::main_file`].
const PACKAGE: &str = "infrastructure";

/// The printer's own variables, and the roots of the packages that it may write in full.
const RESERVED: &str = "args ctx it java kotlin var";

const JAVA_WORDS: &[(&str, &str)] = &[
    ("", "App Boolean Custom Double Integer Math Number Object Resources String System"),
    ("com.google.gson", "JsonPrimitive"),
    ("com.pulumi", "Context Pulumi"),
    ("com.pulumi.asset", ASSETS),
    ("com.pulumi.core", "Alias Either Output TypeShape"),
    ("com.pulumi.deployment", "InvokeOptions InvokeOutputOptions"),
    ("com.pulumi.resources", RESOURCES),
    ("java.io", "IOException UncheckedIOException"),
    ("java.math", "BigDecimal BigInteger"),
    ("java.nio.charset", "StandardCharsets"),
    ("java.nio.file", "Files Path"),
    ("java.security", "MessageDigest NoSuchAlgorithmException"),
    ("java.time", "Duration"),
    ("java.util", "Arrays Base64 Collections HashMap List Map TreeMap"),
    ("java.util.function", "Supplier"),
    ("java.util.regex", "Pattern"),
    ("java.util.stream", "Collectors"),
];

const KOTLIN_WORDS: &[(&str, &str)] = &[
    ("", "Any Boolean Double Int List Map Math Number Resources String System extend main"),
    ("com.google.gson", "JsonPrimitive"),
    ("com.pulumi.asset", ASSETS),
    ("com.pulumi.core", "Alias Either Output TypeShape"),
    ("com.pulumi.deployment", "InvokeOptions InvokeOutputOptions"),
    (DSL_OPTIONS, "alias noParent withUrn"),
    ("com.pulumi.resources", RESOURCES),
    ("java.io", "File"),
    ("java.lang.reflect", "Modifier"),
    ("java.security", "MessageDigest"),
    ("java.time", "Duration"),
    ("java.util", "Base64"),
    ("kotlin.time.Duration.Companion", "hours milliseconds minutes seconds"),
    ("kotlinx.serialization.json", "Json"),
];

const DSL_OPTIONS: &str = "com.pulumi.kotlin.options";
const ASSETS: &str = "Archive AssetArchive AssetOrArchive FileArchive FileAsset RemoteArchive RemoteAsset StringAsset";
const RESOURCES: &str = "ComponentResourceOptions CustomResourceOptions CustomTimeouts InvokeArgs \
    StackReference StackReferenceArgs";

/// A method holds 65,535 bytes of code. This leaves room for error in [`code_size`].
const METHOD_SIZE: usize = 56_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Java,
    Kotlin,
    Dsl,
}

struct Printer<'a> {
    dialect: Dialect,
    names: Names<'a>,
    vocabulary: Vocabulary,
    /// The imports from providers, by their simple name.
    classes: BTreeMap<String, String>,
    /// The variables that hold an `Output`. A list with an output in it often has to be one.
    outputs: BTreeSet<LocalId>,
    output_objects: OutputObjects,
    stack_references: BTreeSet<LocalId>,
    secrets: BTreeSet<LocalId>,
    /// Whether the program is too long for one method.
    is_split: bool,
    refusals: Vec<Refusal>,
}

pub(super) fn print(program: &Program, dialect: Dialect) -> Printed {
    let (keywords, vocabulary) = if dialect == Dialect::Java {
        (sdk_names::JAVA_KEYWORDS, Vocabulary::new(JAVA_WORDS, include_str!("functions.java")))
    } else {
        (sdk_names::KOTLIN_KEYWORDS, Vocabulary::new(KOTLIN_WORDS, include_str!("functions.kt")))
    };
    let roots =
        program.packages.iter().filter_map(|one| sdk_names::base_package(one).split('.').next());
    let mut reserved: Vec<&str> = program.hook_words("extend resources").collect();
    reserved.extend([keywords, RESERVED].into_iter().flat_map(str::split_whitespace));
    reserved.extend(roots);
    let size: usize = program.statements.iter().map(code_size).sum();
    let mut printer = Printer {
        dialect,
        names: Names::new(program, Case::Camel, reserved, "config"),
        vocabulary,
        classes: BTreeMap::new(),
        outputs: BTreeSet::new(),
        output_objects: OutputObjects::default(),
        stack_references: BTreeSet::new(),
        secrets: BTreeSet::new(),
        is_split: size > METHOD_SIZE && dialect != Dialect::Dsl,
        refusals: if dialect == Dialect::Dsl { dsl_age::refusals(program) } else { Vec::new() },
    };
    let main = printer.program(program);
    Printed {
        main,
        custom: hook::custom(dialect),
        refusals: printer.refusals,
        ..project::files(program, dialect, &printer.vocabulary)
    }
}

/// About how many bytes of code a statement compiles to.
fn code_size(statement: &Statement) -> usize {
    let mut size = 52;
    for expr in statement.definition.expressions() {
        expr.visit(&mut |part| {
            size += match part.kind {
                Kind::Bool(_) | Kind::Number(_) | Kind::String(_) | Kind::Local(_) => 12,
                _ => 28,
            }
        });
    }
    size
}

impl<'a> Printer<'a> {
    fn is_kotlin(&self) -> bool {
        self.dialect != Dialect::Java
    }

    fn pick<T>(&self, java: T, kotlin: T) -> T {
        if self.is_kotlin() { kotlin } else { java }
    }

    fn phrase(&mut self, template: &'static str, arguments: impl IntoIterator<Item = Doc>) -> Doc {
        self.vocabulary.fill(template, arguments.into_iter().collect())
    }

    /// Notes the refusal. What it returns stands in until the program is thrown away.
    fn refuse<T: Default>(&mut self, path: &Path, reason: impl Into<String>) -> T {
        self.accept(Err(Refusal::new(path, reason)))
    }

    fn accept<T: Default>(&mut self, result: Result<T, Refusal>) -> T {
        result.map_err(|refusal| self.refusals.push(refusal)).unwrap_or_default()
    }

    /// Java reads `\u` as an escape even in a comment, unless the backslash is itself escaped.
    fn commented(&self, doc: Doc, comments: &[String]) -> Line {
        let safe = |comment: &String| {
            let (mut text, mut is_escape) = (String::new(), false);
            for character in comment.chars() {
                if is_escape && character == 'u' && !self.is_kotlin() {
                    text.push('\\');
                }
                is_escape = character == '\\' && !is_escape;
                text.push(character);
            }
            text
        };
        doc.under(&comments.iter().map(safe).collect::<Vec<_>>())
    }

    fn program(&mut self, program: &'a Program) -> String {
        let end = self.pick(";", "");
        let bags = lines_of(program.config_namespaces(), |namespace| {
            let argument = namespace.map(|namespace| self.quote(namespace)).unwrap_or_default();
            format!(
                "{} {} = ctx.config({argument}){end}",
                self.pick("var", "val"),
                self.names.bag(namespace)
            )
        });
        let statements = statement_groups(program, bags, |statement| {
            let code = code![self.statement(statement), end];
            vec![self.commented(code, &statement.comments)]
        });
        let outputs = lines_of(&program.outputs, |output| {
            let value = self.given(&output.value, &Type::Any);
            let value = if values::may_be_null(&output.value) {
                self.output(value, &output.value)
            } else {
                value.doc
            };
            let code = code!["ctx.export(", self.quote(&output.name), ", ", value, ")", end];
            self.commented(code, &output.comments)
        });
        let (hook, record) = self.hook(program);
        let body = paragraphs(statements.into_iter().chain([outputs, hook]));

        let mut imports: BTreeSet<String> = self.classes.values().cloned().collect();
        let functions = self.vocabulary.functions();
        let definitions = if self.is_kotlin() {
            let dsl = if self.dialect == Dialect::Dsl { ".kotlin" } else { "" };
            imports.insert(format!("com.pulumi{dsl}.Pulumi"));
            let run = code!["Pulumi.run ", List::block("{ ctx ->", body, "}")];
            let main = code!["fun main() ", List::block("{", [run], "}")];
            paragraphs([vec![main.into()], record].into_iter().chain(functions))
        } else {
            self.vocabulary.note("Context Pulumi");
            let main = code![
                "public static void main(String[] args) ",
                List::block("{", ["Pulumi.run(App::stack);"], "}")
            ];
            let stack =
                code!["public static void stack(Context ctx) ", List::block("{", body, "}")];
            let members = paragraphs(
                [vec![main.into()], vec![stack.into()], record].into_iter().chain(functions),
            );
            vec![code!["public class App ", List::block("{", members, "}")].into()]
        };
        // The Java SDK has methods with the names of the DSL's functions.
        let is_at_hand =
            |(package, _): &(&str, &str)| self.dialect == Dialect::Dsl || *package != DSL_OPTIONS;
        let words = self.vocabulary.imports().filter(is_at_hand);
        imports.extend(words.map(|(package, word)| format!("{package}.{word}")));

        let heading = if program.comments.is_empty() {
            Vec::new()
        } else {
            vec![self.commented(Doc::default(), &program.comments)]
        };
        let package = vec![format!("package {PACKAGE}{end}").into()];
        let imports = lines_of(imports, |name| format!("import {name}{end}"));
        render(&paragraphs([heading, package, imports, definitions]), &STYLE)
    }

    fn statement(&mut self, statement: &'a Statement) -> Doc {
        if code_size(statement) > METHOD_SIZE {
            let reason = "This is more code than the 64 KB that one JVM method holds. Split it, or choose another language.";
            return self.refuse(&statement.path, reason);
        }
        let is_secret = match &statement.definition {
            Definition::Config(config) => config.is_secret,
            Definition::Variable(value) => self.is_secret(value),
            Definition::Resource(_) | Definition::StackReference { .. } => false,
        };
        self.secrets.extend(is_secret.then_some(statement.local));
        let mut ty = None;
        let value = match &statement.definition {
            Definition::Config(config) => self.config(config),
            Definition::Variable(value) => {
                self.output_objects.assign(statement.local, value);
                let code = self.value(value);
                if self.needs_declared_type(value, code.is_output) {
                    let held = self.type_name(&value.ty);
                    ty =
                        Some(if code.is_output { self.phrase("Output<$0>", [held]) } else { held });
                }
                code
            }
            Definition::Resource(resource) => {
                self.expect_sdk(&resource.class, &statement.path);
                Code::plain(self.resource(resource, &statement.path))
            }
            Definition::StackReference { name, stack, options } => {
                self.stack_references.insert(statement.local);
                Code::plain(self.stack_reference(name, stack, options))
            }
        };
        if value.is_output {
            self.outputs.insert(statement.local);
        }
        let value = match &statement.definition {
            Definition::Resource(_) | Definition::Variable(_) if self.is_split => {
                self.phrase(self.pick("inOwnMethod(() -> $0)", "inOwnMethod { $0 }"), [value.doc])
            }
            _ => value.doc,
        };
        let name = self.names.of(statement.local);
        match (&statement.definition, ty) {
            (Definition::Resource(_) | Definition::StackReference { .. }, _)
                if !statement.is_used =>
            {
                value
            }
            (_, Some(ty)) if self.is_kotlin() => code!["val ", name, ": ", ty, " = ", value],
            (_, Some(ty)) => code![ty, " ", name, " = ", value],
            (_, None) => code![self.pick("var ", "val "), name, " = ", value],
        }
    }

    /// Whether the compiler would infer another type for a collection than its uses ask for.
    fn needs_declared_type(&self, value: &Expr, is_output: bool) -> bool {
        let literal = match &value.kind {
            Kind::Call(Builtin::Secret, arguments) => arguments.first().unwrap_or(value),
            _ => value,
        };
        let (mut has_empty, mut has_null) = (false, false);
        literal.visit(&mut |part| {
            has_null |= values::may_be_null(part);
            has_empty |= matches!(&part.kind, Kind::List(items) if items.is_empty())
                || matches!(&part.kind, Kind::Map(entries) if entries.is_empty());
        });
        let inner = value.ty.innermost();
        let is_loose = match inner {
            Type::Union(_) | Type::Asset | Type::Archive => true,
            Type::Any => self.pick(true, is_output && !has_null),
            _ => has_empty && inner.is_scalar() && !self.is_kotlin(),
        };
        matches!(literal.kind, Kind::List(_) | Kind::Map(_)) && is_loose
    }

    /// Whether the design or a schema shows that the value is made from a secret.
    fn is_secret(&self, value: &Expr) -> bool {
        let is_secret_step =
            |step: &Step| matches!(&step.to, Selector::Property(property) if property.is_secret);
        let mut found = false;
        value.visit(&mut |part| {
            found |= match &part.kind {
                Kind::Call(builtin, _) => *builtin == Builtin::Secret,
                Kind::Local(local) => self.secrets.contains(local),
                Kind::Access(_, steps) => steps.iter().any(is_secret_step),
                _ => false,
            }
        });
        found && !matches!(value.kind, Kind::Call(Builtin::Unsecret, _))
    }

    fn expect_sdk(&mut self, member: &Member, path: &Path) {
        if self.dialect == Dialect::Dsl && project::dsl_version(&member.package).is_none() {
            let reason = format!(
                "The Kotlin DSL has no SDK for {}. Export as kotlin, which uses the Java SDK.",
                member.package.name
            );
            self.refuse::<()>(path, reason);
        }
    }

    fn config(&mut self, config: &'a Config) -> Code {
        let default = config.default.as_ref().map(|default| match &default.kind {
            Kind::Call(Builtin::Secret, arguments) => arguments.first().unwrap_or(default),
            _ => default,
        });
        let is_flat = config.ty.element().is_none_or(|element| element.element().is_none());
        let is_read_as_secret = config.is_secret && default.is_none() && is_flat;
        let kind = match &config.ty {
            Type::String => "",
            Type::Int => "Integer",
            Type::Number => "Double",
            Type::Bool => "Boolean",
            _ => "Object",
        };
        let mut arguments = vec![self.quote(&config.key).into()];
        if let Some(element) = config.ty.element() {
            let class = self.class_literal(if is_flat { element } else { &Type::Any });
            arguments.push(match &config.ty {
                _ if !is_flat => class,
                Type::List(_) => self.phrase("TypeShape.list($0)", [class]),
                _ => {
                    let key = self.class_literal(&Type::String);
                    self.phrase("TypeShape.map($0, $1)", [key, class])
                }
            });
        }
        let verb = if default.is_some() { "get" } else { "require" };
        let secrecy = if is_read_as_secret { "Secret" } else { "" };
        let bag = self.names.bag(config.namespace.as_deref());
        let mut read =
            code![format!("{bag}.{verb}{secrecy}{kind}("), Doc::join(arguments, ", "), ")"];
        if let Some(default) = default {
            read = code![read, ".orElse(", self.value(default).doc, ")"];
        }
        if !is_flat {
            let ty = self.type_name(&config.ty);
            read = self.cast(ty, read);
        }
        if config.is_secret && !is_read_as_secret {
            read = self.phrase("Output.ofSecret($0)", [read]);
        }
        Code { doc: read, is_output: config.is_secret }
    }

    fn class_literal(&mut self, ty: &Type) -> Doc {
        let is_primitive = matches!(ty, Type::Bool | Type::Int | Type::Number);
        let kotlin = if is_primitive { "::class.javaObjectType" } else { "::class.java" };
        code![self.type_name(ty), self.pick(".class", kotlin)]
    }
}
