//! A name cut into its words, and written in another case.

use crate::words::capitalised;

/// `myApp` and `MY_APP` give `my-app`.
pub fn slug(name: &str) -> String {
    let mut slug = String::new();
    let mut previous = ' ';
    for current in name.chars() {
        let starts_word =
            !previous.is_ascii_alphanumeric() || current.is_uppercase() && previous.is_lowercase();
        if current.is_ascii_alphanumeric() {
            slug.extend((starts_word && !slug.is_empty()).then_some('-'));
            slug.push(current.to_ascii_lowercase());
        }
        previous = current;
    }
    slug
}

/// `db-password` and `DB_PASSWORD` give `dbPassword`.
pub fn camel(name: &str) -> String {
    let slug = slug(name);
    let mut words = slug.split('-');
    words.next().unwrap_or_default().to_owned() + &words.map(capitalised).collect::<String>()
}

/// A label for a property that no overlay names: `enableIPAlias` gives `Enable IP alias`.
pub fn label(name: &str) -> String {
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
}
