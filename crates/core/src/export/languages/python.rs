//! The Python printer.

use std::collections::BTreeSet;

use stackform_yaml::Value;

use super::{Printed, lines_of, statement_groups};
use crate::export::{
    layout::{Doc, Line, List, Style, code, paragraphs, remarks, render},
    literals::{escape, number, quote, reads_as_lines},
    lowered::*,
    names::{Case, Names, is_identifier, upper_first},
    sdk::{Member, Package, Property, Type},
};

const STYLE: Style = Style { indent: "    ", width: 100, comment: "#" };

/// The SDKs put `_` after a name that is one of these.
const KEYWORDS: &str = "and as assert async await break class continue def del elif else except exec finally for \
    from global if import in is lambda nonlocal not or pass print raise return try while with yield";

const OTHER_RESERVED: &str = "base64 bool dict float getattr hashlib int isinstance json len list os pathlib \
    property pulumi schema_keys single_or_none str to_text type vars";

/// An output answers to these itself, so it cannot pass them on to its value.
const OUTPUT_MEMBERS: &str = "all apply concat format from_input future get is_known is_secret json_dumps \
    json_loads recover resources secret unsecret";

const SCHEMA_KEYS: &str = r#"def schema_keys(value):
    """The value with its fields spelled as in the provider's schema, not in snake_case."""
    if isinstance(value, list):
        return [schema_keys(item) for item in value]
    if type(value) is dict:
        return {key: schema_keys(item) for key, item in value.items()}
    getters = [field.fget for field in vars(type(value)).values() if isinstance(field, property)]
    fields = {getter._pulumi_name: getter(value) for getter in getters}
    present = {name: item for name, item in fields.items() if item is not None}
    return schema_keys(present) if fields or isinstance(value, dict) else value"#;

const SINGLE_OR_NONE: &str = r#"def single_or_none(items):
    if len(items) > 1:
        raise ValueError(f"Expected at most one item, but found {len(items)}.")
    return items[0] if items else None"#;

const TO_TEXT: &str = r#"def to_text(value):
    """As str, but "true" for True and "80" for 80.0."""
    if isinstance(value, bool):
        return str(value).lower()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)"#;

pub(super) fn print(program: &Program) -> Printed {
    let words =
        KEYWORDS.split_whitespace().chain(OTHER_RESERVED.split_whitespace()).map(str::to_owned);
    let reserved = words.chain(program.packages.iter().map(|package| alias(package)));
    let names = Names::new(program, Case::Snake, reserved, "config");
    let mut printer = Printer {
        names,
        modules: BTreeSet::new(),
        functions: BTreeSet::new(),
        uses_classes: false,
    };
    let options = Value::map([("toolchain", "pip"), ("virtualenv", "venv")]);
    Printed {
        runtime: Value::map([("name", "python".into()), ("options", options)]),
        main: printer.program(program),
        other_files: vec![("requirements.txt".into(), requirements(program))],
        ignored: &["/venv/", "__pycache__/"],
        setup: vec!["pulumi install".into()],
        ..Printed::default()
    }
}

fn requirements(program: &Program) -> String {
    let mut lines = vec!["pulumi>=3.248.0,<4.0.0".to_owned()];
    for package in &program.packages {
        let name = import_name(package).replace('_', "-");
        lines.push(
            package.version.as_ref().map_or(name.clone(), |version| format!("{name}=={version}")),
        );
        lines.extend(package.fact(&["python", "extraRequirement"]).map(str::to_owned));
    }
    lines.join("\n") + "\n"
}

fn import_name(package: &Package) -> String {
    let name = package
        .fact(&["python", "packageName"])
        .map_or_else(|| format!("pulumi_{}", package.name), str::to_owned);
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

fn alias(package: &Package) -> String {
    let alias = Case::Snake.of(package.nickname());
    let mut reserved = KEYWORDS.split_whitespace().chain(OTHER_RESERVED.split_whitespace());
    if reserved.any(|word| word == alias) { alias + "_provider" } else { alias }
}

fn qualified(member: &Member, name: &str) -> String {
    let modules = member
        .module_path("python", "moduleNameOverrides")
        .into_iter()
        .map(|name| snake_case(&name.to_lowercase()));
    [alias(&member.package)]
        .into_iter()
        .chain(modules)
        .chain([name.to_owned()])
        .collect::<Vec<_>>()
        .join(".")
}

fn property_name(property: &Property) -> String {
    property.python_name.clone().unwrap_or_else(|| snake_case(&property.name))
}

/// A schema's name as the SDKs spell it: `hostIP` is `host_ip`, `clusterIPs` is `cluster_ips`.
fn snake_case(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    let mut spelled = String::new();
    for (index, character) in characters.iter().enumerate() {
        let previous = index.checked_sub(1).and_then(|index| characters.get(index));
        let ends_acronym =
            characters.get(index + 1).is_some_and(|next| next.is_lowercase() && *next != 's');
        if character.is_uppercase()
            && previous.is_some_and(|previous| !previous.is_uppercase() || ends_acronym)
        {
            spelled.push('_');
        }
        spelled.push(if character.is_ascii_alphanumeric() {
            character.to_ascii_lowercase()
        } else {
            '_'
        });
    }
    if KEYWORDS.split_whitespace().any(|word| word == spelled) { spelled + "_" } else { spelled }
}

struct Printer<'a> {
    names: Names<'a>,
    modules: BTreeSet<&'static str>,
    functions: BTreeSet<&'static str>,
    /// The SDK restores the schema's names in a dict only among a resource's inputs. Objects that go
    /// anywhere else are written with their `Args` classes.
    uses_classes: bool,
}

