//! How big a document may be.

use crate::Value;

pub const MAX_BYTES: usize = 8 * 1024 * 1024;
/// Lists and maps inside one another.
pub const MAX_DEPTH: usize = 128;
/// Keys, scalars, lists and maps, with each alias counted as what it stands for.
pub const MAX_NODES: usize = 500_000;
/// Each oddity holds its whole path. Within the other limits, those could fill a gigabyte.
pub(crate) const MAX_ODDITY_SEGMENTS: usize = 8 * MAX_NODES;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Limit {
    Bytes,
    ExpandedBytes,
    Depth,
    Nodes,
    Oddities,
}

impl Limit {
    pub(crate) fn message(self) -> String {
        let mebibytes = MAX_BYTES >> 20;
        match self {
            Self::Bytes => {
                format!(
                    "The text is over the size limit of {mebibytes} MiB. Split it into smaller files."
                )
            }
            Self::ExpandedBytes => format!(
                "With its aliases written out, the text is over the size limit of {mebibytes} MiB. \
                 Use fewer aliases."
            ),
            Self::Oddities => {
                "The document is over the limit for deeply nested aliases and keys that are \
                not strings. Write the aliases out, and put the keys in quotes."
                    .to_owned()
            }
            Self::Depth => format!(
                "Lists and maps are nested past the depth limit of {MAX_DEPTH} levels. Flatten them."
            ),
            Self::Nodes => format!(
                "The document is over the limit of {},000 nodes (keys and values, with aliases \
                 written out). Split it into smaller files.",
                MAX_NODES / 1000
            ),
        }
    }
}

/// Counts the nodes of a value that stands `depth` collections down, and stops at a limit.
pub(crate) fn count_nodes(value: &Value, depth: usize) -> Result<usize, Limit> {
    if depth + usize::from(value.is_collection()) > MAX_DEPTH {
        return Err(Limit::Depth);
    }
    value.rows().try_fold(1, |count, (key, child)| {
        let count = count + usize::from(key.is_some()) + count_nodes(child, depth + 1)?;
        if count > MAX_NODES { Err(Limit::Nodes) } else { Ok(count) }
    })
}
