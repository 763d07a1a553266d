//! What containers mount or read their variables from.

use stackform_model::units::Bytes;

use super::{Origin, Phrase, Sourced};

/// A value that is not copied, and that secret config stands for.
#[derive(Clone)]
pub struct Secret {
    /// The config key that it would like.
    pub name: String,
    /// It is blank unless set, wherever it is used.
    pub is_optional: bool,
    /// Pulumi YAML would take its value in the files for a number, a boolean or JSON.
    pub is_retyped: bool,
}

/// Storage that outlasts a container. Its data is not part of any source.
pub struct Disk {
    pub name: String,
    pub origin: Origin,
    pub size: Sourced<Option<Bytes>>,
    /// Several replicas, of one workload or of several, use the same files at once.
    pub is_shared: bool,
}

/// One text, to mount or to give to a variable.
pub struct File {
    pub name: String,
    pub content: Phrase,
}

/// Named texts that are kept together. Mounted, they are a folder of files.
pub struct Store {
    pub name: String,
    pub entries: Vec<Phrase>,
    /// All of it is secret. Otherwise it is settings, which may have secrets in them.
    pub is_secret: bool,
}

pub struct Mount {
    pub origin: Origin,
    pub content: Content,
    pub path: String,
    pub is_read_only: bool,
    /// A file's permission bits. With none, everyone may read it.
    pub mode: Option<Sourced<i64>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Content {
    Disk(usize),
    File(usize),
    Store(usize),
    /// An empty folder that goes with its replica. Containers share it by its name.
    Scratch(String),
    /// The same, in memory and for one container.
    Memory,
}