impl<'a> Printer<'a> {
    fn program(&mut self, program: &'a Program) -> String {
        let bags = lines_of(program.config_namespaces(), |namespace| {
            format!(
                "{} = pulumi.Config({})",
                self.names.bag(namespace),
                namespace.map(quote).unwrap_or_default()
            )
        });
        let statements = statement_groups(program, bags, |statement| {
            vec![self.statement(statement).under(&statement.comments)]
        });
        let outputs = lines_of(&program.outputs, |output| {
            code!["pulumi.export(", quote(&output.name), ", ", self.untyped(&output.value), ")"]
                .under(&output.comments)
        });

        let standard = lines_of(&self.modules, |module| format!("import {module}"));
        let mut imports = vec!["import pulumi".into()];
        imports.extend(lines_of(&program.packages, |package| {
            format!("import {} as {}", import_name(package), alias(package))
        }));
        let mut functions: Vec<_> =
            self.functions.iter().map(|function| vec![Line::blank(), (*function).into()]).collect();
        if let Some(last) = functions.last_mut() {
            last.push(Line::blank());
        }
        let groups =
            [standard, imports].into_iter().chain(functions).chain([remarks(&program.comments)]);
        render(&paragraphs(groups.chain(statements).chain([outputs])), &STYLE)
    }

    fn statement(&mut self, statement: &'a Statement) -> Doc {
        let name = self.names.of(statement.local);
        self.uses_classes = !matches!(&statement.definition, Definition::Resource(resource) if !resource.class.is_provider());
        let created = match &statement.definition {
            Definition::Config(config) => return code![name, " = ", self.config(config)],
            Definition::Variable(value) => return code![name, " = ", self.value(value)],
            Definition::Resource(resource) => self.resource(resource),
            Definition::StackReference { name, stack, options } => {
                let mut arguments = vec![quote(name).into()];
                if stack.as_literal_text() != Some(name) {
                    arguments.push(code!["stack_name=", self.value(stack)].into());
                }
                arguments.extend(self.options("ResourceOptions", options));
                call("pulumi.StackReference", arguments)
            }
        };
        if statement.is_used { code![name, " = ", created] } else { created }
    }

    fn config(&mut self, config: &'a Config) -> Doc {
        let verb = if config.default.is_some() { "get" } else { "require" };
        let secrecy = if config.is_secret { "_secret" } else { "" };
        let kind = match config.ty {
            Type::String => "",
            Type::Int => "_int",
            Type::Number => "_float",
            Type::Bool => "_bool",
            _ => "_object",
        };
        let method =
            format!("{}.{verb}{secrecy}{kind}", self.names.bag(config.namespace.as_deref()));
        let key = quote(&config.key);
        match &config.default {
            // An output is always true, so `or` cannot lose a 0 or an empty text here.
            Some(default) if config.is_secret => {
                code![method, "(", key, ") or ", self.value(default)]
            }
            Some(default) => code![method, "(", key, ", ", self.value(default), ")"],
            None => code![method, "(", key, ")"],
        }
    }

    fn resource(&mut self, resource: &Resource) -> Doc {
        let mut arguments = vec![quote(&resource.name).into()];
        arguments.extend(lines_of(&resource.existing, |id| self.value(id)));
        arguments.extend(self.keywords(&resource.fields));
        arguments.extend(self.options("ResourceOptions", &resource.options));
        let class = qualified(&resource.class, &resource.class.name);
        let method = if resource.existing.is_some() { ".get" } else { "" };
        code![class, method, List::new("(", arguments, ")").broken_if(!resource.fields.is_empty())]
    }

