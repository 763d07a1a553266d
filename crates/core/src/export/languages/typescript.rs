//! The TypeScript printer.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use stackform_yaml::Path;

use super::{Printed, lines_of, statement_groups};
use crate::export::{
    Refusal,
    layout::{Doc, Line, List, Style, code, paragraphs, remarks, render},
    literals::{escape, number, quote, reads_as_lines},
    lowered::*,
    names::{Case, Names, is_identifier},
    sdk::{Member, Package, Type},
};

const STYLE: Style = Style { indent: "    ", width: 100, comment: "//" };

const RESERVED: &str = "arguments await break case catch class const continue crypto debugger default delete do \
    else enum eval export exports extends false finally for fs function if implements import in instanceof \
    interface let module new null package private process protected public pulumi require return singleOrNone \
    static super switch this throw true try typeof undefined var void while with yield \
    Buffer Error JSON Object Promise String";

/// An output answers to these itself, so it cannot pass them on to its value.
const OUTPUT_MEMBERS: &str = "allResources apply constructor get hasOwnProperty isKnown isSecret promise \
    recover resources then toJSON toString valueOf";

const SINGLE_OR_NONE: &str = r#"function singleOrNone(items: any[]): any {
    if (items.length > 1) {
        throw new Error(`Expected at most one item, but found ${items.length}.`);
    }
    return items[0] ?? null;
}"#;

const TSCONFIG: &str = r#"{
    "compilerOptions": {
        "strict": true,
        "outDir": "bin",
        "target": "es2020",
        "module": "commonjs",
        "moduleResolution": "node",
        "sourceMap": true,
        "skipLibCheck": true,
        "forceConsistentCasingInFileNames": true
    },
    "files": ["index.ts"]
}
"#;

pub(super) fn print(program: &Program) -> Printed {
    let reserved = RESERVED
        .split_whitespace()
        .map(str::to_owned)
        .chain(program.packages.iter().map(|package| alias(package)));
    let names = Names::new(program, Case::Camel, reserved, "config");
    let mut printer = Printer {
        names,
        node_modules: BTreeSet::new(),
        variables: BTreeMap::new(),
        needs_single_or_none: false,
        refusals: Vec::new(),
    };
    let main = printer.program(program);
    Printed {
        runtime: "nodejs".into(),
        main,
        other_files: vec![
            ("package.json".into(), package_json(program)),
            ("tsconfig.json".into(), TSCONFIG.into()),
        ],
        ignored: &["/bin/", "/node_modules/"],
        setup: vec!["npm install".into()],
        refusals: printer.refusals,
        ..Printed::default()
    }
}

fn package_json(program: &Program) -> String {
    let providers = program
        .packages
        .iter()
        .map(|package| (npm_name(package), package.version.as_deref().unwrap_or("latest")));
    let mut dependencies: Vec<_> =
        providers.chain([("@pulumi/pulumi".into(), "^3.248.0")]).collect();
    dependencies.sort();
    let dependencies: Vec<_> = dependencies
        .iter()
        .map(|(name, version)| format!("{}: {}", json!(name), json!(version)))
        .collect();
    format!(
        r#"{{
    "name": {},
    "private": true,
    "main": "index.ts",
    "dependencies": {{
        {}
    }},
    "devDependencies": {{
        "@types/node": "^20.0.0",
        "typescript": "^5.0.0"
    }}
}}
"#,
        json!(super::slug(&program.name)),
        dependencies.join(",\n        "),
    )
}

fn npm_name(package: &Package) -> String {
    package
        .fact(&["nodejs", "packageName"])
        .map_or_else(|| format!("@pulumi/{}", package.name), str::to_owned)
}

fn alias(package: &Package) -> String {
    let alias = Case::Camel.of(package.nickname());
    if RESERVED.split_whitespace().any(|word| word == alias) { alias + "Provider" } else { alias }
}

fn qualified(member: &Member) -> String {
    let modules = member
        .module_path("nodejs", "moduleToPackage")
        .into_iter()
        .map(|name| name.to_lowercase().replace('-', "_"));
    [alias(&member.package)]
        .into_iter()
        .chain(modules)
        .chain([member.name.to_string()])
        .collect::<Vec<_>>()
        .join(".")
}

