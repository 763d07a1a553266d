//! How big a design is with its references written out. Like aliases, a few variables that each
//! repeat the last can stand for billions of values, and whatever follows them would never end.

use stackform_yaml::{IndexMap, MAX_DEPTH, Path, Value};

use super::{Accessor, Expr, Program, Reference, Role};

const MAX_NODES: usize = 1_000_000;
const MAX_BYTES: usize = 32 << 20;
const TOO_BIG: &str = "With its references written out, the design is over the limit of 1,000,000 \
    nodes or 32 MiB. Use fewer references to big values, or split it.";
const TOO_DEEP: &str =
    "With its references written out, this is past the depth limit of 128 levels. Flatten it.";

/// A limit that a program has passed, and where.
#[derive(Clone, Debug)]
pub(crate) struct Excess {
    pub path: Path,
    pub message: &'static str,
}

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

const ONE: Size = Size { nodes: 1, bytes: 0, depth: 0 };

impl Size {
    fn and(self, other: Self) -> Self {
        Self {
            nodes: self.nodes.saturating_add(other.nodes),
            bytes: self.bytes.saturating_add(other.bytes),
            depth: self.depth.max(other.depth),
        }
    }
}

/// What each reference so far stands for. They come in dependency order, so none is followed twice.
#[derive(Default)]
struct Followed<'a>(IndexMap<&'a Reference, (&'a Value, Size)>);

pub(super) fn excess(program: &Program) -> Option<Excess> {
    let (mut followed, mut total) = (Followed::default(), Size::default());
    for mention in program.in_dependency_order().into_iter().flat_map(|one| &one.mentions) {
        total = total.and(followed.follow(&mention.reference, program).unwrap_or(ONE));
        let is_too_big = total.nodes > MAX_NODES || total.bytes > MAX_BYTES;
        if is_too_big || total.depth > MAX_DEPTH {
            let message = if is_too_big { TOO_BIG } else { TOO_DEEP };
            return Some(Excess { path: mention.path.clone(), message });
        }
    }
    None
}

impl<'a> Followed<'a> {
    fn follow(&mut self, reference: &'a Reference, program: &'a Program) -> Option<Size> {
        if let Some((_, size)) = self.0.get(reference) {
            return Some(*size);
        }
        let target = program.named(&reference.root).filter(|one| program.is_followed(one))?;
        let mut value = match target.role {
            Role::Variable => &target.value,
            Role::Config => program.config_value(target, &reference.root)?,
            Role::Resource if !reference.accessors.is_empty() => target.inputs()?,
            _ => return None,
        };
        for accessor in &reference.accessors {
            value = self.through(value)?;
            value = match (Expr::of(value), accessor) {
                // The part is no bigger than what it is made of.
                (Expr::Call(_) | Expr::Text(_) | Expr::Interpolation(_), _) => break,
                (_, Accessor::Name(key) | Accessor::Key(key)) => value.get(key)?,
                (_, Accessor::Index(index)) => value.as_list()?.get(*index)?,
            };
        }
        let found = (self.through(value)?, self.size(value));
        self.0.insert(reference, found);
        Some(found.1)
    }

    fn through(&self, value: &'a Value) -> Option<&'a Value> {
        match Expr::of(value) {
            Expr::Reference(reference) => self.0.get(&reference).map(|(value, _)| *value),
            _ => Some(value),
        }
    }

    fn size(&self, value: &Value) -> Size {
        let inside = match value {
            Value::String(text) => return self.text_size(text),
            Value::List(items) => items.iter().map(|item| self.size(item)).fold(ONE, Size::and),
            Value::Map(map) => (map.entries().iter())
                .map(|(key, value)| self.text_size(key).and(self.size(value)))
                .fold(ONE, Size::and),
            _ => return ONE,
        };
        Size { depth: inside.depth + 1, ..inside }
    }

    fn text_size(&self, text: &str) -> Size {
        let of = |reference: &Reference| self.0.get(reference).map_or(ONE, |(_, size)| *size);
        match Expr::of_string(text) {
            Expr::Reference(reference) => of(&reference),
            other => {
                other.references().iter().map(of).fold(Size { bytes: text.len(), ..ONE }, Size::and)
            }
        }
    }
}
