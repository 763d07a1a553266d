//! Where a leaf of the model came from, and what the report is to say if it reaches the design.

use std::{cell::Cell, rc::Rc};

use crate::{Node, Traced};

/// Enough to act on, in a text with thousands of variables.
const MOST_REMARKS: usize = 20;

/// A reader notes here what it did to a value. None of that is reported until a writer takes the
/// value, so the report is true whichever writer runs. Clones share their state.
#[derive(Clone)]
pub struct Origin {
    /// The source's field, or the place where that would stand.
    pub at: Node,
    basis: Basis,
    /// What is lost with the leaf, if that is more than its field.
    whole: Option<Node>,
    /// Other fields that went into it, each with a reason unless it is kept as it is.
    also: Vec<(Node, String)>,
    remarks: Vec<String>,
    changes_meaning: bool,
    state: Rc<Cell<State>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Basis {
    Stated,
    /// The source has no field for it, so nothing said of it accounts for one.
    Implied,
    /// Another leaf of the same field speaks for both.
    Silent,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    Carried,
    Dropped,
}

/// A plain value with its origin.
#[derive(Clone)]
pub struct Sourced<T> {
    pub value: T,
    pub origin: Origin,
}

impl<T> Sourced<T> {
    pub fn new(value: T, at: &Node) -> Self {
        Self { value, origin: Origin::new(at) }
    }

    pub fn implied(value: T, at: &Node) -> Self {
        Self { value, origin: Origin::implied(at) }
    }
}

impl<T: Clone + Into<Traced>> Sourced<T> {
    pub fn kept(&self) -> Traced {
        self.origin.kept(self.value.clone())
    }
}

/// For readers.
impl Origin {
    pub fn new(at: &Node) -> Self {
        Self {
            at: at.clone(),
            basis: Basis::Stated,
            whole: None,
            also: Vec::new(),
            remarks: Vec::new(),
            changes_meaning: false,
            state: Rc::new(Cell::new(State::Open)),
        }
    }

    /// For a value that no field states. `at` is what it concerns.
    pub fn implied(at: &Node) -> Self {
        Self { basis: Basis::Implied, ..Self::new(at) }
    }

    /// The same, with the reason for assuming it.
    pub fn assumed(at: &Node, reason: impl Into<String>) -> Self {
        Self::implied(at).with_remark(reason)
    }

    /// For a leaf whose field another leaf accounts for.
    pub(crate) fn silent(at: &Node) -> Self {
        Self { basis: Basis::Silent, ..Self::new(at) }
    }

    /// Names what is lost with the leaf, such as the probe that a port belongs to.
    pub fn within(self, whole: &Node) -> Self {
        Self { whole: Some(whole.clone()), ..self }
    }

    pub fn with_remark(mut self, sentence: impl Into<String>) -> Self {
        self.remark(sentence);
        self
    }

    /// Makes its remarks a change of meaning.
    pub fn important(self) -> Self {
        Self { changes_meaning: true, ..self }
    }

    pub fn remark(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        if self.remarks.len() < MOST_REMARKS && !self.remarks.contains(&sentence) {
            self.remarks.push(sentence);
        }
    }

    /// A remark that the report puts first.
    pub fn remark_important(&mut self, sentence: impl Into<String>) {
        self.remark(sentence);
        self.changes_meaning = true;
    }

    /// Another field that went into the leaf. With an empty reason, it counts as kept.
    pub fn add_field(&mut self, field: &Node, reason: impl Into<String>) {
        if !field.is_missing() {
            self.also.push((field.clone(), reason.into()));
        }
    }
}

/// For writers.
impl Origin {
    /// The same meaning, in the form that the platform takes.
    pub fn kept(&self, traced: impl Into<Traced>) -> Traced {
        self.changed(traced, "")
    }

    pub fn changed(&self, traced: impl Into<Traced>, reason: impl AsRef<str>) -> Traced {
        let mut traced = traced.into();
        if !traced.is_set() {
            return traced;
        }
        self.state.set(State::Carried);
        for (field, reason) in &self.also {
            traced = if reason.is_empty() {
                field.kept_as(traced)
            } else {
                field.changed(traced, reason)
            };
        }
        let reason = self.after_remarks(reason.as_ref());
        let traced = match self.basis {
            Basis::Silent => return traced,
            Basis::Implied if reason.is_empty() => return traced,
            Basis::Implied => self.at.assumed(traced, reason),
            Basis::Stated if reason.is_empty() => self.at.kept_as(traced),
            Basis::Stated => self.at.changed(traced, reason),
        };
        if self.changes_meaning { traced.important() } else { traced }
    }

    /// It shaped the design, and has no one place there.
    pub fn mark_used(&self, reason: impl AsRef<str>) {
        self.state.set(State::Carried);
        let reason = self.after_remarks(reason.as_ref());
        for (field, own) in &self.also {
            field.mark_used(if own.is_empty() { &reason } else { own });
        }
        if self.basis == Basis::Stated {
            self.at.mark_used(reason);
        }
    }

    /// The same, where what runs will behave differently or the user has to act.
    pub fn warn(&self, reason: impl AsRef<str>) {
        self.state.set(State::Carried);
        let reason = self.after_remarks(reason.as_ref());
        for (field, own) in &self.also {
            field.mark_used(if own.is_empty() { &reason } else { own });
        }
        match self.basis {
            Basis::Stated => self.at.mark_used_with_warning(reason),
            Basis::Implied => self.at.warn(reason),
            Basis::Silent => {}
        }
    }

    /// It is left out, and little or nothing is different for that.
    pub fn leave_out(&self, reason: impl AsRef<str>) {
        if let Some(lost) = self.drop(reason.as_ref()) {
            lost.leave_out(reason.as_ref());
        }
    }

    /// It is left out, and what runs will behave differently.
    pub fn drop_with_warning(&self, reason: impl AsRef<str>) {
        let reason = reason.as_ref();
        match self.drop(reason) {
            Some(lost) => lost.drop_with_warning(reason),
            None if self.basis == Basis::Implied => self.at.warn(self.after_remarks(reason)),
            None => {}
        }
    }

    /// The origin of all that the leaf is part of. Taking that takes the leaf.
    pub fn whole(&self) -> Self {
        let at = self.whole.as_ref().unwrap_or(&self.at);
        Self { state: self.state.clone(), ..Self::new(at) }
    }

    /// No writer has taken it or said why not.
    pub(super) fn is_open(&self) -> bool {
        self.state.get() == State::Open
    }

    pub(super) fn is_carried(&self) -> bool {
        self.state.get() == State::Carried
    }

    /// Returns the field that is lost, if the source has one.
    fn drop(&self, reason: &str) -> Option<&Node> {
        self.state.set(State::Dropped);
        let own = (self.basis == Basis::Stated).then_some(&self.at);
        let lost = self.whole.as_ref().or(own);
        for (field, _) in &self.also {
            if !lost.is_some_and(|lost| lost.holds(field)) {
                field.leave_out_unless_used(reason);
            }
        }
        lost
    }

    fn after_remarks(&self, reason: &str) -> String {
        let sentences = self.remarks.iter().map(String::as_str).chain([reason]);
        sentences.filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
    }
}