struct Printer<'a> {
    names: Names<'a>,
    node_modules: BTreeSet<&'static str>,
    /// The names of the variables so far, by where they are from and what they hold.
    variables: BTreeMap<(&'a Path, String), String>,
    needs_single_or_none: bool,
    refusals: Vec<Refusal>,
}

impl<'a> Printer<'a> {
    fn program(&mut self, program: &'a Program) -> String {
        let bags = lines_of(program.config_namespaces(), |namespace| {
            format!(
                "const {} = new pulumi.Config({});",
                self.names.bag(namespace),
                namespace.map(quote).unwrap_or_default()
            )
        });
        let statements = statement_groups(program, bags, |statement| {
            lines_of(self.statement(statement), |code| code.under(&statement.comments))
        });
        let outputs = self.outputs(&program.outputs);

        let import =
            |alias: &str, module: &str| format!("import * as {alias} from {};", quote(module));
        let mut imports =
            lines_of(&self.node_modules, |module| import(module, &format!("node:{module}")));
        imports.push(import("pulumi", "@pulumi/pulumi").into());
        imports.extend(lines_of(&program.packages, |package| {
            import(&alias(package), &npm_name(package))
        }));
        let functions = lines_of(self.needs_single_or_none.then_some(SINGLE_OR_NONE), Doc::from);
        let groups = [imports, remarks(&program.comments)]
            .into_iter()
            .chain(statements)
            .chain([outputs, functions]);
        render(&paragraphs(groups), &STYLE)
    }

    fn statement(&mut self, statement: &'a Statement) -> Option<Doc> {
        let name = self.names.of(statement.local);
        let created = match &statement.definition {
            Definition::Config(config) => {
                return Some(code!["const ", name, " = ", self.config(config), ";"]);
            }
            Definition::Variable(value) => return self.variable(statement, value),
            Definition::Resource(resource) => self.resource(resource),
            Definition::StackReference { name, stack, options } => {
                let mut arguments = vec![quote(name).into()];
                if stack.as_literal_text() != Some(name) || !options.is_empty() {
                    arguments.push(code!["{ name: ", self.present(stack), " }"]);
                }
                arguments.extend(self.options(options));
                call("new pulumi.StackReference", arguments)
            }
        };
        Some(if statement.is_used {
            code!["const ", name, " = ", created, ";"]
        } else {
            code![created, ";"]
        })
    }

    /// Types are structural here, so a variable that is declared for two types needs no second copy.
    fn variable(&mut self, statement: &'a Statement, value: &Expr) -> Option<Doc> {
        let name = self.names.of(statement.local);
        let is_empty_list = matches!(&value.kind, Kind::List(items) if items.is_empty());
        let annotation =
            if is_empty_list { format!(": {}", type_name(&value.ty)) } else { String::new() };
        let definition = code![annotation, " = ", self.present(value), ";"];
        let text = render(&[definition.clone().into()], &STYLE);
        let first = self.variables.entry((&statement.path, text)).or_insert_with(|| name.clone());
        self.names.spell(statement.local, first.clone());
        (*first == name).then(|| code!["const ", name, definition])
    }

    fn config(&mut self, config: &'a Config) -> Doc {
        let verb = if config.default.is_some() { "get" } else { "require" };
        let secrecy = if config.is_secret { "Secret" } else { "" };
        let kind = match &config.ty {
            Type::String => String::new(),
            Type::Int | Type::Number => "Number".into(),
            Type::Bool => "Boolean".into(),
            other => format!("Object<{}>", type_name(other)),
        };
        let read = format!(
            "{}.{verb}{secrecy}{kind}({})",
            self.names.bag(config.namespace.as_deref()),
            quote(&config.key)
        );
        match &config.default {
            Some(default) => code![read, " ?? ", self.present(default)],
            None => read.into(),
        }
    }

    fn resource(&mut self, resource: &Resource) -> Doc {
        let class = qualified(&resource.class);
        let fields = self.fields(&resource.fields).broken_if(true).into();
        let options = self.options(&resource.options);
        let mut arguments = vec![quote(&resource.name).into()];
        let Some(id) = &resource.existing else {
            arguments.extend([fields].into_iter().chain(options));
            return call(&format!("new {class}"), arguments);
        };
        arguments.push(self.present(id));
        if resource.class.package.reads_take_state()
            && (!resource.fields.is_empty() || options.is_some())
        {
            arguments.push(fields);
        }
        arguments.extend(options);
        call(&format!("{class}.get"), arguments)
    }

