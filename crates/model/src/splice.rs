//! Replacing parts of a text.

use std::ops::Range;

/// A text with each of some ranges, which are in order and apart, replaced.
pub fn spliced(text: &str, ranges: &[Range<usize>], replacement: &str) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for range in ranges {
        result.extend([text.get(done..range.start).unwrap_or_default(), replacement]);
        done = range.end;
    }
    result + text.get(done..).unwrap_or_default()
}
