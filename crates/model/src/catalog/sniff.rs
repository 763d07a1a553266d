//! Tells a package schema from other files without parsing it: it may be a hundred megabytes.

use stackform_yaml::{Encoding, MAX_BYTES};

/// How much of a file's start [`is_schema`] looks at.
const HEAD_BYTES: usize = 1 << 20;

/// Whether a file looks like a Pulumi package schema. Of a file past the limit for documents, one
/// byte more than that limit is enough.
pub fn is_schema(file: &[u8]) -> bool {
    let is_wide = Encoding::of(file) != Encoding::Utf8;
    // Every mark is ASCII, so this reads UTF-16 too.
    let plain = file.iter().take(HEAD_BYTES << usize::from(is_wide));
    let plain = plain.filter(|byte| byte.is_ascii() && **byte != 0);
    let head: String = plain.map(|byte| char::from(*byte)).collect();
    if !head.trim_start().starts_with('{') {
        let is_other = |line: &str| line.starts_with("runtime:") || line.starts_with("apiVersion:");
        return head.contains(" inputProperties:") && !head.lines().any(is_other);
    }
    // A schema's examples hold whole programs, but there the quotes are escaped.
    let head: String = head.split_ascii_whitespace().collect();
    let has = |marks: &[&str]| marks.iter().any(|mark| head.contains(mark));
    let is_huge = file.len() > MAX_BYTES && head.starts_with("{\"name\":");
    (is_huge || has(&["\"inputProperties\":", "\"#/types/", "\"moduleFormat\":"]))
        && !has(&["\"runtime\":\"yaml\"", "\"apiVersion\":\""])
}
