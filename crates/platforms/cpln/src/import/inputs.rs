//! From the API's objects to the provider's inputs: the way back from `manifests::native`. Where the
//! provider's defaults are not the API's (libs-go, pkg/schema/workload), the API's are written down.

use crate::import::support::GVC_SETTING;
use stackform_import::{Builder, Dialect, Node, Traced};
use stackform_model::{catalog::Shape, json::Json};
use stackform_yaml::{IndexSet, Value};

use super::{Manifest, SERVER_FIELDS, links::Links, secret};
use crate::{
    link::{self, DOMAIN, Link, POLICY, SECRET, WORKLOAD},
    manifests::RENAMED,
};

const API_DEFAULT: &str = "It is what the API chooses when a manifest does not say.";
pub(super) const BARE_NAME: &str = "The provider takes the name, and makes the link.";

pub(super) struct Inputs<'a, 'm, 'b> {
    pub manifest: &'m Manifest,
    pub links: &'a mut Links<'m>,
    pub builder: &'a mut Builder<'b>,
}

impl Inputs<'_, '_, '_> {
    /// Adds all but the name and the GVC.
    pub(super) fn complete(&mut self, shape: Shape, properties: &mut Traced) {
        let Manifest { node, token, name, .. } = self.manifest;
        if *token == WORKLOAD && self.spec().key("type").is_blank() {
            properties.set("type", self.spec().key("type").assumed("serverless", API_DEFAULT));
        }
        self.fill("", node, shape, properties);
        if *token == SECRET {
            secret::complete(name, node, shape, self.builder, properties);
        }
    }

    /// A lookup's result has no `spec`.
    fn spec(&self) -> Node {
        let node = &self.manifest.node;
        if self.is_lookup() { node.clone() } else { node.key("spec") }
    }

    fn is_lookup(&self) -> bool {
        self.manifest.node.key("kind").is_absent() && self.manifest.node.key("spec").is_absent()
    }

    fn is_type(&self, name: &str) -> bool {
        self.spec().key("type").is(name)
    }

    fn top_entry(&mut self, key: &str, node: &Node, shape: Shape, object: &mut Traced) -> bool {
        match (self.manifest.token, key) {
            (POLICY, "gvc") => return false,
            (_, "kind" | "name" | "gvc") | (SECRET, "type" | "data") => {}
            (_, key) if SERVER_FIELDS.contains(&key) => {}
            (token, "spec")
                if token != DOMAIN && node.value().and_then(Value::as_map).is_some() =>
            {
                self.fill("spec", node, shape, object);
            }
            (POLICY, "targetLinks") if !node.items().is_empty() => self.targets(node, object),
            _ => return false,
        }
        true
    }

    /// A target that is not imported is a bare name, with the policy's `gvc` where it needs one.
    fn targets(&mut self, targets: &Node, policy: &mut Traced) {
        let mut shared_gvc = self.manifest.node.key("gvc").text();
        for target in targets.items() {
            let text = target.text().unwrap_or_default();
            let short = Link::parse_in_any_case(&text).filter(|_| text.starts_with("//"));
            let traced = self.links.reference(&target, "selfLink").or_else(|| {
                let link = short?;
                match link.gvc {
                    Some(gvc) if shared_gvc.get_or_insert_with(|| gvc.to_owned()) != gvc => {
                        target.warn("The provider takes short links to one GVC only. Write this one as /org/ORG/gvc/...");
                        return None;
                    }
                    Some(gvc) => policy.set("gvc", gvc),
                    None if link::lives_in_gvc(link.kind) && shared_gvc.is_none() => {
                        policy.set("gvc", self.builder.setting(&GVC_SETTING, &self.manifest.node.key("gvc")));
                    }
                    None => {}
                }
                Some(target.changed(link.name, BARE_NAME))
            });
            policy.push("targetLinks", traced.unwrap_or_else(|| target.kept()));
        }
    }

    fn tracing(&mut self, tracing: &Node, shape: Shape, gvc: &mut Traced) {
        for (provider, settings) in tracing.key("provider").entries() {
            let name = format!("{provider}Tracing");
            let Some((_, inner)) = shape.property(&name) else { continue };
            let mut traced = self.fit(&name, &settings, inner);
            traced.set("sampling", self.fit("sampling", &tracing.key("sampling"), Shape::Number));
            let tags = tracing.key("customTags").entries().into_iter();
            traced.set(
                "customTags",
                Traced::map(tags.map(|(key, tag)| (key, tag.get("literal.value").kept_text()))),
            );
            gvc.set(&name, traced);
        }
    }

    /// A list of names and values as a map. Of two with one name, the later counts.
    fn pairs(&mut self, name: &str, list: &Node) -> Traced {
        let mut seen = IndexSet::default();
        let mut items = list.items();
        items.reverse();
        items.retain(|item| {
            let is_last = item.key("name").text().is_some_and(|key| seen.insert(key));
            if !is_last && !item.is_absent() {
                item.drop_with_warning("It has no name, or a later entry has the same one.");
            }
            is_last
        });
        let entries = items.iter().rev().map(|item| {
            let (key, value) = (item.key("name").text().unwrap_or_default(), item.key("value"));
            let traced = self
                .fit(name, &value, Shape::String)
                .or(|| value.assumed("", "A missing value is empty."));
            (key, item.key("name").kept_as(traced))
        });
        Traced::map(entries.collect::<Vec<_>>())
    }

    fn text(&mut self, name: &str, node: &Node) -> Option<Traced> {
        let text = node.text()?;
        let bare = || Some(node.changed(Link::parse_in_any_case(&text)?.name, BARE_NAME));
        match name {
            "env" | "uri" | "volumeSet" => self.links.uri(node),
            "location" | "locations" => bare(),
            "pullSecrets" => self.links.reference(node, "name").or_else(bare),
            "identityLink" => self.links.identity(node),
            _ if ["Link", "Links", "Secret", "Secrets"].iter().any(|end| name.ends_with(end))
                || matches!(name, "inboundAllowWorkloads" | "secrets" | "credentials") =>
            {
                let reference = self.links.reference(node, "selfLink");
                if reference.is_none() {
                    self.links.warn_of_near_miss(node);
                }
                reference
            }
            _ => None,
        }
    }

    fn scaling(&self, node: &Node, options: &mut Traced) {
        let written = |keys| options.get(keys).and_then(Traced::written).cloned();
        let metric = written("autoscaling.metric");
        let has_multi =
            ["multi", "multis"].iter().any(|key| !node.key("autoscaling").key(key).is_blank());
        let is_fixed = self.is_type("stateful") || self.is_type("vm");
        let usual = !(is_fixed || has_multi || metric == Some("cpu".into()));
        let capacity_ai = written("capacityAi").and_then(|flag| flag.as_bool());
        if capacity_ai.is_none() {
            options.set("capacityAi", node.key("capacityAI").assumed(usual, API_DEFAULT));
        }
        if metric.is_none() && !has_multi && !self.is_lookup() {
            let metric = match capacity_ai.unwrap_or(usual) {
                false if self.is_type("standard") => "cpu",
                _ if self.is_type("standard") || self.is_type("vm") => "disabled",
                _ => "concurrency",
            };
            options.set(
                "autoscaling.metric",
                node.get("autoscaling.metric").assumed(metric, API_DEFAULT),
            );
        }
    }
}

