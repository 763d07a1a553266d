//! YAML with positions, and edits that leave the rest of the text alone.

mod edit;
mod path;
mod value;

pub use edit::Edit;
pub use path::{Path, PathError, Segment};
pub use value::{Map, Number, Value};