    fn keywords(&mut self, fields: &[Field]) -> Vec<Line> {
        lines_of(fields, |field| {
            let name = property_name(&field.property);
            let suffix = if matches!(name.as_str(), "opts" | "resource_name") { "_" } else { "" };
            code![name, suffix, "=", self.field_value(field)].under(&field.comments)
        })
    }

    fn field_value(&mut self, field: &Field) -> Doc {
        if field.property.ty == Type::Any {
            self.untyped(&field.value)
        } else {
            self.value(&field.value)
        }
    }

    fn options(&mut self, class: &str, options: &[Setting]) -> Option<Line> {
        let lines = lines_of(options, |setting| {
            code![snake_case(setting.name), "=", self.setting(&setting.value)]
                .under(&setting.comments)
        });
        (!lines.is_empty()).then(|| call(&format!("opts=pulumi.{class}"), lines).into())
    }

    fn setting(&mut self, value: &SettingValue) -> Doc {
        match value {
            SettingValue::Resource(resource) => self.names.of(*resource).into(),
            SettingValue::Resources(resources) => {
                List::new("[", resources.iter().map(|id| self.names.of(*id)), "]").into()
            }
            SettingValue::Value(value) => self.untyped(value),
            SettingValue::Timeouts(timeouts) => call("pulumi.CustomTimeouts", self.named(timeouts)),
            SettingValue::Aliases(aliases) => {
                List::new("[", lines_of(aliases, |alias| self.alias(alias)), "]").into()
            }
        }
    }

    fn alias(&mut self, alias: &Alias) -> Doc {
        match alias {
            Alias::Urn(urn) => self.value(urn),
            Alias::Parts(parts, parent) => {
                let mut lines = self.named(parts);
                lines.extend(lines_of(parent, |parent| match parent {
                    FormerParent::None => "parent=pulumi.ROOT_STACK_RESOURCE".into(),
                    FormerParent::Resource(resource) => code!["parent=", self.names.of(*resource)],
                    FormerParent::Urn(urn) => code!["parent=", self.value(urn)],
                }));
                call("pulumi.Alias", lines)
            }
        }
    }

    fn named(&mut self, values: &[(&str, Expr)]) -> Vec<Line> {
        lines_of(values, |(name, value)| {
            code![*name, if *name == "type" { "_=" } else { "=" }, self.value(value)]
        })
    }

    /// A value for a place where no schema tells the SDK how its fields are spelled.
    fn untyped(&mut self, expr: &Expr) -> Doc {
        if expr.ty.holds_objects() {
            self.through("schema_keys", SCHEMA_KEYS, expr)
        } else {
            self.value(expr)
        }
    }

    fn through(&mut self, name: &str, definition: &'static str, expr: &Expr) -> Doc {
        self.functions.insert(definition);
        let value = self.value(expr);
        if expr.is_output() {
            code![value, ".apply(", name, ")"]
        } else {
            code![name, "(", value, ")"]
        }
    }

    fn element(&mut self, collection: &Expr, value: &Expr) -> Doc {
        if collection.ty.element() == Some(&Type::Any) {
            self.untyped(value)
        } else {
            self.value(value)
        }
    }

    fn value(&mut self, expr: &Expr) -> Doc {
        match &expr.kind {
            Kind::Null => "None".into(),
            Kind::Bool(value) => upper_first(&value.to_string()).into(),
            Kind::Number(value) => number(*value).into(),
            Kind::String(text) => string(&[Some(text)], false, String::new).into(),
            Kind::List(items) => {
                let lines =
                    lines_of(items, |item| self.element(expr, &item.value).under(&item.comments));
                List::new("[", lines, "]").broken_if(super::is_table(items)).into()
            }
            Kind::Map(entries) => {
                let lines = lines_of(entries, |entry| {
                    code![self.value(&entry.key), ": ", self.element(expr, &entry.value)]
                        .under(&entry.comments)
                });
                List::new("{", lines, "}")
                    .broken_if(super::is_nested(entries.iter().map(|entry| &entry.value)))
                    .into()
            }
            Kind::Object(fields) => self.object(&expr.ty, fields),
            Kind::Local(local) => self.names.of(*local).into(),
            Kind::Access(base, steps) => self.access(base, steps),
            Kind::Text(parts) => self.text(parts, expr.is_output()),
            Kind::Call(builtin, arguments) => self.builtin(*builtin, arguments),
            Kind::Lookup(lookup) => self.lookup(lookup),
            Kind::Apply(sources, body) => self.apply(sources, body),
            Kind::Convert(inner) => self.value(inner),
        }
    }

