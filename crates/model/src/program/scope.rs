//! The way from one declaration to the others. It records what was read, so that a verdict can be
//! kept for as long as all of that is unchanged.

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

use stackform_yaml::{IndexSet, Path, Value};

use super::{Declaration, Field, Index, Program, Role, Unread, summary::SummaryRead};
use crate::{Stack, catalog::package_of};

pub struct Scope<'a> {
    pub(super) program: &'a Program,
    /// Whether a config value counts as known. Another stack may have another.
    trusts_defaults: bool,
    /// The one config entry whose value counts as unknown all the same.
    hidden: Option<&'a Declaration>,
    /// Whether text config has the type that Pulumi YAML gives its default.
    pub(super) retypes: bool,
    met_default: Cell<bool>,
    unread_reads: Cell<usize>,
    config_reads: Cell<usize>,
    fuel: Cell<u32>,
    reads: RefCell<Vec<Read>>,
    /// The last few references that were followed and rest on no config, each with the fuel that it
    /// took. Most rules of a resource follow the same ones.
    followed: RefCell<Vec<Followed>>,
}

type Followed = (Arc<str>, Option<Value>, u32);

/// How a scope sees config.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sight {
    trusts_defaults: bool,
    retypes: bool,
    /// The key of the entry that it hides.
    pub hidden: Option<Arc<str>>,
}

/// A question that was put to the program, with its answer.
#[derive(Clone, Debug)]
pub enum Read {
    Name(String, Option<Arc<Declaration>>),
    Lookup {
        index: &'static Index,
        trusted: bool,
        key: String,
        most: usize,
        found: Vec<Arc<Declaration>>,
        met_default: bool,
    },
    Outline(Arc<Vec<Path>>),
    /// By package.
    DefaultProvider(String, Option<Arc<Declaration>>),
    /// The name of the stack.
    Stack(Option<String>),
    Summary(SummaryRead),
}

/// References followed for one declaration. Past it, values count as unknown.
const FUEL: u32 = 50_000;

/// How far back to look before a read is recorded again.
const RECENT_READS: usize = 16;

impl<'a> Scope<'a> {
    /// Sees the values of the program's stack, or with none, those of a stack that overrides nothing.
    pub fn new(program: &'a Program) -> Self {
        Self::trusting(program, true)
    }

    pub fn trusting(program: &'a Program, trusts_defaults: bool) -> Self {
        let (met_default, unread_reads, config_reads, reads) = Default::default();
        Self {
            program,
            trusts_defaults,
            hidden: None,
            retypes: false,
            met_default,
            unread_reads,
            config_reads,
            fuel: Cell::new(FUEL),
            reads,
            followed: RefCell::default(),
        }
    }

    /// Sees text config as having the type that Pulumi YAML gives its default.
    pub fn retyping(program: &'a Program) -> Self {
        Self { retypes: true, ..Self::trusting(program, false) }
    }

    /// Sees every config value but one, which tells whether a finding rests on it.
    pub fn hiding(program: &'a Program, entry: &'a Declaration) -> Self {
        Self { hidden: Some(entry), ..Self::new(program) }
    }

    pub(super) fn seeing(program: &'a Program, sight: &Sight) -> Self {
        let hidden = sight.hidden.as_ref().and_then(|key| program.named(key)).map(Arc::as_ref);
        Self { hidden, retypes: sight.retypes, ..Self::trusting(program, sight.trusts_defaults) }
    }

    pub(super) fn sight(&self) -> Sight {
        let hidden = self.hidden.map(|entry| entry.name.clone());
        Sight { trusts_defaults: self.trusts_defaults, retypes: self.retypes, hidden }
    }

    pub(super) fn take_on(&self, read: SummaryRead) {
        let basis = &read.basis;
        for entry in &basis.config {
            self.named(entry);
        }
        self.met_default.set(self.met_default.get() || basis.met_default);
        self.note_config(basis.reads_config);
        if basis.is_incomplete {
            self.note_unread();
        }
        self.reads.borrow_mut().push(Read::Summary(read));
    }

    /// Sees the same, and has read nothing yet.
    pub fn afresh(&self) -> Self {
        let (hidden, retypes) = (self.hidden, self.retypes);
        Self { hidden, retypes, ..Self::trusting(self.program, self.trusts_defaults) }
    }

    /// How many of its answers so far were about config, or about what a stack may add.
    pub fn config_reads(&self) -> usize {
        self.config_reads.get()
    }

    fn note_config(&self, is_read: bool) {
        self.config_reads.set(self.config_reads.get() + usize::from(is_read));
    }

