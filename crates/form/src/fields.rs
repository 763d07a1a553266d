//! Picks the control for a field: the overlay's, then by choices, then by type, then a YAML box.

use std::{cell::RefCell, sync::Arc};

use stackform_model::{
    Diagnostic,
    catalog::{Class, Condition, ControlName, Shape},
    program::{Field, Program},
    replacement,
};
use stackform_yaml::{Document, Path, Segment, Value};

use super::{BoxId, Control, Fold, Node, Offers, View, Width, groups, input, unions};

pub(super) struct Builder<'v> {
    pub view: &'v View,
    problems: &'v [&'v Diagnostic],
    document: &'v Document,
    baseline: &'v Program,
    /// Cards and rows of the last page that need not be made again.
    pub kept: Vec<Arc<Node>>,
    /// References and wrong values that stand in for several fields, and have been drawn.
    pub stand_ins: RefCell<Vec<Path>>,
}

/// Unset objects open by themselves only this far below a written one: a type may hold itself.
const MAX_UNSET_DEPTH: usize = 3;

/// Deeper than this, a value is edited as YAML, which keeps the form's recursion shallow.
const MAX_DEPTH: usize = 32;

impl<'v> Builder<'v> {
    pub fn new(
        view: &'v View,
        problems: &'v [&'v Diagnostic],
        document: &'v Document,
        baseline: &'v Program,
    ) -> Self {
        Self { view, problems, document, baseline, kept: Vec::new(), stand_ins: RefCell::default() }
    }

    pub fn field(&self, field: &Field) -> Node {
        let mut node = self.node(field);
        match field.shape() {
            _ if is_opaque(field) => self.input(&mut node, field),
            Shape::List(..) | Shape::Map(..) => self.collection(&mut node, field, &[]),
            _ => self.object(&mut node, field),
        }
        node
    }

    pub fn input(&self, node: &mut Node, field: &Field) {
        node.unfinished = self.view.unfinished_text(&BoxId::value(field.path()));
        input::fill(node, field, self.document);
    }

    /// What every kind of node has.
    pub fn node(&self, field: &Field) -> Node {
        let (hint, terms) = (field.hint(), field.policy());
        let mut node = Node {
            id: match field.path().last() {
                Some(Segment::Key(key)) => key.clone(),
                Some(Segment::Index(index)) => index.to_string().into(),
                None => Arc::default(),
            },
            path: field.path().clone(),
            label: field.label(),
            help: field.hints().find_map(|hint| hint.help.clone()),
            required: is_required(field) || terms.is_required(),
            is_locked: terms.is_locked(),
            terms: terms.in_words(),
            is_set: field.written().is_some(),
            can_reset: field.can_reset(),
            replaces: replacement::replaces(field, self.baseline),
            width: hint.width,
            ..Node::default()
        };
        let named = field.hints().find_map(|hint| hint.guide.as_deref());
        guide(&mut node, named.or(unions::applies(field).then_some(unions::GUIDE.name)), field);
        node
    }

    fn object(&self, node: &mut Node, field: &Field) {
        let is_designed = field.hints().any(|hint| !hint.layout.is_empty());
        let is_near = || {
            let above = std::iter::successors(field.path().parent(), Path::parent);
            above
                .take(MAX_UNSET_DEPTH)
                .any(|path| field.scope().program().root().at(&path).is_some())
        };
        let is_open = self.view.folded(node).unwrap_or_else(|| {
            self.stays_open(field) || (is_designed || node.required) && is_near()
        });
        node.control = Control::Fold(Fold { is_open, is_field: true });
        node.width = Some(Width::Full);
        if is_open {
            node.children = self.contents(field);
        }
    }

    /// The inside of an object, or the one control of anything else.
    pub fn contents(&self, field: &Field) -> Vec<Arc<Node>> {
        if is_opaque(field) || field.shape().object().is_none() {
            return vec![Arc::new(self.field(field))];
        }
        match field.hints().map(|hint| &hint.layout).find(|layout| !layout.is_empty()) {
            Some(layout) => {
                let placed = groups::covered(field, layout);
                let mut nodes = self.groups(field, layout);
                nodes.extend(self.more(field, &placed));
                nodes
            }
            None => self.rest(field, &[]),
        }
    }

    /// Whether something here is set, is at fault, or is being sought.
    pub fn must_show(&self, field: &Field) -> bool {
        field.written().is_some()
            || self.view.is_pinned(field.path())
            || self.has_problem(field.path())
    }

    pub fn stays_open(&self, field: &Field) -> bool {
        self.must_show(field) || self.view.has_visited(field.path())
    }

    pub fn has_problem(&self, inside: &Path) -> bool {
        self.problems.iter().any(|problem| problem.path.starts_with(inside))
    }

    /// Whether fields of an object apply, may apply, or have to be shown anyway.
    pub fn is_offered<'p>(
        &self,
        object: &Field,
        when: &[Condition],
        paths: impl Iterator<Item = &'p str>,
    ) -> bool {
        let is_met = object.meets(when) != Some(false);
        if is_met && object.scope().program().policy().is_none() {
            return true;
        }
        let mut fields = paths.map(|path| object.field(path)).peekable();
        is_met && fields.peek().is_none()
            || fields.any(|field| match is_withheld(&field) {
                true => self.has_problem(field.path()),
                false => is_met || self.must_show(&field),
            })
    }

    /// Whether a field's own `when`, and the policy, let it be drawn.
    pub fn applies(&self, field: &Field) -> bool {
        let when = &field.hint().when;
        let is_met = || field.parent_object().meets(when) != Some(false);
        !is_withheld(field) && (when.is_empty() || self.must_show(field) || is_met())
    }
}

pub(super) fn is_withheld(field: &Field) -> bool {
    field.policy().withholds(field)
}

pub(super) fn guide(node: &mut Node, name: Option<&str>, field: &Field) {
    let Some(guide) = name.and_then(|name| super::guide(field.catalog(), name)) else { return };
    node.note = guide.note.and_then(|note| note(field));
    node.noted_by = guide.note.map(|_| guide.name);
    node.offers = guide.offers.map(|(label, _)| Offers { label, guide: guide.name });
}

pub(super) fn is_required(field: &Field) -> bool {
    let is_limited =
        field.hint().limits.values().any(|limit| limit.required && limit.when.is_empty());
    let by_schema = field.property().is_some_and(|own| own.required && own.constant.is_none());
    field.hint().needed || is_limited || by_schema
}

/// Whether a field is one control with no parts: a scalar, a reference, or a value that its type
/// cannot draw.
pub(super) fn is_opaque(field: &Field) -> bool {
    let has_parts = matches!(field.shape(), Shape::List(..) | Shape::Map(..) | Shape::Object(..));
    !has_parts
        || field.hint().control == Some(ControlName::Yaml)
        || field.path().len() > MAX_DEPTH
        || stands_in(field)
        || field.policy().is_locked()
}

/// A reference, or a value of another type, where a collection or an object belongs.
pub(super) fn stands_in(field: &Field) -> bool {
    let is_misfit = |written: &Value| {
        Class::of(written).is_some_and(|class| Some(class) != field.shape().class())
    };
    field.is_computed() || field.written().is_some_and(is_misfit)
}
