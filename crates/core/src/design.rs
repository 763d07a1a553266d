//! A document together with everything that follows from it.

use std::{fmt, sync::Arc};

use stackform_yaml::{Document, Edit, EditError, ParseError, Path, Value};

use crate::{
    Policy,
    catalog::{BUNDLED, Catalog, package_of},
    config_keys, links, policy,
    program::{Excess, Program, Role, SECTIONS, Scope, part, part_path},
    rules::{Diagnostic, Severity, Verdicts},
};

/// Immutable, and cheap to clone. Each change gives a new one, which reuses what it can.
#[derive(Clone, Debug)]
pub struct Design(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    document: Document,
    program: Program,
    verdicts: Verdicts,
    diagnostics: Vec<Diagnostic>,
}

/// Why a text cannot be opened as a design.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// Safe fixes that have not settled by then are fighting each other.
const MAX_FIX_ROUNDS: usize = 10;

impl Design {
    /// A design with nothing in it.
    pub const BLANK: &str = "name: my-project\nruntime: yaml\n";

    pub fn open(text: &str, catalog: &Catalog) -> Result<Self, Refusal> {
        Self::read(text, catalog, None)
    }

    pub fn with_text(&self, text: &str) -> Result<Self, Refusal> {
        Self::read(text, self.catalog(), Some(self))
    }

    fn read(text: &str, catalog: &Catalog, previous: Option<&Design>) -> Result<Self, Refusal> {
        let document = program_document(text)?;
        Self::check(document.clone(), catalog, previous)
            .map_err(|Excess { path, message }| refusal_at(&document, &path, message.into()))
    }

    pub fn with_catalog(&self, catalog: &Catalog) -> Self {
        self.under(self.policy().map(Policy::text), catalog)
    }

    /// Judged by the policy with this text, or by none. A policy that cannot be used stays in
    /// force, as an error, and is read again with each new catalog.
    pub fn with_policy(&self, text: Option<&str>) -> Self {
        self.under(text, self.catalog())
    }

    fn under(&self, policy: Option<&str>, catalog: &Catalog) -> Self {
        let mut program = Program::read(self.0.document.root(), catalog, Some(self.program()));
        program.policy = policy.map(|text| Arc::new(Policy::with_any_fault(text, catalog)));
        Self::judge(self.0.document.clone(), program, Some(self))
    }

    /// As the program of a project whose Pulumi.yaml is another file, as it is for a Main.yaml. The
    /// project's name and config come from there.
    pub fn in_project(&self, project_file: &Document) -> Self {
        let root = self.0.document.root();
        let mut program = Program::read_in(Some(project_file), root, self.catalog(), None);
        program.policy = self.0.program.policy.clone();
        program.stacks = self.0.program.stacks.clone();
        Self::judge(self.0.document.clone(), program, None)
    }

    /// With its project's stacks, which decide whether some fixes of config are safe.
    pub fn with_stacks(&self, stacks: crate::program::Stacks) -> Self {
        let root = self.0.document.root();
        let mut program = Program::read(root, self.catalog(), Some(self.program()));
        program.policy = self.0.program.policy.clone();
        program.stacks = Arc::new(stacks);
        Self::judge(self.0.document.clone(), program, Some(self))
    }

    /// As a Pulumi.yaml whose program is another file: Pulumi ignores the resources, variables and
    /// outputs here, and so do the rules.
    pub fn as_project_file(&self) -> Self {
        let entries = self.0.document.root().as_map().map(|map| map.entries()).unwrap_or_default();
        let settings = entries.iter().filter(|(key, _)| !Self::is_program_section(key));
        let program = Program::read(&Value::map(settings.cloned()), self.catalog(), None);
        Self::judge(self.0.document.clone(), program, None)
    }

    /// Whether Pulumi reads this top-level key only in the file that holds the program.
    pub fn is_program_section(key: &str) -> bool {
        SECTIONS.iter().any(|(name, _)| *name != "config" && name.eq_ignore_ascii_case(key))
    }

    /// With the policy's fixed values and defaults, as a starter is given them.
    pub fn with_presets(&self) -> Self {
        policy::in_starter(self)
    }

    pub fn apply(&self, edits: &[Edit]) -> Result<Self, EditError> {
        Self::check(self.0.document.apply(edits)?, self.catalog(), Some(self))
            .map_err(|Excess { path, message }| EditError { path, cause: message.into() })
    }