    fn options(&mut self, options: &[Setting]) -> Option<Doc> {
        let lines = lines_of(options, |setting| {
            code![setting.name, ": ", self.setting(&setting.value)].under(&setting.comments)
        });
        (!lines.is_empty()).then(|| braces(lines).into())
    }

    fn setting(&mut self, value: &SettingValue) -> Doc {
        match value {
            SettingValue::Resource(resource) => self.names.of(*resource).into(),
            SettingValue::Resources(resources) => {
                List::new("[", resources.iter().map(|id| self.names.of(*id)), "]").into()
            }
            SettingValue::Value(value) => self.value(value),
            SettingValue::Timeouts(timeouts) => braces(self.named(timeouts)).into(),
            SettingValue::Aliases(aliases) => {
                List::new("[", lines_of(aliases, |alias| self.alias(alias)), "]").into()
            }
        }
    }

    fn alias(&mut self, alias: &Alias) -> Doc {
        match alias {
            Alias::Urn(urn) => self.present(urn),
            Alias::Parts(parts, parent) => {
                let mut lines = self.named(parts);
                lines.extend(lines_of(parent, |parent| match parent {
                    FormerParent::None => "parent: pulumi.rootStackResource".into(),
                    FormerParent::Resource(resource) => code!["parent: ", self.names.of(*resource)],
                    FormerParent::Urn(urn) => code!["parent: ", self.present(urn)],
                }));
                braces(lines).into()
            }
        }
    }

    fn named(&mut self, values: &[(&str, Expr)]) -> Vec<Line> {
        lines_of(values, |(name, value)| code![*name, ": ", self.present(value)])
    }

    /// An output's name must survive exactly, so one that cannot name a constant changes the form of all.
    fn outputs(&mut self, outputs: &[StackOutput]) -> Vec<Line> {
        let is_free = |name: &str| {
            is_identifier(name) && !name.starts_with("__") && !self.names.is_taken(name)
        };
        if outputs.iter().all(|output| is_free(&output.name)) {
            return lines_of(outputs, |output| {
                code!["export const ", &output.name, " = ", self.value(&output.value), ";"]
                    .under(&output.comments)
            });
        }
        let lines = lines_of(outputs, |output| {
            let value = self.value(&output.value);
            self.property(&output.name, &output.value, value).under(&output.comments)
        });
        vec![code!["export = ", braces(lines).broken_if(true), ";"].into()]
    }

    fn property(&mut self, key: &str, source: &Expr, value: Doc) -> Doc {
        if key == "__proto__" {
            let reason = "Pulumi's Node.js SDK drops a key named __proto__. Rename the key, or choose another language.";
            self.refusals.push(Refusal::new(&source.path, reason));
        }
        match source.kind {
            Kind::Local(local) if self.names.of(local) == key => value,
            _ => code![if is_identifier(key) { key.to_owned() } else { quote(key) }, ": ", value],
        }
    }

    fn fields(&mut self, fields: &[Field]) -> List {
        let lines = lines_of(fields, |field| {
            let value = self.present(&field.value);
            self.property(&field.property.name, &field.value, value).under(&field.comments)
        });
        braces(lines).broken_if(super::is_nested(fields.iter().map(|field| &field.value)))
    }

    /// The value, with a type that excludes `undefined`.
    fn present(&mut self, expr: &Expr) -> Doc {
        match &expr.kind {
            Kind::Access(base, steps) => self.access(base, steps, true),
            _ => self.value(expr),
        }
    }

