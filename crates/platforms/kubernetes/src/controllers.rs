//! What a Service or an Ingress tells its controller about who may come in. Each controller has
//! words of its own, so most are known by their look.

use stackform_model::network::{Addresses, Range};

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// A list of the only sources.
    Admits,
    /// A list of sources to turn away.
    Refuses,
    /// It is off the internet.
    Private,
    /// Rules that are written elsewhere, or in the controller's own language.
    Filter,
    /// Requests arrive, and must log in.
    Login,
}

/// Without a `value`, it is known only at deploy time.
pub fn annotation(key: &str, value: Option<&str>) -> Option<Mark> {
    let (key, text) = (key.to_lowercase(), value.unwrap_or_default());
    let has = |words: &[&str]| words.iter().any(|word| key.contains(word));
    if ["false", "no", "off"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
        None
    } else if has(&["deny", "blacklist", "blocklist", "block-list"]) {
        Some(Mark::Refuses)
    } else if has(&[
        "source-range",
        "inbound-cidrs",
        "allowed-ip-ranges",
        "/whitelist",
        "/allow-list",
    ]) {
        Some(Mark::Admits)
    } else if says_private(&key)
        || has(&["class", "scheme", "type"]) && says_private(text)
        || has(&["loadbalancerips", "load-balancer-ip", "lb-ipam-ips", "lbipam.cilium.io/ips"])
            && is_private_address(text)
    {
        Some(Mark::Private)
    } else if has(&[
        "middlewares",
        "snippet",
        "security-groups",
        "waf",
        "backend-config",
        "plugins",
    ]) {
        Some(Mark::Filter)
    } else {
        has(&["auth"]).then_some(Mark::Login)
    }
}

/// Of a class, or of an annotation's key or value.
pub fn says_private(text: &str) -> bool {
    let text = text.to_lowercase();
    ["internal", "private", "intranet", "tailscale"].iter().any(|word| text.contains(word))
}

pub fn listed(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|entry| !entry.is_empty())
}

/// Whether the internet routes none of a list of addresses.
pub fn is_private_address(text: &str) -> bool {
    let is_private =
        |entry: &str| Range::lenient(entry).is_some_and(|own| Addresses::unrouted().contains(own));
    listed(text).next().is_some() && listed(text).all(is_private)
}

/// Whether AWS's controller serves it and is given no scheme, which it takes as `internal`
/// (`docs/guide/*/annotations.md` of kubernetes-sigs/aws-load-balancer-controller).
pub fn is_internal_by_default(class: &str, annotation: &dyn Fn(&str) -> Option<String>) -> bool {
    let is = |key, values: &[&str]| annotation(key).is_some_and(|own| values.contains(&&*own));
    let is_alb = class == "alb" || is("kubernetes.io/ingress.class", &["alb"]);
    let is_nlb = class == "service.k8s.aws/nlb"
        || is("service.beta.kubernetes.io/aws-load-balancer-type", &["external", "nlb-ip"]);
    is_alb && annotation("alb.ingress.kubernetes.io/scheme").is_none()
        || is_nlb
            && annotation("service.beta.kubernetes.io/aws-load-balancer-scheme").is_none()
            && annotation("service.beta.kubernetes.io/aws-load-balancer-internal").is_none()
}