    fn object(&mut self, ty: &Type, fields: &[Field]) -> Doc {
        let is_nested = super::is_nested(fields.iter().map(|field| &field.value));
        if let (Type::Object(member), true) = (ty, self.uses_classes) {
            let class = qualified(member, &format!("{}Args", upper_first(&member.name)));
            return code![class, List::new("(", self.keywords(fields), ")").broken_if(is_nested)];
        }
        let lines = lines_of(fields, |field| {
            code![quote(&property_name(&field.property)), ": ", self.field_value(field)]
                .under(&field.comments)
        });
        List::new("{", lines, "}").broken_if(is_nested).into()
    }

    fn lookup(&mut self, lookup: &Lookup) -> Doc {
        let outer = std::mem::replace(&mut self.uses_classes, true);
        let mut arguments = self.keywords(lookup.arguments.as_deref().unwrap_or_default());
        self.uses_classes = outer;
        arguments.extend(self.options("InvokeOutputOptions", &lookup.options));
        call(
            &qualified(&lookup.function, &format!("{}_output", snake_case(&lookup.function.name))),
            arguments,
        )
    }

    fn apply(&mut self, sources: &[(LocalId, Expr)], body: &Expr) -> Doc {
        let outputs: Vec<Doc> = sources.iter().map(|(_, source)| self.value(source)).collect();
        let (output, parameter) = match <[Doc; 1]>::try_from(outputs) {
            Ok([output]) => (output, self.names.parameters(sources).concat()),
            Err(all) => {
                let parameter = self.names.parameter("args");
                let keys = self.names.parameters(sources);
                for ((local, _), key) in sources.iter().zip(&keys) {
                    self.names.spell(*local, format!("{parameter}[\"{key}\"]"));
                }
                let named = lines_of(keys.iter().zip(all), |(key, output)| code![key, "=", output]);
                (call("pulumi.Output.all", named), parameter)
            }
        };
        code![
            output,
            call(".apply", vec![code!["lambda ", parameter, ": ", self.value(body)].into()])
        ]
    }

    fn access(&mut self, base: &Expr, steps: &[Step]) -> Doc {
        let (mut code, mut is_output, mut hint) =
            (self.value(base), base.is_output(), "value".to_owned());
        for step in steps {
            let attribute = match &step.to {
                Selector::Index(index) => format!("[{index}]"),
                Selector::Key(key) => format!("[{}]", quote(key)),
                Selector::Property(property) => format!(".{}", property_name(property)),
                Selector::Id | Selector::Urn => format!(".{}", step.hint()),
            };
            let is_own_member = OUTPUT_MEMBERS
                .split_whitespace()
                .any(|name| attribute.strip_prefix('.') == Some(name));
            code = if is_output && is_own_member {
                code![
                    code,
                    format!(".apply(lambda {0}: {0}{attribute})", self.names.parameter(&hint))
                ]
            } else {
                code![code, attribute]
            };
            is_output |= base.ty == Type::Resource;
            hint = step.name_after(&hint);
        }
        code
    }