    fn value(&mut self, expr: &Expr) -> Doc {
        match &expr.kind {
            Kind::Null => "null".into(),
            Kind::Bool(value) => value.to_string().into(),
            Kind::Number(value) => number(*value).into(),
            Kind::String(text) if reads_as_lines(text) => {
                format!("`{}`", template_text(text, true)).into()
            }
            Kind::String(text) => quote(text).into(),
            Kind::List(items) => {
                let lines = lines_of(items, |item| self.present(&item.value).under(&item.comments));
                List::new("[", lines, "]").broken_if(super::is_table(items)).into()
            }
            Kind::Map(entries) => {
                let lines = lines_of(entries, |entry| self.entry(entry).under(&entry.comments));
                braces(lines)
                    .broken_if(super::is_nested(entries.iter().map(|entry| &entry.value)))
                    .into()
            }
            Kind::Object(fields) => self.fields(fields).into(),
            Kind::Local(local) => self.names.of(*local).into(),
            Kind::Access(base, steps) => self.access(base, steps, false),
            Kind::Text(parts) => self.text(parts, expr.is_output()),
            Kind::Call(builtin, arguments) => self.builtin(*builtin, arguments),
            Kind::Lookup(lookup) => {
                let arguments = lookup.arguments.as_ref().map(|fields| self.fields(fields).into());
                call(
                    &format!("{}Output", qualified(&lookup.function)),
                    arguments.into_iter().chain(self.options(&lookup.options)),
                )
            }
            Kind::Apply(sources, body) => {
                let outputs: Vec<Doc> =
                    sources.iter().map(|(_, source)| self.present(source)).collect();
                let parameters = self.names.parameters(sources).join(", ");
                let body = if matches!(body.kind, Kind::Map(_)) {
                    code!["(", self.value(body), ")"]
                } else {
                    self.value(body)
                };
                match <[Doc; 1]>::try_from(outputs) {
                    Ok([output]) => code![output, ".apply(", parameters, " => ", body, ")"],
                    Err(all) => code![
                        "pulumi.all([",
                        Doc::join(all, ", "),
                        "]).apply(([",
                        parameters,
                        "]) => ",
                        body,
                        ")"
                    ],
                }
            }
            Kind::Convert(inner) => {
                let value = self.present(inner);
                // The schema calls these types different, so the compiler may too.
                match (&inner.ty, expr.ty.innermost()) {
                    (Type::Any, _) => value,
                    (Type::Union(_), _) => code!["(", value, " as any)"],
                    (_, Type::Enum(..) | Type::Object(_)) => code![value, " as any"],
                    _ => value,
                }
            }
        }
    }

    fn entry(&mut self, entry: &Entry) -> Doc {
        let value = self.present(&entry.value);
        match entry.key.as_literal_text() {
            Some(key) => self.property(key, &entry.value, value),
            None => code!["[", self.value(&entry.key), "]: ", value],
        }
    }

    /// An output passes a step on to its value. That loses the type of an optional field, and
    /// fails for a name that outputs have themselves, so from there on a function takes the steps.
    fn access(&mut self, base: &Expr, steps: &[Step], is_required: bool) -> Doc {
        let always_set = sets_every_output(base, steps);
        let is_optional = |step: &Step| step.is_optional() && !always_set;
        let is_own_member = |name: &str| {
            name.starts_with("__") || OUTPUT_MEMBERS.split_whitespace().any(|own| own == name)
        };
        let mut code = self.value(base);
        let (mut is_output, mut may_be_absent, mut hint) =
            (base.is_output(), false, "value".to_owned());
        let mut rest = steps;
        while let [step, after @ ..] = rest {
            let needs_type = is_optional(step) && (is_required || !after.is_empty());
            if is_output && (may_be_absent || needs_type || is_own_member(step.hint())) {
                break;
            }
            code = code![code, selector(step, "")];
            is_output |= base.ty == Type::Resource;
            hint = step.name_after(&hint);
            (may_be_absent, rest) = (is_optional(step), after);
        }
        if rest.is_empty() && !(may_be_absent && is_required) {
            return code;
        }
        let name = self.names.parameter(&hint);
        let mut body = name.clone();
        for step in rest {
            let mark = if is_required { "!" } else { "?" };
            body += &selector(step, if may_be_absent { mark } else { "" });
            may_be_absent = is_optional(step);
        }
        let end = if may_be_absent && is_required { "!" } else { "" };
        code![code, format!(".apply({name} => {body}{end})")]
    }

