//! How a field is written, and the edits that change it.

use stackform_yaml::{Edit, Segment, Value};

use super::Field;
use crate::program::{Accessor, Declaration, Expr, Reference, Role, text};

impl<'a> Field<'a> {
    /// The expression that gives this its value, here or in the variable that it comes from.
    pub fn expression(&self) -> Option<&Value> {
        self.expression.as_ref()
    }

    /// What the document holds at this very path.
    pub fn written(&self) -> Option<&Value> {
        self.expression().filter(|_| self.reached_at.is_none())
    }

    /// A reference, an interpolation or a call.
    pub fn is_computed(&self) -> bool {
        let written = self.expression().filter(|written| !Expr::is_literal(written));
        written.is_some_and(|written| self.owner.expr(written).is_computed())
    }

    /// Whether this lies inside a value that a reference brings, where no edit can reach it.
    pub fn is_below_reference(&self) -> bool {
        self.reached_at.is_some()
    }

    /// The way to this field's value inside a config entry's, if it is one reference to that.
    pub fn place_in(&self, entry: &Declaration) -> Option<Vec<Segment>> {
        let Expr::Reference(reference) = Expr::of(self.written()?) else { return None };
        let is_entry = std::ptr::eq(self.scope.named(&reference.root)?, entry);
        is_entry.then(|| reference.accessors.iter().map(Accessor::segment).collect())
    }

    /// Whether a value can be written here without overwriting a reference, or writing into one.
    pub fn is_editable(&self) -> bool {
        !self.is_computed() && !self.is_below_reference()
    }

    /// The resources and lookups that this refers to, through variables too: each one's inputs,
    /// and the reference to it.
    pub fn targets(&self) -> Vec<(Field<'a>, Reference)> {
        let references = |written: &Value| Expr::of(written).references();
        let own = self.expression().filter(|_| !self.owner.is_verbatim());
        let mut pending = own.map(references).unwrap_or_default();
        let mut targets = Vec::new();
        for position in 0..64 {
            let Some(reference) = pending.get(position).cloned() else { break };
            let Some(found) = self.scope.named(&reference.root) else { continue };
            match found.role {
                Role::Resource | Role::Lookup => {
                    targets.push((self.scope.inputs(found), reference))
                }
                Role::Variable => pending.extend(references(&found.value)),
                _ => {}
            }
        }
        targets
    }

    /// The inputs of the first managed resource of that type that this refers to.
    pub fn target(&self, token: &str) -> Option<Field<'a>> {
        let mut targets = self.targets().into_iter().map(|(inputs, _)| inputs);
        targets.find(|inputs| inputs.owner.is(token) && !inputs.owner.is_read())
    }

    /// Writes a value as it stands, so `${` in it is a reference.
    pub fn set(&self, value: impl Into<Value>) -> Edit {
        Edit::set(self.path(), value)
    }

    /// Writes literal text.
    pub fn set_text(&self, text: &str) -> Edit {
        self.set(&*if self.owner.is_verbatim() { text.into() } else { text::escape(text) })
    }

    /// Adds an item to the end of this list, which may be absent.
    pub fn append(&self, value: impl Into<Value>) -> Edit {
        Edit::set(&self.path().index(self.count().unwrap_or(0)), value)
    }

    pub fn unset(&self) -> Edit {
        Edit::unset(self.path())
    }

    /// Removes this, and each parent that would be left empty and mean nothing.
    pub fn clear(&self) -> Edit {
        Self::clear_all(vec![self.clone()], 0).pop().unwrap_or_else(|| self.unset())
    }

    /// Like `clear`, but what the policy locks inside stays. Empty if nothing else is there.
    pub fn reset(&self) -> Vec<Edit> {
        self.around_locks().unwrap_or_else(|| vec![self.clear()])
    }

    pub fn can_reset(&self) -> bool {
        self.written().is_some() && self.around_locks().is_none_or(|removals| !removals.is_empty())
    }

    /// The removals that spare what is locked in this, if anything is.
    fn around_locks(&self) -> Option<Vec<Edit>> {
        self.scope.program().policy()?;
        if self.policy().is_locked() {
            return Some(Vec::new());
        }
        self.written()?.as_map()?;
        let children = self.children();
        let spared: Vec<_> = children.iter().map(Field::around_locks).collect();
        spared.iter().any(Option::is_some).then(|| {
            let removals = children.iter().zip(spared.iter().cloned());
            removals.flat_map(|(child, own)| own.unwrap_or_else(|| vec![child.unset()])).collect()
        })
    }

    /// Like `clear`, for several at once. No parent goes whose path is `floor` long or shorter.
    pub fn clear_all(mut doomed: Vec<Field<'a>>, floor: usize) -> Vec<Edit> {
        doomed.retain(|field| field.written().is_some());
        loop {
            let emptied = doomed.iter().map(Field::parent).find(|parent| {
                let is_child =
                    |field: &&Field| field.path().parent().as_ref() == Some(parent.path());
                parent.trail.len() > floor
                    && parent.goes_when_empty()
                    && parent.count() == Some(doomed.iter().filter(is_child).count())
            });
            let Some(emptied) = emptied else { return doomed.iter().map(Field::unset).collect() };
            doomed.retain(|field| !field.path().starts_with(emptied.path()));
            doomed.push(emptied);
        }
    }

    /// An emptied item stays in a list that the form shows as rows: its own button removes it.
    fn goes_when_empty(&self) -> bool {
        let is_row = self.trail.last().is_some_and(|last| last.as_index().is_some())
            && self.parent().hint.limits.values().all(|limit| limit.max_items != Some(1));
        self.trail.len() > self.owner.path.len() && !self.keeps_empty() && !is_row
    }

    pub fn keeps_empty(&self) -> bool {
        let is_call_argument = self.trail.len() == 3 && self.owner.role == Role::Lookup;
        is_call_argument || self.hints().any(|hint| hint.keep_empty)
    }
}
