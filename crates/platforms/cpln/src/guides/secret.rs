//! "Use a secret" on a variable: the link, with the identity and policy that reading it takes.

use stackform_model::{
    Fix,
    program::{Field, text},
};

use crate::{
    access::{self, Secret},
    link::{self, SECRET},
};

/// The kinds of secret whose parts can be read one by one.
const KEYED: [&str; 9] = [
    "opaque",
    "dictionary",
    "userpass",
    "tls",
    "keypair",
    "aws",
    "ecr",
    "azureConnector",
    "natsAccount",
];

pub(super) fn offers(variable: &Field) -> Vec<Fix> {
    if variable.is_below_reference() {
        return Vec::new();
    }
    let mut offers = Vec::new();
    for secret in variable.scope().every(SECRET) {
        let Some(grant) = access::grant(&variable.inputs(), &[Secret::InDesign(secret.clone())])
        else {
            continue;
        };
        let (name, uri) = (&secret.owner().name, link::output(&secret, "secretLink"));
        let mut offer = |title: String, uri: String| {
            offers.push(Fix::choice(title, [variable.set(uri)].into_iter().chain(grant.clone())));
        };
        match &keys(&secret)[..] {
            [] => offer(name.to_string(), uri),
            [only] if secret.key("opaque").is_set() => {
                offer(name.to_string(), format!("{uri}.{only}"))
            }
            keys => keys.iter().for_each(|key| {
                offer(format!("{name}: {key}"), format!("{uri}.{}", text::escape(key)))
            }),
        }
    }
    offers.extend(access::use_new_secret("A new secret", variable));
    offers
}

fn keys(secret: &Field) -> Vec<String> {
    let parts = KEYED.into_iter().flat_map(|kind| secret.key(kind).children());
    let is_data = |part: &Field| {
        part.property().is_none_or(|own| !matches!(&*own.name, "encoding" | "repos"))
    };
    parts.filter(is_data).filter_map(|part| part.key_text()).collect()
}