    fn text(&mut self, parts: &[Expr], is_output: bool) -> Doc {
        if let ([only], false) = (parts, is_output) {
            return call("String", [self.value(only)]);
        }
        let as_lines = reads_as_lines(&super::outline_of(parts));
        let pieces = parts.iter().map(|part| match part.as_literal_text() {
            Some(text) => template_text(text, as_lines).into(),
            None => code!["${", self.value(part), "}"],
        });
        code![if is_output { "pulumi.interpolate`" } else { "`" }, pieces.collect::<Doc>(), "`"]
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Doc {
        let is_plain = arguments.iter().all(|argument| argument.timing == Timing::Plain);
        let is_map = arguments.first().is_some_and(|argument| matches!(argument.ty, Type::Map(_)));
        let template = match builtin {
            Builtin::Join => "$1.join($0)",
            Builtin::Split => "$1.split($0)",
            Builtin::Select => "$1[$0]",
            Builtin::Length if is_map => "Object.keys($0).length",
            Builtin::Length => "$0.length",
            Builtin::SingleOrNone => "singleOrNone($0)",
            Builtin::ToJson if is_plain => "JSON.stringify($0)",
            Builtin::ToJson => "pulumi.jsonStringify($0)",
            Builtin::Secret => "pulumi.secret($0)",
            Builtin::Unsecret if arguments.iter().all(Expr::is_output) => "pulumi.unsecret($0)",
            Builtin::Unsecret => "pulumi.unsecret(pulumi.output($0))",
            Builtin::ToBase64 => r#"Buffer.from($0).toString("base64")"#,
            Builtin::FromBase64 => r#"Buffer.from($0, "base64").toString("utf8")"#,
            Builtin::Sha1 => r#"crypto.createHash("sha1").update($0).digest("hex")"#,
            Builtin::ReadFile => r#"fs.readFileSync($0, "utf8")"#,
            Builtin::FileBase64 => r#"fs.readFileSync($0, "base64")"#,
            Builtin::FileBase64Sha256 => {
                r#"crypto.createHash("sha256").update(fs.readFileSync($0)).digest("base64")"#
            }
            Builtin::StringAsset => "new pulumi.asset.StringAsset($0)",
            Builtin::FileAsset => "new pulumi.asset.FileAsset($0)",
            Builtin::RemoteAsset => "new pulumi.asset.RemoteAsset($0)",
            Builtin::FileArchive => "new pulumi.asset.FileArchive($0)",
            Builtin::RemoteArchive => "new pulumi.asset.RemoteArchive($0)",
            Builtin::AssetArchive => "new pulumi.asset.AssetArchive($0)",
            Builtin::StackOutput => "$0.getOutput($1)",
            Builtin::Project => "pulumi.getProject()",
            Builtin::Stack => "pulumi.getStack()",
            Builtin::Organization => "pulumi.getOrganization()",
            Builtin::WorkingDirectory => "process.cwd()",
            Builtin::RootDirectory => "pulumi.runtime.getRootDirectory()",
        };
        self.needs_single_or_none |= builtin == Builtin::SingleOrNone;
        self.node_modules.extend(
            ["crypto", "fs"].into_iter().filter(|module| template.contains(&format!("{module}."))),
        );
        super::fill(template, arguments.iter().map(|argument| self.present(argument)).collect())
    }
}

/// The Kubernetes SDK types every field of an output as set, whatever its schema requires.
fn sets_every_output(base: &Expr, steps: &[Step]) -> bool {
    let types = [&base.ty].into_iter().chain(steps.iter().map(|step| &step.ty));
    types.map(Type::innermost).any(|ty| {
        matches!(ty, Type::Object(member) if member.package.fact(&["nodejs", "compatibility"]) == Some("kubernetes20"))
    })
}

/// `mark` is `?` or `!` after a value that may be absent.
fn selector(step: &Step, mark: &str) -> String {
    let before_bracket = if mark == "?" { "?." } else { mark };
    match &step.to {
        Selector::Index(index) => format!("{before_bracket}[{index}]"),
        _ if is_identifier(step.hint()) => format!("{mark}.{}", step.hint()),
        _ => format!("{before_bracket}[{}]", quote(step.hint())),
    }
}

fn template_text(text: &str, as_lines: bool) -> String {
    let special = |character| match character {
        '`' => Some("\\`"),
        '"' => Some("\""),
        '\n' if as_lines => Some("\n"),
        _ => None,
    };
    escape(text, special).replace("${", "\\${")
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Bool => "boolean".into(),
        Type::Int | Type::Number => "number".into(),
        Type::String => "string".into(),
        Type::List(item) => format!("{}[]", type_name(item)),
        Type::Map(value) => format!("Record<string, {}>", type_name(value)),
        _ => "any".into(),
    }
}

fn braces(lines: Vec<Line>) -> List {
    List::new("{", lines, "}").padded()
}

fn call(function: &str, arguments: impl IntoIterator<Item = Doc>) -> Doc {
    code![function, "(", Doc::join(arguments, ", "), ")"]
}