    /// The config entries read so far, each once, in that order.
    pub fn config_read(&self) -> Vec<&'a Declaration> {
        let mut seen = IndexSet::default();
        let entry = |read: &Read| match read {
            Read::Name(root, Some(found)) if found.role == Role::Config => self.program.named(root),
            _ => None,
        };
        let reads = self.reads.borrow();
        let entries = reads.iter().filter_map(entry).filter(|one| seen.insert(Arc::as_ptr(one)));
        entries.map(|entry| &**entry).collect()
    }

    /// The paths of the config entries read so far whose defaults Pulumi YAML retypes.
    pub fn retyped_config(&self) -> Vec<Path> {
        let retyped = |read: &Read| {
            let Read::Name(root, Some(entry)) = read else { return None };
            self.program.retyped(entry, root).map(|_| entry.path.clone())
        };
        self.reads.borrow().iter().filter_map(retyped).collect()
    }

    /// Reads through this are not recorded: it is for what is not cached, such as guides.
    pub fn program(&self) -> &'a Program {
        self.program
    }

    /// The program, for a caller that depends only on which names it declares.
    pub fn names(&self) -> &'a Program {
        self.note_config(true);
        self.reads.borrow_mut().push(Read::Outline(self.program.outline.clone()));
        self.program
    }

    /// Whether a reference with this root may mean something that does not parse.
    pub fn is_unread(&self, root: &str) -> bool {
        self.program.is_unread(root)
    }

    /// How many of its answers so far might be others if the whole text parsed.
    pub fn unread_reads(&self) -> usize {
        self.unread_reads.get()
    }

    fn note_unread(&self) {
        self.unread_reads.set(self.unread_reads.get() + 1);
    }

    pub fn named(&self, root: &str) -> Option<&'a Declaration> {
        if self.is_unread(root) {
            self.note_unread();
            return None;
        }
        let found = self.program.named(root);
        self.note_config(may_be_config(found));
        let mut reads = self.reads.borrow_mut();
        let is_known = |read: &Read| matches!(read, Read::Name(name, _) if name == root);
        if !reads.iter().rev().take(RECENT_READS).any(is_known) {
            reads.push(Read::Name(root.to_owned(), found.cloned()));
        }
        found.map(|declaration| &**declaration)
    }

    /// [`Program::default_provider_for`], recorded.
    pub fn default_provider_for(&self, resource: &Declaration) -> Option<&'a Declaration> {
        let package = package_of(resource.token_without_provider()?);
        let found = self.program.default_provider(package);
        if self.program.unread().is_some_and(Unread::may_hold_default_provider) {
            self.note_unread();
        }
        let mut reads = self.reads.borrow_mut();
        let is_known = |read: &Read| matches!(read, Read::DefaultProvider(of, _) if of == package);
        if !reads.iter().rev().take(RECENT_READS).any(is_known) {
            reads.push(Read::DefaultProvider(package.to_owned(), found.cloned()));
        }
        found.map(|provider| &**provider)
    }

    /// The inputs of the managed resources that are filed under a key, in the document's order.
    pub fn lookup(&'a self, index: &'static Index, key: &str) -> Vec<Field<'a>> {
        self.lookup_first(index, key, usize::MAX)
    }

    /// For a key that every resource may share, where the whole list would be read by each.
    pub fn lookup_first(&'a self, index: &'static Index, key: &str, most: usize) -> Vec<Field<'a>> {
        let trusted = self.trusts_defaults;
        let filed = self.program.filed(index, trusted);
        let (found, met_default) =
            (Vec::from_iter(filed.under(key, most, self.program)), filed.basis.met_default);
        if filed.basis.is_incomplete {
            self.note_unread();
        }
        self.met_default.set(self.met_default.get() || met_default);
        self.note_config(filed.basis.reads_config);
        let fields = found.iter().map(|declaration| self.inputs(declaration)).collect();
        let (key, found) = (key.to_owned(), found.into_iter().cloned().collect());
        self.reads.borrow_mut().push(Read::Lookup {
            index,
            trusted,
            key,
            most,
            found,
            met_default,
        });
        fields
    }

    /// A resource filed under a key, other than the one that has these inputs.
    pub fn lookup_other(
        &'a self,
        index: &'static Index,
        key: &str,
        own: &Field,
    ) -> Option<Field<'a>> {
        self.lookup_first(index, key, 2).into_iter().find(|other| other.path() != own.path())
    }

    /// The inputs of every managed resource of a type. Unrecorded, like `program`: a rule uses
    /// `lookup`.
    pub fn every(&'a self, token: &str) -> Vec<Field<'a>> {
        if self.program.unread.is_some() {
            self.note_unread();
        }
        let resources = self.program.with_role(Role::Resource);
        resources
            .filter(|one| one.is(token) && !one.is_read())
            .map(|one| self.inputs(one))
            .collect()
    }

    pub(super) fn may_use_value_of(&self, entry: &Declaration) -> bool {
        self.met_default.set(true);
        self.trusts_defaults && !self.hidden.is_some_and(|hidden| std::ptr::eq(hidden, entry))
    }

    pub(super) fn stack_name(&self) -> Option<&'a str> {
        let name = self.program.stack().map(Stack::name);
        self.note_config(true);
        let mut reads = self.reads.borrow_mut();
        if !reads.iter().rev().take(RECENT_READS).any(|read| matches!(read, Read::Stack(_))) {
            reads.push(Read::Stack(name.map(str::to_owned)));
        }
        name.filter(|_| self.trusts_defaults)
    }

    pub(super) fn spend(&self) -> bool {
        self.fuel.replace(self.fuel.get().saturating_sub(1)) > 0
    }

    /// `follow` gives what the text stands for.
    pub(super) fn once(
        &self,
        text: &Arc<str>,
        follow: &dyn Fn() -> Option<Value>,
    ) -> Option<Value> {
        let fuel = self.fuel.get();
        let is_it = |(own, _, cost): &&Followed| Arc::ptr_eq(own, text) && *cost < fuel;
        if let Some((_, value, cost)) = self.followed.borrow().iter().find(is_it) {
            self.fuel.set(fuel - cost);
            return value.clone();
        }
        let counts = || (self.config_reads(), self.unread_reads());
        let (before, value) = (counts(), follow());
        if counts() == before && self.fuel.get() > 0 {
            let mut followed = self.followed.borrow_mut();
            followed.truncate(RECENT_READS);
            followed.insert(0, (text.clone(), value.clone(), fuel - self.fuel.get()));
        }
        value
    }

    pub fn met_default(&self) -> bool {
        self.met_default.get()
    }

    /// Takes on what was read through another scope of the same program.
    pub fn absorb(&self, other: &Scope) {
        self.reads.borrow_mut().extend(other.take_reads());
    }

    /// Takes on the names that another scope has read, which keeps them too.
    pub fn absorb_reads_of(&self, other: &Scope) {
        for entry in other.reads.borrow().iter() {
            if let Read::Name(root, _) = entry {
                self.named(root);
            }
        }
    }

    /// Whether a stack may give what it has read another answer.
    pub fn varies_by_stack(&self) -> bool {
        let may_differ = |read: &Read| match read {
            Read::Lookup { index, trusted, .. } => self.program.filed(index, *trusted).basis.varies,
            Read::Summary(summary) => summary.basis.varies,
            other => matches!(other, Read::Name(_, None) | Read::Stack(_)),
        };
        self.met_default() || self.reads.borrow().iter().any(may_differ)
    }

    pub fn take_reads(&self) -> Vec<Read> {
        self.followed.take();
        self.reads.take()
    }
}

