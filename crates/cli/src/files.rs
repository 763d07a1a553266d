//! Reading inputs, and saving them.

use std::{
    borrow::Cow,
    cell::OnceCell,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::Args;
use stackform_core::{Catalog, Design, Partial, Refusal, catalog::MAX_SCHEMA_BYTES, recording};
use stackform_yaml::{Document, Encoding, decode};

use crate::{
    outcome::{Failure, Outcome},
    writing::Lock,
};

/// A file, or standard input, that has been read.
pub struct Input {
    /// What reports call it.
    pub name: String,
    path: PathBuf,
    bytes: Vec<u8>,
    lock: Option<Lock>,
    document: OnceCell<Option<Document>>,
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Stops one byte past `limit`: enough to refuse an endless input without holding it.
fn read(path: &Path, limit: usize) -> Outcome<Vec<u8>> {
    let read_from = |source: &mut dyn Read| {
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = if is_stdin(path) {
        read_from(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read_from(&mut file))
    };
    bytes.map_err(|error| Failure::io("read", path.display(), &error))
}

impl Input {
    pub fn read(path: &Path) -> Outcome<Self> {
        Ok(Self {
            name: path.display().to_string(),
            path: path.to_owned(),
            // Any other text is refused at a lower limit, once it is decoded.
            bytes: read(path, recording::MAX_BYTES)?,
            lock: None,
            document: OnceCell::new(),
        })
    }

    /// Other runs wait until this is dropped, so each edits what the one before it saved.
    pub fn read_to_edit(path: &Path) -> Outcome<Self> {
        let lock =
            Lock::acquire(path).map_err(|error| Failure::io("write", path.display(), &error))?;
        Ok(Self { lock: Some(lock), ..Self::read(path)? })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Whether a path leads to this file, through any kind of link.
    pub fn is_at(&self, path: &Path) -> bool {
        // Comparing opens both, which would wait on a pipe.
        let are_files = !self.is_stdin() && self.path.is_file() && path.is_file();
        are_files && same_file::is_same_file(&self.path, path).unwrap_or(false)
    }

    pub fn holds(&self, bytes: &[u8]) -> bool {
        self.bytes == bytes
    }

    pub fn is_stdin(&self) -> bool {
        is_stdin(&self.path)
    }

    pub fn text(&self) -> Result<String, Refusal> {
        decode(&self.bytes).map_err(|error| stackform_core::secrets::syntax_refusal(&error))
    }

    /// Its text, if it is Pulumi's plan or state.
    pub fn recording(&self) -> Option<Cow<'_, str>> {
        let text = Encoding::of(&self.bytes).decode(&self.bytes).ok()?;
        recording::is_recording(&text).then_some(text)
    }

    /// Its text, or the words that can be made out where its encoding is broken.
    pub fn lossy_text(&self) -> String {
        self.text().unwrap_or_else(|_| String::from_utf8_lossy(&self.bytes).replace('\0', ""))
    }

    /// Its first YAML document, if that can be read.
    pub fn document(&self) -> Option<Document> {
        self.document.get_or_init(|| Document::parse_first(&self.text().ok()?).ok()).clone()
    }

    /// `blank` carries the catalog and the policy.
    pub fn design(&self, blank: &Design) -> Result<Design, Refusal> {
        self.diagnose(blank).map_err(|partial| partial.refusal().clone())
    }

    /// The same, with what can be said of a text that is no design.
    pub fn diagnose(&self, blank: &Design) -> Result<Design, Partial> {
        if let Some(Some(document)) = self.document.get() {
            let read = blank.with_document(document.clone());
            return read.map_err(|refusal| blank.partial(document.text(), refusal));
        }
        blank.diagnose(&self.text().map_err(|refusal| Partial::of_refusal(refusal, blank.file()))?)
    }

    /// A text in this file's encoding.
    pub fn encoded(&self, text: &str) -> Vec<u8> {
        Encoding::of(&self.bytes).encode(text)
    }

    /// Writes `text` back in the encoding that the file had, unless nothing would change. Fails if
    /// the file has changed since it was read.
    pub fn save(&self, text: &str) -> Outcome<()> {
        let bytes = self.encoded(text);
        if bytes == self.bytes {
            return Ok(());
        }
        let replace = |lock: &Lock| lock.replace(&self.bytes, &bytes);
        let replaced = match &self.lock {
            Some(lock) => replace(lock),
            None => Lock::acquire(&self.path).and_then(|lock| replace(&lock)),
        };
        replaced.map_err(|error| Failure::io("write", &self.name, &error))
    }
}

#[derive(Args)]
pub struct Schemas {
    /// A Pulumi package schema, as `pulumi package get-schema` prints it, or a file of CRDs; may be repeated
    #[arg(long = "schema", value_name = "FILE")]
    schemas: Vec<PathBuf>,
}

impl Schemas {
    /// The bundled providers and these. `inputs` are the command's other files.
    pub fn catalog(&self, inputs: &[PathBuf]) -> Outcome<Catalog> {
        if self.schemas.iter().chain(inputs).filter(|path| is_stdin(path)).count() > 1 {
            return Err(Failure::usage("Standard input can be read only once. Name - once."));
        }
        let mut catalog = Catalog::bundled();
        for path in &self.schemas {
            catalog
                .add_schema_file(&read(path, MAX_SCHEMA_BYTES)?)
                .map_err(|error| Failure::usage(format!("{}: {error}", path.display())))?;
        }
        Ok(catalog)
    }
}
