//! A policy's path: a property path below a resource's inputs, in which `[*]` is every item.

use std::fmt;

use stackform_model::{catalog::Shape, spelling, words};
use stackform_yaml::{Path, Segment};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PathPattern(Path);

const MAX_STEPS: usize = 32;

pub(super) fn is_wildcard(step: &Segment) -> bool {
    step.as_key() == Some("*")
}

impl PathPattern {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let path = text.replace("[*]", "[\"*\"]").parse::<Path>().map_err(|cause| {
            format!("{} is not a path: {cause}. Every item is [*].", words::quoted(text))
        })?;
        if !(1..=MAX_STEPS).contains(&path.len()) {
            return Err(format!("A path has from 1 to {MAX_STEPS} steps."));
        }
        Ok(Self(path))
    }

    pub(super) fn steps(&self) -> &[Segment] {
        self.0.segments()
    }

    pub(super) fn items(&self) -> Self {
        Self(self.0.key("*"))
    }

    /// The steps that are left below a path, if that path lies on the way here.
    pub(super) fn below(&self, path: &[Segment]) -> Option<&[Segment]> {
        let (own, rest) = self.steps().split_at_checked(path.len())?;
        own.iter().zip(path).all(|(own, step)| is_wildcard(own) || own == step).then_some(rest)
    }

    /// The same for Pulumi's own keys, which it reads in any case.
    pub(super) fn below_in_any_case(&self, path: &[Segment]) -> Option<&[Segment]> {
        let (own, rest) = self.steps().split_at_checked(path.len())?;
        let is_same = |(own, step): (&Segment, &Segment)| match own.as_key().zip(step.as_key()) {
            _ if is_wildcard(own) => true,
            Some((own, key)) => own.eq_ignore_ascii_case(key),
            None => own == step,
        };
        own.iter().zip(path).all(is_same).then_some(rest)
    }

    /// The same path, starting at `prefix`.
    pub(super) fn under(&self, prefix: &str) -> Result<Self, String> {
        if prefix.is_empty() {
            return Ok(self.clone());
        }
        Ok(Self(Self::parse(prefix)?.0.join(self.steps())))
    }

    /// Whether either holds the other.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_steps(other.steps())
    }

    pub(super) fn overlaps_steps(&self, steps: &[Segment]) -> bool {
        let mut pairs = self.steps().iter().zip(steps);
        pairs.all(|(own, step)| is_wildcard(own) || is_wildcard(step) || own == step)
    }

    /// The shape that it leads to, or why it leads nowhere.
    pub(super) fn shape<'a>(&self, inputs: Shape<'a>, title: &str) -> Result<Shape<'a>, String> {
        let mut shape = inputs;
        for (position, step) in self.steps().iter().enumerate() {
            let next = shape.members().into_iter().find_map(|member| match (member, step) {
                (Shape::Any, _) => Some(Shape::Any),
                (Shape::Object(..), Segment::Key(key)) => Some(member.property(key)?.1),
                (Shape::Map(..), Segment::Key(_)) => Some(member.element()),
                (Shape::List(..), _) if is_wildcard(step) || step.as_index().is_some() => {
                    Some(member.element())
                }
                _ => None,
            });
            shape = next.ok_or_else(|| {
                let parent = Self(self.steps().iter().take(position).cloned().collect());
                let parent = if position == 0 { title.to_owned() } else { parent.to_string() };
                dead_end(&parent, shape, step)
            })?;
        }
        Ok(shape)
    }
}

fn dead_end(parent: &str, shape: Shape, step: &Segment) -> String {
    match (shape, step.as_key().filter(|key| *key != "*")) {
        (Shape::Object(..), Some("properties")) => {
            "A path starts below \"properties\". Leave that word out.".to_owned()
        }
        (Shape::Object(..), Some("options")) if parent == "\"options\"" => {
            "An option starts below \"options\". Leave that word out.".to_owned()
        }
        (Shape::Object(_, object), Some(key)) => {
            let closest = spelling::suggestion(spelling::closest(key, object.names()));
            format!("{parent} has no property {}.{closest}", words::quoted(key))
        }
        (Shape::Object(..) | Shape::Map(..), _) => format!("{parent} is not a list."),
        (Shape::List(..), _) => format!("{parent} is a list. Write {parent}[*] for its items."),
        _ => format!(
            "{parent} has nothing inside it. A key with dots is written in brackets, as in \
            labels[\"example.com/team\"]."
        ),
    }
}

impl fmt::Display for PathPattern {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.to_string().replace("[\"*\"]", "[*]"))
    }
}
