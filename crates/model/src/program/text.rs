//! Strings as Pulumi YAML reads them: `$$` is `$`, and `${` opens a reference.

use std::{borrow::Cow, fmt};

/// `${root.name[0]["key"]}`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    pub root: String,
    pub accessors: Vec<Accessor>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Accessor {
    Name(String),
    /// `["key"]`, which reads maps but not objects.
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Text(String),
    Reference(Reference),
}

/// Splits a string into text and references, or says why Pulumi cannot.
pub fn parts(written: &str) -> Result<Vec<Part>, &'static str> {
    let mut parts = Vec::new();
    let mut text = String::new();
    let mut rest = written;
    while let Some((before, after)) = rest.split_once('$') {
        text.push_str(before);
        if let Some(inside) = after.strip_prefix('{') {
            let reference;
            (reference, rest) = Reference::parse(inside)?;
            if !text.is_empty() {
                parts.push(Part::Text(std::mem::take(&mut text)));
            }
            parts.push(Part::Reference(reference));
        } else {
            text.push('$');
            rest = after.strip_prefix('$').unwrap_or(after);
        }
    }
    text.push_str(rest);
    if !text.is_empty() {
        parts.push(Part::Text(text));
    }
    Ok(parts)
}

/// Writes parts as a string that `parts` reads back.
pub fn join(parts: &[Part]) -> String {
    let mut written = String::new();
    for (position, part) in parts.iter().enumerate() {
        match part {
            Part::Reference(reference) => written += &reference.to_string(),
            Part::Text(text) => {
                written += &escape(text);
                if text.ends_with('$') && position + 1 < parts.len() {
                    written.push('$');
                }
            }
        }
    }
    written
}

/// Writes text so that Pulumi reads exactly that text.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !super::expr::has_dollar(text) || !text.contains("${") && !text.contains("$$") {
        return text.into();
    }
    let mut written = String::new();
    let mut chars = text.chars().peekable();
    while let Some(current) = chars.next() {
        written.push(current);
        if current == '$' && matches!(chars.peek(), Some('{' | '$')) {
            written.push('$');
        }
    }
    written.into()
}

impl Reference {
    pub fn to(root: &str) -> Self {
        Self { root: root.to_owned(), accessors: Vec::new() }
    }

    /// Goes on along a dotted path of names.
    pub fn then(mut self, names: &str) -> Self {
        let names = names.split('.').filter(|name| !name.is_empty());
        self.accessors.extend(names.map(|name| Accessor::Name(name.to_owned())));
        self
    }

    /// With only its first accessors.
    pub fn up_to(&self, accessors: usize) -> Self {
        Self {
            root: self.root.clone(),
            accessors: self.accessors.iter().take(accessors).cloned().collect(),
        }
    }

    /// Reads what follows a `${`, and returns the text after the `}`.
    fn parse(mut rest: &str) -> Result<(Self, &str), &'static str> {
        let mut accessors = Vec::new();
        let after = loop {
            if let Some(after) = rest.strip_prefix('}') {
                break after;
            } else if let Some(after) = rest.strip_prefix('.') {
                rest = after;
            } else if let Some(quoted) = rest.strip_prefix("[\"") {
                let key;
                (key, rest) = quoted_key(quoted).ok_or("a [\" in a reference has no \"]")?;
                accessors.push(Accessor::Key(key));
            } else if let Some(index) = rest.strip_prefix('[') {
                let digits;
                (digits, rest) = index.split_once(']').ok_or("a [ in a reference has no ]")?;
                let problem = "brackets in a reference hold a position or a quoted key";
                accessors.push(Accessor::Index(digits.parse().map_err(|_| problem)?));
            } else {
                let end = rest.bytes().position(|byte| matches!(byte, b'.' | b'[' | b'}'));
                let name;
                (name, rest) = rest.split_at(end.ok_or("a ${ has no }")?);
                accessors.push(Accessor::Name(name.to_owned()));
            }
        };
        let mut accessors = accessors.into_iter();
        match accessors.next() {
            Some(Accessor::Name(root) | Accessor::Key(root)) => {
                Ok((Self { root, accessors: accessors.collect() }, after))
            }
            _ => Err("a reference must start with a name"),
        }
    }
}

fn quoted_key(text: &str) -> Option<(String, &str)> {
    let mut key = String::new();
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            '"' => return Some((key, chars.as_str().strip_prefix(']')?)),
            '\\' if chars.as_str().starts_with('"') => key.extend(chars.next()),
            other => key.push(other),
        }
    }
}

impl Accessor {
    /// `.id` or `.urn`, which every resource has beside its outputs.
    pub(super) fn is_identity(&self) -> bool {
        matches!(self, Self::Name(name) if name == "id" || name == "urn")
    }

    /// The same step, in a path of the document.
    pub fn segment(&self) -> stackform_yaml::Segment {
        match self {
            Self::Name(key) | Self::Key(key) => stackform_yaml::Segment::Key(key.as_str().into()),
            Self::Index(index) => stackform_yaml::Segment::Index(*index),
        }
    }

    pub fn as_key(&self) -> Option<&str> {
        match self {
            Self::Name(key) | Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_bare = |name: &str| !name.is_empty() && !name.contains(['.', '[', '}']);
        let bracketed = |key: &str| format!("[\"{}\"]", key.replace('"', "\\\""));
        let root = if is_bare(&self.root) { self.root.clone() } else { bracketed(&self.root) };
        write!(out, "${{{root}")?;
        for accessor in &self.accessors {
            match accessor {
                Accessor::Name(name) if is_bare(name) => write!(out, ".{name}")?,
                Accessor::Name(key) | Accessor::Key(key) => out.write_str(&bracketed(key))?,
                Accessor::Index(index) => write!(out, "[{index}]")?,
            }
        }
        out.write_str("}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaped_text_reads_back_as_itself() {
        for text in ["${HOME}", "$$", "$$${x}", "$(VAR)", "a$", "$", "$$$", "é${"] {
            assert_eq!(parts(&escape(text)), Ok(vec![Part::Text(text.to_owned())]), "{text}");
        }
    }

    #[test]
    fn joined_parts_read_back_as_themselves() {
        for written in ["$$${a}", "${a.b[0][\"c.d\"]}-${gcp:project}", "${[\"a.b\"].id}$"] {
            assert_eq!(join(&parts(written).unwrap()), written);
        }
    }

    #[test]
    fn a_broken_reference_is_refused() {
        for written in ["${", "${a", "${}", "${[0]}", "${a[x]}", "${a[\"b}"] {
            assert!(parts(written).is_err(), "{written}");
        }
    }
}
