//! Phrases that messages and labels share.

use stackform_yaml::Value;

/// The candidate that a mistyped name most likely meant.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let tolerance = (typed.len() / 3).clamp(1, 4);
    let letters = letter_counts(&typed);
    // A bound on the distance, which spares working that out for nearly every candidate.
    let may_be_near = |candidate: &str| {
        let pairs = letters.into_iter().zip(letter_counts(candidate));
        pairs.map(|(own, theirs)| own.abs_diff(theirs)).sum::<usize>() <= 2 * tolerance
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(typed.len()) <= tolerance)
        .filter(|candidate| candidate.len() <= 200)
        .map(|candidate| (candidate.to_lowercase(), candidate))
        .filter(|(lowered, _)| may_be_near(lowered))
        .map(|(lowered, candidate)| (strsim::osa_distance(&typed, &lowered), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// One edit changes these by two at most.
fn letter_counts(text: &str) -> [usize; 32] {
    let mut counts = [0; 32];
    for letter in text.chars() {
        counts.get_mut(letter as usize % 32).into_iter().for_each(|count| *count += 1);
    }
    counts
}

/// ` Did you mean "x"?`, ready to end a message, or nothing.
pub(crate) fn suggestion(closest: Option<&str>) -> String {
    closest.map(|name| format!(" Did you mean \"{name}\"?")).unwrap_or_default()
}

/// `a, b or c`.
pub(crate) fn either(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    series(items.into_iter().map(Into::into).collect(), "or")
}

/// `a, b and c`.
pub fn all(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    series(items.into_iter().map(Into::into).collect(), "and")
}

fn series(items: Vec<String>, conjunction: &str) -> String {
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// `1 item`, `2 items`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A label for a property that no overlay names: `enableIPAlias` gives `Enable IP alias`.
pub(crate) fn label(name: &str) -> String {
    let chars: Vec<char> = name.chars().collect();
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for (position, &current) in chars.iter().enumerate() {
        let ends_acronym = match chars.get(position + 1..).unwrap_or_default() {
            ['s'] => false,
            [next, ..] => next.is_lowercase(),
            [] => false,
        };
        let starts_word = current.is_uppercase() && (!previous.is_uppercase() || ends_acronym);
        match words.last_mut() {
            Some(word) if !starts_word => word.push(current),
            _ => words.push(current.into()),
        }
        previous = current;
    }
    capitalised(&words.iter().map(|word| in_sentence(word)).collect::<Vec<_>>().join(" "))
}

fn in_sentence(word: &str) -> String {
    const ACRONYMS: &str = "ai api arn asn aws ca cidr cpu csi dhcp dns fqdn gce gcp gcs gke gpu \
        grpc gvc http https iam id ip json kms lb nat ntp os pem sdk ssd ssh ssl tcp tls tpu ttl \
        udp uid uri url urn vip vm vpc";
    let lower = word.to_lowercase();
    let is_acronym = |word: &str| ACRONYMS.split_whitespace().any(|known| known == word);
    match lower.strip_suffix('s') {
        _ if is_acronym(&lower) => word.to_uppercase(),
        Some(single) if is_acronym(single) => single.to_uppercase() + "s",
        _ if word.chars().filter(|c| c.is_uppercase()).count() > 1 => word.to_owned(),
        _ => lower,
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A label as it reads in the middle of a sentence: `Port` gives `port`, and `CPU` stays.
pub(crate) fn lowered(label: &str) -> String {
    let mut chars = label.chars();
    match (chars.next(), chars.clone().next()) {
        (Some(first), Some(second)) if !second.is_uppercase() => {
            first.to_lowercase().chain(chars).collect()
        }
        _ => label.to_owned(),
    }
}

/// A scalar as a text box shows it; anything else on one line.
pub(crate) fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.to_string(),
        Value::Number(number) => number.spelling().to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Null => String::new(),
        collection => collection.to_flow(),
    }
}

/// A user's text in quotes, cut to a length that a message can carry.
pub(crate) fn quoted(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(60).collect();
    format!("\"{start}{}\"", if chars.next().is_some() { "…" } else { "" })
}

/// One argument of a command that the user will paste into a shell.
pub fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:".contains(c));
    if is_plain && !word.is_empty() {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}

/// The command that asks for the value of a config key.
pub(crate) fn config_command(key: &str, is_secret: bool) -> String {
    let secrecy = if is_secret { "--secret " } else { "" };
    let end_of_flags = if key.starts_with('-') { "-- " } else { "" };
    format!("pulumi config set {secrecy}{end_of_flags}{}", shell_word(key))
}

/// A file's text with no byte order mark, and a line feed for each kind of line end.
pub fn with_line_feeds(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The digits and points that a text begins with, and the rest: `1.5Gi` gives `1.5` and `Gi`.
pub(crate) fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_keep_acronyms() {
        assert_eq!(label("inboundAllowCidrs"), "Inbound allow CIDRs");
        assert_eq!(label("enableIPAlias"), "Enable IP alias");
        assert_eq!(label("clusterIPs"), "Cluster IPs");
        assert_eq!(label("gcp"), "GCP");
    }

    #[test]
    fn a_config_key_is_taken_for_neither_a_flag_nor_two_words() {
        assert_eq!(config_command("gcp:zone", false), "pulumi config set gcp:zone");
        assert_eq!(config_command("-a b", true), "pulumi config set --secret -- '-a b'");
        assert_eq!(config_command("", false), "pulumi config set ''");
    }

    #[test]
    fn only_a_near_name_is_suggested() {
        assert_eq!(closest("shpo", ["api", "shop"]), Some("shop"));
        assert_eq!(closest("capacityAI", ["capacityAi"]), Some("capacityAi"));
        assert_eq!(closest("region", ["api", "shop"]), None);
    }

    #[test]
    fn a_word_is_suggested_exactly_when_it_is_within_the_distance() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut word =
            || -> String { (0..9).filter_map(|_| random.choice(['a', 'b', 'é'])).collect() };
        for _ in 0..2000 {
            let (typed, known) = (word(), word());
            let tolerance = (typed.len() / 3).min(4);
            let is_near = strsim::osa_distance(&typed, &known) <= tolerance
                && typed.len().abs_diff(known.len()) <= tolerance;
            assert_eq!(closest(&typed, [&*known]).is_some(), is_near, "{typed} {known}");
        }
    }
}
