//! A name cut into its words, and written in another case.

use crate::words::capitalised;

/// A name's runs of ASCII letters and digits, cut where `camelCase` or `HTTPServer` begins a word.
pub fn words(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
        let word;
        (word, rest) = rest.split_at(first_word_length(rest.as_bytes()));
        (!word.is_empty()).then_some(word)
    })
}

fn first_word_length(text: &[u8]) -> usize {
    let is_small = |position: usize| text.get(position).is_some_and(u8::is_ascii_lowercase);
    let mut has_small = false;
    for (position, byte) in text.iter().enumerate() {
        if !byte.is_ascii_alphanumeric() {
            return position;
        }
        // One small letter still belongs to an acronym: `IPs`, `IPv6`.
        let ends_acronym = || position > 0 && is_small(position + 1) && is_small(position + 2);
        if byte.is_ascii_uppercase() && (has_small || ends_acronym()) {
            return position;
        }
        has_small |= byte.is_ascii_lowercase();
    }
    text.len()
}

/// `myApp` and `MY_APP` give `my-app`.
pub fn slug(name: &str) -> String {
    words(name).collect::<Vec<_>>().join("-").to_ascii_lowercase()
}

/// `myApp` and `my-app` give `my_app`.
pub fn snake(name: &str) -> String {
    slug(name).replace('-', "_")
}

/// `db-password` and `DB_PASSWORD` give `dbPassword`.
pub fn camel(name: &str) -> String {
    let mut camel = String::new();
    for word in words(name) {
        let word = word.to_ascii_lowercase();
        camel += &if camel.is_empty() { word } else { capitalised(&word) };
    }
    camel
}

/// A label for a property that no overlay names: `enableIPAlias` gives `Enable IP alias`.
/// `is_known` is asked, in lower case, about acronyms that are not in general use.
pub fn label(name: &str, is_known: &dyn Fn(&str) -> bool) -> String {
    let words: Vec<String> = words(name).map(|word| in_sentence(word, is_known)).collect();
    if words.is_empty() || !name.is_ascii() {
        return capitalised(name);
    }
    capitalised(&words.join(" "))
}

fn in_sentence(word: &str, is_known: &dyn Fn(&str) -> bool) -> String {
    const ACRONYMS: &str = "ai api arn asn ca cidr cpu csi dhcp dns fqdn gpu grpc http https \
        iam id ip json kms lb nat ntp os pem sdk ssd ssh ssl tcp tls ttl udp uid uri url urn vip \
        vm vpc";
    let lower = word.to_ascii_lowercase();
    let is_acronym =
        |word: &str| ACRONYMS.split_whitespace().any(|known| known == word) || is_known(word);
    match lower.strip_suffix('s') {
        _ if is_acronym(&lower) => word.to_ascii_uppercase(),
        Some(single) if is_acronym(single) => single.to_ascii_uppercase() + "s",
        _ if matches!(&*lower, "ipv4" | "ipv6") => lower.replace("ip", "IP"),
        // Pulumi puts an s on the name of each of Terraform's lists, countable or not.
        Some(single @ ("env" | "metadata" | "on" | "traffic" | "storage" | "logging")) => {
            single.into()
        }
        _ if word.chars().filter(|c| c.is_uppercase()).count() > 1 => word.to_owned(),
        _ => lower,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_end_at_punctuation_and_at_changes_of_case() {
        for (name, expected) in [
            ("myHTTPServer", "my HTTP Server"),
            ("--K8S_API.url", "K8S API url"),
            ("s3Bucket", "s3 Bucket"),
            ("S3Bucket", "S3 Bucket"),
            ("externalIPsOfIPv6", "external IPs Of IPv6"),
            ("café au lait", "caf au lait"),
        ] {
            assert_eq!(words(name).collect::<Vec<_>>().join(" "), expected);
        }
    }

    #[test]
    fn labels_keep_acronyms() {
        let label = |name| label(name, &|word| word == "gvc");
        assert_eq!(label("inboundAllowCidrs"), "Inbound allow CIDRs");
        assert_eq!(label("enableIPAlias"), "Enable IP alias");
        assert_eq!(label("dependsOns"), "Depends on");
        assert_eq!(label("clusterIPs"), "Cluster IPs");
        assert_eq!(label("allowedGvcs"), "Allowed GVCs");
    }
}
