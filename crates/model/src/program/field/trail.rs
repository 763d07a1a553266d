//! A field's path. Most fields are only read, and nobody asks where they are, so a step down is one
//! link to the place above, and the whole path is made on demand.

use std::{cell::OnceCell, rc::Rc};

use stackform_yaml::{Path, Segment};

/// Making and dropping a chain both recurse, and a path that a user types may be of any length.
const LONGEST_CHAIN: usize = 64;

#[derive(Clone)]
pub(super) struct Trail(Rc<Link>);

struct Link {
    /// With none, `path` is there from the start.
    step: Option<(Trail, Segment)>,
    len: usize,
    path: OnceCell<Path>,
}

impl Trail {
    pub fn at(path: Path) -> Self {
        Self(Rc::new(Link { step: None, len: path.len(), path: path.into() }))
    }

    pub fn child(&self, segment: Segment) -> Self {
        let len = self.len() + 1;
        if len.is_multiple_of(LONGEST_CHAIN) {
            return Self::at(self.path().child(segment));
        }
        Self(Rc::new(Link { step: Some((self.clone(), segment)), len, path: OnceCell::new() }))
    }

    pub fn len(&self) -> usize {
        self.0.len
    }

    pub fn get(&self, position: usize) -> Option<&Segment> {
        match &self.0.step {
            Some((above, last)) if position == above.len() => Some(last),
            Some((above, _)) => above.get(position),
            None => self.path().segments().get(position),
        }
    }

    pub fn last(&self) -> Option<&Segment> {
        self.get(self.len().checked_sub(1)?)
    }

    pub fn path(&self) -> &Path {
        self.0.path.get_or_init(|| match &self.0.step {
            Some((above, last)) => above.path().child(last.clone()),
            None => Path::root(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_path_at_every_depth() {
        let mut path = Path::root().key("resources");
        let mut trail = Trail::at(path.clone());
        for index in 0..3 * LONGEST_CHAIN {
            (path, trail) = (path.index(index), trail.child(Segment::Index(index)));
            assert_eq!((trail.len(), trail.last()), (path.len(), path.last()));
            assert!((0..=path.len()).all(|at| trail.get(at) == path.segments().get(at)));
            assert_eq!(trail.path(), &path);
        }
    }
}