    fn text(&mut self, parts: &[Expr], is_output: bool) -> Doc {
        let holes: Vec<&Expr> =
            parts.iter().filter(|part| part.as_literal_text().is_none()).collect();
        let prints_itself = |part: &Expr| matches!(part.ty, Type::String | Type::Int);
        let mut values = holes
            .iter()
            .map(|part| {
                if prints_itself(part) {
                    self.value(part)
                } else {
                    self.through("to_text", TO_TEXT, part)
                }
            })
            .collect::<Vec<_>>()
            .into_iter();
        let pieces: Vec<_> = parts.iter().map(Expr::as_literal_text).collect();
        match parts {
            [only] if !prints_itself(only) => values.collect(),
            [_] if is_output => code![values.collect::<Doc>(), ".apply(str)"],
            [_] => code!["str(", values.collect::<Doc>(), ")"],
            _ if is_output => {
                let format = Doc::from(string(&pieces, true, String::new));
                call(
                    "pulumi.Output.format",
                    lines_of([format].into_iter().chain(values), |argument| argument),
                )
            }
            // Before Python 3.12, an f-string cannot hold an expression with quotes in it.
            _ if holes.iter().all(|part| self.is_bare(part)) => {
                let next = || {
                    render(&lines_of(values.next(), |value| value), &STYLE).trim_end().to_owned()
                };
                format!("f{}", string(&pieces, true, next)).into()
            }
            _ => code![
                string(&pieces, true, String::new),
                call(".format", lines_of(values, |value| value))
            ],
        }
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Doc {
        let is_plain = arguments.iter().all(|argument| argument.timing == Timing::Plain);
        let template = match builtin {
            Builtin::Join => "$0.join($1)",
            Builtin::Split => "$1.split($0)",
            Builtin::Select
                if arguments
                    .first()
                    .is_some_and(|index| matches!(index.kind, Kind::Convert(_))) =>
            {
                "$1[int($0)]"
            }
            Builtin::Select => "$1[$0]",
            Builtin::Length => "len($0)",
            Builtin::SingleOrNone => "single_or_none($0)",
            Builtin::ToJson if is_plain => {
                r#"json.dumps($0, separators=(",", ":"), sort_keys=True, ensure_ascii=False)"#
            }
            Builtin::ToJson => {
                r#"pulumi.Output.json_dumps($0, separators=(",", ":"), sort_keys=True, ensure_ascii=False)"#
            }
            Builtin::Secret => "pulumi.Output.secret($0)",
            Builtin::Unsecret if arguments.iter().all(Expr::is_output) => {
                "pulumi.Output.unsecret($0)"
            }
            Builtin::Unsecret => "pulumi.Output.unsecret(pulumi.Output.from_input($0))",
            Builtin::ToBase64 => "base64.b64encode($0.encode()).decode()",
            Builtin::FromBase64 => "base64.b64decode($0).decode()",
            Builtin::Sha1 => "hashlib.sha1($0.encode()).hexdigest()",
            // Reading it as text would change its line ends.
            Builtin::ReadFile => "pathlib.Path($0).read_bytes().decode()",
            Builtin::FileBase64 => "base64.b64encode(pathlib.Path($0).read_bytes()).decode()",
            Builtin::FileBase64Sha256 => {
                "base64.b64encode(hashlib.sha256(pathlib.Path($0).read_bytes()).digest()).decode()"
            }
            Builtin::StringAsset => "pulumi.StringAsset($0)",
            Builtin::FileAsset => "pulumi.FileAsset($0)",
            Builtin::RemoteAsset => "pulumi.RemoteAsset($0)",
            Builtin::FileArchive => "pulumi.FileArchive($0)",
            Builtin::RemoteArchive => "pulumi.RemoteArchive($0)",
            Builtin::AssetArchive => "pulumi.AssetArchive($0)",
            Builtin::StackOutput => "$0.get_output($1)",
            Builtin::Project => "pulumi.get_project()",
            Builtin::Stack => "pulumi.get_stack()",
            Builtin::Organization => "pulumi.get_organization()",
            Builtin::WorkingDirectory => "os.getcwd()",
            Builtin::RootDirectory => "pulumi.get_root_directory()",
        };
        self.functions.extend((builtin == Builtin::SingleOrNone).then_some(SINGLE_OR_NONE));
        let modules = ["base64", "hashlib", "json", "os", "pathlib"];
        self.modules
            .extend(modules.into_iter().filter(|module| template.contains(&format!("{module}."))));
        let loses_type = matches!(builtin, Builtin::ToJson | Builtin::SingleOrNone);
        let arguments = arguments
            .iter()
            .map(|argument| if loses_type { self.untyped(argument) } else { self.value(argument) });
        super::fill(template, arguments.collect())
    }

    /// Whether an expression is written without quotes, and briefly.
    fn is_bare(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Local(local) => is_identifier(&self.names.of(*local)),
            Kind::Call(_, arguments) => arguments.is_empty(),
            Kind::Convert(inner) => self.is_bare(inner),
            Kind::Access(base, steps) => {
                self.is_bare(base) && steps.iter().all(|step| matches!(step.to, Selector::Index(_)))
            }
            _ => false,
        }
    }
}

/// A string literal. Each piece that is None becomes braces around what `hole` gives.
fn string(pieces: &[Option<&str>], is_format: bool, mut hole: impl FnMut() -> String) -> String {
    let outline: String = pieces.iter().map(|piece| piece.unwrap_or("_")).collect();
    let as_lines = reads_as_lines(&outline);
    let keeps_quotes = as_lines && !outline.contains("\"\"\"") && !outline.ends_with('"');
    let special = |character| match character {
        '{' if is_format => Some("{{"),
        '}' if is_format => Some("}}"),
        '\n' if as_lines => Some("\n"),
        '"' if keeps_quotes => Some("\""),
        _ => None,
    };
    let inside: String = pieces
        .iter()
        .map(|piece| piece.map_or_else(|| format!("{{{}}}", hole()), |text| escape(text, special)))
        .collect();
    if as_lines { format!("\"\"\"\\\n{inside}\"\"\"") } else { format!("\"{inside}\"") }
}

fn call(function: &str, arguments: Vec<Line>) -> Doc {
    code![function, List::new("(", arguments, ")")]
}
