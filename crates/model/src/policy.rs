//! A policy as a design carries it. A linked reader reads it, the checker has it judge, and a form
//! only asks what it allows.

use std::{any::Any, fmt, sync::Arc};

use stackform_yaml::{Edit, Path, Segment, Value};

use crate::{
    Catalog, Design, Diagnostic, Platform, Refusal, Severity,
    catalog::{Kind, Shape},
    program::{Declaration, Field, Program, Role, Scope},
};

/// The code of the error that a design has while its policy cannot be used.
pub const UNREADABLE: &str = "policy/unreadable";

/// The code of a breach that is only a doubt: the design does not settle what the policy limits.
pub const NOT_FIXED: &str = "policy/not-fixed";

/// The code that reads policies, which a catalog links. Nothing else leads to that code, so a page
/// fetches it only for a host that has a policy.
#[derive(Debug)]
pub struct PolicyReader {
    pub read: fn(&str, &Catalog) -> Policy,
    /// The rules that breaches are filed under, as the checker's table.
    pub rules: &'static (dyn Any + Send + Sync),
    /// Each platform's table for the reader.
    pub platforms: &'static [(&'static Platform, &'static (dyn Any + Send + Sync))],
}

/// A policy, as read against one catalog. One that has a fault lets no design pass.
pub struct Policy {
    text: Arc<str>,
    needs: Needs,
    reading: Result<Box<dyn Restrictions>, Fault>,
}

/// Why a policy cannot be used, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Empty for a policy that was given as text.
    pub file: String,
    pub refusal: Refusal,
}

impl Fault {
    /// One that no single line causes.
    pub fn whole(message: impl Into<String>) -> Self {
        let refusal = Refusal { line: 1, column: 1, message: message.into() };
        Self { file: String::new(), refusal }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.file.as_str(), &self.refusal) {
            ("", refusal) => refusal.fmt(out),
            (file, Refusal { line, message, .. }) => write!(out, "{file}, line {line}: {message}"),
        }
    }
}

impl std::error::Error for Fault {}

/// What a policy needs of a catalog.
#[derive(Debug, Default)]
pub struct Needs {
    /// Every type that it names, as written.
    pub tokens: Vec<String>,
    /// The first code under `rules` that the catalog has no rule for.
    pub unknown_code: Option<String>,
}

/// What a policy that could be read asks of a design.
pub trait Restrictions: Judge + Any + Send + Sync {
    fn allows_type(&self, token: &str, is_function: bool, catalog: &Catalog) -> bool;

    /// Whether it raises the findings of this rule to errors.
    fn makes_error(&self, code: &str) -> bool;

    fn at<'p>(&'p self, field: &Field) -> Box<dyn FieldPolicy + 'p>;

    /// A template for a resource or an item, with the policy's values in place of its own.
    fn in_template(&self, kind: &Kind, at: &[Segment], template: &Value) -> Value;

    /// Writes its values into the resources, items and blocks that `edits` have just added.
    fn complete_additions(&self, before: &Design, after: Design, edits: &[Edit]) -> Design;

    /// Writes its values into a whole design.
    fn complete_starter(&self, starter: &Design) -> Design;
}

/// A policy's part in a verdict.
pub trait Judge {
    /// The scope may trust config only in a stack.
    fn judge<'a>(&self, scope: &'a Scope<'a>, declaration: &'a Declaration) -> Vec<Diagnostic>;

    /// By the entries for a stack that has no file. The scope must trust config defaults.
    fn judge_defaults<'a>(
        &self,
        scope: &'a Scope<'a>,
        declaration: &'a Declaration,
    ) -> Vec<Diagnostic>;

    /// Whether what is asked of a resource depends on the stack.
    fn is_for_some_stacks(&self, declaration: &Declaration) -> bool;

    /// The breaches that are no one declaration's.
    fn judge_document(&self, program: &Program) -> Vec<Diagnostic>;

    /// Gives diagnostics the severities that the policy asks for. An error stays one.
    fn regrade(&self, program: &Program, diagnostics: &mut Vec<Diagnostic>);

    /// Takes away the fixes that would trade a problem for a breach.
    fn withhold_fixes<'a>(&self, scope: &'a Scope<'a>, diagnostics: &mut [Diagnostic]);
}

/// What a policy says of one field. The defaults are those of no policy.
pub trait FieldPolicy {
    /// It has a fixed value, which the user may not change.
    fn is_locked(&self) -> bool {
        false
    }

    fn is_required(&self) -> bool {
        false
    }

    /// Also where that is said of something that holds it, or of all its items.
    fn is_forbidden(&self) -> bool {
        false
    }

    fn is_hidden(&self) -> bool {
        false
    }

    /// Whether it gives the field a fixed value or a default.
    fn has_preset(&self) -> bool {
        false
    }

    /// Whether the form leaves the field out. A forbidden one is shown until it is removed.
    fn withholds(&self, field: &Field) -> bool {
        self.is_hidden() || self.is_forbidden() && field.written().is_none()
    }

    /// Whether a view may offer to change the field.
    fn lets_edit(&self) -> bool {
        !self.is_locked() && !self.is_hidden() && !self.is_forbidden()
    }

    fn admits(&self, _value: &Value) -> bool {
        true
    }

    /// Like `admits`, for a value as it is written. A reference is left for the verdict to judge.
    fn lets_write(&self, _value: &Value) -> bool {
        true
    }