    /// Applies a form's edits together with whatever the provider says must change with them, and
    /// the policy's values for what they add.
    pub fn apply_guided(&self, edits: &[Edit]) -> Result<Self, EditError> {
        let edited = self.with_follow_ups(edits)?;
        Ok(policy::after_edits(self, edited, edits))
    }

    pub(crate) fn with_follow_ups(&self, edits: &[Edit]) -> Result<Self, EditError> {
        let edited = self.apply(edits)?;
        let mut follow_ups = self.follow_ups(&edited);
        follow_ups.extend(config_keys::follow_project_name(self.program(), edited.program()));
        match &follow_ups[..] {
            [] => Ok(edited),
            follow_ups => Ok(edited.apply(follow_ups).unwrap_or(edited)),
        }
    }

    /// What the providers say must change, now that this has become `edited`.
    pub(crate) fn follow_ups(&self, edited: &Self) -> Vec<Edit> {
        let (before, after) = (Scope::new(self.program()), Scope::new(edited.program()));
        let mut follow_ups = Vec::new();
        for (old, new) in self.program().declarations().iter().zip(edited.program().declarations())
        {
            if !Arc::ptr_eq(old, new)
                && old.path == new.path
                && old.token == new.token
                && new.role == Role::Resource
            {
                let (old, new) = (before.inputs(old), after.inputs(new));
                follow_ups.extend(
                    self.catalog()
                        .providers()
                        .flat_map(|provider| (provider.follow_up)(&old, &new)),
                );
                follow_ups.extend(links::follow_name(&old, &new));
            }
        }
        follow_ups
    }

    /// Applies the safe fixes until there are none.
    pub fn fix_all(&self) -> Self {
        let mut design = self.clone();
        for _ in 0..MAX_FIX_ROUNDS {
            match design.apply(&design.independent_safe_edits()) {
                Ok(fixed) if fixed.text() != design.text() => design = fixed,
                _ => break,
            }
        }
        design
    }

    /// The edits of as many safe fixes as cannot disturb each other.
    fn independent_safe_edits(&self) -> Vec<Edit> {
        let mut claimed = std::collections::BTreeSet::<Path>::new();
        let mut edits = Vec::new();
        let fixes =
            self.diagnostics().iter().filter_map(|one| one.fixes.iter().find(|fix| fix.safe));
        for fix in fixes {
            let reach: Vec<Path> = fix.edits.iter().flat_map(reach).collect();
            let overlaps = |path: &Path| {
                let below = claimed
                    .range(path.clone()..)
                    .next()
                    .is_some_and(|other| other.starts_with(path));
                below
                    || std::iter::successors(path.parent(), Path::parent)
                        .any(|above| claimed.contains(&above))
            };
            if !reach.iter().any(overlaps) {
                claimed.extend(reach);
                edits.extend(fix.edits.iter().cloned());
            }
        }
        edits
    }

    pub fn text(&self) -> &str {
        self.0.document.text()
    }

    pub fn document(&self) -> &Document {
        &self.0.document
    }

    pub fn program(&self) -> &Program {
        &self.0.program
    }

    pub fn catalog(&self) -> &Catalog {
        self.0.program.catalog()
    }

    /// In the order of the text. They are no verdict while a provider is missing.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics().iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub fn policy(&self) -> Option<&Policy> {
        self.0.program.policy()
    }

    /// The errors that are the policy's. While there is one, nothing is exported.
    pub fn breaches(&self) -> impl Iterator<Item = &Diagnostic> {
        let diagnostics = self.policy().map(|_| self.diagnostics()).unwrap_or_default();
        diagnostics.iter().filter(|one| self.policy().is_some_and(|policy| policy.is_breach(one)))
    }

    /// The bundled providers that this design or its policy uses and its catalog does not have yet.
    pub fn missing_providers(&self) -> Vec<&'static str> {
        let tokens = || self.program().declarations().iter().filter_map(|one| one.token.as_deref());
        let named = || self.policy().into_iter().flat_map(Policy::tokens);
        let is_used = |name: &str| tokens().chain(named()).any(|token| package_of(token) == name);
        let catalog = self.catalog();
        let is_missing = |name: &&str| {
            (!catalog.has(name) || !catalog.is_linked(name)) && is_used(name)
                || self.policy().is_some_and(|policy| policy.awaits_rules_of(name, catalog))
        };
        BUNDLED.into_iter().filter(is_missing).collect()
    }

    fn check(
        document: Document,
        catalog: &Catalog,
        previous: Option<&Design>,
    ) -> Result<Self, Excess> {
        let mut program = Program::read(document.root(), catalog, previous.map(Design::program));
        if let Some(excess) = program.excess.take() {
            return Err(excess);
        }
        program.policy = previous.and_then(|previous| previous.0.program.policy.clone());
        Ok(Self::judge(document, program, previous))
    }

    fn judge(document: Document, program: Program, previous: Option<&Design>) -> Self {
        let verdicts =
            Verdicts::on(&program, previous.map(|old| (&old.0.program, &old.0.verdicts)));
        let diagnostics = verdicts.diagnostics(&program, &document);
        Self(Arc::new(Checked { document, program, verdicts, diagnostics }))
    }
}

