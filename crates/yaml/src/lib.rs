//! YAML with positions, and edits that leave the rest of the text alone.
//!
//! A [`Document`] is a text, the [`Value`] it holds and a private record of where each part stands.
//! An [`Edit`] becomes a splice of that text. The changed entry is then read again, and the edit is
//! refused unless it reads as intended.
//!
//! ```
//! use stackform_yaml::{Document, Edit};
//!
//! let document = Document::parse("image: 'api:1' # pinned\n")?;
//! let edited = document.apply(&[Edit::set(&"image".parse()?, "api:2")])?;
//! assert_eq!(edited.text(), "image: 'api:2' # pinned\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What an edit does not keep: the comments above and inside an entry that it removes, and the tag
//! and line folding of a value that it replaces.

mod commented;
mod comments;
mod document;
mod edit;
mod encoding;
mod layout;
mod limits;
mod maps;
mod parse;
mod path;
mod position;
mod print;
pub mod ranking;
mod salvage;
mod scalar;
mod splice;
mod text;
mod value;

pub use commented::has_comments;
pub use document::{Document, Oddity, OddityKind};
pub use edit::{Edit, EditError};
pub use encoding::{Encoding, decode};
pub use limits::{MAX_BYTES, MAX_DEPTH, MAX_NODES};
pub use maps::{IndexMap, IndexSet};
pub use parse::ParseError;
pub use path::{Path, PathError, Segment};
pub use position::{Position, Span};
pub use salvage::{Gap, Salvaged};
pub use splice::Splice;
pub use value::{Map, Number, Value};