    fn lets_remove(&self) -> bool {
        !self.is_locked() && !self.is_required()
    }

    /// The closed set that the policy gives, if it gives one: each as it is read, and as written.
    fn choices(&self, _field: &Field) -> Vec<(&Value, Value)> {
        Vec::new()
    }

    /// What the control does not show by itself, and the reasons.
    fn in_words(&self) -> Option<String> {
        None
    }
}

struct Unrestricted;

impl FieldPolicy for Unrestricted {}

/// Until the policy has been read, any field may be one that it locks.
struct Unread;

impl FieldPolicy for Unread {
    fn is_locked(&self) -> bool {
        true
    }

    fn lets_write(&self, _: &Value) -> bool {
        false
    }
}

// Deriving this would link the `Debug` code of all that a policy holds into the page.
impl fmt::Debug for Policy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Policy").field(&self.text).finish()
    }
}

impl Policy {
    pub fn read(text: &str, catalog: &Catalog) -> Result<Self, Fault> {
        let policy = Self::with_any_fault(text, catalog);
        policy.fault().cloned().map_or(Ok(policy), Err)
    }

    pub(crate) fn with_any_fault(text: &str, catalog: &Catalog) -> Self {
        let Some(reader) = catalog.policy_reader() else {
            let fault = Fault::whole("The code that reads it is not loaded.");
            return Self::new(text, Needs::default(), Err(fault));
        };
        (reader.read)(text, catalog)
    }

    /// For a [`PolicyReader`].
    pub fn new(text: &str, needs: Needs, reading: Result<Box<dyn Restrictions>, Fault>) -> Self {
        Self { text: text.into(), needs, reading }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Why it cannot be used. That may only be because a provider is still missing.
    pub fn fault(&self) -> Option<&Fault> {
        self.reading.as_ref().err()
    }

    /// `None` while it has a fault.
    pub fn restrictions(&self) -> Option<&dyn Restrictions> {
        self.reading.as_deref().ok()
    }

    /// Its fault, as the error that every design then has.
    pub fn unusable(&self) -> Option<Diagnostic> {
        let message = format!("The policy cannot be used. {}", self.fault()?);
        Some(Diagnostic::new(UNREADABLE, Severity::Error, Path::root(), message))
    }

    /// The types that it names, which the catalog must have.
    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        self.needs.tokens.iter().map(String::as_str)
    }

    /// Whether it names a bundled provider that a catalog does not have yet.
    pub fn awaits_provider(&self, catalog: &Catalog) -> bool {
        !catalog.lacking(self.tokens()).is_empty()
            || catalog.bundled_packages().any(|name| self.awaits_rules_of(name, catalog))
    }

    /// An unknown code may be any unlinked provider's, unless it starts with the name of one.
    pub(crate) fn awaits_rules_of(&self, package: &str, catalog: &Catalog) -> bool {
        let Some(code) = &self.needs.unknown_code else { return false };
        let named = catalog
            .bundled_packages()
            .find(|name| code.starts_with(name) && !catalog.is_linked(name));
        !catalog.is_linked(package) && named.is_none_or(|named| named == package)
    }

    /// Whether a design may have a resource of this type, or call this function.
    pub fn allows(&self, token: &str, is_function: bool, catalog: &Catalog) -> bool {
        self.restrictions().is_some_and(|policy| policy.allows_type(token, is_function, catalog))
    }

    /// Whether an error is the policy's, so that nothing lifts it.
    pub fn is_breach(&self, diagnostic: &Diagnostic) -> bool {
        let is_raised =
            || self.restrictions().is_some_and(|policy| policy.makes_error(diagnostic.code));
        diagnostic.severity == Severity::Error
            && (diagnostic.code.starts_with("policy/") || is_raised())
    }
}

impl Program {
    /// Those of its policy, if it has one that can be used.
    pub fn restrictions(&self) -> Option<&dyn Restrictions> {
        self.policy()?.restrictions()
    }
}

impl<'a> Field<'a> {
    /// What the design's policy says of this field.
    pub fn policy(&self) -> Box<dyn FieldPolicy + 'a> {
        let Some(policy) = self.scope().program().policy() else { return Box::new(Unrestricted) };
        match policy.restrictions() {
            Some(restrictions) => restrictions.at(self),
            // An object is still drawn, as its locked fields.
            None if matches!(self.shape(), Shape::Object(..)) => Box::new(Unrestricted),
            None if self.catalog().policy_reader().is_none() => Box::new(Unread),
            None => Box::new(Unrestricted),
        }
    }

    /// The steps from a resource's inputs to this, if it is one of them. A policy's paths are these.
    pub fn input_steps(&self) -> Option<&[Segment]> {
        let is_input = self.owner().role == Role::Resource && self.is_input();
        self.path().segments().get(3..).filter(|_| is_input)
    }

    /// A template that is about to be written here, with the policy's values in place of its own.
    pub fn with_presets(&self, template: &Value) -> Value {
        match (self.kind(), self.input_steps()) {
            (Some(kind), Some(at)) => in_template(self.scope().program(), kind, at, template),
            _ => template.clone(),
        }
    }
}

pub fn in_template(program: &Program, kind: &Kind, at: &[Segment], template: &Value) -> Value {
    match program.restrictions() {
        Some(policy) => policy.in_template(kind, at, template),
        None => template.clone(),
    }
}