impl Dialect for Inputs<'_, '_, '_> {
    fn other_names(&self, key: &str) -> Vec<String> {
        let renamed =
            RENAMED.iter().filter(|(_, native)| *native == key).map(|(own, _)| (*own).to_owned());
        // A lookup has each block as a list, under a plural.
        let endings =
            [("s", ""), ("ies", "y"), ("ves", "f")].into_iter().filter(|_| self.is_lookup());
        let singular =
            endings.filter_map(|(many, one)| Some(format!("{}{one}", key.strip_suffix(many)?)));
        renamed.chain(singular).chain((key == "Version").then(|| "version".to_owned())).collect()
    }

    fn entry(
        &mut self,
        name: &str,
        key: &str,
        node: &Node,
        shape: Shape,
        object: &mut Traced,
    ) -> bool {
        match (name, key) {
            _ if self.is_lookup() && node.is_blank() => {}
            ("", _) => return self.top_entry(key, node, shape, object),
            // The provider sends nothing for these, so an export has nothing either.
            (_, "ports" | "multi") if node.is_blank() => {}
            ("spec", "staticPlacement") => self.fill(key, node, shape, object),
            ("spec", "tracing") => self.tracing(node, shape, object),
            ("locationOptions", "locationLink") => {
                object.set("name", self.fit("location", node, Shape::String))
            }
            // Added after `ports`, wherever the two stand.
            ("containers", "port") => {}
            ("containers", "gpu") => {
                for (kind, own) in [("nvidia", "gpuNvidia"), ("custom", "gpuCustom")] {
                    let inner = shape.property(own).map(|(_, inner)| inner).unwrap_or_default();
                    object.set(own, self.fit(own, &node.key(kind), inner));
                }
            }
            ("containers", _) if key.contains("Probe") && self.is_type("cron") => {
                node.leave_out(
                    "The API drops the probes of a cron workload, and the provider refuses them.",
                );
            }
            ("rolloutOptions", "maxUnavailableReplicas") if self.is_type("stateful") => {
                node.leave_out(
                    "The API drops it on a stateful workload, and the provider refuses it.",
                );
            }
            (_, "spot") => {
                node.leave_out("The API drops it, and the provider has no such property.")
            }
            _ => return false,
        }
        true
    }

    fn value(&mut self, name: &str, node: &Node, shape: Shape) -> Option<Traced> {
        match (name, node.value()?, shape) {
            ("env" | "httpHeaders", Value::List(_), Shape::Map(..)) => Some(self.pairs(name, node)),
            (
                "envoy" | "extras" | "statements",
                value @ (Value::Map(_) | Value::List(_)),
                Shape::String,
            ) => Some(
                node.changed(Json(value.clone()).to_text(), "The provider takes it as JSON text."),
            ),
            ("scopes", Value::List(scopes), _) => {
                let scopes: Vec<_> = scopes.iter().map(stackform_model::words::plain).collect();
                Some(
                    node.changed(
                        scopes.join(","),
                        "The provider takes them as one text, with commas.",
                    ),
                )
            }
            ("tags", _, Shape::String)
                if node.path().last()?.as_key() == Some("cpln/deployTimestamp") =>
            {
                node.leave_out("It records a forced redeployment.");
                Some(Traced::default())
            }
            (_, _, Shape::String) => self.text(name, node),
            _ => None,
        }
    }

    fn finish(&mut self, name: &str, node: &Node, _: Shape, object: &mut Traced) {
        let mut default = |key: &str, value: Value| {
            if object.get(key).is_none() {
                object.set(key, node.key(key).assumed(value, API_DEFAULT));
            }
        };
        match name {
            "metrics" => default("path", "/metrics".into()),
            "gpuNvidia" | "gpuCustom" => default("quantity", 1.into()),
            "outboundAllowPorts" => default("protocol", "tcp".into()),
            "options" | "localOptions" => self.scaling(node, object),
            "containers" => {
                let port = node.key("port");
                let is_listed = node
                    .key("ports")
                    .items()
                    .iter()
                    .any(|one| one.key("number").integer() == port.integer());
                if is_listed || port.integer() == Some(0) {
                    port.leave_out("The list of ports says all there is to say.");
                } else if !port.is_blank() {
                    let number = port.integer().map_or_else(|| port.kept(), Traced::from);
                    let item = Traced::map([("number", number), ("protocol", "http".into())]);
                    object.push(
                        "ports",
                        port.changed(
                            item,
                            "It is deprecated, so it is an HTTP port in the list of ports.",
                        ),
                    );
                }
            }
            _ => {}
        }
    }
}