/// Two designs are equal when one is a clone of the other: comparing texts on every key would
/// cost as much as the document is long.
impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The paths below which an edit changes or moves things.
fn reach(edit: &Edit) -> Vec<Path> {
    let parent = || edit.path().parent().unwrap_or_default();
    match edit {
        Edit::Set { path, .. } | Edit::Insert { path, .. } => vec![path.clone()],
        Edit::Rename { path, key } => vec![path.clone(), parent().key(key.clone())],
        Edit::Unset { .. } | Edit::Move { .. } | Edit::Duplicate { .. } => vec![parent()],
    }
}

fn program_document(text: &str) -> Result<Document, Refusal> {
    let document = Document::parse_first(text)?;
    refusal_of(&document).map_or(Ok(document), Err)
}

fn refusal_of(document: &Document) -> Option<Refusal> {
    let (key, message) = why_not_a_program(document.root())?;
    let path = key.map_or_else(Path::root, |key| Path::root().key(key));
    Some(refusal_at(document, &path, message))
}

fn refusal_at(document: &Document, path: &Path, message: String) -> Refusal {
    let position = document.position(document.locate(path).start);
    Refusal { line: position.line, column: position.column, message }
}

/// The top-level key that gives it away, and the cause.
pub(crate) fn why_not_a_program(root: &Value) -> Option<(Option<&'static str>, String)> {
    let is_a =
        |key, what: &str| Some((Some(key), format!("This is {what}, not a Pulumi YAML program.")));
    let has = |key| part(root, key).is_some();
    let runtime = part(root, "runtime").map(|runtime| part(runtime, "name").unwrap_or(runtime));
    let has_declarations = has("resources") || has("variables") || has("outputs");
    match (root, runtime.and_then(Value::as_str)) {
        (Value::Null, _) => Some((None, "This is empty. A Pulumi YAML program starts with \"name:\" and \"runtime: yaml\".".into())),
        (_, Some(runtime)) if runtime != "yaml" && !has_declarations => {
            is_a("runtime", &format!("the project file of a program written for {}", crate::words::quoted(runtime)))
        }
        _ if runtime.is_some() => None,
        _ if is_package_schema(root) => is_a("resources", "a provider's schema"),
        _ if has("apiVersion") && has("kind") => is_a("kind", "a Kubernetes manifest"),
        _ if has("kind") => is_a("kind", "a Control Plane manifest"),
        _ if has("services") => is_a("services", "a Compose file"),
        _ if has("AWSTemplateFormatVersion") => is_a("AWSTemplateFormatVersion", "a CloudFormation template"),
        _ if !has_declarations && !has("name") && is_stack_settings(root) => is_a("config", "a stack's settings file"),
        (Value::Map(map), _) if SECTIONS.iter().any(|(name, _)| has(name)) || has("name") && map.len() <= 2 => None,
        _ => Some((None, "This is not a Pulumi YAML program: it has no \"resources\", \"variables\", \"config\" or \"runtime\" at the top.".into())),
    }
}

fn is_package_schema(root: &Value) -> bool {
    let resources = root.get("resources").and_then(Value::as_map).map(|map| map.entries());
    resources.unwrap_or_default().iter().any(|(_, one)| one.get("inputProperties").is_some())
}

fn is_stack_settings(root: &Value) -> bool {
    let config = root.get("config").and_then(Value::as_map);
    ["encryptionsalt", "secretsprovider", "environment"].iter().any(|key| root.get(key).is_some())
        || config
            .is_some_and(|config| !config.is_empty() && config.keys().all(|key| key.contains(':')))
}

impl Refusal {
    /// At a top-level key of a document.
    pub fn at_key(document: &Document, key: &str, message: &str) -> Self {
        refusal_at(document, &part_path(document.root(), &Path::root(), key), message.to_owned())
    }
}

impl From<ParseError> for Refusal {
    fn from(error: ParseError) -> Self {
        let message = crate::secrets::masked(&error.message);
        Self { line: error.position.line, column: error.position.column, message }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for Refusal {}
