//! Kinds that the provider has and the catalog does not describe. Their inputs are those of
//! pulumiverse/pulumi-cpln's schema.json.

use stackform_import::{Node, Traced};

use super::inputs::BARE_NAME;
use crate::link::Link;

pub(super) fn token(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "agent" => "cpln:Agent",
        "auditctx" => "cpln:AuditContext",
        "cloudaccount" => "cpln:CloudAccount",
        "group" => "cpln:Group",
        "ipset" => "cpln:IpSet",
        "serviceaccount" => "cpln:ServiceAccount",
        _ => return None,
    })
}

pub(super) fn complete(kind: &str, node: &Node, properties: &mut Traced) {
    properties.set("description", node.key("description").kept_text());
    let tags = node.key("tags").entries().into_iter();
    properties.set("tags", Traced::map(tags.map(|(key, tag)| (key, tag.kept_text()))));
    match kind {
        "cloudaccount" => {
            let provider = node.key("provider");
            let input = match provider.text().as_deref() {
                Some("aws") => "roleArn",
                Some("gcp") => "projectId",
                Some("azure" | "ngs") => "secretLink",
                _ => return,
            };
            let settings = Traced::map([(input, node.key("data").key(input).kept_text())]);
            match provider.is("azure") {
                true => properties.push("azures", provider.kept_as(settings)),
                false => {
                    properties.set(&provider.text().unwrap_or_default(), provider.kept_as(settings))
                }
            }
        }
        "group" => {
            for member in node.key("memberLinks").items() {
                let text = member.text().unwrap_or_default();
                let Some(link) = Link::parse_in_any_case(&text) else { continue };
                match link.kind {
                    "user" => {
                        properties.push("userIdsAndEmails", member.changed(link.name, BARE_NAME))
                    }
                    "serviceaccount" => {
                        properties.push("serviceAccounts", member.changed(link.name, BARE_NAME))
                    }
                    _ => {}
                }
            }
            properties.set("memberQuery.fetch", node.get("memberQuery.fetch").kept());
            properties.set("memberQuery.spec", node.get("memberQuery.spec").kept());
            properties.set("identityMatcher", node.key("identityMatcher").kept());
        }
        "ipset" => {
            properties.set("link", node.get("spec.link").kept());
            properties.set("locations", node.get("spec.locations").kept());
        }
        "serviceaccount" => node
            .key("keys")
            .drop_with_warning("A key is made on the server, and cannot be declared."),
        _ => {}
    }
}