fn may_be_config(found: Option<&Arc<Declaration>>) -> bool {
    found.is_none_or(|found| found.role == Role::Config)
}

impl Read {
    /// Whether it is surely among those that [`Scope::config_reads`] counts.
    pub fn is_of_config(&self) -> bool {
        match self {
            Self::Name(_, found) => may_be_config(found.as_ref()),
            Self::Lookup { met_default, .. } => *met_default,
            Self::Outline(_) | Self::Stack(_) => true,
            Self::Summary(summary) => summary.basis.reads_config,
            Self::DefaultProvider(..) => false,
        }
    }

    /// Whether the program would give the same answer.
    pub fn holds_in(&self, program: &Program) -> bool {
        match self {
            Self::Name(root, found) => {
                program.named(root).map(Arc::as_ptr) == found.as_ref().map(Arc::as_ptr)
                    && !program.is_unread(root)
            }
            Self::Lookup { index, trusted, key, most, found, met_default } => {
                let filed = program.filed(index, *trusted);
                let now = filed.under(key, *most, program);
                filed.basis.met_default == *met_default
                    && !filed.basis.is_incomplete
                    && now.map(Arc::as_ptr).eq(found.iter().map(Arc::as_ptr))
            }
            Self::DefaultProvider(package, found) => {
                program.default_provider(package).map(Arc::as_ptr)
                    == found.as_ref().map(Arc::as_ptr)
                    && !program.unread().is_some_and(Unread::may_hold_default_provider)
            }
            Self::Stack(name) => program.stack().map(Stack::name) == name.as_deref(),
            Self::Summary(summary) => (summary.holds_in)(program),
            Self::Outline(outline) => Arc::ptr_eq(outline, &program.outline),
        }
    }
}
