//! Follows `extends`, and puts the files together as one text. The caller does the reading.

use stackform_check::secrets::syntax_refusal;
use stackform_model::{Refusal, policy::Fault, words};
use stackform_yaml::Document;

use crate::{
    files::{self, File, MAX_BYTES, MAX_FILES, Resolved, TOO_BIG},
    read::{self, Part},
};

/// The longest chain of files.
const MAX_DEPTH: usize = 8;

/// Give it the first file, and then each that it wants, until it wants none.
///
/// A file has a location, which is the same however it is reached, and a name for messages.
#[derive(Default)]
pub struct Resolver {
    /// The files whose parents are still being read. Each extends the next.
    chain: Vec<Open>,
    /// With their locations.
    done: Vec<(String, File)>,
    bytes: usize,
}

struct Open {
    location: String,
    file: File,
    /// Each item of its `extends`, with a refusal at that item that has no message yet.
    parents: Vec<(String, Refusal)>,
}

/// A file that another one extends.
pub struct Parent<'r> {
    /// As it is written, so relative to the file that names it.
    pub reference: &'r str,
    pub child_location: &'r str,
}

impl Resolver {
    pub fn wanted(&self) -> Option<Parent<'_>> {
        let child = self.chain.last()?;
        let (reference, _) = child.parents.get(child.file.extends.len())?;
        Some(Parent { reference, child_location: &child.location })
    }

    /// Takes the first file, or the one that is wanted.
    pub fn give(&mut self, location: &str, name: &str, text: &str) -> Result<(), Fault> {
        if let Some(start) = self.chain.iter().position(|open| open.location == location) {
            let circle = self.chain.iter().skip(start).map(|open| open.file.name.as_str());
            let circle: Vec<_> = circle.chain([name]).collect();
            let circle = circle.join(" extends ");
            return Err(self.at_wanted(format!("The files go round in a circle: {circle}.")));
        }
        match self.done.iter().position(|(known, _)| known == location) {
            Some(position) => self.link(position),
            None => self.open(location, name, text)?,
        }
        let is_complete = |open: &mut Open| open.file.extends.len() == open.parents.len();
        while let Some(Open { location, file, .. }) = self.chain.pop_if(is_complete) {
            self.done.push((location, file));
            self.link(self.done.len() - 1);
        }
        Ok(())
    }

    /// The fault of a policy whose wanted file could not be read.
    pub fn unreadable(&self, cause: &str) -> Fault {
        let reference = self.wanted().map_or("", |parent| parent.reference);
        let (reference, cause) = (words::quoted(reference), cause.trim_end_matches('.'));
        self.at_wanted(format!("It extends {reference}, which cannot be read: {cause}."))
    }

    /// The whole policy. While a file is wanted, it is a text that is refused.
    pub fn finish(self) -> String {
        let resolved = self.done.into_iter().map(|(_, file)| file);
        let resolved = resolved.filter(|_| self.chain.is_empty()).collect();
        files::to_json(&Resolved { version: 1, resolved })
    }

    fn open(&mut self, location: &str, name: &str, text: &str) -> Result<(), Fault> {
        self.bytes += text.len();
        if self.chain.len() == MAX_DEPTH {
            return Err(self.at_wanted(format!(
                "A chain of \"extends\" may be {MAX_DEPTH} files long at most."
            )));
        }
        if self.chain.len() + self.done.len() == MAX_FILES {
            return Err(
                self.at_wanted(format!("A policy may be made of {MAX_FILES} files at most."))
            );
        }
        if self.bytes > MAX_BYTES {
            return Err(match self.chain.is_empty() {
                true => Fault { file: name.to_owned(), ..Fault::whole(TOO_BIG) },
                false => self.at_wanted(TOO_BIG.to_owned()),
            });
        }
        let in_file = |refusal| Fault { file: name.to_owned(), refusal };
        let document = Document::parse(text).map_err(|error| in_file(syntax_refusal(&error)))?;
        let parents = read::parents(&Part::root(&document)).map_err(in_file)?;
        let parents = parents.into_iter().map(|(name, part)| (name.to_owned(), part.refusal("")));
        let file = File { name: name.to_owned(), text: text.to_owned(), extends: Vec::new() };
        self.chain.push(Open { location: location.to_owned(), file, parents: parents.collect() });
        Ok(())
    }

    fn link(&mut self, parent: usize) {
        if let Some(child) = self.chain.last_mut() {
            child.file.extends.push(parent);
        }
    }

    fn at_wanted(&self, message: String) -> Fault {
        let item = |child: &Open| Some(child.parents.get(child.file.extends.len())?.1.clone());
        match self.chain.last().and_then(|child| Some((child, item(child)?))) {
            Some((child, item)) => {
                Fault { file: child.file.name.clone(), refusal: Refusal { message, ..item } }
            }
            None => Fault::whole(message),
        }
    }
}
