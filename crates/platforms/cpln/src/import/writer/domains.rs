//! A domain for each host name that requests are routed by.

use std::{cmp::Reverse, collections::BTreeMap};

use stackform_import::{
    Builder, Traced,
    model::{Origin, Route},
};

use crate::link::DOMAIN;

/// By host name.
#[derive(Default)]
pub(super) struct Domains(BTreeMap<String, Domain>);

#[derive(Default)]
struct Domain {
    origins: Vec<Origin>,
    /// By prefix.
    routes: BTreeMap<String, Traced>,
}

impl Domains {
    /// `key` is that of the workload that the route leads to.
    pub(super) fn add(&mut self, route: &Route, key: &str, port: Traced) {
        let Some(host) = route.host.as_ref().filter(|_| route.router.is_none()) else { return };
        let name = host.value.to_ascii_lowercase();
        if !is_domain_name(&name) {
            let reason = "A domain is one whole name of the internet, such as shop.example.com, so \
                the workload does not answer at this one.";
            return host.origin.drop_with_warning(reason);
        }
        if !is_prefix(&route.prefix) {
            let reason =
                "A domain's route takes no such path, so this host does not lead to the workload.";
            return host.origin.drop_with_warning(reason);
        }
        let domain = self.0.entry(name).or_default();
        if domain.routes.contains_key(&route.prefix) {
            let reason = "A domain sends a path to one workload, and this path has one already.";
            return host.origin.warn(reason);
        }
        let traced = Traced::map([
            ("prefix", route.prefix.as_str().into()),
            ("workloadLink", Traced::reference(key, "selfLink")),
            ("port", port),
        ]);
        domain.routes.insert(route.prefix.clone(), traced);
        domain.origins.push(host.origin.clone());
        if let Some(certificate) = &route.certificate {
            certificate.origin.leave_out("Control Plane gets the domain a certificate itself.");
        }
    }

    pub(super) fn write(&mut self, builder: &mut Builder) {
        const REASON: &str = "It becomes a domain, served over HTTPS. Before deploying, prove to \
            Control Plane that the domain is yours; afterwards, point its CNAME record there.";
        for (name, domain) in std::mem::take(&mut self.0) {
            // The most specific route must come first.
            let mut routes: Vec<_> = domain.routes.into_iter().collect();
            routes.sort_by_key(|(prefix, _)| Reverse(prefix.len()));
            let port = Traced::map([
                ("number", 443.into()),
                ("protocol", "http2".into()),
                ("tls", Traced::empty_map()),
                ("routes", Traced::list(routes.into_iter().map(|(_, route)| route))),
            ]);
            let mut written = Traced::from(name.as_str());
            for origin in &domain.origins {
                written = origin.changed(written, REASON).important();
            }
            let mut properties = Traced::map([("name", written)]);
            properties.set("spec.dnsMode", "cname");
            properties.push("spec.ports", port);
            let key = builder.key(&name, "domain");
            builder.resource(&key, DOMAIN, properties, Traced::default());
        }
    }
}

fn is_domain_name(name: &str) -> bool {
    let is_label = |label: &str| {
        !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
    };
    let Some((_, top)) = name.rsplit_once('.') else { return false };
    let is_public = top.len() > 1
        && top.starts_with(char::is_alphabetic)
        && !["local", "localhost", "internal"].contains(&top);
    is_public && name.len() <= 253 && name.split('.').all(is_label)
}

fn is_prefix(path: &str) -> bool {
    path.starts_with('/') && path.chars().all(|c| c.is_ascii_alphanumeric() || "._~/-".contains(c))
}
