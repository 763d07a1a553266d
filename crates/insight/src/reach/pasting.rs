//! What is typed for a new rule: a list of peers, judged row by row, and its ports and labels.

use stackform_model::{
    network::{Addresses, Cidr, Ports, Protocol, Range},
    pasted, words,
};

use super::question::is_hostname;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowStatus {
    Added,
    /// Something else already says it.
    Needless,
    Refused,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PastedRow {
    /// Counted from 1.
    pub line: usize,
    pub text: String,
    pub status: RowStatus,
    /// Empty for a row that is added as it stands.
    pub remark: String,
}

/// Every row is compared with every other.
pub(super) const MAX_ROWS: usize = 1000;

#[derive(Default)]
pub(super) struct Pasted {
    pub rows: Vec<PastedRow>,
    pub blocks: Vec<Cidr>,
    pub hosts: Vec<String>,
}

/// The entries of a list, as the form reads one, each with its line.
pub(super) fn words(text: &str) -> Vec<(usize, String)> {
    let mut words = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        words.extend(pasted::words(text).into_iter().map(|word| (line, word)));
    }
    words
}

/// `present` are the ranges, and `names` the hostnames, that the design has already. Without
/// `names`, no hostname is taken.
pub(super) fn read(
    words: Vec<(usize, String)>,
    present: &[Range],
    names: Option<&[&str]>,
) -> Pasted {
    let range = |word: &str| Range::lenient(word).or_else(|| Range::abbreviated(word));
    let ranges: Vec<_> = words.iter().map(|(_, word)| range(word)).collect();
    let mut pasted = Pasted::default();
    for (position, ((line, text), range)) in words.iter().zip(&ranges).enumerate() {
        let host = text.trim_end_matches('.').to_lowercase();
        let is_host = is_hostname(&host.replacen("*.", "a.", usize::from(host.starts_with('*'))));
        let (status, remark) = match (range, names) {
            (Some(range), _) => {
                let mut others =
                    (0..).zip(&ranges).zip(&words).filter_map(|((at, other), word)| {
                        let covers = |other: &Range| {
                            other.contains(*range) && (other != range || at < position)
                        };
                        Some((other.filter(covers)?, word))
                    });
                match (present.iter().find(|other| other.contains(*range)), others.next()) {
                    (Some(other), _) if other == range => {
                        (RowStatus::Needless, "Already there.".into())
                    }
                    (Some(other), _) => {
                        (RowStatus::Needless, format!("Inside {other}, which is already there."))
                    }
                    (_, Some((other, (line, _)))) if other == *range => {
                        (RowStatus::Needless, format!("Repeats line {line}."))
                    }
                    (_, Some((_, (line, word)))) => {
                        (RowStatus::Needless, format!("Inside {word}, on line {line}."))
                    }
                    _ => {
                        pasted.blocks.extend(range.blocks());
                        (RowStatus::Added, as_added(text, *range, present))
                    }
                }
            }
            (_, Some(names))
                if is_host && (names.contains(&&*host) || pasted.hosts.contains(&host)) =>
            {
                (RowStatus::Needless, "Already there.".into())
            }
            (_, Some(_)) if is_host => {
                pasted.hosts.push(host);
                (RowStatus::Added, String::new())
            }
            _ if is_host => {
                (RowStatus::Refused, "This rule takes addresses, not hostnames.".into())
            }
            _ => (RowStatus::Refused, refusal(text)),
        };
        pasted.rows.push(PastedRow { line: *line, text: text.clone(), status, remark });
    }
    pasted
}

fn as_added(text: &str, range: Range, present: &[Range]) -> String {
    let written = Addresses::from(range).listed();
    let is_as_typed = range.blocks().iter().any(|block| block.to_string() == text);
    match present.iter().find(|other| range.contains(**other)) {
        _ if !is_as_typed && written != [text] => format!("Added as {}.", written.join(", ")),
        Some(other) => {
            format!("Covers {other}, which is already there.")
        }
        None => String::new(),
    }
}

fn refusal(text: &str) -> String {
    match text.split_once('/').and_then(|(address, _)| Range::lenient(address)) {
        Some(_) if text.matches('.').count() > 3 => "The netmask must have no gaps.".into(),
        Some(address) => {
            format!("The prefix must be from 0 to {}.", if address.is_ipv6() { 128 } else { 32 })
        }
        None => "Not an address or a CIDR block.".into(),
    }
}

pub(super) fn ports(text: &str) -> Result<Ports, String> {
    let (mut ports, lower) = (Ports::default(), text.to_lowercase());
    for part in lower.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()) {
        let is_name = |word: &&str| word.starts_with(char::is_alphabetic);
        let words = || part.split([' ', '/', ':']).filter(|word| !word.is_empty());
        let wrong = || {
            format!(
                "{} is not a port from 1 to 65535. Write ports like 443, 8000-8100, udp 53.",
                words::quoted(part)
            )
        };
        // Read word by word, `tcp 80 udp 53` would open TCP 53, and `80:90` two ports.
        let has_colon_range = part.split_once(':').is_some_and(|(first, last)| {
            first.ends_with(char::is_numeric) && last.starts_with(char::is_numeric)
        });
        if words().filter(is_name).count() > 1 || has_colon_range {
            return Err(wrong());
        }
        let protocol =
            words().find(is_name).map_or(Some(Protocol::TCP), Protocol::parse).ok_or_else(wrong)?;
        let mut numbers = words().filter(|word| !is_name(word)).peekable();
        if numbers.peek().is_none() {
            ports = ports.with(&Ports::every(protocol));
        }
        for word in numbers {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            let range = first.parse::<u16>().ok().zip(last.parse::<u16>().ok());
            let range =
                range.filter(|(first, last)| (1..=*last).contains(first) && protocol.has_ports());
            let (first, last) = range.ok_or_else(wrong)?;
            ports = ports.with(&Ports::span(protocol, first.into(), last.into()));
        }
    }
    Ok(if ports.is_empty() { Ports::all() } else { ports })
}

pub(super) fn labels(text: &str) -> Result<Vec<(String, String)>, String> {
    let label = |part: &str| match part.split_once(['=', ':']) {
        Some((key, value)) => Ok((key.trim().into(), value.trim().into())),
        None => Err(format!("{} is not a label. Write it like app=web.", words::quoted(part))),
    };
    text.split(',').map(str::trim).filter(|part| !part.is_empty()).map(label).collect()
}
