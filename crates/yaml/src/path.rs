//! Where a value is in a tree, written as a Pulumi property path: `a.b[0]["c.d"]`.

use std::{
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
    sync::Arc,
};

#[derive(Clone, Debug, Eq, PartialOrd, Ord)]
pub enum Segment {
    Key(Arc<str>),
    Index(usize),
}

/// Most keys are shared with the tree, so their addresses settle it.
impl PartialEq for Segment {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Key(own), Self::Key(other)) => Arc::ptr_eq(own, other) || own == other,
            (Self::Index(own), Self::Index(other)) => own == other,
            _ => false,
        }
    }
}

impl Hash for Segment {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Key(key) => hasher.write(key.as_bytes()),
            Self::Index(index) => hasher.write_usize(*index),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Path(Vec<Segment>);

/// Why a text is not a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathError(&'static str);

impl Segment {
    pub fn as_key(&self) -> Option<&str> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }

    pub fn as_index(&self) -> Option<usize> {
        if let Self::Index(index) = self { Some(*index) } else { None }
    }
}

impl Path {
    pub const fn root() -> Self {
        Self(Vec::new())
    }

    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn last(&self) -> Option<&Segment> {
        self.0.last()
    }

    pub fn child(&self, segment: Segment) -> Self {
        let mut segments = Vec::with_capacity(self.0.len() + 1);
        segments.extend_from_slice(&self.0);
        segments.push(segment);
        Self(segments)
    }

    pub fn key(&self, key: impl Into<Arc<str>>) -> Self {
        self.child(Segment::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.child(Segment::Index(index))
    }

    pub fn join(&self, tail: &[Segment]) -> Self {
        let mut segments = Vec::with_capacity(self.0.len() + tail.len());
        segments.extend_from_slice(&self.0);
        segments.extend_from_slice(tail);
        Self(segments)
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, parent)| Self(parent.to_vec()))
    }

    pub fn starts_with(&self, prefix: &Path) -> bool {
        // Paths that differ mostly do so at their ends.
        let own = self.0.get(..prefix.len());
        own.is_some_and(|own| own.iter().zip(&prefix.0).rev().all(|(own, other)| own == other))
    }

    pub fn strip_prefix(&self, prefix: &Path) -> Option<&[Segment]> {
        self.0.strip_prefix(prefix.segments())
    }

    /// For messages, where the root's empty path would leave a hole.
    pub(crate) fn in_words(&self) -> String {
        if self.is_empty() { "the document".to_owned() } else { self.to_string() }
    }
}

impl FromIterator<Segment> for Path {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_bare = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | ':');
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Index(index) => write!(out, "[{index}]")?,
                Segment::Key(key) if !key.is_empty() && key.chars().all(is_bare) => {
                    write!(out, "{}{key}", if position == 0 { "" } else { "." })?;
                }
                Segment::Key(key) => {
                    write!(out, "[\"{}\"]", key.replace('\\', "\\\\").replace('"', "\\\""))?;
                }
            }
        }
        Ok(())
    }
}

impl FromStr for Path {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let mut segments = Vec::new();
        let mut rest = text;
        while !rest.is_empty() {
            let (segment, after) = if let Some(quoted) = rest.strip_prefix("[\"") {
                quoted_key(quoted)?
            } else if let Some(index) = rest.strip_prefix('[') {
                let (digits, after) = index.split_once(']').ok_or(PathError("a [ has no ]"))?;
                let problem = PathError("brackets hold a position such as [0], or a [\"key\"]");
                (Segment::Index(digits.parse().map_err(|_| problem)?), after)
            } else if segments.is_empty() {
                bare_key(rest)?
            } else {
                bare_key(rest.strip_prefix('.').ok_or(PathError("a ] needs . or [ after it"))?)?
            };
            segments.push(segment);
            rest = after;
        }
        Ok(Self(segments))
    }
}

fn bare_key(text: &str) -> Result<(Segment, &str), PathError> {
    let end = text.bytes().position(|byte| matches!(byte, b'.' | b'['));
    match text.split_at(end.unwrap_or(text.len())) {
        ("", _) => Err(PathError("a dot needs a name on each side")),
        (key, after) => Ok((Segment::Key(key.into()), after)),
    }
}

fn quoted_key(text: &str) -> Result<(Segment, &str), PathError> {
    let unclosed = PathError("a [\" has no \"]");
    let mut key = String::new();
    let mut chars = text.chars();
    loop {
        match chars.next() {
            Some('"') => break,
            Some('\\') if chars.as_str().starts_with(['"', '\\']) => key.extend(chars.next()),
            Some(other) => key.push(other),
            None => return Err(unclosed),
        }
    }
    Ok((Segment::Key(key.into()), chars.as_str().strip_prefix(']').ok_or(unclosed)?))
}

impl fmt::Display for PathError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0)
    }
}

impl std::error::Error for PathError {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_keys_survive_printing_and_parsing() {
        for key in ["log.level", "", "a\"b", "a\\", "x[0]", "é", "gcp:project", "a b"] {
            let path = Path::root().key(key).index(3).key(key);
            assert_eq!(path.to_string().parse(), Ok(path));
        }
    }

    #[test]
    fn a_dotted_key_is_printed_in_brackets() {
        let path = Path::root().key("containers").index(0).key("env").key("log.level");
        assert_eq!(path.to_string(), r#"containers[0].env["log.level"]"#);
    }

    #[test]
    fn malformed_paths_are_refused() {
        for text in ["a..b", ".a", "a.", "a[", "a[x]", "a[\"x", "a[0]b", "a[-1]"] {
            assert!(text.parse::<Path>().is_err(), "{text}");
        }
    }
}
