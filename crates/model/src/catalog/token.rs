//! Type tokens, in the spellings that Pulumi YAML takes.

/// The package that a token belongs to; for a provider, the one that it configures.
pub fn package_of(token: &str) -> &str {
    let own = token.split(':').next().unwrap_or_default();
    token.strip_prefix("pulumi:providers:").unwrap_or(own)
}

/// The form that people write: `cpln:index/gvc:Gvc` gives `cpln:Gvc`.
pub fn shortest(token: &str) -> String {
    let mut parts = token.split(':');
    let [Some(package), Some(module), Some(name), None] = [(); 4].map(|()| parts.next()) else {
        return token.to_owned();
    };
    let module = match module.rsplit_once('/') {
        Some((parent, file)) if file.eq_ignore_ascii_case(name) => parent,
        _ => module,
    };
    if module == "index" {
        [package, ":", name].concat()
    } else {
        [package, ":", module, ":", name].concat()
    }
}

/// What every spelling of one type has in common. Pulumi ignores case in tokens.
pub fn key(token: &str) -> String {
    let mut key = shortest(token);
    key.make_ascii_lowercase();
    key
}

/// The token in a `$ref` to one of the package's own types, where it is percent-encoded.
pub(super) fn of_reference(reference: &str) -> Option<String> {
    let mut pieces = reference.strip_prefix("#/types/")?.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_type_share_a_key() {
        for token in ["cpln:Gvc", "cpln:index:Gvc", "cpln:index/gvc:Gvc", "cpln:gvc"] {
            assert_eq!(key(token), "cpln:gvc");
        }
        assert_eq!(
            shortest("gcp:gkeonprem/vMwareCluster:VMwareCluster"),
            "gcp:gkeonprem:VMwareCluster"
        );
        assert_eq!(shortest("kubernetes:apps/v1:Deployment"), "kubernetes:apps/v1:Deployment");
    }
}
