//! Composite literals, with their values aligned where gofmt aligns them.

use super::STYLE;
use crate::layout::{Doc, Line, List, code, render};

/// Keys up to this long are always aligned with each other.
const SHORT_KEY: usize = 40;
/// A longer key is not aligned with keys that are this many times shorter, or the other way round.
const LENGTH_RATIO: f64 = 2.5;

pub(super) struct Pair {
    key: String,
    value: Doc,
    comments: Vec<String>,
}

impl Pair {
    pub fn new(key: impl Into<Doc>, value: Doc, comments: &[String]) -> Self {
        let key = render(&[key.into().into()], &STYLE).trim_end().to_owned();
        Self { key, value, comments: comments.to_vec() }
    }

    fn is_one_line(&self) -> bool {
        !self.value.is_multiline() && !self.key.contains('\n')
    }
}

pub(super) fn elements(lines: Vec<Line>, is_broken: bool) -> Doc {
    List::new("{", lines, "}").broken_if(is_broken).into()
}

pub(super) fn composite(pairs: Vec<Pair>) -> Doc {
    let mut sections: Vec<Vec<Pair>> = Vec::new();
    let mut log_sum = 0.0;
    for pair in pairs {
        let log_length = (pair.key.len() as f64).ln();
        match sections.last_mut() {
            Some(section) if continues(section, log_sum, &pair) => {
                log_sum += log_length;
                section.push(pair);
            }
            _ => {
                log_sum = log_length;
                sections.push(vec![pair]);
            }
        }
    }
    let lines = sections.into_iter().flat_map(|section| {
        let width = section.iter().map(|pair| pair.key.chars().count()).max().unwrap_or_default();
        section.into_iter().map(move |Pair { key, value, comments }| {
            let padding = " ".repeat(width + 1 - key.chars().count());
            code![key, ":", padding, value].under(&comments)
        })
    });
    elements(lines.collect(), true)
}

/// Whether `pair` is aligned with the section above it, whose keys' lengths have this sum of logarithms.
fn continues(section: &[Pair], log_sum: f64, pair: &Pair) -> bool {
    let Some(previous) = section.last() else { return false };
    let ratio = pair.key.len() as f64 / (log_sum / section.len() as f64).exp();
    let are_short = previous.key.len() <= SHORT_KEY && pair.key.len() <= SHORT_KEY;
    let are_alike = LENGTH_RATIO * ratio > 1.0 && ratio < LENGTH_RATIO;
    previous.is_one_line()
        && pair.is_one_line()
        && pair.comments.is_empty()
        && (are_short || are_alike)
}
